//! Counts, polynomials and weights.

use proptest::prelude::*;

use super::random_problems::{Spec, cases, solved};
use super::{counting_setups, memory, seeded};
use crate::base::scramble;
use crate::{Count, OptionId, SearchError, StopReason, Term};

pub fn polynomial_of(solutions: &[Vec<OptionId>], term: impl Fn(OptionId) -> Term) -> Vec<Count> {
    let mut coefficients = Vec::new();
    for solution in solutions {
        let degree: usize = solution.iter().map(|&option| term(option).degree as usize).sum();
        let weight: Count =
            solution.iter().map(|&option| Count::from(term(option).weight)).product();
        if !weight.is_zero() {
            coefficients.resize(coefficients.len().max(degree + 1), Count::default());
            coefficients[degree] += weight;
        }
    }
    coefficients
}

/// Terms below `degrees`, with weights from 0 to the largest.
pub fn random_terms(seed: u64, degrees: u64) -> impl Fn(OptionId) -> Term + Copy {
    move |option| {
        let word = scramble(seed ^ option.index() as u64);
        let weight = [0, 1, 1, 2, 3, word, u64::MAX, u64::MAX][word as usize >> 8 & 7];
        Term { weight, degree: (word % degrees) as u32 }
    }
}

/// Independent problems side by side, which may share one bounded item on most options.
fn joined(seeds: Vec<u64>, shared: Option<(u32, u32)>) -> Spec {
    let mut whole = Spec {
        bounds: vec![shared.map(|(least, more)| (least, least + more))],
        options: Vec::new(),
    };
    for seed in seeds {
        let (part, offset) = (Spec::random(seed, 1..5, 1..7, 2), whole.bounds.len());
        whole.bounds.extend(part.bounds);
        for option in part.options {
            let counts = shared.is_some() && whole.options.len() % 5 != 4;
            let moved = option.into_iter().map(|(item, colour)| (item + offset, colour));
            whole.options.push(moved.chain(counts.then_some((0, None))).collect());
        }
    }
    whole
}

/// Any number of vertices of a graph, no two of them neighbours.
fn independent_sets(edges: Vec<(usize, usize)>) -> Spec {
    let mut spec = Spec { bounds: vec![Some((0, 99))], options: vec![vec![(0, None)]; 12] };
    for (a, b) in edges.into_iter().filter(|(a, b)| a != b) {
        [a, b].into_iter().for_each(|end| spec.options[end].push((spec.bounds.len(), None)));
        spec.bounds.push(None);
    }
    spec
}

pub fn varied_cases() -> impl Strategy<Value = super::random_problems::Case> {
    let parts = (
        prop::collection::vec(prop_oneof![any::<u64>(), 0..2u64], 2..5),
        prop::option::of((0..6u32, 0..3u32)),
    );
    prop_oneof![
        2 => cases(),
        1 => solved(parts.prop_map(|(seeds, shared)| joined(seeds, shared))),
        1 => solved(prop::collection::vec((0..12usize, 0..12usize), 5..30).prop_map(independent_sets)),
        // Frontiers of several words.
        1 => solved(any::<u64>().prop_map(|seed| Spec::random(seed, 80..200, 10..40, 5))),
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_setup_counts_the_solutions((spec, solutions) in varied_cases()) {
        let problem = spec.problem();
        let by_size = polynomial_of(&solutions, |_| Term { weight: 1, degree: 1 });
        for setup in counting_setups() {
            prop_assert_eq!(setup.search(&problem).count().unwrap(), solutions.len() as u64, "{:?}", setup);
            prop_assert_eq!(&setup.search(&problem).polynomial().unwrap(), &by_size, "{:?}", setup);
        }
    }

    #[test]
    fn weights_multiply_without_overflow((spec, solutions) in varied_cases(), seed: u64, degrees in 1..4u64) {
        let term = random_terms(seed, degrees);
        let (problem, expected) = (spec.problem(), polynomial_of(&solutions, term));
        for setup in counting_setups() {
            prop_assert_eq!(&setup.search(&problem).weighted_polynomial(term).unwrap(), &expected, "{:?}", setup);
        }
    }
}

#[test]
fn many_equal_components_are_a_power() {
    let choose = |k, n| {
        Spec { bounds: vec![Some((k, k))], options: vec![vec![(0, None)]; n] }.problem().count()
    };
    assert_eq!(choose(50, 100).to_string(), "100891344545564193334812497256");
    assert_eq!(choose(3, 20_000), 20_000 * 19_999 * 19_998 / 6);
}

#[test]
fn a_power_keeps_only_the_coefficients_that_are_wanted() {
    let choose = |least, most| {
        let spec = Spec { bounds: vec![Some((least, most))], options: vec![vec![(0, None)]; 6000] };
        spec.problem().search().limits(memory(1 << 20)).count()
    };
    let half = (0..3000u64).fold(Count::from(1u64), |ways, chosen| {
        ways * Count::from(6000 - chosen) / Count::from(chosen + 1)
    });
    assert_eq!(choose(3000, 3000), Ok(half));
    assert!(matches!(
        choose(1, 5000),
        Err(SearchError::Stopped { reason: StopReason::MemoryLimit, .. })
    ));
}
