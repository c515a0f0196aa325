//! What a motion of the board does to a puzzle's options and demands.

use dlx::OptionId;
use dlx_grid::Cell;
use dlx_grid::motion::Motion;
use foldhash::{HashMap, HashSet};

use super::statement::{Statement, statement};
use super::twins::twins;
use crate::constraint::{Constraint, Guard, Selection, Sight};
use crate::error::Error;
use crate::links::Network;
use crate::model::Model;
use crate::model::places::Footprint;
use crate::puzzle::Puzzle;
use crate::stock::{Placed, Role};

/// A puzzle's places and conditions, arranged so that their images can be looked up.
pub(super) struct Index<'p> {
    pub puzzle: &'p Puzzle,
    pub problem: &'p Model,
    network: Option<&'p Network>,
    pub constraints: Vec<Constraint>,
    /// The pieces of the first options. The later ones are auxiliary.
    pub places: Vec<Placed>,
    by_footprint: HashMap<Footprint<'p>, OptionId>,
    statements: HashSet<Statement>,
}

impl<'p> Index<'p> {
    pub fn new(puzzle: &'p Puzzle, problem: &'p Model) -> Result<Self, Error> {
        let places = Vec::from_iter(problem.options().map_while(|option| *problem.payload(option)));
        let footprints = places.iter().map(|&piece| Footprint::new(puzzle, piece, |cell| cell));
        let by_footprint = footprints.zip(problem.options()).collect();
        let (constraints, kinds) = (puzzle.constraints()?, &Vec::from_iter(0..puzzle.stocks.len()));
        let statements = constraints.iter().flat_map(|constraint| {
            constraint.conditions.iter().filter_map(|of| statement(puzzle, constraint, of, kinds))
        });
        let (statements, network) = (statements.collect(), puzzle.network()?);
        Ok(Self { puzzle, problem, network, constraints, places, by_footprint, statements })
    }
}

/// A motion of the board that may be a symmetry of the puzzle.
pub(super) struct Candidate<'a> {
    index: &'a Index<'a>,
    motion: Motion<'a>,
    /// The kind that each kind becomes.
    pub kinds: Vec<usize>,
    /// If the links join corners, the image of each corner.
    corners: HashMap<Cell, Cell>,
}

impl<'a> Candidate<'a> {
    pub fn new(index: &'a Index<'a>, motion: Motion<'a>) -> Self {
        let corners = index.network.filter(|network| network.rules.on_corners);
        let corners =
            corners.into_iter().flat_map(|network| motion.corners(&network.points)).collect();
        Self { index, motion, kinds: twins(index.puzzle, motion), corners }
    }

    /// Whether the puzzle's own words show that the motion keeps the solutions.
    pub fn is_stated(&self) -> bool {
        (self.keeps_ends() && self.doubts().next().is_none())
            && self.index.places.iter().all(|&piece| self.image(piece).is_some())
    }

    /// The option that places the image of a piece, if there is one.
    pub fn image(&self, piece: Placed) -> Option<OptionId> {
        let (puzzle, image) = (self.index.puzzle, |cell| self.motion.cell(cell));
        if puzzle.role(piece) == Role::Link {
            let first = self.index.places.len() - self.index.network?.link_count() as usize;
            return Some(OptionId::new(first + self.link(piece.orientation)? as usize));
        }
        let mut footprint = Footprint::new(puzzle, piece, image);
        footprint.halo = footprint.halo.map(|halo| halo.transformed(self.motion.transform));
        footprint.kind = self.kinds[piece.kind()] as u16;
        if let Some((number, size)) = puzzle.owner(piece) {
            let stock = &puzzle.stocks[piece.kind()];
            let number = stock.traits.seed_at(&image(number))[0];
            footprint.part_of = stock.large.binary_search(&(number, size)).ok()? as u16 + 1;
        }
        self.index.by_footprint.get(&footprint).copied()
    }

    /// The image of a cell or a corner on which links can end.
    fn point(&self, from: Cell) -> Cell {
        self.corners.get(&from).copied().unwrap_or_else(|| self.motion.cell(from))
    }

