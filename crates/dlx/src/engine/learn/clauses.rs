//! Clauses in one arena, their watches, and their deletion.
//!
//! A clause is [`HEADER`] words and then its literals, of which the first two are watched. If a
//! watched literal is false and propagated, the clause has a true literal on no higher level. A
//! long clause that is a reason has the literal that it implied first.

use std::cmp::Reverse;

use super::Literal;
use super::trail::{Reason, Trail};

const LENGTH: usize = 0;
/// How many levels a learned clause spanned at best, or [`PERMANENT`].
const GLUE: usize = 1;
/// How many more rounds of deletion the clause is safe from.
const GRACE: usize = 2;
/// Where the last search for a new watch ended. To go on from there keeps long clauses linear.
const RESUME: usize = 3;
const HEADER: usize = 4;

/// The glue of a clause that does not follow from the others.
pub(super) const PERMANENT: u32 = 0;
const DELETED: u32 = u32::MAX;
/// Stands for the offset in the watch of a clause of two literals, which never needs the arena.
const BINARY: u32 = 1 << 31;

/// Clauses with no more glue than this are kept while there is memory.
const CORE_GLUE: u32 = 2;
/// Clauses with no more glue than this are safe for two rounds after a use, and others for one.
const USEFUL_GLUE: u32 = 6;

#[derive(Clone, Copy)]
pub(super) struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal,
    clause: u32,
}

pub(super) struct Clauses {
    pub arena: Vec<Literal>,
    /// For each literal, the clauses to visit when it becomes false.
    pub watches: Vec<Vec<Watch>>,
}

/// The memory that this many words of the arena stand for: themselves, up to two watches for six of
/// them, and as much again for vectors that double.
pub(super) fn bytes_of(words: usize) -> u64 {
    16 * words as u64
}

impl Clauses {
    /// The most memory that offsets can address.
    pub const MOST_BYTES: u64 = 8 * BINARY as u64;

    pub fn new(variables: usize) -> Self {
        Self { arena: Vec::new(), watches: vec![Vec::new(); 2 * variables] }
    }

    /// The offset of the next clause.
    pub fn end(&self) -> usize {
        self.arena.len()
    }

    pub fn literals(&self, clause: u32) -> &[Literal] {
        let start = clause as usize + HEADER;
        &self.arena[start..start + self.field(clause, LENGTH) as usize]
    }

    fn field(&self, clause: u32, field: usize) -> u32 {
        self.arena[clause as usize + field].0
    }

    fn set_field(&mut self, clause: u32, field: usize, value: u32) {
        self.arena[clause as usize + field].0 = value;
    }

    fn offsets(&self, from: usize) -> impl Iterator<Item = u32> {
        let within = |offset: usize| (offset < self.end()).then_some(offset as u32);
        std::iter::successors(within(from), move |&clause| {
            within(clause as usize + HEADER + self.field(clause, LENGTH) as usize)
        })
    }

    /// Adds a clause of two literals or more, and returns it as a reason for the first.
    pub fn add(&mut self, literals: &[Literal], glue: u32) -> Reason {
        let clause = self.end() as u32;
        self.arena.extend([literals.len() as u32, glue, grace(glue), 2].map(Literal));
        self.arena.extend(literals);
        self.watch(clause);
        if let &[_, other] = literals { Reason::Binary(other) } else { Reason::Clause(clause) }
    }

    fn watch(&mut self, clause: u32) {
        let literals = self.literals(clause);
        let (first, second) = (literals[0], literals[1]);
        let clause = if literals.len() == 2 { clause | BINARY } else { clause };
        self.watches[first.index()].push(Watch { blocker: second, clause });
        self.watches[second.index()].push(Watch { blocker: first, clause });
    }

    /// Visits the clauses that watch a literal that has become false. Returns one that is false.
    #[inline(always)]
    pub fn propagate(&mut self, lost: Literal, trail: &mut Trail, work: &mut u64) -> Option<u32> {
        if self.watches[lost.index()].is_empty() {
            return None;
        }
        let mut watches = std::mem::take(&mut self.watches[lost.index()]);
        let (mut kept, mut next, mut conflict) = (0, 0, None);
        *work += 30 + 6 * watches.len() as u64;
        while let Some(&watch) = watches.get(next) {
            watches[kept] = watch;
            (kept, next) = (kept + 1, next + 1);
            if trail.is_true(watch.blocker) {
                continue;
            }
            let (mut other, mut reason) = (watch.blocker, Reason::Binary(lost));
            if watch.clause & BINARY == 0 {
                *work += 50;
                let (header, rest) = self.arena[watch.clause as usize..].split_at_mut(HEADER);
                let literals = &mut rest[..header[LENGTH].index()];
                other = Literal(literals[0].0 ^ literals[1].0 ^ lost.0);
                watches[kept - 1].blocker = other;
                if trail.is_true(other) {
                    continue;
                }
                let found = find_watch(literals, header[RESUME].index(), trail, work);
                if let Some(position) = found {
                    header[RESUME].0 = position as u32;
                    let new = literals[position];
                    if trail.is_true(new) {
                        watches[kept - 1].blocker = new;
                    } else {
                        (literals[0], literals[1], literals[position]) = (other, new, lost);
                        self.watches[new.index()].push(Watch { blocker: other, ..watch });
                        kept -= 1;
                    }
                    continue;
                }
                (literals[0], literals[1], reason) = (other, lost, Reason::Clause(watch.clause));
            }
            if trail.is_false(other) {
                conflict = Some(watch.clause & !BINARY);
                break;
            }
            trail.assign(other, reason);
        }
        watches.drain(kept..next);
        self.watches[lost.index()] = watches;
        conflict
    }

