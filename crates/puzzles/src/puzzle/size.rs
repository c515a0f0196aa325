//! The size of a puzzle's model, worked out before it is allocated.

use super::attacks::{Attacks, PieceModel};
use super::{Puzzle, Stock};
use crate::Error;
use crate::limit::Limit;

impl Puzzle {
    /// Refuses a model past the core's limits. `attacks` is empty until their models are built, and
    /// a piece is then taken to be in two cliques of each kind that must spare it.
    ///
    /// It is an estimate: blocked cells leave shapes fewer places, and a shape is in more cliques
    /// than one cell. The builder has the last word.
    pub(super) fn check_size(&self, attacks: &[Attacks]) -> Result<(), Error> {
        let free = self.board.free_count();
        let per_cell = |model: &PieceModel| {
            let entries: usize =
                model.options().map(|option| model.entries(option).count() - 1).sum();
            entries / free.max(1)
        };
        let cliques: Vec<_> =
            attacks.iter().map(|of| of.cliques.as_ref().map_or(0, per_cell)).collect();
        let (mut options, mut entries) = (0_usize, 0_usize);
        for (kind, stock) in self.stocks.iter().enumerate() {
            let attackers = (0..self.stocks.len()).filter(|&attacker| self.spares(attacker, kind));
            let attacked: usize =
                attackers.map(|attacker| cliques.get(attacker).unwrap_or(&2)).sum();
            let reach = attacks.get(kind).and_then(|of| of.reach.as_ref()).map_or(0, per_cell);
            let places = self.places(stock, free);
            options = options.saturating_add(places);
            entries =
                entries.saturating_add(places.saturating_mul(stock.area + 1 + attacked + reach));
        }
        let counts_gaps = |stock: &&Stock| stock.area > 1 && !stock.rules.quotas.is_empty();
        let items_per_cell =
            1 + usize::from(self.dominate) + self.stocks.iter().filter(counts_gaps).count();
        let cliques = attacks.iter().filter_map(|of| of.cliques.as_ref());
        let items = cliques.map(|model| model.items().len());
        Limit::ITEMS
            .check(items.fold(free.saturating_mul(items_per_cell), usize::saturating_add))?;
        Limit::OPTIONS.check(options)?;
        Limit::ENTRIES.check(entries)
    }

    /// An upper bound on the options of a kind.
    fn places(&self, stock: &Stock, free: usize) -> usize {
        let places = |shape: &crate::Shape| {
            let room = self.sides().into_iter().zip(shape.sides());
            free.min(room.map(|(side, own)| (side + 1).saturating_sub(own as usize)).product())
        };
        stock.orientations.iter().map(places).sum()
    }
}
