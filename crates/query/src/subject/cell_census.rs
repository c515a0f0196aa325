//! How many placements have a piece on each cell.

use dlx::{Count, Goal};
use dlx_chessboard::{Amount, Placement, labelled};

use super::placement::PlacementModeler;
use crate::context::Context;
use crate::error::Error;
use crate::frequencies::Census;
use crate::modeler::{census_by_search, counts};

/// With fewer solutions than this for each cell, visiting them all is cheap. For 14 queens, which
/// have about 2,000 for each cell, visiting is four times as fast as a count for each cell.
const MANY_SOLUTIONS_PER_CELL: u64 = 100_000;

pub(super) fn census(placement: &Placement, context: &mut Context) -> Result<Census, Error> {
    if !context.question.distinct {
        return of_unlabelled(placement, context);
    }
    // Each number of pieces has its own number of labellings.
    let sizes = match placement.piece_count() {
        Some(pieces) => vec![pieces],
        None => {
            let counts =
                counts(&PlacementModeler::new(placement, None), Goal::Polynomial, context)?;
            (0..counts.len()).filter(|&pieces| !counts[pieces].is_zero()).collect()
        }
    };
    let mut all = Census::without_solutions(placement.board().free_count());
    for pieces in sizes {
        let census = of_unlabelled(&placement.clone().amount(Amount::Exactly(pieces)), context)?;
        if census.solutions.is_zero() {
            continue;
        }
        let labellings = labelled(1u64.into(), pieces);
        all.solutions += census.solutions * &labellings;
        for (sum, frequency) in all.of_options.iter_mut().zip(census.of_options) {
            *sum += frequency * &labellings;
        }
    }
    Ok(all)
}

/// The specialised counters reach boards that the core cannot, so where one applies, each cell is
/// required in turn.
fn of_unlabelled(placement: &Placement, context: &mut Context) -> Result<Census, Error> {
    let (board, limits) = (placement.board(), &context.limits);
    let many = Count::from(MANY_SOLUTIONS_PER_CELL * board.free_count() as u64);
    if context.question.allows_shortcuts()
        && let Some(solutions) = placement.solver(limits, &mut context.stats).count_by_shortcut()?
        && solutions > many
    {
        // A count that a formula gives does not look at the limits itself.
        let frequency = |cell| {
            limits.check()?;
            placement.clone().require([cell])?.solver(limits, &mut context.stats).count()
        };
        let of_options = board.free_cells().map(frequency).collect::<Result<_, _>>()?;
        return Ok(Census { solutions, of_options });
    }
    census_by_search(&PlacementModeler::new(placement, None), context)
}
