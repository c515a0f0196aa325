//! Tells cells from other text: titles, sections, addresses, and the fields beside a puzzle.

use dlx::text::reading::DELIMITERS;

use super::line::{BARS, is_empty_mark, is_separator, words};
use crate::sudoku::usual_box;

/// A field of this length is a grid, whatever marks it has. Few hashes or names are as long.
pub(super) const LONG: usize = 72;

/// Whether a line is a title such as `Grid 01` or `c1,c2,c3,c4`, and not a row of letters or cells
/// with a word among them.
pub(super) fn is_title(text: &str) -> bool {
    let is_letter = |mark: &char| mark.is_alphabetic() && !matches!(mark, 'X' | 'x');
    let Some(initial) = text.chars().find(is_letter) else { return false };
    let is_text = |word: &str| {
        let letters = word.matches(char::is_alphabetic).count();
        let others = word.chars().count() - letters;
        (letters >= 3 && others <= 1) || (others == 0 && !word.is_ascii())
    };
    // A row of letters has groups of one length, at least ten cells, and no word like `Grid`.
    let is_word = |of: &str| matches!(of.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]);
    let (count, total) = (words(text).count(), words(text).map(str::len).sum::<usize>());
    let is_group = |word: &str| word.len() * count == total && word.is_ascii() && !is_word(word);
    let is_letters = total >= 10 && !text.contains([',', ';', ':']) && words(text).all(is_group);
    let digits = words(text).filter(|word| is_digits(word)).map(str::len);
    let holds_cells = 4 * digits.clone().count() >= 3 * count || digits.sum::<usize>() >= LONG;
    (count >= 4 && words(text).all(|word| word.starts_with(initial)))
        || (text.split(':').flat_map(words).any(is_text) && !is_letters && !holds_cells)
}

/// The name in a line such as `[Puzzle]`, which starts a section.
pub(super) fn section(line: &str) -> Option<&str> {
    let name = line.trim_start().strip_prefix('[')?.trim_end_matches(DELIMITERS).trim_end();
    Some(name.strip_suffix(']')?.trim()).filter(|name| is_title(name))
}

/// The digits of a puzzle in a web address that starts in `text`, the part of the line before any `#`.
/// The error is those digits, if the address has two puzzles.
pub(super) fn puzzle_in_address<'t>(line: &'t str, text: &str) -> Result<Option<&'t str>, &'t str> {
    let Some(slash) = text.find(['/', '?']) else { return Ok(None) };
    let start = line[..slash].trim_end_matches(|mark: char| !mark.is_whitespace()).len();
    let address = line[start..].split(char::is_whitespace).next().unwrap_or_default();
    // A short run of digits may be any number, unless it has the cells and the values of a sudoku.
    let is_small = |field: &str, size: u8| {
        field.len() == usize::from(size * size) && field.bytes().all(|of| of <= b'0' + size)
    };
    let is_grid = |field: &&str| {
        is_digits(field) && (field.len() >= LONG || [4, 6, 8].iter().any(|&of| is_small(field, of)))
    };
    let fields = address.split(|mark: char| !mark.is_alphanumeric() && !is_empty_mark(mark));
    // In a name such as `daily-003….html`, the dash and the dot are no cells.
    let numbers = address.split(|mark: char| !mark.is_ascii_digit()).filter(|of| of.len() == 81);
    let mut grids = Vec::from_iter(fields.filter(is_grid));
    if grids.is_empty() {
        grids.extend(numbers);
    }
    let mut unsolved = grids.iter().copied().filter(|grid| empty_cells(grid) > 0);
    match (unsolved.next(), unsolved.next()) {
        (Some(first), Some(_)) => Err(first),
        (puzzle, _) => Ok(puzzle.or(grids.iter().copied().find(|grid| grid.len() == 81))),
    }
}

/// Whether a line is drawn between boxes, such as `---+---+---` or `├───┼───┤`.
pub(super) fn is_rule(text: &str) -> bool {
    let is_drawn = |of| matches!(of, '+' | '=' | '\u{2500}'..='\u{257f}') && !BARS.contains(&of);
    let has_corners = || text.contains('-') && text.contains(['.', '*', ':']);
    !has_values(text) && (has_corners() || text.contains(is_drawn))
}

/// Picks the field of a line that is its puzzle, which is the grid with the most empty cells, and also
/// gives one of the other fields. The result is `None` if all of the line may be cells. The error is
/// the puzzle, if another field could be the puzzle too.
pub(super) fn puzzle_among_fields(text: &str) -> Result<Option<(&str, &str)>, &str> {
    let fields = text.split(|mark| is_separator(mark) || mark == ':').filter(|of| !of.is_empty());
    let is_long = |of: &str| of.len() >= LONG && !of.contains(['/', '=']) && has_values(of);
    let grids = fields.clone().filter(|of| is_long(of) || (of.len() >= 16 && is_digits(of)));
    let is_split =
        text.len() > 17 && text.bytes().any(|of| !matches!(of, b'.'..=b'9' | b'A'..=b'Z'));
    let puzzle = is_split.then(|| grids.max_by_key(|field| empty_cells(field)));
    let Some(Some(puzzle)) = puzzle else { return Ok(None) };
    let is_whole = |n: usize| n.isqrt().pow(2) == n && usual_box(n.isqrt()).is_some();
    let (cells, lengths) = (puzzle.chars().count(), fields.clone().map(|of| of.chars().count()));
    let is_group = lengths.clone().all(|of| of == cells) || (cells < LONG && !is_whole(cells));
    let mut others = fields.filter(|&field| !std::ptr::eq(field, puzzle));
    let is_rival = |field: &str| field.len().abs_diff(puzzle.len()) < 4 && empty_cells(field) > 0;
    let digits = || others.clone().flat_map(str::bytes).filter(u8::is_ascii_digit).count();
    // A full grid beside many digits is the solution of a puzzle that is damaged or spread out.
    let is_unclear = others.clone().any(is_rival) || (empty_cells(puzzle) == 0 && digits() >= 16);
    let other = others.next().filter(|_| !(is_group && is_whole(lengths.sum())));
    other.map(|other| if is_unclear { Err(puzzle) } else { Ok((puzzle, other)) }).transpose()
}

/// Whether a word has only digits and empty cells. A word without a digit must be all dots, because
/// other marks alone may be an ornament.
fn is_digits(word: &str) -> bool {
    let is_cell = |mark| matches!(mark, '0'..='9' | 'X' | 'x') || is_empty_mark(mark);
    word.chars().all(is_cell) && word.contains(char::is_numeric) || word.chars().all(|of| of == '.')
}

fn empty_cells(field: &str) -> usize {
    let marks = field.matches(|of: char| matches!(of, '0' | 'X' | 'x') || !of.is_alphanumeric());
    // Past 9×9, `0` or `X` may be a value, which a grid has once in each row.
    marks.count().saturating_sub(if field.len() < 100 { 0 } else { field.len().isqrt() })
}

pub(super) fn has_values(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}
