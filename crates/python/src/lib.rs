//! The extension module of the Python package `dlx_solver`, a shell on `dlx-query`.
//!
//! Whatever may take long is a `Run` on a thread of its own, which never calls Python. The package
//! polls it, so signals and callbacks are handled by ordinary Python code. The types of all that
//! Python sees here are in `python/dlx_solver/_native.pyi`.

#![expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]

mod failure;
mod frequencies;
mod mailbox;
mod reading;
mod reply;
mod run;
mod solution;
mod subject;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        frequencies::Frequencies,
        reading::{place, puzzle, read_dlx, read_matrix, sudoku, tile},
        run::Run,
        solution::Solution,
        subject::Subject,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
