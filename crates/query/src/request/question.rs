//! The question that a request asks.

use dlx::Engine;

use super::Request;
use crate::error::Error;
use crate::question::{Ask, Question};
use crate::subject::Subject;

const MOST_SAMPLES: u64 = 10_000_000;

impl Request {
    /// The question about a subject, without a checkpoint. If it draws at random and has no flag
    /// `seed`, it calls `seed` for one.
    pub fn question(&self, about: &Subject, seed: impl FnOnce() -> u64) -> Result<Question, Error> {
        let plain_dfs = self.has("engine dfs");
        let engine = match self.texts("engine").next().filter(|_| !plain_dfs) {
            Some(name) => name.to_lowercase().parse().map_err(|_| {
                self.invalid("engine", "choose auto, links, bitset, sweep, learn or dfs")
            })?,
            None => Engine::Auto,
        };
        Ok(Question {
            up_to_symmetry: self.has("up-to-symmetry"),
            up_to_rotation: self.has("up-to-rotation"),
            distinct: self.has("distinct"),
            symmetric_clues: self.has("symmetric-clues"),
            engine,
            plain_dfs,
            enumerate: self.has("enumerate"),
            trace: self.has("trace"),
            difference: self.has("unique") && self.has("stats"),
            estimate: self.has("estimate"),
            shard: self.value("shard")?,
            ..Question::new(self.ask(about, seed)?)
        })
    }

    /// The rules of compatibility have made sure that the flags ask for at most one thing.
    fn ask(&self, subject: &Subject, fresh_seed: impl FnOnce() -> u64) -> Result<Ask, Error> {
        let (limit, seed) =
            (self.number("limit", 1..=u64::MAX)?, self.number("seed", 0..=u64::MAX)?);
        let size = self.number("sample", 1..=MOST_SAMPLES)?.or(limit).unwrap_or(1);
        let (size, limit) = (size.try_into().unwrap_or(usize::MAX), limit.unwrap_or(u64::MAX));
        let (has, seed) = (|flag| self.has(flag), || seed.unwrap_or_else(fresh_seed));
        let end = |name| subject.cell_named(self.texts(name).next().unwrap_or_default());
        Ok(match self.command() {
            "poly" => Ask::Polynomial,
            "judge" => Ask::Count,
            "paths" => Ask::Paths,
            "distance" => Ask::Route { from: end("from")?, to: end("to")? },
            _ if has("cheapest") && has("count") => Ask::CountCheapest,
            _ if has("cheapest") && has("all") => Ask::ListCheapest { limit },
            _ if has("cheapest") => Ask::Cheapest { size },
            _ if has("count") || has("estimate") => Ask::Count,
            _ if has("polynomial") => Ask::Polynomial,
            _ if has("unique") => Ask::Uniqueness,
            _ if has("forced") => Ask::Forced,
            _ if has("frequencies") => Ask::Frequencies,
            _ if has("why") => Ask::Why,
            _ if has("generate") => Ask::Generate { seed: seed() },
            _ if has("unsolved") => Ask::Unsolved,
            _ if has("export") => Ask::Export,
            _ if has("as-file") => Ask::File,
            _ if has("sample") => Ask::Sample { size, seed: seed() },
            _ if has("random") => Ask::Random { size, seed: seed() },
            _ if has("all") || has("limit") => Ask::List { limit },
            _ => Ask::First,
        })
    }
}
