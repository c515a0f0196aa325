//! The one form of a problem that engines see: numbered items with bounds, and options.
//!
//! A secondary item is an item with bounds `0..=1`, and only such items have colours. An option
//! needs no primary item here, and may be empty: then it is free to be taken or left.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::base::Lists;

/// The colour of an entry that has none.
pub(crate) const PLAIN: u32 = 0;

/// The problem that gave out an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Owner(u32);

impl Owner {
    /// The owner of an id that was made from an index, which every problem accepts.
    pub const ANY: Self = Self(0);

    /// An owner that none of the last four billion problems has had.
    fn fresh() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// How often an item may be covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bounds {
    pub least: u32,
    pub most: u32,
}

impl Bounds {
    pub const ONCE: Self = Self { least: 1, most: 1 };
    pub const AT_MOST_ONCE: Self = Self { least: 0, most: 1 };
    /// The bounds of an item that rules nothing out, and so is not in the normal form.
    pub const ANY: Self = Self { least: 0, most: u32::MAX };
}

/// One item of one option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Entry {
    pub item: u32,
    pub colour: u32,
}

impl Entry {
    pub fn plain(item: u32) -> Self {
        Self { item, colour: PLAIN }
    }
}

/// One option of one item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Member {
    pub colour: u32,
    pub option: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    /// The problem whose ids name these items and options, or `Owner::ANY` for a derived matrix.
    pub(super) owner: Owner,
    bounds: Vec<Bounds>,
    options: Lists<Entry>,
}

impl Matrix {
    pub fn new() -> Self {
        Self { owner: Owner::ANY, bounds: Vec::new(), options: Lists::new() }
    }

    /// The empty matrix of a new problem, whose ids no other problem accepts.
    pub fn of_new_problem() -> Self {
        Self { owner: Owner::fresh(), ..Self::new() }
    }

    #[inline]
    pub fn push_item(&mut self, bounds: Bounds) -> u32 {
        self.bounds.push(bounds);
        self.bounds.len() as u32 - 1
    }

    pub fn set_bounds(&mut self, item: u32, bounds: Bounds) {
        self.bounds[item as usize] = bounds;
    }

    pub fn push_option(&mut self, entries: impl IntoIterator<Item = Entry>) -> u32 {
        self.options.push(entries)
    }

    /// The same matrix with more items, each with its bounds and its options. An option may be repeated.
    pub fn with_items(&self, items: impl IntoIterator<Item = (Bounds, Vec<u32>)>) -> Self {
        let mut wider = Self { options: Lists::new(), bounds: self.bounds.clone(), ..*self };
        let mut added = Vec::new();
        for (bounds, options) in items {
            let entry = Entry::plain(wider.push_item(bounds));
            added.extend(options.into_iter().map(|option| (option, entry)));
        }
        let added = Lists::grouped(self.option_count(), added.into_iter());
        for (option, added) in (0..).zip(added.iter()) {
            let distinct = added.chunk_by(|a, b| a == b).map(|same| &same[0]);
            wider.push_option(self.entries(option).iter().chain(distinct).copied());
        }
        wider
    }

    #[inline]
    pub fn item_count(&self) -> usize {
        self.bounds.len()
    }

    #[inline]
    pub fn option_count(&self) -> usize {
        self.options.len()
    }

    #[inline]
    pub fn entry_count(&self) -> usize {
        self.options.values().len()
    }

    pub fn mean_option_size(&self) -> usize {
        self.entry_count().div_ceil(self.option_count().max(1))
    }

    /// What one pass over the whole matrix touches.
    pub fn size(&self) -> u64 {
        (self.item_count() + self.option_count() + self.entry_count()) as u64
    }

    #[inline]
    pub fn items(&self) -> Range<u32> {
        0..self.item_count() as u32
    }

    #[inline]
    pub fn options(&self) -> Range<u32> {
        0..self.option_count() as u32
    }

    #[inline]
    pub fn bounds(&self, item: u32) -> Bounds {
        self.bounds[item as usize]
    }

    #[inline]
    pub fn entries(&self, option: u32) -> &[Entry] {
        self.options.get(option)
    }

    /// For each item, its options in ascending order.
    pub fn columns(&self) -> Lists<Member> {
        let members = self.options().flat_map(|option| {
            let member = move |entry: &Entry| (entry.item, Member { colour: entry.colour, option });
            self.entries(option).iter().map(member)
        });
        Lists::grouped(self.item_count(), members)
    }
}
