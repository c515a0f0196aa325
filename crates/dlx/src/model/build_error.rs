//! Why a builder refused a declaration.

use std::fmt;

/// Why a [`Builder`](crate::Builder) refused a declaration.
///
/// Positions count an option's items from 0. An error has the item's key, as text, if the builder
/// was told to [name keys](crate::Builder::name_keys).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildError {
    /// The key names an item already.
    DuplicateItem {
        /// The item's key.
        key: Option<String>,
    },
    /// The bounds are an empty range, so no number of options could satisfy them.
    ReversedBounds {
        /// The item's key.
        key: Option<String>,
    },
    /// An option names an item that this builder has not declared.
    UnknownItem {
        /// Where the option names it.
        position: usize,
        /// The item's key.
        key: Option<String>,
    },
    /// An option names the same item twice.
    RepeatedItem {
        /// Where the option names it again.
        position: usize,
        /// The item's key.
        key: Option<String>,
    },
    /// Only secondary items take colours.
    ColourOnPrimary {
        /// Where the option names the primary item.
        position: usize,
        /// The item's key.
        key: Option<String>,
    },
    /// Every option needs a primary item. Add one with bounds `0..=1` to make an option free.
    NoPrimaryItem,
    /// The id is not one of this builder's options.
    UnknownOption,
    /// The problem would pass [`MAX_ITEMS`](crate::MAX_ITEMS), [`MAX_OPTIONS`](crate::MAX_OPTIONS)
    /// or [`MAX_ENTRIES`](crate::MAX_ENTRIES).
    #[non_exhaustive]
    TooLarge {
        /// What there would be too many of, in words.
        what: &'static str,
        /// How many there may be.
        limit: usize,
    },
}

/// The word "item", followed by the item's key if that is known.
pub(super) fn item_named(key: &Option<String>) -> String {
    key.as_ref().map_or("item".into(), |key| format!("item {key}"))
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry =
            |key, position| format!("the option's {} at position {position}", item_named(key));
        match self {
            Self::DuplicateItem { key } => write!(f, "the {} is declared twice", item_named(key)),
            Self::ReversedBounds { key } => {
                write!(f, "the {} has a lower bound above its upper bound", item_named(key))
            }
            Self::UnknownItem { position, key } => {
                write!(f, "{} is not declared", entry(key, position))
            }
            Self::RepeatedItem { position, key } => {
                write!(f, "{} repeats an earlier one", entry(key, position))
            }
            Self::ColourOnPrimary { position, key } => {
                write!(f, "{} is primary and cannot have a colour", entry(key, position))
            }
            Self::NoPrimaryItem => f.write_str("the option has no primary item"),
            Self::UnknownOption => f.write_str("there is no such option"),
            Self::TooLarge { what, limit } => {
                write!(f, "the problem has more than the limit of {limit} {what}")
            }
        }
    }
}

impl std::error::Error for BuildError {}
