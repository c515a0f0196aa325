//! What is asked of a subject, and by which methods it may be answered.

use std::time::Duration;

use dlx::{Engine, Shard};
use dlx_grid::Cell;

use crate::error::{Error, Result};
use crate::record::Record;

/// What a [`Question`] asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ask {
    /// One solution, the same on every run.
    #[default]
    First,
    /// The solutions, as they are found.
    List {
        /// How many at most; `u64::MAX` for all.
        limit: u64,
    },
    /// The number of solutions.
    Count,
    /// The numbers of solutions with 0, 1, 2, … pieces, links or options.
    Polynomial,
    /// Whether there is no solution, one, or more.
    Uniqueness,
    /// Solutions that are each drawn uniformly, so they may repeat.
    Sample {
        /// How many.
        size: usize,
        /// The same seed gives the same solutions.
        seed: u64,
    },
    /// Different solutions that are drawn at random. Each comes about as fast as the first, but
    /// they are not equally likely.
    Random {
        /// How many at most.
        size: usize,
        /// The same seed gives the same solutions.
        seed: u64,
    },
    /// The cheapest solutions, in order of cost.
    Cheapest {
        /// How many at most.
        size: usize,
    },
    /// The solutions of least cost, as they are found.
    ListCheapest {
        /// How many at most; `u64::MAX` for all.
        limit: u64,
    },
    /// The number of solutions of least cost.
    CountCheapest,
    /// What all solutions share, as one solution with [undecided](crate::Solution::undecided) parts.
    Forced,
    /// How many solutions use each option, as one [event](crate::Event::Frequencies).
    Frequencies,
    /// Why there is no solution.
    Why,
    /// The exact-cover model as DLX text.
    Export,
    /// The puzzle file that a puzzle's text stands for, as an [event](crate::Event::Exported).
    File,
    /// The number of paths across a placement's board that only go right and down.
    Paths,
    /// The fewest moves that take a placement's piece from one cell to another.
    Route {
        /// The start.
        from: Cell,
        /// The goal.
        to: Cell,
    },
    /// The puzzle or sudoku with givens added, so that it has exactly one solution and none of the
    /// new givens can go. It comes as an [event](crate::Event::Generated).
    Generate {
        /// The same seed gives the same puzzle.
        seed: u64,
    },
    /// The puzzle or sudoku as it stands, as one [unsolved](crate::Solution::unsolved) solution to be drawn.
    Unsolved,
}

/// A question, with the settings that change its meaning or its method. Settings that make no sense
/// together are refused, never ignored.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Question {
    /// What is asked for.
    pub ask: Ask,
    /// Takes solutions that are rotations or reflections of each other as one, and so too shifts
    /// around a wrapped board.
    pub up_to_symmetry: bool,
    /// As `up_to_symmetry`, but without reflections.
    pub up_to_rotation: bool,
    /// Tells a placement's pieces apart, which multiplies the count for k pieces by k!.
    pub distinct: bool,
    /// Has a generated puzzle keep or drop two clues together, if a half turn exchanges them.
    pub symmetric_clues: bool,
    /// The engine to use. Any but the default runs alone, with no shortcut.
    pub engine: Engine,
    /// Answers about a placement by plain depth-first search.
    pub plain_dfs: bool,
    /// Counts by visiting every solution.
    pub enumerate: bool,
    /// Runs a plain search, and reports each of its [steps](crate::Event::Step).
    pub trace: bool,
    /// In a test of uniqueness, reports [where two solutions differ](crate::Event::Difference).
    pub difference: bool,
    /// Only estimates a count and its time, in about a second.
    pub estimate: bool,
    /// Does only this share of a count or a listing.
    pub shard: Option<Shard>,
    /// Reports the [record](crate::Event::Record) of a count this often, so that it can be saved.
    pub checkpoint_every: Option<Duration>,
    /// Goes on from a saved record of the same count.
    pub resume: Option<Record>,
}

impl Question {
    /// The question with no other setting.
    pub fn new(ask: Ask) -> Self {
        Self { ask, ..Self::default() }
    }

