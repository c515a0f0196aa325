//! A puzzle as exact cover: an option for each place of each piece.

use std::collections::BTreeMap;
use std::sync::Arc;

use dlx::plumbing::Lists;
use dlx::{Builder, Colour, ItemId, Limits, MAX_OPTIONS, OptionId, Problem, StopReason};
use dlx_chessboard::{Cell, Item};
use dlx_grid::transform::point;

use super::attacks::{Attacks, Cliques, PieceModel};
use super::encoding::Encoding;
use super::places::{Places, STEPS_BETWEEN_POLLS};
use super::quotas::QuotaItems;
use super::{Need, Placed, Puzzle};
use crate::Error;
use crate::kind::ANY;
use crate::limit::Limit;
use crate::rule::Selection;

pub(super) type Model = Builder<String, Option<Placed>>;
type Entries = Vec<(ItemId, Option<Colour>)>;

/// A model, and for each probe the option that is taken exactly if its cell counts, unless it never can.
type Probed = (Problem<String, Option<Placed>>, Vec<Option<OptionId>>);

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

impl Puzzle {
    /// The exact-cover model, whose solutions are exactly the puzzle's.
    ///
    /// An option's payload is the piece that it places; those with `None` only serve quotas and
    /// rules, and follow from the others. Items are named after a cell (`2,3`), a kind (`F5`), a
    /// kind's quota (`Q@row2`) or attack, or a rule and its group (`@rule1.2.sum`).
    ///
    /// # Errors
    ///
    /// If the model would pass the limits of the [`dlx`] crate, or a rule no longer fits the board
    /// or the kinds. The count `max` gives [`Error::Unresolved`]: call [`with_most_copies`](Self::with_most_copies) first.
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
        if self.is_general() {
            return Ok(self.problem_with_probes(&[], limits)?.0);
        }
        let (attacks, cells) = (self.checked_attacks(limits)?, self.ranked_cells());
        let (mut model, mut places) = (Problem::builder(), Places::new(self, limits));
        let items = Items::declare(self, &cells, attacks, None, &mut model, limits)?;
        let mut entries = Vec::new();
        for cell in cells {
            places.starting_at(cell, |piece| {
                items.add_piece(self, piece, &mut entries, &mut model)
            })?;
            for gap in items.quotas.iter().filter_map(|quotas| quotas.gap(self, cell)) {
                model.option_by_ids(None, gap.map(|item| (item, None)))?;
            }
        }
        Ok(model.build())
    }

    /// The model in which quotas are constraints. The auxiliary options come after all the pieces.
    pub(super) fn problem_with_probes(
        &self,
        probes: &[(Cell, Selection)],
        limits: &Limits,
    ) -> Result<Probed, Error> {
        let (attacks, pieces) = (self.checked_attacks(limits)?, self.all_places(limits)?);
        let mut encoding = self.encoding(&pieces, limits)?;
        let indicate =
            |(cell, of): &(Cell, Selection)| encoding.indicator(*cell, &Arc::new(of.clone()));
        let indicators = probes.iter().map(indicate).map(|option| option.map(option_id)).collect();
        Ok((self.problem_of(encoding, attacks, limits)?, indicators))
    }

    /// The rules and the quotas, on these places of the pieces.
    pub(super) fn encoding<'p>(
        &'p self,
        places: &'p [Placed],
        limits: &'p Limits,
    ) -> Result<Encoding<'p>, Error> {
        let mut encoding = Encoding::new(self, places, limits);
        for constraint in self.constraints()?.iter().chain(&self.quota_constraints()) {
            encoding.add(constraint)?;
        }
        encoding.join_fragments();
        Ok(encoding)
    }

    pub(super) fn problem_of(
        &self,
        encoding: Encoding<'_>,
        attacks: Vec<Attacks>,
        limits: &Limits,
    ) -> Result<Problem<String, Option<Placed>>, Error> {
        let (cells, pieces) = (self.ranked_cells(), encoding.places);
        let mut model = Problem::builder();
        let items =
            Items::declare(self, &cells, attacks, Some(&encoding.empties), &mut model, limits)?;
        let mut own_items = Vec::new();
        for (name, bounds) in encoding.items {
            poll(own_items.len(), limits)?;
            own_items.push(match bounds {
                Some((least, most)) => model.primary_between(name, least..=most),
                None => model.secondary(name),
            }?);
        }
        let own_entries =
            Lists::grouped(encoding.option_count as usize, encoding.entries.iter().copied());
        let emptied: BTreeMap<_, _> =
            encoding.empties.iter().map(|(&cell, &of)| (of, cell)).collect();
        let mut entries = Vec::new();
        for (option, own) in (0..).zip(own_entries.iter()) {
            poll(option as usize, limits)?;
            entries.extend(own.iter().map(|&(item, colour)| (own_items[item as usize], colour)));
            if let Some(&piece) = pieces.get(option as usize) {
                items.add_piece(self, piece, &mut entries, &mut model)?;
            } else {
                let cell = emptied.get(&option).map(|&cell| items.cells[items.site(self, cell)]);
                entries.extend(cell.map(|item| (item, None)));
                add_option(None, &mut entries, &mut model)?;
            }
        }
        for (options, edges) in encoding.graphs {
            let edges = edges.into_iter().map(|(from, to)| (option_id(from), option_id(to)));
            model.require_connected(options.into_iter().map(option_id), edges)?;
        }
        Ok(model.build())
    }

    pub(super) fn ranked_cells(&self) -> Vec<Cell> {
        let (rank, mut cells) = (self.rank(), Vec::from_iter(self.board.free_cells()));
        cells.sort_by_key(|&cell| rank(&point(cell)));
        cells
    }

    pub(super) fn all_places(&self, limits: &Limits) -> Result<Vec<Placed>, Error> {
        let (mut places, mut pieces, mut entries) = (Places::new(self, limits), Vec::new(), 0);
        for cell in self.ranked_cells() {
            places.starting_at(cell, |piece| {
                pieces.push(piece);
                entries += self.shape(piece).area();
                Limit::OPTIONS.check(pieces.len()).and(Limit::ENTRIES.check(entries))
            })?;
        }
        Ok(pieces)
    }
}

