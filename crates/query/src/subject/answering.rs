//! What each question does, written once for every modeler.

use std::ops::ControlFlow;

use super::trace::trace;
use crate::context::{Context, report};
use crate::error::Error;
use crate::long;
use crate::modeler::{Modeler, counts, export, solutions, uniqueness, uniqueness_of};
use crate::outcome::{Answer, Event, Sink};
use crate::question::Ask;
use crate::record::AnswerForm;
use crate::solution::{Solution, Templates};

pub(super) fn answer(
    modeler: &impl Modeler,
    form: AnswerForm,
    context: &mut Context,
    sink: &mut Sink<'_>,
) -> Result<Answer, Error> {
    let question = context.question;
    let answer = match question.ask {
        _ if question.estimate => {
            let threads = if question.plain_dfs { 1 } else { context.limits.thread_count() };
            Answer::Estimate(modeler.estimate(context)?, threads)
        }
        Ask::List { .. } if question.is_divided() => long::list(modeler, form, context, sink)?,
        _ if question.is_divided() => return long::count(modeler, form, context, sink),
        Ask::Export => {
            export(modeler, &context.limits, |bytes| report(sink, Event::Exported(bytes)))?;
            Answer::Exported
        }
        // A bound on the sum of the coefficients says nothing of any one of them.
        Ask::Polynomial => long::answer(
            &form,
            counts(modeler, form.goal(), context).map_err(|stop| stop.having_found(0))?,
        ),
        Ask::Count if !question.trace => {
            long::answer(&form, counts(modeler, form.goal(), context)?)
        }
        Ask::Uniqueness if !question.trace => Answer::Uniqueness(uniqueness(modeler, context)?),
        _ => visit(modeler, context, sink)?,
    };
    if answer.is_none() {
        context.obstacle = modeler.obstacle(&context.limits);
    }
    Ok(answer)
}

/// Answers by going through solutions one at a time.
fn visit<M: Modeler>(
    modeler: &M,
    context: &mut Context,
    sink: &mut Sink<'_>,
) -> Result<Answer, Error> {
    let (ask, is_traced) = (context.question.ask, context.question.trace);
    let (most, is_shown) = match ask {
        Ask::First => (1, true),
        Ask::List { limit } => (limit, true),
        Ask::Uniqueness => (2, false),
        _ => (u64::MAX, ask != Ask::Count),
    };
    let (mut seen, templates) = (0, &Templates::default());
    let mut receive = |parts: &[M::Part], sink: &mut Sink<'_>| {
        seen += 1;
        if is_shown {
            sink(Event::Solution(Solution { parts: modeler.parts(parts), templates }))?;
        }
        if seen < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let outcome = if is_traced {
        trace(modeler, context, sink, receive)
    } else {
        // One solution may come from a method that cannot list.
        let ask = if most == 1 { Ask::First } else { ask };
        solutions(modeler, ask, context, &mut |parts| receive(parts, sink))
    };
    match (outcome, ask) {
        (Err(stop), Ask::List { .. }) => Err(stop.having_found(seen)),
        (Err(other), _) => Err(other),
        (Ok(()), Ask::Count) => Ok(Answer::Count(seen.into())),
        (Ok(()), Ask::Uniqueness) => Ok(Answer::Uniqueness(uniqueness_of(seen))),
        (Ok(()), _) => Ok(Answer::Solutions(seen)),
    }
}
