//! Drawn grids whose empty cells are blank, so that a cell is known only by its place between the bars.

use std::collections::BTreeSet;
use std::iter::repeat;

use dlx::text::Diagnostic;
use dlx::text::reading::{Source, characters};

use super::line::{BARS, Cut, Line, is_separator, is_word_row, words};
use crate::sudoku::LARGEST;

/// Cuts into cells those rows with bars that leave cells blank, in a text with no mark for an empty cell.
pub(super) fn cut(source: Source, lines: &mut [Line]) -> Result<(), Diagnostic> {
    let bars = |line: &Line| line.text.matches(BARS).count();
    for rows in lines.chunk_by_mut(|a, b| bars(a) == bars(b)).filter(|rows| bars(&rows[0]) > 0) {
        let parts = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.text.split(BARS))));
        let last = bars(&rows[0]);
        // Neither the inside of a double bar nor the outside of the frame holds cells.
        let has_cells = |&stack: &usize| match stack == 0 || stack == last {
            true => parts.iter().any(|row| words(row[stack]).next().is_some()),
            false => parts.iter().any(|row| !row[stack].is_empty()),
        };
        let stacks = Vec::from_iter((0..=last).filter(has_cells));
        let is_even = |count: fn(&str) -> usize| {
            let mut inner = stacks.iter().filter(|&&stack| stack > 0);
            let width = inner.clone().next().map_or(0, |&stack| count(parts[0][stack]));
            parts.iter().all(|row| count(row[0]) == count(parts[0][0]))
                && inner.all(|&stack| parts.iter().all(|row| count(row[stack]) == width))
        };
        let has_candidates =
            |row: &Line| is_word_row(row.text) && words(row.text).any(|word| word.len() > 2);
        if is_even(|part| words(part).count())
            || is_even(|part| places(part).count())
            || rows.iter().any(has_candidates)
        {
            continue;
        }
        let Some(cells) = cells(&parts, &stacks) else {
            let error =
                source.at(rows[0].text, "this grid has blank cells, but its columns are unclear");
            return Err(error.with_help("line up the columns, or write `.` for each empty cell"));
        };
        rows.iter_mut().zip(cells).for_each(|(row, cells)| row.cut = Cut::Drawn(cells));
    }
    Ok(())
}

/// The cells of rows that are split at their bars. Where bars part only the boxes, the values of all
/// the boxes together must show evenly spaced columns.
fn cells<'t>(rows: &[Vec<&'t str>], stacks: &[usize]) -> Option<Vec<Box<[&'t str]>>> {
    let parts = |stacks: &[usize]| {
        Vec::from_iter(rows.iter().flat_map(|row| stacks.iter().map(|&stack| row[stack])))
    };
    let (last, digits) = (rows[0].len() - 1, if stacks.len() > 9 { 2 } else { 1 });
    let trimmed = |part: &'t str| part.trim_matches(is_separator);
    if parts(stacks).into_iter().all(|part| trimmed(part).len() <= digits) {
        let cells = |row: &Vec<_>| stacks.iter().map(|&stack| trimmed(row[stack])).collect();
        return Some(rows.iter().map(cells).collect());
    }
    // A first box without a bar on its left is measured from the bar on its right.
    let after_bar = parts(stacks.strip_prefix(&[0]).unwrap_or(stacks));
    let before_bar = parts(stacks.strip_suffix(&[last]).unwrap_or(stacks));
    let distances =
        |part: &'t str| places(part).zip(repeat(part.chars().count())).map(|(at, end)| end - at);
    let from_left = Vec::from_iter(BTreeSet::from_iter(after_bar.into_iter().flat_map(places)));
    let from_right = BTreeSet::from_iter(before_bar.into_iter().flat_map(distances));
    let is_regular = from_left.len() <= LARGEST / 2
        && from_left.windows(3).all(|three| three[0] + three[2] == 2 * three[1])
        && (stacks[0] > 0 || from_right.len() == from_left.len());
    let cut = |stack: usize, part: &'t str| {
        let width = part.chars().count();
        let cell = |place: Option<usize>| {
            let mark = place.and_then(|place| characters(part).nth(place));
            trimmed(mark.map_or(&part[..0], |(_, mark)| mark))
        };
        match stack {
            0 => Vec::from_iter(from_right.iter().rev().map(|&back| cell(width.checked_sub(back)))),
            _ => Vec::from_iter(from_left.iter().map(|&place| cell(Some(place)))),
        }
    };
    let cells = |row: &Vec<_>| stacks.iter().flat_map(|&stack| cut(stack, row[stack])).collect();
    is_regular.then(|| rows.iter().map(cells).collect())
}

fn places(part: &str) -> impl Iterator<Item = usize> {
    part.chars().enumerate().filter(|&(_, mark)| !is_separator(mark)).map(|(place, _)| place)
}
