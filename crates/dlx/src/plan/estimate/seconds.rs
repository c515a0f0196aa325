//! The time of a count, from its trial and from probes of its search.

use super::{Interval, Trial};
use crate::engine::CountMethod;

/// A search's share takes all branches for equal, and a sweep's rests on guessed sizes of tables.
const SHARE_ERROR: f64 = 3.0;
/// Sweeps that are given up, and the portfolio, can make a count take this many times its search.
const RIVALS_FACTOR: f64 = 3.0;
/// A search's share is taken into account once it says that the search is this many trials long at
/// most. Less of the tree than that is no sample of the rest.
const MOST_TRIALS: f64 = 100.0;
/// A tree's plan says enough once this share of it is done. Its few largest tables come late, and
/// may take this many times as long as the small ones suggest.
const LEAST_TREE_SHARE: f64 = 0.1;
const TREE_ERROR: f64 = 15.0;

/// The methods that a count may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Methods {
    Search,
    Sweep,
    Any,
}

/// The time of a count whose `trial` stopped in `method`, and whose search alone takes `probed`.
pub(super) fn of_count(
    trial: &Trial,
    method: CountMethod,
    methods: Methods,
    probed: Interval,
) -> Interval {
    let paced = match method {
        CountMethod::Tree => of_tree(trial).unwrap_or(trial.unknown()),
        _ => trial.total_seconds(SHARE_ERROR),
    };
    // Probes that the trial has already outlasted have missed most of the tree.
    let probed = if probed.likely < trial.seconds {
        trial.unknown()
    } else {
        probed.at_least(trial.seconds)
    };
    if methods == Methods::Sweep || method == CountMethod::Components {
        paced
    } else if methods == Methods::Any && !trial.is_searching(method) {
        // A sweep may yet win at any moment, and the search takes over if none does.
        let by_search = (RIVALS_FACTOR * probed.high).max(paced.likely);
        Interval { high: paced.high.min(by_search), ..paced }
    } else if paced.likely > MOST_TRIALS * trial.seconds || paced.likely.is_nan() {
        probed
    } else if probed.high.is_finite() {
        probed.including(paced.likely)
    } else {
        paced.including(probed.low).including(probed.likely)
    }
}

/// A tree reports in a few leaps, which have no trend. So its mean rate is taken.
fn of_tree(trial: &Trial) -> Option<Interval> {
    let share = trial.trend.reported().filter(|&share| share >= LEAST_TREE_SHARE)?;
    let start = trial.trend.start()?;
    let sweep = (trial.seconds - start) / share;
    Some(Interval { low: trial.seconds, likely: start + sweep, high: start + TREE_ERROR * sweep })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Report::{self, Done, Start, Steps};
    use crate::base::Trend;

    const OPEN: f64 = f64::INFINITY;

    /// The ends of the interval after a trial of a second, with its `report` at each time.
    fn ends(
        report: fn(f64) -> Report,
        (method, methods): (CountMethod, Methods),
        [low, likely, high]: [f64; 3],
    ) -> [f64; 2] {
        let mut trend = Trend::default();
        let times = (0..=16).map(|tick| f64::from(tick) / 16.0);
        times.for_each(|time| trend.observe(time, report(time)));
        let probed = Interval { low, likely, high };
        let interval = of_count(&Trial { seconds: 1.0, trend }, method, methods, probed);
        [interval.low.round(), interval.high.round()]
    }

    #[test]
    fn a_steady_sweep_is_bounded_by_its_own_progress() {
        let (steady, probed) = (|time| Done(time / 30.0), [1e8, 1e9, 1e10]);
        assert_eq!(ends(steady, (CountMethod::Path, Methods::Any), probed), [10.0, 90.0]);
        let tree = (CountMethod::Tree, Methods::Sweep);
        assert_eq!(ends(|time| Done(time / 4.0), tree, probed), [1.0, 60.0]);
        assert_eq!(ends(steady, tree, probed), [1.0, OPEN]);
    }

    #[test]
    fn a_growing_sweep_or_a_plan_is_bounded_only_by_a_search_that_can_take_over() {
        let (growing, probed) = (|time| Steps(time / 2.0), [500.0, 1000.0, 2000.0]);
        assert_eq!(ends(growing, (CountMethod::Path, Methods::Any), probed), [1.0, 6000.0]);
        assert_eq!(ends(|_| Start, (CountMethod::Search, Methods::Any), probed), [1.0, 6000.0]);
        assert_eq!(ends(growing, (CountMethod::Path, Methods::Sweep), probed), [1.0, OPEN]);
        assert_eq!(ends(growing, (CountMethod::Components, Methods::Any), probed), [1.0, OPEN]);
    }

    #[test]
    fn a_search_is_bounded_by_its_probes_and_its_progress_together() {
        let (search, steady) = ((CountMethod::Search, Methods::Search), |time| Done(time / 30.0));
        assert_eq!(ends(|_| Done(0.0), search, [5.0, 10.0, 20.0]), [5.0, 20.0]);
        assert_eq!(ends(steady, search, [5.0, 10.0, 20.0]), [5.0, 30.0]);
        assert_eq!(ends(steady, search, [5.0, 10.0, OPEN]), [5.0, 90.0]);
        assert_eq!(ends(|_| Done(0.0), search, [0.2, 0.6, 1.8]), [1.0, OPEN]);
    }
}
