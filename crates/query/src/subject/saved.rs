//! Solutions and frequencies that outlive their events, so that a shell draws only those that its user looks at.

use std::sync::Arc;

use dlx::OptionId;
use dlx_grid::Cell;
use dlx_puzzles::{Entry, Placed, Puzzle};

use super::{Kind, Subject};
use crate::frequencies::{Census, Frequencies};
use crate::modeler::Modeler;
use crate::solution::{Cache, Parts, Solution};

/// A solution without its subject.
#[derive(Clone, Debug)]
pub struct SavedSolution {
    parts: SavedParts,
    undecided: Option<SavedParts>,
    is_unsolved: bool,
}

#[derive(Clone, Debug)]
enum SavedParts {
    Options(Vec<OptionId>),
    Cells(Vec<Cell>),
    Pieces(Vec<Placed>),
    Assembled(Box<Puzzle>, Vec<Placed>),
    Entries(Vec<Entry>),
}

impl From<Solution<'_>> for SavedSolution {
    fn from(Solution { parts, undecided, is_unsolved, is_assembled, .. }: Solution<'_>) -> Self {
        let parts = match parts {
            Parts::Pieces(puzzle, pieces) if is_assembled => {
                SavedParts::Assembled(puzzle.clone().into(), pieces.into())
            }
            _ => parts.into(),
        };
        Self { parts, undecided: undecided.map(Into::into), is_unsolved }
    }
}

impl SavedSolution {
    /// About the bytes that its parts take.
    pub fn bytes(&self) -> usize {
        match &self.parts {
            SavedParts::Options(options) => size_of_val(&options[..]),
            SavedParts::Cells(cells) => size_of_val(&cells[..]),
            SavedParts::Pieces(pieces) => size_of_val(&pieces[..]),
            // The copy of the puzzle is much larger than its pieces.
            SavedParts::Assembled(_, pieces) => 1000 * pieces.len(),
            SavedParts::Entries(entries) => size_of_val(&entries[..]),
        }
    }

    /// Lends the solution again.
    ///
    /// # Panics
    ///
    /// If it came from another subject, or from a file of many cases.
    pub fn lend<T>(&self, subject: &Subject, receive: impl FnOnce(Solution<'_>) -> T) -> T {
        receive(Solution {
            parts: self.parts.of(subject),
            undecided: self.undecided.as_ref().map(|parts| parts.of(subject)),
            is_unsolved: self.is_unsolved,
            is_assembled: matches!(self.parts, SavedParts::Assembled(..)),
            cache: &Cache::default(),
        })
    }
}

/// Frequencies without their subject.
#[derive(Debug)]
pub struct SavedFrequencies(Arc<Census>, SavedParts, Arc<[usize]>);

impl From<&Frequencies<'_>> for SavedFrequencies {
    fn from(Frequencies { census, parts, indices }: &Frequencies<'_>) -> Self {
        Self(Arc::clone(census), (*parts).into(), Arc::clone(indices))
    }
}

impl SavedFrequencies {
    /// Lends the frequencies again. It panics if they came from another subject.
    pub fn lend<'a>(&'a self, subject: &'a Subject) -> Frequencies<'a> {
        let Self(census, parts, indices) = self;
        Frequencies { census: census.clone(), parts: parts.of(subject), indices: indices.clone() }
    }
}

impl From<Parts<'_>> for SavedParts {
    fn from(parts: Parts<'_>) -> Self {
        match parts {
            Parts::Options(_, options) | Parts::Rows(_, options) => Self::Options(options.into()),
            Parts::Cells(_, cells) => Self::Cells(cells.into()),
            Parts::Pieces(_, pieces) => Self::Pieces(pieces.into()),
            Parts::Entries(_, entries) => Self::Entries(entries.into()),
        }
    }
}

impl SavedParts {
    fn of<'a>(&'a self, subject: &'a Subject) -> Parts<'a> {
        match (self, &subject.0) {
            (Self::Options(options), Kind::Cover(cover)) => cover.parts(options),
            (Self::Cells(cells), Kind::Placement(placement, _)) => Parts::Cells(placement, cells),
            (Self::Pieces(pieces), Kind::Puzzle(modeler)) => modeler.parts(pieces),
            (Self::Assembled(puzzle, pieces), _) => Parts::Pieces(puzzle, pieces),
            (Self::Entries(entries), Kind::Sudoku(sudoku)) => Parts::Entries(sudoku, entries),
            (Self::Entries(entries), Kind::Sudokus(file)) if file.puzzles().len() == 1 => {
                Parts::Entries(&file.puzzles()[0], entries)
            }
            _ => panic!("the solution is not of this subject"),
        }
    }
}
