//! The kinds of pieces in a puzzle: their rules, their names, and when two are one.

use std::sync::Arc;

use dlx_grid::shape::MIRRORED;
use dlx_grid::{Cell, Lattice};

use super::families::Members;
use super::{Placed, Puzzle};
use crate::kind::{Bounds, Copies, Cost, Family, HIGHEST_COST, Rules, check_name};
use crate::limit::Limit;
use crate::{Error, Kind, Shape, Targets};

const TWINS: &str = "two kinds are alike, each with its own quotas or attacks: give them names, or make them one with a count";

/// A kind of piece as part of a puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Stock {
    pub name: String,
    /// Whether the author chose the name, which then tells the kind from others of its shape.
    pub is_named: bool,
    /// The mark of each cell of its shape. A kind without marks has one entry, which is `None`.
    pub cell_marks: Vec<Option<Arc<str>>>,
    /// Whether its name only spells its marks, as that of the domino `12` does.
    pub is_named_by_marks: bool,
    /// The ways in which it can lie, ascending. A kind without copies has none.
    pub orientations: Arc<[Shape]>,
    /// Its places, if its shapes follow from sizes. Otherwise each orientation may lie anywhere.
    pub places: Option<Arc<[Placed]>>,
    /// The numbers whose pieces come in [fragments](super::fragments), in reading order.
    pub large: Arc<[(Cell, u32)]>,
    /// The area of its smallest shape. Only shapes that follow from sizes differ in area.
    pub area: usize,
    pub largest_area: usize,
    pub count: Bounds,
    /// Whether its copies are among those of which a solution has the most.
    pub is_max: bool,
    pub rules: Rules,
}

impl Stock {
    /// The marks of its cells, some perhaps more than once.
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        self.cell_marks.iter().filter_map(Option::as_deref)
    }

    /// What rules read on a cell of the kind that has this mark.
    pub fn label<'a>(&'a self, mark: Option<&'a str>) -> Label<'a> {
        let name = if self.is_named_by_marks { mark.unwrap_or_default() } else { &self.name };
        Label { name, value: name.parse().ok().or_else(|| mark?.parse().ok()) }
    }

    /// Whether marks, regions or sizes decide where it may lie.
    pub fn is_confined(&self) -> bool {
        let has_marks = !self.orientations.is_empty() && self.marks().next().is_some();
        self.rules.within_region || self.rules.sizes.is_some() || has_marks
    }
}

/// The name and the value of a covered cell, as the conditions of rules read them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Label<'a> {
    pub name: &'a str,
    pub value: Option<i64>,
}

impl Puzzle {
    /// Adds a kind of piece. If it has no name, and there is such a kind with the same orientations
    /// and rules, their counts are added.
    ///
    /// # Errors
    ///
    /// If its count is an empty range, if its name is taken or not valid, if its marks, sizes or costs
    /// do not fit its shape or the board, or past 1,000 kinds or 100,000 cells in all the shapes.
    pub fn add(&mut self, kind: Kind) -> Result<(), Error> {
        self.check_kind(&kind)?;
        self.add_unchecked(kind)
    }

    fn check_kind(&self, kind: &Kind) -> Result<(), Error> {
        let invalid = |message: String| Err(Error::Invalid(message));
        kind.name.iter().try_for_each(|name| check_name(name, "the name of a piece"))?;
        kind.marks.iter().flatten().try_for_each(|mark| check_name(mark, "a mark"))?;
        let (marks, area) = (kind.marks.len(), kind.shape.area());
        if marks > 0 && kind.family.is_some() {
            return invalid("rectangles and polyominoes have no fixed cells to mark".into());
        } else if marks > 0 && marks != area {
            return invalid(format!("the shape has {area} cells, but {marks} marks"));
        }
        for (&cell, &size) in kind.rules.sizes.iter().flat_map(|sizes| sizes.iter()) {
            self.check_cell(cell)?;
            if size == 0 {
                return invalid(format!("the size on {cell} is 0"));
            }
        }
        let cells = self.board.cell_count();
        let costs = match &kind.rules.cost {
            Some(Cost::ByCell(costs)) if costs.len() != cells => {
                return invalid(format!("the board has {cells} cells, but {} costs", costs.len()));
            }
            Some(Cost::ByCell(costs)) => costs,
            Some(Cost::Each(cost)) => std::slice::from_ref(cost),
            None => &[],
        };
        match costs.iter().find(|&&cost| cost > HIGHEST_COST) {
            Some(cost) => invalid(format!("the cost {cost} is above {HIGHEST_COST}")),
            None => Ok(()),
        }
    }

    fn check_lattice(&self, kind: &Kind) -> Result<(), Error> {
        let (lattice, own) = (self.board.lattice(), kind.shape.layout().lattice());
        kind.rules.moves.iter().try_for_each(|piece| piece.check_lattice(lattice))?;
        Err(Error::Invalid(if own != lattice && kind.shape != Shape::single() {
            format!("the shape is of the {own} lattice, but the board is of the {lattice} one")
        } else if kind.family == Some(Family::Rectangles) && lattice != Lattice::Square {
            format!("the {lattice} lattice has no rectangles")
        } else if kind.is_one_sided && self.board.layers() > 1 {
            "a one-sided set needs a flat board, since a piece in a box can be turned over".into()
        } else {
            return Ok(());
        }))
    }

