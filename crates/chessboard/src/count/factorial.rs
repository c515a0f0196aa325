//! Factorials, and the counts of labelled pieces that they give.

use dlx::Count;
use num_bigint::BigUint;

/// A count of placements of `pieces` pieces, once the pieces are told apart: `count` times `pieces`!.
///
/// The factorial is worked out in full, under no limits, so `pieces` should fit on a board.
///
/// ```
/// assert_eq!(dlx_chessboard::labelled(72u64.into(), 2), 144);
/// ```
pub fn labelled(count: Count, pieces: usize) -> Count {
    if count.is_zero() { count } else { count * Count::from_biguint(factorial(pieces)) }
}

pub(super) fn factorial(n: usize) -> BigUint {
    product(1, n)
}

/// `low` × … × `high`, by halves so that the factors stay of like size.
fn product(low: usize, high: usize) -> BigUint {
    if high < low.saturating_add(16) {
        return (low..=high).product();
    }
    let middle = low.midpoint(high);
    product(low, middle) * product(middle + 1, high)
}
