//! One step of a sweep, as operations on packed keys.

use std::ops::Range;

use crate::base::Term;

/// Takes at most one of some options, then forgets the items that no later step touches.
pub(super) struct Step {
    /// The first move takes nothing.
    pub moves: Vec<Move>,
    /// One for each move and word of the key.
    pub masks: Vec<Masks>,
    /// For each move, the next one that may apply if its first word bars it.
    pub skips: Vec<u32>,
    /// A bit that rules out every move but the first.
    pub guard: Option<Field>,
    /// Counts of uses that must have reached a value by now, or never will reach their lower bound.
    pub minimums: Vec<(Field, u64)>,
    /// The bits that outlive the step.
    pub kept: Vec<u64>,
    /// The degrees that can still end up wanted.
    pub useful_degrees: Range<usize>,
    /// How many keys there could be after this and the later steps, all added up.
    pub states_ahead: f64,
    pub highest_degree: usize,
}

pub(super) struct Move {
    pub option: Option<u32>,
    pub term: Term,
    pub updates: Vec<(Field, Update)>,
}

/// A move needs the `barred` bits off and the `due` bits on, and turns on those of `set`.
#[derive(Clone, Copy, Default)]
pub(super) struct Masks {
    pub barred: u64,
    pub due: u64,
    pub set: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    pub word: usize,
    pub shift: u32,
    pub mask: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Update {
    Colour { colour: u64 },
    Count { most: u64 },
    CountUpTo { cap: u64 },
}

impl Field {
    #[inline(always)]
    fn get(self, key: &[u64]) -> u64 {
        (key[self.word] & self.mask) >> self.shift
    }
}

impl Update {
    /// False if the field does not allow it.
    #[inline(always)]
    fn apply(self, field: Field, key: &mut [u64]) -> bool {
        let old = field.get(key);
        let (is_allowed, new) = match self {
            Self::Colour { colour } => (old == 0 || old == colour, colour),
            Self::Count { most } => (old < most, old + 1),
            Self::CountUpTo { cap } => (true, cap.min(old + 1)),
        };
        key[field.word] ^= (old ^ new) << field.shift;
        is_allowed
    }
}

impl Step {
    /// Shows `visit` each key that `key` leads to. Returns how many moves it tried.
    #[inline(always)]
    pub fn for_each_move(
        &self,
        key: &[u64],
        next: &mut [u64],
        mut visit: impl FnMut(&[u64], &Move),
    ) -> usize {
        let words = next.len();
        let (key, kept) = (&key[..words], &self.kept[..words]);
        let is_guarded = self.guard.is_some_and(|guard| guard.get(key) != 0);
        let end = if is_guarded { 1 } else { self.moves.len() };
        let (mut index, mut tried) = (0, 0);
        while index < end {
            let masks = &self.masks[index * words..][..words];
            tried += 1;
            if key[0] & masks[0].barred != 0 {
                index = self.skips[index] as usize;
                continue;
            }
            let chosen = &self.moves[index];
            index += 1;
            if masks
                .iter()
                .zip(key)
                .any(|(masks, word)| word & masks.barred | !word & masks.due != 0)
            {
                continue;
            }
            (0..words).for_each(|word| next[word] = key[word] | masks[word].set);
            if chosen.updates.iter().all(|&(field, update)| update.apply(field, next))
                && self.minimums.iter().all(|&(field, least)| field.get(next) >= least)
            {
                next.iter_mut().zip(kept).for_each(|(word, kept)| *word &= kept);
                visit(next, chosen);
            }
        }
        tried
    }

    pub fn degrees_after(&self, before: Range<usize>) -> Range<usize> {
        let start = before.start.max(self.useful_degrees.start);
        start..(before.end + self.highest_degree).min(self.useful_degrees.end).max(start)
    }
}
