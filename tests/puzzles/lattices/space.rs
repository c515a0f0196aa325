//! Cells as points of Euclidean space, with neighbours one unit apart.

use std::collections::BTreeSet;

/// Row, column and layer.
pub type At = [i32; 3];
/// Right, down and up.
pub type Vector = [f64; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grid {
    Square,
    Hex,
    Triangle,
    SquareStack,
    HexStack,
}

pub fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-6
}

pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub fn unit(a: Vector) -> Vector {
    a.map(|axis| axis / dot(a, a).sqrt())
}

pub fn plus(a: At, b: At) -> At {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

/// The cells of a box, in reading order.
pub fn block([rows, columns, layers]: At) -> Vec<At> {
    let cell = |index| [index / columns % rows, index % columns, index / columns / rows];
    (0..rows * columns * layers).map(cell).collect()
}

impl Grid {
    pub fn name(self) -> &'static str {
        ["square", "hex", "triangle", "sphere", "sphere"][self as usize]
    }

    pub fn is_flat(self) -> bool {
        matches!(self, Self::Hex | Self::Triangle)
    }

    /// How many columns a translation moves by.
    pub fn stride(self) -> i32 {
        1 + i32::from(self == Self::Triangle)
    }

    fn centre(self, at: At) -> Vector {
        let ([row, column, layer], height) = (at.map(f64::from), 0.75_f64.sqrt());
        match self {
            Self::Square => [column, row, layer],
            Self::Hex => [column + row / 2., row * height, layer],
            Self::Triangle => {
                [(column + row) * height, 1.5 * row + f64::from(at[1] & 1) / 2., layer]
            }
            Self::SquareStack => [column + layer / 2., row + layer / 2., layer * 0.5_f64.sqrt()],
            Self::HexStack => {
                [column + row / 2., (row + layer * 2. / 3.) * height, layer * (2_f64 / 3.).sqrt()]
            }
        }
    }

    pub fn step(self, from: At, to: At) -> Vector {
        let (from, to) = (self.centre(from), self.centre(to));
        [0, 1, 2].map(|axis| to[axis] - from[axis])
    }

    /// The cell that a step reaches, if it ends on a centre.
    pub fn after(self, from: At, step: Vector) -> Option<At> {
        let mut at = from;
        for (index, axis, next) in [(2, 2, [0, 0, 1]), (0, 1, [1, 0, 0]), (1, 0, [0, 1, 0])] {
            let left = step[axis] - self.step(from, at)[axis];
            at[index] += (left / self.centre(next)[axis]).round() as i32;
        }
        let is_centre = (0..3).all(|axis| is_near(self.step(from, at)[axis], step[axis]));
        (is_centre && (at[2] == 0 || !self.is_flat())).then_some(at)
    }

    /// The cells at these squared distances.
    pub fn around(self, from: At, squares: &[f64]) -> Vec<At> {
        let reach = if squares == [1.] { 1 } else { 3 };
        let near = block([2 * reach + 1; 3]).into_iter().map(|by| plus(by, [-reach; 3]));
        let near = near.map(|by| plus(from, by)).filter(|to| to[2] == 0 || !self.is_flat());
        let square = |to| dot(self.step(from, to), self.step(from, to));
        near.filter(|&to| squares.iter().any(|&wanted| is_near(square(to), wanted))).collect()
    }

    /// Each orthonormal frame that two steps at 60° or 90° span, or among triangles at 120°.
    fn frames(self) -> Vec<[Vector; 3]> {
        let (cosine, mut frames) = ([0., 0.5, -0.5, 0.5, 0.5][self as usize], Vec::new());
        for from in block([1, self.stride(), 1]) {
            let steps =
                Vec::from_iter(self.around(from, &[1.]).iter().map(|&to| self.step(from, to)));
            for (&a, &b) in steps.iter().flat_map(|a| steps.iter().map(move |b| (a, b))) {
                if is_near(dot(a, b), cosine) {
                    let normal = unit(cross(a, b));
                    frames
                        .extend([1., -1.].map(|up| [a, cross(normal, a), normal.map(|n| n * up)]));
                }
            }
        }
        frames
    }

    /// The orthogonal maps that take this lattice onto another.
    pub fn turns_onto(self, to: Self) -> Vec<Turn> {
        let (first, patch) = (self.frames()[0], block([2, 3, if self.is_flat() { 1 } else { 2 }]));
        let turn = |frame: [Vector; 3]| {
            let entry = |i: usize, j: usize| (0..3).map(|k| frame[k][i] * first[k][j]).sum();
            Turn([0, 1, 2].map(|i| [0, 1, 2].map(|j| entry(i, j))))
        };
        let turns = to.frames().into_iter().map(turn);
        turns.filter(|turn| turn.lay(self, &patch, to).is_some()).collect()
    }

    pub fn are_coplanar(self, cells: &[At]) -> bool {
        let steps = Vec::from_iter(cells.iter().map(|&to| self.step(cells[0], to)));
        let mut normals = steps.iter().flat_map(|&a| steps.iter().map(move |&b| cross(a, b)));
        normals.all(|normal| steps.iter().all(|&step| is_near(dot(normal, step), 0.)))
    }
}

