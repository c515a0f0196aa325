//! Recognises a puzzle that only places chess pieces of one kind, for which the chessboard crate has
//! counters and finders of its own.
//!
//! Counts of such a puzzle are stored as workloads on the placement's model. So recognising more
//! puzzles changes the model of their records, and takes a new version.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dlx_chessboard::{Amount, Move, Piece, Placement};
use dlx_grid::transform::point;
use dlx_grid::{Cell, Lattice};

use super::{Constraint, Need, Placed, Puzzle};
use crate::Condition;
use crate::kind::{ANY, Bounds, Group};

/// A placement whose solutions are the cells that a puzzle's solutions cover.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlainPlacement {
    /// The placement. A cell that the puzzle gives as empty is blocked on its board.
    pub placement: Placement,
    /// The numbers of pieces, if the puzzle allows a range of them that no [`Amount`] can state. The
    /// placement then has [`Amount::Any`], and only its solutions of these sizes are the puzzle's.
    pub sizes: Option<RangeInclusive<usize>>,
}

/// The rows or the columns that have a free cell, and what the constraints ask of each.
struct Lines {
    line_of: fn(&Puzzle, Cell) -> Group,
    lines: BTreeMap<Group, Line>,
}

#[derive(Default)]
struct Line {
    free_cells: usize,
    is_constrained: bool,
    needs_one: bool,
    takes_one_at_most: bool,
}

impl Lines {
    fn new(puzzle: &Puzzle, line_of: fn(&Puzzle, Cell) -> Group) -> Self {
        let mut lines = BTreeMap::<_, Line>::new();
        for cell in puzzle.board.free_cells() {
            lines.entry(line_of(puzzle, cell)).or_default().free_cells += 1;
        }
        Self { line_of, lines }
    }

    /// The line whose free cells these are.
    fn find(&mut self, puzzle: &Puzzle, cells: &[Cell]) -> Option<&mut Line> {
        let group = (self.line_of)(puzzle, *cells.first()?);
        let is_within = cells.iter().all(|&cell| (self.line_of)(puzzle, cell) == group);
        self.lines.get_mut(&group).filter(|line| is_within && line.free_cells == cells.len())
    }

    fn take_one_at_most(&self) -> bool {
        self.lines.values().all(|line| line.takes_one_at_most || line.free_cells == 1)
    }

    /// The number of pieces that the lines call for, given that none takes two. No number says that
    /// only some of them need a piece.
    fn pieces(&self) -> Option<Bounds> {
        match self.lines.values().filter(|line| line.needs_one).count() {
            0 => Some(ANY),
            needing => (needing == self.lines.len()).then_some((needing as u32, needing as u32)),
        }
    }
}

impl Puzzle {
    /// The placement that this puzzle states, if it has one kind of single cell on squares or hexagons,
    /// and nothing but attacks, domination, givens, and counts on the board, its rows and its columns.
    ///
    /// ```
    /// # use dlx_puzzles::Puzzle;
    /// let text = "version = 1\nboard = 30\n[[piece]]\nper_row = 1\nper_column = 1";
    /// let rooks = Puzzle::read(text)?.as_placement().unwrap().placement;
    /// assert_eq!(rooks.count(&dlx::Limits::default())?.value().to_string().len(), 33);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn as_placement(&self) -> Option<PlainPlacement> {
        let [stock] = &self.stocks[..] else { return None };
        let is_plain = matches!(self.board.lattice(), Lattice::Square | Lattice::Hex)
            && (stock.largest_area == 1 && stock.count.1 > 0 && !stock.is_confined())
            && (self.mark_of.is_empty() && !self.fill && self.check_targets().is_ok());
        is_plain.then_some(())?;
        let has_walls = self.walls && self.board.free_count() < self.board.cell_count();
        let (required, emptied) = self.given_cells()?;
        // A blocked cell differs from an empty one in that it is a wall, and need not be dominated.
        (emptied.is_empty() || !(has_walls || self.dominate)).then_some(())?;

