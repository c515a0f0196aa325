//! The places of pieces whose shapes follow from their sizes.

use std::collections::{BTreeSet, HashMap};

use dlx_chessboard::Placement;
use dlx_grid::layout::Layout;
use dlx_grid::transform::{cell, minus, plus, point};
use dlx_grid::{Board, Cell, block};

use super::{Placed, Puzzle};
use crate::kind::{Family, Rules, Sizes};
use crate::limit::Limit;
use crate::{Error, Shape, Targets};

/// Polyominoes are all listed if their places have no more cells than this, since a model without
/// fragments takes every engine and can be exported.
const MOST_LISTED: usize = 100_000;
/// Where there are too many polyominoes to list, the small sizes are still listed up to this many
/// cells, because they solve faster than fragments do.
const FEW_LISTED: usize = 10_000;
/// No polyomino with more cells than this is listed, because the listing recurses once for each cell.
const LARGEST_LISTED: u32 = 200;

#[cfg(test)]
thread_local!(pub(super) static LISTED_IN_TESTS: std::cell::Cell<usize> = const { std::cell::Cell::new(MOST_LISTED) });

fn most_listed() -> usize {
    #[cfg(test)]
    return LISTED_IN_TESTS.get();
    #[cfg(not(test))]
    MOST_LISTED
}

/// The ways to place a kind whose shapes follow from its sizes.
pub(super) struct Members {
    /// The shapes, ascending.
    pub shapes: Vec<Shape>,
    /// The places of those shapes. Their kind is 0 until the model gives them their own.
    pub places: Vec<Placed>,
    /// The numbers whose pieces come in fragments, in reading order.
    pub large: Vec<(Cell, u32)>,
}

impl Puzzle {
    /// The shapes that fit around a number and cover no other.
    pub(super) fn family(
        &self,
        family: Family,
        sizes: &Sizes,
        rules: &Rules,
    ) -> Result<Members, Error> {
        let mut found = Found::new(self.board.layout());
        // Every number is covered, so a piece that may not touch another keeps off their sides.
        // The pair is never a torus, around which a longer leap would reach the neighbour too.
        let pair = Board::new(1, 2)?;
        let moves = rules.moves.clone().filter(|_| *rules.may_attack == Targets::None);
        let keeps_apart =
            moves.is_some_and(|of| !Placement::new(pair, of).targets(Cell::new(0, 0)).is_empty());
        let is_open_to = |clue: Cell| {
            let is_other = move |cell: Cell| cell != clue && sizes.contains_key(&cell);
            move |cell: Cell| {
                self.board.is_free(cell)
                    && !is_other(cell)
                    && !(keeps_apart && self.board.neighbours(cell).any(is_other))
            }
        };
        let mut clues = Vec::from_iter(sizes.iter().map(|(&clue, &size)| (clue, size)));
        clues.retain(|&(clue, _)| is_open_to(clue)(clue));
        if family == Family::Rectangles {
            for (clue, size) in clues {
                self.rectangles(clue, size as usize, is_open_to(clue), &mut found)?;
            }
            return Ok(found.into_members(Vec::new()));
        }
        let least_large = self.list_polyominoes(&clues, is_open_to, &mut found)?;
        clues.retain(|&(_, size)| least_large.is_some_and(|least| size >= least));
        Limit::LARGE_PIECES.check(clues.len())?;
        for (&(clue, size), part_of) in clues.iter().zip(1..=u16::MAX) {
            let cells = self.within_reach(clue, size, is_open_to(clue));
            found.note_tries(cells.len())?;
            for &cell in cells.iter().filter(|_| cells.len() >= size as usize) {
                found.add([cell].into_iter(), part_of)?;
            }
        }
        Ok(found.into_members(clues))
    }

    /// Lists all the sizes, or else those below the one that it returns. Equal sizes fare alike, so
    /// that symmetries keep the model.
    fn list_polyominoes<F: Fn(Cell) -> bool>(
        &self,
        clues: &[(Cell, u32)],
        is_open_to: impl Fn(Cell) -> F,
        found: &mut Found,
    ) -> Result<Option<u32>, Error> {
        let (mut ascending, mut few) = (clues.to_vec(), (1, Found::new(found.layout)));
        ascending.sort_by_key(|&(_, size)| size);
        for alike in ascending.chunk_by(|a, b| a.1 == b.1) {
            if found.cells <= FEW_LISTED.min(most_listed()) {
                few = (alike[0].1, found.clone());
            }
            for &(clue, size) in alike {
                let (is_open, seen) = (is_open_to(clue), BTreeSet::from([clue]));
                let mut growth =
                    Growth { puzzle: self, size: size as usize, is_open, cells: Vec::new(), seen };
                if size <= LARGEST_LISTED {
                    growth.grow(vec![clue], found)?;
                }
                if size > LARGEST_LISTED || (size > 1 && found.cells > most_listed()) {
                    *found = few.1;
                    return Ok(Some(few.0));
                }
            }
        }
        Ok(None)
    }

