//! One step of a sweep, as operations on packed keys.

use std::cmp::Ordering;

use super::layout::Place;
use super::relabel::Relabelling;
use crate::base::Term;
use crate::engine::sweep::batch::Batch;

/// With at most this many moves, it is quicker to try all of them than to skip some.
const FEW_MOVES: usize = 6;

/// Takes at most one of some options, then forgets the fields that close.
///
/// The lists have an entry for each move. The first move takes nothing.
pub(in crate::engine::sweep) struct Step {
    pub options: Vec<Option<u32>>,
    pub terms: Vec<Term>,
    /// One for each word of the key, too.
    masks: Vec<Masks>,
    /// The list is empty if masks say everything.
    updates: Vec<Vec<(Place, Update)>>,
    /// The next move that may apply if its first word bars this one.
    skips: Vec<u32>,
    /// Bits of one word that each rule out every move but the first.
    guard: Option<Place>,
    /// Counts of uses that must have reached a value by now.
    minimums: Vec<(Place, u64)>,
    /// One for each graph in which an option has a vertex.
    pub(super) relabellings: Vec<Relabelling>,
}

#[derive(Clone)]
pub(super) struct Move {
    pub option: Option<u32>,
    pub term: Term,
    pub masks: Vec<Masks>,
    pub updates: Vec<(Place, Update)>,
}

/// A move needs the `barred` bits off and the `due` bits on. It turns off those that are not
/// `kept`, and then turns on those of `set`.
#[derive(Clone, Copy)]
pub(in crate::engine::sweep) struct Masks {
    pub barred: u64,
    pub due: u64,
    pub kept: u64,
    pub set: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Update {
    Colour {
        colour: u64,
    },
    /// A count may not pass `most`, and stays at `cap` once it is there.
    Count {
        most: u64,
        cap: u64,
    },
}

impl Move {
    pub fn nothing(key_words: usize) -> Self {
        let masks = vec![Masks { barred: 0, due: 0, kept: u64::MAX, set: 0 }; key_words];
        Self { option: None, term: Term::ONE, masks, updates: Vec::new() }
    }
}

impl Masks {
    #[inline(always)]
    pub fn allow(self, word: u64) -> bool {
        word & (self.barred | self.due) == self.due
    }
}

impl Update {
    /// False if the field does not allow it.
    #[inline(always)]
    fn apply(self, place: Place, key: &mut [u64]) -> bool {
        let old = place.get(key);
        let (is_allowed, new) = match self {
            Self::Colour { colour } => (old == 0 || old == colour, colour),
            Self::Count { most, cap } => (old < most, cap.min(old + 1)),
        };
        place.set(key, new);
        is_allowed
    }
}

impl Step {
    pub(super) fn new(nothing: Move, mut moves: Vec<Move>, minimums: Vec<(Place, u64)>) -> Self {
        let barred = |taking: &Move| taking.masks[0].barred;
        let common_in =
            |word: usize| moves.iter().fold(u64::MAX, |all, m| all & m.masks[word].barred);
        let mut words =
            (0..nothing.masks.len()).map(|word| Place { word, shift: 0, mask: common_in(word) });
        let (guard, common) = (words.find(|place| place.mask != 0), common_in(0));
        moves.sort_by(|a, b| in_dictionary_order(barred(a) ^ common, barred(b) ^ common));
        moves.insert(0, nothing);
        let has_updates = !minimums.is_empty() || moves.iter().any(|m| !m.updates.is_empty());
        Self {
            options: moves.iter().map(|taking| taking.option).collect(),
            terms: moves.iter().map(|taking| taking.term).collect(),
            masks: moves.iter().flat_map(|taking| &taking.masks).copied().collect(),
            skips: skips(&moves.iter().map(barred).collect::<Vec<_>>()),
            updates: moves.into_iter().filter(|_| has_updates).map(|m| m.updates).collect(),
            guard,
            minimums,
            relabellings: Vec::new(),
        }
    }

    /// The step that changes no key, and so only merges equal ones.
    pub fn identity(key_words: usize) -> Self {
        Self::new(Move::nothing(key_words), Vec::new(), Vec::new())
    }