    /// As [`add`](Self::add), for a kind whose parts are known to fit, or whose name is reserved.
    pub(crate) fn add_unchecked(&mut self, kind: Kind) -> Result<(), Error> {
        let (count, is_max) = (kind.count.bounds(), kind.count == Copies::Max);
        if count.0 > count.1 {
            return Err(dlx::BuildError::ReversedBounds { key: None }.into());
        }
        self.check_lattice(&kind)?;
        self.most_copies = self.most_copies.filter(|_| !is_max);
        let (orientations, places, large) = match (kind.family, &kind.rules.sizes) {
            // A kind that is never placed must not break a symmetry.
            _ if count.1 == 0 => (Vec::new(), None, Vec::new()),
            (Some(family), Some(sizes)) => {
                let Members { shapes, places, large } = self.family(family, sizes, &kind.rules)?;
                (shapes, Some(places.into()), large)
            }
            _ => {
                (kind.orientations(self.board.layout(), self.board.layers() == 1), None, Vec::new())
            }
        };
        // A fragment is smaller than its piece, which only loosens the bounds that rest on `area`.
        let areas =
            || orientations.iter().map(Shape::area).chain(large.iter().map(|of| of.1 as usize));
        let [area, largest_area] =
            [areas().min(), areas().max()].map(|of| of.unwrap_or(kind.shape.area()));
        let has_marks = kind.marks.iter().any(Option::is_some);
        let cell_marks = if has_marks { kind.marks.clone() } else { vec![None] };
        let is_same = |stock: &&mut Stock| {
            // Kinds without copies have no orientations to show their marks.
            (!stock.is_named && stock.area == area)
                && (count.1 > 0 || stock.cell_marks == cell_marks)
                && (*stock.orientations == orientations && stock.rules == kind.rules)
        };
        if let (None, Some(same)) = (&kind.name, self.stocks.iter_mut().find(is_same)) {
            // Quotas and attacks tell the two kinds apart, but a solution could not.
            let Rules { quotas, may_attack, .. } = &kind.rules;
            if !quotas.is_empty() || !matches!(**may_attack, Targets::None | Targets::All) {
                return Err(Error::Invalid(TWINS.into()));
            }
            same.count =
                (same.count.0.saturating_add(count.0), same.count.1.saturating_add(count.1));
            same.is_max |= is_max;
            return Ok(());
        }
        Limit::KINDS.check(self.stocks.len() + 1)?;
        Limit::SHAPE_CELLS
            .check(self.stocks.iter().map(|stock| stock.area).sum::<usize>() + area)?;
        let name = self.name_for(&kind)?;
        self.stocks.push(Stock {
            is_named_by_marks: name == kind.spelled_marks(),
            name,
            cell_marks,
            is_named: kind.name.is_some(),
            orientations: orientations.into(),
            places,
            large: large.into(),
            area,
            largest_area,
            count,
            is_max,
            rules: kind.rules,
        });
        Ok(())
    }

    fn name_for(&self, kind: &Kind) -> Result<String, Error> {
        let is_free = |name: &String| self.stocks.iter().all(|stock| stock.name != *name);
        if let Some(name) = kind.name.clone() {
            let taken = || Error::Invalid(format!("two kinds of pieces are named `{name}`"));
            return if is_free(&name) { Ok(name) } else { Err(taken()) };
        }
        // A single cell or a domino is known by its marks.
        let marks = Some(kind.spelled_marks()).filter(|_| kind.shape.area() <= 2);
        let marks = marks.filter(|name| check_name(name, "a name").is_ok());
        let letter = kind.rules.moves.as_ref().map(|piece| piece.letter().to_string());
        let numbered = (self.stocks.len() + 1..).map(|number| format!("#{number}"));
        let names = marks.into_iter().chain(kind.shape_name.clone()).chain(letter);
        Ok(names.chain(numbered).find(is_free).expect("the numbers do not end"))
    }

    /// The name of each kind: the one it was given, or else the marks of a single cell or a domino,
    /// its shape's name, its chess piece's letter, or `#` and its number from 1.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.stocks.iter().map(|stock| stock.name.as_str())
    }

    /// Each kind with each mark that one of its cells has, or lacks. Some come more than once.
    pub(crate) fn covered_states(&self) -> impl Iterator<Item = (usize, Option<&str>)> + Clone {
        let kinds = self.stocks.iter().enumerate();
        kinds.flat_map(|(kind, of)| of.cell_marks.iter().map(move |mark| (kind, mark.as_deref())))
    }

    /// Whether a letter may draw a piece that is not named so. A tiling beyond the square lattice reads
    /// back as its board, in which some letters are marks.
    pub fn is_spare(&self, letter: char) -> bool {
        self.board.lattice() == Lattice::Square || !letter.eq_ignore_ascii_case(&'x')
    }

    /// For each kind, a short text of its own that draws it: a given name, or one character.
    pub fn letters(&self) -> Vec<String> {
        let is_own = |stock: &Stock| {
            stock.is_named || stock.name.len() == 1 || stock.marks().eq([&*stock.name])
        };
        let mut letters: Vec<_> =
            self.stocks.iter().map(|stock| is_own(stock).then(|| stock.name.clone())).collect();
        for use_spares in [false, true] {
            for (number, stock) in self.stocks.iter().enumerate() {
                let initial = stock.name.chars().take(1).filter(char::is_ascii_uppercase);
                let is_mirrored = stock.name.ends_with(MIRRORED);
                let initial =
                    initial.map(|of| if is_mirrored { of.to_ascii_lowercase() } else { of });
                let spares =
                    ('A'..='Z').chain('1'..='9').filter(|&of| use_spares && self.is_spare(of));
                let mut candidates = initial.chain(spares).map(|letter| Some(letter.to_string()));
                if letters[number].is_none() {
                    letters[number] = candidates.find(|letter| !letters.contains(letter)).flatten();
                }
            }
        }
        let named = letters.into_iter().zip(self.names());
        named.map(|(letter, name)| letter.unwrap_or(name.into())).collect()
    }
}
