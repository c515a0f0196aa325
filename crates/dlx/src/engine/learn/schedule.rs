//! When to restart, change mode, rephase and delete clauses.

use crate::base::luby;

/// The search alternates between two modes, which get equally many conflicts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Restarts as soon as the clauses get worse, which suits refutations.
    Focused,
    /// Seldom restarts, and remembers conflicts for longer, which suits finding a solution.
    Stable,
}

/// In focused mode, a restart is due when the recent glue exceeds the usual by this factor.
const RESTART_MARGIN: f64 = 1.1;

/// With this many levels for each that a clause spans, a problem has loosely coupled parts, as a
/// large tiling does. There the ratio is near 100, and in other puzzles under 5.
const LOOSE_RATIO: f64 = 20.0;

/// A deadline in conflicts that recurs at growing intervals.
pub(super) struct Timer {
    unit: u64,
    due: u64,
    pub rounds: u64,
}

impl Timer {
    /// Whether the deadline has come. If so, the next, as the `n`th, is `growth(n)` units later.
    fn expires(&mut self, now: u64, growth: fn(u64) -> u64) -> bool {
        let has_come = now >= self.due;
        if has_come {
            self.rounds += 1;
            self.due = now + self.unit * growth(self.rounds + 1);
        }
        has_come
    }
}

pub(super) struct Schedule {
    mode: Mode,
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
        let timer = |usual: u64, tiny: u64| {
            let unit = if eager { tiny } else { usual };
            Timer { unit, due: unit, rounds: 0 }
        };
        Self {
            mode: Mode::Focused,
            conflicts: 0,
            recent_glue: 0.0,
            usual_glue: 0.0,
            usual_level: 0.0,
            last_restart: 0,
            restarts: timer(100, 1),
            switches: timer(1000, 3),
            rephasings: timer(1000, 4),
            deletions: timer(200, 2),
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
        match self.mode {
            // Conflicts are spread over many places, and a short memory keeps undoing one of them.
            _ if self.usual_level > LOOSE_RATIO * self.usual_glue => 0.995,
            Mode::Focused => 0.92,
            Mode::Stable => 0.95,
        }
    }

    pub fn should_restart(&mut self) -> bool {
        if self.switches.expires(self.conflicts, |round| round.div_ceil(2)) {
            self.mode = if self.mode == Mode::Stable { Mode::Focused } else { Mode::Stable };
            return true;
        }
        let is_due = match self.mode {
            Mode::Focused => {
                self.conflicts > self.last_restart + 1
                    && self.recent_glue > RESTART_MARGIN * self.usual_glue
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
