//! The fewest and the most pieces, and what is reported on the way to them.

use dlx::{CancelToken, Limits, Stats};
use dlx_chessboard::{Amount, Board, Cell, Piece, Placement};
use proptest::prelude::*;
use proptest::sample::select;

use crate::generate::{
    boards, config, has_at_most, is_solution, placements, solutions_by_dfs, with_geometry,
};

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn each_report_is_a_solution_and_a_true_bound(placement in placements()) {
        let all = solutions_by_dfs(&placement.clone().amount(Amount::Any));
        let sizes = || all.iter().map(Vec::len);
        for (amount, optimum) in [(Amount::Min, sizes().min()), (Amount::Max, sizes().max())] {
            let mut reports = Vec::new();
            let report = |cells: &[Cell], bound: usize| reports.push((cells.to_vec(), bound));
            let best = placement.clone().amount(amount).solver(&Limits::default(), &mut Stats::default()).optimise(report)?;
            prop_assert_eq!(best.as_ref().map(Vec::len), optimum);
            prop_assert_eq!(reports.last().cloned(), best.zip(optimum));
            for (cells, bound) in &reports {
                prop_assert!(all.contains(cells));
                let is_true = if amount == Amount::Min { Some(*bound) <= optimum } else { Some(*bound) >= optimum };
                prop_assert!(is_true, "{:?}", reports);
            }
            let gaps = reports.iter().map(|(cells, bound)| cells.len().abs_diff(*bound));
            prop_assert!(gaps.is_sorted_by(|earlier, later| earlier > later));
        }
    }
}

/// Pieces with short attacks on boards with holes, where the domination rule drops many cells.
fn reducible() -> impl Strategy<Value = Placement> {
    let names = ["king", "king+knight", "leap:0,1+leap:0,2", "leap:0,1+leap:1,2", "queen"];
    let pieces = select(names.to_vec()).prop_map(|name| name.parse().unwrap());
    (with_geometry(boards(5..=7, 0.5), pieces), any::<bool>())
        .prop_map(|(placement, dominate)| placement.walls(true).dominate(dominate))
        .prop_filter("too slow for DFS", |of| has_at_most(&of.clone().dominate(false), 100_000))
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn the_reduction_keeps_a_largest_placement(placement in reducible()) {
        let limits = Limits::default();
        let most = placement.dfs(&limits).polynomial()?.value().len().checked_sub(1);
        let mut reports = Vec::new();
        let report = |cells: &[Cell], bound: usize| reports.push((cells.to_vec(), bound));
        let best = placement.clone().amount(Amount::Max).solver(&limits, &mut Stats::default()).optimise(report)?;
        prop_assert_eq!(best.map(|cells| cells.len()), most);
        for (cells, bound) in reports {
            prop_assert!(is_solution(&placement.clone().amount(Amount::Any), &cells));
            prop_assert!(Some(bound) >= most);
        }
    }
}

#[test]
fn the_reduction_alone_places_the_most_kings_on_a_board_with_few_holes() {
    let holes = (0..30).map(|row| Cell::new(row, row * 7 % 30));
    let kings = Placement::new(Board::new(30, 30).unwrap(), Piece::king()).forbid(holes).unwrap();
    let most = kings.clone().amount(Amount::Max).first(&Limits::default()).unwrap();
    assert_eq!(most.methods(), ["greedy", "reduction"]);
    let cells = most.into_value().unwrap();
    // The board is 225 blocks of 2×2 cells, and each block holds at most one king.
    assert_eq!(cells.len(), 225);
    assert!(is_solution(&kings.amount(Amount::Any), &cells));
}

#[test]
fn the_sweep_finds_the_most_pieces_on_a_narrow_board() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut board = Board::new(6, 150).unwrap();
    let holes: Vec<Cell> = board.free_cells().filter(|_| random.u8(..100) < 5).collect();
    holes.into_iter().for_each(|hole| board.block(hole).unwrap());
    let leapers = Placement::new(board, "leap:0,1+leap:0,2".parse().unwrap());
    let most = leapers.clone().amount(Amount::Max).first(&Limits::default()).unwrap();
    assert!(most.methods().contains(&"sweep"));
    let (cells, polynomial) = (most.into_value().unwrap(), leapers.polynomial(&Limits::default()));
    assert_eq!(cells.len() + 1, polynomial.unwrap().value().len());
    assert!(is_solution(&leapers.amount(Amount::Any), &cells));
}

/// Any one of them may be missed with an unlucky seed.
#[test]
fn local_search_finds_most_rare_dominating_placements() {
    let queens = [(10, 5), (11, 5), (12, 6), (14, 8)].map(|sizes| (Piece::queen(), sizes, true));
    let knights =
        [(8, 14), (9, 14), (10, 16), (11, 22)].map(|sizes| (Piece::knight(), sizes, false));
    let mut found = 0;
    for (piece, (side, pieces), allow_attacks) in queens.into_iter().chain(knights) {
        let placement = Placement::new(Board::new(side, side).unwrap(), piece);
        let placement =
            placement.dominate(true).allow_attacks(allow_attacks).amount(Amount::Exactly(pieces));
        // With no nodes to spend, a search of the core is stopped at once.
        if let Ok(first) = placement.first(&Limits::default().node_limit(0)) {
            assert!(is_solution(&placement, &first.into_value().unwrap()), "{side}");
            found += 1;
        }
    }
    assert!(found >= 5, "{found}");
}

#[test]
fn a_stopped_run_has_a_solution_and_a_bound() {
    let knights = Placement::new(Board::new(20, 20).unwrap(), Piece::knight()).dominate(true);
    let (token, mut last) = (CancelToken::new(), None);
    let limits = Limits::default().cancel_token(token.clone());
    let fewest = knights.clone().amount(Amount::Min);
    let outcome = fewest.solver(&limits, &mut Stats::default()).optimise(|cells, bound| {
        last = Some((cells.to_vec(), bound));
        token.cancel();
    });
    let (cells, bound) = last.unwrap();
    assert!(outcome.is_err() && bound < cells.len());
    assert!(is_solution(&knights.amount(Amount::Any), &cells));
}
