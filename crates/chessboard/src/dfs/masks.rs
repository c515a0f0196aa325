//! Plain DFS for rooks and queens as the textbooks give it: one machine word for each kind of line.

use dlx::{Limits, StopReason};

use crate::{Piece, Placement};

/// The search recurses once for each row.
const MAX_ROWS: usize = 1024;

/// With fewer pieces left, the search is too near its leaves to afford a look at the limits.
const POLLED_DEPTH: usize = 3;

const CALLS_BETWEEN_POLLS: u32 = 256;

pub(super) fn applies(placement: &Placement) -> bool {
    let Placement { board, piece, amount: _, required, walls, torus, dominate, allow_attacks } =
        placement;
    (*piece == Piece::rook() || *piece == Piece::queen())
        && (board.layers() == 1 && board.columns() <= 64 && board.rows() <= MAX_ROWS)
        && required.is_empty()
        && !(*walls || *torus || *dominate || *allow_attacks)
}

/// Sets `found` to the number of solutions, or to those seen before a stop.
pub(super) fn count(
    placement: &Placement,
    pieces: usize,
    limits: &Limits,
    found: &mut u64,
) -> Result<(), StopReason> {
    let mut rows = vec![0; placement.board.rows()];
    placement.board.free_cells().for_each(|cell| rows[cell.row()] |= 1 << cell.column());
    let diagonals = if placement.piece == Piece::queen() { !0 } else { 0 };
    let mut search = Masks { diagonals, limits, countdown: 1, stop: None };
    *found = if pieces == 0 { 1 } else { search.place(&rows, pieces, 0, 0, 0) };
    search.stop.map_or(Ok(()), Err)
}

struct Masks<'a> {
    /// All ones if the piece attacks along diagonals.
    diagonals: u64,
    limits: &'a Limits,
    countdown: u32,
    stop: Option<StopReason>,
}

impl Masks<'_> {
    /// The ways to place `left` pieces, at least one, on these rows of free cells.
    fn place(
        &mut self,
        mut rows: &[u64],
        left: usize,
        files: u64,
        mut rising: u64,
        mut falling: u64,
    ) -> u64 {
        let mut total = 0;
        while let [row, below @ ..] = rows
            && rows.len() >= left
        {
            if left >= POLLED_DEPTH && self.must_stop() {
                break;
            }
            let mut open = row & !(files | rising | falling);
            while open != 0 {
                let cell = open & open.wrapping_neg();
                let diagonal = cell & self.diagonals;
                total += match left {
                    1 => 1,
                    _ => self.place(
                        below,
                        left - 1,
                        files | cell,
                        (rising | diagonal) << 1,
                        (falling | diagonal) >> 1,
                    ),
                };
                open ^= cell;
            }
            (rows, rising, falling) = (below, rising << 1, falling >> 1);
        }
        total
    }

    #[inline]
    fn must_stop(&mut self) -> bool {
        self.countdown -= 1;
        self.countdown == 0 && self.poll()
    }

    #[cold]
    fn poll(&mut self) -> bool {
        self.stop = self.stop.or_else(|| self.limits.check().err());
        self.countdown = if self.stop.is_some() { 1 } else { CALLS_BETWEEN_POLLS };
        self.stop.is_some()
    }
}
