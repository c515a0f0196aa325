//! Measures which items are worth branching on.
//!
//! An item's branches are cheap if they tend to fail at once, or to force many options. So each
//! item has a *factor*, the mean share of the problem that outlives one of its branches, and the
//! engines branch where the number of options times that factor is least. Untried items get the
//! benefit of the doubt. This joins the failure rates of Li, Yin and Li (CP 2021) with impact-based
//! search; where all items behave alike, it is the rule of fewest options.

/// Factors are fixed-point numbers from `LEAST_FACTOR` to `LEAST_FACTOR + SURVIVES`.
const SURVIVES: u32 = 128;
/// Even a branch that always fails costs something.
const LEAST_FACTOR: u32 = 13;
/// The mean is over about this many of the latest branches, so that it follows the search.
const WINDOW: f32 = 1024.0;

/// What outlives a branch that forces `n` options: each takes a tenth off.
const SURVIVAL: [f32; 64] = {
    let mut survival = [SURVIVES as f32; 64];
    let mut forced = 1;
    while forced < survival.len() {
        survival[forced] = survival[forced - 1] * 0.9;
        forced += 1;
    }
    survival
};

#[derive(Clone, Copy)]
pub(crate) struct Impact {
    mean: f32,
    branches: f32,
}

impl Impact {
    pub const UNTRIED: Self = Self { mean: 0.0, branches: 1.0 };

    #[inline(always)]
    pub fn factor(self) -> u32 {
        LEAST_FACTOR + u32::from(self.mean as u8)
    }

    /// Records a branch, and how many options it forced unless it failed.
    #[inline(always)]
    pub fn record(&mut self, forced: Option<usize>) {
        let survival = forced.and_then(|forced| SURVIVAL.get(forced)).copied().unwrap_or(0.0);
        self.branches = if self.branches < WINDOW { self.branches + 1.0 } else { WINDOW };
        self.mean += (survival - self.mean) / self.branches;
    }
}