    /// A bound on the total weight of the choices that one state allows.
    pub fn most_ways(&self) -> u128 {
        let taking = self.terms.iter().zip(&self.options).filter(|(_, option)| option.is_some());
        let weight: u128 = taking.map(|(term, _)| u128::from(term.weight)).sum();
        // If taking nothing needs a bit that rules out the other moves, no state allows both.
        let is_apart = self.guard.is_some_and(|of| of.mask & self.masks[of.word].due != 0);
        if is_apart { weight.max(1) } else { weight + 1 }
    }

    /// Fills `batch` with the transitions of the states from `first` on. Returns the next state,
    /// and how many moves it tried.
    pub fn expand(&self, keys: &[u64], first: usize, batch: &mut Batch) -> (usize, usize) {
        match (batch.key_words, &self.relabellings[..]) {
            (1, []) if self.masks.len() <= FEW_MOVES && self.updates.is_empty() => {
                let keys = &keys[first..keys.len().min(first + batch.size.div_ceil(2))];
                for (label, &masks) in (0..).zip(&self.masks) {
                    batch.push_allowed(first as u32, keys, label, masks);
                }
                (first + keys.len(), keys.len() * self.masks.len() / 2)
            }
            (1, []) => self.expand_in(keys, first, batch, &mut [0; 1], &[]),
            (2, []) => self.expand_in(keys, first, batch, &mut [0; 2], &[]),
            (2, graphs) => self.expand_in(keys, first, batch, &mut [0; 2], graphs),
            (3, graphs) => self.expand_in(keys, first, batch, &mut [0; 3], graphs),
            (words, graphs) => self.expand_in(keys, first, batch, &mut vec![0; words], graphs),
        }
    }

    #[inline(always)]
    fn expand_in(
        &self,
        keys: &[u64],
        first: usize,
        batch: &mut Batch,
        next: &mut [u64],
        graphs: &[Relabelling],
    ) -> (usize, usize) {
        let words = next.len();
        let (mut state, mut tried) = (first, 0);
        while state * words < keys.len() && !batch.is_full(tried) {
            let key = &keys[state * words..][..words];
            let is_guarded = self.guard.is_some_and(|guard| guard.get(key) != 0);
            let (mut index, end) = (0, if is_guarded { 1 } else { self.skips.len() });
            while index < end {
                let masks = &self.masks[index * words..][..words];
                tried += 1;
                if key[0] & masks[0].barred != 0 {
                    index = self.skips[index] as usize;
                    continue;
                }
                next.copy_from_slice(key);
                if masks.iter().zip(key).all(|(masks, &word)| masks.allow(word))
                    && self.updates.get(index).is_none_or(|updates| {
                        updates.iter().all(|&(place, update)| update.apply(place, next))
                            && self.minimums.iter().all(|&(place, least)| place.get(next) >= least)
                    })
                    && graphs.iter().all(|graph| graph.apply(index, next))
                {
                    next.iter_mut().zip(masks).for_each(|(word, m)| *word = *word & m.kept | m.set);
                    batch.push(state, index as u32, next);
                }
                index += 1;
            }
            state += 1;
        }
        (state, tried)
    }
}

/// Orders sets as words whose letters are their members, so that supersets follow a set closely.
fn in_dictionary_order(a: u64, b: u64) -> Ordering {
    let first_difference = (a ^ b) & (a ^ b).wrapping_neg();
    let rest = |set: u64| set & first_difference.wrapping_neg();
    (rest(a) != 0, rest(a) & first_difference == 0)
        .cmp(&(rest(b) != 0, rest(b) & first_difference == 0))
}

/// For each set, the position of the next one that is not a superset of it.
fn skips(sets: &[u64]) -> Vec<u32> {
    let mut skips = vec![0; sets.len()];
    for (index, &set) in sets.iter().enumerate().rev() {
        let mut next = index + 1;
        while sets.get(next).is_some_and(|later| later & set == set) {
            next = skips[next] as usize;
        }
        skips[index] = next as u32;
    }
    skips
}
