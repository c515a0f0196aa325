//! The half of a symmetric matrix that a sweep needs to count the whole.
//!
//! A *mirror* is a symmetry that is its own inverse. It exchanges the *near* options with the *far* ones,
//! which have no item in common with them, and permutes the *middle* options that are left. The half has the
//! near and the middle options, and its last table holds `ways(m)` for each set `m` of middle options.
//! The far options complete `m` in `ways(mirror(m))` ways, so the *fold* adds up the products of the two.

use crate::base::Random;
use crate::instance::{Bounds, Entry, Instance, Matrix, PLAIN};

/// The sets of middle options are estimated from this many random ones.
const PROBES: u32 = 64;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Near,
    Middle,
    Far,
}

pub(super) struct Half {
    /// The options are in the order of the sweep. The last is never swept, and only keeps the records open.
    pub instance: Instance,
    /// For each middle option, the item that records whether it is taken, and that of its image.
    pub records: Vec<[u32; 2]>,
    /// An estimate of the most states that the last table can have.
    pub states: f64,
}

impl Half {
    /// The near options are as many of the first in the `mirror` as stay apart from their images.
    pub fn new(matrix: &Matrix, mirror: &[[u32; 2]]) -> Self {
        let items = |option: u32| matrix.entries(option).iter().map(|entry| entry.item as usize);
        let mut sides = vec![Side::Middle; mirror.len()];
        let mut is_far = vec![false; matrix.item_count()];
        for &[option, image] in mirror {
            let is_own = |item: usize| !is_far[item] && items(image).all(|other| other != item);
            if sides[option as usize] == Side::Middle
                && image != option
                && items(option).all(is_own)
            {
                (sides[option as usize], sides[image as usize]) = (Side::Near, Side::Far);
                items(image).for_each(|item| is_far[item] = true);
            }
        }
        let (mut half, mut record_of) = (Matrix::new(), vec![None; mirror.len()]);
        matrix.items().for_each(|item| _ = half.push_item(matrix.bounds(item)));
        for &[option, _] in mirror.iter().filter(|of| sides[of[0] as usize] != Side::Far) {
            let is_middle = sides[option as usize] == Side::Middle;
            let record = is_middle.then(|| half.push_item(Bounds { least: 1, most: u32::MAX }));
            record_of[option as usize] = record;
            // The items of the far options are checked in the mirror image.
            let near = matrix.entries(option).iter().filter(|entry| !is_far[entry.item as usize]);
            half.push_option(near.copied().chain(record.map(Entry::plain)));
        }
        half.push_option(record_of.iter().flatten().map(|&record| Entry::plain(record)));
        let pair =
            |&[own, image]: &[u32; 2]| record_of[own as usize].zip(record_of[image as usize]);
        let records = mirror.iter().filter_map(pair).map(Into::into).collect();
        let middle = matrix.options().filter(|&option| sides[option as usize] == Side::Middle);
        Self { instance: Instance::new(half), records, states: sets_that_fit(matrix, middle) }
    }
}

/// Knuth's estimate of how many sets of these options keep within the upper bounds of the items.
fn sets_that_fit(matrix: &Matrix, options: impl Iterator<Item = u32> + Clone) -> f64 {
    let mut random = Random::new(0);
    let mut probe = || {
        let mut room = Vec::from_iter(matrix.items().map(|item| matrix.bounds(item).most));
        options.clone().fold(1.0, |sets, option| {
            let plain = matrix.entries(option).iter().filter(|entry| entry.colour == PLAIN);
            let fits = plain.clone().all(|entry| room[entry.item as usize] > 0);
            if fits && random.below(2) == 0 {
                plain.for_each(|entry| room[entry.item as usize] -= 1);
            }
            if fits { 2.0 * sets } else { sets }
        })
    };
    (0..PROBES).map(|_| probe()).sum::<f64>() / f64::from(PROBES)
}
