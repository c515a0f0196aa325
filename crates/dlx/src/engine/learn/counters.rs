//! Bounds other than one: at most a given number of some literals hold. A lower bound counts options left.

use super::Literal;
use super::encode::occurrences;
use super::trail::{Reason, Trail};
use crate::base::Lists;

/// A counter's stack is `stacks[start..top]`. It is full when `top == full`, and has one more
/// place.
#[derive(Clone, Copy)]
struct Stack {
    start: u32,
    top: u32,
    full: u32,
}

pub(super) struct Counters {
    members: Lists<Literal>,
    /// For each literal, the counters of which it is a member.
    counters_of: Lists,
    places: Vec<Stack>,
    /// The opposites of the members that have been counted, so that a reason is a slice.
    stacks: Vec<Literal>,
}

impl Counters {
    pub fn new(members: Lists<Literal>, capacities: &[u32], variables: usize) -> Self {
        let mut end = 0;
        let place = |&capacity: &u32| {
            let start = end;
            end += capacity + 1;
            Stack { start, top: start, full: start + capacity }
        };
        let places = capacities.iter().map(place).collect();
        let stacks = vec![Literal::default(); end as usize];
        Self { counters_of: occurrences(&members, variables), members, places, stacks }
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Counts `literal` in all its counters, and closes those that fill. Returns one that
    /// overflows.
    #[inline(always)]
    pub fn count(&mut self, literal: Literal, trail: &mut Trail, work: &mut u64) -> Option<u32> {
        let mut overflow = None;
        for &counter in &self.counters_of[literal.index()] {
            let stack = &mut self.places[counter as usize];
            self.stacks[stack.top as usize] = !literal;
            stack.top += 1;
            *work += 12;
            if stack.top > stack.full {
                overflow = Some(counter);
            } else if stack.top == stack.full {
                let members = self.members.get(counter);
                *work += 3 * members.len() as u64;
                for &member in members {
                    if trail.is_open(member) {
                        trail.assign(!member, Reason::Counter(counter));
                    }
                }
            }
        }
        overflow
    }

    pub fn uncount(&mut self, literal: Literal) {
        for &counter in &self.counters_of[literal.index()] {
            self.places[counter as usize].top -= 1;
        }
    }

    /// The opposites of the members that `counter` has counted.
    pub fn counted(&self, counter: u32) -> &[Literal] {
        let stack = self.places[counter as usize];
        &self.stacks[stack.start as usize..stack.top as usize]
    }

    /// The opposites of the members that filled `counter`.
    pub fn reason(&self, counter: u32) -> &[Literal] {
        let stack = self.places[counter as usize];
        &self.stacks[stack.start as usize..stack.full as usize]
    }
}
