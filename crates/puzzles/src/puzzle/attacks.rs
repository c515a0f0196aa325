//! Who may attack whom, from the chessboard crate's model of each piece.
//!
//! That model has an item for each clique of cells that a piece's moves join. Here each attacking
//! kind has its own copy of those items. Its victims share one colour, so that they do not hinder
//! each other; the attackers have another, or none if they must not attack their own kind either.
//! Kinds that move alike and may attack nothing share one copy.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use dlx::{Colour, ItemId, Limits, OptionId, Problem};
use dlx_chessboard::{Amount, Board, Cell, Item, Piece};
use foldhash::HashMap;

use super::items::{Model, poll};
use super::{Placed, Puzzle, Stock};
use crate::{Error, Targets};

const ATTACKER: Colour = Colour(0);
const VICTIM: Colour = Colour(1);

impl Puzzle {
    /// Whether no piece of one kind may attack one of another.
    pub(super) fn spares(&self, attacker: usize, victim: usize) -> bool {
        let rules = &self.stocks[attacker].rules;
        rules.moves.is_some()
            && match &*rules.may_attack {
                Targets::None => true,
                Targets::All => false,
                Targets::Others => attacker == victim,
                Targets::Named(names) => !names.contains(&self.stocks[victim].name),
            }
    }

    /// The first kind that has the same cliques: one that moves alike, if neither may attack anything.
    fn clique_owner(&self, kind: usize) -> usize {
        let own = &self.stocks[kind].rules;
        let shares = |other: &Stock| {
            [own, &other.rules].iter().all(|of| *of.may_attack == Targets::None)
                && own.moves == other.rules.moves
        };
        self.stocks.iter().position(shares).unwrap_or(kind)
    }

    /// Refuses a name in `may_attack` that no kind has.
    pub(super) fn check_targets(&self) -> Result<(), Error> {
        let mut lists: Vec<_> = self.stocks.iter().map(|stock| &stock.rules.may_attack).collect();
        lists.dedup();
        lists.into_iter().try_for_each(|targets| match &**targets {
            Targets::Named(names) => names.iter().try_for_each(|of| self.kind_named(of).map(drop)),
            _ => Ok(()),
        })
    }

    /// The attacks of each kind on a board. Kinds that move alike share their models.
    pub(super) fn attacks(&self, board: &Board, limits: &Limits) -> Result<Vec<Attacks>, Error> {
        let mut models = HashMap::<_, PieceModel>::default();
        let mut model = |piece: &Piece, is_reach: bool| -> Result<_, Error> {
            let slot = match models.entry((piece.clone(), is_reach)) {
                Entry::Occupied(known) => return Ok(known.get().clone()),
                Entry::Vacant(slot) => slot,
            };
            let placement = self.mover(board, piece).amount(Amount::Any);
            let problem =
                placement.dominate(is_reach).allow_attacks(is_reach).problem_within(limits)?;
            Ok(slot.insert(problem.into()).clone())
        };
        let mut all = Vec::new();
        for (kind, stock) in self.stocks.iter().enumerate() {
            let moves = stock.rules.moves.as_ref();
            let spares_any = (0..self.stocks.len()).any(|victim| self.spares(kind, victim));
            let reach =
                moves.filter(|_| self.dominate).map(|piece| model(piece, true)).transpose()?;
            let cliques =
                moves.filter(|_| spares_any).map(|piece| model(piece, false)).transpose()?;
            all.push(Attacks { cliques, owner: self.clique_owner(kind), reach });
        }
        Ok(all)
    }
}

/// The chessboard crate's model of one piece, with an option for each free cell.
pub(super) type PieceModel = Rc<Problem<Item, Cell>>;

/// What one kind attacks.
#[derive(Clone)]
pub(super) struct Attacks {
    /// If the kind must spare some kind, a model in which an option covers the cliques of its cell.
    pub cliques: Option<PieceModel>,
    /// The kind whose items stand for those cliques, which is this kind or an earlier one.
    pub owner: usize,
    /// If the pieces must dominate, a model in which an option covers the cells that its cell dominates.
    pub reach: Option<PieceModel>,
}

/// The cliques of one attacking kind.
pub(super) struct Cliques {
    source: PieceModel,
    /// For each item of `source` that is a clique, its copy.
    items: Vec<Option<ItemId>>,
    /// For each kind that takes part, its colour.
    roles: Vec<Option<Option<Colour>>>,
}

impl Cliques {
    /// Declares the items of a kind's cliques, if it has any and owns them.
    pub fn declare(
        puzzle: &Puzzle,
        kind: usize,
        attacks: &[Attacks],
        model: &mut Model,
        limits: &Limits,
    ) -> Result<Option<Self>, Error> {
        let Some(source) = attacks[kind].cliques.clone().filter(|_| attacks[kind].owner == kind)
        else {
            return Ok(None);
        };
        let (stock, kinds) = (&puzzle.stocks[kind], 0..puzzle.stocks.len());
        let mut items = Vec::new();
        for item in source.items() {
            poll(item.index(), limits)?;
            items.push(match source.key(item) {
                Item::Pieces => None,
                clique => Some(model.secondary(format!("{}@attack({clique})", stock.name))?),
            });
        }
        let role = |other: usize| match (attacks[other].owner == kind, puzzle.spares(kind, other)) {
            (true, true) => Some(None),
            (true, false) => Some(Some(ATTACKER)),
            (false, is_spared) => is_spared.then_some(Some(VICTIM)),
        };
        Ok(Some(Self { source, items, roles: kinds.map(role).collect() }))
    }

    /// What a piece covers for standing on the free cell with this number.
    pub fn entries(
        &self,
        piece: Placed,
        site: usize,
    ) -> impl Iterator<Item = (ItemId, Option<Colour>)> {
        // The fragments of one piece do not attack each other, so each piece has a colour of its own.
        let own = Colour(VICTIM.0 + (u32::from(piece.kind) << 16 | u32::from(piece.part_of)));
        self.roles[piece.kind()].into_iter().flat_map(move |colour| {
            let colour = colour.or((piece.part_of > 0).then_some(own));
            let cliques = self.source.entries(OptionId::new(site));
            cliques.filter_map(move |(item, _)| Some((self.items[item.index()]?, colour)))
        })
    }
}
