//! Picks the lines that hold cells, which depends on how the whole text leaves a cell empty.

use dlx::text::Diagnostic;
use dlx::text::reading::{DELIMITERS, Skipped, Source};

use super::line::{EMPTY, Line};

/// All the lines of a text are in memory at once, so their number has a limit.
const MAX_LINES: usize = 10_000_000;
/// Telling a line's kind takes several passes, so a line of more bytes than this is refused at
/// once.
const LONGEST_LINE: usize = 100_000;

/// The most empty columns beside a grid that are taken for a margin.
const WIDEST_MARGIN: usize = 3;

/// The lines that hold cells, parsed, and a warning about the titles.
pub(super) fn read(
    source: Source<'_>,
    size: Option<usize>,
) -> Result<(Vec<Line<'_>>, Option<Diagnostic>), Diagnostic> {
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
        drop_padding(&mut lines, size);
    }
    let help = "start it with `#` to make it a comment";
    Ok((lines, titles.warning(source, "a line that looks like a title", help)))
}

/// Where empty fields are cells, so are a spreadsheet's empty rows and columns, and the field after a last
/// delimiter. They are dropped only if that leaves whole grids of the given size, or else of a square one.
fn drop_padding(lines: &mut Vec<Line<'_>>, given_size: Option<usize>) -> Option<()> {
    let width = lines[0].marks.len();
    let size = given_size.or([25, 16, 9, 4].into_iter().find(|&size| size <= width))?;
    let margins =
        width.checked_sub(size).filter(|&margins| margins <= WIDEST_MARGIN && size > 0)?;
    lines.iter().all(|line| line.marks.len() == width).then_some(())?;

    let is_blank = |column: usize| lines.iter().all(|line| line.marks[column] == EMPTY);
    let left = margins - (size..width).rev().take_while(|&column| is_blank(column)).count();
    (0..left).all(is_blank).then_some(())?;

    let is_filled = |line: &Line| line.marks.iter().any(|&mark| mark != EMPTY);
    let (top, surplus) = (lines.iter().position(is_filled)?, lines.len() % size);
    if surplus == 0 {
        // With a margin on the left, an empty first row may be one too, and the last row cut off.
        (left == 0 || top == 0).then_some(())?;
    } else if lines.iter().filter(|line| is_filled(line)).count().is_multiple_of(size) {
        lines.retain(is_filled);
    } else {
        (left > 0 && top >= surplus && lines.last().is_some_and(is_filled)).then_some(())?;
        lines.drain(..surplus);
    }
    lines.truncate((lines.iter().rposition(is_filled)? + 1).next_multiple_of(size));
    lines.iter_mut().for_each(|line| line.crop(left, size));
    Some(())
}

fn check_limits(source: Source<'_>) -> Result<(), Diagnostic> {
    source.lines().enumerate().try_for_each(|(before, line)| match line.len() {
        _ if before == MAX_LINES => Err(source.past_limit(line, MAX_LINES, "lines")),
        ..=LONGEST_LINE => Ok(()),
        _ => Err(source.past_limit(line, LONGEST_LINE, "bytes in a line")),
    })
}
