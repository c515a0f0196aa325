//! What a solver can write down about a solution.

use dlx_grid::Cell;
use dlx_grid::transform::{minus, point};
use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use crate::constraint::Constraint;
use crate::demands::Demand;
use crate::model::Model;
use crate::need::Need;
use crate::puzzle::Puzzle;
use crate::stock::{Placed, Role};

#[derive(Clone, Copy)]
pub(super) enum Fact {
    Cell(Cell, Need),
    /// Whether the solution has this piece or link.
    Part(Placed, bool),
}

impl Fact {
    /// What holds in a `solution` of the puzzle's `model`, without what its givens say already.
    pub fn all(puzzle: &Puzzle, model: &Model, solution: &[Placed]) -> Vec<Self> {
        let places = || model.options().map_while(|option| *model.payload(option));
        let coverable = HashSet::from_iter(places().flat_map(|place| puzzle.cells(place)));
        let covers = solution.iter().flat_map(|&part| puzzle.cells(part).map(move |at| (at, part)));
        let (covers, taken) = (HashMap::from_iter(covers), HashSet::<_>::from_iter(solution));
        let is_single = |part: Placed| puzzle.cells(part).len() == 1 && part.part_of == 0;
        let is_open =
            |cell: &Cell| puzzle.need(*cell) == Need::Optional && coverable.contains(cell);
        let of_cells =
            puzzle.board.free_cells().filter(is_open).filter_map(|cell| match covers.get(&cell) {
                Some(&part) if is_single(part) && puzzle.role(part) == Role::Piece => None,
                cover => Some(Self::Cell(cell, cover.map_or(Need::Empty, |_| Need::Covered))),
            });
        let is_given = |part: Placed| {
            (is_single(part) && puzzle.sides(part).next().is_none())
                && puzzle.cells(part).all(|cell| puzzle.need(cell) == Need::CoveredBy(part.kind()))
        };
        let of_parts = places().filter(|&part| match puzzle.role(part) {
            Role::Piece => taken.contains(&part) && !is_given(part),
            role => role == Role::Link,
        });
        of_parts.map(|part| Self::Part(part, taken.contains(&part))).chain(of_cells).collect()
    }

    pub fn describe(self, puzzle: &Puzzle) -> String {
        match self {
            Self::Cell(cell, need) => Demand::Cell(cell, need).describe(puzzle),
            Self::Part(part, true) => puzzle.describe(part),
            Self::Part(link, false) => puzzle.describe(link).replacen("a ", "no ", 1),
        }
    }

    /// The cells that the fact is about, or the two points of its link.
    fn cells(self, puzzle: &Puzzle) -> Vec<Cell> {
        match self {
            Self::Cell(cell, _) => vec![cell],
            Self::Part(part, _) => puzzle.cells_or_ends(part),
        }
    }

    /// Whether a demand names one of the fact's cells, or its link.
    pub fn is_subject_of(self, demand: Demand, puzzle: &Puzzle) -> bool {
        match (demand, self) {
            (Demand::Condition(Constraint { links: Some(links), .. }, _), Self::Part(part, _)) => {
                puzzle.role(part) == Role::Link && links.contains(&part.orientation)
            }
            (Demand::Condition(of, _), _) => {
                self.cells(puzzle).iter().any(|at| of.cells.contains(at))
            }
            (Demand::Size(cell) | Demand::Cell(cell, _), _) => self.cells(puzzle).contains(&cell),
            // Any piece may be the one that attacks a cell, or that a count calls for.
            _ => matches!(self, Self::Part(..)),
        }
    }

    /// The least number of rows, columns and layers between the cells of two facts.
    pub fn distance(self, other: Self, puzzle: &Puzzle) -> Option<i32> {
        let pairs = self.cells(puzzle).into_iter().cartesian_product(other.cells(puzzle));
        pairs.map(|(a, b)| minus(point(a), point(b)).map(i32::abs).iter().sum()).min()
    }
}
