//! The most pieces where every attack joins two colours of cells, as a knight's does.
//!
//! By König's theorem they are the sites outside a smallest vertex cover, which a matching gives.

use dlx::plumbing::Lists;
use dlx::{Limits, StopReason};

use crate::model::attacks::NONE;
use crate::model::matching::Matching;
use crate::model::residual::Residual;

/// The sites of a largest placement, or `None` if the piece rides or its leaps allow no colouring.
pub(super) fn largest(
    residual: &Residual<'_>,
    limits: &Limits,
) -> Result<Option<Vec<u32>>, StopReason> {
    if !residual.attacks.directions.is_empty() || residual.attacks.block_reach() > 0 {
        return Ok(None);
    }
    let Some(neighbours) = residual.attacks.neighbours(limits)? else { return Ok(None) };
    let Some(colours) = colour(residual, &neighbours) else { return Ok(None) };
    let mut from_light = Lists::new();
    for (site, around) in neighbours.iter().enumerate() {
        let joins_colours = |other: &u32| {
            colours[site] == Colour::Light && colours[*other as usize] == Colour::Dark
        };
        from_light.push(around.iter().copied().filter(joins_colours));
    }
    let matching = Matching::maximum(&from_light, neighbours.len(), limits)?;
    let is_outside_cover =
        |site: &u32| match (colours[*site as usize], matching.row_of[*site as usize]) {
            (Colour::Light, _) => matching.can_spare(*site as usize),
            (_, NONE) => true,
            (_, partner) => !matching.can_spare(partner as usize),
        };
    Ok(Some(residual.open.iter().copied().filter(is_outside_cover).collect()))
}

#[derive(Clone, Copy, PartialEq)]
enum Colour {
    Closed,
    Unseen,
    Light,
    Dark,
}

fn colour(residual: &Residual<'_>, neighbours: &Lists) -> Option<Vec<Colour>> {
    let mut colours = vec![Colour::Closed; neighbours.len()];
    residual.open.iter().for_each(|&site| colours[site as usize] = Colour::Unseen);
    let mut stack = Vec::new();
    for &start in &residual.open {
        if colours[start as usize] == Colour::Unseen {
            colours[start as usize] = Colour::Light;
            stack.push(start as usize);
        }
        while let Some(site) = stack.pop() {
            let own = colours[site];
            for other in neighbours[site].iter().map(|&other| other as usize) {
                if colours[other] == own {
                    return None;
                }
                if colours[other] == Colour::Unseen {
                    colours[other] =
                        if own == Colour::Light { Colour::Dark } else { Colour::Light };
                    stack.push(other);
                }
            }
        }
    }
    Some(colours)
}
