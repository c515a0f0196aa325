//! Solves independent parts one by one, so that none is searched again for each solution or failure of
//! another, and multiplies their answers.

use std::time::Duration;

use super::Started;
use crate::base::{Count, Interner, Limits, Polynomial, StopReason};
use crate::engine::{CountMethod, Forecast, Run};
use crate::instance::Components;
use crate::plan::findings::{Findings, Goal};
use crate::plan::incumbents::check_room;
use crate::plan::scheduler::{Method, Outcome, Turn, UNFORESEEN_FACTOR};
use crate::plan::solver::{Request, Solver};

/// A stopped count may take this long to multiply its lower bound, which nobody will notice.
const GRACE_TIME: Duration = Duration::from_millis(20);
/// The bounds alone soon settle the costs of many small parts together. So the portfolio first gets this many
/// passes over the matrix, and one more for each part.
const PASSES_BEFORE_PARTS: u64 = 5000;

pub(in crate::plan) struct ByParts {
    request: Request,
    parts: Components,
    options_left: usize,
    /// The work that the rivals get before the first part.
    delay: u64,
    /// The solver of the part at hand, and the limits through which it reports its progress.
    current: Option<(Solver, Limits)>,
    answers: Answers,
    work_done: u64,
}

/// What the finished parts have given. Each goal uses one of the fields.
#[derive(Default)]
struct Answers {
    /// The distinct counts, and how often each came, as a power is far cheaper than as many products.
    counts: (Interner<Polynomial>, Vec<u32>),
    /// Each part's count, with its options and their frequencies.
    frequencies: Vec<(Count, Vec<u32>, Vec<Count>)>,
    /// Each part's solutions, and how many ways there are to combine them, as far as those are wanted.
    solutions: (Vec<Vec<Vec<u32>>>, usize),
}

impl ByParts {
    pub fn start(request: &Request, _: &mut Findings, run: &mut Run) -> Started {
        let Request { instance, goal, wanted, .. } = request;
        // The cheapest solutions of the parts make a cheapest one of the whole, but not the next cheapest.
        let adds_up = instance.costs.is_empty() || (*goal == Goal::Cheapest && *wanted == 1);
        let parts = (adds_up && !run.enumerates).then(|| instance.components())??;
        let delay = (PASSES_BEFORE_PARTS + parts.len() as u64) * instance.matrix.size();
        Some(Box::new(Self {
            request: request.clone(),
            parts,
            options_left: instance.matrix.option_count(),
            delay: if instance.costs.is_empty() { 0 } else { run.budget(delay, 0) },
            current: None,
            answers: Answers { solutions: (Vec::new(), 1), ..Answers::default() },
            work_done: 0,
        }))
    }

    fn start_part(&mut self, run: &Run) -> Option<(Solver, Limits)> {
        let part = self.parts.next()?;
        self.options_left -= part.matrix.option_count();
        let limits = run.limits.start_part(part.matrix.option_count(), self.options_left);
        let wanted = self.request.wanted.div_ceil(self.answers.solutions.1);
        Some((self.request.solver(self.request.goal, part).wanting(wanted), limits))
    }

    fn record(&mut self, solver: Solver) {
        let Answers { counts: (counts, exponents), frequencies, solutions } = &mut self.answers;
        let (found, Solver { asked, findings, .. }) = (solver.solutions(), solver);
        match self.request.goal {
            Goal::Count => match counts.insert(findings.count) {
                Ok(_) => exponents.push(1),
                Err(known) => exponents[known as usize] += 1,
            },
            Goal::Frequencies => {
                frequencies.push((findings.count.total(), asked.origin, findings.frequencies))
            }
            _ => {
                solutions.1 = solutions.1.saturating_mul(found.len()).min(self.request.wanted);
                solutions.0.push(found);
            }
        }
    }

