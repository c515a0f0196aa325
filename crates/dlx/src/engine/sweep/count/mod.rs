//! Runs a plan on a stack of tables.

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
use std::sync::{Arc, atomic::Ordering::Relaxed};

use super::circuit::Circuit;
use super::plan::{Action, Plan, Stage, Step};
use super::values::Values;
use crate::base::{Polynomial, Report, StopReason};
use crate::engine::{Forecast, Lease, Run};
use block::Block;
use forecast::{History, STATE_WORK};
use gauge::Gauge;
use layer::Layer;
use passes::Passes;
pub(crate) use paused::PausedSweep;
use progress::Progress;
use table::Table;
use worker::{Operator, Worker};

/// A sweep can be stored only between blocks, so each sweeps about this many states at most.
const MOST_BLOCK_STATES: usize = 1 << 30;
/// A table and its copy in new pieces are alive at once, and the allocator cannot reuse all that they free.
/// So a new table may take this many fifths of the memory that the others leave.
const ROOM_FIFTHS: u64 = 2;
/// A sweep is taken to have the work of at least this many stages like the one that waits.
const STAGES_LIKE_NEXT: f64 = 4.0;

/// A sweep under way. It pauses between blocks of stages.
#[derive(Default)]
pub(crate) struct Sweep {
    pub plan: Arc<Plan>,
    passes: Passes,
    gauge: Gauge,
    worker: Worker,
    lease: Lease,
    /// The most stages in the next block. Blocks are short while a table grows quickly.
    longest_block: usize,
    /// The work of a stage that waits until that much is allowed.
    waiting_work: u64,
    /// The most limbs that the numbers of a table have had.
    limbs: usize,
    history: History,
    progress: Progress,
    /// The counts of the [shorter strips](super::slices) that have not been fetched.
    pub readings: VecDeque<Polynomial>,
    /// Where the transitions and the tables are kept, if they are.
    circuit: Option<Circuit>,
}

impl Sweep {
    /// Only the sweep of a matrix without weights can keep a circuit.
    pub fn new(plan: Arc<Plan>, keeps_circuit: bool) -> Self {
        let mut worker = Worker::default();
        worker.recorded = keeps_circuit.then(Vec::new);
        Self {
            circuit: keeps_circuit.then(|| Circuit::new(&plan)),
            plan,
            worker,
            ..Self::default()
        }
    }

    pub fn work_done(&self) -> u64 {
        self.gauge.work()
    }

    pub fn is_finished(&self) -> bool {
        self.passes.results.len() == self.passes.count()
    }

    /// Notes the sweep among the run's methods.
    pub fn note(&self, run: &mut Run) {
        run.note("sweep");
        self.plan.outline.tree_work.inspect(|_| run.note("tree"));
        self.gauge.has_replayed.load(Relaxed).then(|| run.note("replay"));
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
        let piece = self.passes.stack.last().and_then(|table| table.pieces.first());
        let mean_value = piece.map_or(1.0, |piece| piece.values.mean());
        let so_far = (self.work_done() as f64, self.passes.share_done(&self.plan));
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
        while !self.is_finished() && self.work_done().saturating_add(self.waiting_work) < until {
            // The end of a turn must not shorten the blocks of a sweep that has done far more than that turn.
            self.advance_block((until - self.work_done()).max(self.work_done() / 2), run)?;
        }
        Ok(())
    }

    /// Sweeps one block. If the memory is too small for its numbers, the sweep starts again with residues.
    fn advance_block(&mut self, allowed: u64, run: &mut Run) -> Result<(), StopReason> {
        self.lease = Lease::default();
        self.gauge.resume(run);
        let outcome = self.take_block(allowed, run);
        self.gauge.pause(run);
        self.lease = run.memory.lease(self.held_bytes() + self.worker.bytes());
        // Neither a circuit nor the readings of a strip can be joined from residues.
        let wants_total = self.circuit.is_none() && self.plan.outline.item_slices.is_empty();
        if outcome == Err(StopReason::MemoryLimit) && wants_total {
            self.passes =
                self.passes.shorter(self.limbs, &self.plan).ok_or(StopReason::MemoryLimit)?;
            (self.history, self.progress, self.longest_block) = Default::default();
            run.limits.report(Report::Start);
            return Ok(());
        }
        outcome
    }

