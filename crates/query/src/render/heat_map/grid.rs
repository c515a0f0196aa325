//! Counts on the cells of a board, or on the joins between neighbours. Layers stand side by side.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use dlx::Count;
use dlx_chessboard::{Board, Cell};
use svg::node::element::{Group, Path};

use super::panel::{Panel, text};
use super::scale::{Scale, colour, ink};

/// A cell has this many pixels, unless the grid would then be longer than `LONGEST_SIDE`.
const CELL_SIZE: usize = 40;
const LONGEST_SIDE: usize = 1000;
/// Smaller cells than these have no room for a percentage, or for lines between them.
const SIZE_FOR_TEXT: f64 = 30.0;
const SIZE_FOR_LINES: f64 = 8.0;
/// The units of the paths in one cell.
const UNIT: usize = 100;
/// The join of a cell to the next row, column and layer, as a path from the cell's corner.
const JOINS: [&str; 3] =
    ["m35 65h30v70h-30z", "m65 35h70v30h-70z", "m36 50a14 14 0 0 0 28 0a14 14 0 0 0 -28 0z"];

#[derive(Clone)]
pub(super) struct Grid {
    /// Rows, columns and layers.
    sides: [usize; 3],
    /// The rows and columns of the areas that are outlined.
    box_sides: (usize, usize),
    /// The cells are in reading order, and a blocked one has no count.
    cells: Vec<Option<Count>>,
    /// The key is the index of the first cell, and the axis along which the second follows it.
    joins: BTreeMap<(usize, usize), Count>,
}

impl Grid {
    fn blocked(sides @ [rows, columns, layers]: [usize; 3]) -> Self {
        let cells = vec![None; rows * columns * layers];
        Self { sides, box_sides: (rows, columns), cells, joins: BTreeMap::new() }
    }

    pub fn new(board: &Board) -> Self {
        let mut grid = Self::blocked([board.rows(), board.columns(), board.layers()]);
        board.free_cells().for_each(|cell| grid.add(cell, &Count::default()));
        grid
    }

    pub fn in_rows(counts: &[Count], columns: usize) -> Self {
        let mut grid = Self::blocked([counts.len().div_ceil(columns), columns, 1]);
        grid.cells.iter_mut().zip(counts).for_each(|(cell, count)| *cell = Some(count.clone()));
        grid
    }

    pub fn with_boxes(self, box_sides: (usize, usize)) -> Self {
        Self { box_sides, ..self }
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.layer() * self.sides[0] + cell.row()) * self.sides[1] + cell.column()
    }

    pub fn add(&mut self, cell: Cell, count: &Count) {
        let index = self.index(cell);
        *self.cells[index].get_or_insert_default() += count;
    }

    /// Adds the count to each pair of neighbours among these cells.
    pub fn join(&mut self, cells: &[Cell], count: &Count) {
        let point = |cell: &Cell| [cell.row(), cell.column(), cell.layer()];
        let points: HashSet<_> = cells.iter().map(point).collect();
        for (cell, axis) in cells.iter().flat_map(|cell| (0..3).map(move |axis| (cell, axis))) {
            let mut next = point(cell);
            next[axis] += 1;
            if points.contains(&next) {
                *self.joins.entry((self.index(*cell), axis)).or_default() += count;
            }
        }
    }

    pub fn has_joins(&self) -> bool {
        !self.joins.is_empty()
    }

    /// Whether each free cell has this count.
    pub fn is_everywhere(&self, count: &Count) -> bool {
        self.cells.iter().flatten().all(|own| own == count)
    }

    pub fn panel(&self, title: &str, solutions: &Count) -> Panel {
        let scale = Scale::new(self.cells.iter().flatten().chain(self.joins.values()), solutions);
        let [rows, columns, layers] = self.sides;
        let across = layers * (columns + 1) - 1;
        let size = (LONGEST_SIDE as f64 / across.max(rows) as f64).min(CELL_SIZE as f64);
        let mut chart = Group::new()
            .set("transform", format!("scale({})", size / UNIT as f64))
            .set("text-anchor", "middle")
            .set("font-size", 28);
        chart = self.fills(&scale).fold(chart, Group::add);
        if size >= SIZE_FOR_LINES {
            chart = chart.add(self.lines((1, 1)).set("stroke-width", 2).set("opacity", 0.3));
        }
        chart = chart.add(self.lines(self.box_sides).set("stroke-width", 2.0 * UNIT as f64 / size));
        for (index, count) in self.cells.iter().enumerate().filter(|_| size >= SIZE_FOR_TEXT) {
            if let Some(count) = count.as_ref().filter(|count| !count.is_zero()) {
                let (x, y) = self.corner(index);
                let percentage = text(&scale.percentage(count), x + UNIT / 2, y + 60);
                chart = chart.add(percentage.set("fill", ink(scale.level(count))));
            }
        }
        let pixels = |cells: usize| (cells as f64 * size).ceil() as usize;
        Panel::new(title, chart, (pixels(across), pixels(rows)), &scale)
    }

    fn corner(&self, index: usize) -> (usize, usize) {
        let [rows, columns, _] = self.sides;
        let layer = index / (rows * columns);
        ((layer * (columns + 1) + index % columns) * UNIT, index / columns % rows * UNIT)
    }

    /// One path for each colour keeps the file of a large board small.
    fn fills(&self, scale: &Scale) -> impl Iterator<Item = Path> {
        let (mut paths, square) =
            (BTreeMap::<_, String>::new(), format!("h{UNIT}v{UNIT}h-{UNIT}z"));
        let cells = self.cells.iter().enumerate().map(|(at, count)| (at, &*square, count.as_ref()));
        let joins = self.joins.iter().map(|(&(at, axis), count)| (at, JOINS[axis], Some(count)));
        for (index, shape, count) in cells.chain(joins) {
            let (level, (x, y)) = (count.map(|count| scale.level(count)), self.corner(index));
            if level != Some(0) {
                let _ = write!(paths.entry(level).or_default(), "M{x} {y}{shape}");
            }
        }
        paths.into_iter().map(|(level, data)| {
            Path::new().set("d", data).set("fill", level.map_or("#8a949e".into(), colour))
        })
    }

    /// The outlines of areas with these rows and columns.
    fn lines(&self, (box_rows, box_columns): (usize, usize)) -> Path {
        let [rows, columns, layers] = self.sides;
        let mut data = String::new();
        for left in (0..layers).map(|layer| layer * (columns + 1) * UNIT) {
            for row in (0..=rows).step_by(box_rows) {
                let _ = write!(data, "M{left} {}h{}", row * UNIT, columns * UNIT);
            }
            for column in (0..=columns).step_by(box_columns) {
                let _ = write!(data, "M{} 0v{}", left + column * UNIT, rows * UNIT);
            }
        }
        Path::new().set("d", data).set("stroke", "#222").set("stroke-linecap", "square")
    }
}
