//! The part of a board on which more pieces can stand.

use crate::model::attacks::{Attacks, Lines};

/// What is left of a board once the required pieces, and perhaps some others, stand on it.
#[derive(Clone)]
pub(crate) struct Residual<'a> {
    pub attacks: &'a Attacks<'a>,
    /// The sites that can still take a piece. They ascend, unless a random draw has shuffled them.
    pub open: Vec<u32>,
}

impl<'a> Residual<'a> {
    pub fn new(attacks: &'a Attacks<'a>) -> Self {
        let excluded = attacks.required().flat_map(|site| attacks.excluded_by(site));
        Self { attacks, open: attacks.sites().collect() }.without(excluded)
    }

    /// The same board with these sites closed.
    pub fn without(mut self, closed: impl Iterator<Item = u32>) -> Self {
        let is_closed = self.attacks.flags(closed);
        self.open.retain(|&site| !is_closed[site as usize]);
        self
    }

    /// For each site, whether it is open.
    pub fn open_flags(&self) -> Vec<bool> {
        self.attacks.flags(self.open.iter().copied())
    }

    /// Each direction with those of its lines that have an open site. The fewest lines come first.
    pub fn tightest_directions(&self) -> Vec<(&'a Lines, Vec<u32>)> {
        let with_open_lines = |lines: &'a Lines| {
            let mut is_open = vec![false; lines.count];
            self.open.iter().for_each(|&site| is_open[lines.of(site) as usize] = true);
            (lines, (0..lines.count as u32).filter(|&line| is_open[line as usize]).collect())
        };
        let mut directions: Vec<(_, Vec<u32>)> =
            self.attacks.directions.iter().map(with_open_lines).collect();
        directions.sort_by_key(|(_, open_lines)| open_lines.len());
        directions
    }

    /// Adds pieces to those on `sites` until no more fit: each open site in turn takes one if it can.
    pub fn extend(&self, mut sites: Vec<u32>) -> Vec<u32> {
        let attacks = self.attacks;
        let mut is_closed = attacks.flags(sites.iter().flat_map(|&site| attacks.excluded_by(site)));
        for &site in &self.open {
            if !is_closed[site as usize] {
                attacks.excluded_by(site).for_each(|other| is_closed[other as usize] = true);
                sites.push(site);
            }
        }
        sites
    }
}
