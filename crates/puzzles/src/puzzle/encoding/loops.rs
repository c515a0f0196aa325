//! Runs around a line that closes on itself, where any of them may come first or cross the seam.

use std::cell::RefCell;

use foldhash::HashMap;

use super::Encoding;
use super::automaton::Alphabet;
use crate::Error;
use crate::limit::Limit;

/// The places in the pattern at which the first cell may have been, each with the place that the last
/// cell then has. Those go on past the pattern's end, for at most one round.
type Readings = Vec<(usize, usize)>;

impl Encoding<'_> {
    /// Requires these runs in cyclic order. The automaton follows a pattern of each run with one
    /// gap after it, and a gap may repeat.
    pub(super) fn require_cyclic_runs(
        &mut self,
        name: &str,
        cells: &[Alphabet],
        runs: &[u32],
    ) -> Result<(), Error> {
        let length = runs.iter().map(|&run| u64::from(run) + 1).sum::<u64>();
        // With no run or no gap, or no room for the gaps, the seam makes no difference.
        if runs.is_empty() || (runs.len() == 1 && length > cells.len() as u64) {
            return self.require_runs(name, cells, runs);
        } else if length > cells.len() as u64 {
            return self.require_word(name, cells, (), |(), _, _| None, |()| false);
        }
        let run = |&length: &u32| std::iter::repeat_n(1, length as usize).chain([0]);
        let pattern = Vec::from_iter(runs.iter().flat_map(run));
        let (round, at) = (pattern.len(), |place: usize| pattern[place % pattern.len()]);
        self.steps = self.steps.saturating_add(round.saturating_mul(cells.len()));
        Limit::STEPS.check(self.steps)?;
        // A state is the number of its readings.
        let states = RefCell::new((Vec::<Readings>::new(), HashMap::<Readings, usize>::default()));
        let next = |state: usize, position: usize, letter: u32| {
            let (known, numbers) = &mut *states.borrow_mut();
            let onward = |&(first, last): &(usize, usize)| {
                let last = if letter == 0 && at(last) == 0 { last } else { last + 1 };
                let is_in_round = last < first + round + usize::from(letter == 0);
                let can_end = last + cells.len() - position >= first + round;
                (at(last) == letter && is_in_round && can_end).then_some((first, last))
            };
            let readings: Readings = match position {
                0 => (0..round).filter(|&place| at(place) == letter).map(|at| (at, at)).collect(),
                _ => known[state].iter().filter_map(onward).collect(),
            };
            (!readings.is_empty()).then(|| {
                *numbers.entry(readings).or_insert_with_key(|readings| {
                    known.push(readings.clone());
                    known.len() - 1
                })
            })
        };
        // Only the readings that can still go round are kept.
        self.require_word(name, cells, 0, next, |_| true)
    }
}
