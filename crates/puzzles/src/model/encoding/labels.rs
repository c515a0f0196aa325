//! The labels that the cells of a puzzle can have, numbered as letters for automata to read.

use foldhash::HashMap;
use indexmap::IndexSet;

use crate::constraint::covered_states;
use crate::stock::{Label, Stock};

/// The letters count from 1, in the order of the kinds. 0 is left for a cell that does not count.
#[derive(Default)]
pub(super) struct Labels<'p> {
    labels: IndexSet<Label<'p>>,
    /// The letter of each kind with each mark.
    letters: HashMap<(usize, Option<&'p str>), u32>,
    /// The first letter with each name.
    names: HashMap<&'p str, u32>,
}

impl<'p> Labels<'p> {
    pub fn of(stocks: &'p [Stock]) -> Self {
        let mut all = Self::default();
        for (kind, mark) in covered_states(stocks) {
            let label = stocks[kind].label(mark);
            let letter = all.labels.insert_full(label).0 as u32 + 1;
            all.letters.insert((kind, mark), letter);
            all.names.entry(label.name).or_insert(letter);
        }
        all
    }

    pub fn letter(&self, (kind, mark): (usize, Option<&'p str>)) -> u32 {
        self.letters[&(kind, mark)]
    }

    pub fn get(&self, letter: u32) -> Option<Label<'p>> {
        Some(self.labels[letter.checked_sub(1)? as usize])
    }

    /// The first letter with this name, or 0 if there is none.
    pub fn first_named(&self, name: &str) -> u32 {
        self.names.get(name).copied().unwrap_or(0)
    }

    /// Whether a cell's name decides its value.
    pub fn has_one_for_each_name(&self) -> bool {
        self.names.len() == self.labels.len()
    }
}
