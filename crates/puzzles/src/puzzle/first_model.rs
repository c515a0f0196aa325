//! Version 1 of the model, which only stored runs reach. They name its options by number and hold a
//! fingerprint of its matrix, so neither the order of its items nor that of its options may change.
//!
//! A puzzle with rules, marks or confined kinds differs from today's model only in the options of a
//! count over shapes. In any other puzzle each quota has items of its own, and where it counts shapes,
//! each cell has a *gap*: an option "not covered" that follows the pieces which start on that cell.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use dlx::{ItemId, Limits, Problem};
use dlx_grid::{Cell, Lattice, Wrap};

use super::encoding::Encoding;
use super::items::{Items, Model, poll};
use super::places::Places;
use super::{Placed, Puzzle, Stock};
use crate::Error;
use crate::kind::Group;

impl Puzzle {
    /// Version 1 of the [`problem`](Self::problem), for resuming a [`dlx::Workload`] that a release
    /// with that model has stored. It has the same solutions, but [`symmetries`](Self::symmetries)
    /// does not take it.
    ///
    /// # Errors
    ///
    /// As [`problem_within`](Self::problem_within).
    pub fn first_model(&self, limits: &Limits) -> Result<Problem<String, Option<Placed>>, Error> {
        let limits = &limits.started();
        let mut attacks = self.checked_attacks(limits)?;
        let has_rules = !(self.rules.is_empty() && self.mark_of.is_empty());
        if has_rules || self.stocks.iter().any(Stock::is_confined) {
            let places = self.all_places(limits)?;
            let mut encoding = Encoding::new(self, &places, limits);
            encoding.counts_gaps = false;
            return self.problem_of(encoding.with_constraints()?, &attacks, limits);
        }
        // On the boards of the first release, kinds that move alike share no cliques.
        let is_flat_or_torus = self.board.joined_edges().is_none_or(|wrap| wrap == Wrap::All);
        if self.board.lattice() == Lattice::Square && is_flat_or_torus {
            attacks.iter_mut().zip(0..).for_each(|(attacks, kind)| attacks.owner = kind);
        }
        let (mut model, cells, mut quotas) = (Problem::builder(), self.ranked_cells(), Vec::new());
        let mut items = Items::declare(self, &cells, &BTreeMap::new(), &mut model, limits)?;
        for kind in 0..self.stocks.len() {
            quotas.push(QuotaItems::declare(self, Some(kind), &mut model, limits)?);
            items.declare_attacks(self, kind, &attacks, &mut model, limits)?;
        }
        quotas.push(QuotaItems::declare(self, None, &mut model, limits)?);
        let (mut places, mut entries) = (Places::new(self, limits), Vec::new());
        for cell in cells {
            places.starting_at(cell, |piece| {
                for quotas in [&quotas[piece.kind()], &quotas[self.stocks.len()]] {
                    let covered = self.cells(piece).flat_map(|cell| quotas.covered(self, cell));
                    entries.extend(covered.map(|item| (item, None)));
                }
                items.add_piece(self, piece, &mut entries, &mut model)
            })?;
            for gap in quotas.iter().filter_map(|quotas| quotas.gap(self, cell)) {
                model.option_by_ids(None, gap.map(|item| (item, None)))?;
            }
        }
        Ok(model.build())
    }
}

/// The items of the quotas on one kind, or on all kinds together.
struct QuotaItems {
    groups: BTreeMap<Group, ItemId>,
    /// Where shapes are counted, an item for each cell that either one of them or its gap covers.
    decided: BTreeMap<Cell, ItemId>,
}

impl QuotaItems {
    fn declare(
        puzzle: &Puzzle,
        kind: Option<usize>,
        model: &mut Model,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let counted = kind.map_or(&puzzle.stocks[..], |kind| &puzzle.stocks[kind..=kind]);
        let (quotas, has_gaps) = (puzzle.quotas_on(kind), counted.iter().any(|of| of.area > 1));
        let name = kind.map_or("", |kind| &puzzle.stocks[kind].name);
        let (mut groups, mut decided) = (BTreeMap::new(), BTreeMap::new());
        for (group, cells) in puzzle.members(quotas) {
            limits.check()?;
            let ((least, most), size) = (quotas[&group], cells.len() as u32);
            let bounds = match has_gaps {
                _ if least > size => size + 1..=size + 1,
                true => size.saturating_sub(most)..=size - least,
                false => least..=most.min(size),
            };
            groups.insert(group, model.primary_between(puzzle.quota_item(kind, group), bounds)?);
            for cell in cells.into_iter().filter(|_| has_gaps) {
                poll(decided.len(), limits)?;
                if let Entry::Vacant(slot) = decided.entry(cell) {
                    slot.insert(model.primary(format!("{name}@{cell}"))?);
                }
            }
        }
        Ok(Self { groups, decided })
    }

    fn of_groups(&self, puzzle: &Puzzle, cell: Cell) -> impl Iterator<Item = ItemId> {
        puzzle.groups(cell).filter_map(|group| self.groups.get(&group).copied())
    }

    /// What a counted piece covers for one of its cells.
    fn covered(&self, puzzle: &Puzzle, cell: Cell) -> impl Iterator<Item = ItemId> {
        let decided = self.decided.get(&cell).copied();
        decided.into_iter().chain(self.of_groups(puzzle, cell).filter(move |_| decided.is_none()))
    }

    /// The items of a cell's gap, if it has one.
    fn gap(&self, puzzle: &Puzzle, cell: Cell) -> Option<impl Iterator<Item = ItemId>> {
        Some([*self.decided.get(&cell)?].into_iter().chain(self.of_groups(puzzle, cell)))
    }
}
