use bitvec::vec::BitVec;

use super::{Line, ReadError, lines};
use crate::{Amount, Board, Piece, Placement};

/// Reads the input of POJ 1321 as one placement of rooks for each case.
///
/// A case is a line `n k` and n rows, in which `#` is free and `.` is not. The input ends at
/// `-1 -1` or with the text.
///
/// ```
/// let cases = dlx_chessboard::read_judge("2 1\n#.\n.#\n-1 -1\n")?;
/// assert_eq!(*cases[0].count(&dlx::Limits::default())?.value(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_judge(text: &str) -> Result<Vec<Placement>, ReadError> {
    let mut lines = lines(text);
    let mut cases = Vec::new();
    while let Some(header) = lines.next() {
        if header.words().eq(["-1", "-1"]) {
            break;
        }
        let numbers: Option<Vec<usize>> =
            header.words().take(3).map(|word| word.parse().ok()).collect();
        let Some(&[side, pieces]) = numbers.as_deref() else {
            let help = match cases.is_empty() {
                true => "if this line is a title, remove it",
                false => "check that the case above has exactly n rows",
            };
            return Err(header
                .error(0, "expected `n k`, or `-1 -1` to end the input")
                .with_help(help));
        };
        Board::new(side, side).map_err(|error| header.error(0, error.to_string()))?;
        let mut free = BitVec::new();
        for found in 0..side {
            let missing = || {
                header.error(
                    0,
                    format!("this case needs {side} rows, but the input ends after {found}"),
                )
            };
            read_row(lines.next().ok_or_else(missing)?, side, &mut free)?;
        }
        let board = Board::from_bits([side, side, 1], free);
        cases.push(Placement::new(board, Piece::rook()).amount(Amount::Exactly(pieces)));
    }
    Ok(cases)
}

fn read_row(line: Line<'_>, side: usize, free: &mut BitVec) -> Result<(), ReadError> {
    if let Some((offset, mark)) = line.marks().find(|&(_, mark)| mark != '#' && mark != '.') {
        let message = format!("expected a row of {side} marks `#` or `.`, but found {mark:?}");
        return Err(line.error(offset, message));
    }
    line.check_no_gaps(&mut None)?;
    match line.marks().count() {
        found if found == side => free.extend(line.marks().map(|(_, mark)| mark == '#')),
        found => {
            return Err(line.error_at_end(format!("this row has {found} cells, but n is {side}")));
        }
    }
    Ok(())
}
