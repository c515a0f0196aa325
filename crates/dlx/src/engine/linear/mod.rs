//! Branch and bound on the linear relaxation, with reliability branching. See Achterberg,
//! "Constraint integer programming" (2007).
//!
//! # Layout
//!
//! The [`Program`] holds the matrix by rows and by columns, and never changes. A [`Node`] owns its
//! whole [`Domain`], a byte for each option and four counters for each row, so nothing is ever
//! undone. An open node also keeps its parent's basis. The one [`Simplex`] holds a dense inverse,
//! and moves from basis to basis by exchanges.
//!
//! # Invariants
//!
//! - Every solution within the cutoff has been reported, or lies in the domain of the current node
//!   or of an open one, and costs at least that node's bound; or it is symmetric to such a solution.
//! - Only propagation, [`Symmetries`] and a [`Certificate`] narrow a domain or raise a bound, and
//!   they use integers. Floats choose what to try, so their errors cost nothing but time.

mod certificate;
mod domain;
mod inverse;
mod objective;
#[cfg(test)]
pub(super) mod oracle;
mod program;
mod pseudocosts;
mod simplex;
mod symmetries;
#[cfg(test)]
mod tests;
mod tree;

use super::{Meter, Method, Progress, Tuning};
use crate::matrix::Matrix;
use certificate::Certificate;
use domain::{Conflict, Domain, State};
use objective::Objective;
use program::Program;
use pseudocosts::{Branch, Pseudocosts, score};
use simplex::{Simplex, Status, Vertex};
use symmetries::Symmetries;
use tree::{Node, OpenNodes};

/// A pivot on a kernel of this size takes milliseconds, and the root needs thousands of them.
const LARGEST_KERNEL: usize = 2000;
/// A pivot may pass over the whole matrix, which for this size takes milliseconds too.
const LARGEST_MATRIX: u64 = 2_000_000;
/// With more memory in open nodes than this, the search goes depth first.
const SORTED_BYTES: usize = 64 << 20;
/// An option's pseudocosts are trusted after this many samples of each branch.
const RELIABLE_SAMPLES: u32 = 4;
/// Probing ends after this many options in a row that are no better than the best.
const LOOKAHEAD: u32 = 4;
/// The first pivots of a probe make most of its gain.
const PROBE_PIVOTS: u64 = 20;

/// What the next step does.
enum Phase {
    /// Takes an open node.
    Select,
    /// Solves the relaxation of the current node.
    Solve,
    /// Probes the next candidate, or branches.
    Choose,
    /// Tries one branch of a candidate for a few pivots.
    Probe(Probe),
}

struct Probe {
    branch: Branch,
    domain: Domain,
    last_pivot: u64,
    /// The gain from taking the option, which is tried first.
    taken_gain: f64,
}

/// The search for an option to branch on.
#[derive(Default)]
struct Choice {
    /// Options and their expected scores, the best last.
    candidates: Vec<(u32, f64)>,
    best: Option<(u32, f64)>,
    failures: u32,
}

/// How often each kind of step has run, so that tests know what they reached.
#[derive(Default)]
struct Tally {
    refutations: u64,
    prunings: u64,
    refactorings: u64,
    probes: u64,
}

pub(crate) struct Relaxation {
    program: Program,
    objective: Objective,
    symmetries: Symmetries,
    simplex: Simplex,
    /// The optimum of the current node, while a probe moves the simplex.
    saved: Vertex,
    certificate: Certificate,
    pseudocosts: Pseudocosts,
    open: OpenNodes,
    /// The current node, except in [`Phase::Select`].
    node: Node,
    phase: Phase,
    choice: Choice,
    /// The most that a wanted solution costs, in units.
    limit: i128,
    /// Whether the node's simplex stops at the limit. It goes on if the certificate disagrees.
    stops_early: bool,
    /// The pivot at which the node's simplex is taken to be cycling.
    last_pivot: u64,
    /// With a counted row: the root's distance from the limit in each direction that was tried.
    root_gaps: Vec<f64>,
    last_reported: Option<Vec<u32>>,
    share_done: f64,
    /// The memory for open nodes.
    spare_bytes: usize,
    tally: Tally,
}

