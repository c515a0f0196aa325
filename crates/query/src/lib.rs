#![doc = include_str!("../README.md")]

mod best;
pub mod compatibility;
mod context;
mod cover;
mod error;
mod frequencies;
mod long;
#[cfg(feature = "machine")]
mod machine;
mod modeler;
mod outcome;
mod question;
mod record;
mod request;
mod solution;
mod subject;

pub use {dlx, dlx_chessboard, dlx_grid, dlx_puzzles};

pub use best::Best;
pub use cover::Cover;
pub use dlx::Limits;
pub use error::Error;
pub use frequencies::Frequencies;
pub use long::Merger;
#[cfg(feature = "machine")]
pub use machine::{machine_limits, parse_memory};
pub use outcome::{Answer, Event, Outcome, Sink, Stage};
pub use question::{Ask, Question};
pub use record::Record;
pub use request::{Input, Request};
pub use solution::{Parts, Solution};
pub use subject::{Notation, Subject};
