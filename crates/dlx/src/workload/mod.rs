//! Long runs as plain data: what is left to do, and what has been counted.

mod merge;
#[cfg(feature = "serde")]
mod stored;

use std::fmt;
use std::str::FromStr;
use std::sync::Mutex;
use std::time::Duration;

use crate::base::{
    Count, Fingerprint, Instant, Limits, Modulus, ParseError, Polynomial, Report, Shard,
    StopReason, on_threads,
};
use crate::engine::sweep::PausedSweep;
use crate::instance::{OptionId, Portion, Unit};
use crate::model::SearchError;
pub use merge::{MergeError, outvoted};

/// What a [`Workload`] works out. It prints and parses as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Goal {
    /// The number of solutions.
    Count,
    /// The numbers of solutions with 0, 1, 2, … options.
    Polynomial,
    /// The solutions themselves.
    Listing,
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Count => "count",
            Self::Polynomial => "polynomial",
            Self::Listing => "listing",
        })
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let goals = [Self::Count, Self::Polynomial, Self::Listing];
        let named = goals.into_iter().find(|goal| goal.to_string() == text);
        named.ok_or(ParseError("count, polynomial or listing"))
    }
}

/// The solutions that have every required option and no forbidden one, each counted `weight` times.
///
/// It is in the problem's own terms, so any engine of any release can run it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkUnit(pub(crate) Unit);

impl WorkUnit {
    /// A unit for [`Search::workload_of`](crate::Search::workload_of).
    pub fn new(
        required: impl IntoIterator<Item = OptionId>,
        forbidden: impl IntoIterator<Item = OptionId>,
        weight: u64,
    ) -> Self {
        let required = required.into_iter().map(|option| option.0).collect();
        Self(Unit {
            required,
            forbidden: forbidden.into_iter().map(|option| option.0).collect(),
            weight,
        })
    }

    /// The options that its solutions have.
    pub fn required(&self) -> impl ExactSizeIterator<Item = OptionId> {
        self.0.required.iter().map(|&option| OptionId::new(option as usize))
    }

    /// The options that its solutions lack.
    pub fn forbidden(&self) -> impl ExactSizeIterator<Item = OptionId> {
        self.0.forbidden.iter().map(|&option| OptionId::new(option as usize))
    }
}

/// A run, or one [`Shard`] of it, that can be stopped, stored and resumed with any number of
/// threads on any machine.
///
/// With the `serde` feature it is serialisable, with a format version and a checksum.
///
/// ```
/// use std::time::Duration;
/// use dlx::{Goal, Shard, Workload};
///
/// # let mut builder = dlx::Problem::builder();
/// # for item in 0..12 { builder.primary(item)?; }
/// # for cell in 0..36 { builder.option((), [cell / 6, 6 + cell % 6])?; }
/// # let problem = builder.build();
/// let mut results = Vec::new();
/// for index in 0..3 {
///     let mut search = problem.search();
///     let mut workload = search.workload(Goal::Count, Shard::new(index, 3).unwrap())?;
///     while !workload.is_finished() {
///         search.advance(&mut workload, Duration::from_secs(60))?;
///         // Save it here, and also when `advance` is stopped.
///     }
///     results.push(workload);
/// }
/// assert_eq!(Workload::merge(&results)?, [720]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "stored::Stored", try_from = "stored::Stored")
)]
pub struct Workload {
    pub(crate) goal: Goal,
    pub(crate) problem: Fingerprint,
    pub(crate) split: Fingerprint,
    pub(crate) shard: Shard,
    /// If the method cannot pause, this is false, and the first shard has the problem as one unit.
    pub(crate) is_divisible: bool,
    /// The units that are left, with the next one last.
    pub(crate) pending: Vec<Portion>,
    /// The count of the finished units. Unless the goal is a polynomial, it is at degree 0.
    pub(crate) so_far: Polynomial,
    /// If the one pending unit is being swept, how far that has come.
    pub(crate) sweep: Option<Box<PausedSweep>>,
    /// The shards of a sweep each count all the solutions, by another modulus.
    pub(crate) modulus: Option<Modulus>,
}

impl Workload {
    /// What the workload works out.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Which share of the run this workload is.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// A name for the problem and the way it was split, which all its shards have in common.
    pub fn fingerprint(&self) -> String {
        self.problem.with(self.split.words()).to_string()
    }

    /// Whether the run can be split and paused. It cannot where a formula or independent parts are far faster
    /// than a search or a sweep. The first shard then does all the work, and a stop loses it.
    pub fn is_divisible(&self) -> bool {
        self.is_divisible
    }

    /// Whether nothing is left to do.
    pub fn is_finished(&self) -> bool {
        self.pending.is_empty()
    }

    /// Roughly how much is done, from 0 to 1.
    pub fn fraction_done(&self) -> f64 {
        (1.0 - self.pending.iter().map(|portion| portion.share).sum::<f64>()).clamp(0.0, 1.0)
    }

    /// The solutions counted so far.
    pub fn lower_bound(&self) -> Count {
        self.so_far.total()
    }

    /// This shard's part of the answer, once it is finished: a polynomial's coefficients without
    /// trailing zeros, or else one count. The part of a sweep's shard is a residue.
    pub fn result(&self) -> Option<Vec<Count>> {
        self.is_finished().then(|| self.goal.answer(self.so_far.clone()))
    }

    /// Like [`Search::advance`](crate::Search::advance), with a modeler's own counter. That gives
    /// a unit's answer in the form of [`result`](Self::result), leaving the weight aside.
    ///
    /// No unit is started after `interval`; one that is stopped stays pending.
    pub fn advance_with(
        &mut self,
        limits: &Limits,
        interval: Duration,
        counter: impl Fn(&WorkUnit) -> Result<Vec<Count>, StopReason> + Sync,
    ) -> Result<(), SearchError> {
        let limits = &limits.started();
        let (start, threads) = (Instant::now(), limits.thread_count().min(self.pending.len()));
        let shared = Mutex::new((self.fraction_done(), &mut *self));
        let lock = || shared.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let outcomes = on_threads(threads, || {
            loop {
                limits.check()?;
                let Some(portion) = lock().1.pending.pop() else { return Ok(()) };
                let counts = counter(&WorkUnit(portion.unit.clone()));
                let (done, workload) = &mut *lock();
                let (share, weight) = (portion.share, Count::from(portion.unit.weight));
                for (degree, count) in
                    counts.inspect_err(|_| workload.pending.push(portion))?.iter().enumerate()
                {
                    workload.so_far.add_at(degree, &(count * &weight));
                }
                *done += share;
                limits.report(Report::Done(*done));
                if start.elapsed() >= interval {
                    return Ok(());
                }
            }
        });
        match outcomes.into_iter().find_map(Result::err).filter(|_| !self.is_finished()) {
            Some(reason) => Err(SearchError::stopped(reason, self.lower_bound())),
            None => Ok(()),
        }
    }
}

impl Goal {
    fn answer(self, polynomial: Polynomial) -> Vec<Count> {
        if self == Self::Polynomial {
            polynomial.into_coefficients()
        } else {
            vec![polynomial.total()]
        }
    }
}
