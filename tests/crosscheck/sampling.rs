//! Samples are solutions, and uniform over those that plain DFS finds.

use std::collections::BTreeMap;

use dlx::Limits;
use dlx_chessboard::{Amount, Board, Cell, Piece, Placement};
use proptest::prelude::*;

use crate::generate::{config, is_solution, placements, solutions_by_dfs};

const DRAWS_PER_SOLUTION: usize = 40;

/// Holds a sample to Pearson's test, and returns the methods that drew it.
fn check_uniform(placement: &Placement, seed: u64) -> Vec<&'static str> {
    let mut times: BTreeMap<_, _> =
        solutions_by_dfs(placement).into_iter().map(|cells| (cells, 0.0)).collect();
    let size = DRAWS_PER_SOLUTION * times.len();
    let sample = placement.sample(size.max(1), seed, &Limits::default()).unwrap();
    assert_eq!(sample.value().len(), size);
    for cells in sample.value() {
        *times.get_mut(cells).expect("a sample is a solution") += 1.0;
    }
    let (expected, solutions) = (DRAWS_PER_SOLUTION as f64, times.len() as f64);
    let chi_square: f64 =
        times.values().map(|&seen: &f64| (seen - expected).powi(2) / expected).sum();
    assert!(times.values().all(|&seen| seen > 0.0));
    assert!(chi_square < solutions + 6.0 * (2.0 * solutions).sqrt() + 10.0, "{chi_square}");
    sample.methods().to_vec()
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn samples_are_uniform(placement in placements(), seed in any::<u64>()) {
        prop_assume!(solutions_by_dfs(&placement).len() <= 200);
        check_uniform(&placement, seed);
    }
}

#[test]
fn the_core_takes_over_when_rejection_is_slow() {
    let queens = |side| Placement::new(Board::new(side, side).unwrap(), Piece::queen());
    assert_eq!(check_uniform(&queens(5), 1), ["rejection"]);
    assert!(matches!(check_uniform(&queens(8), 1)[..], ["rejection", _, ..]));
}

#[test]
fn lines_that_cross_twice_give_both_their_cells() {
    let bishops = Placement::new(Board::new(4, 4).unwrap(), Piece::bishop()).torus(true);
    assert_eq!(check_uniform(&bishops, 1), ["rejection"]);
}

#[test]
fn boards_past_counting_are_sampled() {
    let large = |piece| Placement::new(Board::new(60, 60).unwrap(), piece);
    for placement in [
        large(Piece::rook()).forbid((0..60).map(|at| Cell::new(at, at))).unwrap(),
        large(Piece::queen()).amount(Amount::Exactly(15)),
        large(Piece::knight()),
    ] {
        let sample = placement.sample(3, 1, &Limits::default().node_limit(0)).unwrap();
        assert_eq!(sample.value().len(), 3);
        assert!(sample.value().iter().all(|cells| is_solution(&placement, cells)));
    }
}
