//! The rotations, reflections and shifts that carry the free cells of a board onto themselves.

use dlx::{OptionId, Symmetry};

use crate::layout::Layout;
use crate::transform::{Point, Transform, cell, corners, minus, plus, point};
use crate::{Board, Cell, Lattice};

/// An element of the lattice's point group, and then a translation.
#[derive(Clone, Copy, Debug)]
pub struct Motion<'b> {
    board: &'b Board,
    /// The rotation or reflection, which comes before the translation.
    pub transform: Transform,
    shift: Point,
}

impl Motion<'_> {
    /// The image of a cell.
    pub fn cell(self, from: Cell) -> Cell {
        let turned = self.board.layout().turn(self.transform, point(from));
        cell(self.board.wrapped(plus(turned, self.shift)))
    }

    /// Each corner of a free cell with its image, some more than once. `corners` is the board of the
    /// [corners](Board::corners), as they are wrapped.
    pub fn corners(self, corners: &Board) -> impl Iterator<Item = (Cell, Cell)> {
        // Seen from its cell, a corner lies between the neighbours across its two sides.
        let seen_from = move |of: Cell| {
            let (layout, own) = (self.board.layout(), point(of));
            let steps =
                layout.beside(own).map(move |to| minus(layout.centre(to), layout.centre(own)));
            let before = steps.clone().cycle().skip(steps.len() - 1);
            let points = self.board.corners_of(of).map(|corner| cell(corners.wrapped(corner)));
            steps.zip(before).map(|(a, b)| plus(a, b)).zip(points)
        };
        self.board.free_cells().flat_map(move |of| {
            seen_from(of).filter_map(move |(way, corner)| {
                let image =
                    seen_from(self.cell(of)).find(|&(to, _)| to == self.transform.apply(way));
                Some((corner, image?.1))
            })
        })
    }

    /// Whether the blocked cells stay on the board too. The items that state attacks are cut to the
    /// board's edges, so only such a motion carries them onto each other.
    pub fn keeps_edges(self) -> bool {
        let mut blocked = self.board.blocked_cells().filter(|&cell| self.board.contains(cell));
        blocked.all(|cell| self.board.contains(self.cell(cell)))
    }

    /// The image of each free cell, where those are numbered in reading order as a placement's options are.
    pub fn images(self) -> Vec<OptionId> {
        let board = self.board;
        let mut option_at = vec![OptionId::new(0); board.cell_count()];
        for (option, index) in board.free_indices().enumerate() {
            option_at[index] = OptionId::new(option);
        }
        board.free_cells().map(|cell| option_at[board.index(self.cell(cell))]).collect()
    }
}

/// The motions of a board that carry a problem's set of solutions onto itself.
#[derive(Clone, Debug)]
pub struct SymmetryGroup {
    /// Generators of the group, as they move the options of the problem's model.
    pub generators: Vec<Symmetry>,
    /// How many different motions there are, the identity included.
    pub order: u64,
}

impl SymmetryGroup {
    /// The group that `motions` generate. `generators` are what those do to the options.
    ///
    /// # Errors
    ///
    /// If the group is too large to list.
    pub fn new<'b>(
        motions: impl IntoIterator<Item = Motion<'b>>,
        generators: Vec<Symmetry>,
    ) -> Result<Self, dlx::SearchError> {
        let of_cells = Vec::from_iter(motions.into_iter().map(|of| Symmetry::new(of.images())));
        Ok(Self { generators, order: Symmetry::group_order(&of_cells)? })
    }
}