impl Relaxation {
    /// `None` if it would need more than `memory` bytes, or is hopelessly large.
    pub fn new(matrix: &Matrix, costs: &[i128], memory: u64, tuning: Tuning) -> Option<Self> {
        let kernel = matrix.item_count().min(matrix.option_count());
        if kernel > LARGEST_KERNEL || matrix.size() > LARGEST_MATRIX {
            return None;
        }
        let variables = matrix.item_count() + matrix.option_count();
        let bytes = 24 * (kernel + 1).pow(2) + 300 * variables + 40 * matrix.entry_count();
        let spare_bytes = usize::try_from(memory).unwrap_or(usize::MAX).checked_sub(bytes)?;
        let program = Program::new(matrix);
        let objective = Objective::new(&program, costs);
        let root = Domain::new(&program, &mut 0);
        let mut relaxation = Self {
            symmetries: Symmetries::default(),
            simplex: Simplex::new(&program, &objective, tuning.eager),
            saved: Vertex::default(),
            certificate: Certificate::default(),
            pseudocosts: Pseudocosts::new(matrix.option_count()),
            open: OpenNodes::default(),
            node: Node::default(),
            phase: Phase::Select,
            choice: Choice::default(),
            limit: i128::MAX,
            stops_early: true,
            last_pivot: 0,
            root_gaps: Vec::new(),
            last_reported: None,
            share_done: 0.0,
            spare_bytes,
            tally: Tally::default(),
            program,
            objective,
        };
        if let Ok(domain) = root {
            let bound = relaxation.objective.costs.iter().map(|&cost| cost.min(0)).sum();
            let root = Node { domain, bound, share: 1.0, ..Node::default() };
            relaxation.open.push(root, relaxation.simplex.basis(), false);
        }
        Some(relaxation)
    }

    /// Allows skipping solutions that are symmetric to reported ones. Each generator maps every
    /// option to its image, and must keep the matrix and the costs.
    pub fn use_symmetries(&mut self, generators: &[Vec<u32>]) {
        self.symmetries = Symmetries::generated_by(generators, self.spare_bytes / 4);
    }

