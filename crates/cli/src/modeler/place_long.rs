//! Long runs of `place`, `queens` and `poly`, which the chessboard's own counters take part in.

use std::time::Duration;

use dlx::{Count, Goal, Limits, OptionId, Search, SearchError, Shard, Workload};
use dlx_chessboard::{Answer, Cell};

use super::Place;
use crate::failure::Failure;
use crate::long::estimate::{self, Forecast, TIME};
use crate::long::{Decoder, Lengthy, Question, plan_search};
use crate::run::Run;

/// Of an estimate's time, where a trial measures the speed and probes only count.
const TRIAL_SHARE: f64 = 0.6;

impl Place {
    /// The number of solutions by plain DFS or a specialised counter, if the run would use one.
    fn count_without_core(&self, run: &Run, limits: &Limits) -> Result<Option<Count>, Failure> {
        let placement = &self.placement;
        Ok(match (run.plain_dfs, self.is_polynomial) {
            (true, true) => Some(total(placement.dfs(limits).polynomial()?)),
            (true, false) => Some(placement.dfs(limits).count()?.into_value()),
            _ if !run.allows_shortcuts() => None,
            (false, true) => placement.polynomial_by_shortcut(limits)?.map(total),
            (false, false) => placement.count_by_shortcut(limits)?.map(Answer::into_value),
        })
    }

    fn time_polynomial(&self, run: &mut Run) -> Result<Option<Forecast>, Failure> {
        let mut trial = run.share(1);
        estimate::by_trial(TIME.mul_f64(TRIAL_SHARE), run, |limits| {
            trial.limits = limits.clone();
            Ok(Some(
                self.with_search(&mut trial, |search, _| search.polynomial())?.into_iter().sum(),
            ))
        })
    }
}

fn total(polynomial: Answer<Vec<Count>>) -> Count {
    polynomial.into_value().into_iter().sum()
}

impl Lengthy for Place {
    type Payload = Cell;

    fn with_search<T>(
        &self,
        run: &mut Run,
        work: impl FnOnce(&mut Search<'_, Cell>, Decoder<'_, Cell>) -> Result<T, SearchError>,
    ) -> Result<T, Failure> {
        let problem = self.placement.problem()?;
        let mut search = problem.search();
        if run.allows_shortcuts() || run.up_to_symmetry {
            search = search.symmetries(self.placement.symmetries());
        }
        if run.up_to_symmetry {
            search = search.up_to_symmetry();
        }
        let cells = |options: &[OptionId]| options.iter().map(|&at| *problem.payload(at)).collect();
        run.ask(search, |search| work(search, &cells))
    }

    fn has_no_solution(&self, run: &mut Run) -> bool {
        self.is_ruled_out(run)
    }

    fn question(&self) -> Question {
        let pieces = self.placement.piece_count();
        // More pieces than that fit on no board, and a count of 0 is not multiplied.
        let labelled = u32::try_from(pieces.unwrap_or(0)).unwrap_or(u32::MAX);
        Question {
            terms: self.is_polynomial.then(|| self.placement.board().shortest_side() as u32 + 1),
            labelled: self.distinct.then_some(labelled),
            is_by_size: self.is_polynomial || (self.distinct && pieces.is_none()),
            ..Question::count()
        }
    }

    fn forecast(&self, run: &mut Run) -> Result<Forecast, Failure> {
        let (trial_time, rest) = (TIME.mul_f64(TRIAL_SHARE), TIME.mul_f64(1.0 - TRIAL_SHARE));
        match estimate::by_trial(trial_time, run, |limits| self.count_without_core(run, limits))? {
            Some(trial) if trial.exact.is_some() => Ok(trial),
            Some(trial) => match estimate::by_search(self, rest, run) {
                Ok(probed) => Ok(Forecast { seconds: trial.seconds, ..probed }),
                // The counters take boards whose model is too large.
                Err(Failure::Refused(_)) => Ok(trial),
                Err(stop) => Err(stop),
            },
            None => {
                let mut probed = estimate::by_search(self, TIME, run)?;
                // A search takes as long for a polynomial as for a count, but a sweep does not.
                if self.is_polynomial && probed.exact.is_some() {
                    probed.seconds =
                        self.time_polynomial(run)?.map_or(probed.seconds, |of| of.seconds);
                }
                Ok(probed)
            }
        }
    }

    fn plan(&self, goal: Goal, shard: Shard, run: &mut Run) -> Result<Workload, Failure> {
        match run.allows_shortcuts() {
            true => Ok(self.placement.workload(goal, shard, &run.limits)?),
            false => plan_search(self, goal, shard, run),
        }
    }

    fn advance(
        &self,
        workload: &mut Workload,
        interval: Duration,
        run: &mut Run,
    ) -> Result<(), Failure> {
        if run.allows_shortcuts() {
            run.take(self.placement.advance(workload, interval, &run.limits)?);
            Ok(())
        } else {
            self.with_search(run, |search, _| search.advance(workload, interval))
        }
    }
}
