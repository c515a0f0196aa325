//! Runs that are divided into shards, or stopped and resumed.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::Search;
use crate::base::{Fingerprint, Instant, Polynomial, Shard, StopReason, Term, monomial};
use crate::engine::Run;
use crate::instance::{Instance, OptionId, Portion, Unit};
use crate::jobs::{Job, Tally, assign_units};
use crate::model::SearchError;
use crate::plan::{self, Division, Listed, divide};
use crate::workload::{Goal, WorkUnit, Workload};

/// The interval is checked after this much work, so a call overruns it by little.
const SLICE_WORK: u64 = 20_000_000;

impl<P> Search<'_, P> {
    /// Plans one shard of a run. The plan depends on the problem, the clues, the engine and the
    /// release, and never on threads, processor, memory or timing.
    pub fn workload(&mut self, goal: Goal, shard: Shard) -> Result<Workload, SearchError> {
        self.check_goal(goal)?;
        let is_listing = goal == Goal::Listing;
        let instance =
            self.prepare_symmetric(if is_listing { plan::Goal::All } else { plan::Goal::Count })?;
        let Some(instance) = instance else { return self.workload_of(goal, shard, [], []) };
        let instance = &goal.applied_to(instance);
        let run = &mut Run { limits: self.run.limits.for_planning(), ..self.run.clone() };
        let division = (!is_listing).then(|| divide(instance, shard.count(), run)).transpose()?;
        let units = match division.unwrap_or(Division::Units(vec![Unit::whole()])) {
            Division::Units(units) => units,
            Division::Residues => return self.sweep_workload(goal, shard, run),
            Division::None => return Ok(self.indivisible_workload(goal, shard)),
        };
        let (units, cut) = match shard.count() {
            1 => (units, Fingerprint::START),
            _ => assign_units(&instance.matrix, &units, shard, run)?,
        };
        let in_problem = |unit: &Unit| Unit::whole().narrowed(unit, &instance.origin);
        Ok(self.new_workload(goal, shard, units.iter().map(in_problem).collect(), cut))
    }

    /// One shard of a run whose method cannot be divided: the first shard has the whole problem,
    /// and the others are finished already. [`advance`](Self::advance) then counts in one go.
    pub fn indivisible_workload(&self, goal: Goal, shard: Shard) -> Workload {
        let whole = (shard.index() == 0).then(Unit::whole).into_iter().collect();
        let split = Fingerprint::START.with_unit(&Unit::whole());
        Workload { is_divisible: false, ..self.new_workload(goal, shard, whole, split) }
    }

    /// One shard of a run that a modeler has divided itself. The weighted counts of all the shards'
    /// `units` must add up to the problem's.
    ///
    /// `split` describes the whole division, in any way that is the same for all its shards. It goes
    /// into the fingerprint, so that shards of another division are not merged with these.
    pub fn workload_of(
        &self,
        goal: Goal,
        shard: Shard,
        units: impl IntoIterator<Item = WorkUnit>,
        split: impl IntoIterator<Item = u64>,
    ) -> Result<Workload, SearchError> {
        self.check_goal(goal)?;
        let units: Vec<Unit> = units.into_iter().map(|WorkUnit(unit)| unit).collect();
        self.check_options()?;
        let mut options = units.iter().flat_map(|of| of.required.iter().chain(&of.forbidden));
        if let Some(&unknown) = options.find(|&&of| of as usize >= self.source.payloads.len()) {
            return Err(SearchError::UnknownOption(OptionId::new(unknown as usize)));
        }
        Ok(self.new_workload(goal, shard, units, Fingerprint::START.with(split)))
    }

    pub(super) fn new_workload(
        &self,
        goal: Goal,
        shard: Shard,
        units: Vec<Unit>,
        split: Fingerprint,
    ) -> Workload {
        Workload {
            goal,
            problem: self.fingerprint(goal),
            split: split.with([shard.count()]),
            shard,
            is_divisible: true,
            pending: Portion::equal(units),
            so_far: Polynomial::default(),
            sweep: None,
            modulus: None,
        }
    }

    fn check_goal(&self, goal: Goal) -> Result<(), SearchError> {
        if goal == Goal::Listing || self.run.enumerates || !self.side_constraints().suit_a_sweep() {
            self.refuse_side_constraints()?;
        }
        let reason = "a count up to symmetry cannot be divided or resumed";
        if goal == Goal::Listing { Ok(()) } else { self.refuse_classes(reason) }
    }

    fn fingerprint(&self, goal: Goal) -> Fingerprint {
        let kind = [
            goal == Goal::Polynomial,
            goal == Goal::Listing,
            self.run.enumerates,
            self.up_to_symmetry,
        ];
        let digest =
            Fingerprint::START.with(kind).with_matrix(&self.source.matrix).with_unit(&self.clues);
        let digest = self.source.graphs.iter().fold(digest, Fingerprint::with_graph);
        let symmetries = self.symmetries.iter().filter(|_| self.up_to_symmetry);
        symmetries.fold(digest, |digest, symmetry| digest.with(symmetry.images().iter().copied()))
    }

    /// Whether `workload` was planned for this problem, with these clues and this way of counting.
    pub fn owns(&self, workload: &Workload) -> bool {
        self.side_constraints().suit_a_sweep()
            && self.unknown_option.is_none()
            && workload.problem == self.fingerprint(workload.goal)
    }

    /// Works on a count or polynomial for about `interval`, or until it is finished.
    ///
    /// `workload` is up to date afterwards, also if a limit has stopped the search. But if the
    /// search is so deep that what is left of it does not fit the memory limit, the call stops for
    /// that reason, and `workload` stays as it was. A sweep that runs out of memory is back at the
    /// start of its pass, as its tables have no second copy.
    pub fn advance(
        &mut self,
        workload: &mut Workload,
        interval: Duration,
    ) -> Result<(), SearchError> {
        let (start, goal) = (Instant::now(), workload.goal);
        if goal == Goal::Listing {
            return Err(SearchError::Unsupported("a listing is advanced by `advance_listing`"));
        }
        if workload.sweep.is_some() && !workload.is_finished() && self.owns(workload) {
            return self.advance_sweep(workload, interval);
        } else if !workload.is_divisible && self.owns(workload) {
            if !workload.is_finished() {
                workload.so_far = self.evaluate(|_| goal.term(), None)?;
                workload.pending.clear();
            }
            return Ok(());
        }
        let Some(mut job) = self.load_pending(workload)? else { return Ok(()) };
        let required = monomial(job.instance.required.iter().map(|_| goal.term()));
        let mut tally = Tally::new(0);
        let outcome = loop {
            match tally.advance(&mut job, SLICE_WORK, &mut self.run) {
                Ok(false) if start.elapsed() < interval => {}
                outcome => break outcome.map(drop),
            }
        };
        self.store_progress(workload, &tally.so_far.scaled(&required), job, outcome)
    }

    /// Like [`advance`](Self::advance) for a listing. Over all calls and shards, `visitor` sees each
    /// solution once. If it breaks, `workload` stays as it was before this call.
    pub fn advance_listing(
        &mut self,
        workload: &mut Workload,
        interval: Duration,
        visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let (start, mut visitor) = (Instant::now(), self.source.with_ids(visitor));
        if workload.goal != Goal::Listing {
            return Err(SearchError::Unsupported(
                "only a listing is advanced by `advance_listing`",
            ));
        }
        let Some(mut job) = self.load_pending(workload)? else { return Ok(()) };
        let (instance, mut listed, mut count) =
            (Arc::clone(&job.instance), Listed::default(), 0u64);
        listed.group = self.group(&instance)?;
        let outcome = loop {
            let outcome = listed.search(&instance, &mut job, &mut self.run);
            for batch in listed.batches.drain(..) {
                count += batch.len() as u64;
                if instance.complete_all(batch).iter().try_for_each(&mut visitor).is_break() {
                    return Ok(());
                }
            }
            let outcome = if job.is_done() { outcome } else { outcome.and(self.run.check()) };
            if job.is_done() || outcome.is_err() || start.elapsed() >= interval {
                break outcome;
            }
        };
        self.store_progress(workload, &Polynomial::constant(count.into()), job, outcome)
    }

    /// What is pending, as a job on what the clues leave; `None` if that is nothing.
    fn load_pending(&mut self, workload: &mut Workload) -> Result<Option<Job>, SearchError> {
        if !self.owns(workload) {
            return Err(SearchError::ForeignWorkload);
        }
        if workload.is_finished() {
            return Ok(None);
        }
        self.refuse_side_constraints()?;
        let instance = self.prepare(plan::Goal::All).map_err(|error| match error {
            SearchError::Stopped { reason, .. } => {
                SearchError::stopped(reason, workload.lower_bound())
            }
            other => other,
        });
        let Some(instance) = instance? else {
            workload.pending.clear();
            return Ok(None);
        };
        let narrow = |of: &Portion| Some(Portion { unit: instance.narrow(&of.unit)?, ..*of });
        let pending = workload.pending.iter().filter_map(narrow).collect();
        Ok(Some(Job::new(&workload.goal.applied_to(instance), pending)))
    }

    fn store_progress(
        &self,
        workload: &mut Workload,
        found: &Polynomial,
        job: Job,
        outcome: Result<(), StopReason>,
    ) -> Result<(), SearchError> {
        let instance = Arc::clone(&job.instance);
        let stored = job.into_pending(self.run.limits.memory_bytes()).and_then(|mut pending| {
            for portion in &mut pending {
                portion.unit = Unit::whole().narrowed(&portion.unit, &instance.origin);
            }
            workload.pending = pending;
            workload.so_far.add(found);
            if workload.is_finished() { Ok(()) } else { outcome }
        });
        stored.map_err(|reason| SearchError::stopped(reason, workload.lower_bound()))
    }
}

impl Goal {
    pub(super) fn term(self) -> Term {
        Term { weight: 1, degree: u32::from(self == Self::Polynomial) }
    }

    pub(super) fn applied_to(self, instance: Instance) -> Arc<Instance> {
        let terms = vec![self.term(); instance.origin.len()];
        Arc::new(instance.with_terms(terms))
    }
}
