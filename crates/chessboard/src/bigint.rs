//! Factorials, as the big integers in which the counters work.

use num_bigint::BigUint;

pub(crate) fn factorial(n: usize) -> BigUint {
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
