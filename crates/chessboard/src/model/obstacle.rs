//! Short proofs that a placement has no solution.

use dlx::Limits;

use crate::model::attacks::Attacks;
use crate::model::residual::ResidualBoard;
use crate::{Error, Placement, PlacementRun};

impl Placement {
    /// Why there is no solution, in words, if that shows without search. `None` promises nothing,
    /// except for rooks and bishops on flat boards that need not be dominated.
    pub fn obstacle(&self) -> Option<String> {
        self.answer(&Limits::default(), |solver| solver.obstacle()).ok()?.into_value()
    }
}

impl PlacementRun<'_> {
    /// As [`Placement::obstacle`], but within the limits. A board that is too large to examine has none.
    pub fn obstacle(&mut self) -> Result<Option<String>, Error> {
        match Attacks::new(self.placement, &self.limits) {
            Err(Error::ModelTooLarge) => Ok(None),
            attacks => attacks?.obstacle(&self.limits),
        }
    }
}

impl Attacks<'_> {
    pub fn obstacle(&self, limits: &Limits) -> Result<Option<String>, Error> {
        let required = self.placement.required.len();
        Ok(match (self.clash(), self.placement.piece_count()) {
            (clash @ Some(_), _) | (clash, None) => clash,
            (None, Some(pieces)) if pieces < required => {
                Some(format!("k is {pieces}, but the pieces already placed number {required}"))
            }
            (None, Some(pieces)) => {
                let most = required + ResidualBoard::new(self).ceiling(limits)?;
                (pieces > most)
                    .then(|| format!("k is {pieces}, but the board has room for at most {most}"))
            }
        })
    }

    /// What is wrong with the required cells themselves.
    pub fn clash(&self) -> Option<String> {
        let Placement { board, required, allow_attacks, .. } = self.placement;
        if let Some(&blocked) = required.iter().find(|&&cell| !board.is_free(cell)) {
            return Some(format!("cell {blocked} is required, but it is blocked"));
        }
        self.required().filter(|_| !allow_attacks).find_map(|site| {
            let victim = self
                .targets(site)
                .map(|target| self.cell(target))
                .find(|cell| required.binary_search(cell).is_ok())?;
            Some(format!("the pieces on {} and {victim} attack each other", self.cell(site)))
        })
    }
}
