//! Who may attack whom, from the chessboard crate's model of each piece.
//!
//! That model has an item for each clique of cells that a piece's moves join. Here each attacking
//! kind has its own copy of those items. Its victims share one colour, so that they do not hinder
//! each other; the attackers have another, or none if they must not attack their own kind either.

use dlx::{Colour, ItemId, OptionId, Problem};
use dlx_chessboard::{Amount, Cell, Item, Piece, Placement};

use super::model::Model;
use super::{Puzzle, Targets};
use crate::Error;

const ATTACKER: Colour = Colour(0);
const VICTIM: Colour = Colour(1);

impl Puzzle {
    /// Whether no piece of one kind may attack one of another.
    pub(super) fn spares(&self, attacker: usize, victim: usize) -> bool {
        let rules = &self.stocks[attacker].rules;
        rules.moves.is_some()
            && match &rules.may_attack {
                Targets::None => true,
                Targets::All => false,
                Targets::Others => attacker == victim,
                Targets::Named(names) => !names.contains(&self.stocks[victim].name),
            }
    }

    fn placement(&self, piece: &Piece) -> Placement {
        let placement = Placement::new(self.board.clone(), piece.clone());
        placement.amount(Amount::Any).walls(self.walls).torus(self.torus)
    }

    /// A model whose option for each free cell covers the cells that a piece there dominates.
    pub(super) fn reach(&self, piece: &Piece) -> Result<Problem<Item, Cell>, Error> {
        Ok(self.placement(piece).dominate(true).allow_attacks(true).problem()?)
    }
}

/// The cliques of one attacking kind.
pub(super) struct Cliques {
    source: Problem<Item, Cell>,
    /// For each item of `source` that is a clique, its copy.
    items: Vec<Option<ItemId>>,
    /// For each kind that takes part, its colour.
    roles: Vec<Option<Option<Colour>>>,
}

impl Cliques {
    pub fn declare(puzzle: &Puzzle, kind: usize, model: &mut Model) -> Result<Option<Self>, Error> {
        let (stock, kinds) = (&puzzle.stocks[kind], 0..puzzle.stocks.len());
        let spares_any = kinds.clone().any(|victim| puzzle.spares(kind, victim));
        let Some(piece) = stock.rules.moves.as_ref().filter(|_| spares_any) else {
            return Ok(None);
        };
        let source = puzzle.placement(piece).problem()?;
        let copy = |item| match source.key(item) {
            Item::Pieces => Ok(None),
            clique => model.secondary(format!("{}@attack({clique})", stock.name)).map(Some),
        };
        let items = source.items().map(copy).collect::<Result<_, _>>()?;
        let role = |other| match (other == kind, puzzle.spares(kind, other)) {
            (true, true) => Some(None),
            (true, false) => Some(Some(ATTACKER)),
            (false, is_spared) => is_spared.then_some(Some(VICTIM)),
        };
        Ok(Some(Self { source, items, roles: kinds.map(role).collect() }))
    }

    /// What a piece of `kind` covers for standing on the free cell with this number.
    pub fn entries(
        &self,
        kind: usize,
        site: usize,
    ) -> impl Iterator<Item = (ItemId, Option<Colour>)> {
        self.roles[kind].into_iter().flat_map(move |colour| {
            let cliques = self.source.entries(OptionId::new(site));
            cliques.filter_map(move |(item, _)| Some((self.items[item.index()]?, colour)))
        })
    }
}
