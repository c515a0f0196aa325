//! Sized polyominoes that have too many shapes to list. Such a *large* piece has an option for each
//! cell that it can reach, a *fragment*, and takes so many connected ones as its size says.

use std::collections::{BTreeMap, BTreeSet};

use dlx_grid::Cell;
use dlx_grid::transform::point;

use super::{Placed, Puzzle};
use crate::Shape;

impl Puzzle {
    /// The cell and the size of the number that a fragment belongs to.
    pub(super) fn owner(&self, piece: Placed) -> Option<(Cell, u32)> {
        Some(self.stocks[piece.kind()].large[usize::from(piece.part_of).checked_sub(1)?])
    }

    /// Whether it counts as a copy of its kind: a whole piece, or the fragment on the number.
    pub(super) fn is_copy(&self, piece: Placed) -> bool {
        self.owner(piece).is_none_or(|(number, _)| self.cells(piece).eq([number]))
    }

    /// The open cells that a piece of this size around `number` can reach.
    pub(super) fn within_reach(
        &self,
        number: Cell,
        size: u32,
        is_open: impl Fn(Cell) -> bool,
    ) -> BTreeSet<Cell> {
        let (mut reached, mut rim) = (BTreeSet::from([number]), vec![number]);
        for _ in 1..size {
            if rim.is_empty() {
                break;
            }
            let around = rim.iter().flat_map(|&cell| self.board.neighbours(cell));
            rim = around.filter(|&cell| is_open(cell) && reached.insert(cell)).collect();
        }
        reached
    }

    /// A [polyomino](crate::Kind::polyominoes) with too many shapes to list is placed a cell at a time.
    /// If a solution has such cells, this joins them into whole pieces, and gives a copy of the
    /// puzzle that knows their [`cells`](Self::cells).
    pub fn assemble(&self, pieces: &[Placed]) -> Option<(Self, Vec<Placed>)> {
        pieces.iter().find(|piece| piece.part_of > 0)?;
        let (mut whole, fragments): (Vec<Placed>, Vec<_>) =
            pieces.iter().partition(|of| of.part_of == 0);
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for piece in fragments {
            groups
                .entry((piece.kind, piece.part_of))
                .or_default()
                .extend(self.cells(piece).map(point));
        }
        let (mut puzzle, layout) = (self.clone(), self.board.layout());
        let mut shapes =
            Vec::from_iter(self.stocks.iter().map(|stock| stock.orientations.to_vec()));
        for ((kind, _), points) in groups {
            let (corner, own) =
                (layout.corner(points.iter().copied())?, &mut shapes[usize::from(kind)]);
            whole.push(Placed { kind, part_of: 0, orientation: own.len() as u32, corner });
            own.push(Shape::of(layout, points));
        }
        puzzle
            .stocks
            .iter_mut()
            .zip(shapes)
            .for_each(|(stock, own)| stock.orientations = own.into());
        Some((puzzle, whole))
    }
}

#[cfg(test)]
mod tests {
    use dlx::plumbing::Random;
    use dlx::{Engine, Limits, Stats};

    use super::super::families::LISTED_IN_TESTS;
    use super::*;

    fn draw(random: &mut Random) -> String {
        let mut pick = |choices: &[&'static str]| choices[random.below(choices.len())];
        let mut sizes = Vec::from_iter((0..12).map(|_| "."));
        // Two numbers opposite each other often make the puzzle symmetric.
        let (cell, size) =
            (pick(&["0", "1", "4", "5"]).parse::<usize>().unwrap(), pick(&["2", "3", "4"]));
        (sizes[cell], sizes[11 - cell]) = (size, pick(&[size, size, "1", "5", "."]));
        let sizes = Vec::from_iter(sizes.chunks(4).map(<[_]>::concat)).join("\n");
        let piece = |name| {
            format!("[[piece]]\nname = '{name}'\nshape = 'polyominoes'\nsizes = '''\n{sizes}'''")
        };
        let own = [
            pick(&[
                "board = '3x4'",
                "board = '3x4'\nlattice = 'hex'",
                "board = '3x2'\nlattice = 'triangle'",
            ]),
            pick(&["", "", "wrap = 'columns'"]),
            pick(&["", "", "per_row = '1..3'"]),
            "regions = '''\nAAAB\nAABB\nABBB'''",
        ];
        let of_piece = [
            pick(&["", "moves = 'leap:0,1'", "moves = 'king'\nmay_attack = 'others'"]),
            pick(&["", "", "within = 'region'"]),
            pick(&["", "", "count = '1..2'", "count = 'max'"]),
            "cost = 3",
        ];
        let second = if pick(&["no", "no", "yes"]) == "yes" { piece("B") } else { String::new() };
        let rule = pick(&[
            "",
            "[[rule]]\nof = '.'\nconnected = true",
            "[[rule]]\nover = 'columns'\ndistinct = true",
        ]);
        ["version = 1", &own.join("\n"), &piece("A"), &of_piece.join("\n"), &second, rule]
            .join("\n")
    }

    /// The solutions with their costs, the number of their classes, and whether there is a reason for none.
    fn answers(text: &str, most_listed: usize) -> impl PartialEq + std::fmt::Debug {
        LISTED_IN_TESTS.set(most_listed);
        let limits = Limits::default().threads(1);
        let puzzle = Puzzle::read(text).unwrap().with_most_copies(&limits).unwrap();
        assert!(most_listed == 0 || puzzle.stocks[0].large.is_empty());
        let problem = puzzle.problem().unwrap();
        let solutions = problem.solutions().map(|solution| {
            let pieces = Vec::from_iter(solution.payloads().flatten().copied());
            let (puzzle, pieces) = puzzle.assemble(&pieces).unwrap_or((puzzle.clone(), pieces));
            let cells = |&piece: &Placed| (piece.kind(), BTreeSet::from_iter(puzzle.cells(piece)));
            (BTreeSet::from_iter(pieces.iter().map(cells)), solution.cost())
        });
        let mut solutions = Vec::from_iter(solutions);
        solutions.sort();
        let classes =
            problem.search().symmetries(puzzle.symmetries(&problem)).up_to_symmetry().count();
        let reason = puzzle.why(Engine::Auto, &limits, &mut Stats::default()).unwrap();
        FOUND.set(
            FOUND.get() + usize::from(solutions.len() > 1 && !puzzle.stocks[0].large.is_empty()),
        );
        (solutions, classes, reason.is_some())
    }

    thread_local!(static FOUND: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });

    #[test]
    fn fragments_make_the_same_solutions_as_listed_shapes() {
        let mut random = Random::new(1);
        for text in (0..150).map(|_| draw(&mut random)) {
            assert_eq!(answers(&text, 0), answers(&text, usize::MAX), "{text}");
        }
        assert!(FOUND.get() > 50, "{}", FOUND.get());
    }
}
