//! Measures a job's speed and size, for forecasts.

use std::time::Duration;

use crate::base::{Instant, Random, StopReason};
use crate::engine::{Meter, Run};
use crate::matrix::Unit;
use crate::schedule::{Job, Probe, Sink, Task};

/// Slices are short, so that the measurement keeps to its time.
const SLICE_WORK: u64 = 2_000_000;
/// A unit is probed for this many passes over the matrix, to repay setting up its engine.
const PROBING_PASSES: u64 = 200;

struct Ignore;

impl Sink for Ignore {
    const SEES_SOLUTIONS: bool = false;
}

impl Job<'_> {
    /// Searches for about `time`, which also measures the impacts. Returns seconds per work.
    pub fn measure_speed(&mut self, time: Duration, run: &mut Run) -> f64 {
        let start = Instant::now();
        while self.work_done() == 0 || (start.elapsed() < time && run.check().is_ok()) {
            self.run_slice(run, SLICE_WORK, || Ignore);
            if self.is_done() {
                break;
            }
        }
        start.elapsed().as_secs_f64() / self.work_done().max(1) as f64
    }

    /// Probes of all `units` together, for about `time`; at least one.
    pub fn probe(
        &self,
        units: &[Unit],
        time: Duration,
        run: &Run,
    ) -> Result<Vec<Probe>, StopReason> {
        let (start, random) = (Instant::now(), &mut Random::new(0));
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
                probes.resize(probes.len() + batch.unwrap_or(1), Probe::default());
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
            batch.get_or_insert((probes.len() - before).min(256));
        }
        Ok(probes)
    }
}
