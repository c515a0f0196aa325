//! The key `around` of a rule: its clues, and where they stand.

use dlx::text::Diagnostic;
use dlx::text::reading::RowReader;
use dlx_grid::{Board, Cell, Lattice};

use super::blanks::clue_cells;
use super::cells::is_no_clue;
use super::value::{Table, Value};
use crate::constraint::UNKNOWN_CLUE;
use crate::rule::{Reach, Site};

/// The clues of a rule. Each has the value in the file that an error about it points at.
pub(super) struct Around<'t> {
    pub clues: Vec<(Site, String, Value<'t>)>,
    pub reach: Reach,
}

impl<'t> Around<'t> {
    pub fn read(board: &Board, table: &Table<'t>, value: Value<'t>) -> Result<Self, Diagnostic> {
        let help = "leave this out, or move it to another `[[rule]]`";
        table.refuse("over", "`around` gives the groups already", help)?;
        let reach = table.get("moves").map_or(Ok(Reach::default()), Value::parse)?;
        let is_name = |text: &str| {
            !text.contains('\n') && value.labels(board).is_err() && !text.trim().contains(' ')
        };
        let clues = if value.elements().is_some_and(|names| names.is_empty()) {
            return Err(value.expected("a picture of clues, or a list with at least one name"));
        } else if value.is_blank() {
            let cells = clue_cells(board, table).into_iter();
            cells.map(|cell| (Site::Cell(cell), UNKNOWN_CLUE.into(), value)).collect()
        } else if value.elements().is_some()
            || (board.rows() > 1 && value.text().is_ok_and(is_name))
        {
            let names = table.names("around")?.into_iter();
            names.map(|(name, place)| (Site::Piece, name, place)).collect()
        } else {
            let is_clue = |label: &str| !is_no_clue(label) || table.has_label(label);
            let clues = read_picture(board, value)?.into_iter().filter(|(_, label)| is_clue(label));
            clues.map(|(site, label)| (site, label.into(), value.at(label))).collect()
        };
        Ok(Self { clues, reach })
    }

    /// The label of each clue without its arrow, as if the file had that as a value.
    pub fn values(&self) -> impl Iterator<Item = (&str, Value<'_>)> {
        self.clues.iter().map(|(_, label, place)| {
            let label = self.reach.split(label).0;
            (label, place.with_text(label))
        })
    }
}

/// A picture with one more row than the board is of its corners, and one with two more has its margins.
fn read_picture<'t>(board: &Board, picture: Value<'t>) -> Result<Vec<(Site, &'t str)>, Diagnostic> {
    let error = match picture.labels(board) {
        Ok(labels) => {
            return Ok(labels.into_iter().map(|(at, label)| (Site::Cell(at), label)).collect());
        }
        Err(error) => error,
    };
    let ([rows, columns, layers], lines) =
        (board.sides(), RowReader::rows(picture.text()?).count());
    let in_margins =
        |at: Cell| match (1..=rows).contains(&at.row()) && (1..=columns).contains(&at.column()) {
            true => Site::Cell(Cell::new(at.row() - 1, at.column() - 1)),
            false => Site::Margin(at),
        };
    let (larger, site): (_, &dyn Fn(Cell) -> Site) =
        match lines.checked_sub(board.picture_rows().count()) {
            Some(1) if layers == 1 => (board.corners(false), &Site::Corner),
            Some(2) if layers == 1 && board.lattice() == Lattice::Square => {
                (Board::new(rows + 2, columns + 2), &in_margins)
            }
            _ => return Err(error),
        };
    let help = "a picture of the corners has one more row and column than the board, and one with margins has two more";
    let labels = picture.labels(&picture.check(larger)?).map_err(|error| error.with_help(help))?;
    Ok(labels.into_iter().map(|(at, label)| (site(at), label)).collect())
}
