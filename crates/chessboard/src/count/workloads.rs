//! Counts that are divided into shards, or stopped and resumed.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use dlx::{Count, Goal, Limits, OptionId, SearchError, Shard, WorkUnit, Workload};

use super::queens::{Counter, Queens, Tally, Unit};
use super::shortcut::Shortcut;
use crate::model::attacks::Attacks;
use crate::model::residual::Residual;
use crate::{Amount, Error, Placement, PlacementRun};

impl Placement {
    /// Plans one shard of [`count`](Self::count) or [`polynomial`](Self::polynomial), for
    /// [`advance`](Self::advance). The amount must be [resolved](Self::resolve).
    ///
    /// The queens counter and search can be divided; the other counters cannot. The workload
    /// belongs to the [`problem`](Self::problem), of [`Amount::Any`] for a polynomial, so the core
    /// can advance it too.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use dlx::{Goal, Limits, Shard, Workload};
    /// # use dlx_chessboard::{Board, Piece, Placement};
    /// let (queens, limits) = (Placement::new(Board::new(10, 10)?, Piece::queen()), Limits::default());
    /// let mut shards = Vec::new();
    /// for index in 0..3 {
    ///     let mut workload = queens.workload(Goal::Count, Shard::new(index, 3).unwrap(), &limits)?;
    ///     while !workload.is_finished() {
    ///         queens.advance(&mut workload, Duration::from_secs(60), &limits)?;
    ///     }
    ///     shards.push(workload);
    /// }
    /// assert_eq!(Workload::merge(&shards)?, [724]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn workload(&self, goal: Goal, shard: Shard, limits: &Limits) -> Result<Workload, Error> {
        let (placement, limits) = (self.for_goal(goal)?, &limits.started());
        let problem = placement.problem_within(limits)?;
        let search = problem.search().limits(limits.clone());
        let attacks = Attacks::new(&placement, limits)?;
        if attacks.obstacle(limits)?.is_some() {
            return Ok(search.workload_of(goal, shard, [], [])?);
        }
        Ok(match Shortcut::choose(&Residual::new(&attacks), None) {
            Some(Shortcut::Queens(queens)) => {
                let option = |cell| attacks.site(cell).map(|site| OptionId::new(site as usize));
                let work_unit = |(unit, _): (&Unit, u32)| {
                    let [required, forbidden] = [&unit.required, &unit.forbidden]
                        .map(|cells| cells.iter().filter_map(option));
                    WorkUnit::new(required, forbidden, unit.weight.into())
                };
                let (units, owners) = queens.units_with_shards(shard.count());
                let all = units.iter().zip(owners);
                let own = all.clone().filter(|(_, owner)| *owner == shard.index()).map(work_unit);
                let split = all.flat_map(|(unit, owner)| unit.words().chain([owner.into()]));
                search.workload_of(goal, shard, own, split)
            }
            Some(_) => Ok(search.indivisible_workload(goal, shard)),
            None => search.symmetries(placement.stated_symmetries()).workload(goal, shard),
        }?)
    }

    fn for_goal(&self, goal: Goal) -> Result<Self, SearchError> {
        match goal {
            Goal::Count => Ok(self.clone()),
            Goal::Polynomial => Ok(self.with_amount(Amount::Any)),
            _ => Err(SearchError::Unsupported("a listing is divided by the model's own search")),
        }
    }
}

impl PlacementRun<'_> {
    /// As [`Placement::advance`].
    pub fn advance(&mut self, workload: &mut Workload, interval: Duration) -> Result<(), Error> {
        let placement = self.placement.for_goal(workload.goal())?;
        let so_far = |error: Error| error.with_lower_bound(workload.lower_bound());
        let problem = placement.problem_within(&self.limits).map_err(so_far)?;
        let search = problem.search().symmetries(placement.stated_symmetries());
        if !search.owns(workload) {
            return Err(SearchError::ForeignWorkload.into());
        }
        if workload.is_finished() {
            return Ok(());
        }
        let attacks = Attacks::new(&placement, &self.limits).map_err(so_far)?;
        let obstacle = attacks.obstacle(&self.limits).map_err(|stop| so_far(stop.into()))?;
        let shortcut = || Shortcut::choose(&Residual::new(&attacks), None);
        match obstacle.is_none().then(shortcut).flatten() {
            Some(_) if !workload.is_divisible() => self.on(&placement).finish(workload),
            Some(Shortcut::Queens(queens)) => {
                self.stats.note("halves");
                Ok(advance_queens(&queens, &attacks, workload, interval, &self.limits)?)
            }
            _ => self.search(search, |search| search.advance(workload, interval)),
        }
    }

    /// Counts an indivisible workload, whose one unit is the whole problem.
    fn finish(&mut self, workload: &mut Workload) -> Result<(), Error> {
        let counts = match workload.goal() {
            Goal::Polynomial => self.polynomial()?,
            _ => vec![self.count()?],
        };
        Ok(workload.advance_with(&Limits::default(), Duration::MAX, |_| Ok(counts.clone()))?)
    }
}

/// Counts a workload's units with the queens counter, whether it or a search has planned them.
fn advance_queens(
    queens: &Queens,
    attacks: &Attacks<'_>,
    workload: &mut Workload,
    interval: Duration,
    limits: &Limits,
) -> Result<(), SearchError> {
    let (placement, goal) = (attacks.placement, workload.goal());
    let cells = Vec::from_iter(placement.board.free_cells());
    let cell = |option: OptionId| cells.get(option.index()).copied();
    // The counters keep their buffers from one unit to the next.
    let idle = Mutex::new(Vec::new());
    let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    workload.advance_with(limits, interval, |unit| {
        if unit.forbidden().filter_map(cell).any(|at| placement.is_required(at)) {
            return Ok(Vec::new());
        }
        let required = unit.required().filter_map(cell).filter(|&at| !placement.is_required(at));
        let forbidden = unit.forbidden().filter_map(cell).collect();
        let unit = Unit { required: required.collect(), forbidden, weight: 1 };
        let mut tally: Tally = [0; _];
        let mut counter = idle().pop().unwrap_or_else(|| Counter::new(limits));
        // The workload reports the progress, because it knows what earlier runs have done.
        counter.count(queens, &unit, &mut tally, &|_| ())?;
        idle().push(counter);
        let counts = std::iter::repeat_n(0, placement.required.len()).chain(tally).map(Count::from);
        Ok(if goal == Goal::Polynomial { counts.collect() } else { vec![counts.sum()] })
    })
}
