//! How much taking or leaving each option has raised the objective, for each unit that it moved.

use super::domain::State;

/// A branch, and the relaxation that it was made in.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub option: u32,
    pub state: State,
    pub value: f64,
    pub objective: f64,
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: u32,
}

/// Each pair is for leaving, then for taking.
pub(super) struct Pseudocosts {
    options: Vec<[Mean; 2]>,
    overall: [Mean; 2],
}

impl Pseudocosts {
    pub fn new(options: usize) -> Self {
        Self { options: vec![Default::default(); options], overall: Default::default() }
    }

    /// Notes that `branch` led to `objective`.
    pub fn record(&mut self, branch: Branch, objective: f64) {
        let side = usize::from(branch.state == State::Taken);
        let gain = (objective - branch.objective).max(0.0);
        let distance = [branch.value, 1.0 - branch.value][side];
        // Options that hardly move would give wild rates.
        if distance > 1e-3 && gain.is_finite() {
            for mean in [&mut self.options[branch.option as usize][side], &mut self.overall[side]] {
                mean.sum += gain / distance;
                mean.count = mean.count.saturating_add(1);
            }
        }
    }

    /// How good a branch on an option with `value` should be. A product of the gains favours
    /// options of which both branches gain. Leaving counts twice, as it has the larger subtree.
    pub fn score(&self, option: u32, value: f64) -> f64 {
        let gain = |side: usize, distance: f64| {
            let means = [self.options[option as usize][side], self.overall[side]];
            let known = means.into_iter().find(|mean| mean.count > 0);
            // The floor keeps one gain of zero from hiding the other.
            (distance * known.map_or(1.0, |mean| mean.sum / f64::from(mean.count))).max(1e-7)
        };
        gain(0, value) * gain(0, value) * gain(1, 1.0 - value)
    }
}
