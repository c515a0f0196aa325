//! A sudoku as exact cover. Only what the givens and the pencil marks leave open is in it.

use std::fmt;

use dlx::Problem;

use super::{Entry, Sudoku};

/// An item of a sudoku's model. `Display` gives `r1c2` for a cell, and `r1=5`, `c2=5` or `b1=5`
/// for a value that a row, a column or a box lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Requirement {
    /// 0 to 2 for a row, a column or a box, or `CELL`.
    kind: u8,
    /// The number from 1 of that row, column or box, or the cell's row.
    place: u8,
    /// The value that is lacking, or the cell's column from 1.
    second: u8,
}

const CELL: u8 = 3;

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, place, second } = *self;
        match ['r', 'c', 'b'].get(usize::from(kind)) {
            Some(unit) => write!(f, "{unit}{place}={second}"),
            None => write!(f, "r{place}c{second}"),
        }
    }
}

impl Sudoku {
    /// The exact-cover model: an option for each value that an empty cell can still take.
    pub fn problem(&self) -> Problem<Requirement, Entry> {
        const FITS: &str = "a sudoku's model is small and has no repeats";
        let (size, mut builder) = (self.size(), Problem::builder());
        let mut primary = |kind, place: u8, second| {
            builder.primary(Requirement { kind, place: place + 1, second }).expect(FITS)
        };
        let empty = self.entries().filter(|entry| entry.value == 0);
        let empty = Vec::from_iter(empty.map(|of| (of, primary(CELL, of.row, of.column + 1))));
        // The item of each value from 1 in each row, column and box, unless a given has that value.
        let slot =
            |kind: usize, unit: usize, value: u8| (kind * size + unit) * size + value as usize - 1;
        let mut is_given = vec![false; 3 * size * size];
        for given in self.entries().filter(|entry| entry.value > 0) {
            let units = self.units(given).into_iter().enumerate();
            units.for_each(|(kind, unit)| is_given[slot(kind, unit, given.value)] = true);
        }
        let items = Vec::from_iter(is_given.into_iter().enumerate().map(|(at, is_given)| {
            let (kind, unit, value) = (at / size / size, at / size % size, at % size + 1);
            (!is_given).then(|| primary(kind as u8, unit as u8, value as u8))
        }));
        // Givens that clash leave no options, because a search could take long to notice the clash.
        let has_clash = self.obstacle().is_some();
        for (cell, item) in empty.into_iter().filter(|_| !has_clash) {
            let units = self.units(cell);
            for value in self.candidates(self.index(cell)) {
                let lacking = [0, 1, 2].map(|kind| items[slot(kind, units[kind], value)]);
                if let [Some(row), Some(column), Some(block)] = lacking {
                    let covered = [item, row, column, block].map(|item| (item, None));
                    builder.option_by_ids(Entry { value, ..cell }, covered).expect(FITS);
                }
            }
        }
        builder.build()
    }

    /// What it means that an item of the [`problem`](Self::problem) has no option.
    pub fn shortage(&self, Requirement { kind, place, second }: Requirement) -> String {
        match ["row", "column", "box"].get(usize::from(kind)) {
            Some(unit) => format!("{} has no place in {unit} {place}", self.symbol(second)),
            None => format!("no value fits cell {place},{second}"),
        }
    }
}
