//! Refuses a model past the core's limits, or too large for the process, before its entries are allocated.

use dlx::Limits;

use crate::model::attacks::Attacks;
use crate::model::cliques::block_reach;
use crate::pieces::moves::Step;
use crate::{Error, Placement};

/// Checks the size before any table is built, from lower bounds on the number of attacking pairs.
pub(super) fn check_from_board(placement: &Placement, limits: &Limits) -> Result<(), Error> {
    let (board, (rides, leaps)) = (&placement.board, placement.rides_and_leaps());
    let (cells, sites) = (board.cell_count() as u64, board.free_count() as u64);
    let staying_on_board = |step: &Step| -> u64 {
        let sides = board.sides().into_iter().zip(step);
        sides.map(|(side, step)| (side as u64).saturating_sub(step.unsigned_abs())).product()
    };
    // Sites have the fewest others on their lines when all lines are equally long.
    let fewest_on_lines = |step: &Step| {
        let cuts = if placement.walls { cells - sites } else { 0 };
        (sites * sites / (cells - staying_on_board(step) + cuts)).saturating_sub(sites)
    };
    let fewest_leaping = |step| staying_on_board(step).saturating_sub(2 * (cells - sites));
    let on_lines =
        if placement.dominate { rides.iter().map(fewest_on_lines).sum::<u64>() / 2 } else { 0 };
    check(placement, leaps.iter().map(fewest_leaping).sum(), on_lines, limits)
}

/// Checks the size again, once the attacks are known.
pub(super) fn check_from_lines(attacks: &Attacks<'_>, limits: &Limits) -> Result<(), Error> {
    let (placement, sites) = (attacks.placement, attacks.site_count());
    let on_lines = if placement.dominate { attacks.riding_pairs() } else { 0 };
    // Counting the leaps takes a while, so it is left to the few models that may be too large.
    check(placement, (sites * attacks.leaps.len()) as u64, on_lines, limits).or_else(|_| {
        let targets = |site| attacks.leap_targets(site as u32, &attacks.leaps).count() as u64;
        let leaping = (0..sites).map(|site| limits.poll(site).map(|()| targets(site)));
        check(placement, leaping.sum::<Result<_, _>>()?, on_lines, limits)
    })
}

/// The two numbers are of ordered pairs of sites: those a leap apart, and those that share a line.
/// Only domination needs the second.
fn check(placement: &Placement, leaping: u64, on_lines: u64, limits: &Limits) -> Result<(), Error> {
    let (rides, leaps) = placement.rides_and_leaps();
    let has_blocks = block_reach(&leaps, &placement.board) > 0;
    let sites = placement.board.free_count() as u64;
    let (mut items, mut entries) = (placement.required.len() as u64, sites);
    if !placement.allow_attacks {
        items += if has_blocks { leaping / leaps.len() as u64 } else { leaping / 2 };
        entries +=
            sites * (rides.len() as u64 / 2) + if has_blocks { leaping / 2 } else { leaping };
    }
    if placement.dominate {
        items += sites;
        entries += sites + leaping + on_lines;
    }
    if items > dlx::MAX_ITEMS as u64 || entries > dlx::MAX_ENTRIES as u64 {
        return Err(Error::ModelTooLarge);
    }
    Ok(limits.check_model(items as usize, sites as usize, entries as usize)?)
}

#[test]
fn edges_and_holes_leave_room_for_more_leapers() {
    use crate::{Board, Piece};
    let knights =
        |rows, columns| Placement::new(Board::new(rows, columns).unwrap(), Piece::knight());
    let limits = &Limits::default();
    // An n×n board has 4(n − 1)(n − 2) pairs a knight's move apart.
    assert_eq!(check_from_board(&knights(1582, 1582), limits), Ok(()));
    assert_eq!(check_from_board(&knights(1583, 1583), limits), Err(Error::ModelTooLarge));
    assert_eq!(check_from_board(&knights(2, 1_300_000), limits), Ok(()));
}
