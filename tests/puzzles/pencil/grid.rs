//! A board as the manual describes it: its cells, its groups, its moves and its symmetries.

use std::collections::{BTreeMap, BTreeSet};

/// A layer, a row and a column, so that points sort in reading order.
pub type Point = [i32; 3];
/// A label, or none, for each cell in reading order.
pub type Labels<T> = Vec<Option<T>>;

#[derive(Clone, Debug)]
pub struct Grid {
    pub sides: Point,
    pub blocked: Vec<usize>,
    pub walls: bool,
    pub torus: bool,
}

#[derive(Clone, Debug)]
pub enum Over {
    Word(&'static str),
    Window(Point),
    Picture(Labels<char>),
    Cells(Vec<usize>),
    Around(&'static str, Vec<usize>),
}

pub fn points(sides: Point) -> impl Iterator<Item = Point> + Clone {
    let [layers, rows, columns] = sides;
    (0..layers * rows * columns).map(move |n| [n / columns / rows, n / columns % rows, n % columns])
}

pub fn plus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

/// The 48 ways to exchange and reverse the axes, the identity first.
pub fn motions() -> impl Iterator<Item = impl Fn(Point) -> Point> {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    orders.into_iter().flat_map(|order| {
        points([2; 3]).map(move |flip| {
            move |point: Point| [0, 1, 2].map(|axis| point[order[axis]] * (1 - 2 * flip[axis]))
        })
    })
}

/// Shifts the points so that each coordinate starts at 0.
pub fn in_corner(points: Vec<Point>) -> Vec<Point> {
    let shift = [0, 1, 2].map(|axis| -points.iter().map(|point| point[axis]).min().unwrap());
    points.into_iter().map(|point| plus(point, shift)).collect()
}

impl Grid {
    pub fn cells(&self) -> std::ops::Range<usize> {
        0..self.sides.iter().product::<i32>() as usize
    }

    pub fn free(&self) -> impl Iterator<Item = usize> + Clone {
        self.cells().filter(|&cell| self.is_free(cell))
    }

    pub fn is_free(&self, cell: usize) -> bool {
        !self.blocked.contains(&cell)
    }

    pub fn point(&self, cell: usize) -> Point {
        let ([_, rows, columns], n) = (self.sides, cell as i32);
        [n / columns / rows, n / columns % rows, n % columns]
    }

    pub fn cell(&self, mut point: Point) -> Option<usize> {
        if self.torus {
            point = [0, 1, 2].map(|axis| point[axis].rem_euclid(self.sides[axis]));
        }
        let is_inside = (0..3).all(|axis| (0..self.sides[axis]).contains(&point[axis]));
        is_inside.then(|| ((point[0] * self.sides[1] + point[1]) * self.sides[2] + point[2]) as _)
    }

    pub fn free_cell(&self, point: Point) -> Option<usize> {
        self.cell(point).filter(|&cell| self.is_free(cell))
    }

    pub fn hang_together(&self, cells: &[usize]) -> bool {
        let touch = |a: usize, b: usize| {
            let steps = points([3; 3]).map(|step| plus(step, [-1; 3]));
            let mut steps = steps.filter(|step| step.iter().map(|by| by.abs()).sum::<i32>() == 1);
            steps.any(|step| self.cell(plus(self.point(a), step)) == Some(b))
        };
        let (mut reached, mut rest) = (Vec::new(), cells.to_vec());
        reached.extend(rest.pop());
        while let Some(at) = rest.iter().position(|&a| reached.iter().any(|&b| touch(a, b))) {
            reached.push(rest.remove(at));
        }
        rest.is_empty()
    }

    /// The other free cells that a rook, a king or a knight reaches.
    pub fn reach(&self, piece: &str, from: usize) -> Vec<usize> {
        let mut reached = Vec::new();
        for step in points([5; 3]).map(|step| plus(step, [-2; 3])) {
            let mut lengths = step.map(i32::abs);
            lengths.sort_unstable();
            let steps = match (piece, lengths) {
                _ if self.sides[0] == 1 && step[0] != 0 => 0,
                ("rook", [0, 0, 1]) => 8,
                ("king", [_, _, 1]) | ("knight", [0, 1, 2]) => 1,
                _ => 0,
            };
            let mut point = self.point(from);
            for _ in 0..steps {
                point = plus(point, step);
                match self.cell(point) {
                    Some(cell) if self.is_free(cell) || !self.walls => reached.push(cell),
                    _ => break,
                }
            }
        }
        self.free().filter(|cell| *cell != from && reached.contains(cell)).collect()
    }

    /// The cells with each key, in the order of their first cells.
    fn classes<K: Ord>(&self, key: impl Fn(usize) -> Option<K>) -> Vec<Vec<usize>> {
        let mut classes = BTreeMap::<K, Vec<_>>::new();
        for (key, cell) in self.cells().filter_map(|cell| Some((key(cell)?, cell))) {
            classes.entry(key).or_default().push(cell);
        }
        let mut classes: Vec<_> = classes.into_values().collect();
        classes.sort();
        classes
    }

    pub fn labelled(&self, labels: &Labels<char>) -> Vec<Vec<usize>> {
        let mut groups = self.classes(|cell| labels[cell]);
        groups.iter_mut().for_each(|cells| cells.retain(|&cell| self.is_free(cell)));
        groups.retain(|cells| !cells.is_empty());
        groups
    }

    pub fn groups(&self, over: &Over, regions: &Labels<char>) -> Vec<Vec<usize>> {
        let keeping = |kept: Point| {
            self.classes(|cell| Some([0, 1, 2].map(|axis| self.point(cell)[axis] * kept[axis])))
        };
        let segments = |back: Point| {
            self.classes(|cell| {
                let before = |&cell: &usize| self.free_cell(plus(self.point(cell), back));
                std::iter::successors(Some(cell).filter(|&cell| self.is_free(cell)), before).last()
            })
        };
        match over {
            Over::Word("board") => keeping([0, 0, 0]),
            Over::Word("layers") => keeping([1, 0, 0]),
            Over::Word("rows") => keeping([1, 1, 0]),
            Over::Word("columns") => keeping([1, 0, 1]),
            Over::Word("pillars") => keeping([0, 1, 1]),
            Over::Word("row-segments") => segments([0, 0, -1]),
            Over::Word("column-segments") => segments([0, -1, 0]),
            Over::Word("regions") => self.labelled(regions),
            Over::Word(_) => {
                let last = self.sides[1] - 1;
                let diagonal = |[layer, _, is_rising]: Point| {
                    let column = |row| if is_rising == 1 { last - row } else { row };
                    (0..=last).map(|row| self.cell([layer, row, column(row)]).unwrap()).collect()
                };
                points([self.sides[0], 1, 2]).map(diagonal).collect()
            }
            Over::Window(sides) => {
                let at = |corner| points(*sides).map(|p| self.free_cell(plus(corner, p))).collect();
                points(self.sides).filter_map(at).collect()
            }
            Over::Picture(labels) => self.labelled(labels),
            Over::Cells(cells) => vec![cells.clone()],
            Over::Around(piece, cells) => cells.iter().map(|&at| self.reach(piece, at)).collect(),
        }
    }

    /// The rotations and reflections of the whole box, as the images of the cells.
    pub fn symmetries(&self) -> Vec<Vec<usize>> {
        let images = motions().map(|motion| in_corner(points(self.sides).map(motion).collect()));
        let images = images.filter(|image| image.contains(&plus(self.sides, [-1; 3])));
        let mut found: Vec<Vec<_>> =
            images.filter_map(|image| image.into_iter().map(|p| self.cell(p)).collect()).collect();
        found.sort();
        found.dedup();
        found
    }

    /// The rotations, reflections and shifts of the free cells alone. They leave the blocked ones in place.
    pub fn free_symmetries(&self) -> BTreeSet<Vec<usize>> {
        // A torus turns only onto itself, but the free cells of any other board may turn out of their box.
        let fits = |motion: &dyn Fn(Point) -> Point| {
            !self.torus || motion(self.sides).map(i32::abs) == self.sides
        };
        let free: Vec<_> = self.free().map(|cell| self.point(cell)).collect();
        let images = motions().filter(|motion| fits(motion)).flat_map(|motion| {
            let turned = in_corner(free.iter().copied().map(motion).collect());
            points(self.sides).filter_map(move |shift| {
                let mut moved = turned.iter();
                let image = |cell| match self.is_free(cell) {
                    true => self.free_cell(plus(*moved.next()?, shift)),
                    false => Some(cell),
                };
                self.cells().map(image).collect()
            })
        });
        images.collect()
    }
}
