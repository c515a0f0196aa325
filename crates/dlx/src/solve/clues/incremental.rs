//! Solves a matrix under one set of clues after another, and keeps what it learns.

use std::ops::ControlFlow;

use crate::base::StopReason;
use crate::engine::learn::{Assignment, Learner, Literal};
use crate::engine::{Engine, Meter, NO_CUTOFF, Progress, Run};
use crate::matrix::{Graph, Matrix, Unit};
use crate::schedule::POLL_WORK;
use crate::solve::first::Portfolio;

/// The learner works alone for this many passes over the matrix, as it settles most calls in fewer
/// than it takes to start the portfolio.
const SOLO_PASSES: u64 = 300;

pub(crate) type Rule<'r> = dyn FnMut(&Assignment<'_>) -> Option<Vec<Literal>> + 'r;

pub(crate) struct Incremental<'m> {
    pub matrix: &'m Matrix,
    graphs: &'m [Graph],
    /// It is made when it is first needed, if the engine and the memory allow it.
    learner: Option<Learner>,
    /// After a call that found no solution: some of its clues that have none.
    pub failed: Vec<Literal>,
}

impl<'m> Incremental<'m> {
    pub fn new(matrix: &'m Matrix, graphs: &'m [Graph]) -> Self {
        Self { matrix, graphs, learner: None, failed: Vec::new() }
    }

    /// Up to `wanted` solutions. The portfolio helps, in case learning stalls on arithmetic,
    /// unless there are graphs, of which it knows nothing.
    pub fn find(
        &mut self,
        clues: &[Literal],
        wanted: usize,
        run: &mut Run,
    ) -> Result<Vec<Vec<u32>>, StopReason> {
        let (mut found, mut portfolio) = (Vec::new(), None);
        let mut is_learning = self.assume(clues, run);
        let mut work = if run.tuning.eager { 20 } else { SOLO_PASSES * (self.matrix.size() + 1) };
        loop {
            if is_learning {
                let mut keep = |solution| {
                    found.push(solution);
                    if found.len() < wanted {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                };
                let is_alone = run.engine == Engine::Learn || !self.graphs.is_empty();
                let budget = if is_alone { u64::MAX } else { work };
                match self.learn(budget, &mut |_| None, run, &mut keep)? {
                    Progress::Paused => {}
                    Progress::GaveUp => is_learning = false,
                    _ => return Ok(found),
                }
            }
            if !self.graphs.is_empty() {
                return Err(StopReason::MemoryLimit);
            }
            let portfolio = portfolio
                .get_or_insert_with(|| Portfolio::new(self.matrix, &unit_of(clues), wanted));
            portfolio.run_until(portfolio.work_done().saturating_add(work), run)?;
            if portfolio.is_finished() {
                return Ok(portfolio.solutions().map(<[_]>::to_vec).collect());
            }
            work = work.saturating_mul(2);
        }
    }

    /// Shows `visitor` each solution that `rule` accepts, by learning alone. Every call must have
    /// the same rule, as its reasons are kept.
    pub fn visit(
        &mut self,
        clues: &[Literal],
        rule: &mut Rule<'_>,
        run: &mut Run,
        visitor: &mut dyn FnMut(Vec<u32>) -> ControlFlow<()>,
    ) -> Result<(), StopReason> {
        let has_room = self.assume(clues, run)
            && self.learn(u64::MAX, rule, run, visitor)? != Progress::GaveUp;
        if has_room { Ok(()) } else { Err(StopReason::MemoryLimit) }
    }

    /// Says whether there is a learner.
    fn assume(&mut self, clues: &[Literal], run: &Run) -> bool {
        let memory = run.limits.memory_bytes() / 2;
        if self.learner.is_none()
            && matches!(run.engine, Engine::Auto | Engine::Learn)
            && Learner::bytes_for(self.matrix) <= memory
        {
            let learner = Learner::new(self.matrix, memory, run.tuning);
            self.learner = Some(learner.with_graphs(self.graphs));
        }
        self.failed = clues.to_vec();
        self.learner.as_mut().map(|learner| learner.assume(clues)).is_some()
    }

    /// Works for about `work`. It ends as exhausted also if `visitor` breaks.
    fn learn(
        &mut self,
        work: u64,
        rule: &mut Rule<'_>,
        run: &mut Run,
        visitor: &mut dyn FnMut(Vec<u32>) -> ControlFlow<()>,
    ) -> Result<Progress, StopReason> {
        let Some(learner) = &mut self.learner else { return Ok(Progress::GaveUp) };
        run.note("learn");
        let mut work_done = 0;
        while work_done < work {
            run.check()?;
            let mut meter = Meter::default();
            meter.allow(run.nodes_left(), (work - work_done).min(POLL_WORK));
            let progress = learner.advance_with(&mut meter, NO_CUTOFF, rule);
            run.absorb(&meter);
            work_done += meter.work.max(1);
            match progress {
                Progress::Solution(mut options) => {
                    options.sort_unstable();
                    assert!(self.matrix.is_solved_by(&options), "learning gave a wrong solution");
                    self.failed.clear();
                    if visitor(options).is_break() {
                        return Ok(Progress::Exhausted);
                    }
                }
                Progress::Paused => {}
                Progress::Exhausted if !self.failed.is_empty() => {
                    self.failed = learner.failed_assumptions();
                    return Ok(progress);
                }
                _ => return Ok(progress),
            }
        }
        Ok(Progress::Paused)
    }
}

fn unit_of(clues: &[Literal]) -> Unit {
    let options = |is_taken: bool| {
        let of_sign = clues.iter().filter(|clue| clue.is_taken() == is_taken);
        let mut options: Vec<_> = of_sign.map(|clue| clue.option()).collect();
        options.sort_unstable();
        options.dedup();
        options
    };
    Unit { required: options(true), forbidden: options(false), weight: 1 }
}
