//! The board that the required pieces leave, and bounds on how many more it holds.

use std::cell::OnceCell;

use bitvec::vec::BitVec;
use dlx::plumbing::Lists;
use dlx::{Limits, StopReason};

use crate::model::attacks::{Attacks, Lines, NONE, poll};
use crate::model::cliques::fill;
use crate::model::matching::Matching;

/// Lists of neighbours with more entries than this would take over 128 MiB, and are not built.
const MAX_NEIGHBOURS: usize = 1 << 25;

/// What is left of a board once the required pieces stand on it.
pub(crate) struct ResidualBoard<'a> {
    pub attacks: &'a Attacks<'a>,
    /// The sites that can still take a piece: ascending, unless a random draw has shuffled them.
    pub open: Vec<u32>,
    leap_cliques: OnceCell<(Lists, Lists)>,
}

impl<'a> ResidualBoard<'a> {
    pub fn new(attacks: &'a Attacks<'a>) -> Self {
        let open = attacks.open_sites().iter_ones().map(|site| site as u32).collect();
        Self { attacks, open, leap_cliques: OnceCell::new() }
    }

    /// The same board with other sites open.
    pub fn with_open(&self, open: Vec<u32>) -> Self {
        Self { attacks: self.attacks, open, leap_cliques: OnceCell::new() }
    }

    /// For each site, whether it is open.
    pub fn open_flags(&self) -> Vec<bool> {
        let mut is_open = vec![false; self.attacks.site_count()];
        self.open.iter().for_each(|&site| is_open[site as usize] = true);
        is_open
    }

    /// The two directions of a piece that has no other moves, as a rook or a bishop on a flat board.
    pub fn rook_lines(&self) -> Option<[&'a Lines; 2]> {
        match &self.attacks.directions[..] {
            [first, second]
                if self.attacks.leaps.is_empty() && !self.attacks.placement.allow_attacks =>
            {
                Some([first, second])
            }
            _ => None,
        }
    }

    /// The sites of each clique of leaps, and the cliques of each site.
    pub fn leap_cliques(&self, limits: &Limits) -> Result<&(Lists, Lists), StopReason> {
        if let Some(known) = self.leap_cliques.get() {
            return Ok(known);
        }
        let cliques = self.attacks.leap_cliques(limits)?;
        let of_site = cliques.transposed(self.attacks.site_count());
        Ok(self.leap_cliques.get_or_init(|| (cliques, of_site)))
    }

    /// The directions, those with the fewest open lines first, each with that number.
    pub fn tightest_directions(&self) -> Vec<(usize, &'a Lines)> {
        let open_lines = |lines: &Lines| {
            let mut is_open = vec![false; lines.count];
            self.open
                .iter()
                .for_each(|&site| is_open[lines.line_of[site as usize] as usize] = true);
            is_open.into_iter().filter(|&is_open| is_open).count()
        };
        let mut directions: Vec<_> =
            self.attacks.directions.iter().map(|lines| (open_lines(lines), lines)).collect();
        directions.sort_by_key(|&(count, _)| count);
        directions
    }

    /// For each site, the sites that it attacks; `None` if those are too many to store.
    pub fn neighbours(&self, limits: &Limits) -> Result<Option<Lists>, StopReason> {
        let attacks = self.attacks;
        let mut total = attacks.site_count() * attacks.leaps.len();
        for lines in &attacks.directions {
            total = lines
                .members()
                .iter()
                .map(|line| line.len().saturating_pow(2))
                .fold(total, usize::saturating_add);
        }
        if total > MAX_NEIGHBOURS {
            return Ok(None);
        }
        let (mut neighbours, mut targets) = (Lists::new(), Vec::new());
        for site in attacks.sites() {
            poll(site as usize, limits)?;
            fill(&mut targets, attacks.targets(site));
            neighbours.push(targets.iter().copied());
        }
        Ok(Some(neighbours))
    }