    fn held_bytes(&self) -> u64 {
        self.plan.bytes + self.passes.bytes() + self.circuit.as_ref().map_or(0, Circuit::bytes)
    }

    fn take_block(&mut self, allowed: u64, run: &Run) -> Result<(), StopReason> {
        let (first, work_before) = (self.passes.stage, self.work_done());
        let table = self.passes.stack.pop().unwrap_or_default();
        let (states, table) = (table.len(), self.take_stages(table, allowed, run)?);
        if self.passes.stage > first {
            let work = self.work_done() - work_before;
            self.history.record(first..self.passes.stage, work, (states, table.len()));
        }
        if self.passes.stage < self.plan.stages.len() && !table.pieces.is_empty() {
            self.passes.stack.push(table);
        } else {
            self.passes.results.push(table.total());
            (self.passes.stage, self.passes.stack, self.longest_block) = Default::default();
        }
        self.progress.report(self.passes.share_done(&self.plan), &self.plan, &self.gauge);
        Ok(())
    }

    /// Takes the top table through one stage or more. A stage can multiply the work at a stroke, so one
    /// that needs more than is `allowed` leaves the table as it is.
    fn take_stages(&mut self, table: Table, allowed: u64, run: &Run) -> Result<Table, StopReason> {
        let plan = &*Arc::clone(&self.plan);
        let table = match &plan.stages[self.passes.stage].action {
            Action::Start => {
                self.passes.stack.push(table);
                self.passes.stage += 1;
                Table::whole(Layer::start(plan.key_words))
            }
            Action::Step(step) => {
                let operator = Operator::Step(step);
                if self.must_wait(&table, operator, step.terms.len(), allowed) {
                    return Ok(table);
                }
                self.sweep_block(table, (operator, 0), allowed, run)?
            }
            Action::Read(step) => {
                let mut copy = table.clone();
                for piece in &mut copy.pieces {
                    let reading = (Operator::Step(step), &(0..usize::MAX));
                    self.worker.advance(piece, reading, u64::MAX, &self.gauge)?;
                }
                self.readings.push_back(copy.total());
                self.passes.stage += 1;
                table
            }
            Action::Join(join) => {
                let side = Layer::concatenated(table.pieces).expect("an empty table ends its pass");
                let (trie, spine) =
                    (join.index(&side.keys), self.passes.stack.pop().unwrap_or_default());
                let operator = Operator::Join(&trie, &side.values);
                if self.must_wait(&spine, operator, side.len(), allowed) {
                    self.passes.stack.push(spine);
                    return Ok(Table::whole(side));
                }
                self.sweep_block(spine, (operator, side.bytes() + trie.bytes()), allowed, run)?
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

    /// Sweeps as many stages as leave the table's pieces apart. A join's side table takes `side_bytes`.
    fn sweep_block(
        &mut self,
        table: Table,
        (operator, side_bytes): (Operator, u64),
        allowed: u64,
        run: &Run,
    ) -> Result<Table, StopReason> {
        let (plan, first, states) = (&*self.plan, self.passes.stage, table.len());
        let spare = run.spare_memory().checked_sub(self.held_bytes() + side_bytes);
        let room = spare.ok_or(StopReason::MemoryLimit)? / 5 * ROOM_FIFTHS;
        let is_short = |step: &Step| most_work(states, step.terms.len()) < allowed;
        let is_short_step = |of: &&Stage| matches!(&of.action, Action::Step(of) if is_short(of));
        let later = self.longest_block.saturating_sub(1).min(MOST_BLOCK_STATES / states);
        let later = plan.stages[first + 1..].iter().take(later).take_while(is_short_step).count();
        let (stages, modulus) = (first..first + 1 + later, self.passes.modulus());
        let mut block = Block { plan, stages, operator, room, modulus, gauge: &self.gauge, run };
        let table = block.sweep(table, &mut self.worker)?;
        self.longest_block = match table.len() {
            grown if grown > 2 * states => block.stages.len().div_ceil(2),
            _ => self.longest_block.max(2 * block.stages.len()),
        };
        self.passes.stage = block.stages.end;
        self.limbs =
            table.pieces.iter().map(|of| of.values.shape.limbs).fold(self.limbs, usize::max);
        Ok(table)
    }
}

/// The work of a stage in which each state takes every move.
fn most_work(states: usize, moves: usize) -> u64 {
    (states as u64).saturating_mul(moves as u64 * STATE_WORK)
}
