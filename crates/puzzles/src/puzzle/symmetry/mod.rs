//! The rotations, reflections and shifts that keep a puzzle what it is.

mod constraints;

use std::cell::LazyCell;

use dlx::{OptionId, Problem, Symmetry};
use dlx_chessboard::Cell;
use dlx_chessboard::motion::{Motion, Motions};
use dlx_chessboard::transform::{minus, plus};
use foldhash::HashMap;

use super::quotas::Gap;
use super::{Cost, Footprint, Need, Placed, Puzzle, Quotas, Sizes, Stock};
use crate::Shape;
use constraints::statements;

type Model = Problem<String, Option<Placed>>;

impl Puzzle {
    /// Generators of the symmetries of this puzzle's [`problem`](Self::problem): the rotations and
    /// reflections of the board, and the shifts of one that wraps, that keep every rule. A reflection
    /// exchanges two kinds that are each other's mirror images, as in the Soma cube.
    ///
    /// Where the puzzle has rules, marks or sizes, they move only the options that place pieces. They
    /// then serve [`up_to_symmetry`](dlx::Search::up_to_symmetry) alone, and are not checked there.
    pub fn symmetries(&self, problem: &Model) -> Vec<Symmetry> {
        self.generators(problem, true)
    }

    /// As [`symmetries`](Self::symmetries), without reflections. A flat board turns in its plane.
    pub fn rotations(&self, problem: &Model) -> Vec<Symmetry> {
        self.generators(problem, false)
    }

    fn generators(&self, problem: &Model, reflect: bool) -> Vec<Symmetry> {
        // Attacks depend on the board's edges; shapes only on where the free cells are.
        let keep_edges = self.stocks.iter().any(|stock| stock.rules.moves.is_some());
        let (Ok(constraints), None) = (self.constraints(), self.blocked_need()) else {
            return Vec::new();
        };
        let options = LazyCell::new(|| Options::of(self, problem));
        let same_kinds: Vec<_> = (0..self.stocks.len()).collect();
        let stated = LazyCell::new(|| statements(self, &constraints, |cell| cell, &same_kinds));
        self.board.generators(Motions { keep_edges, reflect }, |motion| {
            let motion = Candidate { puzzle: self, motion };
            let kinds = motion.kinds().filter(|kinds| motion.keeps_rules(kinds))?;
            (statements(self, &constraints, |cell| motion.cell(cell), &kinds) == *stated)
                .then_some(())?;
            motion.symmetry(problem, &options, &kinds)
        })
    }
}

/// The options, by what they do.
struct Options<'p> {
    pieces: HashMap<Placed, OptionId>,
    /// They take the place of `pieces` on a board that wraps, where a place has several spellings.
    footprints: HashMap<(u16, u16, Footprint<'p>), OptionId>,
    gaps: HashMap<Gap, OptionId>,
    gaps_in_order: Vec<Gap>,
}

impl<'p> Options<'p> {
    fn of(puzzle: &'p Puzzle, problem: &Model) -> Self {
        let pieces = problem.options().filter_map(|id| Some(((*problem.payload(id))?, id)));
        let others = problem.options().filter(|&id| problem.payload(id).is_none());
        let gaps_in_order = if puzzle.is_general() { Vec::new() } else { puzzle.gaps() };
        let gaps = gaps_in_order.iter().copied().zip(others).collect();
        let mut options = Self {
            pieces: HashMap::default(),
            footprints: HashMap::default(),
            gaps,
            gaps_in_order,
        };
        let footprint =
            |piece: Placed| (piece.kind, piece.part_of, puzzle.footprint(piece, |cell| cell));
        match puzzle.board.is_wrapped() {
            true => options.footprints.extend(pieces.map(|(piece, id)| (footprint(piece), id))),
            false => options.pieces.extend(pieces),
        }
        options
    }
}

/// A motion of the board that may be a symmetry of the puzzle.
struct Candidate<'p> {
    puzzle: &'p Puzzle,
    motion: Motion<'p>,
}

