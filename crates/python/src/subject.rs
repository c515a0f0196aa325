//! Puts any question to any subject.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use dlx::{Engine, Limits};
use dlx_query::machine_limits;
use dlx_query::{Ask, Event, Question};
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::frequencies::Frequencies;
use crate::mailbox::Mailbox;
use crate::reading::Picture;
use crate::reply::{Integer, Reply};
use crate::run::Run;
use crate::solution::Solution;

/// Python may keep all that it is given. So after this many bytes of results, a run goes on only if
/// the process has `ROOM_FOR_RESULTS` left.
const BYTES_BETWEEN_CHECKS: usize = 1 << 20;
const ROOM_FOR_RESULTS: u64 = 32 << 20;

#[pyclass(frozen)]
pub struct Subject {
    pub subject: Arc<dlx_query::Subject>,
    /// The picture of a placement's board, which paths and routes read more strictly.
    pub picture: Option<Arc<Picture>>,
}

#[pymethods]
impl Subject {
    /// Starts to answer the question called `name`.
    #[pyo3(signature = (
        name, size, seed, ends, *, up_to_symmetry = false, up_to_rotation = false, distinct = false,
        enumerate = false, engine = "auto", threads = None, time_limit = None, memory = None,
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
        threads: Option<NonZeroUsize>,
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
        let limits = machine_limits(threads, memory).map_err(Failure::from)?;
        let limits = time_limit.into_iter().fold(limits, Limits::time_limit).started();

        let is_about_routes = matches!(question.ask, Ask::Paths | Ask::Route { .. });
        let wants_group = name == "group order";
        let (subject, picture) = (self.subject.clone(), self.picture.clone());
        Run::start(limits, move |limits, mailbox| {
            picture.iter().filter(|_| is_about_routes).try_for_each(|of| of.check_for_routes())?;
            answer(&subject, &question, wants_group, limits, mailbox)
        })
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
        ("count" | "estimate" | "group order", _) => Ask::Count,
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
    let engine = if name == "dfs" { Ok(Engine::Auto) } else { name.parse() };
    let engines = "auto, links, bitset, sweep, learn or dfs";
    engine.map_err(|_| Failure::input(format!("`{name}` is not an engine: choose {engines}")))
}

/// Solutions go to the mailbox as they come, and everything else into the reply. If only the
/// group is wanted, the run ends as soon as that is known.
fn answer(
    subject: &Arc<dlx_query::Subject>,
    question: &Question,
    wants_group: bool,
    limits: &Limits,
    mailbox: &Mailbox,
) -> Result<Reply, Failure> {
    let (mut text, mut frequencies, mut group_order) = (Vec::new(), None, None);
    let (mut posted, mut next_check, mut room) = (0, BYTES_BETWEEN_CHECKS, Ok(()));
    let outcome = subject.ask(question, limits, &mut |event| {
        if posted + text.len() >= next_check {
            next_check = posted + text.len() + BYTES_BETWEEN_CHECKS;
            // The text is yet to grow, and to be copied into a `str`.
            room = limits.check_room(ROOM_FOR_RESULTS + 2 * text.len() as u64);
        }
        match event {
            _ if room.is_err() => return ControlFlow::Break(()),
            Event::Solution(shown) | Event::Unsolved(shown) => {
                let solution = Solution::new(subject, shown);
                posted += solution.bytes();
                return mailbox.post(solution);
            }
            Event::Improved(shown, best) => {
                mailbox.state().best =
                    Some((Solution::new(subject, shown), best.value, best.bound));
            }
            Event::Found(Event::GROUP_ORDER, order) if wants_group => {
                group_order = Some(order);
                return ControlFlow::Break(());
            }
            Event::Note(note) => mailbox.state().notes.push(note.into()),
            Event::Frequencies(found) => frequencies = Some(Frequencies::new(subject, found)),
            Event::Exported(bytes) => text.extend_from_slice(bytes),
            Event::Generated { text: generated, .. } => text.extend(generated.bytes()),
            Event::Step(step) => text.extend(step.bytes().chain([b'\n'])),
            _ => {}
        }
        ControlFlow::Continue(())
    });
    room?;
    if let Some(order) = group_order {
        return Ok(Reply::Count(Integer(order.into())));
    }
    let reply = Reply::of_answer(outcome.answer?).or(frequencies.map(Reply::Frequencies));
    Ok(reply.unwrap_or_else(|| Reply::Text(String::from_utf8(text).expect("the events are text"))))
}
