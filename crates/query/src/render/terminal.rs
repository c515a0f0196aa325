//! A drawing as lines of text. The labels alone tell everything; colour only helps.

use std::io::Write;

use anstyle::{Ansi256Color, Style};

use super::drawing::{Drawing, Ink, Tile};

pub(super) fn style(tile: &Tile) -> Style {
    let colour =
        |[red, green, blue]: [u8; 3]| Some(Ansi256Color(16 + 36 * red + 6 * green + blue).into());
    let style = Style::new().bg_color(colour(tile.ground.cube())).fg_color(colour([0; 3]));
    if tile.ink == Ink::Bold { style.bold() } else { style }
}

impl Drawing {
    /// Layers are parted by `---`, as in a board file.
    pub fn write_text(&self, in_colour: bool, out: &mut Vec<u8>) {
        if self.is_staggered() {
            return self.write_staggered(in_colour, out);
        }
        for (number, layer) in self.layers().enumerate() {
            if number > 0 {
                out.extend_from_slice(b"---\n");
            }
            for row in layer.chunks(self.sides[1]) {
                match self.labels.letters() {
                    Some(letters) if !in_colour => write_letters(row, letters, out),
                    _ => self.write_row(row, in_colour, out),
                }
            }
        }
    }

    fn write_row(&self, row: &[Tile], in_colour: bool, out: &mut Vec<u8>) {
        for (column, tile) in row.iter().enumerate() {
            let (label, padding) = (self.labels.text(tile.label), self.labels.padding(tile.label));
            if in_colour {
                let style = style(tile);
                write!(out, "{style} {:padding$}{label} {style:#}", "").expect("a vector grows");
            } else {
                out.resize(out.len() + padding + usize::from(column > 0), b' ');
                out.extend_from_slice(label.as_bytes());
            }
        }
        out.push(b'\n');
    }
}

/// Each tile takes two bytes, so the row is made in one step, which keeps a long listing fast.
fn write_letters(row: &[Tile], letters: &[u8], out: &mut Vec<u8>) {
    out.extend(row.iter().flat_map(|tile| [letters[tile.label as usize], b' ']));
    out.pop();
    out.push(b'\n');
}
