//! Puts any question to any subject.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use dlx::{Engine, Limits};
use dlx_query::{Ask, Event, Question};
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::mailbox::Mailbox;
use crate::reply::Reply;
use crate::run::Run;
use crate::solution::Solution;

#[pyclass(frozen)]
pub struct Subject(pub Arc<dlx_query::Subject>);

#[pymethods]
impl Subject {
    /// Starts to answer the question called `name`.
    #[pyo3(signature = (
        name, size, seed, ends, *, up_to_symmetry = false, up_to_rotation = false, distinct = false,
        enumerate = false, engine = "auto", threads = 0, time_limit = None, memory = None,
    ))]
    fn ask(
        &self,
        name: &str,
        size: Option<usize>,
        seed: u64,
        ends: Option<[String; 2]>,
        up_to_symmetry: bool,
        up_to_rotation: bool,
        distinct: bool,
        enumerate: bool,
        engine: &str,
        threads: usize,
        time_limit: Option<f64>,
        memory: Option<u64>,
    ) -> PyResult<Run> {
        let mut question = Question::new(ask_named(name, size, seed, ends)?);
        (question.estimate, question.trace) = (name == "estimate", name == "trace");
        (question.up_to_symmetry, question.up_to_rotation) = (up_to_symmetry, up_to_rotation);
        (question.distinct, question.enumerate) = (distinct, enumerate);
        (question.engine, question.plain_dfs) = (engine_named(engine)?, engine == "dfs");

        let time_limit = time_limit.map(Duration::try_from_secs_f64).transpose();
        let time_limit = time_limit
            .map_err(|_| Failure::input("time_limit must be a finite number of seconds, from 0"))?;
        let limits = time_limit.into_iter().fold(Limits::default(), Limits::time_limit);
        let limits = memory.into_iter().fold(limits.threads(threads), Limits::memory_limit);

        let subject = Arc::clone(&self.0);
        Run::start(limits, move |limits, mailbox| answer(&subject, &question, limits, mailbox))
    }
}

fn ask_named(
    name: &str,
    size: Option<usize>,
    seed: u64,
    ends: Option<[String; 2]>,
) -> Result<Ask, Failure> {
    let (limit, size) = (size.map_or(u64::MAX, |size| size as u64), size.unwrap_or(1));
    Ok(match (name, ends) {
        ("first" | "trace", _) => Ask::First,
        ("list", _) => Ask::List { limit },
        ("count" | "estimate", _) => Ask::Count,
        ("polynomial", _) => Ask::Polynomial,
        ("uniqueness", _) => Ask::Uniqueness,
        ("sample", _) => Ask::Sample { size, seed },
        ("random", _) => Ask::Random { size, seed },
        ("cheapest", _) => Ask::Cheapest { size },
        ("list cheapest", _) => Ask::ListCheapest { limit },
        ("count cheapest", _) => Ask::CountCheapest,
        ("forced", _) => Ask::Forced,
        ("frequencies", _) => Ask::Frequencies,
        ("why", _) => Ask::Why,
        ("export", _) => Ask::Export,
        ("paths", _) => Ask::Paths,
        ("route", Some([from, to])) => Ask::Route { from: from.parse()?, to: to.parse()? },
        ("generate", _) => Ask::Generate { seed },
        ("unsolved", _) => Ask::Unsolved,
        _ => return Err(Failure::input(format!("`{name}` is not a question"))),
    })
}

fn engine_named(name: &str) -> Result<Engine, Failure> {
    Ok(match name {
        "auto" | "dfs" => Engine::Auto,
        "links" => Engine::Links,
        "bitset" => Engine::Bitset,
        "sweep" => Engine::Sweep,
        "learn" => Engine::Learn,
        _ => {
            let engines = "auto, links, bitset, sweep, learn or dfs";
            return Err(Failure::input(format!("`{name}` is not an engine: choose {engines}")));
        }
    })
}

/// Solutions go to the mailbox as they come, and everything else into the reply.
fn answer(
    subject: &Arc<dlx_query::Subject>,
    question: &Question,
    limits: &Limits,
    mailbox: &Mailbox,
) -> Result<Reply, Failure> {
    let (mut text, mut frequencies) = (Vec::new(), None);
    let outcome = subject.ask(question, limits, &mut |event| {
        match event {
            Event::Solution(shown) | Event::Unsolved(shown) => {
                return mailbox.post(Solution::new(subject, shown));
            }
            Event::Improved(shown, best) => {
                mailbox.state().best =
                    Some((Solution::new(subject, shown), best.value, best.bound));
            }
            Event::Frequencies(found) => frequencies = Some(Reply::of_frequencies(found)),
            Event::Exported(bytes) => text.extend_from_slice(bytes),
            Event::Generated { text: generated, .. } => text.extend(generated.bytes()),
            Event::Step(step) => text.extend(step.bytes().chain([b'\n'])),
            _ => {}
        }
        ControlFlow::Continue(())
    });
    let reply = Reply::of_answer(outcome.answer?).or(frequencies);
    Ok(reply.unwrap_or_else(|| Reply::Text(String::from_utf8_lossy(&text).into())))
}