        let mut piece = stock.rules.moves.clone().filter(|_| self.spares(0, 0));
        let (mut bounds, constraints) = (stock.count, self.constraints().ok()?);
        if !constraints.is_empty() {
            let (total, lines) = self.read_lines(&constraints)?;
            let is_on_lines =
                lines.iter().flat_map(|of| of.lines.values()).any(|of| of.is_constrained);
            let moves = piece.as_ref().map_or(&[][..], Piece::moves);
            if is_on_lines && (has_walls || !moves.contains(&Move::ride(0, 1))) {
                // At most one piece in each row and each column is what a rook's attacks say.
                let is_flat = self.board.lattice() == Lattice::Square && self.board.layers() == 1;
                let is_rook = is_flat && lines.iter().all(Lines::take_one_at_most);
                (is_rook && !has_walls && !self.dominate).then_some(())?;
                piece = Some(Piece::new([moves, &[Move::ride(0, 1)]].concat()).ok()?);
            }
            bounds = [total, lines[0].pieces()?, lines[1].pieces()?].into_iter().fold(bounds, meet);
        }

        let (least, most) = (bounds.0 as usize, bounds.1 as usize);
        let is_any = least <= required.len() && most >= self.board.free_count();
        let (amount, sizes) = match stock.is_max {
            _ if least > most => return None,
            true => (is_any.then_some(Amount::Max)?, None),
            false if least == most => (Amount::Exactly(least), None),
            false => (Amount::Any, (!is_any).then_some(least..=most.min(self.board.free_count()))),
        };
        let allow_attacks = piece.is_none();
        let placement = Placement::new(self.board.clone(), piece.or(stock.rules.moves.clone())?);
        let placement =
            placement.walls(has_walls).dominate(self.dominate).allow_attacks(allow_attacks);
        let placement = placement.amount(amount).forbid(emptied).ok()?.require(required).ok()?;
        Some(PlainPlacement { placement, sizes })
    }

    /// The pieces on the cells of a solution of [`as_placement`](Self::as_placement), in the order of
    /// their options in the [`problem`](Self::problem).
    pub fn pieces_on(&self, cells: &[Cell]) -> Vec<Placed> {
        let piece = |&cell| Placed { kind: 0, part_of: 0, orientation: 0, corner: point(cell) };
        let (mut pieces, rank) = (Vec::from_iter(cells.iter().map(piece)), self.rank());
        pieces.sort_unstable_by_key(|piece| rank(&piece.corner));
        pieces
    }

    /// The cells that must be covered, and the free cells that must stay empty, unless one is both.
    fn given_cells(&self) -> Option<(Vec<Cell>, Vec<Cell>)> {
        let (mut required, mut emptied) = (Vec::new(), Vec::new());
        for (&cell, &need) in &self.needs {
            match need {
                Need::Optional => {}
                Need::Covered | Need::CoveredBy(0) => required.push(cell),
                Need::CoveredBy(_) => return None,
                Need::Empty => emptied.extend(self.board.is_free(cell).then_some(cell)),
            }
        }
        Some((required, emptied))
    }

    /// What the constraints ask of the whole board, and of its rows and its columns. The result is
    /// `None` if they ask anything else, or if they forbid some line to have exactly one piece.
    fn read_lines(&self, constraints: &[Constraint]) -> Option<(Bounds, [Lines; 2])> {
        let (mut total, free) = (ANY, self.board.free_count());
        let mut families = [Self::row_of, Self::column_of].map(|line_of| Lines::new(self, line_of));
        for constraint in constraints {
            let (cells, of) = (constraint.free_cells(self), &constraint.of);
            (of.has(Some((0, None))) && !of.empty).then_some(())?;
            for condition in &constraint.conditions {
                let (least, most) = match &**condition {
                    Condition::Count(range) => range.clone().into_inner(),
                    Condition::Distinct => (0, 1),
                    _ => return None,
                };
                if cells.len() == free {
                    total = meet(total, (least, most));
                    continue;
                }
                let mut lines =
                    families.iter_mut().filter_map(|of| of.find(self, &cells)).peekable();
                (lines.peek().is_some() && least <= 1 && most >= 1).then_some(())?;
                for line in lines {
                    line.is_constrained = true;
                    line.needs_one |= least == 1;
                    line.takes_one_at_most |= most == 1;
                }
            }
        }
        Some((total, families))
    }
}

/// The numbers that are within both bounds.
fn meet(a: Bounds, b: Bounds) -> Bounds {
    (a.0.max(b.0), a.1.min(b.1))
}
