//! Runs that take long: their estimates, checkpoints and shards.

mod checkpoint;
mod divide;
pub mod estimate;
pub mod merge;
mod record;

use std::time::Duration;

use dlx::{Goal, OptionId, Search, SearchError, Shard, Workload};

pub use divide::{Division, count, list};
pub use record::Question;

use crate::failure::Failure;
use crate::modeler::Modeler;
use crate::run::Run;
use estimate::Forecast;

/// Turns the options of a solution into what a modeler shows.
pub type Decoder<'d, Part> = &'d dyn Fn(&[OptionId]) -> Vec<Part>;

/// A modeler that takes `--estimate`, `--checkpoint` and `--shard`. Only one with counters of its
/// own needs more than [`with_search`](Self::with_search).
pub trait Lengthy: Modeler + Sized {
    type Payload;

    /// Hands over the search of the whole model, with its symmetries and the run's settings.
    fn with_search<T>(
        &self,
        run: &mut Run,
        work: impl FnOnce(
            &mut Search<'_, Self::Payload>,
            Decoder<'_, Self::Part>,
        ) -> Result<T, SearchError>,
    ) -> Result<T, Failure>;

    /// Whether a shortcut proves that there is no solution.
    fn has_no_solution(&self, _run: &mut Run) -> bool {
        false
    }

    /// What a count asks for.
    fn question(&self) -> Question {
        Question::count()
    }

    fn forecast(&self, run: &mut Run) -> Result<Forecast, Failure> {
        estimate::by_search(self, estimate::TIME, run)
    }

    fn plan(&self, goal: Goal, shard: Shard, run: &mut Run) -> Result<Workload, Failure> {
        plan_search(self, goal, shard, run)
    }

    fn advance(
        &self,
        workload: &mut Workload,
        interval: Duration,
        run: &mut Run,
    ) -> Result<(), Failure> {
        self.with_search(run, |search, _| search.advance(workload, interval))
    }
}

/// The core's plan for a modeler's search.
pub fn plan_search(
    modeler: &impl Lengthy,
    goal: Goal,
    shard: Shard,
    run: &mut Run,
) -> Result<Workload, Failure> {
    let is_empty = modeler.has_no_solution(run);
    modeler.with_search(run, |search, _| match is_empty {
        true => search.workload_of(goal, shard, [], []),
        false => search.workload(goal, shard),
    })
}
