//! The domination rule for independent sets, which shrinks a search for the most pieces.
//!
//! If a site attacks every site that one of its neighbours does, a piece on it can always move to
//! that neighbour, so the site is dropped. The sites that are left hold as many pieces as all did.

use dlx::plumbing::Lists;
use dlx::{Limits, OptionId, StopReason};

use crate::model::attacks::poll;
use crate::model::residual::ResidualBoard;

/// A site with more open neighbours seldom replaces one, and is slow to test.
const MOST_NEIGHBOURS: usize = 12;

/// The open sites that the rule leaves.
pub(super) struct Kernel<'a> {
    /// These sites attack no other that is left, so each takes a piece.
    pub isolated: Vec<u32>,
    /// The other sites that are left are the open ones of this board.
    pub undecided: ResidualBoard<'a>,
    /// Each dropped site is listed with the neighbour that replaces it, in the order of dropping.
    replacements: Vec<(u32, u32)>,
}

impl<'a> Kernel<'a> {
    /// The kernel that keeps every open site, and so every solution.
    pub fn whole(residual: &ResidualBoard<'a>) -> Self {
        let undecided = residual.with_open(residual.open.clone());
        Self { isolated: Vec::new(), undecided, replacements: Vec::new() }
    }

    /// Applies the rule until it drops nothing more. The pieces must not be allowed to attack.
    pub fn reduced(residual: &ResidualBoard<'a>, limits: &Limits) -> Result<Self, StopReason> {
        let Some(neighbours) = residual.neighbours(limits)? else {
            return Ok(Self::whole(residual));
        };
        let mut is_open = residual.open_flags();
        let mut pending: Vec<u32> = residual.open.iter().rev().copied().collect();
        let (mut replacements, mut around, mut steps) = (Vec::new(), Vec::new(), 0);
        while let Some(site) = pending.pop() {
            steps += 1;
            poll(steps, limits)?;
            around.clear();
            around.extend(open_neighbours(&neighbours, &is_open, site).take(MOST_NEIGHBOURS + 1));
            let attacks_the_rest = |&&other: &&u32| {
                let targets = &neighbours[other as usize];
                around.iter().all(|third| *third == other || targets.binary_search(third).is_ok())
            };
            if is_open[site as usize]
                && around.len() <= MOST_NEIGHBOURS
                && let Some(&dropped) = around.iter().find(attacks_the_rest)
            {
                is_open[dropped as usize] = false;
                replacements.push((dropped, site));
                pending.extend(open_neighbours(&neighbours, &is_open, dropped));
            }
        }
        let left = residual.open.iter().filter(|&&site| is_open[site as usize]);
        let (isolated, undecided) =
            left.partition(|&&site| open_neighbours(&neighbours, &is_open, site).next().is_none());
        Ok(Self { isolated, undecided: residual.with_open(undecided), replacements })
    }

    /// Moves the pieces of a solution into the kernel, and adds more until none fits. It returns
    /// those on undecided sites.
    pub fn admit(&self, sites: &[u32]) -> Vec<u32> {
        let mut has_piece = vec![false; self.undecided.attacks.site_count()];
        sites.iter().for_each(|&site| has_piece[site as usize] = true);
        for &(dropped, replacement) in &self.replacements {
            has_piece[replacement as usize] |= has_piece[dropped as usize];
        }
        let open = self.undecided.open.iter().copied();
        self.undecided.extend(open.filter(|&site| has_piece[site as usize]).collect())
    }

    /// The pieces on the undecided sites, together with those on the isolated ones.
    pub fn complete(&self, sites: &[u32]) -> Vec<u32> {
        [&self.isolated, sites].concat()
    }

    /// The options of the model that a search of the undecided sites must leave out.
    pub fn excluded_options(&self) -> impl Iterator<Item = OptionId> {
        let (attacks, mut is_allowed) = (self.undecided.attacks, self.undecided.open_flags());
        attacks.required().for_each(|site| is_allowed[site as usize] = true);
        (0..attacks.site_count()).filter(move |&site| !is_allowed[site]).map(OptionId::new)
    }
}

fn open_neighbours(neighbours: &Lists, is_open: &[bool], site: u32) -> impl Iterator<Item = u32> {
    neighbours[site as usize].iter().copied().filter(|&other| is_open[other as usize])
}
