//! The parts of a sweep that wait their turn, as their table has outgrown the memory.
//!
//! The result is linear in each table, so its parts can be swept one after the other and added. They
//! meet to be added as soon as the table is narrow again, or every later cut would multiply this one.

use std::sync::Arc;

use super::table::Table;
use crate::engine::sweep::plan::Plan;

/// Parts meet where their table has this many bits fewer, so that the sum is likely to fit.
const NARROWING: u32 = 2;

/// A part of a sweep, which goes on from some tables.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Task {
    pub stage: usize,
    /// Tasks share the tables below the one that was cut.
    pub stack: Vec<Arc<Table>>,
    /// This part's share of the work of the stages that it goes through.
    pub share: f64,
    /// The place in the backlog of the task that goes on with the sum of this part and the others.
    pub meeting: Option<usize>,
}

/// The last task is the next. A meeting lies below its parts, and has no tables until one arrives.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Backlog(pub Vec<Task>);

impl Task {
    pub fn pop(&mut self) -> Table {
        self.stack.pop().map(Arc::unwrap_or_clone).unwrap_or_default()
    }

    pub fn bytes(&self) -> u64 {
        self.stack.iter().map(|table| table.bytes() / Arc::strong_count(table) as u64).sum()
    }
}

impl Backlog {
    /// A whole pass, which is this share of the sweep.
    pub fn new(share: f64) -> Self {
        Self(vec![Task { share, ..Task::default() }])
    }

    pub fn pop(&mut self) -> Option<Task> {
        self.0.pop()
    }

    pub fn push(&mut self, task: Task) {
        self.0.push(task);
    }

    pub fn next(&self) -> Option<&Task> {
        self.0.last()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&self) -> u64 {
        self.0.iter().map(Task::bytes).sum()
    }

    pub fn meeting_of(&mut self, task: &Task) -> Option<&mut Task> {
        self.0.get_mut(task.meeting?)
    }

    /// The stage before which a task must stop.
    pub fn end_of(&self, task: &Task, plan: &Plan) -> usize {
        task.meeting.map_or(plan.stages.len(), |meeting| self.0[meeting].stage)
    }

    /// Gives a task a meeting for the parts of the table of stage `cut`, unless it has an earlier one.
    /// There, the tables below are the same for all the parts.
    pub fn arrange_meeting(&mut self, task: &mut Task, cut: usize, plan: &Plan) {
        let end = self.end_of(task, plan);
        // A side table ends just before the join that takes it in.
        let later = |&stage: &usize| Some(plan.stages.get(stage)?.next.unwrap_or(stage + 1));
        let mut ancestors =
            std::iter::successors(Some(cut), later).take_while(|stage| stage + 1 < end);
        if let Some(narrow) =
            ancestors.find(|&at| plan.stages[at].bits + NARROWING <= plan.stages[cut].bits)
        {
            let meeting = task.meeting.replace(self.0.len());
            self.0.push(Task { stage: narrow + 1, meeting, ..Task::default() });
        }
    }
}
