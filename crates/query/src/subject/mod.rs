//! The things that questions are about, and the entry point that puts a question to one.

mod answering;
mod authoring;
mod cases;
mod cell_census;
mod cover;
mod frequencies;
mod optimum;
mod placement;
mod plain_placement;
mod puzzle;
mod routes;
mod saved;
mod sudoku;
mod trace;

use std::fmt;

use dlx::Limits;
use dlx::text::reading::{read_matrix_within, read_within};
use dlx::text::{Diagnostic, Document};
use dlx_chessboard::{Lattice, Placement, Weights};
use dlx_puzzles::{Puzzle, Sudoku, SudokuFile, SudokuFormat};

use crate::compatibility::check;
use crate::context::Context;
use crate::error::Error;
use crate::outcome::{Answer, Outcome, Sink};
use crate::question::{Ask, Question};
use crate::record::AnswerForm;
use crate::solution::Parts;
use answering::answer;
use cover::CoverModeler;
use puzzle::PuzzleModeler;
pub use saved::{SavedFrequencies, SavedSolution};
use sudoku::SudokuModeler;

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
    /// A puzzle file, in TOML.
    Puzzle,
    /// One sudoku, or many.
    Sudoku(SudokuFormat),
    /// Many placements of rooks, as in the contest problem POJ 1321.
    Judge,
}

/// An exact-cover problem, a placement, a puzzle, a sudoku, or a file of many cases.
pub struct Subject(Kind);

enum Kind {
    Cover(CoverModeler),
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
    pub fn read(text: &str, notation: &Notation, limits: &Limits) -> Result<Self, Error> {
        let limits = &limits.started();
        Ok(match notation {
            Notation::Dlx => read_within(text, limits)??.into(),
            Notation::Matrix { secondary } => {
                let document = read_matrix_within(text, *secondary, limits)??;
                Self(Kind::Cover(CoverModeler { document, is_matrix: true }))
            }
            Notation::Puzzle => Self(Kind::Puzzle(PuzzleModeler::read(text)?.into())),
            Notation::Sudoku(format) => Self(Kind::Sudokus(format.read(text)?)),
            Notation::Judge => Self(Kind::Judge(dlx_chessboard::read_judge(text)?)),
        })
    }

    /// A placement whose [polynomial](Ask::Polynomial) counts each solution as the product of its
    /// cells' weights.
    pub fn weighted(placement: Placement, weights: Weights) -> Self {
        Self(Kind::Placement(placement, Some(weights)))
    }

    /// What the reader skipped in the text, or found doubtful.
    pub fn warnings(&self) -> &[Diagnostic] {
        match &self.0 {
            Kind::Cover(cover) => cover.document.warnings(),
            Kind::Puzzle(modeler) => modeler.puzzle.warnings(),
            Kind::Sudokus(file) => file.warnings(),
            _ => &[],
        }
    }

    /// Answers a question by the fastest method that its settings allow.
    pub fn ask(&self, question: &Question, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        let mut context = Context::new(question, limits.started().within_room());
        let answer = self.check(question).and_then(|()| self.answer(&mut context, sink));
        Outcome { answer, obstacle: context.obstacle, stats: context.stats }
    }