    /// Whether the question is about the classes of solutions under some symmetries.
    pub(crate) fn takes_classes(&self) -> bool {
        self.up_to_symmetry || self.up_to_rotation
    }

    /// Whether a modeler may answer by its own methods, without the core's search.
    pub(crate) fn allows_shortcuts(&self) -> bool {
        self.engine == Engine::Auto && !self.plain_dfs && !self.enumerate
    }

    /// Whether one solution is asked for, and any will do.
    pub(crate) fn wants_one(&self) -> bool {
        matches!(self.ask, Ask::First | Ask::List { limit: 1 })
    }

    fn has_checkpoint(&self) -> bool {
        self.checkpoint_every.is_some() || self.resume.is_some()
    }

    /// Whether the run is a workload, which can be split and stored.
    pub(crate) fn is_divided(&self) -> bool {
        self.shard.is_some() || self.has_checkpoint()
    }

    /// Refuses what no subject can answer. The core would refuse the engines too, but perhaps only
    /// after a long search for the number of pieces.
    pub(crate) fn check(&self) -> Result<()> {
        let other_engine = |message| Err(Error::with_help(message, "use another engine"));
        let takes_all =
            self.takes_classes() || ["count", "all", "sample"].iter().any(|of| self.has(of));
        match (self.ask, self.engine) {
            (Ask::List { limit: 0 } | Ask::ListCheapest { limit: 0 }, _)
            | (Ask::Sample { size: 0, .. } | Ask::Random { size: 0, .. }, _)
            | (Ask::Cheapest { size: 0 }, _) => {
                Err(Error::refused("at least one solution must be asked for"))
            }
            (ask, Engine::Learn) if takes_all || ask == Ask::Polynomial => other_engine(
                "the learn engine finds some solutions, but does not count, estimate, sample or \
                 list them all, or take them up to symmetry",
            ),
            (
                Ask::Cheapest { size: 2.. } | Ask::ListCheapest { .. } | Ask::CountCheapest,
                Engine::Sweep,
            ) => other_engine(
                "the sweep engine finds one cheapest solution, but does not list or count them",
            ),
            (ask, _) if self.difference && ask != Ask::Uniqueness => {
                Err(Error::refused("only a test of uniqueness has two solutions to compare"))
            }
            _ => Ok(()),
        }
    }

    /// Whether the command that asks this question would have the flag.
    pub(crate) fn has(&self, flag: &str) -> bool {
        let asking: &[&str] = match self.ask {
            Ask::First => &["first"],
            Ask::List { limit: u64::MAX } => &["all"],
            Ask::List { .. } => &["limit"],
            Ask::Count => &["count"],
            Ask::Uniqueness => &["unique"],
            Ask::Sample { .. } => &["sample"],
            Ask::Random { .. } => &["random"],
            Ask::Cheapest { .. } => &["cheapest"],
            Ask::ListCheapest { .. } => &["cheapest", "all"],
            Ask::CountCheapest => &["cheapest", "count"],
            Ask::Forced => &["forced"],
            Ask::Frequencies => &["frequencies"],
            Ask::Why => &["why"],
            Ask::Generate { .. } => &["generate"],
            Ask::Unsolved => &["unsolved", "svg"],
            Ask::Export => &["export"],
            Ask::File => &["as-file"],
            Ask::Polynomial => &["polynomial"],
            Ask::Paths | Ask::Route { .. } => &[],
        };
        match flag {
            "up-to-symmetry" => self.up_to_symmetry,
            "up-to-rotation" => self.up_to_rotation,
            "distinct" => self.distinct,
            "symmetric-clues" => self.symmetric_clues,
            "engine" => self.engine != Engine::Auto || self.plain_dfs,
            "engine dfs" => self.plain_dfs,
            "enumerate" => self.enumerate,
            "trace" => self.trace,
            "estimate" => self.estimate,
            "shard" => self.shard.is_some(),
            "checkpoint" => self.has_checkpoint(),
            _ => match flag.strip_prefix("engine ") {
                Some(name) => name.parse() == Ok(self.engine),
                None => asking.contains(&flag),
            },
        }
    }
}
