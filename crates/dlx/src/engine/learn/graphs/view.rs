//! One graph under a part of the trail, and a breadth-first *flood* that costs only what it visits.

use crate::instance::{Graph, Literal};

/// As a limit on a flood, no limit.
pub(super) const ALL: usize = usize::MAX;

/// The value of a vertex. A point of an acyclic graph is always taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::engine::learn) enum Value {
    Left,
    Open,
    Taken,
}

pub(in crate::engine::learn) struct View {
    pub graph: Graph,
    pub values: Vec<Value>,
    /// The taken vertices, earliest first.
    pub taken: Vec<u32>,
    /// The vertices that were settled since the last probes, and how many since the last pass.
    pub changed: Vec<u32>,
    pub changes: usize,
    /// The vertices that the last flood entered, nearest first, and the open and left ones around them.
    pub inside: Vec<u32>,
    pub exits: Vec<u32>,
    pub walls: Vec<u32>,
    /// For each vertex, the last flood that met it and from where, and the last probe that entered it.
    pub visits: Vec<(u64, u32)>,
    pub probed: Vec<u64>,
    pub floods: u64,
    pub work: u64,
}

impl View {
    pub fn new(graph: &Graph) -> Self {
        let (graph, mut values) = (graph.clone(), vec![Value::Open; graph.options.len()]);
        values.resize(graph.neighbours.len(), Value::Taken);
        let (visits, probed) = (vec![(0, 0); values.len()], vec![0; values.len()]);
        let (taken, changed, changes, inside, exits, walls, floods, work) = Default::default();
        Self {
            graph,
            values,
            taken,
            changed,
            changes,
            inside,
            exits,
            walls,
            visits,
            probed,
            floods,
            work,
        }
    }

    pub fn value(&self, vertex: u32) -> Value {
        self.values[vertex as usize]
    }

    pub fn literal(&self, vertex: u32, is_taken: bool) -> Literal {
        Literal::new(self.graph.options[vertex as usize] as usize, is_taken)
    }

    pub fn settle(&mut self, vertex: u32, is_taken: bool) {
        self.values[vertex as usize] = if is_taken { Value::Taken } else { Value::Left };
        self.taken.extend(is_taken.then_some(vertex));
        self.changed.push(vertex);
        (self.changes, self.work) = (self.changes + 1, self.work + 30);
    }

    /// Undoes `settle`. The latest vertices may be reopened in any order.
    pub fn reopen(&mut self, vertex: u32) {
        self.taken.truncate(self.taken.len() - usize::from(self.value(vertex) == Value::Taken));
        self.values[vertex as usize] = Value::Open;
        self.changed.pop();
    }

    /// Floods from `start` over the vertices whose value is `least` or more. Returns true if it runs out
    /// of those, and false as soon as it has more than `most` of them, or than `most_exits` exits.
    pub fn flood(&mut self, start: u32, least: Value, most: usize, most_exits: usize) -> bool {
        [&mut self.inside, &mut self.exits, &mut self.walls].into_iter().for_each(Vec::clear);
        (self.floods, self.visits[start as usize]) = (self.floods + 1, (self.floods + 1, start));
        self.inside.push(start);
        let mut done = 0;
        while self.inside.len() <= most && self.exits.len() <= most_exits {
            let Some(&vertex) = self.inside.get(done) else { return true };
            (done, self.work) = (done + 1, self.work + 25);
            for &next in self.graph.neighbours.get(vertex) {
                if !self.has_met(next) {
                    self.visits[next as usize] = (self.floods, vertex);
                    match self.value(next) {
                        Value::Left => self.walls.push(next),
                        value if value < least => self.exits.push(next),
                        _ => self.inside.push(next),
                    }
                }
            }
        }
        false
    }

    pub fn has_met(&self, vertex: u32) -> bool {
        self.visits[vertex as usize].0 == self.floods
    }
}
