//! Solutions side by side in one SVG picture.

use svg::Document;
use svg::node::element::Rectangle;

use super::drawing::Drawing;
use crate::solution::Solution;

/// Viewers are slow to open more drawings or cells than these. One drawing may be larger, but
/// then it is alone.
const MOST_DRAWINGS: usize = 1000;
const MOST_CELLS: usize = 1_000_000;
/// A cell is large enough to read its letter, unless the picture would outgrow a large screen.
const PIXELS_PER_CELL: u64 = 32;
const MOST_PIXELS: u64 = 4096;

/// Draws up to 1,000 solutions of placements, puzzles and sudokus side by side.
#[derive(Clone, Debug, Default)]
pub struct Gallery {
    drawings: Vec<Drawing>,
    cells: usize,
}

impl Gallery {
    /// Adds a solution. It is left out, and the result is false, if the gallery is full or the
    /// solution is of a bare exact cover.
    pub fn add(&mut self, solution: Solution<'_>) -> bool {
        let has_room = self.drawings.len() < MOST_DRAWINGS && self.cells < MOST_CELLS;
        let Some(drawing) = has_room.then(|| solution.drawing()).flatten() else { return false };
        self.cells += drawing.tiles.len();
        self.drawings.push(drawing);
        true
    }

    /// The picture, unless it has no solution to show.
    pub fn to_svg(&self) -> Option<String> {
        let extents = self.drawings.iter().map(Drawing::extent);
        let (width, height) = extents.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))?;
        // Layers stand one cell apart, so solutions with layers need more.
        let gap = if self.drawings[0].sides[2] > 1 { 3 } else { 1 };
        let (step_x, step_y, count) = (width + gap, height + 1, self.drawings.len());
        let across = (2 * count * step_y / step_x).isqrt().clamp(1, count);
        let across = count.div_ceil(count.div_ceil(across));
        let (width, height) = (across * step_x + 1 - gap, count.div_ceil(across) * step_y);
        let longest = width.max(height) as u64;
        let pixels = |side: usize| {
            (side as u64 * MOST_PIXELS / longest).clamp(1, side as u64 * PIXELS_PER_CELL)
        };
        let mut document = Document::new()
            .set("viewBox", format!("-0.5 -0.5 {width} {height}"))
            .set("width", pixels(width))
            .set("height", pixels(height))
            .set("font-family", "sans-serif")
            .set("text-anchor", "middle")
            .add(
                Rectangle::new()
                    .set("x", -0.5)
                    .set("y", -0.5)
                    .set("width", width)
                    .set("height", height)
                    .set("fill", "#fff"),
            );
        for (number, drawing) in self.drawings.iter().enumerate() {
            let shift =
                format!("translate({} {})", number % across * step_x, number / across * step_y);
            document = document.add(drawing.to_svg().set("transform", shift));
        }
        Some(format!("{document}\n"))
    }
}
