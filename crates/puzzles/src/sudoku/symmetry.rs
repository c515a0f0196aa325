//! The rotations and reflections of the grid that keep a sudoku's set of solutions. Values are not renamed.

use std::convert::Infallible;

use dlx::{Limits, OptionId, Problem, Stats, Symmetry};
use dlx_grid::Board;
use dlx_grid::motion::{Motion, SymmetryGroup};

use super::{Entry, Requirement, Sudoku};
use crate::{Condition, Error, Groups, Kind, Puzzle, Rule, Shape};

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
        let group =
            self.symmetry_group(problem, reflect, &Limits::default(), &mut Stats::default());
        group.expect("a sudoku's models are small, and nothing stops the search").generators
    }

    /// The group of [`symmetries`](Self::symmetries), or without `reflect` that of the rotations.
    pub fn symmetry_group(
        &self,
        problem: &Model,
        reflect: bool,
        limits: &Limits,
        stats: &mut Stats,
    ) -> Result<SymmetryGroup, Error> {
        let puzzle = self.as_puzzle()?;
        let motions = puzzle.motions(&puzzle.problem_within(limits)?, reflect, limits, stats)?;
        let generators = self.symmetries_of(&motions, problem);
        Ok(SymmetryGroup::new(motions, generators)?)
    }

    /// Generators of the symmetries that show without a search, which can shorten a count.
    pub fn stated_symmetries(&self, problem: &Model) -> Vec<Symmetry> {
        let board = self.board();
        let Ok(motions) = board.generators(true, |of| Ok::<_, Infallible>(self.is_kept_by(of)));
        self.symmetries_of(&motions, problem)
    }

    fn board(&self) -> Board {
        Board::new(self.size(), self.size()).expect("a sudoku has from 1 to 25 rows")
    }

    /// Whether a motion carries the boxes, the givens and the pencil marks onto themselves.
    fn is_kept_by(&self, motion: Motion<'_>) -> bool {
        let box_corner = [self.box_rows, self.box_columns, 0].map(i32::from);
        let candidates = |entry| self.candidates(self.index(entry));
        motion.transform.within(([0; 3], box_corner)).is_some()
            && self.entries().all(|entry| {
                let image = moved(entry, motion);
                self.values[self.index(image)] == entry.value
                    && candidates(entry).eq(candidates(image))
            })
    }

    /// An option without an image is in every solution or in none, if the motions keep the solutions.
    fn symmetries_of(&self, motions: &[Motion<'_>], problem: &Model) -> Vec<Symmetry> {
        let entries = || problem.options().map(|option| *problem.payload(option));
        let options: foldhash::HashMap<Entry, OptionId> =
            entries().zip(problem.options()).collect();
        let images = |&motion: &Motion<'_>| {
            Vec::from_iter(entries().map(|entry| options.get(&moved(entry, motion)).copied()))
        };
        let of_items = |motion: &Motion<'_>| {
            let images = images(motion).into_iter().collect::<Option<_>>();
            images.filter(|_| self.is_kept_by(*motion)).map(Symmetry::new)
        };
        let checked = motions.iter().map(of_items).collect::<Option<_>>();
        checked.unwrap_or_else(|| Symmetry::of_solutions(motions.iter().map(images)))
    }

    /// The same rules as a puzzle, which knows how to test a motion by search.
    fn as_puzzle(&self) -> Result<Puzzle, Error> {
        let mut puzzle = Puzzle::new(self.board()).fill(true);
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
