//! A few pieces on a large board: a search in which the last two or three pieces are counted and not placed.
//!
//! The pairs of open sites that attack each other follow from the number of open sites in each [group](Groups),
//! and so do the triples, but for a list of [triangles](Triangle).
//!
//! The first piece stands on only one site of each orbit of the board's symmetries, as all its sites are in
//! equally many placements. A placement with j pieces in its first orbit is then counted j times.

use std::mem::replace;
use std::ops::Range;
use std::time::Duration;

use dlx::plumbing::{DisjointSets, Lists};
use dlx::{Count, Limits, StopReason};
use num_bigint::BigUint;

use super::parallel::{self, Progress, choices};
use super::window::Window;
use crate::model::groups::{Groups, Triangle};
use crate::model::residual::Residual;
use crate::{Error, PlacementRun};

/// With more pieces, this search is no match for the core's, which prunes. The last of these
/// repays it only where long rides cross the board, so that no sweep is possible.
const MOST_PIECES: usize = 7;
/// With fewer pieces, listing the triangles takes as long as the search. With more, it saves about this factor.
const FEWEST_FOR_TRIPLES: usize = 5;
const TRIPLES_GAIN: f64 = 8.0;
/// A cube's orbits have this many sites. In those of a torus, too many pieces would have to be placed.
const LARGEST_ORBIT: usize = 48;

/// Below this many steps, no other method is worth setting up, nor below so many more for each entry.
const NEGLIGIBLE_STEPS: f64 = 1e8;
const STEPS_PER_ENTRY: f64 = 4000.0;

/// So few placements are counted at once on any board.
const FEW_PLACEMENTS: f64 = 5e9;

/// Leapers on a board no wider than this are better swept.
const WIDEST_SWEEP: usize = 20;

/// The core's bit sets take boards up to about this many sites at full speed.
const SMALL_BOARD: usize = 256;

/// Whether this search suits pieces that must not attack each other, and need not dominate.
pub(super) fn applies(residual: &Residual<'_>, pieces: usize) -> bool {
    let (board, sites) = (&residual.attacks.placement.board, residual.open.len());
    let width = board.cell_count() / board.sides().into_iter().fold(1, usize::max);
    let is_hard_for_core =
        sites > SMALL_BOARD && (width > WIDEST_SWEEP || !residual.attacks.directions.is_empty());
    let rides_far = !residual.attacks.are_short() && width > pieces;
    let is_suited = is_hard_for_core || choices(sites, pieces) <= FEW_PLACEMENTS;
    if rides_far { pieces <= MOST_PIECES } else { pieces < MOST_PIECES && is_suited }
}

/// Whether this search beats the queens counter, which for six queens it does from 19×19 on.
pub(super) fn beats_halves(residual: &Residual<'_>, window: Window) -> bool {
    let pieces = window.low;
    pieces == window.high
        && applies(residual, pieces)
        && 5 * pieces.pow(3) <= 3 * residual.open.len()
}

/// The ways to add two or more `pieces`. Unless this search is quick, it is offered to the core as one more
/// method, and runs only if the core's own are slower.
pub(super) fn count(
    residual: &Residual<'_>,
    pieces: usize,
    run: &mut PlacementRun<'_>,
) -> Result<BigUint, Error> {
    let (placement, sites) = (residual.attacks.placement, residual.open.len());
    let orbits = orbits(residual, pieces);
    let groups @ Groups { members, .. } =
        &Groups::new(residual.attacks, orbits.values(), &run.limits)?;
    // A piece closes the sites that it attacks, and each of those leaves its groups.
    let per_site = |total: usize| total as f64 / sites.max(1) as f64;
    let attacked = per_site(members.iter().map(|group| group.len().pow(2)).sum());
    let closing = attacked * per_site(members.values().len()) * per_site(orbits.len());
    let steps = choices(sites, pieces - 2) * closing
        / if pieces < FEWEST_FOR_TRIPLES { 1.0 } else { TRIPLES_GAIN };
    let mut count_here = || {
        run.stats.note("few-pieces");
        search(groups, &orbits, pieces, &parallel::limits_for(steps, &run.limits))
    };
    let setting_up = NEGLIGIBLE_STEPS + STEPS_PER_ENTRY * members.values().len() as f64;
    let problem = (steps > setting_up).then(|| placement.problem_within(&run.limits).ok());
    let Some(problem) = problem.flatten() else { return Ok(count_here()?) };
    let mut core =
        problem.search().limits(run.limits.clone()).symmetries(placement.stated_symmetries());
    let time = Duration::from_nanos(steps as u64);
    let count = core.count_with(time, || count_here().map(Count::from_biguint));
    run.stats.absorb(core.stats());
    Ok(count?.as_biguint().clone())
}

