//! What a finished run returns, as values that PyO3 turns into Python's own.

use dlx::{Count, Interval};
use dlx_query::{Answer, Event};
use dlx_render::{Printer, Style};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

use crate::frequencies::Frequencies;
use crate::subject::Subject;

/// A count on its way to Python. It travels as bytes, since Python limits the digits that it parses.
pub struct Integer(pub Count);

impl<'py> IntoPyObject<'py> for Integer {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let bytes = PyBytes::new(py, &self.0.to_le_bytes());
        py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
    }
}

/// A variant with one field becomes that field, and any other a tuple.
#[derive(IntoPyObject)]
pub enum Reply {
    /// A subject that has been read, and the reader's warnings.
    Subject(Subject, Vec<String>),
    Count(Integer),
    Counts(Vec<Integer>),
    Text(String),
    Conflict(Option<Vec<String>>),
    /// The exact count if it is known, and the intervals of the solutions and the seconds.
    Estimate(Option<Integer>, [f64; 3], [f64; 3]),
    Frequencies(Frequencies),
}

impl Reply {
    /// The reply to a question, unless its events were all of the answer.
    pub fn of_answer(answer: Answer) -> Option<Self> {
        let interval = |of: Interval| [of.low, of.likely, of.high];
        Some(match answer {
            Answer::Count(count) => Self::Count(Integer(count)),
            Answer::Polynomial(counts) => Self::Counts(counts.into_iter().map(Integer).collect()),
            Answer::Uniqueness(uniqueness) => Self::Text(uniqueness.to_string()),
            Answer::Conflict(members) => Self::Conflict(Some(members)),
            Answer::Solvable => Self::Conflict(None),
            Answer::Estimate(of, _) => {
                Self::Estimate(of.exact.map(Integer), interval(of.solutions), interval(of.seconds))
            }
            Answer::Route(..) => {
                let mut json = Vec::new();
                Printer::new(Style::Json).answer(&answer, &mut json);
                Self::Text(String::from_utf8_lossy(&json).into())
            }
            _ => return None,
        })
    }
}

/// The event as the command would print it.
pub fn print(event: Event<'_>, style: Style) -> String {
    let mut out = Vec::new();
    Printer::new(style).event(event, &mut out);
    String::from_utf8_lossy(&out).trim_end_matches('\n').into()
}
