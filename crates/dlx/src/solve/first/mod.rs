//! Finds the first few solutions, or shows that there are none, by a portfolio of methods.

mod incumbents;
mod listing;
mod portfolio;
mod round;
mod searches;
mod shares;
pub(crate) mod tables;

use crate::base::{Random, StopReason};
use crate::engine::Run;
use crate::matrix::{Matrix, Residual, Unit};
use incumbents::check_room;
pub(crate) use listing::ListingPortfolio;
pub(crate) use portfolio::Portfolio;
pub(crate) use searches::MOST_SEARCHES;
pub(crate) use shares::BOUNDING_SHARE;

/// Fills `found` with `wanted` different solutions, or with all that there are.
pub(crate) fn find_first(
    matrix: &Matrix,
    wanted: usize,
    run: &mut Run,
    found: &mut Vec<Vec<u32>>,
) -> Result<(), StopReason> {
    let mut portfolio = Portfolio::new(matrix, &Unit::whole(), wanted);
    let mut outcome = portfolio.run_round(run);
    if outcome.is_ok()
        && !portfolio.is_finished()
        && let Some(parts) = matrix.components(None)
    {
        drop(portfolio);
        return find_in_components(parts, wanted, run, found);
    }
    while outcome.is_ok() && !portfolio.is_finished() {
        outcome = portfolio.check_room(run).and_then(|()| portfolio.run_round(run));
    }
    *found = portfolio.solutions().map(<[_]>::to_vec).collect();
    outcome
}

/// Solves independent parts one by one, so that none is searched again for a failure in another.
fn find_in_components(
    parts: impl Iterator<Item = Residual>,
    wanted: usize,
    run: &mut Run,
    found: &mut Vec<Vec<u32>>,
) -> Result<(), StopReason> {
    run.note("components");
    let (mut solved, mut count) = (Vec::new(), 1usize);
    for Residual { matrix, origin, .. } in parts {
        let mut own = Vec::new();
        find_first(&matrix, wanted.div_ceil(count), run, &mut own)?;
        if own.is_empty() {
            return Ok(());
        }
        own.iter_mut().flatten().for_each(|option| *option = origin[*option as usize]);
        count = count.saturating_mul(own.len()).min(wanted);
        solved.push(own);
    }
    check_room(count, solved.iter().map(|own| own[0].len()).sum(), run)?;
    for mut number in 0..count {
        let mut solution = Vec::new();
        for own in &solved {
            solution.extend(&own[number % own.len()]);
            number /= own.len();
        }
        found.push(solution);
        run.limits.check()?;
    }
    Ok(())
}

/// As [`find_first`], with the options in a new random order for each solution.
pub(crate) fn find_random(
    matrix: &Matrix,
    wanted: usize,
    seed: u64,
    run: &mut Run,
    found: &mut Vec<Vec<u32>>,
) -> Result<(), StopReason> {
    let (random, mut seen) = (&mut Random::new(seed), foldhash::HashSet::default());
    let mut batch = 1;
    while found.len() < wanted {
        check_room(found.len(), found.first().map_or(0, Vec::len), run)?;
        // The items keep their order, which often holds the geometry that makes a search fast.
        let mut order: Vec<u32> = matrix.options().collect();
        random.shuffle(&mut order);
        let (shuffled, before) = (matrix.reordered(order), found.len());
        let mut drawn = Vec::new();
        find_first(&shuffled.matrix, batch, run, &mut drawn)?;
        let is_all = drawn.len() < batch;
        random.shuffle(&mut drawn);
        for mut solution in drawn {
            solution.iter_mut().for_each(|option| *option = shuffled.origin[*option as usize]);
            solution.sort_unstable();
            if found.len() < wanted && seen.insert(solution.clone()) {
                found.push(solution);
            }
        }
        if is_all {
            break;
        }
        // Repeats show that the solutions are few, and a batch larger than `found` has a new one.
        if found.len() == before {
            batch = batch.saturating_mul(2);
        }
    }
    Ok(())
}
