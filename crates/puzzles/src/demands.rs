//! What a puzzle asks of a solution, statement by statement.
//!
//! Leaving a demand out only ever adds solutions. That pieces do not overlap, where they may lie,
//! who may attack whom, how sides fit and how links run are not demands: those rules always hold. Of
//! the rules on links, only the degrees that are clues are demands.

use std::collections::BTreeSet;
use std::sync::Arc;

use dlx_grid::Cell;

use crate::constraint::Constraint;
use crate::counts::{ANY, amount};
use crate::kind::ANY_SIZE;
use crate::model::{MOST_COPIES_ITEM, domination_item, size_item};
use crate::most::with_any_copies;
use crate::need::Need;
use crate::puzzle::{Puzzle, Relaxation};
use crate::rule::Condition;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Demand<'c> {
    Cell(Cell, Need),
    /// The size on the cell has its piece.
    Size(Cell),
    Condition(&'c Constraint, &'c Arc<Condition>),
    Dominated(Cell),
    /// The kind with this number has its count.
    Count(usize),
    MostCopies(u32),
}

impl Demand<'_> {
    pub fn describe(self, puzzle: &Puzzle) -> String {
        let (stocks, copies) = (&puzzle.stocks, |bounds| amount(bounds, "copy", "copies"));
        match self {
            Self::Cell(cell, Need::CoveredBy(kind)) => format!("{} on {cell}", stocks[kind].name),
            Self::Cell(cell, Need::Empty) => format!("cell {cell} is empty"),
            Self::Cell(cell, _) => format!("cell {cell} is covered"),
            Self::Dominated(cell) => format!("cell {cell} is attacked or covered"),
            Self::Size(cell) => {
                let stock = stocks.iter().find(|stock| stock.size_on(cell).is_some());
                let is_rival =
                    |at: &Cell| stock.is_some_and(|of| of.keeps_apart && of.size_on(*at).is_some());
                let rival = puzzle.board.neighbours(cell).find(is_rival);
                let apart = rival.map_or(String::new(), |at| format!(", apart from that on {at}"));
                match stock.and_then(|stock| stock.size_on(cell)).unwrap_or(0) {
                    ANY_SIZE => format!("the seed on {cell} has its piece"),
                    size => format!("the {size} on {cell} has a piece of its size{apart}"),
                }
            }
            Self::Condition(constraint, condition) => constraint.describe(condition, stocks),
            Self::Count(kind) => {
                format!("piece {}: {}", stocks[kind].name, copies(stocks[kind].count))
            }
            Self::MostCopies(most) => {
                let names =
                    Vec::from_iter(stocks.iter().filter(|of| of.is_max).map(|of| &*of.name));
                format!("pieces {}: {} in all", names.join(", "), copies((most, most)))
            }
        }
    }

    /// The name of the model's item that states the demand.
    fn item(self, puzzle: &Puzzle) -> String {
        match self {
            Self::Cell(cell, _) => cell.to_string(),
            Self::Dominated(cell) => domination_item(cell),
            Self::Size(cell) => size_item(cell),
            Self::Condition(constraint, condition) => constraint.item(condition),
            Self::Count(kind) => puzzle.stocks[kind].name.clone(),
            Self::MostCopies(_) => MOST_COPIES_ITEM.into(),
        }
    }
}

/// The givens and the required cells, in reading order.
pub(crate) fn of_givens(puzzle: &Puzzle) -> Vec<Demand<'static>> {
    let givens = puzzle.needs.iter().flat_map(|(&cell, &need)| match need {
        Need::IMPOSSIBLE => vec![(cell, Need::Empty), (cell, Need::Covered)],
        Need::Optional => Vec::new(),
        Need::Covered if must_fill(puzzle, cell) => Vec::new(),
        _ => vec![(cell, need)],
    });
    givens.map(|(cell, need)| Demand::Cell(cell, need)).collect()
}

