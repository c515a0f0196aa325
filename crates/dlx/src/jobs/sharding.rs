//! Cuts a search into many small units, and keeps those of one shard.
//!
//! The tree is cut where few enough options are live, as their number says more of a subtree's size
//! than its depth does. The branches of each node at the cut are assigned unseen, so a shard walks
//! far fewer nodes than there are units. Every shard makes the same cut: it rests on seeded probes
//! and on branching by fewest options, and on no clock, thread or memory limit.

use super::probe::dive;
use crate::base::{Fingerprint, Limits, Random, Shard, StopReason, scramble};
use crate::engine::{self, Branches, End, Engine, Event, Fork, Meter, Run, Tuning, Walk};
use crate::instance::{Matrix, Unit};

/// A shard gets enough units for large and small subtrees to even out.
const UNITS_PER_SHARD: f64 = 250.0;
/// Every shard walks the whole cut, so its size is capped.
const MOST_UNITS: f64 = 2e6;
/// A few probes suffice, as the cut only needs about the right number of units.
const PROBES: usize = 64;
/// A probe goes on until its node stands for this many times the units that are wanted.
const PROBE_REACH: f64 = 10.0;
/// Where the probes were wrong, the rest of a unit is assigned coarsely after this many times the
/// units that were wanted.
const OVERSHOOT: f64 = 20.0;
/// Each nested branch forbids all those before it. After this many such mentions for each shard,
/// the rest of a node's branches stay together, or a wide node would take quadratic memory.
const MENTIONS_PER_SHARD: u64 = 2_000_000;

/// The shard's part of `units`, and a digest of the whole cut. `matrix` is in normal form.
pub(crate) fn assign_units(
    matrix: &Matrix,
    units: &[Unit],
    shard: Shard,
    run: &Run,
) -> Result<(Vec<Unit>, Fingerprint), StopReason> {
    let (per_shard, mentions) = run.budget((UNITS_PER_SHARD, MENTIONS_PER_SHARD), (2.0, 3));
    let wanted = (per_shard * f64::from(shard.count())).min(MOST_UNITS);
    // This walk stays near the root, where repacking cannot pay.
    let tuning = Tuning {
        impact_branching: false,
        compaction: false,
        hand_off: run.tuning.hand_off,
        ..Tuning::default()
    };
    // A walk that hands subtrees to another engine could not show their forks.
    let has_bit_sets = tuning.hand_off && engine::suits_bitset(matrix, tuning);
    let engine = if has_bit_sets { Engine::Bitset } else { Engine::Links };
    let mut sharder = Sharder {
        walk: engine::start(matrix.clone(), None, engine, tuning),
        matrix,
        limits: &run.limits,
        shard,
        assigned: 0,
        mentions_left: mentions * u64::from(shard.count()),
        own: Vec::new(),
        digest: Fingerprint::START,
    };
    let units: Vec<_> = units.iter().filter(|unit| matrix.allows(unit)).collect();
    let cut = sharder.find_cut(&units, wanted)?;
    for unit in units {
        sharder.cut_up(unit, cut, (OVERSHOOT * wanted) as u64)?;
    }
    Ok((sharder.own, sharder.digest))
}

struct Sharder<'a> {
    walk: Box<dyn Walk>,
    matrix: &'a Matrix,
    limits: &'a Limits,
    shard: Shard,
    assigned: u64,
    mentions_left: u64,
    own: Vec<Unit>,
    digest: Fingerprint,
}

