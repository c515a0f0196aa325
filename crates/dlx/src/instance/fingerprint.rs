//! The fingerprints of matrices, graphs and units. Stored workloads hold them, so they may never change.

use super::{Graph, Matrix, Unit};
use crate::base::Fingerprint;

impl Fingerprint {
    pub fn with_unit(self, unit: &Unit) -> Self {
        self.with(unit.required.iter().copied())
            .with(unit.forbidden.iter().copied())
            .with([unit.weight])
    }

    pub fn with_graph(self, graph: &Graph) -> Self {
        let digest = self.with([graph.shape as u32]).with(graph.options.iter().copied());
        graph.neighbours.iter().fold(digest, |digest, next| digest.with(next.iter().copied()))
    }

    pub fn with_matrix(self, matrix: &Matrix) -> Self {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        let bounds = matrix.items().map(|item| matrix.bounds(item));
        matrix.options().fold(self.with(bounds.map(|b| pair(b.least, b.most))), |digest, option| {
            digest.with(matrix.entries(option).iter().map(|entry| pair(entry.item, entry.colour)))
        })
    }
}
