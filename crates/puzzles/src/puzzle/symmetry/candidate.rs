//! What a motion of the board does to a puzzle's kinds, options and demands.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use dlx::{Limits, OptionId, Symmetry};
use dlx_grid::Cell;
use dlx_grid::motion::Motion;
use dlx_grid::transform::{Point, minus, plus};
use foldhash::HashMap;

use super::Model;
use super::constraints::{Statement, statement};
use crate::puzzle::encoding::{Encoding, Indicator};
use crate::puzzle::{Constraint, Footprint, Placed, Puzzle, Selection, Stock};
use crate::rule::Form;
use crate::{Condition, Error, Shape};

/// A puzzle's options and conditions, arranged so that their images can be looked up.
pub(super) struct Index<'p> {
    pub puzzle: &'p Puzzle,
    pub problem: &'p Model,
    constraints: Vec<Constraint>,
    statements: OnceCell<HashSet<Statement>>,
    options: OnceCell<Options<'p>>,
    cell_options: OnceCell<CellOptions>,
}

/// The options that place pieces.
#[derive(Default)]
struct Options<'p> {
    pieces: HashMap<Placed, OptionId>,
    /// The options by their footprints, which replace `pieces` on a board that wraps, because
    /// several corners then give the same place.
    footprints: HashMap<(u16, u16, Footprint<'p>), OptionId>,
}

/// The auxiliary options that each say something of one cell.
#[derive(Default)]
struct CellOptions {
    meanings: HashMap<u32, Indicator>,
    by_meaning: HashMap<Indicator, OptionId>,
}

impl<'p> Index<'p> {
    pub fn new(puzzle: &'p Puzzle, problem: &'p Model) -> Result<Self, Error> {
        let (statements, options, cell_options) = Default::default();
        let constraints = puzzle.constraints()?;
        Ok(Self { puzzle, problem, constraints, statements, options, cell_options })
    }

    /// Whether every option can have an image. The steps of a chain have none, since a chain reads its
    /// cells in one order, and nor do the options that complete a large piece.
    pub fn has_images(&self) -> bool {
        let mut conditions = self.constraints.iter().flat_map(|of| &of.conditions);
        conditions.all(|of| matches!(**of, Condition::Count(_) | Condition::Distinct))
            && self.puzzle.stocks.iter().all(|stock| stock.large.is_empty())
    }

    /// The model does not say what its auxiliary options mean, so this encodes the constraints again.
    fn cell_options(&self) -> &CellOptions {
        self.cell_options.get_or_init(|| {
            let (problem, limits) = (self.problem, &Limits::default());
            let places = Vec::from_iter(problem.options().filter_map(|id| *problem.payload(id)));
            let encode = || Encoding::new(self.puzzle, &places, limits).with_constraints().ok();
            let encoding = self.has_images().then(encode).flatten();
            let encoding =
                encoding.filter(|of| of.option_count as usize == problem.options().len());
            let meanings = encoding.map(|of| of.cell_options()).unwrap_or_default();
            let inverse = meanings.iter().map(|(&id, of)| (of.clone(), OptionId::new(id as usize)));
            CellOptions { by_meaning: inverse.collect(), meanings }
        })
    }

    fn options(&self) -> &Options<'p> {
        self.options.get_or_init(|| {
            let (puzzle, problem, mut options) = (self.puzzle, self.problem, Options::default());
            let pieces = problem.options().filter_map(|id| Some(((*problem.payload(id))?, id)));
            let footprint =
                |piece: Placed| (piece.kind, piece.part_of, puzzle.footprint(piece, |cell| cell));
            match puzzle.board.is_wrapped() {
                true => options.footprints.extend(pieces.map(|(piece, id)| (footprint(piece), id))),
                false => options.pieces.extend(pieces),
            }
            options
        })
    }

    fn states(&self, wanted: &Statement) -> bool {
        let stated = self.statements.get_or_init(|| {
            let kinds = &Vec::from_iter(0..self.puzzle.stocks.len());
            let statements = self.constraints.iter().flat_map(|constraint| {
                let conditions = constraint.conditions.iter();
                conditions.filter_map(|of| statement(self.puzzle, constraint, of, kinds))
            });
            statements.collect()
        });
        stated.contains(wanted)
    }

    /// What motions that keep the solutions do to the options. Before one shortens a count, the search
    /// checks that it keeps the items too.
    pub fn symmetries(&self, motions: &[Motion<'_>]) -> Vec<Symmetry> {
        let problem = self.problem;
        let candidates = Vec::from_iter(motions.iter().map(|&of| Candidate::new(self, of)));
        let images = |candidate: &Candidate| {
            let images = problem.options().map(|option| candidate.option(option));
            candidate.keeps_items().then(|| images.collect::<Option<_>>())?.map(Symmetry::new)
        };
        candidates.iter().map(images).collect::<Option<_>>().unwrap_or_else(|| {
            // A search drops the options that one item rules out, so they must stay in place.
            let is_open = |option| {
                problem.entries(option).all(|(item, _)| problem.bounds(item) != Some(0..=0))
            };
            Symmetry::of_solutions(candidates.iter().map(|candidate| {
                let image = |option| candidate.option(option).filter(|_| is_open(option));
                problem.options().map(image).collect()
            }))
        })
    }
}

