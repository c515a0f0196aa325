//! Searches a small problem where it lies, with no copy of its matrix.
//!
//! The other engines take several passes and dozens of allocations to start, which is far more than
//! an easy problem takes to solve. This one only gathers each item's options into a bit set of a few
//! words. It branches as the others do at first, on the earliest item with the fewest options, and
//! gives up once they would have been worth starting.
//!
//! An option that is taken stays live, so an item without a live option has always failed.

use std::array::from_fn;
use std::ops::Range;

use crate::instance::{Bounds, Matrix, PLAIN, Unit};

/// The pass that applies the clues would be lost too often on a larger matrix.
const LARGEST_SIZE: u64 = 8192;
/// The direct search gives up after `LEAST_STEPS` visits to items, and `STEPS_PER_PART` more for each
/// item, option and entry, because by then setting up an engine would have been cheaper.
const LEAST_STEPS: u64 = 1000;
const STEPS_PER_PART: u64 = 3;

/// What a search has found, if it did not give up.
#[derive(Default)]
pub(crate) struct Found {
    pub solutions: usize,
    pub nodes: u64,
}

/// Why a search ended before its tree did.
enum End {
    HasEnough,
    GaveUp,
}

struct Direct<'a, const WORDS: usize> {
    matrix: &'a Matrix,
    /// For each bit of a set, its option.
    options: &'a [u32],
    /// The set of each item.
    columns: Vec<[u64; WORDS]>,
    /// For each node of the path in turn, the items that may still need an option.
    open: Vec<u32>,
    path: Vec<u32>,
    steps: u64,
    wanted: usize,
    found: Found,
    visit: &'a mut dyn FnMut(&[u32]),
}

/// Shows `visit` the first `wanted` solutions of a unit of any matrix, or all if they are fewer. The
/// unit's lists must be ascending. `None` if the problem is not small, easy and free of colours and
/// bounds: then whatever `visit` has seen must be dropped.
pub(crate) fn search(
    matrix: &Matrix,
    unit: &Unit,
    wanted: usize,
    visit: &mut dyn FnMut(&[u32]),
) -> Option<Found> {
    let is_plain = |item| matches!(matrix.bounds(item), Bounds::ONCE | Bounds::AT_MOST_ONCE);
    if wanted == 0 || matrix.size() > LARGEST_SIZE || !matrix.items().all(is_plain) {
        return None;
    }
    let is_forbidden = |option: &u32| unit.forbidden.binary_search(option).is_ok();
    let mut is_used = vec![false; if unit.required.is_empty() { 0 } else { matrix.item_count() }];
    for option in &unit.required {
        for entry in matrix.entries(*option) {
            if entry.colour != PLAIN {
                return None;
            }
            if std::mem::replace(&mut is_used[entry.item as usize], true) || is_forbidden(option) {
                return Some(Found::default());
            }
        }
    }
    let is_used = |item: u32| is_used.get(item as usize) == Some(&true);
    let mut options = Vec::with_capacity(matrix.option_count());
    options.extend(matrix.options().filter(|option| {
        !matrix.entries(*option).iter().any(|entry| is_used(entry.item)) && !is_forbidden(option)
    }));
    let mut open = Vec::with_capacity(4 * matrix.item_count());
    open.extend(matrix.items().filter(|&item| matrix.bounds(item).least == 1 && !is_used(item)));
    let mut path = Vec::with_capacity(matrix.item_count());
    path.extend(&unit.required);
    let run = match options.len().div_ceil(64) {
        ..=1 => Direct::<1>::run,
        2 => Direct::<2>::run,
        3 => Direct::<3>::run,
        4 => Direct::<4>::run,
        5..=8 => Direct::<8>::run,
        _ => return None,
    };
    run(matrix, &options, open, path, wanted, visit)
}

impl<'a, const WORDS: usize> Direct<'a, WORDS> {
    fn run(
        matrix: &'a Matrix,
        options: &'a [u32],
        open: Vec<u32>,
        path: Vec<u32>,
        wanted: usize,
        visit: &'a mut dyn FnMut(&[u32]),
    ) -> Option<Found> {
        let mut columns = vec![[0; WORDS]; matrix.item_count()];
        for (bit, &option) in options.iter().enumerate() {
            let (mut has_column, mut has_colour) = (false, false);
            for entry in matrix.entries(option) {
                columns[entry.item as usize][bit / 64] |= 1 << (bit % 64);
                has_column |= matrix.bounds(entry.item).least == 1;
                has_colour |= entry.colour != PLAIN;
            }
            if has_colour || !has_column {
                return None;
            }
        }
        let (items, found) = (0..open.len(), Found::default());
        let mut direct =
            Self { matrix, options, columns, open, path, steps: 0, wanted, found, visit };
        match direct.descend([u64::MAX; WORDS], [0; WORDS], items) {
            Ok(()) | Err(End::HasEnough) => Some(direct.found),
            Err(End::GaveUp) => None,
        }
    }

