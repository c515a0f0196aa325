//! A puzzle as exact cover: an option for each place of each piece.

use std::collections::BTreeMap;
use std::sync::Arc;

use dlx::plumbing::Lists;
use dlx::{Limits, OptionId, Problem};
use dlx_grid::Cell;
use dlx_grid::transform::point;

use super::attacks::Attacks;
use super::encoding::Encoding;
use super::items::{Items, add_option, poll};
use super::places::Places;
use super::{Placed, Puzzle, Selection};
use crate::Error;
use crate::limit::Limit;

/// A model, and for each probe the option that is taken exactly if its cell counts, unless it never can.
type Probed = (Problem<String, Option<Placed>>, Vec<Option<OptionId>>);

impl Puzzle {
    /// The exact-cover model, whose solutions are exactly the puzzle's.
    ///
    /// An option's payload is the piece that it places; those with `None` only serve rules and
    /// quotas, and follow from the others. Items are named after a cell (`2,3`), a kind (`F5`), a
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
    /// chessboard's `Search` error.
    pub fn problem_within(
        &self,
        limits: &Limits,
    ) -> Result<Problem<String, Option<Placed>>, Error> {
        Ok(self.problem_with_probes(&[], &limits.started())?.0)
    }

    /// The model, with an option that shows for each probe whether the selection counts its cell.
    pub(super) fn problem_with_probes(
        &self,
        probes: &[(Cell, Selection)],
        limits: &Limits,
    ) -> Result<Probed, Error> {
        let (attacks, pieces) = (self.checked_attacks(limits)?, self.all_places(limits)?);
        let mut encoding = Encoding::new(self, &pieces, limits).with_constraints()?;
        let indicate =
            |(cell, of): &(Cell, Selection)| encoding.indicator(*cell, &Arc::new(of.clone()), true);
        let indicators = probes.iter().map(indicate).map(|option| option.map(option_id)).collect();
        Ok((self.problem_of(encoding, &attacks, limits)?, indicators))
    }

    /// The model of an encoding. Its auxiliary options come after all the pieces.
    pub(super) fn problem_of(
        &self,
        encoding: Encoding<'_>,
        attacks: &[Attacks],
        limits: &Limits,
    ) -> Result<Problem<String, Option<Placed>>, Error> {
        let (cells, pieces) = (self.ranked_cells(), encoding.places);
        let mut model = Problem::builder();
        let mut items = Items::declare(self, &cells, &encoding.empties, &mut model, limits)?;
        for kind in 0..self.stocks.len() {
            items.declare_attacks(self, kind, attacks, &mut model, limits)?;
        }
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
                let cell = emptied.get(&option).map(|&cell| items.of_cell(self, cell));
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
