//! Large polyominoes placed in fragments, against the same puzzles with all their shapes listed.

use std::collections::BTreeSet;

use dlx::plumbing::Random;
use dlx::{Engine, Limits, Stats};

use super::families::LISTED_IN_TESTS;
use crate::{Placed, Puzzle};

fn draw(random: &mut Random) -> String {
    let mut pick = |choices: &[&'static str]| choices[random.below(choices.len())];
    let mut sizes = Vec::from_iter((0..12).map(|_| "."));
    // Two numbers opposite each other often make the puzzle symmetric.
    let (cell, size) =
        (pick(&["0", "1", "4", "5"]).parse::<usize>().unwrap(), pick(&["2", "3", "4"]));
    (sizes[cell], sizes[11 - cell]) = (size, pick(&[size, size, "1", "5", "."]));
    let sizes = Vec::from_iter(sizes.chunks(4).map(<[_]>::concat)).join("\n");
    let piece = |name| {
        format!("[[piece]]\nname = '{name}'\nshape = 'polyominoes'\nsizes = '''\n{sizes}'''")
    };
    let own = [
        pick(&[
            "board = '3x4'",
            "board = '3x4'\nlattice = 'hex'",
            "board = '3x2'\nlattice = 'triangle'",
        ]),
        pick(&["", "", "wrap = 'columns'"]),
        pick(&["", "", "per_row = '1..3'"]),
        "regions = '''\nAAAB\nAABB\nABBB'''",
    ];
    let of_piece = [
        pick(&["", "moves = 'leap:0,1'", "moves = 'king'\nmay_attack = 'others'"]),
        pick(&["", "", "within = 'region'"]),
        pick(&["", "", "count = '1..2'", "count = 'max'"]),
        "cost = 3",
    ];
    let second = if pick(&["no", "no", "yes"]) == "yes" { piece("B") } else { String::new() };
    let rule = pick(&[
        "",
        "[[rule]]\nof = '.'\nconnected = true",
        "[[rule]]\nover = 'columns'\ndistinct = true",
    ]);
    ["version = 1", &own.join("\n"), &piece("A"), &of_piece.join("\n"), &second, rule].join("\n")
}

/// The solutions with their costs, the number of their classes, and whether there is a reason for none.
fn answers(text: &str, most_listed: usize) -> impl PartialEq + std::fmt::Debug {
    LISTED_IN_TESTS.set(most_listed);
    let limits = Limits::default().threads(1);
    let puzzle = Puzzle::read(text).unwrap().with_most_copies(&limits).unwrap();
    assert!(most_listed == 0 || puzzle.stocks[0].large.is_empty());
    let problem = puzzle.problem().unwrap();
    let solutions = problem.solutions().map(|solution| {
        let pieces = Vec::from_iter(solution.payloads().flatten().copied());
        let (puzzle, pieces) = puzzle.assemble(&pieces).unwrap_or((puzzle.clone(), pieces));
        let cells = |&piece: &Placed| (piece.kind(), BTreeSet::from_iter(puzzle.cells(piece)));
        (BTreeSet::from_iter(pieces.iter().map(cells)), solution.cost())
    });
    let mut solutions = Vec::from_iter(solutions);
    solutions.sort();
    let classes = problem.search().symmetries(puzzle.symmetries(&problem)).up_to_symmetry().count();
    let reason = puzzle
        .why(Engine::Auto, &mut crate::Run::new(&limits, &mut Stats::default()), drop)
        .unwrap();
    FOUND.set(FOUND.get() + usize::from(solutions.len() > 1 && !puzzle.stocks[0].large.is_empty()));
    (solutions, classes, reason.is_some())
}

thread_local!(static FOUND: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });

#[test]
fn fragments_make_the_same_solutions_as_listed_shapes() {
    let mut random = Random::new(1);
    for text in (0..150).map(|_| draw(&mut random)) {
        assert_eq!(answers(&text, 0), answers(&text, usize::MAX), "{text}");
    }
    assert!(FOUND.get() > 50, "{}", FOUND.get());
}
