//! The small searches, their budget, and the cache of their answers.

use std::rc::Rc;

use dlx::plumbing::Random;
use dlx::{Limits, OptionId, Search, SearchError, StopReason};
use dlx_grid::Board;
use dlx_grid::transform::Point;
use foldhash::HashMap;

use super::grid::volume;
use crate::kind::{ANY, Bounds, Rules};
use crate::puzzle::colouring::Combinations;
use crate::puzzle::{Need, Placed, Puzzle, Stock};
use crate::{Error, Kind, Shape};

/// The search of a window gives up after this many nodes, because the next grid is then more likely to succeed.
const NODES_PER_SEARCH: u64 = 10_000;

/// All searches together get this many nodes for each cell of the board, up to `MOST_NODES`. That
/// keeps a failure cheap beside the search of the whole board which follows it.
const NODES_PER_CELL: u64 = 25;
pub(super) const MOST_NODES: u64 = 250_000;

/// With a seed, a window has up to this many tilings to draw from, so that the eye sees no period.
const VARIANTS: usize = 32;

/// What a window says of a cell. These are bytes, which hash fastest.
pub(super) const CLOSED: u8 = 0;
pub(super) const NEEDED: u8 = 1;
pub(super) const OPTIONAL: u8 = 2;
/// Added to an open cell whose piece is wanted. The other pieces only show that the tiling goes on.
pub(super) const KEPT: u8 = 4;

/// A box of cells, wherever it lies.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Window {
    pub sides: Point,
    /// In reading order.
    pub cells: Vec<u8>,
}

impl Window {
    pub fn full(sides: Point) -> Self {
        Self { sides, cells: vec![NEEDED | KEPT; volume(sides)] }
    }

    fn is_all_kept(&self) -> bool {
        self.cells.iter().all(|&state| state == CLOSED || state & KEPT != 0)
    }
}

/// The kept pieces of a window's tiling, placed from its corner.
pub(super) type Tiling = Rc<[Placed]>;

pub(super) struct Windows<'a> {
    puzzle: &'a Puzzle,
    /// For each kind: any number if it can fill the board, and otherwise none.
    filling_counts: Vec<Bounds>,
    /// The area of those kinds' copies is a multiple of this.
    area_step: usize,
    known: HashMap<Window, Vec<Tiling>>,
    random: Option<Random>,
    limits: Limits,
    /// The nodes that are left. A cell or an option of a model takes about as long as a node, and
    /// counts as one.
    budget: u64,
    nodes: u64,
}

