//! Times problems so small that setting up is most of the work, and prints a Markdown table.

mod textbook;

use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::Instant;

use dlx_core::{OptionId, Problem, Uniqueness};
use exact_covers::{DlSolver, Solver};
use textbook::Textbook;

/// Each time is the best of so many short passes, in which the solvers take turns.
const PASSES: usize = 200;
const TINY_ITEMS: usize = 8;
const TINY_OPTIONS: usize = 12;
const TINY_PROBLEMS: usize = 200;
const SUDOKUS: usize = 3;

struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % end
    }

    fn shuffled(&mut self, count: usize) -> Vec<usize> {
        let mut order = Vec::from_iter(0..count);
        (1..count).for_each(|at| order.swap(at, self.below(at + 1)));
        order
    }
}

/// Prints the microseconds that each solver takes for a case, once it has checked that they agree.
fn compare<C>(name: &str, cases: &[C], solvers: [&mut dyn FnMut(&C) -> usize; 2]) {
    let mut solvers = solvers.map(|solver| (solver, f64::INFINITY));
    for case in cases {
        assert_eq!(solvers[0].0(case), solvers[1].0(case), "{name}");
    }
    for _ in 0..PASSES {
        for (solver, best) in &mut solvers {
            let start = Instant::now();
            cases.iter().for_each(|case| _ = black_box(solver(black_box(case))));
            *best = best.min(start.elapsed().as_secs_f64() * 1e6 / cases.len() as f64);
        }
    }
    let [(_, own), (_, peer)] = solvers;
    println!("| {name} | {own:.2} µs | {peer:.2} µs | {:.2}× |", peer / own);
}

fn build(items: usize, options: &[impl AsRef<[usize]>]) -> Problem<usize, usize> {
    let mut builder = Problem::builder();
    for item in 0..items {
        builder.primary(item).expect("the items differ");
    }
    for (number, option) in options.iter().enumerate() {
        builder.option(number, option.as_ref().iter().copied()).expect("the option is valid");
    }
    builder.build()
}

/// Options of two or three items, which are drawn from partitions, so that there are solutions.
fn tiny_problem(random: &mut Random) -> Vec<Vec<usize>> {
    let mut options = Vec::new();
    while options.len() < TINY_OPTIONS {
        let size = 2 + random.below(2);
        options.extend(random.shuffled(TINY_ITEMS).chunks(size).map(<[_]>::to_vec));
    }
    random.shuffled(TINY_OPTIONS).into_iter().map(|at| options[at].clone()).collect()
}

fn solve_with_exact_covers(options: &[Vec<usize>], most: usize) -> usize {
    let items: [usize; TINY_ITEMS] = std::array::from_fn(|item| item);
    let mut solver: DlSolver<usize, ()> = DlSolver::new(&items, &[]);
    options.iter().for_each(|option| solver.add_option(option, []));
    let mut solutions = 0;
    solver.solve(|_| {
        solutions += 1;
        if solutions < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    solutions
}

fn compare_tiny_problems(random: &mut Random) {
    type Question = fn(&Problem<usize, usize>) -> usize;
    let questions: [(&str, usize, Question); 3] = [
        ("find one", 1, |problem| problem.first().into_iter().count()),
        ("list all", usize::MAX, |problem| problem.solutions().count()),
        ("count", usize::MAX, |problem| problem.count().to_u64().expect("few solutions") as usize),
    ];
    let problems: Vec<_> = (0..TINY_PROBLEMS).map(|_| tiny_problem(random)).collect();
    for (name, most, ask) in questions {
        compare(
            &format!("Build 8 items and 12 options, and {name}; `exact-covers`"),
            &problems,
            [&mut |options| ask(&build(TINY_ITEMS, options)), &mut |options| {
                solve_with_exact_covers(options, most)
            }],
        );
    }
}

/// Times the checks of a generator that empties a grid, cell by cell, while the solution is unique.
fn compare_sudoku_checks(random: &mut Random) {
    let items_of = |option: usize| {
        let (row, column, digit) = (option / 81, option / 9 % 9, option % 9);
        let block = row / 3 * 3 + column / 3;
        [option / 9, 81 + 9 * row + digit, 162 + 9 * column + digit, 243 + 9 * block + digit]
    };
    let options: Vec<_> = (0..729).map(items_of).collect();
    let (problem, mut textbook) = (build(324, &options), Textbook::new(324, &options));
    let mut checks = Vec::new();
    for seed in 0..SUDOKUS {
        let grid = problem.search().random(1, seed as u64).expect("there is no limit").remove(0);
        let grid: Vec<usize> = grid.payloads().copied().collect();
        let mut clues = grid.clone();
        for cell in random.shuffled(81) {
            let fewer: Vec<_> = clues.iter().copied().filter(|&clue| clue != grid[cell]).collect();
            checks.push(fewer.clone());
            if textbook.count(&fewer, 2) == 1 {
                clues = fewer;
            }
        }
    }
    let mut check = |clues: &Vec<usize>| {
        let mut search = problem.search().require(clues.iter().copied().map(OptionId::new));
        match search.uniqueness().expect("there is no limit") {
            Uniqueness::None => 0,
            Uniqueness::Unique => 1,
            Uniqueness::Multiple => 2,
        }
    };
    for (name, most_clues) in [("every step", 81), ("steps with at most 30 clues", 30)] {
        let checks: Vec<_> =
            checks.iter().filter(|clues| clues.len() <= most_clues).cloned().collect();
        compare(
            &format!("Sudoku generator's uniqueness check, {name}; textbook DLX"),
            &checks,
            [&mut check, &mut |clues| textbook.count(clues, 2)],
        );
    }
}

fn main() {
    println!("| Task; peer | dlx | Peer | Peer ÷ dlx |\n|---|--:|--:|--:|");
    let random = &mut Random(1);
    compare_tiny_problems(random);
    compare_sudoku_checks(random);
}
