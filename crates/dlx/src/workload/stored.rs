//! The serialised form of a workload. Every release reads every earlier format.

use serde::{Deserialize, Serialize};

use super::{Goal, Workload};
use crate::base::{Count, Fingerprint, Modulus, Shard};
use crate::engine::sweep::PausedSweep;
use crate::instance::{Portion, Unit};

/// Version 2 adds sweeps. A workload without one is written as version 1, which more releases read.
const FORMAT: u32 = 2;
/// Shares are whole numbers of these parts, which every encoding keeps exactly.
const SHARE_PARTS: f64 = 1e15;

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    format: u32,
    goal: Goal,
    problem: String,
    split: String,
    /// The shard's number from 1, and the number of shards.
    shard: (u32, u32),
    divisible: bool,
    /// The coefficients so far, in decimal.
    counted: Vec<String>,
    pending: Vec<StoredUnit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    modulus: Option<Modulus>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sweep: Option<Box<PausedSweep>>,
    checksum: String,
}

/// Required options, forbidden options (both counted from 0), weight in decimal, and share.
#[derive(Serialize, Deserialize)]
struct StoredUnit(Vec<u32>, Vec<u32>, String, u64);

impl Stored {
    fn digest(&self) -> String {
        let goal = match self.goal {
            Goal::Count => 0,
            Goal::Polynomial => 1,
            Goal::Listing => 2,
        };
        let header = [
            self.format,
            goal,
            self.shard.0,
            self.shard.1,
            self.divisible.into(),
            self.counted.len() as u32,
        ];
        let texts = [&self.problem, &self.split].into_iter().chain(&self.counted);
        let digest =
            texts.fold(Fingerprint::START.with(header), |digest, text| digest.with(text.bytes()));
        let with_unit =
            |digest: Fingerprint, StoredUnit(required, forbidden, weight, share): &StoredUnit| {
                digest
                    .with(required.iter().copied())
                    .with(forbidden.iter().copied())
                    .with(weight.bytes())
                    .with([*share])
            };
        let digest = self.pending.iter().fold(digest, with_unit);
        let digest = self.modulus.map_or(digest, |modulus| digest.with([modulus.word()]));
        self.sweep.as_ref().map_or(digest, |sweep| sweep.digest(digest)).to_string()
    }

    fn parse(self) -> Option<Workload> {
        let fingerprint = |text: &str| u128::from_str_radix(text, 16).ok().map(Fingerprint);
        let portion = |StoredUnit(required, forbidden, weight, share)| {
            let unit = Unit { required, forbidden, weight: weight.parse().ok()? };
            Some(Portion { unit, share: share as f64 / SHARE_PARTS })
        };
        Some(Workload {
            goal: self.goal,
            problem: fingerprint(&self.problem)?,
            split: fingerprint(&self.split)?,
            shard: Shard::new(self.shard.0.checked_sub(1)?, self.shard.1)?,
            is_divisible: self.divisible,
            modulus: self.modulus,
            sweep: self.sweep,
            pending: self.pending.into_iter().map(portion).collect::<Option<_>>()?,
            so_far: self
                .counted
                .iter()
                .map(|text| text.parse::<Count>().ok())
                .collect::<Option<_>>()?,
        })
    }
}

impl From<Workload> for Stored {
    fn from(workload: Workload) -> Self {
        let unit = |Portion { unit: Unit { required, forbidden, weight }, share }| {
            let parts = (share * SHARE_PARTS).round() as u64;
            StoredUnit(required, forbidden, weight.to_string(), parts)
        };
        let stored = Self {
            format: if workload.sweep.is_some() || workload.modulus.is_some() { FORMAT } else { 1 },
            goal: workload.goal,
            problem: workload.problem.to_string(),
            split: workload.split.to_string(),
            shard: (workload.shard.index() + 1, workload.shard.count()),
            divisible: workload.is_divisible,
            counted: workload.so_far.into_coefficients().iter().map(Count::to_string).collect(),
            pending: workload.pending.into_iter().map(unit).collect(),
            modulus: workload.modulus,
            sweep: workload.sweep,
            checksum: String::new(),
        };
        Self { checksum: stored.digest(), ..stored }
    }
}

impl TryFrom<Stored> for Workload {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        if stored.format > FORMAT {
            return Err(format!(
                "it has format version {}, and this release reads up to version {FORMAT}",
                stored.format
            ));
        }
        (stored.checksum == stored.digest())
            .then(|| stored.parse())
            .flatten()
            .ok_or("it is damaged: its checksum does not match".into())
    }
}
