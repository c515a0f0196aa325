//! Groups whose values increase: a sign between two neighbours, and otherwise a line from a bulb.

use dlx_grid::plane::{Geometry, Point, Side};
use dlx_puzzles::Condition;
use dlx_puzzles::clues::GroupClue;

use crate::colour::LINE;
use crate::figure::{Figure, ROUND, polyline};

pub(super) fn draw(geometry: Geometry<'_>, clues: &[GroupClue], layers: &mut [Figure]) {
    for clue in clues.iter().filter(|clue| *clue.condition == Condition::Increasing) {
        let (first, cells) = (clue.cells[0], &clue.cells);
        if let [_, second] = cells[..]
            && let Some(side) = geometry.sides(first).find(|side| side.beyond == Some(second))
        {
            draw_sign(side, &mut layers[first.layer()]);
            continue;
        }
        layers[first.layer()].disc(geometry.centre(first), 0.36, r##"fill="#ccc""##);
        for part in cells.chunk_by(|a, b| a.layer() == b.layer()) {
            // The first point comes twice, so that a part of one cell is a dot.
            let line = polyline(part[..1].iter().chain(part).map(|&cell| geometry.centre(cell)));
            layers[part[0].layer()].stroke(&line, "#ccc", 0.26, ROUND);
        }
    }
}

/// Draws `<` or `>` on a side of the cell with the smaller value.
fn draw_sign(Side { ends: [from, to], .. }: Side, figure: &mut Figure) {
    let (middle, along) = ((from + to) * 0.5, (to - from).with_length(0.12));
    let to_greater = Point::new(to.y - from.y, from.x - to.x).with_length(0.1);
    let arms = [middle + to_greater + along, middle - to_greater, middle + to_greater - along];
    figure.disc(middle, 0.2, r##"fill="#fff""##);
    figure.stroke(&polyline(arms), LINE, 0.06, ROUND);
}
