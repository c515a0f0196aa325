//! Puzzles that state a plain placement, against their own models.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use dlx::{Engine, Limits};
use dlx_puzzles::{Cell, Puzzle};
use dlx_query::{Ask, Event, Notation, Parts, Question, Subject};
use fastrand::Rng;

fn draw(rng: &mut Rng) -> String {
    let boards = [("square", [3, 3, 1]), ("square", [3, 4, 1]), ("square", [4, 4, 1])];
    let rare = [("square", [1, 4, 1]), ("square", [2, 2, 2]), ("hex", [3, 3, 1])];
    let (lattice, [rows, columns, layers]) = rng.choice([boards, boards, rare].concat()).unwrap();
    let cell = |rng: &mut Rng| format!("'{},{}'", rng.usize(1..=rows), rng.usize(1..=columns));
    let blocked = Vec::from_iter((0..rng.choice([0, 0, 1, 3]).unwrap()).map(|_| cell(rng)));
    let is_blocked =
        |row, column| blocked.contains(&format!("'{},{}'", row % rows + 1, column + 1));
    let (mut givens, has_givens) = (String::new(), rng.u8(..3) == 0);
    for row in 0..rows * layers {
        for column in 0..columns {
            let is_given = has_givens && !is_blocked(row, column) && rng.u8(..6) == 0;
            givens.push(if is_given { rng.choice(['P', '+', '-']).unwrap() } else { '.' });
        }
        givens.push('\n');
    }
    let mut pick = |choices: &[&'static str]| *rng.choice(choices).unwrap();
    let moves = pick(&["", "rook", "rook", "queen", "queen", "king", "knight", "bishop"]);
    let of_moves = [
        pick(&["", "", "", "dominate = true"]),
        pick(&["", "", "walls = true"]),
        pick(&["", "", "", "may_attack = 'all'", "may_attack = 'others'"]),
    ];
    let [dominate, walls, may_attack] =
        of_moves.map(|line| if moves.is_empty() { "" } else { line });
    [
        &format!("version = 1\nlattice = '{lattice}'\nboard = '{rows}x{columns}x{layers}'"),
        &format!("block = [{}]\ngivens = {givens:?}", blocked.join(", ")),
        dominate,
        walls,
        pick(&["", "", "", "wrap = 'columns'", "torus = true"]),
        pick(&["", "", "per_column = 1", "per_column = '0..1'", "per_column = '0..2'"]),
        "[[piece]]\nname = 'P'",
        &if moves.is_empty() { String::new() } else { format!("moves = '{moves}'") },
        may_attack,
        pick(&[
            "count = 'any'",
            "count = 'any'",
            "count = 'max'",
            "count = 2",
            "count = 3",
            "count = '1..3'",
        ]),
        pick(&["", "", "", "per_row = 1", "per_row = '0..1'", "per_row = '1..'"]),
        pick(&[
            "",
            "",
            "",
            "[[rule]]\nover = ['rows', 'columns']\ndistinct = true",
            "[[rule]]\nover = 'columns'\ncount = 1",
            "[[rule]]\ncount = '2..'",
            "[[rule]]\nover = 'rows'\nof = '.'\ncount = '1..'",
            "[[rule]]\nover = ['1,1', '1,2']\ncount = 1",
        ]),
    ]
    .join("\n")
}

/// The answer, and in any order the events, with each solution as its cells.
fn ask(subject: &Subject, question: &Question) -> (String, Vec<String>) {
    let mut events = Vec::new();
    let outcome = subject.ask(question, &Limits::default().threads(1), &mut |event| {
        match event {
            Event::Found(name, value) => events.push(format!("{name} = {value}")),
            Event::Frequencies(found) => events.push(format!("{:?}", &found.of_options)),
            Event::Solution(solution) => {
                let Parts::Pieces(puzzle, pieces) = solution.parts() else {
                    panic!("{solution:?}")
                };
                let cells: BTreeSet<Cell> =
                    pieces.iter().flat_map(|&of| puzzle.cells(of)).collect();
                events.push(format!("{cells:?}"));
            }
            _ => {}
        }
        ControlFlow::Continue(())
    });
    events.sort();
    (format!("{:?}", outcome.answer.unwrap()), events)
}

#[test]
fn a_plain_placement_has_the_answers_of_the_puzzle_s_own_model() {
    let mut rng = Rng::with_seed(4);
    let (mut solvable, mut with_quotas, mut with_ranges) = (0, 0, 0);
    for text in (0..2000).map(|_| draw(&mut rng)) {
        let Some(plain) = Puzzle::read(&text).unwrap().as_placement() else { continue };
        let subject = Subject::read(&text, &Notation::Puzzle, &Limits::default()).unwrap();
        let all = Question::new(Ask::List { limit: u64::MAX });
        let mut classes = Question::new(Ask::Count);
        classes.up_to_symmetry = true;
        let others = [Ask::Count, Ask::Uniqueness, Ask::Frequencies].map(Question::new);
        for question in [all.clone(), classes].into_iter().chain(others) {
            // A named engine searches the puzzle's own model.
            let mut by_model = question.clone();
            by_model.engine = Engine::Links;
            assert_eq!(ask(&subject, &question), ask(&subject, &by_model), "{question:?}\n{text}");
        }
        let (listed, first) = (ask(&subject, &all).1, ask(&subject, &Question::new(Ask::First)).1);
        assert!(first.iter().all(|event| listed.contains(event)), "{text}");
        assert_eq!(first.is_empty(), listed.is_empty(), "{text}");
        if listed.len() > 1 {
            solvable += 1;
            with_quotas += usize::from(text.contains("per_row = 1"));
            with_ranges += usize::from(plain.sizes.is_some());
        }
    }
    assert!(
        solvable > 250 && with_quotas > 15 && with_ranges > 25,
        "{solvable} {with_quotas} {with_ranges}"
    );
}
