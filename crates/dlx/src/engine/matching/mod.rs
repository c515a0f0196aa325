//! Bipartite matching and assignment, as a circulation of least cost. See Ahuja, Magnanti and
//! Orlin, "Network flows" (1993), chapter 9; and for further solutions, Murty (1968).
//!
//! # Layout
//!
//! The [`Network`] has a node for each item, and a *hub*. An option is an edge of capacity 1 from
//! its left item to its right one, with the hub for an item that it lacks. The hub feeds each left
//! item and drains each right one, within their bounds. The arcs lie in one array, by tail.
//!
//! # Invariants
//!
//! - No arc with room has a negative reduced cost. So a flow without excess is a cheapest solution,
//!   among those that agree with it on the *frozen* options, whose arcs have no room either way.
//! - Excess that can reach no deficit shows that there is no such solution.
//! - All numbers are integers. A potential is a sum of costs along paths, far below 2^127.

mod network;
mod paths;
mod preflow;
#[cfg(test)]
mod tests;

use super::{Finder, Meter, Progress};
use crate::instance::Matrix;
use network::Network;
use paths::{Paths, Search};
use preflow::Preflow;

/// Listing gives up when it has this many changes to undo, beyond one for each arc: 32 MB.
const MOST_CHANGES: usize = 1 << 20;
/// Pushes are fast where costs tie, and paths where they do not. One round of pushes does all that
/// it can, so paths get this many times its work.
const PATH_SHARE: i64 = 6;

/// What the next step does.
#[derive(Clone, Copy)]
enum Phase {
    Start,
    /// Moves excess along tight arcs, which is all that a problem without costs needs.
    Push,
    /// Looks for a shortest path from some excess to a deficit.
    Augment,
    /// Freezes the next option, or goes back to an earlier solution.
    Freeze,
    /// Looks for the cheapest solution that differs in the last frozen option.
    Vary,
    Exhausted,
}

/// One unit along a path, and the changes of potential that made the path tight.
struct Augmentation {
    path: Vec<usize>,
    repricing: Vec<(u32, i128)>,
}

pub(crate) struct Matching {
    network: Network,
    preflow: Preflow,
    paths: Paths,
    phase: Phase,
    /// The nodes that had excess after the last round of pushes.
    sources: Vec<u32>,
    /// The work that paths may do before the next round of pushes.
    credit: i64,
    /// Whether each of the first options is taken. These are frozen.
    frozen: Vec<bool>,
    /// The steps from the first solution to the present one, each with the option that it varied.
    variations: Vec<(usize, Augmentation)>,
    changes: usize,
    /// The cost of the flow.
    cost: i128,
    least_cost: i128,
}

impl Matching {
    /// `None` unless every option has at most two items, without colours, and the graph that the
    /// options make of the items is bipartite.
    pub fn new(matrix: &Matrix, costs: &[i128]) -> Option<Self> {
        Some(Self {
            network: Network::new(matrix, costs)?,
            preflow: Preflow::default(),
            paths: Paths::default(),
            phase: Phase::Start,
            sources: Vec::new(),
            credit: 0,
            frozen: Vec::new(),
            variations: Vec::new(),
            changes: 0,
            cost: 0,
            least_cost: i128::MIN,
        })
    }

    fn step(&mut self, cutoff: i128, meter: &mut Meter) -> Option<Progress> {
        let (before, work) = (meter.work, &mut meter.work);
        match self.phase {
            Phase::Start => {
                self.preflow.start(&self.network, work);
                (self.phase, self.credit) = (Phase::Push, 0);
            }
            Phase::Push if self.preflow.step(&mut self.network, work) => {
                self.credit += PATH_SHARE * (*work - before) as i64;
            }
            Phase::Push => return self.start_paths(work),
            Phase::Augment => {
                match self.paths.step(&self.network, work) {
                    Search::Running => {}
                    Search::Found(end) => self.augment_and_go_on(end, work),
                    Search::Failed => self.phase = Phase::Exhausted,
                }
                self.credit -= (*work - before) as i64;
            }
            Phase::Freeze | Phase::Vary if cutoff < self.least_cost => {
                self.phase = Phase::Exhausted
            }
            Phase::Freeze if self.changes > MOST_CHANGES + self.network.arcs.len() => {
                return Some(Progress::GaveUp);
            }
            Phase::Freeze => self.freeze(cutoff, work),
            Phase::Vary => return self.vary(meter),
            Phase::Exhausted => return Some(Progress::Exhausted),
        }
        None
    }

    /// Starts a search from all excess at once, which makes many arcs tight for the next pushes;
    /// or reports the first solution.
    fn start_paths(&mut self, work: &mut u64) -> Option<Progress> {
        let excess = (0..).zip(&self.network.excess);
        self.sources = excess.filter(|(_, excess)| **excess > 0).map(|(node, _)| node).collect();
        *work += self.network.node_count() as u64;
        if self.sources.is_empty() {
            let solution = self.report(work);
            self.least_cost = self.cost;
            return Some(solution);
        }
        self.paths.start(&self.network, &self.sources, i128::MAX, work);
        self.phase = Phase::Augment;
        None
    }