/// What an orientation of a kind becomes, and how far that moves its corner.
type TurnedShape = Option<(u32, Point)>;

/// A motion of the board that may be a symmetry of the puzzle.
pub(super) struct Candidate<'a, 'p> {
    index: &'a Index<'p>,
    motion: Motion<'a>,
    /// The kind that each kind becomes.
    pub kinds: Vec<usize>,
    /// The image of each orientation of each kind.
    turned: OnceCell<Vec<Vec<TurnedShape>>>,
}

impl<'a, 'p> Candidate<'a, 'p> {
    pub fn new(index: &'a Index<'p>, motion: Motion<'a>) -> Self {
        let kinds = twins(index.puzzle, motion);
        Self { index, motion, kinds, turned: OnceCell::new() }
    }

    /// Whether the puzzle's own words show that the motion keeps the solutions.
    pub fn is_stated(&self) -> bool {
        let (problem, has_image) = (self.index.problem, |option| self.option(option).is_some());
        let mut pieces = problem.options().filter(|&option| problem.payload(option).is_some());
        self.doubts().next().is_none() && pieces.all(has_image)
    }

    /// Whether the motion is sure to carry the items onto each other, given that every option has an image.
    fn keeps_items(&self) -> bool {
        let puzzle = self.index.puzzle;
        let has_moves = puzzle.stocks.iter().any(|stock| stock.rules.moves.is_some());
        (self.index.constraints.is_empty() && puzzle.sized_cells().is_empty())
            && puzzle.blocked_need().is_none()
            && (!has_moves || self.motion.keeps_edges())
            && self.doubts().next().is_none()
    }

    /// The demands whose images the puzzle does not state. Each has the images of its cells, and the
    /// kinds that it had before.
    pub fn doubts(&self) -> impl Iterator<Item = Constraint> {
        let (puzzle, kinds) = (self.index.puzzle, &self.kinds);
        let uncovered = puzzle.board.free_cells().filter(|&cell| {
            puzzle.need(cell).is_cover() && !puzzle.need(self.motion.cell(cell)).is_cover()
        });
        let uncovered =
            uncovered.map(|cell| count(vec![cell], Selection::covered_by(None), (1, 1)));
        let unclaimed = puzzle.sized_cells().into_iter().filter_map(move |cell| {
            let has = |kind: usize, cell| {
                puzzle.stocks[kind].rules.sizes.as_ref().is_some_and(|of| of.contains_key(&cell))
            };
            let (all, image) = (|| 0..kinds.len(), self.motion.cell(cell));
            let of = Selection {
                kinds: all().filter(|&of| has(of, cell)).collect(),
                ..Selection::default()
            };
            all()
                .any(|of| has(of, cell) != has(kinds[of], image))
                .then(|| count(vec![cell], of, (1, 1)))
        });
        let miscounted = puzzle.stocks.iter().enumerate().filter_map(move |(kind, stock)| {
            let (least, most) = stock.count;
            let [least, most] =
                [least, most].map(|copies| copies.saturating_mul(stock.area as u32));
            let (cells, of) = (puzzle.board.free_cells(), Selection::covered_by(Some(kind)));
            (stock.count != puzzle.stocks[kinds[kind]].count)
                .then(|| count(cells.collect(), of, (least, most)))
        });
        let unstated = self.index.constraints.iter().filter_map(move |constraint| {
            let mut image = self.moved(constraint.clone());
            let unstated = constraint.conditions.iter().filter(|of| {
                !statement(puzzle, &image, of, kinds).is_some_and(|of| self.index.states(&of))
            });
            image.conditions = unstated.cloned().collect();
            Some(image).filter(|image| !image.conditions.is_empty())
        });
        uncovered.chain(unclaimed).chain(miscounted).map(|of| self.moved(of)).chain(unstated)
    }

    /// The constraint on the images of its cells. A blocked cell stays as it is, because it only
    /// ends runs and its image may be off the board.
    fn moved(&self, mut constraint: Constraint) -> Constraint {
        let free = constraint.cells.iter_mut().filter(|at| self.index.puzzle.board.is_free(**at));
        free.for_each(|cell| *cell = self.motion.cell(*cell));
        constraint
    }

