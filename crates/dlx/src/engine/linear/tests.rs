//! The relaxation against brute force.

use super::Relaxation;
use crate::base::Random;
use crate::engine::Tuning;
use crate::engine::linear::oracle::{Case, Goal};
use crate::matrix::{Bounds, Entry, Matrix, PLAIN};

/// Replaces some multipliers by wrong ones, if there is `noise`.
pub(super) fn spoil(value: f64, noise: &mut Option<Random>) -> f64 {
    let wrong = [-value, 2.0 * value, value + 0.5, 0.0, 1e30, -1e300, f64::INFINITY, f64::NAN];
    noise.as_mut().and_then(|random| wrong.get(random.below(60)).copied()).unwrap_or(value)
}

/// A matrix that a cyclic shift of the options by `period` maps onto itself, `copies` times over.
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
    let (mut reached, mut unsolvable) = ([0; 7], 0);
    for (case, mut random) in cases(0..1500) {
        unsolvable += u32::from(case.solutions.is_empty());
        for goal in [Goal::All, Goal::Cheapest] {
            let mut method = relaxation(&case, random.below(2) == 0);
            let meter = case.check(&mut method, goal, &mut random);
            let super::Tally { refutations, prunings, refactorings, probes } = method.tally;
            let turns = method.root_gaps.len() as u64;
            let counts = [
                meter.nodes,
                method.simplex.pivots,
                refutations,
                prunings,
                refactorings,
                probes,
                turns,
            ];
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
    for (case, mut random) in cases(2000..2500) {
        for goal in [Goal::All, Goal::Cheapest] {
            let mut method = relaxation(&case, true);
            method.certificate.noise = Some(random.clone());
            case.check(&mut method, goal, &mut random);
        }
    }
}

#[test]
fn symmetries_keep_a_cheapest_solution() {
    let mut nodes = [0, 0];
    for seed in 0..1500 {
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
            method.certificate.noise = Some(Random::new(seed));
            *nodes += case.check(&mut method, Goal::Cheapest, &mut Random::new(seed)).nodes;
        }
    }
    assert!(nodes[1] < nodes[0], "{nodes:?}");
}
