//! Sets of cells as bit masks, and estimates of the placements on them.

use std::ops::Range;

use crate::Cell;
use crate::count::window::Window;

/// The longest side of a board: a row is one 32-bit lane.
pub(super) const SIDE: usize = 32;

/// Two cells of an n × n board share a diagonal with a chance of about this over n.
const DIAGONAL_RISK: f64 = 4.0 / 3.0;

/// A set of cells: for each row, a bit for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::count) struct Cells(pub(super) [u32; SIDE]);

/// The positions of the set bits, ascending.
pub(super) fn ones(mut bits: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

impl Cells {
    /// The cells in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        ones(self.rows()).flat_map(|row| ones(self.0[row]).map(move |at| Cell::new(row, at)))
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.row()] >> cell.column() & 1 == 1
    }

    /// A bit for each row that has a cell.
    pub fn rows(&self) -> u32 {
        self.0.iter().rev().fold(0, |rows, &row| rows << 1 | u32::from(row != 0))
    }

    /// A bit for each column that has a cell.
    pub fn columns(&self) -> u32 {
        self.0.iter().fold(0, |columns, row| columns | row)
    }

    pub fn with(mut self, cell: Cell) -> Self {
        self.0[cell.row()] |= 1 << cell.column();
        self
    }

    pub fn union(&self, other: &Self) -> Self {
        let mut both = *self;
        both.0.iter_mut().zip(&other.0).for_each(|(row, other)| *row |= other);
        both
    }

    pub fn without(&self, other: &Self) -> Self {
        let mut rest = *self;
        rest.0.iter_mut().zip(&other.0).for_each(|(row, other)| *row &= !other);
        rest
    }

    /// The cells within these rows and columns.
    pub fn within(&self, rows: Range<usize>, columns: u32) -> Self {
        let mut part = Self::default();
        let pairs = part.0[rows.clone()].iter_mut().zip(&self.0[rows]);
        pairs.for_each(|(part, row)| *part = row & columns);
        part
    }

    /// The cells that a queen neither attacks nor stands on.
    pub fn safe_from(mut self, queen: Cell) -> Self {
        let column = 1u32 << queen.column();
        for (row, cells) in self.0.iter_mut().enumerate() {
            let distance = row.abs_diff(queen.row());
            *cells &= !(column | column << distance | column >> distance);
        }
        self.0[queen.row()] = 0;
        self
    }

    pub fn transposed(&self) -> Self {
        self.iter().map(|cell| Cell::new(cell.column(), cell.row())).collect()
    }

    /// An upper bound on the queens that fit.
    pub fn room(&self) -> usize {
        self.rows().count_ones().min(self.columns().count_ones()) as usize
    }

    /// Whether this many queens take every open row and every open column.
    pub fn is_filled_by(&self, queens: usize) -> bool {
        [self.rows(), self.columns()].map(|lines| lines.count_ones() as usize) == [queens; 2]
    }

    /// For queens that fill the cells: how many columns are open on both sides of row `cut`, and
    /// how many of those the upper side must take.
    pub fn contest(&self, cut: usize) -> (usize, usize) {
        let (upper, lower) = (self.within(0..cut, u32::MAX), self.within(cut..SIDE, u32::MAX));
        let (above, below) = (upper.columns(), lower.columns());
        let contested = (above & below).count_ones();
        let wanted = upper.rows().count_ones().saturating_sub((above & !below).count_ones());
        (contested as usize, wanted.min(contested) as usize)
    }

    /// The first row below the upper half of the open rows.
    pub fn middle(&self) -> usize {
        let rows = self.rows();
        ones(rows).nth(rows.count_ones() as usize / 2).unwrap_or(0)
    }

    /// Roughly how many placements there would be if attacks were independent: a measure of work.
    /// It uses only arithmetic that every processor rounds alike.
    pub fn estimate(&self, window: Window) -> f64 {
        let most = window.high.min(self.room());
        let (rows, columns) = (self.rows(), self.columns());
        let mut choices = [0.0; SIDE + 1];
        choices[0] = 1.0;
        for (seen, row) in ones(rows).enumerate() {
            let cells = f64::from(self.0[row].count_ones());
            (0..most.min(seen + 1))
                .rev()
                .for_each(|size| choices[size + 1] += choices[size] * cells);
        }
        let span = |lines: u32| (lines >> (lines.trailing_zeros() % 32)).max(2).ilog2() + 1;
        let off_diagonal = 1.0 - DIAGONAL_RISK / f64::from(span(rows).max(span(columns)));
        let (mut total, mut all_safe, mut next_off_diagonals) = (0.0, 1.0, 1.0);
        for (size, choices) in choices.into_iter().enumerate().take(most + 1) {
            if size >= window.low {
                total += choices * all_safe;
            }
            all_safe *= next_off_diagonals * (1.0 - size as f64 / f64::from(columns.count_ones()));
            next_off_diagonals *= off_diagonal;
        }
        total
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::default(), Self::with)
    }
}
