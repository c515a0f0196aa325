//! A finished, immutable problem.

use std::borrow::Borrow;
use std::hash::Hash;
use std::ops::{ControlFlow, RangeInclusive};

use super::Builder;
use crate::base::Interner;
use crate::instance::{Colour, Graph, ItemId, Matrix, OptionId};

/// An exact-cover problem with item keys `K` and option payloads `P`.
///
/// Methods that take an id panic if it is not one of this problem's, as indexing does.
#[derive(Clone, Debug)]
pub struct Problem<K, P> {
    pub(super) keys: Interner<K>,
    /// This spells a key for an error, if the builder was told to name keys.
    pub(super) key_to_text: Option<fn(&K) -> String>,
    pub(super) primary: Vec<bool>,
    /// The matrix's colour `n + 1` is the author's colour at `n`.
    pub(crate) palette: Interner<Colour>,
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
    pub fn cost(&self, option: u32) -> u64 {
        self.costs.get(option as usize).copied().unwrap_or(0)
    }

    /// Turns a visitor of option ids into one of option numbers, with one buffer for all calls.
    pub fn with_ids(
        &self,
        mut visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> impl FnMut(&[u32]) -> ControlFlow<()> {
        let mut ids = Vec::new();
        move |options| {
            ids.clear();
            ids.extend(options.iter().map(|&option| self.matrix.option_id(option)));
            visitor(&ids)
        }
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
        self.keys.number(key).map(|item| self.options.matrix.item_id(item))
    }
}

impl<K, P> Problem<K, P> {
    pub(super) fn empty() -> Self {
        Self {
            keys: Interner::new(),
            key_to_text: None,
            primary: Vec::new(),
            palette: Interner::new(),
            options: Options {
                matrix: Matrix::of_new_problem(),
                payloads: Vec::new(),
                costs: Vec::new(),
                graphs: Vec::new(),
            },
        }
    }

    /// Every item, in order of declaration.
    pub fn items(&self) -> impl ExactSizeIterator<Item = ItemId> + Clone + use<K, P> {
        self.options.matrix.item_ids()
    }

    /// Every option, in order of declaration.
    pub fn options(&self) -> impl ExactSizeIterator<Item = OptionId> + Clone + use<K, P> {
        self.options.matrix.option_ids()
    }

    /// The key that an item was declared with.
    pub fn key(&self, item: ItemId) -> &K {
        &self.keys.values()[self.item_number(item) as usize]
    }

    /// How often a primary item must be covered; `None` for a secondary item.
    pub fn bounds(&self, item: ItemId) -> Option<RangeInclusive<u32>> {
        let bounds = self.options.matrix.bounds(self.item_number(item));
        self.primary[item.index()].then_some(bounds.least..=bounds.most)
    }

    /// The payload that an option was added with.
    pub fn payload(&self, option: OptionId) -> &P {
        &self.options.payloads[self.option_number(option) as usize]
    }

    /// What an option costs.
    pub fn cost(&self, option: OptionId) -> u64 {
        self.options.cost(self.option_number(option))
    }

    /// An option's items and their colours, in the order given.
    pub fn entries(
        &self,
        option: OptionId,
    ) -> impl ExactSizeIterator<Item = (ItemId, Option<Colour>)> + Clone {
        let (matrix, palette) = (&self.options.matrix, self.palette.values());
        matrix.entries(self.option_number(option)).iter().map(|entry| {
            let colour = entry.colour.checked_sub(1).map(|index| palette[index as usize]);
            (matrix.item_id(entry.item), colour)
        })
    }

    pub(super) fn name(&self, key: &K) -> Option<String> {
        self.key_to_text.map(|key_to_text| key_to_text(key))
    }

    pub(crate) fn item_number(&self, item: ItemId) -> u32 {
        assert!(self.options.matrix.has_item(item), "the item is not one of this problem's");
        item.0
    }

    pub(crate) fn option_number(&self, option: OptionId) -> u32 {
        assert!(self.options.matrix.has_option(option), "the option is not one of this problem's");
        option.0
    }
}
