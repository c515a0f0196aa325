//! Puzzle files. The keys are read in the order in which they depend on each other: the board and what
//! is said of its cells, then the pieces and the links, then the rules and the givens, which name pieces.

mod around;
mod blanks;
mod cells;
mod givens;
mod links;
mod piece;
mod quotas;
mod rule;
mod sides;
mod value;
mod warnings;

use std::collections::BTreeSet;

use dlx::text::Diagnostic;
use dlx::text::reading::Source;
use toml::de::DeTable;

use crate::limit::Limit;
use crate::puzzle::Puzzle;
use crate::rule::Groups;
pub(crate) use blanks::{Blank, Template};
use value::{PIECE_KEYS, PUZZLE_KEYS, Table, Value, all_of, part};

const VERSION: &str = "1";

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
    ///
    /// # Errors
    ///
    /// The first fault in the text. Unknown keys are faults, and so are keys that would do nothing.
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        Self::read_on(text, None)
    }

    /// As [`read`](Self::read), on a board of any given size or name in place of the file's own.
    ///
    /// # Errors
    ///
    /// Also if the file has a picture that does not fit the other board.
    pub fn read_on(text: &str, size: Option<&str>) -> Result<Self, Diagnostic> {
        Limit::FILE_BYTES.check(text.len()).map_err(|error| Source(text).at_start(error))?;
        let source = Source(&with_toml_line_ends(text));
        let (document, errors) = DeTable::parse_recoverable(source.0);
        all_of(errors.iter().map(|error| {
            Err(source.at(part(source, error.span().unwrap_or(0..0)), error.message()).with_help(
                "a puzzle file is TOML: lines of `key = value`, with text in quotes and comments after `#`",
            ))
        }))?;
        check_version(source, document.get_ref())?;
        let table = &Table::new(source, document.get_ref(), PUZZLE_KEYS)?;
        // The tables after a mistake may rest on what it spoils, so their keys are checked first.
        all_of(table.tables().map(|of| of.map(drop)))?;
        let no_board = || missing(source, "board", r#"add a line such as board = "8x8""#);
        let (board, pieces) = (table.get("board").ok_or_else(no_board)?, table.list("piece"));
        let lattice = table.get("lattice").map_or(Ok(piece::lattice_of(&pieces)), Value::parse)?;
        let mut puzzle = Self::new(cells::read_board(table, board, lattice, size)?)
            .fill(table.flag("fill", false)?)
            .dominate(table.flag("dominate", false)?)
            .walls(table.flag("walls", false)?);
        let words = |key| table.get(key).map_or(Ok(""), Value::text).map(str::trim);
        (puzzle.title, puzzle.text) = (words("title")?.into(), words("text")?.into());
        cells::read_cell_keys(&mut puzzle, table)?;
        if pieces.is_empty() && table.get("links").is_none() {
            return Err(missing(source, "[[piece]]", "add that line, and its keys below it"));
        }
        piece::read_all(&mut puzzle, table)?;
        sides::read_rim_and_mates(&mut puzzle, table)?;
        table.get("links").map_or(Ok(()), |links| links::read(&mut puzzle, links))?;
        all_of(table.list("rule").into_iter().map(|rule| rule::read(&mut puzzle, rule)))?;
        // A picture of clues on cells could pass for one of the corners of a smaller board.
        if size.is_some() && puzzle.groups().any(Groups::is_drawn) {
            return Err(
                board.error("a rule has a picture of this board, so it cannot take another size")
            );
        }
        check_references(&puzzle, table)?;
        table.get("givens").map_or(Ok(()), |picture| givens::read(&mut puzzle, picture))?;
        let warnings = [warnings::unused_region, warnings::unmatched_mark, sides::unused_mate];
        puzzle.warnings = warnings.into_iter().filter_map(|find| find(&puzzle, table)).collect();
        Ok(puzzle)
    }

    /// The text of a puzzle file with this puzzle's givens in place of its own, and all else as it was.
    /// Without a file, it is the key `givens` alone.
    pub fn write_givens(&self, file: &str) -> String {
        givens::write(self, &with_toml_line_ends(file))
    }
}

/// Refuses keys that would do nothing, and names in `may_attack` that no kind has.
fn check_references(puzzle: &Puzzle, table: &Table) -> Result<(), Diagnostic> {
    let has_moves = puzzle.stocks.iter().any(|stock| stock.traits.moves.is_some());
    let has_reach = (has_moves || puzzle.links.as_ref().is_some_and(|links| links.moves.is_some()))
        || puzzle.groups().any(|groups| matches!(groups, Groups::Around(..) | Groups::Clues(..)));
    let no_moves = "this is about attacks, but no piece has `moves`";
    for (key, is_idle, message, help) in [
        ("dominate", puzzle.dominate && !has_moves, no_moves, "leave it out"),
        ("walls", puzzle.walls && !has_reach, no_moves, "leave it out"),
        ("optional", !puzzle.fill, "every cell is optional already", "add `fill = true`"),
    ] {
        is_idle.then(|| table.refuse(key, message, help)).transpose()?;
    }
    let names = BTreeSet::from_iter(puzzle.names());
    for piece in table.list("piece") {
        let targets = piece.table(PIECE_KEYS)?.get("may_attack").and_then(Value::elements);
        for target in targets.unwrap_or_default() {
            if !names.contains(target.text()?) {
                return Err(target.unknown("piece", target.text()?, &Vec::from_iter(names)));
            }
        }
    }
    Ok(())
}

/// Replaces each lone CR, which TOML does not take as a line end, by LF. Spans stay as they are.
fn with_toml_line_ends(text: &str) -> String {
    let lines: Vec<_> = text.split("\r\n").map(|part| part.replace('\r', "\n")).collect();
    lines.join("\r\n")
}

fn missing(source: Source<'_>, key: &str, help: &str) -> Diagnostic {
    source.at_start(format!("the file has no `{key}`")).with_help(help)
}

/// Checks the version before any other key, because a later version's keys would be called unknown.
fn check_version(source: Source<'_>, document: &DeTable) -> Result<(), Diagnostic> {
    let entry = document.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case("version"));
    match entry.map(|(_, value)| part(source, value.span())) {
        None => Err(missing(source, "version", "start it with the line `version = 1`")),
        Some(version) if version.trim_matches(['"', '\'']) == VERSION => Ok(()),
        Some(version) => Err(source.at(version, "this release reads only `version = 1`")),
    }
}
