//! Groups of cells and the conditions on them, from directions and distances.

use std::collections::BTreeSet;

use super::sorted;
use super::space::{At, Grid, Space, block, plus};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Test {
    Count(usize, usize),
    Connected,
    Runs(Vec<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    pub cells: Vec<At>,
    pub is_loop: bool,
}

/// The free cells that a piece attacks.
pub fn reach(space: &Space, from: At, moves: &str, walls: bool) -> Vec<At> {
    let grid = space.grid;
    let ride = |to| {
        let (step, mut at, mut cells) = (grid.step(from, to), from, Vec::new());
        while let Some(next) = space.wrapped(grid.after(at, step).unwrap())
            && (next != from && (!walls || space.is_free(next)))
        {
            at = next;
            cells.extend(space.is_free(at).then_some(at));
        }
        cells
    };
    let cells = match (moves, grid) {
        ("rook", _) => grid.around(from, &[1.]).into_iter().flat_map(ride).collect(),
        ("bishop", Grid::Hex) => grid.around(from, &[3.]).into_iter().flat_map(ride).collect(),
        ("queen", Grid::Hex) => grid.around(from, &[1., 3.]).into_iter().flat_map(ride).collect(),
        ("knight", Grid::Hex) => space.around(from, &[7.]),
        ("king", Grid::Square) => space.around(from, &[1., 2., 3.]),
        ("king", Grid::Hex) => space.around(from, &[1., 3.]),
        ("king", Grid::Triangle) => space.around(from, &[1., 3., 4.]),
        _ => space.around(from, &[1.]),
    };
    BTreeSet::from_iter(cells).into_iter().collect()
}

/// The groups of a value of `over`, in their order.
pub fn groups(space: &Space, over: &str) -> Vec<Group> {
    let stride = space.grid.stride();
    let open = |cells| Group { cells, is_loop: false };
    let along = match over {
        "board" => return vec![open(space.cells.clone())],
        "rows" | "row-segments" => [0, stride, 0],
        "columns" | "column-segments" => [1, 0, 0],
        "diagonals" => [1, -stride, 0],
        "pillars" => [0, 0, 1],
        size => {
            let [rows, columns] = [0, 2].map(|at| size[at..=at].parse::<i32>().unwrap());
            let window = |corner| {
                let cells =
                    block([rows, columns * stride, 1]).into_iter().map(|of| plus(corner, of));
                let cells = cells.map(|at| space.wrapped(at).filter(|&at| space.is_free(at)));
                cells.collect::<Option<Vec<_>>>().map(sorted)
            };
            let corners = block(space.sides).into_iter().filter(|at| at[1] % stride == 0);
            return BTreeSet::from_iter(corners.filter_map(window)).into_iter().map(open).collect();
        }
    };
    let (direction, stops) = (space.grid.step([0; 3], along), over.ends_with("segments"));
    let mut lines = Vec::<Group>::new();
    for at in if stops { space.free() } else { space.cells.clone() } {
        if lines.iter().all(|line| !line.cells.contains(&at)) {
            let (after, is_loop) = space.ray(at, direction, stops);
            let (before, _) = space.ray(at, direction.map(|axis| -axis), stops);
            let before = before.into_iter().rev().filter(|_| !is_loop);
            lines.push(Group { cells: before.chain([at]).chain(after).collect(), is_loop });
        }
    }
    lines.sort_by_key(|line| {
        let [row, column, layer] = line.cells[0];
        [layer, if over == "columns" { 0 } else { row }, column]
    });
    lines
}

fn least_rotation<T: Ord + Clone>(list: &[T]) -> Vec<T> {
    (0..list.len()).map(|at| [&list[at..], &list[..at]].concat()).min().unwrap_or_default()
}

impl Group {
    pub fn runs(&self, counted: &[At]) -> Vec<usize> {
        let mut cells = Vec::from_iter(self.cells.iter().map(|at| counted.contains(at)));
        let gap = cells.iter().position(|&counts| !counts && self.is_loop);
        cells.rotate_left(gap.unwrap_or(0));
        cells.split(|&counts| !counts).map(<[_]>::len).filter(|&run| run > 0).collect()
    }

    pub fn count(&self, counted: &[At]) -> usize {
        self.cells.iter().filter(|at| counted.contains(at)).count()
    }

    pub fn passes(&self, test: &Test, space: &Space, counted: &[At]) -> bool {
        match test {
            Test::Count(least, most) => (least..=most).contains(&&self.count(counted)),
            Test::Runs(runs) if self.is_loop => {
                least_rotation(runs) == least_rotation(&self.runs(counted))
            }
            Test::Runs(runs) => *runs == self.runs(counted),
            Test::Connected => {
                let mut left = Vec::from_iter(self.cells.iter().filter(|at| counted.contains(at)));
                let mut stack = Vec::from_iter(left.pop());
                while let Some(&at) = stack.pop() {
                    let around = space.around(at, &[1.]);
                    stack.extend(left.extract_if(.., |to| around.contains(to)));
                }
                left.is_empty()
            }
        }
    }
}