    /// Notes that a clause took part in a conflict, where it may have spanned fewer levels.
    pub fn note_use(&mut self, clause: u32, glue_of: impl FnOnce(&[Literal]) -> u32) {
        let mut glue = self.field(clause, GLUE);
        if glue > CORE_GLUE {
            glue = glue.min(glue_of(self.literals(clause)));
            self.set_field(clause, GLUE, glue);
            self.set_field(clause, GRACE, grace(glue));
        }
    }

    /// Marks learned clauses after `from` for deletion: most of those that were not used lately,
    /// and then the worst of the others until those left take `room` bytes at most.
    pub fn condemn(&mut self, from: usize, room: u64) {
        let mut learned: Vec<_> =
            self.offsets(from).filter(|&clause| self.field(clause, GLUE) != PERMANENT).collect();
        let is_safe =
            |clause| self.field(clause, GLUE) <= CORE_GLUE || self.field(clause, GRACE) > 0;
        let badness = |clause| (self.field(clause, GLUE), self.field(clause, LENGTH));
        learned.sort_by_cached_key(|&clause| (is_safe(clause), Reverse(badness(clause))));
        let quota = learned.partition_point(|&clause| !is_safe(clause)) * 3 / 4;
        let mut words = 0;
        for (rank, &clause) in learned.iter().enumerate().rev() {
            words += HEADER + self.literals(clause).len();
            self.set_field(clause, GRACE, self.field(clause, GRACE).saturating_sub(1));
            if rank < quota || bytes_of(words) > room {
                self.set_field(clause, GLUE, DELETED);
            }
        }
    }

    /// At a fixpoint of level 0, drops from the clauses after `from` those that are condemned or
    /// true, and all false literals. Returns where the first clause with `sought` is now, if any.
    pub fn compact(&mut self, from: usize, trail: &Trail, sought: Literal) -> Option<usize> {
        let mut watched: Vec<_> =
            self.offsets(from).flat_map(|clause| &self.literals(clause)[..2]).copied().collect();
        watched.sort_unstable();
        watched.dedup();
        for literal in watched {
            let watches = &mut self.watches[literal.index()];
            watches.retain(|watch| ((watch.clause & !BINARY) as usize) < from);
        }
        let (mut end, mut first) = (from, None);
        for clause in self.offsets(from).collect::<Vec<_>>() {
            let literals = self.literals(clause);
            if self.field(clause, GLUE) == DELETED
                || literals.iter().any(|&literal| trail.is_true(literal))
            {
                continue;
            }
            first = first.or(literals.contains(&sought).then_some(end));
            let (old, new) = (clause as usize + HEADER, end as u32);
            let positions = old..old + literals.len();
            self.arena.copy_within(clause as usize..old, end);
            end += HEADER;
            for position in positions {
                self.arena[end] = self.arena[position];
                end += usize::from(trail.is_open(self.arena[end]));
            }
            self.set_field(new, LENGTH, (end - HEADER) as u32 - new);
            self.set_field(new, RESUME, 2);
            self.watch(new);
        }
        self.arena.truncate(end);
        first
    }

    /// Gives back the room that watches have left behind as they moved.
    pub fn trim(&mut self) {
        self.watches.iter_mut().for_each(|watches| watches.shrink_to(2 * watches.len() + 4));
    }

    /// The bytes that the permanent clauses after `from` stand for.
    pub fn permanent_bytes(&self, from: usize) -> u64 {
        let permanent = self.offsets(from).filter(|&clause| self.field(clause, GLUE) == PERMANENT);
        bytes_of(permanent.map(|clause| HEADER + self.literals(clause).len()).sum())
    }
}

fn grace(glue: u32) -> u32 {
    1 + u32::from(glue <= USEFUL_GLUE)
}

/// The position of an unwatched literal that is not false, searching round from `resume`.
#[inline(always)]
fn find_watch(literals: &[Literal], resume: usize, trail: &Trail, work: &mut u64) -> Option<usize> {
    let mut is_alive = |&literal: &Literal| {
        *work += 2;
        !trail.is_false(literal)
    };
    let later = literals[resume..].iter().position(&mut is_alive).map(|found| resume + found);
    later.or_else(|| literals[2..resume].iter().position(is_alive).map(|found| 2 + found))
}
