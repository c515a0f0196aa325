//! Bounds on a number of things, and how they are written.

use std::str::FromStr;

use crate::error::Error;

/// The least and the most of something. `u32::MAX` stands for no limit.
pub(crate) type Bounds = (u32, u32);
pub(crate) const ANY: Bounds = (0, u32::MAX);

/// Reads `N`, `A..B` with both ends included and either left out, or `any`. An open end is `None`.
pub(crate) fn parse_range<T: FromStr + Copy + Ord>(text: &str) -> Option<(Option<T>, Option<T>)> {
    let end = |part: &str| match part.trim() {
        "" => Some(None),
        number => number.parse().ok().map(Some),
    };
    let range = match text.split_once("..") {
        _ if text.trim().eq_ignore_ascii_case("any") => Some((None, None)),
        Some((least, most)) => end(least).zip(end(most.trim_start_matches('='))),
        None => text.trim().parse().ok().map(|number| (Some(number), Some(number))),
    };
    range.filter(|&(least, most)| most.is_none() || least <= most)
}

pub(crate) fn parse_bounds(text: &str) -> Result<Bounds, Error> {
    let expected = "a count: write a number, a rising range such as 0..2, or any";
    let (least, most) = parse_range(text).ok_or_else(|| Error::syntax(text, expected))?;
    Ok((least.unwrap_or(ANY.0), most.unwrap_or(ANY.1)))
}

/// Bounds in words, such as "at most 2 cells".
pub(crate) fn amount(bounds: Bounds, singular: &str, plural: &str) -> String {
    let counted = |number| format!("{number} {}", if number == 1 { singular } else { plural });
    match bounds {
        (least, most) if least == most => counted(least),
        (least, u32::MAX) => format!("at least {}", counted(least)),
        (0, most) => format!("at most {}", counted(most)),
        (least, most) => format!("{least} to {}", counted(most)),
    }
}
