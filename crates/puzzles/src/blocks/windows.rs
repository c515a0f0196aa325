//! The small searches, their budget, and the cache of their answers.

use std::rc::Rc;

use dlx::plumbing::Random;
use dlx_grid::transform::{Point, minus, point};
use dlx_grid::{Board, Cell, Shape};
use foldhash::HashMap;

use super::cuts::{Block, LARGEST_BLOCK, volume};
use crate::counts::{ANY, Bounds};
use crate::error::Error;
use crate::kind::{Kind, Traits};
use crate::model;
use crate::need::Need;
use crate::puzzle::Puzzle;
use crate::run::Run;
use crate::stock::{Placed, Stock};

/// The search of a window gives up after this many nodes, because the next cut is then more likely to succeed.
const NODES_PER_SEARCH: u64 = 10_000;

/// All searches together get this many nodes for each cell of the board, up to `MOST_NODES`. That
/// keeps a failure cheap beside the search of the whole board which follows it.
const NODES_PER_CELL: u64 = 25;
pub(super) const MOST_NODES: u64 = 250_000;

/// With a seed, a window has up to this many tilings to draw from, so that the eye sees no period.
const VARIANTS: usize = 32;

/// Whether a kind has copies enough for all the blocks but the last, so that those need not count them.
pub(super) fn can_fill(stock: &Stock, open_cells: u64) -> bool {
    let area = stock.area as u64 * u64::from(stock.count.1);
    area > 0 && area + LARGEST_BLOCK as u64 >= open_cells
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum CellState {
    Closed,
    Needed,
    Optional,
}

/// A box of cells to be tiled, wherever it lies on the board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Window {
    pub sides: Point,
    /// The state of each cell, in reading order.
    pub cells: Vec<CellState>,
    /// The part whose pieces are wanted. The other pieces only show that the tiling can go on.
    pub wanted: Block,
}

impl Window {
    /// A window whose cells all have one state, and whose pieces are all wanted.
    pub fn new(sides: Point, state: CellState) -> Self {
        let cells = vec![state; volume(sides) as usize];
        Self { sides, cells, wanted: Block { corner: [0; 3], sides } }
    }

    fn is_wanted(&self, cell: Cell) -> bool {
        let offset = minus(point(cell), self.wanted.corner);
        (0..3).all(|axis| (0..self.wanted.sides[axis]).contains(&offset[axis]))
    }
}

/// The wanted pieces of a window's tiling, placed from the window's corner.
pub(super) type Tiling = Rc<[Placed]>;

pub(super) struct Windows<'p> {
    puzzle: &'p Puzzle,
    known: HashMap<Window, Vec<Tiling>>,
    random: Option<Random>,
    pub run: Run<'p>,
    /// The nodes that are left. A cell or an option of a model takes about as long as a node, and
    /// counts as one.
    pub budget: u64,
}

impl<'p> Windows<'p> {
    pub fn new(puzzle: &'p Puzzle, seed: Option<u64>, run: Run<'p>) -> Self {
        let (random, budget) =
            (seed.map(Random::new), MOST_NODES.min(puzzle.open_count() * NODES_PER_CELL));
        Self { puzzle, known: HashMap::default(), random, run, budget }
    }

    /// A tiling by any number of the kinds that can fill the board, if a short search finds one.
    pub fn tile(&mut self, window: &Window) -> Result<Option<Tiling>, Error> {
        let Some(tilings) = self.known.get(window) else {
            let open = self.puzzle.open_count();
            let count = |stock| if can_fill(stock, open) { ANY } else { (0, 0) };
            let counts = Vec::from_iter(self.puzzle.stocks.iter().map(count));
            // Variety in the pieces that reach out of a block would make every later window new.
            let variants = if window.wanted.sides == window.sides { VARIANTS } else { 1 };
            let tilings = self.search(window, &counts, variants)?;
            self.known.insert(window.clone(), tilings);
            return self.tile(window);
        };
        let random = self.random.as_mut().filter(|_| tilings.len() > 1);
        Ok(tilings.get(random.map_or(0, |random| random.below(tilings.len()))).cloned())
    }

    /// A tiling with these numbers of copies, or with a seed up to `variants` tilings. There are none
    /// if a short search finds none.
    pub fn search(
        &mut self,
        window: &Window,
        counts: &[Bounds],
        variants: usize,
    ) -> Result<Vec<Tiling>, Error> {
        let part = self.as_puzzle(window, counts)?;
        self.spend(window.cells.len() as u64);
        if self.budget == 0 || part.obstacle().is_some() {
            return Ok(Vec::new());
        }
        let problem = part.problem_within(&self.run.limits)?;
        self.spend(problem.options().len() as u64);
        let (nodes, before) = (NODES_PER_SEARCH.min(self.budget), self.run.stats.nodes());
        let found = self.run.ask_within(problem.search(), nodes, |of| of.first_few(1))?;
        let mut found = found.unwrap_or_default();
        self.spend(self.run.stats.nodes() - before);
        // The draws are outside the budget, so that a seed does not make the method give up sooner.
        if let (Some(random), false) = (&mut self.random, found.is_empty()) {
            let seed = random.word();
            let drawn =
                self.run.ask_within(problem.search(), nodes, |of| of.random(variants, seed))?;
            found = drawn.unwrap_or(found);
        }
        let is_wanted = |&piece: &Placed| {
            piece.kind() < counts.len() && part.cells(piece).any(|cell| window.is_wanted(cell))
        };
        let wanted = |solution| model::pieces_of(solution).into_iter().filter(is_wanted).collect();
        Ok(found.iter().map(wanted).collect())
    }

    fn spend(&mut self, nodes: u64) {
        self.budget = self.budget.saturating_sub(nodes);
    }

    /// The window as a puzzle. The kinds and their orientations keep their numbers, so that a piece
    /// of its solution need only be shifted.
    fn as_puzzle(&self, window: &Window, counts: &[Bounds]) -> Result<Puzzle, Error> {
        let [rows, columns, layers] = window.sides.map(|side| side as usize);
        let mut part = Puzzle::new(Board::with_layers(rows, columns, layers)?).fill(true);
        for (index, state) in window.cells.iter().enumerate() {
            match state {
                CellState::Closed => part.block(part.board.cell(index))?,
                CellState::Optional => part.allow_gap(part.board.cell(index))?,
                CellState::Needed => {}
            }
        }
        for (stock, &count) in self.puzzle.stocks.iter().zip(counts) {
            let orientations = if count.1 == 0 { [].into() } else { stock.orientations.clone() };
            // A number as its name leaves the name of the gaps free.
            let (name, traits) = (part.stocks.len().to_string(), Traits::default());
            part.stocks.push(Stock { name, orientations, count, traits, ..stock.clone() });
        }
        // If every cell is optional, a search has nothing to branch on. So the cells are made needed,
        // and each gap becomes a piece of one cell.
        if part.count_cells(Need::is_cover) == 0 {
            let gaps = part.open_count().saturating_sub(part.least_area()) as u32;
            part.add(Kind::new(Shape::single()).count(0..=gaps).name("gap"))?;
            part.needs.clear();
        }
        Ok(part)
    }
}
