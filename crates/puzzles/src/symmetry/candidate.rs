//! What a motion of the board does to a puzzle's options and demands.

use dlx::OptionId;
use dlx_grid::motion::Motion;
use foldhash::{HashMap, HashSet};

use super::statement::{Statement, statement};
use super::twins::twins;
use crate::constraint::{Constraint, Selection};
use crate::error::Error;
use crate::model::Model;
use crate::model::places::Footprint;
use crate::puzzle::Puzzle;
use crate::stock::Placed;

/// A puzzle's places and conditions, arranged so that their images can be looked up.
pub(super) struct Index<'p> {
    pub puzzle: &'p Puzzle,
    pub problem: &'p Model,
    pub constraints: Vec<Constraint>,
    /// The pieces of the options that place one, in the order of those options.
    pub places: Vec<Placed>,
    /// The options that place a piece, ascending.
    pub options: Vec<OptionId>,
    by_footprint: HashMap<Footprint<'p>, OptionId>,
    statements: HashSet<Statement>,
}

impl<'p> Index<'p> {
    pub fn new(puzzle: &'p Puzzle, problem: &'p Model) -> Result<Self, Error> {
        let pieces = problem.options().filter_map(|id| Some(((*problem.payload(id))?, id)));
        let (places, options): (Vec<_>, Vec<_>) = pieces.unzip();
        let footprints = places.iter().map(|&piece| Footprint::new(puzzle, piece, |cell| cell));
        let by_footprint = footprints.zip(options.iter().copied()).collect();
        let (constraints, kinds) = (puzzle.constraints()?, &Vec::from_iter(0..puzzle.stocks.len()));
        let statements = constraints.iter().flat_map(|constraint| {
            constraint.conditions.iter().filter_map(|of| statement(puzzle, constraint, of, kinds))
        });
        let statements = statements.collect();
        Ok(Self { puzzle, problem, constraints, places, options, by_footprint, statements })
    }
}

/// A motion of the board that may be a symmetry of the puzzle.
pub(super) struct Candidate<'a> {
    index: &'a Index<'a>,
    motion: Motion<'a>,
    /// The kind that each kind becomes.
    pub kinds: Vec<usize>,
}

impl<'a> Candidate<'a> {
    pub fn new(index: &'a Index<'a>, motion: Motion<'a>) -> Self {
        Self { index, motion, kinds: twins(index.puzzle, motion) }
    }

    /// Whether the puzzle's own words show that the motion keeps the solutions.
    pub fn is_stated(&self) -> bool {
        self.doubts().next().is_none()
            && self.index.places.iter().all(|&piece| self.image(piece).is_some())
    }

    /// The option that places the image of a piece, if there is one.
    pub fn image(&self, piece: Placed) -> Option<OptionId> {
        let (puzzle, image) = (self.index.puzzle, |cell| self.motion.cell(cell));
        let mut footprint = Footprint::new(puzzle, piece, image);
        footprint.kind = self.kinds[piece.kind()] as u16;
        if let Some((number, size)) = puzzle.owner(piece) {
            let large = &puzzle.stocks[piece.kind()].large;
            footprint.part_of = large.binary_search(&(image(number), size)).ok()? as u16 + 1;
        }
        self.index.by_footprint.get(&footprint).copied()
    }

    /// The *doubts*: the images of the demands, where the puzzle does not state those images too. Each
    /// is a constraint on the images of the demand's cells, but on the kinds that the demand names.
    pub fn doubts(&self) -> impl Iterator<Item = Constraint> {
        let (puzzle, kinds, image) =
            (self.index.puzzle, &self.kinds, |cell| self.motion.cell(cell));
        let counts_once =
            |cell, of: Selection| self.moved(Constraint::counting(vec![cell], of.into(), (1, 1)));
        let uncovered = puzzle.board.free_cells().filter_map(move |cell| {
            let is_lost = puzzle.need(cell).is_cover() && !puzzle.need(image(cell)).is_cover();
            is_lost.then(|| counts_once(cell, Selection::covered_by(None)))
        });
        let unclaimed = puzzle.sized_cells().into_iter().filter_map(move |cell| {
            let has = |kind: usize, cell| puzzle.stocks[kind].size_on(cell).is_some();
            let is_lost = (0..kinds.len()).any(|of| has(of, cell) != has(kinds[of], image(cell)));
            let kinds = (0..kinds.len()).filter(|&kind| has(kind, cell)).collect();
            is_lost.then(|| counts_once(cell, Selection { kinds, ..Selection::default() }))
        });
        let miscounted = puzzle.stocks.iter().enumerate().filter_map(move |(kind, stock)| {
            (stock.count != puzzle.stocks[kinds[kind]].count).then_some(())?;
            let area = |copies: u32| copies.saturating_mul(stock.area as u32);
            let (cells, of) =
                (puzzle.board.free_cells().map(image), Selection::covered_by(Some(kind)));
            let bounds = (area(stock.count.0), area(stock.count.1));
            Some(Constraint::counting(cells.collect(), of.into(), bounds))
        });
        let unstated = self.index.constraints.iter().filter_map(move |constraint| {
            let mut moved = self.moved(constraint.clone());
            let is_stated = |condition| {
                let image = statement(puzzle, &moved, condition, kinds);
                image.is_some_and(|image| self.index.statements.contains(&image))
            };
            let unstated = constraint.conditions.iter().filter(|&condition| !is_stated(condition));
            moved.conditions = unstated.cloned().collect();
            Some(moved).filter(|moved| !moved.conditions.is_empty())
        });
        uncovered.chain(unclaimed).chain(miscounted).chain(unstated)
    }

    /// The constraint on the images of its cells. A blocked cell stays as it is, because it only
    /// ends runs and its image may be off the board.
    fn moved(&self, mut constraint: Constraint) -> Constraint {
        let free = constraint.cells.iter_mut().filter(|at| self.index.puzzle.board.is_free(**at));
        free.for_each(|cell| *cell = self.motion.cell(*cell));
        constraint
    }
}
