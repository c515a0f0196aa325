//! The most pieces on any board, by branch and reduce on the graph of attacks.
//!
//! Each node drops the sites that a neighbour can always replace, solves the separate parts apart,
//! and bounds each by a cover with cliques. Sites are closed on a trail, and reopened from it.

use dlx::plumbing::Lists;
use dlx::{Limits, Objective, SearchError, StopReason};

use super::{Finder, Finding};
use crate::{Amount, Error};

/// The search recurses once for each site of a part, and would not finish a larger one anyway.
const LARGEST_PART: usize = 2048;

/// A site with more open neighbours seldom replaces one, and is slow to test.
const MOST_NEIGHBOURS_TO_REDUCE: u32 = 12;

/// This many steps hide the cost of reading the clock, and still let a stop be prompt.
const STEPS_BETWEEN_POLLS: u64 = 1 << 10;

/// Most boards are done within this many steps. The rest may be narrow, so the core's sweep then
/// gets this much work, of which it uses little if it will fail.
const STEPS_BEFORE_SWEEP: u64 = 500_000;
const SWEEP_WORK: u64 = 500_000_000;

impl Finder<'_> {
    /// As many pieces as possible up to `most`, if that is at least `fewest`.
    pub(super) fn branch(&mut self, fewest: usize, most: usize) -> Result<Finding, Error> {
        // Where nearly every line needs a piece, the core's search over lines prunes sooner.
        let tightest = self.residual.tightest_directions().first().map(|&(lines, _)| lines);
        if tightest.is_some_and(|lines| lines <= fewest + 1) {
            return Ok(Finding::Unknown);
        }
        let Some(neighbours) = self.residual.neighbours(self.limits)? else {
            return Ok(Finding::Unknown);
        };
        let is_cut_short = |outcome: &Result<_, Error>| {
            let Err(Error::Search(SearchError::Stopped { reason, .. })) = outcome else {
                return false;
            };
            matches!(reason, StopReason::NodeLimit | StopReason::MemoryLimit)
        };
        let mut outcome = self.branch_within(&neighbours, fewest, STEPS_BEFORE_SWEEP);
        if is_cut_short(&outcome) {
            outcome = self.largest_by_sweep();
        }
        if is_cut_short(&outcome) {
            outcome = self.branch_within(&neighbours, fewest, u64::MAX);
        }
        Ok(match outcome? {
            Finding::Solution(sites) if sites.len() < fewest => Finding::NoSolution,
            Finding::Solution(sites) => Finding::Solution(sites.into_iter().take(most).collect()),
            other => other,
        })
    }

    /// Stops as at a node limit after `most_steps`.
    fn branch_within(
        &mut self,
        neighbours: &Lists,
        fewest: usize,
        most_steps: u64,
    ) -> Result<Finding, Error> {
        let (attacks, open) = (self.residual.attacks, &self.residual.open);
        let mut graph = Graph::new(neighbours, self.limits, most_steps);
        attacks
            .sites()
            .filter(|site| open.binary_search(site).is_err())
            .for_each(|site| graph.close(site));
        let sites = graph.reduce(open)?;
        if graph.parts(open).iter().any(|part| part.len() > LARGEST_PART) {
            return if most_steps < u64::MAX {
                Err(StopReason::NodeLimit.into())
            } else {
                Ok(Finding::Unknown)
            };
        }
        self.stats.note("branch-and-reduce");
        let rest = graph.largest(open, fewest.saturating_sub(sites.len()));
        self.stats.add_nodes(graph.nodes);
        Ok(rest?.map_or(Finding::NoSolution, |rest| Finding::Solution([sites, rest].concat())))
    }

    fn largest_by_sweep(&mut self) -> Result<Finding, Error> {
        let attacks = self.residual.attacks;
        let any = attacks.placement.with_amount(Amount::Any).dominate(false);
        let problem = match any.problem_within(self.limits) {
            Err(Error::ModelTooLarge) => return Err(StopReason::MemoryLimit.into()),
            problem => problem?,
        };
        let search = problem.search().objective(Objective::Most(problem.options().collect()));
        let mut search = search.limits(self.limits.clone()).sweep_within(SWEEP_WORK);
        let found = search.cheapest();
        self.stats.absorb(search.stats());
        let sites = found?.map(|largest| attacks.added(largest.payloads().copied()));
        Ok(sites.map_or(Finding::NoSolution, Finding::Solution))
    }
}

struct Graph<'a> {
    neighbours: &'a Lists,
    limits: &'a Limits,
    is_open: Vec<bool>,
    /// The number of open neighbours.
    degree: Vec<u32>,
    trail: Vec<u32>,
    /// A site is in the current scratch set if its mark equals `stamp`.
    marks: Vec<u64>,
    stamp: u64,
    nodes: u64,
    steps: u64,
    most_steps: u64,
}

impl<'a> Graph<'a> {
    fn new(neighbours: &'a Lists, limits: &'a Limits, most_steps: u64) -> Self {
        Self {
            neighbours,
            limits,
            is_open: vec![true; neighbours.len()],
            degree: neighbours.iter().map(|around| around.len() as u32).collect(),
            trail: Vec::new(),
            marks: vec![0; neighbours.len()],
            stamp: 0,
            nodes: 0,
            steps: 0,
            most_steps,
        }
    }

