//! Compiles an order into steps that work on packed keys.

use std::cmp::Ordering;

use super::frontier::{FieldKind, Frontier, IndexedMatrix};
use super::step::{Field, Masks, Move, Step, Update};
use crate::base::{Lists, Term};
use crate::matrix::{Entry, PLAIN, WeightedMatrix};

pub(crate) struct Plan {
    pub(super) key_words: usize,
    pub(super) steps: Vec<Step>,
}

impl Plan {
    /// `None` if the keys would pass `most_words`, or the plan itself `most_bytes`.
    pub fn new(
        weighted: &WeightedMatrix,
        order: &[u32],
        most_words: usize,
        most_bytes: u64,
    ) -> Option<Self> {
        let indexed = IndexedMatrix::new(&weighted.matrix, weighted.counter);
        let frontier = indexed.frontier(order);
        let by_step = |end: fn((u32, u32)) -> u32| {
            let stays = (0..).zip(&frontier.stays);
            let ends = stays.filter_map(move |(item, stay)| Some((end((*stay)?), item)));
            Lists::grouped(frontier.steps.len(), ends)
        };
        let (arrivals, departures) = (by_step(|stay| stay.0), by_step(|stay| stay.1));
        let (fields, key_words) = allocate_fields(&indexed, &arrivals, &departures, most_words)?;
        if 64 * (key_words as u64 - 1) * order.len() as u64 > most_bytes {
            return None;
        }
        let remaining = indexed.columns.iter().map(|members| members.len() as u32).collect();
        let mut compiler =
            Compiler { weighted, indexed, frontier: &frontier, fields, key_words, remaining };
        let steps = frontier.steps.iter().zip(departures.iter());
        let mut steps: Vec<_> = steps
            .map(|((positions, guard), leaving)| {
                compiler.step(&order[positions.clone()], *guard, leaving)
            })
            .collect();

        let mut wanted = weighted.wanted_degrees();
        let (mut bits, mut states_ahead) = (0, 0.0);
        let bits_of = |items: &[u32]| {
            items.iter().map(|&item| compiler.indexed.kind(item).bits()).sum::<u32>()
        };
        for (index, step) in steps.iter_mut().enumerate().rev() {
            states_ahead += f64::from(bits).exp2();
            step.states_ahead = states_ahead;
            bits += bits_of(departures.get(index as u32));
            bits -= bits_of(arrivals.get(index as u32));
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
    indexed: &IndexedMatrix,
    arrivals: &Lists<u32>,
    departures: &Lists<u32>,
    most_words: usize,
) -> Option<(Vec<Field>, usize)> {
    let mut fields = vec![Field::default(); indexed.matrix.item_count()];
    let mut taken = vec![0u64];
    for (arriving, leaving) in arrivals.iter().zip(departures.iter()) {
        for &item in arriving {
            let bits = indexed.kind(item).bits();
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
    weighted: &'a WeightedMatrix,
    indexed: IndexedMatrix<'a>,
    frontier: &'a Frontier,
    fields: Vec<Field>,
    key_words: usize,
    /// For each item, its options in the steps not yet compiled.
    remaining: Vec<u32>,
}

impl Compiler<'_> {
    fn step(&mut self, options: &[u32], guard: Option<u32>, leaving: &[u32]) -> Step {
        let matrix = self.indexed.matrix;
        let (mut kept, mut due) = (vec![u64::MAX; self.key_words], vec![0; self.key_words]);
        for &item in leaving {
            let Field { word, mask, .. } = self.fields[item as usize];
            kept[word] &= !mask;
            let is_flag =
                matches!(self.indexed.kind(item), FieldKind::Once | FieldKind::AtLeastOnce);
            if is_flag && matrix.bounds(item).least > 0 {
                due[word] |= mask;
            }
        }

        // An option of weight 0 adds nothing, and would leave records whose value is zero.
        let worthwhile = options.iter().filter(|&&option| self.weighted.term(option).weight > 0);
        let compile = |option: Option<u32>| {
            let mut masks = vec![Masks::default(); self.key_words];
            let updates = option.map_or(Vec::new(), |option| self.effects(option, &mut masks));
            masks.iter_mut().zip(&due).for_each(|(masks, due)| masks.due = due & !masks.set);
            let term = option.map_or(Term::ONE, |option| self.weighted.term(option));
            (Move { option, term, updates }, masks)
        };
        let mut moves: Vec<_> =
            [None].into_iter().chain(worthwhile.copied().map(Some)).map(compile).collect();
        let common =
            moves[1..].iter().fold(u64::MAX, |common, (_, masks)| common & masks[0].barred);
        moves[1..]
            .sort_by(|a, b| in_dictionary_order(a.1[0].barred ^ common, b.1[0].barred ^ common));
        let skips = skips(&moves.iter().map(|(_, masks)| masks[0].barred).collect::<Vec<_>>());
        let masks = moves.iter().flat_map(|(_, masks)| masks).copied().collect();
        let moves: Vec<_> = moves.into_iter().map(|(chosen, _)| chosen).collect();

        let mut counted_items: Vec<u32> =
            options.iter().flat_map(|&o| self.indexed.items_of(o)).collect();
        counted_items.retain(|&item| matches!(self.indexed.kind(item), FieldKind::Uses { .. }));
        counted_items.iter().for_each(|&item| self.remaining[item as usize] -= 1);
        counted_items.sort_unstable();
        counted_items.dedup();
        let minimum = |&item: &u32| {
            let least = matrix.bounds(item).least.saturating_sub(self.remaining[item as usize]);
            (least > 0).then(|| (self.fields[item as usize], u64::from(least)))
        };
        Step {
            highest_degree: moves.iter().map(|m| m.term.degree as usize).max().unwrap_or(0),
            moves,
            masks,
            skips,
            guard: guard.map(|item| self.fields[item as usize]),
            minimums: counted_items.iter().filter_map(minimum).collect(),
            kept,
            useful_degrees: 0..0,
            states_ahead: 0.0,
        }
    }

    /// What taking `option` needs and does: in `masks` where they can say it, else as updates.
    fn effects(&self, option: u32, masks: &mut [Masks]) -> Vec<(Field, Update)> {
        let mut updates = Vec::new();
        for &Entry { item, colour } in self.indexed.matrix.entries(option) {
            let field = self.fields[self.frontier.holders[item as usize] as usize];
            let Masks { barred, set, .. } = &mut masks[field.word];
            match self.indexed.kind(item) {
                FieldKind::None => {}
                FieldKind::Edge if self.frontier.last_options[item as usize] == option => {
                    *barred |= field.mask
                }
                FieldKind::Edge | FieldKind::AtLeastOnce => *set |= field.mask,
                FieldKind::Once | FieldKind::Colour { .. } if colour == PLAIN => {
                    *barred |= field.mask;
                    *set |= field.mask;
                }
                FieldKind::Once | FieldKind::Colour { .. } => {
                    let colour = self.indexed.colour_number(item, colour);
                    updates.push((field, Update::Colour { colour }));
                }
                FieldKind::Uses { cap } => {
                    let is_capped = cap == self.indexed.matrix.bounds(item).most;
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
