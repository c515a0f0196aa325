//! A solution as a grid of tiles, which can be written as plain text, in colour, or as SVG.

use std::ops::Index;
use std::sync::Arc;

use dlx_grid::{Board, Cell, Lattice};

use super::labels::Labels;

#[derive(Clone, Debug)]
pub(super) struct Drawing {
    pub board: Arc<Board>,
    /// Whether the areas are pieces of several cells.
    pub has_shapes: bool,
    /// The tiles are in reading order.
    pub tiles: Vec<Tile>,
    pub labels: Arc<Labels>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    /// An index from [`Drawing::add_label`].
    pub label: u32,
    pub ink: Ink,
    pub ground: Ground,
    /// An outline runs between tiles of different areas.
    pub area: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ink {
    /// The label is only there for text, which has no outlines.
    Faint,
    Plain,
    Bold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ground {
    Blocked,
    Light,
    Dark,
    /// The answer is that the cell is inked in.
    Shaded,
    Hue(u8),
}

/// The hues are pale enough for black text. Each has red, green and blue from 0 to 5, as in a
/// terminal's colour cube.
#[rustfmt::skip]
const HUES: [[u8; 3]; 18] = [
    [5, 2, 2], [2, 4, 5], [5, 5, 2], [2, 4, 2], [4, 3, 5], [5, 3, 1], [2, 5, 4], [5, 3, 4], [3, 4, 0],
    [2, 2, 5], [4, 3, 2], [1, 3, 3], [4, 2, 4], [4, 5, 3], [1, 3, 5], [5, 4, 0], [4, 1, 1], [3, 3, 4],
];

impl Ground {
    pub fn hue(number: usize) -> Self {
        Self::Hue((number % HUES.len()) as u8)
    }

    pub fn cube(self) -> [u8; 3] {
        match self {
            Self::Blocked => [1, 1, 1],
            Self::Light => [5, 5, 5],
            Self::Dark => [4, 4, 4],
            Self::Shaded => [1, 2, 4],
            Self::Hue(hue) => HUES[usize::from(hue)],
        }
    }
}

pub(super) const EMPTY: u32 = 0;
const BLOCKED: u32 = 1;

impl Drawing {
    /// A chequered board with nothing on it.
    pub fn new(board: &Board, blocked: &str) -> Self {
        let tile =
            Tile { label: BLOCKED, ink: Ink::Faint, ground: Ground::Blocked, area: u32::MAX };
        let tiles = vec![tile; board.cell_count()];
        let mut drawing =
            Self { board: board.clone().into(), has_shapes: false, tiles, labels: Arc::default() };
        drawing.add_label(".");
        drawing.add_label(blocked);
        for cell in board.free_cells() {
            let is_light = match board.lattice() {
                Lattice::Square => (cell.row() + cell.column() + cell.layer()).is_multiple_of(2),
                Lattice::Hex => !(cell.row() + 2 * cell.column()).is_multiple_of(3),
                _ => true,
            };
            let ground = if is_light { Ground::Light } else { Ground::Dark };
            *drawing.tile(cell) = Tile { label: EMPTY, ground, area: 0, ..tile };
        }
        drawing
    }

    pub fn add_label(&mut self, text: impl ToString) -> u32 {
        Arc::make_mut(&mut self.labels).add(text.to_string())
    }

    /// Takes away chequering and hues.
    pub fn whiten(&mut self) {
        let free = self.tiles.iter_mut().filter(|tile| tile.ground != Ground::Blocked);
        free.for_each(|tile| tile.ground = Ground::Light);
    }

    pub fn tile(&mut self, cell: Cell) -> &mut Tile {
        let index = self.board.index(cell);
        &mut self.tiles[index]
    }

    /// Visits the labels of the tiles that share a side with a cell.
    pub fn for_labels_around(&self, cell: Cell, mut visit: impl FnMut(u32)) {
        if !self.board.is_plain() {
            return self.board.neighbours(cell).for_each(|other| visit(self[other].label));
        }
        // Strides are faster, and a long listing spends much of its time here.
        let ([rows, columns, layers], index) = (self.board.sides(), self.board.index(cell));
        let mut along = |position: usize, side: usize, stride: usize| {
            if position > 0 {
                visit(self.tiles[index - stride].label);
            }
            if position + 1 < side {
                visit(self.tiles[index + stride].label);
            }
        };
        along(cell.row(), rows, columns);
        along(cell.column(), columns, 1);
        along(cell.layer(), layers, rows * columns);
    }

    pub fn layers(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.board.rows() * self.board.columns())
    }
}

impl Index<Cell> for Drawing {
    type Output = Tile;

    fn index(&self, cell: Cell) -> &Tile {
        &self.tiles[self.board.index(cell)]
    }
}
