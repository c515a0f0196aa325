//! Optimisations, which report each improvement and keep their best solution through a stop.

use dlx::{Count, Objective, OptionId};

use crate::best::Best;
use crate::context::Context;
use crate::error::Error;
use crate::modeler::{Modeler, is_ruled_out, search, verified};
use crate::outcome::{Event, Sink};
use crate::question::Ask;
use crate::solution::{Cache, Solution};

/// A callback that gets the best solution so far, its value, and a proven bound.
type Improved<'i, Part> = &'i mut dyn FnMut(&[Part], u128, u128);

/// A solution and its cost.
type Priced<Part> = (Vec<Part>, u128);

/// Finds the fewest or the most pieces by `optimise`.
pub(super) fn of_pieces<M: Modeler, T>(
    modeler: &M,
    context: &mut Context,
    sink: &mut Sink<'_>,
    optimise: impl FnOnce(&mut Context, Improved<'_, M::Part>) -> Result<T, Error>,
) -> Result<T, Error> {
    let is_wanted = matches!(context.question.ask, Ask::First | Ask::List { limit: 1 });
    follow(modeler, Best::PIECES, is_wanted, sink, |improved| optimise(context, improved))
}

/// The best solution of a model by an objective that counts all its options, if it has a solution.
pub(super) fn of_options<M: Modeler>(
    modeler: &M,
    objective: fn(Vec<OptionId>) -> Objective,
    context: &mut Context,
) -> Result<Option<Vec<M::Part>>, Error> {
    let model = modeler.model(&context.limits)?;
    let search = model.search().objective(objective(model.options().collect()));
    let best = context.run(search, |search| search.cheapest())?;
    best.map(|best| verified::<M>(model, best.options())).transpose()
}

/// The `size` cheapest solutions in order.
pub(super) fn cheapest<M: Modeler>(
    modeler: &M,
    size: usize,
    context: &mut Context,
    sink: &mut Sink<'_>,
) -> Result<Vec<Priced<M::Part>>, Error> {
    if is_ruled_out(modeler, context)? {
        return Ok(Vec::new());
    }
    let is_wanted = matches!(context.question.ask, Ask::Cheapest { .. });
    follow(modeler, Best::COST, is_wanted, sink, |improved| {
        let mut checked = Ok(());
        let found = search(modeler, context, |search, model| {
            let found = search.cheapest_few(size, |best, bound| {
                match verified::<M>(model, best.options()) {
                    Ok(parts) => improved(&parts, best.cost(), bound),
                    Err(fault) => checked = Err(fault),
                }
            })?;
            Ok(found
                .iter()
                .map(|of| Ok((verified::<M>(model, of.options())?, of.cost())))
                .collect())
        });
        checked.and(found)?
    })
}

/// Runs an optimisation. If it is stopped, the stop says how far it came, and the best solution is
/// shown if an optimal one `is_wanted`.
fn follow<M: Modeler, T>(
    modeler: &M,
    name: &'static str,
    is_wanted: bool,
    sink: &mut Sink<'_>,
    optimise: impl FnOnce(Improved<'_, M::Part>) -> Result<T, Error>,
) -> Result<T, Error> {
    let (mut last, cache) = (None, &Cache::default());
    let outcome = optimise(&mut |parts, value, bound| {
        let best = Best { name, value, bound };
        let _ = sink(Event::Improved(Solution::new(modeler.parts(parts), cache), best));
        last = Some((parts.to_vec(), best));
    });
    let Err(Error::Stopped { reason, .. }) = outcome else { return outcome };
    if let Some((parts, best)) = last.as_ref().filter(|_| is_wanted) {
        let _ = sink(Event::Unproven(Solution::new(modeler.parts(parts), cache), *best));
    }
    // The solutions that were met on the way may not be optimal, so none of them counts.
    Err(Error::Stopped { reason, lower_bound: Count::default(), best: last.map(|(_, best)| best) })
}