impl Sharder<'_> {
    /// The most live options that a node at the cut may have, for about `wanted` branches in all.
    fn find_cut(&mut self, units: &[&Unit], wanted: f64) -> Result<usize, StopReason> {
        // How the number of branches changes as the cut falls below each size.
        let mut changes = Vec::new();
        let (scale, random) = (units.len() as f64 / PROBES as f64, &mut Random::new(0));
        let probed = (0..PROBES).filter_map(|probe| units.get(probe * units.len() / PROBES));
        for unit in probed {
            self.walk.confine(unit);
            let mut above = usize::MAX;
            let note = |walk: &dyn Walk, breadth: f64, _, event| {
                let fork = (event == Event::Paused).then(|| walk.fork()).flatten();
                let Some(Fork { live_options, branches, .. }) = fork else { return false };
                let branches = breadth * f64::from(branches.count) * scale;
                changes.extend([(above, branches), (live_options, -branches)]);
                above = live_options;
                branches * PROBES as f64 <= PROBE_REACH * wanted
            };
            dive(&mut *self.walk, &mut Meter::default(), random, self.limits, note)?;
        }
        changes.sort_by_key(|&(size, _)| std::cmp::Reverse(size));
        let (mut branches, mut best) = (0.0, (0.0, usize::MAX));
        for step in changes.chunk_by(|a, b| a.0 == b.0) {
            branches += step.iter().map(|&(_, change)| change).sum::<f64>();
            if branches > best.0 && best.0 < wanted {
                best = (branches, step[0].0.saturating_sub(1));
            }
        }
        Ok(best.1)
    }

    fn cut_up(&mut self, unit: &Unit, cut: usize, most_units: u64) -> Result<(), StopReason> {
        self.digest = self.digest.with_unit(unit);
        self.walk.confine(unit);
        let mut meter = Meter { pause_at_solution: true, ..Meter::default() };
        loop {
            self.limits.poll(meter.nodes as usize)?;
            let event = self.walk.advance(&mut meter);
            meter.allow(0, u64::MAX);
            let is_overdue = self.assigned > most_units || meter.nodes > 10 * most_units;
            match event {
                Event::Done => return Ok(()),
                Event::Solution => self.assign_solution(unit.weight),
                Event::Paused => match self.walk.fork() {
                    Some(fork) if fork.live_options <= cut || is_overdue => {
                        self.assign_branches(fork, unit.weight)
                    }
                    _ => meter.allow(1, u64::MAX),
                },
            }
        }
    }

    /// Assigns the next `count` units. Returns the positions among them of the shard's own.
    fn assign(&mut self, count: u32) -> Vec<usize> {
        let numbers = self.assigned..self.assigned + u64::from(count);
        let owners: Vec<u32> = numbers.map(|number| owner(number, self.shard.count())).collect();
        self.assigned += u64::from(count);
        self.digest = self.digest.with(self.walk.path().iter().chain(&owners).copied());
        (0..owners.len()).filter(|&at| owners[at] == self.shard.index()).collect()
    }

    fn assign_solution(&mut self, weight: u64) {
        if !self.assign(1).is_empty() {
            let unit = Unit { required: self.walk.path().to_vec(), weight, ..Unit::whole() };
            let extensions = self.matrix.restrict(&unit).expect("a solution has no obstacle");
            self.own.push(Unit { forbidden: extensions.origin, ..unit });
        }
    }

    fn assign_branches(&mut self, fork: Fork, weight: u64) {
        let Fork { branches: Branches { count, are_nested }, mut options, .. } = fork;
        if are_nested {
            // The last unit takes none of `options`, and so holds all the later branches.
            let apart = u64::from(count - 1).min((2 * self.mentions_left).isqrt());
            self.mentions_left -= apart * apart / 2;
            options.truncate(apart as usize);
        }
        self.digest = self.digest.with(options.iter().copied());
        let own = self.assign(options.len() as u32 + u32::from(are_nested));
        if own.is_empty() {
            return self.walk.drop_deepest();
        }
        let node = self.walk.split(End::Deepest).expect("a fork has untried branches");
        self.own.extend(own.into_iter().map(|branch| {
            let mut unit = Unit { weight, ..node.clone() };
            unit.required.extend(options.get(branch));
            unit.forbidden.extend(&options[..if are_nested { branch } else { 0 }]);
            unit
        }));
    }
}

/// The index of the shard that gets the unit with this number. Each round of shards starts
/// somewhere else, so that no shard falls in step with a pattern in the units.
fn owner(unit: u64, shards: u32) -> u32 {
    let shards = u64::from(shards);
    ((unit + (scramble(unit / shards) >> 32)) % shards) as u32
}
