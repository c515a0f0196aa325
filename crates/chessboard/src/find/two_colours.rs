//! The most pieces where every attack joins two colours of cells, as a knight's does.
//!
//! By König's theorem they are the sites outside a smallest vertex cover, which a matching gives.

use dlx::plumbing::{DisjointSets, Lists};
use dlx::{Limits, StopReason};

use crate::model::attacks::{Attacks, NONE};
use crate::model::cliques::block_reach;
use crate::model::matching::Matching;
use crate::model::residual::Residual;

/// The sites of a largest placement, or `None` if the piece rides or its leaps allow no colouring.
pub(super) fn largest(
    residual: &Residual<'_>,
    limits: &Limits,
) -> Result<Option<Vec<u32>>, StopReason> {
    let Attacks { directions, leaps, placement, .. } = residual.attacks;
    if !directions.is_empty() || block_reach(leaps, &placement.board) > 0 {
        return Ok(None);
    }
    let Some(neighbours) = residual.attacks.neighbours(limits)? else { return Ok(None) };
    let is_open = residual.open_flags();
    let pairs = neighbours.pairs().filter(|&(a, b)| is_open[a as usize] && is_open[b as usize]);

    // Member 2s says that site s is light, and 2s + 1 that it is dark. A set holds equivalent claims.
    let mut claims = DisjointSets::new(2 * neighbours.len());
    pairs.clone().for_each(|(site, other)| claims.join(2 * site, 2 * other + 1));
    let leaders = claims.into_leaders();
    if leaders.chunks(2).any(|of_site| of_site[0] == of_site[1]) {
        return Ok(None);
    }
    let is_light = |site: u32| leaders[2 * site as usize].is_multiple_of(2);

    let from_light = Lists::grouped(neighbours.len(), pairs.filter(|&(site, _)| is_light(site)));
    let matching = Matching::maximum(&from_light, neighbours.len(), limits)?;
    let is_outside_cover = |&site: &u32| match matching.row_of[site as usize] {
        _ if is_light(site) => matching.can_spare(site as usize),
        partner => partner == NONE || !matching.can_spare(partner as usize),
    };
    Ok(Some(residual.open.iter().copied().filter(is_outside_cover).collect()))
}
