//! White space that gives a staggered picture a second reading: a blank line that may be a row
//! without cells, and a first row that may have lost its indent.

use dlx::text::Diagnostic;
use dlx::text::reading::Source;

/// A row of marks. `start` and `end` are measured in steps, where one step is the shift between a row
/// and the next.
pub(super) struct Row<'t> {
    pub text: &'t str,
    pub layer: i32,
    pub start: i32,
    pub end: i32,
    /// A number that is odd and even by turns in staggered rows, if the row's marks show it.
    pub phase: Option<i32>,
}

/// The rows of a picture, of which there is at least one.
pub(super) struct Rows<'t> {
    pub source: Source<'t>,
    pub rows: Vec<Row<'t>>,
    /// The lines of text that a row takes, with its outlines.
    pub height: usize,
    pub is_packed: bool,
}

impl Rows<'_> {
    /// Blank lines are only spacing where the stagger rules out that they are rows, and even then
    /// only if all rows are spaced alike or the parts fit together as one convex board. Packed rows have
    /// no stagger, so they must all be spaced alike.
    pub fn check_blank_lines(&self) -> Result<(), Diagnostic> {
        let between = |pair: &[Row<'_>]| self.source.between(pair[0].text, pair[1].text);
        let distance = |pair: &[Row<'_>]| line_ends(between(pair)).div_ceil(self.height);
        let pairs = || self.rows.windows(2).filter(|pair| pair[0].layer == pair[1].layer);
        let first = pairs().next().map(distance);
        let is_uniform = pairs().all(|pair| Some(distance(pair)) == first);
        let is_double_spaced = is_uniform && pairs().count() > 1;
        let is_one_board = is_uniform || self.layers().all(is_convex);
        let is_spacing = |pair: &[Row<'_>]| match pair[0].phase.zip(pair[1].phase) {
            Some((above, below)) => {
                (above + below) % 2 == 1 && distance(pair) % 2 == 0 && is_one_board
            }
            None => self.is_packed && is_double_spaced,
        };
        let is_unclear = |pair: &&[Row<'_>]| match between(pair).split_once("---") {
            // A layer may start with empty rows, unless its break has as much room above it.
            Some((above, below)) => line_ends(below) > line_ends(above),
            None => distance(pair) > 1 && !is_spacing(pair),
        };
        let Some(pair) = self.rows.windows(2).find(is_unclear) else { return Ok(()) };
        let message = "it is unclear whether the blank line above this row is a row without cells";
        let help = "remove it, or draw that row: with `X` on a board, and with `.` in a shape";
        Err(self.source.at(pair[1].text, message).with_help(help))
    }

    /// Passes on the `cells` of a picture whose first row is at the margin, unless that row hangs out
    /// to the left of a regular picture or does not touch the next row.
    pub fn check_indent<T>(
        &self,
        cells: Result<T, Diagnostic>,
        is_shape: bool,
        has_centred_squares: bool,
    ) -> Result<T, Diagnostic> {
        let Some([first, rest @ ..]) = self.layers().next() else { return cells };
        let Some(second) = rest.first() else { return cells };
        let cells = cells.map_err(|fault| match fault.help() {
            Some(help) if fault.line() == self.source.at(second.text, "").line() => {
                let help = format!("{help}; the first row may have lost its indent");
                fault.with_help(help)
            }
            _ => fault,
        })?;
        let [left, right] = [second.start - first.start, second.end - first.end];
        let is_centred = rest.iter().all(|row| row.start + row.end == second.start + second.end);
        // Shapes are often irregular, so only one that goes on to widen evenly raises the doubt.
        let is_regular = rest.get(1).is_some_and(|third| match is_shape {
            true => is_centred && third.start < second.start,
            false => is_centred || is_convex(rest),
        });
        let is_detached = first.end + 1 < second.start;
        let hangs_out = left.min(right) > 0 && left.max(right) > 1 && (is_regular || is_detached);
        // Without its indent, the top of a small triangle of balls is the corner of a square.
        let is_corner =
            has_centred_squares && !is_shape && rest.len() == 1 && [left, right] == [0, 2];
        if hangs_out || is_corner {
            let help = "put it back, or indent every row by one space if the picture is as meant";
            return Err(self
                .source
                .at(first.text, "this row may have lost its indent")
                .with_help(help));
        }
        Ok(cells)
    }

    fn layers(&self) -> impl Iterator<Item = &[Row<'_>]> {
        self.rows.chunk_by(|a, b| a.layer == b.layer)
    }
}

/// Whether the two edges of the rows follow lines of the lattice, and never bend inwards.
fn is_convex(rows: &[Row<'_>]) -> bool {
    let widenings =
        |edge: fn(&Row<'_>) -> i32| rows.windows(2).map(move |of| edge(&of[1]) - edge(&of[0]));
    [widenings(|row| -row.start), widenings(|row| row.end)]
        .into_iter()
        .all(|edge| edge.clone().all(|step| step.abs() <= 1) && edge.rev().is_sorted())
}

/// Counts the line ends. CR CR LF is one, since that is what Windows makes of a CR LF in text mode.
fn line_ends(text: &str) -> usize {
    text.matches(if text.contains('\n') { '\n' } else { '\r' }).count()
}
