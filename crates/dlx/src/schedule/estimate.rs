//! Knuth's estimate of a search tree, from random paths through it (Math. Comp. 29, 1975).

use super::Run;
use crate::StopReason;
use crate::engine::{self, Branches, Event, Meter, Tuning, Walk};
use crate::matrix::Matrix;
use crate::random::Random;

pub(crate) struct Estimator {
    walk: Box<dyn Walk>,
    random: Random,
    meter: Meter,
    probes: f64,
    work_sum: f64,
}

impl Estimator {
    pub fn new(matrix: Matrix, run: &Run) -> Self {
        // Probes are too few to learn from, and would branch worse than without.
        let tuning = Tuning { learning: false, ..run.tuning };
        let walk = engine::start(matrix, None, run.engine, tuning);
        Self { walk, random: Random::new(0), meter: Meter::default(), probes: 0.0, work_sum: 0.0 }
    }

    /// The work of the whole search, by the probes so far.
    pub fn work(&self) -> u64 {
        (self.work_sum / self.probes) as u64
    }

    /// Probes at least once, and until probing has taken about `share` of the estimate, within
    /// `least_work` and `most_work`.
    pub fn refine(
        &mut self,
        share: f64,
        least_work: u64,
        most_work: u64,
        run: &Run,
    ) -> Result<(), StopReason> {
        loop {
            self.probe(run)?;
            if self.meter.work >= ((self.work() as f64 * share) as u64).clamp(least_work, most_work)
            {
                return Ok(());
            }
        }
    }

    fn probe(&mut self, run: &Run) -> Result<(), StopReason> {
        self.walk.restart(None);
        self.probes += 1.0;
        self.meter.work += 1;
        // How many nodes at this depth the path stands for.
        let mut breadth = 1.0f64;
        for depth in 0u64.. {
            if depth % 64 == 0 {
                run.limits.check()?;
            }
            let work_before = self.meter.work;
            self.meter.allow(depth.min(1), u64::MAX);
            let event = self.walk.advance(&mut self.meter);
            self.work_sum += breadth * (self.meter.work - work_before) as f64;
            if event == Event::Done {
                break;
            }
            self.walk.thin(&mut |branches| {
                let (branch, chance) = pick(branches, &mut self.random);
                breadth = (breadth / chance).min(1e250);
                branch
            });
        }
        Ok(())
    }
}

/// A random branch, and the chance that it had. Large branches must be likely, or the estimate is
/// nearly always far too low.
fn pick(branches: Branches, random: &mut Random) -> (u32, f64) {
    let (count, skew) = (f64::from(branches.count), if branches.are_nested { 4.0 } else { 1.0 });
    let uniform = (random.word() >> 11) as f64 / (1u64 << 53) as f64;
    let branch = ((1.0 - uniform.powf(1.0 / skew)) * count).floor().min(count - 1.0);
    let beyond = |branch: f64| (1.0 - branch / count).powf(skew);
    (branch as u32, beyond(branch) - beyond(branch + 1.0))
}
