//! The kinds of pieces once they are part of a puzzle: their shapes on its board, and their names.

mod families;
mod placed;
mod sides;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use dlx::BuildError;
use dlx_grid::shape::MIRRORED;
use dlx_grid::transform::Point;
use dlx_grid::{Board, Cell, Shape};

use crate::counts::{ANY, Bounds};
use crate::error::Error;
use crate::fault::Fault;
use crate::kind::{ANY_SIZE, Kind, Targets, Traits, check_name, spelled};
use crate::limit::Limit;
pub use placed::{Placed, Role};

const TWINS: &str = "two kinds are alike, each with its own quotas or attacks: give them names, or make them one with a count";

/// The copies of one kind of piece that a puzzle has to place.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stock {
    pub name: String,
    pub role: Role,
    /// Whether the author chose the name, which then tells the kind from others of its shape.
    pub is_named: bool,
    /// The mark of each cell of the shape. A kind without marks has one entry, which is `None`.
    pub cell_marks: Vec<Option<Arc<str>>>,
    /// Whether the name only spells the marks, as that of the domino `12` does.
    pub is_named_by_marks: bool,
    /// The ways in which a piece can lie, ascending. A kind without copies has none.
    pub orientations: Arc<[Shape]>,
    /// For a tile, the [halo](sides) of each orientation. Several orientations are then the same shape.
    pub halos: Arc<[Shape]>,
    /// The kind's places, if its shapes follow from sizes. Otherwise each orientation may lie anywhere.
    pub places: Option<Arc<[Placed]>>,
    /// The cell and the size of each number whose piece comes in [fragments](families), in reading order.
    pub large: Arc<[(Cell, u32)]>,
    /// Whether such pieces may not touch. Every number is covered, so each keeps off the neighbours of the others.
    pub keeps_apart: bool,
    /// The area of the smallest shape. Only shapes that follow from sizes differ in area.
    pub area: usize,
    pub largest_area: usize,
    pub count: Bounds,
    /// Whether the kind has the count `max`.
    pub is_max: bool,
    pub traits: Traits,
}

/// The name and the value of a covered cell, as the conditions of rules read them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Label<'a> {
    pub name: &'a str,
    pub value: Option<i64>,
}

impl Stock {
    /// A kind as it lies on a board. It has no name yet.
    fn new(kind: &Kind, board: &Board) -> Result<Self, Error> {
        let (count, traits) = (kind.count.unwrap_or(ANY), kind.traits.clone());
        let mut new = Self { count, is_max: kind.count.is_none(), traits, ..Self::default() };
        match (kind.family, &kind.traits.sizes) {
            _ if count.0 > count.1 => return Err(BuildError::ReversedBounds { key: None }.into()),
            // A kind that is never placed must not break a symmetry.
            _ if count.1 == 0 => {}
            (Some(family), Some(sizes)) => families::list(&mut new, family, sizes, board)?,
            _ if !kind.sides.is_empty() => {
                new.halos = sides::halos(kind, board).into();
                let tile = |halo| sides::tile(halo).with_marks(&kind.marks);
                new.orientations = new.halos.iter().map(tile).collect();
            }
            _ => new.orientations = kind.orientations(board.layout(), board.layers() == 1).into(),
        }
        // A fragment is smaller than its piece, which only loosens the bounds that rest on `area`.
        let area =
            |&(_, size): &_| if size == ANY_SIZE { board.cell_count() } else { size as usize };
        let areas = new.orientations.iter().map(Shape::area).chain(new.large.iter().map(area));
        new.area = areas.clone().min().unwrap_or(kind.shape.area());
        new.largest_area = areas.max().unwrap_or(new.area);
        let has_marks = kind.marks.iter().any(Option::is_some);
        new.cell_marks = if has_marks { kind.marks.clone() } else { vec![None] };
        Ok(new)
    }

    /// The marks of the kind's cells, some perhaps more than once.
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        self.cell_marks.iter().filter_map(Option::as_deref)
    }

    /// What rules read on a cell of the kind that has this mark.
    pub fn label<'a>(&'a self, mark: Option<&'a str>) -> Label<'a> {
        let name = if self.is_named_by_marks { mark.unwrap_or_default() } else { &self.name };
        Label { name, value: name.parse().ok().or_else(|| mark?.parse().ok()) }
    }

    /// Whether the kind's marks, sides, regions or sizes decide where it may lie.
    pub fn is_confined(&self) -> bool {
        let has_marks = !self.orientations.is_empty() && self.marks().next().is_some();
        self.traits.within_region
            || self.traits.sizes.is_some()
            || has_marks
            || !self.halos.is_empty()
    }

    /// The step across each side of a tile in one of its orientations, with that side's label.
    pub fn sides(&self, orientation: u32) -> impl Iterator<Item = (Point, &str)> {
        self.halos.get(orientation as usize).into_iter().flat_map(sides::labels)
    }

    /// The number that the kind's sizes have on a cell.
    pub fn size_on(&self, cell: Cell) -> Option<u32> {
        self.traits.sizes.as_ref()?.get(&cell).copied()
    }
}

