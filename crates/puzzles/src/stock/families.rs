//! The places of pieces whose shapes follow from their sizes: rectangles and polyominoes.
//!
//! Each shape that fits around a number, and covers no other number, is a place. A polyomino with
//! too many shapes to list is *large*. It has a place for each cell that it can reach, a *fragment*,
//! and the model makes it take as many connected fragments as its number says. A polyomino of any
//! size is always large. The first cell of a seed stands for the seed, as its *number*.

use std::collections::BTreeSet;

use dlx_chessboard::Placement;
use dlx_grid::transform::{cell, minus, plus, point};
use dlx_grid::{Board, Cell, Shape, block};
use foldhash::HashMap;

use super::{Placed, Stock};
use crate::error::Error;
use crate::kind::{ANY_SIZE, Family, HalfTurn, Sizes, Targets, Traits};
use crate::limit::Limit;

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

/// Gives a kind its orientations, its places and its large pieces. The places all have the kind 0,
/// until the model gives them their own.
pub(super) fn list(
    stock: &mut Stock,
    family: Family,
    sizes: &Sizes,
    board: &Board,
) -> Result<(), Error> {
    let traits = &stock.traits;
    // Whether the piece attacks its neighbours is tried on a pair of cells with edges, because around
    // a torus a longer leap would reach the neighbour too.
    let (pair, first) = (Board::new(1, 2)?, Cell::new(0, 0));
    let moves = traits.moves.clone().filter(|_| *traits.may_attack == Targets::None);
    let keeps_apart = moves.is_some_and(|of| !Placement::new(pair, of).targets(first).is_empty());
    let (shapes, places) = Default::default();
    let mut lister =
        Lister { board, sizes, traits, keeps_apart, shapes, places, cells: 0, tries: 0 };

    let mut numbers = Vec::from_iter(sizes.iter().map(|(&number, &size)| (number, size)));
    numbers.retain(|&(at, _)| traits.seed_at(&at)[0] == at && lister.is_open(at, at));
    if family == Family::Rectangles {
        numbers.drain(..).try_for_each(|(number, size)| lister.add_rectangles(number, size))?;
    } else {
        let least_large = lister.add_polyominoes(numbers.clone())?;
        numbers.retain(|&(_, size)| least_large.is_some_and(|least| size >= least));
    }
    Limit::LARGE_PIECES.check(numbers.len())?;
    for (&(number, size), part_of) in numbers.iter().zip(1..=u16::MAX) {
        lister.add_fragments(number, size, part_of)?;
    }
    // The shapes are sorted, and the orientations of the places renumbered to match.
    let mut shapes = Vec::from_iter(lister.shapes);
    shapes.sort_unstable();
    let mut rank = vec![0; shapes.len()];
    (0..).zip(&shapes).for_each(|(position, (_, number))| rank[*number as usize] = position);
    let renumbered = |of: &Placed| Placed { orientation: rank[of.orientation as usize], ..*of };
    stock.places = Some(lister.places.iter().map(renumbered).collect());
    stock.orientations = shapes.into_iter().map(|(shape, _)| shape).collect();
    (stock.large, stock.keeps_apart) = (numbers.into(), keeps_apart);
    Ok(())
}

#[derive(Clone)]
struct Lister<'a> {
    board: &'a Board,
    sizes: &'a Sizes,
    traits: &'a Traits,
    keeps_apart: bool,
    /// The shapes so far, numbered in the order in which they were first met.
    shapes: HashMap<Shape, u32>,
    places: Vec<Placed>,
    /// The cells of all the places so far, and the cells that were tried to find them.
    cells: usize,
    tries: usize,
}

/// A polyomino that is being grown around its number.
struct Growth {
    number: Cell,
    size: usize,
    cells: Vec<Cell>,
    /// The cells that are in the polyomino, that wait to be tried, or that have been tried.
    seen: BTreeSet<Cell>,
}

