//! A BOARD that is a range of sizes, such as `4..12`, `3x2..10` or `hexagon:2..5`.

use std::ops::RangeInclusive;
use std::path::Path;

use dlx_grid::{Board, Lattice};
use dlx_query::Error;

pub struct SizeRange {
    /// The other sides, as they are written before and after the range.
    before: String,
    after: String,
    pub sizes: RangeInclusive<usize>,
}

/// Whether a BOARD is meant as a range, though it may be malformed. A file with such a name wins.
pub fn is_range(board: &Path) -> bool {
    let text = board.to_string_lossy();
    text.contains("..")
        && text
            .split_once(':')
            .map_or(&*text, |(_, side)| side)
            .trim_start_matches('.')
            .starts_with(|first: char| first.is_ascii_digit())
        && !text.contains(std::path::is_separator)
        && !board.exists()
}

impl SizeRange {
    pub fn parse(board: &Path, lattice: Lattice) -> Result<Self, Error> {
        let text = board.to_string_lossy();
        let malformed = || {
            Error::with_help(
                format!("`{text}` is neither a range of sizes nor a file"),
                "write one range with both its ends, such as 4..12 or 3x2..10",
            )
        };
        let (start, end) = text.split_once("..").ok_or_else(malformed)?;
        let is_digit = |letter: char| letter.is_ascii_digit();
        let (before, after) = (start.trim_end_matches(is_digit), end.trim_start_matches(is_digit));
        let number = |digits: &str| digits.parse::<usize>().map_err(|_| malformed());
        let first = number(&start[before.len()..])?;
        let last = number(&end[..end.len() - after.len()])?;
        let range = Self { before: before.into(), after: after.into(), sizes: first..=last };
        // A board that is too large is refused now, rather than after the counts before it.
        for size in [first, last] {
            match Board::on(lattice, &range.board(size)) {
                Err(dlx_grid::Error::Syntax { .. }) => return Err(malformed()),
                board => drop(board?),
            }
        }
        if first > last {
            let forwards = format!("{before}{last}..{first}{after}");
            return Err(Error::refused(format!(
                "the range `{text}` runs backwards; write {forwards}"
            )));
        }
        Ok(range)
    }

    /// The BOARD of one size.
    pub fn board(&self, size: usize) -> String {
        format!("{}{size}{}", self.before, self.after)
    }
}
