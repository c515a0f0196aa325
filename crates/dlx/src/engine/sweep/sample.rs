//! Uniform random solutions: sweep forwards keeping every layer, then unrank backwards.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::layer::{Layer, from_limbs};
use super::table::Table;
use super::{Halt, Plan, Sweeper};
use crate::base::{Random, StopReason};
use crate::engine::Run;

/// A sample on its way back: the `rank`th way to reach some state, and the options after it.
struct Draw {
    rank: BigUint,
    options: Vec<u32>,
}

impl Plan {
    /// Draws from a matrix whose terms are all 1. There are no draws if there is no solution.
    pub fn sample(
        &self,
        samples: usize,
        random: &mut Random,
        budget: u64,
        run: &mut Run,
    ) -> Result<Vec<Vec<u32>>, Halt> {
        let layers = self.all_layers(budget, run)?;
        let Some(last) = layers.last().filter(|last| !last.is_empty()) else {
            return Ok(Vec::new());
        };
        let (end, total) = last.record(0).split_at(self.key_words);
        let total = from_limbs(total);
        let draw = |_| Draw { rank: random.big_below(&total), options: Vec::new() };
        let mut draws: Vec<Draw> = (0..samples).map(draw).collect();

        let mut waiting = HashMap::from_iter([(end, (0..samples).collect::<Vec<_>>())]);
        let mut next_key = vec![0; self.key_words];
        for (step, layer) in self.steps.iter().zip(&layers).rev() {
            let mut moved: HashMap<&[u64], Vec<usize>> = HashMap::default();
            for state in 0..layer.len() {
                if state % 1024 == 0 {
                    run.limits.check()?;
                }
                let (key, ways) = layer.record(state).split_at(self.key_words);
                step.for_each_move(key, &mut next_key, |next_key, chosen| {
                    let Some(here) = waiting.get_mut(next_key) else { return };
                    let ways = from_limbs(ways);
                    here.retain(|&index| {
                        let draw = &mut draws[index];
                        let comes_later = draw.rank >= ways;
                        if comes_later {
                            draw.rank -= &ways;
                        } else {
                            draw.options.extend(chosen.option);
                            moved.entry(key).or_default().push(index);
                        }
                        comes_later
                    });
                });
            }
            waiting = moved;
        }
        Ok(draws.into_iter().map(|draw| draw.options).collect())
    }

    fn all_layers(&self, budget: u64, run: &mut Run) -> Result<Vec<Layer>, Halt> {
        let mut room = run.limits.memory_bytes().saturating_sub(self.bytes());
        let mut sweeper = Sweeper { plan: self, run, table: Table::default(), work: 0, budget };
        let mut layers = vec![Layer::start(self.key_words)];
        for step in 0..self.steps.len() {
            if sweeper.advance(step, &layers[step], room)? < layers[step].len() {
                return Err(StopReason::MemoryLimit.into());
            }
            let mut next = Layer::default();
            sweeper.table.exchange(&mut next);
            next.records.shrink_to_fit();
            room = room.saturating_sub(next.bytes());
            layers.push(next);
        }
        Ok(layers)
    }
}
