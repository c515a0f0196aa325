//! The subject that a request states.

use std::sync::Arc;

use dlx::Limits;
use dlx_chessboard::{Amount, Board, BoardFormat, Cell, Lattice, Piece, Placement, Wrap};
use dlx_grid::shape::fitted;
use dlx_puzzles::{Kind, Puzzle, SudokuFormat};

use super::Request;
use crate::error::Error;
use crate::subject::{self, Notation, PuzzleModeler, Subject};

/// What the FILE or the BOARD of a command holds.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// The size or the name of a board, such as `6x10` or `hexagon:3`.
    Size(&'a str),
    /// The text of a file.
    Text(&'a str),
}

impl Request {
    /// The subject, without [weights](Subject::with_weights).
    pub fn subject(&self, input: Input<'_>, limits: &Limits) -> Result<Subject, Error> {
        let (Input::Size(text) | Input::Text(text)) = input;
        let read = |notation| Subject::read(text, &notation, limits);
        match self.command() {
            "solve" if self.has("format matrix") => {
                read(Notation::Matrix { secondary: self.value("secondary")?.unwrap_or(0) })
            }
            "solve" if self.has("format") => read(Notation::Dlx),
            "solve" => read(Notation::Dlx.unless_grid(text)),
            "judge" => read(Notation::Judge),
            "sudoku" => read(Notation::Sudoku(self.sudoku_format()?)),
            "puzzle" => self.with_cells(PuzzleModeler::read(text, self.texts("board").last())?),
            "tile" => self.with_cells(PuzzleModeler::new(self.tiling(input)?.into())),
            _ => self.placement(input).map(Subject::from),
        }
    }

    /// Parses the flags that describe the subject, so that a mistake is named before any input is read.
    pub(super) fn check_subject_flags(&self) -> Result<(), Error> {
        if self.has("piece") {
            self.operand::<Piece>("piece")?;
        }
        for name in ["require", "forbid", "optional"] {
            // A cell with a negative number cannot be read without its board.
            for text in self.texts(name).filter(|text| !text.contains('-')) {
                text.parse::<Cell>().map_err(|why| self.invalid(name, why))?;
            }
        }
        self.value::<Amount>("k")?;
        self.value::<Wrap>("wrap")?;
        self.value::<usize>("secondary")?;
        self.board_format().and(self.sudoku_format()).map(drop)
    }

    /// The lattice of the board: the one that is named, or else that of the shapes.
    pub fn lattice(&self) -> Result<Lattice, Error> {
        let shapes = self.values::<String>("shape")?;
        Ok(self.value("lattice")?.unwrap_or_else(|| Kind::lattice_of(&shapes)))
    }

    /// Checks that the input is clear enough for paths and routes. There `1` often marks an obstacle,
    /// so a board of digits needs the flag `free`.
    pub fn check_for_routes(&self, input: Input<'_>) -> Result<(), Error> {
        let Input::Text(text) = input else { return Ok(()) };
        Ok(self.board_format()?.check_for_routes(text)?)
    }

    fn board_format(&self) -> Result<BoardFormat, Error> {
        let format = BoardFormat::new().lattice(self.lattice()?);
        Ok(self.value("free")?.into_iter().fold(format, BoardFormat::free))
    }

    /// The board, and the cells on which its picture shows `piece`.
    fn board(&self, input: Input<'_>, piece: Option<&Piece>) -> Result<(Board, Vec<Cell>), Error> {
        let (board, placed) = match input {
            Input::Size(_) if self.has("free") => {
                let free = (self.spell)("free");
                let message =
                    format!("`{free}` names a mark in a board file, but this board is a size");
                let help = "leave it out; to read a file with such a name, put `./` in front";
                return Err(Error::with_help(message, help));
            }
            Input::Size(size) => (Board::on(self.lattice()?, size)?, Vec::new()),
            Input::Text(text) => {
                let format = piece.into_iter().fold(self.board_format()?, BoardFormat::piece);
                format.read(text).map(|of| (of.board().clone(), of.placed().to_vec()))?
            }
        };
        let wrap = self.value("wrap")?.or(self.has("torus").then_some(Wrap::All));
        Ok((wrap.into_iter().try_fold(board, Board::wrap)?, placed))
    }

    fn placement(&self, input: Input<'_>) -> Result<Placement, Error> {
        let piece = match self.command() {
            "queens" => Piece::queen(),
            // The piece plays no part in the count of paths.
            "paths" => Piece::rook(),
            _ => self.operand("piece")?,
        };
        let is_route = matches!(self.command(), "paths" | "distance");
        if is_route {
            self.check_for_routes(input)?;
        }
        let (board, placed) = self.board(input, (!is_route).then_some(&piece))?;
        let (required, forbidden) = (self.cells("require", &board)?, self.cells("forbid", &board)?);
        let placement = Placement::new(board, piece)
            .walls(self.has("walls"))
            .dominate(self.has("dominate"))
            .allow_attacks(self.has("allow-attacks"))
            .require(placed.into_iter().chain(required))?
            .forbid(forbidden)?;
        Ok(self.value("k")?.into_iter().fold(placement, Placement::amount))
    }

    fn tiling(&self, input: Input<'_>) -> Result<Puzzle, Error> {
        let shapes: Vec<String> = self.values("shape")?;
        if shapes.is_empty() {
            return Err(Error::refused("a tiling needs at least one shape"));
        }
        let mut puzzle = Puzzle::new(self.board(input, None)?.0).fill(!self.has("allow-gaps"));
        let shapes = Vec::from_iter(shapes.iter().map(|of| fitted(of, puzzle.board(), ":any")));
        for kind in Kind::parse_sets(&shapes, &self.values("without")?, self.lattice()?)? {
            puzzle.add(kind.turns(!self.has("no-turns")).flips(!self.has("no-flips")))?;
        }
        Ok(puzzle)
    }

    fn with_cells(&self, mut modeler: PuzzleModeler) -> Result<Subject, Error> {
        let (board, puzzle) = (&modeler.puzzle.board().clone(), Arc::make_mut(&mut modeler.puzzle));
        self.cells("forbid", board)?.into_iter().try_for_each(|cell| puzzle.block(cell))?;
        self.cells("optional", board)?.into_iter().try_for_each(|cell| puzzle.allow_gap(cell))?;
        self.cells("require", board)?.into_iter().try_for_each(|cell| puzzle.require(cell))?;
        Ok(Subject(subject::Kind::Puzzle(modeler.into())))
    }

    fn cells(&self, name: &str, board: &Board) -> Result<Vec<Cell>, Error> {
        Ok(self.texts(name).map(|text| board.cell_named(text)).collect::<Result<_, _>>()?)
    }

    fn sudoku_format(&self) -> Result<SudokuFormat, Error> {
        let size = self.number("size", 4..=25)?.map(|size| size as usize);
        let Some(sides) = self.value::<Board>("box")? else {
            return Ok(size.into_iter().fold(SudokuFormat::new(), SudokuFormat::size));
        };
        match (sides.sides(), size) {
            ([rows, columns, 1], Some(size)) if size != rows * columns => {
                Err(self.invalid("box", format!("{rows}x{columns} does not have {size} cells")))
            }
            ([rows, columns, 1], _) if (4..=25).contains(&(rows * columns)) => {
                Ok(SudokuFormat::new().boxes(rows, columns))
            }
            _ => Err(self.invalid("box", "write ROWSxCOLUMNS, with 4 to 25 cells")),
        }
    }
}
