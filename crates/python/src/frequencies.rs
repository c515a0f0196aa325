//! Frequencies that Python holds. Writing or drawing them can take far longer than counting them,
//! so that is done only when it is asked for.

use std::sync::Arc;

use dlx_query::Event;
use dlx_query::SavedFrequencies;
use dlx_render::Style;
use pyo3::prelude::*;

use crate::failure::{Failure, without_panic};
use crate::reply::{Integer, print};

#[pyclass(frozen)]
pub struct Frequencies {
    subject: Arc<dlx_query::Subject>,
    saved: SavedFrequencies,
}

impl Frequencies {
    pub fn new(subject: &Arc<dlx_query::Subject>, found: &dlx_query::Frequencies<'_>) -> Self {
        Self { subject: Arc::clone(subject), saved: found.into() }
    }

    fn render<T: Send>(
        &self,
        py: Python<'_>,
        render: fn(&dlx_query::Frequencies<'_>) -> T,
    ) -> Result<T, Failure> {
        py.detach(|| without_panic(|| Ok(render(&self.saved.lend(&self.subject)))))
    }
}

#[pymethods]
impl Frequencies {
    /// The total, and the number for each option.
    fn numbers<'py>(&self, py: Python<'py>) -> PyResult<(Integer, Vec<Bound<'py, PyAny>>)> {
        let found = self.saved.lend(&self.subject);
        let counts = found.of_options().iter().map(|of| Integer(of.clone()).into_pyobject(py));
        Ok((Integer(found.solutions().clone()), counts.collect::<PyResult<_>>()?))
    }

    fn text(&self, py: Python<'_>) -> Result<String, Failure> {
        self.render(py, |found| print(Event::Frequencies(found), Style::Text))
    }

    fn json(&self, py: Python<'_>) -> Result<String, Failure> {
        self.render(py, |found| print(Event::Frequencies(found), Style::Json))
    }

    fn svg(&self, py: Python<'_>) -> Result<Option<String>, Failure> {
        self.render(py, dlx_render::heat_map)
    }
}
