//! The automaton of each condition that an item cannot state.
//!
//! A cell that does not count has the letter 0. Any other has the letter of its [label](super::labels),
//! or just 1 where labels make no difference.

use std::ops::RangeInclusive;
use std::sync::Arc;

use dlx::Colour;
use dlx_grid::Cell;

use super::Encoding;
use super::automaton::Alphabet;
use crate::constraint::{Constraint, Selection};
use crate::error::Error;
use crate::rule::{Condition, Operation};

impl Encoding<'_> {
    /// States a condition by an automaton that reads the cells in order.
    pub(super) fn read_cells(
        &mut self,
        name: &str,
        constraint: &Constraint,
        condition: &Condition,
    ) -> Result<(), Error> {
        let of = &constraint.of;
        if let Condition::Runs(runs) = condition {
            let letters = constraint.cells.iter().map(|&cell| self.alphabet(cell, of, false));
            let letters = Vec::from_iter(letters);
            return match constraint.is_loop {
                true => self.require_cyclic_runs(name, &letters, runs),
                false => self.require_runs(name, &letters, runs),
            };
        }
        let cells = constraint.free_cells(&self.puzzle.board);
        let alphabets: Vec<_> = cells.iter().map(|&cell| self.alphabet(cell, of, true)).collect();
        let labels = self.labels.clone();
        let value = |letter| labels.get(letter)?.value.map(i128::from);
        match condition {
            Condition::Allow(lists) => self.require_listed(name, &alphabets, lists),
            Condition::Increasing => {
                let next = |last, _, letter| match value(letter) {
                    Some(value) => (value > last).then_some(value),
                    None => Some(last),
                };
                self.require_word(name, &alphabets, i128::MIN, next, |_| true)
            }
            Condition::Arithmetic(Operation::Difference, ..) | Condition::Quotient(_) => {
                let is_pair = |a: i128, b: i128| match *condition {
                    Condition::Arithmetic(_, least, most) => {
                        widened(least, most).contains(&(a - b).abs())
                    }
                    Condition::Quotient(by) => a == b * i128::from(by) || b == a * i128::from(by),
                    _ => false,
                };
                let next = |first, position, letter| match (position, value(letter)?) {
                    (0, value) => Some(value),
                    (_, value) => is_pair(first, value).then_some(0),
                };
                self.require_word(name, &alphabets, 0, next, |_| true)
            }
            _ => {
                let values = alphabets.iter().flatten().filter_map(|&(letter, _)| value(letter));
                let total = Total::new(condition, values);
                let next = |so_far, _, letter| {
                    value(letter).map_or(Some(so_far), |of| total.with(so_far, of))
                };
                self.require_word(name, &alphabets, total.start(), next, |so_far| {
                    total.is_met(so_far)
                })
            }
        }
    }

    /// States a sum or a product of distinct names by an automaton that reads, for each name, whether
    /// the group has it. Each name has an item, which one cell covers or else the automaton does.
    pub(super) fn read_set(
        &mut self,
        name: &str,
        cells: &[Cell],
        of: &Selection,
        condition: &Condition,
    ) -> Result<(), Error> {
        let (mut alphabets, mut values) = (Vec::new(), Vec::new());
        for (letter, weights) in self.weights_by_name(cells, of) {
            let label = self.labels.get(letter).expect("an empty cell has no value");
            let item = self.item(format!("{name}(={})", label.name), Some((1, 1)));
            self.weigh(item, weights, 1);
            alphabets.push(vec![(0, Some((item, None))), (1, None)]);
            values.push(label.value.map_or(0, i128::from));
        }
        let (fewest, most) = self.counted_range(cells, of);
        let total = Total::new(condition, values.iter().copied());
        let next = |(used, so_far), position: usize, letter| match letter {
            0 => Some((used, so_far)),
            _ => Some((used + 1, total.with(so_far, values[position]).filter(|_| used < most)?)),
        };
        let accepts = |(used, so_far)| used >= fewest && total.is_met(so_far);
        self.require_word(name, &alphabets, (0, total.start()), next, accepts)
    }

    /// Requires one of these lists. The state is the range of the sorted lists that start with the
    /// letters so far.
    fn require_listed(
        &mut self,
        name: &str,
        cells: &[Alphabet],
        lists: &[Vec<String>],
    ) -> Result<(), Error> {
        let labels = self.labels.clone();
        let letter = |name: &String| labels.first_named(name);
        let lists = lists.iter().filter(|list| list.len() == cells.len());
        let mut words: Vec<Vec<_>> = lists.map(|list| list.iter().map(letter).collect()).collect();
        words.sort_unstable();
        self.steps += words.len() * cells.len();
        let next = |(start, end): (usize, usize), position: usize, letter: u32| {
            let letter = labels.get(letter).map_or(0, |label| labels.first_named(label.name));
            let below =
                |limit| start + words[start..end].partition_point(|word| word[position] < limit);
            Some((below(letter), below(letter + 1))).filter(|(start, end)| start < end)
        };
        self.require_word(name, cells, (0, words.len()), next, |(start, end)| start < end)
    }

    /// The letters that a cell can have. If there are several, the cell gets an item, to which each of
    /// its sources gives its letter as a colour.
    fn alphabet(&mut self, cell: Cell, of: &Arc<Selection>, by_label: bool) -> Alphabet {
        let letter = |state| match state {
            _ if !by_label => u32::from(of.has(state)),
            Some(covered) if of.has(state) => self.labels.letter(covered),
            _ => 0,
        };
        let sources: Vec<_> =
            self.sources(cell).map(|(source, state)| (source, letter(state))).collect();
        let mut letters: Vec<_> = sources.iter().map(|&(_, letter)| letter).collect();
        letters.sort_unstable();
        letters.dedup();
        if letters.len() < 2 {
            return vec![(letters.pop().unwrap_or(0), None)];
        }
        let key = (cell, of.clone(), by_label);
        let item = self.letters.get(&key).copied().unwrap_or_else(|| {
            let item = self.item(format!("@letter{}({cell})", self.items.len()), None);
            sources
                .into_iter()
                .for_each(|(source, of)| self.attach(source, (item, Some(Colour(of)))));
            self.letters.insert(key, item);
            item
        });
        letters.into_iter().map(|letter| (letter, Some((item, Some(Colour(letter)))))).collect()
    }
}

