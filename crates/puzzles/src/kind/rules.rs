//! What a kind of piece obeys besides its shape and its count.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use dlx_chessboard::Piece;
use dlx_grid::Cell;

use super::Bounds;

/// The highest cost of a cell, at which the costs of a piece's cells still add up within 64 bits.
pub(crate) const HIGHEST_COST: u64 = 1_000_000_000_000;

/// The cells that a quota is about. Rows and columns are numbered through all the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Row(usize),
    Column(usize),
    Region(usize),
}

/// The bounds on the covered cells of some groups. The kinds of a set share them.
pub(crate) type Quotas = Arc<BTreeMap<Group, Bounds>>;

/// The numbers on the cells of which each copy covers one.
pub(crate) type Sizes = Arc<BTreeMap<Cell, u32>>;

/// The attacks, quotas, costs and confines of a kind. The kinds of a set share the large parts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    pub moves: Option<Piece>,
    pub may_attack: Arc<Targets>,
    pub quotas: Quotas,
    pub cost: Option<Cost>,
    pub within_region: bool,
    pub sizes: Option<Sizes>,
}

/// The kinds that a piece [may attack](crate::Kind::may_attack).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Targets {
    /// No kind.
    #[default]
    None,
    /// Every kind.
    All,
    /// Every kind but its own.
    Others,
    /// The kinds with these names.
    Named(BTreeSet<String>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cost {
    Each(u64),
    /// The cost of each cell in reading order.
    ByCell(Arc<[u64]>),
}
