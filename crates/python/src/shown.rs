//! A solution or frequencies that Python holds. Writing or drawing them can take far longer than
//! finding them, so that is done only when it is asked for.

use std::sync::Arc;

use dlx_query::{Event, Frequencies, Parts, Solution};
use dlx_render::{Gallery, Style, print};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::failure::without_panic;
use crate::integer::Integer;

#[pyclass(frozen)]
#[derive(Clone)]
pub struct Shown(pub Content);

#[derive(Clone)]
pub enum Content {
    Solution(Solution),
    Frequencies(Arc<Frequencies>),
}

/// About how many bytes a solution will take once it is kept.
pub fn bytes(solution: &Solution) -> usize {
    let parts = match solution.parts() {
        Parts::Options(_, options) => size_of_val(&options[..]),
        Parts::Cells(_, cells) => size_of_val(&cells[..]),
        // A copy of the puzzle that only this solution has is much larger than its pieces.
        Parts::Pieces(puzzle, pieces) if Arc::strong_count(puzzle) == 1 => 1000 * pieces.len(),
        Parts::Pieces(_, pieces) => size_of_val(&pieces[..]),
        Parts::Entries(_, entries) => size_of_val(&entries[..]),
    };
    size_of::<Shown>() + parts
}

#[pymethods]
impl Shown {
    /// The answer as `text`, `json` or `svg`, or as the `indices` of a bare exact cover's options.
    fn __getitem__(&self, py: Python<'_>, form: &str) -> PyResult<Py<PyAny>> {
        let event = match &self.0 {
            Content::Solution(solution) => Event::Solution(solution),
            Content::Frequencies(found) => Event::Frequencies(found),
        };
        let render = || match form {
            "svg" => Gallery::from(event).to_svg(),
            _ => Some(print(event, if form == "json" { Style::Json } else { Style::Text })),
        };
        match (form, event.solution().map(Solution::parts)) {
            ("indices", Some(Parts::Options(cover, options))) => {
                Vec::from_iter(options.iter().map(|&of| cover.number(of) - 1)).into_py_any(py)
            }
            ("indices", _) => Ok(py.None()),
            _ => py.detach(|| without_panic(|| Ok(render())))?.into_py_any(py),
        }
    }

    /// For frequencies, the total and then the number for each option.
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let Content::Frequencies(found) = &self.0 else { return Ok(Vec::new()) };
        let counts = [&found.solutions].into_iter().chain(&found.of_options);
        counts.map(|count| Integer(count.clone()).into_pyobject(py)).collect()
    }
}
