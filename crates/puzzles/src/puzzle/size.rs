//! The size of a puzzle's model, worked out before it is allocated.

use dlx::Limits;
use dlx::plumbing::Random;
use dlx_chessboard::{Board, Item};
use dlx_grid::transform::{cell, plus};

use super::attacks::{Attacks, PieceModel};
use super::{Puzzle, Stock};
use crate::limit::Limit;
use crate::{Error, Shape};

/// A board of this side shows how many items and entries the attacks take for each cell.
const SAMPLE_SIDE: usize = 16;
/// A shape is tried at this many places of a large board with holes, which is enough for an
/// estimate.
const SAMPLED_PLACES: usize = 4096;
/// What a tiling takes for each piece, with the copies that are made of it on its way out.
const BYTES_PER_PIECE: u64 = 100;
/// What the constraints of the rules take for each cell of their groups.
const BYTES_PER_GROUP_CELL: u64 = 150;

impl Puzzle {
    /// A tiling in blocks needs no model, but its own pieces can be too many for the process.
    pub(super) fn check_room_for_tiling(&self, limits: &Limits) -> Result<(), Error> {
        let smallest = self.stocks.iter().map(|stock| stock.area).min().unwrap_or(1);
        Ok(limits.check_room(BYTES_PER_PIECE * self.open_count() / smallest as u64)?)
    }

    /// The attacks of each kind, unless there can be no model or it would pass the core's limits.
    /// Their models can be large themselves, so those of a small board are tried first.
    pub(super) fn checked_attacks(&self, limits: &Limits) -> Result<Vec<Attacks>, Error> {
        if self.has_max() {
            return Err(Error::Unresolved);
        }
        self.check_targets()?;
        if self.has_stale_shapes {
            return Err(Error::Invalid(
                "set `torus` before adding rectangles or polyominoes".into(),
            ));
        }
        if self.region_names.is_empty() && self.stocks.iter().any(|of| of.rules.within_region) {
            return Err(Error::Invalid("a piece must lie in a region, but there are none".into()));
        }
        let [rows, columns, layers] = self.board.sides().map(|side| side.min(SAMPLE_SIDE));
        if [rows, columns, layers] != self.board.sides() {
            let sample = Board::whole(self.board.layout(), [rows, columns, layers])?;
            self.check_size(&self.attacks(&sample, limits)?, limits)?;
        }
        let attacks = self.attacks(&self.board, limits)?;
        self.check_size(&attacks, limits)?;
        Ok(attacks)
    }

    /// Checks an estimate of the size, which leaves out the rules and takes a shape to be in the
    /// cliques of one cell. The builder checks the true size.
    fn check_size(&self, attacks: &[Attacks], limits: &Limits) -> Result<(), Error> {
        let free = self.board.free_count();
        let owned =
            (0..).zip(attacks).map(|(kind, of)| of.cliques.as_ref().filter(|_| of.owner == kind));
        let cliques = Vec::from_iter(owned.clone().map(|of| of.map_or(0, entries_per_cell)));
        let (mut options, mut entries) = (0_usize, 0_usize);
        for (kind, stock) in self.stocks.iter().enumerate() {
            limits.check()?;
            let attackers = (0..self.stocks.len()).filter(|&attacker| self.spares(attacker, kind));
            let attacked: usize = attackers.map(|attacker| cliques[attacker]).sum();
            let reach = attacks[kind].reach.as_ref().map_or(0, entries_per_cell);
            let places = self.places(stock, free);
            options = options.saturating_add(places);
            entries =
                entries.saturating_add(places.saturating_mul(stock.area + 1 + attacked + reach));
        }
        let items_per_cell = 1 + usize::from(self.dominate);
        let items = owned.flatten().map(|model| leap_items(model, free));
        let items = items.fold(free.saturating_mul(items_per_cell), usize::saturating_add);
        Limit::ITEMS.check(items)?;
        Limit::OPTIONS.check(options)?;
        Limit::ENTRIES.check(entries)?;
        limits.check_room(BYTES_PER_GROUP_CELL * self.group_cells as u64)?;
        Ok(limits.check_model(items, options, entries)?)
    }

    /// A lower bound on the number of a kind's options. Where they are too few to pass a limit, it
    /// may be too high.
    fn places(&self, stock: &Stock, free: usize) -> usize {
        if stock.is_confined() || !self.mark_of.is_empty() {
            return stock.places.as_ref().map_or(0, |places| places.len());
        }
        let blocked = self.board.cell_count() - free;
        let places = |shape: &Shape| {
            let room = |axis: usize| match (self.board.sides()[axis], shape.sides()[axis] as usize)
            {
                (side, own) if self.board.wraps()[axis] && own < side => side,
                (side, own) => (side + 1).saturating_sub(own),
            };
            let room: usize = (0..3).map(room).product();
            let floor = room.saturating_sub(blocked.saturating_mul(stock.area));
            if stock.area == 1 || floor == room || room <= SAMPLED_PLACES {
                return free.min(room);
            }
            floor.max(self.sampled_places(shape))
        };
        // A triangle fits on only half of the cells.
        stock.orientations.iter().map(places).sum::<usize>() / self.board.layout().kinds()
    }

    /// A number that the places of `shape` are very unlikely to be below.
    fn sampled_places(&self, shape: &Shape) -> usize {
        let (sides, mut random) = (self.board.sides(), Random::new(0));
        let fits = |_: &usize| {
            let corner = sides.map(|side| random.below(side) as i32);
            let at = |&point| cell(self.board.wrapped(plus(corner, point)));
            shape.points().iter().map(at).all(|cell| self.board.is_free(cell))
        };
        let hits = (0..SAMPLED_PLACES).filter(fits).count();
        let sure_hits = hits.saturating_sub(4 * hits.isqrt() + 4);
        sure_hits * (sides.iter().product::<usize>() / SAMPLED_PLACES)
    }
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
