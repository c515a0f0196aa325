//! The steps from a puzzle's clues to its solution, as a person could take them.
//!
//! A step is easier if it needs fewer of the puzzle's demands, and a shorter trial or none. So each round
//! looks for new facts under no demand, under one, under those that meet in a cell, and last under all.
//! It then leaves out every demand and every known fact that it can.

mod deduction;
mod facts;
mod relaxed;

use std::cmp::Reverse;
use std::ops::ControlFlow;

use dlx::plumbing::minimal_subset;
use itertools::Itertools;

use crate::demands::{self, Demand};
use crate::error::Error;
use crate::model::pieces_of;
use crate::puzzle::Puzzle;
use crate::run::Run;
pub use deduction::Deduction;
use facts::Fact;
use relaxed::Relaxed;

/// The nodes that a trial may take under a few demands, and under all. With 0, only propagation is used.
const LOCAL_NODES: [u64; 2] = [0, 30];
const GLOBAL_NODES: [u64; 4] = [0, 30, 1000, u64::MAX];
/// A trial with fewer premises, or without what other trials have learned, may take this many times as long.
const SLACK: u64 = 4;

/// Facts are named by their positions in `facts`.
struct Explainer<'p> {
    puzzle: &'p Puzzle,
    /// That each cell gets a value goes without saying, so those demands always hold.
    tacit: Vec<Demand<'p>>,
    stated: Vec<Demand<'p>>,
    /// The `givens` come first.
    facts: Vec<Fact>,
    givens: usize,
    /// The givens and then the steps so far.
    known: Vec<usize>,
    open: Vec<usize>,
}

/// Some demands, and the open facts that they force in trials of this many nodes.
struct Argument<'p> {
    demands: Vec<Demand<'p>>,
    nodes: u64,
    forced: Vec<usize>,
}

impl Puzzle {
    /// Shows `visitor` the steps to the solution, easiest first, until it breaks or nothing more is forced.
    /// The result says whether the steps ended short of a solution, and is `None` if there is no solution.
    pub fn explain(
        &self,
        run: &mut Run,
        mut visitor: impl FnMut(Deduction) -> ControlFlow<()>,
    ) -> Result<Option<bool>, Error> {
        let puzzle = &self.with_most_copies(&run.limits)?;
        let (model, constraints) = (puzzle.problem_to_solve(&run.limits)?, puzzle.constraints()?);
        let Some(solution) = run.ask(model.search(), |of| of.first())? else { return Ok(None) };
        let givens = demands::givens(puzzle).filter(|&(cell, _)| puzzle.board.is_free(cell));
        let mut facts = Vec::from_iter(givens.map(|(cell, need)| Fact::Cell(cell, need)));
        let givens = facts.len();
        facts.extend(Fact::all(puzzle, &model, &pieces_of(&solution)));
        let rules = demands::of_rules(puzzle, &constraints).into_iter();
        let has_values =
            puzzle.links.is_none() && puzzle.stocks.iter().all(|of| of.largest_area == 1);
        let (tacit, stated) =
            rules.partition(|demand| has_values && matches!(demand, Demand::Cell(..)));
        let (known, open) = ((0..givens).collect(), (givens..facts.len()).collect());
        let mut explainer = Explainer { puzzle, tacit, stated, facts, givens, known, open };
        while let Some(argument) = explainer.easiest(run)? {
            let relaxed = explainer.relaxed(&argument.demands, run)?;
            for &fact in &argument.forced {
                if visitor(explainer.deduce(fact, &argument, &relaxed, run)?).is_break() {
                    return Ok(Some(false));
                }
            }
        }
        Ok(Some(!explainer.open.is_empty()))
    }
}

impl<'p> Explainer<'p> {
    fn relaxed(&self, demands: &[Demand], run: &Run) -> Result<Relaxed, Error> {
        Relaxed::new(self.puzzle, &[&self.tacit, demands].concat(), &self.facts, run)
    }

    /// The sets of few demands, each with the open facts that it is about.
    fn local_sets(&self) -> impl Iterator<Item = (Vec<Demand<'p>>, Vec<usize>)> {
        let is_about = |demand, fact: usize| self.facts[fact].is_subject_of(demand, self.puzzle);
        let singles = self.stated.iter().map(move |&demand| {
            (
                vec![demand],
                self.open.iter().copied().filter(|&fact| is_about(demand, fact)).collect(),
            )
        });
        let crossings = self.open.iter().map(move |&fact| {
            (
                self.stated.iter().copied().filter(|&demand| is_about(demand, fact)).collect(),
                vec![fact],
            )
        });
        let crossings = crossings.filter(|(demands, _): &(Vec<_>, _)| demands.len() > 1);
        [(Vec::new(), self.open.clone())].into_iter().chain(singles).chain(crossings)
    }

    fn easiest(&self, run: &mut Run) -> Result<Option<Argument<'p>>, Error> {
        let local =
            LOCAL_NODES.into_iter().flat_map(|nodes| self.local_sets().map(move |of| (of, nodes)));
        let global = GLOBAL_NODES.map(|nodes| ((self.stated.clone(), self.open.clone()), nodes));
        for ((demands, mut forced), nodes) in local.chain(global).filter(|(of, _)| !of.1.is_empty())
        {
            let mut forces = |demands: &[Demand]| -> Result<bool, Error> {
                let found = self.relaxed(demands, run)?.forced(&self.known, &forced, nodes, run)?;
                Ok(found.first().inspect(|_| forced.clone_from(&found)).is_some())
            };
            if forces(&demands)? {
                let demands = minimal_subset(demands, forces)?;
                // After one hard step, the other facts may follow more easily.
                forced.truncate(if nodes == 0 && demands.len() <= 1 { usize::MAX } else { 1 });
                return Ok(Some(Argument { demands, nodes, forced }));
            }
        }
        Ok(None)
    }

    /// Makes a forced fact known. Of its possible premises, the farthest are the first to be left out.
    fn deduce(
        &mut self,
        fact: usize,
        Argument { demands, nodes, .. }: &Argument,
        relaxed: &Relaxed,
        run: &mut Run,
    ) -> Result<Deduction, Error> {
        let Self { puzzle, facts, known, givens, .. } = &*self;
        let distance = |&other: &usize| Reverse(facts[fact].distance(facts[other], puzzle));
        let candidates = known.iter().copied().sorted_by_cached_key(distance).collect();
        let needed = minimal_subset(candidates, |tried| {
            let forced = relaxed.forced(tried, &[fact], nodes.saturating_mul(SLACK), run);
            forced.map(|forced| !forced.is_empty())
        })?;
        let given = needed.iter().filter(|&of| of < givens).sorted();
        let given = given.map(|&given| facts[given].describe(puzzle));
        let steps = (1..).zip(&known[*givens..]).filter(|(_, step)| needed.contains(step));
        let deduction = Deduction {
            number: known.len() - givens + 1,
            forced: facts[fact].describe(puzzle),
            placed: if let Fact::Part(part, true) = facts[fact] { Some(part) } else { None },
            clues: demands.iter().map(|demand| demand.describe(puzzle)).chain(given).collect(),
            premises: steps.map(|(number, _)| number).collect(),
            by_trial: *nodes > 0,
        };
        self.known.push(fact);
        self.open.retain(|&other| other != fact);
        Ok(deduction)
    }
}
