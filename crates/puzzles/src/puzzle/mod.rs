//! A board, kinds of pieces and rules. A tiling is the case with no rules but counts.

mod attacks;
mod blocks;
mod cells;
mod colouring;
mod constraints;
mod demands;
mod encoding;
mod families;
mod first_model;
mod fragments;
mod generate;
mod items;
mod model;
mod most;
mod needs;
mod placement;
mod places;
mod proofs;
mod size;
mod stock;
mod symmetry;
mod why;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use dlx::text::Diagnostic;
use dlx_grid::transform::{Point, cell, plus};
use dlx_grid::{Board, Cell};

use crate::kind::{Cost, Quotas};
use crate::{Rule, Shape};
pub(crate) use constraints::{Constraint, Fault, Selection, State, suggestion};
pub(crate) use needs::Need;
pub use placement::PlainPlacement;
pub(crate) use stock::{Label, Stock};

/// Pieces to be placed on the free cells of a board, no two on the same cell.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) board: Board,
    pub(crate) stocks: Vec<Stock>,
    /// How many copies the kinds with the count `max` have in all, once that is known.
    pub(crate) most_copies: Option<u32>,
    pub(crate) fill: bool,
    /// The needs of the cells for which a given or an exemption overrides `fill`.
    pub(crate) needs: BTreeMap<Cell, Need>,
    /// The cells that are exempt from `fill`, which `needs` no longer shows once they have a given.
    pub(crate) optional: BTreeSet<Cell>,
    /// For each cell in reading order, its region; empty if there are no regions.
    pub(crate) region_of: Vec<Option<u32>>,
    pub(crate) region_names: Vec<String>,
    /// For each cell in reading order, its mark; empty if there are no marks.
    pub(crate) mark_of: Vec<Option<Arc<str>>>,
    /// The quotas on the pieces of all kinds together.
    pub(crate) quotas: Quotas,
    pub(crate) rules: Vec<Rule>,
    /// How many cells the groups of the rules have in all, which has a limit.
    pub(crate) group_cells: usize,
    /// The constraints that replace those of the rules and the quotas, in a puzzle that a search has relaxed.
    pub(crate) kept_constraints: Option<Vec<Constraint>>,
    /// The cells with a size that may stay uncovered. Only the search for a reason has any.
    unclaimed: BTreeSet<Cell>,
    pub(crate) dominate: bool,
    /// The cells that are exempt from `dominate`. Only the search for a reason has any.
    undominated: BTreeSet<Cell>,
    pub(crate) walls: bool,
    /// Whether the edges changed after a kind had listed its shapes, which leaves that list wrong.
    has_stale_shapes: bool,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// One piece in one place. Its [`Puzzle`] knows its name and its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placed {
    kind: u16,
    /// For a fragment, the number from 1 of its piece among the kind's large ones; otherwise 0.
    part_of: u16,
    orientation: u32,
    corner: Point,
}

/// Cells, each with the mark that a piece puts on it.
type Footprint<'p> = Vec<(Cell, Option<&'p str>)>;

impl Placed {
    /// The number of its kind, from 0 in the order in which they were added.
    pub fn kind(self) -> usize {
        self.kind.into()
    }
}

impl Puzzle {
    /// A puzzle without pieces, in which cells may stay empty.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            stocks: Vec::new(),
            most_copies: None,
            fill: false,
            needs: BTreeMap::new(),
            optional: BTreeSet::new(),
            region_of: Vec::new(),
            region_names: Vec::new(),
            mark_of: Vec::new(),
            quotas: Quotas::default(),
            rules: Vec::new(),
            group_cells: 0,
            kept_constraints: None,
            unclaimed: BTreeSet::new(),
            dominate: false,
            undominated: BTreeSet::new(),
            walls: false,
            has_stale_shapes: false,
            warnings: Vec::new(),
        }
    }

    /// Whether every free cell must be covered, as in a tiling.
    pub fn fill(self, fill: bool) -> Self {
        Self { fill, ..self }
    }

    /// Whether every free cell must be covered or [attacked](crate::Kind::moves).
    pub fn dominate(self, dominate: bool) -> Self {
        Self { dominate, ..self }
    }

    /// Whether blocked cells stop rides.
    pub fn walls(self, walls: bool) -> Self {
        Self { walls, ..self }
    }

    /// Whether the board is a [torus](Board::torus). Set it before adding rectangles or polyominoes,
    /// whose shapes follow from the board; otherwise the [`problem`](Self::problem) is refused.
    pub fn torus(mut self, torus: bool) -> Self {
        let wraps = self.board.wraps();
        self.board = self.board.torus(torus);
        self.has_stale_shapes |=
            wraps != self.board.wraps() && self.stocks.iter().any(|stock| stock.places.is_some());
        self
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cells that a piece of this puzzle covers.
    ///
    /// # Panics
    ///
    /// This may panic if the piece is from another puzzle.
    pub fn cells(&self, piece: Placed) -> impl ExactSizeIterator<Item = Cell> + Clone {
        let at = move |&point| cell(self.board.wrapped(plus(point, piece.corner)));
        self.shape(piece).points().iter().map(at)
    }

    /// The images of a piece's cells with their marks, sorted. On a board that wraps, two places
    /// may have the same footprint.
    fn footprint(&self, piece: Placed, image: impl Fn(Cell) -> Cell) -> Footprint<'_> {
        let (shape, cells) = (self.shape(piece), self.cells(piece).map(image).enumerate());
        let mut marked = Vec::from_iter(cells.map(|(position, cell)| (cell, shape.mark(position))));
        marked.sort_unstable();
        marked
    }

    pub(crate) fn shape(&self, piece: Placed) -> &Shape {
        &self.stocks[piece.kind()].orientations[piece.orientation as usize]
    }

    /// Whether any kind has a cost.
    pub fn has_costs(&self) -> bool {
        self.stocks.iter().any(|stock| stock.rules.cost.is_some())
    }

    /// What a piece of this puzzle costs where it stands.
    ///
    /// # Panics
    ///
    /// This may panic if the piece is from another puzzle.
    pub fn cost(&self, piece: Placed) -> u64 {
        match &self.stocks[piece.kind()].rules.cost {
            None => 0,
            Some(Cost::Each(cost)) => *cost * u64::from(self.is_copy(piece)),
            Some(Cost::ByCell(costs)) => {
                self.cells(piece).map(|cell| costs[self.board.index(cell)]).sum()
            }
        }
    }

    /// The cells with a size, in reading order.
    pub(crate) fn sized_cells(&self) -> BTreeSet<Cell> {
        let mut pictures: Vec<_> = self.stocks.iter().flat_map(|of| &of.rules.sizes).collect();
        pictures.dedup_by(|a, b| Arc::ptr_eq(a, b));
        pictures.into_iter().flat_map(|sizes| sizes.keys().copied()).collect()
    }
}
