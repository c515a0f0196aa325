//! The data of SVG paths around the cells of a board and between them.

use std::fmt::Write;

use dlx_grid::Cell;
use dlx_grid::plane::{Geometry, Point, Side};
use dlx_grid::transform::point;

/// The data of a path through some points.
pub(super) fn polyline(points: impl IntoIterator<Item = Point>) -> String {
    let command = |(number, point)| format!("{}{point}", if number == 0 { 'M' } else { 'L' });
    points.into_iter().enumerate().map(command).collect()
}

/// Appends the path around some cells that follow each other in a row.
pub(super) fn push_run(geometry: Geometry<'_>, first: Cell, length: usize, path: &mut String) {
    if geometry.is_square() {
        let _ = write!(path, "M{} {}h{length}v1h-{length}z", first.column(), first.row());
        return;
    }
    let [row, column, layer] = point(first);
    for column in column..column + length as i32 {
        *path += &(polyline(geometry.corners_at([row, column, layer])) + "z");
    }
}

/// Appends the path of a side.
pub(super) fn push_side(geometry: Geometry<'_>, side: Side, path: &mut String) {
    let [from, to] = side.ends;
    let (start, axis) = (from.min(to), if from.y == to.y { 'h' } else { 'v' });
    let _ = match geometry.is_square() {
        true => write!(path, "M{} {}{axis}1", start.x as usize, start.y as usize),
        false => write!(path, "M{from}L{to}"),
    };
}

/// The path of the lines between the cells of a layer.
pub(super) fn grid_lines(geometry: Geometry<'_>, layer: usize) -> String {
    let ([rows, columns, _], mut path) = (geometry.board.sides(), String::new());
    if geometry.is_square() {
        let across = (1..rows).map(|y| format!("M0 {y}h{columns}"));
        return across.chain((1..columns).map(|x| format!("M{x} 0v{rows}"))).collect();
    }
    for cell in geometry.board.cells_of(layer) {
        let inner = geometry.sides(cell).filter(|side| side.neighbour > Some(cell));
        inner.for_each(|side| push_side(geometry, side, &mut path));
    }
    path
}
