//! A puzzle as exact cover: an option for each place of each piece.

use std::cmp::Reverse;

use dlx::{Builder, Colour, ItemId, Limits, MAX_OPTIONS, OptionId, Problem, StopReason};
use dlx_chessboard::transform::{Point, minus, point};
use dlx_chessboard::{Cell, Item};

use super::attacks::{Attacks, Cliques, PieceModel};
use super::quotas::QuotaItems;
use super::{Need, Placed, Puzzle};
use crate::Error;
use crate::kind::ANY;

pub(super) type Model = Builder<String, Option<Placed>>;

/// A step names an item or tries a cell of a shape. This many hide the cost of reading the clock.
const STEPS_BETWEEN_POLLS: usize = 4096;

/// The name of the item that counts the copies of the kinds with the count `max`.
pub(super) const MOST_COPIES_ITEM: &str = "@max";

/// The name of the item that has a cell attacked or covered.
pub(super) fn domination_item(cell: Cell) -> String {
    format!("@seen({cell})")
}

/// Checks the limits now and then, in a loop that declares items.
pub(super) fn poll(step: usize, limits: &Limits) -> Result<(), StopReason> {
    if step.is_multiple_of(STEPS_BETWEEN_POLLS) { limits.check() } else { Ok(()) }
}

impl Puzzle {
    /// The exact-cover model, whose solutions are exactly the puzzle's.
    ///
    /// An option's payload is the piece that it places; those with `None` only serve quotas. Items
    /// are named after a cell (`2,3`), a kind (`F5`), or a kind's quota (`Q@row2`) or attack.
    ///
    /// # Errors
    ///
    /// If the model would pass the limits of the [`dlx`] crate. The count `max` gives
    /// [`Error::Unresolved`]: call [`with_most_copies`](Self::with_most_copies) first.
    pub fn problem(&self) -> Result<Problem<String, Option<Placed>>, Error> {
        self.problem_within(&Limits::default())
    }

    /// As [`problem`](Self::problem), but the time limit or the cancel token can stop it, with the
    /// chessboard's `Search` error. It serves the project's other packages, and is not part of the
    /// supported API.
    #[doc(hidden)]
    pub fn problem_within(
        &self,
        limits: &Limits,
    ) -> Result<Problem<String, Option<Placed>>, Error> {
        let limits = &limits.started();
        if self.has_max() {
            return Err(Error::Unresolved);
        }
        let attacks = self.checked_attacks(limits)?;
        let rank = self.rank();
        let mut cells: Vec<Cell> = self.board.free_cells().collect();
        cells.sort_by_key(|&cell| rank(&point(cell)));

        let mut anchors = Vec::new();
        for (kind, stock) in (0..).zip(&self.stocks) {
            for (orientation, shape) in (0..).zip(&stock.orientations) {
                let first = shape.points().iter().copied().min_by_key(rank);
                anchors.extend(first.map(|first| (kind, orientation, first)));
            }
        }

        let mut model = Problem::builder();
        let items = Items::declare(self, &cells, attacks, &mut model, limits)?;
        let (mut entries, mut steps) = (Vec::new(), 0);
        for cell in cells {
            for &(kind, orientation, first) in &anchors {
                steps += self.stocks[usize::from(kind)].area;
                if steps >= STEPS_BETWEEN_POLLS {
                    steps = 0;
                    limits.check()?;
                }
                let piece = Placed { kind, orientation, corner: minus(point(cell), first) };
                if self.cells(piece).all(|cell| self.admits(piece.kind(), cell)) {
                    items.collect(self, piece, &mut entries);
                    let option = model.option_by_ids(Some(piece), entries.drain(..))?;
                    if self.stocks[piece.kind()].rules.cost.is_some() {
                        model.set_cost(option, self.cost(piece))?;
                    }
                }
            }
            for gap in items.quotas.iter().filter_map(|quotas| quotas.gap(self, cell)) {
                model.option_by_ids(None, gap.map(|item| (item, None)))?;
            }
        }
        Ok(model.build())
    }

    /// The order of the options, by their first cells. It moves along the longest side, where the
    /// sweep engine's frontier is narrowest.
    pub(super) fn rank(&self) -> impl Fn(&Point) -> Point + Copy + use<> {
        let mut axes = [2, 0, 1];
        axes.sort_by_key(|&axis| Reverse(self.sides()[axis]));
        move |point| axes.map(|axis| point[axis])
    }

    fn admits(&self, kind: usize, cell: Cell) -> bool {
        self.board.is_free(cell)
            && match self.need(cell) {
                Need::Optional | Need::Covered => true,
                Need::CoveredBy(given) => given == kind,
                Need::Empty => false,
            }
    }
}

