//! Where the pieces can lie, which marks, regions and sizes may restrict.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use dlx::Limits;
use dlx_grid::Cell;
use dlx_grid::transform::{Point, minus, point};
use foldhash::HashMap;

use super::{Need, Placed, Puzzle};
use crate::Error;

/// The limits are checked after this many steps, each of which names an item or tries a cell of a
/// shape, so that reading the clock costs little.
pub(super) const STEPS_BETWEEN_POLLS: usize = 4096;

/// Hands out the places of the pieces by their first cells.
pub(super) struct Places<'p> {
    puzzle: &'p Puzzle,
    limits: &'p Limits,
    /// Each orientation that may lie anywhere, with its kind and its first cell.
    anchors: Vec<(u16, u32, Point)>,
    /// The places of the kinds that list theirs, each with the rank of its first cell, descending.
    listed: Vec<(Point, Placed)>,
    /// The places so far, if a shape reaches half way round the board. It may then meet itself, or lie
    /// on the same cells in two ways. They are filed by hash, as their cells would outweigh the model.
    seen: Option<HashMap<u64, Vec<Placed>>>,
    /// The first place that was left out because an earlier one covers the same cells.
    merged: Option<Placed>,
    steps: usize,
}

impl<'p> Places<'p> {
    pub fn new(puzzle: &'p Puzzle, limits: &'p Limits) -> Self {
        let (rank, mut anchors, mut listed) = (puzzle.rank(), Vec::new(), Vec::new());
        for (kind, stock) in (0..).zip(&puzzle.stocks) {
            let Some(places) = &stock.places else {
                for (orientation, shape) in (0..).zip(stock.orientations.iter()) {
                    let first = shape.points().iter().copied().min_by_key(rank);
                    anchors.extend(first.map(|first| (kind, orientation, first)));
                }
                continue;
            };
            for &place in places.iter() {
                let piece = Placed { kind, ..place };
                let first = puzzle.cells(piece).map(|cell| rank(&point(cell))).min();
                listed.extend(first.map(|first| (first, piece)));
            }
        }
        listed.sort_by_key(|&(first, _)| Reverse(first));
        let (wraps, sides) = (puzzle.board.wraps(), puzzle.board.sides());
        let is_long = |own: Point| (0..3).any(|of| wraps[of] && 2 * own[of] as usize > sides[of]);
        let mut shapes = puzzle.stocks.iter().flat_map(|stock| stock.orientations.iter());
        let seen = shapes.any(|shape| is_long(shape.sides())).then(HashMap::default);
        Self { puzzle, limits, anchors, listed, seen, merged: None, steps: 0 }
    }

    /// Shows `visit` the places that start on `cell`. The cells must come in the order of their ranks.
    pub fn starting_at(
        &mut self,
        cell: Cell,
        mut visit: impl FnMut(Placed) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (puzzle, rank) = (self.puzzle, self.puzzle.rank()(&point(cell)));
        let anchored = self.anchors.iter().map(|&(kind, orientation, first)| Placed {
            kind,
            part_of: 0,
            orientation,
            corner: minus(point(cell), first),
        });
        let listed = std::iter::from_fn(|| self.listed.pop_if(|(first, _)| *first <= rank));
        for piece in anchored.chain(listed.map(|(_, piece)| piece)) {
            self.steps += puzzle.shape(piece).area();
            if self.steps >= STEPS_BETWEEN_POLLS {
                self.steps = 0;
                self.limits.check()?;
            }
            let is_new = |seen: &mut HashMap<_, Vec<_>>| {
                let key = |piece: Placed| {
                    (piece.kind, piece.part_of, puzzle.footprint(piece, |cell| cell))
                };
                let own = key(piece);
                own.2.is_sorted_by(|a, b| a.0 < b.0) && {
                    let alike = seen.entry(seen.hasher().hash_one(&own)).or_default();
                    let is_new = alike.iter().all(|&other| key(other) != own);
                    alike.extend(is_new.then_some(piece));
                    self.merged = self.merged.or((!is_new).then_some(piece));
                    is_new
                }
            };
            if puzzle.admits(piece) && self.seen.as_mut().is_none_or(is_new) {
                visit(piece)?;
            }
        }
        Ok(())
    }
}

impl Puzzle {
    /// A place that a piece can take in several ways, around a narrow board that wraps. Those count as
    /// one. Finding it can take as long as building the [`problem`](Self::problem).
    ///
    /// # Errors
    ///
    /// If the limits stop it.
    pub fn merged_place(&self, limits: &Limits) -> Result<Option<Placed>, Error> {
        let limits = &limits.started();
        let mut places = Places::new(self, limits);
        let cells = if places.seen.is_some() { self.ranked_cells() } else { Vec::new() };
        for cell in cells {
            places.starting_at(cell, |_| Ok(()))?;
            if places.merged.is_some() {
                break;
            }
        }
        Ok(places.merged)
    }

    /// The order of the options, by their first cells. It moves along the longest side, where the
    /// sweep engine's frontier is narrowest.
    pub(super) fn rank(&self) -> impl Fn(&Point) -> Point + Copy + use<> {
        let mut axes = [2, 0, 1];
        axes.sort_by_key(|&axis| Reverse(self.board.sides()[axis]));
        move |point| axes.map(|axis| point[axis])
    }

    fn admits(&self, piece: Placed) -> bool {
        let (shape, rules) = (self.shape(piece), &self.stocks[piece.kind()].rules);
        let takes = |(position, cell)| {
            self.board.is_free(cell)
                && self.mark(cell).is_none_or(|mark| shape.mark(position) == Some(mark))
                && match self.need(cell) {
                    Need::Optional | Need::Covered => true,
                    Need::CoveredBy(given) => given == piece.kind(),
                    Need::Empty => false,
                }
        };
        let owner = self.owner(piece).map(|(number, _)| number);
        let is_within_region = || {
            let mut regions = self.cells(piece).chain(owner).map(|cell| self.region(cell));
            regions.next().flatten().is_some_and(|first| regions.all(|of| of == Some(first)))
        };
        self.board.layout().kind(piece.corner) == 0
            && self.cells(piece).enumerate().all(takes)
            && (!rules.within_region || is_within_region())
            && rules.sizes.as_ref().filter(|_| owner.is_none()).is_none_or(|sizes| {
                let numbers = self.cells(piece).filter_map(|cell| sizes.get(&cell));
                numbers.eq([&(shape.area() as u32)])
            })
    }
}
