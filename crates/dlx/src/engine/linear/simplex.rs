//! The dual simplex method with steepest edges and bound flipping, one pivot at a time. See
//! Koberstein, "The dual simplex method" (2005).
//!
//! The variables are the options, and after them a *slack* for each row, which equals its uses.
//! All have two bounds, so any basis is dual feasible once each nonbasic variable is at the bound
//! that its reduced cost prefers. A slack's reduced cost is its row's multiplier.
//!
//! Nothing here is trusted: it only proposes multipliers, and options to branch on.

use super::domain::{Domain, State};
use super::inverse::{Inverse, NEGLIGIBLE, add_multiple, dot};
use super::objective::Objective;
use super::program::Program;
use crate::base::Random;
use crate::matrix::Bounds;

/// A value this near a bound counts as on it.
pub(super) const TOLERANCE: f64 = 1e-6;
/// Entries are ratios of small determinants, so smaller pivots are likely to be rounding errors.
const SMALLEST_PIVOT: f64 = 1e-6;
/// Costs are raised by about this many units, to break ties. A bound loses it for each option.
const PERTURBATION: f64 = 2e-5;
/// The inverse is rebuilt after this many updates for each of its lines, at a tenth of their cost.
const UPDATES_PER_LINE: usize = 20;
/// Each round of flips is a pass over the candidates, so a pivot must not make too many.
const MOST_FLIP_ROUNDS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Optimal,
    /// [`Simplex::ray`] should refute the domain.
    Infeasible,
    /// The objective, which only rises, has passed the limit.
    TooDear,
}

#[derive(Clone, Copy, Default)]
struct Variable {
    value: f64,
    lower: f64,
    upper: f64,
    reduced_cost: f64,
    /// For a basic variable, the squared length of its row of the whole basis's inverse.
    weight: f64,
}

/// A basis without its inverse: the basic variables and their weights.
#[derive(Clone, Default)]
pub(super) struct Basis(Vec<(u32, f32)>);

/// All that pivots change, so that a copy can undo them.
#[derive(Default)]
pub(super) struct Vertex {
    variables: Vec<Variable>,
    inverse: Inverse,
    objective: f64,
    updates: usize,
}

impl Vertex {
    pub fn copy_from(&mut self, other: &Self, work: &mut u64) {
        self.variables.clone_from(&other.variables);
        self.inverse.copy_from(&other.inverse);
        (self.objective, self.updates) = (other.objective, other.updates);
        *work += (2 * self.variables.len() + self.inverse.size().pow(2) / 3) as u64;
    }
}

/// A variable that could enter the basis.
#[derive(Clone, Copy)]
struct Candidate {
    variable: u32,
    rate: f64,
    ratio: f64,
}

#[derive(Default)]
pub(super) struct Simplex {
    pub vertex: Vertex,
    /// The number of the first slack.
    options: usize,
    costs: Vec<f64>,
    dual_tolerance: f64,
    ignored_row: Option<u32>,
    is_eager: bool,
    /// The options that were free or basic at the last `start`. Only these have reduced costs.
    live: Vec<u32>,
    /// For each row, its live options.
    live_rows: Vec<Vec<u32>>,
    /// The basis to move to, and how many of its variables have yet to be looked at.
    target: Option<(Basis, usize)>,
    is_in_target: Vec<bool>,
    needs_start: bool,
    /// How the leaving variable moves with each nonbasic one, and with those in the kernel.
    rates: Vec<f64>,
    kernel_rates: Vec<f64>,
    /// 1 if the leaving variable must rise, and -1 if it must fall.
    direction: f64,
    candidates: Vec<Candidate>,
    /// Changes to nonbasic variables, and what they do to the basic options and to each row's uses.
    moves: Vec<(u32, f64)>,
    option_changes: Vec<f64>,
    row_changes: Vec<f64>,
    /// The products of the leaving row of the inverse with those of the basic options and slacks.
    option_products: Vec<f64>,
    row_products: Vec<f64>,
    kernel_vector: Vec<f64>,
    pub pivots: u64,
}

