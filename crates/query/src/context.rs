//! A question that is being answered: its settings, where its events go, and the record of its work.

use std::cell::RefCell;
use std::ops::ControlFlow;

use dlx::{Limits, Search, Stats, StopReason, Symmetry};
use dlx_chessboard::Placement;
use dlx_puzzles::Run;

use crate::error::Result;
use crate::record::AnswerForm;
use crate::{Ask, Event, Outcome, Parts, Question, Sink, Solution};

#[derive(Clone)]
pub(crate) struct Context<'c> {
    pub question: &'c Question,
    pub limits: Limits,
    pub events: Events<'c>,
    pub stats: Stats,
    pub form: AnswerForm,
    /// For a question about classes, generators of their group, once that is known.
    pub generators: Vec<Symmetry>,
    /// Why there is no solution, once that is known.
    pub obstacle: Option<String>,
}

/// The way to the sink. It can be copied, so that a search's callback need not borrow the context.
#[derive(Clone, Copy)]
pub(crate) struct Events<'e>(&'e dyn Fn(Event<'_>) -> ControlFlow<()>);

/// The outcome of `answer`, which gets a new context.
pub(crate) fn with_context<A>(
    question: &Question,
    limits: Limits,
    sink: &mut Sink<'_>,
    answer: impl FnOnce(&mut Context) -> Result<A>,
) -> Outcome<A> {
    let (sink, (stats, form, generators)) = (RefCell::new(sink), Default::default());
    let events = Events(&|event| sink.borrow_mut()(event));
    let mut context = Context { question, limits, events, stats, form, generators, obstacle: None };
    Outcome { answer: answer(&mut context), obstacle: context.obstacle, stats: context.stats }
}

impl Context<'_> {
    /// Gives the answer the form that it has for a placement.
    pub fn adapt_form(&mut self, placement: &Placement) {
        let Self { question, form, .. } = self;
        let (is_polynomial, pieces) = (question.ask == Ask::Polynomial, placement.piece_count());
        // More pieces than a `u32` holds fit on no board, and a count of 0 is not multiplied.
        let labelled = u32::try_from(pieces.unwrap_or(0)).unwrap_or(u32::MAX);
        form.terms = is_polynomial.then(|| placement.board().shortest_side() as u32 + 1);
        form.labelled = question.distinct.then_some(labelled);
        form.is_by_size = is_polynomial || (question.distinct && pieces.is_none());
    }

    /// The limits and the statistics, as a puzzle takes them.
    pub fn run(&mut self) -> Run<'_> {
        Run::new(&self.limits, &mut self.stats)
    }

    /// The search with these settings.
    pub fn configure<'p, P>(&self, search: Search<'p, P>) -> Search<'p, P> {
        let search = search.engine(self.question.engine).limits(self.limits.clone());
        if self.question.enumerate { search.enumerate() } else { search }
    }
}

impl Events<'_> {
    pub fn send(self, event: Event<'_>) -> ControlFlow<()> {
        self.0(event)
    }

    /// Sends an event at which a break cancels the run.
    pub fn report(self, event: Event<'_>) -> Result<()> {
        self.send(event).continue_value().ok_or_else(|| StopReason::Cancelled.into())
    }

    /// Sends a solution that was asked for.
    pub fn show(self, parts: Parts) -> ControlFlow<()> {
        self.send(Event::Solution(&Solution::new(parts, None)))
    }
}
