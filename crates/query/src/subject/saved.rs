//! Solutions that outlive their events, so that a shell draws only those that its user looks at.

use dlx::OptionId;
use dlx_chessboard::Cell;
use dlx_puzzles::{Entry, Placed, Puzzle};

use super::{Kind, Subject};
use crate::modeler::Modeler;
use crate::solution::{Parts, Solution, Templates};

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
        let save = |parts| match parts {
            Parts::Options(_, options) | Parts::Rows(_, options) => {
                SavedParts::Options(options.into())
            }
            Parts::Cells(_, cells) => SavedParts::Cells(cells.into()),
            Parts::Pieces(_, pieces) => SavedParts::Pieces(pieces.into()),
            Parts::Entries(_, entries) => SavedParts::Entries(entries.into()),
        };
        let parts = match parts {
            Parts::Pieces(puzzle, pieces) if is_assembled => {
                SavedParts::Assembled(puzzle.clone().into(), pieces.into())
            }
            _ => save(parts),
        };
        Self { parts, undecided: undecided.map(save), is_unsolved }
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
            templates: &Templates::default(),
        })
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
