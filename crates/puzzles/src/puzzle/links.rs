//! The links of a puzzle, and the kinds that stand for them.

use std::sync::Arc;

use dlx_grid::{Board, Cell, Shape};

use super::Puzzle;
use crate::constraint::LINK_NAME;
use crate::error::Error;
use crate::fault::Fault;
use crate::kind::Kind;
use crate::links::{Link, LinkRules, Network};
use crate::stock::{self, Placed, Role};

/// The names of a cell whose links go one way, two opposite ways, two other ways, and more ways.
pub(crate) const LINE_NAMES: [&str; 4] = ["end", "straight", "turn", "branch"];

impl Puzzle {
    /// Makes links part of the solution. Set them before adding rules or givens that name them.
    ///
    /// This adds kinds whose [`role`](Self::role) is not that of a piece: `link` for the links, and
    /// `end`, `straight`, `turn` and `branch` for the cells on which lines run. Between corners, only a
    /// diagonal runs on a cell, which is then `straight`.
    ///
    /// # Errors
    ///
    /// If the puzzle has links already, a kind has one of those names, or the rules do not fit the
    /// board or each other.
    pub fn set_links(&mut self, rules: LinkRules) -> Result<(), Error> {
        Ok(self.try_links(rules)?)
    }

    pub(crate) fn try_links(&mut self, rules: LinkRules) -> Result<(), Fault> {
        let names = match (rules.on_corners, &rules.moves) {
            (false, _) => &LINE_NAMES[..],
            (true, moves) => &LINE_NAMES[1..1 + usize::from(moves.is_some())],
        };
        if self.links.is_some() {
            return Err(Error::Invalid("the puzzle has links already".into()).into());
        } else if let Some(name) =
            self.names().find(|name| *name == LINK_NAME || names.contains(name))
        {
            let message = format!("a piece is named `{name}`, which the links need");
            return Err(Fault::new("links", message, "give the piece another name"));
        }
        let network = Network::new(&rules, &self.board, self.walls)?;
        let (mut stocks, first) = (self.stocks.clone(), self.stocks.len());
        let named = |name| Kind::new(Shape::single()).name(name);
        for &name in names {
            stock::add(&mut stocks, named(name).count(0..=u32::MAX), &self.board)?;
        }
        stocks[first..].iter_mut().for_each(|line| line.role = Role::Line);
        stock::add(&mut stocks, named(LINK_NAME).count(0..=0), &self.board)?;
        let link = &mut stocks[first + names.len()];
        (link.role, link.cell_marks) = (Role::Link, Vec::new());
        (self.links, self.stocks) = (Some(rules), stocks);
        self.network = Ok(Arc::new(network)).into();
        Ok(())
    }

    pub(crate) fn network(&self) -> Result<Option<&Network>, Fault> {
        let Some(rules) = &self.links else { return Ok(None) };
        let network =
            self.network.get_or_init(|| Network::new(rules, &self.board, self.walls).map(Arc::new));
        network.as_deref().map(Some).map_err(Fault::clone)
    }

    /// If the puzzle has links, the board of their points: its own, or that of its corners.
    pub fn points(&self) -> Option<&Board> {
        Some(&self.network().ok()??.points)
    }

    /// Whether the puzzle has links, and they join corners.
    pub fn has_links_on_corners(&self) -> bool {
        self.links.as_ref().is_some_and(|rules| rules.on_corners)
    }

    /// Whether a part of a solution is a piece, a cell of a line, or a link.
    ///
    /// # Panics
    ///
    /// This may panic if the part is from another puzzle.
    pub fn role(&self, part: Placed) -> Role {
        self.stocks[part.kind()].role
    }

    /// The link that a part of a solution is, if it is one. A double link is two parts.
    ///
    /// # Panics
    ///
    /// This may panic if the part is from another puzzle.
    pub fn link(&self, part: Placed) -> Option<Link> {
        let network = self.network().ok()?.filter(|_| self.role(part) == Role::Link)?;
        Some(network.link(part.orientation))
    }

    /// The cells that a part of a solution covers, or the points that it joins.
    pub(crate) fn cells_or_ends(&self, part: Placed) -> Vec<Cell> {
        self.link(part).map_or_else(|| self.cells(part).collect(), |link| link.ends.into())
    }
}
