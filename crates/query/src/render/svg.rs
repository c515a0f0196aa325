//! A drawing as SVG, in units of one cell. Layers stand side by side.

use std::collections::BTreeMap;
use std::fmt::Write;

use svg::node::element::{Group, Path, Text};
use unicode_width::UnicodeWidthStr;

use super::drawing::{Drawing, Ground, Ink, Tile};

fn colour(ground: Ground) -> String {
    let [red, green, blue] =
        ground.cube().map(|level| [0, 95, 135, 175, 215, 255][usize::from(level)]);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn stroke(data: String, colour: &str, width: f64) -> Path {
    Path::new()
        .set("d", data)
        .set("stroke", colour)
        .set("stroke-width", width)
        .set("stroke-linecap", "square")
}

impl Drawing {
    /// Width and height.
    pub(super) fn extent(&self) -> (usize, usize) {
        let [rows, columns, layers] = self.sides;
        (layers * (columns + 1) - 1, rows)
    }

    pub(super) fn to_svg(&self) -> Group {
        let mut layers = Group::new();
        for (number, tiles) in self.layers().enumerate() {
            let layer = self.fills(tiles).fold(Group::new(), Group::add);
            let (inner, outer) = self.edges(tiles);
            let layer = layer
                .add(stroke(inner, "#222", 0.015).set("opacity", 0.3))
                .add(stroke(outer, "#222", 0.07));
            let shift = format!("translate({})", number * (self.sides[1] + 1));
            layers = layers.add(self.texts(tiles).fold(layer, Group::add).set("transform", shift));
        }
        layers
    }

    /// One path for each colour keeps the file of a large board small.
    fn fills(&self, tiles: &[Tile]) -> impl Iterator<Item = Path> {
        let mut paths = BTreeMap::<Ground, String>::new();
        for (y, row) in tiles.chunks(self.sides[1]).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a.ground == b.ground) {
                let _ = write!(
                    paths.entry(run[0].ground).or_default(),
                    "M{x} {y}h{0}v1h-{0}z",
                    run.len()
                );
                x += run.len();
            }
        }
        paths
            .into_iter()
            .map(|(ground, data)| Path::new().set("d", data).set("fill", colour(ground)))
    }

    /// The lines of the grid, and the outlines of the areas.
    fn edges(&self, tiles: &[Tile]) -> (String, String) {
        let [rows, columns, _] = self.sides;
        let across = (1..rows).map(|y| format!("M0 {y}h{columns}"));
        let grid = across.chain((1..columns).map(|x| format!("M{x} 0v{rows}"))).collect();
        let mut outlines = format!("M0 0h{columns}m0 0v{rows}m0 0H0m0 0V0");
        for (index, tile) in tiles.iter().enumerate() {
            let (x, y) = (index % columns, index / columns);
            if x > 0 && tiles[index - 1].area != tile.area {
                let _ = write!(outlines, "M{x} {y}v1");
            }
            if y > 0 && tiles[index - columns].area != tile.area {
                let _ = write!(outlines, "M{x} {y}h1");
            }
        }
        (grid, outlines)
    }

    fn texts(&self, tiles: &[Tile]) -> impl Iterator<Item = Text> {
        tiles.iter().enumerate().filter(|(_, tile)| tile.ink != Ink::Faint).map(|(index, tile)| {
            let label = self.labels.text(tile.label);
            // In hundredths of a cell, since renderers round very small fonts badly.
            let size = 60.min(120 / label.width().max(1));
            let (x, y) = (
                index % self.sides[1] * 100 + 50,
                index / self.sides[1] * 100 + 50 + size * 7 / 20,
            );
            let text = Text::new(label)
                .set("x", x)
                .set("y", y)
                .set("font-size", size)
                .set("transform", "scale(.01)");
            if tile.ink == Ink::Bold {
                text.set("font-weight", "bold")
            } else {
                text.set("fill", "#1a3fa0")
            }
        })
    }
}
