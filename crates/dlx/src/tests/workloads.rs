//! Stopping, resuming, sharding and forecasting.

use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;

use super::counting::polynomial_of;
use super::examples::{dominoes, queens, wide_conflicts};
use super::random_problems::{Spec, cases, solved};
use super::{Setup, counting_setups, memory, search_setups, seeded};
use crate::base::Random;
use crate::engine::{self, Event, Meter};
use crate::instance::{Residual, Unit};
use crate::jobs::Probe;
use crate::{
    Count, Engine, Goal, Limits, MergeError, OptionId, Search, SearchError, Shard, Term, WorkUnit,
    Workload,
};

/// Runs to the end through any number of stops, and returns the solutions of a listing.
fn finish(search: &mut Search<()>, workload: &mut Workload) -> Vec<Vec<OptionId>> {
    let mut listed = Vec::new();
    while !workload.is_finished() {
        let outcome = match workload.goal() {
            Goal::Listing => search.advance_listing(workload, Duration::MAX, |options| {
                listed.push(options.to_vec());
                ControlFlow::Continue(())
            }),
            _ => search.advance(workload, Duration::MAX),
        };
        match outcome {
            Ok(()) => assert!(workload.is_finished()),
            Err(SearchError::Stopped { lower_bound, .. }) => {
                assert_eq!((lower_bound, workload.result()), (workload.lower_bound(), None));
            }
            Err(other) => panic!("{other}"),
        }
    }
    listed
}

fn answer(goal: Goal, solutions: &[Vec<OptionId>]) -> Vec<Count> {
    match goal {
        Goal::Polynomial => polynomial_of(solutions, |_| Term { weight: 1, degree: 1 }),
        _ => vec![Count::from(solutions.len() as u64)],
    }
}

fn goals() -> impl Strategy<Value = Goal> {
    prop::sample::select(vec![Goal::Count, Goal::Polynomial, Goal::Listing])
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_run_stopped_at_every_node_budget_resumes_to_the_same_answer(
        (spec, solutions) in solved(any::<u64>().prop_map(|seed| Spec::random(seed, 4..10, 6..15, 3))).prop_filter("too many budgets", |case| case.1.len() <= 30),
        goal in goals(),
    ) {
        let problem = spec.problem();
        for setup in search_setups().into_iter().filter(|setup| setup.tuning.vectors) {
            let planned = setup.search(&problem).workload(goal, Shard::WHOLE).unwrap();
            for nodes in 1.. {
                let (mut search, mut workload) = (setup.search(&problem).node_limit(nodes), planned.clone());
                let mut listed = finish(&mut search, &mut workload);
                listed.sort();
                prop_assert_eq!(workload.result(), Some(answer(goal, &solutions)), "{:?}", setup);
                prop_assert!(goal != Goal::Listing || listed == solutions, "{:?}", setup);
                let mut rest = planned.clone();
                let was_never_stopped = match goal {
                    Goal::Listing => search.advance_listing(&mut rest, Duration::MAX, |_| ControlFlow::Continue(())),
                    _ => search.advance(&mut rest, Duration::MAX),
                };
                if was_never_stopped.is_ok() {
                    break;
                }
            }
        }
    }

    #[test]
    fn one_walk_is_confined_to_unit_after_unit((spec, solutions) in cases(), seed: u64) {
        let (problem, random) = (spec.problem(), &mut Random::new(seed));
        let Ok(Residual { matrix, origin, .. }) = problem.options.matrix.restrict(&Unit::whole()) else {
            return Ok(());
        };
        for Setup { engine, tuning, .. } in search_setups() {
            let mut walk = engine::start(matrix.clone(), None, engine, tuning);
            for _ in 0..6 {
                let mut some = |most| -> Vec<u32> {
                    let count = random.below(most).min(origin.len());
                    (0..count).map(|_| random.below(origin.len()) as u32).collect()
                };
                let mut unit = Unit { required: some(3), forbidden: some(4), weight: 1 };
                unit.required.dedup();
                let is_within = |solution: &&Vec<OptionId>| {
                    let has = |&option: &u32| solution.contains(&OptionId::new(origin[option as usize] as usize));
                    unit.required.iter().all(has) && !unit.forbidden.iter().any(has)
                };
                let mut meter = Meter::default();
                if matrix.allows(&unit) {
                    walk.confine(&unit);
                    meter.allow(u64::MAX, u64::MAX);
                    prop_assert_eq!(walk.advance(&mut meter), Event::Done);
                }
                let expected = solutions.iter().filter(is_within).count() as u64;
                prop_assert_eq!(meter.solutions, expected, "{:?} {:?}", engine, unit);
            }
        }
    }

    #[test]
    fn shards_add_up((spec, mut solutions) in cases(), goal in goals(), count in 1..9u32, has_clue: bool) {
        let problem = spec.problem();
        let clue = solutions.last().and_then(|last| last.first().copied()).filter(|_| has_clue);
        solutions.retain(|solution| clue.is_none_or(|clue| solution.contains(&clue)));
        let setups = if goal == Goal::Listing { search_setups() } else { counting_setups() };
        for setup in setups.into_iter().filter(|setup| setup.tuning.vectors) {
            let (mut shards, mut listed) = (Vec::new(), Vec::new());
            for index in 0..count {
                // Each shard runs on another kind of machine.
                let mut machine = Setup { threads: 1 + index as usize % 2, ..setup };
                machine.tuning.vectors = index % 3 > 0;
                let mut search = machine.search(&problem).require(clue).limits(memory(1 << (20 + index)));
                let mut workload = search.workload(goal, Shard::new(index, count).unwrap()).unwrap();
                listed.extend(finish(&mut search, &mut workload));
                shards.push(workload);
            }
            listed.sort();
            prop_assert_eq!(Workload::merge(&shards), Ok(answer(goal, &solutions)), "{:?}", setup);
            prop_assert!(goal != Goal::Listing || listed == solutions, "{:?}", setup);
        }
    }
}