    fn augment_and_go_on(&mut self, end: u32, work: &mut u64) {
        self.augment(end, work);
        while self.sources.pop_if(|&mut node| self.network.excess[node as usize] <= 0).is_some() {}
        match self.sources.last() {
            Some(&source) if self.credit > 0 => {
                self.paths.start(&self.network, &[source], i128::MAX, work);
            }
            _ => self.phase = Phase::Start,
        }
    }

    fn augment(&mut self, end: u32, work: &mut u64) -> Augmentation {
        let (path, repricing) = (self.paths.path(&self.network, end), self.paths.repricing(end));
        for &(node, change) in &repricing {
            self.network.potentials[node as usize] += change;
        }
        path.iter().for_each(|&arc| self.network.push(self.network.tail(arc), arc, 1));
        *work += 100 + 20 * (path.len() + repricing.len()) as u64;
        Augmentation { path, repricing }
    }

    fn undo(&mut self, Augmentation { path, repricing }: Augmentation, work: &mut u64) {
        for &(node, change) in &repricing {
            self.network.potentials[node as usize] -= change;
        }
        for &arc in &path {
            self.network.push(self.network.arcs[arc].head, self.network.twin(arc), 1);
            self.cost -= self.network.cost(arc);
        }
        self.changes -= path.len() + repricing.len();
        *work += 20 * (path.len() + repricing.len()) as u64;
    }

    fn report(&mut self, work: &mut u64) -> Progress {
        let Network { arcs, option_arcs, .. } = &self.network;
        let is_taken = |&option: &usize| match self.frozen.get(option) {
            Some(&is_taken) => is_taken,
            None => arcs[option_arcs[option] as usize].room == 0,
        };
        let taken: Vec<u32> = (0..option_arcs.len()).filter(is_taken).map(|it| it as u32).collect();
        let cost = |&option: &u32| self.network.cost(option_arcs[option as usize] as usize);
        self.cost = taken.iter().map(cost).sum();
        *work += 100 + 5 * option_arcs.len() as u64;
        self.phase = Phase::Freeze;
        Progress::Solution(taken)
    }

    /// The arc along which a unit would take an option that is left, or leave one that is taken.
    fn changing_arc(&self, option: usize, is_taken: bool) -> usize {
        let arc = self.network.option_arcs[option] as usize;
        if is_taken { self.network.twin(arc) } else { arc }
    }

    /// Changes the last frozen option, which puts its ends out of balance or back into it.
    fn flip(&mut self) {
        let option = self.frozen.len() - 1;
        let arc = self.changing_arc(option, self.frozen[option]);
        let (tail, head) = (self.network.tail(arc), self.network.arcs[arc].head);
        self.network.excess[tail as usize] -= 1;
        self.network.excess[head as usize] += 1;
        self.cost += self.network.cost(arc);
        self.frozen[option] ^= true;
    }

    fn freeze(&mut self, cutoff: i128, work: &mut u64) {
        let option = self.frozen.len();
        *work += self.network.visit_work();
        let Some(&arc) = self.network.option_arcs.get(option) else { return self.go_back(work) };
        let is_taken = self.network.arcs[arc as usize].room == 0;
        let arc = self.changing_arc(option, is_taken);
        self.network.arcs[arc].room = 0;
        self.frozen.push(is_taken);
        let least = self.cost + self.network.reduced_cost(self.network.tail(arc), arc);
        if least <= cutoff {
            self.flip();
            let head = self.network.arcs[arc].head;
            self.paths.start(&self.network, &[head], cutoff.saturating_sub(least), work);
            self.phase = Phase::Vary;
        }
    }

    fn vary(&mut self, meter: &mut Meter) -> Option<Progress> {
        let option = self.frozen.len() - 1;
        let arc = self.network.option_arcs[option] as usize;
        let augmentation = if self.network.tail(arc) == self.network.arcs[arc].head {
            // An option without items changes alone.
            Augmentation { path: Vec::new(), repricing: Vec::new() }
        } else {
            match self.paths.step(&self.network, &mut meter.work) {
                Search::Running => return None,
                Search::Found(end) => self.augment(end, &mut meter.work),
                Search::Failed => {
                    self.flip();
                    self.phase = Phase::Freeze;
                    return None;
                }
            }
        };
        meter.nodes += 1;
        self.changes += augmentation.path.len() + augmentation.repricing.len();
        self.variations.push((option, augmentation));
        Some(self.report(&mut meter.work))
    }

    /// Returns to the solution before the last variation, whose option stays frozen as it was.
    fn go_back(&mut self, work: &mut u64) {
        let Some((varied, augmentation)) = self.variations.pop() else {
            self.phase = Phase::Exhausted;
            return;
        };
        for (option, is_taken) in (varied + 1..).zip(self.frozen.split_off(varied + 1)) {
            let arc = self.changing_arc(option, is_taken);
            self.network.arcs[arc].room = 1;
            *work += 5;
        }
        self.undo(augmentation, work);
        self.flip();
    }
}

impl Finder for Matching {
    fn advance(&mut self, meter: &mut Meter, cutoff: i128) -> Progress {
        loop {
            if let Some(progress) = self.step(cutoff, meter) {
                return progress;
            }
            if meter.is_spent() {
                return Progress::Paused;
            }
        }
    }

    fn lower_bound(&self) -> i128 {
        self.least_cost
    }
}
