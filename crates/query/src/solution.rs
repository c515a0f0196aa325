//! A solution of any subject, as plain data.

use std::cell::{OnceCell, RefCell};

use dlx::OptionId;
use dlx::text::Document;
use dlx_chessboard::{Cell, Placement};
use dlx_puzzles::{Entry, Placed, Puzzle, Sudoku};

use crate::render::{Canvas, Overlay};

/// What a [`Solution`] is made of, beside the subject that gives it meaning.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Parts<'a> {
    /// Options of a problem in DLX text.
    Options(&'a Document, &'a [OptionId]),
    /// Rows of a 0/1 matrix.
    Rows(&'a Document, &'a [OptionId]),
    /// The cells on which pieces stand.
    Cells(&'a Placement, &'a [Cell]),
    /// The pieces of a tiling or a puzzle.
    Pieces(&'a Puzzle, &'a [Placed]),
    /// The values of a sudoku's empty cells.
    Entries(&'a Sudoku, &'a [Entry]),
}

/// A solution, lent to a [`Sink`](crate::Sink). `Display` draws it as plain text.
#[derive(Clone, Copy, Debug)]
pub struct Solution<'a> {
    pub(crate) parts: Parts<'a>,
    pub(crate) undecided: Option<Parts<'a>>,
    /// Whether it stands for the puzzle alone, as a solver gets it.
    pub(crate) is_unsolved: bool,
    /// Whether its parts are of a copy of the puzzle, which alone knows some of their shapes.
    pub(crate) is_assembled: bool,
    pub(crate) templates: &'a Templates,
}

impl<'a> Solution<'a> {
    pub(crate) fn new(parts: Parts<'a>, templates: &'a Templates) -> Self {
        Self { parts, undecided: None, is_unsolved: false, is_assembled: false, templates }
    }

    /// The solution as data.
    pub fn parts(self) -> Parts<'a> {
        self.parts
    }

    /// The puzzle that this solves, with its clues and none of the parts.
    pub fn unsolved(self) -> Self {
        let parts = match self.parts {
            Parts::Options(of, _) => Parts::Options(of, &[]),
            Parts::Rows(of, _) => Parts::Rows(of, &[]),
            Parts::Cells(of, _) => Parts::Cells(of, &[]),
            Parts::Pieces(of, _) => Parts::Pieces(of, &[]),
            Parts::Entries(of, _) => Parts::Entries(of, &[]),
        };
        Self { is_unsolved: true, ..Self::new(parts, self.templates) }
    }

    /// If this stands for several solutions, the parts that only some of them have. Its own
    /// [`parts`](Self::parts) are then those that all have.
    pub fn undecided(self) -> Option<Parts<'a>> {
        self.undecided
    }
}

/// What the solutions of one run share when they are written, so that a long listing makes it once.
#[derive(Debug, Default)]
pub(crate) struct Templates {
    pub option_lines: OnceCell<Vec<OnceCell<Box<str>>>>,
    pub has_costs: OnceCell<bool>,
    pub empty_board: OnceCell<Vec<u8>>,
    /// One for a puzzle's solutions of single cells, and one for those with larger pieces.
    pub canvases: RefCell<[Option<Canvas>; 2]>,
    /// A puzzle's clues, which only pictures show.
    pub overlay: OnceCell<Overlay>,
    pub json_names: OnceCell<Vec<String>>,
}