impl<'a> Windows<'a> {
    pub fn new(puzzle: &'a Puzzle, seed: Option<u64>, limits: Limits) -> Self {
        let (open, mut areas) = (puzzle.open_count(), Combinations::default());
        for stock in puzzle.stocks.iter().filter(|stock| stock.can_fill(open)) {
            areas.add(stock.area as i128, 0);
        }
        let count = |stock: &Stock| if stock.can_fill(open) { ANY } else { (0, 0) };
        Self {
            puzzle,
            filling_counts: puzzle.stocks.iter().map(count).collect(),
            area_step: areas.area_step() as usize,
            known: HashMap::default(),
            random: seed.map(Random::new),
            limits: limits.threads(1),
            budget: (open * NODES_PER_CELL).min(MOST_NODES),
            nodes: 0,
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn is_spent(&self) -> bool {
        self.budget == 0
    }

    pub fn admits_area(&self, sides: Point) -> bool {
        volume(sides).is_multiple_of(self.area_step)
    }

    /// A tiling by the kinds that can fill the board, if a short search finds one.
    pub fn tile(&mut self, window: &Window) -> Result<Option<Tiling>, Error> {
        let Some(tilings) = self.known.get(window) else {
            // Variety in the pieces that reach out of a block would make every later window new.
            let wanted = if window.is_all_kept() { VARIANTS } else { 1 };
            let tilings = self.search(window, &self.filling_counts.clone(), wanted)?;
            self.known.insert(window.clone(), tilings);
            return self.tile(window);
        };
        let choice = match &mut self.random {
            Some(random) if tilings.len() > 1 => random.below(tilings.len()),
            _ => 0,
        };
        Ok(tilings.get(choice).cloned())
    }

    /// A tiling of the last window with so many copies of each kind, if a short search finds one.
    pub fn tile_last(
        &mut self,
        window: &Window,
        counts: &[Bounds],
    ) -> Result<Option<Tiling>, Error> {
        Ok(self.search(window, counts, 1)?.pop())
    }

    /// One tiling, or with a seed up to `wanted`.
    fn search(
        &mut self,
        window: &Window,
        counts: &[Bounds],
        wanted: usize,
    ) -> Result<Vec<Tiling>, Error> {
        if self.is_spent() {
            return Ok(Vec::new());
        }
        self.spend(window.cells.len() as u64);
        let part = self.as_puzzle(window, counts)?;
        if part.obstacle().is_some() {
            return Ok(Vec::new());
        }
        let problem = part.problem_within(&self.limits)?;
        self.spend(problem.options().len() as u64);
        let nodes = NODES_PER_SEARCH.min(self.budget).min(self.limits.most_nodes());
        let mut search = problem.search().limits(self.limits.clone()).node_limit(nodes);
        let mut found = self.ask(&mut search, |search| Ok(Vec::from_iter(search.first()?)))?;
        self.spend(search.stats().nodes());
        // The draws are outside the budget, so that a seed does not make the method give up sooner.
        if let (Some(random), false) = (&mut self.random, found.is_empty()) {
            let seed = random.word();
            let drawn = self.ask(&mut search, |search| search.random(wanted, seed))?;
            if !drawn.is_empty() {
                found = drawn;
            }
        }
        let is_kept = |&piece: &Placed| {
            piece.kind() < counts.len()
                && part.cells(piece).any(|cell| window.cells[part.board.index(cell)] & KEPT != 0)
        };
        let kept = |options: &Vec<OptionId>| {
            options.iter().filter_map(|&option| *problem.payload(option)).filter(is_kept).collect()
        };
        Ok(found.iter().map(kept).collect())
    }

    /// The solutions that `question` gives, or none if it runs out of nodes.
    fn ask<'p, P>(
        &mut self,
        search: &mut Search<'p, P>,
        question: impl FnOnce(&mut Search<'p, P>) -> Result<Vec<dlx::Solution<'p, P>>, SearchError>,
    ) -> Result<Vec<Vec<OptionId>>, Error> {
        let outcome = question(search);
        self.nodes += search.stats().nodes();
        match outcome {
            Ok(found) => Ok(found.iter().map(|solution| solution.options().to_vec()).collect()),
            Err(SearchError::Stopped { reason: StopReason::NodeLimit, .. }) => Ok(Vec::new()),
            // A window's solutions say nothing about the number of the puzzle's.
            Err(SearchError::Stopped { reason, .. }) => Err(reason.into()),
            Err(other) => Err(other.into()),
        }
    }

    fn spend(&mut self, nodes: u64) {
        self.budget = self.budget.saturating_sub(nodes);
    }

    /// The window as a puzzle. The kinds and their orientations keep their numbers, so that a piece
    /// of its solution need only be shifted.
    fn as_puzzle(&self, window: &Window, counts: &[Bounds]) -> Result<Puzzle, Error> {
        let [rows, columns, layers] = window.sides.map(|side| side as usize);
        let mut part = Puzzle::new(Board::with_layers(rows, columns, layers)?).fill(true);
        for (cell, state) in part.all_cells().zip(&window.cells) {
            match state & !KEPT {
                CLOSED => part.block(cell)?,
                OPTIONAL => drop(part.needs.insert(cell, Need::Optional)),
                _ => {}
            }
        }
        for (stock, &count) in self.puzzle.stocks.iter().zip(counts) {
            let orientations = if count.1 == 0 { [].into() } else { stock.orientations.clone() };
            let (name, rules) = (stock.name.clone(), Rules::default());
            part.stocks.push(Stock {
                name,
                orientations,
                count,
                rules,
                places: None,
                large: [].into(),
                cell_marks: stock.cell_marks.clone(),
                ..*stock
            });
        }
        // Optional cells give a search nothing to branch on, so every cell is made needed, and each
        // gap becomes a piece of one cell.
        if part.count_cells(Need::is_cover) == 0 {
            let gaps = part.open_count().saturating_sub(part.least_area()) as u32;
            let gap = Kind::new(Shape::single()).count(0..=gaps);
            part.add_unchecked(gap.name("@gap"))?;
            part.needs.clear();
        }
        Ok(part)
    }
}
