//! Compiles an order into steps that work on packed keys.

use std::ops::Range;

use super::frontier::{Frontier, Memory, Terrain};
use crate::Term;
use crate::counting::Question;
use crate::matrix::{Entry, Lists, PLAIN};

pub(crate) struct Plan {
    pub(super) key_words: usize,
    pub(super) steps: Vec<Step>,
}

/// Takes at most one of some options, then forgets the items that no later step touches.
pub(super) struct Step {
    /// The first move takes nothing.
    moves: Vec<Move>,
    /// One for each move and word of the key.
    masks: Vec<Masks>,
    /// A bit that rules out every move but the first.
    guard: Option<Field>,
    /// Tallies that must have reached a value by now, or never will reach their lower bound.
    minimums: Vec<(Field, u64)>,
    /// The bits that outlive the step.
    kept: Vec<u64>,
    /// The degrees that can still end up wanted.
    useful_degrees: Range<usize>,
    highest_degree: usize,
}

pub(super) struct Move {
    pub option: Option<u32>,
    pub term: Term,
    updates: Vec<(Field, Update)>,
}

/// A move applies where `key & care == want`, and turns on the bits of `set`.
#[derive(Clone, Copy, Default)]
struct Masks {
    care: u64,
    want: u64,
    set: u64,
}

#[derive(Clone, Copy, Default)]
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
}

#[derive(Clone, Copy)]
enum Update {
    Paint { colour: u64 },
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
            Self::Paint { colour } => (old == 0 || old == colour, colour),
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
        let moves = if is_guarded { &self.moves[..1] } else { &self.moves[..] };
        for (chosen, masks) in moves.iter().zip(self.masks.chunks_exact(words)) {
            if masks.iter().zip(key).any(|(masks, word)| word & masks.care != masks.want) {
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
        moves.len()
    }

    pub fn degrees_after(&self, before: Range<usize>) -> Range<usize> {
        let start = before.start.max(self.useful_degrees.start);
        start..(before.end + self.highest_degree).min(self.useful_degrees.end).max(start)
    }
}

impl Plan {
    /// `None` if the keys would pass `most_words`, or the plan itself `most_bytes`.
    pub fn new(
        question: &Question,
        order: &[u32],
        most_words: usize,
        most_bytes: u64,
    ) -> Option<Self> {
        let terrain = Terrain::new(&question.matrix, question.counter);
        let frontier = terrain.frontier(order);
        let by_step = |end: fn((u32, u32)) -> u32| {
            let stays = (0..).zip(&frontier.stays);
            let ends = stays.filter_map(move |(item, stay)| Some((end((*stay)?), item)));
            Lists::grouped(frontier.steps.len(), ends)
        };
        let (arrivals, departures) = (by_step(|stay| stay.0), by_step(|stay| stay.1));
        let (fields, key_words) = allocate_fields(&terrain, &arrivals, &departures, most_words)?;
        if 64 * (key_words as u64 - 1) * order.len() as u64 > most_bytes {
            return None;
        }
        let remaining = terrain.columns.iter().map(|members| members.len() as u32).collect();
        let mut compiler =
            Compiler { question, terrain, frontier: &frontier, fields, key_words, remaining };
        let steps = frontier.steps.iter().zip(departures.iter());
        let mut steps: Vec<_> = steps
            .map(|((positions, guard), leaving)| {
                compiler.step(&order[positions.clone()], *guard, leaving)
            })
            .collect();

        let mut wanted = question.wanted_degrees();
        for step in steps.iter_mut().rev() {
            step.useful_degrees = wanted.clone();
            wanted.start = wanted.start.saturating_sub(step.highest_degree);
        }
        Some(Self { key_words, steps })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.steps.iter().map(|step| size_of_val(&step.masks[..]) as u64).sum()
    }
}

/// Gives each item some bits of one word of the key for its stay. Also returns the key's length.
fn allocate_fields(
    terrain: &Terrain,
    arrivals: &Lists<u32>,
    departures: &Lists<u32>,
    most_words: usize,
) -> Option<(Vec<Field>, usize)> {
    let mut fields = vec![Field::default(); terrain.matrix.item_count()];
    let mut taken = vec![0u64];
    for (arriving, leaving) in arrivals.iter().zip(departures.iter()) {
        for &item in arriving {
            let bits = terrain.memory(item).bits();
            let gaps = |word: u64| (0..bits).fold(u64::MAX, |gaps, bit| gaps & (!word >> bit));
            let word = taken.iter().position(|&word| gaps(word) != 0).unwrap_or(taken.len());
            if word >= most_words {
                return None;
            }
            taken.resize(taken.len().max(word + 1), 0);
            let shift = gaps(taken[word]).trailing_zeros();
            let mask = ((1 << bits) - 1) << shift;
            taken[word] |= mask;
            fields[item as usize] = Field { word, shift, mask };
        }
        for field in leaving.iter().map(|&item| fields[item as usize]) {
            taken[field.word] &= !field.mask;
        }
    }
    Some((fields, taken.len()))
}

struct Compiler<'a> {
    question: &'a Question,
    terrain: Terrain<'a>,
    frontier: &'a Frontier,
    fields: Vec<Field>,
    key_words: usize,
    /// For each item, its options in the steps not yet compiled.
    remaining: Vec<u32>,
}

