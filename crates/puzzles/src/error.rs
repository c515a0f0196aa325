use dlx::{BuildError, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS};

use crate::{MAX_KINDS, MAX_SHAPE_CELLS};

/// Why a shape, a puzzle or its model was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a shape or a count.
    #[error("`{text}` is not {expected}")]
    Syntax {
        /// What was given.
        text: String,
        /// What was wanted, and how to write it.
        expected: &'static str,
    },
    /// A shape has no cells.
    #[error("a shape needs at least one cell")]
    EmptyShape,
    /// A shape, or all the shapes of a puzzle together, pass [`MAX_SHAPE_CELLS`].
    #[error("the shapes are larger than the limit of {MAX_SHAPE_CELLS} cells")]
    ShapeTooLarge,
    /// The puzzle has more than [`MAX_KINDS`] kinds of pieces.
    #[error("there are more than the limit of {MAX_KINDS} kinds of pieces")]
    TooManyKinds,
    /// Two kinds of pieces were given this name.
    #[error("two kinds of pieces are named `{0}`")]
    DuplicateName(String),
    /// Two kinds are alike, and have rules that apply to each kind by itself.
    #[error(
        "two kinds are alike, each with its own quotas or attacks: give them names, or make them one with a count"
    )]
    UnnamedTwins,
    /// The boxes or the values do not make a sudoku.
    #[error("{0}")]
    BadSudoku(&'static str),
    /// The model would pass the core's limits; it was refused before it was built.
    #[error(
        "the model would be larger than the limits of {MAX_ITEMS} items, {MAX_OPTIONS} options and \
         {MAX_ENTRIES} entries"
    )]
    ModelTooLarge,
    /// The core refused the model.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// The chessboard crate refused a cell or a piece's attacks.
    #[error(transparent)]
    Board(#[from] dlx_chessboard::Error),
}

impl Error {
    pub(crate) fn syntax(text: &str, expected: &'static str) -> Self {
        Self::Syntax { text: text.chars().take(60).collect(), expected }
    }
}

/// A fault in a puzzle file or a file of sudokus, with its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct ReadError {
    line: usize,
    column: usize,
    message: String,
    help: Option<String>,
}

impl ReadError {
    pub(crate) fn new(line: usize, column: usize, message: impl ToString) -> Self {
        Self { line, column, message: message.to_string(), help: None }
    }

    pub(crate) fn with_help(self, help: impl ToString) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1. A byte-order mark is not counted.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The way out, where the cause does not make it plain.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }
}
