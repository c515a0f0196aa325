//! Different solutions at random.

use std::collections::BTreeSet;

use dlx::{Limits, Stats};
use dlx_chessboard::{Amount, Cell, Placement};
use proptest::prelude::*;

use crate::generate::{config, is_solution, placements, solutions_by_dfs};

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn they_are_different_solutions_and_as_many_as_there_are(placement in placements(), count in 0..30usize, seed: u64) {
        let draw = || placement.solver(&Limits::default(), &mut Stats::default()).random(count, seed);
        let (drawn, all) = (draw()?, solutions_by_dfs(&placement));
        prop_assert_eq!(drawn.len(), count.min(all.len()));
        prop_assert_eq!(BTreeSet::from_iter(drawn.clone()).intersection(&all).count(), drawn.len());
        prop_assert_eq!(draw()?, drawn);
    }
}

#[test]
fn large_boards_need_no_search() {
    let on = |size: &str, piece: &str, pieces| {
        Placement::new(size.parse().unwrap(), piece.parse().unwrap())
            .amount(Amount::Exactly(pieces))
    };
    for placement in [
        on("100", "queen", 100),
        on("100", "rook", 100).forbid((0..100).map(|at| Cell::new(at, at))).unwrap(),
        on("40", "bishop", 78),
        on("40", "king", 400),
        on("40", "king", 390).require([Cell::new(0, 0)]).unwrap(),
        on("30", "knight", 440),
        on("30", "king", 110).dominate(true).allow_attacks(true),
        on("31", "king", 121).dominate(true),
    ] {
        // With no nodes to spend, a search of the core would be stopped at once.
        let limits = Limits::default().node_limit(0);
        let draw = |seed| placement.solver(&limits, &mut Stats::default()).random(3, seed).unwrap();
        let drawn: BTreeSet<_> = [1, 2].into_iter().flat_map(draw).collect();
        assert_eq!(drawn.len(), 6, "{:?}", placement.piece());
        assert!(
            drawn.iter().all(|cells| is_solution(&placement, cells)),
            "{:?}",
            placement.piece()
        );
    }
}
