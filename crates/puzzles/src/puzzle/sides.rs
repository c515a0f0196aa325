//! Which sides of tiles fit each other.

use dlx_grid::transform::{plus, point};

use super::Puzzle;
use crate::error::Error;
use crate::kind::check_side;
use crate::stock::Placed;

impl Puzzle {
    /// Has each side of a [tile](crate::Kind::sides) that faces the outside or a blocked cell fit this label.
    ///
    /// # Errors
    ///
    /// If the label would not do for a side.
    pub fn set_rim(&mut self, label: impl ToString) -> Result<(), Error> {
        check_side(&label.to_string()).map(|()| self.rim = Some(label.to_string()))
    }

    /// Has two labels fit only each other, as a head and a tail do. Any other label fits only itself.
    ///
    /// # Errors
    ///
    /// If one of them has another mate already.
    pub fn add_mates(&mut self, first: &str, second: &str) -> Result<(), Error> {
        let pairs = [(first, second), (second, first)];
        for (label, mate) in pairs {
            if self.mates.get(label).is_some_and(|known| known != mate) {
                return Err(Error::Invalid(format!("the label `{label:.20}` has two mates")));
            }
        }
        self.mates.extend(pairs.map(|(label, mate)| (label.into(), mate.into())));
        Ok(())
    }

    pub(crate) fn mate<'l>(&'l self, label: &'l str) -> &'l str {
        self.mates.get(label).map_or(label, String::as_str)
    }

    /// The labels on the sides of a tile as it lies, in the order of
    /// [`Layout::beside`](dlx_grid::layout::Layout::beside). Any other piece has none.
    ///
    /// # Panics
    ///
    /// This may panic if the piece is from another puzzle.
    pub fn sides(&self, piece: Placed) -> impl Iterator<Item = &str> {
        self.stocks[piece.kind()].sides(piece.orientation).map(|(_, label)| label)
    }

    /// Whether a tile's sides fit the rim, and each other where a narrow board wraps them together.
    pub(crate) fn fits_alone(&self, piece: Placed) -> bool {
        let sides = || self.stocks[piece.kind()].sides(piece.orientation);
        sides().all(|(step, label)| {
            let own = self.cells(piece).next().expect("a tile has a cell");
            let back = || sides().find(|(other, _)| plus(step, *other) == [0; 3]);
            let facing =
                match self.board.at(plus(point(own), step)).filter(|&at| self.board.is_free(at)) {
                    Some(next) => back().filter(|_| next == own).map(|(_, label)| label),
                    None => self.rim.as_deref(),
                };
            facing.is_none_or(|facing| self.mate(facing) == label)
        })
    }
}
