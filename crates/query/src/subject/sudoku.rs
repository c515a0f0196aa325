//! One sudoku. A sudoku of 9 × 9 cells has a solver of its own.

use std::cell::OnceCell;
use std::ops::ControlFlow;
use std::sync::Arc;

use dlx::{Count, Goal, Limits, OptionId};
use dlx_grid::motion::SymmetryGroup;
use dlx_puzzles::{Entry, Requirement, Sudoku};

use crate::context::Context;
use crate::error::Result;
use crate::modeler::{Model, Modeler, Visitor, solutions};
use crate::{Answer, Ask, Parts};

struct SudokuModeler {
    sudoku: Arc<Sudoku>,
    is_grid: bool,
    model: OnceCell<Model<Self>>,
}

/// `is_grid` says whether the input has the sudoku as a grid, and so how a generated one is written.
pub(super) fn answer(sudoku: &Sudoku, is_grid: bool, context: &mut Context) -> Result<Answer> {
    let (sudoku, model) = (Arc::new(sudoku.clone()), OnceCell::new());
    super::answer(&SudokuModeler { sudoku, is_grid, model }, context)
}

impl Modeler for SudokuModeler {
    type Key = Requirement;
    type Payload = Entry;
    type Part = Entry;

    fn model(&self, _: &Limits) -> Result<&Model<Self>> {
        Ok(self.model.get_or_init(|| self.sudoku.problem()))
    }

    fn part(model: &Model<Self>, option: OptionId) -> Option<Entry> {
        Some(*model.payload(option))
    }

    fn parts(&self, entries: &[Entry]) -> Parts {
        Parts::Entries(self.sudoku.clone(), entries.into())
    }

    fn describe(&self, model: &Model<Self>, option: OptionId) -> String {
        let entry = model.payload(option);
        format!("{} on {}", self.sudoku.symbol(entry.value()), entry.cell())
    }

    fn symmetry_group(&self, reflect: bool, context: &mut Context) -> Result<SymmetryGroup> {
        Ok(self.sudoku.symmetry_group(self.model(&context.limits)?, reflect, &mut context.run())?)
    }

    fn disproof(&self, _: &Limits) -> Result<Option<String>> {
        Ok(self.sudoku.obstacle())
    }

    fn shortage(&self, item: &Requirement, _: u32, _: u32) -> Option<String> {
        Some(self.sudoku.shortage(*item))
    }

    fn conflict(&self, context: &mut Context) -> Result<Option<Vec<String>>> {
        Ok(self.sudoku.why(context.question.engine, &mut context.run())?)
    }

    fn generate(&self, seed: u64, context: &mut Context) -> Result<Option<(String, Parts)>> {
        let draw = (seed, context.question.symmetric_clues);
        let found = self.sudoku.generate_solved(draw, &mut context.run())?;
        Ok(found
            .map(|(of, entries)| (of.to_input(self.is_grid), Parts::Entries(of.into(), entries))))
    }

    /// Nearly every sudoku has one solution, and then a count's preparations cost more than its search.
    fn own_counts(&self, _: Goal, context: &mut Context) -> Result<Option<Vec<Count>>> {
        if !context.question.allows_shortcuts() {
            return Ok(None);
        }
        let mut seen = 0u64;
        solutions(self, Ask::Uniqueness, context, &mut |_| {
            seen += 1;
            if seen < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok((seen < 2).then(|| vec![seen.into()]))
    }

    fn own_solutions(
        &self,
        ask: Ask,
        context: &mut Context,
        visitor: Visitor<'_, Entry>,
    ) -> Result<bool> {
        context.limits.check()?;
        let is_direct = context.question.allows_shortcuts() && !context.question.takes_classes();
        let found = match ask {
            Ask::First if is_direct => self.sudoku.solutions_by_shortcut(1),
            Ask::Uniqueness if is_direct => self.sudoku.solutions_by_shortcut(2),
            _ => None,
        };
        let Some(found) = found else { return Ok(false) };
        context.stats.note("bitboards");
        let _ = found.iter().try_for_each(|entries| visitor(entries));
        Ok(true)
    }
}
