//! Counts that are divided into shards, or stopped and resumed.

use std::sync::Mutex;
use std::time::Duration;

use dlx::{Count, Goal, Limits, OptionId, SearchError, Shard, StopReason, WorkUnit, Workload};

use crate::count::queens::Queens;
use crate::count::rooks::Window;
use crate::count::shortcuts::Shortcut;
use crate::model::attacks::Attacks;
use crate::model::residual::ResidualBoard;
use crate::{Amount, Answer, Cell, Error, Placement, PlacementRun};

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
        Ok(match placement.planned_shortcut(&attacks) {
            Some(Shortcut::Queens(queens)) => {
                let option = |cell| attacks.site(cell).map(|site| OptionId::new(site as usize));
                let (units, owners) = queens.units_with_shards(shard.count());
                let all = units.iter().zip(owners);
                let own =
                    all.clone().filter(|(_, owner)| *owner == shard.index()).map(|(unit, _)| {
                        let required = unit.required.iter().filter_map(option);
                        let forbidden = unit.forbidden.iter().filter_map(option);
                        WorkUnit::new(required, forbidden, unit.weight.into())
                    });
                let split = all.flat_map(|(unit, owner)| unit.words().chain([owner.into()]));
                search.workload_of(goal, shard, own, split)
            }
            Some(_) => Ok(search.indivisible_workload(goal, shard)),
            None => search.symmetries(placement.stated_symmetries()).workload(goal, shard),
        }?)
    }

    /// Works on a [`workload`](Self::workload) for about `interval`, or until it is finished.
    ///
    /// The workload is up to date afterwards, also if a limit has stopped the count.
    pub fn advance(
        &self,
        workload: &mut Workload,
        interval: Duration,
        limits: &Limits,
    ) -> Result<Answer<()>, Error> {
        self.answer(limits, |solver| solver.advance(workload, interval))
    }

    fn for_goal(&self, goal: Goal) -> Result<Self, SearchError> {
        match goal {
            Goal::Count => Ok(self.clone()),
            Goal::Polynomial => Ok(self.with_amount(Amount::Any)),
            _ => Err(SearchError::Unsupported("a listing is divided by the model's own search")),
        }
    }

    /// The counter is chosen under the default limits, because a plan must not depend on the machine.
    fn planned_shortcut(&self, attacks: &Attacks<'_>) -> Option<Shortcut> {
        let residual = ResidualBoard::new(attacks);
        let window = match self.piece_count() {
            Some(pieces) => {
                let added = pieces.checked_sub(self.required.len())?;
                Window { low: added, high: added }
            }
            None => Window { low: 0, high: residual.open.len() },
        };
        Shortcut::choose(&residual, None, window, &Limits::default())
    }

    fn advance_queens(
        &self,
        queens: &Queens,
        workload: &mut Workload,
        interval: Duration,
        limits: &Limits,
    ) -> Result<(), SearchError> {
        let cells: Vec<Cell> = self.board.free_cells().collect();
        let cell = |option: OptionId| cells.get(option.index()).copied();
        let is_placed = |cell: &Cell| self.required.binary_search(cell).is_ok();
        // The workload reports the progress, and knows what earlier runs have done.
        let silent = limits.clone().on_progress(|_| ());
        let (goal, idle_counters) = (workload.goal(), Mutex::default());
        let count = |unit: &WorkUnit| -> Result<Vec<Count>, StopReason> {
            if unit.forbidden().filter_map(cell).any(|cell| is_placed(&cell)) {
                return Ok(Vec::new());
            }
            let required = unit.required().filter_map(cell).filter(|cell| !is_placed(cell));
            let forbidden = unit.forbidden().filter_map(cell);
            let added = queens.count_unit(required, forbidden, &idle_counters, &silent)?;
            Ok(match goal {
                Goal::Polynomial => [vec![Count::default(); self.required.len()], added].concat(),
                _ => vec![added.into_iter().sum()],
            })
        };
        workload.advance_with(limits, interval, count)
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
        match attacks.clash().is_none().then(|| placement.planned_shortcut(&attacks)).flatten() {
            Some(_) if !workload.is_divisible() => self.on(&placement).finish(workload),
            Some(Shortcut::Queens(queens)) => {
                self.stats.note("halves");
                Ok(placement.advance_queens(&queens, workload, interval, &self.limits)?)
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
