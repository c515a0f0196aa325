//! Numbers values in order of arrival, and stores each once.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};

use foldhash::{HashMap, HashMapExt};

#[derive(Clone, Debug, Default)]
pub(crate) struct Interner<T> {
    values: Vec<T>,
    /// A value's key is its hash, or the next key that was free. So the map grows without reading any value.
    numbers: HashMap<u32, u32>,
}

impl<T> Interner<T> {
    pub fn new() -> Self {
        Self { values: Vec::new(), numbers: HashMap::new() }
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }
}

impl<T: Hash + Eq> Interner<T> {
    /// The number of a new value, or as the error the number that it has already.
    pub fn insert(&mut self, value: T) -> Result<u32, u32> {
        self.number(&value).map_or(Ok(()), Err)?;
        let key = self.keys(&value).find(|key| !self.numbers.contains_key(key));
        self.numbers.insert(key.expect("some key is free"), self.values.len() as u32);
        self.values.push(value);
        Ok(self.values.len() as u32 - 1)
    }

    /// The number of a value, new or not.
    pub fn intern(&mut self, value: T) -> u32 {
        self.insert(value).unwrap_or_else(|known| known)
    }

    pub fn number<Q: Hash + Eq + ?Sized>(&self, value: &Q) -> Option<u32>
    where
        T: Borrow<Q>,
    {
        let mut numbers = self.keys(value).map_while(|key| self.numbers.get(&key).copied());
        numbers.find(|&number| self.values[number as usize].borrow() == value)
    }

    fn keys(&self, value: impl Hash) -> std::ops::RangeFrom<u32> {
        self.numbers.hasher().hash_one(value) as u32 / 2..
    }
}

#[cfg(test)]
mod tests;
