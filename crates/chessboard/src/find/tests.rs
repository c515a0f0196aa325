//! Against plain DFS: the steps that small boards would not reach with the usual budgets.

use std::ops::ControlFlow;

use dlx::Limits;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::two_colours::Pairing;
use crate::model::residual::Residual;
use crate::{Amount, Board, Cell, Placement};

const PIECES: [&str; 7] = ["rook", "bishop", "queen", "king", "knight", "amazon", "nightrider"];

fn keep(all: &mut Vec<Vec<Cell>>) -> impl FnMut(&[Cell]) -> ControlFlow<()> {
    |cells| {
        all.push(cells.to_vec());
        ControlFlow::Continue(())
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(1972),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn each_solution_is_shown_once_wherever_the_core_takes_over(
        (piece, rows, columns) in (select(&PIECES[..]), 2..=5usize, 2..=5usize),
        holes in prop::collection::vec(any::<Index>(), 0..6),
        required in prop::option::weighted(0.3, any::<Index>()),
        (walls, torus, fewer) in (any::<bool>(), prop::bool::weighted(0.2), 0..=1usize),
        most_found in prop_oneof![Just(usize::MAX), 0..20usize],
    ) {
        let limits = Limits::default();
        let cell = |at: &Index| Cell::new(at.index(rows * columns) / columns, at.index(rows * columns) % columns);
        let placement = Placement::new(Board::new(rows, columns)?, piece.parse()?)
            .walls(walls)
            .torus(torus)
            .forbid(holes.iter().map(cell))?
            .require(required.iter().map(cell))?;
        let most = placement.with_amount(Amount::Max).resolve(&limits)?.value().piece_count();
        let placement = placement.amount(Amount::Exactly(most.unwrap().saturating_sub(fewer)));
        let (mut expected, mut shown) = (Vec::new(), Vec::new());
        placement.dfs(&limits).visit(keep(&mut expected))?;
        expected.sort();
        placement.solver(&limits, &mut dlx::Stats::default()).visit_after_finding(most_found, keep(&mut shown))?;
        shown.sort();
        prop_assert_eq!(&shown, &expected);
    }
}

/// Under test the optimisation has one node, so the search for one more piece does the work.
#[test]
fn riders_gain_one_piece_at_a_time() {
    let limits = Limits::default();
    for (piece, size) in [("queen", "4x4x4"), ("amazon", "4x4x4"), ("queen", "3x4x4")] {
        let placement = Placement::new(size.parse().unwrap(), piece.parse().unwrap());
        let most = placement.amount(Amount::Max).forbid([Cell::new(0, 1)]).unwrap();
        let cells = most.first(&limits).unwrap().into_value().unwrap();
        let expected = most.dfs(&limits).resolve().unwrap().into_value();
        assert_eq!(expected.piece_count(), Some(cells.len()), "{piece} on {size}");
        let pinned = expected.require(cells).unwrap();
        assert_eq!(*pinned.dfs(&limits).count().unwrap().value(), 1);
    }
}

#[test]
fn the_most_knights_leave_a_choice_of_colour_only_on_an_even_board() {
    let (limits, stats) = (Limits::default(), &mut dlx::Stats::default());
    for (side, choices) in [(20, 1), (21, 0)] {
        let knights = Placement::new(Board::new(side, side).unwrap(), "knight".parse().unwrap());
        let attacks = knights.solver(&limits, stats).attacks_unless_refuted(&knights).unwrap();
        let pairing = Pairing::of(&Residual::new(&attacks.unwrap()), &limits).unwrap().unwrap();
        assert_eq!(pairing.choices(&pairing.largest).len(), choices);
    }
}
