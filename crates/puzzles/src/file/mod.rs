//! Puzzle files.

mod labels;
mod piece;
mod value;

use dlx_chessboard::{Board, BoardFormat, Cell};
use toml::de::DeTable;

use crate::puzzle::{Need, Targets};
use crate::{Puzzle, ReadError};
use value::{Table, Value, error_at};

/// The size of the largest puzzle file.
pub const MAX_FILE_BYTES: usize = 4 << 20;

const VERSION: &str = "1";
#[rustfmt::skip]
const PUZZLE_KEYS: &[&str] = &[
    "version", "board", "regions", "block", "optional", "givens", "fill", "dominate", "walls", "torus",
    "per_row", "per_column", "per_region", "piece",
];
#[rustfmt::skip]
const PIECE_KEYS: &[&str] = &[
    "name", "shape", "count", "turns", "flips", "moves", "may_attack", "per_row", "per_column", "per_region", "cost",
];

impl Puzzle {
    /// Reads a puzzle file, whose keys `docs/puzzles.md` in the repository describes.
    ///
    /// ```
    /// let puzzle = dlx_puzzles::Puzzle::read(r#"
    ///     version = 1
    ///     board = "4x4"
    ///     [[piece]]
    ///     moves = "king"
    ///     per_row = 1
    ///     per_column = 1
    /// "#)?;
    /// assert_eq!(puzzle.problem()?.count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(text: &str) -> Result<Self, ReadError> {
        let source = text.trim_start_matches('\u{feff}');
        if source.len() > MAX_FILE_BYTES {
            return Err(ReadError::new(1, 1, "the file is larger than the limit of 4 MiB"));
        }
        let document = DeTable::parse(source).map_err(|error| {
            error_at(source, error.span().map_or(0, |span| span.start), error.message()).with_help(
                "a puzzle file is TOML: lines of `key = value`, with text in quotes and titles after `#`",
            )
        })?;
        check_version(source, document.get_ref())?;
        let table = Table::new(source, document.get_ref(), PUZZLE_KEYS)?;
        let missing = |key| ReadError::new(1, 1, format!("the file has no `{key}`"));
        let board = table
            .get("board")
            .ok_or_else(|| missing("board").with_help(r#"add a line such as board = "8x8""#))?;

        let mut puzzle = Self::new(read_board(board)?).fill(table.flag("fill", false)?);
        puzzle.dominate = table.flag("dominate", false)?;
        puzzle.walls = table.flag("walls", false)?;
        puzzle.torus = table.flag("torus", false)?;
        table.get("regions").map(|regions| puzzle.read_regions(regions)).transpose()?;
        for cell in puzzle.read_cells(&table.list("block"))? {
            puzzle.block(cell).expect("the cell is on the board");
        }
        for cell in puzzle.read_cells(&table.list("optional"))? {
            puzzle.needs.insert(cell, Need::Optional);
        }
        puzzle.quotas = puzzle.read_quotas(&table)?;
        let pieces = table.list("piece");
        if pieces.is_empty() {
            return Err(
                missing("[[piece]]").with_help("add that line, and the piece's keys below it")
            );
        }
        pieces.iter().try_for_each(|piece| puzzle.read_piece(piece))?;
        puzzle.check_references(&table, &pieces)?;
        table.get("givens").map(|givens| puzzle.read_givens(givens)).transpose()?;
        Ok(puzzle)
    }

    fn read_regions(&mut self, picture: &Value) -> Result<(), ReadError> {
        let mut numbers = foldhash::HashMap::default();
        for label in labels::read(picture, self)? {
            self.region_of.push((label.text != ".").then(|| {
                *numbers.entry(label.text).or_insert_with(|| {
                    self.region_names.push(label.text.to_owned());
                    self.region_names.len() as u32 - 1
                })
            }));
        }
        Ok(())
    }

    fn regions_by_name(&self) -> foldhash::HashMap<&str, usize> {
        self.region_names.iter().map(String::as_str).zip(0..).collect()
    }

    /// The cells that a list of regions and single cells names.
    fn read_cells(&self, list: &[Value]) -> Result<Vec<Cell>, ReadError> {
        let (regions, mut cells) = (self.regions_by_name(), Vec::new());
        let mut is_listed = vec![false; regions.len()];
        for value in list {
            let text = value.text()?;
            match (regions.get(text), text.parse()) {
                (Some(&region), _) => is_listed[region] = true,
                (_, Ok(cell)) if self.board.contains(cell) => cells.push(cell),
                (_, Ok(cell)) => return Err(value.error(dlx_chessboard::Error::OutsideBoard(cell))),
                _ => {
                    let error = value.error(format!("there is no region `{text}`"));
                    return Err(
                        error.with_help(r#"name a label of `regions`, or a cell such as "2,3""#)
                    );
                }
            }
        }
        let in_regions = self.all_cells().zip(&self.region_of);
        cells.extend(
            in_regions.filter_map(|(cell, region)| is_listed[(*region)? as usize].then_some(cell)),
        );
        Ok(cells)
    }

    fn read_givens(&mut self, picture: &Value) -> Result<(), ReadError> {
        let names: Vec<_> =
            self.marks().into_iter().chain(self.names().map(str::to_owned)).collect();
        let kinds: foldhash::HashMap<_, _> =
            names.iter().map(String::as_str).zip((0..self.stocks.len()).cycle()).collect();
        for (cell, label) in self.all_cells().zip(labels::read(picture, self)?) {
            let error = |message: String| picture.error_inside(label.line, label.column, message);
            let need = match (kinds.get(label.text), label.text) {
                (_, ".") => continue,
                (None, "X" | "x" | "#" | "-") if !self.board.is_free(cell) => continue,
                _ if !self.board.is_free(cell) => {
                    return Err(error(format!("cell {cell} is blocked")));
                }
                (Some(&kind), _) => Need::CoveredBy(kind),
                (None, "-") => Need::Empty,
                (None, "+") => Need::Covered,
                (None, other) => {
                    return Err(error(format!("there is no piece `{other}`")).with_help(
                        "write a piece's name, `+` for any piece, `-` for none, or `.` if it is not given",
                    ));
                }
            };
            self.needs.insert(cell, need);
        }
        Ok(())
    }

    /// Refuses keys that name nothing, or that would do nothing.
    fn check_references(&self, table: &Table, pieces: &[Value]) -> Result<(), ReadError> {
        let has_moves = self.stocks.iter().any(|stock| stock.rules.moves.is_some());
        for key in ["dominate", "walls", "torus"] {
            if let Some(value) =
                table.get(key).filter(|_| !has_moves && table.flag(key, false) == Ok(true))
            {
                return Err(
                    value.error(format!("`{key}` is about attacks, but no piece has `moves`"))
                );
            }
        }
        if let (Some(value), false) = (table.get("optional"), self.fill) {
            return Err(value
                .error("every cell is optional already")
                .with_help("add `fill = true`"));
        }
        for piece in pieces {
            let piece = piece.table(PIECE_KEYS)?;
            let Targets::Named(names) = piece::read_targets(&piece)? else { continue };
            for (name, value) in names.iter().zip(piece.list("may_attack")) {
                if self.names().all(|known| known != name) {
                    let error = value.error(format!("there is no piece `{name}`"));
                    return Err(error.with_help(format!(
                        "the names are {}",
                        self.names().collect::<Vec<_>>().join(", ")
                    )));
                }
            }
        }
        Ok(())
    }
}

/// Comes first, since a later version's keys are unknown here.
fn check_version(source: &str, document: &DeTable) -> Result<(), ReadError> {
    match document.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case("version")) {
        None => Err(ReadError::new(1, 1, "the file has no `version`")
            .with_help("start it with the line `version = 1`")),
        Some((_, value)) if source[value.span()].trim_matches(['"', '\'']) == VERSION => Ok(()),
        Some((_, value)) => {
            Err(error_at(source, value.span().start, "this release reads only `version = 1`"))
        }
    }
}

fn read_board(value: &Value) -> Result<Board, ReadError> {
    let text = value.text()?;
    match text.parse() {
        Err(dlx_chessboard::Error::Syntax { .. }) => {}
        sized => return sized.map_err(|error| value.error(error)),
    }
    let help =
        "a board is a size such as 6x10, or a picture in which `.` is free and `X` is blocked";
    match BoardFormat::new().read(text) {
        Ok(picture) => Ok(picture.board().clone()),
        Err(error) => {
            Err(value.error_inside(error.line(), error.column(), error.message()).with_help(help))
        }
    }
}
