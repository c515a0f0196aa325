//! Divides a count into units, one for each orbit under the board's symmetries.
//!
//! The units and their order depend on the question alone: not on threads, processor or memory.

use std::collections::BinaryHeap;

use super::cells::{Cells, SIDE, ones};
use super::unit::{Queens, Unit};
use crate::Cell;

/// A unit with fewer estimated placements than this spends its time on listing the halves.
const SMALLEST_UNIT: f64 = 4e6;

/// This many units even out the threads, so no more queens are fixed beyond that.
const ENOUGH_UNITS: usize = 4096;

/// Assigning a column to a half loses no work, so such units may be smaller.
const SMALLEST_ASSIGNMENT: f64 = 2e3;

/// Each column that is assigned doubles the units.
const MOST_ASSIGNED: usize = 14;

/// The usual units are enough to even out this many shards.
const SHARDS_SERVED: u32 = 64;

/// Every shard lists all units, so there is a limit to their number.
const MOST_DOUBLINGS: u32 = 6;

impl Queens {
    /// The units for `count` shards, and for each unit the index of its shard.
    pub fn units_with_shards(&self, count: u32) -> (Vec<Unit>, Vec<u32>) {
        let units = self.units(count);
        let sizes: Vec<f64> = units.iter().map(|unit| self.size(unit)).collect();
        let mut by_size: Vec<usize> = (0..units.len()).collect();
        by_size.sort_by(|&a, &b| sizes[b].total_cmp(&sizes[a]));
        // The shards take turns in alternating order, so that none always gets the largest unit.
        let (turns, mut owners) =
            ((0..count).chain((0..count).rev()).cycle(), vec![0; units.len()]);
        by_size.into_iter().zip(turns).for_each(|(unit, owner)| owners[unit] = owner);
        (units, owners)
    }

    /// Units whose weighted counts add up to the whole count. They are finer for many shards.
    pub(super) fn units(&self, shards: u32) -> Vec<Unit> {
        let doublings = shards.div_ceil(SHARDS_SERVED).ilog2().min(MOST_DOUBLINGS) as usize;
        let work = self.open.estimate(self.window);
        let assigned = ((work / SMALLEST_ASSIGNMENT) as u64).max(1).ilog2() as usize;
        if assigned > 0 && self.open.is_filled_by(self.window.low) {
            self.assign_columns(assigned.min(MOST_ASSIGNED + doublings))
        } else {
            self.fix_queens(((work / SMALLEST_UNIT) as usize).min(ENOUGH_UNITS << doublings))
        }
    }

    /// For queens that fill every row and column: a unit says, for the central columns, in which
    /// half each has its queen. If a symmetry swaps the halves, it also fills the row between them.
    pub(super) fn assign_columns(&self, assigned: usize) -> Vec<Unit> {
        let width = self.sides[1];
        // A symmetry that keeps rows as rows is known by whether it swaps the halves, and mirrors them.
        let mut group = vec![(false, false)];
        let upright = self.symmetries.iter().filter(|transform| !transform.transposes());
        group.extend(upright.map(|transform| (transform.reverses(0), transform.reverses(1))));
        let transposes = group.len() <= self.symmetries.len();

        let (cut, half) = (self.open.middle(), self.window.low / 2);
        let fills_middle = self.window.low % 2 == 1 && group.iter().any(|&(swaps, _)| swaps);
        let middles: Vec<u32> =
            if fills_middle { ones(self.open.0[cut]).map(|at| 1 << at).collect() } else { vec![0] };
        let lower_rows = cut + usize::from(fills_middle)..SIDE;
        let lower_half = self.window.low - half - usize::from(fills_middle);
        let central = ones(self.open.columns())
            .filter(|column| (2 * column + 1).abs_diff(width) < assigned)
            .fold(0, |central, column| central | 1 << column);

        let mut assignments = Vec::new();
        for middle in middles {
            let columns = central & !middle;
            for upper in subsets(columns) {
                let lower = columns ^ upper;
                let counts = [upper, lower].map(|columns| columns.count_ones() as usize);
                let images = group.iter().map(|&(swaps, mirrors)| {
                    let image = [middle, if swaps { lower } else { upper }];
                    if mirrors {
                        image.map(|of| of.reverse_bits() >> (SIDE - width))
                    } else {
                        image
                    }
                });

                if counts[0] <= half
                    && counts[1] <= lower_half
                    && images.clone().all(|image| image >= [middle, upper])
                {
                    let weight = group.len() / images.filter(|&of| of == [middle, upper]).count();
                    assignments.push((middle, upper, lower, weight));
                }
            }
        }

        let unit = |(middle, upper, lower, weight): (u32, u32, u32, usize)| {
            let mut unit = Unit {
                required: self.open.within(cut..cut + 1, middle),
                forbidden: (self.open.within(0..cut, lower))
                    .union(&self.open.within(lower_rows.clone(), upper)),
                weight: weight as u32,
            };
            // The queens of the middle row and column are never equally far from the centre unless
            // they are one, and transposing swaps them: let the row's be the nearer.
            let distance = cut.abs_diff(middle.trailing_zeros() as usize);
            if fills_middle && transposes && distance > 0 {
                let nearer = self.open.within(cut - distance..cut + distance + 1, 1 << cut);
                unit.forbidden = unit.forbidden.union(&nearer);
                unit.weight *= 2;
            }
            unit
        };
        assignments.into_iter().map(unit).collect()
    }

