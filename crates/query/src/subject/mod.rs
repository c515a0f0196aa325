//! The things that questions are about, and the entry point that puts a question to one.

mod answering;
mod cases;
mod cover;
mod lengths;
mod optimum;
mod placement;
mod plain_placement;
mod puzzle;
mod routes;
mod sudoku;
mod trace;

use std::sync::Arc;

use dlx::Limits;
use dlx::text::Diagnostic;
use dlx::text::reading::{read_matrix_within, read_within};
use dlx_chessboard::{Cell, Lattice, Placement, Weights};
use dlx_puzzles::{Puzzle, Sudoku, SudokuFile, SudokuFormat};

use crate::context::{Context, with_context};
use crate::error::Result;
use crate::{Answer, Ask, Cover, Error, Outcome, Question, Sink, compatibility};
use answering::answer;
use placement::PlacementModeler;
pub(crate) use puzzle::PuzzleModeler;

/// How the text of a [`Subject`] is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Notation {
    /// An exact-cover problem in Knuth's DLX format.
    Dlx,
    /// An exact-cover problem as a matrix of 0s and 1s.
    Matrix {
        /// How many of the last columns are optional.
        secondary: usize,
    },
    /// A puzzle file in TOML, a puzz.link address or a `.non` nonogram.
    Puzzle,
    /// One sudoku, or many.
    Sudoku(SudokuFormat),
    /// Many placements of rooks, as in the contest problem POJ 1321.
    Judge,
}

impl Notation {
    /// The notation of a text that is plainly a 0/1 matrix or one sudoku, and otherwise this one. Such
    /// texts are often valid DLX text too, in which they would mean something else.
    pub fn unless_grid(self, text: &str) -> Self {
        let has_only =
            |signs: &str| text.chars().all(|of| of.is_whitespace() || signs.contains(of));
        let width = |line: &str| line.matches(|of: char| of.is_ascii_digit() || of == '.').count();
        let widths = || Vec::from_iter(text.lines().map(width).filter(|&width| width > 0));
        match &has_only("0123456789.,;|+-").then(widths).unwrap_or_default()[..] {
            [first, later @ ..] if later.iter().any(|width| width != first) => self,
            [width, ..] if *width > 1 && has_only("01,;") => Self::Matrix { secondary: 0 },
            [81] | [9, _, _, _, _, _, _, _, _] => Self::Sudoku(SudokuFormat::new()),
            _ => self,
        }
    }
}

/// An exact-cover problem, a placement, a puzzle, a sudoku, or a file of many cases.
#[derive(Debug)]
pub struct Subject(pub(crate) Kind);

#[derive(Debug)]
pub(crate) enum Kind {
    Cover(Arc<Cover>),
    Placement(Placement, Option<Weights>),
    Judge(Vec<Placement>),
    Puzzle(Box<PuzzleModeler>),
    Sudoku(Sudoku),
    Sudokus(SudokuFile),
}

impl Subject {
    /// Reads a subject.
    ///
    /// # Errors
    ///
    /// [`Error::Text`], or [`Error::Stopped`] if the limits end the reading of a large problem.
    pub fn read(text: &str, notation: &Notation, limits: &Limits) -> Result<Self> {
        let limits = &limits.started();
        Ok(Self(match notation {
            Notation::Dlx => Kind::Cover(Cover::new(read_within(text, limits)??, false)),
            Notation::Matrix { secondary } => {
                Kind::Cover(Cover::new(read_matrix_within(text, *secondary, limits)??, true))
            }
            Notation::Puzzle => Kind::Puzzle(PuzzleModeler::read(text, None)?.into()),
            Notation::Sudoku(format) => Kind::Sudokus(format.read(text)?),
            Notation::Judge => Kind::Judge(dlx_chessboard::read_judge(text)?),
        }))
    }

    /// Reads a weight for each cell of a placement. Its [polynomial](Ask::Polynomial) then counts
    /// each solution as the product of its cells' weights.
    ///
    /// # Errors
    ///
    /// [`Error::Text`], or [`Error::Refused`] if the subject is no placement.
    pub fn with_weights(self, text: &str) -> Result<Self> {
        let Kind::Placement(placement, _) = self.0 else {
            return Err(Error::refused("only the cells of a placement have weights"));
        };
        let weights = Weights::read(text, placement.board())?;
        Ok(Self(Kind::Placement(placement, Some(weights))))
    }

    /// How many problems the subject holds, which is 1 unless it is a file of cases.
    pub fn cases(&self) -> usize {
        match &self.0 {
            Kind::Judge(placements) => placements.len(),
            Kind::Sudokus(file) => file.puzzles().len(),
            _ => 1,
        }
    }