/// The open sites, in sets that symmetries map onto each other. Three pieces gain nothing from those.
fn orbits(residual: &Residual<'_>, pieces: usize) -> Lists {
    let mut orbits = Lists::new();
    let motions =
        if pieces > 3 { residual.attacks.placement.stated_motions(true) } else { Vec::new() };
    let mut sets = DisjointSets::new(residual.attacks.site_count());
    for (site, image) in motions.iter().flat_map(|motion| (0..).zip(motion.images())) {
        sets.join(site, image.index() as u32);
    }
    let (leaders, mut open) = (sets.into_leaders(), residual.open.clone());
    open.sort_by_key(|&site| leaders[site as usize]);
    for orbit in open.chunk_by(|&a, &b| leaders[a as usize] == leaders[b as usize]) {
        let size = if orbit.len() <= LARGEST_ORBIT { orbit.len() } else { 1 };
        orbit.chunks(size).for_each(|sites| _ = orbits.push(sites.iter().copied()));
    }
    orbits
}

/// The groups number the sites in the order of `orbits`.
fn search(
    groups: &Groups,
    orbits: &Lists,
    pieces: usize,
    limits: &Limits,
) -> Result<BigUint, StopReason> {
    let sites = groups.of_site.len();
    let triangles =
        (pieces >= FEWEST_FOR_TRIPLES).then(|| groups.triangles(limits)).transpose()?.flatten();
    let start = || {
        let (is_open, open_in) = (vec![false; sites], vec![0; groups.members.len()]);
        let mut board =
            Board { groups, is_open, open_in, closed: (0..sites as u32).collect(), clashes: 0 };
        board.reopen(0);
        Search { board, limits, orbit: 0..0, placed: 0, totals: [0; _] }
    };
    if pieces == 2 {
        return Ok(start().board.safe_pairs().into());
    }
    let progress = Progress::new(limits, choices(sites, pieces - 2));
    let orbits =
        orbits.iter().scan(0, |end, orbit| Some(replace(end, *end + orbit.len() as u32)..*end));
    let searches = parallel::run(orbits, limits, start, |search, orbit| {
        // Other threads have taken the orbits that this one has not seen.
        (search.board.closed.len() as u32..orbit.start).for_each(|site| search.board.close(site));
        search.orbit = orbit.clone();
        search.add(orbit.start, pieces - 1, 1, triangles.as_deref())?;
        progress.add(orbit.map(|site| choices(sites - site as usize - 1, pieces - 3)).sum());
        Ok(())
    })?;
    let meeting = |times: usize| {
        searches.iter().map(|search| search.totals[times]).sum::<u128>() / times as u128
    };
    Ok((1..=pieces).map(meeting).sum())
}

/// The sites that can still take a piece.
struct Board<'a> {
    groups: &'a Groups,
    is_open: Vec<bool>,
    /// The number of open sites in each group.
    open_in: Vec<u32>,
    /// The closed sites, in the order in which they were closed.
    closed: Vec<u32>,
    /// The pairs of open sites that attack each other.
    clashes: i64,
}

