//! Steps from an instance to one that is smaller, or shows its dead ends sooner.
//!
//! Each step returns `None` if it shows that there is no solution. No step applies under side
//! constraints, or to a run without shortcuts.

mod cliques;
mod free_choice;
mod gaps;

use crate::base::Lists;
use crate::engine::Run;
use crate::instance::{Instance, Member, PLAIN, Unit};
use free_choice::free_choice;

/// Each free choice takes a search for symmetries, and the first few gain most.
const MOST_FREE_CHOICES: usize = 6;

fn applies(instance: &Instance, run: &Run) -> bool {
    run.has_shortcuts() && instance.side.is_empty()
}

/// The instance with the optional items made primary that every solution fills. It must have no counter.
pub(crate) fn with_implied_items(instance: Instance, run: &mut Run) -> Option<Instance> {
    if applies(&instance, run) { cliques::fill_cliques(instance, run) } else { Some(instance) }
}

/// The instance with an option for each optional item that may stay empty, if few can. Costs would
/// have to price those options, so an instance with costs gets none.
pub(crate) fn with_gaps(instance: Instance, run: &mut Run) -> Option<Instance> {
    let can_fill = applies(&instance, run) && instance.costs.is_empty();
    if can_fill { gaps::fill_gaps(instance, run) } else { Some(instance) }
}

/// The instance with some options taken that lose no generality, where any one solution will do.
pub(crate) fn with_free_choices(mut instance: Instance, run: &mut Run) -> Option<Instance> {
    let can_choose = applies(&instance, run) && instance.costs.is_empty() && run.tuning.symmetry;
    for _ in (0..MOST_FREE_CHOICES).filter(|_| can_choose) {
        let Some(option) = free_choice(&instance, &run.limits) else { break };
        run.note("symmetry");
        instance = instance.restrict(&Unit::requiring(option))?;
    }
    Some(instance)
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
