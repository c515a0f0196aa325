//! A BOARD that is a range of sizes, such as `4..12`, `3x2..10` or `hexagon:2..5`.

use std::path::Path;

use dlx_grid::{Board, Lattice};
use dlx_query::Error;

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

/// Each size of a range, with its BOARD. Its ends are checked on the lattice, if that is known.
pub fn boards(
    text: &str,
    lattice: Option<Lattice>,
) -> Result<impl DoubleEndedIterator<Item = (usize, String)> + Clone, Error> {
    let help = "write one range with both its ends, such as 4..12 or 3x2..10";
    let malformed =
        || Error::with_help(format!("`{text}` is neither a range of sizes nor a file"), help);
    let (start, end) = text.split_once("..").ok_or_else(malformed)?;
    let is_digit = |letter: char| letter.is_ascii_digit();
    let (before, after) = (start.trim_end_matches(is_digit), end.trim_start_matches(is_digit));
    let board = move |size| format!("{before}{size}{after}");
    // A board that is too large is refused now, rather than after the counts before it.
    let size = |digits: &str| {
        let size: usize = digits.parse().map_err(|_| malformed())?;
        match lattice.map(|lattice| Board::on(lattice, &board(size))).transpose() {
            Err(dlx_grid::Error::Syntax { .. }) => Err(malformed()),
            board => Ok(board.map(|_| size)?),
        }
    };
    let (first, last) = (size(&start[before.len()..])?, size(&end[..end.len() - after.len()])?);
    if first > last {
        let forwards = format!("{before}{last}..{first}{after}");
        return Err(Error::refused(format!("the range `{text}` runs backwards; write {forwards}")));
    }
    Ok((first..=last).map(move |size| (size, board(size))))
}
