//! Moves as much excess as it can to the deficits along tight arcs, by Goldberg and Tarjan's
//! push–relabel method with a queue and global relabelling.

use std::collections::VecDeque;

use super::network::{Arc, Network};

/// The label of a node from which no deficit can be reached.
const STRANDED: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Preflow {
    /// For each node, a lower bound on the number of arcs to a deficit.
    labels: Vec<u32>,
    /// For each node, how many of its first arcs are known not to lead to a lower label.
    skipped: Vec<u32>,
    /// The frontier of the breadth-first search that sets all labels.
    frontier: VecDeque<u32>,
    /// The labelled nodes with excess.
    active: VecDeque<u32>,
    /// How many more arcs relabelling may look at before all labels are set again.
    allowance: usize,
}

impl Preflow {
    pub fn start(&mut self, network: &Network, work: &mut u64) {
        self.labels.clear();
        self.labels.extend(network.excess.iter().map(|&it| if it < 0 { 0 } else { STRANDED }));
        self.skipped.clear();
        self.skipped.resize(network.node_count(), 0);
        self.active.clear();
        self.frontier.extend((0..).zip(&self.labels).filter(|it| *it.1 == 0).map(|it| it.0));
        // That gives the two kinds of relabelling about equal time.
        self.allowance = network.arcs.len() / 2 + 1;
        *work += 3 * network.node_count() as u64;
    }

    /// Looks at one node. False if no excess can move.
    pub fn step(&mut self, network: &mut Network, work: &mut u64) -> bool {
        if let Some(node) = self.frontier.pop_front() {
            self.label_neighbours(node, network, work);
            if self.frontier.is_empty() {
                let is_active =
                    |&node: &usize| network.excess[node] > 0 && self.labels[node] != STRANDED;
                self.active.extend((0..network.node_count()).filter(is_active).map(|it| it as u32));
                *work += 3 * network.node_count() as u64;
            }
        } else if self.active.is_empty() {
            return false;
        } else if self.allowance == 0 {
            self.start(network, work);
        } else if let Some(node) = self.active.pop_front() {
            self.discharge(node, network, work);
        }
        true
    }

    fn label_neighbours(&mut self, node: u32, network: &Network, work: &mut u64) {
        *work += network.visit_work() + 5 * network.leaving(node).len() as u64;
        for arc in network.leaving(node) {
            let Arc { head, twin, .. } = network.arcs[arc];
            if self.labels[head as usize] == STRANDED
                && network.is_tight(node, arc)
                && network.arcs[twin as usize].room > 0
            {
                self.labels[head as usize] = self.labels[node as usize] + 1;
                self.frontier.push_back(head);
            }
        }
    }

    fn discharge(&mut self, node: u32, network: &mut Network, work: &mut u64) {
        let (index, arcs) = (node as usize, network.leaving(node));
        *work += network.visit_work();
        for arc in arcs.clone().skip(self.skipped[index] as usize) {
            *work += 5;
            let Arc { head, room, .. } = network.arcs[arc];
            if room == 0
                || self.labels[head as usize] >= self.labels[index]
                || !network.is_tight(node, arc)
            {
                continue;
            }
            let before = network.excess[head as usize];
            network.push(node, arc, network.excess[index].min(room.into()) as u32);
            match network.excess[head as usize] {
                // A filled deficit would otherwise draw excess from those beside it.
                0 => self.relabel(head, network, work),
                1.. if before <= 0 => self.active.push_back(head),
                _ => {}
            }
            if network.excess[index] == 0 {
                self.skipped[index] = (arc - arcs.start) as u32;
                return;
            }
        }
        self.relabel(node, network, work);
        if self.labels[index] != STRANDED {
            self.active.push_front(node);
        }
    }

    fn relabel(&mut self, node: u32, network: &Network, work: &mut u64) {
        let arcs = network.leaving(node);
        *work += 10 + 5 * arcs.len() as u64;
        self.allowance = self.allowance.saturating_sub(arcs.len() + 1);
        let open = arcs.filter(|&arc| network.arcs[arc].room > 0 && network.is_tight(node, arc));
        let least = open.map(|arc| self.labels[network.arcs[arc].head as usize]).min();
        self.labels[node as usize] = least.map_or(STRANDED, |least| least.saturating_add(1));
        self.skipped[node as usize] = 0;
    }
}
