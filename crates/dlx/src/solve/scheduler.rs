//! Gives turns to methods that would each answer the question alone, until one has.
//!
//! The method with the best forecast is the *favourite*, and gets nearly all the work. Forecasts can be
//! wrong by orders of magnitude, so each method that might still win keeps a fixed share. That bounds
//! the loss, and lets the method revise its forecast.

use crate::base::{Report, StopReason};
use crate::engine::{CountMethod, Forecast, Run};

/// A method that might still win gets this share of the favourite's work.
const RIVAL_DIVISOR: u64 = 32;
/// A turn adds this share to the favourite's work, within limits that keep forecasts fresh and
/// changes of method cheap.
const TURN_DIVISOR: u64 = 4;
const SHORTEST_TURN: u64 = 100_000;
const LONGEST_TURN: u64 = 400_000_000;

/// A method that can pause. It keeps its answer for the caller.
pub(super) trait Contender {
    fn forecast(&self) -> Forecast;

    /// Works for a turn, and says whether it has the answer.
    fn advance(&mut self, turn: Turn, run: &mut Run) -> Result<bool, StopReason>;

    /// What its progress means, if it is no search.
    fn count_method(&self) -> Option<CountMethod> {
        None
    }
}

#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// The work that the method may have done in all. One that has overshot sits out some turns.
    pub until: u64,
    /// The least [`Forecast::to_beat`] of the other methods.
    pub to_beat: u64,
    pub is_favourite: bool,
}

/// Runs the methods until one has the answer. Only the favourite reports its progress.
pub(super) fn take_turns(
    methods: &mut [&mut dyn Contender],
    run: &mut Run,
) -> Result<(), StopReason> {
    let (observed, unobserved) = (run.limits.clone(), run.limits.unobserved());
    let shortest_turn = if run.tuning.eager { RIVAL_DIVISOR } else { SHORTEST_TURN };
    let (mut granted, mut favourite) = (vec![0; methods.len()], 0);
    loop {
        let forecasts: Vec<_> = methods.iter().map(|method| method.forecast()).collect();
        let by_forecast =
            |&a: &usize, &b: &usize| forecasts[a].likely.total_cmp(&forecasts[b].likely);
        let best = (0..methods.len()).min_by(by_forecast).expect("there is a method");
        if std::mem::replace(&mut favourite, best) != best {
            observed.report(Report::Start);
        }
        let work = (granted[best] / TURN_DIVISOR).clamp(shortest_turn, LONGEST_TURN);
        let others = |own| (0..forecasts.len()).filter(move |&other| other != own);
        let rivals = others(best).filter(|&rival| forecasts[rival].least < forecasts[best].likely);
        for index in std::iter::once(best).chain(rivals) {
            let is_favourite = index == best;
            granted[index] += if is_favourite { work } else { work / RIVAL_DIVISOR };
            let to_beat = others(index).map(|other| forecasts[other].to_beat as u64).min();
            let turn =
                Turn { until: granted[index], to_beat: to_beat.unwrap_or(u64::MAX), is_favourite };
            if !is_favourite {
                run.limits = unobserved.clone();
            }
            let outcome = methods[index].advance(turn, run);
            run.limits = observed.clone();
            if outcome == Ok(true) {
                return Ok(());
            } else if let Err(reason) = outcome.and_then(|_| run.check()) {
                run.count_method = methods[best].count_method().unwrap_or(run.count_method);
                return Err(reason);
            }
        }
    }
}

/// A modeler's own method, of which only the work is known. It wins as soon as it has been granted
/// that much, and the modeler then runs it.
pub(super) struct Offer {
    work: u64,
    granted: u64,
}

impl Offer {
    pub fn new(work: u64) -> Self {
        Self { work, granted: 0 }
    }

    pub fn has_won(&self) -> bool {
        self.granted >= self.work
    }
}

impl Contender for Offer {
    fn forecast(&self) -> Forecast {
        Forecast::exactly(self.work.saturating_sub(self.granted) as f64)
    }

    fn advance(&mut self, turn: Turn, _: &mut Run) -> Result<bool, StopReason> {
        self.granted = turn.until;
        Ok(self.has_won())
    }
}

#[cfg(test)]
mod tests {
    use super::{Contender, Forecast, RIVAL_DIVISOR, Run, StopReason, Turn, take_turns};

    struct Fixed {
        needed: u64,
        done: u64,
        forecast: Forecast,
    }

    impl Contender for Fixed {
        fn forecast(&self) -> Forecast {
            self.forecast
        }

        fn advance(&mut self, turn: Turn, _: &mut Run) -> Result<bool, StopReason> {
            self.done = turn.until.min(self.needed);
            Ok(self.done == self.needed)
        }
    }

    /// The work of a favourite that needs a billion, and of a rival with this need and least forecast.
    fn work_beside(needed: u64, least: f64) -> (u64, u64) {
        let mut favourite =
            Fixed { needed: 1_000_000_000, done: 0, forecast: Forecast::exactly(1e6) };
        let mut rival =
            Fixed { needed, done: 0, forecast: Forecast { least, ..Forecast::exactly(1e15) } };
        take_turns(&mut [&mut rival, &mut favourite], &mut Run::default()).unwrap();
        (favourite.done, rival.done)
    }

    #[test]
    fn a_wrong_forecast_costs_a_bounded_factor() {
        let (favourite, rival) = work_beside(1_000_000, 0.0);
        assert!(rival == 1_000_000 && favourite < 2 * RIVAL_DIVISOR * rival, "{favourite}");
        let (favourite, rival) = work_beside(u64::MAX, 0.0);
        assert!(favourite == 1_000_000_000 && rival <= favourite / RIVAL_DIVISOR, "{rival}");
    }

    #[test]
    fn a_method_that_cannot_win_gets_no_work() {
        assert_eq!(work_beside(u64::MAX, 1e7), (1_000_000_000, 0));
    }
}
