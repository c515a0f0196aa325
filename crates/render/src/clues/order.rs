//! Groups whose values increase: a sign between two neighbours, and otherwise a line from a bulb.

use dlx_grid::plane::{Geometry, Point, Side};
use dlx_puzzles::Condition;
use dlx_puzzles::clues::GroupClue;

use crate::figure::{Figure, GIVEN};
use crate::path::polyline;

pub(super) fn draw(geometry: Geometry<'_>, clues: &[&GroupClue], layers: &mut [Figure]) {
    for clue in clues.iter().filter(|clue| *clue.condition == Condition::Increasing) {
        let (first, cells) = (clue.cells[0], &clue.cells);
        if let [_, second] = cells[..]
            && let Some(side) = geometry.shared_side(first, second)
        {
            draw_sign(side, &mut layers[first.layer()]);
            continue;
        }
        layers[first.layer()].disc(geometry.centre(first), 0.36, r##"fill="#ccc""##);
        for part in cells.chunk_by(|a, b| a.layer() == b.layer()) {
            // The first point comes twice, so that a part of one cell is a dot.
            let line = polyline(part[..1].iter().chain(part).map(|&cell| geometry.centre(cell)));
            let round = r#" stroke-linecap="round" stroke-linejoin="round""#;
            layers[part[0].layer()].stroke(&line, "#ccc", 0.26, round);
        }
    }
}

/// Draws `<` or `>` on a side of the cell with the smaller value.
fn draw_sign(Side { ends: [from, to], .. }: Side, figure: &mut Figure) {
    let (middle, to_greater) = ((from + to) * 0.5, (from - to).normal());
    let (sign, along) =
        if to_greater.x < -0.01 { (">", to_greater * -1.0) } else { ("<", to_greater) };
    let (angle, Point { x, y }) =
        (along.y.atan2(along.x).to_degrees().round() as i32, middle * 100.0);
    let turn = if angle == 0 {
        String::new()
    } else {
        format!(r#" transform="rotate({angle} {x:.0} {y:.0})""#)
    };
    figure.disc(middle, 0.2, r##"fill="#fff""##);
    figure.text(sign, middle - Point::new(0.0, 0.015), 0.44, &format!("{GIVEN}{turn}"));
}
