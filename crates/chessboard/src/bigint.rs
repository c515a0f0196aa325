//! The big integers in which the counters work, and their conversion to and from a [`Count`].

use dlx::Count;
use num_bigint::BigUint;

pub(crate) fn to_count(value: &BigUint) -> Count {
    Count::from_le_bytes(&value.to_bytes_le())
}

pub(crate) fn to_big(count: &Count) -> BigUint {
    BigUint::from_bytes_le(&count.to_le_bytes())
}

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
