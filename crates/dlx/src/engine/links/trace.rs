//! The search as textbooks give it, one visible step at a time.

use std::ops::ControlFlow;

use crate::base::StopReason;
use crate::engine::Run;
use crate::instance::{ItemId, Matrix, OptionId, Unit};
use crate::links::Arena;

/// One step of [`Search::trace`](crate::Search::trace).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TraceStep {
    /// The search turns to the item with the fewest options to spare.
    Choose {
        /// The item.
        item: ItemId,
        /// How many options it has left.
        options: u32,
    },
    /// The option joins the solution.
    Take(OptionId),
    /// The option leaves it again.
    Undo(OptionId),
    /// The item has too few options left.
    DeadEnd(ItemId),
    /// The options taken, with the required ones, are a solution.
    Solution,
    /// The clues clash, so the search cannot start. This is then the only step, and
    /// [`Search::obstacle`](crate::Search::obstacle) says why.
    Blocked,
}

struct Choice {
    /// Each branch removes its option, so the untried ones are the first in this item's list.
    item: u32,
    untried: u32,
    /// The option being tried, and the mark of its exclusion from the later branches.
    taken: Option<(u32, usize)>,
}

/// Shows `observe` each step of a search. The search runs on the problem's own matrix, so that steps
/// name the problem's items. `clues` must not clash.
pub(crate) fn trace(
    matrix: &Matrix,
    clues: &Unit,
    run: &mut Run,
    mut observe: impl FnMut(TraceStep) -> ControlFlow<()>,
) -> Result<(), StopReason> {
    let mut arena = Arena::new(matrix);
    let is_barred =
        |&option: &u32| matrix.entries(option).iter().any(|e| matrix.bounds(e.item).most == 0);
    let mut decided: Vec<u32> = matrix.options().filter(is_barred).collect();
    decided.extend(clues.required.iter().chain(&clues.forbidden));
    decided.sort_unstable();
    decided.dedup();
    decided.into_iter().for_each(|option| arena.remove(option));
    clues.required.iter().for_each(|&option| arena.commit(option, None));

    let mut choices = Vec::new();
    let mut step = open_choice(matrix, &arena, &mut choices);
    while observe(step).is_continue() {
        if let TraceStep::Take(_) = step {
            step = open_choice(matrix, &arena, &mut choices);
            continue;
        }
        while choices.pop_if(|choice| choice.taken.is_none() && choice.untried == 0).is_some() {}
        let Some(choice) = choices.last_mut() else { break };
        if let Some((option, mark)) = choice.taken.take() {
            arena.rewind(mark);
            step = TraceStep::Undo(matrix.option_id(option));
        } else {
            choice.untried -= 1;
            let option = arena.option_at(arena.below(choice.item));
            run.check()?;
            run.add_nodes(1);
            arena.tight_items.clear();
            arena.remove(option);
            choice.taken = Some((option, arena.mark()));
            arena.commit(option, None);
            step = TraceStep::Take(matrix.option_id(option));
        }
    }
    Ok(())
}

fn open_choice(matrix: &Matrix, arena: &Arena, choices: &mut Vec<Choice>) -> TraceStep {
    let spare = |item| arena.item(item).len - arena.item(item).need;
    let best = arena.open().iter().copied().min_by_key(|&item| (spare(item), item));
    // Once no item needs more, the free options can still extend the solution.
    let item = best.unwrap_or(arena.loose());
    let options = arena.item(item).len as u32;
    let (step, untried) = match best {
        None => (TraceStep::Solution, options),
        Some(_) if spare(item) < 0 => return TraceStep::DeadEnd(matrix.item_id(item)),
        Some(_) => {
            (TraceStep::Choose { item: matrix.item_id(item), options }, spare(item) as u32 + 1)
        }
    };
    choices.push(Choice { item, untried, taken: None });
    step
}
