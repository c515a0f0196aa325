//! Both models of `runs` against every way to fill a line.

use std::collections::{BTreeMap, BTreeSet};

use dlx::Limits;
use dlx_puzzles::Puzzle;

#[test]
fn both_models_have_each_filling_of_a_line_once() {
    for board in [".......", "..X....", "X.....X", "."] {
        let blocked =
            board.bytes().rev().fold(0, |cells, mark| cells << 1 | u32::from(mark == b'X'));
        let mut by_runs =
            BTreeMap::from([(vec![4, 4], BTreeSet::new()), (vec![9], BTreeSet::new())]);
        for filled in (0..1 << board.len()).filter(|filled| filled & blocked == 0) {
            let line = Vec::from_iter((0..board.len()).map(|at| filled >> at & 1 == 1));
            let runs =
                line.split(|is_filled| !is_filled).map(<[_]>::len).filter(|&length| length > 0);
            by_runs.entry(runs.collect()).or_default().insert(filled);
        }
        for (runs, expected) in by_runs {
            let rule = format!("[[rule]]\nover = 'rows'\nruns = [{runs:?}]");
            let text = format!("version = 1\nboard = '{board}'\n[[piece]]\ncount = 'any'\n{rule}");
            let puzzle = Puzzle::read(&text).unwrap();
            for problem in [puzzle.problem(), puzzle.problem_to_solve(&Limits::default())] {
                let problem = problem.unwrap();
                let mut found = Vec::from_iter(problem.solutions().map(|solution| {
                    let cells =
                        solution.payloads().flatten().flat_map(|&piece| puzzle.cells(piece));
                    cells.map(|cell| 1 << cell.column()).sum::<u32>()
                }));
                found.sort_unstable();
                assert!(found.iter().eq(&expected), "{found:?}\n{text}");
            }
        }
    }
}
