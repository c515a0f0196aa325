//! Shards against plain DFS, and the progress that the counters report.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use dlx::{Count, Goal, Limits, Shard, Workload};
use dlx_chessboard::{Amount, Board, Cell, Piece, Placement};
use proptest::prelude::*;

use crate::generate::{boards, config, placements};

/// The second shard is advanced by the core alone, as under a named engine.
fn in_shards(placement: &Placement, goal: Goal, count: u32) -> Vec<Count> {
    let limits = Limits::default();
    let modelled =
        if goal == Goal::Count { placement } else { &placement.clone().amount(Amount::Any) };
    let problem = modelled.problem().unwrap();
    let finish = |index| {
        let mut workload =
            placement.workload(goal, Shard::new(index, count).unwrap(), &limits).unwrap();
        while !workload.is_finished() {
            if index == 1 {
                problem.search().advance(&mut workload, Duration::ZERO).unwrap();
            } else {
                placement.advance(&mut workload, Duration::ZERO, &limits).unwrap();
            }
        }
        workload
    };
    Workload::merge(&(0..count).map(finish).collect::<Vec<_>>()).unwrap()
}

fn assert_shards_add_up(placement: &Placement, count: u32) {
    let limits = Limits::default();
    let placement = placement.resolve(&limits).unwrap().into_value();
    let dfs = placement.dfs(&limits);
    assert_eq!(in_shards(&placement, Goal::Count, count), [dfs.count().unwrap().into_value()]);
    assert_eq!(
        in_shards(&placement, Goal::Polynomial, count),
        dfs.polynomial().unwrap().into_value()
    );
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn shards_add_up(placement in placements(), count in 1..=5u32) {
        assert_shards_add_up(&placement, count);
    }

    #[test]
    fn shards_of_queens_add_up(board in boards(6..=8, 0.2), has_queen: bool, count in 1..=5u32) {
        let queen = board.free_cells().nth(9).filter(|_| has_queen);
        assert_shards_add_up(&Placement::new(board, Piece::queen()).require(queen).unwrap(), count);
    }
}

#[test]
fn the_queens_counter_takes_the_units_of_a_search() {
    let (limits, board) = (Limits::default(), Board::new(10, 10).unwrap());
    let queens = Placement::new(board, Piece::queen()).require([Cell::new(0, 2)]).unwrap();
    let problem = queens.problem().unwrap();
    let finish = |index| {
        let mut workload =
            problem.search().workload(Goal::Count, Shard::new(index, 2).unwrap()).unwrap();
        let answer = queens.advance(&mut workload, Duration::MAX, &limits).unwrap();
        assert_eq!(answer.methods(), ["halves"]);
        workload
    };
    let expected = queens.dfs(&limits).count().unwrap().into_value();
    assert_eq!(Workload::merge(&[0, 1].map(finish)).unwrap(), [expected]);
}

#[test]
fn progress_climbs_towards_one() {
    let full = |side, piece| Placement::new(Board::new(side, side).unwrap(), piece);
    let mut holed = Board::new(18, 18).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for cell in holed.clone().free_cells().filter(|_| random.bool()) {
        holed.block(cell).unwrap();
    }
    let rooks = Placement::new(holed, Piece::rook());
    let cases = [
        (full(12, Piece::queen()), false),
        (full(12, Piece::queen()), true),
        (full(12, Piece::queen()).dominate(true), true),
        (full(24, Piece::queen()).amount(Amount::Exactly(3)), false),
        (rooks.clone().amount(Amount::Exactly(12)), false),
        (rooks, false),
    ];
    for (number, (placement, by_dfs)) in cases.into_iter().enumerate() {
        let reports = Arc::new(Mutex::new(Vec::new()));
        let observed = Arc::clone(&reports);
        let limits =
            Limits::default().on_progress(move |done| observed.lock().unwrap().push(done.share()));
        if by_dfs { placement.dfs(&limits).count() } else { placement.count(&limits) }.unwrap();
        let reports = reports.lock().unwrap();
        // Each part of a board starts again from 0.
        let climb = reports.chunk_by(|a, b| a <= b).max_by_key(|climb| climb.len()).unwrap();
        assert!(climb[0] < 0.3 && climb[climb.len() - 1] > 0.8, "case {number}: {reports:?}");
    }
}
