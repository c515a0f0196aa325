//! What a count reports of its progress.

use std::sync::{Arc, Mutex};

use proptest::prelude::*;

use super::examples::{dominoes, queens};
use super::random_problems::{Spec, cases};
use super::trees::{Pieces, board_with_holes};
use super::{Setup, counting_setups, seeded};
use crate::base::Report;
use crate::engine::Tuning;
use crate::{Engine, Limits};

fn alone(engine: Engine) -> Setup {
    Setup { engine, threads: 1, tuning: Tuning::default() }
}

/// The reports of each method that made any, and the names of the methods. The count may stop.
fn watch(spec: &Spec, setup: Setup, limits: Limits) -> (Vec<Vec<Report>>, Vec<&'static str>) {
    let (problem, reports) = (spec.problem(), Arc::new(Mutex::new(Vec::new())));
    let log = Arc::clone(&reports);
    let limits =
        limits.threads(setup.threads).on_progress(move |report| log.lock().unwrap().push(report));
    let mut search = setup.search(&problem).limits(limits);
    let _ = search.count();
    let reports = reports.lock().unwrap();
    let methods = reports.split(|&report| report == Report::Start).filter(|of| !of.is_empty());
    (methods.map(<[_]>::to_vec).collect(), search.stats().methods().to_vec())
}

fn rises(reports: &[Report]) -> bool {
    let shares = reports.iter().map(|report| report.share());
    [0.0].into_iter().chain(shares).chain([1.0]).is_sorted()
}

fn is_known(report: &Report) -> bool {
    matches!(report, Report::Done(_))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn progress_never_falls_within_a_method((spec, _) in cases()) {
        for setup in counting_setups() {
            let (methods, _) = watch(&spec, setup, Limits::default());
            prop_assert!(methods.iter().all(|reports| rises(reports)), "{:?}: {:?}", setup, methods);
        }
    }
}

#[test]
fn the_public_observer_sees_progress_rise_on_every_engine() {
    for (spec, engine) in [
        (queens(13), Engine::Links),
        (queens(14), Engine::Bitset),
        (dominoes(12, 12), Engine::Sweep),
    ] {
        let reports = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&reports);
        let limits =
            Limits::default().on_progress(move |done| log.lock().unwrap().push(done.share()));
        spec.problem().search().engine(engine).limits(limits).count().unwrap();
        let reports = reports.lock().unwrap();
        assert!(reports.is_sorted(), "{engine:?}: {reports:?}");
        assert!(reports.iter().any(|done| (0.1..0.9).contains(done)), "{engine:?}: {reports:?}");
        assert!(reports[reports.len() - 1] > 0.999, "{engine:?}: {reports:?}");
    }
}

#[test]
fn a_sweep_knows_its_progress_once_its_table_has_stopped_growing() {
    let sweep =
        |spec| watch(&spec, alone(Engine::Sweep), Limits::default().node_limit(1_000_000)).0;
    let (level, growing) = (&sweep(dominoes(10, 60))[0], &sweep(queens(20))[0]);
    assert!(level.iter().filter(|report| report.share() > 0.5).all(is_known), "{level:?}");
    assert!(!growing.last().is_some_and(is_known), "{growing:?}");
}

#[test]
fn only_the_last_components_stand_for_the_whole() {
    let spec = board_with_holes(40, 55, Pieces::InBlocks(None), 1);
    let (parts, _) = watch(&spec, alone(Engine::Sweep), Limits::default());
    let (earlier, last) = parts.split_at(parts.len() - 3);
    assert!(earlier.len() > 5 && !earlier.iter().flatten().any(is_known));
    assert!(last.iter().flatten().any(is_known) && parts.iter().all(|reports| rises(reports)));
}
