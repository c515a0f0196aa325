//! Classes of solutions, against turning and flipping every solution that DFS finds.

use std::collections::BTreeSet;
use std::rc::Rc;

use dlx::{Count, Limits};
use dlx_chessboard::{Amount, Board, Cell, Piece, Placement};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::generate::{config, has_at_most, pieces, solutions_by_dfs};

type Map = Box<dyn Fn(Cell) -> Cell>;

/// Every rotation and reflection of the board's frame.
fn frame_maps(board: &Board) -> Vec<Map> {
    let sides = [board.rows(), board.columns(), board.layers()];
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut maps = Vec::<Map>::new();
    for order in orders.into_iter().filter(|order| order.map(|axis| sides[axis]) == sides) {
        for flips in 0..8 {
            maps.push(Box::new(move |cell| {
                let from = [cell.row(), cell.column(), cell.layer()];
                let [row, column, layer] = [0, 1, 2].map(|axis| match flips >> axis & 1 {
                    0 => from[order[axis]],
                    _ => sides[axis] - 1 - from[order[axis]],
                });
                Cell::new(row, column).on_layer(layer)
            }));
        }
    }
    maps
}

/// The motions of the free cells, which on a torus include its shifts.
fn motions(board: &Board) -> Vec<Map> {
    let free = Vec::from_iter(board.free_cells());
    let axes = |cell: Cell| [cell.row(), cell.column(), cell.layer()];
    let (sides, is_torus) =
        ([board.rows(), board.columns(), board.layers()], board.joined_edges().is_some());
    // Any other board turns within a cube, so that its free cells may leave their box.
    let frame = if is_torus { sides } else { [sides.into_iter().max().unwrap(); 3] };
    let whole = Board::with_layers(frame[0], frame[1], frame[2]).unwrap();
    let mut maps = Vec::<Map>::new();
    for turn in frame_maps(&whole).into_iter().map(Rc::new) {
        let least = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.map(axes).fold(frame, |a, b| [0, 1, 2].map(|of| a[of].min(b[of])))
        };
        let (from, to) =
            (least(&mut free.iter().map(|&cell| turn(cell))), least(&mut free.iter().copied()));
        let aligning = [0, 1, 2].map(|axis| frame[axis] + to[axis] - from[axis]);
        let shifts = if is_torus { whole.free_cells().map(axes).collect() } else { vec![aligning] };
        for shift in shifts {
            let turn = Rc::clone(&turn);
            maps.push(Box::new(move |cell| {
                let [row, column, layer] =
                    [0, 1, 2].map(|of| (axes(turn(cell))[of] + shift[of]) % frame[of]);
                Cell::new(row, column).on_layer(layer)
            }));
        }
    }
    maps.retain(|map| image(map, &free) == free);
    maps
}

fn image(map: &Map, cells: &[Cell]) -> Vec<Cell> {
    let mut image: Vec<Cell> = cells.iter().map(|&cell| map(cell)).collect();
    image.sort();
    image
}

/// Its holes come in pairs, so that some symmetry often survives.
fn symmetric_placements() -> impl Strategy<Value = Placement> {
    let sides = [
        [1, 1, 1],
        [1, 6, 1],
        [2, 2, 1],
        [3, 3, 1],
        [3, 4, 1],
        [4, 4, 1],
        [5, 5, 1],
        [2, 2, 2],
        [2, 2, 3],
        [3, 1, 3],
        [3, 3, 3],
    ];
    let cells = |most| prop::collection::vec(any::<Index>(), 0..=most);
    let rules = prop::array::uniform4(prop::bool::weighted(0.25));
    let amounts = prop_oneof![
        (2..=4usize).prop_map(Amount::Exactly),
        select(&[Amount::Any, Amount::Min, Amount::Max][..])
    ];
    (select(sides.to_vec()), pieces(), any::<Index>(), cells(2), cells(1), rules, amounts)
        .prop_map(
            |(
                [rows, columns, layers],
                piece,
                map,
                holes,
                required,
                [walls, torus, dominate, attacks],
                amount,
            )| {
                let board = Board::with_layers(rows, columns, layers).unwrap();
                let (all, maps): (Vec<Cell>, _) =
                    (board.free_cells().collect(), frame_maps(&board));
                let holes = holes
                    .iter()
                    .map(|hole| *hole.get(&all))
                    .flat_map(|hole| [hole, map.get(&maps)(hole)]);
                let required: Vec<Cell> = required.iter().map(|cell| *cell.get(&all)).collect();
                let placement = Placement::new(board, piece)
                    .walls(walls)
                    .torus(torus)
                    .allow_attacks(attacks && all.len() <= 12);
                (placement.forbid(holes).unwrap().require(required).unwrap(), dominate, amount)
            },
        )
        .prop_filter("too many solutions to list", |(placement, ..)| has_at_most(placement, 10_000))
        .prop_map(|(placement, dominate, amount)| placement.dominate(dominate).amount(amount))
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn each_class_counts_once(placement in symmetric_placements()) {
        let limits = Limits::default();
        let solutions = BTreeSet::from_iter(solutions_by_dfs(&placement));
        let mut maps = motions(placement.board());
        maps.retain(|map| solutions.iter().all(|cells| solutions.contains(&image(map, cells))));
        let least_image = |cells: &Vec<Cell>| maps.iter().map(|map| image(map, cells)).min();
        let classes = solutions.iter().map(least_image).collect::<BTreeSet<_>>().len() as u64;
        prop_assert_eq!(placement.count_up_to_symmetry(&limits)?.into_value(), classes);

        let problem = placement.resolve(&limits)?.value().problem()?;
        let search = || problem.search().symmetries(placement.symmetries());
        prop_assert_eq!(search().count()?, solutions.len() as u64);
        prop_assert_eq!(search().up_to_symmetry().count()?, classes);
    }
}

/// Burnside's lemma on the full board needs the involutions, and the placements that a turn fixes.
#[test]
fn the_classes_of_many_rooks_agree_with_their_formula() {
    let times = |count: &Count, factor: usize| count * &Count::from(factor as u64);
    let product = |factors: &mut dyn Iterator<Item = usize>| {
        factors.map(|of| Count::from(of as u64)).product::<Count>()
    };
    for side in [2, 7, 8, 40, 41, 42] {
        let step = |(before, last): (Count, Count), n| (last.clone(), last + times(&before, n));
        let (_, involutions) = (0..side).fold((Count::default(), Count::from(1u64)), step);
        let half_turn = product(&mut (1..=side / 2).map(|n| 2 * n));
        let quarter_turn = product(&mut (1..=side / 4).map(|n| 4 * n - 2));
        let sum = product(&mut (1..=side))
            + half_turn
            + times(&involutions, 2)
            + times(&quarter_turn, if side % 4 < 2 { 2 } else { 0 });
        let rooks = Placement::new(Board::new(side, side).unwrap(), Piece::rook());
        assert_eq!(times(rooks.count_up_to_symmetry(&Limits::default()).unwrap().value(), 8), sum);
    }
}
