//! A basis with its primal and dual solutions.
//!
//! The variables are the options, and after them a *slack* for each row, which equals its uses.
//! All have two bounds, so any basis is dual feasible once each nonbasic variable is at the bound
//! that its reduced cost prefers. A slack's reduced cost is its row's multiplier.

use super::inverse::Inverse;
use super::program::Program;

/// A value this near a bound counts as on it.
const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy, Default)]
pub(super) struct Variable {
    pub value: f64,
    pub lower: f64,
    pub upper: f64,
    /// For a basic variable, the squared length of its row of the whole basis's inverse.
    pub weight: f64,
}

impl Variable {
    /// From one bound, the direction of the other: 1, -1, or 0 if they are equal.
    pub fn side(self) -> f64 {
        f64::from(i8::from(self.value < self.upper) - i8::from(self.value > self.lower))
    }
}

#[derive(Default)]
pub(super) struct Vertex {
    /// The number of the first slack.
    pub options: usize,
    pub variables: Vec<Variable>,
    pub reduced_costs: Vec<f64>,
    /// For each nonbasic variable its [side](Variable::side), and 0 for the basic ones.
    pub sides: Vec<f64>,
    pub inverse: Inverse,
    pub objective: f64,
    /// The exchanges since the inverse was last built.
    pub updates: usize,
}

impl Vertex {
    /// The basis of all slacks.
    pub fn new(program: &Program) -> Self {
        let (options, rows) = (program.columns.len(), program.rows.len());
        Self {
            options,
            variables: vec![Variable { weight: 1.0, ..Variable::default() }; options + rows],
            reduced_costs: vec![0.0; options + rows],
            sides: vec![0.0; options + rows],
            inverse: Inverse::new(options, rows),
            ..Self::default()
        }
    }

    pub fn is_basic(&self, variable: usize) -> bool {
        self.inverse.place(variable).is_some() == (variable < self.options)
    }

    /// The [response](Inverse::respond) when some nonbasic variables move by these amounts.
    pub fn changes(&self, program: &Program, moves: &[(usize, f64)], work: &mut u64) -> Vec<f64> {
        let (inverse, mut rows) = (&self.inverse, vec![0.0; program.rows.len()]);
        for &(variable, change) in moves {
            match variable.checked_sub(self.options) {
                Some(row) => rows[row] -= change,
                None => program.spread(variable as u32, change, &mut rows, work),
            }
        }
        *work += 50 + (5 * inverse.size() + 2 * rows.len()) as u64;
        let tight_rows = inverse.slacks.iter().map(|&slack| slack as usize - self.options);
        let vector: Vec<f64> = tight_rows.clone().map(|row| -rows[row]).collect();
        let mut changes = inverse.respond(program, &vector, rows, work);
        // What is left in a tight row is a rounding error.
        tight_rows.for_each(|row| changes[inverse.size() + row] = 0.0);
        changes
    }

    pub fn apply(&mut self, changes: &[f64], factor: f64) {
        for (index, change) in self.inverse.responding().zip(changes) {
            self.variables[index].value += factor * change;
        }
    }

    pub fn value(&self, option: u32) -> f64 {
        self.variables[option as usize].value
    }

    /// The options that lie strictly between 0 and 1.
    pub fn fractional(&self) -> impl Iterator<Item = u32> {
        let basic = self.inverse.options.iter().copied();
        basic.filter(|&option| (self.value(option) - 0.5).abs() < 0.5 - 10.0 * TOLERANCE)
    }

    pub fn multipliers(&self) -> impl Iterator<Item = f64> {
        self.reduced_costs[self.options..].iter().copied()
    }

    /// The basic variable that is furthest out of bounds, for the length of its edge.
    pub fn most_infeasible(&self, work: &mut u64) -> Option<usize> {
        let (mut found, mut best) = (None, 0.0);
        self.inverse.responding().for_each(|index| {
            let Variable { value, lower, upper, weight } = self.variables[index];
            let excess = (lower - value).max(value - upper);
            if excess * excess.abs() > best * weight && excess > TOLERANCE {
                (found, best) = (Some(index), excess * excess / weight);
            }
        });
        *work += 4 * (self.inverse.size() + self.variables.len() - self.options) as u64;
        found
    }
}
