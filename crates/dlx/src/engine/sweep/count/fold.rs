//! The last stage of the sweep of a [half](crate::engine::sweep::half).

use std::mem::take;

use super::gauge::Gauge;
use super::layer::Layer;
use super::table::Table;
use super::worker::Worker;
use crate::base::StopReason;
use crate::engine::sweep::batch::{Batch, Index};
use crate::engine::sweep::plan::Place;
use crate::engine::sweep::values::{Factors, Values};

/// The table whose only value is the sum, over all states, of a state's value times that of its image.
pub(super) fn fold(
    table: Table,
    pairs: &[[Place; 2]],
    worker: &mut Worker,
    gauge: &Gauge,
) -> Result<Table, StopReason> {
    let mut layer = Layer::concatenated(table.pieces).expect("an empty table ends its pass");
    if !table.is_merged {
        worker.merge(&mut layer, gauge)?;
    }
    // Images that are not in the table get numbers too, after those of the states.
    let states = i32::try_from(layer.len()).or(Err(StopReason::MemoryLimit))? as usize;
    let (mut batch, mut index) = (Batch::default(), Index::default());
    let (mut image, mut sum) = (vec![0; layer.key_words], Values::zeros(1, 0..1));
    for first in (0..states).step_by(Batch::LARGEST_SIZE as usize) {
        gauge.check()?;
        batch.clear(layer.key_words, Batch::LARGEST_SIZE);
        for state in (first..states).take(batch.size) {
            pairs.iter().for_each(|[from, to]| to.set(&mut image, from.get(layer.key(state))));
            batch.push(state, 0, &image);
        }
        batch.number_targets(&mut index, &mut layer.keys);
        batch.transitions.iter_mut().for_each(|of| of.label = take(&mut of.target));
        batch.transitions.retain(|of| (of.label as usize) < states);
        sum.add(&layer.values, Factors::Values(&layer.values), &batch.transitions, &gauge.limits)?;
    }
    Ok(Table::whole(Layer { values: sum, ..Layer::start(layer.key_words) }))
}
