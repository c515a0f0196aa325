//! Finds the order in which options are swept and tables are joined.
//!
//! No one method wins everywhere, so several make a proposal and the least difficult is kept. Paths
//! come from the author's own order, from greedy growth (good for strips and sparse graphs) and from
//! smoothing that into straight cuts (good for grids, where greedy growth goes diagonally).
//! Trees are far narrower where the matrix has holes or branches.

mod cost;
mod elimination;
mod greedy;
mod path;
mod smoothing;
mod tree;

use std::ops::Range;

use super::fields::IndexedMatrix;
use crate::base::{Limits, Random, StopReason};
use crate::engine::Run;
use crate::instance::Instance;
use cost::Arithmetic;
pub(super) use cost::likely_states;
use tree::Tree;

/// Work to propose and judge an order, for each entry of the matrix.
const ORDER_WORK: u64 = 20;
/// The work of one move. Looking for a path stops once it costs more than the sweep.
const WORK_PER_MOVE: f64 = 10.0;
/// A tree is tried with no rivalries, which suits tilings, and with these, which suit pieces that
/// attack. Eight options share a corner in a box.
const MOST_RIVALS_IN_TREE: [usize; 2] = [0, 8];
/// Annealing seldom lowers a tree's difficulty by more than this factor.
const ANNEALING_GAIN: f64 = 1.25;
/// Straight cuts seldom lower the difficulty of a greedy path by more than this factor.
const SMOOTHING_GAIN: f64 = 1.5;

/// A program for a stack of tables.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Outline {
    /// See [`IndexedMatrix::set_most_rivals`].
    pub most_rivals: usize,
    pub order: Vec<u32>,
    pub instructions: Vec<Instruction>,
    /// A guess at a tree's work. A path's bits say too little, as its tables are often sparse.
    pub tree_work: Option<u64>,
    /// The logarithm of a guess at the moves, by which outlines compare.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub difficulty: f64,
    /// For a [strip](super::slices), the slice of each item.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub item_slices: Vec<usize>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Instruction {
    /// Pushes the table of no options.
    Start,
    /// Extends the top table by a choice of at most one option at these positions of the order.
    Take(Range<usize>),
    /// Pops a side table, and joins it to the one below, which is the spine.
    Join,
    /// Reads off the count of a strip that ends with this slice.
    Read(usize),
}

impl Outline {
    /// A path through the options in their order, with a reading after each slice.
    pub(super) fn by_slices(
        indexed: &mut IndexedMatrix,
        slice_of: &[u32],
        has_rivalries: bool,
    ) -> Self {
        let most_rivals = if has_rivalries { path::MOST_RIVALS } else { 0 };
        indexed.set_most_rivals(most_rivals);
        let (order, mut instructions) =
            (Vec::from_iter(indexed.matrix.options()), vec![Instruction::Start]);
        for choice in path::choices(indexed, &order, |option| slice_of[option as usize]) {
            let (slice, next) = (slice_of[choice.start], slice_of.get(choice.end));
            instructions.push(Instruction::Take(choice));
            instructions
                .extend((next != Some(&slice)).then_some(Instruction::Read(slice as usize)));
        }
        Self { most_rivals, order, instructions, ..Self::default() }
    }
}

/// The work that the search for an outline has done, and may do.
struct Effort<'a> {
    limits: &'a Limits,
    work: u64,
    budget: u64,
    /// The least difficulty so far.
    difficulty: f64,
}

impl Effort<'_> {
    /// `None` if the search should stop.
    fn charge(&mut self, work: u64) -> Option<()> {
        self.work = self.work.saturating_add(work);
        let worthwhile = (WORK_PER_MOVE * self.difficulty.exp2()) as u64;
        (self.work <= self.budget.min(worthwhile) && self.limits.check().is_ok()).then_some(())
    }

    /// Lets the next method spend `work`, so that one that does badly cannot starve the others.
    fn allow(&mut self, work: u64) {
        self.work = self.work.min(self.budget);
        self.budget = self.work + work;
    }
}

struct PathSearch<'a, 'e> {
    indexed: &'a IndexedMatrix<'a>,
    arithmetic: Arithmetic,
    effort: &'a mut Effort<'e>,
    best: Vec<u32>,
    difficulty: f64,
    /// Whether greedy growth found the frontier so wide that no better order could help.
    is_hopeless: bool,
}

