//! The relaxation against brute force.

use std::cell::RefCell;

use super::Relaxation;
use crate::base::Random;
use crate::engine::linear::oracle::{Case, Goal};
use crate::engine::matching::Matching;
use crate::engine::{Finder, Meter, NO_CUTOFF, Progress, Tuning};
use crate::instance::{Bounds, Entry, Matrix, PLAIN};

thread_local! {
    static NOISE: RefCell<Option<Random>> = const { RefCell::new(None) };
}

/// Replaces some multipliers by wrong ones, while this thread has `NOISE`.
pub(super) fn spoil(value: f64) -> f64 {
    let wrong = [-value, 2.0 * value, value + 0.5, 0.0, 1e30, -1e300, f64::INFINITY, f64::NAN];
    NOISE.with_borrow_mut(|noise| wrong.get(noise.as_mut()?.below(60)).copied()).unwrap_or(value)
}

/// A matrix that a cyclic shift of the options by one of its `copies` maps onto itself.
fn random_matrix(random: &mut Random, copies: usize) -> Matrix {
    let (items, period) =
        ((5 + random.below(9)).div_ceil(copies), (10 + random.below(16)) / copies);
    let flavour = random.below(5);
    let bounds = |_| match (flavour, random.below(6)) {
        (1, _) => Bounds { least: 1, most: 100 },
        (2, _) | (3 | 4, 0 | 1) => Bounds::AT_MOST_ONCE,
        (4, 2..) => {
            let least = random.below(3) as u32;
            Bounds { least, most: (least + random.below(3) as u32).max(1) }
        }
        _ => Bounds::ONCE,
    };
    let bounds: Vec<Bounds> = (0..items).map(bounds).collect();
    let mut matrix = Matrix::new();
    bounds.iter().cycle().take(items * copies).for_each(|&bounds| _ = matrix.push_item(bounds));
    let pieces = 2 + random.below(4) as u32;
    let counter = (matches!(flavour, 1 | 2) || random.below(6) == 0)
        .then(|| Entry::plain(matrix.push_item(Bounds { least: pieces, most: pieces })));
    let option = |_| -> Vec<Entry> {
        let mut chosen: Vec<usize> = (0..items * copies).collect();
        random.shuffle(&mut chosen);
        chosen.truncate(1 + random.below(4));
        let entry = |item: usize| {
            let has_colours = flavour > 2 && bounds[item % items] == Bounds::AT_MOST_ONCE;
            let colour = if has_colours { random.below(3) as u32 } else { PLAIN };
            Entry { item: item as u32, colour }
        };
        chosen.into_iter().map(entry).collect()
    };
    let options: Vec<_> = (0..period).map(option).collect();
    for copy in 0..copies {
        let shift = |item: u32| ((item as usize + copy * items) % (items * copies)) as u32;
        for entries in &options {
            let entries = entries.iter().map(|&entry| Entry { item: shift(entry.item), ..entry });
            matrix.push_option(entries.chain(counter));
        }
    }
    matrix
}

