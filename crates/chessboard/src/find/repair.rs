//! Min-conflicts for riders: put the pieces on distinct lines, and keep moving an attacked one to
//! the quietest site of its own line or of an empty one. It finds solutions and proves nothing.
//! The budget counts work, so a seed repeats a run.

use dlx::plumbing::{Lists, Random};
use dlx::{Limits, StopReason};

use crate::model::attacks::Lines;
use crate::model::residual::ResidualBoard;

/// Min-conflicts cannot prove that there is no solution, so it gives up after `LOOKS_PER_SITE` looks
/// at a site for each open site, or after `MOST_LOOKS` in all.
const LOOKS_PER_SITE: usize = 4000;
const MOST_LOOKS: usize = 1 << 28;

/// This many looks at a site hide the cost of reading the clock, and still let a stop be prompt.
const LOOKS_BETWEEN_POLLS: usize = 1 << 16;

/// One move in this many must change the piece's site, to get out of a local minimum.
const FORCED_MOVE_ODDS: usize = 16;

/// `size` pieces that do not attack each other, if the budget finds them.
pub(super) fn place(
    residual: &ResidualBoard<'_>,
    size: usize,
    seed: u64,
    limits: &Limits,
) -> Result<Option<Vec<u32>>, StopReason> {
    let Some(&(_, home)) = residual.tightest_directions().first() else { return Ok(None) };
    let mut repair = Repair::new(residual, home, residual.leap_cliques(limits)?, seed);
    if size > repair.empty_lines.len() {
        return Ok(None);
    }
    let budget = residual.open.len().saturating_mul(LOOKS_PER_SITE).min(MOST_LOOKS);
    let mut pieces = Vec::with_capacity(size);
    let mut next_poll = 0;
    // Every piece is safe once that many in a row have been found so.
    let (mut turn, mut safe_in_a_row) = (0, 0);
    while safe_in_a_row < size {
        if repair.looks >= next_poll {
            limits.check()?;
            next_poll = repair.looks + LOOKS_BETWEEN_POLLS;
        }
        if pieces.len() < size {
            pieces.push(repair.add());
            continue;
        }
        if repair.looks > budget {
            return Ok(None);
        }
        turn = (turn + 1) % size;
        repair.change(pieces[turn], -1);
        if repair.attackers(pieces[turn]) == 0 {
            safe_in_a_row += 1;
        } else {
            safe_in_a_row = 0;
            pieces[turn] = repair.new_site_for(pieces[turn]);
        }
        repair.change(pieces[turn], 1);
    }
    Ok(Some(pieces))
}

struct Repair<'a> {
    directions: &'a [Lines],
    /// The direction whose lines hold at most one piece throughout.
    home: &'a Lines,
    open_sites_of_line: Lists,
    empty_lines: Vec<u32>,
    cliques_of_site: &'a Lists,
    pieces_on_line: Vec<Vec<i32>>,
    pieces_in_clique: Vec<i32>,
    random: Random,
    looks: usize,
}

impl<'a> Repair<'a> {
    fn new(
        residual: &'a ResidualBoard<'_>,
        home: &'a Lines,
        (cliques, cliques_of_site): &'a (Lists, Lists),
        seed: u64,
    ) -> Self {
        let on_lines = residual.open.iter().map(|&site| (home.line_of[site as usize], site));
        let open_sites_of_line = Lists::grouped(home.count, on_lines);
        Self {
            directions: &residual.attacks.directions,
            home,
            empty_lines: (0..home.count as u32)
                .filter(|&line| !open_sites_of_line[line as usize].is_empty())
                .collect(),
            open_sites_of_line,
            cliques_of_site,
            pieces_on_line: residual
                .attacks
                .directions
                .iter()
                .map(|lines| vec![0; lines.count])
                .collect(),
            pieces_in_clique: vec![0; cliques.len()],
            random: Random::new(seed),
            looks: 0,
        }
    }

    fn add(&mut self) -> u32 {
        let choice = self.random.below(self.empty_lines.len());
        let line = self.empty_lines.swap_remove(choice);
        let (_, site) = self.quietest(line, None);
        self.change(site, 1);
        site
    }

    fn new_site_for(&mut self, old: u32) -> u32 {
        let line = self.home.line_of[old as usize];
        let must_leave = self.random.below(FORCED_MOVE_ODDS) == 0;
        let (attackers, site) = self.quietest(line, must_leave.then_some(old));
        if attackers > 0 && !self.empty_lines.is_empty() {
            let choice = self.random.below(self.empty_lines.len());
            let (attackers_there, there) = self.quietest(self.empty_lines[choice], None);
            if attackers_there <= attackers {
                self.empty_lines[choice] = line;
                return there;
            }
        }
        site
    }

    /// The least attacked site of a line, ties broken at random, with its number of attackers.
    fn quietest(&mut self, line: u32, avoid: Option<u32>) -> (i32, u32) {
        let (mut best, mut ties) = ((i32::MAX, self.open_sites_of_line[line as usize][0]), 0);
        for position in 0..self.open_sites_of_line[line as usize].len() {
            let site = self.open_sites_of_line[line as usize][position];
            let attackers = self.attackers(site);
            if attackers <= best.0 && Some(site) != avoid {
                ties = if attackers < best.0 { 1 } else { ties + 1 };
                if self.random.below(ties) == 0 {
                    best = (attackers, site);
                }
            }
        }
        best
    }

    fn attackers(&mut self, site: u32) -> i32 {
        self.looks += 1;
        let lines = self.directions.iter().zip(&self.pieces_on_line);
        let riding = lines.map(|(lines, pieces)| pieces[lines.line_of[site as usize] as usize]);
        let leaping = self.cliques_of_site[site as usize]
            .iter()
            .map(|&clique| self.pieces_in_clique[clique as usize]);
        riding.chain(leaping).sum()
    }

    fn change(&mut self, site: u32, pieces: i32) {
        for (lines, on_line) in self.directions.iter().zip(&mut self.pieces_on_line) {
            on_line[lines.line_of[site as usize] as usize] += pieces;
        }
        self.cliques_of_site[site as usize]
            .iter()
            .for_each(|&clique| self.pieces_in_clique[clique as usize] += pieces);
    }
}
