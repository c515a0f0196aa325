//! Up to seven rooks on a board of any density, in at most cubic time.
//!
//! Drop k labelled rooks on any squares, and sieve out those that share a line by Möbius inversion
//! over a partition of the rooks into rows and another into columns. Each pair of partitions is a
//! *pattern*: a bipartite graph with an edge for each rook. What remains is to count the maps of
//! each pattern into the board, and with at most seven edges that takes only matrix products.

mod maps;

use std::collections::BTreeMap;

use dlx::{Limits, StopReason};
use num_bigint::{BigInt, BigUint};

use super::grid::Grid;
use crate::count::factorial::factorial;
use crate::count::parallel::Progress;
use crate::count::window::Window;

/// A pattern has an edge for each rook, and matrix products count its maps only up to this many.
const MOST_ROOKS: usize = 7;

/// Up to this many rooks every pattern is a forest, which needs no matrix.
const MOST_ROOKS_WITHOUT_CYCLES: usize = 3;

/// A matrix entry counts maps of at most five vertices, so with this side it fits 64 bits.
const LONGEST_SIDE: usize = 1 << 12;

/// A connected pattern: for each of its rows, the columns that it meets, as bits.
type Pattern = Vec<u8>;

pub(super) fn cost(grid: &Grid, window: Window, limits: &Limits) -> Option<f64> {
    let (rows, columns) = (grid.rows.len() as f64, grid.columns as f64);
    let bytes = 8.0 * rows * (2.0 * rows + 8.0 * columns);
    let has_matrices = grid.rows.len() <= LONGEST_SIDE && bytes <= limits.memory_bytes() as f64;
    let most_rooks = if has_matrices { MOST_ROOKS } else { MOST_ROOKS_WITHOUT_CYCLES };
    (!grid.is_weighted() && window.high <= most_rooks).then(|| {
        let past_cycles = window.high.checked_sub(MOST_ROOKS_WITHOUT_CYCLES + 1);
        let products = past_cycles.map_or(0.0, |rooks| 4.5f64.powi(rooks as i32));
        let patterns = 3f64.powi(window.high as i32);
        patterns * (patterns * 20.0 + grid.square_count() as f64)
            + products * rows * columns.powi(2)
    })
}

pub(super) fn count(
    grid: &Grid,
    window: Window,
    limits: &Limits,
) -> Result<Vec<BigUint>, StopReason> {
    let mut known = BTreeMap::new();
    let mut counts = Vec::new();
    for rooks in window.sizes() {
        let mut labelled = BigInt::ZERO;
        let patterns = patterns(rooks);
        // The patterns of the most rooks take nearly all the time.
        let limits = &limits.start_part(1, window.high - rooks);
        let progress = Progress::new(limits, patterns.len() as f64);
        for (parts, coefficient) in patterns {
            progress.add(1.0);
            let mut term = BigInt::from(coefficient);
            for part in parts {
                if !known.contains_key(&part) {
                    known.insert(part.clone(), maps::count(&part, grid, limits)?);
                }
                term *= known[&part];
            }
            labelled += term;
        }
        counts.push(labelled.magnitude() / factorial(rooks));
    }
    Ok(counts)
}

/// Each pattern, as its connected parts, with its coefficient in the sieve.
fn patterns(rooks: usize) -> BTreeMap<Vec<Pattern>, i64> {
    let partitions = partitions(rooks);
    // Relabelling the rooks changes no pattern, so one partition into rows serves for each shape.
    let mut shapes = BTreeMap::<Vec<usize>, (&Vec<u8>, i64)>::new();
    for (blocks, mobius) in &partitions {
        let mut sizes = vec![0; rooks];
        blocks.iter().for_each(|&block| sizes[usize::from(block)] += 1);
        sizes.sort_unstable();
        shapes.entry(sizes).or_insert((blocks, 0)).1 += mobius;
    }
    let mut patterns = BTreeMap::new();
    for (row_of, of_rows) in shapes.into_values() {
        for (column_of, of_columns) in &partitions {
            let mut rows = vec![0; rooks];
            for (&row, column) in row_of.iter().zip(column_of) {
                rows[usize::from(row)] |= 1 << column;
            }
            *patterns.entry(connected_parts(rows)).or_default() += of_rows * of_columns;
        }
    }
    patterns
}

/// Every partition, as the block of each rook, with its Möbius value: the product over the blocks
/// of (-1)^(size-1) (size-1)!.
fn partitions(rooks: usize) -> Vec<(Vec<u8>, i64)> {
    let mut all = vec![(Vec::new(), 1)];
    for _ in 0..rooks {
        let mut longer = Vec::new();
        for (blocks, mobius) in all {
            for block in 0..=blocks.iter().max().map_or(0, |last| last + 1) {
                let size = blocks.iter().filter(|&&of| of == block).count() as i64;
                let factor = if size == 0 { 1 } else { -size };
                longer.push(([&blocks[..], &[block]].concat(), mobius * factor));
            }
        }
        all = longer;
    }
    all
}

fn connected_parts(mut rows: Vec<u8>) -> Vec<Pattern> {
    rows.retain(|&row| row != 0);
    let mut parts = Vec::new();
    while let Some(&first) = rows.first() {
        let spread = |columns: u8, _| {
            rows.iter().filter(|&row| row & columns != 0).fold(columns, |all, row| all | row)
        };
        let columns = rows.iter().fold(first, spread);
        parts.push(standard_form(rows.extract_if(.., |row| *row & columns != 0).collect()));
    }
    parts.sort_unstable();
    parts
}

/// Renumbers the lines by what they meet, so that most patterns of one shape become equal. Those
/// that stay apart are merely counted twice.
fn standard_form(rows: Pattern) -> Pattern {
    let sorted_transpose = |lines: &[u8]| {
        let across = |bit: u8| {
            lines.iter().enumerate().fold(0, |set, (index, line)| set | (line >> bit & 1) << index)
        };
        let mut transposed: Vec<u8> = (0..8).map(across).filter(|&set| set != 0).collect();
        let meets = |set: u8| -> u32 {
            let met = (0..lines.len()).filter(|index| set >> index & 1 == 1);
            met.map(|index| 1 << (3 * lines[index].count_ones())).sum()
        };
        transposed.sort_by_key(|&set| (set.count_ones(), meets(set), set));
        transposed
    };
    (0..4).fold(rows, |lines, _| sorted_transpose(&lines))
}
