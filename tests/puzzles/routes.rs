//! Paths against plain recursion, and distances against repeated relaxation.

use dlx::Limits;
use dlx_chessboard::{Amount, Board, Cell, Piece, Placement};
use fastrand::Rng;

fn random_board(rng: &mut Rng) -> Board {
    let mut board = Board::with_layers(rng.usize(1..5), rng.usize(1..5), rng.usize(1..3)).unwrap();
    let blocked: Vec<_> = board.free_cells().filter(|_| rng.u8(..6) == 0).collect();
    blocked.into_iter().for_each(|cell| board.block(cell).unwrap());
    board
}

fn paths_from(board: &Board, [row, column, layer]: [usize; 3]) -> u64 {
    if !board.is_free(Cell::new(row, column).on_layer(layer)) {
        0
    } else if [row + 1, column + 1, layer + 1] == [board.rows(), board.columns(), board.layers()] {
        1
    } else {
        let next = [[row + 1, column, layer], [row, column + 1, layer], [row, column, layer + 1]];
        next.into_iter().map(|cell| paths_from(board, cell)).sum()
    }
}

#[test]
fn paths_agree_with_recursion() {
    let mut rng = Rng::with_seed(5);
    for board in (0..500).map(|_| random_board(&mut rng)) {
        assert_eq!(
            board.count_paths(&Limits::default()).unwrap(),
            paths_from(&board, [0; 3]),
            "{board:?}"
        );
    }
}

#[test]
fn routes_are_legal_and_shortest() {
    let (mut rng, limits, mut longest) = (Rng::with_seed(5), Limits::default(), 0);
    for _ in 0..150 {
        let piece: Piece = rng
            .choice(["R", "B", "Q", "K", "N", "H", "ride:0,2+leap:1,1"])
            .unwrap()
            .parse()
            .unwrap();
        let placement =
            Placement::new(random_board(&mut rng), piece).walls(rng.bool()).torus(rng.u8(..4) == 0);
        let is_move = |from: Cell, to: Cell| {
            let pair = placement
                .clone()
                .walls(true)
                .amount(Amount::Exactly(2))
                .require([from, to])
                .unwrap();
            pair.dfs(&limits).count().unwrap().value().is_zero()
        };
        let mut unseen: Vec<_> = placement.board().free_cells().collect();
        let Some(start) = unseen.pop() else { continue };
        let (mut ring, mut moves) = (vec![start], 0);
        while !ring.is_empty() {
            for &goal in &ring {
                let route = placement.route(start, goal, &limits).unwrap().unwrap();
                assert_eq!(
                    (route[0], route.len() - 1, route[moves]),
                    (start, moves, goal),
                    "{placement:?}"
                );
                assert!(route.windows(2).all(|step| is_move(step[0], step[1])), "{placement:?}");
            }
            (ring, unseen) =
                unseen.iter().partition(|&&to| ring.iter().any(|&from| is_move(from, to)));
            moves += 1;
        }
        assert!(
            unseen.iter().all(|&goal| placement.route(start, goal, &limits) == Ok(None)),
            "{placement:?}"
        );
        longest = longest.max(moves);
    }
    assert!(longest > 4);
}