    /// The number of a link's image, if that is a link too.
    fn link(&self, number: u32) -> Option<u32> {
        let network = self.index.network?;
        let (link, ends) =
            (network.link(number), network.link(number).ends.map(|end| self.point(end)));
        let image =
            network.links_of(network.edge_between(ends)?).start + number % network.rules.most;
        // Around a board that wraps, the images of the ends may be joined only the other way round.
        let turned = self.motion.transform.apply(link.direction(&network.points, link.ends[0]));
        let is_alike = network.link(image).direction(&network.points, ends[0]) == turned;
        is_alike.then_some(image)
    }

    /// Whether each pair of ends becomes a pair of ends. If not, no solution becomes a solution.
    fn keeps_ends(&self) -> bool {
        let pairs = self.index.network.iter().flat_map(|network| &network.rules.ends);
        let stated = HashSet::from_iter(pairs.clone().flat_map(|&(_, [a, b])| [[a, b], [b, a]]));
        pairs.into_iter().all(|(_, ends)| stated.contains(&ends.map(|end| self.point(end))))
    }

    /// The *doubts*: the images of the demands, where the puzzle does not state those images too. Each
    /// is a constraint on the images of the demand's cells, but on the kinds that the demand names.
    pub fn doubts(&self) -> impl Iterator<Item = Constraint> {
        let (puzzle, kinds, image) =
            (self.index.puzzle, &self.kinds, |cell| self.motion.cell(cell));
        let counts_once = |cell, of: Selection| {
            self.moved(Constraint::counting(vec![cell], of.into(), (1..=1).into()))
        };
        let uncovered = puzzle.board.free_cells().filter_map(move |cell| {
            let is_lost = puzzle.need(cell).is_cover() && !puzzle.need(image(cell)).is_cover();
            is_lost.then(|| counts_once(cell, Selection::covered_by(None)))?
        });
        let unclaimed = puzzle.sized_cells().into_iter().filter_map(move |cell| {
            let has = |kind: usize, cell| puzzle.stocks[kind].size_on(cell).is_some();
            let is_lost = (0..kinds.len()).any(|of| has(of, cell) != has(kinds[of], image(cell)));
            let kinds = (0..kinds.len()).filter(|&kind| has(kind, cell)).collect();
            is_lost.then(|| counts_once(cell, Selection { kinds, ..Selection::default() }))?
        });
        let miscounted = puzzle.stocks.iter().enumerate().filter_map(move |(kind, stock)| {
            (stock.count != puzzle.stocks[kinds[kind]].count).then_some(())?;
            let area = |copies: u32| copies.saturating_mul(stock.area as u32);
            let (cells, of) =
                (puzzle.board.free_cells().map(image), Selection::covered_by(Some(kind)));
            let bounds = (area(stock.count.0)..=area(stock.count.1)).into();
            Some(Constraint::counting(cells.collect(), of.into(), bounds))
        });
        let unstated = self.index.constraints.iter().filter_map(move |constraint| {
            let mut moved = self.moved(constraint.clone())?;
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

    /// The constraint on the images of its cells and links. A blocked cell stays as it is, because it only
    /// ends runs and its image may be off the board. A link without an image is never taken, so there is
    /// no constraint if such a link guards it.
    fn moved(&self, mut constraint: Constraint) -> Option<Constraint> {
        let Constraint { cells, links, guards, sight, .. } = &mut constraint;
        let mut cells = Vec::from_iter(cells);
        for guard in guards {
            match guard {
                Guard::Cell(cell, _) => cells.push(cell),
                Guard::Link(link) => *link = self.link(*link)?,
            }
        }
        if let Some(Sight { eye, rays, leaps, .. }) = sight {
            cells.extend(rays.iter_mut().flatten().chain(leaps).chain(eye));
        }
        let free = cells.into_iter().filter(|at| self.index.puzzle.board.is_free(**at));
        free.for_each(|cell| *cell = self.motion.cell(*cell));
        *links =
            links.as_ref().map(|links| links.iter().filter_map(|&link| self.link(link)).collect());
        Some(constraint)
    }
}
