//! The reductions, and which method a question reaches.

use std::time::Duration;

use proptest::prelude::*;

use super::examples::{dominoes, queens};
use super::random_problems::{Spec, cases, solved};
use super::{counting_setups, finding_setups, seeded};
use crate::base::Random;
use crate::engine::learn::Learner;
use crate::{Count, Limits, OptionId, Uniqueness};

/// About as many pieces as fit, on sites that lie in a few divisions into cliques.
fn packing(seed: u64) -> Spec {
    let random = &mut Random::new(seed);
    let sites = 4 + random.below(9);
    let mut spec = Spec { bounds: vec![None], options: vec![vec![(0, None)]; sites] };
    let mut least_room = sites as u32;
    for _ in 0..1 + random.below(3) {
        let (first, cliques) = (spec.bounds.len(), 2 + random.below(3));
        let bounds = (0..cliques).map(|_| (random.below(4) == 0).then_some((0, 2)));
        spec.bounds.extend(bounds);
        let room = spec.bounds[first..].iter().map(|bounds| bounds.map_or(1, |(_, most)| most));
        least_room = least_room.min(room.sum());
        for option in &mut spec.options {
            let (clique, other) = (random.below(cliques), random.below(8 * cliques));
            let overlap = (other < cliques && other != clique).then_some(other);
            option.extend([clique].into_iter().chain(overlap).map(|of| (first + of, None)));
        }
    }
    let pieces = least_room - (random.below(3) == 0) as u32;
    spec.bounds[0] = Some((pieces, pieces + random.below(2) as u32));
    spec
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn implied_items_keep_the_solutions((spec, solutions) in solved(any::<u64>().prop_map(packing))) {
        let problem = spec.problem();
        for setup in counting_setups() {
            prop_assert_eq!(setup.search(&problem).count().unwrap(), solutions.len() as u64, "{:?}", setup);
        }
        for setup in finding_setups() {
            let found = setup.search(&problem).first_few(solutions.len() + 1).unwrap();
            let mut found = Vec::from_iter(found.iter().map(|solution| solution.options().to_vec()));
            found.sort();
            prop_assert_eq!(&found, &solutions, "{:?}", setup);
        }
    }

    #[test]
    fn what_propagation_deduces_holds_in_every_solution((spec, solutions) in cases()) {
        let problem = spec.problem();
        let deduced = problem.search().deduced().unwrap();
        prop_assert!(deduced.is_some() || solutions.is_empty());
        for (deduced, solution) in deduced.iter().cycle().zip(&solutions) {
            prop_assert!(deduced.always.iter().all(|option| solution.contains(option)));
            prop_assert!(!deduced.never.iter().any(|option| solution.contains(option)));
        }
    }
}

#[test]
fn the_packings_reach_both_kinds_of_implication() {
    let notes = Vec::from_iter((0..150).flat_map(|seed| {
        let problem = packing(seed).problem();
        let mut search = problem.search();
        search.count().unwrap();
        search.stats().methods().to_vec()
    }));
    let how_often = |name| notes.iter().filter(|&&note| note == name).count();
    assert!(how_often("implied items") >= 20 && how_often("bound") >= 10, "{notes:?}");
}

#[test]
fn latin_squares_are_counted_down_a_chain_of_stabilisers() {
    let triples = (0..343usize).map(|number| (number / 49, number / 7 % 7, number % 7));
    let option = |(row, column, value): (usize, usize, usize)| {
        [7 * row + column, 49 + 7 * row + value, 98 + 7 * column + value]
            .map(|item| (item, None))
            .into()
    };
    let problem =
        Spec { bounds: vec![Some((1, 1)); 147], options: triples.map(option).collect() }.problem();
    // OEIS A002860. The reduced squares alone are 17 million.
    assert_eq!(problem.search().node_limit(4_000_000).count().unwrap(), 61_479_419_904_000);
}

#[test]
fn a_counter_of_the_callers_runs_only_if_it_is_the_fastest() {
    let (wrong, hour) = (|| Ok(Count::from(1u64)), Duration::from_secs(3600));
    let (board, hard) = (dominoes(10, 10).problem(), queens(20).problem());
    assert_eq!(board.search().count_with(hour, wrong).unwrap(), 258_584_046_368);
    assert_eq!(hard.search().count_with(Duration::from_millis(50), wrong).unwrap(), 1);
}

#[test]
fn learning_runs_wherever_it_fits() {
    let problem = queens(60).problem();
    let needed = Learner::bytes_for(&problem.options.matrix);
    for (memory, fits) in [(needed + needed / 10, true), (needed / 2, false)] {
        let mut search = problem.search().limits(Limits::default().memory_limit(memory));
        search.run.tuning.eager = true;
        search.first().unwrap();
        assert_eq!(search.stats().methods().contains(&"learn"), fits, "{:?}", search.stats());
    }
}

#[test]
fn propagation_follows_colours_along_a_chain() {
    // Each step passes on the colour that it gets. The first and the last have only the colour 1 in common.
    let steps = 1000;
    let mut spec = Spec {
        bounds: [vec![Some((1, 1)); steps], vec![None; steps + 1]].concat(),
        options: Vec::new(),
    };
    for step in 0..steps {
        let colours = u32::from(step + 1 == steps)..3 - u32::from(step == 0);
        let option = |colour| {
            vec![(step, None), (steps + step, Some(colour)), (steps + step + 1, Some(colour))]
        };
        spec.options.extend(colours.map(option));
    }
    let problem = spec.problem();
    let is_of_colour_1 = |option: &OptionId| spec.options[option.index()][1].1 == Some(1);
    let mut search = problem.search();
    assert_eq!(
        search.deduced().unwrap().unwrap().always,
        Vec::from_iter(problem.options().filter(is_of_colour_1))
    );
    assert_eq!(search.uniqueness(), Ok(Uniqueness::Unique));
    assert_eq!((search.stats().methods()[0], search.stats().nodes()), ("propagation", 0));
}
