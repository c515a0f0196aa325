//! A placement as exact cover: an option for each free cell, an item for each clique.

pub(crate) mod attacks;
mod bounds;
pub(crate) mod cliques;
pub(crate) mod item;
pub(crate) mod matching;
pub(crate) mod residual;
mod size;

use std::ops::RangeInclusive;

use dlx::plumbing::Lists;
use dlx::{Builder, ItemId, Limits, Problem};

use crate::model::attacks::{Attacks, Lines, fill};
use crate::{Amount, Cell, Error, Item, Placement};

impl Placement {
    /// The exact-cover model. Its options are the free cells in reading order, and its solutions
    /// are exactly the placements.
    ///
    /// For the polynomial, take the model of [`Amount::Any`].
    ///
    /// # Errors
    ///
    /// [`Error::ModelTooLarge`]. [`Amount::Min`] and [`Amount::Max`] give [`Error::Unresolved`]:
    /// call [`resolve`](Self::resolve) first.
    pub fn problem(&self) -> Result<Problem<Item, Cell>, Error> {
        self.problem_within(&Limits::default())
    }

    /// As [`problem`](Self::problem), but the time limit or the cancel token can stop it with
    /// [`Error::Search`].
    pub fn problem_within(&self, limits: &Limits) -> Result<Problem<Item, Cell>, Error> {
        let sizes = match self.amount {
            Amount::Exactly(pieces) => pieces..=pieces,
            Amount::Any => 0..=self.board.free_count(),
            Amount::Min | Amount::Max => return Err(Error::Unresolved),
        };
        self.problem_of_sizes(sizes, &limits.started())
    }

    /// The model of the solutions whose number of pieces is in `sizes`, which the amount must allow.
    pub(crate) fn problem_of_sizes(
        &self,
        sizes: RangeInclusive<usize>,
        limits: &Limits,
    ) -> Result<Problem<Item, Cell>, Error> {
        size::check_from_board(self, limits)?;
        let attacks = Attacks::new(self, limits)?;
        size::check_from_lines(&attacks, limits)?;
        let mut model =
            Model { attacks: &attacks, limits, builder: Problem::builder(), members: Lists::new() };
        model.add_pieces(sizes)?;
        model.add_required()?;
        if self.dominate {
            model.add_domination()?;
        }
        if !self.allow_attacks {
            model.add_lines()?;
            model.add_leaps()?;
        }
        model.finish()
    }
}

struct Model<'a> {
    attacks: &'a Attacks<'a>,
    limits: &'a Limits,
    builder: Builder<Item, Cell>,
    /// The sites that cover each item declared so far.
    members: Lists,
}

impl Model<'_> {
    /// Whether a direction has as many lines as there are pieces, so that every line holds one.
    fn must_all_be_used(&self, lines: &Lines) -> bool {
        let placement = self.attacks.placement;
        !placement.allow_attacks && placement.piece_count() == Some(lines.count)
    }

    fn add_pieces(&mut self, sizes: RangeInclusive<usize>) -> Result<(), Error> {
        let sites = self.attacks.site_count();
        if sites > 0 && self.attacks.directions.iter().any(|lines| self.must_all_be_used(lines)) {
            return Ok(());
        }
        // One piece too many is as impossible as any more, and fits the core's bounds.
        let [fewest, most] = [sizes.start(), sizes.end()].map(|&size| size.min(sites + 1) as u32);
        self.builder.primary_between(Item::Pieces, fewest..=most)?;
        self.members.push(self.attacks.sites());
        Ok(())
    }

    fn add_required(&mut self) -> Result<(), Error> {
        for (number, &cell) in self.attacks.placement.required.iter().enumerate() {
            self.limits.poll(number)?;
            self.builder.primary(Item::Required(number))?;
            self.members.push(self.attacks.site(cell));
        }
        Ok(())
    }

    fn add_domination(&mut self) -> Result<(), Error> {
        let mut guards = Vec::new();
        for site in self.attacks.sites() {
            self.limits.poll(site as usize)?;
            fill(&mut guards, self.attacks.targets(site).chain([site]));
            self.builder
                .primary_between(Item::Dominated(site as usize), 1..=guards.len() as u32)?;
            self.members.push(guards.iter().copied());
        }
        Ok(())
    }

    fn add_lines(&mut self) -> Result<(), Error> {
        let placement = self.attacks.placement;
        let lines_are_whole = !placement.walls && placement.board.dimensions() == 2;
        let mut other_lines = 0;
        for lines in &self.attacks.directions {
            self.limits.check()?;
            let is_primary = self.must_all_be_used(lines);
            for line in lines.members().iter().filter(|line| is_primary || line.len() > 1) {
                self.limits.poll(self.members.len())?;
                let cell = self.attacks.cell(line[0]);
                let item = match lines.step {
                    [0, 1, 0] if lines_are_whole => Item::Row(cell.row()),
                    [1, 0, 0] if lines_are_whole => Item::Column(cell.column()),
                    _ => {
                        other_lines += 1;
                        Item::Line(other_lines - 1)
                    }
                };
                if is_primary { self.builder.primary(item) } else { self.builder.secondary(item) }?;
                self.members.push(line.iter().copied());
            }
        }
        Ok(())
    }

    fn add_leaps(&mut self) -> Result<(), Error> {
        for (number, clique) in self.attacks.leap_cliques(self.limits)?.iter().enumerate() {
            self.limits.poll(number)?;
            self.builder.secondary(Item::Near(number))?;
            self.members.push(clique.iter().copied());
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Problem<Item, Cell>, Error> {
        let items_of_site = self.members.transposed(self.attacks.site_count());
        for (site, items) in self.attacks.sites().zip(items_of_site.iter()) {
            self.limits.poll(site as usize)?;
            let entries = items.iter().map(|&item| (ItemId::new(item as usize), None));
            self.builder.option_by_ids(self.attacks.cell(site), entries)?;
        }
        Ok(self.builder.build())
    }
}
