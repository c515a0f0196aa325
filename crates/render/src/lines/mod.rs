//! What lies between a puzzle's cells or beside them: links, the sides of tiles, and clues on corners and
//! in margins. It is laid out once in the plane, and then drawn as text or as SVG.

mod figure;
mod text;

use std::collections::BTreeMap;

use dlx_grid::plane::{Geometry, Point};
use dlx_grid::transform::{Point as Position, minus, plus, point};
use dlx_grid::{Board, Cell};
use dlx_puzzles::clues::Clues;
use dlx_puzzles::{Link, Placed, Puzzle, Site};
use dlx_query::Parts;

use crate::clues::counts;
pub(crate) use figure::draw_tile;

/// The cells or the corners of a board, where its picture has them.
#[derive(Clone, Copy)]
struct Points<'b> {
    geometry: Geometry<'b>,
    /// The distance between neighbouring points, and where their own picture starts in that of the cells.
    spacing: f64,
    origin: Point,
    are_corners: bool,
}

impl<'b> Points<'b> {
    /// The `corners` of the board of these cells, or else the cells themselves.
    fn new(cells: Geometry<'b>, corners: Option<&'b Board>) -> Self {
        let own =
            Self { geometry: cells, spacing: 1.0, origin: Point::default(), are_corners: false };
        let (Some(corners), first) = (corners, Cell::new(0, 0)) else { return own };
        let drawn =
            Vec::from_iter(cells.corners_at(point(first)).zip(cells.board.corners_of(first)));
        let (geometry, spacing) = (Geometry::new(corners), (drawn[1].0 - drawn[0].0).length());
        let origin = drawn[0].0 - geometry.at(drawn[0].1) * spacing;
        Self { geometry, spacing, origin, are_corners: true }
    }

    fn at(self, position: Position) -> Point {
        self.origin + self.geometry.at(position) * self.spacing
    }

    /// The straight parts of a link, each with its layer. One that crosses a seam leaves the board from
    /// both ends, and one between layers has a part on each.
    fn segments(self, link: Link) -> Vec<(usize, [Point; 2])> {
        let ([from, to], sides) = (link.ends.map(point), self.geometry.board.sides());
        if plus(from, link.step) == to && from[2] == to[2] {
            return vec![(link.ends[0].layer(), [self.at(from), self.at(to)])];
        }
        let part = |(start, step): (Position, Position)| {
            let share = |axis: usize| {
                let edge = if step[axis] > 0 { sides[axis] as f64 } else { 0.0 };
                let room = edge - if self.are_corners { 0.0 } else { 0.5 } - f64::from(start[axis]);
                if step[axis] == 0 { 1.0 } else { room / f64::from(step[axis]) }
            };
            let share = share(0).min(share(1)).min(if step[2] == 0 { 1.0 } else { 0.5 });
            let (near, far) = (self.at(start), self.at(plus(start, step)));
            (start[2] as usize, [near, near + (far - near) * share])
        };
        [(from, link.step), (to, minus([0; 3], link.step))].map(part).into()
    }
}

/// The radius of a ring on a cell, and of one on a corner, which leaves room for the cells around it.
const CELL_RING: f64 = 0.4;
const CORNER_RING: f64 = 0.25;

/// A clue that stands on a point or in a margin.
struct Sign {
    layer: usize,
    at: Point,
    text: String,
    ring: Option<f64>,
}

pub(crate) struct Lines<'p> {
    puzzle: &'p Puzzle,
    clues: &'p Clues,
    cells: Geometry<'p>,
    points: Points<'p>,
    signs: Vec<Sign>,
    /// How many times the answer has each link, or 0 if only some solutions have it.
    links: BTreeMap<[Cell; 2], (Link, usize)>,
    tiles: Vec<(Cell, Vec<&'p str>)>,
}

impl<'p> Lines<'p> {
    pub fn new(
        puzzle: &'p Puzzle,
        clues: &'p Clues,
        answer: &[Placed],
        undecided: Option<&Parts>,
    ) -> Self {
        let undecided =
            if let Some(Parts::Pieces(_, others)) = undecided { &others[..] } else { &[] };
        let cells = Geometry::new(puzzle.board());
        let points = Points::new(cells, puzzle.points().filter(|_| puzzle.has_links_on_corners()));
        let mut links = BTreeMap::new();
        for (parts, copies) in [(undecided, 0), (answer, 1)] {
            for link in parts.iter().filter_map(|&part| puzzle.link(part)) {
                links.entry(link.ends).or_insert((link, 0)).1 += copies;
            }
        }
        let tiles = answer.iter().filter(|&&piece| puzzle.sides(piece).next().is_some());
        let tiles = tiles.filter_map(|&piece| {
            Some((puzzle.cells(piece).next()?, puzzle.sides(piece).collect()))
        });
        let signs = signs(clues, cells, points);
        Self { puzzle, clues, cells, points, signs, links, tiles: tiles.collect() }
    }
}

fn signs(clues: &Clues, cells: Geometry<'_>, points: Points<'_>) -> Vec<Sign> {
    let ring = Some(if points.are_corners { CORNER_RING } else { CELL_RING });
    let degrees = clues.degrees.iter().map(|(&on, degree)| (on, counts(degree).replace("≥1", "?")));
    let on_points = (degrees.chain(clues.ends.clone())).map(|(on, text)| Sign {
        layer: on.layer(),
        at: points.at(point(on)),
        text,
        ring,
    });
    let corners = cells.board.corners(false).ok();
    let corners = Points::new(cells, corners.as_ref());
    let beside_cells = clues.labels.iter().filter_map(|(site, label)| {
        let (at, ring) = match *site {
            Site::Corner(corner) => (corners.at(point(corner)), Some(CORNER_RING)),
            Site::Margin(place) => (cells.at(minus(point(place), [1, 1, 0])), None),
            _ => return None,
        };
        Some(Sign { layer: 0, at, text: label.clone(), ring })
    });
    on_points.chain(beside_cells).collect()
}