impl Board<'_> {
    fn is_open(&self, site: u32) -> bool {
        self.is_open[site as usize]
    }

    fn has(&self, &Triangle { sites: [a, b, c], .. }: &Triangle) -> bool {
        self.is_open(a) & self.is_open(b) & self.is_open(c)
    }

    fn open_count(&self) -> u128 {
        (self.is_open.len() - self.closed.len()) as u128
    }

    fn safe_pairs(&self) -> u128 {
        self.open_count() * self.open_count().saturating_sub(1) / 2 - self.clashes as u128
    }

    /// By inclusion and exclusion over the attacks within a triple. No site before `first` is open.
    fn safe_triples(&self, first: u32, triangles: &[Triangle]) -> u128 {
        // The sum is kept in sixths, as each site of a triple in one line counts a third of it.
        let sites = self.open_count() as i128;
        let mut sixths = (sites * (sites - 1) - 6 * i128::from(self.clashes)) * (sites - 2);
        for site in (first..self.is_open.len() as u32).filter(|&site| self.is_open(site)) {
            let (mut attacked, mut in_line) = (0, 0);
            for &group in self.groups.of_site.get(site) {
                let others = i64::from(self.open_in[group as usize]) - 1;
                attacked += self.groups.weights[group as usize] * others;
                in_line += others * (others - 1);
            }
            sixths += i128::from(3 * attacked * (attacked - 1) - in_line);
        }
        let open_triangles =
            triangles.iter().map(|of| i64::from(of.weight) * i64::from(self.has(of)));
        (sixths / 6 - i128::from(open_triangles.sum::<i64>())) as u128
    }

    fn pairs_of_one_more(&self, group: u32) -> i64 {
        self.groups.weights[group as usize] * i64::from(self.open_in[group as usize])
    }

    fn close(&mut self, site: u32) {
        if replace(&mut self.is_open[site as usize], false) {
            self.closed.push(site);
            for &group in self.groups.of_site.get(site) {
                self.open_in[group as usize] -= 1;
                self.clashes -= self.pairs_of_one_more(group);
            }
        }
    }

    /// Opens all the closed sites but the first `kept`.
    fn reopen(&mut self, kept: usize) {
        for position in kept..self.closed.len() {
            let site = self.closed[position];
            self.is_open[site as usize] = true;
            for &group in self.groups.of_site.get(site) {
                self.clashes += self.pairs_of_one_more(group);
                self.open_in[group as usize] += 1;
            }
        }
        self.closed.truncate(kept);
    }
}

struct Search<'a> {
    board: Board<'a>,
    limits: &'a Limits,
    /// The first orbit that has a piece.
    orbit: Range<u32>,
    placed: usize,
    /// At j, this has j times the number of placements with j pieces in their first orbit.
    totals: [u128; MOST_PIECES + 1],
}

impl Search<'_> {
    /// Adds the ways to put a piece on `site`, which is the first open one and stays closed, and `left`
    /// more on later ones. The first orbit then has `in_orbit` pieces. `triangles` include all open ones.
    fn add(
        &mut self,
        site: u32,
        left: usize,
        in_orbit: usize,
        triangles: Option<&[Triangle]>,
    ) -> Result<(), StopReason> {
        self.placed = self.placed.wrapping_add(1);
        self.limits.poll(self.placed)?;
        self.board.close(site);
        let (kept, groups) = (self.board.closed.len(), self.board.groups);
        for &group in groups.of_site.get(site) {
            let later = groups.members.get(group).iter().rev().take_while(|&&other| other > site);
            later.for_each(|&other| self.board.close(other));
        }
        // A formula would not tell how many pieces the first orbit has, so those are all placed.
        for next in (site + 1..self.orbit.end).filter(|_| left > 0) {
            if self.board.is_open(next) {
                self.add(next, left - 1, in_orbit + 1, triangles)?;
            }
        }
        let triangles = triangles.map(|all| &all[all.partition_point(|of| of.sites[0] <= site)..]);
        let ways = match (left, triangles) {
            (0, _) => 1,
            (1, _) => self.board.open_count(),
            (2, _) => self.board.safe_pairs(),
            (3, Some(triangles)) => self.board.safe_triples(site + 1, triangles),
            _ => {
                let open = triangles
                    .map(|all| Vec::from_iter(all.iter().copied().filter(|of| self.board.has(of))));
                for next in site + 1..groups.of_site.len() as u32 {
                    if self.board.is_open(next) {
                        self.add(next, left - 1, in_orbit, open.as_deref())?;
                    }
                }
                0
            }
        };
        self.totals[in_orbit] += ways * self.orbit.len() as u128;
        self.board.reopen(kept);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
