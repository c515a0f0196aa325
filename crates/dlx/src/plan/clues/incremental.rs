//! Solves an instance under one set of clues after another, and keeps what it learns.

use crate::base::StopReason;
use crate::engine::learn::Learner;
use crate::engine::{Engine, Finder, Lease, NO_CUTOFF, Progress, Run};
use crate::instance::{Instance, Literal, Unit};
use crate::plan::findings::Goal;
use crate::plan::table::solver;

/// The learner works alone for this many passes over the matrix, as it settles most calls in fewer
/// than it takes to start the other methods.
const SOLO_PASSES: u64 = 300;

pub(crate) struct Incremental {
    /// Its matrix need not be in normal form.
    pub instance: Instance,
    /// The learner is made when it is first needed, if the engine and the memory allow it.
    learner: Option<Learner>,
    lease: Lease,
    /// After a call that found no solution: some of its clues that have none.
    pub failed: Vec<Literal>,
}

impl Incremental {
    pub fn new(instance: &Instance) -> Self {
        let instance = instance.as_first();
        Self { instance, learner: None, lease: Lease::default(), failed: Vec::new() }
    }

    /// Up to `wanted` solutions, which is at least one. Where they can, the other methods get as much work
    /// as the learner, in case that stalls on arithmetic.
    pub fn find(
        &mut self,
        clues: &[Literal],
        wanted: usize,
        run: &mut Run,
    ) -> Result<Vec<Vec<u32>>, StopReason> {
        let instance = &self.instance;
        let is_alone = !instance.side.is_empty() || run.engine == Engine::Learn;
        if self.learner.is_none() && matches!(run.engine, Engine::Auto | Engine::Learn) {
            let sharers = if is_alone { 1 } else { 2 };
            self.learner = Learner::of(instance, run.spare_memory(), sharers, run.tuning);
        }
        self.failed = [&instance.side.clues, clues].concat();
        self.learner.iter_mut().for_each(|learner| learner.assume(&self.failed));
        let (mut found, mut others) = (Vec::new(), None);
        let mut work = run.budget(SOLO_PASSES * (instance.matrix.size() + 1), 20);
        loop {
            let mut work_left = if is_alone { u64::MAX } else { work };
            while let Some(learner) = &mut self.learner {
                run.note("learn");
                match run.drive(learner, &mut work_left, NO_CUTOFF)? {
                    Progress::Solution(mut options) => {
                        options.sort_unstable();
                        assert!(instance.is_solved_by(&options), "learning gave a wrong solution");
                        found.push(options);
                    }
                    Progress::Paused => break,
                    Progress::GaveUp => self.learner = None,
                    Progress::Exhausted => {
                        self.failed = std::mem::take(&mut learner.failed_assumptions);
                        return Ok(found);
                    }
                }
                if found.len() == wanted {
                    return Ok(found);
                }
            }
            if is_alone {
                return Err(StopReason::MemoryLimit);
            }
            self.lease = run.memory.lease(self.learner.as_ref().map_or(0, Finder::bytes));
            if others.is_none() {
                let rest = instance.restrict(&Unit::of(clues.iter().copied()));
                others = rest.map(|rest| solver(Goal::First, rest).wanting(wanted));
            }
            let Some(solver) = &mut others else { return Ok(Vec::new()) };
            solver.run_until(solver.work_done().saturating_add(work), run)?;
            if solver.findings.is_settled() {
                return Ok(solver.solutions());
            }
            work = work.saturating_mul(2);
        }
    }
}
