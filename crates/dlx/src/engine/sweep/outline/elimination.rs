//! Orders the fields by the least-fill heuristic for tree decompositions.
//!
//! The vertices are the fields. Two are neighbours if an option uses both, or if their owners are
//! rivals. Eliminating a vertex joins all its neighbours, and the next one is always the vertex
//! that adds the fewest edges.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Effort;
use crate::base::{Random, scramble};
use crate::engine::sweep::fields::{FieldKind, IndexedMatrix};

/// A table this wide could never be filled.
const MOST_BITS: u32 = 64;
/// A vertex with more neighbours is a hub, such as a piece. It stays out of the graph, and is last.
const MOST_NEIGHBOURS: usize = 200;

struct Graph {
    neighbours: Vec<Vec<u32>>,
    /// For each vertex, how many pairs of its neighbours are not joined.
    fills: Vec<usize>,
    /// The vertices that hold `stamp` are marked.
    marks: Vec<u64>,
    stamp: u64,
    work: u64,
}

/// The fields that an option has a clique of: its items, and its own bit if it has rivals.
pub(super) fn vertices_of(indexed: &IndexedMatrix, option: u32) -> impl Iterator<Item = u32> {
    let items = indexed.items_of(option).filter(|&item| indexed.kind(item) != FieldKind::Rivalry);
    items.chain(indexed.rivals_of(option).next().map(|_| indexed.field_owned_by(option)))
}

/// `None` if it takes too long, or is hopelessly wide. `random` breaks ties.
pub(super) fn order_fields(
    indexed: &IndexedMatrix,
    random: &mut Random,
    effort: &mut Effort,
) -> Option<Vec<u32>> {
    let (mut graph, vertices, hubs) = Graph::new(indexed, effort)?;
    let salt = random.word();
    let entry = |graph: &Graph, vertex: u32| {
        let degree = graph.neighbours[vertex as usize].len();
        Reverse((graph.fills[vertex as usize], degree, scramble(salt ^ u64::from(vertex)), vertex))
    };
    let mut queue = BinaryHeap::new();
    for vertex in vertices {
        graph.count_fill(vertex);
        queue.push(entry(&graph, vertex));
        effort.charge(std::mem::take(&mut graph.work))?;
    }
    let (mut order, mut changed) = (Vec::new(), Vec::new());
    while let Some(least @ Reverse((.., vertex))) = queue.pop() {
        if least != entry(&graph, vertex) {
            continue;
        }
        let neighbours = graph.neighbours[vertex as usize].iter();
        (neighbours.map(|&other| indexed.kind(other).bits()).sum::<u32>() < MOST_BITS)
            .then_some(())?;
        graph.eliminate(vertex, &mut changed);
        order.push(vertex);
        effort.charge(std::mem::take(&mut graph.work) + 50 * changed.len() as u64)?;
        queue.extend(changed.drain(..).map(|other| entry(&graph, other)));
    }
    order.extend(hubs);
    Some(order)
}

impl Graph {
    /// The graph, its vertices, and the hubs that it leaves out.
    fn new(indexed: &IndexedMatrix, effort: &mut Effort) -> Option<(Self, Vec<u32>, Vec<u32>)> {
        let count = indexed.field_count();
        effort.charge(10 * indexed.matrix.size())?;
        let (neighbours, fills, marks) = (vec![Vec::new(); count], vec![0; count], vec![0; count]);
        let mut graph = Self { neighbours, fills, marks, stamp: 0, work: 0 };
        let (mut vertices, mut hubs, mut is_hub) = (Vec::new(), Vec::new(), vec![false; count]);
        let mut add = |vertex: u32, around: &mut dyn Iterator<Item = u32>| {
            graph.stamp += 1;
            let mut work = 0;
            let is_new = |&other: &u32| {
                work += 5;
                std::mem::replace(&mut graph.marks[other as usize], graph.stamp) != graph.stamp
            };
            let others = around.filter(is_new).filter(|&other| other != vertex);
            let others: Vec<u32> = others.take(MOST_NEIGHBOURS + 1).collect();
            if others.len() > MOST_NEIGHBOURS {
                hubs.push(vertex);
                is_hub[vertex as usize] = true;
            } else {
                vertices.push(vertex);
                graph.neighbours[vertex as usize] = others;
            }
            (hubs.len() < MOST_BITS as usize).then_some(())?;
            effort.charge(work)
        };
        for item in indexed.matrix.items() {
            if !matches!(indexed.kind(item), FieldKind::None | FieldKind::Rivalry) {
                let members = indexed.columns.get(item).iter();
                add(item, &mut members.flat_map(|member| vertices_of(indexed, member.option)))?;
            }
        }
        for option in indexed.matrix.options().filter(|&o| indexed.rivals_of(o).next().is_some()) {
            let rivals = indexed.rivals_of(option).map(|rival| indexed.field_owned_by(rival));
            add(indexed.field_owned_by(option), &mut rivals.chain(vertices_of(indexed, option)))?;
        }
        graph.neighbours.iter_mut().for_each(|list| list.retain(|&other| !is_hub[other as usize]));
        Some((graph, vertices, hubs))
    }

    fn mark_neighbours(&mut self, vertex: u32) {
        self.stamp += 1;
        for &other in &self.neighbours[vertex as usize] {
            self.marks[other as usize] = self.stamp;
        }
    }

    fn marked_neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        let neighbours = self.neighbours[vertex as usize].iter().copied();
        neighbours.filter(|&other| self.marks[other as usize] == self.stamp)
    }

    fn count_fill(&mut self, vertex: u32) {
        self.mark_neighbours(vertex);
        let around = &self.neighbours[vertex as usize];
        let joined: usize = around.iter().map(|&other| self.marked_neighbours(other).count()).sum();
        self.fills[vertex as usize] = (around.len() * around.len().saturating_sub(1) - joined) / 2;
        self.work += 2 * (around.len() * around.len()) as u64;
    }

    /// Puts the vertices whose fill may have changed into `changed`.
    fn eliminate(&mut self, vertex: u32, changed: &mut Vec<u32>) {
        let around = self.neighbours[vertex as usize].clone();
        for (index, &one) in around.iter().enumerate() {
            self.mark_neighbours(one);
            for &other in &around[..index] {
                if self.marks[other as usize] != self.stamp {
                    self.join(one, other, changed);
                }
            }
        }
        // The neighbours are a clique now, so each loses just the pairs of `vertex` and an outsider.
        for &other in &around {
            let list = &mut self.neighbours[other as usize];
            self.fills[other as usize] -= list.len() - around.len();
            list.retain(|&next| next != vertex);
            self.work += 4 * list.len() as u64;
        }
        self.fills[vertex as usize] = usize::MAX;
        changed.extend(around);
        changed.retain(|&other| other != vertex);
        changed.sort_unstable();
        changed.dedup();
    }

    /// Adds an edge. The neighbours of `one` are marked, before and after.
    fn join(&mut self, one: u32, other: u32, changed: &mut Vec<u32>) {
        let before = changed.len();
        changed.extend(self.marked_neighbours(other));
        changed[before..].iter().for_each(|&common| self.fills[common as usize] -= 1);
        for (end, far_end) in [(one, other), (other, one)] {
            let list = &mut self.neighbours[end as usize];
            self.fills[end as usize] += list.len() - (changed.len() - before);
            list.push(far_end);
            self.work += 4 * list.len() as u64;
        }
        self.marks[other as usize] = self.stamp;
    }
}
