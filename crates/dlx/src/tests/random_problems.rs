//! Random problems with planted solutions, and a solver that knows only the definition.

use std::ops::Range;

use proptest::prelude::*;

use super::seeded;
use crate::base::Random;
use crate::{Colour, OptionId, Problem};

/// A problem as plain data, which prints well when a test fails.
#[derive(Clone, Debug, Default)]
pub struct Spec {
    /// `None` for a secondary item.
    pub bounds: Vec<Option<(u32, u32)>>,
    pub options: Vec<Vec<(usize, Option<u32>)>>,
}

impl Spec {
    pub fn problem(&self) -> Problem<usize, ()> {
        let mut builder = Problem::builder();
        for (item, bounds) in self.bounds.iter().enumerate() {
            match *bounds {
                Some((least, most)) => builder.primary_between(item, least..=most).unwrap(),
                None => builder.secondary(item).unwrap(),
            };
        }
        for option in &self.options {
            let entries = option.iter().map(|&(item, colour)| (item, colour.map(Colour)));
            builder.coloured_option((), entries).unwrap();
        }
        builder.build()
    }

    /// Every solution in ascending order, by taking or leaving each option; `None` if that is slow.
    pub fn brute_force(&self) -> Option<Vec<Vec<OptionId>>> {
        let (mut solutions, mut stack) = (Vec::new(), vec![Vec::<OptionId>::new()]);
        for _ in 0..30_000 {
            let Some(chosen) = stack.pop() else {
                solutions.sort();
                return Some(solutions);
            };
            let mut uses = vec![Vec::new(); self.bounds.len()];
            for &(item, colour) in chosen.iter().flat_map(|option| &self.options[option.index()]) {
                uses[item].push(colour);
            }
            let admits = |&(item, colour): &(usize, Option<u32>)| match self.bounds[item] {
                Some((_, most)) => uses[item].len() < most as usize,
                None => uses[item].iter().all(|&other| colour.is_some() && other == colour),
            };
            for next in chosen.last().map_or(0, |last| last.index() + 1)..self.options.len() {
                if self.options[next].iter().all(admits) {
                    stack.push([&chosen[..], &[OptionId::new(next)]].concat());
                }
            }
            let least = |item: usize| self.bounds[item].map_or(0, |(least, _)| least as usize);
            if (0..uses.len()).all(|item| uses[item].len() >= least(item)) {
                solutions.push(chosen);
            }
        }
        None
    }

    /// Options have about one item in `sparsity`.
    pub fn random(seed: u64, items: Range<usize>, options: Range<usize>, sparsity: usize) -> Self {
        let random = &mut Random::new(seed);
        let within =
            |random: &mut Random, range: Range<usize>| range.start + random.below(range.len());
        let (has_bounds, has_secondary) = (random.below(2) == 0, random.below(3) > 0);
        let item_count = within(random, items);
        let kind = |item| match random.below(6) {
            0 | 1 if has_bounds => {
                let least = random.below(3) as u32;
                Some((least, least + [0, 1, 1, 2, 100][random.below(5)]))
            }
            2 | 3 if has_secondary && item > 0 => None,
            _ => Some((1, 1)),
        };
        let mut spec = Self { bounds: (0..item_count).map(kind).collect(), options: Vec::new() };
        let option_count = within(random, options);
        for _ in 0..random.below(4) {
            spec.plant(random, sparsity);
        }
        while spec.options.len() < option_count {
            let items: Vec<_> = (0..item_count).filter(|_| random.below(sparsity) == 0).collect();
            let colour = |item: usize| {
                let colour = [None, Some(0), Some(7), Some(u32::MAX)][random.below(4)];
                (item, colour.filter(|_| spec.bounds[item].is_none()))
            };
            let option = items.into_iter().map(colour).collect();
            spec.add(option);
        }
        random.shuffle(&mut spec.options);
        spec
    }

    fn add(&mut self, option: Vec<(usize, Option<u32>)>) {
        if option.iter().any(|&(item, _)| self.bounds[item].is_some()) {
            self.options.push(option);
        }
    }

    /// Adds options that are a solution together.
    fn plant(&mut self, random: &mut Random, sparsity: usize) {
        let mut parts = vec![Vec::new(); sparsity];
        for (item, bounds) in self.bounds.iter().enumerate() {
            random.shuffle(&mut parts);
            let (uses, colour) = match *bounds {
                Some((least, _)) => (least as usize, None),
                None => (random.below(3), Some(7)),
            };
            parts.iter_mut().take(uses).for_each(|part| part.push((item, colour)));
        }
        parts.into_iter().for_each(|part| self.add(part));
    }
}

/// A problem and its solutions.
pub type Case = (Spec, Vec<Vec<OptionId>>);

pub fn solved(specs: impl Strategy<Value = Spec>) -> impl Strategy<Value = Case> {
    specs.no_shrink().prop_filter_map("too slow for brute force", |spec| {
        let solutions = spec.brute_force()?;
        Some((spec, solutions))
    })
}

/// Tiny, sparse and deep, or dense with enough options for sets of several words.
pub fn cases() -> impl Strategy<Value = Case> {
    solved(prop_oneof![
        any::<u64>().prop_map(|seed| Spec::random(seed, 1..7, 0..12, 3)),
        any::<u64>().prop_map(|seed| Spec::random(seed, 8..16, 10..28, 6)),
        any::<u64>().prop_map(|seed| Spec::random(seed, 12..22, 60..200, 3)),
        any::<u64>().prop_map(|seed| Spec::random(seed, 9..14, 130..400, 2)),
    ])
}

#[test]
fn the_generator_reaches_every_kind_of_case() {
    use proptest::strategy::ValueTree;
    let mut runner = proptest::test_runner::TestRunner::new(seeded(0));
    let cases: Vec<Case> =
        (0..200).map(|_| cases().new_tree(&mut runner).unwrap().current()).collect();
    let how_many = |wanted: fn(&Case) -> bool| cases.iter().filter(|case| wanted(case)).count();
    assert!(how_many(|(_, solutions)| solutions.is_empty()) >= 5);
    assert!(how_many(|(_, solutions)| solutions.len() >= 10) >= 40);
    assert!(how_many(|(_, solutions)| solutions.iter().any(|options| options.len() >= 6)) >= 20);
    assert!(how_many(|(spec, solutions)| spec.options.len() > 128 && solutions.len() > 1) >= 15);
}
