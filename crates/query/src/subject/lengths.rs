//! A range of lengths of one strip, counted in one sweep.

use std::collections::HashMap;
use std::ops::ControlFlow;

use dlx::{Limits, Term};
use dlx_chessboard::{Amount, Board, Cell, Item};

use super::placement::PlacementModeler;
use super::{Kind, Subject};
use crate::context::{Context, with_context};
use crate::error::Result;
use crate::modeler::{Modeler, search};
use crate::{Answer, Ask, Outcome, Question};

type Visitor<'v> = &'v mut dyn FnMut(Answer) -> ControlFlow<()>;

/// What every option contributes to a plain count.
const COUNTED: Term = Term { weight: 1, degree: 0 };

impl Subject {
    /// Gives `visitor` the count or the polynomial of each length after that of `shorter`, up to this
    /// subject's own. The outcome says only whether the sweep was stopped.
    ///
    /// It is `None` unless the two differ only in the longest side of a plain board without holes, and a
    /// solution of the shorter is just a solution of the longer that leaves the rest of the board alone.
    pub fn ask_lengths(
        &self,
        shorter: &Subject,
        question: &Question,
        limits: &Limits,
        visitor: Visitor<'_>,
    ) -> Option<Outcome<()>> {
        let is_polynomial = question.ask == Ask::Polynomial;
        let is_count = is_polynomial || question.ask == Ask::Count;
        (is_count && question.allows_shortcuts() && !question.takes_classes()).then_some(())?;
        let run = |sweep: &mut dyn FnMut(&mut Context) -> Result<()>| {
            let limits = limits.started().within_room();
            with_context(question, limits, &mut |_| ControlFlow::Continue(()), sweep)
        };
        match (&shorter.0, &self.0) {
            (Kind::Placement(from, None), Kind::Placement(to, None)) => {
                let strip =
                    Strip::between(from.board(), to.board()).filter(|_| to.extends(from))?;
                let counted =
                    if is_polynomial { to.clone().amount(Amount::Any) } else { to.clone() };
                let (modeler, key) =
                    (PlacementModeler::new(counted), |site, _| Item::Dominated(site));
                Some(run(&mut |context| {
                    context.adapt_form(to);
                    strip.sweep(&modeler, |cell| vec![cell], key, context, visitor)
                }))
            }
            (Kind::Puzzle(from), Kind::Puzzle(modeler)) => {
                let (from, to) = (&from.puzzle, &modeler.puzzle);
                let strip =
                    Strip::between(from.board(), to.board()).filter(|_| to.extends(from))?;
                let (cells, key) =
                    (|piece| to.cells(piece).collect(), |_, at: Cell| at.to_string());
                Some(run(&mut |context| {
                    context.form.terms = is_polynomial.then_some(1);
                    strip.sweep(&**modeler, cells, key, context, visitor)
                }))
            }
            _ => None,
        }
    }
}

struct Strip<'b> {
    board: &'b Board,
    axis: usize,
    /// The length whose count is known already.
    known: usize,
}

impl<'b> Strip<'b> {
    fn between(from: &Board, board: &'b Board) -> Option<Self> {
        let is_plain = |board: &Board| board.is_plain() && board.free_count() == board.cell_count();
        let (short, long) = (from.sides(), board.sides());
        let axis = (0..3).find(|&axis| short[axis] < long[axis])?;
        let keeps = |at| at == axis || (short[at] == long[at] && short[at] <= short[axis]);
        let is_strip = is_plain(from) && is_plain(board) && (0..3).all(keeps);
        is_strip.then_some(Self { board, axis, known: short[axis] })
    }

    /// `key` names the item, if there is one, that a board has only if it has this site and cell.
    fn sweep<M: Modeler>(
        &self,
        modeler: &M,
        cells: impl Fn(M::Part) -> Vec<Cell>,
        key: impl Fn(usize, Cell) -> M::Key,
        context: &mut Context,
        visitor: Visitor,
    ) -> Result<()> {
        let (form, mut lengths) = (context.form.clone(), 1..);
        let is_by_size = form.is_by_size || form.terms.is_some();
        let place = |cell: Cell| (cell.axes()[self.axis], self.board.index(cell));
        search(modeler, context, |search, model| {
            let item = |(site, cell)| Some((model.item(&key(site, cell))?, place(cell).0));
            let slices: HashMap<_, _> =
                self.board.free_cells().enumerate().filter_map(item).collect();
            let slice = |item| slices.get(&item).copied().unwrap_or(0);
            let places = |option| M::part(model, option).into_iter().flat_map(&cells).map(place);
            let start = |option| places(option).min().unwrap_or_default();
            let term = |option| if is_by_size { modeler.term(model, option) } else { COUNTED };
            let show = |counts| match lengths.next() > Some(self.known) {
                true => visitor(form.answer(counts)),
                false => ControlFlow::Continue(()),
            };
            search.count_lengths(self.board.sides()[self.axis], start, slice, term, show)
        })
    }
}
