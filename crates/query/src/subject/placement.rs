//! Pieces of one kind on a board.
//!
//! A question goes to plain DFS if that was named, to the chessboard crate's own choice of method if
//! shortcuts are allowed, and otherwise to the core's search of the exact-cover model.

use std::sync::Arc;

use dlx::{Count, Engine, Estimate, Goal, Limits, OptionId, Stats, StopReason};
use dlx::{Objective, Term};
use dlx_chessboard::{Amount, Cell, Dfs, Item, Placement, PlacementRun, Weights, labelled};
use dlx_grid::motion::SymmetryGroup;
use dlx_puzzles::Puzzle;
use once_cell::sync::OnceCell;

use super::answering::{answer, answer_resolved};
use super::optimum::follow;
use super::trace::items;
use crate::context::Context;
use crate::error::Result;
use crate::frequencies::{Census, without_solutions};
use crate::modeler::{ESTIMATE_TIME, Model, Modeler, Visitor};
use crate::modeler::{census_by_search, counts, estimate_by_search, verified};
use crate::{Answer, Ask, Best, Error, Parts};

/// The trial of a counter gets this share of an estimate's time. The trial measures the counter's
/// speed, and the core's probes then use the rest to estimate the number of solutions.
const TRIAL_SHARE: f64 = 0.5;

/// With fewer solutions than this for each cell, visiting them all is cheap. For 14 queens, which
/// have about 2,000 for each cell, visiting is four times as fast as a count for each cell.
const MANY_SOLUTIONS_PER_CELL: u64 = 100_000;

pub(super) struct PlacementModeler<'p> {
    /// The placement has no model while its amount is `min` or `max`.
    pub placement: Arc<Placement>,
    pub weights: Option<&'p Weights>,
    /// The puzzle that states this placement, if the solutions are to be shown as its pieces.
    pub puzzle: Option<&'p Arc<Puzzle>>,
    pub model: OnceCell<Model<Self>>,
}

impl PlacementModeler<'_> {
    pub fn new(placement: Placement) -> Self {
        Self { placement: placement.into(), weights: None, puzzle: None, model: OnceCell::new() }
    }

    fn with(&self, placement: Placement) -> Self {
        Self { weights: self.weights, puzzle: self.puzzle, ..Self::new(placement) }
    }

    fn amount(&self, amount: Amount) -> Placement {
        Placement::clone(&self.placement).amount(amount)
    }

    /// Finds the fewest or the most pieces first, if the placement asks for them.
    pub fn answer(&self, context: &mut Context) -> Result<Answer> {
        let (question, any) = (context.question, self.with(self.amount(Amount::Any)));
        let is_extreme = self.placement.piece_count().is_none() && self.placement != any.placement;
        match question.ask {
            Ask::Polynomial => return answer(&any, context),
            _ if !is_extreme => return answer(self, context),
            // There is an optimum exactly if any number of pieces has a solution.
            Ask::Why => return answer(&any, context),
            _ => {}
        }
        let (resolved, cells) = follow(self, Best::PIECES, context, |context, improved| {
            if question.plain_dfs {
                return Ok((self.by_dfs(context, |dfs| dfs.resolve())?, None));
            }
            let is_max = *self.placement == self.amount(Amount::Max);
            let swept = (question.engine == Engine::Sweep).then(|| any.extreme(is_max, context));
            let (swept, mut solver) = (swept.transpose()?.flatten(), self.solver(context));
            let report = |cells: &[_], bound| improved(cells, cells.len() as u128, bound as u128);
            // If the sweep has no solution the required cells clash, which the solver sees at once.
            Ok(match if swept.is_some() { swept } else { solver.optimise(report)? } {
                Some(cells) => (self.amount(Amount::Exactly(cells.len())), Some(cells)),
                None => (solver.resolve()?, None),
            })
        })?;
        let pieces = resolved.piece_count();
        answer_resolved(&self.with(resolved), (pieces, cells), context)
    }

    /// The solution with the most or the fewest pieces by the core's search, if there is a solution.
    fn extreme(&self, is_max: bool, context: &mut Context) -> Result<Option<Vec<Cell>>> {
        let model = self.model(&context.limits)?;
        let objective = if is_max { Objective::Most } else { Objective::Fewest };
        let objective = objective(model.options().collect());
        let mut search = context.configure(model.search().objective(objective));
        let best = search.cheapest();
        context.stats.absorb(search.stats());
        best?.map(|best| verified::<Self>(model, best.options())).transpose()
    }

    /// The specialised counters reach boards that the core cannot, so where one applies, each cell is
    /// required in turn.
    fn unlabelled_census(&self, context: &mut Context) -> Result<Census> {
        let (placement, board) = (&*self.placement, self.placement.board());
        let many = Count::from(MANY_SOLUTIONS_PER_CELL * board.free_count() as u64);
        if context.question.allows_shortcuts()
            && let Some(solutions) = self.solver(context).count_by_shortcut()?
            && solutions > many
        {
            // A count that a formula gives does not look at the limits itself.
            let frequency = |cell| {
                context.limits.check()?;
                Ok(self.with(placement.clone().require([cell])?).solver(context).count()?)
            };
            let of_options = board.free_cells().map(frequency).collect::<Result<_>>()?;
            return Ok(Census { solutions, of_options });
        }
        census_by_search(self, context)
    }

    fn solver<'a>(&'a self, context: &'a mut Context) -> PlacementRun<'a> {
        self.placement.solver(&context.limits, &mut context.stats)
    }

    /// Puts a question to plain DFS, and records its work.
    fn by_dfs<T>(
        &self,
        context: &mut Context,
        ask: impl FnOnce(Dfs<'_>) -> Result<dlx_chessboard::Answer<T>, dlx_chessboard::Error>,
    ) -> Result<T> {
        context.stats.note("dfs");
        let answer = ask(self.placement.dfs(&context.limits))?;
        context.stats.add_nodes(answer.nodes());
        Ok(answer.into_value())
    }
}

