//! A problem as the planner and the engines see it: numbers in place of keys and payloads.

mod components;
mod fingerprint;
mod graph;
mod ids;
mod literal;
mod matrix;
mod obstacle;
mod permutation;
mod residual;
mod side;
mod terms;
mod unit;
mod verifier;

use std::sync::Arc;

use crate::base::{Lists, Random, Term, gcd};
pub(crate) use components::Components;
pub(crate) use graph::{Graph, Shape};
pub use ids::{Colour, ItemId, OptionId};
pub(crate) use literal::Literal;
pub(crate) use matrix::{Bounds, Entry, Matrix, Member, PLAIN};
pub use obstacle::Obstacle;
pub(crate) use permutation::{Permutation, compose, products};
pub(crate) use residual::Residual;
pub(crate) use side::{Assignment, Rule, SideConstraints};
pub(crate) use unit::{Portion, Unit};
pub(crate) use verifier::Verifier;

/// All that a question is about: a matrix, what its solutions cost or count as, and the constraints
/// that no item can state.
///
/// A step from one instance to a smaller one keeps the *way back*, which is `origin` and `required`.
/// However many steps there were, [`complete`](Self::complete) gives a solution of the first instance.
#[derive(Clone)]
pub(crate) struct Instance {
    /// The matrix is in normal form, unless there are side constraints.
    pub matrix: Arc<Matrix>,
    pub side: SideConstraints,
    /// Each option's cost, in multiples of `cost_unit`. The list is empty if all costs are 0.
    pub costs: Vec<i128>,
    pub cost_unit: i128,
    /// Each option's term. An option past the end has the term 1.
    terms: Vec<Term>,
    /// An item whose options are just those of degree 1, the rest having degree 0. Only the
    /// coefficients within its bounds mean anything, and a sweep can leave it out of the state.
    pub counter: Option<u32>,
    /// Whether the coefficients will only be added up, so that a search need not tell them apart.
    is_summed: bool,
    /// Verified symmetries of the solutions and their terms.
    pub symmetries: Vec<Permutation>,
    /// Each option's number in the first instance. Gap options come last, and have no number there.
    pub origin: Vec<u32>,
    /// The options of the first instance that every solution has besides.
    pub required: Vec<u32>,
}

impl Instance {
    pub fn new(matrix: impl Into<Arc<Matrix>>) -> Self {
        let matrix = matrix.into();
        Self {
            origin: matrix.options().collect(),
            required: Vec::new(),
            matrix,
            side: SideConstraints::default(),
            costs: Vec::new(),
            cost_unit: 1,
            terms: Vec::new(),
            counter: None,
            is_summed: false,
            symmetries: Vec::new(),
        }
    }

    /// What the clues leave of any matrix; `None` if there is plainly no solution. Side constraints name
    /// options by number, so under them the matrix stays whole, and the clues join them.
    pub fn under_clues(matrix: &Matrix, mut side: SideConstraints, clues: &Unit) -> Option<Self> {
        if !side.is_empty() {
            side.clues.extend(clues.literals());
            return Some(Self { side, ..Self::new(matrix.clone()) });
        }
        let Residual { matrix, origin, .. } = matrix.restrict(clues).ok()?;
        Some(Self { origin, required: clues.required.clone(), ..Self::new(matrix) })
    }

    /// The same instance as the first of a new series of steps.
    pub fn as_first(&self) -> Self {
        Self { origin: self.matrix.options().collect(), required: Vec::new(), ..self.clone() }
    }

    /// The instance of a part of the matrix, whose options keep their costs and terms.
    pub fn part(&self, Residual { matrix, origin, .. }: Residual) -> Self {
        fn picked<T: Copy>(values: &[T], options: &[u32]) -> Vec<T> {
            options.iter().filter_map(|&option| values.get(option as usize)).copied().collect()
        }
        Self {
            costs: picked(&self.costs, &origin),
            cost_unit: self.cost_unit,
            terms: picked(&self.terms, &origin),
            origin: picked(&self.origin, &origin),
            required: self.required.clone(),
            ..Self::new(matrix)
        }
    }

