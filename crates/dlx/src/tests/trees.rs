//! The sweep on trees, and the questions that its kept tables answer.

use proptest::prelude::*;

use super::counting::{polynomial_of, random_terms, varied_cases};
use super::random_problems::{Spec, solved};
use super::{Setup, memory, search_setups, seeded, sweep_setups};
use crate::base::{Random, scramble};
use crate::engine::Tuning;
use crate::{Clue, Count, Engine, Objective, OptionId, SearchError, StopReason, Term};

/// How the cells of a board with holes are used.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pieces {
    /// An option for each cell, and an item with these bounds for each 2×2 block.
    InBlocks(Option<(u32, u32)>),
    /// An item with these bounds for each cell, and an option for each domino.
    Dominoes(Option<(u32, u32)>),
    /// Each cell takes one of three colours, which it shows to the corner below it or does not.
    Colours,
}

pub(super) const ALL_PIECES: [Pieces; 7] = [
    Pieces::InBlocks(None),
    Pieces::InBlocks(Some((0, 2))),
    Pieces::Dominoes(None),
    Pieces::Dominoes(Some((0, 2))),
    Pieces::Dominoes(Some((1, 9))),
    Pieces::Dominoes(Some((1, 2))),
    Pieces::Colours,
];

/// A board with about `percent` holes, with its options shuffled. Item 0 is on every option.
pub(super) fn board_with_holes(side: usize, percent: usize, pieces: Pieces, seed: u64) -> Spec {
    let random = &mut Random::new(seed);
    let cells = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
    let free: Vec<_> = cells.filter(|_| random.below(100) >= percent).collect();
    let (corners, item) = ((side + 1) * (side + 1), |(row, column)| 1 + row * (side + 1) + column);
    let mut spec = Spec { bounds: vec![None; 1 + 2 * corners], options: Vec::new() };
    spec.bounds[0] = Some((0, u32::MAX));
    for &(row, column) in &free {
        let [here, right, below, across] =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, over)| (row + down, column + over));
        match pieces {
            Pieces::InBlocks(bounds) => {
                let blocks = [here, right, below, across].map(item);
                blocks.iter().for_each(|&block| spec.bounds[block] = bounds);
                spec.options.push([0].into_iter().chain(blocks).map(|item| (item, None)).collect());
            }
            Pieces::Dominoes(bounds) => {
                for other in [right, below].into_iter().filter(|other| free.contains(other)) {
                    (spec.bounds[item(here)], spec.bounds[item(other)]) = (bounds, bounds);
                    spec.options.push(vec![(0, None), (item(here), None), (item(other), None)]);
                }
            }
            Pieces::Colours => {
                spec.bounds[corners + item(here)] = Some((0, 1));
                for colour in [None, Some(1), Some(2)] {
                    let shown = [right, below].map(|corner| (item(corner), colour));
                    let own = [(0, None), (corners + item(here), None), (item(here), Some(1))];
                    spec.options.push(own.into_iter().chain(shown).collect());
                }
            }
        }
    }
    random.shuffle(&mut spec.options);
    spec
}

fn cases_with_small_boards() -> impl Strategy<Value = super::random_problems::Case> {
    let board = |(pieces, seed, least, more): (Pieces, u64, u32, u32)| {
        let mut spec = board_with_holes(4, 25, pieces, seed);
        spec.bounds[0] = Some((least, least.saturating_add(more)));
        spec
    };
    let more = prop::sample::select(&[0, 1, 2, u32::MAX]);
    let boards = (prop::sample::select(&ALL_PIECES), any::<u64>(), 0..4u32, more).prop_map(board);
    prop_oneof![varied_cases(), solved(boards)]
}

fn frequencies_of(spec: &Spec, solutions: &[Vec<OptionId>]) -> Vec<Count> {
    let has = |option| solutions.iter().filter(|all| all.contains(&OptionId::new(option))).count();
    (0..spec.options.len()).map(|option| Count::from(has(option) as u64)).collect()
}

