//! A bipartite matrix as a flow network, with a flow that may leave nodes out of balance.

use std::ops::Range;

use crate::base::{DisjointSets, Lists};
use crate::instance::{Bounds, Matrix, PLAIN};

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
        let neighbours = later_neighbours(matrix)?;
        let is_left = sides(&neighbours)?;
        let hub = matrix.item_count() as u32;
        let mut excess = vec![0; hub as usize + 1];
        let mut starts = vec![0u32; excess.len() + 1];
        // Calls `visit` with each edge's ends, capacity and option.
        let edges = |visit: &mut dyn FnMut([u32; 2], u32, Option<u32>)| {
            for node in (0..=hub).rev() {
                let from_left =
                    |[a, b]: [u32; 2]| if is_left[node as usize] { [a, b] } else { [b, a] };
                if let Some(Bounds { least, most }) = (node < hub).then(|| matrix.bounds(node))
                    && least < most
                {
                    visit(from_left([hub, node]), most - least, None);
                }
                for &(other, option) in neighbours.get(node).iter().rev() {
                    visit(from_left([node, other]), 1, Some(option));
                }
            }
        };
        for item in matrix.items() {
            let least = i64::from(matrix.bounds(item).least);
            excess[item as usize] = if is_left[item as usize] { least } else { -least };
            excess[hub as usize] -= excess[item as usize];
        }
        // Each start begins as the end of its node's arcs, and moves down as they are placed.
        edges(&mut |ends, _, _| ends.iter().for_each(|&node| starts[node as usize] += 1));
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let arc_count = starts[excess.len()] as usize;
        let mut network = Self {
            arcs: vec![Arc::default(); arc_count],
            costs: vec![0; if costs.is_empty() { 0 } else { arc_count }],
            option_arcs: vec![0; matrix.option_count()],
            potentials: vec![0; excess.len()],
            starts,
            excess,
        };
        edges(&mut |[tail, head], room, option| {
            let [forward, backward] = [tail, head].map(|node| {
                network.starts[node as usize] -= 1;
                network.starts[node as usize]
            });
            network.arcs[forward as usize] = Arc { head, twin: backward, room };
            network.arcs[backward as usize] = Arc { head: tail, twin: forward, room: 0 };
            let Some(option) = option else { return };
            network.option_arcs[option as usize] = forward;
            if let Some(&cost) = costs.get(option as usize) {
                (network.costs[forward as usize], network.costs[backward as usize]) = (cost, -cost);
            }
        });
        if !costs.is_empty() {
            network.remove_negative_arcs(&is_left);
        }
        Some(network)
    }

    /// Prices each right item at its cheapest option, and fills the arcs that are negative even so.
    fn remove_negative_arcs(&mut self, is_left: &[bool]) {
        for node in (0..is_left.len() - 1).filter(|&node| !is_left[node]) {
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

/// For each node, the options that join it to later nodes, with those nodes, in ascending order.
/// Items are usually numbered along a board, and options need not be. In this order the first
/// pushes tile most of the board regularly, and later passes stay in the cache.
fn later_neighbours(matrix: &Matrix) -> Option<Lists<(u32, u32)>> {
    let is_edge = |option| {
        let entries = matrix.entries(option);
        entries.len() <= 2 && entries.iter().all(|entry| entry.colour == PLAIN)
    };
    // Arcs are numbered in 32 bits.
    if matrix.size() >= 1 << 30 || !matrix.options().all(is_edge) {
        return None;
    }
    let hub = matrix.item_count() as u32;
    let edges = matrix.options().map(|option| {
        let [a, b] = [0, 1].map(|end| matrix.entries(option).get(end).map_or(hub, |it| it.item));
        (a.min(b), (a.max(b), option))
    });
    let mut neighbours = Lists::grouped(hub as usize + 1, edges);
    (0..hub).for_each(|item| neighbours.get_mut(item).sort_unstable());
    Some(neighbours)
}

/// For each node, whether it is on the left; `None` if the items have a cycle of odd length.
fn sides(neighbours: &Lists<(u32, u32)>) -> Option<Vec<bool>> {
    let hub = neighbours.len() as u32 - 1;
    // Member `2 * node` says that the node is on the left, and the next one that it is not.
    let mut claims = DisjointSets::new(2 * neighbours.len());
    for item in 0..hub {
        for &(other, _) in neighbours.get(item).iter().filter(|(other, _)| *other != hub) {
            claims.join(2 * item, 2 * other + 1);
            claims.join(2 * item + 1, 2 * other);
        }
    }
    let side = |node| {
        let (left, right) = (claims.leader(2 * node), claims.leader(2 * node + 1));
        (left != right).then_some(left < right)
    };
    (0..=hub).map(side).collect()
}