    /// Roughly what share of the tree is closed, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        self.share_done.min(1.0)
    }

    /// A conflict closes the current node.
    fn step(&mut self, meter: &mut Meter) -> Result<Option<Progress>, Conflict> {
        let work = &mut meter.work;
        *work += 30;
        match std::mem::replace(&mut self.phase, Phase::Solve) {
            Phase::Select => return self.select(work),
            Phase::Solve => return Ok(self.solve(work)?.map(Progress::Solution)),
            Phase::Choose => self.choose(meter)?,
            Phase::Probe(probe) => self.probe(probe, work)?,
        }
        Ok(None)
    }

    fn select(&mut self, work: &mut u64) -> Result<Option<Progress>, Conflict> {
        self.phase = Phase::Select;
        if let Some(node) = self.open.pop_above(self.limit) {
            self.share_done += node.share;
            *work += 300;
            return Ok(None);
        }
        let Some((node, basis)) = self.open.pop() else { return Ok(Some(Progress::Exhausted)) };
        self.node = node;
        self.simplex.load(basis);
        self.enter(work)?;
        Ok(None)
    }

    /// Applies the node's last decision, and makes ready to solve it.
    fn enter(&mut self, work: &mut u64) -> Result<(), Conflict> {
        let Node { domain, decisions, bound, .. } = &mut self.node;
        if *bound > self.limit {
            return Err(Conflict);
        }
        domain.fix(&self.program, decisions.last().copied(), work)?;
        let redundant = self.symmetries.redundant(decisions, domain, work);
        domain.fix(&self.program, redundant.iter().map(|&option| (option, State::Left)), work)?;
        self.simplex.restart();
        // A simplex that does not cycle needs a few pivots for each row.
        self.last_pivot = self.simplex.pivots + 50 * (self.program.rows.len() as u64 + 10);
        (self.stops_early, self.phase) = (true, Phase::Solve);
        Ok(())
    }

    /// The objective beyond which a certificate should succeed, despite the perturbation.
    fn float_limit(&self) -> f64 {
        let limit = self.limit as f64;
        if self.stops_early { limit + 0.02 + 1e-9 * limit.abs() } else { f64::INFINITY }
    }

    /// The exact bound that the simplex has reached for `domain`, unless that rules it out.
    fn certify(
        &mut self,
        status: Option<Status>,
        probed: Option<&Domain>,
        work: &mut u64,
    ) -> Result<i128, Conflict> {
        let Self { certificate, program, simplex, .. } = self;
        let domain = probed.unwrap_or(&self.node.domain);
        if status == Some(Status::Infeasible)
            && certificate.bound(program, domain, &[], simplex.ray(), work) > 0
        {
            self.tally.refutations += 1;
            return Err(Conflict);
        }
        let costs = &self.objective.costs;
        let bound = certificate.bound(program, domain, costs, simplex.multipliers(), work);
        if bound > self.limit {
            self.tally.prunings += 1;
            return Err(Conflict);
        }
        Ok(bound)
    }

    fn solve(&mut self, work: &mut u64) -> Result<Option<Vec<u32>>, Conflict> {
        if self.simplex.is_stale() {
            self.simplex.refactor();
            self.tally.refactorings += 1;
        }
        let status = self.simplex.step(&self.program, &self.node.domain, self.float_limit(), work);
        if status.is_none() && self.simplex.pivots < self.last_pivot {
            return Ok(None);
        }
        if let Some(branch) = self.node.branch.take() {
            self.pseudocosts.record(branch, self.simplex.objective());
        }
        self.node.bound = self.node.bound.max(self.certify(status, None, work)?);
        match status {
            Some(Status::Optimal) => {}
            // The floats were wrong. They get one more try, and then the search branches blindly.
            Some(_) if std::mem::take(&mut self.stops_early) => {
                self.simplex.refactor();
                return Ok(None);
            }
            _ => return self.prepare_choice(work),
        }
        if self.turns_objective() {
            return Ok(None);
        }
        self.certificate.tighten(&self.program, &mut self.node.domain, self.limit, work)?;
        self.simplex.follow(&self.program, &self.node.domain, work);
        if self.simplex.is_feasible(work) { self.prepare_choice(work) } else { Ok(None) }
    }

    /// At the root, tries both directions of a counted row, and ends on the one that is nearer its
    /// limit. True if the root must be solved again.
    fn turns_objective(&mut self) -> bool {
        let is_root = self.node.decisions.is_empty();
        if self.objective.counted_row.is_none() || !is_root || self.root_gaps.len() == 2 {
            return false;
        }
        self.root_gaps.push(self.limit as f64 - self.simplex.objective());
        if matches!(self.root_gaps[..], [first, second] if second <= first) {
            return false;
        }
        self.objective.reverse(&self.program);
        self.simplex.set_objective(&self.objective);
        (self.limit, self.node.bound) = (self.objective.limit(0), i128::MIN);
        true
    }

    /// Lists the options to branch on; or returns a new solution, and comes back to the node.
    fn prepare_choice(&mut self, work: &mut u64) -> Result<Option<Vec<u32>>, Conflict> {
        let Self { simplex, program, node: Node { domain, .. }, .. } = self;
        let free =
            simplex.fractional().filter(|&option| domain.states[option as usize] == State::Free);
        let rated = |option| (option, score(self.pseudocosts.gains(option, simplex.value(option))));
        let mut candidates: Vec<_> = free.map(rated).collect();
        candidates.sort_by(|a, b| a.1.total_cmp(&b.1));
        *work += 200 + 50 * candidates.len() as u64;
        let mut best = None;
        if candidates.is_empty() {
            let is_in = |option| simplex.value(option) > 0.5;
            let state = |option| if is_in(option) { State::Taken } else { State::Left };
            let mut rounded = domain.clone();
            let choices = domain.options(State::Free).map(|option| (option, state(option)));
            *work += 4 * domain.states.len() as u64;
            if rounded.fix(program, choices, work).is_ok() {
                let solution = Some(rounded.options(State::Taken).collect());
                if solution != self.last_reported {
                    self.last_reported.clone_from(&solution);
                    return Ok(solution);
                }
            }
            // Other solutions may be wanted, or colours may clash.
            let option = domain.options(State::Free).min_by_key(|&option| !is_in(option));
            best = Some((option.ok_or(Conflict)?, 0.0));
        }
        (self.choice, self.phase) = (Choice { candidates, best, failures: 0 }, Phase::Choose);
        Ok(None)
    }

    fn choose(&mut self, meter: &mut Meter) -> Result<(), Conflict> {
        while let Some((option, expected)) = self.choice.candidates.pop() {
            if self.choice.failures >= LOOKAHEAD {
                break;
            }
            if self.pseudocosts.samples(option) < RELIABLE_SAMPLES {
                self.saved.copy_from(&self.simplex.vertex, &mut meter.work);
                return self.start_probe(
                    self.branch_on(option, State::Taken),
                    0.0,
                    &mut meter.work,
                );
            }
            self.choice.offer(option, expected);
        }
        let (option, _) = self.choice.best.expect("every choice has a candidate");
        meter.nodes += 1;
        self.branch(option, &mut meter.work)
    }

    fn branch_on(&self, option: u32, state: State) -> Branch {
        Branch {
            option,
            state,
            value: self.simplex.value(option),
            objective: self.simplex.objective(),
        }
    }

    fn start_probe(
        &mut self,
        branch: Branch,
        taken_gain: f64,
        work: &mut u64,
    ) -> Result<(), Conflict> {
        self.tally.probes += 1;
        let mut domain = self.node.domain.clone();
        if domain.fix(&self.program, [(branch.option, branch.state)], work).is_err() {
            return self.rule_out(branch, work);
        }
        self.simplex.follow(&self.program, &domain, work);
        let last_pivot = self.simplex.pivots + PROBE_PIVOTS;
        self.phase = Phase::Probe(Probe { branch, domain, last_pivot, taken_gain });
        Ok(())
    }

    fn probe(&mut self, probe: Probe, work: &mut u64) -> Result<(), Conflict> {
        let status = self.simplex.step(&self.program, &probe.domain, self.float_limit(), work);
        if status.is_none() && self.simplex.pivots < probe.last_pivot {
            self.phase = Phase::Probe(probe);
            return Ok(());
        }
        let Probe { branch, domain, taken_gain, .. } = probe;
        let reached = self.simplex.objective();
        self.pseudocosts.record(branch, reached);
        let is_ruled_out = matches!(status, Some(Status::Infeasible | Status::TooDear))
            && self.certify(status, Some(&domain), work).is_err();
        self.simplex.vertex.copy_from(&self.saved, work);
        let gain = reached - branch.objective;
        if is_ruled_out {
            self.rule_out(branch, work)
        } else if branch.state == State::Taken {
            self.start_probe(Branch { state: State::Left, ..branch }, gain, work)
        } else {
            self.choice.offer(branch.option, score([gain, taken_gain]));
            self.phase = Phase::Choose;
            Ok(())
        }
    }

    /// Commits the node to the opposite of `branch`, and solves it again.
    fn rule_out(&mut self, branch: Branch, work: &mut u64) -> Result<(), Conflict> {
        let state = if branch.state == State::Taken { State::Left } else { State::Taken };
        self.node.domain.fix(&self.program, [(branch.option, state)], work)?;
        self.enter(work)
    }

    /// Opens the branch that leaves `option`, and goes on with the one that takes it if that is
    /// promising: it needs no change of basis, and such dives find the solutions.
    fn branch(&mut self, option: u32, work: &mut u64) -> Result<(), Conflict> {
        self.node.share /= 2.0;
        let mut sibling = self.node.clone();
        sibling.decisions.push((option, State::Left));
        sibling.branch = Some(self.branch_on(option, State::Left));
        self.node.decisions.push((option, State::Taken));
        self.node.branch = Some(self.branch_on(option, State::Taken));
        *work += 500 + self.node_bytes() as u64 / 2;
        let is_full = self.open.len() * self.node_bytes() > SORTED_BYTES.min(self.spare_bytes / 4);
        let is_stacked = self.objective.unit == 0 || is_full;
        self.open.push(sibling, self.simplex.basis(), is_stacked);
        self.enter(work)
    }

    fn node_bytes(&self) -> usize {
        let Node { domain, decisions, .. } = &self.node;
        400 + domain.bytes() + 16 * decisions.len() + 8 * self.program.rows.len()
    }
}

impl Choice {
    fn offer(&mut self, option: u32, score: f64) {
        self.failures += 1;
        if self.best.is_none_or(|(_, best)| score > best) {
            (self.best, self.failures) = (Some((option, score)), 0);
        }
    }
}

impl Method for Relaxation {
    fn advance(&mut self, meter: &mut Meter, cutoff: i128) -> Progress {
        self.limit = self.objective.limit(cutoff);
        loop {
            if self.open.len() * self.node_bytes() > self.spare_bytes / 4 * 3 {
                return Progress::GaveUp;
            }
            match self.step(meter) {
                Ok(Some(progress)) => return progress,
                Ok(None) => {}
                Err(Conflict) => {
                    self.share_done += self.node.share;
                    self.phase = Phase::Select;
                }
            }
            if meter.is_spent() {
                return Progress::Paused;
            }
        }
    }

    fn share_left(&self) -> f64 {
        1.0 - self.share_done()
    }

    fn lower_bound(&self) -> i128 {
        let current = if matches!(self.phase, Phase::Select) { i128::MAX } else { self.node.bound };
        current.min(self.open.least_bound()).saturating_mul(self.objective.unit)
    }
}
