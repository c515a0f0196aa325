//! Solves an instance under one set of clues after another, and keeps what it learns.

use std::sync::Arc;

use crate::base::StopReason;
use crate::engine::learn::Literal;
use crate::engine::{Engine, Progress, Run};
use crate::matrix::Unit;
use crate::solve::first::Portfolio;
use crate::solve::learning::{Finder, Instance};

/// The learner works alone for this many passes over the matrix, as it settles most calls in fewer
/// than it takes to start the portfolio.
const SOLO_PASSES: u64 = 300;

pub(crate) struct Incremental {
    pub instance: Arc<Instance>,
    /// It is made when it is first needed, if the engine and the memory allow it.
    finder: Option<Finder>,
    /// After a call that found no solution: some of its clues that have none.
    pub failed: Vec<Literal>,
}

impl Incremental {
    pub fn new(instance: Arc<Instance>) -> Self {
        Self { instance, finder: None, failed: Vec::new() }
    }

    /// Up to `wanted` solutions, which is at least one. Where it can, the portfolio helps, in case
    /// learning stalls on arithmetic.
    pub fn find(
        &mut self,
        clues: &[Literal],
        wanted: usize,
        run: &mut Run,
    ) -> Result<Vec<Vec<u32>>, StopReason> {
        if self.finder.is_none() && matches!(run.engine, Engine::Auto | Engine::Learn) {
            self.finder = Finder::new(Arc::clone(&self.instance), Vec::new(), run).ok();
        }
        self.failed = clues.to_vec();
        let mut finder = self.finder.as_mut();
        finder.iter_mut().for_each(|finder| finder.learner.assume(clues));
        let (matrix, needs_learning) = (&self.instance.matrix, self.instance.needs_learning());
        let (mut found, mut portfolio) = (Vec::new(), None);
        let mut work = if run.tuning.eager { 20 } else { SOLO_PASSES * (matrix.size() + 1) };
        loop {
            let is_alone = needs_learning || run.engine == Engine::Learn;
            let mut work_left = if is_alone { u64::MAX } else { work };
            while let Some(learning) = &mut finder {
                match learning.advance(&mut work_left, run)? {
                    Progress::Solution(options) => found.push(options),
                    Progress::Paused => break,
                    Progress::GaveUp => finder = None,
                    Progress::Exhausted if found.is_empty() => {
                        self.failed = learning.learner.failed_assumptions();
                        return Ok(found);
                    }
                    Progress::Exhausted => return Ok(found),
                }
                if found.len() == wanted {
                    return Ok(found);
                }
            }
            if needs_learning {
                return Err(StopReason::MemoryLimit);
            }
            let portfolio =
                portfolio.get_or_insert_with(|| Portfolio::new(matrix, &unit_of(clues), wanted));
            portfolio.run_until(portfolio.work_done().saturating_add(work), run)?;
            if portfolio.is_finished() {
                return Ok(portfolio.solutions().map(<[_]>::to_vec).collect());
            }
            work = work.saturating_mul(2);
        }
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
