//! Dijkstra's shortest paths by reduced costs, one node at a time.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::network::{Arc, Network};

const UNREACHED: i128 = i128::MAX;
/// The arc by which a source is reached.
const NO_ARC: u32 = u32::MAX;

pub(super) enum Search {
    Running,
    /// The nearest deficit.
    Found(u32),
    Failed,
}

#[derive(Default)]
pub(super) struct Paths {
    distances: Vec<i128>,
    last_arcs: Vec<u32>,
    reached: Vec<u32>,
    /// Nodes as near as the one that was settled last. They need no heap, and are often most.
    nearest: VecDeque<u32>,
    further: BinaryHeap<Reverse<(i128, u32)>>,
    /// No path longer than this is of use.
    longest: i128,
}

impl Paths {
    pub fn start(&mut self, network: &Network, sources: &[u32], longest: i128, work: &mut u64) {
        self.distances.resize(network.node_count(), UNREACHED);
        self.last_arcs.resize(network.node_count(), NO_ARC);
        *work += 50 + 5 * (self.reached.len() + sources.len()) as u64;
        self.reached.drain(..).for_each(|node| self.distances[node as usize] = UNREACHED);
        self.nearest.clear();
        self.further.clear();
        self.longest = longest;
        for &source in sources {
            (self.distances[source as usize], self.last_arcs[source as usize]) = (0, NO_ARC);
        }
        self.reached.extend(sources);
        self.nearest.extend(sources);
    }

    pub fn step(&mut self, network: &Network, work: &mut u64) -> Search {
        *work += network.visit_work();
        let node = match self.nearest.pop_front() {
            Some(node) => node,
            None => match self.further.pop() {
                Some(Reverse((distance, node))) if distance == self.distances[node as usize] => {
                    node
                }
                Some(_) => return Search::Running,
                None => return Search::Failed,
            },
        };
        if network.excess[node as usize] < 0 {
            return Search::Found(node);
        }
        let here = self.distances[node as usize];
        *work += 7 * network.leaving(node).len() as u64;
        for arc in network.leaving(node) {
            let Arc { head, room, .. } = network.arcs[arc];
            if room == 0 {
                continue;
            }
            let (distance, known) =
                (here + network.reduced_cost(node, arc), self.distances[head as usize]);
            if distance >= known || distance > self.longest {
                continue;
            }
            if known == UNREACHED {
                self.reached.push(head);
            }
            (self.distances[head as usize], self.last_arcs[head as usize]) = (distance, arc as u32);
            if network.excess[head as usize] < 0 {
                self.longest = distance;
            }
            if distance == here {
                self.nearest.push_back(head);
            } else {
                self.further.push(Reverse((distance, head)));
                *work += 50;
            }
        }
        Search::Running
    }

    /// The changes of potential that make the shortest paths to `end` tight, and no arc negative.
    pub fn repricing(&self, end: u32) -> Vec<(u32, i128)> {
        let change = |node: u32| self.distances[node as usize] - self.distances[end as usize];
        self.reached.iter().map(|&node| (node, change(node))).filter(|it| it.1 < 0).collect()
    }

    /// The arcs of the shortest path to `end`, last first.
    pub fn path(&self, network: &Network, mut end: u32) -> Vec<usize> {
        let mut path = Vec::new();
        while self.last_arcs[end as usize] != NO_ARC {
            path.push(self.last_arcs[end as usize] as usize);
            end = network.tail(self.last_arcs[end as usize] as usize);
        }
        path
    }
}