    /// The image of an option, if it places a piece or says something of one cell, and the model has its image.
    pub fn option(&self, option: OptionId) -> Option<OptionId> {
        match *self.index.problem.payload(option) {
            Some(piece) => self.piece(piece),
            None => {
                let CellOptions { meanings, by_meaning } = self.index.cell_options();
                let (cell, of, is_counted) = meanings.get(&(option.index() as u32))?;
                let of = of.with_kinds(&self.kinds).into();
                by_meaning.get(&(self.motion.cell(*cell), of, *is_counted)).copied()
            }
        }
    }

    /// The option that places the image of a piece, if there is one.
    pub fn piece(&self, piece: Placed) -> Option<OptionId> {
        let (puzzle, options) = (self.index.puzzle, self.index.options());
        let kind = self.kinds[piece.kind()] as u16;
        let part_of = puzzle.owner(piece).map_or(Some(0), |(number, size)| {
            let large = &puzzle.stocks[piece.kind()].large;
            Some(large.binary_search(&(self.motion.cell(number), size)).ok()? as u16 + 1)
        })?;
        if puzzle.board.is_wrapped() {
            let footprint = puzzle.footprint(piece, |cell| self.motion.cell(cell));
            return options.footprints.get(&(kind, part_of, footprint)).copied();
        }
        let turned = self.turned.get_or_init(|| {
            let twins = puzzle.stocks.iter().zip(&self.kinds);
            twins.map(|(stock, &twin)| self.turn(stock, &puzzle.stocks[twin])).collect()
        });
        let (orientation, shift) = turned[piece.kind()][piece.orientation as usize]?;
        let corner = plus(self.motion.point(piece.corner), shift);
        options.pieces.get(&Placed { kind, part_of, orientation, corner }).copied()
    }

    fn turn(&self, stock: &Stock, twin: &Stock) -> Vec<TurnedShape> {
        let turn = |shape: &Shape| {
            let found = twin.orientations.binary_search(&shape.transformed(self.motion.transform));
            let turn = |&point| shape.layout().turn(self.motion.transform, point);
            let corner = shape.layout().corner(shape.points().iter().map(turn))?;
            Some((found.ok()? as u32, minus(corner, turn(&[0; 3]))))
        };
        stock.orientations.iter().map(turn).collect()
    }
}

fn count(cells: Vec<Cell>, of: Selection, (least, most): (u32, u32)) -> Constraint {
    let (id, name, of) = (String::new(), String::new(), Arc::new(of));
    let conditions = vec![Condition::Count(least..=most).into()];
    Constraint {
        id,
        name,
        form: Form::Other,
        cells,
        is_loop: false,
        is_quota: false,
        of,
        conditions,
    }
}

/// For each kind, its twin: the kind whose shapes are the images of its own, and that attacks as it
/// does. A kind that has none stays itself, and its places may then lack images.
fn twins(puzzle: &Puzzle, motion: Motion<'_>) -> Vec<usize> {
    let (stocks, by_shapes) = (&puzzle.stocks, kinds_by_shapes(&puzzle.stocks));
    let mut matched = vec![None; stocks.len()];
    for (shapes, kinds) in &by_shapes {
        let mut images = Vec::from_iter(shapes.iter().map(|of| of.transformed(motion.transform)));
        images.sort_unstable();
        for (&kind, &twin) in kinds.iter().zip(by_shapes.get(&images[..]).into_iter().flatten()) {
            let [own, other] = [kind, twin].map(|of| (&stocks[of].rules.moves, stocks[of].is_max));
            matched[kind] = (own == other).then_some(twin);
        }
    }
    // Kinds change places only along a cycle of twins, so that no two become the same.
    let is_on_cycle =
        |kind: usize| std::iter::successors(matched[kind], |&of| matched[of]).any(|of| of == kind);
    let all = || 0..stocks.len();
    let twins = Vec::from_iter(
        all().map(|kind| matched[kind].filter(|_| is_on_cycle(kind)).unwrap_or(kind)),
    );
    let keeps_targets = |kind| {
        all().all(|other| puzzle.spares(kind, other) == puzzle.spares(twins[kind], twins[other]))
    };
    if all().all(keeps_targets) { twins } else { all().collect() }
}

/// The kinds that have each set of orientations. They are sorted by their rules, so that kinds with
/// equal rules become twins. Shapes that follow from sizes need no twin, as they lie in every way.
fn kinds_by_shapes(stocks: &[Stock]) -> BTreeMap<&[Shape], Vec<usize>> {
    let mut by_shapes = BTreeMap::<_, Vec<_>>::new();
    for (kind, stock) in stocks.iter().enumerate().filter(|(_, stock)| stock.places.is_none()) {
        by_shapes.entry(&*stock.orientations).or_default().push(kind);
    }
    for kinds in by_shapes.values_mut().filter(|kinds| kinds.len() > 1) {
        kinds.sort_by_cached_key(|&kind| {
            let own = &stocks[kind];
            (own.is_max, own.count, stocks.iter().position(|other| other.rules == own.rules))
        });
    }
    by_shapes
}
