//! Tilings against a naive tiler, which covers the first open cell in every possible way.

mod most;

use std::collections::BTreeSet;

use dlx_chessboard::{Board, Cell};
use dlx_puzzles::{Kind, Placed, Puzzle, Shape};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::seeded;

type Point = [i32; 3];
type Cells = BTreeSet<Point>;
type Tiling = BTreeSet<Cells>;

#[derive(Clone, Debug)]
struct Case {
    sides: Point,
    free: Cells,
    optional: Cells,
    /// Each with the least and the most copies.
    shapes: Vec<(Cells, u32, u32)>,
    turns: bool,
    flips: bool,
}

fn cell([row, column, layer]: Point) -> Cell {
    Cell::new(row as usize, column as usize).on_layer(layer as usize)
}

fn cuboid([rows, columns, layers]: Point) -> impl Iterator<Item = Point> {
    (0..rows * columns * layers).map(move |n| [n % rows, n / rows % columns, n / rows / columns])
}

fn at_origin(cells: &Cells) -> Cells {
    let low = [0, 1, 2].map(|axis| cells.iter().map(|point| point[axis]).min().unwrap_or(0));
    cells.iter().map(|point| [0, 1, 2].map(|axis| point[axis] - low[axis])).collect()
}

type Motion = fn(Point) -> Point;
const TURN: Motion = |[r, c, l]| [c, -r, l];
const ROLL: Motion = |[r, c, l]| [r, l, -c];
const FLIP: Motion = |[r, c, l]| [r, -c, -l];
const MIRROR: Motion = |[r, c, l]| [r, -c, l];

fn closure<T: Ord + Clone>(
    start: T,
    motions: &[Motion],
    apply: impl Fn(&T, Motion) -> T,
) -> BTreeSet<T> {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(next) = waiting.pop() {
        if seen.insert(next.clone()) {
            waiting.extend(motions.iter().map(|&motion| apply(&next, motion)));
        }
    }
    seen
}

impl Case {
    /// Shapes with the same orientations are one stock.
    fn stocks(&self) -> Vec<(BTreeSet<Cells>, u32, u32)> {
        let motions =
            [(self.turns, TURN), (self.turns && self.sides[2] > 1, ROLL), (self.flips, FLIP)];
        let motions: Vec<_> =
            motions.iter().filter(|(allowed, _)| *allowed).map(|pair| pair.1).collect();
        let mut stocks: Vec<(BTreeSet<Cells>, u32, u32)> = Vec::new();
        for (shape, least, most) in &self.shapes {
            let turned = closure(at_origin(shape), &motions, |cells, motion| {
                at_origin(&cells.iter().copied().map(motion).collect())
            });
            match stocks.iter_mut().find(|stock| stock.0 == turned) {
                Some(stock) => {
                    (stock.1, stock.2) = (stock.1 + least, stock.2.saturating_add(*most))
                }
                None => stocks.push((turned, *least, *most)),
            }
        }
        stocks
    }

    fn naive(&self) -> BTreeSet<Tiling> {
        let mut found = BTreeSet::new();
        self.extend(&self.stocks(), &self.free, &mut Vec::new(), &mut found);
        found
    }

    fn extend(
        &self,
        stocks: &[(BTreeSet<Cells>, u32, u32)],
        open: &Cells,
        laid: &mut Vec<(usize, Cells)>,
        found: &mut BTreeSet<Tiling>,
    ) {
        let used = |laid: &[(usize, Cells)], kind| {
            laid.iter().filter(|piece| piece.0 == kind).count() as u32
        };
        let Some(&first) = open.first() else {
            if stocks.iter().enumerate().all(|(kind, stock)| used(laid, kind) >= stock.1) {
                found.insert(laid.iter().map(|piece| piece.1.clone()).collect());
            }
            return;
        };
        if self.optional.contains(&first) {
            self.extend(stocks, &(open - &Cells::from([first])), laid, found);
        }
        for (kind, (orientations, _, most)) in stocks.iter().enumerate() {
            for shape in orientations {
                let anchor = shape.first().unwrap();
                let cells: Cells = shape
                    .iter()
                    .map(|point| [0, 1, 2].map(|axis| point[axis] - anchor[axis] + first[axis]))
                    .collect();
                if used(laid, kind) < *most && cells.is_subset(open) {
                    laid.push((kind, cells.clone()));
                    self.extend(stocks, &(open - &cells), laid, found);
                    laid.pop();
                }
            }
        }
    }

