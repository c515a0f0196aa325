//! Validates items and options as they are declared.

use std::borrow::Borrow;
use std::hash::Hash;
use std::ops::RangeInclusive;

use super::Problem;
use super::problem::FIRST_ROOM;
use crate::base::Interner;
use crate::matrix::{Bounds, Colour, Entry, Graph, ItemId, OptionId, PLAIN};

/// The most items that a problem may have.
pub const MAX_ITEMS: usize = 10_000_000;
/// The most options that a problem may have.
pub const MAX_OPTIONS: usize = 20_000_000;
/// The most items that a problem's options may name, all options taken together.
pub const MAX_ENTRIES: usize = 100_000_000;

/// Why a [`Builder`] refused a declaration. Positions count an option's items from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The key names an item already.
    #[error("the item is declared twice")]
    DuplicateItem,
    /// No number of options could satisfy the bounds.
    #[error("the item's lower bound is above its upper bound")]
    ReversedBounds,
    /// An option names an item that has not been declared.
    #[error("the option's item at position {position} is not declared")]
    UnknownItem {
        /// Where the option names it.
        position: usize,
    },
    /// An option names the same item twice.
    #[error("the option's item at position {position} repeats an earlier one")]
    RepeatedItem {
        /// Where the option names it again.
        position: usize,
    },
    /// Only secondary items take colours.
    #[error("the option's item at position {position} is primary and cannot have a colour")]
    ColourOnPrimary {
        /// Where the option names the primary item.
        position: usize,
    },
    /// Every option needs a primary item. Add one with bounds `0..=1` to make an option free.
    #[error("the option has no primary item")]
    NoPrimaryItem,
    /// The id is not one of this builder's options.
    #[error("there is no such option")]
    UnknownOption,
    /// The problem would pass [`MAX_ITEMS`], [`MAX_OPTIONS`] or [`MAX_ENTRIES`].
    #[error("the problem has more than the limit of {limit} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// What there would be too many of, in words.
        what: &'static str,
        /// How many there may be.
        limit: usize,
    },
}

/// Assembles a [`Problem`] with item keys `K` and option payloads `P`.
///
/// Declare an item before the options that name it. A call that fails changes nothing.
#[derive(Clone, Debug)]
pub struct Builder<K, P> {
    problem: Problem<K, P>,
    /// Whether the option being added has named each item; all false between calls.
    named: Vec<bool>,
    entries: Vec<(ItemId, Option<Colour>)>,
}

impl<K: Hash + Eq, P> Default for Builder<K, P> {
    fn default() -> Self {
        Self::extending(Problem::empty())
    }
}

impl<K: Hash + Eq, P> Builder<K, P> {
    pub(super) fn extending(problem: Problem<K, P>) -> Self {
        let mut named = Vec::with_capacity(FIRST_ROOM);
        named.resize(problem.items().len(), false);
        Self { named, entries: Vec::with_capacity(FIRST_ROOM), problem }
    }

    /// Declares an item that a solution covers exactly once.
    pub fn primary(&mut self, key: K) -> Result<ItemId, BuildError> {
        self.primary_between(key, 1..=1)
    }

    /// Declares an item that a solution covers a number of times within `bounds`.
    pub fn primary_between(
        &mut self,
        key: K,
        bounds: RangeInclusive<u32>,
    ) -> Result<ItemId, BuildError> {
        let (least, most) = bounds.into_inner();
        if least > most {
            return Err(BuildError::ReversedBounds);
        }
        self.declare(key, Bounds { least, most }, true)
    }

    /// Declares an item that a solution covers at most once, or any number of times in one colour.
    pub fn secondary(&mut self, key: K) -> Result<ItemId, BuildError> {
        self.declare(key, Bounds::AT_MOST_ONCE, false)
    }

    fn declare(&mut self, key: K, bounds: Bounds, primary: bool) -> Result<ItemId, BuildError> {
        within(self.named.len() + 1, MAX_ITEMS, "items")?;
        let item = self.problem.keys.insert(key).map_err(|_| BuildError::DuplicateItem)?;
        self.problem.primary.push(primary);
        self.problem.options.matrix.push_item(bounds);
        self.named.push(false);
        Ok(ItemId(item))
    }

    /// The keys so far, for a reader to reserve room in and to prefetch from.
    pub(crate) fn keys(&mut self) -> &mut Interner<K> {
        &mut self.problem.keys
    }

    /// The item that was declared with `key`.
    pub fn item<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<ItemId>
    where
        K: Borrow<Q>,
    {
        self.problem.item(key)
    }

    /// Adds an option that covers `items`.
    pub fn option(
        &mut self,
        payload: P,
        items: impl IntoIterator<Item = K>,
    ) -> Result<OptionId, BuildError> {
        self.coloured_option(payload, items.into_iter().map(|key| (key, None)))
    }

