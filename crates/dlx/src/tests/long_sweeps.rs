//! Replays, residues, and sweeps that are stopped, stored and divided.

use std::time::Duration;

use proptest::prelude::*;

use super::examples::{dominoes, kings};
use super::random_problems::cases;
use super::trees::{ALL_PIECES, board_with_holes};
use super::{Setup, memory, seeded, sweep_setups};
use crate::base::scramble;
use crate::engine::Tuning;
use crate::{Count, Engine, Goal, OptionId, Search, SearchError, Shard, Term, Workload};

/// Pauses after every block, and takes the workload through its stored form each time.
fn finish_in_steps(search: &mut Search<()>, mut workload: Workload) -> Option<Vec<Count>> {
    while !workload.is_finished() {
        search.advance(&mut workload, Duration::ZERO).unwrap();
        #[cfg(feature = "serde")]
        {
            workload = serde_json::from_str(&serde_json::to_string(&workload).unwrap()).unwrap();
        }
    }
    workload.result()
}

fn forced_path() -> Setup {
    sweep_setups()[2]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_sweep_that_pauses_after_every_block_counts_every_solution((spec, solutions) in cases()) {
        let problem = spec.problem();
        for setup in sweep_setups() {
            let mut search = setup.search(&problem);
            let planned = search.workload(Goal::Count, Shard::WHOLE).unwrap();
            let result = finish_in_steps(&mut search, planned);
            prop_assert_eq!(result, Some(vec![Count::from(solutions.len() as u64)]), "{:?}", setup);
        }
    }
}

#[test]
fn replays_count_what_plain_enumeration_does() {
    let mut replays = 0;
    for (seed, pieces) in (0..70).zip(ALL_PIECES.iter().cycle()) {
        let mut spec = board_with_holes(4, 20, *pieces, seed);
        spec.options.sort();
        let problem = spec.problem();
        let expected = problem.search().engine(Engine::Links).enumerate().count().unwrap();
        let mut search = forced_path().search(&problem);
        assert_eq!(search.count().unwrap(), expected, "{pieces:?}");
        replays += usize::from(search.stats().methods().contains(&"replay"));
    }
    assert!(replays >= 5, "{replays}");
}

#[test]
fn replays_carry_into_new_limbs() {
    let problem = dominoes(40, 8).problem();
    let mut search = forced_path().search(&problem);
    // A sweep that keeps its tables makes no replay.
    assert_eq!(search.count().unwrap(), problem.search().frequencies().unwrap().solutions);
    assert!(search.stats().methods().contains(&"replay"));
}

#[test]
fn the_shards_of_a_sweep_are_residues() {
    let with_holes = board_with_holes(14, 30, ALL_PIECES[2], 1);
    for (spec, goal) in [
        (dominoes(40, 6), Goal::Count),
        (kings(9), Goal::Polynomial),
        (with_holes.clone(), Goal::Count),
        (with_holes, Goal::Polynomial),
    ] {
        let problem = spec.problem();
        let expected = match goal {
            Goal::Count => vec![problem.count()],
            _ => problem.search().polynomial().unwrap(),
        };
        for count in [2, 3, 40] {
            let shards = Vec::from_iter((0..count).map(|index| {
                let mut search = problem.search().engine(Engine::Sweep);
                let shard = Shard::new(index, count).unwrap();
                let mut workload = search.workload(goal, shard).unwrap();
                assert!(workload.is_divisible() && (index > 0 || !workload.is_finished()));
                search.advance(&mut workload, Duration::MAX).unwrap();
                workload
            }));
            assert_eq!(Workload::merge(&shards).unwrap(), expected);
            assert!(shards[0].modulus.is_some() && shards[1].modulus.is_some());
        }
    }
}

#[test]
fn numbers_that_do_not_fit_are_counted_by_residues() {
    let problem = dominoes(24, 8).problem();
    let term = |option: OptionId| Term { weight: scramble(option.index() as u64) >> 40, degree: 0 };
    let tuning = Tuning { trees: false, ..Tuning::default() };
    let search = || Setup { engine: Engine::Sweep, threads: 1, tuning }.search(&problem);
    let (expected, mut by_residues) = (search().weighted_polynomial(term).unwrap(), 0);
    for kilobytes in [256, 64, 32, 24, 16] {
        let mut search = search().limits(memory(kilobytes << 10));
        assert_eq!(search.weighted_polynomial(term).unwrap(), expected);
        by_residues += usize::from(search.stats().methods().contains(&"residues"));
    }
    assert!(by_residues >= 2, "{by_residues}");
}

#[test]
fn a_sweep_by_residues_is_resumed_in_any_pass() {
    let problem = dominoes(240, 10).problem();
    let mut search = problem.search().engine(Engine::Sweep).limits(memory(64 << 10));
    let mut workload = search.workload(Goal::Count, Shard::WHOLE).unwrap();
    search = search.node_limit(100_000);
    let mut stops = 0;
    while let Err(stop) = search.advance(&mut workload, Duration::MAX) {
        assert!(matches!(stop, SearchError::Stopped { reason: crate::StopReason::NodeLimit, .. }));
        stops += 1;
    }
    assert!(search.stats().methods().contains(&"residues") && stops > 10, "{stops}");
    assert_eq!(workload.result(), Some(vec![problem.count()]));
}

#[cfg(feature = "serde")]
#[test]
fn a_change_to_any_digit_of_a_stored_table_is_noticed() {
    let problem = dominoes(6, 4).problem();
    let mut search = problem.search().engine(Engine::Sweep).node_limit(20);
    let mut workload = search.workload(Goal::Count, Shard::WHOLE).unwrap();
    search.advance(&mut workload, Duration::MAX).unwrap_err();
    let text = serde_json::to_string(&workload).unwrap();
    let mut refused = 0;
    for (at, digit) in text.match_indices(|letter: char| letter.is_ascii_digit()) {
        let changed = [&text[..at], if digit == "1" { "2" } else { "1" }, &text[at + 1..]].concat();
        match serde_json::from_str(&changed) {
            // Only the guesses at the work are outside the checksum.
            Ok(read) => {
                let result = finish_in_steps(&mut problem.search(), read);
                assert_eq!(result, Some(vec![281u64.into()]), "{changed}");
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 200, "{refused}");
}
