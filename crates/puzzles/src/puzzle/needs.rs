//! Which cells must, may or must not be covered.

use dlx::text::reading::quoted;
use dlx_grid::Cell;

use super::Puzzle;
use crate::Error;

/// What must become of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Optional,
    Covered,
    CoveredBy(usize),
    Empty,
}

impl Need {
    /// The need of a cell that must be both empty and covered. No kind has this number, so nothing meets it.
    pub(super) const IMPOSSIBLE: Self = Self::CoveredBy(usize::MAX);

    /// The need that is met exactly when both of these are.
    pub(super) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Optional, need) | (need, Self::Optional) => need,
            (Self::Covered, need) | (need, Self::Covered) if need.is_cover() => need,
            _ if self == other => self,
            _ => Self::IMPOSSIBLE,
        }
    }

    pub(super) fn is_cover(self) -> bool {
        matches!(self, Self::Covered | Self::CoveredBy(_))
    }
}

impl Puzzle {
    /// Has a cell covered, whatever [`fill`](Self::fill) says of the others. A piece that is given
    /// there stays. A cell that is blocked or given as empty leaves no solution.
    ///
    /// # Errors
    ///
    /// If the cell is outside the board.
    pub fn require(&mut self, cell: Cell) -> Result<(), Error> {
        self.change_need(cell, |need| need.and(Need::Covered))
    }

    /// Lets a cell stay empty, whatever [`fill`](Self::fill) says of the others. A given stays.
    ///
    /// # Errors
    ///
    /// If the cell is outside the board.
    pub fn allow_gap(&mut self, cell: Cell) -> Result<(), Error> {
        self.change_need(cell, |need| if need == Need::Covered { Need::Optional } else { need })?;
        self.optional.insert(cell);
        Ok(())
    }

    /// Has a piece of the kind with this name cover a cell, or with `None` has the cell stay empty,
    /// whatever was said of it before.
    ///
    /// # Errors
    ///
    /// If the cell is outside the board, or no kind has that name yet.
    pub fn give(&mut self, cell: Cell, name: Option<&str>) -> Result<(), Error> {
        let kind = name.map(|name| self.kind_named(name)).transpose()?;
        self.change_need(cell, |_| kind.map_or(Need::Empty, Need::CoveredBy))
    }

    pub(super) fn kind_named(&self, name: &str) -> Result<usize, Error> {
        let unknown = || Error::Invalid(format!("there is no piece {}", quoted(name)));
        self.names().position(|known| known == name).ok_or_else(unknown)
    }

    fn change_need(&mut self, cell: Cell, change: impl Fn(Need) -> Need) -> Result<(), Error> {
        self.check_cell(cell)?;
        self.needs.insert(cell, change(self.need(cell)));
        Ok(())
    }

    fn usual_need(&self) -> Need {
        if self.fill { Need::Covered } else { Need::Optional }
    }

    pub(super) fn need(&self, cell: Cell) -> Need {
        self.needs.get(&cell).copied().unwrap_or(self.usual_need())
    }

    /// The cells that a piece may cover.
    pub(super) fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.board.free_cells().filter(|&cell| self.need(cell) != Need::Empty)
    }

    /// The area of the fewest pieces that may be used.
    pub(super) fn least_area(&self) -> u64 {
        self.stocks.iter().map(|stock| stock.area as u64 * u64::from(stock.count.0)).sum()
    }

    /// How many free cells have a need of this sort. It takes no pass over the board.
    pub(super) fn count_cells(&self, is_counted: fn(Need) -> bool) -> u64 {
        let special = self.needs.iter().filter(|&(&cell, _)| self.board.is_free(cell));
        let usual = self.board.free_count() - special.clone().count();
        let counted = special.filter(|&(_, &need)| is_counted(need)).count();
        (counted + if is_counted(self.usual_need()) { usual } else { 0 }) as u64
    }

    pub(super) fn open_count(&self) -> u64 {
        self.count_cells(|need| need != Need::Empty)
    }

    /// Whether every solution covers all the open cells, by rule or for lack of room.
    pub(super) fn is_exact(&self) -> bool {
        self.count_cells(|need| need == Need::Optional) == 0
            || self.least_area() == self.open_count()
    }

    /// A cell that must be covered, but is blocked.
    pub(super) fn blocked_need(&self) -> Option<Cell> {
        self.needs
            .keys()
            .copied()
            .find(|&cell| self.need(cell).is_cover() && !self.board.is_free(cell))
    }
}
