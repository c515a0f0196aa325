//! The record of what a run did.

/// What a run did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    nodes: u64,
    methods: Vec<&'static str>,
    group_order: Option<u64>,
}

impl Stats {
    /// Branches tried by a search, and states visited by a sweep. Forced options are not counted.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The names of the methods that ran, such as `links`, `bitset` or `sweep`, for people to read.
    pub fn methods(&self) -> &[&'static str] {
        &self.methods
    }

    /// After a run [up to symmetry](crate::Search::up_to_symmetry), how many symmetries it applied,
    /// the identity included. If that is 1, the answer is the plain one. It is `None` after other
    /// runs, and may be where there is no solution.
    pub fn group_order(&self) -> Option<u64> {
        self.group_order
    }
}

/// A modeler with methods of its own records their work with these.
impl Stats {
    /// Adds a name to the [`methods`](Self::methods), unless it is there already.
    pub fn note(&mut self, method: &'static str) {
        if !self.methods.contains(&method) {
            self.methods.push(method);
        }
    }

    /// Sets the [`group_order`](Self::group_order).
    pub fn note_group(&mut self, order: u64) {
        self.group_order = Some(order);
    }

    /// Adds to the [`nodes`](Self::nodes).
    pub fn add_nodes(&mut self, nodes: u64) {
        self.nodes = self.nodes.saturating_add(nodes);
    }

    /// Adds the nodes and methods of a part of this run, and takes its group order if it has one.
    pub fn absorb(&mut self, other: &Self) {
        other.methods.iter().for_each(|method| self.note(method));
        self.add_nodes(other.nodes);
        self.group_order = other.group_order.or(self.group_order);
    }
}
