//! A solution that Python holds, which is written or drawn only when that is asked for.

use std::sync::Arc;

use dlx_query::SavedSolution;
use dlx_query::{Event, Parts};
use dlx_render::{Gallery, Style};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::failure::{Failure, without_panic};
use crate::reply::print;

#[pyclass(frozen)]
#[derive(Clone)]
pub struct Solution {
    subject: Arc<dlx_query::Subject>,
    saved: SavedSolution,
}

impl Solution {
    pub fn new(subject: &Arc<dlx_query::Subject>, solution: dlx_query::Solution<'_>) -> Self {
        Self { subject: Arc::clone(subject), saved: solution.into() }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.saved.bytes()
    }

    fn render<T: Send>(
        &self,
        py: Python<'_>,
        render: fn(dlx_query::Solution<'_>) -> T,
    ) -> Result<T, Failure> {
        py.detach(|| without_panic(|| Ok(self.saved.lend(&self.subject, render))))
    }
}

#[pymethods]
impl Solution {
    fn text(&self, py: Python<'_>) -> Result<String, Failure> {
        self.render(py, dlx_render::text)
    }

    fn json(&self, py: Python<'_>) -> Result<String, Failure> {
        self.render(py, |solution| print(Event::Solution(solution), Style::Json))
    }

    fn svg(&self, py: Python<'_>) -> Result<Option<String>, Failure> {
        self.render(py, |solution| {
            let mut gallery = Gallery::default();
            gallery.add(solution);
            gallery.to_svg()
        })
    }

    /// For a bare exact cover, the indices of its options in the input.
    fn indices<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        self.saved.lend(&self.subject, |solution| match solution.parts() {
            Parts::Options(document, options) | Parts::Rows(document, options) => {
                let index = |&option| document.problem().payload(option) - 1;
                PyList::new(py, options.iter().map(index)).map(Some)
            }
            _ => Ok(None),
        })
    }
}
