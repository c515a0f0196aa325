//! Who attacks whom.
//!
//! A *site* is a free cell, numbered in reading order; site `i` is option `i` of the model. Each
//! direction of a ride sorts the sites into *lines*, and two sites attack each other exactly when
//! they share a line or are a leap apart.

use bitvec::vec::BitVec;
use dlx::plumbing::Lists;
use dlx::{Limits, StopReason};

use crate::pieces::moves::Step;
use crate::{Cell, Error, Placement};

/// No site, or no line.
pub(crate) const NONE: u32 = u32::MAX;

/// A site can attack thousands of others, so polls must be only a few sites apart.
const SITES_BETWEEN_POLLS: usize = 256;

/// Checks the limits now and then, in a loop over sites, cells or cliques.
pub(crate) fn poll(step: usize, limits: &Limits) -> Result<(), StopReason> {
    if step.is_multiple_of(SITES_BETWEEN_POLLS) { limits.check() } else { Ok(()) }
}

/// The lines of one direction. Every site is on exactly one, even if alone.
pub(crate) struct Lines {
    pub step: Step,
    pub count: usize,
    pub line_of: Vec<u32>,
}

impl Lines {
    /// The sites of each line.
    pub fn members(&self) -> Lists {
        Lists::grouped(self.count, self.line_of.iter().copied().zip(0..))
    }
}

pub(crate) struct Attacks<'p> {
    pub placement: &'p Placement,
    pub directions: Vec<Lines>,
    /// Both senses of every leap that no ride makes anyway.
    pub leaps: Vec<Step>,
    rides: Vec<Step>,
    index_of_site: Vec<u32>,
    site_at_index: Vec<u32>,
}

impl<'p> Attacks<'p> {
    pub fn new(placement: &'p Placement, limits: &Limits) -> Result<Self, Error> {
        let board = &placement.board;
        let (rides, leaps) = placement.rides_and_leaps();
        if board.free_count().saturating_mul(rides.len() / 2 + leaps.len()) > dlx::MAX_ENTRIES {
            return Err(Error::ModelTooLarge);
        }
        limits.check_room(super::size::bytes_of_attacks(board, rides.len() / 2))?;
        let index_of_site: Vec<u32> = board.free_indices().map(|index| index as u32).collect();
        limits.check()?;
        let mut site_at_index = vec![NONE; board.cell_count()];
        index_of_site
            .iter()
            .zip(0..)
            .for_each(|(&index, site)| site_at_index[index as usize] = site);

        let mut attacks =
            Self { placement, directions: Vec::new(), leaps, rides, index_of_site, site_at_index };
        let one_sense = attacks.rides.iter().filter(|&&step| step > [0; 3]);
        attacks.directions =
            one_sense.map(|&step| attacks.lines(step, limits)).collect::<Result<_, _>>()?;
        Ok(attacks)
    }

    pub fn site_count(&self) -> usize {
        self.index_of_site.len()
    }

    pub fn sites(&self) -> std::ops::Range<u32> {
        0..self.site_count() as u32
    }

    pub fn cell(&self, site: u32) -> Cell {
        self.placement.board.cell(self.index_of_site[site as usize] as usize)
    }

    /// The site of a cell of the board, unless it is blocked.
    pub fn site(&self, cell: Cell) -> Option<u32> {
        Some(self.site_at_index[self.placement.board.index(cell)]).filter(|&site| site != NONE)
    }

    /// The sites of the required cells that are free.
    pub fn required(&self) -> impl Iterator<Item = u32> + '_ {
        self.placement.required.iter().filter_map(|&cell| self.site(cell))
    }

    /// The required cells and those of these sites, in reading order.
    pub fn solution(&self, added: &[u32]) -> Vec<Cell> {
        let sites = self.required().chain(added.iter().copied());
        let mut cells: Vec<Cell> = sites.map(|site| self.cell(site)).collect();
        cells.sort_unstable();
        cells
    }

    /// The sites of a solution's cells that are not required.
    pub fn added(&self, solution: impl IntoIterator<Item = Cell>) -> Vec<u32> {
        let is_added = |cell: &Cell| self.placement.required.binary_search(cell).is_err();
        solution.into_iter().filter(is_added).filter_map(|cell| self.site(cell)).collect()
    }

    /// The other sites that these leaps reach. On a small torus one may come more than once.
    pub fn leap_targets<'a>(
        &'a self,
        site: u32,
        leaps: &'a [Step],
    ) -> impl Iterator<Item = u32> + 'a {
        let cell = self.cell(site);
        leaps
            .iter()
            .filter_map(move |&leap| self.site(self.placement.shifted(cell, leap)?))
            .filter(move |&to| to != site)
    }

    /// The other sites that a piece attacks, some perhaps more than once.
    pub fn targets(&self, site: u32) -> impl Iterator<Item = u32> + '_ {
        let cell = self.cell(site);
        self.rides
            .iter()
            .flat_map(move |&step| self.ray(cell, step))
            .chain(self.leap_targets(site, &self.leaps))
    }

    /// The sites that the required pieces leave for the others.
    pub fn open_sites(&self) -> BitVec {
        let mut open = BitVec::repeat(true, self.site_count());
        for site in self.required() {
            open.set(site as usize, false);
            if !self.placement.allow_attacks {
                self.targets(site).for_each(|target| open.set(target as usize, false));
            }
        }
        open
    }

    /// The sites that a ride reaches.
    fn ray(&self, start: Cell, step: Step) -> impl Iterator<Item = u32> + '_ {
        self.placement.ray(start, step).filter_map(|cell| self.site(cell))
    }

    fn lines(&self, step: Step, limits: &Limits) -> Result<Lines, StopReason> {
        let mut line_of = vec![NONE; self.site_count()];
        let mut count = 0;
        let (forwards, backwards) = (step, step.map(|distance| -distance));
        let towards_start = if [step[2], step[0], step[1]] < [0; 3] { forwards } else { backwards };
        for site in self.sites() {
            poll(site as usize, limits)?;
            if line_of[site as usize] != NONE {
                continue;
            }
            let cell = self.cell(site);
            if self.placement.wraps(0) || self.placement.wraps(1) {
                let others = self.ray(cell, forwards).chain(self.ray(cell, backwards));
                others.for_each(|member| line_of[member as usize] = count);
            } else if let Some(previous) = self.ray(cell, towards_start).next() {
                // Joining the site before keeps to reading order, which the cache prefers to whole lines.
                line_of[site as usize] = line_of[previous as usize];
                continue;
            }
            line_of[site as usize] = count;
            count += 1;
        }
        Ok(Lines { step, count: count as usize, line_of })
    }
}
