//! The automata for `runs`. Each follows a *pattern*, which has a 1 for each cell of a run and a single
//! 0 for each gap. A cell that does not count may repeat a gap.

use super::Encoding;
use super::automaton::Alphabet;
use crate::error::Error;
use crate::limit::Limit;

/// The runs, each with a gap after it.
fn pattern(runs: &[u32]) -> impl Iterator<Item = u32> {
    runs.iter().flat_map(|&length| std::iter::repeat_n(1, length as usize).chain([0]))
}

impl Encoding<'_> {
    /// Requires these runs in order. The state is a place in the pattern, which starts with a gap.
    pub(super) fn require_runs(
        &mut self,
        name: &str,
        cells: &[Alphabet],
        runs: &[u32],
    ) -> Result<(), Error> {
        // A pattern that is too long for the group stays so when it is cut short.
        let pattern = Vec::from_iter([0].into_iter().chain(pattern(runs)).take(cells.len() + 3));
        let can_end = |place: usize, cells_left: usize| place + cells_left + 2 >= pattern.len();
        let next = |place: usize, position: usize, letter| {
            let place = if letter == 0 && pattern[place] == 0 { place } else { place + 1 };
            (pattern.get(place) == Some(&letter) && can_end(place, cells.len() - position - 1))
                .then_some(place)
        };
        self.require_word(name, cells, 0, next, |place| can_end(place, 0))
    }

    /// Requires these runs in cyclic order, on a line that closes on itself.
    ///
    /// The first cell may be anywhere in the pattern. So the state has a *reading* for each place at
    /// which the first cell can still be: that place, and the one that the latest cell then has.
    pub(super) fn require_cyclic_runs(
        &mut self,
        name: &str,
        cells: &[Alphabet],
        runs: &[u32],
    ) -> Result<(), Error> {
        let pattern = Vec::from_iter(pattern(runs).take(cells.len() + 1));
        let (round, at) = (pattern.len(), |place: usize| pattern[place % pattern.len()]);
        // With no run, or with one run that leaves no gap, the seam makes no difference.
        if runs.is_empty() || (runs.len() == 1 && round > cells.len()) {
            return self.require_runs(name, cells, runs);
        } else if round > cells.len() {
            return self.require_word(name, cells, (), |(), _, _| None, |()| false);
        }
        self.steps = self.steps.saturating_add(round.saturating_mul(cells.len()));
        Limit::STEPS.check(self.steps)?;
        let next = |readings: Vec<(usize, usize)>, position: usize, letter: u32| {
            // A reading is kept only while it can end after exactly one round of the pattern.
            let onward = |(first, last): (usize, usize)| {
                let last = if letter == 0 && at(last) == 0 { last } else { last + 1 };
                let is_in_round = last < first + round + usize::from(letter == 0);
                let can_end = last + cells.len() - position >= first + round;
                (at(last) == letter && is_in_round && can_end).then_some((first, last))
            };
            let readings: Vec<_> = match position {
                0 => (0..round).filter(|&place| at(place) == letter).map(|at| (at, at)).collect(),
                _ => readings.into_iter().filter_map(onward).collect(),
            };
            (!readings.is_empty()).then_some(readings)
        };
        self.require_word(name, cells, Vec::new(), next, |_| true)
    }
}