    /// A largest placement on the open ones of `sites`, if it has at least `need` pieces.
    fn largest(&mut self, sites: &[u32], need: usize) -> Result<Option<Vec<u32>>, StopReason> {
        self.nodes += 1;
        let mark = self.trail.len();
        let mut taken = self.reduce(sites)?;
        let mut parts: Vec<_> =
            self.parts(sites).into_iter().map(|part| (self.cover(&part), part)).collect();
        parts.sort_by_key(|(bound, _)| *bound);
        let mut room: usize = parts.iter().map(|(bound, _)| bound).sum();
        for (bound, part) in parts {
            room -= bound;
            match self.branch(&part, need.saturating_sub(taken.len() + room), bound)? {
                Some(found) => taken.extend(found),
                None => break,
            }
        }
        self.reopen(mark);
        Ok((taken.len() >= need).then_some(taken))
    }

    /// Tries the connected `part` without its busiest site, and then with a piece on it.
    fn branch(
        &mut self,
        part: &[u32],
        need: usize,
        bound: usize,
    ) -> Result<Option<Vec<u32>>, StopReason> {
        let busiest = part.iter().copied().max_by_key(|&site| self.degree[site as usize]);
        let Some(site) = busiest.filter(|_| need <= bound) else { return Ok(None) };
        let mark = self.trail.len();
        self.close(site);
        let mut best = self.largest(part, need)?;
        let need = best.as_ref().map_or(need, |best| best.len() + 1);
        if need <= bound {
            self.around(site).iter().for_each(|&other| self.close(other));
            if let Some(mut better) = self.largest(part, need.saturating_sub(1))? {
                better.push(site);
                best = Some(better);
            }
        }
        self.reopen(mark);
        Ok(best)
    }

    /// Closes each site that attacks all that one of its neighbours does, and takes the lone sites.
    fn reduce(&mut self, sites: &[u32]) -> Result<Vec<u32>, StopReason> {
        let mut taken = Vec::new();
        let mut pending: Vec<u32> = sites.iter().rev().copied().collect();
        while let Some(site) = pending.pop() {
            self.steps += 1;
            if self.steps.is_multiple_of(STEPS_BETWEEN_POLLS) {
                self.limits.check()?;
                (self.steps < self.most_steps).then_some(()).ok_or(StopReason::NodeLimit)?;
            }
            if !self.is_open[site as usize]
                || self.degree[site as usize] > MOST_NEIGHBOURS_TO_REDUCE
            {
                continue;
            }
            if self.degree[site as usize] == 0 {
                self.close(site);
                taken.push(site);
            } else if let Some(replaced) = self.replaced_by(site) {
                self.close(replaced);
                pending.extend(
                    self.around(replaced).iter().filter(|&&other| self.is_open[other as usize]),
                );
            }
        }
        Ok(taken)
    }

    fn replaced_by(&mut self, site: u32) -> Option<u32> {
        self.stamp += 1;
        let around = self.around(site);
        around
            .iter()
            .filter(|&&other| self.is_open[other as usize])
            .for_each(|&other| self.marks[other as usize] = self.stamp);
        let is_marked = |other: &&u32| self.marks[**other as usize] == self.stamp;
        let degree = self.degree[site as usize];
        around.iter().filter(is_marked).copied().find(|&other| {
            self.degree[other as usize] >= degree
                && self.around(other).iter().filter(is_marked).count() + 1 == degree as usize
        })
    }

    /// The connected parts of the open ones of `sites`, each ascending.
    fn parts(&mut self, sites: &[u32]) -> Vec<Vec<u32>> {
        self.stamp += 1;
        let mut parts = Vec::new();
        for &start in sites {
            if !self.claim(start) {
                continue;
            }
            let (mut part, mut done) = (vec![start], 0);
            while let Some(&site) = part.get(done) {
                part.extend(self.around(site).iter().filter(|&&other| self.claim(other)));
                done += 1;
            }
            part.sort_unstable();
            parts.push(part);
        }
        parts
    }

    /// The size of a greedy cover of `part` by cliques, which start from the quietest sites.
    fn cover(&mut self, part: &[u32]) -> usize {
        self.stamp += 1;
        let mut starts = part.to_vec();
        starts.sort_by_key(|&site| self.degree[site as usize]);
        let mut candidates = Vec::new();
        starts.retain(|&start| {
            if !self.claim(start) {
                return false;
            }
            candidates
                .extend(self.around(start).iter().rev().filter(|&&other| self.is_unclaimed(other)));
            while let Some(member) = candidates.pop() {
                self.claim(member);
                candidates.retain(|other| self.around(member).binary_search(other).is_ok());
            }
            true
        });
        starts.len()
    }

    fn around(&self, site: u32) -> &'a [u32] {
        &self.neighbours[site as usize]
    }

    fn is_unclaimed(&self, site: u32) -> bool {
        self.is_open[site as usize] && self.marks[site as usize] != self.stamp
    }

    /// Puts an open site in the scratch set; false if it is closed or was there already.
    fn claim(&mut self, site: u32) -> bool {
        let is_new = self.is_unclaimed(site);
        self.marks[site as usize] = self.stamp;
        is_new
    }

    fn close(&mut self, site: u32) {
        if std::mem::take(&mut self.is_open[site as usize]) {
            self.around(site).iter().for_each(|&other| self.degree[other as usize] -= 1);
            self.trail.push(site);
        }
    }

    fn reopen(&mut self, mark: usize) {
        for site in self.trail.drain(mark..) {
            self.is_open[site as usize] = true;
            self.neighbours[site as usize]
                .iter()
                .for_each(|&other| self.degree[other as usize] += 1);
        }
    }
}
