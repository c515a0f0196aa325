//! Refuses a model past the core's limits before its entries are allocated.

use crate::attacks::Attacks;
use crate::cliques::block_reach;
use crate::moves::Step;
use crate::{Error, Placement};

/// Needs no table. For domination it has only a floor under the size.
pub(crate) fn check_from_board(placement: &Placement) -> Result<(), Error> {
    let board = &placement.board;
    let (cells, sites) = (board.cell_count() as u64, board.free_count() as u64);
    // Sites have the fewest others on their lines when all lines are equally long.
    let fewest_pairs = |step: &Step| {
        let sides = board.sides().into_iter().zip(step);
        let continued = sides.map(|(side, step)| (side as u64).saturating_sub(step.unsigned_abs()));
        let cuts = if placement.walls { cells - sites } else { 0 };
        let most_lines = cells - continued.product::<u64>() + cuts;
        (sites * sites / most_lines).saturating_sub(sites)
    };
    check(placement, || placement.rides_and_leaps().0.iter().map(fewest_pairs).sum::<u64>() / 2)
}

pub(crate) fn check_from_lines(attacks: &Attacks<'_>) -> Result<(), Error> {
    let pairs = |line: &[u32]| line.len() as u64 * (line.len() as u64 - 1);
    let directions = attacks.directions.iter();
    check(attacks.placement, || {
        directions.map(|lines| lines.members().iter().map(pairs).sum::<u64>()).sum()
    })
}

/// `pairs_on_lines` counts the ordered pairs of sites that share a line.
fn check(placement: &Placement, pairs_on_lines: impl FnOnce() -> u64) -> Result<(), Error> {
    let (rides, leaps) = placement.rides_and_leaps();
    let has_blocks = block_reach(&leaps, placement.board.dimensions()) > 0;
    let (directions, leaps) = (rides.len() as u64 / 2, leaps.len() as u64);
    let sites = placement.board.free_count() as u64;
    let (mut items, mut entries) = (placement.required.len() as u64, sites);
    if !placement.allow_attacks {
        items += if has_blocks { sites } else { sites * leaps / 2 };
        entries += sites * (directions + if has_blocks { leaps / 2 } else { leaps });
    }
    if placement.dominate {
        items += sites;
        entries += sites * (1 + leaps) + pairs_on_lines();
    }
    let fits = items <= dlx::MAX_ITEMS as u64 && entries <= dlx::MAX_ENTRIES as u64;
    if fits { Ok(()) } else { Err(Error::ModelTooLarge) }
}
