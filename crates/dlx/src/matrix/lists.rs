//! Many short lists in one allocation.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists<T> {
    /// List `n` is `values[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T> Lists<T> {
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

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn get(&self, list: u32) -> &[T] {
        &self.values[self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize]
    }

    pub fn get_mut(&mut self, list: u32) -> &mut [T] {
        let (start, end) = (self.starts[list as usize], self.starts[list as usize + 1]);
        &mut self.values[start as usize..end as usize]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        (0..self.len() as u32).map(|list| self.get(list))
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }
}
