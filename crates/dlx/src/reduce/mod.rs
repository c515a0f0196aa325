//! Steps from a matrix to one that has the same solutions, and shows its dead ends sooner.

mod cliques;
mod gaps;

use crate::engine::{Engine, Run};
use crate::matrix::{Matrix, Residual, Unit};
pub(crate) use cliques::fill_cliques;
pub(crate) use gaps::fill_gaps;

/// What follows from the bounds of a matrix in normal form.
pub(crate) enum Implied {
    Nothing,
    NoSolution,
    /// The matrix with more primary items. Any new options come after the others, and leaving them
    /// out maps its solutions one to one onto the original's.
    Items(Matrix),
}

/// What is left of `matrix` under `unit`, and for each of its options the number in `matrix`. It is
/// `None` if there is plainly no solution. Implied items are a shortcut.
pub(crate) fn reduce(
    matrix: &Matrix,
    unit: &Unit,
    has_shortcuts: bool,
    run: &mut Run,
) -> Option<(Matrix, Vec<u32>)> {
    let Residual { matrix, origin, .. } = matrix.restrict(unit).ok()?;
    match (has_shortcuts && run.engine == Engine::Auto).then(|| fill_cliques(&matrix, run)) {
        None | Some(Implied::Nothing) => Some((matrix, origin)),
        Some(Implied::NoSolution) => None,
        Some(Implied::Items(filled)) => Some((filled, origin)),
    }
}