    /// The classes of tilings under the motions that keep the board and the set of all tilings.
    fn classes(&self, tilings: &BTreeSet<Tiling>) -> usize {
        let motions: &[Motion] =
            if self.sides[2] > 1 { &[TURN, ROLL, MIRROR] } else { &[TURN, MIRROR] };
        let axes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
        let mut least: Vec<Tiling> = tilings.iter().cloned().collect();
        for images in closure(axes, motions, |axes, motion| axes.map(motion)) {
            let turn = |p: &Point| {
                [0, 1, 2].map(|axis| (0..3).map(|k| p[k] * images[k][axis]).sum::<i32>())
            };
            let low = |turn: &dyn Fn(&Point) -> Point, axis: usize| {
                self.free.iter().map(|p| turn(p)[axis]).min().unwrap_or(0)
            };
            let shift = [0, 1, 2].map(|axis| low(&|p| *p, axis) - low(&turn, axis));
            let moved = |cells: &Cells| -> Cells {
                cells.iter().map(|p| [0, 1, 2].map(|axis| turn(p)[axis] + shift[axis])).collect()
            };
            let is_kept = |tiling: &Tiling| tilings.contains(&tiling.iter().map(moved).collect());
            if moved(&self.free) == self.free && tilings.iter().all(is_kept) {
                for (best, tiling) in least.iter_mut().zip(tilings) {
                    *best = best.clone().min(tiling.iter().map(moved).collect());
                }
            }
        }
        least.into_iter().collect::<BTreeSet<_>>().len()
    }

    fn puzzle(&self) -> Puzzle {
        self.puzzle_with_max(0)
    }

    /// The first `maximised` shapes have the count `max` in place of their own.
    fn puzzle_with_max(&self, maximised: usize) -> Puzzle {
        let [rows, columns, layers] = self.sides.map(|side| side as usize);
        let mut puzzle = Puzzle::new(Board::with_layers(rows, columns, layers).unwrap()).fill(true);
        cuboid(self.sides)
            .filter(|point| !self.free.contains(point))
            .for_each(|point| puzzle.block(cell(point)).unwrap());
        self.optional.iter().for_each(|&point| puzzle.allow_gap(cell(point)).unwrap());
        for (number, (cells, least, most)) in self.shapes.iter().enumerate() {
            let shape = Shape::new(cells.iter().copied().map(cell)).unwrap();
            let kind = Kind::new(shape).count(*least..=*most).turns(self.turns).flips(self.flips);
            puzzle.add(if number < maximised { kind.max_count() } else { kind }).unwrap();
        }
        puzzle
    }
}

fn cases() -> impl Strategy<Value = Case> {
    let sides = prop::sample::select(vec![
        [3, 3, 1],
        [2, 5, 1],
        [4, 3, 1],
        [4, 4, 1],
        [2, 2, 2],
        [2, 2, 3],
        [1, 3, 3],
    ]);
    sides.prop_flat_map(|sides| {
        let some_cells =
            |most| prop::sample::subsequence(cuboid(sides).collect::<Vec<_>>(), 0..=most);
        let cells = prop::sample::subsequence(
            cuboid([2, 2 + i32::from(sides[2] == 1), sides[2].min(2)]).collect::<Vec<_>>(),
            2..=4,
        );
        let count = prop::sample::select(vec![
            (0, u32::MAX),
            (0, u32::MAX),
            (1, 1),
            (0, 1),
            (1, 3),
            (2, 2),
        ]);
        let shapes = prop::collection::vec((cells, count), 1..=3);
        let often = || prop::bool::weighted(0.75);
        (some_cells(2), some_cells(3), 0..4, shapes, often(), often()).prop_map(
            move |(blocked, optional, gaps, shapes, turns, flips)| {
                let free: Cells = cuboid(sides).filter(|point| !blocked.contains(point)).collect();
                let is_optional = |point: &Point| {
                    (gaps == 0 && free.len() < 12) || (gaps == 1 && optional.contains(point))
                };
                let shapes = shapes
                    .into_iter()
                    .map(|(cells, (least, most))| (cells.into_iter().collect(), least, most))
                    .collect();
                Case {
                    sides,
                    optional: free.iter().copied().filter(is_optional).collect(),
                    free,
                    shapes,
                    turns,
                    flips,
                }
            },
        )
    })
}

