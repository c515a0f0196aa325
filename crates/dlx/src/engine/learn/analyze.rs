//! Derives a clause from a conflict, and makes it short.

use super::Literal;
use super::propagate::Propagator;
use super::trail::{Reason, Trail};

/// Minimisation gives up on longer chains of reasons, which seldom succeed and would need stack.
const MOST_DEPTH: u32 = 50;

/// A cause makes a clause weaker than the one literal that it stands for. That pays only in clauses
/// longer than this, where causes let minimisation drop much else.
const SHORT_CLAUSE: usize = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// The variable is in the clause, or its value follows from those that are.
    Covered,
    /// The variable's value does not follow from the clause.
    Needed,
    /// The variable is not in the clause, but alone implied one literal that is.
    Cause,
}

/// Counts the levels among some literals.
struct Levels {
    /// For each level, the last count that met it.
    stamps: Vec<u64>,
    stamp: u64,
}

impl Levels {
    fn count(&mut self, literals: &[Literal], trail: &Trail) -> u32 {
        self.stamp += 1;
        let is_new = |literal: &&Literal| {
            std::mem::replace(&mut self.stamps[trail.level_of(**literal) as usize], self.stamp)
                != self.stamp
        };
        literals.iter().filter(is_new).count() as u32
    }

    fn was_counted(&self, level: u32) -> bool {
        self.stamps[level as usize] == self.stamp
    }
}

pub(super) struct Analyzer {
    /// The learned clause: first the literal that it implies, then one of the next highest level.
    pub clause: Vec<Literal>,
    /// The variables that took part in the conflict.
    pub involved: Vec<u32>,
    /// All `Unseen` between conflicts.
    marks: Vec<Mark>,
    /// The variables that have a mark and are not in `involved`.
    marked: Vec<u32>,
    levels: Levels,
    work: u64,
}

impl Analyzer {
    pub fn new(variables: usize) -> Self {
        Self {
            clause: Vec::new(),
            involved: Vec::new(),
            marks: vec![Mark::Unseen; variables],
            marked: Vec::new(),
            levels: Levels { stamps: vec![0; variables + 1], stamp: 0 },
            work: 0,
        }
    }

    /// Learns from a conflict with a literal on the current level. Returns the clause's glue.
    pub fn analyze(&mut self, propagator: &mut Propagator) -> u32 {
        self.resolve(propagator);
        let trail = &propagator.trail;
        self.replace_by_causes(trail);
        self.minimize(propagator);
        if let Some(highest) =
            (1..self.clause.len()).max_by_key(|&at| trail.level_of(self.clause[at]))
        {
            self.clause.swap(1, highest);
        }
        for variable in self.marked.drain(..).chain(self.involved.iter().copied()) {
            self.marks[variable as usize] = Mark::Unseen;
        }
        propagator.work += std::mem::take(&mut self.work);
        self.levels.count(&self.clause[1..], trail).max(1)
    }

    /// Resolves the conflict with reasons until one literal of the current level is left: the
    /// first unique implication point.
    fn resolve(&mut self, propagator: &mut Propagator) {
        self.involved.clear();
        self.clause.clear();
        self.clause.push(Literal::default());
        let mut unresolved = self.include(&propagator.conflict, &propagator.trail);
        for position in (0..propagator.trail.literals.len()).rev() {
            let (trail, literal) = (&propagator.trail, propagator.trail.literals[position]);
            if self.marks[literal.variable()] == Mark::Unseen {
                continue;
            }
            unresolved -= 1;
            if unresolved == 0 {
                self.clause[0] = !literal;
                return;
            }
            if let Reason::Clause(clause) = trail.reason_of(literal) {
                propagator
                    .clauses
                    .note_use(clause, |literals| self.levels.count(&literals[1..], trail));
            }
            unresolved += self.include_reason(literal, propagator);
        }
        unreachable!("the decision is an implication point")
    }

