//! A run as a workload, which is planned, advanced and reported for storing.

use std::time::Duration;

use dlx::{Goal, Shard, StopReason, Workload};

use crate::context::Context;
use crate::error::Result;
use crate::modeler::{Modeler, decoding, export, is_ruled_out, search};
use crate::record::{AnswerForm, MODEL};
use crate::{Answer, Error, Event, Record, Stage};

/// Works out a count or a polynomial, or one shard of it.
pub(crate) fn count(modeler: &impl Modeler, context: &mut Context) -> Result<Answer> {
    let (question, events, form) = (context.question, context.events, context.form.clone());
    if question.takes_classes() {
        let message = "a count up to symmetry cannot be split into shards";
        return Err(Error::with_help(message, "shard its listing, and count that"));
    }
    let stored = question.resume.as_ref();
    stored.map(|record| check_resumable(modeler, record, context)).transpose()?;
    let (mut record, stage) = match stored {
        Some(record) if !is_placeholder(&record.workload) => (record.clone(), Stage::Resumed),
        _ => {
            let workload = plan(modeler, form.goal(), context)?;
            let model = stored.map_or(MODEL, |record| record.model);
            // Another engine may divide what the stored plan could not.
            let stored = stored.filter(|_| !workload.is_divisible()).cloned();
            (stored.unwrap_or(Record { form, model, workload, lines_crc32: None }), Stage::Planned)
        }
    };
    events.report(Event::Record(&record, stage))?;
    let interval = question.checkpoint_every.unwrap_or(Duration::MAX);
    while !record.workload.is_finished() {
        let workload = &mut record.workload;
        let advanced = match modeler.placement().filter(|_| question.allows_shortcuts()) {
            Some(of) => of
                .solver(&context.limits, &mut context.stats)
                .advance(workload, interval)
                .map_err(Error::from),
            None => search(modeler, context, |search, _| search.advance(workload, interval)),
        };
        if let Err(stop) = advanced {
            // A lack of memory leaves nothing newer than the last record, and may have lost a sweep's tables.
            let is_starved = matches!(stop, Error::Stopped { reason: StopReason::MemoryLimit, .. });
            if record.workload.is_divisible() && !is_starved {
                let _ = events.send(Event::Record(&record, Stage::Stopped));
            }
            return Err(stop);
        }
        events.report(Event::Record(&record, Stage::Advanced))?;
    }
    Ok(match question.shard {
        Some(_) => Answer::Shard(record),
        None => record.form.answer(record.workload.result().unwrap_or_default()),
    })
}

/// Lists one shard's solutions.
pub(crate) fn list<M: Modeler>(modeler: &M, context: &mut Context) -> Result<Answer> {
    let (events, mut checksum, mut shown) = (context.events, crc32fast::Hasher::new(), 0);
    export(modeler, &context.limits, |bytes| {
        checksum.update(bytes);
        Ok(())
    })?;
    let form = AnswerForm { model_crc32: Some(checksum.finalize()), ..context.form.clone() };
    let workload = plan(modeler, Goal::Listing, context)?;
    let mut record = Record { form, model: MODEL, workload, lines_crc32: None };
    events.report(Event::Record(&record, Stage::Planned))?;
    let mut show = |parts: &[M::Part]| {
        shown += 1;
        events.show(modeler.parts(parts))
    };
    let listed = search(modeler, context, |search, model| {
        search.advance_listing(&mut record.workload, Duration::MAX, decoding::<M>(model, &mut show))
    });
    match listed {
        Ok(()) if record.workload.is_finished() => Ok(Answer::Shard(record)),
        _ => Err(listed.err().unwrap_or(StopReason::Cancelled.into()).having_found(shown)),
    }
}

fn plan(modeler: &impl Modeler, goal: Goal, context: &mut Context) -> Result<Workload> {
    let shard = context.question.shard.unwrap_or(Shard::WHOLE);
    let has_counters = goal != Goal::Listing && context.question.allows_shortcuts();
    if let Some(placement) = modeler.placement().filter(|_| has_counters) {
        return Ok(placement.workload(goal, shard, &context.limits)?);
    }
    let is_empty = is_ruled_out(modeler, context)?;
    search(modeler, context, |search, _| match is_empty {
        true => search.workload_of(goal, shard, [], []),
        false => search.workload(goal, shard),
    })
}

/// Whether a workload records no progress, because its method could not be divided.
fn is_placeholder(workload: &Workload) -> bool {
    !workload.is_divisible() && (!workload.is_finished() || workload.shard().index() > 0)
}

fn check_resumable(modeler: &impl Modeler, record: &Record, context: &mut Context) -> Result<()> {
    let (workload, shard) = (&record.workload, context.question.shard.unwrap_or(Shard::WHOLE));
    if workload.goal() != context.form.goal()
        || record.form != context.form
        || !search(modeler, context, |search, _| Ok(search.owns(workload)))?
    {
        let reason = "it belongs to another problem, or to another question about this one";
        Err(Error::Record(reason.into()))
    } else if workload.shard() != shard {
        Err(Error::Record(format!("it belongs to shard {}, not {shard}", workload.shard())))
    } else {
        Ok(())
    }
}
