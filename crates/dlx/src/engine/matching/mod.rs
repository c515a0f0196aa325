//! Bipartite matching and assignment, as a circulation of least cost. See Ahuja, Magnanti and
//! Orlin, "Network flows" (1993), chapter 9; and for further solutions, Murty (1968).
//!
//! # Layout
//!
//! The [`Network`] has a node for each item, and a *hub*. An option is an edge of capacity 1 from
//! its left item to its right one, with the hub for an item that it lacks. The hub feeds each left
//! item and drains each right one, within their bounds.
//!
//! # Invariants
//!
//! - No arc with room has a negative reduced cost. So a flow without excess is a cheapest solution,
//!   among those that agree with it on the *frozen* options, whose arcs have no room either way.
//! - Excess that can reach no deficit shows that there is no such solution.
//! - All numbers are integers. A potential is a sum of costs along paths, far below 2^127.

mod network;
mod paths;
#[cfg(test)]
mod tests;

use super::{Finder, Meter, Progress};
use crate::instance::Matrix;
use network::{Network, VISIT_WORK};
use paths::{Augmentation, Paths, Search};

/// Listing gives up when it has this many changes to undo, beyond one for each arc: 32 MB.
const MOST_CHANGES: usize = 1 << 20;

/// What the next step does.
#[derive(Clone, Copy)]
enum Phase {
    /// Looks for excess at this node or a later one, or else reports the first solution.
    Balance(usize),
    /// Looks for a shortest path from this node to a deficit.
    Augment(usize),
    /// Freezes the next option, or goes back to an earlier solution.
    Freeze,
    /// Looks for the cheapest solution that differs in the last frozen option.
    Vary,
    Exhausted,
}

pub(crate) struct Matching {
    network: Network,
    option_count: usize,
    paths: Paths,
    phase: Phase,
    /// The first options are frozen. Each has here the arc that would change it, were that not full.
    frozen: Vec<usize>,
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
            option_count: matrix.option_count(),
            paths: Paths::default(),
            phase: Phase::Balance(0),
            frozen: Vec::new(),
            variations: Vec::new(),
            changes: 0,
            cost: 0,
            least_cost: i128::MIN,
        })
    }

    fn step(&mut self, cutoff: i128, meter: &mut Meter) -> Option<Progress> {
        let work = &mut meter.work;
        match self.phase {
            Phase::Balance(first) => {
                let Some(skipped) = self.network.excess[first..].iter().position(|&it| it > 0)
                else {
                    let solution = self.report(work);
                    self.least_cost = self.cost;
                    return Some(solution);
                };
                self.paths.start(&self.network, (first + skipped) as u32, i128::MAX, work);
                self.phase = Phase::Augment(first + skipped);
            }
            Phase::Augment(source) => match self.paths.step(&self.network, work) {
                Search::Running => {}
                Search::Found(augmentation) => {
                    self.augment(&augmentation, false);
                    self.phase = Phase::Balance(source);
                }
                Search::Failed => self.phase = Phase::Exhausted,
            },
            Phase::Freeze | Phase::Vary if cutoff < self.least_cost => {
                self.phase = Phase::Exhausted
            }
            Phase::Freeze if self.changes > MOST_CHANGES + self.network.arcs.len() => {
                return Some(Progress::GaveUp);
            }
            Phase::Freeze if self.frozen.len() == self.option_count => self.go_back(work),
            Phase::Freeze => self.freeze(cutoff, work),
            Phase::Vary => return self.vary(meter),
            Phase::Exhausted => return Some(Progress::Exhausted),
        }
        None
    }

    /// Sends one unit along the path, or takes it back.
    fn augment(&mut self, Augmentation { path, repricing }: &Augmentation, is_undone: bool) {
        for &(node, change) in repricing {
            self.network.potentials[node as usize] += if is_undone { -change } else { change };
        }
        for arc in path.iter().map(|arc| arc ^ usize::from(is_undone)) {
            self.network.push(arc, 1);
            self.cost += self.network.cost(arc);
        }
    }

    /// The arc along which a unit would take an option that is left, or leave one that is taken.
    fn changing_arc(&self, option: usize) -> usize {
        let by_flow = || 2 * option + usize::from(self.network.arcs[2 * option].room == 0);
        self.frozen.get(option).copied().unwrap_or_else(by_flow)
    }

    fn report(&mut self, work: &mut u64) -> Progress {
        let taken =
            (0..self.option_count).filter(|&option| self.changing_arc(option) != 2 * option);
        let taken: Vec<u32> = taken.map(|option| option as u32).collect();
        self.cost = taken.iter().map(|&option| self.network.cost(2 * option as usize)).sum();
        *work += 100 + 5 * self.option_count as u64;
        self.phase = Phase::Freeze;
        Progress::Solution(taken)
    }

    /// Changes the last frozen option, which puts its ends out of balance or back into it.
    fn flip(&mut self) {
        let arc = self.frozen.last_mut().expect("an option is being varied");
        self.network.move_excess(*arc, 1);
        self.cost += self.network.cost(*arc);
        *arc ^= 1;
    }

    fn freeze(&mut self, cutoff: i128, work: &mut u64) {
        *work += VISIT_WORK;
        let arc = self.changing_arc(self.frozen.len());
        self.network.arcs[arc].room = 0;
        self.frozen.push(arc);
        let least = self.cost + self.network.reduced_cost(arc);
        if least <= cutoff {
            self.flip();
            let head = self.network.arcs[arc].head;
            self.paths.start(&self.network, head, cutoff.saturating_sub(least), work);
            self.phase = Phase::Vary;
        }
    }

    fn vary(&mut self, meter: &mut Meter) -> Option<Progress> {
        let option = self.frozen.len() - 1;
        // An option without items changes alone.
        let is_loop = self.network.tail(2 * option) == self.network.arcs[2 * option].head;
        let augmentation = match self.paths.step(&self.network, &mut meter.work) {
            _ if is_loop => Augmentation::default(),
            Search::Running => return None,
            Search::Found(augmentation) => augmentation,
            Search::Failed => {
                self.flip();
                self.phase = Phase::Freeze;
                return None;
            }
        };
        self.augment(&augmentation, false);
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
        let changes = augmentation.path.len() + augmentation.repricing.len();
        *work += (5 * (self.option_count - varied) + 20 * changes) as u64;
        self.frozen.drain(varied + 1..).for_each(|arc| self.network.arcs[arc].room = 1);
        self.augment(&augmentation, true);
        self.changes -= changes;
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
