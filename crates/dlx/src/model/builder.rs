//! Validates items and options as they are declared.

use std::borrow::Borrow;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Bound, RangeBounds, RangeInclusive};

use super::{BuildError, Problem};
use crate::instance::{Bounds, Colour, Entry, Graph, ItemId, OptionId, PLAIN, Shape};

/// The most items that a problem may have.
pub const MAX_ITEMS: usize = 10_000_000;
/// The most options that a problem may have.
pub const MAX_OPTIONS: usize = 20_000_000;
/// The most items that a problem's options may name, all options taken together.
pub const MAX_ENTRIES: usize = 100_000_000;

/// Assembles a [`Problem`] with item keys `K` and option payloads `P`.
///
/// Declare an item before the options that name it. A call that fails changes nothing.
#[derive(Clone, Debug)]
pub struct Builder<K, P> {
    problem: Problem<K, P>,
    /// Whether the option being added has named each item. All are false between calls.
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
        Self { named: vec![false; problem.items().len()], entries: Vec::new(), problem }
    }

    /// Makes each [`BuildError`] and [`Violation`](crate::Violation) name its item's key. This is not
    /// the default, because keys need not implement [`Debug`].
    ///
    /// ```
    /// let mut builder = dlx::Problem::builder().name_keys();
    /// builder.primary("tea")?;
    /// let error = builder.option((), ["tae"]).unwrap_err();
    /// assert_eq!(error.to_string(), r#"the option's item "tae" at position 0 is not declared"#);
    /// # Ok::<(), dlx::BuildError>(())
    /// ```
    #[must_use]
    pub fn name_keys(mut self) -> Self
    where
        K: Debug,
    {
        self.problem.key_to_text = Some(|key| format!("{key:?}"));
        self
    }

    /// Declares an item that a solution covers exactly once.
    pub fn primary(&mut self, key: K) -> Result<ItemId, BuildError> {
        self.primary_between(key, 1..=1)
    }

    /// Declares an item that a solution covers a number of times within `bounds`, such as `2..=3`,
    /// `1..` or `..`.
    pub fn primary_between(
        &mut self,
        key: K,
        bounds: impl RangeBounds<u32>,
    ) -> Result<ItemId, BuildError> {
        let least = match bounds.start_bound() {
            Bound::Included(&least) => Some(least),
            Bound::Excluded(below) => below.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let most = match bounds.end_bound() {
            Bound::Included(&most) => Some(most),
            Bound::Excluded(above) => above.checked_sub(1),
            Bound::Unbounded => Some(u32::MAX),
        };
        match least.zip(most) {
            Some((least, most)) if least <= most => self.declare(key, Bounds { least, most }, true),
            _ => Err(BuildError::ReversedBounds { key: self.problem.name(&key) }),
        }
    }

    /// Declares an item that a solution covers at most once, or any number of times in one colour.
    pub fn secondary(&mut self, key: K) -> Result<ItemId, BuildError> {
        self.declare(key, Bounds::AT_MOST_ONCE, false)
    }

    fn declare(&mut self, key: K, bounds: Bounds, primary: bool) -> Result<ItemId, BuildError> {
        within(self.named.len() + 1, MAX_ITEMS, "items")?;
        let item = self.problem.keys.insert(key).map_err(|known| BuildError::DuplicateItem {
            key: self.problem.name(&self.problem.keys.values()[known as usize]),
        })?;
        self.problem.primary.push(primary);
        self.problem.options.matrix.push_item(bounds);
        self.named.push(false);
        Ok(self.problem.options.matrix.item_id(item))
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
        for (position, (key, colour)) in items.into_iter().enumerate() {
            let unknown = || BuildError::UnknownItem { position, key: self.problem.name(&key) };
            let item = self.problem.item(&key).ok_or_else(unknown)?;
            self.entries.push((item, colour));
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
        Ok(options.matrix.option_id(option))
    }

    fn check_entries(&mut self) -> Result<(), BuildError> {
        let mut has_primary = false;
        let name = |item| self.problem.name(self.problem.key(item));
        for (position, &(item, colour)) in self.entries.iter().enumerate() {
            if !self.problem.options.matrix.has_item(item) {
                return Err(BuildError::UnknownItem { position, key: None });
            }
            if std::mem::replace(&mut self.named[item.index()], true) {
                return Err(BuildError::RepeatedItem { position, key: name(item) });
            }
            let primary = self.problem.primary[item.index()];
            if primary && colour.is_some() {
                return Err(BuildError::ColourOnPrimary { position, key: name(item) });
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
        if !options.matrix.has_option(option) {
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
    /// No item can state this, so only conflict learning and the sweep take such a problem. It cannot
    /// be traced, estimated, compiled, divided into a workload or written as text.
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
        let edges = edges.into_iter().map(|(from, to)| (self.number(from), self.number(to)));
        self.add_graph(Graph::new(options.into_iter().map(|of| self.number(of)).collect(), edges))
    }

    /// Requires that each *area* has a size in one of the ranges `sizes`. An area is a set of the
    /// `options` that a solution has, which `edges` connect to each other and to no more of them.
    /// The limits and errors are those of [`require_connected`](Self::require_connected).
    pub fn require_areas(
        &mut self,
        options: impl IntoIterator<Item = OptionId>,
        edges: impl IntoIterator<Item = (OptionId, OptionId)>,
        sizes: impl IntoIterator<Item = RangeInclusive<u32>>,
    ) -> Result<(), BuildError> {
        self.require_connected(options, edges)?;
        let graph = self.problem.options.graphs.last_mut().expect("it was just added");
        let (ranges, all) = (Vec::from_iter(sizes), 1..=graph.options.len());
        let is_allowed = |&size: &usize| ranges.iter().any(|range| range.contains(&(size as u32)));
        (graph.shape, graph.sizes) = (Shape::Areas, all.filter(is_allowed).collect());
        Ok(())
    }

    /// Requires that the `links` of a solution close no loop. Each link is an option and the two
    /// points that it joins, numbered in any way. Two links between the same points are a loop, and
    /// so is a link from a point to itself. Limits and errors are as for [`Self::require_connected`].
    pub fn require_acyclic(
        &mut self,
        links: impl IntoIterator<Item = (OptionId, [usize; 2])>,
    ) -> Result<(), BuildError> {
        let links = links.into_iter().map(|(option, ends)| (self.number(option), ends));
        self.add_graph(Some(Graph::acyclic(links.collect())))
    }

    /// An unknown option gets a number that no option has, so that its graph is refused.
    fn number(&self, option: OptionId) -> u32 {
        if self.problem.options.matrix.has_option(option) { option.0 } else { u32::MAX }
    }

    fn add_graph(&mut self, graph: Option<Graph>) -> Result<(), BuildError> {
        let graph = graph.filter(|graph| !graph.options.contains(&u32::MAX));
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
