//! The exact-cover model has exactly the solutions that plain DFS finds.

use dlx::{Engine, Limits};
use dlx_chessboard::{Amount, Board, Cell, Error, Item, Piece, Placement};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::generate::{boards, config, holed, placements, solutions_by_dfs};

fn solutions_of_model(placement: &Placement, engine: Engine) -> Vec<Vec<Cell>> {
    let problem = placement.problem().unwrap();
    let solutions = problem.search().engine(engine).solutions();
    let mut solutions: Vec<Vec<Cell>> =
        solutions.map(|solution| solution.unwrap().payloads().copied().collect()).collect();
    solutions.sort();
    solutions
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn every_piece_and_rule_gives_the_same_solutions(placement in placements()) {
        let placement = placement.dfs(&Limits::default()).resolve()?.into_value();
        let expected = Vec::from_iter(solutions_by_dfs(&placement));
        for engine in [Engine::Links, Engine::Bitset] {
            prop_assert_eq!(&solutions_of_model(&placement, engine), &expected);
        }
    }
}

#[test]
fn rooks_and_queens_agree_up_to_eight_for_every_k() {
    let (mut runner, limits) = (TestRunner::new(config(1)), Limits::default());
    for side in 1..=8 {
        for piece in [Piece::rook(), Piece::queen()] {
            for board in [
                holed([side, side, 1], 0.6).boxed(),
                holed([side, side, 1], 0.3).boxed(),
                boards(1..=side, 0.5).boxed(),
            ] {
                let board = board.new_tree(&mut runner).unwrap().current();
                let placement = Placement::new(board, piece.clone());
                let polynomial = placement.dfs(&limits).polynomial().unwrap().into_value();
                for pieces in 0..=side + 1 {
                    let placement = placement.clone().amount(Amount::Exactly(pieces));
                    let expected = polynomial.get(pieces).cloned().unwrap_or_default();
                    assert_eq!(
                        placement.dfs(&limits).count().unwrap().value(),
                        &expected,
                        "{placement:?}"
                    );
                    assert_eq!(
                        placement.problem().unwrap().search().enumerate().count().unwrap(),
                        expected,
                        "{placement:?}"
                    );
                    assert_eq!(
                        placement.count(&limits).unwrap().value(),
                        &expected,
                        "{placement:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_generator_reaches_deep_cases() {
    let mut runner = TestRunner::new(config(1));
    let is_deep = |_: &usize| {
        let solutions = solutions_by_dfs(&placements().new_tree(&mut runner).unwrap().current());
        solutions.len() > 1 && solutions.iter().any(|cells| cells.len() >= 3)
    };
    assert!((0..200).filter(is_deep).count() >= 50);
}

#[test]
fn boards_wider_than_a_word_agree() {
    for (columns, piece) in
        [(64, Piece::queen()), (65, Piece::queen()), (64, Piece::rook()), (70, Piece::rook())]
    {
        let placement = Placement::new(Board::new(3, columns).unwrap(), piece);
        assert_eq!(
            *placement.dfs(&Limits::default()).count().unwrap().value(),
            placement.problem().unwrap().count()
        );
    }
}

#[test]
fn lines_that_must_be_used_are_primary() {
    let rooks = Placement::new(Board::new(3, 5).unwrap(), Piece::rook());
    let bounds = |placement: &Placement, item| {
        let problem = placement.problem().unwrap();
        problem.item(&item).map(|id| problem.bounds(id))
    };
    assert_eq!(bounds(&rooks, Item::Row(2)), Some(Some(1..=1)));
    assert_eq!(bounds(&rooks, Item::Column(4)), Some(None));
    assert_eq!(bounds(&rooks, Item::Pieces), None);
    let two = rooks.amount(Amount::Exactly(2));
    assert_eq!(bounds(&two, Item::Row(2)), Some(None));
    assert_eq!(bounds(&two, Item::Pieces), Some(Some(2..=2)));
}

#[test]
fn a_model_that_cannot_be_built_is_refused() {
    let rooks = Placement::new(Board::new(500, 500).unwrap(), Piece::rook());
    assert_eq!(rooks.clone().amount(Amount::Max).problem().err(), Some(Error::Unresolved));
    assert_eq!(rooks.dominate(true).problem().err(), Some(Error::ModelTooLarge));
}