impl Simplex {
    pub fn new(program: &Program, objective: &Objective, is_eager: bool) -> Self {
        let (options, rows) = (program.columns.len(), program.rows.len());
        let variables = vec![Variable { weight: 1.0, ..Variable::default() }; options + rows];
        let inverse = Inverse::new(options, rows);
        let mut simplex = Self {
            vertex: Vertex { variables, inverse, ..Vertex::default() },
            options,
            is_eager,
            live_rows: vec![Vec::new(); rows],
            rates: vec![0.0; options + rows],
            row_changes: vec![0.0; rows],
            row_products: vec![0.0; rows],
            ..Self::default()
        };
        simplex.set_objective(objective);
        simplex
    }

    pub fn set_objective(&mut self, objective: &Objective) {
        self.costs = objective.costs.iter().map(|&cost| cost as f64).collect();
        let mut sizes: Vec<f64> = self.costs.iter().map(|cost| cost.abs()).chain([0.0]).collect();
        let median = *sizes.select_nth_unstable_by(self.options / 2, f64::total_cmp).1;
        // The perturbation of huge costs must survive their rounding.
        let perturbation = PERTURBATION.max(median * 1e-11);
        let mut random = Random::new(0);
        for cost in &mut self.costs {
            *cost += perturbation * (1.0 + random.below(1 << 20) as f64 / f64::from(1 << 20));
        }
        self.dual_tolerance = perturbation * 1e-3;
        self.ignored_row = objective.counted_row;
        self.restart();
    }

    pub fn objective(&self) -> f64 {
        self.vertex.objective
    }

    pub fn value(&self, option: u32) -> f64 {
        self.vertex.variables[option as usize].value
    }

    /// The options that lie strictly between 0 and 1.
    pub fn fractional(&self) -> impl Iterator<Item = u32> {
        let basic = self.vertex.inverse.options.iter().copied();
        basic.filter(|&option| (self.value(option) - 0.5).abs() < 0.5 - 10.0 * TOLERANCE)
    }

    pub fn multipliers(&self) -> impl Iterator<Item = f64> {
        self.vertex.variables[self.options..].iter().map(|slack| slack.reduced_cost)
    }

    /// After [`Status::Infeasible`], Farkas's multipliers, magnified so that rounding loses little.
    pub fn ray(&self) -> impl Iterator<Item = f64> {
        self.rates[self.options..].iter().map(|rate| -1024.0 * self.direction * rate)
    }

    fn is_basic(&self, variable: usize) -> bool {
        self.vertex.inverse.place(variable).is_some() == (variable < self.options)
    }

    pub fn basis(&self) -> Basis {
        let Vertex { variables, inverse, .. } = &self.vertex;
        let slacks = (self.options..variables.len()).filter(|&slack| self.is_basic(slack));
        let basic = inverse.options.iter().map(|&option| option as usize).chain(slacks);
        let mut basis = Vec::with_capacity(self.live_rows.len());
        basis.extend(basic.map(|variable| (variable as u32, variables[variable].weight as f32)));
        Basis(basis)
    }

    /// Makes the next steps move to `basis`, and start from there on any domain.
    pub fn load(&mut self, basis: Basis) {
        self.is_in_target.clear();
        self.is_in_target.resize(self.rates.len(), false);
        basis.0.iter().for_each(|&(variable, _)| self.is_in_target[variable as usize] = true);
        let count = basis.0.len();
        self.target = Some((basis, count));
        self.restart();
    }

    /// Makes the next step start from the present basis, on any domain.
    pub fn restart(&mut self) {
        self.needs_start = true;
    }

    /// Whether enough rounding errors may have gathered for [`refactor`](Self::refactor) to pay.
    pub fn is_stale(&self) -> bool {
        let lines = self.vertex.inverse.size();
        self.vertex.updates
            > if self.is_eager { lines + 5 } else { UPDATES_PER_LINE * (lines + 50) }
    }

