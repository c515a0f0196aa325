//! A bipartite matrix as a flow network, with a flow that may leave nodes out of balance.

use crate::base::{Lists, two_colours};
use crate::instance::{Bounds, Matrix, PLAIN};

/// The work of a visit to a node.
pub(super) const VISIT_WORK: u64 = 25;

/// One direction of an edge. The other direction of arc `a` is arc `a ^ 1`.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub head: u32,
    /// How much more it can carry.
    pub room: u32,
}

pub(super) struct Network {
    /// Arc `2 * option` carries a unit when the option is taken. The items' arcs follow.
    pub arcs: Vec<Arc>,
    /// For each node, the arcs that leave it.
    pub leaving: Lists,
    /// For each option; empty if there are none.
    costs: Vec<i128>,
    /// For each node, what flows in less what flows out.
    pub excess: Vec<i64>,
    pub potentials: Vec<i128>,
}

impl Network {
    pub fn new(matrix: &Matrix, costs: &[i128]) -> Option<Self> {
        let hub = matrix.item_count() as u32;
        let ends = |option| {
            let entries = matrix.entries(option);
            let is_edge = entries.len() <= 2 && entries.iter().all(|entry| entry.colour == PLAIN);
            is_edge.then(|| [0, 1].map(|end| entries.get(end).map_or(hub, |entry| entry.item)))
        };
        // Arcs are numbered in 32 bits.
        (matrix.size() < 1 << 30).then_some(())?;
        let edges: Vec<[u32; 2]> = matrix.options().map(ends).collect::<Option<_>>()?;
        let between_items = edges.iter().filter(|ends| !ends.contains(&hub)).map(|&[a, b]| (a, b));
        let is_left = two_colours(hub as usize + 1, between_items)?;
        let (mut arcs, mut excess) = (Vec::new(), vec![0; hub as usize + 1]);
        let mut push_edge = |is_forward: bool, [a, b]: [u32; 2], room| {
            let [tail, head] = if is_forward { [a, b] } else { [b, a] };
            arcs.extend([Arc { head, room }, Arc { head: tail, room: 0 }]);
        };
        edges.into_iter().for_each(|ends| push_edge(is_left[ends[0] as usize], ends, 1));
        for (item, &is_left) in matrix.items().zip(&is_left) {
            let Bounds { least, most } = matrix.bounds(item);
            excess[item as usize] = if is_left { least.into() } else { -i64::from(least) };
            excess[hub as usize] -= excess[item as usize];
            if least < most {
                push_edge(is_left, [hub, item], most - least);
            }
        }
        let by_tail = (0..arcs.len()).map(|arc| (arcs[arc ^ 1].head, arc as u32));
        let mut leaving = Lists::grouped(excess.len(), by_tail);
        // Items are usually numbered along a board, and options need not be. In this order the first
        // paths tile most of the board regularly.
        (0..hub).for_each(|item| leaving.get_mut(item).sort_by_key(|&arc| arcs[arc as usize].head));
        let potentials = vec![0; excess.len()];
        let mut network = Self { arcs, leaving, costs: costs.to_vec(), excess, potentials };
        network.remove_negative_arcs(matrix.items().filter(|&item| !is_left[item as usize]));
        Some(network)
    }

    /// Prices each right item at its cheapest option, and fills the arcs that are negative even so.
    fn remove_negative_arcs(&mut self, right_items: impl Iterator<Item = u32>) {
        for item in right_items {
            let incoming = self.leaving.get(item).iter().map(|&arc| arc as usize ^ 1);
            let costs = incoming.filter(|&arc| self.arcs[arc].room > 0).map(|arc| self.cost(arc));
            self.potentials[item as usize] = costs.min().unwrap_or(0);
        }
        for arc in 0..self.arcs.len() {
            if self.reduced_cost(arc) < 0 {
                self.push(arc, self.arcs[arc].room);
            }
        }
    }

    pub fn tail(&self, arc: usize) -> u32 {
        self.arcs[arc ^ 1].head
    }

    pub fn cost(&self, arc: usize) -> i128 {
        self.costs.get(arc / 2).map_or(0, |&cost| if arc & 1 == 0 { cost } else { -cost })
    }

    #[inline]
    pub fn reduced_cost(&self, arc: usize) -> i128 {
        let (tail, head) = (self.tail(arc), self.arcs[arc].head);
        self.cost(arc) + self.potentials[tail as usize] - self.potentials[head as usize]
    }

    pub fn push(&mut self, arc: usize, amount: u32) {
        self.arcs[arc].room -= amount;
        self.arcs[arc ^ 1].room += amount;
        self.move_excess(arc, amount.into());
    }

    pub fn move_excess(&mut self, arc: usize, amount: i64) {
        self.excess[self.arcs[arc ^ 1].head as usize] -= amount;
        self.excess[self.arcs[arc].head as usize] += amount;
    }
}
