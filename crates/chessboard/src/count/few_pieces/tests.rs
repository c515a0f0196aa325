//! The search for a few pieces against plain DFS, on boards where it would not be chosen.

use dlx::plumbing::Random;

use super::*;
use crate::model::attacks::Attacks;
use crate::{Amount, Board, Lattice, Placement};

/// The holes and the required cells come in pairs, so that a half turn often survives.
fn random_placement(random: &mut Random) -> Placement {
    let pieces =
        ["queen", "king", "nightrider", "leap:0,1", "bishop+knight", "ride:1,1+ride:2,2", "bishop"];
    let sizes = ["5x5", "4x6", "2x2x5", "3x3x3", "2x11", "4x4"];
    let (piece, size) = (pieces[random.below(7)], sizes[random.below(6)]);
    let is_hex = size.len() < 5 && random.below(5) == 0;
    let board = Board::on(if is_hex { Lattice::Hex } else { Lattice::Square }, size).unwrap();
    let cells = Vec::from_iter(board.free_cells());
    let mut pairs = |most: usize| {
        let picks = Vec::from_iter((0..random.below(most + 1)).map(|_| random.below(cells.len())));
        Vec::from_iter(picks.into_iter().flat_map(|at| [cells[at], cells[cells.len() - 1 - at]]))
    };
    let (holes, required) = (pairs(2), pairs(1));
    let required = required.into_iter().filter(|_| random.below(3) == 0);
    let placement = Placement::new(board, piece.parse().unwrap()).require(required).unwrap();
    placement.forbid(holes).unwrap().walls(random.below(3) == 0).torus(random.below(4) == 0)
}

#[test]
fn orbits_and_triangles_change_no_count() {
    let (random, mut reached) = (&mut Random::new(24), [0; 4]);
    for case in 0..250 {
        let placement = random_placement(random).amount(Amount::Any);
        // Without memory there is no list of triangles.
        let limits = &Limits::default().threads(1 + case % 2).memory_limit(if case % 5 == 0 {
            0
        } else {
            1 << 30
        });
        let attacks = &Attacks::new(&placement, limits).unwrap();
        let polynomial = placement.dfs(limits).polynomial().unwrap().into_value();
        for pieces in (2..=MOST_PIECES).filter(|_| attacks.clash().is_none()) {
            let orbits = &orbits(&Residual::new(attacks), pieces);
            let groups = &Groups::new(attacks, orbits.values(), limits).unwrap();
            let count = Count::from_biguint(search(groups, orbits, pieces, limits).unwrap());
            let expected = polynomial.get(placement.required.len() + pieces).cloned();
            assert_eq!(count, expected.unwrap_or_default(), "{pieces} of {placement:?}");
            let triangles = groups.triangles(limits).unwrap().unwrap_or_default();
            let cases = [
                pieces == MOST_PIECES,
                orbits.len() < orbits.values().len(),
                pieces >= FEWEST_FOR_TRIPLES && triangles.iter().any(|of| of.weight > 0),
                pieces >= FEWEST_FOR_TRIPLES && groups.weights.iter().any(|&weight| weight < 0),
            ];
            reached
                .iter_mut()
                .zip(cases)
                .for_each(|(sum, is)| *sum += u32::from(is && !count.is_zero()));
        }
    }
    assert!(reached.iter().all(|&count| count >= 5), "{reached:?}");
}
