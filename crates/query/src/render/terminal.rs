//! A drawing as lines of text. The labels alone tell everything; colour only helps.

use std::io::Write;

use anstyle::{Ansi256Color, Style};
use unicode_width::UnicodeWidthStr;

use super::drawing::{Drawing, Ink, Tile};

fn style(tile: &Tile) -> Style {
    let colour =
        |[red, green, blue]: [u8; 3]| Some(Ansi256Color(16 + 36 * red + 6 * green + blue).into());
    let style = Style::new().bg_color(colour(tile.ground.cube())).fg_color(colour([0; 3]));
    if tile.ink == Ink::Bold { style.bold() } else { style }
}

impl Drawing {
    /// Layers are parted by `---`, as in a board file.
    pub fn write_text(&self, in_colour: bool, out: &mut Vec<u8>) {
        let widths: Vec<_> = self.labels.iter().map(|label| label.width()).collect();
        let widest = widths.iter().copied().max().unwrap_or(1);
        for (number, layer) in self.layers().enumerate() {
            if number > 0 {
                out.extend_from_slice(b"---\n");
            }
            for row in layer.chunks(self.sides[1]) {
                for (column, tile) in row.iter().enumerate() {
                    let label = &self.labels[tile.label as usize];
                    let padding = widest - widths[tile.label as usize];
                    if in_colour {
                        let style = style(tile);
                        write!(out, "{style} {:padding$}{label} {style:#}", "")
                            .expect("a vector grows");
                    } else {
                        out.resize(out.len() + padding + usize::from(column > 0), b' ');
                        out.extend_from_slice(label.as_bytes());
                    }
                }
                out.push(b'\n');
            }
        }
    }
}
