//! Numbers values in order of arrival, and stores each once.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

#[derive(Clone, Debug)]
pub(crate) struct Interner<T> {
    values: Vec<T>,
    numbers: HashTable<u32>,
    hasher: RandomState,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { values: Vec::new(), numbers: HashTable::new(), hasher: RandomState::default() }
    }
}

impl<T> Interner<T> {
    pub fn values(&self) -> &[T] {
        &self.values
    }
}

impl<T: Hash + Eq> Interner<T> {
    /// The number of a new value, or as the error the number that it has already.
    pub fn insert(&mut self, value: T) -> Result<u32, u32> {
        let Self { values, numbers, hasher } = self;
        match numbers.entry(
            hasher.hash_one(&value),
            |&number| values[number as usize] == value,
            |&number| hasher.hash_one(&values[number as usize]),
        ) {
            Entry::Occupied(known) => Err(*known.get()),
            Entry::Vacant(slot) => {
                let number = *slot.insert(values.len() as u32).get();
                values.push(value);
                Ok(number)
            }
        }
    }

    /// The number of a value, new or not.
    pub fn intern(&mut self, value: T) -> u32 {
        self.insert(value).unwrap_or_else(|known| known)
    }

    pub fn number<Q: Hash + Eq + ?Sized>(&self, value: &Q) -> Option<u32>
    where
        T: Borrow<Q>,
    {
        let matches = |&number: &u32| self.values[number as usize].borrow() == value;
        self.numbers.find(self.hasher.hash_one(value), matches).copied()
    }
}