    /// Adds an option that may give colours to its secondary items.
    pub fn coloured_option(
        &mut self,
        payload: P,
        items: impl IntoIterator<Item = (K, Option<Colour>)>,
    ) -> Result<OptionId, BuildError> {
        self.entries.clear();
        for (key, colour) in items {
            self.entries.push((self.problem.item(&key).unwrap_or(ItemId(u32::MAX)), colour));
        }
        self.add_entries(payload)
    }

    /// Like [`coloured_option`](Self::coloured_option), without looking up any key.
    pub fn option_by_ids(
        &mut self,
        payload: P,
        items: impl IntoIterator<Item = (ItemId, Option<Colour>)>,
    ) -> Result<OptionId, BuildError> {
        self.entries.clear();
        self.entries.extend(items);
        self.add_entries(payload)
    }

    fn add_entries(&mut self, payload: P) -> Result<OptionId, BuildError> {
        let verdict = self.check_entries();
        for (item, _) in &self.entries {
            if let Some(named) = self.named.get_mut(item.index()) {
                *named = false;
            }
        }
        verdict?;
        let Problem { options, palette, .. } = &mut self.problem;
        let option = options.matrix.push_option(self.entries.iter().map(|&(item, colour)| {
            let number = |colour| palette.intern(colour) + 1;
            Entry { item: item.0, colour: colour.map_or(PLAIN, number) }
        }));
        options.payloads.push(payload);
        Ok(OptionId(option))
    }

    fn check_entries(&mut self) -> Result<(), BuildError> {
        let mut has_primary = false;
        for (position, &(item, colour)) in self.entries.iter().enumerate() {
            let named = self.named.get_mut(item.index());
            if std::mem::replace(named.ok_or(BuildError::UnknownItem { position })?, true) {
                return Err(BuildError::RepeatedItem { position });
            }
            let primary = self.problem.primary[item.index()];
            if primary && colour.is_some() {
                return Err(BuildError::ColourOnPrimary { position });
            }
            has_primary |= primary;
        }
        if !has_primary {
            return Err(BuildError::NoPrimaryItem);
        }
        let matrix = &self.problem.options.matrix;
        within(matrix.option_count() + 1, MAX_OPTIONS, "options")?;
        within(matrix.entry_count() + self.entries.len(), MAX_ENTRIES, "entries")
    }

    /// Sets what an option costs. Options cost 0 unless this is called.
    pub fn set_cost(&mut self, option: OptionId, cost: u64) -> Result<(), BuildError> {
        let options = &mut self.problem.options;
        if option.index() >= options.payloads.len() {
            return Err(BuildError::UnknownOption);
        }
        if options.costs.len() <= option.index() {
            options.costs.resize(option.index() + 1, 0);
        }
        options.costs[option.index()] = cost;
        Ok(())
    }

    /// Requires that those of `options` that a solution has are connected by `edges`. It may have
    /// none of them.
    ///
    /// No item can state this, so such a problem runs on conflict learning alone, on one thread. A
    /// count then visits every solution. It cannot be traced, estimated, compiled, divided into a
    /// workload or written as text.
    ///
    /// ```
    /// // Choose some of three cells in a row, with no gap between them.
    /// let mut builder = dlx::Problem::builder();
    /// builder.primary_between("cells", 1..=3)?;
    /// let [a, b, c] = ["a", "b", "c"].map(|cell| builder.option(cell, ["cells"]).unwrap());
    /// builder.require_connected([a, b, c], [(a, b), (b, c)])?;
    /// assert_eq!(builder.build().count(), 6);
    /// # Ok::<(), dlx::BuildError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`BuildError::UnknownOption`], also if an edge has an end that is not among `options`.
    pub fn require_connected(
        &mut self,
        options: impl IntoIterator<Item = OptionId>,
        edges: impl IntoIterator<Item = (OptionId, OptionId)>,
    ) -> Result<(), BuildError> {
        let (options, edges) = (options.into_iter().map(|option| option.0), edges.into_iter());
        let count = self.problem.options.payloads.len() as u32;
        let graph = Graph::new(options.collect(), edges.map(|(from, to)| (from.0, to.0)))
            .filter(|graph| graph.options.iter().all(|&option| option < count));
        self.problem.options.graphs.push(graph.ok_or(BuildError::UnknownOption)?);
        Ok(())
    }

    /// The finished problem.
    pub fn build(self) -> Problem<K, P> {
        self.problem
    }
}

#[inline]
fn within(size: usize, limit: usize, what: &'static str) -> Result<(), BuildError> {
    if size > limit { Err(BuildError::TooLarge { what, limit }) } else { Ok(()) }
}
