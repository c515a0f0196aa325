//! Rows of cells, as people type them and spreadsheets export them.

use super::Diagnostic;
use super::source::Source;

/// What a spreadsheet puts between two cells, even empty ones.
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// Whether a character stands between cells.
#[inline]
pub fn is_separator(mark: char) -> bool {
    matches!(mark, ',' | ';' | '"') || mark.is_whitespace()
}

/// The runs of characters between separators.
pub fn fields(row: &str) -> impl Iterator<Item = &str> + Clone {
    row.split(is_separator).filter(|field| !field.is_empty())
}

/// Each character as a slice, for a row whose cells are packed.
pub fn characters(field: &str) -> impl Iterator<Item = (char, &str)> + Clone {
    field.char_indices().map(|(at, mark)| (mark, &field[at..at + mark.len_utf8()]))
}

/// A whole number, also as numeric libraries write it: `5`, `5.0` or `5.000e+00`.
pub fn whole_number(field: &str) -> Option<u64> {
    let decimal = || {
        let (mantissa, exponent) = field.split_once(['e', 'E']).unwrap_or((field, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        // Digits that are not spelled out may have been rounded away, as may those of a large float.
        let (units, rest) = fraction.split_at_checked(exponent.parse().ok()?)?;
        let is_whole = whole.starts_with(|first: char| first.is_ascii_digit())
            && rest.bytes().all(|digit| digit == b'0');
        [whole, units].concat().parse().ok().filter(|&number| is_whole && number < 1 << 53)
    };
    field.parse().ok().or_else(decimal)
}

/// A [`whole_number`] with a point or an exponent.
pub fn decimal(field: &str) -> Option<u64> {
    let has_form = field.as_bytes().windows(2).any(|pair| matches!(pair, b".0" | b"e+" | b"E+"));
    whole_number(has_form.then_some(field)?)
}

/// The positions of the characters that are not separators.
pub fn mark_places(row: impl Iterator<Item = char>) -> impl Iterator<Item = usize> {
    row.enumerate().filter(|&(_, mark)| !is_separator(mark)).map(|(place, _)| place)
}

/// The first row that does not have its marks in the same `places` as the top row. The separators
/// of such a row may stand for cells.
pub fn misaligned_row<'t, P: Iterator<Item = usize>>(
    mut rows: impl Iterator<Item = &'t str>,
    places: impl Fn(&'t str) -> P,
) -> Option<&'t str> {
    let top: Vec<_> = places(rows.next()?).collect();
    rows.find(|row| !places(row).eq(top.iter().copied()))
}

/// Reads the rows of one table, and refuses those in which a cell would silently shift.
pub struct RowReader<'t> {
    source: Source<'t>,
    /// The empty cells before the first value, of which every row must have as many.
    margin: Option<usize>,
}

impl<'t> RowReader<'t> {
    /// A table whose rows are slices of `source`.
    pub fn new(source: Source<'t>) -> Self {
        Self { source, margin: None }
    }

    /// The lines of a text that hold more than separators.
    pub fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
        Source(text).lines().filter(|line| !line.chars().all(is_separator))
    }

    /// Shows each of a row's [`fields`], and whether it is the only one.
    pub fn read_row<'r>(
        &mut self,
        row: &'r str,
        mut visit: impl FnMut(&'r str, bool) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let content = row.trim_matches(is_separator);
        let lead = &row[..row.len() - row.trim_start_matches(is_separator).len()];
        let mut gap = Gap::read(lead, false);
        let margin = gap.delimiters;
        let (mut rest, mut first_gap) = (content, None);
        let mut is_delimited = lead.contains([',', ';']) || content.chars().nth(1).is_none();
        loop {
            let (field, after) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
            visit(field, field.len() == content.len())?;
            if after.is_empty() {
                break;
            }
            rest = after.trim_start_matches(is_separator);
            let between = &after[..after.len() - rest.len()];
            gap = Gap::read(between, gap.ends_in_quotes);
            self.check_gap(between, gap, *first_gap.get_or_insert(gap))?;
            is_delimited |= gap.delimiters > 0;
        }
        // Tabs before a row without delimiters are only an indent.
        if is_delimited && margin != *self.margin.get_or_insert(margin) {
            return Err(self.empty_cell(lead));
        }
        Ok(())
    }

    fn check_gap(&self, between: &str, gap: Gap, first: Gap) -> Result<(), Diagnostic> {
        if gap.delimiters > 1 {
            return Err(self.empty_cell(between));
        }
        if gap.comma_in_quotes != first.comma_in_quotes {
            let error = self.source.at(between, "this row separates its cells in two ways");
            return Err(error.with_help("use one separator, and no comma inside a number"));
        }
        Ok(())
    }

    /// The refusal of an empty cell.
    pub fn empty_cell(&self, part: &str) -> Diagnostic {
        self.source.at(part, "a cell is empty").with_help("fill in every cell")
    }
}

/// The separators between two fields.
#[derive(Clone, Copy)]
struct Gap {
    /// Commas and semicolons, or else tabs.
    delimiters: usize,
    /// Whether the gap's comma, if it has one, is inside quotes. That tells a comma inside a number, as
    /// in `"1,0"`, from the commas between cells.
    comma_in_quotes: Option<bool>,
    ends_in_quotes: bool,
}

impl Gap {
    #[inline]
    fn read(text: &str, mut in_quotes: bool) -> Self {
        let (mut visible, mut tabs, mut comma_in_quotes) = (0, 0, None);
        for byte in text.bytes() {
            match byte {
                b',' => (visible, comma_in_quotes) = (visible + 1, Some(in_quotes)),
                b';' => visible += 1,
                b'\t' => tabs += 1,
                b'"' => in_quotes = !in_quotes,
                _ => {}
            }
        }
        let delimiters = if visible > 0 { visible } else { tabs };
        Self { delimiters, comma_in_quotes, ends_in_quotes: in_quotes }
    }
}
