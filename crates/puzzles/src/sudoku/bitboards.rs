//! The exact-cover search of a 9×9 sudoku, with the live options of each value in one word.
//!
//! Building a model takes longer than solving most such sudokus. Here cell (r, c) is bit 10 r + c; the
//! tenth bit of a row stops borrows, so that one subtraction looks at all nine rows. A filled cell
//! keeps the bit of its value and no other.

use super::{Entry, Sudoku};

/// Hard puzzles take a few hundred nodes. Past this many, the core's restarts and limits are worth
/// their cost.
const MOST_NODES: u32 = 20_000;

const fn every(stride: u32, times: u32) -> u128 {
    if times == 0 { 0 } else { 1 | every(stride, times - 1) << stride }
}

const ROW: u128 = every(1, 9);
const COLUMN: u128 = every(10, 9);
const GUARDS: u128 = COLUMN << 9;
const BOX: u128 = every(1, 3) * every(10, 3);
const BOX_CORNERS: u128 = every(3, 3) * every(30, 3);

/// The other cells of each cell's row, column and box.
static PEERS: [u128; 90] = {
    let (mut peers, mut bit) = ([0; 90], 0);
    while bit < 90 {
        let (row, column) = (bit / 10, bit % 10);
        let block = BOX << (row / 3 * 30 + column / 3 * 3);
        peers[bit] = (ROW << (10 * row) | COLUMN << column | block) & !(1 << bit);
        bit += 1;
    }
    peers
};

fn bits(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// Adds three tallies that lie `stride` bits apart. A tally is (at least one, at least two).
fn fold((one, two): (u128, u128), stride: u32) -> (u128, u128) {
    let (second, third) = (one >> stride, one >> (2 * stride));
    let pairs = one & second | (one | second) & third;
    (one | second | third, two | two >> stride | two >> (2 * stride) | pairs)
}

/// The cells that are alone in their row, column or box; `None` if one of those has no cell.
fn lone_cells(cells: u128) -> Option<u128> {
    let borrowed = (cells | GUARDS) - COLUMN;
    let lone_rows = !((cells & borrowed | GUARDS) - COLUMN) & GUARDS;
    let triples = fold((cells, 0), 10);
    let (columns, boxes) = (fold(triples, 30), fold(triples, 1));
    let lacking = !borrowed & GUARDS | !columns.0 & ROW | !boxes.0 & BOX_CORNERS;
    let lone = (lone_rows - (lone_rows >> 9))
        | ((!columns.1 & ROW) * COLUMN)
        | ((!boxes.1 & BOX_CORNERS) * BOX);
    (lacking == 0).then_some(cells & lone)
}

#[derive(Clone, Copy)]
struct State {
    cells_of: [u128; 9],
    open: u128,
}

impl State {
    /// Puts a value into cells that are open to it. `None` if two of them clash.
    fn fill(&mut self, value: usize, cells: u128) -> Option<()> {
        let seen = bits(cells).fold(0, |seen, bit| seen | PEERS[bit]);
        let own = self.cells_of[value] & !seen;
        self.cells_of = self.cells_of.map(|others| others & !cells);
        self.cells_of[value] = own;
        self.open &= !cells;
        (cells & seen == 0).then_some(())
    }

    /// Makes all forced moves, and gives the cells that have two values left. `None` at a dead end.
    fn settle(&mut self) -> Option<u128> {
        loop {
            let (mut one, mut two, mut three) = (0, 0, 0);
            for cells in self.cells_of {
                (one, two, three) = (one | cells, two | one & cells, three | two & cells);
            }
            if self.open & !one != 0 {
                return None;
            }
            let before = self.open;
            for value in 0..9 {
                let cells = self.cells_of[value];
                let forced = (cells & !two | lone_cells(cells)?) & self.open;
                if forced != 0 {
                    self.fill(value, forced)?;
                }
            }
            if self.open == before {
                return Some(two & !three);
            }
        }
    }

    /// Adds solutions to `found` until it has `most`. The result is `None` if the nodes ran out.
    fn search(mut self, most: usize, nodes: &mut u32, found: &mut Vec<Self>) -> Option<()> {
        *nodes = nodes.checked_sub(1)?;
        let Some(pairs) = self.settle() else { return Some(()) };
        // The search branches on the cell with the most open peers, because filling it forces the most moves.
        let choices = bits(if pairs != 0 { pairs } else { self.open });
        let Some(bit) = choices.max_by_key(|&bit| (PEERS[bit] & self.open).count_ones()) else {
            found.push(self);
            return Some(());
        };
        for value in (0..9).filter(|&value| self.cells_of[value] >> bit & 1 == 1) {
            let mut next = self;
            if found.len() < most && next.fill(value, 1 << bit).is_some() {
                next.search(most, nodes, found)?;
            }
        }
        Some(())
    }
}

impl Sudoku {
    /// Up to `most` solutions of the [`problem`](Self::problem), found without building it. `None` if
    /// the boxes are not 3×3, or if this would take more than a few milliseconds.
    pub fn solutions_by_shortcut(&self, most: usize) -> Option<Vec<Vec<Entry>>> {
        if self.box_sides() != (3, 3) {
            return None;
        }
        let mut given = [0; 10];
        for Entry { row, column, value } in self.entries() {
            given[usize::from(value)] |= 1 << (10 * row + column);
        }
        let mut state = State { cells_of: [ROW * COLUMN; 9], open: ROW * COLUMN };
        for (entry, excluded) in self.entries().zip(&self.excluded) {
            for (value, cells) in (1..).zip(&mut state.cells_of) {
                *cells &= !(u128::from(excluded >> value & 1) << (10 * entry.row + entry.column));
            }
        }
        let mut found = Vec::new();
        if most > 0 && (0..9).all(|value| state.fill(value, given[value + 1]).is_some()) {
            state.search(most, &mut { MOST_NODES }, &mut found)?;
        }
        let entries = |solved: &State| {
            let mut entries = Vec::with_capacity(81);
            for (value, cells) in (1..).zip(solved.cells_of) {
                let entry = |bit| Entry { row: bit as u8 / 10, column: bit as u8 % 10, value };
                entries.extend(bits(cells & given[0]).map(entry));
            }
            entries
        };
        Some(found.iter().map(entries).collect())
    }
}
