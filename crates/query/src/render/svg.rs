//! A drawing as SVG. Layers stand side by side.

use std::collections::BTreeMap;

use dlx_chessboard::Cell;

use super::drawing::{Drawing, Ground, Ink, Tile};
use super::figure::{ANSWER, Figure, GIVEN, fit};
use super::geometry::Geometry;

pub(super) const LINE: &str = "#222";
pub(super) const BOLD: f64 = 0.07;
pub(super) const LAYER_GAP: f64 = 1.0;

pub(super) fn colour(ground: Ground) -> String {
    let [red, green, blue] =
        ground.cube().map(|level| [0, 95, 135, 175, 215, 255][usize::from(level)]);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl Drawing {
    pub(super) fn to_figure(&self) -> Figure {
        Figure::row((0..self.sides[2]).map(|layer| self.layer_figure(layer)), LAYER_GAP)
    }

    pub(super) fn layer_figure(&self, layer: usize) -> Figure {
        let ([rows, columns, _], geometry) = (self.sides, Geometry::new(self.sides));
        let tiles = &self.tiles[layer * rows * columns..][..rows * columns];
        let cell = |index: usize| Cell::new(index / columns, index % columns).on_layer(layer);
        let (mut figure, mut outlines) = (Figure::default(), String::new());
        figure.include(geometry.extent());
        for (ground, data) in fills(geometry, tiles.chunks(columns)) {
            figure.path(&data, format_args!(r#"fill="{}""#, colour(ground)));
        }
        for (cell, tile) in tiles.iter().enumerate().map(|(index, tile)| (cell(index), tile)) {
            // The earlier of two cells draws the side between them.
            let is_border = |other: Cell| {
                other > cell && self.get(other).is_some_and(|of| of.area != tile.area)
            };
            for side in geometry.sides(cell).filter(|side| side.neighbour.is_none_or(is_border)) {
                geometry.push_side(side, &mut outlines);
            }
            if tile.ink != Ink::Faint {
                let text = self.labels.text(tile.label);
                let font = if tile.ink == Ink::Bold { GIVEN } else { ANSWER };
                figure.text(text, geometry.centre(cell), fit(text, 0.6, 0.76), font);
            }
        }
        figure.stroke(&geometry.grid(), LINE, 0.02, r#" opacity="0.45""#);
        figure.stroke(&outlines, LINE, BOLD, r#" stroke-linecap="square""#);
        figure
    }
}

/// One path for each colour keeps the file of a large board small.
fn fills<'t>(
    geometry: Geometry,
    rows: impl Iterator<Item = &'t [Tile]>,
) -> BTreeMap<Ground, String> {
    let mut paths = BTreeMap::<Ground, String>::new();
    for (row, tiles) in rows.enumerate() {
        let mut column = 0;
        for run in tiles.chunk_by(|a, b| a.ground == b.ground) {
            let path = paths.entry(run[0].ground).or_default();
            geometry.push_run(Cell::new(row, column), run.len(), path);
            column += run.len();
        }
    }
    paths
}