    /// What the reader skipped in the text, or found doubtful.
    pub fn warnings(&self) -> &[Diagnostic] {
        match &self.0 {
            Kind::Cover(cover) => cover.document.warnings(),
            Kind::Puzzle(modeler) if !modeler.is_converted => modeler.puzzle.warnings(),
            Kind::Sudokus(file) => file.warnings(),
            _ => &[],
        }
    }

    pub(crate) fn cell_named(&self, text: &str) -> Result<Cell> {
        let Kind::Placement(placement, _) = &self.0 else { return Ok(text.parse()?) };
        Ok(placement.board().cell_named(text)?)
    }

    /// Answers a question by the fastest method that its settings allow.
    pub fn ask(&self, question: &Question, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        with_context(question, limits.started().within_room(), sink, |context| {
            self.check(question).and_then(|()| self.answer(context))
        })
    }

    /// The command of `dlx` that would ask this of the subject.
    fn command(&self, ask: Ask) -> Result<&'static str> {
        Ok(match (&self.0, ask) {
            (Kind::Placement(..), Ask::Polynomial) => "poly",
            (Kind::Placement(..), Ask::Paths) => "paths",
            (Kind::Placement(..), Ask::Route { .. }) => "distance",
            (_, Ask::Paths | Ask::Route { .. }) => {
                return Err(Error::refused("only a placement has paths and routes"));
            }
            (Kind::Cover(_), _) => "solve",
            (Kind::Placement(..), _) => "place",
            (Kind::Judge(_), _) => "judge",
            (Kind::Puzzle(_), _) => "puzzle",
            (Kind::Sudoku(_) | Kind::Sudokus(_), _) => "sudoku",
        })
    }

    fn check(&self, question: &Question) -> Result<()> {
        let (ask, command) = (question.ask, self.command(question.ask)?);
        let is_given = |flag: &str| match (flag, &self.0) {
            ("weights", Kind::Placement(_, weights)) => weights.is_some(),
            // The commands `judge` and `poly` stand for these flags.
            ("count", Kind::Judge(_)) | ("polynomial", Kind::Placement(..)) => false,
            _ => question.has(flag),
        };
        compatibility::check(command, is_given, str::to_owned)?;
        question.check()?;
        match &self.0 {
            Kind::Placement(placement, _)
                if !matches!(placement.board().lattice(), Lattice::Square | Lattice::Hex) =>
            {
                let message = "chess pieces move on the square and the hex lattice";
                Err(Error::with_help(message, "a puzzle file can keep pieces apart on any lattice"))
            }
            Kind::Placement(placement, _) if ask == Ask::Paths && !placement.board().is_plain() => {
                Err(Error::refused("paths are counted on squares that do not wrap"))
            }
            Kind::Puzzle(modeler) if is_given("cheapest") && !modeler.puzzle.has_costs() => {
                let message = "the cheapest solution needs costs, but no piece has one";
                Err(Error::with_help(message, "add `cost` to a `[[piece]]`"))
            }
            _ => Ok(()),
        }
    }

    fn answer(&self, context: &mut Context) -> Result<Answer> {
        match &self.0 {
            Kind::Cover(cover) => answer(cover, context),
            Kind::Placement(placement, weights) => match context.question.ask {
                Ask::Paths | Ask::Route { .. } => routes::answer(placement, context),
                _ => {
                    let modeler = PlacementModeler::new(placement.clone());
                    PlacementModeler { weights: weights.as_ref(), ..modeler }.answer(context)
                }
            },
            Kind::Judge(placements) => cases::judge(placements, context),
            Kind::Puzzle(modeler) => modeler.answer(context),
            Kind::Sudoku(sudoku) => sudoku::answer(sudoku, false, context),
            Kind::Sudokus(file) => match file.puzzles() {
                [sudoku] => sudoku::answer(sudoku, file.are_grids[0], context),
                _ => cases::sudokus(file, context),
            },
        }
    }
}

impl From<Placement> for Subject {
    fn from(placement: Placement) -> Self {
        Self(Kind::Placement(placement, None))
    }
}

impl From<Puzzle> for Subject {
    fn from(puzzle: Puzzle) -> Self {
        Self(Kind::Puzzle(PuzzleModeler::new(puzzle.into()).into()))
    }
}

impl From<Sudoku> for Subject {
    fn from(sudoku: Sudoku) -> Self {
        Self(Kind::Sudoku(sudoku))
    }
}