/// A range whose open ends lie beyond every 64-bit number, since sums and products can pass 64 bits.
fn widened(least: Option<i64>, most: Option<i64>) -> RangeInclusive<i128> {
    least.map_or(i128::MIN, i128::from)..=most.map_or(i128::MAX, i128::from)
}

/// The running sum or product of an automaton. Totals that can no longer lead to different verdicts
/// are made equal, so that the automaton has few states.
struct Total {
    is_product: bool,
    wanted: RangeInclusive<i128>,
    /// Whether no value makes the total smaller.
    only_grows: bool,
}

impl Total {
    fn new(condition: &Condition, mut values: impl Iterator<Item = i128>) -> Self {
        let &Condition::Arithmetic(operation, least, most) = condition else {
            unreachable!("only sums and products have totals")
        };
        let is_product = operation == Operation::Product;
        let only_grows = values.all(|value| value >= i128::from(is_product));
        Self { is_product, wanted: widened(least, most), only_grows }
    }

    fn start(&self) -> i128 {
        self.is_product.into()
    }

    fn with(&self, so_far: i128, value: i128) -> Option<i128> {
        let (least, most) = (*self.wanted.start(), *self.wanted.end());
        let mut total = if self.is_product { so_far * value } else { so_far + value };
        if self.is_product {
            // Once a product is larger than both ends of the range, only its sign still matters.
            let size =
                |end: i128| if [i128::MIN, i128::MAX].contains(&end) { 0 } else { end.abs() };
            let beyond = size(least).max(size(most)) + 1;
            total = total.clamp(-beyond, beyond);
        }
        match (self.only_grows, most) {
            (false, _) => Some(total),
            (true, i128::MAX) => Some(total.min(least.max(self.start()))),
            (true, _) => (total <= most).then_some(total),
        }
    }

    fn is_met(&self, total: i128) -> bool {
        self.wanted.contains(&total)
    }
}
