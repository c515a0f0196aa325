//! The trait through which a question reaches every kind of subject.
//!
//! A modeler must give its exact-cover model, and the core then answers every question about it.
//! One with faster methods of its own overrides the shortcuts too.

use std::fmt::Display;
use std::hash::Hash;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use dlx::{Count, Engine, Estimate, Goal, Limits, Obstacle, OptionId, Problem, Search};
use dlx::{SearchError, Term};
use dlx_chessboard::Placement;
use dlx_grid::motion::SymmetryGroup;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::frequencies::{Census, without_solutions};
use crate::question::Ask;
use crate::solution::Parts;

/// How long an estimate takes: short enough to ask for before any count.
pub(crate) const ESTIMATE_TIME: Duration = Duration::from_secs(1);

pub(crate) type Model<M> = Problem<<M as Modeler>::Key, <M as Modeler>::Payload>;
pub(crate) type Visitor<'v, Part> = &'v mut dyn FnMut(&[Part]) -> ControlFlow<()>;

pub(crate) trait Modeler: Sized {
    type Key: Display + Hash + Eq;
    type Payload;
    /// What a solution is a set of.
    type Part: Copy + Hash + Eq;

    /// The model, which is built only when it is first needed.
    fn model(&self, limits: &Limits) -> Result<&Model<Self>>;

    /// What an option adds to a solution, unless it only serves the model.
    fn part(model: &Model<Self>, option: OptionId) -> Option<Self::Part>;

    fn parts(&self, parts: &[Self::Part]) -> Parts;

    /// What an option contributes to the polynomial. By default it adds one to its solution's degree.
    fn term(&self, _model: &Model<Self>, _option: OptionId) -> Term {
        Term { weight: 1, degree: 1 }
    }

    /// An option in words, for a trace.
    fn describe(&self, model: &Model<Self>, option: OptionId) -> String;

    /// An item in words, for a trace.
    fn describe_item(&self, key: &Self::Key) -> String {
        format!("item {key}")
    }

    /// The motions that keep the set of solutions. Only with `reflect` are reflections among them.
    fn symmetry_group(&self, _reflect: bool, _: &mut Context) -> Result<SymmetryGroup> {
        Err(Error::refused("this subject has no board to turn"))
    }

    /// A short proof that there is no solution, which search can take exponential time to find.
    fn disproof(&self, _limits: &Limits) -> Result<Option<String>> {
        Ok(None)
    }

    /// Why there is no solution, where that is cheap to say.
    fn obstacle(&self, limits: &Limits) -> Option<String> {
        self.disproof(limits).ok()?.or_else(|| {
            let model = self.model(limits).ok()?;
            let Obstacle::TooFewOptions { item, available, needed } = model.search().obstacle()?
            else {
                return None;
            };
            self.shortage(model.key(item), available, needed)
        })
    }

    /// What it means that an item has fewer options than it needs, in the subject's own words.
    fn shortage(&self, item: &Self::Key, available: u32, needed: u32) -> Option<String> {
        Some(match available {
            0 => format!("no option covers item `{item}`"),
            _ => format!("item `{item}` needs {needed} options, but has only {available}"),
        })
    }

    /// What cannot hold together, in the subject's own words, unless there is a solution.
    fn conflict(&self, context: &mut Context) -> Result<Option<Vec<String>>>;

    /// The count or the coefficients of the polynomial, if the modeler has its own method for them.
    fn own_counts(&self, _goal: Goal, _context: &mut Context) -> Result<Option<Vec<Count>>> {
        Ok(None)
    }

    /// Shows the solutions that are asked for, if that needs no search of the model. The result says
    /// whether it has shown them.
    fn own_solutions(
        &self,
        _ask: Ask,
        _context: &mut Context,
        _visitor: Visitor<'_, Self::Part>,
    ) -> Result<bool> {
        Ok(false)
    }

    /// The text of the subject with givens added, and its one solution, unless there is no solution.
    fn generate(&self, _seed: u64, _: &mut Context) -> Result<Option<(String, Parts)>> {
        Err(Error::refused("this subject has no givens"))
    }

    fn census(&self, context: &mut Context) -> Result<Census> {
        census_by_search(self, context)
    }

    fn estimate(&self, context: &mut Context) -> Result<Estimate> {
        estimate_by_search(self, ESTIMATE_TIME, context)
    }

    /// The subject as a placement, which states its symmetries, and whose counters have their own workloads.
    fn placement(&self) -> Option<&Placement> {
        None
    }
}

/// Calls `work` on the search of the model, which has the question's settings.
pub(crate) fn search<M: Modeler, T>(
    modeler: &M,
    context: &mut Context,
    work: impl FnOnce(&mut Search<'_, M::Payload>, &Model<M>) -> Result<T, SearchError>,
) -> Result<T> {
    let model = modeler.model(&context.limits)?;
    let mut search = search_of(modeler, model, context);
    let answer = work(&mut search, model);
    context.stats.absorb(search.stats());
    Ok(answer?)
}

/// A search of the model with the question's settings, and the symmetries that it needs or can use.
fn search_of<'m, M: Modeler>(
    modeler: &M,
    model: &'m Model<M>,
    context: &Context,
) -> Search<'m, M::Payload> {
    let (mut search, question) = (context.configure(model.search()), context.question);
    let is_count = matches!(question.ask, Ask::Count | Ask::Polynomial) || question.is_divided();
    let is_shortened = is_count && question.allows_shortcuts() && !question.trace;
    if question.takes_classes() {
        search = search.symmetries(context.generators.clone()).up_to_symmetry();
    } else if let Some(placement) = modeler.placement().filter(|_| is_shortened) {
        search = search.symmetries(placement.stated_symmetries());
    }
    search
}

