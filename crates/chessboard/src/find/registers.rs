//! A number for each line and each clique, so that a search can test a site without following rays.

use std::cell::Cell;

use dlx::plumbing::Lists;
use dlx::{Limits, StopReason};

use crate::model::attacks::{Attacks, Lines};

/// Two sites attack each other exactly if they have a register in common. All registers start at 0.
pub(super) struct Registers<'a> {
    of_lines: Vec<(&'a Lines, Vec<Cell<i64>>)>,
    cliques_of_site: &'a Lists,
    of_cliques: Vec<Cell<i64>>,
}

impl<'a> Registers<'a> {
    pub fn new(attacks: &'a Attacks<'_>, limits: &Limits) -> Result<Self, StopReason> {
        let (cliques, zeros) = (attacks.cliques(limits)?, |count| vec![Cell::new(0); count]);
        Ok(Self {
            of_lines: attacks.directions.iter().map(|lines| (lines, zeros(lines.count))).collect(),
            cliques_of_site: &cliques.of_site,
            of_cliques: zeros(cliques.members.len()),
        })
    }

    /// The registers of a site's lines and cliques.
    pub fn of(&self, site: u32) -> impl Iterator<Item = &Cell<i64>> {
        let lines = self.of_lines.iter().map(move |(lines, own)| &own[lines.of(site) as usize]);
        let cliques = self.cliques_of_site.get(site).iter();
        lines.chain(cliques.map(|&clique| &self.of_cliques[clique as usize]))
    }
}
