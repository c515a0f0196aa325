//! Runs a plan on a stack of tables.
//!
//! The result is linear in each table. So when one outgrows its memory, some of its states are set
//! aside as a task of their own, and the results are added: slower, but as exact.

mod block;
mod gauge;
mod layer;
mod progress;
mod table;
mod worker;

use std::rc::Rc;

use super::Halt;
use super::circuit::{Circuit, Gate};
use super::plan::{Action, Plan};
use super::values::Values;
use crate::base::{Polynomial, StopReason};
use crate::engine::Run;
use block::Block;
use gauge::Gauge;
use layer::Layer;
use progress::Progress;
use table::{Table, are_disjoint};
use worker::{Operator, Worker};

/// A piece, the one that follows it and their index fit in a core's own cache.
const PIECE_BYTES: u64 = 160 << 10;
/// Dealing states out to more pieces than this would miss the caches.
const MOST_PIECES: u64 = 1024;
/// Each cut means work done twice, so it halves the budget, down to this share.
const LEAST_BUDGET_DIVISOR: u64 = 64;

/// The part of a sweep that goes on from some tables.
struct Task {
    stage: usize,
    /// Tasks share the tables below the one that was cut.
    stack: Vec<Rc<Table>>,
    /// Its share of the work of its stages.
    share: f64,
}

struct Sweeper<'a> {
    plan: &'a Plan,
    gauge: Gauge,
    worker: Worker,
    threads: usize,
    memory: u64,
    piece_bytes: u64,
    least_budget: u64,
    deferred: Vec<Task>,
    is_split: bool,
    /// The most stages in the next block. Blocks are short while a table grows quickly.
    longest_block: usize,
    progress: Progress,
    /// Where the transitions and the tables are kept, if they are.
    circuit: Option<&'a mut Circuit>,
}

/// The polynomial of the solutions. Gives up early if it is heading for more than `budget`.
pub(super) fn sweep(
    plan: &Plan,
    budget: u64,
    circuit: Option<&mut Circuit>,
    run: &mut Run,
) -> Result<Polynomial, Halt> {
    let (memory, threads) =
        (run.limits.memory_bytes().saturating_sub(plan.bytes()), run.limits.thread_count());
    let mut worker = Worker::new(plan.key_words);
    worker.recorded = circuit.is_some().then(Vec::new);
    let mut sweeper = Sweeper {
        plan,
        gauge: Gauge::new(budget, run),
        worker,
        threads,
        memory,
        piece_bytes: if run.tuning.eager { 40 } else { PIECE_BYTES },
        least_budget: budget / LEAST_BUDGET_DIVISOR,
        deferred: vec![Task { stage: 0, stack: vec![Rc::default()], share: 1.0 }],
        is_split: false,
        longest_block: 1,
        progress: Progress::default(),
        circuit,
    };
    let outcome = sweeper.finish_tasks();
    run.add_nodes(sweeper.gauge.nodes());
    if sweeper.is_split {
        run.note("split tables");
    }
    outcome
}

