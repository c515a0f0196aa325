//! Runs methods with opposite strengths in turns, until one of them settles the question.
//!
//! Search is fastest where solutions are many, learning where the same conflicts recur, and
//! arithmetic where a counting argument decides. Nothing shows in advance which it will be, so each
//! gets a share of every [`Round`], and one that is heading for the end of its tree gets more. The
//! shares depend only on work, so a run repeats exactly.

use std::sync::Arc;

use super::incumbents::{Incumbents, check_room};
use super::round::{Round, cost_of};
use super::searches::{Restarts, Subtree, shortest_restart};
use super::shares::{self, SplitMethod};
use super::tables::{self, Swept};
use crate::base::StopReason;
use crate::engine::learn::Learner;
use crate::engine::linear::Relaxation;
use crate::engine::matching::Matching;
use crate::engine::sweep::if_it_fits;
use crate::engine::{Engine, Lease, Method, NO_CUTOFF, Run};
use crate::matrix::{Matrix, Residual, Unit};
use crate::reduce::{self, Implied};
use crate::solve::symmetry::{cost_symmetries, free_choice};

/// Each round adds this share of the work so far, which is the most that a winner waits for its turn.
const GROWTH_DIVISOR: u64 = 4;
/// Rounds stop growing at this much work, so that the methods soon hear of each other's solutions.
const LONGEST_ROUND: u64 = 400_000_000;
/// A search is split for the threads into at most this many parts, as far as their copies of the
/// matrix stay below `MOST_COPIED_ENTRIES` and each part has the work of several restarts.
const MOST_PARTS: u64 = 16;
const MOST_COPIED_ENTRIES: u64 = 1 << 21;
const RESTARTS_PER_PART: u64 = 16;
/// The sweep cannot resume, so it is tried again only when the work has grown by this factor.
const SWEEP_INTERVAL: u64 = 4;
/// Each free choice takes a search for symmetries, and the first few gain most.
const MOST_FREE_CHOICES: usize = 6;

pub(crate) struct Portfolio {
    /// What the methods work on. It is in normal form, and may have gap options.
    matrix: Arc<Matrix>,
    /// For each of its options, the caller's number of it, if it has one.
    origin: Vec<Option<u32>>,
    required: Vec<u32>,
    /// The list is empty if all costs are 0.
    costs: Vec<i128>,
    /// These are in the caller's terms.
    incumbents: Incumbents,
    /// No solution outside the incumbents costs less, unless it is over the cutoff.
    lower_bound: i128,
    methods: Vec<SplitMethod>,
    /// A method of the caller's, which waits for the last stage.
    added_search: Option<SplitMethod>,
    stage: Stage,
    work_done: u64,
    next_sweep: u64,
    lease: Lease,
}

/// Most problems are easy, so a method is set up only when those before it have failed.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Unstarted,
    QuickSearch,
    Matching,
    Everything,
}

impl Portfolio {
    /// Looks for `wanted` solutions of a unit of any matrix.
    pub fn new(matrix: &Matrix, unit: &Unit, wanted: usize) -> Self {
        let mut portfolio = Self {
            matrix: Arc::new(Matrix::new()),
            origin: Vec::new(),
            required: unit.required.clone(),
            costs: Vec::new(),
            incumbents: Incumbents::new(wanted, NO_CUTOFF),
            lower_bound: 0,
            methods: Vec::new(),
            added_search: None,
            stage: Stage::Unstarted,
            work_done: 0,
            next_sweep: 0,
            lease: Lease::default(),
        };
        portfolio.load(matrix, unit, Some);
        portfolio
    }

    /// Looks for the `wanted` cheapest solutions within `cutoff`, in a matrix in normal form.
    pub fn for_costs(matrix: &Matrix, costs: &[i128], wanted: usize, cutoff: i128) -> Self {
        Self {
            costs: costs.to_vec(),
            incumbents: Incumbents::new(wanted, cutoff),
            lower_bound: costs.iter().map(|&cost| cost.min(0)).sum(),
            ..Self::new(matrix, &Unit::whole(), wanted)
        }
    }

    /// For a caller that runs a sweep of its own.
    pub fn without_sweep(self) -> Self {
        Self { next_sweep: u64::MAX, ..self }
    }

    /// Adds a depth-first search of the caller's.
    pub fn add_search(&mut self, name: &'static str, search: impl Method + 'static, share: u64) {
        self.added_search = Some(SplitMethod::of_searches(Some(name), search, share));
    }

    /// Turns to what is left of `matrix` under `unit`. Its option `n` is the caller's `origin(n)`.
    fn load(&mut self, matrix: &Matrix, unit: &Unit, origin: impl Fn(u32) -> Option<u32>) {
        let Ok(Residual { matrix, origin: kept, .. }) = matrix.restrict(unit) else {
            return self.raise_bound(i128::MAX);
        };
        (self.matrix, self.origin) = (Arc::new(matrix), kept.into_iter().map(origin).collect());
        self.methods.clear();
    }

