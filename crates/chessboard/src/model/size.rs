//! Refuses a model past the core's limits, or too large for the process, before its entries are allocated.

use dlx::Limits;

use crate::Error;
use crate::model::attacks::Attacks;

pub(super) fn check(attacks: &Attacks<'_>, limits: &Limits) -> Result<(), Error> {
    let (placement, sites) = (attacks.placement, attacks.site_count() as u64);
    // This counts the ordered pairs of sites that are a leap apart.
    let mut leaping = 0;
    for site in attacks.sites().take_while(|_| !attacks.leaps.is_empty()) {
        limits.poll(site as usize)?;
        leaping += attacks.leap_targets(site, &attacks.leaps).count() as u64;
    }
    let (mut items, mut entries) = (placement.required.len() as u64, sites);
    if !placement.allow_attacks {
        let has_blocks = attacks.block_reach() > 0;
        items += if has_blocks { leaping / attacks.leaps.len() as u64 } else { leaping / 2 };
        entries += if has_blocks { leaping / 2 } else { leaping };
        entries += sites * attacks.directions.len() as u64;
    }
    if placement.dominate {
        items += sites;
        entries += sites + leaping + attacks.riding_pairs();
    }
    if items > dlx::MAX_ITEMS as u64 || entries > dlx::MAX_ENTRIES as u64 {
        return Err(Error::ModelTooLarge);
    }
    Ok(limits.check_model(items as usize, sites as usize, entries as usize)?)
}