#[derive(Clone, Copy)]
pub struct Turn(pub [Vector; 3]);

impl Turn {
    pub fn diagonal([x, y, z]: Vector) -> Self {
        Self([[x, 0., 0.], [0., y, 0.], [0., 0., z]])
    }

    pub fn is_proper(self) -> bool {
        dot(cross(self.0[0], self.0[1]), self.0[2]) > 0.
    }

    /// Whether it acts on a layer as a rotation within it.
    pub fn spins(self) -> bool {
        is_near(self.0[2][2], if self.is_proper() { 1. } else { -1. })
    }

    pub fn keeps_layers(self) -> bool {
        is_near(self.0[2][2].abs(), 1.)
    }

    /// The turned cells, with the first on `anchor`.
    pub fn lay_at(self, from: Grid, cells: &[At], to: Grid, anchor: At) -> Option<Vec<At>> {
        let image = |&at| to.after(anchor, self.0.map(|row| dot(row, from.step(cells[0], at))));
        cells.iter().map(image).collect()
    }

    /// The turned cells, anywhere. A cell's neighbour shows which way a triangle points.
    pub fn lay(self, from: Grid, cells: &[At], to: Grid) -> Option<Vec<At>> {
        let beside = [cells[0], plus(cells[0], [0, 1, 0])];
        let mut anchors = block([1, to.stride(), 1]).into_iter();
        let anchor = anchors.find(|&anchor| self.lay_at(from, &beside, to, anchor).is_some())?;
        self.lay_at(from, cells, to, anchor)
    }
}

/// A board: some cells of a box whose rows or columns may wrap.
#[derive(Clone, Debug)]
pub struct Space {
    pub grid: Grid,
    pub sides: At,
    pub wraps: [bool; 2],
    /// In reading order.
    pub cells: Vec<At>,
    pub blocked: BTreeSet<At>,
}

/// A map of the board, as the image of each of the cells that it was asked to keep.
pub type Motion = (Turn, Vec<At>);

impl Space {
    /// The cell of the box at a place.
    pub fn wrapped(&self, mut at: At) -> Option<At> {
        for axis in (0..2).filter(|&axis| self.wraps[axis]) {
            at[axis] = at[axis].rem_euclid(self.sides[axis]);
        }
        (0..3).all(|axis| (0..self.sides[axis]).contains(&at[axis])).then_some(at)
    }

    pub fn is_free(&self, at: At) -> bool {
        self.cells.contains(&at) && !self.blocked.contains(&at)
    }

    pub fn free(&self) -> Vec<At> {
        self.cells.iter().copied().filter(|at| !self.blocked.contains(at)).collect()
    }

    pub fn around(&self, from: At, squares: &[f64]) -> Vec<At> {
        let cells = self.grid.around(from, squares).into_iter().filter_map(|at| self.wrapped(at));
        cells.filter(|&at| at != from && self.is_free(at)).collect()
    }

    /// The cells that follow one in a direction. A line of triangles zigzags by 30° either way.
    pub fn ray(&self, from: At, direction: Vector, stops: bool) -> (Vec<At>, bool) {
        let (mut cells, mut at) = (Vec::new(), from);
        loop {
            let is_ahead = |&to: &At| dot(self.grid.step(at, to), unit(direction)) > 0.8;
            let next = self.grid.around(at, &[1.]).into_iter().find(is_ahead).unwrap();
            match self.wrapped(next).filter(|&next| !stops || self.is_free(next)) {
                Some(next) if next != from => at = next,
                last => return (cells, last.is_some()),
            }
            cells.extend(self.cells.contains(&at).then_some(at));
        }
    }

    /// Every isometry that respects the seams and carries these cells onto themselves.
    pub fn motions(&self, cells: &[At]) -> Vec<Motion> {
        let round = |axis| [0, 1, 2].map(|of| if of == axis { self.sides[axis] } else { 0 });
        let rounds = (0..2).filter(|&axis| self.wraps[axis]).map(|of| plus(cells[0], round(of)));
        let probes = [cells, &Vec::from_iter(rounds)].concat();
        let (grid, mut motions) = (self.grid, Vec::new());
        for turn in grid.turns_onto(grid) {
            let laid = turn.lay(grid, &probes, grid).unwrap();
            for anchor in cells.iter().filter(|_| self.sides[2] > 1 || turn.keeps_layers()) {
                let shift = plus(*anchor, laid[0].map(|axis| -axis));
                let image = |&at| self.wrapped(plus(at, shift)).filter(|at| cells.contains(at));
                let Some(mut image) = laid.iter().map(image).collect::<Option<Vec<_>>>() else {
                    continue;
                };
                let keeps_seams = image.drain(cells.len()..).all(|at| at == *anchor);
                if keeps_seams && shift[1] % grid.stride() == 0 {
                    motions.push((turn, image));
                }
            }
        }
        motions
    }
}
