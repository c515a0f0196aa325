//! What each kind attacks, from the chessboard crate's model of its moves.

use std::rc::Rc;

use dlx::{Limits, Problem};
use dlx_chessboard::{Amount, Item, Piece, Placement};
use dlx_grid::{Board, Cell};
use foldhash::HashMap;

use crate::error::Error;
use crate::kind::Targets;
use crate::puzzle::Puzzle;
use crate::stock::Stock;

/// The chessboard crate's model of one piece, with an option for each free cell in reading order.
pub(super) type PieceModel = Rc<Problem<Item, Cell>>;

/// What one kind attacks.
pub(crate) struct Attacks {
    /// If the kind must spare some kind, a model whose items are cliques of cells that attack each other.
    pub cliques: Option<PieceModel>,
    /// The kind whose items stand for those cliques. Kinds that move alike and may attack nothing
    /// share the items of the first of them.
    pub owner: usize,
    /// If the pieces must dominate, a model in which an option covers the cells that its cell dominates.
    pub reach: Option<PieceModel>,
}

/// The attacks of each of a puzzle's kinds on a board, which need not be the puzzle's own.
pub(super) fn on(board: &Board, puzzle: &Puzzle, limits: &Limits) -> Result<Vec<Attacks>, Error> {
    let mut models = HashMap::<_, PieceModel>::default();
    let mut model = |moves: Option<&Piece>, is_reach: bool| -> Result<_, Error> {
        let Some(key) = moves.map(|piece| (piece.clone(), is_reach)) else { return Ok(None) };
        if !models.contains_key(&key) {
            let placement = Placement::new(board.clone(), key.0.clone()).walls(puzzle.walls);
            let placement =
                placement.amount(Amount::Any).dominate(is_reach).allow_attacks(is_reach);
            models.insert(key.clone(), placement.problem_within(limits)?.into());
        }
        Ok(models.get(&key).cloned())
    };
    let (stocks, mut all) = (&puzzle.stocks, Vec::new());
    let is_peaceful = |stock: &Stock| *stock.traits.may_attack == Targets::None;
    for (kind, stock) in stocks.iter().enumerate() {
        let moves = stock.traits.moves.as_ref();
        let spares_any = (0..stocks.len()).any(|victim| puzzle.spares(kind, victim));
        let is_alike = |other: &Stock| is_peaceful(other) && other.traits.moves.as_ref() == moves;
        all.push(Attacks {
            reach: model(moves.filter(|_| puzzle.dominate), true)?,
            cliques: model(moves.filter(|_| spares_any), false)?,
            owner: stocks.iter().position(is_alike).filter(|_| is_peaceful(stock)).unwrap_or(kind),
        });
    }
    Ok(all)
}