impl Lister<'_> {
    /// Whether the piece of the number on one cell may cover another cell.
    fn is_open(&self, number: Cell, cell: Cell) -> bool {
        let is_other =
            |at: Cell| self.sizes.contains_key(&at) && self.traits.seed_at(&at)[0] != number;
        (self.board.is_free(cell) && !is_other(cell))
            && !(self.keeps_apart && self.board.neighbours(cell).any(is_other))
    }

    fn open_neighbours(&self, number: Cell, cell: Cell) -> impl Iterator<Item = Cell> {
        self.board.neighbours(cell).filter(move |&next| self.is_open(number, next))
    }

    fn add_rectangles(&mut self, number: Cell, size: u32) -> Result<(), Error> {
        let (board, [rows, columns, layers]) = (self.board, self.board.sides());
        let (size, origin) = (size as usize, Cell::new(0, 0));
        let is_any = size == ANY_SIZE as usize;
        let divisors = |of: usize, most: usize| {
            (1..=most.min(of)).filter(move |&by| is_any || of.is_multiple_of(by))
        };
        let all_sides = divisors(size, layers).flat_map(|depth| {
            divisors(size / depth, rows).flat_map(move |height| {
                let widths = if is_any {
                    1..=columns
                } else {
                    size / depth / height..=size / depth / height
                };
                widths.map(move |width| [height, width, depth])
            })
        });
        for sides in all_sides.filter(|sides| sides[1] <= columns) {
            for offset in block(origin, sides) {
                let corner = minus(point(number), point(offset));
                let at = |inner| cell(board.wrapped(plus(corner, point(inner))));
                let misfit = block(origin, sides).position(|of| !self.is_open(number, at(of)));
                self.count_tries(misfit.map_or(sides.iter().product(), |position| position + 1))?;
                if misfit.is_none() {
                    self.add(block(origin, sides).map(at), 0)?;
                }
            }
        }
        Ok(())
    }

    /// Lists the polyominoes of all the sizes, or else of those below the size that it returns.
    /// Numbers of equal size are all listed or all left out, so that symmetries keep the model.
    fn add_polyominoes(&mut self, mut numbers: Vec<(Cell, u32)>) -> Result<Option<u32>, Error> {
        let (mut least_large, mut small_only) = (1, self.clone());
        numbers.sort_by_key(|&(_, size)| size);
        for alike in numbers.chunk_by(|a, b| a.1 == b.1) {
            if self.cells <= FEW_LISTED.min(most_listed()) {
                (least_large, small_only) = (alike[0].1, self.clone());
            }
            for &(number, size) in alike {
                let (cells, seen) = (Vec::new(), BTreeSet::from([number]));
                if size <= LARGEST_LISTED {
                    self.grow(&mut Growth { number, size: size as _, cells, seen }, vec![number])?;
                }
                if size > LARGEST_LISTED || (size > 1 && self.cells > most_listed()) {
                    *self = small_only;
                    return Ok(Some(least_large));
                }
            }
        }
        Ok(None)
    }

    /// Adds each way to complete a polyomino once, after Redelmeier, "Counting polyominoes: yet
    /// another attack" (1981). `waiting` has the neighbouring cells that are still to be tried.
    fn grow(&mut self, growth: &mut Growth, mut waiting: Vec<Cell>) -> Result<(), Error> {
        while (growth.size == 1 || self.cells <= most_listed())
            && self.has_room(growth, &waiting)
            && let Some(next) = waiting.pop()
        {
            self.count_tries(growth.size)?;
            growth.cells.push(next);
            if growth.cells.len() == growth.size {
                self.add(growth.cells.iter().copied(), 0)?;
            } else {
                let around = self.open_neighbours(growth.number, next);
                let new = Vec::from_iter(around.filter(|&cell| growth.seen.insert(cell)));
                self.grow(growth, [&waiting[..], &new].concat())?;
                new.iter().for_each(|cell| _ = growth.seen.remove(cell));
            }
            growth.cells.pop();
        }
        Ok(())
    }

    /// Whether a polyomino can still reach enough cells. Without this test, a large shape in a tight
    /// place would cost as much as all the smaller shapes there.
    fn has_room(&self, growth: &Growth, waiting: &[Cell]) -> bool {
        let (needed, mut reached, mut done) =
            (growth.size - growth.cells.len(), waiting.to_vec(), 0);
        while let Some(&cell) = reached.get(done).filter(|_| reached.len() < needed) {
            for next in self.open_neighbours(growth.number, cell) {
                if !growth.seen.contains(&next) && !reached.contains(&next) {
                    reached.push(next);
                }
            }
            done += 1;
        }
        reached.len() >= needed
    }

    /// Adds a fragment on each cell that a large piece can reach, unless those are too few to make it.
    fn add_fragments(&mut self, number: Cell, size: u32, part_of: u16) -> Result<(), Error> {
        let turn = self.traits.half_turn(self.board, number)?;
        let has_image = |cell, turn: HalfTurn| {
            turn.image(self.board, cell).is_some_and(|to| self.is_open(number, to))
        };
        let (mut reached, mut rim, mut steps) = (BTreeSet::from([number]), vec![number], 1..size);
        while !rim.is_empty() && steps.next().is_some() {
            let around = rim.iter().flat_map(|&cell| self.open_neighbours(number, cell));
            let around = around.filter(|&cell| turn.is_none_or(|turn| has_image(cell, turn)));
            rim = around.filter(|&cell| reached.insert(cell)).collect();
        }
        self.count_tries(reached.len())?;
        let mut fragments =
            reached.iter().filter(|_| size == ANY_SIZE || reached.len() >= size as usize);
        fragments.try_for_each(|&cell| self.add([cell], part_of))
    }

    /// Adds a place. A shape that lies across a seam is kept as its parts lie on the board.
    fn add(&mut self, cells: impl IntoIterator<Item = Cell>, part_of: u16) -> Result<(), Error> {
        let (shape, corner) = Shape::with_corner(self.board.layout(), cells);
        self.cells += shape.area();
        Limit::SIZED_CELLS.check(self.cells)?;
        let unused = self.shapes.len() as u32;
        let orientation = *self.shapes.entry(shape).or_insert(unused);
        self.places.push(Placed { kind: 0, part_of, orientation, corner });
        Ok(())
    }

    fn count_tries(&mut self, cells: usize) -> Result<(), Error> {
        self.tries += cells;
        Limit::TRIED_CELLS.check(self.tries)
    }
}