    fn rectangles(
        &self,
        clue: Cell,
        size: usize,
        is_open: impl Fn(Cell) -> bool,
        found: &mut Found,
    ) -> Result<(), Error> {
        let [rows, columns, layers] = self.board.sides();
        let divisors =
            |of: usize, most: usize| (1..=most.min(of)).filter(move |&by| of.is_multiple_of(by));
        for depth in divisors(size, layers) {
            for height in
                divisors(size / depth, rows).filter(|height| size / depth / height <= columns)
            {
                let sides = [height, size / depth / height, depth];
                for offset in block(Cell::new(0, 0), sides) {
                    let corner = minus(point(clue), point(offset));
                    let at = |inner| cell(self.board.wrapped(plus(corner, point(inner))));
                    let (cells, mut tried) = (|| block(Cell::new(0, 0), sides).map(at), 0);
                    let fits = cells().inspect(|_| tried += 1).all(&is_open);
                    found.note_tries(tried)?;
                    if fits {
                        found.add(cells(), 0)?;
                    }
                }
            }
        }
        Ok(())
    }
}

#[derive(Clone)]
struct Found {
    layout: Layout,
    /// The shapes so far, numbered in the order in which they were first met.
    shapes: HashMap<Shape, u32, foldhash::fast::FixedState>,
    places: Vec<Placed>,
    cells: usize,
    tries: usize,
}

impl Found {
    fn new(layout: Layout) -> Self {
        Self { layout, shapes: HashMap::default(), places: Vec::new(), cells: 0, tries: 0 }
    }

    /// Adds a place. A shape that lies across a seam is kept as its parts lie on the board.
    fn add(&mut self, cells: impl Iterator<Item = Cell>, part_of: u16) -> Result<(), Error> {
        let points: Vec<_> = cells.map(point).collect();
        self.cells += points.len();
        Limit::SIZED_CELLS.check(self.cells)?;
        let corner = self.layout.corner(points.iter().copied()).expect("a shape has a cell");
        let number = self.shapes.len() as u32;
        let orientation = *self.shapes.entry(Shape::of(self.layout, points)).or_insert(number);
        self.places.push(Placed { kind: 0, part_of, orientation, corner });
        Ok(())
    }

    fn note_tries(&mut self, cells: usize) -> Result<(), Error> {
        self.tries += cells;
        Limit::TRIED_CELLS.check(self.tries)
    }

    fn into_members(mut self, large: Vec<(Cell, u32)>) -> Members {
        let mut shapes = Vec::from_iter(self.shapes);
        shapes.sort_unstable();
        let mut rank = vec![0; shapes.len()];
        (0..).zip(&shapes).for_each(|(position, (_, number))| rank[*number as usize] = position);
        self.places.iter_mut().for_each(|of| of.orientation = rank[of.orientation as usize]);
        Members {
            shapes: shapes.into_iter().map(|(shape, _)| shape).collect(),
            places: self.places,
            large,
        }
    }
}

/// Grows each polyomino around one cell once, after Redelmeier, "Counting polyominoes: yet another
/// attack" (1981).
struct Growth<'p, F> {
    puzzle: &'p Puzzle,
    size: usize,
    is_open: F,
    cells: Vec<Cell>,
    /// The cells that are in the shape, that wait their turn, or that have had it.
    seen: BTreeSet<Cell>,
}

impl<F: Fn(Cell) -> bool> Growth<'_, F> {
    fn grow(&mut self, mut waiting: Vec<Cell>, found: &mut Found) -> Result<(), Error> {
        while (self.size == 1 || found.cells <= most_listed())
            && self.has_room(&waiting)
            && let Some(next) = waiting.pop()
        {
            found.note_tries(self.size)?;
            self.cells.push(next);
            if self.cells.len() == self.size {
                found.add(self.cells.iter().copied(), 0)?;
            } else {
                let around =
                    self.puzzle.board.neighbours(next).filter(|&cell| (self.is_open)(cell));
                let new: Vec<_> = around.filter(|&cell| self.seen.insert(cell)).collect();
                self.grow([&waiting[..], &new].concat(), found)?;
                new.iter().for_each(|cell| _ = self.seen.remove(cell));
            }
            self.cells.pop();
        }
        Ok(())
    }

    /// Whether enough cells can still be reached. Without this test, a large shape in a tight place
    /// would cost as much as all the smaller shapes there.
    fn has_room(&self, waiting: &[Cell]) -> bool {
        let needed = self.size - self.cells.len();
        if waiting.len() >= needed {
            return true;
        }
        let (mut reached, mut done) = (waiting.to_vec(), 0);
        while let Some(&cell) = reached.get(done).filter(|_| reached.len() < needed) {
            for next in self.puzzle.board.neighbours(cell) {
                if !self.seen.contains(&next) && !reached.contains(&next) && (self.is_open)(next) {
                    reached.push(next);
                }
            }
            done += 1;
        }
        reached.len() >= needed
    }
}
