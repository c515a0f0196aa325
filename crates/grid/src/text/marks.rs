//! What the marks in a picture of a board mean.

use dlx::text::Diagnostic;
use dlx::text::reading::{Source, characters, is_separator, quoted};

use crate::MAX_CELLS;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Free,
    Blocked,
    Placed,
}

/// The marks that a reader has been given, beside the usual ones.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Legend {
    pub free: Option<char>,
    pub piece: Option<char>,
}

impl Legend {
    pub fn meaning(self, mark: char) -> Option<Mark> {
        let is = |wanted: Option<char>| match wanted {
            Some(wanted) if wanted.is_ascii() => wanted.eq_ignore_ascii_case(&mark),
            Some(wanted) => wanted.to_lowercase().eq(mark.to_lowercase()),
            None => false,
        };
        match mark {
            _ if is(self.free) => Some(Mark::Free),
            '.' | '1' if self.free.is_none() => Some(Mark::Free),
            '#' if self.free.is_none() => None,
            '.' | '1' | '#' | 'X' | 'x' | '*' | '0' => Some(Mark::Blocked),
            _ if is(self.piece) => Some(Mark::Placed),
            _ => None,
        }
    }

    /// The error for a `cell` of a row that has no meaning.
    pub fn bad_cell(
        self,
        source: Source<'_>,
        row: &str,
        cell: &str,
        may_be_title: bool,
    ) -> Diagnostic {
        let unknown = marks(source.between(cell, row)).take(MAX_CELLS);
        let mut unknown = unknown.filter(|&(mark, _)| self.meaning(mark).is_none());
        // A line such as "# my board" is a title, not a clash of conventions.
        match (unknown.clone().find(|&(mark, _)| mark != '#'), unknown.next()) {
            (Some((_, mark)), _) if may_be_title => source
                .at(mark, format!("{} is not a board mark; this line may be a title", quoted(mark)))
                .with_help("remove a title; in a row, `.` and `1` are free, and `X`, `*` and `0` are blocked"),
            (Some((letter, mark)), _) => {
                let is_typable = letter.is_alphanumeric() || letter.is_ascii_graphic();
                source
                    .at(mark, format!("{} is not a board mark", quoted(mark)))
                    .with_help("`.` and `1` are free, and `X`, `*` and `0` are blocked, unless you name the free mark")
                    .suggesting("free", is_typable.then_some(mark).as_slice())
            }
            (None, Some((_, hash))) => source
                .at(hash, "`#` marks a free cell on POJ, and a blocked one almost everywhere else")
                .with_help("say which mark is free")
                .suggesting("free", &["#", "."]),
            (None, None) => source
                .at(cell, "these marks stand together in a row of separated cells")
                .with_help("separate all of a row's cells, or none"),
        }
    }
}

pub(super) fn marks(row: &str) -> impl Iterator<Item = (char, &str)> + Clone {
    characters(row).filter(|&(mark, _)| !is_separator(mark))
}
