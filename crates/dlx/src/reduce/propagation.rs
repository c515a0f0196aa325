//! Settles the options that one item at a time forces or rules out, as a person does before any guess.
//!
//! Besides the bounds of each item, it uses a rule of Knuth's preprocessor (TAOCP 7.2.2.1). If an item
//! needs an option, and all its options *share* a second item, then any other option must agree with one
//! of them on that second item. Along a chain of states, this solves a line of a nonogram. What is left of
//! a large easy puzzle is small, and mostly falls apart.

use std::collections::VecDeque;

use super::applies;
use crate::engine::Run;
use crate::instance::{Bounds, Entry, Instance, Literal, Matrix, Member, PLAIN, Unit};

/// A search settles a smaller matrix sooner than this step would.
const LEAST_SIZE: u64 = 5000;
/// The step ends after about this many passes over the matrix, and keeps what it has settled.
const MOST_PASSES: u64 = 40;
/// Each shared item takes a pass over the options that share it, so only this many of an option's are tried.
const MOST_SHARED: usize = 64;

struct Propagation<'m> {
    matrix: &'m Matrix,
    /// For each item, its options. Those that are left are dropped when the list is next read.
    members: Vec<Vec<Member>>,
    /// For each item, how many of its options are taken, and how many are not left.
    counts: Vec<(u32, u32)>,
    /// For each option, whether it is taken, once that is settled.
    values: Vec<Option<bool>>,
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
    work: u64,
}

/// The instance without the options that are settled. Its `origin` and `required` still ascend.
pub(crate) fn with_propagation(instance: Instance, run: &mut Run) -> Option<Instance> {
    let is_due = applies(&instance, run) && instance.matrix.size() >= run.budget(LEAST_SIZE, 0);
    let settled = if is_due { propagate(&instance.matrix, run) } else { Unit::whole() };
    if settled == Unit::whole() {
        return Some(instance);
    }
    run.note("propagation");
    let mut rest = instance.restrict(&settled)?;
    rest.required.sort_unstable();
    Some(rest)
}

/// The settled options. After a contradiction, they leave some item too many options or too few.
pub(crate) fn propagate(matrix: &Matrix, run: &Run) -> Unit {
    let members = Vec::from_iter(matrix.columns().iter().map(<[_]>::to_vec));
    let mut propagation = Propagation {
        matrix,
        counts: members.iter().map(|own| (0, own.len() as u32)).collect(),
        members,
        values: vec![None; matrix.option_count()],
        queue: matrix.items().collect(),
        is_queued: vec![true; matrix.item_count()],
        work: 0,
    };
    while let Some(item) = propagation.queue.pop_front()
        && propagation.work < MOST_PASSES * matrix.size()
        && run.limits.poll(item as usize).is_ok()
    {
        propagation.is_queued[item as usize] = false;
        propagation.examine(item);
    }
    let values = propagation.values.into_iter().enumerate();
    Unit::of(values.filter_map(|(option, value)| Some(Literal::new(option, value?))))
}

impl Propagation<'_> {
    fn examine(&mut self, item: u32) {
        let (Bounds { least, most }, (taken, live)) =
            (self.matrix.bounds(item), self.counts[item as usize]);
        if taken == live {
        } else if live == least {
            self.settle_members(item, true, |_| true);
        } else if taken >= most {
            let is_taken = |member: &&Member| self.values[member.option as usize] == Some(true);
            let colour = self.members[item as usize].iter().find(is_taken).map(|of| of.colour);
            self.settle_members(item, false, |of| of.colour == PLAIN || Some(of.colour) != colour);
        } else if taken == 0 && least > 0 {
            self.settle_members(item, false, |_| false);
            self.rule_out_by_shared_items(item);
        }
    }

    fn rule_out_by_shared_items(&mut self, item: u32) {
        let (matrix, own) = (self.matrix, std::mem::take(&mut self.members[item as usize]));
        let is_exclusive = |of: &&Entry| of.item != item && matrix.bounds(of.item).most == 1;
        let entries = own.first().map_or(&[][..], |first| matrix.entries(first.option));
        for shared in entries.iter().filter(is_exclusive).take(MOST_SHARED).map(|entry| entry.item)
        {
            let colour = |member: &Member| {
                let entries = matrix.entries(member.option);
                self.work += 1 + entries.len() as u64 / 8;
                Some(entries.iter().find(|of| of.item == shared)?.colour)
            };
            let mut colours = Vec::from_iter(own.iter().map_while(colour));
            if colours.len() == own.len() {
                colours.sort_unstable();
                self.settle_members(shared, false, |of| match of.colour {
                    PLAIN => own.binary_search_by_key(&of.option, |own| own.option).is_err(),
                    colour => colours.binary_search(&colour).is_err(),
                });
            }
        }
        self.members[item as usize] = own;
    }

    /// Takes or leaves those of an item's open options that are `meant`.
    fn settle_members(&mut self, item: u32, is_taken: bool, is_meant: impl Fn(&Member) -> bool) {
        let mut members = std::mem::take(&mut self.members[item as usize]);
        self.work += members.len() as u64;
        members.retain(|member| {
            if self.values[member.option as usize].is_none() && is_meant(member) {
                self.settle(member.option, is_taken);
            }
            self.values[member.option as usize] != Some(false)
        });
        self.members[item as usize] = members;
    }

    fn settle(&mut self, option: u32, is_taken: bool) {
        self.values[option as usize] = Some(is_taken);
        for &Entry { item, .. } in self.matrix.entries(option) {
            let (taken, live) = &mut self.counts[item as usize];
            (*taken, *live) = (*taken + u32::from(is_taken), *live - u32::from(!is_taken));
            let may_follow = is_taken || self.matrix.bounds(item).least > 0;
            if may_follow && !std::mem::replace(&mut self.is_queued[item as usize], true) {
                self.queue.push_back(item);
            }
        }
    }
}
