//! A share of a search, as plain data that any engine can run.

use super::Literal;
use crate::base::Random;

/// The solutions that have every `required` option and no `forbidden` one, each counted `weight`
/// times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unit {
    pub required: Vec<u32>,
    pub forbidden: Vec<u32>,
    pub weight: u64,
}

impl Unit {
    pub fn whole() -> Self {
        Self { required: Vec::new(), forbidden: Vec::new(), weight: 1 }
    }

    pub fn requiring(option: u32) -> Self {
        Self { required: vec![option], ..Self::whole() }
    }

    /// The unit in which all the literals hold. Its lists ascend, and repeat no option.
    pub fn of(literals: impl Iterator<Item = Literal>) -> Self {
        let mut literals = Vec::from_iter(literals);
        literals.sort_unstable();
        literals.dedup();
        let options = |is_taken: bool| {
            let of_sign = literals.iter().filter(|literal| literal.is_taken() == is_taken);
            of_sign.map(|literal| literal.option()).collect()
        };
        Self { required: options(true), forbidden: options(false), weight: 1 }
    }

    pub fn literals(&self) -> impl Iterator<Item = Literal> {
        let required = self.required.iter().map(|&option| Literal::taken(option));
        required.chain(self.forbidden.iter().map(|&option| !Literal::taken(option)))
    }

    /// Narrows this unit to `part`, whose option `n` is the option `origin[n]` here.
    pub fn narrowed(&self, part: &Unit, origin: &[u32]) -> Self {
        let join = |ours: &[u32], theirs: &[u32]| {
            let theirs = theirs.iter().map(|&option| origin[option as usize]);
            ours.iter().copied().chain(theirs).collect()
        };
        Self {
            required: join(&self.required, &part.required),
            forbidden: join(&self.forbidden, &part.forbidden),
            weight: self.weight * part.weight,
        }
    }
}

/// Each option that a unit requires is taken to leave this share of a search.
const BRANCH_SHARE: f64 = 0.1;

/// A unit, and roughly what share of its job it is.
#[derive(Clone, Debug)]
pub(crate) struct Portion {
    pub unit: Unit,
    pub share: f64,
}

impl Portion {
    /// A stack with the first of `units` on top.
    pub fn equal(units: Vec<Unit>) -> Vec<Self> {
        let share = 1.0 / units.len() as f64;
        units.into_iter().rev().map(|unit| Self { unit, share }).collect()
    }

    /// A stack of units of uneven size, shuffled so that the first of them show the pace of all. A
    /// search that seems slower than it is loses its turns to a worse method.
    pub fn by_depth(mut units: Vec<Unit>) -> Vec<Self> {
        Random::new(0).shuffle(&mut units);
        let fewest = units.iter().map(|unit| unit.required.len()).min().unwrap_or(0);
        let size =
            |unit: &Unit| unit.required[fewest..].iter().map(|_| BRANCH_SHARE).product::<f64>();
        let total: f64 = units.iter().map(size).sum();
        units.into_iter().rev().map(|unit| Self { share: size(&unit) / total, unit }).collect()
    }
}
