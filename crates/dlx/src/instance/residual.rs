//! What is left of a matrix once some options are required and some forbidden.

use super::{Bounds, Entry, Matrix, Obstacle, PLAIN, Unit};
use crate::base::Random;

/// A matrix in the normal form that engines rely on: every item has
/// `least <= most <= its number of options` and `most >= 1`, and can rule out some set of options.
///
/// Its solutions, with the unit's required options added, are the solutions of the unit.
#[derive(Clone, Debug)]
pub(crate) struct Residual {
    pub matrix: Matrix,
    /// For each option, its number in the matrix that this came from.
    pub origin: Vec<u32>,
    /// The same for each item.
    pub item_origin: Vec<u32>,
}

/// What some options do to one item.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub times: u32,
    /// The colour that all of them give it, or `PLAIN`.
    colour: u32,
}

impl Usage {
    #[inline]
    pub fn add(&mut self, colour: u32) {
        self.colour = if self.times == 0 || self.colour == colour { colour } else { PLAIN };
        self.times += 1;
    }

    #[inline]
    pub fn admits(self, colour: u32, bounds: Bounds) -> bool {
        self.times < bounds.most || (colour != PLAIN && colour == self.colour)
    }
}

impl Matrix {
    /// `unit.required` must not repeat an option.
    pub fn restrict(&self, unit: &Unit) -> Result<Residual, Obstacle> {
        let (decided, fixed) = self.decide(unit)?;
        let fits = |entry: &Entry| {
            fixed[entry.item as usize].admits(entry.colour, self.bounds(entry.item))
        };
        let open =
            |&option: &u32| !decided[option as usize] && self.entries(option).iter().all(fits);
        let origin: Vec<u32> = self.options().filter(open).collect();
        self.normal_form(origin, &fixed)
    }

    /// Whether the unit's required options can be taken together, and none of them is forbidden.
    pub fn allows(&self, unit: &Unit) -> bool {
        self.decide(unit).is_ok()
    }

    /// Which options the unit names, and what the required ones do to each item.
    fn decide(&self, unit: &Unit) -> Result<(Vec<bool>, Vec<Usage>), Obstacle> {
        let mut decided = vec![false; self.option_count()];
        for &option in &unit.forbidden {
            decided[option as usize] = true;
        }
        let mut fixed = vec![Usage::default(); self.item_count()];
        for &option in &unit.required {
            if std::mem::replace(&mut decided[option as usize], true) {
                return Err(Obstacle::RequiredAndForbidden { option: self.option_id(option) });
            }
            for &Entry { item, colour } in self.entries(option) {
                if !fixed[item as usize].admits(colour, self.bounds(item)) {
                    return Err(Obstacle::Clash { item: self.item_id(item) });
                }
                fixed[item as usize].add(colour);
            }
        }
        Ok((decided, fixed))
    }

    /// The same matrix with its items and options in a random order.
    pub fn shuffled(&self, random: &mut Random) -> Residual {
        let (mut origin, mut items): (Vec<_>, Vec<_>) =
            (self.options().collect(), self.items().collect());
        random.shuffle(&mut origin);
        random.shuffle(&mut items);
        self.part(&items, origin, &mut vec![0; self.item_count()])
    }

    /// The same matrix with its options in this order.
    pub fn reordered(&self, origin: Vec<u32>) -> Residual {
        let items: Vec<u32> = self.items().collect();
        self.part(&items, origin, &mut items.clone())
    }

    /// The matrix of some options, and of `items`, which must include all that they have.
    /// `renumbered` is scratch space with a slot for each item of `self`.
    pub fn part(&self, items: &[u32], origin: Vec<u32>, renumbered: &mut [u32]) -> Residual {
        let mut matrix = Matrix::new();
        for &item in items {
            renumbered[item as usize] = matrix.push_item(self.bounds(item));
        }
        for &option in &origin {
            let entries = self.entries(option).iter();
            matrix.push_option(
                entries.map(|&entry| Entry { item: renumbered[entry.item as usize], ..entry }),
            );
        }
        Residual { matrix, origin, item_origin: items.to_vec() }
    }

    fn normal_form(&self, origin: Vec<u32>, fixed: &[Usage]) -> Result<Residual, Obstacle> {
        let mut open = vec![Usage::default(); self.item_count()];
        for entry in origin.iter().flat_map(|&option| self.entries(option)) {
            open[entry.item as usize].add(entry.colour);
        }
        let mut matrix = Matrix::new();
        let mut renumbered = Vec::with_capacity(self.item_count());
        for ((item, fixed), open) in self.items().zip(fixed).zip(open) {
            let Bounds { least: needed, most } = self.bounds(item);
            let least = needed.saturating_sub(fixed.times);
            if open.times < least {
                let available = open.times + fixed.times;
                return Err(Obstacle::TooFewOptions {
                    item: self.item_id(item),
                    available,
                    needed,
                });
            }
            let most = most.saturating_sub(fixed.times).min(open.times);
            let binds = least > 0 || (most < open.times && open.colour == PLAIN);
            renumbered.push(binds.then(|| matrix.push_item(Bounds { least, most })));
        }
        for &option in &origin {
            matrix.push_option(self.entries(option).iter().filter_map(|entry| {
                renumbered[entry.item as usize].map(|item| Entry { item, ..*entry })
            }));
        }
        let item_origin =
            self.items().filter(|&item| renumbered[item as usize].is_some()).collect();
        Ok(Residual { matrix, origin, item_origin })
    }
}
