//! The fewest and the most pieces: quick methods give a solution and a bound, and the core closes
//! the gap between them.

use dlx::{Objective, OptionId, SearchError, StopReason};

use super::incumbent::{Incumbent, Report};
use super::kernel::Kernel;
use super::packing::SEED;
use crate::model::residual::Residual;
use crate::{Amount, Error, PlacementRun};

/// Within this many nodes, an optimisation has usually got all the bound that its relaxation gives.
/// The tests get only one, so that small boards reach the step after the trial.
const TRIAL_NODES: u64 = if cfg!(test) { 1 } else { 1 << 20 };

impl PlacementRun<'_> {
    pub(super) fn fewest(
        &mut self,
        residual: &Residual<'_>,
        report: Report<'_>,
    ) -> Result<Vec<u32>, Error> {
        if !residual.attacks.placement.dominate {
            return Ok(Incumbent::new(Vec::new(), 0, report).sites);
        }
        let best = self.few_dominating(residual, None, report)?;
        let start = best.sites.clone();
        self.close_gap(best, &Kernel::whole(residual), &start)
    }

    pub(super) fn most(
        &mut self,
        residual: &Residual<'_>,
        report: Report<'_>,
    ) -> Result<Vec<u32>, Error> {
        let ceiling = residual.ceiling(&self.limits)?;
        let mut best = Incumbent::new(self.greedy(residual), ceiling, report);
        if best.gap() > 0
            && let Some(largest) = self.largest_by_matching(residual)?
        {
            best.settle(Some(largest));
        }
        // The bisection starts at the ceiling, because most boards reach that. Each solution is
        // extended before it is reported, so that it dominates in case that is a rule.
        let (mut size, mut failed) = (best.bound, best.bound + 1);
        while best.sites.len() < size {
            match self.min_conflicts(residual, size, SEED)? {
                Some(sites) => best.update(residual.extend(sites), ceiling),
                None => failed = size,
            }
            size = best.sites.len().midpoint(failed);
        }
        if best.gap() == 0 {
            return Ok(best.sites);
        }
        let kernel = self.reduce(residual)?;
        let start = kernel.admit(&best.sites);
        let bound = if kernel.undecided.open.is_empty() { kernel.isolated.len() } else { ceiling };
        best.update(kernel.complete(&start), bound);
        if residual.attacks.are_short() || best.gap() < 2 {
            return self.close_gap(best, &kernel, &start);
        }

        // Where long rides cross, the relaxation seldom closes the gap. After a trial it is several
        // times quicker to ask for one more piece. One thread ends the trial at a repeatable place.
        let trial =
            self.limits.clone().threads(1).node_limit(TRIAL_NODES.min(self.limits.most_nodes()));
        match self.placement.solver(&trial, self.stats).improve(&mut best, &kernel, &start) {
            Err(Error::Search(SearchError::Stopped { reason: StopReason::NodeLimit, .. })) => {}
            optimal => best.settle(optimal?),
        }
        while best.gap() > 0 {
            match self.search_kernel(&kernel, best.sites.len() + 1)? {
                Some(sites) => best.update(residual.extend(sites), best.bound),
                None => best.settle(None),
            }
        }
        Ok(best.sites)
    }

    /// Has the core find the optimum. `start` has the pieces on the kernel's undecided sites of a
    /// solution that is as good as `best`.
    fn close_gap(
        &mut self,
        mut best: Incumbent<'_>,
        kernel: &Kernel<'_>,
        start: &[u32],
    ) -> Result<Vec<u32>, Error> {
        let optimal = match best.gap() {
            0 => None,
            1 => self.search_kernel(kernel, best.bound)?,
            _ => self.improve(&mut best, kernel, start)?,
        };
        best.settle(optimal);
        Ok(best.sites)
    }

    /// An optimal solution from the core, whose solutions and bounds on the way update `best`.
    fn improve(
        &mut self,
        best: &mut Incumbent<'_>,
        kernel: &Kernel<'_>,
        start: &[u32],
    ) -> Result<Option<Vec<u32>>, Error> {
        let attacks = kernel.undecided.attacks;
        let is_max = attacks.placement.amount == Amount::Max;
        let problem = kernel.problem(best.sizes(), &self.limits)?;
        let options = problem.options().collect();
        let objective = if is_max { Objective::Most(options) } else { Objective::Fewest(options) };
        let start = attacks.required().chain(start.iter().copied());
        let start = start.map(|site| OptionId::new(site as usize));
        let improved = |solution: &dlx::Solution<'_, _>, bound: u128| {
            let mut sites = kernel.sites_of(solution);
            if is_max && attacks.placement.dominate {
                sites = Residual::new(attacks).extend(sites);
            }
            let bound =
                usize::try_from(bound + kernel.isolated.len() as u128).unwrap_or(usize::MAX);
            best.update(sites, bound.saturating_sub(attacks.placement.required.len()));
        };
        let search = kernel.search(&problem).objective(objective).start_from(start);
        let found = self.search(search, |search| search.cheapest_few(1, improved));
        Ok(found
            .map_err(Error::without_lower_bound)?
            .first()
            .map(|solution| kernel.sites_of(solution)))
    }
}