impl Board {
    /// A few motions that generate all those that `accept` accepts, which must form a group.
    /// Reflections are offered only with `reflect`.
    ///
    /// # Errors
    ///
    /// The first error of `accept`.
    pub fn generators<E>(
        &self,
        reflect: bool,
        mut accept: impl FnMut(Motion<'_>) -> Result<bool, E>,
    ) -> Result<Vec<Motion<'_>>, E> {
        let (layout, is_flat, hole) =
            (self.layout(), self.layers() == 1, self.blocked_cells().next());
        let mut failure = None;
        let mut accept = |transform, shift| {
            let motion = Motion { board: self, transform, shift };
            // Most shifts take the first hole to a free cell, which spares a look at the other cells.
            let may_keep = hole.is_none_or(|hole| !self.is_free(motion.cell(hole)));
            let is_accepted = (failure.is_none() && may_keep && self.is_kept_by(motion))
                && accept(motion).map_err(|error| failure = Some(error)) == Ok(true);
            is_accepted.then_some(motion)
        };
        // The accepted shifts have one generator for each axis: the least shift along it, combined
        // with any along the axes before. Every other motion is then known up to a shift within `lengths`.
        let (mut shifts, mut lengths) = (Vec::new(), [1; 3]);
        for axis in [1, 0, 2] {
            let period = self.period(axis);
            let least = (1..period).filter(|by| period % by == 0).find_map(|by| {
                let along = self.translation([0, 1, 2].map(|of| if of == axis { by } else { 0 }));
                let mut others = self.translations(lengths);
                others
                    .find_map(|other| Some((by, accept(Transform::IDENTITY, plus(along, other))?)))
            });
            lengths[axis] = least.map_or(period, |(by, _)| by);
            shifts.extend(least.map(|(_, motion)| motion));
        }
        let (group, frame) = (Vec::from_iter(layout.point_group(is_flat)), self.frame());
        let turns = Transform::generators(|transform| {
            let is_wanted = reflect || layout.is_rotation(transform, is_flat);
            (is_wanted && group.contains(&transform)).then_some(())?;
            let aligned = self.aligning_shift(transform, &frame)?;
            self.translations(lengths).find_map(|shift| accept(transform, plus(aligned, shift)))
        });
        failure.map_or(Ok([turns, shifts].concat()), Err)
    }

    /// How many translations go round an axis; 1 if it does not wrap.
    fn period(&self, axis: usize) -> i32 {
        let kinds = if axis == 1 { self.layout().kinds() } else { 1 };
        if self.wraps()[axis] { (self.sides()[axis] / kinds) as i32 } else { 1 }
    }

    /// The shift that is made of these numbers of the lattice's least translations along each axis.
    fn translation(&self, [rows, columns, layers]: Point) -> Point {
        [rows, columns * self.layout().kinds() as i32, layers]
    }

    /// All the shifts that are made of fewer than these numbers of translations along each axis.
    fn translations(&self, [rows, columns, layers]: Point) -> impl Iterator<Item = Point> {
        let steps = move |at| [at / columns % rows, at % columns, at / columns / rows];
        (0..rows * columns * layers).map(move |at| self.translation(steps(at)))
    }

    /// Points that reach as far in every direction as the free cells do.
    fn frame(&self) -> Vec<Point> {
        let free = self.free_cells().map(point);
        match self.layout() {
            Layout::Square => corners(free).map_or(vec![], |(low, high)| vec![low, high]),
            _ => free.collect(),
        }
    }

    /// The translation that brings the turned frame back, along the axes that do not wrap.
    fn aligning_shift(&self, transform: Transform, frame: &[Point]) -> Option<Point> {
        let turn = |&point: &Point| self.layout().turn(transform, point);
        let keeps_seam = |axis: usize| {
            let round = [0, 1, 2].map(|of| if of == axis { self.sides()[axis] as i32 } else { 0 });
            !self.wraps()[axis] || self.wrapped(minus(turn(&round), turn(&[0; 3]))) == [0; 3]
        };
        let (old, new) = (corners(frame.iter().copied())?, corners(frame.iter().map(turn))?);
        let [low, high] = [minus(old.0, new.0), minus(old.1, new.1)]
            .map(|shift| [0, 1, 2].map(|axis| if self.wraps()[axis] { 0 } else { shift[axis] }));
        (low == high && self.layout().kind(low) == 0 && (0..3).all(keeps_seam)).then_some(low)
    }

    fn is_kept_by(&self, motion: Motion<'_>) -> bool {
        let keeps = |cell| self.is_free(motion.cell(cell)) == self.is_free(cell);
        // An aligned motion keeps the band or the torus around the free cells, so only its holes
        // need a look. A leaning stack of balls is the exception.
        match self.is_wrapped() && self.lattice() != Lattice::Sphere {
            true => self.blocked_cells().all(keeps),
            false => self.free_cells().all(keeps),
        }
    }
}
