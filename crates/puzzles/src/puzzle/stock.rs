//! The kinds of pieces in a puzzle: their rules, their names, and when two are one.

use std::collections::BTreeSet;
use std::sync::Arc;

use dlx_chessboard::Piece;

use super::{Puzzle, Quotas};
use crate::kind::{Bounds, Copies};
use crate::limit::Limit;
use crate::{Error, Kind, Shape};

const TWINS: &str = "two kinds are alike, each with its own quotas or attacks: give them names, or make them one with a count";

/// A kind of piece as part of a puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Stock {
    pub name: String,
    /// Whether the author chose the name, which then tells the kind from others of its shape.
    pub is_named: bool,
    /// Ascending.
    pub orientations: Vec<Shape>,
    pub area: usize,
    pub count: Bounds,
    /// Whether its copies are among those of which a solution has the most.
    pub is_max: bool,
    pub rules: Rules,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    pub moves: Option<Piece>,
    pub may_attack: Targets,
    pub quotas: Quotas,
    pub cost: Option<Cost>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Targets {
    #[default]
    None,
    All,
    Others,
    Named(Arc<BTreeSet<String>>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cost {
    Each(u64),
    /// For each cell in reading order; shared by the kinds of a set.
    ByCell(Arc<[u64]>),
}

impl Puzzle {
    /// Adds a kind of piece. If there is one with the same orientations, their counts are added.
    ///
    /// # Errors
    ///
    /// If its count is an empty range, or past 1,000 kinds or 100,000 cells in all the shapes.
    pub fn add(&mut self, kind: Kind) -> Result<(), Error> {
        self.add_stock(kind, None, Rules::default())
    }

    pub(crate) fn add_stock(
        &mut self,
        kind: Kind,
        name: Option<&str>,
        rules: Rules,
    ) -> Result<(), Error> {
        let (area, count) = (kind.shape.area(), kind.count.bounds());
        let is_max = kind.count == Copies::Max;
        if count.0 > count.1 {
            return Err(dlx::BuildError::ReversedBounds.into());
        }
        self.most_copies = self.most_copies.filter(|_| !is_max);
        // A kind that is never placed must not break a symmetry.
        let orientations =
            if count.1 == 0 { Vec::new() } else { kind.orientations(self.board.layers() == 1) };
        let is_same = |stock: &&mut Stock| {
            (!stock.is_named && stock.area == area)
                && (stock.orientations == orientations && stock.rules == rules)
        };
        if let (None, Some(same)) = (name, self.stocks.iter_mut().find(is_same)) {
            // Quotas and attacks tell the two kinds apart, but a solution could not.
            if !rules.quotas.is_empty() || !matches!(rules.may_attack, Targets::None | Targets::All)
            {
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
        let is_free = |name: &String| self.stocks.iter().all(|stock| stock.name != *name);
        let chosen = match name.map(str::to_owned) {
            Some(name) if is_free(&name) => name,
            Some(name) => {
                return Err(Error::Invalid(format!("two kinds of pieces are named `{name}`")));
            }
            None => {
                let letter = rules.moves.as_ref().map(|piece| piece.letter().to_string());
                let numbered = (self.stocks.len() + 1..).map(|number| format!("#{number}"));
                let mut names = kind.shape_name.into_iter().chain(letter).chain(numbered);
                names.find(is_free).expect("the numbers do not end")
            }
        };
        let is_named = name.is_some();
        self.stocks.push(Stock {
            name: chosen,
            is_named,
            orientations,
            area,
            count,
            is_max,
            rules,
        });
        Ok(())
    }

    /// The name of each kind: the one it was given, or its shape's, or `#` and its number from 1.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.stocks.iter().map(|stock| stock.name.as_str())
    }

    /// For each kind, a short text of its own that draws it: a given name, or one character.
    ///
    /// It serves the project's other packages, and is not part of the supported API.
    #[doc(hidden)]
    pub fn marks(&self) -> Vec<String> {
        let mut marks: Vec<_> = self
            .stocks
            .iter()
            .map(|stock| (stock.is_named || stock.name.len() == 1).then(|| stock.name.clone()))
            .collect();
        for use_spares in [false, true] {
            for (number, stock) in self.stocks.iter().enumerate() {
                let initial = stock.name.chars().take(1).filter(char::is_ascii_uppercase);
                let spares = ('A'..='Z').chain('1'..='9').filter(|_| use_spares);
                let mut candidates = initial.chain(spares).map(|mark| Some(mark.to_string()));
                if marks[number].is_none() {
                    marks[number] = candidates.find(|mark| !marks.contains(mark)).flatten();
                }
            }
        }
        marks
            .into_iter()
            .zip(self.names())
            .map(|(mark, name)| mark.unwrap_or(name.into()))
            .collect()
    }
}
