//! Draws the consequences of the trail from every kind of constraint, and explains them on demand.

use super::Literal;
use super::clauses::{Clauses, PERMANENT};
use super::cost::Costs;
use super::counters::Counters;
use super::encode::{Encoding, occurrences};
use super::graphs::Graphs;
use super::trail::{Reason, Trail};
use crate::base::Lists;

pub(super) struct Propagator {
    pub trail: Trail,
    /// How many literals of the trail have been propagated.
    head: usize,
    /// For each literal, those that cannot hold with it by a constraint of two.
    clashes: Lists<Literal>,
    /// At most one literal of each group holds.
    groups: Lists<Literal>,
    groups_of: Lists,
    counters: Counters,
    pub clauses: Clauses,
    pub costs: Option<Costs>,
    pub graphs: Option<Box<Graphs>>,
    /// After a conflict, literals that are false and of which one must hold.
    pub conflict: Vec<Literal>,
    /// Whether level 0 has a conflict.
    pub is_refuted: bool,
    /// The work that the meter has not yet been told of.
    pub work: u64,
}

impl Propagator {
    pub fn new(encoding: Encoding) -> Self {
        let Encoding { variables, clauses, clashes, groups, counted, capacities, .. } = encoding;
        let both_ways =
            clashes.iter().flat_map(|&[first, second]| [(first.0, second), (second.0, first)]);
        let mut this = Self {
            trail: Trail::new(variables),
            head: 0,
            clashes: Lists::grouped(2 * variables, both_ways),
            groups_of: occurrences(&groups, variables),
            groups,
            counters: Counters::new(counted, &capacities, variables),
            clauses: Clauses::new(variables),
            costs: None,
            graphs: None,
            conflict: Vec::new(),
            is_refuted: false,
            work: 0,
        };
        clauses.iter().for_each(|clause| this.require(clause.iter().copied()));
        this
    }

    /// At level 0, adds a permanent clause.
    pub fn require(&mut self, literals: impl Iterator<Item = Literal>) {
        let mut clause = std::mem::take(&mut self.conflict);
        clause.clear();
        clause.extend(literals.filter(|&literal| !self.trail.is_false(literal)));
        match clause[..] {
            _ if clause.iter().any(|&literal| self.trail.is_true(literal)) => {}
            [] => self.is_refuted = true,
            [unit] => self.trail.assign(unit, Reason::Given),
            [first, second] if first == !second => {}
            _ => _ = self.clauses.add(&clause, PERMANENT),
        }
        self.conflict = clause;
    }

    /// At level 0, whether propagation alone shows that `literals` cannot all hold.
    pub fn refutes(&mut self, literals: impl Iterator<Item = Literal>) -> bool {
        self.is_refuted = self.is_refuted || !self.propagate();
        if self.is_refuted {
            return false;
        }
        let mut is_contradicted = false;
        for literal in literals {
            is_contradicted |= self.trail.is_false(literal);
            if self.trail.is_open(literal) {
                self.trail.decide(literal);
            }
        }
        let is_refuted = is_contradicted || !self.propagate();
        self.backtrack(0);
        is_refuted
    }

    /// Reaches a fixpoint, or returns false with [`conflict`](Self::conflict) set.
    pub fn propagate(&mut self) -> bool {
        while self.propagate_matrix() {
            let Some(graphs) = &mut self.graphs else { return true };
            if let Err(conflict) = graphs.propagate(&mut self.trail, &mut self.work) {
                self.conflict = conflict;
                break;
            } else if self.head == self.trail.literals.len() {
                return true;
            }
        }
        false
    }

    /// Reaches a fixpoint of the items and the costs, or returns false at a conflict.
    fn propagate_matrix(&mut self) -> bool {
        while self.propagate_items() {
            let Some(costs) = &mut self.costs else { return true };
            if let Some(conflict) = costs.propagate(&mut self.trail, &mut self.work) {
                conflict.clone_into(&mut self.conflict);
                break;
            } else if self.head == self.trail.literals.len() {
                return true;
            }
        }
        false
    }

    fn propagate_items(&mut self) -> bool {
        let (trail, mut work) = (&mut self.trail, 0);
        let pair;
        let conflict = 'fixpoint: loop {
            let Some(&literal) = trail.literals.get(self.head) else { break None };
            self.head += 1;
            work += 40;
            // Counters come first, as backtracking uncounts every literal before the head.
            if !self.counters.is_empty()
                && let Some(counter) = self.counters.count(literal, trail, &mut work)
            {
                break Some(self.counters.counted(counter));
            }
            let (mut rivals, mut groups) =
                (&self.clashes[literal.index()], self.groups_of[literal.index()].iter());
            loop {
                work += 3 * rivals.len() as u64 / 2;
                for &rival in rivals {
                    if trail.is_open(rival) {
                        trail.assign(!rival, Reason::Binary(!literal));
                    } else if trail.is_true(rival) && rival != literal {
                        pair = [!literal, !rival];
                        break 'fixpoint Some(&pair[..]);
                    }
                }
                let Some(&group) = groups.next() else { break };
                work += 20;
                rivals = self.groups.get(group);
            }
            if let Some(clause) = self.clauses.propagate(!literal, trail, &mut work) {
                self.clauses.note_use(clause, |_| u32::MAX);
                break Some(self.clauses.literals(clause));
            }
        };
        self.work += work;
        conflict.map(|conflict| conflict.clone_into(&mut self.conflict)).is_none()
    }

    /// The false literals from which the value of a variable followed; `None` if the value was given,
    /// or has not been [explained](Graphs::explain).
    #[inline(always)]
    pub fn antecedents(&self, variable: usize) -> Option<&[Literal]> {
        Some(match &self.trail.origins[variable].reason {
            Reason::Given => return None,
            Reason::Binary(literal) => std::slice::from_ref(literal),
            &Reason::Clause(clause) => &self.clauses.literals(clause)[1..],
            &Reason::Counter(counter) => self.counters.reason(counter),
            &Reason::Cost(charges) => self.costs.as_ref()?.reason(charges),
            &Reason::Graph(number) => self.graphs.as_ref()?.reason(number)?,
        })
    }

    /// Undoes the levels above `level`.
    pub fn backtrack(&mut self, level: u32) {
        let length = self.trail.end_of(level);
        if length < self.head && !self.counters.is_empty() {
            let counted = &self.trail.literals[length..self.head];
            counted.iter().for_each(|&literal| self.counters.uncount(literal));
        }
        self.graphs.iter_mut().for_each(|graphs| graphs.rewind(length, &self.trail));
        self.trail.backtrack(level);
        self.rewind();
    }

    /// At a fixpoint of level 0, undoes a literal from which nothing followed.
    pub fn retract(&mut self, literal: Literal) {
        self.graphs.iter_mut().for_each(|graphs| graphs.rewind(0, &self.trail));
        self.trail.retract(literal);
        self.rewind();
    }

    fn rewind(&mut self) {
        self.head = self.head.min(self.trail.literals.len());
        if let Some(costs) = &mut self.costs {
            costs.rewind(&self.trail);
        }
    }
}
