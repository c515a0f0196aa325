//! Adds up the shards of a run, if they are all there.

use std::collections::BTreeMap;
use std::fmt;

use super::Workload;
use crate::base::{Count, Modulus, Shard};

/// Why shards do not add up to an answer. Positions are in the list given to [`Workload::merge`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MergeError {
    /// The list is empty.
    Empty,
    /// These shards belong to another problem or split than most of the list does.
    Foreign(Vec<usize>),
    /// These positions hold the same shard.
    Repeated(Vec<usize>),
    /// These shards have work left.
    Unfinished(Vec<usize>),
    /// These shards are not in the list.
    Missing(Vec<Shard>),
}

impl fmt::Display for MergeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("there are no shards"),
            Self::Foreign(at) => write!(f, "the shards at positions {at:?} belong to another run"),
            Self::Repeated(at) => write!(f, "the shards at positions {at:?} are the same"),
            Self::Unfinished(at) => write!(f, "the shards at positions {at:?} are unfinished"),
            Self::Missing(shards) => write!(f, "{} shards are missing", shards.len()),
        }
    }
}

impl std::error::Error for MergeError {}

/// The positions of the values that differ from the commonest one. The earliest value wins a tie.
pub fn outvoted<T: Ord>(values: &[T]) -> Vec<usize> {
    let mut votes = BTreeMap::<_, usize>::new();
    values.iter().for_each(|value| *votes.entry(value).or_default() += 1);
    let winner = values.iter().rev().max_by_key(|value| votes[value]);
    (0..values.len()).filter(|&at| Some(&values[at]) != winner).collect()
}

impl Workload {
    /// The answer of a whole run from all its shards, in the form of [`result`](Self::result).
    pub fn merge(shards: &[Workload]) -> Result<Vec<Count>, MergeError> {
        let refuse = |error: fn(Vec<usize>) -> MergeError, is_wrong: &dyn Fn(&Workload) -> bool| {
            let positions: Vec<_> = (0..shards.len()).filter(|&at| is_wrong(&shards[at])).collect();
            if positions.is_empty() { Ok(()) } else { Err(error(positions)) }
        };
        let run = |shard: &Workload| (shard.problem.0, shard.split.0, shard.shard.count());
        let foreign = outvoted(&shards.iter().map(run).collect::<Vec<_>>());
        if !foreign.is_empty() {
            return Err(MergeError::Foreign(foreign));
        }
        let ours = shards.first().ok_or(MergeError::Empty)?;

        let mut copies = vec![0; ours.shard.count() as usize];
        shards.iter().for_each(|shard| copies[shard.shard.index() as usize] += 1);
        let repeated = copies.iter().position(|&copies| copies > 1);
        refuse(MergeError::Repeated, &|shard| Some(shard.shard.index() as usize) == repeated)?;
        refuse(MergeError::Unfinished, &|shard| !shard.is_finished())?;
        let absent = (0..ours.shard.count()).filter(|&index| copies[index as usize] == 0);
        let missing: Vec<_> =
            absent.filter_map(|index| Shard::new(index, ours.shard.count())).collect();
        if !missing.is_empty() {
            return Err(MergeError::Missing(missing));
        }
        let residues = shards.iter().filter_map(|shard| Some((shard.modulus?, &shard.so_far)));
        let mut total = Modulus::join(residues);
        let summands = shards.iter().filter(|shard| shard.modulus.is_none());
        summands.for_each(|shard| total.add(&shard.so_far));
        Ok(ours.goal.answer(total))
    }
}
