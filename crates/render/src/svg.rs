//! A drawing as SVG. Layers stand side by side.

use std::collections::BTreeMap;

use dlx_grid::plane::{Geometry, Point};
use dlx_grid::transform::point;

use super::drawing::{Drawing, Ink};
use crate::colour::LINE;
use crate::figure::{ANSWER, BOLD, DASHED, Figure, GIVEN, PLAIN, ROUND, fit, polyline};

const LAYER_GAP: f64 = 1.0;

impl Drawing {
    pub(super) fn to_figure(&self) -> Figure {
        self.in_row(&vec![Figure::default(); self.board.layers()])
    }

    /// The layers, each under its figure. Those of a box are numbered, and show its pieces built up that far.
    pub(super) fn in_row(&self, figures: &[Figure]) -> Figure {
        let (geometry, mut solids) = (Geometry::new(&self.board), self.solids().into_iter());
        let complete = |(layer, upper)| {
            let (mut figure, middle) =
                (self.layer_figure(geometry, layer), geometry.extent.x / 2.0);
            figure.place(upper, Point::default(), 1.0);
            if self.board.layers() > 1 {
                let title =
                    format!("layer {}{}", layer + 1, if layer == 0 { " (bottom)" } else { "" });
                let size = fit(&title, 0.36, 2.0 * middle + LAYER_GAP);
                figure.text(&title, Point::new(middle, figure.high.y + 0.4), size, PLAIN);
            }
            if let Some(solid) = solids.next() {
                let corner = Point::new(middle - solid.size().x / 2.0, figure.high.y + 0.4);
                figure.place(&solid, corner - solid.low, 1.0);
            }
            figure
        };
        Figure::row(figures.iter().enumerate().map(complete), LAYER_GAP)
    }

    pub(super) fn layer_figure(&self, geometry: Geometry<'_>, layer: usize) -> Figure {
        let mut figure = Figure::default();
        figure.include(geometry.extent);
        self.draw_tiles(geometry, layer, &mut figure);
        for cell in geometry.board.cells_of(layer).filter(|&cell| self[cell].ink != Ink::Faint) {
            let text = self.label(cell);
            let font = if self[cell].ink == Ink::Bold { GIVEN } else { ANSWER };
            figure.text(text, geometry.centre(cell), fit(text, 0.54, 0.76), font);
        }
        figure
    }

    /// One path for each colour keeps the file of a large board small.
    fn draw_tiles(&self, geometry: Geometry<'_>, layer: usize, figure: &mut Figure) {
        let mut fills = BTreeMap::<_, String>::new();
        let (mut outlines, mut seams) = (String::new(), String::new());
        for cell in geometry.board.cells_of(layer) {
            let polygon = polyline(geometry.corners_at(point(cell))) + "z";
            *fills.entry(self[cell].ground).or_default() += &polygon;
            for side in geometry.sides(cell) {
                let is_joined =
                    side.beyond.is_some_and(|other| self[other].area == self[cell].area);
                // The earlier of two cells draws the side between them.
                match (side.neighbour.map(|other| other > cell), is_joined) {
                    (None, false) if !self.has_frame => {}
                    (None | Some(true), false) => outlines += &polyline(side.ends),
                    (None, true) => seams += &polyline(side.ends),
                    _ => {}
                }
            }
        }
        let thin = format!(r#"stroke="{LINE}" stroke-width=".02" stroke-opacity=".45""#);
        for (ground, data) in fills {
            figure.path(&data, format_args!(r#"fill="{}" {thin}"#, ground.colour()));
        }
        figure.stroke(&seams, LINE, 0.04, DASHED);
        figure.stroke(&outlines, LINE, BOLD, ROUND);
    }
}