    /// Makes the next steps build the inverse anew.
    pub fn refactor(&mut self) {
        let basis = self.target.take().map_or_else(|| self.basis(), |(basis, _)| basis);
        self.load(basis);
        self.vertex.inverse = Inverse::new(self.options, self.live_rows.len());
        self.vertex.updates = 0;
    }

    /// Does about one pivot's work towards the optimum on `domain`. After a change of domain, call
    /// `restart`, `load` or `follow` first.
    pub fn step(
        &mut self,
        program: &Program,
        domain: &Domain,
        limit: f64,
        work: &mut u64,
    ) -> Option<Status> {
        if self.target.is_some() {
            self.approach_target(program, work);
        } else if std::mem::take(&mut self.needs_start) {
            self.start(program, domain, work);
        } else if self.vertex.objective > limit {
            return Some(Status::TooDear);
        } else {
            let Some(leaving) = self.choose_leaving(work) else { return Some(Status::Optimal) };
            self.find_kernel_rates(leaving, program, work);
            self.find_rates(leaving, work);
            let Some(entering) = self.choose_entering(leaving, work) else {
                return Some(Status::Infeasible);
            };
            self.pivot(leaving, entering, program, work);
        }
        None
    }

    /// Brings in one variable of the target, for the unwanted one with the largest pivot.
    fn approach_target(&mut self, program: &Program, work: &mut u64) {
        let Some((basis, left)) = self.target.take() else { return };
        let is_missing = |&(variable, _): &(u32, f32)| !self.is_basic(variable as usize);
        let Some(next) = basis.0[..left].iter().rposition(is_missing) else {
            for &(variable, weight) in &basis.0 {
                self.vertex.variables[variable as usize].weight = weight.into();
            }
            *work += 8 * basis.0.len() as u64;
            return;
        };
        let entering = basis.0[next].0 as usize;
        self.target = Some((basis, next));
        self.moves.push((entering as u32, 1.0));
        self.find_changes(program, work);
        let (mut leaving, mut pivot) = (None, SMALLEST_PIVOT);
        let options = self.vertex.inverse.options.iter().map(|&option| option as usize);
        let slacks = (self.options..).zip(&self.row_changes);
        for (variable, &change) in options.zip(&self.option_changes).chain(slacks) {
            if change.abs() > pivot.abs() && !self.is_in_target[variable] && self.is_basic(variable)
            {
                (leaving, pivot) = (Some(variable), change);
            }
        }
        let Some(leaving) = leaving else { return };
        self.find_kernel_rates(leaving, program, work);
        let update = (&self.kernel_rates[..], &self.option_changes[..], pivot);
        self.vertex.inverse.exchange((leaving, entering), update, work);
        self.vertex.updates += 1;
    }

    /// Computes the reduced costs and the values from the inverse alone.
    fn start(&mut self, program: &Program, domain: &Domain, work: &mut u64) {
        let Vertex { variables, inverse, objective, .. } = &mut self.vertex;
        *objective = 0.0;
        for variable in variables.iter_mut() {
            *variable = Variable { weight: variable.weight, ..Variable::default() };
        }
        self.kernel_vector.clear();
        self.kernel_vector.resize(inverse.size(), 0.0);
        for (line, &option) in inverse.options.iter().enumerate() {
            add_multiple(&mut self.kernel_vector, self.costs[option as usize], inverse.line(line));
        }
        for (&slack, &multiplier) in inverse.slacks.iter().zip(&self.kernel_vector) {
            variables[slack as usize].reduced_cost = multiplier;
        }
        self.live.clear();
        self.live_rows.iter_mut().for_each(Vec::clear);
        for (option, &state) in domain.states.iter().enumerate() {
            let is_basic = inverse.place(option).is_some();
            if state == State::Left && !is_basic {
                continue;
            }
            let column = &program.columns[option];
            if !is_basic {
                let paid =
                    column.iter().map(|&row| variables[self.options + row as usize].reduced_cost);
                variables[option].reduced_cost = self.costs[option] - paid.sum::<f64>();
            }
            self.live.push(option as u32);
            column.iter().for_each(|&row| self.live_rows[row as usize].push(option as u32));
            *work += 20 + 4 * column.len() as u64;
        }
        *work += (4 * variables.len() + inverse.size().pow(2) / 3) as u64;
        self.follow(program, domain, work);
    }

