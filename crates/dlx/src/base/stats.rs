//! The record of what a run did.

/// What a run did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    nodes: u64,
    methods: Vec<&'static str>,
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
}

/// The project's other crates record their work here too. This is not part of the supported API.
#[doc(hidden)]
impl Stats {
    pub fn note(&mut self, method: &'static str) {
        if !self.methods.contains(&method) {
            self.methods.push(method);
        }
    }

    pub fn add_nodes(&mut self, nodes: u64) {
        self.nodes = self.nodes.saturating_add(nodes);
    }

    pub fn absorb(&mut self, other: &Self) {
        other.methods.iter().for_each(|method| self.note(method));
        self.add_nodes(other.nodes);
    }
}
