//! The public API as its user meets it: validation, reasons and stopping.

use std::collections::HashSet;
use std::thread;
use std::time::Duration;

use dlx::{
    BuildError, Builder, CancelToken, Colour, Count, Engine, Goal, ItemId, Limits, Obstacle,
    OptionId, Problem, SearchError, Shard, StopReason, Violation, WorkUnit,
};

/// Primary items `a` and `b`, and the secondary item `x`.
fn builder() -> Builder<char, &'static str> {
    let mut builder = Problem::builder();
    builder.primary('a').unwrap();
    builder.primary('b').unwrap();
    builder.secondary('x').unwrap();
    builder
}

/// The permutations of `n` things.
fn permutations(n: u32) -> Problem<u32, ()> {
    let mut builder = Problem::builder();
    for item in 0..2 * n {
        builder.primary(item).unwrap();
    }
    for cell in 0..n * n {
        builder.option((), [cell / n, n + cell % n]).unwrap();
    }
    builder.build()
}

#[test]
fn a_refused_declaration_changes_nothing() {
    let mut builder = builder();
    assert_eq!(builder.secondary('a'), Err(BuildError::DuplicateItem));
    let reversed = std::ops::RangeInclusive::new(3, 2);
    assert_eq!(builder.primary_between('c', reversed), Err(BuildError::ReversedBounds));
    assert_eq!(builder.option("", ['a', 'c']), Err(BuildError::UnknownItem { position: 1 }));
    assert_eq!(builder.option("", ['a', 'b', 'a']), Err(BuildError::RepeatedItem { position: 2 }));
    assert_eq!(builder.option("", ['x']), Err(BuildError::NoPrimaryItem));
    let coloured = builder.coloured_option("", [('a', Some(Colour(0)))]);
    assert_eq!(coloured, Err(BuildError::ColourOnPrimary { position: 0 }));
    assert_eq!(builder.set_cost(OptionId::new(0), 1), Err(BuildError::UnknownOption));

    let both = builder.option("both", ['a', 'b']).unwrap();
    builder.set_cost(both, 4).unwrap();
    let problem = builder.build();
    let solution = problem.first().unwrap();
    assert_eq!((problem.items().len(), problem.options().len()), (3, 1));
    assert_eq!((solution.payloads().collect::<Vec<_>>(), solution.cost()), (vec![&"both"], 4));
}

#[test]
fn the_empty_problem_has_the_empty_solution() {
    let problem = Problem::<(), ()>::builder().build();
    for engine in [Engine::Auto, Engine::Links, Engine::Bitset, Engine::Sweep] {
        assert_eq!(problem.search().engine(engine).count().unwrap(), 1);
    }
    assert_eq!(problem.first().unwrap().options(), []);
}

#[test]
fn plain_impossibility_has_a_reason() {
    let mut builder = builder();
    let a = builder.option("a", ['a', 'x']).unwrap();
    let b = builder.option("b", ['b', 'x']).unwrap();
    let problem = builder.build();
    let starved = Obstacle::TooFewOptions { item: ItemId::new(1), available: 0, needed: 1 };
    assert_eq!(problem.search().obstacle(), None);
    assert_eq!(problem.search().require([a]).obstacle(), Some(starved));
    assert_eq!(
        problem.search().require([a, b]).obstacle(),
        Some(Obstacle::Clash { item: ItemId::new(2) })
    );
    assert_eq!(
        problem.search().require([a]).forbid([a]).obstacle(),
        Some(Obstacle::RequiredAndForbidden { option: a })
    );
    assert_eq!(problem.search().require([a, b]).count().unwrap(), 0);

    let stranger = OptionId::new(2);
    assert_eq!(
        problem.search().forbid([stranger]).count(),
        Err(SearchError::UnknownOption(stranger))
    );
    assert_eq!(problem.verify(&[stranger]), Err(Violation::UnknownOption { option: stranger }));
    assert_eq!(problem.verify(&[a, a]), Err(Violation::RepeatedOption { option: a }));
}

#[test]
fn a_problem_can_be_extended() {
    let mut builder = permutations(3).into_builder();
    builder.option((), 0..6).unwrap();
    assert_eq!(builder.build().count(), 7);
}

#[test]
fn endless_searches_are_lazy_and_can_be_stopped() {
    let problem = permutations(40);
    assert_eq!(problem.solutions().take(3).count(), 3);

    let reason = |result| match result {
        Err::<Count, _>(SearchError::Stopped { reason, .. }) => reason,
        other => panic!("{other:?}"),
    };
    let endless = || problem.search().enumerate().threads(2);
    assert_eq!(
        reason(endless().time_limit(Duration::from_millis(20)).count()),
        StopReason::TimeLimit
    );
    assert_eq!(reason(endless().node_limit(100_000).count()), StopReason::NodeLimit);

    let token = CancelToken::new();
    let mut solutions = endless().cancel_token(token.clone()).solutions();
    assert!(solutions.next().unwrap().is_ok());
    token.cancel();
    let last = solutions.last().unwrap();
    assert!(matches!(last, Err(SearchError::Stopped { reason: StopReason::Cancelled, .. })));
}

