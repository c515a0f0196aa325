//! The most pieces where every attack joins two colours of cells, as a knight's does.
//!
//! By König's theorem they are the sites outside a smallest vertex cover, which a matching gives.
//! So each largest placement has every unmatched site, and one site of each matched pair.

use dlx::plumbing::{Lists, two_colours};
use dlx::{Limits, StopReason};

use crate::model::attacks::{Attacks, NONE};
use crate::model::cliques::block_reach;
use crate::model::matching::Matching;
use crate::model::residual::Residual;

/// As many pairs of open sites that attack each other as can be made.
pub(super) struct Pairing {
    /// These are the sites of one largest placement.
    pub largest: Vec<u32>,
    neighbours: Lists,
    /// Each site has the other site of its pair here, or `NONE`.
    partners: Vec<u32>,
}

impl Pairing {
    /// There is none if the piece rides, or if its leaps allow no colouring.
    pub fn of(residual: &Residual<'_>, limits: &Limits) -> Result<Option<Self>, StopReason> {
        let Attacks { directions, leaps, placement, .. } = residual.attacks;
        if !directions.is_empty() || block_reach(leaps, &placement.board) > 0 {
            return Ok(None);
        }
        let Some(neighbours) = residual.attacks.neighbours(limits)? else { return Ok(None) };
        let is_open = residual.open_flags();
        let pairs = neighbours.pairs().filter(|&(a, b)| is_open[a as usize] && is_open[b as usize]);

        let Some(colours) = two_colours(neighbours.len(), pairs.clone()) else { return Ok(None) };
        let is_light = |site: u32| colours[site as usize];

        let from_light = pairs.filter(|&(site, _)| is_light(site));
        let from_light = Lists::grouped(neighbours.len(), from_light);
        let matching = Matching::maximum(&from_light, neighbours.len(), limits)?;
        let is_outside_cover = |&site: &u32| match matching.row_of[site as usize] {
            _ if is_light(site) => matching.can_spare(site as usize),
            partner => partner == NONE || !matching.can_spare(partner as usize),
        };
        let largest = residual.open.iter().copied().filter(is_outside_cover).collect();
        let mates = matching.column_of.iter().zip(&matching.row_of);
        let partners =
            mates.map(|(&dark, &light)| if dark == NONE { light } else { dark }).collect();
        Ok(Some(Self { largest, neighbours, partners }))
    }

    /// Those sites of a largest placement that the ones before them do not imply. A piece implies the
    /// partner of each site that it attacks.
    pub fn choices(&self, sites: &[u32]) -> Vec<u32> {
        let partner = |site: &u32| Some(self.partners[*site as usize]).filter(|&to| to != NONE);
        let mut pending = Vec::from_iter(sites.iter().copied().filter(|at| partner(at).is_none()));
        let (mut is_implied, mut choices) = (vec![false; self.partners.len()], Vec::new());
        for &site in sites {
            while let Some(implied) = pending.pop() {
                if !std::mem::replace(&mut is_implied[implied as usize], true) {
                    pending.extend(self.neighbours[implied as usize].iter().filter_map(partner));
                }
            }
            if !is_implied[site as usize] {
                choices.push(site);
                pending.push(site);
            }
        }
        choices
    }
}