fn tiling(puzzle: &Puzzle, pieces: impl Iterator<Item = Placed>) -> Tiling {
    let point = |cell: Cell| [cell.row(), cell.column(), cell.layer()].map(|axis| axis as i32);
    pieces.map(|piece| puzzle.cells(piece).map(point).collect()).collect()
}

#[test]
fn tilings_classes_and_obstacles_agree_with_a_naive_tiler() {
    let mut runner = TestRunner::new(seeded(0));
    let (mut solvable, mut symmetric, mut coloured) = (0, 0, 0);
    for _ in 0..600 {
        let case = cases().new_tree(&mut runner).unwrap().current();
        let (expected, puzzle) = (case.naive(), case.puzzle());
        let problem = puzzle.problem().unwrap();
        let found: Vec<_> = problem
            .solutions()
            .map(|found| tiling(&puzzle, found.payloads().flatten().copied()))
            .collect();
        assert_eq!(found.len(), expected.len(), "{case:?}");
        assert_eq!(found.into_iter().collect::<BTreeSet<_>>(), expected, "{case:?}");
        let search = || problem.search().symmetries(puzzle.symmetries(&problem));
        assert_eq!(search().count().unwrap(), expected.len() as u64, "{case:?}");
        if expected.len() < 300 {
            let classes = case.classes(&expected);
            assert_eq!(search().up_to_symmetry().count().unwrap(), classes as u64, "{case:?}");
            symmetric += usize::from(classes < expected.len());
        }
        let obstacle = puzzle.obstacle().map(|obstacle| obstacle.to_string());
        assert!(obstacle.is_none() || expected.is_empty(), "{obstacle:?} {case:?}");
        solvable += usize::from(!expected.is_empty());
        coloured += usize::from(obstacle.is_some_and(|reason| reason.starts_with("colour")));
    }
    assert!(solvable > 150 && symmetric > 50 && coloured > 10, "{solvable} {symmetric} {coloured}");
}

#[test]
fn the_sets_hold_distinct_shapes() {
    for (set, size, area) in [
        ("trominoes", 2, 6),
        ("tetrominoes", 5, 20),
        ("Pentominoes", 12, 60),
        ("hexominoes", 35, 210),
        ("soma", 7, 27),
    ] {
        let mut puzzle = Puzzle::new("7x7x7".parse().unwrap()).fill(true);
        Kind::parse_set(set).unwrap().into_iter().for_each(|kind| puzzle.add(kind).unwrap());
        assert_eq!(
            puzzle
                .letters()
                .into_iter()
                .filter(|mark| mark.len() == 1)
                .collect::<BTreeSet<_>>()
                .len(),
            size
        );
        assert!(
            puzzle
                .obstacle()
                .unwrap()
                .to_string()
                .starts_with(&format!("the pieces' area is {area},"))
        );
    }
}

#[test]
fn a_cancelled_token_stops_the_model() {
    let token = dlx::CancelToken::new();
    let limits = dlx::Limits::default().cancel_token(token.clone());
    let mut puzzle = Puzzle::new(Board::new(2, 3).unwrap()).fill(true);
    puzzle.add(Kind::parse_set("domino:any").unwrap().remove(0)).unwrap();
    assert_eq!(puzzle.problem_within(&limits).unwrap().count(), 3);
    token.cancel();
    let stop = dlx_puzzles::Error::Board(dlx::StopReason::Cancelled.into());
    assert_eq!(puzzle.problem_within(&limits).err(), Some(stop));
}
