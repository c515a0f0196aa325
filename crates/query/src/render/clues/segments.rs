//! The clues of segments, in the blocked cell before each. A diagonal parts the clue of the row
//! from that of the column.

use std::collections::BTreeMap;

use dlx_puzzles::plumbing::{Form, GroupClue};

use super::wording::Wording;
use crate::render::drawing::Ground;
use crate::render::figure::{Figure, REVERSED, fit};
use crate::render::geometry::Geometry;
use crate::render::point::polyline;
use crate::render::svg::{BOLD, LINE, colour};

pub(super) fn draw(geometry: Geometry, clues: &[&GroupClue], layers: &mut [Figure]) {
    let forms = [Form::RowSegment, Form::ColumnSegment];
    let wording = Wording::new(clues.iter().copied().filter(|of| forms.contains(&of.form)), true);
    let blocked =
        format!(r#"fill="{}" stroke="{LINE}" stroke-width="{BOLD}""#, colour(Ground::Blocked));
    for form in forms {
        let mut texts = BTreeMap::<_, Vec<_>>::new();
        for clue in clues.iter().filter(|clue| clue.form == form) {
            wording
                .text(clue)
                .into_iter()
                .for_each(|of| texts.entry(clue.cells[0]).or_default().push(of));
        }
        for (cell, texts) in texts {
            let ((first, step), figure) = (geometry.line(form, cell), &mut layers[cell.layer()]);
            let (centre, text) = (geometry.centre(cell) - step, texts.join(" "));
            let corners = Vec::from_iter(geometry.corners(cell).map(|corner| corner - step));
            if first == cell {
                // A segment at the edge gets a blocked cell in the margin.
                figure.path(&(polyline(corners.iter().copied()) + "z"), &blocked);
                corners.iter().for_each(|&corner| figure.include(corner));
            }
            let diagonal = [1.0, -1.0].map(|sign| centre + (corners[0] - centre) * (0.93 * sign));
            figure.stroke(&polyline(diagonal), "#fff", 0.03, "");
            figure.text(&text, centre + geometry.half(form), fit(&text, 0.34, 0.46), REVERSED);
        }
    }
}
