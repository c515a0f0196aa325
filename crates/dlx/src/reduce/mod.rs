//! Steps from an instance to one that is smaller, or shows its dead ends sooner.
//!
//! Each step returns `None` if it shows that there is no solution. No step applies under side
//! constraints, or to a run without shortcuts.

mod cliques;
mod free_choice;
mod gaps;
mod propagation;

use crate::base::Lists;
use crate::engine::Run;
use crate::instance::{Instance, Member, PLAIN};
pub(crate) use cliques::with_implied_items;
pub(crate) use free_choice::with_free_choices;
pub(crate) use gaps::with_gaps;
pub(crate) use propagation::{propagate, with_propagation};

fn applies(instance: &Instance, run: &Run) -> bool {
    run.has_shortcuts() && instance.side.is_empty()
}

/// Whether no option gives an item a colour, so that its bounds limit the number of its options.
fn is_plain(members: &[Member]) -> bool {
    members.iter().all(|member| member.colour == PLAIN)
}

/// Goes through `items` in order, and keeps each that shares no option with one that it has kept. Also
/// returns, for each option, whether a kept item has it.
fn disjoint_items(
    items: impl Iterator<Item = u32>,
    columns: &Lists<Member>,
    options: usize,
) -> (Vec<u32>, Vec<bool>) {
    let mut is_taken = vec![false; options];
    let kept = items.filter(|&item| {
        let options = columns.get(item).iter().map(|member| member.option as usize);
        let is_apart = options.clone().all(|option| !is_taken[option]);
        options.filter(|_| is_apart).for_each(|option| is_taken[option] = true);
        is_apart
    });
    (kept.collect(), is_taken)
}
