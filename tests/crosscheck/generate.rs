//! Seeded random placements.

use std::collections::BTreeSet;
use std::ops::{ControlFlow, RangeInclusive};

use dlx::Limits;
use dlx_chessboard::{Amount, Board, Cell, Lattice, Move, Piece, Placement, Wrap};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

pub fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1848), failure_persistence: None, ..Config::default() }
}

/// Flat boards with up to `most_blocked` of their cells blocked.
pub fn boards(side: RangeInclusive<usize>, most_blocked: f64) -> impl Strategy<Value = Board> {
    (side.clone(), side)
        .prop_flat_map(move |(rows, columns)| holed([rows, columns, 1], most_blocked))
}

pub fn holed(
    [rows, columns, layers]: [usize; 3],
    most_blocked: f64,
) -> impl Strategy<Value = Board> {
    let holes = prop_oneof![1 => Just(0.0), 3 => 0.0..most_blocked].prop_flat_map(move |share| {
        prop::collection::vec(prop::bool::weighted(share), rows * columns * layers)
    });
    holes.prop_map(move |holes| {
        let full = Board::with_layers(rows, columns, layers).unwrap();
        let mut board = full.clone();
        full.free_cells()
            .zip(holes)
            .filter(|&(_, is_hole)| is_hole)
            .for_each(|(cell, _)| board.block(cell).unwrap());
        board
    })
}

pub fn pieces() -> impl Strategy<Value = Piece> {
    let named = select(
        &[
            "rook",
            "bishop",
            "queen",
            "king",
            "knight",
            "amazon",
            "nightrider",
            "king+leap:0,2+leap:1,2+leap:2,2",
        ][..],
    );
    let moves = (any::<bool>(), select(&[0, 0, 0, 1][..]), 0..=2u32, 1..=3u32).prop_map(
        |(rides, a, b, c)| if rides { Move::ride_3d(a, b, c) } else { Move::leap_3d(a, b, c) },
    );
    prop_oneof![
        3 => named.prop_map(|name| name.parse().unwrap()),
        1 => prop::collection::vec(moves, 1..=3).prop_map(|moves| Piece::new(moves).unwrap()),
    ]
}

/// Boards small enough that every set of their cells could be a solution.
pub fn small_boards() -> impl Strategy<Value = Board> {
    let sides = [
        [1, 1, 1],
        [1, 5, 1],
        [2, 2, 1],
        [2, 6, 1],
        [3, 3, 1],
        [3, 4, 1],
        [5, 3, 1],
        [4, 4, 1],
        [2, 2, 2],
        [2, 3, 2],
        [1, 3, 3],
        [2, 2, 3],
    ];
    select(sides.to_vec()).prop_flat_map(|sides| holed(sides, 0.5))
}

/// Hexagons, and boards that wrap, some of them so narrow that a piece comes round to itself.
fn hex_or_wrapped_boards() -> impl Strategy<Value = Board> {
    let sizes = select(&["1x5", "4x1", "2x2", "2x5", "6x2", "3x3", "3x4", "4x4", "4x5", "5x5"][..]);
    let on = |lattice, name| Board::on(lattice, name).unwrap();
    let wraps = || select(&[Wrap::Columns, Wrap::Rows, Wrap::Both][..]);
    let whole = prop_oneof![
        3 => sizes.clone().prop_map(move |size| on(Lattice::Hex, size)),
        3 => select(&["hexagon:2", "hexagon:3", "triangle:4", "triangle:6"][..])
            .prop_map(move |name| on(Lattice::Hex, name)),
        6 => (select(&[Lattice::Square, Lattice::Hex][..]), sizes, wraps())
            .prop_map(move |(lattice, size, wrap)| on(lattice, size).wrap(wrap).unwrap()),
        1 => wraps().prop_map(move |wrap| on(Lattice::Square, "2x3x2").wrap(wrap).unwrap()),
    ];
    (whole, prop::collection::vec(any::<Index>(), 0..4)).prop_map(|(mut board, holes)| {
        let cells = Vec::from_iter(board.free_cells());
        holes.iter().for_each(|hole| board.block(*hole.get(&cells)).unwrap());
        board
    })
}

