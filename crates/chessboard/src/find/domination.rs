//! Dominating placements: a greedy one, smaller ones, and a floor under the size of all of them.

use dlx::plumbing::Lists;
use dlx::{Limits, StopReason};

use super::exchange::Exchange;
use super::{Finder, Finding, SEED};
use crate::Error;
use crate::model::residual::ResidualBoard;

impl Finder<'_> {
    /// Exactly `size` pieces that dominate, where `size` is within the residual board's ceiling.
    pub(super) fn dominating(&mut self, size: usize) -> Result<Finding, Error> {
        let (floor, mut sites) = self.domination_range()?;
        if size < floor {
            self.stats.note("bound");
            return Ok(Finding::NoSolution);
        }
        self.shrink(&sites.clone(), size, |fewer| sites = fewer)?;
        if self.residual.attacks.placement.allow_attacks && sites.len() < size {
            sites.sort_unstable();
            let spare = self.residual.open.iter().filter(|site| sites.binary_search(site).is_err());
            sites.extend(spare.take(size - sites.len()).collect::<Vec<_>>());
        }
        if sites.len() != size {
            sites = self.greedy();
        }
        Ok(if sites.len() == size { Finding::Solution(sites) } else { Finding::Unknown })
    }

    /// Hands `found` ever smaller dominating placements than `sites`, until one has `size` pieces or
    /// the local search gives up.
    pub(super) fn shrink(
        &mut self,
        sites: &[u32],
        size: usize,
        mut found: impl FnMut(Vec<u32>),
    ) -> Result<(), Error> {
        let neighbours = (sites.len() > size).then(|| self.residual.neighbours(self.limits));
        let Some(neighbours) = neighbours.transpose()?.flatten() else { return Ok(()) };
        let mut exchange = Exchange::new(self.residual, &neighbours, sites, SEED);
        for _ in size..sites.len() {
            let Some(fewer) = exchange.fewer(self.limits)? else { break };
            self.stats.note("local-search");
            found(fewer);
        }
        Ok(())
    }

    /// A size below which nothing dominates, and one placement that does.
    pub(super) fn domination_range(&mut self) -> Result<(usize, Vec<u32>), Error> {
        let Some(neighbours) = self.residual.neighbours(self.limits)? else {
            return Ok((0, self.greedy()));
        };
        self.stats.note("greedy");
        let guards = Guards::new(self.residual, &neighbours);
        Ok((guards.floor(), guards.greedy(self.limits)?))
    }
}

struct Guards<'a> {
    neighbours: &'a Lists,
    allow_attacks: bool,
    is_open: Vec<bool>,
    needs_guard: Vec<bool>,
}

impl<'a> Guards<'a> {
    fn new(residual: &ResidualBoard<'_>, neighbours: &'a Lists) -> Self {
        let (allow_attacks, sites) = (residual.attacks.placement.allow_attacks, neighbours.len());
        let mut guards = Self {
            neighbours,
            allow_attacks,
            is_open: vec![true; sites],
            needs_guard: vec![true; sites],
        };
        residual.attacks.required().for_each(|site| guards.put(site as usize));
        guards
    }

    /// The site and those that it attacks.
    fn reach(&self, site: usize) -> impl Iterator<Item = usize> + use<'a> {
        self.neighbours[site].iter().map(|&other| other as usize).chain([site])
    }

    fn gain(&self, site: usize) -> usize {
        self.reach(site).filter(|&other| self.needs_guard[other]).count()
    }

    fn put(&mut self, site: usize) {
        for other in self.reach(site) {
            self.needs_guard[other] = false;
            self.is_open[other] &= self.allow_attacks && other != site;
        }
    }

    /// A lower bound on the number of pieces. No piece guards more sites than one on the best site
    /// does, and sites that no single piece can guard together need a piece each.
    fn floor(&self) -> usize {
        let sites = 0..self.neighbours.len();
        let unguarded = sites.clone().filter(|&site| self.needs_guard[site]);
        let best_gain = sites.map(|site| self.gain(site)).fold(1, usize::max);
        let mut is_reserved = vec![false; self.neighbours.len()];
        let mut far_apart = 0;
        for site in unguarded.clone() {
            if self.reach(site).all(|guard| !is_reserved[guard]) {
                self.reach(site).for_each(|guard| is_reserved[guard] = true);
                far_apart += 1;
            }
        }
        unguarded.count().div_ceil(best_gain).max(far_apart)
    }

    /// Guards each site in turn from the open site that gains most.
    fn greedy(mut self, limits: &Limits) -> Result<Vec<u32>, StopReason> {
        let mut pieces = Vec::new();
        for site in 0..self.neighbours.len() {
            if self.needs_guard[site] {
                limits.check()?;
                let guards = self.reach(site).filter(|&guard| self.is_open[guard]);
                let best = guards.max_by_key(|&guard| (self.gain(guard), guard)).unwrap_or(site);
                self.put(best);
                pieces.push(best as u32);
            }
        }
        Ok(pieces)
    }
}