impl Sweeper<'_> {
    fn finish_tasks(&mut self) -> Result<Polynomial, Halt> {
        let mut total = Polynomial::default();
        while let Some(mut task) = self.deferred.pop() {
            let mut table = task.pop();
            while task.stage < self.plan.stages.len()
                && (task.stage == 0 || !table.pieces.is_empty())
            {
                let (first, share) = (task.stage, task.share);
                table = self.advance(&mut task, table)?;
                self.report_progress(share, first, task.stage);
            }
            self.report_progress(task.share, task.stage, usize::MAX);
            for piece in &table.pieces {
                (0..piece.len()).for_each(|state| total.add(&piece.values.polynomial(state)));
            }
        }
        Ok(total)
    }

    fn report_progress(&mut self, share: f64, first: usize, end: usize) {
        self.progress.swept +=
            share * (self.plan.share_before(end) - self.plan.share_before(first));
        self.progress.report(self.plan, &self.gauge, self.is_split);
    }

    /// Takes the task's top table through one stage or more.
    fn advance(&mut self, task: &mut Task, table: Table) -> Result<Table, Halt> {
        let (plan, first) = (self.plan, task.stage);
        let table = match &plan.stages[first].action {
            Action::Start => {
                task.stack.push(Rc::new(table));
                task.stage += 1;
                Table::whole(Layer::start(plan.key_words))
            }
            Action::Step(step) => self.sweep_block(task, table, Operator::Step(step), None)?,
            Action::Join(join) => {
                let Some(side) = Layer::concatenated(table.pieces) else {
                    return Ok(Table::default());
                };
                let (spine, trie_bytes) = (task.pop(), join.trie_bytes(side.len()));
                let side = Rc::new(Table::whole(side));
                let Layer { keys, values, .. } = &side.pieces[0];
                let operator = Operator::Join(&join.index(keys), values);
                self.sweep_block(task, spine, operator, Some((&side, trie_bytes)))?
            }
        };
        if let Some(circuit) = &mut self.circuit {
            let transitions =
                self.worker.recorded.as_mut().map(|kept| kept.split_off(0)).unwrap_or_default();
            let ways =
                table.pieces.first().map_or(Values::zeros(0, 0..1), |piece| piece.values.clone());
            circuit.push(Gate::new(&plan.stages[first], transitions, ways));
        }
        Ok(table)
    }

    /// The memory that one new table may take.
    fn room(&self, task: &Task, side_bytes: u64) -> Result<u64, StopReason> {
        let tables = self.deferred.iter().chain([task]).flat_map(|task| &task.stack);
        let held = tables.map(|table| table.bytes() / Rc::strong_count(table) as u64).sum::<u64>()
            + self.circuit.as_ref().map_or(0, |circuit| circuit.bytes())
            + side_bytes;
        if held >= self.memory {
            return Err(StopReason::MemoryLimit);
        }
        // A table, its copy in new pieces and its successor can be alive at once. Once a table has
        // been split, half the memory is kept for the states that wait.
        Ok(if self.is_split { self.memory / 2 } else { self.memory }.saturating_sub(held) / 3)
    }

    /// Sweeps as many stages as leave the table's partition alone. A join has its side table, and
    /// the size of that table's trie.
    fn sweep_block(
        &mut self,
        task: &mut Task,
        table: Table,
        operator: Operator,
        side: Option<(&Rc<Table>, u64)>,
    ) -> Result<Table, Halt> {
        let (plan, first, states) = (self.plan, task.stage, table.len());
        let room =
            self.room(task, side.map_or(0, |(side, trie_bytes)| side.bytes() + trie_bytes))?;
        let fan_out = if let Operator::Join(side, _) = operator { side.fan_out as u64 } else { 1 };
        let piece_bytes = self.piece_bytes.min(room / 32).max(self.piece_bytes / 16);
        let count = match (table.bytes() * fan_out / piece_bytes).min(states as u64) {
            ..3 => 1,
            _ if self.circuit.is_some() => 1,
            count => count.min(MOST_PIECES) as usize,
        };
        let threads = self.threads.min(count.div_ceil(2));
        let table = table.partitioned(count, plan, first, (threads, &self.gauge.limits))?;
        let stays_apart = |stage: &&super::plan::Stage| {
            matches!(stage.action, Action::Step(_))
                && table.partition.as_ref().is_some_and(|bits| are_disjoint(bits, &stage.touched))
        };
        let later = plan.stages[first + 1..].iter().take(if count > 1 {
            self.longest_block - 1
        } else {
            0
        });
        let end = first + 1 + later.take_while(stays_apart).count();
        self.gauge.allow(plan, (first, end), || table.pieces[0][0].values.mean());

        let block = Block { plan, stages: first..end, operator, states, room, gauge: &self.gauge };
        let (table, leftovers) = block.sweep(table, threads, &mut self.worker)?;
        self.longest_block = match table.len() {
            grown if grown > 2 * states => (end - first).div_ceil(2),
            _ => self.longest_block.max(2 * (end - first)),
        };
        let whole_share = task.share;
        for (stage, rest, share) in leftovers {
            if self.circuit.is_some() {
                return Err(StopReason::MemoryLimit.into());
            }
            self.is_split = true;
            if self.gauge.budget < u64::MAX {
                self.gauge.budget = (self.gauge.budget / 2).max(self.least_budget);
            }
            let side = side.filter(|_| stage == first).map(|(side, _)| Rc::clone(side));
            let stack = task.stack.iter().cloned().chain([Rc::new(rest)]).chain(side).collect();
            self.progress.swept -=
                whole_share * share * (plan.share_before(end) - plan.share_before(stage));
            task.share -= whole_share * share;
            self.deferred.push(Task { stage, stack, share: whole_share * share });
        }
        task.stage = end;
        Ok(table)
    }
}

impl Task {
    fn pop(&mut self) -> Table {
        self.stack.pop().map(Rc::unwrap_or_clone).unwrap_or_default()
    }
}