fn cases(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (Case, Random)> {
    seeds.filter_map(|seed| {
        let mut random = Random::new(seed);
        Some((Case::new(&random_matrix(&mut random, 1), &mut random)?, random))
    })
}

fn relaxation(case: &Case, eager: bool) -> Relaxation {
    let tuning = Tuning { eager, ..Tuning::default() };
    Relaxation::new(&case.matrix, &case.costs, u64::MAX, tuning).unwrap()
}

#[test]
fn agrees_with_brute_force() {
    let (mut reached, mut unsolvable) = ([0; 6], 0);
    for (case, mut random) in cases(0..1200) {
        unsolvable += u32::from(case.solutions.is_empty());
        for goal in [Goal::All, Goal::Cheapest] {
            let mut method = relaxation(&case, random.below(2) == 0);
            let meter = case.check(&mut method, goal, &mut random);
            let super::Tally { refutations, prunings, refactorings } = method.tally;
            let counted = u64::from(method.objective.counted_row.is_some());
            let counts =
                [meter.nodes, method.simplex.pivots, refutations, prunings, refactorings, counted];
            reached.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
    }
    assert!(
        unsolvable > 50 && reached.iter().all(|&count| count > 100),
        "{unsolvable} {reached:?}"
    );
}

#[test]
fn wrong_multipliers_change_no_answer() {
    for (case, mut random) in cases(2000..2300) {
        for goal in [Goal::All, Goal::Cheapest] {
            let mut method = relaxation(&case, true);
            NOISE.set(Some(random.clone()));
            case.check(&mut method, goal, &mut random);
            NOISE.set(None);
        }
    }
}

#[test]
fn symmetries_keep_a_cheapest_solution() {
    let mut nodes = [0, 0];
    for seed in 0..800 {
        let random = &mut Random::new(seed);
        let copies = 2 + random.below(3);
        let matrix = random_matrix(random, copies);
        let Some(mut case) = Case::new(&matrix, random) else { continue };
        let (options, period) = (matrix.option_count(), matrix.option_count() / copies);
        if case.matrix.option_count() < options {
            continue;
        }
        (period..case.costs.len())
            .for_each(|option| case.costs[option] = case.costs[option - period]);
        let shift: Vec<u32> =
            (0..options).map(|option| ((option + period) % options) as u32).collect();
        for (nodes, generators) in nodes.iter_mut().zip([vec![], vec![shift]]) {
            let mut method = relaxation(&case, false);
            method.use_symmetries(&generators);
            // Without good multipliers the tree is deep enough for symmetries to matter.
            NOISE.set(Some(Random::new(seed)));
            *nodes += case.check(&mut method, Goal::Cheapest, &mut Random::new(seed)).nodes;
            NOISE.set(None);
        }
    }
    assert!(nodes[1] < nodes[0], "{nodes:?}");
}

/// The least cost, if there is a solution, and the branches that it took.
fn minimise(method: &mut dyn Finder, costs: &[i128]) -> (Option<i128>, u64) {
    let (mut meter, mut best) = (Meter::default(), None);
    meter.allow(u64::MAX, 1 << 32);
    loop {
        match method.advance(&mut meter, best.map_or(NO_CUTOFF, |best| best - 1)) {
            Progress::Solution(options) => {
                let cost = options.iter().filter_map(|&option| costs.get(option as usize)).sum();
                best = Some(best.map_or(cost, |best: i128| best.min(cost)));
            }
            Progress::Exhausted => return (best, meter.nodes),
            stop => panic!("{stop:?}"),
        }
    }
}

/// Straight pieces of one `length` on a square board.
fn bars(side: u32, length: u32) -> Matrix {
    let mut matrix = Matrix::new();
    (0..side * side).for_each(|_| _ = matrix.push_item(Bounds::ONCE));
    for (along, across) in [(1, side), (side, 1)] {
        for (line, start) in
            (0..side).flat_map(|line| (0..=side - length).map(move |at| (line, at)))
        {
            matrix.push_option(
                (start..start + length).map(|at| Entry::plain(line * across + at * along)),
            );
        }
    }
    matrix
}

#[test]
fn a_colouring_argument_needs_no_branch() {
    let mut method = Relaxation::new(&bars(14, 4), &[], u64::MAX, Tuning::default()).unwrap();
    assert_eq!(minimise(&mut method, &[]), (None, 0));
    assert_eq!(method.share_left(), 0.0);
    assert!(Relaxation::new(&bars(14, 4), &[], 100_000, Tuning::default()).is_none());
}

#[test]
fn agrees_with_matching_beyond_brute_force() {
    let (matrix, mut random) = (bars(10, 2), Random::new(1));
    for spread in [2, 10, 1000, 1 << 30, 1 << 40, 1 << 63] {
        let cost = |_| i128::from(random.word()) % spread - spread / 3;
        let costs: Vec<i128> = matrix.options().map(cost).collect();
        let mut method = Relaxation::new(&matrix, &costs, u64::MAX, Tuning::default()).unwrap();
        let (least, _) = minimise(&mut Matching::new(&matrix, &costs).unwrap(), &costs);
        assert_eq!(minimise(&mut method, &costs).0, least);
    }
}