    /// Takes the bounds of `domain`, which must lie within that of the last start.
    pub fn follow(&mut self, program: &Program, domain: &Domain, work: &mut u64) {
        for index in 0..self.live.len() {
            let option = self.live[index] as usize;
            let state = domain.states[option];
            self.set_bounds(option, (state == State::Taken).into(), (state != State::Left).into());
        }
        for row in 0..self.live_rows.len() {
            let Bounds { least, most } = match self.ignored_row == Some(row as u32) {
                true => Bounds { least: 0, most: program.rows[row].len() as u32 },
                false => domain.bounds(row),
            };
            self.set_bounds(self.options + row, least.into(), most.into());
        }
        *work += 6 * (self.live.len() + self.live_rows.len()) as u64;
        self.make_moves(program, work);
    }

    fn set_bounds(&mut self, index: usize, lower: f64, upper: f64) {
        let is_basic = self.is_basic(index);
        let variable = &mut self.vertex.variables[index];
        (variable.lower, variable.upper) = (lower, upper);
        let is_tied = variable.reduced_cost.abs() <= self.dual_tolerance;
        let is_high = if is_tied { variable.value >= upper } else { variable.reduced_cost < 0.0 };
        let change = if is_high { upper } else { lower } - variable.value;
        if !is_basic && change != 0.0 {
            self.moves.push((index as u32, change));
        }
    }

    pub fn is_feasible(&self, work: &mut u64) -> bool {
        self.choose_leaving(work).is_none()
    }

    /// The basic variable that is furthest out of bounds, for the length of its edge.
    fn choose_leaving(&self, work: &mut u64) -> Option<usize> {
        let Vertex { variables, inverse, .. } = &self.vertex;
        let (mut leaving, mut best) = (None, 0.0);
        let options = inverse.options.iter().map(|&option| option as usize);
        options.chain(self.options..variables.len()).for_each(|index| {
            let Variable { value, lower, upper, weight, .. } = variables[index];
            let excess = if value < lower { lower - value } else { value - upper };
            if excess > TOLERANCE && excess * excess > best * weight {
                (leaving, best) = (Some(index), excess * excess / weight);
            }
        });
        *work += 3 * (inverse.size() + self.live_rows.len()) as u64;
        leaving
    }

    fn find_kernel_rates(&mut self, leaving: usize, program: &Program, work: &mut u64) {
        let inverse = &self.vertex.inverse;
        self.kernel_rates.clear();
        self.kernel_rates.resize(inverse.size(), 0.0);
        let options = match leaving.checked_sub(self.options) {
            None => &[leaving as u32],
            Some(row) if self.needs_start => &program.rows[row],
            Some(row) => &self.live_rows[row][..],
        };
        for line in options.iter().filter_map(|&option| inverse.place(option as usize)) {
            add_multiple(&mut self.kernel_rates, 1.0, inverse.line(line));
            *work += inverse.size() as u64 / 2;
        }
        for rate in &mut self.kernel_rates {
            *rate = if rate.abs() > NEGLIGIBLE { *rate } else { 0.0 };
        }
        *work += (2 * options.len() + inverse.size()) as u64;
    }

    fn find_rates(&mut self, leaving: usize, work: &mut u64) {
        self.rates.fill(0.0);
        let slacks = self.vertex.inverse.slacks.iter().map(|&slack| slack as usize);
        let own = (leaving >= self.options).then_some((leaving, &-1.0));
        for (slack, &rate) in slacks.zip(&self.kernel_rates).chain(own) {
            if rate != 0.0 {
                self.rates[slack] = rate;
                let options = &self.live_rows[slack - self.options];
                options.iter().for_each(|&option| self.rates[option as usize] -= rate);
                *work += 10 + options.len() as u64;
            }
        }
        *work += self.rates.len() as u64 / 4;
    }

