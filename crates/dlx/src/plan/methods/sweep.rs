//! Answers by a sweep, which is planned with an effort that suits the work of its rivals.

use std::sync::Arc;

use super::Started;
use crate::base::{Count, Random, StopReason};
use crate::engine::sweep::{BEST_PLANNED, Circuit, Plan, Sweep};
use crate::engine::{Forecast, Run};
use crate::instance::{Bounds, Instance, Matrix, Unit};
use crate::plan::findings::{Findings, Goal};
use crate::plan::scheduler::{Method, Outcome, Turn};
use crate::plan::solver::{Request, if_it_fits};

/// Before it has a plan, a sweep is taken to need this many passes over the matrix, or at least an
/// eighth of them. So only a small matrix is swept before its search has been estimated.
const UNPLANNED_PASSES: u64 = 2000;
/// Finders seldom need a sweep, and often end within the time of its plan, so they get this many
/// times as long a start.
const FINDERS_START_FACTOR: u64 = 32;
/// A sweep is planned again once it and its rivals are heading for this many times the work that it
/// was planned for, unless it has come too far.
const REPLANNING_FACTOR: u64 = 2;
const MOST_WASTED_SHARE: f64 = 0.125;
/// Keeping a circuit and passing through it backwards takes about as long as this many counts.
const SWEEPS_PER_FREQUENCIES: u64 = 4;
/// This many draws for each wanted solution seldom leave one out.
const DRAWS_PER_SOLUTION: usize = 8;
const MOST_DRAWN: usize = 1 << 10;

pub(in crate::plan) struct BySweep {
    request: Request,
    /// The request's instance, in the form that suits a sweep for its goal.
    swept: Instance,
    /// There is no sweep before the first plan, or if the memory was too small for it.
    sweep: Option<Sweep>,
    keeps_circuit: bool,
    /// The answer takes as long as this many counts. Without a circuit, frequencies take one for each option.
    repeats: u64,
    /// The work that the sweep is taken to need until it has a plan.
    unplanned_work: f64,
    planned_for: Option<u64>,
    work_before: u64,
}

impl BySweep {
    pub fn start(request: &Request, _: &mut Findings, run: &mut Run) -> Started {
        let (instance, goal) = (Instance::clone(&request.instance), request.goal);
        let has_costs = !instance.costs.is_empty();
        (!run.enumerates).then_some(())?;
        let passes = match goal {
            Goal::First | Goal::Cheapest => UNPLANNED_PASSES * run.budget(FINDERS_START_FACTOR, 1),
            _ => UNPLANNED_PASSES,
        };
        Some(Box::new(Self {
            request: request.clone(),
            swept: match goal {
                Goal::Count => instance,
                _ if has_costs => without_counter(&instance).unwrap_or(instance),
                _ => instance.with_counter(),
            },
            sweep: None,
            // A count needs far less memory than a circuit, and is all that a refutation takes.
            keeps_circuit: has_costs || matches!(goal, Goal::Frequencies | Goal::Circuit),
            repeats: if goal == Goal::Frequencies { SWEEPS_PER_FREQUENCIES } else { 1 },
            unplanned_work: (passes * request.instance.matrix.size()) as f64,
            planned_for: None,
            work_before: 0,
        }))
    }

    fn restart(&mut self, plan: Option<Arc<Plan>>) {
        self.work_before = self.work_done();
        self.sweep = plan.map(|plan| Sweep::new(plan, self.keeps_circuit));
    }

    /// The work that the sweep and its rivals must be heading for, if a better plan is to be sought.
    fn replanning_work(&self) -> f64 {
        match self.planned_for.unwrap_or(0) {
            BEST_PLANNED.. => f64::INFINITY,
            planned_for => (REPLANNING_FACTOR * planned_for) as f64,
        }
    }

