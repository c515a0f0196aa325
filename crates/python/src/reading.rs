//! From text and arguments to subjects. Each function starts a run, since a large input takes time.

use std::num::NonZeroUsize;
use std::sync::Arc;

use dlx::Limits;
use dlx::text::Diagnostic;
use dlx_chessboard::{Board, BoardFormat, Cell, Lattice, Piece, Placement, Weights};
use dlx_puzzles::{Kind, Puzzle, SudokuFormat};
use dlx_query::machine_limits;
use dlx_query::{Error, Notation, Subject};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::failure::{Failure, InputError};
use crate::reply::Reply;
use crate::run::Run;
use crate::subject;

/// A text, and the file that it came from.
#[derive(FromPyObject)]
pub struct Source {
    /// A copy of a large text might not fit the memory.
    text: PyBackedStr,
    path: Option<String>,
}

impl Source {
    fn describe(&self, diagnostic: &Diagnostic) -> String {
        self.path.as_ref().map_or(diagnostic.to_string(), |path| format!("{path}, {diagnostic}"))
    }

    fn locate(&self, mistake: Diagnostic) -> Failure {
        let message = self.describe(&mistake);
        Failure(InputError::new_err((message, mistake.line(), mistake.column(), self.path.clone())))
    }

    fn warn(&self, warnings: &[Diagnostic]) -> Vec<String> {
        warnings.iter().map(|warning| self.describe(warning)).collect()
    }

    fn read(&self, notation: &Notation, limits: &Limits) -> Result<Reply, Failure> {
        let subject = Subject::read(&self.text, notation, limits).map_err(|error| match error {
            Error::Text(mistake) => self.locate(mistake),
            other => other.into(),
        })?;
        let warnings = self.warn(subject.warnings());
        Ok(reply(subject, warnings))
    }
}

/// The arguments that describe a board.
#[derive(FromPyObject)]
pub struct Surface {
    size: Option<String>,
    picture: Option<Source>,
    lattice: Option<String>,
    wrap: Option<String>,
    free: Option<char>,
}

impl Surface {
    fn lattice(&self) -> Result<Option<Lattice>, Failure> {
        Ok(self.lattice.as_deref().map(str::parse).transpose()?)
    }

    /// The board, the pieces that stand on it, and the picture that they come from.
    fn board(
        self,
        lattice: Lattice,
        piece: Option<&Piece>,
    ) -> Result<(Board, Vec<Cell>, Option<Picture>), Failure> {
        let (board, placed, picture) = match (self.picture, self.free) {
            (Some(source), free) => {
                let format = BoardFormat::new().lattice(lattice);
                let format = piece.into_iter().fold(format, BoardFormat::piece);
                let format = free.into_iter().fold(format, BoardFormat::free);
                let read = format.read(&source.text).map_err(|fault| source.locate(fault))?;
                (read.board().clone(), read.placed().to_vec(), Some(Picture { source, format }))
            }
            (None, None) => (Board::on(lattice, &self.size.unwrap_or_default())?, Vec::new(), None),
            _ => return Err(Failure::input("`free` names a mark, but this board is a size")),
        };
        let wrap = self.wrap.as_deref().map(str::parse).transpose()?;
        Ok((wrap.into_iter().try_fold(board, Board::wrap)?, placed, picture))
    }
}

/// The text of a board, and how it was read.
pub struct Picture {
    source: Source,
    format: BoardFormat,
}

impl Picture {
    pub fn check_for_routes(&self) -> Result<(), Failure> {
        self.format.check_for_routes(&self.source.text).map_err(|fault| self.source.locate(fault))
    }
}

fn start(read: impl FnOnce(&Limits) -> Result<Reply, Failure> + Send + 'static) -> PyResult<Run> {
    let limits = machine_limits(Some(NonZeroUsize::MIN), None).map_err(Failure::from)?;
    Run::start(limits, |limits, _| read(limits))
}

fn reply(subject: impl Into<Subject>, warnings: Vec<String>) -> Reply {
    Reply::Subject(subject::Subject { subject: Arc::new(subject.into()), picture: None }, warnings)
}

fn cells(texts: &[String]) -> Result<Vec<Cell>, dlx_grid::Error> {
    texts.iter().map(|text| text.parse()).collect()
}

