//! Verifies a symmetry. Nothing that is counted rests on a hash, or on a modeler's word.

use crate::base::Lists;
use crate::instance::{Bounds, Matrix, Member, PLAIN};

/// An item as the constraint that it is: its bounds, and its options sorted by colour class. A
/// class is named by its least option, so that the names of colours do not matter.
type Constraint = (Bounds, Vec<Member>);

pub(crate) struct Checker<'a> {
    matrix: &'a Matrix,
    columns: Lists<Member>,
    constraints: foldhash::HashSet<Constraint>,
}

impl<'a> Checker<'a> {
    pub fn new(matrix: &'a Matrix) -> Self {
        let mut checker =
            Self { matrix, columns: matrix.columns(), constraints: Default::default() };
        checker.constraints =
            matrix.items().map(|item| checker.image(item, |option| option)).collect();
        checker
    }

    /// Whether a permutation maps every constraint to a constraint.
    pub fn accepts(&self, images: &[u32]) -> bool {
        let image = |item| self.image(item, |option| images[option as usize]);
        self.matrix.items().all(|item| self.constraints.contains(&image(item)))
    }

    fn image(&self, item: u32, map: impl Fn(u32) -> u32) -> Constraint {
        let moved = |&member: &Member| Member { option: map(member.option), ..member };
        let mut members: Vec<_> = self.columns.get(item).iter().map(moved).collect();
        members.sort_unstable();
        for class in members.chunk_by_mut(|a, b| a.colour == b.colour) {
            // A colour that one option has is the same as none.
            let is_shared = class[0].colour != PLAIN && class.len() > 1;
            let name = if is_shared { class[0].option + 1 } else { PLAIN };
            class.iter_mut().for_each(|member| member.colour = name);
        }
        members.sort_unstable();
        (self.matrix.bounds(item), members)
    }
}
