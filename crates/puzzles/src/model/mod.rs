//! The encoder from a puzzle to its exact-cover *model*, in three steps.
//!
//! 1. [`places`] lists where each piece can lie, and then the links. Each place is an option.
//! 2. An [`Encoding`] states the constraints, by items and auxiliary options of its own.
//! 3. [`Items`] has what the pieces cover whatever the rules are, and builds the problem.
//!
//! Stored runs name options by number and hold a fingerprint of the matrix, so neither the order of
//! the items nor that of the options may change without a new version of the model.

mod attacks;
mod encoding;
mod items;
pub(crate) mod places;
mod size;
mod version_1;

use std::collections::BTreeMap;

use dlx::plumbing::Lists;
use dlx::{Limits, OptionId, Problem, Solution};

use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::stock::Placed;
use attacks::Attacks;
pub(crate) use encoding::Encoding;
use encoding::Graph;
use items::Items;
pub(crate) use items::{MOST_COPIES_ITEM, domination_item, size_item};
pub(crate) use size::checked_attacks;

/// A puzzle's problem. The payload of an option is its piece, or `None` if the option is auxiliary.
pub(crate) type Model = Problem<String, Option<Placed>>;

/// The pieces of a solution of a model.
pub(crate) fn pieces_of(solution: &Solution<'_, Option<Placed>>) -> Vec<Placed> {
    solution.payloads().flatten().copied().collect()
}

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
    pub fn problem(&self) -> Result<Model, Error> {
        self.problem_within(&Limits::default())
    }

    /// As [`problem`](Self::problem), but the time limit or the cancel token can stop it, with the
    /// chessboard's `Search` error.
    pub fn problem_within(&self, limits: &Limits) -> Result<Model, Error> {
        build_with(self, false, &limits.started(), |_| {})
    }

    /// As [`problem_within`](Self::problem_within), in the form in which a few solutions are found soonest.
    /// It differs only for [runs](crate::Condition::Runs), which makes it slow to count or to list.
    pub fn problem_to_solve(&self, limits: &Limits) -> Result<Model, Error> {
        build_with(self, true, &limits.started(), |_| {})
    }
}

/// Builds the model, after `extend` has added to the encoding of the constraints.
pub(crate) fn build_with(
    puzzle: &Puzzle,
    orders_runs: bool,
    limits: &Limits,
    extend: impl FnOnce(&mut Encoding),
) -> Result<Model, Error> {
    let (attacks, places) = (checked_attacks(puzzle, limits)?, places::all(puzzle, limits)?);
    let mut encoding = Encoding::new(puzzle, &places, limits);
    encoding.orders_runs = orders_runs;
    let mut encoding = encoding.with(&puzzle.constraints()?)?;
    extend(&mut encoding);
    of_encoding(encoding, &attacks)
}

/// The model of an encoding. Its auxiliary options come after all the places.
pub(crate) fn of_encoding(encoding: Encoding, attacks: &[Attacks]) -> Result<Model, Error> {
    let Encoding { puzzle, limits, places, .. } = encoding;
    let mut items = Items::declare(puzzle, attacks, &encoding.empties, limits)?;
    (0..puzzle.stocks.len()).try_for_each(|kind| items.declare_attacks(kind))?;
    let mut own_items = Vec::new();
    for (name, bounds) in encoding.items {
        limits.poll(own_items.len())?;
        own_items.push(match bounds {
            Some((least, most)) => items.builder.primary_between(name, least..=most),
            None => items.builder.secondary(name),
        }?);
    }
    let own_entries =
        Lists::grouped(encoding.option_count as usize, encoding.entries.iter().copied());
    let emptied =
        BTreeMap::from_iter(encoding.empties.iter().map(|(&cell, &option)| (option, cell)));
    for (option, own) in (0..).zip(own_entries.iter()) {
        limits.poll(option as usize)?;
        let entries = own.iter().map(|&(item, colour)| (own_items[item as usize], colour));
        let cell = emptied.get(&option).map(|&cell| (items.of_cell(cell), None));
        items.add_option(places.get(option as usize).copied(), entries.chain(cell))?;
    }
    let id = |option: u32| OptionId::new(option as usize);
    for Graph { options, edges, sizes } in encoding.graphs {
        let (options, edges) =
            (options.into_iter().map(id), edges.into_iter().map(|(from, to)| (id(from), id(to))));
        match sizes {
            Some(sizes) => items.builder.require_areas(options, edges, sizes.ranges()),
            None => items.builder.require_connected(options, edges),
        }?;
    }
    if !encoding.forest.is_empty() {
        items.builder.require_acyclic(
            encoding.forest.into_iter().map(|(option, ends)| (id(option), ends)),
        )?;
    }
    Ok(items.builder.build())
}
