//! Turns symmetry into fewer units of work, with weights.
//!
//! Every solution has exactly one option of an item that is covered once, and options that a
//! symmetry maps to each other are in equally many solutions. So one option of each orbit is
//! searched, and counted once for each of the item's options in that orbit. What remains may have
//! symmetries of its own, and is treated in the same way while that pays.

use std::collections::{BTreeMap, VecDeque};

use super::Permutation;
use super::detect::join_orbits;
use crate::StopReason;
use crate::counting::Question;
use crate::disjoint_sets::DisjointSets;
use crate::matrix::{Bounds, Matrix, Member, Unit};
use crate::schedule::Run;

/// The share of a search's estimated work that may go to finding its symmetries, and a ceiling.
const DETECTION_DIVISOR: u64 = 10;
const MOST_DETECTION: u64 = 2_000_000_000;
/// Passes over the matrix without which no symmetry is found.
const LEAST_PASSES: u64 = 60;

/// Units whose weighted counts add up to the question's. `work` is the estimate of its search.
pub(crate) fn orbit_units(
    question: &Question,
    mut declared: &[Permutation],
    work: u64,
    run: &Run,
) -> Result<Vec<Unit>, StopReason> {
    let mut allowance = MOST_DETECTION;
    let mut finished = Vec::new();
    let mut queue =
        VecDeque::from([(Unit::whole(), if run.tuning.eager { u64::MAX } else { work })]);
    while let Some((unit, work)) = queue.pop_front() {
        run.limits.check()?;
        let budget = allowance.min(work / DETECTION_DIVISOR);
        let can_detect = run.tuning.symmetry && budget > LEAST_PASSES * question.matrix.size();
        if !can_detect && declared.is_empty() {
            finished.push(unit);
            continue;
        }
        let Ok(residual) = question.matrix.restrict(&unit) else { continue };
        let origin = residual.origin.clone();
        let part = question.about(residual);
        let mut orbits = DisjointSets::new(origin.len());
        if can_detect {
            let spent = join_orbits(&part, &mut orbits, budget, &run.limits);
            allowance = allowance.saturating_sub(spent + 10 * question.matrix.size());
        }
        // Only for the whole question, whose options `restrict` leaves as they are.
        for images in std::mem::take(&mut declared) {
            (0..).zip(images).for_each(|(from, &to)| orbits.join(from, to));
        }
        let fits = |(part, _): &(Unit, f64)| unit.weight.checked_mul(part.weight).is_some();
        match split(&part.matrix, &orbits.into_leaders()).filter(|parts| parts.iter().all(fits)) {
            Some(parts) => {
                queue.extend(parts.iter().map(|(part, share)| {
                    (unit.narrowed(part, &origin), (work as f64 * share) as u64)
                }))
            }
            None => finished.push(unit),
        }
    }
    Ok(finished)
}

/// Splits on the item that symmetry shrinks best, into one unit for each size of orbit, with its
/// share of the work. Units forbid rather than require, which leaves the engines free to branch.
fn split(matrix: &Matrix, leaders: &[u32]) -> Option<Vec<(Unit, f64)>> {
    let columns = matrix.columns();
    let orbits_of = |members: &[Member]| {
        let mut orbits = BTreeMap::new();
        for member in members {
            orbits.entry(leaders[member.option as usize]).or_insert((member.option, 0u64)).1 += 1;
        }
        orbits
    };
    let exact = matrix.items().filter(|&item| matrix.bounds(item) == Bounds::ONCE);
    let candidates =
        exact.map(|item| columns.get(item)).map(|members| (members, orbits_of(members)));
    // An item with many options left is branched on late, when most of the work is done: so the
    // score is the share that is left, times the cube root of the size; cubed, to stay exact.
    let score = |(members, orbits): &(&[Member], BTreeMap<u32, (u32, u64)>)| {
        ((orbits.len() as u128).pow(3) << 32) / (members.len() as u128).pow(2)
    };
    let (members, orbits) =
        candidates.filter(|(members, orbits)| orbits.len() < members.len()).min_by_key(score)?;

    let mut by_weight: BTreeMap<u64, Vec<u32>> = BTreeMap::new();
    orbits.into_values().for_each(|(option, size)| by_weight.entry(size).or_default().push(option));
    let unit = |(weight, mut kept): (u64, Vec<u32>)| {
        let share = kept.len() as f64 / members.len() as f64;
        kept.sort_unstable();
        let others =
            members.iter().map(|m| m.option).filter(|option| kept.binary_search(option).is_err());
        let forbidden = others.collect();
        let required = if kept.len() == 1 { kept } else { Vec::new() };
        (Unit { required, forbidden, weight }, share)
    };
    Some(by_weight.into_iter().map(unit).collect())
}