impl Candidate<'_> {
    fn cell(&self, from: Cell) -> Cell {
        self.motion.cell(from)
    }

    /// The kind that each kind becomes: itself if it can, or else a twin with the same rules.
    fn kinds(&self) -> Option<Vec<usize>> {
        let stocks = &self.puzzle.stocks;
        let mut is_taken = vec![false; stocks.len()];
        let image = |(kind, stock): (usize, &Stock)| {
            // Shapes that follow from sizes have their images wherever the sizes do.
            if stock.places.is_some() {
                is_taken[kind] = true;
                return Some(kind);
            }
            let mut shapes: Vec<Shape> = stock
                .orientations
                .iter()
                .map(|shape| shape.transformed(self.motion.transform))
                .collect();
            shapes.sort_unstable();
            let is_twin = |&twin: &usize| {
                let other = &stocks[twin];
                !is_taken[twin]
                    && other.places.is_none()
                    && (*other.orientations == shapes && other.count == stock.count)
                    && other.is_max == stock.is_max
                    && (twin == kind || other.rules == stock.rules)
            };
            let twin = [kind].into_iter().chain(0..stocks.len()).find(is_twin)?;
            is_taken[twin] = true;
            Some(twin)
        };
        stocks.iter().enumerate().map(image).collect()
    }

    fn keeps_rules(&self, kinds: &[usize]) -> bool {
        let puzzle = self.puzzle;
        let keeps_need = |(&cell, &need): (&Cell, &Need)| {
            let image = match need {
                Need::CoveredBy(kind) => Need::CoveredBy(*kinds.get(kind).unwrap_or(&kind)),
                other => other,
            };
            !puzzle.board.is_free(cell) || puzzle.need(self.cell(cell)) == image
        };
        let keeps_kind = |(kind, stock): (usize, &Stock)| {
            let keeps_target =
                |other| puzzle.spares(kind, other) == puzzle.spares(kinds[kind], kinds[other]);
            let keeps_costs = match &stock.rules.cost {
                Some(Cost::ByCell(costs)) => (puzzle.board.free_cells())
                    .all(|cell| costs[puzzle.index(cell)] == costs[puzzle.index(self.cell(cell))]),
                _ => true,
            };
            let keeps_sizes = |sizes: &Sizes| {
                let keeps = |(&cell, size)| {
                    puzzle.board.is_free(cell) && sizes.get(&self.cell(cell)) == Some(size)
                };
                sizes.iter().all(keeps)
            };
            keeps_costs
                && stock.rules.sizes.iter().all(keeps_sizes)
                && (0..kinds.len()).all(keeps_target)
                && self.keeps_quotas(&stock.rules.quotas)
        };
        let keeps_mark = |cell| puzzle.mark(cell) == puzzle.mark(self.cell(cell));
        puzzle.needs.iter().all(keeps_need)
            && (puzzle.mark_of.is_empty() || puzzle.board.free_cells().all(keeps_mark))
            && (puzzle.stocks.iter().all(|of| !of.rules.within_region) || self.keeps_regions())
            && self.keeps_quotas(&puzzle.quotas)
            && puzzle.stocks.iter().enumerate().all(keeps_kind)
    }

    /// Whether it maps each region onto a region.
    fn keeps_regions(&self) -> bool {
        let mut images = HashMap::from_iter([(None, None)]);
        self.puzzle.board.free_cells().all(|cell| {
            let image = self.puzzle.region(self.cell(cell));
            *images.entry(self.puzzle.region(cell)).or_insert(image) == image
        })
    }

    fn keeps_quotas(&self, quotas: &Quotas) -> bool {
        let members = self.puzzle.members(quotas);
        let constraints = |map: &dyn Fn(Cell) -> Cell| -> std::collections::BTreeSet<_> {
            let constraint = |(group, cells): (_, &Vec<Cell>)| {
                let mut cells: Vec<_> = cells.iter().map(|&cell| map(cell)).collect();
                cells.sort_unstable();
                let (least, most): (u32, u32) = quotas[group];
                (least, most.min(cells.len() as u32), cells)
            };
            members.iter().map(constraint).collect()
        };
        constraints(&|cell| cell) == constraints(&|cell| self.cell(cell))
    }

    fn symmetry(&self, problem: &Model, options: &Options, kinds: &[usize]) -> Option<Symmetry> {
        let stocks = &self.puzzle.stocks;
        // For each orientation of each kind: what it becomes, and how far that moves its corner.
        let turned = |(stock, &twin): (&Stock, &usize)| {
            let turn = |shape: &Shape| {
                let found = stocks[twin]
                    .orientations
                    .binary_search(&shape.transformed(self.motion.transform));
                let turn = |&point| shape.layout().turn(self.motion.transform, point);
                let corner = shape.layout().corner(shape.points().iter().map(turn))?;
                Some((found.ok()? as u32, minus(corner, turn(&[0; 3]))))
            };
            stock.orientations.iter().map(turn).collect::<Vec<_>>()
        };
        let turned: Vec<_> = stocks.iter().zip(kinds).map(turned).collect();
        let (mut gaps, is_general) = (options.gaps_in_order.iter(), self.puzzle.is_general());
        let part_of = |piece: Placed| {
            let Some((number, size)) = self.puzzle.owner(piece) else { return Some(0) };
            let found = stocks[piece.kind()].large.binary_search(&(self.cell(number), size));
            Some(found.ok()? as u16 + 1)
        };
        let image = |option| match *problem.payload(option) {
            Some(piece) if self.puzzle.board.is_wrapped() => {
                let footprint = self.puzzle.footprint(piece, |cell| self.cell(cell));
                options
                    .footprints
                    .get(&(kinds[piece.kind()] as u16, part_of(piece)?, footprint))
                    .copied()
            }
            Some(piece) => {
                let (orientation, shift) = turned[piece.kind()][piece.orientation as usize]?;
                let corner = plus(self.motion.point(piece.corner), shift);
                let kind = kinds[piece.kind()] as u16;
                options
                    .pieces
                    .get(&Placed { kind, part_of: part_of(piece)?, orientation, corner })
                    .copied()
            }
            None if is_general => Some(option),
            None => {
                let gap = gaps.next()?;
                let kind = gap.kind.map(|kind| kinds[kind]);
                options.gaps.get(&Gap { kind, cell: self.cell(gap.cell) }).copied()
            }
        };
        let images = problem.options().map(image).collect::<Option<_>>();
        images.map(if is_general { Symmetry::of_solutions } else { Symmetry::new })
    }
}
