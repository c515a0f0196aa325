//! Which options of the whole matrix cannot be taken together.

use super::bits;
use crate::base::Lists;
use crate::instance::{Matrix, Member, PLAIN};

pub(super) struct Clashes {
    matrix: Matrix,
    words: usize,
    /// For each item, the set of its options.
    columns: Vec<u64>,
    /// For each item, its options sorted by colour; built when a colour is first met.
    by_colour: Option<Lists<Member>>,
    others: Vec<u64>,
}

impl Clashes {
    pub fn new(matrix: Matrix) -> Self {
        let words = bits::words_for(matrix.option_count());
        let mut columns = vec![0; matrix.item_count() * words];
        for option in matrix.options() {
            for entry in matrix.entries(option) {
                bits::insert(&mut columns[entry.item as usize * words..], option as usize);
            }
        }
        Self { matrix, words, columns, by_colour: None, others: vec![0; words] }
    }

    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    pub fn column(&self, item: u32) -> &[u64] {
        &self.columns[item as usize * self.words..][..self.words]
    }

    /// Adds to `clashes` the option itself and all that it rules out. Items with room for more
    /// than one option are left to the quotas.
    pub fn collect(&mut self, option: u32, clashes: &mut [u64]) {
        let matrix = &self.matrix;
        bits::insert(clashes, option as usize);
        for entry in matrix.entries(option).iter().filter(|e| matrix.bounds(e.item).most == 1) {
            let mut column = &self.columns[entry.item as usize * self.words..][..self.words];
            if entry.colour != PLAIN {
                let members =
                    self.by_colour.get_or_insert_with(|| by_colour(matrix)).get(entry.item);
                let members = &members[members.partition_point(|m| m.colour < entry.colour)..];
                self.others.copy_from_slice(column);
                for member in members.iter().take_while(|member| member.colour == entry.colour) {
                    bits::remove(&mut self.others, member.option as usize);
                }
                column = &self.others;
            }
            clashes.iter_mut().zip(column).for_each(|(word, column)| *word |= column);
        }
    }
}

fn by_colour(matrix: &Matrix) -> Lists<Member> {
    let mut columns = matrix.columns();
    matrix.items().for_each(|item| columns.get_mut(item).sort_unstable());
    columns
}
