//! A sudoku as a puzzle with rules, whose motions can be tested by search.

use dlx_grid::{Board, Shape};

use super::Sudoku;
use crate::error::Error;
use crate::kind::Kind;
use crate::puzzle::Puzzle;
use crate::rule::{Condition, Groups, Rule};

impl Sudoku {
    /// The puzzle with the same solutions. Its regions are the boxes, and pencil marks are rules.
    pub(super) fn to_puzzle(&self) -> Result<Puzzle, Error> {
        let mut puzzle = Puzzle::new(Board::new(self.size(), self.size())?).fill(true);
        let name = |value| self.symbol(value).to_string();
        for value in 1..=self.size() as u8 {
            puzzle.add(Kind::new(Shape::single()).name(name(value)).count(0..=u32::MAX))?;
        }
        for (index, entry) in self.entries().enumerate() {
            puzzle.add_region(self.units(entry)[2] + 1, [entry.cell()])?;
            if entry.value > 0 {
                puzzle.give(entry.cell(), Some(&name(entry.value)))?;
            }
            if self.excluded.get(index).is_some_and(|&excluded| excluded != 0) {
                let lacking = (1..=self.size() as u8)
                    .filter(|&value| self.excludes(super::Entry { value, ..entry }));
                let rule = Rule::over([Groups::Cells(vec![entry.cell()])]).of(lacking.map(name));
                puzzle.add_rule(rule.require(Condition::Count(0..=0)))?;
            }
        }
        let units = Rule::over([Groups::Rows, Groups::Columns, Groups::Regions]);
        puzzle.add_rule(units.require(Condition::Distinct)).map(|()| puzzle)
    }
}