/// Mostly a number of pieces that has solutions, and sometimes one just outside that range.
fn with_amount(placement: Placement) -> impl Strategy<Value = Placement> {
    let polynomial = placement.dfs(&Limits::default()).polynomial().unwrap().into_value();
    let fewest = polynomial.iter().take_while(|count| count.is_zero()).count();
    let amounts = prop_oneof![
        4 => (fewest.saturating_sub(1)..=polynomial.len()).prop_map(Amount::Exactly),
        3 => select(&[Amount::Any, Amount::Min, Amount::Max][..]),
    ];
    amounts.prop_map(move |amount| placement.clone().amount(amount))
}

/// Walls, a torus and required cells at random.
pub fn with_geometry(
    boards: impl Strategy<Value = Board>,
    pieces: impl Strategy<Value = Piece>,
) -> impl Strategy<Value = Placement> {
    let required =
        prop_oneof![2 => Just(Vec::new()), 1 => prop::collection::vec(any::<Index>(), 1..=2)];
    (boards, pieces, prop::bool::weighted(0.4), prop::bool::weighted(0.3), required).prop_map(
        |(board, piece, walls, torus, required)| {
            let cells: Vec<Cell> = board.cells().collect();
            let torus = torus && cells.len() == board.cell_count() && !board.is_wrapped();
            let required = required.iter().map(|index| *index.get(&cells));
            Placement::new(board, piece).walls(walls).torus(torus).require(required).unwrap()
        },
    )
}

/// Every piece, rule and amount.
pub fn placements() -> impl Strategy<Value = Placement> {
    let any_rules = (with_geometry(small_boards(), pieces()), prop::bool::weighted(0.3))
        .prop_map(|(placement, allow_attacks)| placement.allow_attacks(allow_attacks));
    let larger = with_geometry(
        prop_oneof![boards(4..=5, 0.5).boxed(), holed([3, 3, 3], 0.6).boxed()],
        pieces(),
    )
    .prop_filter("too many solutions to list", |placement| has_at_most(placement, 20_000));
    let others = (with_geometry(hex_or_wrapped_boards(), pieces()), prop::bool::weighted(0.3))
        .prop_map(|(placement, allow_attacks)| {
            let is_small = placement.board().free_count() <= 12;
            placement.allow_attacks(allow_attacks && is_small)
        })
        .prop_filter("too many solutions to list", |placement| has_at_most(placement, 5_000));
    (prop_oneof![any_rules, larger, others], prop::bool::weighted(0.3))
        .prop_flat_map(|(placement, dominate)| with_amount(placement.dominate(dominate)))
}

/// Whether all sizes together have no more solutions than this.
pub fn has_at_most(placement: &Placement, most: usize) -> bool {
    let mut seen = 0;
    let visit = |_: &[Cell]| {
        seen += 1;
        if seen > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    placement.clone().amount(Amount::Any).dfs(&Limits::default()).visit(visit).unwrap();
    seen <= most
}

pub fn solutions_by_dfs(placement: &Placement) -> BTreeSet<Vec<Cell>> {
    let mut solutions = BTreeSet::new();
    let visit = |cells: &[Cell]| {
        assert!(solutions.insert(cells.to_vec()), "DFS visited {cells:?} twice");
        ControlFlow::Continue(())
    };
    placement.dfs(&Limits::default()).visit(visit).unwrap();
    solutions
}

/// Whether DFS accepts these cells as one of the placement's solutions.
pub fn is_solution(placement: &Placement, cells: &[Cell]) -> bool {
    let pinned = placement
        .clone()
        .require(cells.iter().copied())
        .unwrap()
        .amount(Amount::Exactly(cells.len()));
    placement.piece_count().is_none_or(|pieces| pieces == cells.len())
        && solutions_by_dfs(&pinned).contains(cells)
}
