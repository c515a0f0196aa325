//! A cheap guess at where a search will end, by which the portfolio shares out its work.

/// Progress that falls below this share of its last value has started again. A smaller fall is
/// only a revised estimate.
const RESTART_SHARE: f64 = 0.9;

/// A time in seconds, and the fraction of the work that was done by then.
#[derive(Clone, Copy, Default)]
struct Report {
    seconds: f64,
    done: f64,
}

/// The rate of progress over the later part of a phase. A phase ends when a run turns to another
/// method or part.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pace {
    phase_start: f64,
    latest: Report,
    /// Two earlier reports, which move on each time that the phase has doubled in length.
    earlier: Option<[Report; 2]>,
}

impl Pace {
    /// Takes in the fraction that is `done` after so many `seconds`.
    pub fn observe(&mut self, seconds: f64, done: f64) {
        let is_same_phase = done > 0.0 && done >= RESTART_SHARE * self.latest.done;
        self.latest = Report { seconds, done };
        self.earlier = Some(match self.earlier.filter(|_| is_same_phase) {
            Some([_, newer]) if seconds - newer.seconds > newer.seconds - self.phase_start => {
                [newer, self.latest]
            }
            Some(reports) => reports,
            None => {
                self.phase_start = seconds;
                [self.latest; 2]
            }
        });
    }

    /// The fraction that gets done in a second, if any progress has been seen.
    pub fn rate(&self) -> Option<f64> {
        let [older, _] = self.earlier?;
        let rate = (self.latest.done - older.done) / (self.latest.seconds - older.seconds);
        rate.is_finite().then_some(rate).filter(|&rate| rate > 0.0)
    }

    /// The time at which the phase will end, on the clock of the reports.
    pub fn end(&self) -> Option<f64> {
        Some(self.latest.seconds + (1.0 - self.latest.done) / self.rate()?)
    }
}

#[cfg(test)]
mod tests {
    use super::Pace;

    fn end(reports: impl IntoIterator<Item = (f64, f64)>) -> Option<f64> {
        let mut pace = Pace::default();
        reports.into_iter().for_each(|(seconds, done)| pace.observe(seconds, done));
        pace.end().map(f64::round)
    }

    #[test]
    fn extrapolates_the_later_part_of_the_last_phase() {
        assert_eq!(end([(1.0, 0.1)]), None);
        assert_eq!(end([(1.0, 0.1), (2.0, 0.1)]), None);
        assert_eq!(end([(1.0, 0.1), (2.0, 0.2)]), Some(10.0));
        // A quick start is forgotten.
        let slow = (1..=20).map(|second| (f64::from(second), 0.5 + f64::from(second) / 100.0));
        assert_eq!(end([(0.0, 0.01)].into_iter().chain(slow)), Some(50.0));
        // A large fall starts a phase, and a small one does not.
        assert_eq!(end([(1.0, 0.4), (2.0, 0.8), (3.0, 0.1), (4.0, 0.2)]), Some(12.0));
        assert_eq!(end([(0.0, 0.1), (4.0, 0.52), (4.0, 0.5)]), Some(9.0));
    }
}
