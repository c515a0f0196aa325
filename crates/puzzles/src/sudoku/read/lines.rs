//! Picks the lines that hold cells, and takes off their frame: headings, row numbers and margins.

use dlx::text::Diagnostic;
use dlx::text::reading::{DELIMITERS, Skipped, Source};

use super::line::{BARS, Cut, EMPTY, Line, Mark, is_one_cell, is_separator, words};
use super::text::{
    LONG, has_values, is_rule, is_title, puzzle_among_fields, puzzle_in_address, section,
};
use super::{drawn, pencil};

/// All the lines of a text are in memory at once, and telling a line's kind takes several passes.
const MAX_LINES: usize = 10_000_000;
const LONGEST_LINE: usize = 100_000;
/// The most columns beside a grid that are taken for a margin.
const WIDEST_MARGIN: usize = 3;

/// The lines that hold cells, parsed, and the last line that was skipped as a title or a heading.
pub(super) fn read<'t>(
    source: Source<'t>,
    skipped: &mut Skipped<'t>,
) -> Result<(Vec<Line<'t>>, &'t str), Diagnostic> {
    let (mut lines, mut short_runs, mut heading) = (Vec::new(), Vec::new(), "");
    let unclear = |grid| source.at(grid, "this line needs exactly one field that is a puzzle");
    let is_puzzle = |name: &str| name.eq_ignore_ascii_case("puzzle");
    let has_sections = source.0.contains('[') && source.lines().filter_map(section).any(is_puzzle);
    let mut is_read = !has_sections;
    for (before, whole) in source.lines().enumerate() {
        if before == MAX_LINES {
            return Err(source.past_limit(whole, MAX_LINES, "lines"));
        } else if whole.len() > LONGEST_LINE {
            return Err(source.past_limit(whole, LONGEST_LINE, "bytes in a line"));
        }
        if let Some(name) = section(whole) {
            is_read = is_puzzle(name) || !(has_sections || name.eq_ignore_ascii_case("state"));
            if is_puzzle(name) {
                continue;
            }
        }
        if !is_read {
            skipped.add(whole);
            continue;
        }
        let (text, comment) = whole.split_once('#').unwrap_or((whole, ""));
        // In a name such as `Puzzle #1`, the `#` starts no comment.
        let is_name = comment.starts_with(char::is_numeric) && is_title(text);
        let (line, fields) = (Line::new(text), if is_name { whole } else { text });
        let found = if line.is_numbers { Ok(None) } else { puzzle_among_fields(fields) };
        if let Some((puzzle, other)) = found.map_err(unclear)? {
            skipped.add(other);
            lines.push(Line::new(puzzle));
        } else if let Some(puzzle) = puzzle_in_address(whole, text).map_err(unclear)? {
            if puzzle.len() < LONG { &mut short_runs } else { &mut lines }.push(Line::new(puzzle));
        } else if is_title(text) {
            heading = text;
            skipped.add(text);
        } else if !text.trim_matches(' ').is_empty() && !is_rule(text) {
            lines.push(line);
        }
    }
    // Beside other puzzles, a short run of digits in an address is more likely the number of a page.
    if lines.is_empty() {
        lines = short_runs;
    } else {
        short_runs.iter().for_each(|line| skipped.add(line.text));
    }
    parse(source, &mut lines)?;
    if has_heading(&lines) {
        heading = lines[0].text;
        let marks = lines[0].marks.clone();
        lines.extract_if(.., |line| line.marks == marks).for_each(|line| skipped.add(line.text));
    }
    pencil::check_word_rows(source, &lines)?;
    pencil::join_groups(source, &mut lines)?;
    Ok((lines, heading))
}

/// Cuts the lines into cells. Lines with only dashes or only delimiters are dropped, unless
/// the text writes empty cells that way.
fn parse(source: Source, lines: &mut Vec<Line>) -> Result<(), Diagnostic> {
    let is_from_zero = lines.first().is_some_and(|of| words(of.text).take(3).eq(["0", "1", "2"]));
    let uses_marks = lines.iter().any(|line| line.marks_empty_cells(is_from_zero.into()));
    let rows = lines.iter().filter(|line| has_values(line.text));
    let uses_dashes = rows.clone().map(|row| row.text.contains('-')).max().unwrap_or(!uses_marks);
    let may_use_fields =
        !uses_marks && !uses_dashes && !lines.iter().any(|of| of.text.contains(']'));
    let split_rows = |by| rows.clone().filter(move |row| row.fields(by).all(is_one_cell));
    let has_gaps = |&by: &char| split_rows(by).any(|row| row.fields(by).any(str::is_empty));
    let delimiter = DELIMITERS.into_iter().filter(|_| may_use_fields).find(has_gaps);
    let is_dashes = |line: &Line| !has_values(line.text) && line.text.contains('-');
    let is_cell = |mark| Some(mark) == delimiter || !is_separator(mark);
    lines.retain(|line| uses_dashes || !is_dashes(line));
    match delimiter {
        Some(delimiter) => lines.iter_mut().for_each(|line| line.cut = Cut::Fields(delimiter)),
        None if may_use_fields && source.0.contains(BARS) => drawn::cut(source, lines)?,
        None => {}
    }
    // Where most lines of a drawing are blank, they make its cells taller and are no rows.
    let drawn = || lines.iter().filter(|line| matches!(line.cut, Cut::Drawn(_)));
    let (blank, total) = (drawn().filter(|line| !has_values(line.text)).count(), drawn().count());
    let is_padded = 2 * blank + 1 >= total
        && drawn().all(|line| matches!(&line.cut, Cut::Drawn(cells) if cells.len() + 1 < total));
    let is_blank_row = |line: &Line| matches!(line.cut, Cut::Drawn(_)) && !is_padded;
    lines.retain(|line| line.text.contains(is_cell) || is_blank_row(line));
    lines.iter_mut().try_for_each(|line| line.parse(source))?;
    // Where dashes are empty cells, a line of them is still a drawn rule unless it is as long as a row.
    let widths: foldhash::HashSet<_> =
        lines.iter().filter(|line| !is_dashes(line)).map(|line| line.marks.len()).collect();
    lines.retain(|line| widths.is_empty() || widths.contains(&line.marks.len()));
    Ok(())
}

