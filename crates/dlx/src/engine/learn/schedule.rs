//! When to restart, change mode, rephase and delete clauses.

/// The search alternates between two modes, which get equal work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// Restarts as soon as the clauses get worse, which suits refutations.
    Focused,
    /// Seldom restarts, and keeps close to the best assignment, which suits finding a solution.
    Stable,
}

/// A deadline whose `n`th interval is `n` units long.
#[derive(Clone)]
pub(super) struct Timer {
    unit: u64,
    due: u64,
    pub rounds: u64,
}

impl Timer {
    fn new(unit: u64) -> Self {
        Self { unit, due: unit, rounds: 0 }
    }

    /// Whether the deadline has come. If so, the next is `growth(n)` units later.
    fn expires(&mut self, now: u64, growth: fn(u64) -> u64) -> bool {
        let has_come = now >= self.due;
        if has_come {
            self.rounds += 1;
            self.due = now + self.unit * growth(self.rounds + 1);
        }
        has_come
    }
}

#[derive(Clone)]
pub(super) struct Schedule {
    pub mode: Mode,
    pub conflicts: u64,
    /// Moving averages of the glue of learned clauses.
    recent_glue: f64,
    usual_glue: f64,
    last_restart: u64,
    pub restarts: Timer,
    pub switches: Timer,
    pub rephasings: Timer,
    pub deletions: Timer,
}

impl Schedule {
    pub fn new(eager: bool) -> Self {
        let timer = |usual: u64, tiny: u64| Timer::new(if eager { tiny } else { usual });
        Self {
            mode: Mode::Focused,
            conflicts: 0,
            recent_glue: 0.0,
            usual_glue: 0.0,
            last_restart: 0,
            restarts: timer(512, 1),
            switches: timer(1000, 3),
            rephasings: timer(1000, 4),
            deletions: timer(300, 2),
        }
    }

    pub fn note_conflict(&mut self, glue: u32) {
        self.conflicts += 1;
        // Until its window has filled, an average is the plain mean.
        let weight = |window: u64| 1.0 / self.conflicts.min(window) as f64;
        self.recent_glue += (f64::from(glue) - self.recent_glue) * weight(32);
        self.usual_glue += (f64::from(glue) - self.usual_glue) * weight(8192);
    }

    /// How much of its activity a variable keeps at each conflict.
    pub fn decay(&self) -> f32 {
        match self.mode {
            Mode::Focused => 920 as f32 / 1000.0,
            Mode::Stable => 950 as f32 / 1000.0,
        }
    }

    pub fn should_restart(&mut self) -> bool {
        if self.switches.expires(self.conflicts, |round| round.div_ceil(2)) {
            self.mode = if self.mode == Mode::Stable { Mode::Focused } else { Mode::Stable };
            return true;
        }
        let is_due = match self.mode {
            Mode::Focused => {
                self.conflicts >= self.last_restart + 2
                    && self.recent_glue > 110 as f64 / 100.0 * self.usual_glue
            }
            Mode::Stable => self.restarts.expires(self.conflicts, luby),
        };
        if is_due {
            self.last_restart = self.conflicts;
        }
        is_due
    }

    pub fn should_rephase(&mut self) -> bool {
        self.rephasings.expires(self.conflicts, |round| round)
    }

    pub fn should_delete(&mut self) -> bool {
        self.deletions.expires(self.conflicts, |round| (4 * round).isqrt())
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, … of Luby, Sinclair and Zuckerman, from `round` 1.
fn luby(round: u64) -> u64 {
    let half = 1 << round.ilog2();
    if round == 2 * half - 1 { half } else { luby(round - half + 1) }
}
