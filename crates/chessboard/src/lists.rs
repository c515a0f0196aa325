use std::ops::Index;

/// Many short lists of numbers in one allocation: a graph's adjacency, or a family of sets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists {
    /// List `i` is `values[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    values: Vec<u32>,
}

impl Lists {
    pub fn new() -> Self {
        Self { starts: vec![0], values: Vec::new() }
    }

    /// Sorts `(list, value)` pairs into `count` lists, each in the pairs' order.
    pub fn from_pairs(count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0u32; count + 1];
        pairs.clone().for_each(|(list, _)| starts[list as usize + 1] += 1);
        (0..count).for_each(|list| starts[list + 1] += starts[list]);
        let mut values = vec![0; starts[count] as usize];
        let mut ends = starts.clone();
        pairs.for_each(|(list, value)| {
            values[ends[list as usize] as usize] = value;
            ends[list as usize] += 1;
        });
        Self { starts, values }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.values.extend(list);
        self.starts.push(self.values.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        (0..self.len()).map(|list| &self[list])
    }

    /// Every `(list, value)`, in order.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        self.iter()
            .zip(0..)
            .flat_map(|(values, list)| values.iter().map(move |&value| (list, value)))
    }

    /// For each of `count` values, the lists that hold it, ascending.
    pub fn transposed(&self, count: usize) -> Self {
        Self::from_pairs(count, self.pairs().map(|(list, value)| (value, list)))
    }
}

impl Index<usize> for Lists {
    type Output = [u32];

    fn index(&self, list: usize) -> &[u32] {
        &self.values[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
