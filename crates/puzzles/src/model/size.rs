//! The size of a puzzle's model, estimated before it is allocated, so that a refusal is quick.

use dlx::Limits;
use dlx::plumbing::Random;
use dlx_chessboard::Item;
use dlx_grid::transform::{cell, plus};
use dlx_grid::{Board, Shape};

use super::attacks::{self, Attacks, PieceModel};
use crate::error::Error;
use crate::limit::Limit;
use crate::puzzle::Puzzle;

/// A board of this side shows how many items and entries the attacks take for each cell.
const SAMPLE_SIDE: usize = 16;
/// On a large board with holes, a shape is tried at this many places to estimate how many it has.
const SAMPLED_PLACES: usize = 4096;
/// The memory that the constraints of the rules take for each cell of their groups.
const BYTES_PER_GROUP_CELL: u64 = 150;

/// The attacks of each kind, unless the puzzle can have no model or it would pass the core's limits.
/// The models of the attacks can be large themselves, so those of a small board are tried first.
pub(crate) fn checked_attacks(puzzle: &Puzzle, limits: &Limits) -> Result<Vec<Attacks>, Error> {
    let needs_regions = puzzle.stocks.iter().any(|stock| stock.traits.within_region);
    if puzzle.has_max() {
        return Err(Error::Unresolved);
    } else if puzzle.has_stale_shapes {
        return Err(Error::Invalid("set `torus` before adding rectangles or polyominoes".into()));
    } else if needs_regions && puzzle.regions.names.is_empty() {
        return Err(Error::Invalid("a piece must lie in a region, but there are none".into()));
    }
    puzzle.check_targets()?;
    let checked_on = |board: &Board| {
        let attacks = attacks::on(board, puzzle, limits)?;
        check_size(puzzle, &attacks, limits).map(|()| attacks)
    };
    let sample_sides = puzzle.board.sides().map(|side| side.min(SAMPLE_SIDE));
    if sample_sides != puzzle.board.sides() {
        checked_on(&Board::whole(puzzle.board.layout(), sample_sides)?)?;
    }
    checked_on(&puzzle.board)
}

/// Checks an estimate of the size, which leaves out the rules and takes a shape to be in the cliques
/// of only one cell. The builder checks the true size.
fn check_size(puzzle: &Puzzle, attacks: &[Attacks], limits: &Limits) -> Result<(), Error> {
    let (board, free) = (&puzzle.board, puzzle.board.free_count());
    let owned =
        (0..).zip(attacks).map(|(kind, of)| of.cliques.as_ref().filter(|_| of.owner == kind));
    let cliques = Vec::from_iter(owned.clone().map(|model| model.map_or(0, entries_per_cell)));
    let (mut options, mut entries) = (0_usize, 0_usize);
    for (kind, stock) in puzzle.stocks.iter().enumerate() {
        limits.check()?;
        let attackers = (0..attacks.len()).filter(|&attacker| puzzle.spares(attacker, kind));
        let attacked: usize = attackers.map(|attacker| cliques[attacker]).sum();
        let reach = attacks[kind].reach.as_ref().map_or(0, entries_per_cell);
        let places = if stock.is_confined() || !puzzle.marks.is_empty() {
            stock.places.as_ref().map_or(0, |places| places.len())
        } else {
            // A triangle fits on only half of the cells.
            let of_shapes = stock.orientations.iter().map(|shape| least_places(shape, board, free));
            of_shapes.sum::<usize>() / board.layout().kinds()
        };
        options = options.saturating_add(places);
        entries = entries.saturating_add(places.saturating_mul(stock.area + 1 + attacked + reach));
    }
    let of_cells = free.saturating_mul(1 + usize::from(puzzle.dominate));
    let of_leaps = owned.flatten().map(|model| leap_items(model, free));
    let items = of_leaps.fold(of_cells, usize::saturating_add);
    Limit::ITEMS.check(items)?;
    Limit::OPTIONS.check(options)?;
    Limit::ENTRIES.check(entries)?;
    limits.check_room(BYTES_PER_GROUP_CELL * puzzle.group_cells as u64)?;
    Ok(limits.check_model(items, options, entries)?)
}

/// A number that the places of a shape on a board with this many `free` cells are very unlikely to
/// be below. Where they are too few to pass a limit, it may be too high.
fn least_places(shape: &Shape, board: &Board, free: usize) -> usize {
    let corners_along = |axis: usize| match (board.sides()[axis], shape.sides()[axis] as usize) {
        (side, own) if board.wraps()[axis] && own < side => side,
        (side, own) => (side + 1).saturating_sub(own),
    };
    let corners: usize = (0..3).map(corners_along).product();
    let floor = corners.saturating_sub((board.cell_count() - free).saturating_mul(shape.area()));
    if shape.area() == 1 || floor == corners || corners <= SAMPLED_PLACES {
        return free.min(corners);
    }
    let mut random = Random::new(0);
    let fits = |_: &usize| {
        let corner = board.sides().map(|side| random.below(side) as i32);
        shape.points().iter().all(|&point| board.is_free(cell(board.wrapped(plus(corner, point)))))
    };
    let hits = (0..SAMPLED_PLACES).filter(fits).count();
    // Four standard deviations are taken off.
    floor.max(hits.saturating_sub(4 * hits.isqrt() + 4) * (board.cell_count() / SAMPLED_PLACES))
}

/// The mean number of entries of an option, without the entry that counts the pieces.
fn entries_per_cell(model: &PieceModel) -> usize {
    let entries = model.options().map(|option| model.entries(option).count() - 1);
    entries.sum::<usize>() / model.options().len().max(1)
}

/// The cliques of leaps on this many cells. Unlike lines, they grow with the area.
fn leap_items(model: &PieceModel, cells: usize) -> usize {
    let leaps = model.items().filter(|&item| matches!(model.key(item), Item::Near(_)));
    // The product can pass 32 bits, which is all that `usize` has in a browser.
    let items = leaps.count() as u64 * cells as u64 / model.options().len().max(1) as u64;
    items.try_into().unwrap_or(usize::MAX)
}
