//! One sweep along a strip, which reads off the count of each length as it passes.

use super::outline::Outline;
use super::{MOST_KEY_WORDS, Plan, Sweep};
use crate::base::{Lists, Polynomial, StopReason, Term};
use crate::engine::Run;
use crate::instance::{Bounds, Entry, Instance, Matrix};

/// The counts so far are handed over after about this much work.
const TURN_WORK: u64 = 20_000_000;

/// Gives `report` the count of the first slice, of the first two, and so on, until it returns false.
/// `slices` has the options of each in the order of the sweep, and `item_slices` the slice of each item.
pub(crate) fn count_slices(
    (stated, item_slices): (&Instance, Vec<usize>),
    slices: &Lists,
    run: &mut Run,
    mut report: impl FnMut(Polynomial) -> bool,
) -> Result<(), StopReason> {
    let (instance, slice_of) = with_markers(stated, &item_slices, slices);
    let is_late = |item: u32| item_slices[item as usize] > 0;
    let graded = Some(instance.clone().with_counter());
    let instance = graded.filter(|of| !of.counter.is_some_and(is_late)).unwrap_or(instance);
    // A rivalry does not tell whether its item is covered.
    let mut late_bounds = instance.matrix.items().filter(|&item| is_late(item));
    let has_rivalries =
        late_bounds.all(|item| instance.matrix.bounds(item) != Bounds::AT_MOST_ONCE);
    let plan = Plan::along(&instance, MOST_KEY_WORDS, run, |indexed, _| {
        Ok(Outline { item_slices, ..Outline::by_slices(indexed, &slice_of, has_rivalries) })
    })?;
    let (mut sweep, mut until) = (Sweep::new(plan, false, run), 0);
    run.note("sweep");
    let mut outcome = Ok(());
    for _ in 0..slices.len() {
        while sweep.readings.is_empty() && (outcome.is_err() || !sweep.is_finished()) {
            outcome?;
            until += TURN_WORK;
            outcome = sweep.advance(until, run);
        }
        // A sweep ends early once it has no state left, and then the longer strips have no solution.
        if !report(instance.ungraded(sweep.readings.pop_front().unwrap_or_default())) {
            break;
        }
    }
    Ok(())
}

/// The instance with its options in the order of the slices, and the slice of each option.
///
/// Each slice starts with a *marker*: an option that is never taken, and has the slice's items. So an item
/// stays in the state until its own slice, and one that has no option still fails there.
fn with_markers(stated: &Instance, item_slices: &[usize], slices: &Lists) -> (Instance, Vec<u32>) {
    let (old, columns) = (&stated.matrix, stated.matrix.columns());
    let (mut matrix, mut terms, mut slice_of) = (Matrix::new(), Vec::new(), Vec::new());
    let can_overflow = |item| (old.bounds(item).most as usize) < columns.get(item).len();
    for item in old.items() {
        // A marker must not make an upper bound look as if it could be passed.
        let Bounds { least, most } = old.bounds(item);
        let spare = u32::from(most > 1 && !can_overflow(item));
        matrix.push_item(Bounds { least, most: most.saturating_add(spare) });
    }
    let is_marked = |&item: &u32| match old.bounds(item) {
        Bounds { least: 0, most } => most == 1 && item_slices[item as usize] > 0,
        _ => true,
    };
    let binds = |entry: &&Entry| is_marked(&entry.item) || can_overflow(entry.item);
    let marked =
        old.items().filter(is_marked).map(|item| (item_slices[item as usize] as u32, item));
    let marked = Lists::grouped(slices.len(), marked);
    for (slice, (options, items)) in (0..).zip(slices.iter().zip(marked.iter())) {
        matrix.push_option(items.iter().map(|&item| Entry::plain(item)));
        terms.push(Term { weight: 0, degree: 0 });
        let is_possible =
            |&&of: &&u32| old.entries(of).iter().all(|of| old.bounds(of.item).most > 0);
        for &option in options.iter().filter(is_possible) {
            matrix.push_option(old.entries(option).iter().filter(binds).copied());
            terms.push(stated.term(option));
        }
        slice_of.resize(terms.len(), slice);
    }
    (Instance::new(matrix).with_terms(terms), slice_of)
}
