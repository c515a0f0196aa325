//! The literals that hold, in the order in which they came to, each with its level and reason.

use super::Literal;

/// Why a literal holds. Each reason stands for some literals that were false before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// The literal was decided or assumed, or it holds at level 0, where nobody asks.
    Given,
    /// This one literal is false.
    Binary(Literal),
    /// The other literals of the clause at this offset are false.
    Clause(u32),
    /// This counter is full.
    Counter(u32),
    /// This many of the first charges leave no room for the literal's opposite.
    Cost(u32),
    /// The deduction with this number followed from a graph.
    Graph(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub level: u32,
    pub reason: Reason,
}

pub(super) struct Trail {
    pub literals: Vec<Literal>,
    /// For each literal, 1 if it is true, -1 if it is false, and otherwise 0.
    pub values: Vec<i8>,
    /// For each variable that has a value.
    pub origins: Vec<Origin>,
    /// Level `n + 1` begins at `literals[level_starts[n]]`.
    level_starts: Vec<u32>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        Self {
            literals: Vec::with_capacity(variables),
            values: vec![0; 2 * variables],
            origins: vec![Origin { level: 0, reason: Reason::Given }; variables],
            level_starts: Vec::new(),
        }
    }

    pub fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.index()] > 0
    }

    pub fn is_false(&self, literal: Literal) -> bool {
        self.values[literal.index()] < 0
    }

    pub fn is_open(&self, literal: Literal) -> bool {
        self.values[literal.index()] == 0
    }

    pub fn is_complete(&self) -> bool {
        self.literals.len() == self.origins.len()
    }

    pub fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    pub fn level_of(&self, literal: Literal) -> u32 {
        self.origins[literal.variable()].level
    }

    pub fn reason_of(&self, literal: Literal) -> Reason {
        self.origins[literal.variable()].reason
    }

    /// How many literals hold at `level` and below.
    pub fn end_of(&self, level: u32) -> usize {
        self.level_starts.get(level as usize).map_or(self.literals.len(), |&start| start as usize)
    }

    /// The literal that opened `level`.
    pub fn decision(&self, level: u32) -> Literal {
        self.literals[self.end_of(level - 1)]
    }

    pub fn decide(&mut self, literal: Literal) {
        self.level_starts.push(self.literals.len() as u32);
        self.assign(literal, Reason::Given);
    }

    #[inline(always)]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        debug_assert!(self.is_open(literal));
        self.values[literal.index()] = 1;
        self.values[(!literal).index()] = -1;
        self.origins[literal.variable()] = Origin { level: self.level(), reason };
        self.literals.push(literal);
    }

    /// Undoes the levels above `level`.
    pub fn backtrack(&mut self, level: u32) {
        for literal in self.literals.drain(self.end_of(level)..) {
            self.values[literal.index()] = 0;
            self.values[(!literal).index()] = 0;
        }
        self.level_starts.truncate(level as usize);
    }

    /// At level 0, undoes a literal from which nothing followed.
    pub fn retract(&mut self, literal: Literal) {
        self.literals.retain(|&other| other != literal);
        self.values[literal.index()] = 0;
        self.values[(!literal).index()] = 0;
    }
}
