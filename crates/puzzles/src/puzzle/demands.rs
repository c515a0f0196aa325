//! What a puzzle asks of a solution, statement by statement.
//!
//! Leaving a demand out only ever adds solutions. That pieces do not overlap, where they may lie
//! and who may attack whom are not demands: those rules always hold.

use std::sync::Arc;

use dlx_grid::Cell;

use super::items::{MOST_COPIES_ITEM, domination_item, size_item};
use super::{Constraint, Need, Puzzle};
use crate::Condition;
use crate::kind::{ANY, Group};
use crate::rule::amount;

#[derive(Clone, Copy, Debug)]
pub(super) enum Demand<'c> {
    Cell(Cell, Need),
    /// The size on the cell has its piece.
    Size(Cell),
    Condition(&'c Constraint, &'c Arc<Condition>),
    Dominated(Cell),
    Count(usize),
    MostCopies(u32),
}

impl Puzzle {
    /// The givens and the required cells, in reading order.
    pub(super) fn givens(&self) -> Vec<Demand<'static>> {
        let mut givens = Vec::new();
        for (&cell, &need) in &self.needs {
            if need == Need::IMPOSSIBLE {
                givens.extend([Need::Empty, Need::Covered].map(|need| Demand::Cell(cell, need)));
            } else if need != Need::Optional && (need != Need::Covered || !self.must_fill(cell)) {
                givens.push(Demand::Cell(cell, need));
            }
        }
        givens
    }

    /// All the other demands in the order of a file: those on the board, those on each kind, and the rules.
    pub(super) fn other_demands<'c>(&self, constraints: &'c [Constraint]) -> Vec<Demand<'c>> {
        let cells = || self.board.free_cells();
        let filled = cells().filter(|&cell| self.must_fill(cell));
        let mut rules: Vec<_> = filled.map(|cell| Demand::Cell(cell, Need::Covered)).collect();
        rules.extend(cells().filter(|_| self.dominate).map(Demand::Dominated));
        rules.extend(self.sized_cells().into_iter().map(Demand::Size));
        // A kind without copies is as good as absent.
        let is_counted =
            |&kind: &usize| self.stocks[kind].count != ANY && self.stocks[kind].count.1 > 0;
        rules.extend((0..self.stocks.len()).filter(is_counted).map(Demand::Count));
        rules.extend(self.most_copies.map(Demand::MostCopies));
        for constraint in constraints {
            rules.extend(constraint.conditions.iter().map(|of| Demand::Condition(constraint, of)));
        }
        rules.sort_by_key(|&demand| match demand {
            Demand::Condition(quota, _) if quota.is_quota => quota.of.kinds.first().copied(),
            Demand::Condition(..) | Demand::MostCopies(_) => Some(usize::MAX),
            Demand::Count(kind) => Some(kind),
            _ => None,
        });
        rules
    }

    /// Whether `fill` has the cell covered. One that is given as empty is exempt from that.
    fn must_fill(&self, cell: Cell) -> bool {
        (self.fill && self.board.is_free(cell) && !self.optional.contains(&cell))
            && ![Need::Empty, Need::IMPOSSIBLE].contains(&self.need(cell))
    }

    /// The same board and pieces, with only these of the puzzle's demands.
    pub(super) fn demanding<'c>(&self, demands: impl IntoIterator<Item = Demand<'c>>) -> Self {
        let mut puzzle = Self { fill: false, most_copies: None, ..self.clone() };
        puzzle.needs.clear();
        puzzle.undominated = self.board.free_cells().filter(|_| self.dominate).collect();
        puzzle.unclaimed = self.sized_cells();
        let mut kept = Vec::<Constraint>::new();
        for stock in &mut puzzle.stocks {
            stock.count = if stock.count.1 == 0 { stock.count } else { ANY };
        }
        for demand in demands {
            match demand {
                Demand::Cell(cell, need) => {
                    puzzle.needs.insert(cell, puzzle.need(cell).and(need));
                }
                Demand::Dominated(cell) => {
                    puzzle.undominated.remove(&cell);
                }
                Demand::Size(cell) => {
                    puzzle.unclaimed.remove(&cell);
                }
                Demand::Condition(constraint, condition) => match kept.last_mut() {
                    Some(last) if last.id == constraint.id => {
                        last.conditions.push(condition.clone())
                    }
                    _ => kept.push(Constraint {
                        conditions: vec![condition.clone()],
                        ..constraint.clone()
                    }),
                },
                Demand::Count(kind) => puzzle.stocks[kind].count = self.stocks[kind].count,
                Demand::MostCopies(copies) => puzzle.most_copies = Some(copies),
            }
        }
        puzzle.kept_constraints = Some(kept);
        if puzzle.most_copies.is_none() { puzzle.with_any_copies() } else { puzzle }
    }

    pub(super) fn describe(&self, demand: Demand) -> String {
        let name = |kind: usize| &self.stocks[kind].name;
        match demand {
            Demand::Cell(cell, Need::CoveredBy(kind)) => format!("{} on {cell}", name(kind)),
            Demand::Cell(cell, Need::Empty) => format!("cell {cell} is empty"),
            Demand::Cell(cell, _) => format!("cell {cell} is covered"),
            Demand::Dominated(cell) => format!("cell {cell} is attacked or covered"),
            Demand::Size(cell) => {
                let size = self.stocks.iter().find_map(|of| of.rules.sizes.as_ref()?.get(&cell));
                format!("the {} on {cell} has a piece of its size", size.unwrap_or(&0))
            }
            Demand::Condition(constraint, condition) => constraint.describe(condition, self),
            Demand::Count(kind) => {
                format!(
                    "piece {}: {}",
                    name(kind),
                    amount(self.stocks[kind].count, "copy", "copies")
                )
            }
            Demand::MostCopies(copies) => {
                let names =
                    self.stocks.iter().filter(|stock| stock.is_max).map(|stock| &*stock.name);
                let copies = amount((copies, copies), "copy", "copies");
                format!("pieces {}: {copies} in all", names.collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// What it means that an item of the [`problem`](Self::problem) has too few options.
    pub fn shortage(&self, item: &str) -> Option<String> {
        let item_of = |demand| match demand {
            Demand::Cell(cell, _) => cell.to_string(),
            Demand::Dominated(cell) => domination_item(cell),
            Demand::Size(cell) => size_item(cell),
            Demand::Condition(constraint, condition) => constraint.item(condition),
            Demand::Count(kind) => self.stocks[kind].name.clone(),
            Demand::MostCopies(_) => MOST_COPIES_ITEM.into(),
        };
        // Where the pieces have the area of the board, the model asks for optional cells too.
        let cells = self.board.free_cells().map(|cell| Demand::Cell(cell, Need::Covered));
        let constraints = self.constraints().ok()?;
        let mut demands =
            self.givens().into_iter().chain(self.other_demands(&constraints)).chain(cells);
        let item = if item.starts_with("@rule") { item.split('(').next()? } else { item };
        Some(match demands.find(|&demand| item_of(demand) == item)? {
            Demand::Cell(cell, Need::CoveredBy(kind)) => {
                format!("piece {} cannot cover cell {cell}", self.stocks[kind].name)
            }
            Demand::Cell(cell, Need::Empty) => {
                format!("cell {cell} must be both empty and covered")
            }
            Demand::Cell(cell, _) => format!("no piece can cover cell {cell}"),
            Demand::Dominated(cell) => format!("no piece can attack or cover cell {cell}"),
            demand @ (Demand::Size(_)
            | Demand::Condition(Constraint { is_quota: false, .. }, _)) => {
                format!("the rule \"{}\" cannot be met", self.describe(demand))
            }
            demand => {
                format!("there are too few places for the rule \"{}\"", self.describe(demand))
            }
        })
    }

    pub(super) fn group_name(&self, group: Group) -> String {
        let line = |word: &str, number: usize, per_layer: usize| match self.board.layers() {
            1 => format!("{word} {}", number + 1),
            _ => format!("{word} {} of layer {}", number % per_layer + 1, number / per_layer + 1),
        };
        match group {
            Group::Row(row) => line("row", row, self.board.rows()),
            Group::Column(column) => line("column", column, self.board.columns()),
            Group::Region(region) => format!("region {}", self.region_names[region]),
        }
    }
}
