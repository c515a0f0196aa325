//! The lengths of restarts that lose least when nothing is known of a search's running time.

/// The sequence 1, 1, 2, 1, 1, 2, 4, … of Luby, Sinclair and Zuckerman, from `round` 1.
pub(crate) fn luby(round: u64) -> u64 {
    let half = 1 << round.ilog2();
    if round == 2 * half - 1 { half } else { luby(round - half + 1) }
}
