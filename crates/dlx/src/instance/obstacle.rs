//! Why a matrix plainly has no solution.

use std::fmt;

use super::{ItemId, OptionId};

/// A reason, found without searching, why there is no solution. It prints ids by their index.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// An item needs more options than it has.
    TooFewOptions {
        /// The item.
        item: ItemId,
        /// Its required options, and those that agree with all the required and forbidden ones.
        available: u32,
        /// Its lower bound.
        needed: u32,
    },
    /// The required options cover an item too often, or in different colours.
    Clash {
        /// The item.
        item: ItemId,
    },
    /// An option is both required and forbidden.
    RequiredAndForbidden {
        /// The option.
        option: OptionId,
    },
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooFewOptions { item, available, needed } => write!(
                f,
                "the item with index {item} has too few options: it needs {needed} and has {available}"
            ),
            Self::Clash { item } => {
                write!(f, "the required options clash on the item with index {item}")
            }
            Self::RequiredAndForbidden { option } => {
                write!(f, "the option with index {option} is both required and forbidden")
            }
        }
    }
}
