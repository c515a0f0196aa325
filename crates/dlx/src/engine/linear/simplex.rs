//! The dual simplex method with steepest edges, one pivot at a time. See Koberstein, "The dual
//! simplex method" (2005). Nothing here is trusted: it only proposes multipliers and branches.

use super::domain::{Domain, State};
use super::inverse::{NEGLIGIBLE, add_multiple, dot};
use super::objective::Objective;
use super::program::Program;
use super::vertex::{Variable, Vertex};
use crate::base::Random;
use crate::instance::Bounds;

/// Costs are raised by about this many units, to break ties. A bound loses it for each option.
const PERTURBATION: f64 = 2e-5;
/// The inverse is rebuilt after this many updates for each of its lines, so that costs little.
const UPDATES_PER_LINE: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Optimal,
    /// [`Simplex::ray`] should refute the domain.
    Infeasible,
    /// The objective, which only rises, has passed the limit.
    TooDear,
}

#[derive(Default)]
pub(super) struct Simplex {
    pub vertex: Vertex,
    pub pivots: u64,
    costs: Vec<f64>,
    ignored_row: Option<u32>,
    /// For each row, the options that were basic or not left at the last `start`. Only these have
    /// reduced costs.
    live_rows: Vec<Vec<u32>>,
    /// A reduced cost this near 0 counts as having either sign.
    tolerance: f64,
    /// How the leaving variable moves with each nonbasic one.
    rates: Vec<f64>,
    /// How far the leaving variable must move.
    shortfall: f64,
}

impl Simplex {
    pub fn new(program: &Program, objective: &Objective) -> Self {
        let (options, rows) = (program.columns.len(), program.rows.len());
        let mut costs: Vec<f64> = objective.costs.iter().map(|&cost| cost as f64).collect();
        let mut sizes: Vec<f64> = costs.iter().map(|cost| cost.abs()).chain([0.0]).collect();
        let median = *sizes.select_nth_unstable_by(costs.len() / 2, f64::total_cmp).1;
        // The perturbation of huge costs must survive their rounding.
        let perturbation = PERTURBATION.max(median * 1e-11);
        let mut random = Random::new(0);
        for cost in &mut costs {
            *cost += perturbation * (1.0 + random.below(1 << 20) as f64 / f64::from(1 << 20));
        }
        Self {
            vertex: Vertex::new(program),
            costs,
            ignored_row: objective.counted_row,
            live_rows: vec![Vec::new(); rows],
            tolerance: perturbation * 1e-3,
            rates: vec![0.0; options + rows],
            ..Self::default()
        }
    }

    /// After [`Status::Infeasible`], Farkas's multipliers, magnified so that rounding loses little.
    pub fn ray(&self) -> impl Iterator<Item = f64> {
        let factor = -1024.0 * self.shortfall.signum();
        self.rates[self.vertex.options..].iter().map(move |rate| factor * rate)
    }

    /// Whether enough rounding errors may have gathered that it pays to start from a new vertex.
    pub fn is_stale(&self, is_eager: bool) -> bool {
        let lines = self.vertex.inverse.size();
        self.vertex.updates > if is_eager { lines } else { UPDATES_PER_LINE * (lines + 50) }
    }

