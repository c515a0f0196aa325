//! A finished, immutable problem.

use std::borrow::Borrow;
use std::hash::Hash;
use std::ops::RangeInclusive;

use super::Builder;
use crate::base::Interner;
use crate::matrix::{Colour, Graph, ItemId, Matrix, OptionId};

/// A builder starts with room for so many items and options, as growing its lists from nothing would
/// take longer than solving such a problem.
pub(super) const FIRST_ROOM: usize = 16;

/// An exact-cover problem with item keys `K` and option payloads `P`.
///
/// Methods that take an id panic if it is not one of this problem's, as indexing does.
#[derive(Clone, Debug)]
pub struct Problem<K, P> {
    pub(super) keys: Interner<K>,
    pub(super) primary: Vec<bool>,
    /// The matrix's colour `n + 1` is the author's colour at `n`.
    pub(super) palette: Interner<Colour>,
    pub(crate) options: Options<P>,
}

/// The part of a problem that searches and solutions need, which is free of the key type.
#[derive(Clone, Debug)]
pub(crate) struct Options<P> {
    pub matrix: Matrix,
    pub payloads: Vec<P>,
    /// Options past the end cost nothing.
    pub costs: Vec<u64>,
    pub graphs: Vec<Graph>,
}

impl<P> Options<P> {
    pub fn cost(&self, option: OptionId) -> u64 {
        self.costs.get(option.index()).copied().unwrap_or(0)
    }
}

impl<K: Hash + Eq, P> Problem<K, P> {
    /// Starts a problem with no items and no options.
    pub fn builder() -> Builder<K, P> {
        Builder::default()
    }

    /// Reopens the problem to add items and options. Ids stay as they are.
    pub fn into_builder(self) -> Builder<K, P> {
        Builder::extending(self)
    }

    /// The item that was declared with `key`.
    pub fn item<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<ItemId>
    where
        K: Borrow<Q>,
    {
        self.keys.number(key).map(ItemId)
    }
}

impl<K, P> Problem<K, P> {
    pub(super) fn empty() -> Self {
        Self {
            keys: Interner::with_capacity(FIRST_ROOM),
            primary: Vec::with_capacity(FIRST_ROOM),
            palette: Interner::default(),
            options: Options {
                matrix: Matrix::with_capacity(FIRST_ROOM, FIRST_ROOM, 4 * FIRST_ROOM),
                payloads: Vec::with_capacity(FIRST_ROOM),
                costs: Vec::new(),
                graphs: Vec::new(),
            },
        }
    }

    /// Every item, in order of declaration.
    pub fn items(&self) -> impl ExactSizeIterator<Item = ItemId> + Clone + use<K, P> {
        (0..self.primary.len() as u32).map(ItemId)
    }

    /// Every option, in order of declaration.
    pub fn options(&self) -> impl ExactSizeIterator<Item = OptionId> + Clone + use<K, P> {
        self.options.matrix.options().map(OptionId)
    }

    /// The key that an item was declared with.
    pub fn key(&self, item: ItemId) -> &K {
        &self.keys.values()[item.index()]
    }

    /// How often a primary item must be covered; `None` for a secondary item.
    pub fn bounds(&self, item: ItemId) -> Option<RangeInclusive<u32>> {
        let bounds = self.options.matrix.bounds(item.0);
        self.primary[item.index()].then_some(bounds.least..=bounds.most)
    }

    /// The payload that an option was added with.
    pub fn payload(&self, option: OptionId) -> &P {
        &self.options.payloads[option.index()]
    }

    /// What an option costs.
    pub fn cost(&self, option: OptionId) -> u64 {
        self.options.cost(option)
    }

    /// An option's items and their colours, in the order given.
    pub fn entries(
        &self,
        option: OptionId,
    ) -> impl ExactSizeIterator<Item = (ItemId, Option<Colour>)> + Clone {
        let palette = self.palette.values();
        self.options.matrix.entries(option.0).iter().map(|entry| {
            (ItemId(entry.item), entry.colour.checked_sub(1).map(|index| palette[index as usize]))
        })
    }
}
