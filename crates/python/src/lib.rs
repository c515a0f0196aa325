//! The extension module of the Python package `dlx_solver`, a shell on `dlx-query`.
//!
//! Whatever may take long is a `Run` on a thread of its own, which never calls Python. The package
//! polls it, so signals and callbacks are handled by ordinary Python code. The types of all that
//! Python sees here are in `python/dlx_solver/_native.pyi`.

mod failure;
mod integer;
mod mailbox;
mod run;
mod shown;
mod source;
mod subject;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        run::Run,
        shown::Shown,
        subject::{Subject, read},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