/// A *site* is a free cell, numbered in reading order as in the chessboard crate's models.
struct Items {
    site_at: Vec<u32>,
    cells: Vec<ItemId>,
    counts: Vec<Option<ItemId>>,
    most_copies: Option<ItemId>,
    quotas: Vec<QuotaItems>,
    cliques: Vec<Cliques>,
    /// For each site; empty unless the pieces must dominate.
    dominated: Vec<ItemId>,
    reaches: Vec<Option<PieceModel>>,
}

impl Items {
    fn declare(
        puzzle: &Puzzle,
        cells: &[Cell],
        attacks: Vec<Attacks>,
        model: &mut Model,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let mut items = Self {
            site_at: vec![0; puzzle.sides().iter().product()],
            cells: vec![ItemId::new(0); cells.len()],
            counts: Vec::new(),
            most_copies: None,
            quotas: Vec::new(),
            cliques: Vec::new(),
            dominated: Vec::new(),
            reaches: Vec::new(),
        };
        for (site, cell) in (0..).zip(puzzle.board.free_cells()) {
            poll(site as usize, limits)?;
            items.site_at[puzzle.index(cell)] = site;
            if puzzle.dominate {
                let guards = u32::from(!puzzle.undominated.contains(&cell))..=MAX_OPTIONS as u32;
                items.dominated.push(model.primary_between(domination_item(cell), guards)?);
            }
        }
        let is_exact = puzzle.is_exact();
        for (step, &cell) in cells.iter().enumerate() {
            poll(step, limits)?;
            let site = items.site(puzzle, cell);
            items.cells[site] = match puzzle.need(cell) {
                Need::Optional if !is_exact => model.secondary(cell.to_string()),
                Need::Empty => model.secondary(cell.to_string()),
                _ => model.primary(cell.to_string()),
            }?;
        }
        if let Some(cell) = puzzle.blocked_need() {
            model.primary(cell.to_string())?;
        }
        items.declare_counts(puzzle, is_exact, model)?;
        for (kind, (stock, attacks)) in puzzle.stocks.iter().zip(attacks).enumerate() {
            if !stock.rules.quotas.is_empty() {
                items.quotas.push(QuotaItems::declare(puzzle, Some(kind), model, limits)?);
            }
            if let Some(source) = attacks.cliques {
                items.cliques.push(Cliques::declare(puzzle, kind, source, model, limits)?);
            }
            items.reaches.push(attacks.reach);
        }
        if !puzzle.quotas.is_empty() {
            items.quotas.push(QuotaItems::declare(puzzle, None, model, limits)?);
        }
        Ok(items)
    }

    fn declare_counts(
        &mut self,
        puzzle: &Puzzle,
        is_exact: bool,
        model: &mut Model,
    ) -> Result<(), Error> {
        let open = puzzle.open_count() as usize;
        for stock in &puzzle.stocks {
            let ((least, most), room) = (stock.count, (open / stock.area) as u32);
            let follows_from_area = puzzle.stocks.len() == 1 && (least..=most).contains(&room);
            if is_exact && (stock.count == ANY || follows_from_area) {
                self.counts.push(None);
                continue;
            }
            // A bound that no option count reaches is one that the core can drop.
            let most = if most > room { MAX_OPTIONS as u32 } else { most };
            let bounds = if least > room { room + 1..=room + 1 } else { least..=most };
            self.counts.push(Some(model.primary_between(stock.name.clone(), bounds)?));
        }
        if let Some(copies) = puzzle.most_copies {
            self.most_copies =
                Some(model.primary_between(MOST_COPIES_ITEM.into(), copies..=copies)?);
        }
        Ok(())
    }

    fn site(&self, puzzle: &Puzzle, cell: Cell) -> usize {
        self.site_at[puzzle.index(cell)] as usize
    }

    fn collect(&self, puzzle: &Puzzle, piece: Placed, entries: &mut Vec<(ItemId, Option<Colour>)>) {
        let (kind, plain) = (piece.kind(), |item| (item, None));
        entries.extend(self.counts[kind].map(plain));
        entries.extend(self.most_copies.filter(|_| puzzle.stocks[kind].is_max).map(plain));
        for cell in puzzle.cells(piece) {
            let site = self.site(puzzle, cell);
            entries.push(plain(self.cells[site]));
            entries.extend(self.dominated.get(site).copied().map(plain));
            for quotas in self.quotas.iter().filter(|on| on.kind().is_none_or(|on| on == kind)) {
                entries.extend(quotas.covered(puzzle, cell).map(plain));
            }
            for cliques in &self.cliques {
                entries.extend(cliques.entries(kind, site));
            }
            if let Some(reach) = &self.reaches[kind] {
                for (item, _) in reach.entries(OptionId::new(site)) {
                    if let Item::Dominated(target) = *reach.key(item) {
                        entries.push(plain(self.dominated[target]));
                    }
                }
            }
        }
        entries.sort_unstable_by_key(|&(item, _)| item);
        entries.dedup();
    }
}
