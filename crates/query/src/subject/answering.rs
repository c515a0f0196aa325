//! What each question does, written once for every modeler.

use std::collections::HashSet;
use std::ops::ControlFlow;

use dlx::{Count, Engine, Goal, Uniqueness};

use super::optimum;
use super::trace::trace;
use crate::context::Context;
use crate::error::Result;
use crate::frequencies::Census;
use crate::modeler::{Modeler, counts, export, is_ruled_out, search, solutions};
use crate::{Answer, Ask, Best, Event, Frequencies, Parts, Solution, long};

pub(super) fn answer(modeler: &impl Modeler, context: &mut Context) -> Result<Answer> {
    modeler.placement().inspect(|placement| context.adapt_form(placement));
    let (question, events, goal) = (context.question, context.events, context.form.goal());
    // Any one solution stands for a class, so a question for just one needs no group.
    if question.takes_classes() && !question.wants_one() {
        let group = modeler.symmetry_group(question.up_to_symmetry, context)?;
        context.generators = group.generators;
        events.report(Event::Found(Event::GROUP_ORDER, group.order.into()))?;
    }
    let answer = match question.ask {
        _ if question.estimate => {
            let threads = if question.plain_dfs { 1 } else { context.limits.thread_count() };
            Answer::Estimate(modeler.estimate(context)?, threads)
        }
        Ask::List { .. } if question.is_divided() => long::list(modeler, context)?,
        _ if question.is_divided() => return long::count(modeler, context),
        Ask::Export => {
            export(modeler, &context.limits, |bytes| events.report(Event::Exported(bytes)))?;
            Answer::Exported
        }
        Ask::Polynomial => {
            // A bound on the sum of the coefficients says nothing of any one of them.
            let counts =
                counts(modeler, Goal::Polynomial, context).map_err(|of| of.having_found(0))?;
            context.form.terms.get_or_insert(1);
            context.form.answer(counts)
        }
        Ask::Count if !question.trace => {
            counts(modeler, goal, context).map(|counts| context.form.answer(counts))?
        }
        // The least cost is found first, so that a stop on the way to it has a best value and a bound.
        Ask::CountCheapest => Answer::Count(match optimum::cheapest(modeler, 1, context)?.pop() {
            Some((_, cost)) => {
                events.report(Event::Found(Best::COST, cost))?;
                search(modeler, context, |search, _| search.count_cheapest())?
            }
            None => 0u64.into(),
        }),
        Ask::ListCheapest { .. } if optimum::cheapest(modeler, 1, context)?.is_empty() => {
            Answer::Solutions(0)
        }
        Ask::Forced if is_ruled_out(modeler, context)? => Answer::Solutions(0),
        Ask::Forced => forced(modeler, context)?,
        Ask::Frequencies => frequencies(modeler, context)?,
        Ask::Generate { seed } => {
            let made = modeler.generate(seed, context).map_err(|stop| stop.having_found(0))?;
            let Some((text, parts)) = made else {
                return Ok(with_obstacle(modeler, Answer::Solutions(0), context));
            };
            events
                .report(Event::Generated { text: &text, solution: &Solution::new(parts, None) })?;
            Answer::Solutions(1)
        }
        Ask::Unsolved => {
            context.limits.check()?;
            events.report(Event::Solution(&Solution::new(modeler.parts(&[]), None).unsolved()))?;
            Answer::Solutions(1)
        }
        // An obstacle beside the conflict might give a different reason, so none is looked for.
        Ask::Why => {
            return Ok(modeler.conflict(context)?.map_or(Answer::Solvable, Answer::Conflict));
        }
        _ => visit(modeler, context)?,
    };
    Ok(with_obstacle(modeler, answer, context))
}

/// Answers about a subject whose fewest or most pieces have been found. `optimum` is the solution
/// that they were found in, which spares a second search if any solution will do.
pub(super) fn answer_resolved<M: Modeler>(
    modeler: &M,
    (pieces, optimum): (Option<usize>, Option<Vec<M::Part>>),
    context: &mut Context,
) -> Result<Answer> {
    if let Some(pieces) = pieces {
        context.events.report(Event::Found(Best::PIECES, pieces as u128))?;
        context.form.found.push((Best::PIECES.into(), pieces));
    }
    let question = context.question;
    let has_optimum = question.allows_shortcuts() || question.engine == Engine::Sweep;
    if !(has_optimum && question.wants_one()) || question.trace || question.is_divided() {
        return answer(modeler, context);
    }
    let shown = optimum.map(|parts| context.events.show(modeler.parts(&parts)));
    Ok(with_obstacle(modeler, Answer::Solutions(shown.is_some().into()), context))
}

