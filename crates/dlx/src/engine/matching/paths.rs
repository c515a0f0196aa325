//! Dijkstra's shortest paths by reduced costs, a few arcs at a time.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::network::{Arc, Network, VISIT_WORK};

const UNREACHED: i128 = i128::MAX;
/// A node with very many arcs, such as the hub, tries this many in each of its turns. A search may then
/// end after a few of them, and the next search begins at the arc that was used.
const ARCS_PER_TURN: usize = 16;

pub(super) enum Search {
    Running,
    Found(Augmentation),
    Failed,
}

/// The path to the nearest deficit, and the changes of potential that make it tight and no arc negative.
#[derive(Default)]
pub(super) struct Augmentation {
    pub path: Vec<usize>,
    pub repricing: Vec<(u32, i128)>,
}

#[derive(Default)]
pub(super) struct Paths {
    distances: Vec<i128>,
    /// For each node, the one before it on its path, and the position of the arc in that node's list.
    parents: Vec<(u32, u32)>,
    /// For each node, the position in its list of the arc to try first. The list is taken as a circle.
    first_arcs: Vec<u32>,
    /// The source comes first.
    reached: Vec<u32>,
    /// Nodes as near as the one that was settled last, each with how many of its arcs have been tried.
    /// They need no heap, and are often most.
    nearest: VecDeque<(u32, usize)>,
    further: BinaryHeap<Reverse<(i128, u32)>>,
    /// No path longer than this is of use.
    longest: i128,
}

impl Paths {
    pub fn start(&mut self, network: &Network, source: u32, longest: i128, work: &mut u64) {
        self.distances.resize(network.excess.len(), UNREACHED);
        self.parents.resize(network.excess.len(), (0, 0));
        self.first_arcs.resize(network.excess.len(), 0);
        *work += 50 + 5 * self.reached.len() as u64;
        self.reached.drain(..).for_each(|node| self.distances[node as usize] = UNREACHED);
        self.nearest.clear();
        self.further.clear();
        (self.longest, self.distances[source as usize]) = (longest, 0);
        self.reached.push(source);
        self.nearest.push_back((source, 0));
    }

    pub fn step(&mut self, network: &Network, work: &mut u64) -> Search {
        *work += VISIT_WORK;
        let Some((node, tried)) = self.nearest.pop_front() else {
            let Some(Reverse((distance, node))) = self.further.pop() else { return Search::Failed };
            self.nearest.extend((distance == self.distances[node as usize]).then_some((node, 0)));
            return Search::Running;
        };
        let (here, arcs) = (self.distances[node as usize], network.leaving.get(node));
        if network.excess[node as usize] < 0 {
            return Search::Found(self.augmentation(network, node, work));
        }
        let has_very_many = arcs.len().saturating_pow(2) > network.arcs.len();
        let end = if has_very_many { arcs.len().min(tried + ARCS_PER_TURN) } else { arcs.len() };
        let first = self.first_arcs[node as usize] as usize;
        for position in first + tried..first + end {
            *work += 7;
            let position = if position < arcs.len() { position } else { position - arcs.len() };
            let arc = arcs[position];
            let Arc { head, room: 1.. } = network.arcs[arc as usize] else { continue };
            let (distance, known) =
                (here + network.reduced_cost(arc as usize), self.distances[head as usize]);
            if distance >= known || distance > self.longest {
                continue;
            }
            self.reached.extend((known == UNREACHED).then_some(head));
            self.distances[head as usize] = distance;
            self.parents[head as usize] = (node, position as u32);
            let is_deficit = network.excess[head as usize] < 0;
            self.longest = if is_deficit { distance } else { self.longest };
            if distance == here && is_deficit {
                return Search::Found(self.augmentation(network, head, work));
            } else if distance == here {
                self.nearest.push_back((head, 0));
            } else {
                self.further.push(Reverse((distance, head)));
                *work += 50;
            }
        }
        self.nearest.extend((end < arcs.len()).then_some((node, end)));
        Search::Running
    }

    fn augmentation(&mut self, network: &Network, mut end: u32, work: &mut u64) -> Augmentation {
        let change = |&node| (node, self.distances[node as usize] - self.distances[end as usize]);
        let repricing: Vec<_> = self.reached.iter().map(change).filter(|it| it.1 < 0).collect();
        let mut path = Vec::new();
        while end != self.reached[0] {
            let (parent, position) = self.parents[end as usize];
            path.push(network.leaving.get(parent)[position as usize] as usize);
            (self.first_arcs[parent as usize], end) = (position, parent);
        }
        *work += 100 + 20 * (path.len() + repricing.len()) as u64;
        Augmentation { path, repricing }
    }
}
