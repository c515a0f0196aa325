//! The public API as its user meets it: validation, reasons and stopping.

use std::time::Duration;

use dlx::{
    BuildError, Builder, CancelToken, Colour, Count, Engine, ItemId, Obstacle, OptionId, Problem,
    SearchError, StopReason, Violation,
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
