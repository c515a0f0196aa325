//! Tilings and puzzle files: pieces of several kinds on a board.

use std::sync::OnceLock;

use dlx::{Limits, OptionId, Symmetry};
use dlx_puzzles::{Placed, Puzzle};

use super::trace::items;
use crate::context::Context;
use crate::error::Error;
use crate::modeler::{Model, Modeler, Visitor, cached};
use crate::question::Ask;
use crate::solution::Parts;

pub(super) struct PuzzleModeler {
    pub puzzle: Puzzle,
    model: OnceLock<Model<Self>>,
}

impl PuzzleModeler {
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, model: OnceLock::new() }
    }
}

impl Modeler for PuzzleModeler {
    type Key = String;
    type Payload = Option<Placed>;
    type Part = Placed;

    fn model(&self, limits: &Limits) -> Result<&Model<Self>, Error> {
        cached(&self.model, || Ok(self.puzzle.problem_within(limits)?))
    }

    fn part(model: &Model<Self>, option: OptionId) -> Option<Placed> {
        *model.payload(option)
    }

    fn parts<'a>(&'a self, pieces: &'a [Placed]) -> Parts<'a> {
        Parts::Pieces(&self.puzzle, pieces)
    }

    fn describe(&self, model: &Model<Self>, option: OptionId) -> String {
        let Some(piece) = *model.payload(option) else {
            return format!("a gap: {}", items(model, option));
        };
        let cells: Vec<_> = self.puzzle.cells(piece).map(|cell| cell.to_string()).collect();
        let name = self.puzzle.names().nth(piece.kind()).unwrap_or_default();
        format!("{name} on {}", cells.join(" "))
    }

    fn symmetries(&self, model: &Model<Self>) -> Vec<Symmetry> {
        self.puzzle.symmetries(model)
    }

    fn disproof(&self, _: &Limits) -> Result<Option<String>, Error> {
        Ok(self.puzzle.obstacle().map(|obstacle| obstacle.to_string()))
    }

    fn own_solutions(
        &self,
        ask: Ask,
        context: &mut Context,
        visitor: Visitor<'_, Placed>,
    ) -> Result<bool, Error> {
        let is_wanted = ask == Ask::First && context.question.allows_shortcuts();
        let Some(tiling) = is_wanted.then(|| self.puzzle.construction()).flatten() else {
            return Ok(false);
        };
        context.stats.note("divide-and-conquer");
        let _ = visitor(&tiling);
        Ok(true)
    }
}
