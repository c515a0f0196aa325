//! Grows the swept region by whichever frontier item widens the frontier least.

use std::mem::{replace, take};

use super::{PathSearch, SMOOTHING_GAIN};
use crate::engine::sweep::fields::FieldKind;

/// A growth is given up once its frontier has this many items, not counting rivalries, which merge.
const HOPELESS_WIDTH: usize = 160;
/// How many of the frontier's oldest items compete in each growth, which bounds the work of one choice. Each
/// starts where the one before ended, which mends a poor start. The last is breadth-first, and so finds the
/// diagonals of a grid whose rivalries merge.
const CANDIDATES: [usize; 3] = [200, 200, 1];
/// A diagonal has about three times the states of a row with as many bits, as its cells are no rivals.
const DIAGONAL_MARGIN: f64 = 1.5;

pub(super) fn propose(paths: &mut PathSearch) -> Option<()> {
    let indexed = paths.indexed;
    // Items with few options lie in corners.
    let mut starts: Vec<u32> = indexed.matrix.items().collect();
    starts.retain(|&item| indexed.kind(item) != FieldKind::None);
    starts.sort_by_key(|&item| indexed.columns.get(item).len());
    for candidates in CANDIDATES {
        let order = grow(&starts, candidates, paths)?;
        // Where one growth ends is a far end of the matrix, and so a good start for the next.
        let far_end = order.iter().rev().find_map(|&option| indexed.items_of(option).next())?;
        starts.insert(0, far_end);
        paths.consider(if candidates == 1 { DIAGONAL_MARGIN } else { 0.0 }, || order)?;
        paths.is_hopeless = paths.difficulty > SMOOTHING_GAIN * paths.effort.difficulty;
        (!paths.is_hopeless).then_some(())?;
    }
    Some(())
}

/// An order of all the options. Whenever the frontier is empty, growth goes on from the next of `starts`.
fn grow(starts: &[u32], candidates: usize, paths: &mut PathSearch) -> Option<Vec<u32>> {
    let (indexed, matrix) = (paths.indexed, paths.indexed.matrix);
    let options_of = |item: u32| indexed.columns.get(item).iter().map(|member| member.option);
    let (mut order, mut is_placed) = (Vec::new(), vec![false; matrix.option_count()]);
    // For each item, how many of its options are placed, and how many a candidate would place.
    let (mut placed, mut touches) = (vec![0; matrix.item_count()], vec![0; matrix.item_count()]);
    // The frontier has its oldest items first.
    let (mut frontier, mut touched) = (Vec::new(), Vec::new());
    for &start in starts {
        let mut next = Some(start);
        while let Some(item) = next {
            for option in options_of(item).filter(|&o| !replace(&mut is_placed[o as usize], true)) {
                order.push(option);
                for other in indexed.items_of(option) {
                    frontier.extend((placed[other as usize] == 0).then_some(other));
                    placed[other as usize] += 1;
                }
            }
            let mut work = frontier.len() as u64;
            frontier.retain(|&item| placed[item as usize] < options_of(item).len());
            let is_wide = |&&item: &&u32| indexed.kind(item) != FieldKind::Rivalry;
            paths.is_hopeless = frontier.iter().filter(is_wide).nth(HOPELESS_WIDTH).is_some();
            (!paths.is_hopeless).then_some(())?;
            // The frontier gains this many bits if all the options of the item come next.
            let widening = |&item: &u32| {
                work += 10 + options_of(item).len() as u64;
                let unplaced = options_of(item).filter(|&option| !is_placed[option as usize]);
                unplaced.flat_map(|option| indexed.items_of(option)).for_each(|other| {
                    touched.extend((touches[other as usize] == 0).then_some(other));
                    touches[other as usize] += 1;
                    work += 3;
                });
                let gain = |other: u32| {
                    let (before, added) =
                        (placed[other as usize], take(&mut touches[other as usize]));
                    let change = i64::from(before == 0)
                        - i64::from(before + added == options_of(other).len());
                    change * i64::from(indexed.kind(other).bits())
                };
                touched.drain(..).map(gain).sum::<i64>()
            };
            next = frontier.iter().copied().take(candidates).min_by_key(widening);
            paths.effort.charge(work)?;
        }
    }
    order.extend(matrix.options().filter(|&option| !is_placed[option as usize]));
    Some(order)
}