    /// The solutions so far, cheapest first, each with its options in ascending order.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.incumbents.solutions.iter().map(|(_, options)| &options[..])
    }

    /// The least cost that any solution can have.
    pub fn bound(&self) -> i128 {
        let best = self.incumbents.solutions.first();
        best.map_or(self.lower_bound, |&(cost, _)| self.lower_bound.min(cost))
    }

    /// Whether the solutions are the wanted ones, or all that there are.
    pub fn is_finished(&self) -> bool {
        self.lower_bound > self.incumbents.cutoff || self.lower_bound == i128::MAX
    }

    /// Stops a run whose caller wants more solutions than its memory holds.
    pub fn check_room(&self, run: &Run) -> Result<(), StopReason> {
        check_room(self.solutions().len(), self.solutions().next().map_or(0, <[_]>::len), run)
    }

    pub fn work_done(&self) -> u64 {
        self.work_done
    }

    /// The work in all until some method has searched its whole tree, at the present shares.
    pub fn work_left(&self) -> f64 {
        let share = |method: &SplitMethod| method.share(self.work_done) as f64;
        let all_shares: f64 = self.methods.iter().map(share).sum();
        let left =
            self.methods.iter().map(|method| method.work_left() * all_shares / share(method));
        left.fold(f64::INFINITY, f64::min)
    }

    /// Takes in a solution that was found elsewhere.
    pub fn offer(&mut self, options: &[u32]) {
        assert!(self.matrix.is_solved_by(options), "a method gave a wrong solution");
        let own = options.iter().filter_map(|&option| self.origin[option as usize]);
        let solution = own.chain(self.required.iter().copied()).collect();
        self.incumbents.offer(cost_of(&self.costs, options), solution);
    }

    /// Takes in a proof that no solution outside the incumbents costs less than `bound`.
    pub fn raise_bound(&mut self, bound: i128) {
        self.lower_bound = self.lower_bound.max(bound);
    }

    /// Runs rounds until it is finished, or has done `work` in all.
    pub fn run_until(&mut self, work: u64, run: &mut Run) -> Result<(), StopReason> {
        while !self.is_finished() && self.work_done < work {
            self.run_round(run)?;
        }
        Ok(())
    }

    pub fn run_round(&mut self, run: &mut Run) -> Result<(), StopReason> {
        if self.stage != Stage::Unstarted {
            run.check()?;
        }
        self.advance_stage(run);
        if self.is_finished() {
            return Ok(());
        }
        // The searches take every problem, so only learning alone can run out of methods.
        if self.methods.is_empty() {
            return Err(StopReason::MemoryLimit);
        }
        self.play(run);
        let parts = self.methods.iter().flat_map(|method| &method.parts);
        self.lease = run.memory.lease(parts.map(|part| part.bytes()).sum());
        // A round that was cut short may have missed an earlier method's solution.
        run.limits.check()?;
        if self.stage == Stage::Everything && self.work_done >= self.next_sweep {
            self.next_sweep = self.work_done.saturating_mul(SWEEP_INTERVAL);
            self.try_sweep(run)?;
        }
        Ok(())
    }

    fn advance_stage(&mut self, run: &mut Run) {
        let is_auto = run.engine == Engine::Auto;
        let may_match = is_auto && self.stage == Stage::QuickSearch;
        if let Some(matching) =
            may_match.then(|| Matching::new(&self.matrix, &self.costs)).flatten()
        {
            (self.methods, self.stage) =
                (vec![SplitMethod::new(Some("matching"), matching, 1)], Stage::Matching);
        }
        match self.stage {
            _ if self.is_finished() => {}
            Stage::Unstarted if run.engine != Engine::Learn => {
                (self.methods, self.stage) = (vec![self.search(run)], Stage::QuickSearch);
            }
            Stage::Matching if !self.methods.is_empty() => {}
            Stage::Everything => {}
            _ => self.start_everything(run),
        }
    }

    fn search(&self, run: &Run) -> SplitMethod {
        SplitMethod::of_searches(
            None,
            Subtree::whole(&self.matrix, run),
            shares::search_share(&self.matrix),
        )
    }

    fn start_everything(&mut self, run: &mut Run) {
        self.stage = Stage::Everything;
        let (has_costs, is_auto) = (!self.costs.is_empty(), run.engine == Engine::Auto);
        let uses_symmetry = is_auto && self.incumbents.wanted == 1 && run.tuning.symmetry;
        if uses_symmetry && !has_costs {
            self.make_free_choices(run);
        }
        if is_auto && !has_costs {
            self.add_implied(reduce::fill_cliques, run);
            self.add_implied(reduce::fill_gaps, run);
        }
        if self.is_finished() {
            return run.note("bound");
        }
        let (matrix, search) = (&self.matrix, self.methods.pop());
        // Learning and the relaxation grow into under half of what is spare, as a run may start more.
        let (spare, needed) = (run.spare_memory(), Learner::bytes_for(matrix));
        let memory = spare / if is_auto { 4 } else { 1 };
        if (is_auto || run.engine == Engine::Learn) && needed <= spare {
            let learner =
                Learner::new(matrix, memory.max(needed + (spare - needed) / 4), run.tuning);
            let learner = if has_costs { learner.with_costs(&self.costs) } else { learner };
            self.methods.push(SplitMethod::new(Some("learn"), learner, shares::LEARNING_SHARE));
        }
        let memory = (memory / 2).min(spare.checked_sub(needed).map_or(spare, |left| left / 2));
        if is_auto
            && let Some(mut relaxation) = Relaxation::new(matrix, &self.costs, memory, run.tuning)
        {
            if uses_symmetry {
                relaxation.use_symmetries(&cost_symmetries(matrix, &self.costs, &run.limits));
            }
            let share = if has_costs { shares::BOUNDING_SHARE } else { shares::RELAXATION_SHARE };
            self.methods.push(SplitMethod::new(Some("relaxation"), relaxation, share));
        }
        if run.engine != Engine::Learn {
            self.methods.extend(self.added_search.take());
            self.methods.push(search.unwrap_or_else(|| self.search(run)));
            self.methods.push(SplitMethod::of_searches(
                Some("restarts"),
                Restarts::new(matrix, run),
                shares::search_share(matrix),
            ));
        }
    }

    fn add_implied(&mut self, derive: fn(&Matrix, &mut Run) -> Implied, run: &mut Run) {
        match derive(&self.matrix, run) {
            Implied::Nothing => {}
            Implied::NoSolution => self.raise_bound(i128::MAX),
            Implied::Items(tighter) => {
                let origin = std::mem::take(&mut self.origin);
                self.load(&tighter, &Unit::whole(), |option| *origin.get(option as usize)?);
            }
        }
    }

    fn make_free_choices(&mut self, run: &mut Run) {
        for _ in 0..MOST_FREE_CHOICES {
            let Some(option) = free_choice(&self.matrix, &run.limits) else { return };
            run.note("symmetry");
            let (matrix, origin) = (Arc::clone(&self.matrix), self.origin.clone());
            self.required.extend(origin[option as usize]);
            let unit = Unit { required: vec![option], ..Unit::whole() };
            self.load(&matrix, &unit, |option| origin[option as usize]);
        }
    }

    fn play(&mut self, run: &mut Run) {
        let shortest = shortest_restart(&self.matrix, run);
        let work = (self.work_done / GROWTH_DIVISOR).min(LONGEST_ROUND).max(2 * shortest);
        let all_shares: u64 = self.methods.iter().map(|method| method.share(self.work_done)).sum();
        let most_parts = (MOST_COPIED_ENTRIES / self.matrix.size().max(1)).clamp(1, MOST_PARTS);
        // The complete search and the restarts are each split into so many.
        let most_parts = run.searches_that_fit(&self.matrix, 2 * most_parts).div_ceil(2);
        let mut parts_with_work: Vec<(&mut dyn Method, u64)> = Vec::new();
        for method in &mut self.methods {
            let work = work * method.share(self.work_done) / all_shares;
            let parts = if run.tuning.eager { 3 } else { work / shortest / RESTARTS_PER_PART };
            method.split_into(parts.min(most_parts) as usize);
            let each = (work / method.parts.len() as u64).max(1);
            parts_with_work.extend(method.parts.iter_mut().map(|part| (&mut **part as _, each)));
        }
        let (costs, incumbents) = (&self.costs, &self.incumbents);
        let round = Round { run, costs, incumbents, lower_bound: self.lower_bound };
        let mut turns = round.play(parts_with_work).into_iter();
        let mut methods = std::mem::take(&mut self.methods);
        for method in &mut methods {
            let (mut ends, work_before) = (Vec::new(), self.work_done);
            for turn in turns.by_ref().take(method.parts.len()) {
                run.absorb(&turn.meter);
                self.work_done += turn.meter.work;
                turn.found.solutions.iter().for_each(|(_, options)| self.offer(options));
                ends.push(turn.end);
            }
            // A method whose turn did not count may have found solutions that its bound leaves out.
            if !ends.is_empty() {
                method.name.inspect(|name| run.note(name));
                self.raise_bound(method.record(&ends, self.work_done - work_before));
            }
        }
        methods.retain(|method| !method.parts.is_empty());
        self.methods = methods;
    }

    fn try_sweep(&mut self, run: &mut Run) -> Result<(), StopReason> {
        if self.is_finished() || run.engine != Engine::Auto {
            return Ok(());
        }
        let (wanted, budget) =
            (self.incumbents.wanted, self.work_done.min(run.tuning.sweep_budget));
        let swept = tables::sweep(&self.matrix, &self.costs, wanted, budget, run);
        if let Some(Swept { drawn, least_cost, solutions }) = if_it_fits(swept)? {
            self.next_sweep = u64::MAX;
            drawn.iter().for_each(|options| self.offer(options));
            let held = self.incumbents.solutions.iter().filter(|(cost, _)| *cost == least_cost);
            let has_all = held.count() as u64 == solutions;
            self.raise_bound(match has_all {
                true if self.costs.is_empty() => i128::MAX,
                _ => least_cost.saturating_add(has_all.into()),
            });
        }
        Ok(())
    }
}