    #[inline(always)]
    fn include_reason(&mut self, literal: Literal, propagator: &mut Propagator) -> u32 {
        propagator.graphs.iter_mut().for_each(|graphs| graphs.explain(literal, &propagator.trail));
        let reason = propagator.antecedents(literal.variable());
        self.include(reason.unwrap_or_default(), &propagator.trail)
    }

    /// Adds false literals to the resolvent, and returns how many are new on the current level.
    #[inline(always)]
    fn include(&mut self, literals: &[Literal], trail: &Trail) -> u32 {
        let mut current = 0;
        self.work += 40 + 10 * literals.len() as u64;
        for &literal in literals {
            if self.marks[literal.variable()] == Mark::Unseen && trail.level_of(literal) > 0 {
                self.marks[literal.variable()] = Mark::Covered;
                self.involved.push(literal.option());
                if trail.level_of(literal) == trail.level() {
                    current += 1;
                } else {
                    self.clause.push(literal);
                }
            }
        }
        current
    }

    /// Adds each literal that alone implied some of the clause, such as a choice that removed
    /// many options. Minimisation then drops those.
    fn replace_by_causes(&mut self, trail: &Trail) {
        let is_short = self.clause.len() <= SHORT_CLAUSE;
        for position in 1..self.clause.len() {
            let Reason::Binary(cause) = trail.reason_of(self.clause[position]) else { continue };
            match self.marks[cause.variable()] {
                Mark::Unseen if is_short => {
                    self.marks[cause.variable()] = Mark::Cause;
                    self.marked.push(cause.option());
                }
                Mark::Unseen | Mark::Cause => {
                    self.marks[cause.variable()] = Mark::Covered;
                    self.involved.push(cause.option());
                    self.clause.push(cause);
                }
                _ => {}
            }
        }
    }

    /// Drops the literals that follow from the others.
    fn minimize(&mut self, propagator: &Propagator) {
        self.levels.count(&self.clause[1..], &propagator.trail);
        let mut kept = 1;
        for position in 1..self.clause.len() {
            let literal = self.clause[position];
            self.clause[kept] = literal;
            kept += usize::from(!self.follows(literal.variable(), propagator, 0));
        }
        self.clause.truncate(kept);
    }

    /// Whether the value of `variable` follows from earlier literals of the clause.
    fn follows(&mut self, variable: usize, propagator: &Propagator, depth: u32) -> bool {
        let trail = &propagator.trail;
        self.work += 40;
        let Some(reason) = propagator.antecedents(variable).filter(|_| depth <= MOST_DEPTH) else {
            return false;
        };
        reason.iter().all(|&literal| {
            self.work += 5;
            match self.marks[literal.variable()] {
                Mark::Covered => true,
                Mark::Needed => false,
                Mark::Unseen | Mark::Cause => {
                    let level = trail.level_of(literal);
                    let follows = level == 0
                        || self.levels.was_counted(level)
                            && self.follows(literal.variable(), propagator, depth + 1);
                    self.marks[literal.variable()] =
                        if follows { Mark::Covered } else { Mark::Needed };
                    self.marked.push(literal.option());
                    follows
                }
            }
        })
    }

    /// The assumptions behind the false literals of a conflict on level 1.
    pub fn assumptions_behind(&mut self, propagator: &mut Propagator) -> Vec<Literal> {
        let (trail, mut assumptions) = (&propagator.trail, Vec::new());
        self.involved.clear();
        self.include(&propagator.conflict, trail);
        for position in (trail.end_of(0)..trail.literals.len()).rev() {
            let (trail, literal) = (&propagator.trail, propagator.trail.literals[position]);
            if std::mem::replace(&mut self.marks[literal.variable()], Mark::Unseen) == Mark::Covered
            {
                assumptions.extend((trail.reason_of(literal) == Reason::Given).then_some(literal));
                self.include_reason(literal, propagator);
            }
        }
        propagator.work += std::mem::take(&mut self.work);
        assumptions
    }
}
