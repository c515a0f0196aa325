//! Numbers, limits and containers that know nothing of exact cover.

mod clock;
mod count;
mod disjoint_sets;
mod fingerprint;
mod interner;
mod limits;
mod lists;
mod luby;
mod pace;
mod polynomial;
mod random;
mod report;
mod shard;
mod stats;
mod threads;
mod trend;

pub use clock::Instant;
pub(crate) use count::gcd;
pub use count::{Count, ParseCountError};
pub use disjoint_sets::DisjointSets;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use interner::Interner;
pub use limits::{CancelToken, Limits, StopReason};
pub use lists::Lists;
pub(crate) use luby::luby;
pub(crate) use pace::Pace;
pub use polynomial::Term;
pub(crate) use polynomial::{Polynomial, monomial};
pub use random::Random;
pub(crate) use random::scramble;
pub use report::Report;
pub use shard::Shard;
pub use stats::Stats;
pub(crate) use threads::map_on_threads;
pub use threads::on_threads;
pub use trend::Trend;
