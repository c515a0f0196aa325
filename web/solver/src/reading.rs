//! Finds out how a text is written, which on the command line is up to the command and its flags.

use dlx_query::dlx_puzzles::SudokuFormat;
use dlx_query::{Error, Limits, Notation, Subject};

const SEVERAL_SUDOKUS: &str = "the page takes one sudoku at a time";

/// Reads a puzzle file, or else DLX text, a matrix or one sudoku, whichever the text can be.
pub fn read(text: &str, is_puzzle: bool, limits: &Limits) -> Result<(Subject, Notation), Error> {
    let read = |notation| Ok((Subject::read(text, &notation, limits)?, notation));
    let plain = read(if is_puzzle { Notation::Puzzle } else { Notation::Dlx.unless_grid(text) });
    // Almost any single line passes for DLX text that has items and no options.
    if is_puzzle || (plain.is_ok() && text.trim().contains('\n')) {
        return plain;
    }
    // A faulty text gets the mistake that it has in the notation which it resembles.
    let is_like_matrix = text.chars().all(|of| of.is_whitespace() || "01,;".contains(of));
    let cells = text.matches(|of: char| of.is_ascii_digit() || of == '.').count();
    let is_like_sudoku = cells.abs_diff(81) <= 9 && text.matches(['.', '0']).count() > cells / 3;
    match [Notation::Matrix { secondary: 0 }, Notation::Sudoku(SudokuFormat::new())].map(read) {
        [matrix, _] if matrix.is_ok() || is_like_matrix => matrix,
        [_, Ok((file, _))] if file.cases() > 1 => Err(Error::refused(SEVERAL_SUDOKUS)),
        [_, sudoku] if sudoku.is_ok() || is_like_sudoku => sudoku,
        _ => plain,
    }
}
