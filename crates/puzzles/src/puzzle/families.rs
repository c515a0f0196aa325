//! The places of pieces whose shapes follow from their sizes.

use std::collections::{BTreeSet, HashMap};

use dlx_chessboard::layout::Layout;
use dlx_chessboard::transform::{Point, cell, minus, plus, point};
use dlx_chessboard::{Board, Cell, Placement};

use super::{Puzzle, Rules, Sizes, Targets, block};
use crate::kind::Family;
use crate::limit::Limit;
use crate::{Error, Shape};

/// Where a shape lies: the number of its orientation, and its corner.
pub(crate) type Place = (u32, Point);

impl Puzzle {
    /// The shapes that fit around a number and cover no other, ascending, and their places.
    pub(super) fn family(
        &self,
        family: Family,
        sizes: &Sizes,
        rules: &Rules,
    ) -> Result<(Vec<Shape>, Vec<Place>), Error> {
        let mut found = Found::new(self.board.layout());
        // Every number is covered, so a piece that may not touch another keeps off their sides.
        // The pair is never a torus, around which a longer leap would reach the neighbour too.
        let pair = Board::new(1, 2)?;
        let moves = rules.moves.clone().filter(|_| *rules.may_attack == Targets::None);
        let keeps_apart =
            moves.is_some_and(|of| !Placement::new(pair, of).targets(Cell::new(0, 0)).is_empty());
        for (&clue, &size) in sizes.iter() {
            let is_other = |cell: Cell| cell != clue && sizes.contains_key(&cell);
            let is_open = |cell: Cell| {
                self.board.is_free(cell)
                    && !is_other(cell)
                    && !(keeps_apart && self.board.neighbours(cell).any(is_other))
            };
            match family {
                _ if !is_open(clue) => {}
                Family::Rectangles => self.rectangles(clue, size as usize, is_open, &mut found)?,
                Family::Polyominoes => {
                    Limit::POLYOMINO_CELLS.check(size as usize)?;
                    let (puzzle, size, seen) = (self, size as usize, BTreeSet::from([clue]));
                    let mut growth = Growth { puzzle, size, is_open, cells: Vec::new(), seen };
                    growth.grow(vec![clue], &mut found)?;
                }
            }
        }
        Ok(found.sorted())
    }

    fn rectangles(
        &self,
        clue: Cell,
        size: usize,
        is_open: impl Fn(Cell) -> bool,
        found: &mut Found,
    ) -> Result<(), Error> {
        let [rows, columns, layers] = self.sides();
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
                        found.add(cells())?;
                    }
                }
            }
        }
        Ok(())
    }
}

struct Found {
    layout: Layout,
    /// Each with the number that it had when it was first met.
    shapes: HashMap<Shape, u32, foldhash::fast::FixedState>,
    places: Vec<Place>,
    cells: usize,
    tries: usize,
}

impl Found {
    fn new(layout: Layout) -> Self {
        Self { layout, shapes: HashMap::default(), places: Vec::new(), cells: 0, tries: 0 }
    }

    /// A shape that lies across a seam is kept as its parts lie on the board.
    fn add(&mut self, cells: impl Iterator<Item = Cell>) -> Result<(), Error> {
        let points: Vec<_> = cells.map(point).collect();
        self.cells += points.len();
        Limit::SIZED_CELLS.check(self.cells)?;
        let corner = self.layout.corner(points.iter().copied()).expect("a shape has a cell");
        let number = self.shapes.len() as u32;
        self.places
            .push((*self.shapes.entry(Shape::of(self.layout, points)).or_insert(number), corner));
        Ok(())
    }

    fn note_tries(&mut self, cells: usize) -> Result<(), Error> {
        self.tries += cells;
        Limit::TRIED_CELLS.check(self.tries)
    }

    fn sorted(mut self) -> (Vec<Shape>, Vec<Place>) {
        let mut shapes = Vec::from_iter(self.shapes);
        shapes.sort_unstable();
        let mut rank = vec![0; shapes.len()];
        (0..).zip(&shapes).for_each(|(position, (_, number))| rank[*number as usize] = position);
        self.places.iter_mut().for_each(|(number, _)| *number = rank[*number as usize]);
        (shapes.into_iter().map(|(shape, _)| shape).collect(), self.places)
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
        while self.has_room(&waiting)
            && let Some(next) = waiting.pop()
        {
            found.note_tries(self.size)?;
            self.cells.push(next);
            if self.cells.len() == self.size {
                found.add(self.cells.iter().copied())?;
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
