//! A count on its way to Python. It travels as bytes, since Python limits the digits that it parses.

use dlx::Count;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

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