/// The parts of a solution that has passed a check which shares no code with the engines.
pub(crate) fn verified<M: Modeler>(model: &Model<M>, options: &[OptionId]) -> Result<Vec<M::Part>> {
    model.verify(options)?;
    Ok(options.iter().filter_map(|&option| M::part(model, option)).collect())
}

/// Shows `visitor` the parts that solutions' options stand for.
pub(crate) fn decoding<M: Modeler>(
    model: &Model<M>,
    visitor: Visitor<'_, M::Part>,
) -> impl FnMut(&[OptionId]) -> ControlFlow<()> {
    let mut parts = Vec::new();
    move |options| {
        parts.clear();
        parts.extend(options.iter().filter_map(|&option| M::part(model, option)));
        visitor(&parts)
    }
}

pub(crate) fn is_ruled_out(modeler: &impl Modeler, context: &mut Context) -> Result<bool> {
    let is_ruled_out =
        context.question.allows_shortcuts() && modeler.disproof(&context.limits)?.is_some();
    if is_ruled_out {
        context.stats.note("bound");
    }
    Ok(is_ruled_out)
}

/// The coefficients of the polynomial, or the count as the only one.
pub(crate) fn counts<M: Modeler>(
    modeler: &M,
    goal: Goal,
    context: &mut Context,
) -> Result<Vec<Count>> {
    match modeler.own_counts(goal, context)? {
        Some(counts) => Ok(counts),
        None if is_ruled_out(modeler, context)? => Ok(Vec::new()),
        None if goal == Goal::Polynomial => search(modeler, context, |search, model| {
            search.weighted_polynomial(|option| modeler.term(model, option))
        }),
        None => Ok(vec![search(modeler, context, |search, _| search.count())?]),
    }
}

/// Shows `visitor` the solutions that are asked for, until it breaks.
pub(crate) fn solutions<M: Modeler>(
    modeler: &M,
    ask: Ask,
    context: &mut Context,
    visitor: Visitor<'_, M::Part>,
) -> Result<()> {
    if modeler.own_solutions(ask, context, visitor)? || is_ruled_out(modeler, context)? {
        return Ok(());
    }
    let (model, question) = (modeler.model(&context.limits)?, context.question);
    let (mut search, mut checked) = (search_of(modeler, model, context), Ok(()));
    let mut show = |options: &[OptionId]| match verified::<M>(model, options) {
        Ok(parts) => visitor(&parts),
        Err(fault) => {
            checked = Err(fault);
            ControlFlow::Break(())
        }
    };
    let found = match ask {
        Ask::First => search.first_few(1),
        Ask::Uniqueness if !question.takes_classes() => search.first_few(2),
        Ask::List { limit } if question.engine == Engine::Learn => {
            search.first_few(limit.try_into().unwrap_or(usize::MAX))
        }
        Ask::Sample { size, seed } => {
            search.visit_samples(size, seed, |drawn| show(drawn.options())).map(|()| Vec::new())
        }
        Ask::Random { size, seed } => search.random(size, seed),
        Ask::ListCheapest { .. } => search.visit_cheapest(&mut show).map(|()| Vec::new()),
        _ => {
            let mut listing = search.solutions();
            let outcome = listing.visit(decoding::<M>(model, visitor));
            context.stats.absorb(listing.stats());
            return Ok(outcome?);
        }
    };
    context.stats.absorb(search.stats());
    let _ = found?.iter().try_for_each(|solution| show(solution.options()));
    checked
}

/// The seed for one of several draws. The first draw has the run's own seed, and the odd factor
/// keeps the later ones apart from those of nearby seeds.
pub(crate) fn seed_of_draw(seed: u64, draw: usize) -> u64 {
    seed ^ (draw as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Gives the model to `receive` as DLX text, piece by piece.
pub(crate) fn export(
    modeler: &impl Modeler,
    limits: &Limits,
    mut receive: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    struct Pipe<F>(F);
    impl<F: FnMut(&[u8]) -> Result<()>> Write for Pipe<F> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0(bytes).map(|()| bytes.len()).map_err(io::Error::other)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let pipe = Pipe(|bytes: &[u8]| {
        limits.check()?;
        receive(bytes)
    });
    dlx::text::write(modeler.model(limits)?, pipe)
        .map_err(|error| error.downcast().unwrap_or_else(Error::refused))
}

pub(crate) fn census_by_search(modeler: &impl Modeler, context: &mut Context) -> Result<Census> {
    if is_ruled_out(modeler, context)? {
        return Ok(without_solutions(modeler.model(&context.limits)?.options().len()));
    }
    search(modeler, context, |search, _| search.frequencies())
}

pub(crate) fn estimate_by_search(
    modeler: &impl Modeler,
    time: Duration,
    context: &mut Context,
) -> Result<Estimate> {
    let limits = context.limits.clone();
    let count = |_: &_| is_ruled_out(modeler, context).map(|is| is.then(Count::default));
    match Estimate::by_trial(time, &limits, count, |_| false)? {
        Some(none) => Ok(none),
        None => search(modeler, context, |search, _| search.estimate(time)),
    }
}
