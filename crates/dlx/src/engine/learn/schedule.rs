//! When to restart, change mode, rephase, delete clauses and search locally.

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

/// The least work of a turn of the local search. Each turn costs learning a restart.
const TURN: i64 = 2_000_000;
/// A local search that came within this many violations of a solution in its last turn is promising.
const FEW_VIOLATIONS: usize = 6;
/// A local search mostly succeeds within this work, if at all. Later, a refutation is more likely.
const EARLY_WORK: u64 = 250_000_000;

/// Shares the work between learning and the local search.
pub(super) struct LocalTurns {
    turn: i64,
    /// The work that the local search has earned and not yet done.
    credit: i64,
    local_work: u64,
    is_under_way: bool,
    /// The fewest violations in the latest turn.
    fewest_violations: usize,
}

impl LocalTurns {
    pub fn new(eager: bool) -> Self {
        let turn = if eager { 5000 } else { TURN };
        Self { turn, credit: 0, local_work: 0, is_under_way: false, fewest_violations: 0 }
    }

    pub fn note_work(&mut self, searched: u64, local_work: u64) {
        let ratio = match self.fewest_violations {
            ..=FEW_VIOLATIONS if self.local_work < EARLY_WORK => 2,
            ..=FEW_VIOLATIONS => 4,
            _ => 12,
        };
        self.local_work += local_work;
        self.credit += (searched / ratio) as i64 - local_work as i64;
        self.is_under_way &= self.credit > 0;
    }

    pub fn note_violations(&mut self, violations: usize) {
        self.fewest_violations = self.fewest_violations.min(violations);
    }

    pub fn is_due(&self) -> bool {
        self.is_under_way || self.credit > self.turn
    }

    /// Begins a turn, and returns true, unless one is under way.
    pub fn begin(&mut self) -> bool {
        if !self.is_under_way {
            self.fewest_violations = usize::MAX;
        }
        !std::mem::replace(&mut self.is_under_way, true)
    }

    pub fn interrupt(&mut self) {
        self.is_under_way = false;
    }
}