    /// Harris's ratio test. It passes the variables that can flip to their other bound while the
    /// leaving one is still out of bounds, and leaves those flips in `moves`.
    fn choose_entering(&mut self, leaving: usize, work: &mut u64) -> Option<usize> {
        let Vertex { variables, inverse, .. } = &self.vertex;
        let Variable { value, lower, upper, .. } = variables[leaving];
        self.direction = if value < lower { 1.0 } else { -1.0 };
        let mut excess = (lower - value).max(value - upper);
        // Other basic options have no rate, but for rounding errors.
        inverse.options.iter().for_each(|&option| self.rates[option as usize] = 0.0);
        let blank = Candidate { variable: 0, rate: 0.0, ratio: 0.0 };
        self.candidates.resize(self.rates.len() + 1, blank);
        let mut count = 0;
        self.live.iter().chain(&inverse.slacks).for_each(|&variable| {
            let Variable { value, lower, upper, reduced_cost, .. } = variables[variable as usize];
            // Free of branches, which would be mispredicted: 1 at the lower bound, 0 if fixed.
            let side = f64::from(i8::from(value < upper) - i8::from(value > lower));
            let rate = self.rates[variable as usize] * side * self.direction;
            self.candidates[count] = Candidate { variable, rate, ratio: reduced_cost * side };
            count += usize::from(rate > SMALLEST_PIVOT);
        });
        *work += 4 * (self.live.len() + inverse.size() + count) as u64;
        let mut candidates = &mut self.candidates[..count];
        candidates.iter_mut().for_each(|it| it.ratio = it.ratio.max(0.0) / it.rate);
        for round in 0.. {
            *work += 3 * candidates.len() as u64;
            let reaches = candidates.iter().map(|it| it.ratio + self.dual_tolerance / it.rate);
            let reach = reaches.fold(f64::INFINITY, |a, b| if b < a { b } else { a });
            let mut near = 0;
            for index in 0..candidates.len() {
                if candidates[index].ratio <= reach {
                    candidates.swap(near, index);
                    near += 1;
                }
            }
            let (near, far) = candidates.split_at_mut(near);
            let Some(steadiest) = near.iter().max_by(|a, b| a.rate.total_cmp(&b.rate)) else {
                break;
            };
            let flip = |it: &Candidate| {
                let Variable { value, lower, upper, .. } = variables[it.variable as usize];
                (lower - value) + (upper - value)
            };
            excess -= near.iter().map(|it| it.rate * flip(it).abs()).sum::<f64>();
            if excess <= TOLERANCE || round == MOST_FLIP_ROUNDS {
                return Some(steadiest.variable as usize);
            }
            self.moves.extend(near.iter().map(|it| (it.variable, flip(it))));
            candidates = far;
        }
        self.moves.clear();
        None
    }

    /// Finds what `moves` do to the basic variables, and forgets them.
    fn find_changes(&mut self, program: &Program, work: &mut u64) {
        let inverse = &self.vertex.inverse;
        self.row_changes.fill(0.0);
        for (variable, change) in self.moves.drain(..) {
            match (variable as usize).checked_sub(self.options) {
                Some(row) => self.row_changes[row] -= change,
                None => spread(program, &[variable], &[change], &mut self.row_changes, work),
            }
        }
        self.kernel_vector.clear();
        let rows = inverse.slacks.iter().map(|&slack| slack as usize - self.options);
        self.kernel_vector.extend(rows.map(|row| -self.row_changes[row]));
        inverse.multiply(&self.kernel_vector, &mut self.option_changes, work);
        spread(program, &inverse.options, &self.option_changes, &mut self.row_changes, work);
        // What is left in a tight row is a rounding error.
        inverse
            .slacks
            .iter()
            .for_each(|&slack| self.row_changes[slack as usize - self.options] = 0.0);
        *work += 50 + (3 * inverse.size() + 2 * self.row_changes.len()) as u64;
    }

