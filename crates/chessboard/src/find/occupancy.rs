//! Counts the pieces on each line and in each clique, so that no ray has to be followed.

use dlx::plumbing::Lists;
use dlx::{Limits, StopReason};

use crate::model::attacks::{Attacks, Lines};

pub(super) struct Occupancy<'a> {
    /// Each direction comes with the number of pieces on each of its lines.
    on_lines: Vec<(&'a Lines, Vec<i32>)>,
    cliques_of_site: &'a Lists,
    in_clique: Vec<i32>,
}

impl<'a> Occupancy<'a> {
    /// Starts without pieces.
    pub fn new(attacks: &'a Attacks<'_>, limits: &Limits) -> Result<Self, StopReason> {
        let cliques = attacks.cliques(limits)?;
        Ok(Self {
            on_lines: attacks.directions.iter().map(|of| (of, vec![0; of.count])).collect(),
            cliques_of_site: &cliques.of_site,
            in_clique: vec![0; cliques.members.len()],
        })
    }

    /// The pieces on the site's lines and in its cliques. That is 0 exactly if the site is safe.
    pub fn attackers(&self, site: u32) -> i32 {
        let riding = self.on_lines.iter().map(|(lines, pieces)| pieces[lines.of(site) as usize]);
        let cliques = self.cliques_of_site.get(site).iter();
        riding.chain(cliques.map(|&clique| self.in_clique[clique as usize])).sum()
    }

    /// Puts a piece on the site if `change` is 1, and takes one away if it is −1.
    pub fn change(&mut self, site: u32, change: i32) {
        for (lines, pieces) in &mut self.on_lines {
            pieces[lines.of(site) as usize] += change;
        }
        for &clique in self.cliques_of_site.get(site) {
            self.in_clique[clique as usize] += change;
        }
    }
}