impl PathSearch<'_, '_> {
    /// The difficulty of the order, which must win by `margin`; `None` if the search should stop.
    fn consider(&mut self, margin: f64, order: impl FnOnce() -> Vec<u32>) -> Option<f64> {
        self.effort.charge(ORDER_WORK * self.indexed.matrix.size())?;
        let order = order();
        let difficulty = path::difficulty(self.indexed, &order, self.arithmetic);
        if difficulty + margin < self.difficulty {
            (self.best, self.difficulty) = (order, difficulty);
            self.effort.difficulty = self.effort.difficulty.min(difficulty);
        }
        Some(difficulty)
    }
}

/// The best outline that about `budget` work finds for paths, and as much for trees.
pub(super) fn find(
    indexed: &mut IndexedMatrix,
    instance: &Instance,
    for_frequencies: bool,
    budget: u64,
    run: &Run,
) -> Result<Outline, StopReason> {
    let (random, limits) = (&mut Random::new(0), &run.limits);
    let arithmetic = Arithmetic {
        most_coefficients: instance.coefficient_count(),
        options_backwards: for_frequencies.then_some(instance.matrix.option_count() as u32),
    };
    #[cfg(test)]
    if let Some(tree) = tree::tests::scrambled(indexed, arithmetic, run) {
        return Ok(tree.into_outline());
    }
    indexed.set_most_rivals(path::MOST_RIVALS);
    let best: Vec<u32> = instance.matrix.options().collect();
    let difficulty = path::difficulty(indexed, &best, arithmetic);
    let effort = &mut Effort { limits, work: 0, budget: 0, difficulty };

    // A join cannot merge the labels of two tables.
    let has_trees = run.tuning.trees && indexed.graphs.is_empty();
    let views = MOST_RIVALS_IN_TREE.into_iter().filter(|_| has_trees);
    let trees = views.filter_map(|most_rivals| {
        (indexed.set_most_rivals(most_rivals) || most_rivals == 0).then_some(())?;
        effort.allow(budget / 2);
        let eliminated = elimination::order_fields(indexed, random, effort)?;
        let tree = Tree::new(indexed, most_rivals, &eliminated, arithmetic)?;
        effort.difficulty = effort.difficulty.min(tree.difficulty());
        Some(tree)
    });
    let tree = trees.min_by(|a, b| a.difficulty().total_cmp(&b.difficulty()));

    indexed.set_most_rivals(path::MOST_RIVALS);
    let mut paths =
        PathSearch { indexed, arithmetic, effort, best, difficulty, is_hopeless: false };
    paths.effort.allow(budget / 2);
    greedy::propose(&mut paths);
    if !paths.is_hopeless {
        paths.effort.allow(budget / 2);
        smoothing::propose(&mut paths);
    }
    let PathSearch { best: order, difficulty, .. } = paths;

    let tree = tree.filter(|tree| tree.difficulty() < ANNEALING_GAIN * difficulty);
    effort.allow(budget);
    let tree = tree.map(|tree| annealed(tree, random, effort));
    limits.check()?;
    if let Some(tree) = tree.filter(|tree| tree.difficulty() < difficulty) {
        return Ok(tree.into_outline());
    }
    let steps = path::choices(indexed, &order, |_| 0).into_iter().map(Instruction::Take);
    let instructions = [Instruction::Start].into_iter().chain(steps).collect();
    Ok(Outline {
        most_rivals: path::MOST_RIVALS,
        order,
        instructions,
        difficulty,
        ..Outline::default()
    })
}

/// Anneals ever more slowly, while that costs less than the sweep.
fn annealed(mut best: Tree, random: &mut Random, effort: &mut Effort) -> Tree {
    for doublings in 0..u32::BITS {
        let (mut tree, before) = (best.clone(), effort.work);
        let is_finished = tree.anneal(1 << doublings, random, effort).is_some();
        best = std::cmp::min_by(best, tree, |a, b| a.difficulty().total_cmp(&b.difficulty()));
        effort.difficulty = effort.difficulty.min(best.difficulty());
        // The next round takes twice as long, and is of little use unless it ends.
        let (work, next_round) = (effort.work, 2 * (effort.work - before));
        if !is_finished || effort.charge(next_round).is_none() {
            break;
        }
        effort.work = work;
    }
    best
}
