//! Plain DFS for rooks and queens as the textbooks give it: one machine word for each kind of line.
//!
//! `--engine dfs` takes every piece and rule, and is far slower on these two. So it would flatter dlx as a baseline.

use std::{env, io, process};

const FLAG: &str = "--textbook";

/// The fastest plain DFS that counts the placements of `k` pieces on the board at its standard input.
pub fn plain_dfs(piece: &str, k: &str) -> Vec<String> {
    let own = env::current_exe().expect("the benchmark's path").display().to_string();
    let words: &[&str] = match (piece, k.parse::<usize>()) {
        ("rook" | "queen", Ok(_)) => &[&own, FLAG, piece, k],
        _ => &[super::DLX, "place", piece, "-", "-k", k, "--count", "--engine", "dfs"],
    };
    words.iter().map(|&word| word.into()).collect()
}

/// If this process was started by a command of [`plain_dfs`], prints that count and exits.
pub fn answer_if_asked() {
    let words = Vec::from_iter(env::args().skip(1));
    let [flag, piece, k] = &words[..] else { return };
    if flag == FLAG {
        let row = |line: io::Result<String>| {
            let line = line.expect("the board");
            assert!(line.len() <= 64, "a row must fit a word");
            line.bytes().fold(0, |cells, mark| cells << 1 | u64::from(mark == b'.'))
        };
        let rows = Vec::from_iter(io::stdin().lines().map(row));
        let search = Masks { diagonals: if piece == "queen" { !0 } else { 0 } };
        println!("{}", search.place(&rows, k.parse().expect("a number"), Taken::default()));
        process::exit(0);
    }
}

/// The cells of the current row that are attacked along each kind of line.
#[derive(Clone, Copy, Default)]
struct Taken {
    files: u64,
    rising: u64,
    falling: u64,
}

impl Taken {
    fn in_next_row(self, cell: u64, diagonals: u64) -> Self {
        let diagonal = cell & diagonals;
        Self {
            files: self.files | cell,
            rising: (self.rising | diagonal) << 1,
            falling: (self.falling | diagonal) >> 1,
        }
    }

    /// Adds up `below` over the open cells of a row.
    #[inline(always)]
    fn try_each(self, row: u64, diagonals: u64, mut below: impl FnMut(Self) -> u64) -> u64 {
        let mut open = row & !(self.files | self.rising | self.falling);
        let mut total = 0;
        while open != 0 {
            total += below(self.in_next_row(open & open.wrapping_neg(), diagonals));
            open &= open - 1;
        }
        total
    }
}

#[derive(Clone, Copy)]
struct Masks {
    /// This mask is all ones if the piece attacks along diagonals, and otherwise zero.
    diagonals: u64,
}

impl Masks {
    /// The ways to place `left` pieces on these rows of free cells.
    fn place(self, mut rows: &[u64], left: usize, mut taken: Taken) -> u64 {
        if left == 0 {
            return 1;
        }
        let mut total = 0;
        while rows.len() > left {
            total += match left {
                1 => taken.try_each(rows[0], self.diagonals, |_| 1),
                _ => taken.try_each(rows[0], self.diagonals, |taken| {
                    self.place(&rows[1..], left - 1, taken)
                }),
            };
            (rows, taken) = (&rows[1..], taken.in_next_row(0, 0));
        }
        match rows {
            _ if rows.len() < left => 0,
            &[last] => total + taken.try_each(last, self.diagonals, |_| 1),
            _ => total + self.fill(rows, taken),
        }
    }

    /// The ways to put a piece in every row.
    fn fill(self, rows: &[u64], taken: Taken) -> u64 {
        match rows.as_chunks() {
            (threes, []) => self.fill_by_threes(threes, taken),
            _ => taken.try_each(rows[0], self.diagonals, |taken| self.fill(&rows[1..], taken)),
        }
    }

    /// Three rows share a call, as a C compiler would have them do.
    fn fill_by_threes(self, rows: &[[u64; 3]], taken: Taken) -> u64 {
        let [[first, second, third], ref below @ ..] = *rows else { return 1 };
        let diagonals = self.diagonals;
        let rest = |taken| if below.is_empty() { 1 } else { self.fill_by_threes(below, taken) };
        taken.try_each(first, diagonals, |taken| {
            taken.try_each(second, diagonals, |taken| taken.try_each(third, diagonals, rest))
        })
    }
}
