//! The pieces that a solver has to place, drawn small.

use dlx_grid::Board;
use dlx_grid::plane::{Geometry, Point};
use dlx_grid::transform::{cell, point};
use dlx_puzzles::clues::KindClue;

use crate::clues::count;
use crate::colour::Ground;
use crate::drawing::{Drawing, Ink};
use crate::figure::{DASHED, Figure, PLAIN};
use crate::lines::draw_tile;

/// More copies than these are drawn once, with their number.
const MOST_COPIES: u32 = 6;
const GAP: f64 = 0.35;

/// The kinds, each with its letter, in rows of about this width.
pub(super) fn draw<'k>(
    kinds: impl Iterator<Item = (&'k KindClue, &'k str)>,
    side_labels: &[&str],
    width: f64,
) -> Figure {
    let (mut bank, mut next) = (Figure::default(), Point::default());
    for (kind, letter) in kinds {
        let (copies, number) = match kind.copies {
            (least, most) if least == most && most <= MOST_COPIES => (most, String::new()),
            (0, u32::MAX) => (1, "any number".into()),
            (least, most) => (1, format!("× {}", count(least, most))),
        };
        let Some(mut piece) = figure(kind, side_labels) else { continue };
        // A tile is drawn as large as a cell of the board, so that its labels can be read.
        let scale = if kind.sides.is_empty() { 0.5 } else { 1.0 };
        let label = format!("{letter} {number}");
        let below = Point::new(piece.high.x / 2.0, piece.high.y + 0.25 / scale);
        piece.text(label.trim(), below, 0.3 / scale, PLAIN);
        for _ in 0..copies {
            if next.x > 0.0 && next.x + piece.size().x * scale > width {
                next = Point::new(0.0, bank.high.y + GAP);
            }
            bank.place(&piece, next - piece.low * scale, scale);
            next.x += piece.size().x * scale + GAP;
        }
    }
    bank
}

/// A piece is drawn as a board of its shape. The layers of a solid one stand side by side, each in a
/// frame that shows how they line up.
fn figure(kind: &KindClue, side_labels: &[&str]) -> Option<Figure> {
    let shape = kind.shape.as_ref()?;
    let whole = Board::whole(shape.layout(), shape.sides().map(|side| side as usize)).ok()?;
    let board = whole.cut(|cell| shape.points().binary_search(&point(cell)).is_ok());
    let (mut drawing, geometry) = (Drawing::new(&board, ""), Geometry::new(&board));
    for (position, &at) in shape.points().iter().enumerate() {
        drawing.tile(cell(at)).ground = Ground::Dark;
        drawing.write([cell(at)], shape.mark(position).unwrap_or_default(), Ink::Bold);
    }
    let draw_layer = |layer| {
        let (mut figure, Point { x, y, .. }) =
            (drawing.layer_figure(geometry, layer), geometry.extent);
        if board.layers() > 1 {
            figure.stroke(&format!("M0 0H{x}V{y}H0z"), "#888", 0.04, DASHED);
        } else if !kind.sides.is_empty() {
            draw_tile(geometry, cell(shape.points()[0]), &kind.sides, side_labels, &mut figure);
        }
        figure
    };
    Some(Figure::row((0..board.layers()).map(draw_layer), 0.25))
}