fn random_clues(spec: &Spec, seed: u64) -> Vec<Clue> {
    let random = &mut Random::new(seed);
    let count = random.below(4).min(spec.options.len());
    let clue = |_| {
        let option = OptionId::new(random.below(spec.options.len()));
        if random.below(3) == 0 { Clue::Require(option) } else { Clue::Forbid(option) }
    };
    (0..count).map(clue).collect()
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn forced_joins_give_counts_and_polynomials((spec, solutions) in cases_with_small_boards(), seed: u64, degrees in 1..4u64) {
        let (problem, term) = (spec.problem(), random_terms(seed, degrees));
        for setup in sweep_setups() {
            let mut search = setup.search(&problem);
            prop_assert_eq!(search.count().unwrap(), solutions.len() as u64, "{:?}", setup);
            prop_assert_eq!(search.weighted_polynomial(term).unwrap(), polynomial_of(&solutions, term), "{:?}", setup);
        }
    }

    #[test]
    fn a_tree_short_of_memory_is_exact_or_stops((spec, solutions) in cases_with_small_boards(), bytes in 0..40_000u64) {
        let problem = spec.problem();
        for setup in sweep_setups() {
            match setup.search(&problem).limits(memory(bytes)).node_limit(20_000).count() {
                Err(SearchError::Stopped { reason: StopReason::MemoryLimit | StopReason::NodeLimit, .. }) => {}
                count => prop_assert_eq!(count.unwrap(), solutions.len() as u64, "{:?}", setup),
            }
        }
    }

    #[test]
    fn every_setup_gives_the_frequencies((spec, solutions) in cases_with_small_boards()) {
        let (problem, expected) = (spec.problem(), frequencies_of(&spec, &solutions));
        for setup in [search_setups(), sweep_setups()].concat() {
            let frequencies = setup.search(&problem).frequencies().unwrap();
            prop_assert_eq!(frequencies.solutions, solutions.len() as u64, "{:?}", setup);
            prop_assert_eq!(&frequencies.of_options, &expected, "{:?}", setup);
        }
    }

    #[test]
    fn kept_tables_answer_under_new_clues((spec, solutions) in cases_with_small_boards(), seed: u64) {
        let (problem, first_clues) = (spec.problem(), random_clues(&spec, seed));
        for setup in sweep_setups() {
            let search = first_clues.iter().fold(setup.search(&problem), |search, &clue| match clue {
                Clue::Require(option) => search.require([option]),
                Clue::Forbid(option) => search.forbid([option]),
            });
            let compiled = { search }.compile().unwrap();
            for clues in (1..5).map(|round| random_clues(&spec, seed ^ round)) {
                let agrees = |solution: &&Vec<OptionId>| first_clues.iter().chain(&clues).all(|clue| match clue {
                    Clue::Require(option) => solution.contains(option),
                    Clue::Forbid(option) => !solution.contains(option),
                });
                let left: Vec<_> = solutions.iter().filter(agrees).cloned().collect();
                prop_assert_eq!(compiled.count(&clues).unwrap(), left.len() as u64);
                prop_assert_eq!(compiled.frequencies(&clues).unwrap().of_options, frequencies_of(&spec, &left));
                let drawn = compiled.sample(&clues, 3, seed).unwrap();
                prop_assert_eq!(drawn.len(), if left.is_empty() { 0 } else { 3 });
                prop_assert!(drawn.iter().all(|drawn| left.contains(&drawn.options().to_vec())));
            }
        }
    }

    #[test]
    fn the_tables_give_the_most_and_the_fewest((spec, solutions) in cases_with_small_boards(), seed: u64) {
        let problem = spec.problem();
        let is_counted = |option: &OptionId| seed & 1 == 0 || scramble(seed ^ option.index() as u64) & 3 > 0;
        let size = |options: &[OptionId]| options.iter().filter(|option| is_counted(option)).count();
        let counted: Vec<_> = problem.options().filter(is_counted).collect();
        let sizes = solutions.iter().map(|options| size(options));
        let best = [(Objective::Most(counted.clone()), sizes.clone().max()), (Objective::Fewest(counted), sizes.min())];
        for (setup, (objective, best)) in sweep_setups().into_iter().flat_map(|setup| best.iter().map(move |best| (setup, best))) {
            let found = setup.search(&problem).objective(objective.clone()).cheapest().unwrap();
            prop_assert!(found.iter().all(|found| solutions.contains(&found.options().to_vec())));
            prop_assert_eq!(found.map(|found| size(found.options())), *best, "{:?}", setup);
        }
    }
}

