//! The clues of rows, columns and diagonals, each before the start of its line.

use dlx_grid::Cell;
use dlx_grid::layout::{Direction, Layout};
use dlx_grid::plane::{Geometry, Point};
use dlx_grid::transform::{Point as Position, cell, point};
use dlx_puzzles::clues::{Clues, Form};

use super::wording;
use crate::figure::{Figure, GIVEN, fit, polyline, width};

const SIZE: f64 = 0.48;
/// The distance from the edge of the board to the first clue.
const START: f64 = 0.12;

pub(super) fn draw(geometry: Geometry<'_>, clues: &Clues, layers: &mut [Figure]) {
    // A thin line shows that a long diagonal of squares has a condition.
    for cells in clues.diagonals.iter().filter(|_| geometry.is_square()) {
        let line = polyline(cells.iter().map(|&cell| geometry.centre(cell)));
        layers[cells[0].layer()].stroke(&line, "#bbb", 0.03, "");
    }
    for form in [Form::Row, Form::Column, Form::Diagonal] {
        // A quota lists only the free cells, and so may start later than a rule on the same line.
        let lines = wording::texts(&clues.groups, |clue| {
            (clue.form == form).then(|| edge(geometry, form, clue.cells[0]))
        });
        let is_upright = form == Form::Column && geometry.is_square();
        let widths = lines.values().flatten().map(|text| width(text, SIZE));
        let pitch = if is_upright { SIZE } else { widths.fold(SIZE - 0.1, f64::max) } + 0.16;
        for (edge, mut texts) in lines {
            let (start, step) = margin(geometry, form, edge);
            if !is_reversed(geometry, form) {
                texts.reverse();
            }
            for (place, text) in texts.iter().enumerate() {
                let at = start + step * (START + pitch * (place as f64 + 0.5));
                let size = if is_upright { fit(text, SIZE, 0.8) } else { SIZE };
                layers[edge.layer()].text(text, at, size, GIVEN);
            }
        }
    }
}

/// Whether the clues of such lines stand after their ends. They do on hexagons and triangles, so that
/// the three directions share no margin.
fn is_reversed(geometry: Geometry<'_>, form: Form) -> bool {
    form == Form::Column && !geometry.is_square()
}

/// The next position on a line of this form, towards its clue.
pub(super) fn outwards(geometry: Geometry<'_>, form: Form, from: Position) -> Position {
    let direction = match form {
        Form::Row | Form::RowSegment => Direction::Row,
        Form::Diagonal => Direction::Diagonal,
        _ => Direction::Column,
    };
    let step = if is_reversed(geometry, form) { Layout::after } else { Layout::before };
    // A long diagonal of squares is known by its first cell.
    let corner = [from[0] - 1, from[1] + if from[1] == 0 { -1 } else { 1 }, from[2]];
    step(geometry.board.layout(), from, direction).unwrap_or(corner)
}

/// The cell that is next to the clues of the line through a cell.
fn edge(geometry: Geometry<'_>, form: Form, mut through: Cell) -> Cell {
    let next = |from| cell(outwards(geometry, form, point(from)));
    while geometry.board.contains(next(through)) {
        through = next(through);
    }
    through
}

/// Where a line leaves the board from its edge cell, and the step that leads out into the margin.
fn margin(geometry: Geometry<'_>, form: Form, edge: Cell) -> (Point, Point) {
    let beyond = outwards(geometry, form, point(edge));
    let (inside, outside) = (geometry.centre(edge), geometry.at(beyond));
    // A line of triangles zigzags, so it takes two steps to show its direction.
    let step = match geometry.is_square() {
        true => outside - inside,
        false => (geometry.at(outwards(geometry, form, beyond)) - inside).normalize(),
    };
    ((inside + outside) * 0.5, step)
}
