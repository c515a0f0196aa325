//! Runs a plan on a stack of tables.

mod backlog;
mod block;
mod forecast;
mod gauge;
mod layer;
mod passes;
mod paused;
mod progress;
mod recording;
mod replay;
mod table;
mod worker;

use std::collections::VecDeque;
use std::sync::Arc;

use super::circuit::Circuit;
use super::plan::{Action, Plan, Stage};
use super::values::Values;
use crate::base::{Polynomial, Report, StopReason};
use crate::engine::{Forecast, Lease, Run};
use backlog::{Backlog, Task};
use block::{Block, Parts};
use forecast::{History, STATE_WORK};
use gauge::Gauge;
use layer::Layer;
use passes::Passes;
pub(crate) use paused::PausedSweep;
use progress::Progress;
use table::Table;
use worker::{Operator, Worker};

/// A piece, the one that follows it and their index fit in a core's own cache.
const PIECE_BYTES: u64 = 160 << 10;
/// Dealing states out to more pieces than this would miss the caches.
const MOST_PIECES: u64 = 1024;
/// A sweep can be stored only between blocks, so each sweeps about this many states at most.
const MOST_BLOCK_STATES: usize = 1 << 30;
/// A smaller group of states is swept sooner than its recording is found.
const LEAST_GROUP: usize = 16;
/// This share of the spare memory is left to the allocator, whose losses the tables cannot see.
const RESERVE_DIVISOR: u64 = 16;

/// A sweep is taken to have the work of at least this many stages like the one that waits.
const STAGES_LIKE_NEXT: f64 = 4.0;

type Pauses<'a> = &'a dyn Fn(&Sweep, u64) -> bool;

/// A sweep under way. It pauses between blocks of stages.
pub(crate) struct Sweep {
    plan: Arc<Plan>,
    gauge: Gauge,
    worker: Worker,
    threads: usize,
    memory: u64,
    lease: Lease,
    piece_bytes: u64,
    least_group: usize,
    backlog: Backlog,
    /// The most stages in the next block. Blocks are short while a table grows quickly.
    longest_block: usize,
    /// The work of a stage that waits until that much is allowed.
    waiting_work: u64,
    history: History,
    progress: Progress,
    passes: Passes,
    /// The counts of the [shorter strips](super::slices) that have not been fetched.
    pub readings: VecDeque<Polynomial>,
    /// The most limbs that the numbers of a table have had.
    limbs: usize,
    /// Where the transitions and the tables are kept, if they are.
    circuit: Option<Circuit>,
}

