//! Tilings in blocks, checked by the puzzle's own model.

use std::collections::{BTreeSet, HashSet};

use dlx::{CancelToken, Limits, Stats, StopReason};
use dlx_puzzles::{Cell, Kind, Placed, Puzzle, Run};
use fastrand::Rng;

/// A board, and then shapes, holes (`-1,1`), optional cells (`?1,1`) or `gaps`.
fn puzzle(words: &str) -> Puzzle {
    let (board, rest) = words.split_once(' ').unwrap();
    let mut puzzle = Puzzle::new(board.parse().unwrap()).fill(!rest.contains("gaps"));
    for word in rest.split(' ').filter(|&word| word != "gaps") {
        match word.split_at(1) {
            ("-", cell) => puzzle.block(cell.parse().unwrap()).unwrap(),
            ("?", cell) => puzzle.allow_gap(cell.parse().unwrap()).unwrap(),
            _ => Kind::parse_set(word)
                .unwrap()
                .into_iter()
                .for_each(|kind| puzzle.add(kind).unwrap()),
        }
    }
    puzzle
}

fn in_blocks(puzzle: &Puzzle, seed: Option<u64>) -> Option<Vec<Placed>> {
    puzzle.quick_solution(seed, &mut Run::new(&Limits::default(), &mut Stats::default())).unwrap()
}

fn is_solution(puzzle: &Puzzle, pieces: &[Placed]) -> bool {
    let (problem, placed) = (puzzle.problem().unwrap(), HashSet::<_>::from_iter(pieces));
    let is_placed =
        |&option: &_| problem.payload(option).is_some_and(|piece| placed.contains(&piece));
    let options: Vec<_> = problem.options().filter(is_placed).collect();
    options.len() == pieces.len() && problem.verify(&options).is_ok()
}

#[test]
fn regular_boards_are_tiled() {
    for words in [
        "90 L3:any",
        "97x102 L3:any",
        "3x200 L3:any",
        "64 L3:any -40,13",
        "100 T4:any",
        "60 L4:900",
        "60 Y5:any",
        "26x30 pentominoes:any",
        "100 domino:any -17,40 -81,33",
        "12x12x12 L3:any",
        "10x11x13 L3:any -2,2,2 -9,3,7",
        "40 L3:any ?20,20",
        "40 L3:any monomino",
        "40 L3:533 gaps",
        "40 domino:any pentominoes",
    ] {
        let puzzle = puzzle(words);
        assert!(
            in_blocks(&puzzle, None).is_some_and(|tiling| is_solution(&puzzle, &tiling)),
            "{words}"
        );
    }
}

#[test]
fn trominoes_go_round_a_hole_anywhere() {
    for (row, column) in
        (1..=32).flat_map(|row| (1..=32).map(move |column| (row, column))).step_by(13)
    {
        let tiling = in_blocks(&puzzle(&format!("32 L3:any -{row},{column}")), None);
        assert_eq!(tiling.map(|pieces| pieces.len()), Some(341), "{row},{column}");
    }
}

#[test]
fn whatever_is_returned_is_a_solution() {
    let shapes =
        ["domino:any", "L3:any", "I3:any L4:any", "domino:any T4:2", "L3:any I1:0..2", "L3:150.."];
    let (mut rng, mut tiled) = (Rng::with_seed(5), 0);
    for _ in 0..120 {
        let [rows, columns, layers] = match rng.u8(..5) {
            0 => [(); 3].map(|()| rng.usize(7..10)),
            _ => [rng.usize(18..32), rng.usize(22..32), 1],
        };
        let words = format!("{rows}x{columns}x{layers} {}", rng.choice(shapes).unwrap());
        let mut puzzle = puzzle(&words).fill(rng.u8(..6) > 0);
        for _ in 0..rng.u8(..5) {
            let cell =
                Cell::new(rng.usize(..rows), rng.usize(..columns)).on_layer(rng.usize(..layers));
            rng.choice([Puzzle::block, Puzzle::allow_gap, Puzzle::require]).unwrap()(
                &mut puzzle,
                cell,
            )
            .unwrap();
        }
        if let Some(tiling) = in_blocks(&puzzle, (rng.u8(..4) == 0).then(|| rng.u64(..))) {
            assert!(is_solution(&puzzle, &tiling), "{puzzle:?}");
            tiled += 1;
        }
    }
    assert!(tiled > 60, "{tiled}");
}

#[test]
fn a_seed_varies_the_tiling_and_repeats_it() {
    let puzzle = puzzle("30 L3:any");
    let cells = |seed| -> BTreeSet<Vec<Cell>> {
        let tiling = in_blocks(&puzzle, Some(seed)).unwrap();
        tiling.into_iter().map(|piece| puzzle.cells(piece).collect()).collect()
    };
    assert_eq!(BTreeSet::from([1, 2, 3, 1].map(cells)).len(), 3);
}

#[test]
fn it_gives_up_within_a_budget_and_can_be_stopped() {
    let (mut stats, token) = (Stats::default(), CancelToken::new());
    let limits = Limits::default().cancel_token(token.clone());
    assert_eq!(
        puzzle("30 T4:any").quick_solution(None, &mut Run::new(&limits, &mut stats)),
        Ok(None)
    );
    assert!(stats.nodes() < 30_000 && !stats.methods().contains(&"blocks"), "{stats:?}");
    token.cancel();
    let stopped = puzzle("30 L3:any").quick_solution(None, &mut Run::new(&limits, &mut stats));
    assert_eq!(stopped, Err(StopReason::Cancelled.into()));
}