#[test]
fn counts_convert_without_loss() {
    let count: Count = "340282366920938463463374607431768211456".parse().unwrap();
    assert_eq!(count, Count::from(u128::MAX) + Count::from(1u64));
    assert_eq!((count.to_u128(), count.to_f64()), (None, 2f64.powi(128)));
    assert_eq!(Count::from_le_bytes(&count.to_le_bytes()), count);
    assert!("-1".parse::<Count>().is_err());
}

#[test]
fn counts_compare_subtract_and_divide() {
    let (seven, huge) = (Count::from(7u64), Count::from(u128::MAX));
    assert!(&seven > 6 && &seven <= 7 && &seven < 5_000_000_000 && &huge > u64::MAX);
    // These compile only while the right side can be inferred.
    assert!(seven < 8u64.into() && seven != 5_000_000_000);
    assert_eq!([&huge - &huge, &seven / &Count::from(2u64), &huge % &seven], [0, 3, 3]);
    assert_eq!(seven.checked_sub(&seven), Some(Count::default()));
    assert_eq!(seven.checked_sub(&huge), None);
}

#[cfg(feature = "serde")]
#[test]
fn a_count_is_serialised_as_a_decimal_string() {
    let (count, json) = (Count::from(u128::MAX), format!("\"{}\"", u128::MAX));
    assert_eq!(serde_json::to_string(&count).unwrap(), json);
    assert_eq!(serde_json::from_str::<Count>(&json).unwrap(), count);
    assert!(serde_json::from_str::<Count>("\"-1\"").is_err());
}

#[test]
fn solutions_iterate_and_hash() {
    let mut builder = builder();
    builder.option("b", ['b']).unwrap();
    builder.option("a", ['a']).unwrap();
    let problem = builder.build();
    let solution = problem.first().unwrap();
    assert_eq!((solution.iter().len(), Vec::from_iter(&solution)), (2, vec![&"b", &"a"]));
    assert_eq!(Vec::from_iter(solution), [&"b", &"a"]);

    let problem = permutations(3);
    assert_eq!(problem.solutions().chain(problem.solutions()).collect::<HashSet<_>>().len(), 6);
}

#[test]
fn an_obstacle_prints_as_a_sentence() {
    let (item, option) = (ItemId::new(1), OptionId::new(2));
    let obstacles = [
        Obstacle::TooFewOptions { item, available: 0, needed: 3 },
        Obstacle::Clash { item },
        Obstacle::RequiredAndForbidden { option },
    ];
    let sentences = [
        "the item with index 1 has too few options: it needs 3 and has 0",
        "the required options clash on the item with index 1",
        "the option with index 2 is both required and forbidden",
    ];
    assert_eq!(obstacles.map(|obstacle| obstacle.to_string()), sentences);
}

#[test]
fn an_iterator_can_own_its_problem() {
    let (problem, clue) = (permutations(4), [OptionId::new(0)]);
    let borrowed = problem.search().require(clue).engine(Engine::Links).solutions();
    let expected: Vec<_> = borrowed.map(|found| Ok(found.unwrap().options().to_vec())).collect();
    let mut owned = problem.into_solutions(|search| search.require(clue).engine(Engine::Links));
    let worker = thread::spawn(move || (owned.by_ref().collect::<Vec<_>>(), owned));
    let (found, owned) = worker.join().unwrap();
    assert_eq!((found.len(), found), (6, expected));
    assert!(owned.stats().nodes() > 0 && owned.stats().methods() == ["links"]);

    let stranger = OptionId::new(9);
    let refused = permutations(2).into_solutions(|search| search.require([stranger]));
    assert_eq!(Vec::from_iter(refused), [Err(SearchError::UnknownOption(stranger))]);
}

#[test]
fn each_run_starts_its_own_clock() {
    let (problem, time) = (permutations(6), Duration::from_millis(300));
    let mut once = problem.search().time_limit(time);
    let mut each = problem.search().time_limit_per_run(time);
    let mut workload = each.workload(Goal::Count, Shard::WHOLE).unwrap();
    let mut solutions = problem.search().time_limit_per_run(time).solutions();
    assert!(solutions.next().unwrap().is_ok());
    thread::sleep(time);
    assert!(once.count().is_err());
    assert_eq!(each.count().unwrap(), 720);
    assert_eq!(each.advance(&mut workload, Duration::MAX), Ok(()));
    assert_eq!(solutions.flatten().count(), 719);
}

#[test]
fn the_time_for_each_run_stops_it() {
    let is_late =
        |error| matches!(error, SearchError::Stopped { reason: StopReason::TimeLimit, .. });
    let (problem, time) = (permutations(40), Duration::from_millis(20));
    let mut endless = problem.search().enumerate().time_limit_per_run(time);
    assert!(is_late(endless.count().unwrap_err()));
    // The probes get no new clock once the trial has used up the time.
    assert!(is_late(endless.estimate(Duration::from_secs(2)).unwrap_err()));

    let unit = WorkUnit::new([], [], 1);
    let mut workload = endless.workload_of(Goal::Count, Shard::WHOLE, [unit], []).unwrap();
    assert!(is_late(endless.advance(&mut workload, Duration::MAX).unwrap_err()));
    let none = Limits::default().time_limit_per_run(Duration::ZERO);
    assert!(is_late(workload.advance_with(&none, Duration::MAX, |_| Ok(vec![])).unwrap_err()));
}