/// Runs `count` for a while, and extrapolates its progress.
fn by_trial(
    context: &Context,
    count: impl FnOnce(&mut Context) -> Result<Option<Vec<Count>>>,
) -> Result<Option<Estimate>> {
    let total = |limits: &Limits| {
        let counts = count(&mut Context { limits: limits.clone(), ..context.clone() })?;
        Ok(counts.map(|counts| counts.iter().sum()))
    };
    let is_late = |error: &_| matches!(error, Error::Stopped { reason: StopReason::TimeLimit, .. });
    Estimate::by_trial(ESTIMATE_TIME.mul_f64(TRIAL_SHARE), &context.limits, total, is_late)
}

impl Modeler for PlacementModeler<'_> {
    type Key = Item;
    type Payload = Cell;
    type Part = Cell;

    fn model(&self, limits: &Limits) -> Result<&Model<Self>> {
        self.model.get_or_try_init(|| Ok(self.placement.problem_within(limits)?))
    }

    fn part(model: &Model<Self>, option: OptionId) -> Option<Cell> {
        Some(*model.payload(option))
    }

    fn parts(&self, cells: &[Cell]) -> Parts {
        match self.puzzle {
            Some(puzzle) => Parts::Pieces(puzzle.clone(), puzzle.pieces_on(cells)),
            None => Parts::Cells(self.placement.clone(), cells.into()),
        }
    }

    fn term(&self, model: &Model<Self>, option: OptionId) -> Term {
        Term { weight: self.weights.map_or(1, |of| of.get(*model.payload(option))), degree: 1 }
    }

    fn describe(&self, model: &Model<Self>, option: OptionId) -> String {
        format!("{}: {}", model.payload(option), items(model, option))
    }

    fn symmetry_group(&self, reflect: bool, context: &mut Context) -> Result<SymmetryGroup> {
        Ok(self.solver(context).symmetry_group(reflect)?)
    }

    fn disproof(&self, limits: &Limits) -> Result<Option<String>> {
        Ok(self.placement.solver(limits, &mut Stats::default()).obstacle()?)
    }

    /// Only the board's own obstacles are named, because the model's items mean nothing to a user,
    /// and a shortcut may have answered without building the model.
    fn obstacle(&self, limits: &Limits) -> Option<String> {
        self.disproof(limits).ok()?
    }

    fn conflict(&self, context: &mut Context) -> Result<Option<Vec<String>>> {
        let engine = context.question.engine;
        Ok(self.solver(context).why(engine)?)
    }

    fn own_counts(&self, goal: Goal, context: &mut Context) -> Result<Option<Vec<Count>>> {
        let (question, generators) = (context.question, context.generators.clone());
        let weight = |cell| self.weights.map_or(1, |weights| weights.get(cell));
        let mut solver = self.solver(context);
        Ok(Some(match goal {
            Goal::Polynomial if question.plain_dfs => {
                self.by_dfs(context, |dfs| dfs.weighted_polynomial(weight))?
            }
            _ if question.plain_dfs => vec![self.by_dfs(context, |dfs| dfs.count())?],
            _ if !question.allows_shortcuts() => return Ok(None),
            _ if self.weights.is_some() => solver.weighted_polynomial(weight)?,
            Goal::Polynomial if question.takes_classes() => return Ok(None),
            Goal::Polynomial => return Ok(solver.polynomial_by_shortcut()?),
            _ if question.takes_classes() => vec![solver.count_classes(generators)?],
            _ => return Ok(solver.count_by_shortcut()?.map(|count| vec![count])),
        }))
    }

    fn own_solutions(
        &self,
        ask: Ask,
        context: &mut Context,
        visitor: Visitor<'_, Cell>,
    ) -> Result<bool> {
        let (question, mut solver) = (context.question, self.solver(context));
        let mut show = |found: Vec<Vec<Cell>>| _ = found.iter().try_for_each(|of| visitor(of));
        match ask {
            _ if question.plain_dfs => self.by_dfs(context, |dfs| dfs.visit(visitor))?,
            _ if !question.allows_shortcuts() => return Ok(false),
            Ask::First => show(Vec::from_iter(solver.first()?)),
            Ask::Sample { size, seed } => solver.visit_samples(size, seed, visitor)?,
            Ask::Random { size, seed } => show(solver.random(size, seed)?),
            _ if question.takes_classes() => return Ok(false),
            _ => solver.visit(visitor)?,
        }
        Ok(true)
    }

    fn census(&self, context: &mut Context) -> Result<Census> {
        if !context.question.distinct {
            return self.unlabelled_census(context);
        }
        // Each number of pieces has its own number of labellings.
        let sizes = match self.placement.piece_count() {
            Some(pieces) => vec![pieces],
            None => {
                let counts = counts(self, Goal::Polynomial, context)?;
                (0..counts.len()).filter(|&pieces| !counts[pieces].is_zero()).collect()
            }
        };
        let mut all = without_solutions(self.placement.board().free_count());
        for pieces in sizes {
            let census =
                self.with(self.amount(Amount::Exactly(pieces))).unlabelled_census(context)?;
            if census.solutions.is_zero() {
                continue;
            }
            let labellings = labelled(1u64.into(), pieces);
            all.solutions += census.solutions * &labellings;
            for (sum, frequency) in all.of_options.iter_mut().zip(census.of_options) {
                *sum += frequency * &labellings;
            }
        }
        Ok(all)
    }

    fn estimate(&self, context: &mut Context) -> Result<Estimate> {
        let goal = context.form.goal();
        let mut trial = by_trial(context, |context| self.own_counts(goal, context))?;
        let time = match &trial {
            Some(trial) if trial.exact.is_some() => return Ok(trial.clone()),
            Some(_) => ESTIMATE_TIME.mul_f64(1.0 - TRIAL_SHARE),
            None => ESTIMATE_TIME,
        };
        let mut estimate = match estimate_by_search(self, time, context) {
            // The counters take boards whose model is too large.
            Err(refusal @ Error::Refused { .. })
            | Err(refusal @ Error::Stopped { reason: StopReason::OutOfMemory, .. }) => {
                return trial.ok_or(refusal);
            }
            outcome => outcome?,
        };
        // A search takes as long for a polynomial as for a count, but a sweep does not.
        if trial.is_none() && goal == Goal::Polynomial && estimate.exact.is_some() {
            trial = by_trial(context, |context| counts(self, goal, context).map(Some))?;
        }
        estimate.seconds = trial.map_or(estimate.seconds, |trial| trial.seconds);
        Ok(estimate)
    }

    fn placement(&self) -> Option<&Placement> {
        Some(&self.placement)
    }
}