fn with_cells(
    mut puzzle: Puzzle,
    blocked: &[String],
    optional: &[String],
    required: &[String],
) -> Result<Puzzle, Failure> {
    cells(blocked)?.into_iter().try_for_each(|cell| puzzle.block(cell))?;
    cells(optional)?.into_iter().try_for_each(|cell| puzzle.allow_gap(cell))?;
    cells(required)?.into_iter().try_for_each(|cell| puzzle.require(cell))?;
    Ok(puzzle)
}

#[pyfunction]
pub fn read_dlx(source: Source) -> PyResult<Run> {
    start(move |limits| source.read(&Notation::Dlx, limits))
}

#[pyfunction]
pub fn read_matrix(source: Source, secondary: usize) -> PyResult<Run> {
    start(move |limits| source.read(&Notation::Matrix { secondary }, limits))
}

#[pyfunction]
pub fn place(
    piece: String,
    surface: Surface,
    k: Option<String>,
    require: Vec<String>,
    forbid: Vec<String>,
    walls: bool,
    dominate: bool,
    allow_attacks: bool,
    weights: Option<Source>,
) -> PyResult<Run> {
    start(move |_| {
        let piece: Piece = piece.parse()?;
        let lattice = surface.lattice()?.unwrap_or_default();
        let (board, placed, picture) = surface.board(lattice, Some(&piece))?;
        let read = |of: Source| Weights::read(&of.text, &board).map_err(|fault| of.locate(fault));
        let weights = weights.map(read).transpose()?;
        let placement = Placement::new(board, piece)
            .walls(walls)
            .dominate(dominate)
            .allow_attacks(allow_attacks)
            .require(placed.into_iter().chain(cells(&require)?))?
            .forbid(cells(&forbid)?)?;
        let amount = k.as_deref().map(str::parse).transpose()?;
        let placement = amount.into_iter().fold(placement, Placement::amount);
        let subject = Arc::new(match weights {
            Some(weights) => Subject::weighted(placement, weights),
            None => placement.into(),
        });
        Ok(Reply::Subject(subject::Subject { subject, picture: picture.map(Arc::new) }, Vec::new()))
    })
}

#[pyfunction]
pub fn tile(
    surface: Surface,
    shapes: Vec<String>,
    without: Vec<String>,
    no_flips: bool,
    no_turns: bool,
    allow_gaps: bool,
    optional: Vec<String>,
    require: Vec<String>,
    forbid: Vec<String>,
) -> PyResult<Run> {
    start(move |_| {
        let lattice = surface.lattice()?.unwrap_or_else(|| Kind::lattice_of(&shapes));
        let mut puzzle = Puzzle::new(surface.board(lattice, None)?.0).fill(!allow_gaps);
        for kind in Kind::parse_sets(&shapes, &without, lattice)? {
            puzzle.add(kind.turns(!no_turns).flips(!no_flips))?;
        }
        Ok(reply(with_cells(puzzle, &forbid, &optional, &require)?, Vec::new()))
    })
}

#[pyfunction]
pub fn puzzle(source: Source, require: Vec<String>, forbid: Vec<String>) -> PyResult<Run> {
    start(move |limits| {
        // Only a subject that was read from text can write that text again with new givens.
        if require.is_empty() && forbid.is_empty() {
            return source.read(&Notation::Puzzle, limits);
        }
        let puzzle = Puzzle::read(&source.text).map_err(|fault| source.locate(fault))?;
        let warnings = source.warn(puzzle.warnings());
        Ok(reply(with_cells(puzzle, &forbid, &[], &require)?, warnings))
    })
}

#[pyfunction]
pub fn sudoku(source: Source, size: Option<usize>, boxes: Option<String>) -> PyResult<Run> {
    start(move |limits| {
        let format = match boxes.as_deref().map(str::parse::<Board>).transpose()? {
            Some(of) if of.layers() > 1 || size.is_some_and(|size| size != of.free_count()) => {
                return Err(Failure::input("a box is ROWSxCOLUMNS, and has `size` cells"));
            }
            Some(of) => SudokuFormat::new().boxes(of.rows(), of.columns()),
            None => size.into_iter().fold(SudokuFormat::new(), SudokuFormat::size),
        };
        match format.read(&source.text).map_err(|fault| source.locate(fault))?.puzzles().len() {
            1 => source.read(&Notation::Sudoku(format), limits),
            many => Err(Failure::input(format!("the text has {many} sudokus; give one at a time"))),
        }
    })
}