    fn apply_changes(&mut self, factor: f64) {
        let Vertex { variables, inverse, .. } = &mut self.vertex;
        for (&option, change) in inverse.options.iter().zip(&self.option_changes) {
            variables[option as usize].value += factor * change;
        }
        for (slack, change) in variables[self.options..].iter_mut().zip(&self.row_changes) {
            slack.value += factor * change;
        }
    }

    fn make_moves(&mut self, program: &Program, work: &mut u64) {
        if self.moves.is_empty() {
            return;
        }
        for &(variable, change) in &self.moves {
            let variable = &mut self.vertex.variables[variable as usize];
            variable.value += change;
            self.vertex.objective += change * variable.reduced_cost;
        }
        self.find_changes(program, work);
        self.apply_changes(1.0);
    }

    fn pivot(&mut self, leaving: usize, entering: usize, program: &Program, work: &mut u64) {
        self.pivots += 1;
        self.make_moves(program, work);
        self.moves.push((entering as u32, 1.0));
        self.find_changes(program, work);
        let pivot = self.rates[entering];
        let Variable { value, lower, upper, .. } = self.vertex.variables[leaving];
        let bound = if self.direction > 0.0 { lower } else { upper };
        let step = (bound - value) / pivot;
        self.apply_changes(step);
        self.update_weights(leaving, entering, program, work);

        let Vertex { variables, inverse, objective, updates } = &mut self.vertex;
        let dual_step = variables[entering].reduced_cost / pivot;
        *objective += step * variables[entering].reduced_cost;
        self.live.iter().chain(&inverse.slacks).for_each(|&variable| {
            variables[variable as usize].reduced_cost -= dual_step * self.rates[variable as usize];
        });
        *work += 200 + 2 * (self.live.len() + inverse.size()) as u64;
        (variables[leaving].value, variables[leaving].reduced_cost) = (bound, dual_step);
        variables[entering].value += step;
        variables[entering].reduced_cost = 0.0;
        let update = (&self.kernel_rates[..], &self.option_changes[..], pivot);
        inverse.exchange((leaving, entering), update, work);
        *updates += 1;
    }

    /// Forrest and Goldfarb's recurrence.
    fn update_weights(
        &mut self,
        leaving: usize,
        entering: usize,
        program: &Program,
        work: &mut u64,
    ) {
        let Vertex { variables, inverse, .. } = &mut self.vertex;
        let reciprocal = 1.0 / self.rates[entering];
        let own = dot(&self.kernel_rates, &self.kernel_rates) + f64::from(leaving >= self.options);
        inverse.multiply(&self.kernel_rates, &mut self.option_products, work);
        self.row_products.fill(0.0);
        spread(program, &inverse.options, &self.option_products, &mut self.row_products, work);
        let update = |variable: &mut Variable, change: f64, product: f64| {
            let factor = change * reciprocal;
            let weight = variable.weight + factor * (factor * own - 2.0 * product);
            // Cancellation could leave a weight that is not positive.
            variable.weight = if weight > 1e-3 { weight } else { 1e-3 };
        };
        let options = inverse.options.iter().zip(&self.option_changes).zip(&self.option_products);
        for ((&option, &change), &product) in options {
            update(&mut variables[option as usize], change, product);
        }
        let slacks = variables[self.options..].iter_mut().zip(&self.row_changes);
        for ((slack, &change), &product) in slacks.zip(&self.row_products) {
            update(slack, change, product);
        }
        variables[entering].weight = own * reciprocal * reciprocal;
        *work += 2 * (inverse.size() + self.row_changes.len()) as u64;
    }
}

/// Adds the amount of each option to the sums of its rows.
fn spread(program: &Program, options: &[u32], amounts: &[f64], sums: &mut [f64], work: &mut u64) {
    for (&option, &amount) in options.iter().zip(amounts) {
        if amount.abs() > NEGLIGIBLE {
            let column = program.columns.get(option);
            column.iter().for_each(|&row| sums[row as usize] += amount);
            *work += 8 + column.len() as u64;
        }
    }
}