fn option_id(option: u32) -> OptionId {
    OptionId::new(option as usize)
}

/// Leaves `entries` empty. An item may be among them more than once.
fn add_option(
    piece: Option<Placed>,
    entries: &mut Entries,
    model: &mut Model,
) -> Result<OptionId, Error> {
    entries.sort_unstable_by_key(|&(item, _)| item);
    entries.dedup();
    Ok(model.option_by_ids(piece, entries.drain(..))?)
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
    sizes: BTreeMap<Cell, ItemId>,
}

impl Items {
    /// `empties` are the cells with an option "empty", if quotas are constraints.
    fn declare(
        puzzle: &Puzzle,
        cells: &[Cell],
        attacks: Vec<Attacks>,
        empties: Option<&BTreeMap<Cell, u32>>,
        model: &mut Model,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let mut items = Self {
            site_at: vec![0; puzzle.board.cell_count()],
            cells: vec![ItemId::new(0); cells.len()],
            counts: Vec::new(),
            most_copies: None,
            quotas: Vec::new(),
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
                _ if empties.is_some_and(|of| of.contains_key(&cell)) => {
                    model.primary(cell.to_string())
                }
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
        items.declare_counts(puzzle, is_exact && empties.is_none_or(BTreeMap::is_empty), model)?;
        for (kind, (stock, attacks)) in puzzle.stocks.iter().zip(attacks).enumerate() {
            if !stock.rules.quotas.is_empty() && empties.is_none() {
                items.quotas.push(QuotaItems::declare(puzzle, Some(kind), model, limits)?);
            }
            if let Some(source) = attacks.cliques {
                items.cliques.push(Cliques::declare(puzzle, kind, source, model, limits)?);
            }
            items.reaches.push(attacks.reach);
        }
        if !puzzle.quotas.is_empty() && empties.is_none() {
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

    /// Adds the option of a piece, with any `entries` that it has already.
    fn add_piece(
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
            for quotas in self.quotas.iter().filter(|on| on.kind().is_none_or(|on| on == kind)) {
                entries.extend(quotas.covered(puzzle, cell).map(plain));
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
