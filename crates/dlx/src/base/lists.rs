//! Many short lists in one allocation.

use std::ops::Index;

/// Lists numbered from 0, of which only the next can be added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lists<T = u32> {
    /// List `n` is `values[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self::new()
    }
}

#[allow(clippy::len_without_is_empty, reason = "nothing needs it")]
impl<T> Lists<T> {
    /// No lists.
    pub fn new() -> Self {
        Self { starts: vec![0], values: Vec::new() }
    }

    /// `count` lists, each with the values that `pairs` give for its number, in their order.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self
    where
        T: Default + Clone,
    {
        let mut starts = vec![0u32; count + 1];
        pairs.clone().for_each(|(list, _)| starts[list as usize + 1] += 1);
        let mut total = 0;
        for start in &mut starts[1..] {
            total += std::mem::replace(start, total);
        }
        let mut values = vec![T::default(); total as usize];
        pairs.for_each(|(list, value)| {
            let next = &mut starts[list as usize + 1];
            values[*next as usize] = value;
            *next += 1;
        });
        Self { starts, values }
    }

    /// Appends a list and returns its number.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) -> u32 {
        self.values.extend(list);
        self.starts.push(self.values.len() as u32);
        self.len() as u32 - 1
    }

    /// How many lists there are.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The list with this number.
    pub fn get(&self, list: u32) -> &[T] {
        &self.values[self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize]
    }

    /// The same, to change its values.
    pub fn get_mut(&mut self, list: u32) -> &mut [T] {
        let (start, end) = (self.starts[list as usize], self.starts[list as usize + 1]);
        &mut self.values[start as usize..end as usize]
    }

    /// The lists in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        (0..self.len() as u32).map(|list| self.get(list))
    }

    /// All the lists, end to end.
    pub fn values(&self) -> &[T] {
        &self.values
    }
}

/// As a graph's adjacency, or a family of sets.
impl Lists {
    /// Every `(list, value)`, in order.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        self.iter()
            .zip(0..)
            .flat_map(|(values, list)| values.iter().map(move |&value| (list, value)))
    }

    /// For each of `count` values, the lists that hold it, ascending.
    pub fn transposed(&self, count: usize) -> Self {
        Self::grouped(count, self.pairs().map(|(list, value)| (value, list)))
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    fn index(&self, list: usize) -> &[T] {
        self.get(list as u32)
    }
}
