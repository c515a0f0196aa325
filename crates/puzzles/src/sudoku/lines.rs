//! Picks the lines that hold cells, which depends on how the whole text leaves a cell empty.

use dlx::text::Diagnostic;
use dlx::text::reading::{DELIMITERS, Skipped, Source};

use super::line::{EMPTY, Line};

const MAX_LINES: usize = 10_000_000;
/// In bytes. Telling a line's kind takes several passes, which must not delay a refusal.
const LONGEST_LINE: usize = 100_000;

/// The lines that hold cells, parsed, and a warning about the titles.
pub(super) fn read(source: Source<'_>) -> Result<(Vec<Line<'_>>, Option<Diagnostic>), Diagnostic> {
    check_limits(source)?;
    let (mut lines, mut titles) = (Vec::new(), Skipped::default());
    for line in source.lines().map(|text| Line::new(source, text)) {
        if line.is_title() {
            titles.add(line.text);
        } else if !line.text.trim_matches(' ').is_empty() && !line.is_rule() {
            lines.push(line);
        }
    }

    // Dashes alone are a rule and delimiters alone are nothing, unless that is how cells are left empty.
    let with_values = || lines.iter().filter(|line| line.has_values());
    let uses_marks = lines.iter().any(Line::marks_empty_cells);
    let uses_dashes = with_values().any(|line| line.text.contains('-'))
        || (with_values().next().is_none() && !uses_marks);
    let may_use_fields = !uses_marks && !uses_dashes && !source.0.contains(']');
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| {
        may_use_fields && with_values().any(|line| line.has_empty_fields(delimiter))
    });
    let is_dashes = |line: &Line| !line.has_values() && line.text.contains('-');
    lines.retain(|line| match delimiter {
        _ if is_dashes(line) => uses_dashes,
        Some(delimiter) if line.text.contains(delimiter) => true,
        _ => line.words().next().is_some(),
    });
    lines.iter_mut().try_for_each(|line| line.parse(delimiter))?;

    // Where dashes are empty cells, those that are not as many as a row's are still a rule.
    let widths: foldhash::HashSet<_> =
        lines.iter().filter(|line| !is_dashes(line)).map(|line| line.marks.len()).collect();
    lines.retain(|line| widths.is_empty() || widths.contains(&line.marks.len()));
    if delimiter.is_some() {
        drop_padding(&mut lines);
    }
    let help = "start it with `#` to make it a comment";
    Ok((lines, titles.warning(source, "a line that looks like a title", help)))
}

/// Where empty fields are cells, so are a spreadsheet's empty rows and the field after a last delimiter. They are
/// dropped only if the lines make no whole grids with them, and do without.
fn drop_padding(lines: &mut Vec<Line<'_>>) {
    let width = lines[0].marks.len();
    if lines.len().is_multiple_of(width) || lines.iter().any(|line| line.marks.len() != width) {
        return;
    }
    let is_filled = |line: &Line| line.marks.iter().any(|&mark| mark != EMPTY);
    let has_margin = lines.iter().all(|line| line.marks[width - 1] == EMPTY);
    let Some(size) =
        [4, 9, 16, 25].into_iter().find(|&size| size == width || (has_margin && size + 1 == width))
    else {
        return;
    };
    if !lines.len().is_multiple_of(size) {
        if !lines.iter().filter(|line| is_filled(line)).count().is_multiple_of(size) {
            return;
        }
        lines.retain(is_filled);
    }
    lines.iter_mut().for_each(|line| line.marks.truncate(size));
}

fn check_limits(source: Source<'_>) -> Result<(), Diagnostic> {
    source.lines().enumerate().try_for_each(|(before, line)| match line.len() {
        _ if before == MAX_LINES => Err(source.past_limit(line, MAX_LINES, "lines")),
        ..=LONGEST_LINE => Ok(()),
        _ => Err(source.past_limit(line, LONGEST_LINE, "bytes in a line")),
    })
}