/// All the other demands in the order of a file: those on the board, those on each kind, and the rules.
pub(crate) fn of_rules<'c>(puzzle: &Puzzle, constraints: &'c [Constraint]) -> Vec<Demand<'c>> {
    let (cells, stocks) = (|| puzzle.board.free_cells(), &puzzle.stocks);
    let filled = cells().filter(|&cell| must_fill(puzzle, cell));
    let mut rules = Vec::from_iter(filled.map(|cell| Demand::Cell(cell, Need::Covered)));
    rules.extend(cells().filter(|_| puzzle.dominate).map(Demand::Dominated));
    rules.extend(puzzle.sized_cells().into_iter().map(Demand::Size));
    // A kind without copies is as good as absent.
    let is_counted = |&kind: &usize| stocks[kind].count != ANY && stocks[kind].count.1 > 0;
    rules.extend((0..stocks.len()).filter(is_counted).map(Demand::Count));
    rules.extend(puzzle.most_copies.map(Demand::MostCopies));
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

/// Whether `fill` has the cell covered. A cell that is given as empty is exempt from `fill`.
fn must_fill(puzzle: &Puzzle, cell: Cell) -> bool {
    (puzzle.fill && puzzle.board.is_free(cell) && !puzzle.optional.contains(&cell))
        && ![Need::Empty, Need::IMPOSSIBLE].contains(&puzzle.need(cell))
}

/// The same board and pieces, with only these of the puzzle's demands.
pub(crate) fn with_only(puzzle: &Puzzle, demands: &[Demand]) -> Puzzle {
    let mut relaxed = Puzzle { fill: false, most_copies: None, ..puzzle.clone() };
    relaxed.needs.clear();
    relaxed.stocks.iter_mut().filter(|stock| stock.count.1 > 0).for_each(|stock| stock.count = ANY);
    let mut undominated =
        BTreeSet::from_iter(puzzle.board.free_cells().filter(|_| puzzle.dominate));
    let (mut unclaimed, mut kept) = (puzzle.sized_cells(), Vec::<Constraint>::new());
    for &demand in demands {
        match demand {
            Demand::Cell(cell, need) => {
                _ = relaxed.needs.insert(cell, relaxed.need(cell).and(need))
            }
            Demand::Dominated(cell) => _ = undominated.remove(&cell),
            Demand::Size(cell) => _ = unclaimed.remove(&cell),
            Demand::Condition(constraint, condition) => match kept.last_mut() {
                Some(last) if last.id == constraint.id => last.conditions.push(condition.clone()),
                _ => kept
                    .push(Constraint { conditions: vec![condition.clone()], ..constraint.clone() }),
            },
            Demand::Count(kind) => relaxed.stocks[kind].count = puzzle.stocks[kind].count,
            Demand::MostCopies(copies) => relaxed.most_copies = Some(copies),
        }
    }
    relaxed.relaxation = Relaxation { constraints: Some(kept), unclaimed, undominated };
    if relaxed.most_copies.is_none() { with_any_copies(&relaxed) } else { relaxed }
}

impl Puzzle {
    /// The demand that an item of the model states, if it states one.
    fn demand_of<'c>(&self, item: &str, constraints: &'c [Constraint]) -> Option<Demand<'c>> {
        // Where the pieces have the area of the board, the model asks for optional cells too.
        let cells = self.board.free_cells().map(|cell| Demand::Cell(cell, Need::Covered));
        let demands = of_givens(self).into_iter().chain(of_rules(self, constraints));
        let item = if item.starts_with("@rule") { item.split('(').next()? } else { item };
        demands.chain(cells).find(|demand| demand.item(self) == item)
    }

    /// An item of the [`problem`](Self::problem) as the cell or the rule that it stands for.
    pub fn describe_item(&self, item: &str) -> String {
        match self.demand_of(item, &self.constraints().unwrap_or_default()) {
            Some(Demand::Cell(cell, _)) => format!("cell {cell}"),
            Some(Demand::Count(kind)) => format!("piece {}", self.called(kind)),
            Some(demand) => format!("the rule \"{}\"", demand.describe(self)),
            None => match item.split(['(', ')']).rfind(|part| part.contains(',')) {
                Some(place) => format!("a rule at {place}"),
                None => "a rule".into(),
            },
        }
    }

    /// What it means that an item of the [`problem`](Self::problem) has too few options.
    pub fn shortage(&self, item: &str) -> Option<String> {
        Some(match self.demand_of(item, &self.constraints().ok()?)? {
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
                format!("the rule \"{}\" cannot be met", demand.describe(self))
            }
            demand => {
                format!("there are too few places for the rule \"{}\"", demand.describe(self))
            }
        })
    }
}