    fn check(&self, question: &Question) -> Result<(), Error> {
        let is_weighted = matches!(self.0, Kind::Placement(_, Some(_)));
        let is_given = |word: &str| question.has(word) || (word == "weights" && is_weighted);
        check(is_given, |word| Some(word.into())).map_err(Error::refused)?;
        let unfit: &[&str] = match &self.0 {
            Kind::Placement(..) | Kind::Judge(_) => &["generate", "unsolved"],
            Kind::Cover(_) => &[
                "polynomial",
                "paths",
                "distinct",
                "engine dfs",
                "up-to-symmetry",
                "up-to-rotation",
                "generate",
                "unsolved",
            ],
            _ => &["polynomial", "paths", "distinct", "engine dfs"],
        };
        if let Some(word) = unfit.iter().find(|word| is_given(word)) {
            return Err(Error::refused(format!("`{word}` makes no sense for this subject")));
        }
        // The core refuses these too, but perhaps only after a long search for the number of pieces.
        let takes_all = [
            "count",
            "all",
            "polynomial",
            "sample",
            "estimate",
            "up-to-symmetry",
            "up-to-rotation",
        ];
        if is_given("engine learn") && takes_all.into_iter().any(is_given) {
            let message = "the learn engine finds some solutions, but does not count, estimate, \
                           sample or list them all, or take them up to symmetry";
            return Err(Error::with_help(message, "use another engine"));
        }
        let takes_several =
            is_given("cheapest") && !matches!(question.ask, Ask::Cheapest { size: ..=1 });
        if is_given("engine sweep") && takes_several {
            let message =
                "the sweep engine finds one cheapest solution, but does not list or count them";
            return Err(Error::with_help(message, "use another engine"));
        }
        if question.difference && question.ask != Ask::Uniqueness {
            return Err(Error::refused("only a test of uniqueness has two solutions to compare"));
        }
        match (&self.0, question.ask) {
            (
                _,
                Ask::List { limit: 0 }
                | Ask::ListCheapest { limit: 0 }
                | Ask::Sample { size: 0, .. }
                | Ask::Random { size: 0, .. }
                | Ask::Cheapest { size: 0 },
            ) => Err(Error::refused("at least one solution must be asked for")),
            (Kind::Placement(placement, _), _)
                if !matches!(placement.board().lattice(), Lattice::Square | Lattice::Hex) =>
            {
                let message = "chess pieces move on the square and the hex lattice";
                Err(Error::with_help(message, "a puzzle file can keep pieces apart on any lattice"))
            }
            (Kind::Placement(placement, _), Ask::Paths) if !placement.board().is_plain() => {
                Err(Error::refused("paths are counted on squares that do not wrap"))
            }
            (Kind::Puzzle(modeler), _) if is_given("cheapest") && !modeler.puzzle.has_costs() => {
                let message = "the cheapest solution needs costs, but no piece has one";
                Err(Error::with_help(message, "add `cost` to a `[[piece]]`"))
            }
            _ => Ok(()),
        }
    }

    fn answer(&self, context: &mut Context, sink: &mut Sink<'_>) -> Result<Answer, Error> {
        let form = AnswerForm::default();
        match &self.0 {
            Kind::Cover(modeler) => answer(modeler, form, context, sink),
            Kind::Placement(placement, weights) => match context.question.ask {
                Ask::Paths => routes::count_paths(placement, context),
                Ask::Route { from, to } => routes::shortest(placement, from, to, context),
                _ => placement::resolve_and_answer(placement, weights.as_ref(), context, sink),
            },
            Kind::Judge(placements) => cases::judge(placements, context, sink),
            Kind::Puzzle(modeler) => match (context.question.ask, &mut puzzle::assembling(sink)) {
                (Ask::Generate { seed }, sink) => {
                    authoring::generate_puzzle(modeler, seed, context, sink)
                }
                (Ask::Unsolved, sink) => {
                    modeler.puzzle.check_rules()?;
                    authoring::unsolved(
                        [Parts::Pieces(&modeler.puzzle, &[])].into_iter(),
                        context,
                        sink,
                    )
                }
                (_, sink) => modeler.resolve_and_answer(context, sink),
            },
            Kind::Sudoku(sudoku) => {
                answer_sudokus(std::slice::from_ref(sudoku), None, context, sink)
            }
            Kind::Sudokus(file) => answer_sudokus(file.puzzles(), Some(file), context, sink),
        }
    }
}

/// Answers about a single sudoku, or about all those of a `file`.
fn answer_sudokus(
    sudokus: &[Sudoku],
    file: Option<&SudokuFile>,
    context: &mut Context,
    sink: &mut Sink<'_>,
) -> Result<Answer, Error> {
    let layout = |case| file.map_or((1, false), |file| (file.lines()[case], file.is_grid(case)));
    match (context.question.ask, file.filter(|_| sudokus.len() > 1)) {
        (Ask::Generate { seed }, _) => {
            authoring::generate_sudokus(sudokus, layout, seed, context, sink)
        }
        (Ask::Unsolved, _) => {
            authoring::unsolved(sudokus.iter().map(|of| Parts::Entries(of, &[])), context, sink)
        }
        (_, Some(file)) => cases::sudokus(file, context, sink),
        _ => answer(&SudokuModeler::new(&sudokus[0]), AnswerForm::default(), context, sink),
    }
}

impl fmt::Debug for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subject").finish_non_exhaustive()
    }
}

impl From<Document> for Subject {
    fn from(document: Document) -> Self {
        Self(Kind::Cover(CoverModeler { document, is_matrix: false }))
    }
}

impl From<Placement> for Subject {
    fn from(placement: Placement) -> Self {
        Self(Kind::Placement(placement, None))
    }
}

impl From<Puzzle> for Subject {
    fn from(puzzle: Puzzle) -> Self {
        Self(Kind::Puzzle(PuzzleModeler::new(puzzle).into()))
    }
}

impl From<Sudoku> for Subject {
    fn from(sudoku: Sudoku) -> Self {
        Self(Kind::Sudoku(sudoku))
    }
}
