//! Checks a [`Finder`] against brute force.

use std::collections::BTreeSet;

use crate::base::Random;
use crate::engine::{Finder, Meter, NO_CUTOFF, Progress};
use crate::instance::{Entry, Matrix, PLAIN, Unit};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Every solution within a cutoff, which falls now and then.
    All,
    Cheapest,
}

/// A matrix in normal form, its costs, and all its solutions.
pub(crate) struct Case {
    pub matrix: Matrix,
    pub costs: Vec<i128>,
    pub solutions: BTreeSet<Vec<u32>>,
}

impl Case {
    /// Draws costs of some kind. `None` if there is no normal form, or too many solutions.
    pub fn new(matrix: &Matrix, random: &mut Random) -> Option<Self> {
        let unit = Unit { required: Vec::new(), forbidden: Vec::new(), weight: 1 };
        let matrix = matrix.restrict(&unit).ok()?.matrix;
        let kind = random.below(9);
        let cost = |_| {
            let small = random.below(20) as i128;
            let sign = if random.below(3) == 0 { -1 } else { 1 };
            let (huge, any) = ((1 << 64) - small, i128::from(random.word()));
            [0, -1, small, 6 * (small - 8), sign * huge, sign * any, [small, huge][random.below(2)]]
                .get(kind)
                .copied()
        };
        let costs = matrix.options().filter_map(cost).collect();
        let solutions = brute_force(&matrix)?;
        Some(Self { matrix, costs, solutions })
    }

    fn cost(&self, solution: &[u32]) -> i128 {
        solution.iter().filter_map(|&option| self.costs.get(option as usize)).sum()
    }

    /// Runs `method` to its end in short slices, and checks all that it says on the way.
    pub fn check(&self, method: &mut dyn Finder, goal: Goal, random: &mut Random) -> Meter {
        let mut unreported: BTreeSet<_> =
            self.solutions.iter().map(|it| (self.cost(it), it.clone())).collect();
        let costs: Vec<i128> = unreported.iter().map(|(cost, _)| *cost).collect();
        let (mut meter, mut cutoff) = (Meter::default(), NO_CUTOFF);
        loop {
            if goal == Goal::All && !costs.is_empty() && random.below(40) == 0 {
                cutoff =
                    cutoff.min(costs[random.below(costs.len())] - i128::from(random.below(8) == 0));
            }
            meter.allow(random.below(4) as u64, random.below(3000) as u64);
            let progress = method.advance(&mut meter, cutoff);
            if let Progress::Solution(solution) = &progress {
                let mut solution = solution.clone();
                solution.sort_unstable();
                assert!(self.solutions.contains(&solution), "{solution:?} in {:?}", self.matrix);
                if goal == Goal::Cheapest {
                    cutoff = cutoff.min(self.cost(&solution) - 1);
                }
                unreported.remove(&(self.cost(&solution), solution));
            }
            let wanted = unreported.first().filter(|(cost, _)| *cost <= cutoff);
            assert!(wanted.is_none_or(|(cost, _)| method.lower_bound() <= *cost));
            assert!(progress != Progress::GaveUp && meter.work < 1 << 32);
            if progress == Progress::Exhausted {
                assert_eq!(wanted, None, "{:?} {:?}", self.matrix, self.costs);
                return meter;
            }
        }
    }
}

/// Tries every set of options that covers no item too often; `None` if that is slow.
fn brute_force(matrix: &Matrix) -> Option<BTreeSet<Vec<u32>>> {
    let (mut solutions, mut stack) = (BTreeSet::new(), vec![Vec::<u32>::new()]);
    for _ in 0..20_000 {
        let Some(chosen) = stack.pop() else {
            return Some(solutions).filter(|all| all.len() < 400);
        };
        let mut uses = vec![(0, PLAIN); matrix.item_count()];
        for entry in chosen.iter().flat_map(|&option| matrix.entries(option)) {
            uses[entry.item as usize] = (uses[entry.item as usize].0 + 1, entry.colour);
        }
        let fits = |&Entry { item, colour }: &Entry| {
            let (times, painted) = uses[item as usize];
            times < matrix.bounds(item).most || (colour != PLAIN && colour == painted)
        };
        let later = matrix.options().skip(chosen.last().map_or(0, |&last| last as usize + 1));
        let fitting = later.filter(|&option| matrix.entries(option).iter().all(fits));
        stack.extend(fitting.map(|option| [&chosen[..], &[option]].concat()));
        if matrix.items().all(|item| uses[item as usize].0 >= matrix.bounds(item).least) {
            solutions.insert(chosen);
        }
    }
    None
}
