//! Reasons for having no solution, read as a person would and tried on every arrangement.

use dlx::{Engine, Limits, Stats};
use dlx_chessboard::{Amount, Board, Cell, Piece, Placement};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::generate::{config, holed, is_solution, pieces, solutions_by_dfs};

fn why(placement: &Placement, engine: Engine) -> Option<Vec<String>> {
    placement.solver(&Limits::default(), &mut Stats::default()).why(engine).unwrap()
}

/// `peaceful` has any number of pieces, and no rule but that on attacks.
fn holds(statement: &str, cells: &[Cell], peaceful: &Placement) -> bool {
    let number = |word: &str| word.parse::<usize>().unwrap();
    let cell = |word: &str| word.parse::<Cell>().unwrap();
    let reaches =
        |from: Cell, to: Cell| from == to || !is_solution(peaceful, &[from.min(to), from.max(to)]);
    match *statement.split(' ').collect::<Vec<_>>() {
        ["a", "piece", "on", at] => cells.contains(&cell(at)),
        [pieces, "piece" | "pieces"] => cells.len() == number(pieces),
        ["row", row, ..] => cells.iter().any(|cell| cell.row() + 1 == number(row)),
        ["column", column, ..] => cells.iter().any(|cell| cell.column() + 1 == number(column)),
        ["cell", at, ..] => cells.iter().any(|&from| reaches(from, cell(at))),
        _ => panic!("{statement}"),
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn the_statements_of_a_reason_conflict_and_none_can_go(
        (board, piece) in (select(vec![[3, 3, 1], [3, 4, 1]]).prop_flat_map(|sides| holed(sides, 0.5)), pieces()),
        (pieces, dominate) in (1..=4usize, prop::bool::weighted(0.4)),
        required in prop::collection::vec(any::<Index>(), 0..=3),
        engine in select(vec![Engine::Auto, Engine::Links]),
    ) {
        let cell = |at: &Index| Cell::new(at.index(9) / 3, at.index(9) % 3);
        let peaceful = Placement::new(board, piece).amount(Amount::Any);
        let unpinned = peaceful.clone().amount(Amount::Exactly(pieces)).dominate(dominate);
        let placement = unpinned.clone().require(required.iter().map(cell))?;
        let reason = why(&placement, engine);
        prop_assert_eq!(reason.is_some(), solutions_by_dfs(&placement).is_empty());
        // Other lines than rows and columns have a test of their own.
        if let Some(reason) = reason.filter(|lines| !lines.concat().contains("the line")) {
            let mut arrangements = solutions_by_dfs(&unpinned);
            if arrangements.is_empty() {
                arrangements = solutions_by_dfs(&peaceful);
            }
            for left_out in reason.iter().map(Some).chain([None]) {
                let kept = || reason.iter().filter(|&line| Some(line) != left_out);
                let can_hold = arrangements.iter().any(|cells| kept().all(|line| holds(line, cells, &peaceful)));
                prop_assert_eq!(can_hold, left_out.is_some(), "{:?}", reason);
            }
        }
    }
}

#[test]
fn lines_are_named_by_their_cells() {
    let holes = [Cell::new(0, 1), Cell::new(1, 0)];
    let board = Board::new(2, 2).unwrap();
    let queens = Placement::new(board, Piece::queen()).walls(true).forbid(holes).unwrap();
    let lines = ["2,2", "1,1"].map(|cell| format!("the line through {cell} has one piece"));
    assert_eq!(why(&queens, Engine::Auto).unwrap(), lines);
    assert_eq!(why(&queens.amount(Amount::Exactly(3)), Engine::Auto).unwrap(), ["3 pieces"]);
}