    fn as_planned(&self) -> Forecast {
        let Some(sweep) = &self.sweep else { return Forecast::NEVER };
        let (forecast, done) = (sweep.forecast(), sweep.work_done() as f64);
        let repeated = |left: f64| (done + left) * self.repeats as f64 - done;
        Forecast { least: repeated(forecast.least), likely: repeated(forecast.likely), ..forecast }
    }

    /// The work to plan for, if this turn calls for a first plan or a better one.
    fn new_plan_budget(&self, turn: Turn) -> Option<u64> {
        let likely = self.as_planned().likely;
        let done = self.sweep.as_ref().map_or(0, Sweep::work_done);
        (done as f64 <= MOST_WASTED_SHARE * likely).then_some(())?;
        let is_tree =
            self.sweep.as_ref().is_some_and(|sweep| sweep.plan.outline.tree_work.is_some());
        if turn.is_favourite && is_tree && self.replanning_work().is_finite() {
            // A hasty tree often takes ten times its guess, so one that is to run gets the full effort.
            return Some(BEST_PLANNED);
        }
        (likely.min(turn.to_beat as f64) >= self.replanning_work()).then_some(turn.to_beat)
    }

    /// Whether the answer comes from a pass backwards through the circuit.
    fn passes_backwards(&self) -> bool {
        self.request.goal == Goal::Frequencies && self.keeps_circuit
    }

    fn plan(&mut self, to_beat: u64, run: &Run) -> Outcome {
        self.planned_for = Some(to_beat.max(1));
        let plan = if_it_fits(Plan::within(&self.swept, self.passes_backwards(), to_beat, run))?;
        let is_better = |sweep: &Sweep| {
            plan.as_ref()
                .is_some_and(|plan| plan.outline.difficulty < sweep.plan.outline.difficulty)
        };
        if self.sweep.as_ref().is_none_or(is_better) {
            self.restart(plan);
        }
        Ok(())
    }

    /// Reads the answer off a finished sweep.
    fn conclude(&mut self, sweep: Sweep, findings: &mut Findings, run: &mut Run) -> Outcome {
        let (plan, total) = (Arc::clone(&sweep.plan), sweep.total());
        match (self.request.goal, sweep.into_circuit()) {
            _ if total.is_zero() => {}
            (Goal::Count, _) => {}
            (Goal::Circuit, circuit) => findings.circuit = circuit.unwrap_or_default(),
            (Goal::Frequencies, Some(circuit)) => {
                findings.frequencies = circuit.frequencies(self.swept.origin.len(), &run.limits)?;
            }
            (Goal::Frequencies, None) => findings.frequencies = self.count_each_option(run)?,
            (_, Some(circuit)) => return self.draw(circuit, findings, run),
            (_, None) => {
                self.keeps_circuit = true;
                self.restart(Some(plan));
                return Ok(());
            }
        }
        findings.settle_count(total);
        Ok(())
    }

    /// A count keeps one table where a circuit keeps all, so each option can have a count of its own.
    fn count_each_option(&self, run: &mut Run) -> Result<Vec<Count>, StopReason> {
        run.note("count per option");
        let instance = &self.request.instance;
        let frequency = |option| {
            let Some(rest) = instance.restrict(&Unit::requiring(option)) else {
                return Ok(0u64.into());
            };
            let mut solver = self.request.solver(Goal::Count, rest.with_counter());
            solver.finish(run).map(|()| solver.into_count().total())
        };
        instance.matrix.options().map(frequency).collect()
    }

