//! The key `givens`, which is read and also written.

use dlx::text::Diagnostic;
use dlx::text::reading::{Source, quoted};
use dlx_grid::text::{read_labels, write_labels};
use foldhash::HashMap;
use toml::de::DeTable;

use super::{Reader, with_toml_line_ends};
use crate::Puzzle;
use crate::puzzle::Need;

impl Reader<'_> {
    pub(super) fn read_givens(&mut self, text: &str) -> Result<(), Diagnostic> {
        let puzzle = &mut self.puzzle;
        // A name wins over the letter that draws another kind.
        let names = puzzle.names().map(str::to_owned).zip(0..);
        let kinds: HashMap<_, _> = puzzle.letters().into_iter().zip(0..).chain(names).collect();
        for (cell, label) in puzzle.all_cells().zip(read_labels(text, &puzzle.board)?) {
            let error = |message: String| Source(text).at(label, message);
            let need = match (kinds.get(label), label) {
                (_, ".") => continue,
                (None, "X" | "x" | "#" | "-") if !puzzle.board.is_free(cell) => continue,
                _ if !puzzle.board.is_free(cell) => {
                    return Err(error(format!("cell {cell} is blocked")));
                }
                (Some(&kind), _) => Need::CoveredBy(kind),
                (None, "-") => Need::Empty,
                (None, "+") => Need::Covered,
                (None, other) => {
                    return Err(error(format!("there is no piece {}", quoted(other))).with_help(
                        "write a piece's name, `+` for any piece, `-` for none, or `.` if it is not given",
                    ));
                }
            };
            puzzle.needs.insert(cell, need);
        }
        Ok(())
    }
}

impl Puzzle {
    /// The text of a puzzle file with this puzzle's givens in place of its own, and all else as it was.
    /// Without a file, it is the key `givens` alone.
    pub fn write_givens(&self, file: &str) -> String {
        let file = with_toml_line_ends(file);
        let line_end = if file.contains("\r\n") { "\r\n" } else { "\n" };
        let picture = format!("\"\"\"\n{}\"\"\"", self.givens_picture()).replace('\n', line_end);
        let document = DeTable::parse(&file).map(|table| table.into_inner()).unwrap_or_default();
        let span_of = |name: &str| {
            let entry = document.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case(name));
            entry.map(|(_, value)| value.span())
        };
        if let Some(old) = span_of("givens") {
            return [&file[..old.start], &picture, &file[old.end..]].concat();
        }
        let board = span_of("board").map_or(0, |board| board.end);
        let end = file[board..].find('\n').map_or(file.len(), |line| board + line + 1);
        let (before, after) = file.split_at(end);
        let gap = if before.is_empty() || before.ends_with('\n') { "" } else { line_end };
        format!("{before}{gap}givens = {picture}{line_end}{after}")
    }

    fn givens_picture(&self) -> String {
        let letters = self.letters();
        let label = |cell| match self.needs.get(&cell).filter(|_| self.board.is_free(cell)) {
            Some(&Need::CoveredBy(kind)) => letters.get(kind).map_or("+", |letter| letter),
            Some(Need::Covered) => "+",
            Some(Need::Empty) => "-",
            Some(Need::Optional) | None => ".",
        };
        let width = self.board.cells().map(|cell| label(cell).chars().count()).max().unwrap_or(0);
        write_labels(&self.board, width, label).replace('\\', r"\\")
    }
}
