//! The portfolio and the questions that rest on it, against brute force.

use proptest::prelude::*;
use proptest::sample::Index;

use super::counting::varied_cases;
use super::examples::dominoes;
use super::random_problems::{Spec, cases, solved};
use super::{finding_setups, memory, seeded};
use crate::base::Random;
use crate::{Clue, Conflict, Engine, Objective, OptionId, Search, SearchError};
use crate::{Solution, StopReason, Uniqueness};

fn options_of(solutions: &[Solution<'_, ()>]) -> Vec<Vec<OptionId>> {
    solutions.iter().map(|solution| solution.options().to_vec()).collect()
}

fn agrees(solution: &[OptionId], clues: &[Clue]) -> bool {
    clues.iter().all(|clue| match clue {
        Clue::Require(option) => solution.contains(option),
        Clue::Forbid(option) => !solution.contains(option),
    })
}

fn clues_from(picks: &[(Index, bool)], spec: &Spec) -> Vec<Clue> {
    let clue = |&(pick, is_required): &(Index, bool)| {
        let option = OptionId::new(pick.index(spec.options.len()));
        if is_required { Clue::Require(option) } else { Clue::Forbid(option) }
    };
    picks.iter().filter(|_| !spec.options.is_empty()).map(clue).collect()
}

/// Whether `conflict` has no solution, while it has one without any one of its members.
fn is_minimal<T: Clone>(conflict: &[T], is_solvable: impl Fn(&[T]) -> bool) -> bool {
    let without = |at: usize| [&conflict[..at], &conflict[at + 1..]].concat();
    !is_solvable(conflict) && (0..conflict.len()).all(|at| is_solvable(&without(at)))
}

/// Pieces of a few kinds, each with a fixed number of copies, on cells that may stay empty.
fn packing(seed: u64) -> Spec {
    let random = &mut Random::new(seed);
    let (cells, mut spec) = (9 + random.below(8), Spec::default());
    spec.bounds.extend((0..cells).map(|_| (random.below(6) == 0).then_some((1, 1))));
    let mut room = cells + 1 - random.below(3);
    while room >= 3 {
        let area = 2 + random.below(2);
        let copies = 1 + random.below((room / area).min(3));
        room -= copies * area;
        spec.bounds.push(Some((copies as u32, (copies + random.below(5) / 4) as u32)));
        for _ in 0..5 + 5 * copies {
            let mut covered: Vec<_> = (0..cells).collect();
            random.shuffle(&mut covered);
            covered.truncate(area + random.below(12) / 11);
            covered.push(spec.bounds.len() - 1);
            spec.options.push(covered.into_iter().map(|item| (item, None)).collect());
        }
    }
    spec
}

#[test]
fn every_method_takes_part_and_the_answers_are_right() {
    let mut methods = std::collections::BTreeMap::<_, usize>::new();
    let matchings = (0..40).map(|seed| {
        let (mut spec, random) = (dominoes(4, 4), &mut Random::new(seed));
        spec.options.retain(|_| random.below(6) > 0);
        spec
    });
    let random = (0..100).map(|seed| Spec::random(seed, 12..22, 60..200, 3));
    for spec in (0..150).map(packing).chain(matchings).chain(random) {
        let (problem, Some(expected)) = (spec.problem(), spec.brute_force()) else { continue };
        for setup in finding_setups() {
            let mut search = setup.search(&problem);
            let mut found = options_of(&search.first_few(30).unwrap());
            found.sort();
            found.dedup();
            assert_eq!(found.len(), expected.len().min(30), "{setup:?} {spec:?}");
            assert!(found.iter().all(|solution| expected.contains(solution)));
            search
                .stats()
                .methods()
                .iter()
                .for_each(|name| *methods.entry(*name).or_default() += 1);
        }
    }
    for method in ["learn", "relaxation", "matching", "restarts", "gaps", "bound"] {
        assert!(methods.get(method) >= Some(&10), "{method} seldom ran: {methods:?}");
    }
}

/// Three colours for the vertices of a random graph, which may have no such colouring.
fn colouring(seed: u64) -> Spec {
    let (random, vertices, mut spec) = (&mut Random::new(seed), 7, Spec::default());
    spec.bounds.resize(vertices, Some((1, 1)));
    spec.options.extend((0..3 * vertices).map(|option| vec![(option / 3, None)]));
    for _ in 0..20 {
        let ends = [random.below(vertices), random.below(vertices)];
        for colour in (0..3).filter(|_| ends[0] != ends[1]) {
            ends.iter()
                .for_each(|end| spec.options[3 * end + colour].push((spec.bounds.len(), None)));
            spec.bounds.push(None);
        }
    }
    spec
}

#[test]
fn free_choices_keep_a_solution() {
    let mut reached = [0; 2];
    for spec in (0..100).map(colouring) {
        let (problem, expected) = (spec.problem(), spec.brute_force().unwrap());
        for setup in finding_setups() {
            let mut search = setup.search(&problem);
            let first = search.first().unwrap().map(|first| first.options().to_vec());
            assert!(first.map_or(expected.is_empty(), |first| expected.contains(&first)));
            reached[usize::from(expected.is_empty())] +=
                u32::from(search.stats().methods().contains(&"symmetry"));
        }
    }
    assert!(reached.iter().all(|&count| count >= 10), "{reached:?}");
}

#[test]
fn assumptions_end_on_the_empty_problem() {
    let problem = Spec::default().problem();
    assert_eq!(problem.search().assume([]).uniqueness(), Ok(Uniqueness::Unique));
}

#[test]
fn held_solutions_keep_to_the_memory_limit() {
    let mut pairs = Spec { bounds: vec![Some((1, 1)); 60], ..Spec::default() };
    pairs.options.extend((0..120).map(|option| vec![(option / 2, None)]));
    for spec in [pairs, dominoes(10, 10)] {
        let problem = spec.problem();
        let search = || problem.search().limits(memory(1 << 18));
        let all = Objective::Most(problem.options().collect());
        let outcomes = [
            search().first_few(usize::MAX),
            search().random(usize::MAX, 1),
            search().objective(all).cheapest_few(usize::MAX, |_, _| ()),
        ];
        for outcome in outcomes {
            assert!(matches!(
                outcome,
                Err(SearchError::Stopped { reason: StopReason::MemoryLimit, .. })
            ));
        }
    }
}

#[test]
fn a_stalled_count_or_listing_ends_by_the_portfolio() {
    // Two corners of one colour are missing, which search cannot see and a sweep this wide cannot.
    let mut spec = dominoes(40, 40);
    spec.options.retain(|option| option.iter().all(|&(cell, _)| cell != 0 && cell != 1599));
    (spec.bounds[0], spec.bounds[1599]) = (None, None);
    let problem = spec.problem();
    let search = || problem.search().node_limit(5_000_000);
    assert_eq!(search().count().unwrap(), 0);
    assert!(search().solutions().next().is_none());
    assert!(search().engine(Engine::Links).node_limit(100_000).first().is_err());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_solutions_differ_and_repeat_by_seed((spec, expected) in varied_cases(), count in 1..40usize, seed: u64) {
        let problem = spec.problem();
        for setup in finding_setups() {
            let mut found = options_of(&setup.search(&problem).random(count, seed).unwrap());
            prop_assert_eq!(&found, &options_of(&setup.search(&problem).threads(1).random(count, seed).unwrap()));
            found.sort();
            found.dedup();
            prop_assert_eq!(found.len(), expected.len().min(count), "{:?}", setup);
            prop_assert!(found.iter().all(|solution| expected.contains(solution)));
        }
    }

    #[test]
    fn forced_options_are_those_that_all_solutions_share((spec, mut expected) in cases(), clue: Option<Index>) {
        let problem = spec.problem();
        let clue = clue.filter(|_| !spec.options.is_empty()).map(|clue| OptionId::new(clue.index(spec.options.len())));
        expected.retain(|solution| clue.is_none_or(|clue| solution.contains(&clue)));
        let in_this_many = |times| problem.options().filter(|o| expected.iter().filter(|s| s.contains(o)).count() == times).collect();
        let shared = (!expected.is_empty()).then(|| (in_this_many(expected.len()), in_this_many(0)));
        for setup in finding_setups() {
            let forced = setup.search(&problem).require(clue).forced().unwrap();
            prop_assert_eq!(&forced.map(|forced| (forced.always, forced.never)), &shared, "{:?}", setup);
        }
    }

    #[test]
    fn a_conflict_is_minimal(
        (spec, expected) in solved(any::<u64>().prop_map(|seed| Spec::random(seed, 4..9, 3..11, 3))),
        picks in prop::collection::vec(any::<(Index, bool)>(), 0..5),
    ) {
        let (problem, clues) = (spec.problem(), clues_from(&picks, &spec));
        let is_solvable = |clues: &[Clue]| expected.iter().any(|solution| agrees(solution, clues));
        for setup in finding_setups() {
            let mut search = clues.iter().fold(setup.search(&problem), |search: Search<'_, ()>, &clue| match clue {
                Clue::Require(option) => search.require([option]),
                Clue::Forbid(option) => search.forbid([option]),
            });
            match search.why().unwrap() {
                None => prop_assert!(is_solvable(&clues)),
                Some(Conflict::Clues(some)) => {
                    prop_assert!(!some.is_empty() && some.iter().all(|clue| clues.contains(clue)));
                    prop_assert!(is_minimal(&some, is_solvable));
                }
                Some(Conflict::Items(items)) => prop_assert!(is_minimal(&items, |items| {
                    let mut part = spec.clone();
                    for item in problem.items().filter(|item| !items.contains(item)) {
                        part.bounds[item.index()] = Some((0, 100));
                    }
                    !part.brute_force().unwrap().is_empty()
                }), "{:?}", setup),
            }
        }
    }

    #[test]
    fn a_search_answers_one_set_of_clues_after_another(
        (spec, mut expected) in cases(),
        calls in prop::collection::vec(prop::collection::vec(any::<(Index, bool)>(), 0..5), 1..8),
        has_rule: bool,
    ) {
        // The rule forbids two options whose numbers add up to a multiple of 5.
        let bad_pair = |taken: &[OptionId]| {
            let mut pairs = taken.iter().flat_map(|a| taken.iter().map(move |b| [*a, *b]));
            pairs.find(|[a, b]| a < b && (a.index() + b.index()).is_multiple_of(5))
        };
        expected.retain(|solution| !has_rule || bad_pair(solution).is_none());
        let problem = spec.problem();
        for setup in finding_setups().into_iter().filter(|setup| setup.engine != Engine::Links) {
            let new_search = || {
                let search = setup.search(&problem);
                if !has_rule {
                    return search;
                }
                search.rule(move |partial| Some(bad_pair(&Vec::from_iter(partial.taken()))?.map(Clue::Require).into()))
            };
            let mut search = new_search();
            for clues in calls.iter().map(|picks| clues_from(picks, &spec)) {
                let fitting: Vec<_> = expected.iter().filter(|solution| agrees(solution, &clues)).cloned().collect();
                prop_assert_eq!(search.assume(clues.clone()).uniqueness(), Ok(Uniqueness::of(fitting.len())));
                let first = search.first().unwrap();
                prop_assert!(first.map_or(fitting.is_empty(), |first| fitting.contains(&first.options().to_vec())));
                if has_rule || setup.engine == Engine::Auto {
                    prop_assert_eq!(search.count().unwrap(), fitting.len() as u64);
                    let mut listing = new_search();
                    listing.assume(clues.clone());
                    let mut listed = Vec::from_iter(listing.solutions().map(|of| of.unwrap().options().to_vec()));
                    listed.sort();
                    prop_assert_eq!(&listed, &fitting);
                    let mut fewest = new_search().objective(crate::Objective::Fewest(problem.options().collect()));
                    let fewest = fewest.assume(clues.clone()).cheapest().unwrap();
                    prop_assert_eq!(fewest.map(|of| of.options().len()), fitting.iter().map(Vec::len).min());
                }
                let is_solvable = |clues: &[Clue]| expected.iter().any(|solution| agrees(solution, clues));
                if !expected.is_empty() {
                    match search.why().unwrap() {
                        Some(crate::Conflict::Clues(some)) => prop_assert!(is_minimal(&some, is_solvable)),
                        other => prop_assert!(other.is_none() && !fitting.is_empty()),
                    }
                }
            }
        }
    }
}
