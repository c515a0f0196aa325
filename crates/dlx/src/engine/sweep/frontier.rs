//! Cuts an order of the options into steps, and finds when each item is on the frontier.

use std::ops::Range;

use crate::base::Lists;
use crate::matrix::{Bounds, Matrix, Member, PLAIN};

/// What the state must remember of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FieldKind {
    /// Nothing: the polynomial's degree counts it.
    None,
    /// Whether it is covered, which it may be once.
    Once,
    /// Whether it is covered, which it must be, any number of times.
    AtLeastOnce,
    /// It only keeps two options apart. All such items with the same later option share one bit,
    /// which says that this option is ruled out; states that differ only in the reason then merge.
    Edge,
    /// Its colour: 0 for none yet, then `colours` of them, and all ones for a plain use.
    Colour { colours: u32 },
    /// How often it is covered, up to `cap`.
    Uses { cap: u32 },
}

impl FieldKind {
    pub fn bits(self) -> u32 {
        match self {
            Self::None => 0,
            Self::Once | Self::AtLeastOnce | Self::Edge => 1,
            Self::Colour { colours } => (colours + 1).ilog2() + 1,
            Self::Uses { cap } => cap.ilog2() + 1,
        }
    }
}

/// A matrix, with the tables about its items that every order shares.
pub(super) struct IndexedMatrix<'a> {
    pub matrix: &'a Matrix,
    pub columns: Lists<Member>,
    kinds: Vec<FieldKind>,
    /// For each item, its colours in ascending order.
    palettes: Lists<u32>,
}

/// The steps of an order, and the items' stays on its frontier.
pub(super) struct Frontier {
    /// For each step, its positions in the order, and an item that lets at most one be taken.
    pub steps: Vec<(Range<usize>, Option<u32>)>,
    /// For each item, the one whose field it uses: itself, but for edges.
    pub holders: Vec<u32>,
    /// For each holder, the first and the last step that touch its field.
    pub stays: Vec<Option<(u32, u32)>>,
    /// For each edge, its later option.
    pub last_options: Vec<u32>,
}

impl<'a> IndexedMatrix<'a> {
    /// `counter` is an item that the degree stands in for.
    pub fn new(matrix: &'a Matrix, counter: Option<u32>) -> Self {
        let columns = matrix.columns();
        let (mut palettes, mut palette) = (Lists::new(), Vec::new());
        let kind = |item| {
            let members = columns.get(item);
            palette.extend(members.iter().map(|m| m.colour).filter(|&colour| colour != PLAIN));
            palette.sort_unstable();
            palette.dedup();
            let colours = palette.len() as u32;
            palettes.push(palette.drain(..));
            let Bounds { least, most } = matrix.bounds(item);
            let is_capped = (most as usize) < members.len();
            match (least, most) {
                _ if Some(item) == counter => FieldKind::None,
                (0, 1) if members.len() == 2 && colours == 0 => FieldKind::Edge,
                _ if colours > 0 => FieldKind::Colour { colours },
                (_, 1) => FieldKind::Once,
                _ if is_capped => FieldKind::Uses { cap: most },
                (0, _) => FieldKind::None,
                (1, _) => FieldKind::AtLeastOnce,
                _ => FieldKind::Uses { cap: least },
            }
        };
        let kinds = matrix.items().map(kind).collect();
        Self { matrix, columns, kinds, palettes }
    }

    /// What an item's field holds for a colour: from 1, and never all ones.
    pub fn colour_number(&self, item: u32, colour: u32) -> u64 {
        self.palettes.get(item).partition_point(|&other| other <= colour) as u64
    }

    pub fn kind(&self, item: u32) -> FieldKind {
        self.kinds[item as usize]
    }

    /// An option's items that take part in the state.
    pub fn items_of(&self, option: u32) -> impl Iterator<Item = u32> + Clone {
        let items = self.matrix.entries(option).iter().map(|entry| entry.item);
        items.filter(|&item| self.kind(item) != FieldKind::None)
    }

    pub fn frontier(&self, order: &[u32]) -> Frontier {
        let steps = self.steps(order);
        let mut stays = vec![None; self.matrix.item_count()];
        let mut last_options = vec![0; self.matrix.item_count()];
        for (step, (positions, _)) in (0..).zip(&steps) {
            for &option in &order[positions.clone()] {
                for item in self.items_of(option) {
                    stays[item as usize].get_or_insert((step, step)).1 = step;
                    last_options[item as usize] = option;
                }
            }
        }
        let mut holders: Vec<u32> = self.matrix.items().collect();
        let mut shared = vec![None; self.matrix.option_count()];
        for edge in (0..holders.len()).filter(|&item| self.kinds[item] == FieldKind::Edge) {
            let holder = *shared[last_options[edge] as usize].get_or_insert(edge);
            holders[edge] = holder as u32;
            let stay = stays[edge].take();
            stays[holder] = stays[holder].into_iter().chain(stay).min();
        }
        Frontier { steps, holders, stays, last_options }
    }

    /// Each step is the longest run of options that share an item which can be covered only once.
    fn steps(&self, order: &[u32]) -> Vec<(Range<usize>, Option<u32>)> {
        let mut steps: Vec<(Range<usize>, _)> = Vec::new();
        // For each item, the position just past the last that had it.
        let mut seen_until = vec![0; self.matrix.item_count()];
        let mut shared = Vec::new();
        for (position, &option) in order.iter().enumerate() {
            self.items_of(option).for_each(|item| seen_until[item as usize] = position + 1);
            shared.retain(|&item| seen_until[item as usize] > position);
            if shared.is_empty() {
                shared.extend(
                    self.items_of(option).filter(|&item| self.kind(item) == FieldKind::Once),
                );
                steps.push((position..position, None));
            }
            if let Some((positions, guard)) = steps.last_mut() {
                (positions.end, *guard) = (position + 1, shared.first().copied());
            }
        }
        steps
    }

    /// The logarithm of a guess at the moves that a sweep in this order tries.
    pub fn difficulty(&self, order: &[u32]) -> f64 {
        /// Only some of the frontier's patterns occur.
        const FREEDOM_PER_BIT: f64 = 0.7;
        let Frontier { steps, stays, .. } = self.frontier(order);
        let mut changes = vec![0i64; steps.len() + 1];
        for (stay, kind) in stays.iter().zip(&self.kinds) {
            if let &Some((first, last)) = stay {
                changes[first as usize] += i64::from(kind.bits());
                changes[last as usize] -= i64::from(kind.bits());
            }
        }
        let widths = changes.iter().zip(&steps).scan(0, |bits, (change, (positions, _))| {
            let moves = 0.5 + positions.len() as f64 / 2.0;
            let width = *bits as f64 * FREEDOM_PER_BIT + moves.log2();
            *bits += change;
            Some(width)
        });
        let widest = widths.clone().fold(0.0, f64::max);
        widest + widths.map(|width| (width - widest).exp2()).sum::<f64>().log2()
    }
}
