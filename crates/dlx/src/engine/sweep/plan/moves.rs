//! What taking an option, or joining a table, does to each kind of field.

use std::cmp::Reverse;
use std::ops::Range;

use super::Compiler;
use super::join::{Join, Merge};
use super::layout::{Place, Touch};
use super::step::{Masks, Move, Step, Update};
use crate::engine::sweep::fields::FieldKind;
use crate::engine::sweep::outline::Outline;
use crate::instance::{Bounds, Entry, PLAIN};

impl Compiler<'_> {
    pub(super) fn place(&self, field: u32) -> Place {
        self.layout.places[field as usize]
    }

    fn bounds(&self, field: u32) -> Bounds {
        match self.indexed.kind(field) {
            FieldKind::Rivalry => Bounds::AT_MOST_ONCE,
            _ => self.indexed.matrix.bounds(field),
        }
    }

    /// The uses that a field must have by now, or it will never reach its lower bound.
    fn least_uses(&self, touch: &Touch) -> u64 {
        self.bounds(touch.field).least.saturating_sub(touch.left).into()
    }

    /// The move that takes no option, and the counts of uses that every move must leave.
    fn taking_nothing(&self, touches: &[Touch]) -> (Move, Vec<(Place, u64)>) {
        let (mut nothing, mut minimums) = (Move::nothing(self.layout.key_words), Vec::new());
        for touch in touches {
            let (place, least) = (self.place(touch.field), self.least_uses(touch));
            let masks = &mut nothing.masks[place.word];
            match self.indexed.kind(touch.field) {
                FieldKind::Uses { .. } if least > 0 => minimums.push((place, least)),
                _ if least > 0 => masks.due |= place.mask,
                _ => {}
            }
            if touch.closes() || touch.added.has_owner {
                masks.kept &= !place.mask;
            }
        }
        (nothing, minimums)
    }

    /// The step that keeps the solutions of the strip up to `slice`, and forgets all the `open` fields.
    pub(super) fn reading(&self, outline: &Outline, slice: usize, open: &[Touch]) -> Step {
        let is_late = |of: &Touch| outline.item_slices.get(of.field as usize) > Some(&slice);
        let (late, within): (Vec<_>, Vec<_>) = open.iter().copied().partition(is_late);
        let (mut nothing, minimums) = self.taking_nothing(&within);
        let unused = self.layout.mask(late.iter().filter(|of| self.bounds(of.field).most == 1));
        for (masks, unused) in nothing.masks.iter_mut().zip(unused) {
            (masks.barred, masks.kept) = (unused, 0);
        }
        Step::new(nothing, Vec::new(), minimums)
    }

    pub(super) fn step(&self, outline: &Outline, choice: Range<usize>, touches: &[Touch]) -> Step {
        let (nothing, minimums) = self.taking_nothing(touches);
        let closing = self.layout.mask(touches.iter().filter(|touch| touch.closes()));
        let take = |position: usize| {
            let option = outline.order[position];
            let term = self.instance.term(option);
            let mut taking = Move { option: Some(option), term, ..nothing.clone() };
            self.use_items(option, &mut taking);
            self.use_rivalries(option, &self.layout.used[position], touches, &mut taking.masks);
            for (masks, closing) in taking.masks.iter_mut().zip(&closing) {
                masks.due &= !masks.set;
                masks.set &= !closing;
            }
            taking
        };
        // An option of weight 0 adds nothing, and would leave states whose value is zero.
        let others = choice.map(take).filter(|taking| taking.term.weight > 0);
        let others = others.collect();
        Step::new(nothing, others, minimums)
    }

    fn use_items(&self, option: u32, taking: &mut Move) {
        for &Entry { item, colour } in self.indexed.matrix.entries(option) {
            let place = self.place(item);
            let Masks { barred, set, .. } = &mut taking.masks[place.word];
            match self.indexed.kind(item) {
                FieldKind::None | FieldKind::Rivalry | FieldKind::Graph { .. } => {}
                FieldKind::AtLeastOnce => *set |= place.mask,
                FieldKind::Once | FieldKind::Colour { .. } if colour == PLAIN => {
                    *barred |= place.mask;
                    *set |= place.mask;
                }
                // Each of two colours has a bit of its own, which masks can test.
                FieldKind::Colour { colours: ..=2 } => {
                    let own = self.indexed.colour_number(item, colour) << place.shift;
                    (*barred, *set) = (*barred | place.mask & !own, *set | own);
                }
                FieldKind::Once | FieldKind::Colour { .. } => {
                    let colour = self.indexed.colour_number(item, colour);
                    taking.updates.push((place, Update::Colour { colour }));
                }
                FieldKind::Uses { cap } => {
                    let (most, cap) = (self.bounds(item).most.into(), cap.into());
                    taking.updates.push((place, Update::Count { most, cap }));
                }
            }
        }
    }

    fn use_rivalries(&self, option: u32, fields: &[u32], touches: &[Touch], masks: &mut [Masks]) {
        for &field in fields.iter().filter(|&&field| self.indexed.kind(field) == FieldKind::Rivalry)
        {
            let touch = touches[touches.partition_point(|touch| touch.field < field)];
            let Place { word, mask, .. } = self.place(field);
            let is_owner = field == self.indexed.field_owned_by(option);
            if is_owner || touch.before.has_owner {
                masks[word].barred |= mask;
            }
            if is_owner || !(touch.before.has_owner || touch.added.has_owner) {
                masks[word].set |= mask;
            }
        }
    }

    /// A step for the side table, after which a bit that closes in the join must be on in exactly
    /// one of the two tables. Each state then meets one pattern of such bits in place of very many.
    pub(super) fn relaxation(&self, touch: &Touch) -> Option<Step> {
        let nothing = Move::nothing(self.layout.key_words);
        let (mut slack, Place { word, mask, .. }) = (nothing.clone(), self.place(touch.field));
        let masks = &mut slack.masks[word];
        match self.indexed.kind(touch.field) {
            _ if !touch.closes() => return None,
            // The side table may leave to the spine what it has covered itself.
            FieldKind::AtLeastOnce => (masks.due, masks.kept) = (mask, !mask),
            // The side table may claim what it has not covered, which then stays uncovered.
            FieldKind::Once | FieldKind::Rivalry if self.least_uses(touch) == 0 => {
                (masks.barred, masks.set) = (mask, mask);
            }
            _ => return None,
        }
        Some(Step::new(nothing, vec![slack], Vec::new()))
    }

    pub(super) fn join(&self, touches: &[Touch], relaxed: &[u32]) -> Join {
        let merge = |touch: &Touch| {
            let (least, most) = (self.least_uses(touch), self.bounds(touch.field).most.into());
            match self.indexed.kind(touch.field) {
                _ if relaxed.contains(&touch.field) => Merge::Sum { least: 1, most: 1, cap: 1 },
                FieldKind::Colour { .. } => Merge::Colour,
                FieldKind::Rivalry if touch.before.has_owner => Merge::OwnerInSpine,
                FieldKind::Rivalry if touch.added.has_owner => Merge::OwnerInSide,
                FieldKind::Rivalry => Merge::Sum { least: 0, most: 2, cap: 1 },
                FieldKind::Uses { cap } => Merge::Sum { least, most, cap: cap.into() },
                _ => Merge::Sum { least, most, cap: 1 },
            }
        };
        let in_both = || touches.iter().filter(|touch| !touch.opens());
        let mut shared: Vec<_> =
            in_both().map(|touch| (self.place(touch.field), merge(touch))).collect();
        shared.sort_by_key(|(place, _)| (place.word, Reverse(place.shift)));
        let closing = self.layout.mask(touches.iter().filter(|touch| touch.closes()));
        Join { shared, shared_bits: self.layout.mask(in_both()), closing }
    }
}