    fn multiply_counts(&self, limits: &Limits) -> Result<Polynomial, StopReason> {
        let (counts, exponents) = &self.answers.counts;
        let factors = Vec::from_iter(counts.values().iter().zip(exponents.iter().copied()));
        Polynomial::product_of_powers(&factors, self.request.instance.wanted_degrees(), limits)
    }

    fn multiply_frequencies(&self, findings: &mut Findings, limits: &Limits) -> Outcome {
        let total: Count = self.answers.frequencies.iter().map(|(count, ..)| count).product();
        findings.frequencies = vec![Count::default(); findings.instance.matrix.option_count()];
        // Each frequency is about as long as the total.
        limits.check_room(findings.frequencies.len() as u64 * total.0.bits().div_ceil(8))?;
        for (count, options, frequencies) in &self.answers.frequencies {
            let of_other_parts = &total / count;
            for (&option, frequency) in options.iter().zip(frequencies) {
                limits.check()?;
                findings.frequencies[option as usize] = frequency * &of_other_parts;
            }
        }
        findings.count = Polynomial::constant(total);
        Ok(())
    }

    fn combine_solutions(&self, findings: &mut Findings, run: &Run) -> Outcome {
        let (of_parts, combinations) = &self.answers.solutions;
        check_room(*combinations, of_parts.iter().map(|own| own[0].len()).sum(), run)?;
        for mut number in 0..*combinations {
            run.limits.check()?;
            findings.offer(of_parts.iter().flat_map(|own| {
                let chosen = &own[number % own.len()];
                number /= own.len();
                chosen.iter().copied()
            }));
        }
        Ok(())
    }
}

impl Method for ByParts {
    fn forecast(&self, _: &Findings) -> Forecast {
        let solver = self.current.as_ref().filter(|_| self.request.instance.costs.is_empty());
        let waiting = Forecast::exactly(UNFORESEEN_FACTOR * self.delay as f64);
        solver.map_or(Forecast { to_beat: f64::INFINITY, ..waiting }, |of| of.0.forecast())
    }

    fn advance(&mut self, turn: Turn, findings: &mut Findings, run: &mut Run) -> Outcome {
        run.note("components");
        run.count_method = CountMethod::Components;
        self.delay = 0;
        while self.current.is_some() || self.parts.len() > 0 {
            if self.work_done >= turn.until {
                return Ok(());
            }
            run.limits.check()?;
            let current = self.current.take().or_else(|| self.start_part(run));
            let (mut solver, limits) = current.expect("a part is left");
            let of_whole = std::mem::replace(&mut run.limits, limits);
            let work_before = solver.work_done();
            let outcome = solver.run_round_within(turn.to_beat, run);
            let limits = std::mem::replace(&mut run.limits, of_whole);
            self.work_done += solver.work_done() - work_before;
            if outcome.is_err() || !solver.findings.is_settled() {
                self.current = Some((solver, limits));
                outcome?;
            } else if solver.findings.count.is_zero() && solver.findings.solutions().len() == 0 {
                findings.settle_count(Polynomial::default());
                return Ok(());
            } else {
                self.record(solver);
            }
        }
        match self.request.goal {
            Goal::Count => findings.count = self.multiply_counts(&run.limits)?,
            Goal::Frequencies => self.multiply_frequencies(findings, &run.limits)?,
            _ => self.combine_solutions(findings, run)?,
        }
        findings.settle();
        Ok(())
    }

    fn work_done(&self) -> u64 {
        self.work_done
    }

    /// A stopped count owes its lower bound. But until the last part, one may have no solution.
    fn stop(&mut self, findings: &mut Findings, run: &mut Run) {
        let Some((mut solver, _)) = self.current.take() else { return };
        solver.stop(run);
        if self.request.goal == Goal::Count && self.parts.len() == 0 {
            self.record(solver);
            let limits = Limits::default().within(GRACE_TIME);
            findings.count = self.multiply_counts(&limits).unwrap_or_default();
        }
    }
}
