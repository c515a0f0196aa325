//! Local search for fewer dominating pieces. It finds solutions and proves nothing.
//!
//! Each step takes away the piece that is missed least, and guards an unguarded site from where a
//! piece gains most. A site weighs more the longer it stays unguarded, which leads out of local
//! minima (Gao, Yao, Weise and Li, 2015). The budget counts work, so a seed repeats a run.

use dlx::plumbing::{Lists, Random};
use dlx::{Limits, StopReason};

use crate::model::residual::ResidualBoard;

/// An exact search takes over when this one gives up, and is soon done on a small board. So the
/// first budget of looks at a site is the cube of the sites, up to `FIRST_LOOKS`. Each success
/// raises it by `PATIENCE` times the looks so far, up to `MOST_LOOKS`.
const FIRST_LOOKS: usize = 1 << 22;
const PATIENCE: usize = 8;
const MOST_LOOKS: usize = 1 << 27;

/// This many looks at a site hide the cost of reading the clock, and still let a stop be prompt.
const LOOKS_BETWEEN_POLLS: usize = 1 << 16;

/// A step takes the best of this many pieces in a row, so that it stays short on a large board.
const PIECES_COMPARED: usize = 64;

pub(super) struct Exchange<'a> {
    neighbours: &'a Lists,
    allow_attacks: bool,
    /// These are the sites of the pieces that are added to the required ones.
    pieces: Vec<u32>,
    /// For each site, how many pieces attack it or stand on it.
    guards: Vec<u32>,
    /// Between steps, these are exactly the sites without a guard.
    unguarded: Vec<u32>,
    weights: Vec<u64>,
    /// For each site, the step at which a piece last came or went. Ties go to the oldest.
    changed_at: Vec<u64>,
    step: u64,
    random: Random,
    looks: usize,
}

impl<'a> Exchange<'a> {
    /// Starts from `pieces`, which must dominate together with the required ones.
    pub fn new(
        residual: &ResidualBoard<'_>,
        neighbours: &'a Lists,
        pieces: &[u32],
        seed: u64,
    ) -> Self {
        let sites = neighbours.len();
        let mut exchange = Self {
            neighbours,
            allow_attacks: residual.attacks.placement.allow_attacks,
            pieces: pieces.to_vec(),
            guards: vec![0; sites],
            unguarded: Vec::new(),
            weights: vec![1; sites],
            changed_at: vec![0; sites],
            step: 1,
            random: Random::new(seed),
            looks: 0,
        };
        residual
            .attacks
            .required()
            .chain(pieces.iter().copied())
            .for_each(|site| exchange.guard_from(site));
        exchange
    }

    /// A dominating placement with a piece fewer than the last, if the budget finds one.
    pub fn fewer(&mut self, limits: &Limits) -> Result<Option<Vec<u32>>, StopReason> {
        let first = self.guards.len().saturating_pow(3).min(FIRST_LOOKS);
        let budget = (first + PATIENCE * self.looks).min(MOST_LOOKS);
        let mut next_poll = self.looks;
        // Each solution is copied and reported, which on a large board is most of the work.
        self.looks += self.pieces.len();
        let size = self.pieces.len().checked_sub(1).filter(|_| self.looks <= budget);
        let Some(size) = size else { return Ok(None) };
        self.take_away();
        while !self.unguarded.is_empty() {
            if size == 0 || self.looks > budget {
                return Ok(None);
            }
            if self.looks >= next_poll {
                limits.check()?;
                next_poll = self.looks + LOOKS_BETWEEN_POLLS;
            }
            self.take_away();
            self.put();
            self.unguarded.iter().for_each(|&site| self.weights[site as usize] += 1);
            self.looks += self.unguarded.len();
        }
        Ok(Some(self.pieces.clone()))
    }

    fn take_away(&mut self) {
        let (count, first) = (self.pieces.len(), self.random.below(self.pieces.len()));
        let compared = (first..first + count.min(PIECES_COMPARED)).map(|at| at % count);
        let loss = |&at: &usize| {
            let site = self.pieces[at];
            (self.is_fresh(site), self.weight_around(site, 1), self.changed_at[site as usize])
        };
        let site = self.pieces.swap_remove(compared.min_by_key(loss).unwrap_or(first));
        self.looks += count.min(PIECES_COMPARED) * (self.neighbours[site as usize].len() + 1);
        for other in self.reach(site) {
            self.guards[other as usize] -= 1;
            self.unguarded.extend((self.guards[other as usize] == 0).then_some(other));
        }
        self.mark(site);
    }

    fn put(&mut self) {
        let target = self.unguarded[self.random.below(self.unguarded.len())];
        // No piece stands within reach of an unguarded site, so none of these is taken.
        let candidates = self
            .reach(target)
            .filter(|&site| self.allow_attacks || self.guards[site as usize] == 0);
        let cost = |&site: &u32| {
            let gain = self.weight_around(site, 0);
            (self.is_fresh(site), std::cmp::Reverse(gain), self.changed_at[site as usize])
        };
        let site = candidates.min_by_key(cost).unwrap_or(target);
        self.looks += (self.neighbours[target as usize].len() + 1).pow(2);
        self.pieces.push(site);
        self.guard_from(site);
        self.unguarded.retain(|&other| self.guards[other as usize] == 0);
        self.mark(site);
    }

    /// Whether the last change was on this site. Undoing that change at once would make the search cycle.
    fn is_fresh(&self, site: u32) -> bool {
        self.changed_at[site as usize] == self.step
    }

    fn mark(&mut self, site: u32) {
        self.step += 1;
        self.changed_at[site as usize] = self.step;
    }

    /// The weight of the sites within reach that have so many guards.
    fn weight_around(&self, site: u32, guards: u32) -> u64 {
        let weight = |other: u32| {
            u64::from(self.guards[other as usize] == guards) * self.weights[other as usize]
        };
        self.reach(site).map(weight).sum()
    }

    fn guard_from(&mut self, site: u32) {
        self.reach(site).for_each(|other| self.guards[other as usize] += 1);
    }

    fn reach(&self, site: u32) -> impl Iterator<Item = u32> + use<'a> {
        self.neighbours[site as usize].iter().copied().chain([site])
    }
}
