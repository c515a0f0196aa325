//! The statement of a problem.

use std::str::FromStr;

use crate::{Board, Cell, Error, Piece};

/// How many pieces to place, the required ones included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Amount {
    /// Exactly this number of pieces.
    Exactly(usize),
    /// The fewest that have a solution. Without domination, that is just the required pieces.
    Min,
    /// The most that have a solution.
    Max,
    /// Any number, none included.
    Any,
}

/// Reads a number, `min`, `max` or `any`.
impl FromStr for Amount {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_lowercase().as_str() {
            "min" => Ok(Self::Min),
            "max" => Ok(Self::Max),
            "any" => Ok(Self::Any),
            number => number
                .parse()
                .map(Self::Exactly)
                .map_err(|_| Error::syntax(text, "a number of pieces, min, max or any")),
        }
    }
}

/// A placement problem: a board, a piece, how many of it, and the rules.
///
/// A solution is a set of free cells. By default no piece may attack another, attacks cross blocked
/// cells, and the number of pieces is the board's shortest side. The moves are made for squares and
/// hexagons: on other lattices, few of them reach anything.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Placement {
    pub(crate) board: Board,
    pub(crate) piece: Piece,
    pub(crate) amount: Amount,
    /// The required cells are in reading order, and none comes twice.
    pub(crate) required: Vec<Cell>,
    pub(crate) walls: bool,
    pub(crate) dominate: bool,
    pub(crate) allow_attacks: bool,
}

impl Placement {
    /// As many non-attacking pieces as the board's shortest side.
    pub fn new(board: Board, piece: Piece) -> Self {
        Self {
            amount: Amount::Exactly(board.shortest_side()),
            board,
            piece,
            required: Vec::new(),
            walls: false,
            dominate: false,
            allow_attacks: false,
        }
    }

    /// Sets how many pieces are placed.
    pub fn amount(self, amount: Amount) -> Self {
        Self { amount, ..self }
    }

    /// Whether a ride stops at a blocked cell that it would land on. Leaps never stop.
    pub fn walls(self, walls: bool) -> Self {
        Self { walls, ..self }
    }

    /// Whether the board is a [torus](Board::torus). A piece never attacks itself.
    pub fn torus(self, torus: bool) -> Self {
        Self { board: self.board.torus(torus), ..self }
    }

    /// Whether every free cell must be attacked or occupied.
    pub fn dominate(self, dominate: bool) -> Self {
        Self { dominate, ..self }
    }

    /// Whether pieces may attack each other.
    pub fn allow_attacks(self, allow_attacks: bool) -> Self {
        Self { allow_attacks, ..self }
    }

    /// Requires a piece on each of these cells. A blocked one leaves no solution.
    ///
    /// # Errors
    ///
    /// [`Error::Grid`] for a cell outside the board.
    pub fn require(mut self, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        self.required.extend(cells);
        self.required.iter().try_for_each(|&cell| self.board.check(cell))?;
        self.required.sort_unstable();
        self.required.dedup();
        Ok(self)
    }

    /// Blocks these cells, exactly as [`Board::block`] does: with walls, they stop rides.
    ///
    /// # Errors
    ///
    /// [`Error::Grid`] for a cell outside the board.
    pub fn forbid(mut self, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        cells.into_iter().try_for_each(|cell| self.board.block(cell))?;
        Ok(self)
    }

    /// The board, with the forbidden cells blocked.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The number of pieces, if the amount is [`Amount::Exactly`].
    pub fn piece_count(&self) -> Option<usize> {
        match self.amount {
            Amount::Exactly(pieces) => Some(pieces),
            _ => None,
        }
    }

    /// The number of pieces beside the required ones, if the amount is a number that includes those.
    pub(crate) fn pieces_to_add(&self) -> Option<usize> {
        self.piece_count()?.checked_sub(self.required.len())
    }

    /// Whether the two differ only in their boards, and nothing ties a solution to the size of its board.
    pub fn extends(&self, other: &Self) -> bool {
        (self.required.is_empty() && !matches!(self.amount, Amount::Min | Amount::Max))
            && Self { board: other.board.clone(), ..self.clone() } == *other
    }

    pub(crate) fn is_required(&self, cell: Cell) -> bool {
        self.required.binary_search(&cell).is_ok()
    }

    pub(crate) fn with_amount(&self, amount: Amount) -> Self {
        self.clone().amount(amount)
    }
}