    /// Offers some of the cheapest solutions of the circuit, and raises the bound to their cost.
    fn draw(&mut self, mut circuit: Circuit, findings: &mut Findings, run: &Run) -> Outcome {
        let instance = &self.request.instance;
        if !instance.costs.is_empty() {
            circuit.keep_cheapest(&instance.costs, &run.limits)?;
        }
        let solutions = circuit.count().to_u64().unwrap_or(u64::MAX);
        let sampler = circuit.into_sampler(&run.limits)?.expect("the sweep has found solutions");
        let wanted = solutions.min(self.request.wanted.min(MOST_DRAWN) as u64) as usize;
        let (random, mut least_cost, mut has_drawn) = (&mut Random::new(0), 0, false);
        for _ in 0..if wanted == 1 { 1 } else { DRAWS_PER_SOLUTION * wanted } {
            run.limits.check()?;
            let mut drawn = sampler.draw(random);
            drawn.sort_unstable();
            least_cost = instance.cost_of(&drawn);
            if Arc::ptr_eq(&self.swept.matrix, &instance.matrix) || instance.is_solved_by(&drawn) {
                findings.offer(instance.complete(&drawn));
                has_drawn = true;
            }
        }
        let held = findings.best.solutions.iter().filter(|(cost, _)| *cost == least_cost).count();
        match held as u64 == solutions {
            true if instance.costs.is_empty() => findings.settle(),
            has_all => findings.raise_bound(least_cost + i128::from(has_all)),
        }
        // If the counter's bounds have ruled out all the draws, the next sweep must heed them.
        (self.swept, self.planned_for) = (Instance::clone(instance), has_drawn.then_some(u64::MAX));
        Ok(())
    }
}

/// The instance without a range on its number of pieces, if it has one. That range would multiply every
/// table, and seldom binds an optimum. The options keep their numbers.
fn without_counter(instance: &Instance) -> Option<Instance> {
    let counter = instance.clone().with_counter().counter?;
    let mut matrix = Matrix::clone(&instance.matrix);
    (matrix.bounds(counter).least < matrix.bounds(counter).most).then_some(())?;
    matrix.set_bounds(counter, Bounds::ANY);
    instance.with_matrix(matrix).restrict(&Unit::whole())
}

impl Method for BySweep {
    fn forecast(&self, _: &Findings) -> Forecast {
        if self.planned_for.is_none() {
            let likely = self.unplanned_work;
            return Forecast { least: likely / 8.0, likely, to_beat: f64::INFINITY };
        }
        let forecast = self.as_planned();
        Forecast { least: forecast.least.min(self.replanning_work()), ..forecast }
    }

    fn advance(&mut self, turn: Turn, findings: &mut Findings, run: &mut Run) -> Outcome {
        if let Some(budget) = self.new_plan_budget(turn) {
            self.plan(budget, run)?;
        } else if !turn.is_favourite && self.as_planned().least > turn.to_beat as f64 {
            return Ok(());
        } else if turn.is_favourite && self.sweep.is_none() {
            // No rival is at work, so nothing will ever call for a better plan.
            self.planned_for = Some(u64::MAX);
        }
        let Some(sweep) = &mut self.sweep else { return Ok(()) };
        // The work of a sweep depends on its threads, and which solution comes first must not.
        if matches!(self.request.goal, Goal::First | Goal::Cheapest) {
            run.limits = run.limits.clone().threads(1);
        }
        if if_it_fits(sweep.advance(turn.until.saturating_sub(self.work_before), run))?.is_none() {
            let plan = Arc::clone(&sweep.plan);
            let counts_apart = self.passes_backwards() && self.swept.side.is_empty();
            if counts_apart {
                (self.keeps_circuit, self.repeats) = (false, 1 + self.swept.origin.len() as u64);
            }
            self.restart(counts_apart.then_some(plan));
        } else if let Some(sweep) = self.sweep.take_if(|sweep| sweep.is_finished()) {
            self.work_before += sweep.work_done();
            sweep.note(run);
            self.conclude(sweep, findings, run)?;
        }
        Ok(())
    }

    fn work_done(&self) -> u64 {
        self.work_before + self.sweep.as_ref().map_or(0, Sweep::work_done)
    }

    fn stop(&mut self, _: &mut Findings, run: &mut Run) {
        if let Some(sweep) = &self.sweep {
            sweep.note(run);
            run.count_method = sweep.plan.count_method();
        }
    }
}
