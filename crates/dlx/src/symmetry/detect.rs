//! Finds symmetries of a bare matrix by individualisation and refinement, as McKay's nauty does.
//!
//! Singling out options until all labels differ gives a first path. Any other path that ends with
//! the same labels pairs the options up, and that pairing is a symmetry if the checker agrees.

use super::refine::{Labels, Refiner, absorb};
use super::{Checker, Permutation};
use crate::base::{DisjointSets, Limits, Term};
use crate::instance::Instance;

/// This depth bounds the recursion, and the memory for the first path's labels.
const DEEPEST_PATH: usize = 64;

/// Passes over the matrix without which no symmetry is found.
pub(super) const LEAST_PASSES: u64 = 60;
/// A search that has only begun can spare this much work for a quick look.
const QUICK_BUDGET: u64 = 3_000_000;

/// Some symmetries that keep the costs, if they show quickly. The costs lie within 2^64 of each other.
pub(crate) fn cost_symmetries(instance: &Instance, limits: &Limits) -> Vec<Permutation> {
    let Instance { matrix, costs, .. } = instance;
    let (mut found, least) = (Vec::new(), costs.iter().copied().min().unwrap_or(0));
    if LEAST_PASSES * matrix.size() < QUICK_BUDGET {
        let terms = costs.iter().map(|cost| Term { weight: (cost - least) as u64, degree: 0 });
        let priced = Instance::new(matrix.clone()).with_terms(terms.collect());
        detect(&priced, &mut found, QUICK_BUDGET, limits);
    }
    found
}

/// Adds the symmetries found within `budget` to `found`. Returns the work.
pub(super) fn detect(
    instance: &Instance,
    found: &mut Vec<Permutation>,
    budget: u64,
    limits: &Limits,
) -> u64 {
    let mut refiner = Refiner::new(instance, budget);
    let path = vec![refiner.first_labels()];
    let mut detector =
        Detector { instance, refiner, checker: None, path, cells: Vec::new(), limits };
    detector.run(found);
    detector.refiner.work
}

struct Detector<'a> {
    instance: &'a Instance,
    refiner: Refiner<'a>,
    checker: Option<Checker<'a>>,
    /// The labels along the first path, which singles out the first option of each of `cells`.
    path: Vec<Labels>,
    cells: Vec<Vec<u32>>,
    limits: &'a Limits,
}

impl Detector<'_> {
    fn is_spent(&self) -> bool {
        self.refiner.work > self.refiner.budget || self.limits.check().is_err()
    }

    fn run(&mut self, found: &mut Vec<Permutation>) {
        while let Some(cell) = largest_cell(&self.path[self.cells.len()]) {
            if self.is_spent() || self.cells.len() == DEEPEST_PATH {
                return;
            }
            self.path.push(self.refiner.singled_out(&self.path[self.cells.len()], cell[0]));
            self.cells.push(cell);
        }
        let mut orbits = DisjointSets::new(self.instance.matrix.option_count());
        // Deepest first: what fixes more options is found sooner, and spares tries further up.
        for depth in (0..self.cells.len()).rev() {
            let (cell, labels) = (self.cells[depth].clone(), self.path[depth].clone());
            let mut tried = vec![cell[0]];
            for &option in &cell[1..] {
                if tried.iter().any(|&other| orbits.leader(other) == orbits.leader(option)) {
                    continue;
                }
                match self.follow(&labels, depth, option) {
                    Some(images) => {
                        orbits.join_images(&images);
                        found.push(images);
                    }
                    None if self.is_spent() => return,
                    None => tried.push(option),
                }
            }
        }
    }

    /// A symmetry from a path that has `labels` at `depth` and singles out `option` there.
    fn follow(&mut self, labels: &Labels, depth: usize, option: u32) -> Option<Permutation> {
        if self.is_spent() {
            return None;
        }
        let labels = self.refiner.singled_out(labels, option);
        let model = &self.path[depth + 1];
        if digest(&labels) != digest(model) {
            return None;
        }
        let Some(cell) = self.cells.get(depth + 1) else { return self.pairing(&labels) };
        let wanted = model[cell[0] as usize];
        let mut candidates = (0..).zip(&labels).filter(|&(_, &label)| label == wanted);
        candidates.find_map(|(option, _)| self.follow(&labels, depth + 1, option))
    }

    fn pairing(&mut self, labels: &Labels) -> Option<Permutation> {
        let instance = self.instance;
        self.refiner.work += 30 * instance.matrix.size();
        let mut images = vec![0; labels.len()];
        for (from, to) in by_label(self.path.last()?).into_iter().zip(by_label(labels)) {
            images[from as usize] = to;
        }
        let checker = self.checker.get_or_insert_with(|| Checker::new(&instance.matrix));
        (instance.has_same_terms_under(&images) && checker.accepts(&images)).then_some(images)
    }
}

fn digest(labels: &Labels) -> u64 {
    let mut sum = 0;
    labels.iter().for_each(|&label| absorb(&mut sum, label));
    sum
}

fn by_label(labels: &Labels) -> Vec<u32> {
    let mut options: Vec<u32> = (0..labels.len() as u32).collect();
    options.sort_by_key(|&option| labels[option as usize]);
    options
}

/// The most options that share a label, if any do. Few symmetries fix one of them, so the path is
/// short.
fn largest_cell(labels: &Labels) -> Option<Vec<u32>> {
    let options = by_label(labels);
    let cells = options.chunk_by(|&a, &b| labels[a as usize] == labels[b as usize]);
    cells.max_by_key(|cell| cell.len()).filter(|cell| cell.len() > 1).map(<[_]>::to_vec)
}
