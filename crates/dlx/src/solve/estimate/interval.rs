//! A value that is only known roughly.

use crate::schedule::Probe;

/// Standard errors on each side. Probes have heavy tails, so this is more than the usual two.
const ERRORS: f64 = 3.0;

/// A likely value, and bounds that it seldom falls outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The value is seldom below this.
    pub low: f64,
    /// The best guess.
    pub likely: f64,
    /// The value is seldom above this. It is infinite where no bound is known.
    pub high: f64,
}

impl Interval {
    pub(super) const UNKNOWN: Self = Self { low: 0.0, likely: f64::NAN, high: f64::INFINITY };

    pub(super) fn around(likely: f64, factor: f64) -> Self {
        Self { low: likely / factor, likely, high: likely * factor }
    }

    pub(super) fn at_least(self, least: f64) -> Self {
        Self {
            low: self.low.max(least),
            likely: self.likely.max(least),
            high: self.high.max(least),
        }
    }

    /// The mean of `probes`, as seen by `figure`, times `scale`, and widened by `factor`.
    pub(super) fn of_mean(
        probes: &[Probe],
        figure: fn(&Probe) -> f64,
        scale: f64,
        factor: f64,
    ) -> Self {
        let count = probes.len() as f64;
        let mean = probes.iter().map(figure).sum::<f64>() / count;
        let spread =
            probes.iter().map(|probe| (figure(probe) / mean - 1.0).powi(2)).sum::<f64>().sqrt();
        if mean == 0.0 {
            return Self { low: 0.0, likely: 0.0, high: f64::INFINITY };
        }
        let interval = Self::around(scale * mean, factor * (ERRORS * spread / count).exp());
        // Where a few probes carry the whole mean, rarer and larger ones are likely to exist.
        let is_open =
            count < 10.0 || spread / count > 0.6 || probes.iter().any(|probe| probe.is_capped());
        Self { high: if is_open { f64::INFINITY } else { interval.high }, ..interval }
    }
}