    /// Divides the largest unit, again and again, until there are as many as wanted.
    pub(super) fn fix_queens(&self, wanted: usize) -> Vec<Unit> {
        let ranked = |unit: Unit| {
            let window = self.window.after(unit.required.len())?;
            let open = self.open_in(&unit);
            // Positive floats are ordered as their bits are.
            let work = if window.high == 0 { 0 } else { open.estimate(window).to_bits() };
            (open.room() >= window.low).then_some((work, unit))
        };
        let whole = Unit { required: Cells::default(), forbidden: Cells::default(), weight: 1 };
        let mut units: BinaryHeap<_> = ranked(whole).into_iter().collect();
        while units.len() < wanted && units.peek().is_some_and(|&(work, _)| work > 1f64.to_bits()) {
            let (_, largest) = units.pop().expect("the unit just seen");
            units.extend(self.divide(&largest).into_iter().filter_map(ranked));
        }
        units.into_sorted_vec().into_iter().rev().map(|(_, unit)| unit).collect()
    }

    /// Decides some central cells in every way: an orbit of the unit's own symmetries, or a whole
    /// row if it has none.
    fn divide(&self, unit: &Unit) -> Vec<Unit> {
        let open = self.open_in(unit);
        let mut group = self.symmetries.clone();
        group.retain(|transform| {
            open.iter().all(|cell| open.contains(transform.moves(cell, self.sides)))
        });
        let row = open.within(open.middle()..open.middle() + 1, u32::MAX);
        let off_centre = |cell: &Cell| (2 * cell.column() + 1).abs_diff(self.sides[1]);
        let decided = match row.iter().min_by_key(off_centre) {
            Some(cell) if !group.is_empty() => group
                .iter()
                .map(|transform| transform.moves(cell, self.sides))
                .chain([cell])
                .collect(),
            _ => row,
        };

        let mut choices = vec![Cells::default()];
        for cell in decided.iter() {
            let safe = choices.iter().filter(|queens| queens.safe_from(cell) == **queens);
            choices.extend(safe.map(|queens| queens.with(cell)).collect::<Vec<_>>());
        }
        let representative = |queens: Cells| {
            let images = group.iter().map(|transform| -> Cells {
                queens.iter().map(|cell| transform.moves(cell, self.sides)).collect()
            });
            let orbit = (group.len() + 1) / (images.clone().filter(|of| *of == queens).count() + 1);
            images.clone().all(|image| image >= queens).then(|| Unit {
                required: unit.required.union(&queens),
                forbidden: unit.forbidden.union(&decided.without(&queens)),
                weight: unit.weight * orbit as u32,
            })
        };
        choices.into_iter().filter_map(representative).collect()
    }
}

/// Every subset of the bits, ascending.
fn subsets(bits: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(0), move |&subset: &u32| {
        (subset != bits).then(|| subset.wrapping_sub(bits) & bits)
    })
}
