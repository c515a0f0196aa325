//! The words of one length that a deterministic automaton accepts, as options.
//!
//! A *chain* has a primary item for each position, and an option for each step that can be made
//! there. The steps on both sides of a boundary agree on the state, which is the colour of a
//! secondary item. So its size grows with the states, and not with the words.

use std::hash::Hash;

use dlx::Colour;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::{Encoding, Entry};
use crate::error::Error;
use crate::limit::Limit;

/// A search sees further ahead in a list of whole words than in a chain. The list is used if it has
/// no more options, and at most this many letters for each of the chain's steps.
const MOST_LETTERS_PER_STEP: u64 = 32;

/// The memory that a step of an automaton takes until it has become an option.
const BYTES_PER_STEP: u64 = 100;

/// The letters that one position can have, each with what an option covers to give it that letter.
pub(super) type Alphabet = Vec<(u32, Option<Entry>)>;

/// A step between the numbered states of two boundaries, by the letter at an index of its alphabet.
#[derive(Clone, Copy)]
struct Step {
    from: u32,
    letter: u32,
    to: u32,
}

/// The state of an automaton, or else whether its condition holds whatever follows.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Reading<S> {
    At(S),
    Settled(bool),
}

impl Encoding<'_> {
    /// Requires a word that takes the automaton from `start` to a state that it `accepts`. `next`
    /// gets a state, a position and a letter, and gives no state if no word goes on from there.
    pub(super) fn require_word<S: Clone + Hash + Eq>(
        &mut self,
        name: &str,
        alphabets: &[Alphabet],
        start: S,
        next: impl Fn(S, usize, u32) -> Option<S>,
        accepts: impl Fn(S) -> bool,
    ) -> Result<(), Error> {
        let (is_negated, guards) = (self.is_negated, self.guards.len());
        let alphabets = &[&std::mem::take(&mut self.guards)[..], alphabets].concat();
        // Where the automaton stops or a guard fails, the rest of the word changes nothing.
        let next = |state: Reading<S>, position: usize, letter| {
            let state = match (state, position.checked_sub(guards)) {
                (Reading::At(_), None) if letter == 0 => Reading::Settled(true),
                (Reading::At(state), Some(position)) => {
                    next(state, position, letter).map_or(Reading::Settled(false), Reading::At)
                }
                (state, _) => state,
            };
            Some(state).filter(|state| *state != Reading::Settled(is_negated))
        };
        let accepts = |state: Reading<S>| match state {
            Reading::At(state) => accepts(state) != is_negated,
            Reading::Settled(holds) => holds != is_negated,
        };
        let (mut states, mut layers) = (vec![Reading::At(start)], Vec::new());
        let earlier_steps = self.steps;
        for (position, alphabet) in alphabets.iter().enumerate() {
            self.limits.check()?;
            self.steps += states.len() * alphabet.len();
            Limit::STEPS.check(self.steps)?;
            self.limits.check_room(BYTES_PER_STEP * (self.steps - earlier_steps) as u64)?;
            let (mut reached, mut steps) = (IndexSet::<_, RandomState>::default(), Vec::new());
            for (from, state) in (0..).zip(&states) {
                for (letter, &(symbol, _)) in (0..).zip(alphabet) {
                    let Some(state) = next(state.clone(), position, symbol) else { continue };
                    steps.push(Step { from, letter, to: reached.insert_full(state).0 as u32 });
                }
                Limit::STATES.check(reached.len())?;
            }
            layers.push((states.len(), steps));
            states = Vec::from_iter(reached);
        }
        let accepted = states.into_iter().map(|state| accepts(state).then_some(0)).collect();
        let (layers, words) = minimise(layers, accepted);
        let steps = layers.iter().map(Vec::len).sum::<usize>().max(1) as u64;
        let length = (alphabets.len() as u64).max(MOST_LETTERS_PER_STEP);
        if words.saturating_mul(length) <= MOST_LETTERS_PER_STEP * steps {
            let item = self.item(name.into(), Some((1, 1)));
            self.add_words(item, alphabets, &layers, words);
        } else {
            self.add_chain(name, alphabets, &layers);
        }
        Ok(())
    }

    /// Adds an option for each of the `count` words, all of which cover `item`.
    fn add_words(&mut self, item: u32, alphabets: &[Alphabet], layers: &[Vec<Step>], count: u64) {
        let mut words = vec![(0, vec![(item, None)]); count.min(1) as usize];
        for (alphabet, steps) in alphabets.iter().zip(layers) {
            let mut longer = Vec::new();
            for (state, entries) in words {
                let first = steps.partition_point(|step| step.from < state);
                for step in steps[first..].iter().take_while(|step| step.from == state) {
                    let entries = entries.iter().copied().chain(alphabet[step.letter as usize].1);
                    longer.push((step.to, entries.collect()));
                }
            }
            words = longer;
        }
        // A guard may read a cell that the condition reads again.
        words.retain(|(_, entries)| super::agree(entries.iter()));
        words.into_iter().for_each(|(_, entries)| _ = self.option(entries));
    }

    fn add_chain(&mut self, name: &str, alphabets: &[Alphabet], layers: &[Vec<Step>]) {
        let mut before = None;
        for (position, (alphabet, steps)) in (1..).zip(alphabets.iter().zip(layers)) {
            let link = self.item(format!("{name}({position})"), Some((1, 1)));
            let has_states = steps.iter().any(|step| step.to > 0);
            let after = has_states.then(|| self.item(format!("{name}(state{position})"), None));
            for step in steps {
                let state = |item: Option<u32>, state| item.map(|item| (item, Some(Colour(state))));
                let (from, to) = (state(before, step.from), state(after, step.to));
                let entries = [Some((link, None)), from, to, alphabet[step.letter as usize].1];
                self.option(entries.into_iter().flatten());
            }
            before = after;
        }
    }
}

/// Drops the steps that lead to no accepted state, and merges the states that accept the same
/// endings. Each layer comes with the number of states that it starts from, and has its steps in the
/// order of those states. `classes` has 0 for each final state that is accepted, and `None` for the
/// others. The result has the steps that are left, and the number of accepted words.
fn minimise(
    layers: Vec<(usize, Vec<Step>)>,
    mut classes: Vec<Option<u32>>,
) -> (Vec<Vec<Step>>, u64) {
    let (mut merged, mut endings) = (Vec::new(), vec![1u64]);
    for (states, steps) in layers.into_iter().rev() {
        // A class of states is known by its exits, each of which is a letter and a later class.
        let (mut earlier, mut own) = (vec![None; states], IndexSet::<_, RandomState>::default());
        for steps in steps.chunk_by(|a, b| a.from == b.from) {
            let onward = |step: &Step| Some((step.letter, classes[step.to as usize]?));
            let exits =
                Some(Vec::from_iter(steps.iter().filter_map(onward))).filter(|of| !of.is_empty());
            earlier[steps[0].from as usize] = exits.map(|exits| own.insert_full(exits).0 as u32);
        }
        let (mut kept, mut words) = (Vec::new(), vec![0_u64; own.len()]);
        for ((from, exits), words) in (0..).zip(own).zip(&mut words) {
            *words = exits.iter().map(|&(_, to)| endings[to as usize]).fold(0, u64::saturating_add);
            kept.extend(exits.into_iter().map(|(letter, to)| Step { from, letter, to }));
        }
        merged.push(kept);
        (classes, endings) = (earlier, words);
    }
    merged.reverse();
    (merged, classes[0].map_or(0, |start| endings[start as usize]))
}
