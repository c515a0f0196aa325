//! Reads any subject, and puts any question to it. Each starts a run, since either may take long.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use dlx::{Interval, Limits};
use dlx_query::{Answer, Ask, Event, Question, Request, Solution, machine_limits};
use dlx_render::{Printer, Style};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::failure::{InputError, exception};
use crate::integer::Integer;
use crate::mailbox::Mailbox;
use crate::run::{Reply, Run};
use crate::shown::{Content, Shown, bytes};
use crate::source::Source;

/// Python may keep all that it is given. So after this many bytes of results, a run goes on only if
/// the process has `ROOM_FOR_RESULTS` left.
const BYTES_BETWEEN_CHECKS: usize = 1 << 20;
const ROOM_FOR_RESULTS: u64 = 32 << 20;

type Flags = Vec<(String, String)>;

#[pyclass(frozen)]
pub struct Subject {
    subject: dlx_query::Subject,
    /// What the subject was read from. Paths and routes check the picture of its board more strictly.
    request: Request,
    source: Source,
}

fn request(command: &str, flags: Flags) -> PyResult<Request> {
    Request::new(command, flags, |flag| flag.replace('-', "_")).map_err(exception)
}

/// Starts to read a subject. The run replies with it and with the reader's warnings.
#[pyfunction]
pub fn read(command: &str, flags: Flags, source: Source, weights: Option<Source>) -> PyResult<Run> {
    let request = request(command, flags)?;
    Run::start(
        machine_limits(Some(NonZeroUsize::MIN), None).map_err(exception)?,
        move |limits, _| {
            let mut subject =
                request.subject(source.input(), limits).map_err(|of| source.locate(of))?;
            if let Some(weights) = weights {
                subject = subject.with_weights(&weights.text).map_err(|of| weights.locate(of))?;
            }
            if let many @ 2.. = subject.cases() {
                return Err(InputError::new_err(format!(
                    "the text has {many} sudokus; give one at a time"
                )));
            }
            let warnings = Vec::from_iter(subject.warnings().iter().map(|of| source.describe(of)));
            Ok(reply(Subject { subject, request, source }, warnings))
        },
    )
}

#[pymethods]
impl Subject {
    /// Starts to answer the question that the command asks with these flags.
    fn ask(
        this: Py<Self>,
        command: &str,
        flags: Flags,
        threads: Option<NonZeroUsize>,
        time_limit: Option<f64>,
        memory: Option<u64>,
    ) -> PyResult<Run> {
        let request = request(command, flags)?;
        // The package draws any seed itself, so that `random.seed` and a fork have their usual effect.
        let question = request.question(&this.get().subject, || 0).map_err(exception)?;
        let time_limit =
            (time_limit.map(Duration::try_from_secs_f64).transpose()).map_err(|_| {
                InputError::new_err("time_limit must be a finite number of seconds, from 0")
            })?;
        let limits = machine_limits(threads, memory).map_err(exception)?;
        let limits = time_limit.into_iter().fold(limits, Limits::time_limit);
        Run::start(limits.started(), move |limits, mailbox| {
            let Self { subject, request: stated, source } = this.get();
            if matches!(question.ask, Ask::Paths | Ask::Route { .. }) {
                stated.check_for_routes(source.input()).map_err(|of| source.locate(of))?;
            }
            answer(subject, &question, request.has("group-order"), limits, mailbox)
        })
    }
}

/// Solutions and frequencies go to the mailbox as they come, and everything else into the reply. If
/// only the group is wanted, the run ends as soon as that is known.
fn answer(
    subject: &dlx_query::Subject,
    question: &Question,
    wants_group: bool,
    limits: &Limits,
    mailbox: &Mailbox,
) -> PyResult<Reply> {
    let (mut text, mut notes, mut group_order) = (Vec::new(), Vec::new(), None);
    let (mut posted, mut next_check, mut room) = (0, BYTES_BETWEEN_CHECKS, Ok(()));
    let keep = |solution: &Solution| Shown(Content::Solution(solution.clone()));
    let outcome = subject.ask(question, limits, &mut |event| {
        if posted + text.len() >= next_check {
            next_check = posted + text.len() + BYTES_BETWEEN_CHECKS;
            // The text is yet to grow, and to be copied into a `str`.
            room = limits.check_room(ROOM_FOR_RESULTS + 2 * text.len() as u64);
        }
        match event {
            _ if room.is_err() => return ControlFlow::Break(()),
            Event::Solution(solution) => {
                let bytes = bytes(solution);
                posted += bytes;
                mailbox.post(keep(solution), bytes)?;
            }
            Event::Frequencies(of) => mailbox.post(Shown(Content::Frequencies(of.clone())), 0)?,
            Event::Improved(solution, best) => {
                mailbox.state().best = Some((keep(solution), best.value, best.bound));
            }
            Event::Found(Event::GROUP_ORDER, order) if wants_group => {
                group_order = Some(order);
                return ControlFlow::Break(());
            }
            Event::Note(note) => notes.push(note.into()),
            Event::Exported(bytes) => text.extend_from_slice(bytes),
            Event::Generated { text: generated, .. } => text.extend(generated.bytes()),
            Event::Step(step, _) => text.extend(step.bytes().chain([b'\n'])),
            _ => {}
        }
        ControlFlow::Continue(())
    });
    room.map_err(exception)?;
    let ends = |of: Interval| [of.low, of.likely, of.high];
    let answer = group_order.map_or(outcome.answer, |order| Ok(Answer::Count(order.into())));
    Ok(match answer.map_err(exception)? {
        Answer::Count(count) => reply(Integer(count), notes),
        Answer::Polynomial(counts) => reply(Vec::from_iter(counts.into_iter().map(Integer)), notes),
        Answer::Estimate(of, _) => {
            reply((of.exact.map(Integer), ends(of.solutions), ends(of.seconds)), notes)
        }
        other => {
            Printer::new(Style::Json).answer(&other, &mut text);
            reply(String::from_utf8(text).expect("the events are text"), notes)
        }
    })
}

fn reply(value: impl for<'py> IntoPyObject<'py> + Send + 'static, warnings: Vec<String>) -> Reply {
    Box::new(|py| (value, warnings).into_py_any(py))
}
