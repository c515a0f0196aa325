//! Solutions, or the panels of a heat map, side by side in one SVG picture.

use dlx_grid::plane::Point;
use dlx_query::{Event, Frequencies, Solution};

use crate::figure::{Figure, coordinates};
use crate::heat_map::panels;
use crate::solution::figure;

/// Viewers are slow to open more drawings, cells or bytes than these. One drawing may be larger, but
/// then it is alone.
const MOST_DRAWINGS: usize = 1000;
const MOST_CELLS: usize = 1_000_000;
const MOST_BYTES: usize = 100_000_000;
/// A cell is large enough to read a clue in its corner, unless the picture would outgrow a large screen.
const PIXELS_PER_CELL: f64 = 40.0;
const MOST_PIXELS: f64 = 4096.0;

/// Draws up to 1,000 solutions of placements, puzzles and sudokus side by side.
#[derive(Clone, Debug, Default)]
pub struct Gallery {
    figures: Vec<Figure>,
    cells: usize,
    bytes: usize,
}

/// An SVG picture of the share of the solutions that use each option, unless there is no solution.
pub fn heat_map(found: &Frequencies) -> Option<String> {
    Gallery { figures: panels(found), ..Gallery::default() }.to_svg()
}

/// The event's solution or heat map alone. The gallery is empty if the event has nothing to draw.
impl From<Event<'_>> for Gallery {
    fn from(event: Event<'_>) -> Self {
        if let Event::Frequencies(found) = event {
            return Self { figures: panels(found), ..Self::default() };
        }
        let Some((figure, cells)) = event.solution().and_then(figure) else {
            return Self::default();
        };
        Self { cells, bytes: figure.bytes(), figures: vec![figure] }
    }
}

impl Gallery {
    /// Adds a solution. It is left out, and the result is false, if the gallery is full or the
    /// solution is of a bare exact cover.
    pub fn add(&mut self, solution: &Solution) -> bool {
        let before = self.drawings();
        if !self.is_full() {
            self.append(Event::Solution(solution).into());
        }
        self.drawings() > before
    }

    /// Adds the drawings of another gallery, even if this one is full.
    pub fn append(&mut self, other: Self) {
        self.figures.extend(other.figures);
        self.cells += other.cells;
        self.bytes += other.bytes;
    }

    /// How many drawings the gallery holds.
    pub fn drawings(&self) -> usize {
        self.figures.len()
    }

    /// Whether one more drawing would make the picture too slow to open.
    pub fn is_full(&self) -> bool {
        self.drawings() >= MOST_DRAWINGS || self.cells >= MOST_CELLS || self.bytes >= MOST_BYTES
    }

    /// The picture, unless there is nothing to show.
    pub fn to_svg(&self) -> Option<String> {
        let largest = self.figures.iter().map(Figure::size).reduce(Point::max)?;
        // Layers stand one cell apart, so solutions need more.
        let step = largest + Point::new(2.0, 1.0);
        let count = self.figures.len();
        let across = ((2.0 * count as f64 * step.y / step.x).sqrt() as usize).clamp(1, count);
        let across = count.div_ceil(count.div_ceil(across));
        let mut sheet = Figure::default();
        for (number, figure) in self.figures.iter().enumerate() {
            let (column, row) = ((number % across) as f64, (number / across) as f64);
            sheet.place(figure, Point::new(column * step.x, row * step.y) - figure.low, 1.0);
        }
        let size = sheet.size() + Point::new(1.0, 1.0);
        let scale = PIXELS_PER_CELL.min(MOST_PIXELS / size.x.max(size.y));
        let [width, height] = [size.x, size.y].map(|side| (side * scale).round().max(1.0));
        let size = coordinates(size);
        Some(format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-0.5 -0.5 {size}" width="{width}" height="{height}" font-family="sans-serif" text-anchor="middle">
<rect x="-1" y="-1" width="200%" height="200%" fill="#fff"/>
{}</svg>
"##,
            sheet.to_svg()
        ))
    }
}
