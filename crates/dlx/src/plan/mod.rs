//! Chooses and combines the methods that answer a question about an instance.
//!
//! The [`table`] lists every method with the goals, engines and instances that it takes. A
//! [`Solver`] starts the methods that apply, stage by stage, and the [`scheduler`] gives them turns until
//! their [`Findings`] settle the question.

pub(crate) mod clues;
mod counting;
mod division;
pub(crate) mod estimate;
mod finding;
mod findings;
mod incumbents;
mod listed;
mod methods;
mod portfolio;
mod sampling;
mod scheduler;
mod solver;
mod table;

pub(crate) use counting::{Counted, count};
pub(crate) use division::{Division, divide};
pub(crate) use finding::{Found, cheapest, find_first, find_random, visit_cheapest};
pub(crate) use findings::Goal;
pub(crate) use listed::Listed;
pub(crate) use sampling::sample;
pub(crate) use solver::Solver;
pub(crate) use table::{has_method, solver};
