//! Draws the matrix in space, and sweeps it with a plane.
//!
//! The coordinates are the slowest modes of a random walk from item to option to item, found by
//! subspace iteration with Chebyshev filters. For a grid they are its axes, up to a rotation, so
//! what remains is to find the direction in which to move the plane.

use std::array::from_fn;
use std::f64::consts::TAU;

use super::PathSearch;
use crate::base::Random;
use crate::engine::sweep::fields::IndexedMatrix;
use crate::instance::Bounds;

/// Three axes, and one more mode that tells how much to filter out.
const MODES: usize = 4;
type Point = [f64; MODES];
type Direction = [f64; 3];

/// The number of filters and their degree are modest, as the drawing only has to rank the items.
const FILTERS: usize = 12;
const FILTER_DEGREE: usize = 12;
/// Where even the slowest mode keeps less than this in a step, the matrix has no shape.
const LEAST_PERSISTENCE: f64 = 0.5;
/// Directions are tried 15° apart, and the best is then refined by steps that halve.
const COARSE_DIRECTIONS: u32 = 24;
const REFINEMENTS: usize = 6;
/// An item whose options span this much of the drawing, such as a piece, has no place in it.
const HUB_SPAN: f64 = 0.85;

pub(super) fn propose(paths: &mut PathSearch) -> Option<()> {
    let indexed = paths.indexed;
    let points = draw(paths)?;
    let mut difficulty_along = |direction: Direction| {
        Some((paths.consider(0.0, || order_along(indexed, &points, direction))?, direction))
    };
    let better = |a: (f64, Direction), b: (f64, Direction)| if b.0 < a.0 { b } else { a };

    let mut best = (f64::INFINITY, [0.0; 3]);
    for turn in 0..COARSE_DIRECTIONS {
        // A slight tilt orders the cells within a row; the long axis comes first.
        let angle =
            TAU * f64::from(turn * 7 % COARSE_DIRECTIONS) / f64::from(COARSE_DIRECTIONS) + 0.02;
        best = better(best, difficulty_along([angle.cos(), angle.sin(), 0.002])?);
    }
    let mut nudge = 0.25;
    for _ in 0..REFINEMENTS {
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let mut direction = best.1;
            direction[axis] += sign * nudge;
            best = better(best, difficulty_along(direction)?);
        }
        nudge /= 2.0;
    }
    Some(())
}

/// Options follow the first of their items that must be covered once, so that each such item is
/// one step. The others go by their centre.
fn order_along(indexed: &IndexedMatrix, points: &[Point], direction: Direction) -> Vec<u32> {
    let matrix = indexed.matrix;
    let height = |point: &Point| point.iter().zip(direction).map(|(x, d)| x * d).sum();
    let heights: Vec<f64> = points.iter().map(height).collect();
    let centre = |option| {
        let items = indexed.items_of(option);
        items.clone().map(|item| heights[item as usize]).sum::<f64>() / items.count().max(1) as f64
    };
    let centres: Vec<f64> = matrix.options().map(centre).collect();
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

/// A point for each item.
fn draw(paths: &mut PathSearch) -> Option<Vec<Point>> {
    let indexed = paths.indexed;
    let mut degrees = vec![0.0; indexed.matrix.item_count()];
    let entries = indexed.matrix.options().flat_map(|option| indexed.items_of(option));
    entries.for_each(|item| degrees[item as usize] += 1.0);
    let mut random = Random::new(0);
    let mut points: Vec<Point> =
        degrees.iter().map(|_| from_fn(|_| random.word() as f64)).collect();
    orthonormalise(&mut points, &degrees);

    for filter in 0..FILTERS {
        paths.effort.charge(3 * FILTER_DEGREE as u64 * indexed.matrix.size())?;
        let mut walked = walk(indexed, &points, &degrees);
        if filter > 0 && dot(&points, 0, &walked, 0, &degrees) < LEAST_PERSISTENCE {
            return None;
        }
        // Damp every mode that fades faster than the last one kept.
        let fading = dot(&points, MODES - 1, &walked, MODES - 1, &degrees).clamp(0.8, 0.9999);
        let mut previous = vec![[0.0; MODES]; points.len()];
        for degree in 0..FILTER_DEGREE {
            let factor = if degree == 0 { 1.0 } else { 2.0 };
            for ((previous, point), walked) in previous.iter_mut().zip(&points).zip(&walked) {
                *previous =
                    from_fn(|m| factor * (2.0 * walked[m] / fading - point[m]) - previous[m]);
            }
            std::mem::swap(&mut previous, &mut points);
            walked = walk(indexed, &points, &degrees);
        }
        orthonormalise(&mut points, &degrees);
    }
    Some(points)
}

/// Moves each item to the mean of its options' centres.
fn walk(indexed: &IndexedMatrix, points: &[Point], degrees: &[f64]) -> Vec<Point> {
    let mut sums = vec![[0.0; MODES]; points.len()];
    for items in indexed.matrix.options().map(|option| indexed.items_of(option)) {
        let (mut sum, mut count) = ([0.0; MODES], 0.0);
        for item in items.clone() {
            (sum, count) = (from_fn(|m| sum[m] + points[item as usize][m]), count + 1.0);
        }
        let centre = sum.map(|x| x / count);
        for item in items {
            sums[item as usize] = from_fn(|m| sums[item as usize][m] + centre[m]);
        }
    }
    sums.iter().zip(degrees).map(|(sum, degree)| sum.map(|x| x / degree.max(1.0))).collect()
}

fn dot(a: &[Point], a_mode: usize, b: &[Point], b_mode: usize, degrees: &[f64]) -> f64 {
    a.iter().zip(b).zip(degrees).map(|((a, b), degree)| a[a_mode] * b[b_mode] * degree).sum()
}

/// Gram–Schmidt, also against the constant mode, which says nothing.
fn orthonormalise(points: &mut [Point], degrees: &[f64]) {
    let total = degrees.iter().sum::<f64>().max(1.0);
    for mode in 0..MODES {
        let mean =
            points.iter().zip(degrees).map(|(p, degree)| p[mode] * degree).sum::<f64>() / total;
        points.iter_mut().for_each(|point| point[mode] -= mean);
        for earlier in 0..mode {
            let overlap = dot(points, mode, points, earlier, degrees);
            points.iter_mut().for_each(|point| point[mode] -= overlap * point[earlier]);
        }
        let length = dot(points, mode, points, mode, degrees).sqrt().max(f64::MIN_POSITIVE);
        points.iter_mut().for_each(|point| point[mode] /= length);
    }
}
