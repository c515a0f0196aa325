//! Straightens the cuts of a path, after the heuristic FORCE of Aloul, Markov and Sakallah (2003).
//!
//! Each item moves to the mean place of its options, and each option to the mean place of its items. A diagonal
//! cut leaves a few items far out at its ends, so the ends are also pulled in. That turns the cut to a side of a grid.

use super::PathSearch;
use crate::engine::sweep::fields::IndexedMatrix;
use crate::instance::Bounds;

/// The order is judged after each square number of rounds, up to this many.
const ROUNDS: u32 = 900;
/// A height from -0.5 to 0.5 loses this much of its cube. A stronger pull straightens only the middle of a path.
const PULL: f64 = 0.15;
/// An item repeats this share of its last move, as the cuts turn slowly.
const MOMENTUM: f64 = 0.8;
/// An item whose options span this much of the path, such as a piece, has no place on it.
const HUB_SPAN: f64 = 0.85;

pub(super) fn propose(paths: &mut PathSearch) -> Option<()> {
    let (indexed, matrix) = (paths.indexed, paths.indexed.matrix);
    let (mut centres, mut earlier) = (vec![0.0; matrix.option_count()], Vec::<f64>::new());
    (0..).zip(&paths.best).for_each(|(place, &option)| centres[option as usize] = f64::from(place));
    for round in 1..=ROUNDS {
        paths.effort.charge(3 * matrix.size())?;
        let places = |item| indexed.columns.get(item).iter().map(|of| centres[of.option as usize]);
        let mut heights = Vec::from_iter(matrix.items().map(|item| mean(places(item))));
        let (middle, span) = (mean(heights.iter().copied()), span(heights.iter().copied()));
        for height in &mut heights {
            *height = (*height - middle) / span.max(f64::EPSILON);
            *height -= PULL * *height * *height * *height;
        }
        let before = std::mem::replace(&mut earlier, heights.clone());
        heights.iter_mut().zip(before).for_each(|(now, before)| *now += MOMENTUM * (*now - before));
        let centre = |option| mean(indexed.items_of(option).map(|item| heights[item as usize]));
        centres = matrix.options().map(centre).collect();
        if round.isqrt().pow(2) == round {
            paths.consider(0.0, || order_along(indexed, &heights, &centres))?;
        }
    }
    Some(())
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

/// Options follow the first of their items that must be covered once, so that each such item is
/// one step. The others go by their centre.
fn order_along(indexed: &IndexedMatrix, heights: &[f64], centres: &[f64]) -> Vec<u32> {
    let matrix = indexed.matrix;
    let hub_span = HUB_SPAN * span(centres.iter().copied());
    let leads = |item| {
        let centres = indexed.columns.get(item).iter().map(|m| centres[m.option as usize]);
        matrix.bounds(item) == Bounds::ONCE && span(centres) < hub_span
    };
    let leads: Vec<bool> = matrix.items().map(leads).collect();
    let place = |option| {
        let leaders = indexed.items_of(option).filter(|&item| leads[item as usize]);
        let first = leaders.min_by(|&a, &b| heights[a as usize].total_cmp(&heights[b as usize]));
        (first.map_or(centres[option as usize], |item| heights[item as usize]), first, option)
    };
    let mut places: Vec<_> = matrix.options().map(place).collect();
    places.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
    places.into_iter().map(|(_, _, option)| option).collect()
}

fn span(values: impl Iterator<Item = f64>) -> f64 {
    let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
    high - low
}
