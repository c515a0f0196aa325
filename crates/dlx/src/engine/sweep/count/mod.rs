//! Runs a plan on a stack of tables.

mod backlog;
mod block;
mod gauge;
mod layer;
mod progress;
mod table;
mod worker;

use std::rc::Rc;

use super::Halt;
use super::circuit::{Circuit, Gate};
use super::plan::{Action, Plan, Stage};
use super::values::Values;
use crate::base::{Polynomial, StopReason};
use crate::engine::Run;
use backlog::{Backlog, Task};
use block::{Block, Leftover};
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

struct Sweeper<'a> {
    plan: &'a Plan,
    gauge: Gauge,
    worker: Worker,
    threads: usize,
    memory: u64,
    piece_bytes: u64,
    least_budget: u64,
    backlog: Backlog,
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
        backlog: Backlog::new(),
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
        while let Some(mut task) = self.backlog.pop() {
            let mut table = task.pop();
            while task.stage < self.plan.stages.len()
                && (task.stage == 0 || !table.pieces.is_empty())
            {
                let (first, share) = (task.stage, task.share);
                table = self.advance(&mut task, table)?;
                self.report_progress(share, first, task.stage);
                table = self.meet(&mut task, table)?;
            }
            self.report_progress(task.share, task.stage, usize::MAX);
            for piece in &table.pieces {
                (0..piece.len()).for_each(|state| total.add(&piece.values.polynomial(state)));
            }
        }
        Ok(total)
    }

    /// At its meeting, adds a task's table to those of its fellows. Returns what it must still sweep.
    fn meet(&mut self, task: &mut Task, table: Table) -> Result<Table, Halt> {
        if task.meeting.is_none() || task.stage < self.backlog.end_of(task, self.plan) {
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
        meeting.stack.extend(task.stack.drain(..).chain([Rc::new(sum)]));
        meeting.share = std::mem::take(&mut task.share);
        Ok(Table::default())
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
        let held = self.backlog.bytes()
            + task.bytes()
            + self.circuit.as_ref().map_or(0, |circuit| circuit.bytes())
            + side_bytes;
        if held >= self.memory {
            return Err(StopReason::MemoryLimit);
        }
        // While parts wait, some memory is kept for the many small ones that a tight sweep leaves.
        let reserve = if self.backlog.is_empty() { 0 } else { self.memory / 8 };
        // A table, its copy in new pieces and its successor can be alive at once.
        Ok(self.memory.saturating_sub(held + reserve) / 3)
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
        let stays_apart = |stage: &&Stage| {
            matches!(stage.action, Action::Step(_))
                && table.partition.as_ref().is_some_and(|bits| are_disjoint(bits, &stage.touched))
        };
        let longest = if count > 1 { self.longest_block } else { 1 };
        let later = &plan.stages[first + 1..self.backlog.end_of(task, plan).min(first + longest)];
        let end = first + 1 + later.iter().take_while(stays_apart).count();
        self.gauge.allow(plan, (first, end), || table.pieces[0][0].values.mean());

        let block = Block { plan, stages: first..end, operator, states, room, gauge: &self.gauge };
        let (table, leftovers) = block.sweep(table, threads, &mut self.worker)?;
        self.longest_block = match table.len() {
            grown if grown > 2 * states => (end - first).div_ceil(2),
            _ => self.longest_block.max(2 * (end - first)),
        };
        task.stage = end;
        if !leftovers.is_empty() {
            self.defer(task, leftovers, side.map(|(side, _)| (first, side)))?;
        }
        Ok(table)
    }

    /// Makes a task of each part of a table that its block had no room for. A join has its stage
    /// and its side table.
    fn defer(
        &mut self,
        task: &mut Task,
        leftovers: Vec<Leftover<Table>>,
        join: Option<(usize, &Rc<Table>)>,
    ) -> Result<(), StopReason> {
        if self.circuit.is_some() {
            return Err(StopReason::MemoryLimit);
        }
        self.is_split = true;
        if self.gauge.budget < u64::MAX {
            self.gauge.budget = (self.gauge.budget / 2).max(self.least_budget);
        }
        let (plan, whole_share) = (self.plan, task.share);
        self.backlog.arrange_meeting(task, task.stage - 1, plan);
        for (stage, rest, share) in leftovers {
            let side = join.filter(|&(at, _)| at == stage).map(|(_, side)| Rc::clone(side));
            let stack = task.stack.iter().cloned().chain([Rc::new(rest)]).chain(side).collect();
            let share = whole_share * share;
            self.progress.swept -=
                share * (plan.share_before(task.stage) - plan.share_before(stage));
            task.share -= share;
            self.backlog.push(Task { stage, stack, share, meeting: task.meeting });
        }
        Ok(())
    }
}