/// Adds a kind to the stocks of a puzzle on this board, or adds its count to that of an equal kind.
pub(crate) fn add(stocks: &mut Vec<Stock>, kind: Kind, board: &Board) -> Result<(), Fault> {
    kind.check(board)?;
    let new @ Stock { count, area, is_max, .. } = Stock::new(&kind, board)?;
    let is_same = |old: &&mut Stock| {
        // Kinds without copies have no orientations to show their marks.
        (!old.is_named && old.area == area && (count.1 > 0 || old.cell_marks == new.cell_marks))
            && (old.orientations == new.orientations && old.halos == new.halos)
            && old.traits == new.traits
    };
    if let (None, Some(same)) = (&kind.name, stocks.iter_mut().find(is_same)) {
        // Quotas and attacks tell the two kinds apart, but a solution could not.
        let Traits { quotas, may_attack, .. } = &kind.traits;
        if !quotas.is_empty() || !matches!(**may_attack, Targets::None | Targets::All) {
            return Err(Error::Invalid(TWINS.into()).into());
        }
        same.count = (same.count.0.saturating_add(count.0), same.count.1.saturating_add(count.1));
        same.is_max |= is_max;
        return Ok(());
    }
    Limit::KINDS.check(stocks.len() + 1)?;
    Limit::SHAPE_CELLS.check(stocks.iter().map(|stock| stock.area).sum::<usize>() + area)?;
    let name = name_for(&kind, stocks)?;
    let (is_named, is_named_by_marks) = (kind.name.is_some(), name == kind.spelled_marks());
    stocks.push(Stock { name, is_named, is_named_by_marks, ..new });
    Ok(())
}

fn name_for(kind: &Kind, stocks: &[Stock]) -> Result<String, Error> {
    let is_free = |name: &String| stocks.iter().all(|stock| stock.name != *name);
    if let Some(name) = kind.name.clone() {
        let taken = || Error::Invalid(format!("two kinds of pieces are named `{name}`"));
        return if is_free(&name) { Ok(name) } else { Err(taken()) };
    }
    // A single cell or a domino is known by its marks, and a tile by its sides.
    let marks = [kind.spelled_marks(), spelled(kind.sides.iter().map(String::as_str))];
    let marks = marks.into_iter().filter(|name| kind.shape.area() <= 2 && check_name(name).is_ok());
    let letter = kind.traits.moves.as_ref().map(|piece| piece.letter().to_string());
    let numbered = (stocks.len() + 1..).map(|number| format!("#{number}"));
    let names = marks.chain(kind.shape_name.clone()).chain(letter);
    Ok(names.chain(numbered).find(is_free).expect("the numbers do not end"))
}

/// For each kind, a text that draws it and no other kind. A kind whose own name does not serve gets
/// its initial, or else one of the `spares`, or else its name after all.
pub(crate) fn letters(stocks: &[Stock], spares: &[char]) -> Vec<String> {
    let own_name = |stock: &Stock| {
        let serves = stock.is_named || stock.name.len() == 1 || stock.marks().eq([&*stock.name]);
        serves.then(|| stock.name.clone())
    };
    let mut letters = Vec::from_iter(stocks.iter().map(own_name));
    // All the initials are handed out before any spare, which could be a later kind's initial.
    for spares in [&[], spares] {
        for (kind, Stock { name, .. }) in stocks.iter().enumerate() {
            let case =
                |of: char| if name.ends_with(MIRRORED) { of.to_ascii_lowercase() } else { of };
            let initial = name.chars().take(1).filter(char::is_ascii_uppercase).map(case);
            let mut candidates = initial.chain(spares.iter().copied()).map(|of| Some(of.into()));
            if letters[kind].is_none() {
                letters[kind] = candidates.find(|letter| !letters.contains(letter)).flatten();
            }
        }
    }
    stocks.iter().zip(letters).map(|(stock, letter)| letter.unwrap_or(stock.name.clone())).collect()
}
