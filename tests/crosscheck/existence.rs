//! One solution, the fewest and the most pieces, and the reasons for "no solution".

use dlx::Limits;
use dlx_chessboard::{Amount, Board, Cell, Piece, Placement};
use proptest::prelude::*;

use crate::generate::{
    boards, config, has_at_most, is_solution, pieces, placements, solutions_by_dfs, with_geometry,
};

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn a_solution_is_found_exactly_when_there_is_one(placement in placements()) {
        let limits = Limits::default();
        let solutions = solutions_by_dfs(&placement);
        match placement.first(&limits)?.into_value() {
            Some(cells) => prop_assert!(solutions.contains(&cells)),
            None => prop_assert!(solutions.is_empty()),
        }
        prop_assert!(placement.obstacle().is_none() || solutions.is_empty());
        prop_assert_eq!(placement.resolve(&limits)?.into_value(), placement.dfs(&limits).resolve()?.into_value());
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn the_most_pieces_are_the_degree_of_the_polynomial(placement in with_geometry(boards(5..=7, 0.6), pieces())) {
        let limits = Limits::default();
        prop_assume!(has_at_most(&placement, 100_000));
        let sizes = placement.dfs(&limits).polynomial()?.value().len();
        let first = |amount| placement.clone().amount(amount).first(&limits).unwrap().into_value();
        prop_assert_eq!(first(Amount::Exactly(sizes)), None);
        if let Some(most) = sizes.checked_sub(1) {
            for cells in [first(Amount::Max), first(Amount::Exactly(most))] {
                prop_assert!(is_solution(&placement.clone().amount(Amount::Exactly(most)), &cells.unwrap()));
            }
        }
    }
}

#[test]
fn large_boards_are_solved_without_search() {
    let cases = [
        ("rook", "300x200", Amount::Max, 200),
        ("bishop", "200", Amount::Max, 398),
        ("queen", "200", Amount::Max, 200),
        ("amazon", "100", Amount::Exactly(100), 100),
        ("king", "201", Amount::Max, 101 * 101),
        ("knight", "101", Amount::Max, 5101),
        ("knight", "100", Amount::Exactly(5000), 5000),
    ];
    for (piece, size, amount, pieces) in cases {
        let placement =
            Placement::new(size.parse().unwrap(), piece.parse().unwrap()).amount(amount);
        // With no nodes to spend, a search of the core would be stopped at once.
        let cells =
            placement.first(&Limits::default().node_limit(0)).unwrap().into_value().unwrap();
        assert!(
            is_solution(&placement.amount(Amount::Exactly(pieces)), &cells),
            "{piece} on {size}"
        );
    }
}

#[test]
fn a_torus_is_refused_exactly_when_it_cannot_be_filled_with_queens() {
    for side in 1..=10 {
        let queens = Placement::new(Board::new(side, side).unwrap(), Piece::queen()).torus(true);
        assert_eq!(queens.obstacle().is_some(), solutions_by_dfs(&queens).is_empty(), "{side}");
    }
}

#[test]
fn obstacles_name_the_cause() {
    let (corner, beside, below) = (Cell::new(0, 0), Cell::new(0, 3), Cell::new(1, 1));
    let rooks = Placement::new(Board::new(4, 4).unwrap(), Piece::rook());
    let obstacle = |placement: Placement, required: &[Cell]| {
        placement.require(required.iter().copied()).unwrap().obstacle()
    };
    assert_eq!(obstacle(rooks.clone(), &[corner, below]), None);
    let says = |placement, required: &[Cell], reason: &str| {
        assert_eq!(obstacle(placement, required).as_deref(), Some(reason));
    };
    says(rooks.clone(), &[beside, corner], "the pieces on 1,1 and 1,4 attack each other");
    says(
        rooks.clone().forbid([corner]).unwrap(),
        &[corner],
        "cell 1,1 is required, but it is blocked",
    );
    let one = rooks.clone().amount(Amount::Exactly(1));
    says(one, &[corner, below], "k is 1, but the pieces already placed number 2");
    // Every row and column has a free cell, but the first two rows have only the first column.
    let holes = (0..2).flat_map(|row| (1..4).map(move |column| Cell::new(row, column)));
    says(rooks.forbid(holes).unwrap(), &[], "k is 4, but the board has room for at most 3");
}
