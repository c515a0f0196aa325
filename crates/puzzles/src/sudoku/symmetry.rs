//! The rotations and reflections of the grid that keep a sudoku's set of solutions. Values are not renamed.

use dlx::{Limits, Problem, Stats, Symmetry};
use dlx_grid::motion::{Motion, SymmetryGroup};
use dlx_grid::{Board, Shape};
use foldhash::HashMap;

use super::{Entry, Requirement, Sudoku};
use crate::error::Error;
use crate::kind::Kind;
use crate::puzzle::Puzzle;
use crate::rule::{Condition, Groups, Rule};
use crate::run::Run;
use crate::symmetry;

type Model = Problem<Requirement, Entry>;

impl Sudoku {
    /// Generators of the rotations and reflections of the grid that keep the set of solutions, as
    /// symmetries of its [`problem`](Self::problem). Values are not renamed.
    ///
    /// Where a motion moves a given, this searches for a solution that it does not keep, under no limits.
    pub fn symmetries(&self, problem: &Model) -> Vec<Symmetry> {
        self.generators(problem, true)
    }

    /// As [`symmetries`](Self::symmetries), without reflections.
    pub fn rotations(&self, problem: &Model) -> Vec<Symmetry> {
        self.generators(problem, false)
    }

    fn generators(&self, problem: &Model, reflect: bool) -> Vec<Symmetry> {
        let stats = &mut Stats::default();
        let group = self.symmetry_group(problem, reflect, &mut Run::new(&Limits::default(), stats));
        group.expect("a sudoku's models are small, and nothing stops the search").generators
    }

    /// The group of [`symmetries`](Self::symmetries), or without `reflect` that of the rotations.
    pub fn symmetry_group(
        &self,
        problem: &Model,
        reflect: bool,
        run: &mut Run,
    ) -> Result<SymmetryGroup, Error> {
        let puzzle = self.as_puzzle()?;
        let general = puzzle.problem_within(&run.limits)?;
        let (motions, _) = symmetry::generators(&puzzle, &general, reflect, Some(run))?;
        // An option without an image is in every solution or in none, since the motions keep the solutions.
        let entries = || problem.options().map(|option| *problem.payload(option));
        let options = HashMap::from_iter(entries().zip(problem.options()));
        let images =
            |&motion| entries().map(|of| options.get(&moved(of, motion)).copied()).collect();
        let generators = Symmetry::of_solutions(motions.iter().map(images));
        Ok(SymmetryGroup::new(motions, generators)?)
    }

    /// The sudoku as a general puzzle, whose motions can be tested by search.
    fn as_puzzle(&self) -> Result<Puzzle, Error> {
        let mut puzzle = Puzzle::new(Board::new(self.size(), self.size())?).fill(true);
        for value in 1..=self.size() {
            puzzle.add(Kind::new(Shape::single()).name(value).count(0..=u32::MAX))?;
        }
        for entry in self.entries() {
            let (cell, [.., block]) = (entry.cell(), self.units(entry));
            puzzle.add_region(block, [cell])?;
            let names = self.candidates(self.index(entry)).map(|value| vec![value.to_string()]);
            match Vec::from_iter(names) {
                names if names.len() == self.size() => {}
                names if names.len() == 1 => puzzle.give(cell, Some(&names[0][0]))?,
                names => puzzle.add_rule(
                    Rule::over([Groups::Cells(vec![cell])]).require(Condition::Allow(names)),
                )?,
            }
        }
        let units = [Groups::Rows, Groups::Columns, Groups::Regions];
        puzzle.add_rule(Rule::over(units).require(Condition::Distinct))?;
        Ok(puzzle)
    }
}

fn moved(entry: Entry, motion: Motion<'_>) -> Entry {
    let image = motion.cell(entry.cell());
    Entry { row: image.row() as u8, column: image.column() as u8, ..entry }
}
