//! Counts on the cells of a board, or on the joins between neighbours. Layers stand side by side.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use dlx::Count;
use dlx_grid::plane::{Geometry, Point};
use dlx_grid::transform::{Point as Position, point};
use dlx_grid::{Board, Cell};
use svg::node::element::{Group, Path};

use super::panel::{Panel, text};
use super::scale::{Scale, colour, ink};
use crate::path::{grid_lines, polyline, push_run, push_side};

/// A cell has this many pixels, unless the grid would then be longer than `LONGEST_SIDE`.
const CELL_SIZE: f64 = 40.0;
const LONGEST_SIDE: f64 = 1000.0;
/// Smaller cells than these have no room for a percentage, or for lines between them.
const SIZE_FOR_TEXT: f64 = 30.0;
const SIZE_FOR_LINES: f64 = 8.0;
/// Texts are placed in hundredths of a cell, since renderers round very small fonts badly.
const UNIT: f64 = 100.0;

#[derive(Clone)]
pub(super) struct Grid {
    board: Board,
    /// The rows and columns of the areas that are outlined.
    box_sides: (usize, usize),
    /// The cells are in reading order, and a blocked one has no count.
    cells: Vec<Option<Count>>,
    /// The key is a cell and where its neighbour is, which may be beyond an edge that wraps.
    joins: BTreeMap<(Cell, Position), Count>,
}

impl Grid {
    fn blocked(board: Board) -> Self {
        let (cells, whole) = (board.cell_count(), usize::MAX);
        Self { board, box_sides: (whole, whole), cells: vec![None; cells], joins: BTreeMap::new() }
    }

    pub fn new(board: &Board) -> Self {
        let mut grid = Self::blocked(board.clone());
        board.free_cells().for_each(|cell| grid.add(cell, &Count::default()));
        grid
    }

    /// Counts past the most cells of a board are left out.
    pub fn in_rows(counts: &[Count], columns: usize) -> Self {
        let rows = counts.len().div_ceil(columns).min(dlx_grid::MAX_CELLS / columns);
        let mut grid = Self::blocked(Board::new(rows, columns).expect("there are some counts"));
        grid.cells.iter_mut().zip(counts).for_each(|(cell, count)| *cell = Some(count.clone()));
        grid
    }

    pub fn with_boxes(self, box_sides: (usize, usize)) -> Self {
        Self { box_sides, ..self }
    }

    pub fn add(&mut self, cell: Cell, count: &Count) {
        let index = self.board.index(cell);
        *self.cells[index].get_or_insert_default() += count;
    }

    /// Adds the count to each pair of neighbours among these cells.
    pub fn join(&mut self, cells: &[Cell], count: &Count) {
        let members = HashSet::<_>::from_iter(cells);
        for &cell in cells {
            let order = |[row, column, layer]: Position| [layer, row, column];
            for next in self.board.layout().around(point(cell)) {
                let is_member =
                    self.board.at(next).is_some_and(|of| of != cell && members.contains(&of));
                if is_member && order(next) > order(point(cell)) {
                    *self.joins.entry((cell, next)).or_default() += count;
                }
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
        let geometry = Geometry::new(&self.board);
        let Point { x: width, y: height } = geometry.extent();
        let across = self.board.layers() as f64 * (width + 1.0) - 1.0;
        let size = (LONGEST_SIDE / across.max(height)).min(CELL_SIZE);
        let mut chart = Group::new().set("transform", format!("scale({size})"));
        for layer in 0..self.board.layers() {
            let shift = format!("translate({})", layer as f64 * (width + 1.0));
            chart = chart.add(self.layer(geometry, layer, &scale, size).set("transform", shift));
        }
        Panel::new(title, chart, ((across * size).ceil() as _, (height * size).ceil() as _), &scale)
    }

    /// `size` is the pixels of a cell.
    fn layer(&self, geometry: Geometry<'_>, layer: usize, scale: &Scale, size: f64) -> Group {
        let lines = |data, width: f64| {
            let path = Path::new().set("d", data).set("stroke", "#222").set("stroke-width", width);
            path.set("stroke-linecap", "round")
        };
        let mut group = self.fills(geometry, layer, scale).fold(Group::new(), Group::add);
        if size >= SIZE_FOR_LINES {
            group = group.add(lines(grid_lines(geometry, layer), 0.02).set("opacity", 0.3));
        }
        let (mut borders, mut texts) = (String::new(), Group::new());
        let area = |cell: Cell| (cell.row() / self.box_sides.0, cell.column() / self.box_sides.1);
        for cell in geometry.board.cells_of(layer) {
            let is_border = |other| area(other) > area(cell);
            let sides = geometry.sides(cell).filter(|side| side.neighbour.is_none_or(is_border));
            sides.for_each(|side| push_side(geometry, side, &mut borders));
            let count =
                self.cells[self.board.index(cell)].as_ref().filter(|count| !count.is_zero());
            if let Some(count) = count.filter(|_| size >= SIZE_FOR_TEXT) {
                let Point { x, y } = (geometry.centre(cell) + Point::new(0.0, 0.1)) * UNIT;
                let percentage = text(&scale.percentage(count), x as usize, y as usize);
                texts = texts.add(percentage.set("fill", ink(scale.level(count))));
            }
        }
        let texts = texts.set("transform", format!("scale({})", 1.0 / UNIT));
        group
            .add(lines(borders, 2.0 / size))
            .add(texts.set("text-anchor", "middle").set("font-size", 28))
    }

    /// One path for each colour keeps the file of a large board small.
    fn fills(
        &self,
        geometry: Geometry<'_>,
        layer: usize,
        scale: &Scale,
    ) -> impl Iterator<Item = Path> {
        let mut paths = BTreeMap::<_, String>::new();
        for cell in geometry.board.cells_of(layer) {
            let level = self.cells[self.board.index(cell)].as_ref().map(|count| scale.level(count));
            push_run(geometry, cell, 1, paths.entry(level).or_default());
        }
        let first = |layer| (Cell::new(0, 0).on_layer(layer), [i32::MIN; 3]);
        for (&(cell, next), count) in self.joins.range(first(layer)..first(layer + 1)) {
            let (path, centre) =
                (paths.entry(Some(scale.level(count))).or_default(), geometry.centre(cell));
            let step = geometry.at(next) - centre;
            if next[2] as usize > layer {
                let start = centre + step * 0.4 - Point::new(0.14, 0.0);
                let _ = write!(path, "M{start}a.14 .14 0 0 0 .28 0a.14 .14 0 0 0 -.28 0z");
                continue;
            }
            let corners = [(0.15, -0.15), (0.85, -0.15), (0.85, 0.15), (0.15, 0.15)];
            *path += &polyline(
                corners.map(|(along, aside)| centre + step * along + step.normal() * aside),
            );
        }
        paths.into_iter().filter(|&(level, _)| level != Some(0)).map(|(level, data)| {
            Path::new().set("d", data).set("fill", level.map_or("#8a949e".into(), colour))
        })
    }
}
