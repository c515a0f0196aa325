//! The items that the pieces of a puzzle cover whatever its rules are: those of cells, counts, sizes
//! and attacks.

use std::collections::BTreeMap;

use dlx::{Builder, Colour, ItemId, Limits, MAX_OPTIONS, OptionId, StopReason};
use dlx_chessboard::Item;
use dlx_grid::Cell;

use super::attacks::{Attacks, Cliques, PieceModel};
use super::places::STEPS_BETWEEN_POLLS;
use super::{Need, Placed, Puzzle};
use crate::Error;
use crate::kind::ANY;

pub(super) type Model = Builder<String, Option<Placed>>;
type Entries = Vec<(ItemId, Option<Colour>)>;

/// The name of the item that counts the copies of the kinds with the count `max`.
pub(super) const MOST_COPIES_ITEM: &str = "@max";

/// The name of the item that has a cell attacked or covered.
pub(super) fn domination_item(cell: Cell) -> String {
    format!("@seen({cell})")
}

/// The name of the item that has the size on a cell covered.
pub(super) fn size_item(cell: Cell) -> String {
    format!("@size({cell})")
}

/// Checks the limits now and then, in a loop that declares items.
pub(super) fn poll(step: usize, limits: &Limits) -> Result<(), StopReason> {
    if step.is_multiple_of(STEPS_BETWEEN_POLLS) { limits.check() } else { Ok(()) }
}

/// Adds an option with these entries, among which an item may occur twice, and leaves them empty.
pub(super) fn add_option(
    piece: Option<Placed>,
    entries: &mut Entries,
    model: &mut Model,
) -> Result<OptionId, Error> {
    entries.sort_unstable_by_key(|&(item, _)| item);
    entries.dedup();
    Ok(model.option_by_ids(piece, entries.drain(..))?)
}

/// A *site* is a free cell, numbered in reading order as in the chessboard crate's models.
pub(super) struct Items {
    site_at: Vec<u32>,
    cells: Vec<ItemId>,
    counts: Vec<Option<ItemId>>,
    most_copies: Option<ItemId>,
    cliques: Vec<Cliques>,
    /// The item that has each site dominated, or nothing unless the pieces must dominate.
    dominated: Vec<ItemId>,
    reaches: Vec<Option<PieceModel>>,
    sizes: BTreeMap<Cell, ItemId>,
}

impl Items {
    /// Declares all but the items of attacks. `empties` are the cells with an option "empty".
    pub fn declare(
        puzzle: &Puzzle,
        cells: &[Cell],
        empties: &BTreeMap<Cell, u32>,
        model: &mut Model,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let mut items = Self {
            site_at: vec![0; puzzle.board.cell_count()],
            cells: vec![ItemId::new(0); cells.len()],
            counts: Vec::new(),
            most_copies: None,
            cliques: Vec::new(),
            dominated: Vec::new(),
            reaches: Vec::new(),
            sizes: BTreeMap::new(),
        };
        for (site, cell) in (0..).zip(puzzle.board.free_cells()) {
            poll(site as usize, limits)?;
            items.site_at[puzzle.board.index(cell)] = site;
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
                _ if empties.contains_key(&cell) => model.primary(cell.to_string()),
                Need::Optional if !is_exact => model.secondary(cell.to_string()),
                Need::Empty => model.secondary(cell.to_string()),
                _ => model.primary(cell.to_string()),
            }?;
        }
        if let Some(cell) = puzzle.blocked_need() {
            model.primary(cell.to_string())?;
        }
        for cell in puzzle.sized_cells() {
            let claims = u32::from(!puzzle.unclaimed.contains(&cell))..=1;
            items.sizes.insert(cell, model.primary_between(size_item(cell), claims)?);
        }
        // An option "empty" could stand in for a piece that only the area calls for.
        items.declare_counts(puzzle, is_exact && empties.is_empty(), model)?;
        Ok(items)
    }

    /// Declares the items of one kind's attacks. The kinds must come in order.
    pub fn declare_attacks(
        &mut self,
        puzzle: &Puzzle,
        kind: usize,
        attacks: &[Attacks],
        model: &mut Model,
        limits: &Limits,
    ) -> Result<(), Error> {
        self.cliques.extend(Cliques::declare(puzzle, kind, attacks, model, limits)?);
        self.reaches.push(attacks[kind].reach.clone());
        Ok(())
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
            let follows_from_area = puzzle.stocks.len() == 1
                && stock.area == stock.largest_area
                && (least..=most).contains(&room);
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
        self.site_at[puzzle.board.index(cell)] as usize
    }

    /// The item of a free cell.
    pub fn of_cell(&self, puzzle: &Puzzle, cell: Cell) -> ItemId {
        self.cells[self.site(puzzle, cell)]
    }

    /// Adds the option of a piece, with any `entries` that it has already.
    pub fn add_piece(
        &self,
        puzzle: &Puzzle,
        piece: Placed,
        entries: &mut Entries,
        model: &mut Model,
    ) -> Result<(), Error> {
        let (kind, plain) = (piece.kind(), |item| (item, None));
        let rules = &puzzle.stocks[kind].rules;
        if puzzle.is_copy(piece) {
            entries.extend(self.counts[kind].map(plain));
            entries.extend(self.most_copies.filter(|_| puzzle.stocks[kind].is_max).map(plain));
        }
        for cell in puzzle.cells(piece) {
            let site = self.site(puzzle, cell);
            entries.push(plain(self.cells[site]));
            entries.extend(self.dominated.get(site).copied().map(plain));
            if rules.sizes.as_ref().is_some_and(|sizes| sizes.contains_key(&cell)) {
                entries.push(plain(self.sizes[&cell]));
            }
            for cliques in &self.cliques {
                entries.extend(cliques.entries(piece, site));
            }
            if let Some(reach) = &self.reaches[kind] {
                for (item, _) in reach.entries(OptionId::new(site)) {
                    if let Item::Dominated(target) = *reach.key(item) {
                        entries.push(plain(self.dominated[target]));
                    }
                }
            }
        }
        let option = add_option(Some(piece), entries, model)?;
        if rules.cost.is_some() {
            model.set_cost(option, puzzle.cost(piece))?;
        }
        Ok(())
    }
}