#[test]
fn shards_are_balanced() {
    let problem = queens(12).problem();
    let nodes_of = |index| {
        let mut search = problem.search().enumerate();
        let mut workload = search.workload(Goal::Count, Shard::new(index, 16).unwrap()).unwrap();
        finish(&mut search, &mut workload);
        search.stats().nodes()
    };
    let nodes: Vec<u64> = (0..16).map(nodes_of).collect();
    assert!(2 * 16 * nodes.iter().max().unwrap() < 3 * nodes.iter().sum::<u64>(), "{nodes:?}");
}

#[test]
fn a_wide_node_is_sharded_in_linear_memory() {
    let mut builder = crate::Problem::builder();
    builder.primary_between('k', 2..=2).unwrap();
    (0..20_000).for_each(|_| _ = builder.option((), ['k']).unwrap());
    let problem = builder.build();
    let mut search = problem.search().engine(Engine::Links);
    let workload = search.workload(Goal::Count, Shard::new(0, 2).unwrap()).unwrap();
    let mentions: usize = workload.pending.iter().map(|of| of.unit.forbidden.len()).sum();
    assert!((1..3_000_000).contains(&mentions), "{mentions}");
}

#[test]
fn merging_names_what_is_wrong() {
    let (problem, other) = (queens(6).problem(), queens(7).problem());
    let shard = |index, count| Shard::new(index, count).unwrap();
    let planned = |index| problem.search().workload(Goal::Count, shard(index, 3)).unwrap();
    let [a, b, c] = [0, 1, 2].map(|index| {
        let mut workload = planned(index);
        finish(&mut problem.search(), &mut workload);
        workload
    });
    let merge = |shards: &[&Workload]| {
        Workload::merge(&shards.iter().copied().cloned().collect::<Vec<_>>())
    };
    let mut foreign = other.search().workload(Goal::Count, shard(0, 3)).unwrap();
    assert_eq!(merge(&[&c, &a, &b]), Ok(vec![Count::from(4u64)]));
    assert_eq!(merge(&[]), Err(MergeError::Empty));
    assert_eq!(merge(&[&a, &c]), Err(MergeError::Missing(vec![shard(1, 3)])));
    assert_eq!(merge(&[&a, &b, &c, &b]), Err(MergeError::Repeated(vec![1, 3])));
    assert_eq!(merge(&[&planned(0), &b, &c]), Err(MergeError::Unfinished(vec![0])));
    assert_eq!(merge(&[&foreign, &b, &c]), Err(MergeError::Foreign(vec![0])));
    assert_eq!(
        problem.search().advance(&mut foreign, Duration::MAX),
        Err(SearchError::ForeignWorkload)
    );
}

#[test]
fn a_sweep_whose_tables_still_grow_does_not_keep_a_search_from_being_divided() {
    let workload = queens(20).problem().search().workload(Goal::Count, Shard::WHOLE).unwrap();
    assert!(workload.is_divisible() && workload.sweep.is_none());
}

#[test]
fn a_count_that_is_too_wide_for_a_sweep_is_divided() {
    let workload = wide_conflicts().problem().search().workload(Goal::Count, Shard::WHOLE).unwrap();
    assert!(workload.is_divisible() && workload.sweep.is_none());
}

#[test]
fn a_modeler_s_units_run_on_its_counter_or_on_any_engine() {
    let problem = queens(8).problem();
    let units = (0..4).map(|file| WorkUnit::new([OptionId::new(file)], [], 2));
    let planned = problem.search().workload_of(Goal::Count, Shard::WHOLE, units, []).unwrap();
    let (mut by_counter, mut by_engine) = (planned.clone(), planned);
    let counter =
        |unit: &WorkUnit| Ok(vec![problem.search().require(unit.required()).count().unwrap()]);
    by_counter.advance_with(&Limits::default(), Duration::ZERO, counter).unwrap();
    assert_eq!((by_counter.fraction_done(), by_counter.result()), (0.25, None));
    by_counter.advance_with(&Limits::default().threads(2), Duration::MAX, counter).unwrap();
    finish(&mut problem.search(), &mut by_engine);
    assert_eq!([by_counter.result().unwrap(), by_engine.result().unwrap()], [[92], [92]]);
}

#[test]
fn probes_estimate_the_solutions() {
    for spec in [queens(9), dominoes(6, 6), super::examples::kings(4)] {
        let problem = spec.problem();
        for engine in [Engine::Links, Engine::Bitset] {
            let search = problem.search();
            let matrix = problem.options.matrix.restrict(&Unit::whole()).unwrap().matrix;
            let mut walk = engine::start(matrix, None, engine, search.run.tuning);
            let (meter, random) = (&mut Default::default(), &mut Random::new(0));
            let mut probe = |_| {
                walk.confine(&Unit::whole());
                Probe::take(&mut *walk, meter, random, &Limits::default()).unwrap().solutions
            };
            let mean = (0..20_000).map(&mut probe).sum::<f64>() / 20_000.0;
            assert!((mean / problem.count().to_f64() - 1.0).abs() < 0.15, "{engine:?}: {mean}");
        }
    }
}
