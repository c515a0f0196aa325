//! `--shard` and `--checkpoint`: a run as a workload, which is advanced and stored.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use dlx::{Goal, Shard, Workload};

use super::record::Record;
use super::{Lengthy, Question, checkpoint, plan_search};
use crate::console::{self, Message};
use crate::failure::Failure;
use crate::printer::Printer;
use crate::run::Run;
use crate::{output, stop};

#[derive(Clone)]
pub struct Division {
    pub shard: Option<Shard>,
    pub checkpoint: Option<PathBuf>,
    pub interval: Duration,
}

/// Works out a count or a polynomial, or one shard of it, and prints it.
pub fn count(
    modeler: &impl Lengthy,
    question: Question,
    division: &Division,
    run: &mut Run,
) -> Result<(), Failure> {
    if run.up_to_symmetry {
        let message = Message::new("a count up to symmetry cannot be split into shards");
        return Err(message.help("shard its listing, with `--all`, and count that").into());
    }
    let (shard, path) = (division.shard.unwrap_or(Shard::WHOLE), division.checkpoint.as_deref());
    let resumed = path.map(|path| resume(modeler, &question, shard, path, run)).transpose()?;
    let mut record = match resumed.flatten() {
        Some(record) if !is_placeholder(&record.workload) => record,
        stored => {
            let workload = modeler.plan(question.goal(), shard, run)?;
            let planned = Record { question, workload, lines_crc32: None };
            // Another engine may divide what the stored plan could not.
            let record = stored.filter(|_| !planned.workload.is_divisible()).unwrap_or(planned);
            // A place that cannot be written should show now, and not after hours.
            path.map(|path| checkpoint::save(path, &record)).transpose()?;
            record
        }
    };
    warn_if_indivisible(&record, path.is_some());
    let saved = match path {
        Some(path) => finish_saving(modeler, &mut record, path, division.interval, run)?,
        None => {
            while !record.workload.is_finished() {
                modeler.advance(&mut record.workload, Duration::MAX, run)?;
            }
            Ok(())
        }
    };
    division.shard.inspect(|_| name_shard(&record));
    if division.shard.is_some() && run.json {
        output::line(&record.to_json());
    } else {
        record.question.print(record.workload.result().expect("it is finished"), run);
    }
    Ok(saved?)
}

/// Lists one shard's solutions. In JSON its record follows them, to show that they are all there.
pub fn list(
    modeler: &impl Lengthy,
    question: Question,
    shard: Shard,
    printer: &mut Printer,
    run: &mut Run,
) -> Result<(), Failure> {
    let mut model = Vec::new();
    modeler.export(&mut model)?;
    let question = Question { model_crc32: Some(crc32fast::hash(&model)), ..question };
    let mut workload = plan_search(modeler, Goal::Listing, shard, run)?;
    output::stream();
    printer.checksum = Some(crc32fast::Hasher::new());
    let listed = modeler.with_search(run, |search, decode| {
        search.advance_listing(&mut workload, Duration::MAX, |options| {
            printer.solution(modeler, &decode(options));
            ControlFlow::Continue(())
        })
    });
    listed.map_err(|failure| failure.having_found(printer.shown))?;
    let lines_crc32 = printer.checksum.take().map(crc32fast::Hasher::finalize);
    let record = Record { question, workload, lines_crc32 };
    if run.json {
        output::line(&record.to_json());
    }
    output::flush();
    name_shard(&record);
    Ok(())
}

/// Whether it holds no work, as its method could not be divided.
fn is_placeholder(workload: &Workload) -> bool {
    !workload.is_divisible() && (!workload.is_finished() || workload.shard().index() > 0)
}

fn resume(
    modeler: &impl Lengthy,
    question: &Question,
    shard: Shard,
    path: &Path,
    run: &mut Run,
) -> Result<Option<Record>, Failure> {
    let Some(record) = checkpoint::load(path)? else { return Ok(None) };
    let workload = &record.workload;
    let objection = if workload.goal() != question.goal()
        || record.question != *question
        || !modeler.with_search(run, |search, _| Ok(search.owns(workload)))?
    {
        "it belongs to another problem, or to another question about this one".into()
    } else if workload.shard() != shard {
        format!("it belongs to shard {}, not {shard}", workload.shard())
    } else {
        if !workload.is_finished() && workload.is_divisible() {
            let done = 100.0 * workload.fraction_done();
            console::note(format_args!("resuming from {} at {done:.1}%", path.display()));
        }
        return Ok(Some(record));
    };
    Err(checkpoint::refusal(path, &objection).into())
}

/// The inner result is that of the last save: if that fails, the answer is still good.
fn finish_saving(
    modeler: &impl Lengthy,
    record: &mut Record,
    path: &Path,
    interval: Duration,
    run: &mut Run,
) -> Result<Result<(), Message>, Failure> {
    if record.workload.is_divisible() {
        stop::allow_time_to_save();
    }
    while !record.workload.is_finished() {
        let outcome = match modeler.advance(&mut record.workload, interval, run) {
            Err(failure) if !record.workload.is_divisible() => return Err(failure),
            outcome => outcome,
        };
        match (outcome, checkpoint::save(path, record)) {
            (Ok(()), saved) if record.workload.is_finished() => return Ok(saved),
            (Ok(()), Ok(())) => {}
            // There may be room next time, and ending now would lose the work for certain.
            (Ok(()), Err(message)) => console::error(&message),
            (Err(_), Err(message)) => return Err(message.into()),
            (Err(failure), Ok(())) => {
                let done = 100.0 * record.workload.fraction_done();
                console::note(format_args!("saved to {} at {done:.1}%", path.display()));
                return Err(failure);
            }
        }
    }
    Ok(Ok(()))
}

fn warn_if_indivisible(record: &Record, is_saved: bool) {
    let workload = &record.workload;
    let consequence = match workload.shard().count() {
        _ if workload.is_divisible() => return,
        2.. => "cannot be split or paused: shard 1 does all the work",
        _ if is_saved && !workload.is_finished() => "cannot be paused: only its answer is saved",
        _ => return,
    };
    let message = Message::new(format!("the method for this problem {consequence}"));
    console::warning(&message.help("`--engine links` can be divided, but may be far slower"));
}

fn name_shard(record: &Record) {
    let (shard, fingerprint) = (record.workload.shard(), record.fingerprint());
    console::note(format_args!("this is the share of shard {shard} in run {fingerprint}"));
}
