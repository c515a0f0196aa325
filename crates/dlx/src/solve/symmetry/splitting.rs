//! Two ways to cut a symmetric matrix into weighted units, with each unit's share of the work.

use std::collections::{BTreeMap, BTreeSet};

use super::Permutation;
use crate::base::{DisjointSets, Lists};
use crate::matrix::{Bounds, Matrix, Member, PLAIN, Unit};

pub(super) struct Splitter<'a> {
    matrix: &'a Matrix,
    generators: &'a [Permutation],
    columns: Lists<Member>,
    /// For each option, the least of its orbit; and for each such leader, the orbit.
    leaders: Vec<u32>,
    orbits: Lists<u32>,
}

impl<'a> Splitter<'a> {
    pub fn new(matrix: &'a Matrix, generators: &'a [Permutation]) -> Self {
        let mut sets = DisjointSets::new(matrix.option_count());
        generators.iter().for_each(|images| sets.join_images(images));
        let leaders = sets.into_leaders();
        let orbits = Lists::grouped(leaders.len(), leaders.iter().copied().zip(0..));
        Self { matrix, generators, columns: matrix.columns(), leaders, orbits }
    }

    /// The better split that makes `most_units` at most; `None` if neither saves anything.
    pub fn split(&self, most_units: usize) -> Option<Vec<(Unit, f64)>> {
        let orbit_size =
            |member: &Member| self.orbits.get(self.leaders[member.option as usize]).len();
        let by_subsets = self.best_item(
            |bounds| bounds.least > 0,
            |item| {
                self.columns.get(item).iter().map(|member| 1.0 / orbit_size(member) as f64).sum()
            },
        )?;
        let by_representatives = self
            .best_item(|bounds| bounds == Bounds::ONCE, |item| self.orbits_of(item).len() as f64);
        // Subsets fix the first choices, and make more units, so they must save far more.
        let is_far_better = by_representatives.is_none_or(|(_, share)| 1.9 * by_subsets.1 < share);
        let split = is_far_better.then(|| self.by_subsets(by_subsets.0, most_units)).flatten();
        split.or_else(|| Some(self.by_representatives(by_representatives?.0)))
    }

    /// The best item to split on, where a split leaves `left` of its options, and the share left.
    fn best_item(
        &self,
        is_fit: impl Fn(Bounds) -> bool,
        left: impl Fn(u32) -> f64,
    ) -> Option<(u32, f64)> {
        let size = |item| self.columns.get(item).len() as f64;
        let items = self.matrix.items().filter(|&item| is_fit(self.matrix.bounds(item)));
        let shares =
            items.map(|item| (item, left(item) / size(item))).filter(|&(_, share)| share < 1.0);
        // An item with many options is branched on late, when most of the work is done.
        let score = |&(item, share): &(u32, f64)| share * share * share * size(item);
        shares.min_by(|a, b| score(a).total_cmp(&score(b)))
    }

    /// By leader: the item's first option in that orbit, and how many it has there.
    fn orbits_of(&self, item: u32) -> BTreeMap<u32, (u32, u64)> {
        let mut orbits = BTreeMap::new();
        for &Member { option, .. } in self.columns.get(item) {
            orbits.entry(self.leaders[option as usize]).or_insert((option, 0)).1 += 1;
        }
        orbits
    }

    /// Every solution has exactly one option of `item`, and options of one orbit are in equally
    /// many solutions. So one of each orbit stands for all that the item has. There is a unit for
    /// each weight, which forbids rather than requires, and so leaves the engines free to branch.
    fn by_representatives(&self, item: u32) -> Vec<(Unit, f64)> {
        let members = self.columns.get(item);
        let mut by_weight: BTreeMap<u64, BTreeSet<u32>> = BTreeMap::new();
        for (option, size) in self.orbits_of(item).into_values() {
            by_weight.entry(size).or_default().insert(option);
        }
        let unit = |(weight, kept): (u64, BTreeSet<u32>)| {
            let forbidden =
                members.iter().map(|m| m.option).filter(|option| !kept.contains(option));
            let unit = Unit { required: Vec::new(), forbidden: forbidden.collect(), weight };
            (unit, kept.len() as f64 / members.len() as f64)
        };
        by_weight.into_iter().map(unit).collect()
    }

    /// Every solution meets some orbit of `item`'s options first, in some subset of it, and subsets
    /// that symmetries map to each other have equally many solutions. This also uses the
    /// symmetries that move the item.
    fn by_subsets(&self, item: u32, most_units: usize) -> Option<Vec<(Unit, f64)>> {
        let (mut units, mut passed) = (Vec::new(), Vec::new());
        for orbit in self.orbits_of(item).into_keys().map(|leader| self.orbits.get(leader)) {
            let mut subsets = self.compatible_subsets(orbit, most_units.saturating_mul(8))?;
            while let Some(required) = subsets.pop_first() {
                let (mut stack, mut weight) = (vec![required.clone()], 0);
                while let Some(subset) = stack.pop() {
                    weight += 1;
                    stack.extend(self.generators.iter().filter_map(|images| {
                        let mut image: Vec<u32> =
                            subset.iter().map(|&option| images[option as usize]).collect();
                        image.sort_unstable();
                        subsets.take(&image)
                    }));
                }
                let others = orbit.iter().filter(|option| !required.contains(option));
                let forbidden = others.chain(&passed).copied().collect();
                units.push(Unit { required, forbidden, weight });
            }
            if units.len() > most_units {
                return None;
            }
            passed.extend(orbit);
        }
        let total: u64 = units.iter().map(|unit| unit.weight).sum();
        Some(units.into_iter().map(|unit| (unit, 1.0 / total as f64)).collect())
    }

    /// The ascending subsets, but the empty one, in which no two options clash.
    fn compatible_subsets(&self, orbit: &[u32], most: usize) -> Option<BTreeSet<Vec<u32>>> {
        let mut subsets = vec![Vec::new()];
        for &option in orbit {
            let clashes = |&other: &u32| {
                let is_single = |item| self.matrix.bounds(item).most == 1;
                self.matrix.entries(option).iter().filter(|a| is_single(a.item)).any(|a| {
                    let mut others = self.matrix.entries(other).iter();
                    others.any(|b| a.item == b.item && (a.colour == PLAIN || a.colour != b.colour))
                })
            };
            for index in 0..subsets.len() {
                if !subsets[index].iter().any(clashes) {
                    subsets.push([&subsets[index][..], &[option]].concat());
                }
            }
            if subsets.len() > most {
                return None;
            }
        }
        Some(subsets.into_iter().skip(1).collect())
    }
}
