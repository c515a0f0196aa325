//! Measures a job's speed and size, for forecasts.

use std::time::Duration;

use crate::base::{Instant, Random, StopReason};
use crate::engine::{Meter, Run};
use crate::instance::Unit;
use crate::jobs::{Job, Probe, Sink, Task};

/// Slices are short, so that the measurement keeps to its time.
const SLICE_WORK: u64 = 2_000_000;
/// A unit is probed for this many passes over the matrix, to repay setting up its engine.
const PROBING_PASSES: u64 = 200;
/// A unit gets no more probes than this in one turn, so that the others have theirs.
const MOST_BATCH: usize = 256;

struct Ignore;

impl Sink for Ignore {
    const SEES_SOLUTIONS: bool = false;
}

impl Job {
    /// Searches for about `time`, which also measures the impacts. Returns seconds per work.
    pub fn measure_speed(&mut self, time: Duration, run: &mut Run) -> Result<f64, StopReason> {
        let start = Instant::now();
        while self.work_done() == 0 || (start.elapsed() < time && run.check().is_ok()) {
            self.run_slice(run, SLICE_WORK, || Ignore)?;
            if self.is_done() {
                break;
            }
        }
        Ok(start.elapsed().as_secs_f64() / self.work_done().max(1) as f64)
    }

    /// Probes of all `units` together, for about `time`; at least one.
    pub fn probe(
        &self,
        units: &[Unit],
        time: Duration,
        random: &mut Random,
        run: &Run,
    ) -> Result<Vec<Probe>, StopReason> {
        let start = Instant::now();
        let (mut order, mut probes) = (Vec::new(), Vec::new());
        // Every unit gets as many probes, or those with short paths would count for more.
        let mut batch = None;
        while probes.is_empty() || start.elapsed() < time {
            if order.is_empty() {
                order.extend(units);
                random.shuffle(&mut order);
            }
            let Some(mut task) =
                order.pop().and_then(|unit| Task::start(self.matrix(), unit.clone(), run))
            else {
                probes.resize(probes.len() + *batch.get_or_insert(1), Probe::default());
                continue;
            };
            task.load_impacts(&self.impacts());
            let (meter, before) = (&mut Meter::default(), probes.len());
            while batch.map_or(meter.work <= PROBING_PASSES * self.matrix().size(), |batch| {
                probes.len() - before < batch
            }) {
                let Probe { work, solutions } =
                    Probe::take(&mut *task.walk, meter, random, &run.limits)?;
                let scale = units.len() as f64;
                probes.push(Probe {
                    work: work * scale,
                    solutions: solutions * scale * task.unit.weight as f64,
                });
                if start.elapsed() >= time {
                    break;
                }
            }
            let batch = *batch.get_or_insert((probes.len() - before).min(MOST_BATCH));
            probes.truncate(before + batch);
        }
        Ok(balanced(probes, units.len(), batch.unwrap_or(1)))
    }
}

/// A fair sample, from probes that took `units` in turn, a `batch` from each.
fn balanced(mut probes: Vec<Probe>, units: usize, batch: usize) -> Vec<Probe> {
    let pass = units.max(1) * batch;
    if probes.len() >= pass {
        probes.truncate(probes.len() / pass * pass);
        return probes;
    }
    // Only some of the units were seen, so each is one observation, however often it was probed.
    let mean = |probes: &[Probe]| {
        let of = |figure: fn(&Probe) -> f64| {
            probes.iter().map(figure).sum::<f64>() / probes.len() as f64
        };
        Probe { work: of(|probe| probe.work), solutions: of(|probe| probe.solutions) }
    };
    probes.chunks(batch).map(mean).collect()
}

#[test]
fn every_unit_counts_equally() {
    let works = |units| {
        let probes = [1.0, 3.0, 10.0, 30.0, 5.0].map(|work| Probe { work, solutions: 0.0 });
        Vec::from_iter(balanced(probes.into(), units, 2).iter().map(|probe| probe.work))
    };
    assert_eq!(works(2), [1.0, 3.0, 10.0, 30.0]);
    assert_eq!(works(9), [2.0, 20.0, 5.0]);
}