/// Whether the marks that are not empty count to `size` from 0, 1 or A, once or several times.
fn are_labels(marks: impl Iterator<Item = Mark>, size: usize) -> bool {
    let marks: Vec<_> = marks.filter(|&mark| mark != EMPTY).collect();
    let Some(&first @ (0 | 1 | 10)) = marks.first().filter(|_| size >= 4) else { return false };
    marks.chunks(size).all(|labels| labels.iter().copied().eq((first..EMPTY).take(size)))
}

/// Whether the first line counts the puzzles or names the columns. Labels that could be values are
/// a heading only if the rows are whole grids without it.
fn has_heading(lines: &[Line]) -> bool {
    let [first, second, ..] = lines else { return false };
    let (width, values) = (first.marks.len(), first.marks.iter().filter(|&&mark| mark != EMPTY));
    let (size, has_digits) = (values.clone().count(), first.text.contains(char::is_numeric));
    let is_text = (!has_digits && size == width && size < 100) || count(first.text).is_some();
    let column = |at: usize| lines[1..].iter().filter_map(move |line| line.marks.get(at).copied());
    let is_margin = |at| column(at).all(|mark| mark == EMPTY) || are_labels(column(at), size);
    let is_framed = (0..width).all(|at| first.marks[at] != EMPTY || is_margin(at));
    let has_margin = first.has_blanks() && size == width.isqrt().pow(2) && is_framed;
    let rows = Vec::from_iter(lines.iter().filter(|line| has_values(line.text)));
    let is_headed = |grid: &[&Line]| grid.len() > size && grid[0].marks == first.marks;
    let is_surplus = || rows.len() % size == 1 && !lines.len().is_multiple_of(size);
    let is_sure = || (!has_digits && size <= 9) || rows.chunks(size + 1).all(is_headed);
    let is_labels = (size == width || has_margin) && are_labels(values.copied(), size);
    (is_text && width != second.marks.len()) || (is_labels && (is_sure() || is_surplus()))
}

/// The number of puzzles, if a line has nothing else.
pub(super) fn count(text: &str) -> Option<usize> {
    Some(text.trim_matches(is_separator)).filter(|digits| digits.len() <= 8)?.parse().ok()
}

/// Drops row numbers and, where empty fields are cells, a spreadsheet's empty rows and columns, but
/// only if that leaves whole grids of the given size, or else of a square one.
pub(super) fn crop(lines: &mut Vec<Line>, size: Option<usize>, heading: &str) -> Option<()> {
    let (width, has_fields) = (lines.first()?.marks.len(), lines[0].has_blanks());
    let size = size.or([25, 16, 9, 4].into_iter().find(|&size| size <= width))?;
    let margins = width.checked_sub(size).filter(|&margins| margins <= WIDEST_MARGIN)?;
    (size > 0 && lines.iter().all(|line| line.marks.len() == width)).then_some(())?;
    let column = |at: usize| lines.iter().map(move |line| line.marks[at]);
    let is_blank = |&at: &usize| has_fields && column(at).all(|mark| mark == EMPTY);
    let is_labels = |at| are_labels(column(at), size);
    // Beside row numbers, a last column may be empty, and then only the heading shows that it is one.
    let is_named = words(heading).count() >= size && (0..margins).any(is_labels);
    let unnamed = heading.chars().rev().take_while(|mark| DELIMITERS.contains(mark)).count();
    let right = (size..width).rev().take_while(is_blank).count();
    let left = margins - if is_named { right.min(unnamed) } else { right };
    (0..left).all(|at| is_blank(&at) || is_labels(at)).then_some(())?;

    let is_filled = |line: &Line| !has_fields || line.marks.iter().any(|&mark| mark != EMPTY);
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
    for line in lines.iter_mut().filter(|_| margins > 0) {
        (line.marks, line.margin) = (line.marks[left..][..size].to_vec(), left);
    }
    Some(())
}
