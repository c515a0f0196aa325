//! Where the clues of a line or a cell stand in a picture.

use dlx_grid::Cell;
use dlx_grid::layout::{Direction, Layout};
use dlx_grid::plane::{Geometry, Point};
use dlx_grid::transform::{Point as Position, cell, point};
use dlx_puzzles::clues::Form;

/// Where a small text starts in the top left of a cell, and how wide it may be.
pub(crate) fn corner_text(geometry: Geometry<'_>, cell: Cell) -> (Point, f64) {
    let room = if geometry.is_square() { 0.84 } else { 0.66 };
    (geometry.centre(cell) + Point::new(-room / 2.0, -0.3), room)
}

/// The position before a cell on the line of this form, or with `is_reversed` the one after it.
pub(super) fn before(
    geometry: Geometry<'_>,
    form: Form,
    from: Position,
    is_reversed: bool,
) -> Position {
    let direction = match form {
        Form::Row | Form::RowSegment => Direction::Row,
        Form::Diagonal => Direction::Diagonal,
        _ => Direction::Column,
    };
    let step = if is_reversed { Layout::after } else { Layout::before };
    // A long diagonal of squares is known by its first cell.
    let corner = [from[0] - 1, from[1] + if from[1] == 0 { -1 } else { 1 }, from[2]];
    step(geometry.board.layout(), from, direction).unwrap_or(corner)
}

/// Whether the clues of such lines stand after their ends. They do on hexagons and triangles, so that
/// the three directions share no margin.
pub(super) fn is_reversed(geometry: Geometry<'_>, form: Form) -> bool {
    form == Form::Column && !geometry.is_square()
}

/// Where the line through a cell meets the margin with its clues, and the step that leads out into the margin.
pub(super) fn margin(geometry: Geometry<'_>, form: Form, through: Cell) -> (Point, Point) {
    let back = |&from: &Position| before(geometry, form, from, is_reversed(geometry, form));
    let mut edge = point(through);
    while geometry.board.contains(cell(back(&edge))) {
        edge = back(&edge);
    }
    let (inside, outside) = (geometry.at(edge), geometry.at(back(&edge)));
    // A line of triangles zigzags, so it takes two steps to show its direction.
    let outwards = match geometry.is_square() {
        true => outside - inside,
        false => (geometry.at(back(&back(&edge))) - inside).unit(),
    };
    ((inside + outside) * 0.5, outwards)
}
