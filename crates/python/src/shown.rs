//! A solution or frequencies that Python holds. Writing or drawing them can take far longer than
//! finding them, so that is done only when it is asked for.

use std::sync::Arc;

use dlx_query::{Event, Parts, Saved, Solution, Subject};
use dlx_render::{Gallery, Style, print};
use pyo3::prelude::*;

use crate::failure::{Failure, without_panic};
use crate::integer::Integer;

#[pyclass(frozen)]
#[derive(Clone)]
pub struct Shown {
    subject: Arc<Subject>,
    saved: Saved,
}

impl Shown {
    pub fn new(subject: &Arc<Subject>, shown: impl Into<Saved>) -> Self {
        Self { subject: Arc::clone(subject), saved: shown.into() }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.saved.bytes()
    }

    fn render<T: Send>(&self, py: Python<'_>, render: fn(Event<'_>) -> T) -> Result<T, Failure> {
        py.detach(|| without_panic(|| Ok(self.subject.lend(&self.saved, render))))
    }
}

#[pymethods]
impl Shown {
    fn text(&self, py: Python<'_>) -> Result<String, Failure> {
        self.render(py, |event| print(event, Style::Text))
    }

    fn json(&self, py: Python<'_>) -> Result<String, Failure> {
        self.render(py, |event| print(event, Style::Json))
    }

    fn svg(&self, py: Python<'_>) -> Result<Option<String>, Failure> {
        self.render(py, |event| Gallery::from(event).to_svg())
    }

    /// For a solution of a bare exact cover, the indices of its options in the input.
    fn indices(&self) -> Option<Vec<usize>> {
        self.subject.lend(&self.saved, |event| match event.solution().map(Solution::parts)? {
            Parts::Options(cover, options) => {
                Some(options.iter().map(|&of| cover.number(of) - 1).collect())
            }
            _ => None,
        })
    }

    /// For frequencies, the total and then the number for each option.
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.subject.lend(&self.saved, |event| {
            let Event::Frequencies(found) = event else { return Ok(Vec::new()) };
            let counts = [found.solutions()].into_iter().chain(found.of_options());
            counts.map(|count| Integer(count.clone()).into_pyobject(py)).collect()
        })
    }
}
