//! A stopped run is an error, and its lower bound is true.

use std::ops::ControlFlow;
use std::time::Duration;

use dlx::{CancelToken, Count, Limits, SearchError, Stats, StopReason};
use dlx_chessboard::{Amount, Board, Error, Piece, Placement};

fn stop<T: std::fmt::Debug>(outcome: Result<T, Error>) -> (StopReason, Count) {
    match outcome {
        Err(Error::Search(SearchError::Stopped { reason, lower_bound, .. })) => {
            (reason, lower_bound)
        }
        other => panic!("expected a stop, got {other:?}"),
    }
}

fn random_board(side: usize) -> Board {
    let (mut board, mut random) = (Board::new(side, side).unwrap(), fastrand::Rng::with_seed(7));
    board
        .clone()
        .free_cells()
        .filter(|_| random.bool())
        .for_each(|cell| board.block(cell).unwrap());
    board
}

#[test]
fn endless_counts_stop_at_the_time_limit() {
    let soon = || Limits::default().threads(2).time_limit(Duration::from_millis(50));
    let rooks = |side, pieces| {
        Placement::new(random_board(side), Piece::rook()).amount(Amount::Exactly(pieces))
    };
    for placement in [
        rooks(50, 50),
        rooks(60, 12),
        rooks(80, 50),
        Placement::new(random_board(40), Piece::queen()),
    ] {
        assert_eq!(stop(placement.count(&soon())).0, StopReason::TimeLimit);
        assert_eq!(stop(placement.dfs(&soon()).count()).0, StopReason::TimeLimit);
        assert_eq!(stop(placement.polynomial(&soon())).0, StopReason::TimeLimit);
    }
}

#[test]
fn a_cancelled_visit_reports_what_it_saw() {
    let token = CancelToken::new();
    let limits = Limits::default().cancel_token(token.clone());
    let kings = Placement::new(Board::new(20, 20).unwrap(), Piece::king());
    let mut seen = 0u64;
    let outcome = kings.dfs(&limits).visit(|_| {
        seen += 1;
        token.cancel();
        ControlFlow::Continue(())
    });
    assert!(seen > 0);
    assert_eq!(stop(outcome), (StopReason::Cancelled, seen.into()));
}

#[test]
fn a_cancelled_token_stops_models_and_obstacles() {
    let token = CancelToken::new();
    let limits = Limits::default().cancel_token(token.clone());
    let kings = Placement::new(random_board(20), Piece::king());
    assert_eq!(kings.problem_within(&limits).unwrap().options().len(), kings.board().free_count());
    token.cancel();
    assert_eq!(stop(kings.problem_within(&limits).map(drop)).0, StopReason::Cancelled);
    let obstacle = kings.solver(&limits, &mut Stats::default()).obstacle();
    assert_eq!(stop(obstacle).0, StopReason::Cancelled);
}

#[test]
fn a_stop_keeps_the_statistics_of_earlier_steps() {
    let limits = Limits::default().time_limit(Duration::from_millis(500));
    let rooks = Placement::new(random_board(60), Piece::rook()).amount(Amount::Max);
    let mut stats = Stats::default();
    assert_eq!(stop(rooks.solver(&limits, &mut stats).count()).0, StopReason::TimeLimit);
    assert_eq!(stats.methods().first(), Some(&"greedy"));
    // The time is for each run, so the same limits still allow a short one.
    assert!(rooks.resolve(&limits).is_ok());
}

#[test]
fn searches_behind_the_finders_keep_to_the_node_limit() {
    let limits = Limits::default().node_limit(5);
    let queens = Placement::new(Board::new(6, 6).unwrap(), Piece::queen());
    let listing = queens.visit(&limits, |_| ControlFlow::Continue(()));
    assert_eq!(stop(listing).0, StopReason::NodeLimit);
    // There are only four solutions, so the shortcuts cannot give five.
    let draws = queens.solver(&limits, &mut Stats::default()).random(5, 1);
    assert_eq!(stop(draws).0, StopReason::NodeLimit);

    let guards = Placement::new(random_board(14), Piece::queen()).dominate(true);
    let mut stats = Stats::default();
    let fewest = guards.amount(Amount::Min).solver(&limits, &mut stats).resolve();
    assert_eq!(stop(fewest).0, StopReason::NodeLimit);
}