    /// Turns to any domain, and computes the reduced costs and the values from the inverse alone.
    pub fn start(&mut self, program: &Program, domain: &Domain, work: &mut u64) {
        let Vertex { options, variables, reduced_costs, inverse, objective, .. } = &mut self.vertex;
        *objective = 0.0;
        // Zero satisfies every row, and `follow` moves on from there.
        variables.iter_mut().for_each(|variable| variable.value = 0.0);
        reduced_costs.fill(0.0);
        let mut multipliers = vec![0.0; inverse.size()];
        for (line, &option) in inverse.options.iter().enumerate() {
            add_multiple(&mut multipliers, self.costs[option as usize], inverse.line(line));
        }
        for (&slack, multiplier) in inverse.slacks.iter().zip(multipliers) {
            reduced_costs[slack as usize] = multiplier;
        }
        self.live_rows.iter_mut().for_each(Vec::clear);
        for (option, &state) in domain.states.iter().enumerate() {
            if state != State::Left || inverse.place(option).is_some() {
                let mut reduced_cost = self.costs[option];
                for &row in &program.columns[option] {
                    reduced_cost -= reduced_costs[*options + row as usize];
                    self.live_rows[row as usize].push(option as u32);
                }
                reduced_costs[option] = reduced_cost;
                *work += 20 + 4 * program.columns[option].len() as u64;
            }
        }
        *work += (4 * variables.len() + inverse.size().pow(2) / 2) as u64;
        self.follow(program, domain, work);
    }

    /// Moves the nonbasic variables to the bounds that `domain` gives them.
    fn follow(&mut self, program: &Program, domain: &Domain, work: &mut u64) {
        let of_option = |&state| Bounds {
            least: u32::from(state == State::Taken),
            most: u32::from(state != State::Left),
        };
        let of_row = |row| match self.ignored_row == Some(row) {
            true => Bounds { least: 0, most: program.rows.get(row).len() as u32 },
            false => program.matrix.bounds(row),
        };
        let bounds = domain.states.iter().map(of_option).chain(program.matrix.items().map(of_row));
        let (vertex, mut moves) = (&mut self.vertex, Vec::new());
        for (index, Bounds { least, most }) in bounds.enumerate() {
            let (is_basic, reduced_cost) = (vertex.is_basic(index), vertex.reduced_costs[index]);
            let variable = &mut vertex.variables[index];
            (variable.lower, variable.upper) = (least.into(), most.into());
            let is_tied = reduced_cost.abs() <= self.tolerance;
            let is_high =
                if is_tied { variable.value >= variable.upper } else { reduced_cost < 0.0 };
            let change = f64::from(if is_high { most } else { least }) - variable.value;
            if !is_basic && change != 0.0 {
                variable.value += change;
                vertex.objective += change * reduced_cost;
                moves.push((index, change));
            }
            vertex.sides[index] = if is_basic { 0.0 } else { variable.side() };
        }
        *work += 18 * self.rates.len() as u64;
        if !moves.is_empty() {
            vertex.apply(&vertex.changes(program, &moves, work), 1.0);
        }
    }

    /// Makes one pivot towards the optimum, or says why there is none to make.
    pub fn step(&mut self, program: &Program, limit: f64, work: &mut u64) -> Option<Status> {
        if self.vertex.objective > limit {
            return Some(Status::TooDear);
        }
        let Some(leaving) = self.vertex.most_infeasible(work) else { return Some(Status::Optimal) };
        let Variable { value, lower, upper, .. } = self.vertex.variables[leaving];
        let bound = if value < lower { lower } else { upper };
        self.shortfall = bound - value;
        let kernel_rates = self.find_rates(leaving, program, work);
        let Some(entering) = self.ratio_test(work) else { return Some(Status::Infeasible) };

        let (vertex, pivot) = (&mut self.vertex, self.rates[entering]);
        let (changes, step) =
            (vertex.changes(program, &[(entering, 1.0)], work), self.shortfall / pivot);
        vertex.apply(&changes, step);
        let Vertex { options, variables, reduced_costs, sides, inverse, .. } = vertex;
        // The weights follow Forrest and Goldfarb's recurrence. It needs the products of the leaving
        // variable's row of the inverse with itself, and with the other rows.
        let own = dot(&kernel_rates, &kernel_rates) + f64::from(leaving >= *options);
        let no_rows = vec![0.0; self.live_rows.len()];
        let products = inverse.respond(program, &kernel_rates, no_rows, work);
        let reciprocal = 1.0 / pivot;
        for ((index, change), product) in inverse.responding().zip(&changes).zip(products) {
            let (factor, weight) = (change * reciprocal, &mut variables[index].weight);
            // Cancellation could leave a weight that is not positive.
            *weight = (*weight + factor * (factor * own - 2.0 * product)).max(1e-3);
        }
        variables[entering].weight = own * reciprocal * reciprocal;

        let dual_step = reduced_costs[entering] / pivot;
        vertex.objective += step * reduced_costs[entering];
        add_multiple(reduced_costs, -dual_step, &self.rates);
        (variables[leaving].value, reduced_costs[leaving]) = (bound, dual_step);
        variables[entering].value += step;
        reduced_costs[entering] = 0.0;
        (sides[leaving], sides[entering]) = (variables[leaving].side(), 0.0);
        *work += 300 + (3 * changes.len() + variables.len() / 2) as u64;
        let column = &changes[..inverse.size()];
        inverse.exchange((leaving, entering), (&kernel_rates, column, pivot), work);
        vertex.updates += 1;
        self.pivots += 1;
        None
    }

