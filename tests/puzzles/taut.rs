//! The shortcut for lines between ends, against a plain listing of all the solutions.

use std::collections::HashSet;

use dlx::plumbing::Random;
use dlx::{Limits, Stats};
use dlx_puzzles::{Board, Cell, LinkRules, Placed, Puzzle, Run};

fn with_random_ends(side: usize, pairs: usize, random: &mut Random) -> Puzzle {
    let board = Board::new(side, side).unwrap();
    let mut cells = Vec::from_iter(board.cells());
    random.shuffle(&mut cells);
    let pairs = cells.chunks(2).take(pairs).enumerate();
    let mut rules = LinkRules::default();
    rules.ends.extend(pairs.map(|(at, of)| (at.to_string(), [of[0], of[1]])));
    let mut puzzle = Puzzle::new(board);
    puzzle.set_links(rules).unwrap();
    puzzle
}

/// Whether the lines visit every cell, and none has three links in a 2×2 window.
fn is_taut(puzzle: &Puzzle, parts: &HashSet<Placed>) -> bool {
    let links = Vec::from_iter(parts.iter().filter_map(|&part| Some(puzzle.link(part)?.ends)));
    puzzle.board().cells().all(|corner| {
        let is_inside = |end: &Cell| {
            (corner.row()..corner.row() + 2).contains(&end.row())
                && (corner.column()..corner.column() + 2).contains(&end.column())
        };
        links.iter().any(|ends| ends.contains(&corner))
            && links.iter().filter(|ends| ends.iter().all(is_inside)).count() < 3
    })
}

#[test]
fn the_shortcut_finds_a_solution_exactly_if_one_is_taut() {
    let (mut random, mut hits, mut misses) = (Random::new(1), 0, 0);
    for case in 0..600 {
        let puzzle = with_random_ends(3 + case % 2, 2 + case % 3, &mut random);
        let problem = puzzle.problem().unwrap();
        let parts = |solution: dlx::Solution<'_, Option<Placed>>| {
            HashSet::from_iter(solution.payloads().flatten().copied())
        };
        let all = Vec::from_iter(problem.solutions().map(parts));
        match puzzle
            .quick_solution(None, &mut Run::new(&Limits::default(), &mut Stats::default()))
            .unwrap()
        {
            Some(found) => {
                assert!(all.contains(&HashSet::from_iter(found)), "{puzzle:?}");
                hits += 1;
            }
            None => {
                assert!(!all.iter().any(|solution| is_taut(&puzzle, solution)), "{puzzle:?}");
                misses += usize::from(!all.is_empty());
            }
        }
    }
    assert!(hits > 5 && misses > 5, "{hits} found, and {misses} left to the whole search");
}