    /// Adds pieces until no more fit: each open site in turn takes one if it can.
    pub fn extend(&self, mut sites: Vec<u32>) -> Vec<u32> {
        let mut is_closed: BitVec = BitVec::repeat(false, self.attacks.site_count());
        let close_around = |is_closed: &mut BitVec, site: u32| {
            is_closed.set(site as usize, true);
            if !self.attacks.placement.allow_attacks {
                self.attacks.targets(site).for_each(|target| is_closed.set(target as usize, true));
            }
        };
        sites.iter().for_each(|&site| close_around(&mut is_closed, site));
        for &site in &self.open {
            if !is_closed[site as usize] {
                close_around(&mut is_closed, site);
                sites.push(site);
            }
        }
        sites
    }

    /// An upper bound on the pieces that can be added. It is exact for [`rook_lines`](Self::rook_lines).
    pub fn ceiling(&self, limits: &Limits) -> Result<usize, StopReason> {
        limits.check()?;
        let mut ceiling = self.open.len();
        if self.attacks.placement.allow_attacks {
            return Ok(ceiling);
        }
        if let [(_, first), (_, second), ..] = self.tightest_directions()[..] {
            ceiling = self.most_on_distinct([first, second], limits)?.len();
        }
        if !self.attacks.leaps.is_empty() {
            ceiling = ceiling.min(self.leap_cover(limits)?);
        }
        if let Some(side) = self.unfillable_torus() {
            ceiling = ceiling.min(side - 1 - self.attacks.placement.required.len());
        }
        Ok(ceiling)
    }

    /// The side n of a square torus that cannot hold n of this piece. By Pólya's theorem, that is so
    /// for a queen, and so for any stronger piece, when 2 or 3 divides n.
    fn unfillable_torus(&self) -> Option<usize> {
        let placement = self.attacks.placement;
        let side = placement.board.rows();
        let rides = |step| self.attacks.directions.iter().any(|lines| lines.step == step);
        let is_square_torus = (placement.wraps(0) && placement.wraps(1) && !placement.walls)
            && placement.board.sides() == [side, side, 1];
        let has_small_factor = side.is_multiple_of(2) || side.is_multiple_of(3);
        (is_square_torus && has_small_factor && rides([0, 1, 0]) && rides([1, 1, 0]))
            .then_some(side)
    }

    /// The most sites that share no line of either direction: a matching of lines.
    pub fn most_on_distinct(
        &self,
        [rows, columns]: [&Lines; 2],
        limits: &Limits,
    ) -> Result<Vec<u32>, StopReason> {
        limits.check()?;
        let lines = |site: u32| (rows.line_of[site as usize], columns.line_of[site as usize]);
        let graph = Lists::grouped(rows.count, self.open.iter().map(|&site| lines(site)));
        let mut column_of = Matching::maximum(&graph, columns.count, limits)?.column_of;
        // Two lines can cross twice on a torus, so each pair is used up by its first site.
        let use_up = |site: &u32| {
            let (row, column) = lines(*site);
            let is_matched = column_of[row as usize] == column;
            if is_matched {
                column_of[row as usize] = NONE;
            }
            is_matched
        };
        Ok(self.open.iter().copied().filter(use_up).collect())
    }

    /// The size of a greedy cover of the open sites by cliques, each of which holds at most one piece.
    fn leap_cover(&self, limits: &Limits) -> Result<usize, StopReason> {
        let (cliques, of_site) = self.leap_cliques(limits)?;
        let (mut uncovered, mut size) = (self.open_flags(), 0);
        for (step, &site) in self.open.iter().enumerate() {
            poll(step, limits)?;
            if uncovered[site as usize] {
                let around = of_site[site as usize].iter().map(|&clique| &cliques[clique as usize]);
                let best = around.max_by_key(|clique| {
                    clique.iter().filter(|&&site| uncovered[site as usize]).count()
                });
                best.into_iter().flatten().for_each(|&site| uncovered[site as usize] = false);
                size += 1;
            }
        }
        Ok(size)
    }
}