    /// Fills in `rates`, and returns those of the slacks in the kernel.
    fn find_rates(&mut self, leaving: usize, program: &Program, work: &mut u64) -> Vec<f64> {
        let (inverse, first_slack) = (&self.vertex.inverse, self.vertex.options);
        let (rates, mut kernel_rates) = (&mut self.rates[..], vec![0.0; inverse.size()]);
        let options = match leaving.checked_sub(first_slack) {
            None => &[leaving as u32],
            Some(row) => &program.rows[row],
        };
        for line in options.iter().filter_map(|&option| inverse.place(option as usize)) {
            add_multiple(&mut kernel_rates, 1.0, inverse.line(line));
            *work += 20 + inverse.size() as u64 / 2;
        }
        for rate in &mut kernel_rates {
            *rate = if rate.abs() > NEGLIGIBLE { *rate } else { 0.0 };
        }
        rates.fill(0.0);
        let slacks = inverse.slacks.iter().map(|&slack| slack as usize);
        let own = (leaving >= first_slack).then_some((leaving, &-1.0));
        for (slack, &rate) in slacks.zip(&kernel_rates).chain(own).filter(|it| *it.1 != 0.0) {
            rates[slack] = rate;
            let options = &self.live_rows[slack - first_slack];
            options.iter().for_each(|&option| rates[option as usize] -= rate);
            *work += 20 + 2 * options.len() as u64;
        }
        *work += (2 * options.len() + rates.len() / 4 + 4 * inverse.size()) as u64;
        kernel_rates
    }

    /// The entering variable by Harris's rule, which lets a reduced cost take the wrong sign by the
    /// tolerance for the sake of a larger pivot. `None` if none moves the leaving one towards its bound.
    fn ratio_test(&self, work: &mut u64) -> Option<usize> {
        /// Entries are ratios of small determinants, so smaller pivots are likely to be rounding errors.
        const SMALLEST_PIVOT: f64 = 1e-6;
        // Each candidate has the dual step at which its reduced cost changes sign, and its rate.
        let (mut candidates, mut longest_step) = (Vec::new(), f64::INFINITY);
        let direction = self.shortfall.signum();
        let variables = self.rates.iter().zip(&self.vertex.sides).zip(&self.vertex.reduced_costs);
        for (variable, ((rate, side), reduced_cost)) in variables.enumerate() {
            let (rate, reduced_cost) = (rate * side * direction, reduced_cost * side);
            if reduced_cost < longest_step * rate && rate > SMALLEST_PIVOT {
                let step = reduced_cost.max(0.0) / rate;
                longest_step = longest_step.min(step + self.tolerance / rate);
                candidates.push((variable, step, rate));
            }
        }
        *work += (2 * self.rates.len() + 44 * candidates.len()) as u64;
        let tolerated = candidates.into_iter().filter(|&(_, step, _)| step <= longest_step);
        tolerated.max_by(|a, b| a.2.total_cmp(&b.2)).map(|(variable, ..)| variable)
    }
}