/// Notes why there is no solution, if the answer says that there is none.
fn with_obstacle(modeler: &impl Modeler, answer: Answer, context: &mut Context) -> Answer {
    if answer.is_none() {
        context.obstacle = modeler.obstacle(&context.limits);
    }
    answer
}

/// Shows what all the solutions share as one solution, with the parts that only some have undecided.
fn forced<M: Modeler>(modeler: &M, context: &mut Context) -> Result<Answer> {
    let events = context.events;
    search(modeler, context, |search, model| {
        let Some(forced) = search.forced()? else { return Ok(Answer::Solutions(0)) };
        let is_undecided = |option: &_| {
            [&forced.always, &forced.never].iter().all(|of| of.binary_search(option).is_err())
        };
        let part = |option| M::part(model, option);
        let shared = Vec::from_iter(forced.always.iter().copied().filter_map(part));
        let undecided = Vec::from_iter(model.options().filter(is_undecided).filter_map(part));
        let solution = &Solution::new(modeler.parts(&shared), Some(modeler.parts(&undecided)));
        let _ = events.send(Event::Solution(solution));
        Ok(Answer::Solutions(1))
    })
}

/// Reports the frequencies in the order of the options that the user sees.
fn frequencies<M: Modeler>(modeler: &M, context: &mut Context) -> Result<Answer> {
    let model = modeler.model(&context.limits)?;
    // The census may be made of smaller counts, whose bounds say nothing of the whole.
    let Census { solutions, mut of_options } =
        modeler.census(context).map_err(|stop| stop.having_found(0))?;
    let (mut option_indices, parts): (Vec<_>, Vec<_>) =
        model.options().filter_map(|id| Some((id.index(), M::part(model, id)?))).unzip();
    let parts = modeler.parts(&parts);
    if let Parts::Options(cover, options) = &parts {
        option_indices = options.iter().map(|&option| cover.number(option) - 1).collect();
        let mut as_written = vec![Count::default(); cover.document.option_count()];
        option_indices.iter().zip(of_options).for_each(|(&index, count)| as_written[index] = count);
        of_options = as_written;
    } else if model.items().all(|item| model.bounds(item).is_none_or(|bounds| *bounds.end() == 0)) {
        // The export of a model without primary items gains an option, which every solution has.
        of_options.push(solutions.clone());
    }
    let found = Frequencies { solutions: solutions.clone(), of_options, parts, option_indices };
    context.events.report(Event::Frequencies(&found.into()))?;
    Ok(Answer::Frequencies(solutions))
}

/// Answers by going through solutions one at a time.
fn visit<M: Modeler>(modeler: &M, context: &mut Context) -> Result<Answer> {
    let (question, events) = (context.question, context.events);
    let (most, is_shown) = match question.ask {
        Ask::First => (1, true),
        Ask::List { limit } | Ask::ListCheapest { limit } => (limit, true),
        Ask::Uniqueness => (2, false),
        ask => (u64::MAX, ask != Ask::Count),
    };
    let (mut seen, mut compared) = (0, Vec::new());
    let receive = &mut |parts: &[M::Part]| {
        seen += 1;
        if is_shown {
            events.show(modeler.parts(parts))?;
        } else if question.difference {
            compared.push(parts.to_vec());
        }
        if seen < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let outcome = match question.ask {
        _ if question.trace => trace(modeler, context, receive),
        Ask::Cheapest { size } => optimum::cheapest(modeler, size, context)
            .map(|found| _ = found.iter().try_for_each(|(parts, _)| receive(parts))),
        // One solution may come from a method that cannot list.
        Ask::List { limit: 1 } => solutions(modeler, Ask::First, context, receive),
        ask => solutions(modeler, ask, context, receive),
    };
    if let [first, second] = &compared[..] {
        let [in_first, in_second] = [first, second].map(HashSet::<_>::from_iter);
        let (shared, mut undecided): (Vec<_>, Vec<_>) =
            first.iter().copied().partition(|part| in_second.contains(part));
        undecided.extend(second.iter().filter(|part| !in_first.contains(part)));
        let solution = &Solution::new(modeler.parts(&shared), Some(modeler.parts(&undecided)));
        events.report(Event::Difference { solution, line: None })?;
    }
    match (outcome, question.ask) {
        (Err(stop), Ask::List { .. } | Ask::ListCheapest { .. }) => Err(stop.having_found(seen)),
        (Err(other), _) => Err(other),
        (Ok(()), Ask::Count) => Ok(Answer::Count(seen.into())),
        (Ok(()), Ask::Uniqueness) => Ok(Answer::Uniqueness(Uniqueness::of(seen as usize))),
        (Ok(()), _) => Ok(Answer::Solutions(seen)),
    }
}
