//! The open nodes of the search.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::domain::{Domain, State};

#[derive(Clone, Default)]
pub(super) struct Node {
    pub domain: Domain,
    /// The branches from the root down.
    pub decisions: Vec<(u32, State)>,
    /// What the node's solutions cost at least. The bound is exact.
    pub bound: i128,
    /// The node's share of the tree.
    pub share: f64,
}

/// Nodes come back least bound first, and among those newest first. Those that were stacked come
/// before all others, which is depth-first search, and needs little memory.
#[derive(Default)]
pub(super) struct OpenNodes {
    sorted: BTreeMap<(i128, Reverse<u64>), Node>,
    stacked: Vec<Node>,
    pushes: u64,
}

impl OpenNodes {
    pub fn len(&self) -> usize {
        self.sorted.len() + self.stacked.len()
    }

    pub fn push(&mut self, node: Node, is_stacked: bool) {
        self.pushes += 1;
        if is_stacked {
            self.stacked.push(node);
        } else {
            self.sorted.insert((node.bound, Reverse(self.pushes)), node);
        }
    }

    pub fn pop(&mut self) -> Option<Node> {
        self.stacked.pop().or_else(|| Some(self.sorted.pop_first()?.1))
    }

    /// Removes a sorted node whose bound is above `limit`, if there is one.
    pub fn pop_above(&mut self, limit: i128) -> Option<Node> {
        Some(self.sorted.last_entry().filter(|last| last.key().0 > limit)?.remove())
    }

    pub fn least_bound(&self) -> i128 {
        // Each stacked node descends from the parent of the one before it.
        let firsts = self.stacked.first().into_iter().chain(self.sorted.values().next());
        firsts.map(|node| node.bound).min().unwrap_or(i128::MAX)
    }
}
