//! Short proofs that a placement has no solution.

use std::fmt;

use dlx::Limits;

use crate::model::attacks::Attacks;
use crate::model::residual::ResidualBoard;
use crate::{Cell, Error, Placement, PlacementRun};

/// A reason why a placement has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// A required cell is blocked.
    RequiredIsBlocked(Cell),
    /// The pieces on two required cells attack each other.
    RequiredAttack(Cell, Cell),
    /// More cells are required than there are pieces.
    #[non_exhaustive]
    TooManyRequired {
        /// The number of required cells.
        required: usize,
        /// The number of pieces.
        pieces: usize,
    },
    /// The board has no room for so many pieces.
    #[non_exhaustive]
    TooManyPieces {
        /// The number of pieces.
        pieces: usize,
        /// No solution has more; it may be that none has as many.
        most: usize,
    },
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RequiredIsBlocked(cell) => {
                write!(f, "cell {cell} is required, but it is blocked")
            }
            Self::RequiredAttack(first, second) => {
                write!(f, "the pieces on {first} and {second} attack each other")
            }
            Self::TooManyRequired { required, pieces } => {
                write!(f, "k is {pieces}, but the pieces already placed number {required}")
            }
            Self::TooManyPieces { pieces, most } => {
                write!(f, "k is {pieces}, but the board has room for at most {most}")
            }
        }
    }
}

impl Placement {
    /// A reason why there is no solution, if one is found without search. `None` promises nothing,
    /// except for rooks and bishops on flat boards that need not be dominated.
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.answer(&Limits::default(), |solver| solver.obstacle()).ok()?.into_value()
    }
}

impl PlacementRun<'_> {
    /// Only a stop is an error: a board that is too large to examine has no known obstacle.
    pub fn obstacle(&mut self) -> Result<Option<Obstacle>, Error> {
        match Attacks::new(self.placement, &self.limits) {
            Err(Error::ModelTooLarge) => Ok(None),
            attacks => attacks?.obstacle(&self.limits),
        }
    }
}

impl Attacks<'_> {
    pub fn obstacle(&self, limits: &Limits) -> Result<Option<Obstacle>, Error> {
        let required = self.placement.required.len();
        Ok(match (self.clash(), self.placement.piece_count()) {
            (clash @ Some(_), _) | (clash, None) => clash,
            (None, Some(pieces)) if pieces < required => {
                Some(Obstacle::TooManyRequired { required, pieces })
            }
            (None, Some(pieces)) => {
                let most = required + ResidualBoard::new(self).ceiling(limits)?;
                (pieces > most).then_some(Obstacle::TooManyPieces { pieces, most })
            }
        })
    }

    /// What is wrong with the required cells themselves.
    pub fn clash(&self) -> Option<Obstacle> {
        let Placement { board, required, allow_attacks, .. } = self.placement;
        if let Some(&blocked) = required.iter().find(|&&cell| !board.is_free(cell)) {
            return Some(Obstacle::RequiredIsBlocked(blocked));
        }
        self.required().filter(|_| !allow_attacks).find_map(|site| {
            let victim = self
                .targets(site)
                .map(|target| self.cell(target))
                .find(|cell| required.binary_search(cell).is_ok())?;
            Some(Obstacle::RequiredAttack(self.cell(site), victim))
        })
    }
}
