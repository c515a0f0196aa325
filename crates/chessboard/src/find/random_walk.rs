//! A random walk among the solutions of one size, which moves one piece at a time.

use dlx::plumbing::Random;
use dlx::{Limits, StopReason};

use crate::model::residual::Residual;

/// With this many tries for each piece, nearly every piece that is free to move does so.
const TRIES_PER_PIECE: usize = 8;

/// Moves `pieces`, which a solution adds to the required ones, so that they remain a solution.
pub(super) fn walk(
    residual: &Residual<'_>,
    pieces: &mut [u32],
    random: &mut Random,
    limits: &Limits,
) -> Result<(), StopReason> {
    let attacks = residual.attacks;
    let placement = attacks.placement;
    let reach = |site: u32| attacks.targets(site).chain([site]).map(|site| site as usize);
    // For each site, this counts the pieces that attack it or stand on it.
    let mut guards = vec![0u32; attacks.site_count()];
    let mut is_taken = vec![false; attacks.site_count()];
    for (step, site) in attacks.required().chain(pieces.iter().copied()).enumerate() {
        limits.poll(step)?;
        is_taken[site as usize] = true;
        reach(site).for_each(|other| guards[other] += 1);
    }
    let mut around = Vec::new();
    for step in 0..TRIES_PER_PIECE * pieces.len() {
        limits.poll(step)?;
        let piece = &mut pieces[step % pieces.len()];
        around.clear();
        around.extend(reach(*piece));
        // In a dense packing the only room is where the piece itself was in the way.
        let target = match random.below(2) == 0 {
            true => around[random.below(around.len())],
            false => residual.open[random.below(residual.open.len())] as usize,
        };
        if is_taken[target] {
            continue;
        }
        around.iter().for_each(|&other| guards[other] -= 1);
        if placement.allow_attacks || guards[target] == 0 {
            reach(target as u32).for_each(|other| guards[other] += 1);
            if !placement.dominate || around.iter().all(|&other| guards[other] > 0) {
                is_taken.swap(*piece as usize, target);
                *piece = target as u32;
                continue;
            }
            reach(target as u32).for_each(|other| guards[other] -= 1);
        }
        around.iter().for_each(|&other| guards[other] += 1);
    }
    Ok(())
}
