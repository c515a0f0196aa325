//! A drawing as lines of text. The labels alone tell the solution, so the text reads the same without colour.

use std::io::Write;

use anstyle::{Ansi256Color, Style};
use dlx_grid::Lattice;
use dlx_grid::text::LAYER_BREAK;
use unicode_width::UnicodeWidthStr;

use super::drawing::{Drawing, Ink, Tile};

/// The indents of a staggered picture grow with its rows. Past this many characters, the rows are
/// written unshifted.
const MOST_STAGGERED: usize = 1 << 20;

impl Tile {
    pub fn style(&self) -> Style {
        let colour = |[red, green, blue]: [u8; 3]| Ansi256Color(16 + 36 * red + 6 * green + blue);
        let style = colour([0; 3]).on(colour(self.ground.cube()));
        if self.ink == Ink::Bold { style.bold() } else { style }
    }
}

impl Drawing {
    /// Layers are parted by `---`, as in a board file.
    pub fn write_text(&self, in_colour: bool, out: &mut Vec<u8>) {
        let [rows, columns, layers] = self.board.sides();
        let characters = (rows * layers).saturating_mul(rows + columns + layers);
        if self.board.lattice() != Lattice::Square && characters <= MOST_STAGGERED {
            return self.to_staggered(in_colour).write(out);
        }
        let widest = self.labels.iter().map(|label| label.width()).max().unwrap_or(1);
        for (number, layer) in self.tiles.chunks(rows * columns).enumerate() {
            out.extend(LAYER_BREAK.bytes().take_while(|_| number > 0));
            layer.chunks(columns).for_each(|row| self.write_row(row, widest, in_colour, out));
        }
    }

    fn write_row(&self, row: &[Tile], widest: usize, in_colour: bool, out: &mut Vec<u8>) {
        for (column, tile) in row.iter().enumerate() {
            let label = &self.labels[tile.label as usize];
            let padding = widest - label.width();
            if in_colour {
                let style = tile.style();
                write!(out, "{style} {:padding$}{label} {style:#}", "").expect("a vector grows");
            } else {
                out.resize(out.len() + padding + usize::from(column > 0), b' ');
                out.extend_from_slice(label.as_bytes());
            }
        }
        out.push(b'\n');
    }
}