    /// Searches below a node whose `items` are the last in `open`.
    fn descend(
        &mut self,
        mut live: [u64; WORDS],
        mut taken: [u64; WORDS],
        mut items: Range<usize>,
    ) -> Result<(), End> {
        if !self.settle(&mut live, &mut taken, &mut items) {
            return Ok(());
        }
        self.open.truncate(items.end);
        let Some(branches) = self.shortest_column(live, items.clone()) else {
            self.steps += self.path.len() as u64;
            (self.visit)(&self.path);
            self.found.solutions += 1;
            return if self.found.solutions < self.wanted { Ok(()) } else { Err(End::HasEnough) };
        };
        let path_len = self.path.len();
        for (word, mut rest) in branches.into_iter().enumerate() {
            while rest != 0 {
                if self.steps > LEAST_STEPS + STEPS_PER_PART * self.matrix.size() {
                    return Err(End::GaveUp);
                }
                self.found.nodes += 1;
                let (mut live, mut taken) = (live, taken);
                let option = from_fn(|at| if at == word { rest & rest.wrapping_neg() } else { 0 });
                self.take(option, &mut live, &mut taken);
                self.open.extend_from_within(items.clone());
                self.descend(live, taken, items.end..self.open.len())?;
                self.open.truncate(items.end);
                self.path.truncate(path_len);
                rest &= rest - 1;
            }
        }
        Ok(())
    }

    /// Takes forced options, and narrows `items` to those with a choice. False at a dead end.
    #[inline(always)]
    fn settle(
        &mut self,
        live: &mut [u64; WORDS],
        taken: &mut [u64; WORDS],
        items: &mut Range<usize>,
    ) -> bool {
        loop {
            let (path_len, mut end) = (self.path.len(), items.start);
            self.steps += items.len() as u64;
            for at in items.clone() {
                let item = self.open[at];
                let own: [u64; WORDS] =
                    from_fn(|word| self.columns[item as usize][word] & live[word]);
                let (any, twice) =
                    own.iter().fold((0, 0), |(any, twice), own| (any | own, twice | any & own));
                let has_choice = twice | any & any.wrapping_sub(1) != 0;
                let is_covered = (0..WORDS).fold(0, |all, word| all | own[word] & taken[word]) != 0;
                self.open[end] = item;
                end += usize::from(has_choice);
                if !(has_choice | is_covered) {
                    if any == 0 {
                        return false;
                    }
                    self.take(own, live, taken);
                }
            }
            items.end = end;
            if self.path.len() == path_len {
                return true;
            }
        }
    }

    /// The live options of the first item that has the fewest.
    fn shortest_column(&self, live: [u64; WORDS], items: Range<usize>) -> Option<[u64; WORDS]> {
        let (mut shortest, mut fewest) = (None, u32::MAX);
        for &item in &self.open[items] {
            let own: [u64; WORDS] = from_fn(|word| self.columns[item as usize][word] & live[word]);
            let count = own.iter().map(|word| word.count_ones()).sum();
            if count < fewest {
                (shortest, fewest) = (Some(own), count);
            }
            if count == 2 {
                break;
            }
        }
        shortest
    }

    /// Takes the one option of a set.
    #[inline(always)]
    fn take(&mut self, set: [u64; WORDS], live: &mut [u64; WORDS], taken: &mut [u64; WORDS]) {
        let word: usize = (0..WORDS).map(|word| word * usize::from(set[word] != 0)).sum();
        let option = self.options[64 * word + set[word].trailing_zeros() as usize];
        self.path.push(option);
        for entry in self.matrix.entries(option) {
            let column = &self.columns[entry.item as usize];
            *live = from_fn(|word| live[word] & !column[word]);
        }
        *live = from_fn(|word| live[word] | set[word]);
        *taken = from_fn(|word| taken[word] | set[word]);
    }
}