impl Sweep {
    /// Only the sweep of a matrix without weights can keep a circuit.
    pub fn new(plan: Arc<Plan>, keeps_circuit: bool, run: &Run) -> Self {
        let mut worker = Worker::new(plan.key_words);
        worker.recorded = keeps_circuit.then(Vec::new);
        Self {
            circuit: keeps_circuit.then(|| Circuit::new(&plan)),
            plan,
            gauge: Gauge::default(),
            worker,
            threads: 1,
            memory: 0,
            lease: Lease::default(),
            piece_bytes: run.budget(PIECE_BYTES, 40),
            least_group: run.budget(LEAST_GROUP, 1),
            backlog: Backlog::new(1.0),
            longest_block: 1,
            waiting_work: 0,
            history: History::default(),
            progress: Progress::default(),
            passes: Passes::default(),
            readings: VecDeque::new(),
            limbs: 1,
        }
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    pub fn work_done(&self) -> u64 {
        self.gauge.work()
    }

    pub fn is_finished(&self) -> bool {
        self.backlog.is_empty()
    }

    /// Notes the sweep among the run's methods.
    pub fn note(&self, run: &mut Run) {
        if self.history.splits > 0 {
            run.note("split tables");
        }
        run.note("sweep");
        self.plan.outline.tree_work.inspect(|_| run.note("tree"));
        self.passes.moduli.first().inspect(|_| run.note("residues"));
    }

    /// The polynomial of the solutions, once the sweep has finished.
    pub fn total(&self) -> Polynomial {
        self.passes.total()
    }

    /// All that a finished sweep has found, if it has kept that.
    pub fn into_circuit(self) -> Option<Circuit> {
        let is_empty = self.total().is_zero();
        self.circuit.map(|circuit| if is_empty { Circuit::default() } else { circuit })
    }

    pub fn forecast(&self) -> Forecast {
        let table = self.backlog.next().and_then(|task| task.stack.last());
        let mean_value = table.and_then(|of| of.pieces.first()).map_or(1.0, |of| of.values.mean());
        let so_far = (self.work_done() as f64, self.progress.swept);
        let Forecast { least, likely, to_beat } =
            self.history.forecast(&self.plan, so_far, mean_value);
        // A stage that multiplies the table is followed by others that take as long.
        let waiting = self.waiting_work as f64;
        Forecast {
            least: least.max(waiting),
            likely: likely.max(STAGES_LIKE_NEXT * waiting),
            to_beat,
        }
    }

    /// Sweeps until it has done `until` work in all, or has finished. After an error it cannot go on.
    pub fn advance(&mut self, until: u64, run: &mut Run) -> Result<(), StopReason> {
        self.advance_unless(until, &|_, _| false, run)
    }

    /// The same, but it also ends after a block if it `pauses` with that many bytes of tables.
    fn advance_unless(
        &mut self,
        until: u64,
        pauses: Pauses,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        self.lease = Lease::default();
        let spare = run.spare_memory().saturating_sub(self.plan.bytes());
        self.memory = spare - spare / RESERVE_DIVISOR;
        self.threads = run.limits.thread_count();
        self.gauge.resume(run);
        let mut outcome = self.run_tasks(until, pauses);
        while outcome == Err(StopReason::MemoryLimit)
            && let Some(passes) = self.shorter_passes()
        {
            run.limits.report(Report::Start);
            (self.passes, self.progress) = (passes, Progress::default());
            self.start_pass();
            outcome = self.run_tasks(until, pauses);
        }
        self.gauge.pause(run);
        let kept = self.circuit.as_ref().map_or(0, Circuit::bytes);
        self.lease = run.memory.lease(self.backlog.bytes() + self.worker.bytes() + kept);
        outcome
    }

    /// Passes with residues, if those would be shorter than the numbers so far.
    fn shorter_passes(&self) -> Option<Passes> {
        self.passes.shorter(self.limbs, &self.plan).filter(|_| !self.needs_whole_tables())
    }

    /// Whether more than the total is wanted, so that the sweep can go neither by parts nor by residues.
    fn needs_whole_tables(&self) -> bool {
        self.circuit.is_some() || !self.plan.outline.item_slices.is_empty()
    }

    fn start_pass(&mut self) {
        self.backlog = Backlog::new(1.0 / self.passes.moduli.len() as f64);
        (self.history, self.longest_block) = (History::default(), 1);
    }

    fn run_tasks(&mut self, until: u64, pauses: Pauses) -> Result<(), StopReason> {
        let work_at_start = self.work_done();
        while let Some(mut task) = self.backlog.pop() {
            let mut table = task.pop();
            while task.stage < self.plan.stages.len()
                && (task.stage == 0 || !table.pieces.is_empty())
            {
                let held = self.backlog.bytes() + task.bytes() + table.bytes();
                if self.work_done().saturating_add(self.waiting_work) >= until
                    || (self.work_done() > work_at_start && pauses(self, held))
                {
                    task.stack.push(Arc::new(table));
                    self.backlog.push(task);
                    return Ok(());
                }
                let (first, share, work_before) = (task.stage, task.share, self.work_done());
                let states = table.len();
                table = self.take_stages(&mut task, table, until - work_before)?;
                if task.stage > first {
                    let work = self.work_done() - work_before;
                    self.history.record(first..task.stage, work, (states, table.len()));
                    self.report_progress(share, first, task.stage);
                    table = self.meet(&mut task, table)?;
                }
            }
            self.report_progress(task.share, task.stage, usize::MAX);
            table.pieces.iter().for_each(|piece| piece.add_to(&mut self.passes.so_far));
            if self.backlog.is_empty() && self.passes.finish_one() {
                self.start_pass();
            }
        }
        Ok(())
    }

    /// Adds this part's table to the sum of the other parts, once it has reached the stage where the
    /// table is narrow again. Returns the states that the part must still sweep on its own.
    fn meet(&mut self, task: &mut Task, table: Table) -> Result<Table, StopReason> {
        if task.meeting.is_none() || task.stage < self.backlog.end_of(task, &self.plan) {
            return Ok(table);
        }
        let room = self.room(task, 0)?;
        let meeting = self.backlog.meeting_of(task).expect("it has a meeting");
        let pieces = meeting.pop().pieces.into_iter().chain(table.pieces).collect();
        let Some(sum) = Layer::concatenated(pieces) else { return Ok(Table::default()) };
        let sum = Table::whole(self.worker.merged(sum, &self.gauge)?);
        task.share += std::mem::take(&mut meeting.share);
        meeting.stack.clear();
        if sum.bytes() > room {
            task.meeting = meeting.meeting;
            return Ok(sum);
        }
        meeting.stack.extend(task.stack.drain(..).chain([Arc::new(sum)]));
        meeting.share = std::mem::take(&mut task.share);
        Ok(Table::default())
    }

    fn report_progress(&mut self, share: f64, first: usize, end: usize) {
        self.progress.swept +=
            share * (self.plan.share_before(end) - self.plan.share_before(first));
        self.progress.report(&self.plan, &self.gauge, self.history.splits > 0);
    }

    /// Takes the task's top table through one stage or more. A stage can multiply the work at a stroke,
    /// so one that needs more than is `allowed` leaves the task as it is.
    fn take_stages(
        &mut self,
        task: &mut Task,
        table: Table,
        allowed: u64,
    ) -> Result<Table, StopReason> {
        let (plan, first) = (&*Arc::clone(&self.plan), task.stage);
        let table = match &plan.stages[first].action {
            Action::Start => {
                task.stack.push(Arc::new(table));
                task.stage += 1;
                Table::whole(Layer::start(plan.key_words))
            }
            Action::Step(step) => {
                let operator = Operator::Step(step);
                if self.must_wait(&table, operator, step.terms.len(), allowed) {
                    return Ok(table);
                }
                self.sweep_block(task, table, operator, None, allowed)?
            }
            Action::Read(step) => {
                let mut count = Polynomial::default();
                for mut piece in table.pieces.iter().cloned() {
                    let reading = (Operator::Step(step), &(0..usize::MAX));
                    self.worker.advance(&mut piece, reading, u64::MAX, &self.gauge)?;
                    piece.add_to(&mut count);
                }
                self.readings.push_back(count);
                task.stage += 1;
                table
            }
            Action::Join(join) => {
                let Some(side) = Layer::concatenated(table.pieces) else {
                    return Ok(Table::default());
                };
                let side = Arc::new(Table::whole(side));
                let Layer { keys, values, .. } = &side.pieces[0];
                let operator = Operator::Join(&join.index(keys), values);
                let spine = task.stack.last();
                if spine.is_some_and(|spine| self.must_wait(spine, operator, side.len(), allowed)) {
                    return Ok(Arc::unwrap_or_clone(side));
                }
                let spine = task.pop();
                self.sweep_block(task, spine, operator, Some(&side), allowed)?
            }
        };
        if let Some(circuit) = &mut self.circuit {
            let transitions =
                self.worker.recorded.as_mut().map(|kept| kept.split_off(0)).unwrap_or_default();
            let ways =
                table.pieces.first().map_or(Values::zeros(0, 0..1), |piece| piece.values.clone());
            circuit.push(transitions, ways);
        }
        Ok(table)
    }

    /// Whether a stage with this many moves would take more than the `allowed` work on `table`.
    fn must_wait(&mut self, table: &Table, operator: Operator, moves: usize, allowed: u64) -> bool {
        let piece = table.pieces.first().filter(|_| most_work(table.len(), moves) >= allowed);
        let work = piece.map_or(0, |piece| self.worker.work_per_state(piece, operator));
        let work = work.saturating_mul(table.len() as u64);
        self.waiting_work = if work >= allowed { work } else { 0 };
        self.waiting_work > 0
    }

    /// The memory that one new table may take.
    fn room(&self, task: &Task, side_bytes: u64) -> Result<u64, StopReason> {
        // The allocator loses about a quarter more between the many pieces of the parts that wait.
        let held = self.backlog.bytes() / 4 * 5
            + task.bytes()
            + self.circuit.as_ref().map_or(0, |circuit| circuit.bytes())
            + side_bytes;
        if held >= self.memory {
            return Err(StopReason::MemoryLimit);
        }
        // While parts wait, some memory is kept for the many small ones that a tight sweep leaves.
        let reserve = if self.backlog.is_empty() { 0 } else { self.memory / 8 };
        // A table, its copy in new pieces and its successor can be alive at once, and the allocator
        // cannot reuse all that they free.
        Ok(self.memory.saturating_sub(held + reserve) / 4)
    }

    /// Sweeps as many stages as leave the table's pieces apart. A join has its side table.
    fn sweep_block(
        &mut self,
        task: &mut Task,
        table: Table,
        operator: Operator,
        side: Option<&Arc<Table>>,
        allowed: u64,
    ) -> Result<Table, StopReason> {
        let (plan, first, states) = (&*Arc::clone(&self.plan), task.stage, table.len());
        let trie = if let Operator::Join(trie, _) = operator { Some(trie) } else { None };
        let room =
            self.room(task, side.zip(trie).map_or(0, |(side, trie)| side.bytes() + trie.bytes()))?;
        let fan_out = trie.map_or(1, |trie| trie.fan_out as u64);
        let piece_bytes = self.piece_bytes.min(room / 32).max(self.piece_bytes / 16);
        let count = match (table.bytes() * fan_out / piece_bytes).min(states as u64) {
            ..3 => 1,
            _ if self.circuit.is_some() => 1,
            count => count.min(MOST_PIECES) as usize,
        };
        let threads = self.threads.min(count.div_ceil(2));
        let has_repeated_keys = !table.is_merged;
        let (pieces, quiet) = if count == 1 {
            (vec![table.pieces], None)
        } else {
            let (quiet, whole_keys) =
                (table.quiet_bits(count, plan, first), vec![!0; plan.key_words]);
            let bits = quiet.as_ref().unwrap_or(&whole_keys);
            (table.scattered(bits, count, threads, &self.gauge.limits)?, quiet)
        };
        let stays_apart = |stage: &&Stage| {
            matches!(&stage.action, Action::Step(step) if most_work(states, step.terms.len()) < allowed)
                && quiet
                    .as_ref()
                    .is_some_and(|bits| bits.iter().zip(&stage.touched).all(|(a, b)| a & b == 0))
        };
        let longest = self.longest_block.min(1 + MOST_BLOCK_STATES / states.max(1));
        let last = self.backlog.end_of(task, plan).min(first + longest);
        let end = first + 1 + plan.stages[first + 1..last].iter().take_while(stays_apart).count();

        let (stages, gauge) = (first..end, &self.gauge);
        let (is_apart, least_group) = (count == 1 || quiet.is_some(), self.least_group);
        let block = Block {
            plan,
            stages,
            operator,
            quiet,
            least_group,
            states,
            room,
            has_repeated_keys,
            modulus: self.passes.modulus(),
            gauge,
        };
        let mut leftovers = block.sweep(pieces, threads, &mut self.worker)?;
        let (mut table, _) = leftovers.remove(&end).unwrap_or_default();
        table.is_merged = is_apart;
        self.longest_block = match table.len() {
            grown if grown > 2 * states => (end - first).div_ceil(2),
            _ => self.longest_block.max(2 * (end - first)),
        };
        task.stage = end;
        self.limbs =
            table.pieces.iter().fold(self.limbs, |most, of| most.max(of.values.shape.limbs));
        if !leftovers.is_empty() {
            self.defer(task, leftovers, side.map(|side| (first, side)))?;
        }
        Ok(table)
    }

    /// Makes a task of each part of a table that its block had no room for. A join has its stage
    /// and its side table.
    fn defer(
        &mut self,
        task: &mut Task,
        leftovers: Parts,
        join: Option<(usize, &Arc<Table>)>,
    ) -> Result<(), StopReason> {
        // Each split can repeat the work of a pass, so beyond this many the residues are quicker.
        let are_quicker = |passes: Passes| passes.moduli.len() <= self.history.splits as usize;
        if self.needs_whole_tables() || self.shorter_passes().is_some_and(are_quicker) {
            return Err(StopReason::MemoryLimit);
        }
        self.history.splits = self.history.splits.saturating_add(1);
        let (plan, whole_share) = (&*self.plan, task.share);
        self.backlog.arrange_meeting(task, task.stage - 1, plan);
        for (stage, (rest, share)) in leftovers {
            let side = join.filter(|&(at, _)| at == stage).map(|(_, side)| Arc::clone(side));
            let stack = task.stack.iter().cloned().chain([Arc::new(rest)]).chain(side).collect();
            let share = whole_share * share;
            self.progress.swept -=
                share * (plan.share_before(task.stage) - plan.share_before(stage));
            task.share -= share;
            self.backlog.push(Task { stage, stack, share, meeting: task.meeting });
        }
        Ok(())
    }
}

/// The work of a stage in which each state takes every move.
fn most_work(states: usize, moves: usize) -> u64 {
    (states as u64).saturating_mul(moves as u64 * STATE_WORK)
}