    /// What a unit leaves of an instance without side constraints; `None` if that plainly has no solution.
    pub fn restrict(&self, unit: &Unit) -> Option<Self> {
        let part = self.part(self.matrix.restrict(unit).ok()?);
        Some(Self { required: self.complete(&unit.required).collect(), ..part })
    }

    /// The same instance on another matrix, which has the same options first.
    pub fn with_matrix(&self, matrix: Matrix) -> Self {
        Self { matrix: Arc::new(matrix), symmetries: Vec::new(), ..self.clone() }
    }

    /// The same instance, so changed that its first solution is a random one.
    pub fn shuffled(&self, random: &mut Random) -> Self {
        // The items keep their order, which often holds the geometry that makes a search fast.
        let mut options: Vec<u32> = self.matrix.options().collect();
        random.shuffle(&mut options);
        if self.side.is_empty() {
            return self.part(self.matrix.reordered(options));
        }
        options.retain(|_| random.below(2) == 0);
        Self {
            side: SideConstraints { first_choices: options, ..self.side.clone() },
            ..self.clone()
        }
    }

    /// Divides the costs by their greatest common divisor, so that each bound rounds up to a whole unit.
    pub fn with_costs(self, costs: Vec<i128>) -> Self {
        let cost_unit = costs.iter().copied().fold(0, gcd);
        let costs = costs.into_iter().filter_map(|cost| cost.checked_div(cost_unit)).collect();
        Self { costs, cost_unit, ..self }
    }

    pub fn cost_of(&self, options: &[u32]) -> i128 {
        options.iter().filter_map(|&option| self.costs.get(option as usize)).sum()
    }

    /// Whether the cost of a solution only counts some of its options.
    pub fn costs_are_a_count(&self) -> bool {
        [[0, 1], [-1, 0]].iter().any(|pair| self.costs.iter().all(|cost| pair.contains(cost)))
    }

    /// Where the [costs are a count](Self::costs_are_a_count), the instance without costs whose solutions
    /// are those that cost `cost`. It is `None` if there are plainly none.
    pub fn with_cost_fixed(&self, cost: i128) -> Option<Self> {
        let count = u32::try_from(cost.abs()).ok()?;
        let counted =
            self.matrix.options().filter(|&option| self.cost_of(&[option]) != 0).collect();
        let matrix = self.matrix.with_items([(Bounds { least: count, most: count }, counted)]);
        let fixed = self.with_matrix(matrix).with_costs(Vec::new());
        if self.side.is_empty() { fixed.restrict(&Unit::whole()) } else { Some(fixed) }
    }

    /// A solution of this instance as a solution of the first one.
    pub fn complete(&self, options: &[u32]) -> impl Iterator<Item = u32> {
        let chosen = options.iter().filter_map(|&option| self.origin.get(option as usize));
        chosen.chain(&self.required).copied()
    }

    /// The same for many solutions, each with its options in ascending order.
    pub fn complete_all(&self, solutions: Lists) -> Lists {
        if self.required.is_empty() && self.matrix.options().eq(self.origin.iter().copied()) {
            return solutions;
        }
        let mut completed = Lists::new();
        for solution in solutions.iter() {
            let number = completed.push(self.complete(solution));
            completed.get_mut(number).sort_unstable();
        }
        completed
    }

    /// A unit of the first instance as a unit of this one, whose `origin` and `required` must ascend.
    /// It is `None` if it contradicts the steps that led here.
    pub fn narrow(&self, unit: &Unit) -> Option<Unit> {
        let is_taken = |option: &u32| self.required.binary_search(option).is_ok();
        let number = |option: &u32| Some(self.origin.binary_search(option).ok()? as u32);
        let chosen = unit.required.iter().filter(|option| !is_taken(option));
        let mut required: Vec<u32> = chosen.map(number).collect::<Option<_>>()?;
        required.sort_unstable();
        required.dedup();
        let forbidden = unit.forbidden.iter().filter_map(number).collect();
        (!unit.forbidden.iter().any(is_taken)).then_some(Unit { required, forbidden, ..*unit })
    }

    /// Whether the options, which ascend, suit the items, the clues and the graphs. Rules are not asked.
    pub fn is_solved_by(&self, options: &[u32]) -> bool {
        Verifier::new(&self.matrix).accepts(options) && self.side.accepts(options)
    }
}
