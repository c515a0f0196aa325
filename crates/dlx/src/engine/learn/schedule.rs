//! When to restart, change mode, rephase and delete clauses.

/// In focused mode, a restart is due when the recent glue exceeds the usual by this factor.
const RESTART_MARGIN: f64 = 1.1;

/// With this many levels for each that a clause spans, a problem has loosely coupled parts, as a
/// large tiling does. There the ratio is near 100, and in other puzzles under 5.
const LOOSE_RATIO: f64 = 20.0;

/// A deadline in conflicts that recurs at growing intervals.
pub(super) struct Timer {
    unit: u64,
    /// The `n`th deadline comes `growth(n)` units after the one before.
    growth: fn(u64) -> u64,
    due: u64,
    pub rounds: u64,
}

impl Timer {
    /// Whether the deadline has come, which then sets the next.
    pub fn expires(&mut self, now: u64) -> bool {
        let has_come = now >= self.due;
        if has_come {
            self.rounds += 1;
            self.due = now + self.unit * (self.growth)(self.rounds + 1);
        }
        has_come
    }
}

pub(super) struct Schedule {
    /// The *stable* mode seldom restarts, which suits finding a solution. The *focused* one suits refutations.
    is_stable: bool,
    pub conflicts: u64,
    /// Moving averages of the glue of learned clauses.
    recent_glue: f64,
    usual_glue: f64,
    /// The same for the level of conflicts.
    usual_level: f64,
    last_restart: u64,
    pub restarts: Timer,
    pub switches: Timer,
    pub rephasings: Timer,
    pub deletions: Timer,
}

impl Schedule {
    /// The units are shorter than a SAT solver's, as runs here are short and conflicts are dear.
    pub fn new(eager: bool) -> Self {
        let timer = |usual: u64, tiny: u64, growth| {
            let unit = if eager { tiny } else { usual };
            Timer { unit, growth, due: unit, rounds: 0 }
        };
        Self {
            is_stable: false,
            conflicts: 0,
            recent_glue: 0.0,
            usual_glue: 0.0,
            usual_level: 0.0,
            last_restart: 0,
            restarts: timer(100, 1, |round| 1 << round.trailing_zeros()),
            switches: timer(1000, 3, |round| round.div_ceil(2)),
            rephasings: timer(1000, 4, |round| round),
            deletions: timer(200, 2, |round| (4 * round).isqrt()),
        }
    }

    pub fn note_conflict(&mut self, glue: u32, level: u32) {
        self.conflicts += 1;
        // Until its window has filled, an average is the plain mean.
        let weight = |window: u64| 1.0 / self.conflicts.min(window) as f64;
        self.recent_glue += (f64::from(glue) - self.recent_glue) * weight(32);
        self.usual_glue += (f64::from(glue) - self.usual_glue) * weight(8192);
        self.usual_level += (f64::from(level) - self.usual_level) * weight(8192);
    }

    /// How much of its activity a variable keeps at each conflict.
    pub fn decay(&self) -> f32 {
        // Where conflicts are spread over many places, a short memory keeps undoing one of them.
        let usual = if self.is_stable { 0.95 } else { 0.92 };
        if self.usual_level > LOOSE_RATIO * self.usual_glue { 0.995 } else { usual }
    }

    pub fn should_restart(&mut self) -> bool {
        let (now, is_switch) = (self.conflicts, self.switches.expires(self.conflicts));
        self.is_stable ^= is_switch;
        let is_worse =
            now > self.last_restart + 1 && self.recent_glue > RESTART_MARGIN * self.usual_glue;
        let is_due =
            is_switch || if self.is_stable { self.restarts.expires(now) } else { is_worse };
        self.last_restart = if is_due { now } else { self.last_restart };
        is_due
    }
}
