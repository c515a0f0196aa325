//! A bipartite matrix as a flow network, with a flow that may leave nodes out of balance.

use std::ops::Range;

use crate::base::DisjointSets;
use crate::matrix::{Bounds, Matrix, PLAIN};

/// One direction of an edge.
#[derive(Clone, Copy, Default)]
pub(super) struct Arc {
    pub head: u32,
    /// The other direction.
    pub twin: u32,
    /// How much more it can carry.
    pub room: u32,
}

pub(super) struct Network {
    /// The arcs that leave node `n` are `arcs[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    pub arcs: Vec<Arc>,
    /// For each arc; empty if there are none.
    costs: Vec<i128>,
    /// For each option, the arc that carries a unit when it is taken.
    pub option_arcs: Vec<u32>,
    /// For each node, what flows in less what flows out.
    pub excess: Vec<i64>,
    pub potentials: Vec<i128>,
}

impl Network {
    pub fn new(matrix: &Matrix, costs: &[i128]) -> Option<Self> {
        let is_left = sides(matrix)?;
        let hub = matrix.item_count() as u32;
        let ends = |option| {
            let mut ends = [hub, hub];
            for entry in matrix.entries(option) {
                ends[usize::from(!is_left[entry.item as usize])] = entry.item;
            }
            ends
        };
        let mut edges: Vec<_> = matrix.options().map(|option| (ends(option), 1)).collect();
        let mut excess = vec![0; hub as usize + 1];
        for item in matrix.items() {
            let Bounds { least, most } = matrix.bounds(item);
            let [tail, head] = if is_left[item as usize] { [hub, item] } else { [item, hub] };
            excess[tail as usize] -= i64::from(least);
            excess[head as usize] += i64::from(least);
            edges.extend((least < most).then_some(([tail, head], most - least)));
        }
        // Each entry starts as the end of its node's arcs, and moves down as they are placed.
        let mut starts = vec![0u32; excess.len() + 1];
        edges.iter().flat_map(|(ends, _)| ends).for_each(|&node| starts[node as usize] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut network = Self {
            arcs: vec![Arc::default(); 2 * edges.len()],
            costs: vec![0; if costs.is_empty() { 0 } else { 2 * edges.len() }],
            option_arcs: Vec::with_capacity(edges.len()),
            potentials: vec![0; excess.len()],
            starts,
            excess,
        };
        for (edge, ([tail, head], room)) in edges.into_iter().enumerate() {
            let [forward, backward] = [tail, head].map(|node| {
                network.starts[node as usize] -= 1;
                network.starts[node as usize]
            });
            network.arcs[forward as usize] = Arc { head, twin: backward, room };
            network.arcs[backward as usize] = Arc { head: tail, twin: forward, room: 0 };
            network.option_arcs.push(forward);
            if let Some(&cost) = costs.get(edge) {
                (network.costs[forward as usize], network.costs[backward as usize]) = (cost, -cost);
            }
        }
        network.option_arcs.truncate(matrix.option_count());
        if !costs.is_empty() {
            network.remove_negative_arcs(&is_left);
        }
        Some(network)
    }

    /// Prices each right item at its cheapest option, and fills the arcs that are negative even so.
    fn remove_negative_arcs(&mut self, is_left: &[bool]) {
        for node in (0..is_left.len()).filter(|&node| !is_left[node]) {
            let incoming = self.leaving(node as u32).filter(|&arc| self.arcs[arc].room == 0);
            self.potentials[node] = incoming.map(|arc| -self.cost(arc)).min().unwrap_or(0);
        }
        for node in 0..self.node_count() as u32 {
            for arc in self.leaving(node) {
                if self.arcs[arc].room > 0 && self.reduced_cost(node, arc) < 0 {
                    self.push(node, arc, self.arcs[arc].room);
                }
            }
        }
    }

    pub fn node_count(&self) -> usize {
        self.excess.len()
    }

    pub fn leaving(&self, node: u32) -> Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }

    pub fn twin(&self, arc: usize) -> usize {
        self.arcs[arc].twin as usize
    }

    pub fn tail(&self, arc: usize) -> u32 {
        self.arcs[self.twin(arc)].head
    }

    pub fn cost(&self, arc: usize) -> i128 {
        self.costs.get(arc).copied().unwrap_or(0)
    }

    pub fn reduced_cost(&self, tail: u32, arc: usize) -> i128 {
        let head = self.arcs[arc].head;
        self.cost(arc) + self.potentials[tail as usize] - self.potentials[head as usize]
    }

    /// Whether flow along the arc, or against it, keeps the flow cheapest.
    pub fn is_tight(&self, tail: u32, arc: usize) -> bool {
        self.costs.is_empty() || self.reduced_cost(tail, arc) == 0
    }

    pub fn push(&mut self, tail: u32, arc: usize, amount: u32) {
        let Arc { head, twin, .. } = self.arcs[arc];
        self.arcs[arc].room -= amount;
        self.arcs[twin as usize].room += amount;
        self.excess[tail as usize] -= i64::from(amount);
        self.excess[head as usize] += i64::from(amount);
    }

    /// The work of a visit to a node, which in a large network misses the cache.
    pub fn visit_work(&self) -> u64 {
        if self.arcs.len() < 1 << 18 { 25 } else { 60 }
    }
}

/// For each item, whether it is on the left; `None` unless the matrix is a bipartite graph.
fn sides(matrix: &Matrix) -> Option<Vec<bool>> {
    let is_edge = |option| {
        let entries = matrix.entries(option);
        entries.len() <= 2 && entries.iter().all(|entry| entry.colour == PLAIN)
    };
    // Arcs are numbered in 32 bits.
    if matrix.size() >= 1 << 30 || !matrix.options().all(is_edge) {
        return None;
    }
    // Member `2 * item` says that the item is on the left, and the next one that it is not.
    let mut claims = DisjointSets::new(2 * matrix.item_count());
    for option in matrix.options() {
        if let [a, b] = matrix.entries(option) {
            claims.join(2 * a.item, 2 * b.item + 1);
            claims.join(2 * a.item + 1, 2 * b.item);
        }
    }
    let side = |item| {
        let (left, right) = (claims.leader(2 * item), claims.leader(2 * item + 1));
        (left != right).then_some(left < right)
    };
    matrix.items().map(side).collect()
}
