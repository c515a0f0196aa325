//! Links, tiles and signs as SVG.

use dlx_grid::Cell;
use dlx_grid::plane::{Geometry, Point};
use dlx_grid::transform::point;

use super::{CELL_RING, Lines, Sign};
use crate::colour::{Ground, LINE};
use crate::figure::{DASHED, Figure, GIVEN, ROUND, fit, polyline};

const INK: &str = "#1a3fa0";
/// The links between the same two points lie side by side within this width.
const BUNDLE: f64 = 0.4;

impl Lines<'_> {
    /// Draws on the figure of each layer. A dot marks where a link leaves its layer.
    pub fn draw(&self, layers: &mut [Figure]) {
        let labels = self.clues.side_labels();
        self.tiles
            .iter()
            .for_each(|(cell, sides)| draw_tile(self.cells, *cell, sides, &labels, &mut layers[0]));
        if self.points.are_corners {
            let corners =
                self.puzzle.board().free_cells().flat_map(|of| self.cells.corners_at(point(of)));
            let dots = String::from_iter(corners.map(|corner| polyline([corner]) + "h0"));
            layers[0].stroke(&dots, LINE, 0.13, ROUND);
        }
        for &(link, copies) in self.links.values() {
            let (colour, width, style) =
                if copies == 0 { ("#999", 0.05, DASHED) } else { (INK, 0.11, ROUND) };
            for (layer, [from, to]) in self.points.segments(link) {
                if link.step[2] != 0 && copies > 0 {
                    layers[layer].disc(from, 0.15, &format!(r#"fill="{INK}""#));
                }
                let across =
                    Point::new(from.y - to.y, to.x - from.x).try_normalize().unwrap_or_default();
                for copy in 0..copies.max(1) {
                    let shift =
                        across * (BUNDLE * ((copy as f64 + 0.5) / copies.max(1) as f64 - 0.5));
                    layers[layer].stroke(
                        &polyline([from + shift, to + shift]),
                        colour,
                        width,
                        style,
                    );
                }
            }
        }
        for Sign { layer, at, text, ring } in &self.signs {
            let (figure, radius) = (&mut layers[*layer], ring.unwrap_or(CELL_RING));
            ring.inspect(|&radius| figure.ring(*at, radius, "#fff"));
            figure.text(text, *at, fit(text, 1.35 * radius, 1.7 * radius), GIVEN);
        }
    }
}

/// Draws a tile as a wedge for each side, in the hue of that side's place among all the `labels`.
pub(crate) fn draw_tile(
    geometry: Geometry<'_>,
    cell: Cell,
    sides: &[impl AsRef<str>],
    labels: &[&str],
    figure: &mut Figure,
) {
    let (centre, mut outline) = (geometry.centre(cell), Vec::new());
    for (side, label) in geometry.sides(cell).zip(sides.iter().map(AsRef::as_ref)) {
        let ([from, to], hue) = (side.ends, Ground::hue(labels.binary_search(&label).unwrap_or(0)));
        let wedge = polyline([centre, from, to]) + "z";
        figure.path(
            &wedge,
            format_args!(r##"fill="{}" stroke="#888" stroke-width=".015""##, hue.colour()),
        );
        figure.text(
            label,
            centre + ((from + to) * 0.5 - centre) * 0.65,
            fit(label, 0.26, 0.4),
            GIVEN,
        );
        outline.push(from);
    }
    figure.stroke(&(polyline(outline) + "z"), LINE, 0.05, "");
}
