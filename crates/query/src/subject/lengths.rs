//! A range of lengths of one strip, counted in one sweep.

use std::collections::HashMap;
use std::ops::{ControlFlow, Range};

use dlx::{ItemId, Limits, OptionId};
use dlx_chessboard::{Amount, Board, Cell, Item};

use super::placement::PlacementModeler;
use super::{Kind, Subject};
use crate::context::{Context, with_context};
use crate::error::Result;
use crate::modeler::{Modeler, search, size_term};
use crate::{Answer, Ask, Outcome, Question};

type Visitor<'v> = &'v mut dyn FnMut(Answer) -> ControlFlow<()>;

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
    ) -> Option<Outcome> {
        let (from, to) = match (&shorter.0, &self.0) {
            (Kind::Placement(from, None), Kind::Placement(to, None)) if to.extends(from) => {
                (from.board(), to.board())
            }
            (Kind::Puzzle(from), Kind::Puzzle(to)) if to.puzzle.extends(&from.puzzle) => {
                (from.puzzle.board(), to.puzzle.board())
            }
            _ => return None,
        };
        let is_count =
            matches!(question.ask, Ask::Count | Ask::Polynomial) && !question.takes_classes();
        let strip = Strip::between(from, to).filter(|_| is_count && question.allows_shortcuts())?;
        let sink = &mut |_: crate::Event<'_>| ControlFlow::Continue(());
        Some(with_context(question, limits.started().within_room(), sink, |context| {
            self.sweep_lengths(&strip, context, visitor).map(|()| Answer::Solutions(0))
        }))
    }

    fn sweep_lengths(&self, strip: &Strip, context: &mut Context, visitor: Visitor) -> Result<()> {
        let (cells, is_polynomial) =
            (Vec::from_iter(strip.board.free_cells()), context.question.ask == Ask::Polynomial);
        match &self.0 {
            Kind::Placement(placement, _) => {
                context.adapt_form(placement);
                let placement = placement.clone();
                let modeler = PlacementModeler::new(if is_polynomial {
                    placement.amount(Amount::Any)
                } else {
                    placement
                });
                let item = |(site, &cell)| (Item::Dominated(site), cell);
                strip.sweep(
                    &modeler,
                    |cell| vec![cell],
                    cells.iter().enumerate().map(item),
                    context,
                    visitor,
                )
            }
            Kind::Puzzle(modeler) => {
                context.form.terms = is_polynomial.then_some(1);
                context.form.is_by_size = is_polynomial;
                let items = cells.iter().map(|&cell| (cell.to_string(), cell));
                strip.sweep(
                    &**modeler,
                    |piece| modeler.puzzle.cells(piece).collect(),
                    items,
                    context,
                    visitor,
                )
            }
            _ => Ok(()),
        }
    }
}

struct Strip<'b> {
    board: &'b Board,
    axis: usize,
    /// The last slices of the lengths that are asked for.
    slices: Range<usize>,
}

impl<'b> Strip<'b> {
    fn between(from: &Board, to: &'b Board) -> Option<Self> {
        let is_plain = |board: &Board| board.is_plain() && board.free_count() == board.cell_count();
        let (short, long) = (from.sides(), to.sides());
        let axis = (0..3).find(|&axis| short[axis] < long[axis])?;
        let keeps =
            |other| other == axis || (short[other] == long[other] && short[other] <= short[axis]);
        (is_plain(from) && is_plain(to) && (0..3).all(keeps)).then_some(Self {
            board: to,
            axis,
            slices: short[axis]..long[axis],
        })
    }

    /// The `items` are those that a board has only if it has their cell.
    fn sweep<M: Modeler>(
        &self,
        modeler: &M,
        cells: impl Fn(M::Part) -> Vec<Cell>,
        items: impl Iterator<Item = (M::Key, Cell)>,
        context: &mut Context,
        visitor: Visitor,
    ) -> Result<()> {
        let (form, mut slices) = (context.form.clone(), 0..);
        search(modeler, context, |search, model| {
            let item_cells: HashMap<ItemId, Cell> =
                items.filter_map(|(key, cell)| Some((model.item(&key)?, cell))).collect();
            let slice = |item| item_cells.get(&item).map_or(0, |cell| cell.axes()[self.axis]);
            let start = |option: OptionId| {
                let cells = M::part(model, option).into_iter().flat_map(&cells);
                cells
                    .map(|cell| (cell.axes()[self.axis], self.board.index(cell)))
                    .min()
                    .unwrap_or_default()
            };
            let term = |option| size_term(modeler, model, option, form.goal());
            search.count_lengths(self.slices.end, start, slice, term, |counts| {
                match slices.next() >= Some(self.slices.start) {
                    true => visitor(form.answer(counts)),
                    false => ControlFlow::Continue(()),
                }
            })
        })
    }
}
