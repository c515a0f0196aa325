//! `runs` in the order encoding of Tamura, Taga, Kitagawa and Banbara (2009), which suits conflict learning.
//!
//! A run's *shift* is how far it lies past its earliest place, and the *slack* is the largest shift. Each
//! run has a choice for each smaller shift, which says whether its own is at most that. So one learned
//! clause can speak of a whole range of places, where a [chain](super::runs) would need one for each.

use std::collections::BTreeSet;

use super::Encoding;
use crate::constraint::Constraint;
use crate::error::Error;

/// The options that say "no" and "yes" to a question. One that no solution could take is `None`.
type Choice = [Option<u32>; 2];

impl Encoding<'_> {
    /// Requires these runs in order, in a plain group that is no loop.
    pub(super) fn order_runs(
        &mut self,
        name: &str,
        Constraint { cells, of, .. }: &Constraint,
        runs: &[u32],
    ) -> Result<(), Error> {
        let item = (self.item(name.into(), Some((1, 1))), None);
        let needed: u64 = runs.iter().map(|&length| u64::from(length) + 1).sum();
        let Some(slack) = (cells.len() as u64 + 1).checked_sub(needed) else { return Ok(()) };
        let (slack, always) = (slack as usize, Some(self.option([item])));
        let (no, yes): (Choice, Choice) = ([always, None], [None, always]);
        // Whether each cell counts, with one that does not at either end.
        let mut counts = vec![no; cells.len() + 2];
        for (counts, &cell) in counts[1..].iter_mut().zip(cells) {
            if self.puzzle.board.is_free(cell) {
                *counts = [false, true].map(|is_counted| self.indicator(cell, of, is_counted));
            }
        }
        // For the latest run, whether its shift is below 0, below 1 and so on; and the cell after its earliest place.
        let (mut earlier, mut gap) = (vec![yes; slack + 2], 0);
        for length in runs.iter().map(|&length| length as usize) {
            let choices = (0..slack).map(|_| {
                let choice =
                    (self.item(format!("{name}({})", self.items.len()), Some((1, 1))), None);
                [self.option([choice]), self.option([choice])].map(Some)
            });
            let below = Vec::from_iter([no].into_iter().chain(choices).chain([yes]));
            for shift in 0..=slack {
                self.forbid_together(name, &[below[shift][1], below[shift + 1][0]]);
                self.forbid_together(name, &[below[shift][1], earlier[shift][0]]);
                let is_in_gap = [earlier[shift + 1][1], below[shift][0], counts[gap + shift][1]];
                self.forbid_together(name, &is_in_gap);
            }
            for offset in 1..=length + slack {
                let has_started = below[offset.min(slack + 1)][1];
                let has_not_ended = below[offset.saturating_sub(length)][0];
                self.forbid_together(name, &[has_started, has_not_ended, counts[gap + offset][0]]);
            }
            (earlier, gap) = (below, gap + length + 1);
            self.check_size()?;
        }
        for shift in 0..=slack {
            self.forbid_together(name, &[earlier[shift + 1][1], counts[gap + shift][1]]);
        }
        Ok(())
    }

    /// Has a solution leave at least one of these options.
    fn forbid_together(&mut self, name: &str, options: &[Option<u32>]) {
        let Some(options) = options.iter().copied().collect::<Option<BTreeSet<_>>>() else {
            return;
        };
        let bounds = Some((0, options.len() as u32 - 1));
        let item = self.item(format!("{name}({})", self.items.len()), bounds);
        self.entries.extend(options.into_iter().map(|option| (option, (item, None))));
    }
}
