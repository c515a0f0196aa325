//! The memory of searches, above all where the solutions have very many options.

use std::time::Duration;

use super::memory;
use super::random_problems::Spec;
use crate::engine::{Run, fits_bitset};
use crate::{Engine, Goal, Problem, SearchError, Shard, StopReason};

const MIB: u64 = 1 << 20;

fn choose(taken: u32, options: usize) -> Problem<usize, ()> {
    Spec { bounds: vec![Some((taken, taken))], options: vec![vec![(0, None)]; options] }.problem()
}

#[test]
fn bit_sets_need_memory_for_each_level() {
    // The tables take 4.2 MB, and 4,000 levels of two sets take 5.1 MB.
    assert!(fits_bitset(&choose(3, 5000).options.matrix, 6 * MIB));
    assert!(!fits_bitset(&choose(4000, 5000).options.matrix, 6 * MIB));
}

#[test]
fn the_portfolio_shares_the_memory_among_its_searches() {
    let problem = choose(1, 5000);
    let uses_bit_sets = |bytes| {
        let mut search = problem.search().limits(memory(bytes));
        assert!(search.first().unwrap().is_some());
        search.stats().methods().contains(&"bitset")
    };
    assert!(uses_bit_sets(256 * MIB));
    assert!(fits_bitset(&problem.options.matrix, 64 * MIB) && !uses_bit_sets(64 * MIB));
}

#[test]
fn the_named_bitset_engine_runs_only_the_searches_that_fit() {
    let limits = crate::Limits::default().memory_limit(14 * MIB);
    let run = Run { engine: Engine::Bitset, limits, ..Run::default() };
    assert_eq!(run.searches_that_fit(&choose(3, 5000).options.matrix, 8), 3);
}

#[test]
fn a_search_that_is_too_deep_to_save_leaves_its_workload() {
    let problem = choose(2500, 5000);
    for (bytes, is_saved) in [(MIB, false), (256 * MIB, true)] {
        let mut search = problem.search().engine(Engine::Links).limits(memory(bytes));
        let mut workload = search.workload(Goal::Count, Shard::WHOLE).unwrap();
        let outcome = search.advance(&mut workload, Duration::ZERO);
        let is_stopped =
            matches!(outcome, Err(SearchError::Stopped { reason: StopReason::MemoryLimit, .. }));
        assert_eq!((is_stopped, workload.lower_bound().is_zero()), (!is_saved, !is_saved));
        assert!(!workload.is_finished());
    }
}
