//! Random solutions are solutions, and uniform.

use std::ops::ControlFlow;

use proptest::prelude::*;

use super::examples::{dominoes, queens};
use super::random_problems::{Spec, cases};
use super::{Setup, counting_setups, memory, seeded, sweep_setups};
use crate::engine::Tuning;
use crate::{Engine, SearchError, StopReason};

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn samples_are_solutions_and_repeat_on_any_threads((spec, solutions) in cases(), seed: u64) {
        let problem = spec.problem();
        for setup in counting_setups() {
            let drawn = setup.search(&problem).sample(5, seed).unwrap();
            prop_assert_eq!(drawn.len(), if solutions.is_empty() { 0 } else { 5 });
            prop_assert!(drawn.iter().all(|drawn| solutions.contains(&drawn.options().to_vec())));
            prop_assert_eq!(drawn, Setup { threads: 1, ..setup }.search(&problem).sample(5, seed).unwrap());
        }
    }
}

#[test]
fn samples_pass_a_chi_squared_test() {
    let bounded = (0..).map(|seed| Spec::random(seed, 5..8, 10..14, 3)).find(|spec| {
        spec.bounds.iter().any(|bounds| matches!(bounds, Some((_, 2..))))
            && spec.brute_force().is_some_and(|solutions| (30..200).contains(&solutions.len()))
    });
    let mut two_or_three = dominoes(2, 4);
    let counter = (two_or_three.bounds.len(), None);
    two_or_three.bounds.fill(None);
    two_or_three.bounds.push(Some((2, 3)));
    two_or_three.options.iter_mut().for_each(|option| option.push(counter));
    for spec in [dominoes(4, 4), queens(7), bounded.unwrap(), two_or_three] {
        let (problem, solutions) = (spec.problem(), spec.brute_force().unwrap());
        let alone = |engine| Setup { engine, threads: 1, tuning: Tuning::default() };
        for setup in sweep_setups().into_iter().chain([Engine::Auto, Engine::Links].map(alone)) {
            let expected = 200.0;
            let mut hits = vec![0.0f64; solutions.len()];
            for drawn in setup.search(&problem).sample(200 * hits.len(), 3).unwrap() {
                hits[solutions.binary_search(&drawn.options().to_vec()).unwrap()] += 1.0;
            }
            let statistic: f64 = hits.iter().map(|hits| (hits - expected).powi(2) / expected).sum();
            // Within 3.5 standard deviations, on both sides: too even is not random either.
            let freedom = hits.len() as f64 - 1.0;
            assert!(
                (statistic - freedom).abs() < 3.5 * (2.0 * freedom).sqrt(),
                "{setup:?}: {statistic}"
            );
        }
    }
}

#[test]
fn samples_come_from_more_solutions_than_could_be_listed() {
    let problem = dominoes(12, 30).problem();
    let drawn = problem.search().sample(2, 0).unwrap();
    assert_ne!(drawn[0], drawn[1]);
    assert!(drawn.iter().all(|solution| problem.verify(solution.options()).is_ok()));
}

#[test]
fn samples_that_outgrow_the_memory_are_only_shown() {
    let problem = queens(6).problem();
    for engine in [Engine::Auto, Engine::Links] {
        let mut search = problem.search().engine(engine).limits(memory(100_000));
        let held = search.sample(5000, 1);
        assert!(matches!(held, Err(SearchError::Stopped { reason: StopReason::MemoryLimit, .. })));
        let mut shown = Vec::new();
        let show = |solution| {
            shown.push(solution);
            ControlFlow::Continue(())
        };
        search.visit_samples(5000, 1, show).unwrap();
        assert_eq!(shown, problem.search().engine(engine).sample(5000, 1).unwrap());
    }
}
