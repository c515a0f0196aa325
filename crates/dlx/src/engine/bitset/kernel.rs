//! The inner loops of the bitset engine. A [`Kernel`] has them compiled for the instructions of a processor.
//!
//! A column is a set of options, `live.len()` words long. Columns lie in groups of [`LANES`], word
//! by word: `groups[g * words + w].0[lane]` is word `w` of column `g * LANES + lane`.

use std::array::from_fn;

use super::bits::mask;

pub(super) const LANES: usize = 4;

/// A word for each column of a group. It is aligned, so that no load spans two cache lines.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(32))]
pub(super) struct Lanes(pub [u64; LANES]);

/// Columns are numbered in the low bits of a rank, below the count, which is capped to fit.
const COLUMN_BITS: u32 = 16;
pub(super) const MOST_COLUMNS: usize = 1 << COLUMN_BITS;
const HIGHEST_SCORE: u32 = u16::MAX as u32;
pub(super) const MOST_OPTIONS: usize = u16::MAX as usize;

/// What the columns hold of the live options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scan {
    /// How many columns have any.
    pub nonempty: u32,
    /// The fewest that a nonempty column has, and the first such column.
    pub fewest: u32,
    pub column: u32,
}

pub(super) trait Kernel: Copy {
    /// Runs `body` compiled for this kernel's instructions, as far as it is inlined.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// The bits of `word` that `mask` selects, packed at the low end.
    fn extract(self, word: u64, mask: u64) -> u64;
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Kernel for Portable {
    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        let (mut rest, mut packed) = (word & mask, 0);
        while rest != 0 {
            let below = (rest & rest.wrapping_neg()) - 1;
            packed |= 1 << (mask & below).count_ones();
            rest &= rest - 1;
        }
        packed
    }
}

/// Writes each column's number of live options to `counts`, and sums them up.
#[inline(always)]
pub(super) fn scan(groups: &[Lanes], live: &[u64], counts: &mut [Lanes]) -> Scan {
    let (mut nonempty, mut least, mut columns) = ([0; LANES], [u32::MAX; LANES], [0, 1, 2, 3]);
    for (group, counts) in groups.chunks_exact(live.len()).zip(counts) {
        let mut count = [0; LANES];
        for (lanes, &word) in group.iter().zip(live) {
            count = from_fn(|lane| count[lane] + u64::from((lanes.0[lane] & word).count_ones()));
            keep_vectors_whole();
        }
        counts.0 = count;
        nonempty = from_fn(|lane| nonempty[lane] + u64::from(count[lane] > 0));
        // An empty column wraps to the highest rank.
        let rank =
            |lane: usize| (count[lane] as u32).wrapping_sub(1) << COLUMN_BITS | columns[lane];
        least = from_fn(|lane| least[lane].min(rank(lane)));
        columns = columns.map(|column| column + LANES as u32);
    }
    let (nonempty, rank) =
        (nonempty.iter().sum::<u64>(), least.into_iter().fold(u32::MAX, u32::min));
    Scan { nonempty: nonempty as u32, fewest: (rank >> COLUMN_BITS) + 1, column: rank & 0xffff }
}

/// The first nonempty column with the least count times factor.
#[inline(always)]
pub(super) fn best_column(counts: &[Lanes], factors: &[Lanes]) -> usize {
    let (mut least, mut columns) = ([u32::MAX; LANES], [0, 1, 2, 3]);
    for (counts, factors) in counts.iter().zip(factors) {
        least = from_fn(|lane| {
            let score = (counts.0[lane] as u32 * factors.0[lane] as u32).min(HIGHEST_SCORE);
            least[lane].min(score.wrapping_sub(1) << COLUMN_BITS | columns[lane])
        });
        columns = columns.map(|column| column + LANES as u32);
        keep_vectors_whole();
    }
    least.into_iter().fold(u32::MAX, u32::min) as usize % MOST_COLUMNS
}

/// Writes to `forced` the live options of the columns whose count is 1.
#[inline(always)]
pub(super) fn singles(groups: &[Lanes], live: &[u64], counts: &[Lanes], forced: &mut [u64]) {
    for (index, (forced, &word)) in forced.iter_mut().zip(live).enumerate() {
        let mut options = [0; LANES];
        for (group, counts) in groups.chunks_exact(live.len()).zip(counts) {
            options =
                from_fn(|lane| options[lane] | group[index].0[lane] & mask(counts.0[lane] == 1));
            keep_vectors_whole();
        }
        *forced = options.iter().fold(0, |all, lane| all | lane) & word;
    }
}

/// Makes the compiler use a vector for each turn of a loop. It would otherwise gather a word of
/// several turns into one vector, which is ten times slower.
#[inline(always)]
pub(super) fn keep_vectors_whole() {
    std::hint::black_box(());
}