impl Compiler<'_> {
    fn step(&mut self, options: &[u32], guard: Option<u32>, leaving: &[u32]) -> Step {
        let matrix = self.terrain.matrix;
        let (mut kept, mut due) = (vec![u64::MAX; self.key_words], vec![0; self.key_words]);
        for &item in leaving {
            let Field { word, mask, .. } = self.fields[item as usize];
            kept[word] &= !mask;
            let is_flag = matches!(self.terrain.memory(item), Memory::Once | Memory::AtLeastOnce);
            if is_flag && matrix.bounds(item).least > 0 {
                due[word] |= mask;
            }
        }

        let (mut moves, mut masks) = (Vec::new(), Vec::new());
        // An option of weight 0 adds nothing, and would leave records whose value is zero.
        let worthwhile = options.iter().filter(|&&option| self.question.term(option).weight > 0);
        for option in [None].into_iter().chain(worthwhile.copied().map(Some)) {
            let start = masks.len();
            masks.resize(start + self.key_words, Masks::default());
            let updates =
                option.map_or(Vec::new(), |option| self.effects(option, &mut masks[start..]));
            for (masks, due) in masks[start..].iter_mut().zip(&due) {
                masks.want = due & !masks.set;
                masks.care |= masks.want;
            }
            let term = option.map_or(Term::ONE, |option| self.question.term(option));
            moves.push(Move { option, term, updates });
        }

        let mut tallies: Vec<u32> =
            options.iter().flat_map(|&o| self.terrain.items_of(o)).collect();
        tallies.retain(|&item| matches!(self.terrain.memory(item), Memory::Tally { .. }));
        tallies.iter().for_each(|&item| self.remaining[item as usize] -= 1);
        tallies.sort_unstable();
        tallies.dedup();
        let minimum = |&item: &u32| {
            let least = matrix.bounds(item).least.saturating_sub(self.remaining[item as usize]);
            (least > 0).then(|| (self.fields[item as usize], u64::from(least)))
        };
        Step {
            highest_degree: moves.iter().map(|m| m.term.degree as usize).max().unwrap_or(0),
            moves,
            masks,
            guard: guard.map(|item| self.fields[item as usize]),
            minimums: tallies.iter().filter_map(minimum).collect(),
            kept,
            useful_degrees: 0..0,
        }
    }

    /// What taking `option` needs and does: in `masks` where they can say it, else as updates.
    fn effects(&self, option: u32, masks: &mut [Masks]) -> Vec<(Field, Update)> {
        let mut updates = Vec::new();
        for &Entry { item, colour } in self.terrain.matrix.entries(option) {
            let field = self.fields[self.frontier.holders[item as usize] as usize];
            let Masks { care, set, .. } = &mut masks[field.word];
            match self.terrain.memory(item) {
                Memory::None => {}
                Memory::Edge if self.frontier.last_options[item as usize] == option => {
                    *care |= field.mask
                }
                Memory::Edge | Memory::AtLeastOnce => *set |= field.mask,
                Memory::Once | Memory::Colour { .. } if colour == PLAIN => {
                    *care |= field.mask;
                    *set |= field.mask;
                }
                Memory::Once | Memory::Colour { .. } => {
                    let colour = self.terrain.colour_number(item, colour);
                    updates.push((field, Update::Paint { colour }));
                }
                Memory::Tally { cap } => {
                    let is_capped = cap == self.terrain.matrix.bounds(item).most;
                    let (most, cap) = (u64::from(cap), u64::from(cap));
                    let update =
                        if is_capped { Update::Count { most } } else { Update::CountUpTo { cap } };
                    updates.push((field, update));
                }
            }
        }
        updates
    }
}