#[test]
fn the_forced_trees_have_joins() {
    let (problem, trees) =
        (board_with_holes(4, 0, Pieces::Dominoes(None), 1).problem(), sweep_setups()[1]);
    let mut search = trees.search(&problem);
    // OEIS A028420.
    assert_eq!(search.count().unwrap(), 10_012);
    assert!(search.stats().methods().contains(&"tree"));
}

#[test]
fn a_tree_agrees_with_the_path_on_boards_too_large_to_list() {
    let path = Setup {
        engine: Engine::Sweep,
        threads: 1,
        tuning: Tuning { trees: false, ..Tuning::default() },
    };
    let mut trees = 0;
    for (seed, pieces) in (0..).zip(ALL_PIECES) {
        let problem = board_with_holes(
            20,
            if matches!(pieces, Pieces::InBlocks(_)) { 52 } else { 36 },
            pieces,
            seed,
        )
        .problem();
        let weight = |option: OptionId| 1 + scramble(option.index() as u64) % 3;
        let term = |option: OptionId| Term {
            weight: weight(option),
            degree: u32::from(option.index().is_multiple_of(40)),
        };
        let mut tree = Setup { tuning: Tuning::default(), ..path }.search(&problem);
        let polynomial = tree.weighted_polynomial(term).unwrap();
        trees += usize::from(tree.stats().methods().contains(&"tree"));
        assert_eq!(
            polynomial,
            path.search(&problem).weighted_polynomial(term).unwrap(),
            "{pieces:?}"
        );
        let frequencies = tree.frequencies().unwrap();
        assert_eq!(frequencies, path.search(&problem).frequencies().unwrap(), "{pieces:?}");
    }
    assert!(trees >= 4, "{trees}");
}

#[test]
fn a_tree_that_outgrows_its_memory_goes_on_by_residues() {
    let problem = board_with_holes(40, 32, Pieces::Dominoes(None), 1).problem();
    let mut search = problem.search().engine(Engine::Sweep);
    let (count, mut by_residues) = (search.count().unwrap(), 0);
    for kilobytes in [400, 200, 140, 100, 70, 50, 35, 25, 18] {
        search = search.limits(memory(kilobytes << 10));
        let Ok(within_limit) = search.count() else { continue };
        assert_eq!(within_limit, count);
        let methods = search.stats().methods();
        by_residues += usize::from(methods.contains(&"tree") && methods.contains(&"residues"));
    }
    assert!(by_residues > 0);
}

#[test]
fn frequencies_without_room_for_all_tables_are_counted_one_by_one() {
    let problem = super::examples::dominoes(8, 8).problem();
    let mut search = problem.search().engine(Engine::Sweep).limits(memory(40_000));
    assert_eq!(search.frequencies().unwrap(), problem.search().frequencies().unwrap());
    assert!(search.stats().methods().contains(&"count per option"));
}

#[test]
fn a_sweep_without_memory_stops() {
    let problem = super::examples::dominoes(12, 12).problem();
    let outcome = problem.search().engine(Engine::Sweep).limits(memory(0)).count();
    assert!(matches!(outcome, Err(SearchError::Stopped { reason: StopReason::MemoryLimit, .. })));
}
