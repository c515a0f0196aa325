//! Workloads that a sweep counts. A checkpoint holds its tables, and each shard has another modulus.

use std::sync::Arc;
use std::time::Duration;

use super::Search;
use crate::base::{Fingerprint, Modulus, Shard, monomial};
use crate::engine::sweep::{PausedSweep, Plan};
use crate::engine::{Engine, Run};
use crate::instance::{Instance, Unit};
use crate::model::SearchError;
use crate::reduce::with_implied_items;
use crate::workload::{Goal, Workload};

/// The instance is part of the split, so that no table is read against one that was reduced otherwise.
fn split(instance: &Instance, modulus: Option<&Modulus>) -> Fingerprint {
    Fingerprint::START.with_matrix(&instance.matrix).with(modulus.map(|modulus| modulus.limbs))
}

impl<P> Search<'_, P> {
    /// The instance to sweep, which is the same under every engine; `None` if it plainly has no solution.
    fn swept_instance(&self, goal: Goal) -> Option<Instance> {
        let stated =
            Instance::under_clues(&self.source.matrix, self.side_constraints(), &self.clues);
        let reduced = with_implied_items(stated?, &mut Run::default())?;
        Some(Arc::unwrap_or_clone(goal.applied_to(reduced)).with_counter())
    }

    /// The moduli are as short as the number of shards allows. Shards beyond the last have nothing to do.
    pub(super) fn sweep_workload(
        &self,
        goal: Goal,
        shard: Shard,
        run: &Run,
    ) -> Result<Workload, SearchError> {
        let Some(instance) = self.swept_instance(goal) else {
            return self.workload_of(goal, shard, [], []);
        };
        let plan = Plan::within(&instance, false, u64::MAX, run)?;
        let (bits, index) = (plan.most_bits(), shard.index() as usize);
        let mut moduli = Modulus::enough_for(bits, (bits / 64) as u32 / shard.count() + 1);
        let has_work = index < moduli.len();
        if moduli.len() == 1 {
            moduli.clear();
        }
        let units = Vec::from_iter(has_work.then(Unit::whole));
        let modulus = moduli.get(index).copied();
        Ok(Workload {
            sweep: has_work.then(|| PausedSweep::new(&plan, modulus).into()),
            modulus,
            ..self.new_workload(goal, shard, units, split(&instance, moduli.first()))
        })
    }

    pub(super) fn advance_sweep(
        &mut self,
        workload: &mut Workload,
        interval: Duration,
    ) -> Result<(), SearchError> {
        self.run.start(&self.limits, &self.source.matrix)?;
        let is_planned = |instance: &Instance| {
            let split = split(instance, workload.modulus.as_ref());
            split.with([workload.shard.count()]) == workload.split
        };
        let instance = self.swept_instance(workload.goal).filter(is_planned);
        let (Some(instance), Some(paused), [unit]) =
            (instance, &mut workload.sweep, &mut workload.pending[..])
        else {
            return Err(SearchError::ForeignWorkload);
        };
        let is_fresh = std::mem::replace(&mut unit.share, 1.0) == 1.0;
        match paused.advance(&instance, interval, &mut self.run) {
            Ok((_, Some(total))) => {
                let required = monomial(instance.required.iter().map(|_| workload.goal.term()));
                workload.so_far = instance.ungraded(total).scaled(&required);
                (workload.pending, workload.sweep) = (Vec::new(), None);
            }
            Ok((done, None)) => {
                unit.share = 1.0 - done;
                self.run.check()?;
            }
            // A sweep that fails at once was the wrong choice, and the other methods may do without it.
            Err(_)
                if is_fresh && workload.shard.count() == 1 && self.run.engine == Engine::Auto =>
            {
                (workload.is_divisible, workload.sweep) = (false, None);
            }
            Err(reason) => return Err(reason.into()),
        }
        Ok(())
    }
}
