//! The counts of a strip at each of its lengths.

use std::ops::ControlFlow;

use super::Search;
use crate::base::{Count, Lists, Polynomial, Term};
use crate::engine::sweep::count_slices;
use crate::instance::{Instance, ItemId, OptionId, Unit};
use crate::model::SearchError;

impl<P> Search<'_, P> {
    /// Counts a strip at every length, in one sweep. The problem is the longest strip, cut into `length`
    /// slices. `visitor` gets the [`weighted_polynomial`](Self::weighted_polynomial) of the first slice, of
    /// the first two, and so on.
    ///
    /// A shorter strip has the options that start in its slices, and the items that lie there. A later item
    /// need not be covered, and if it may be covered only once, it must not be. `start` gives an option's first
    /// slice and its rank within that, and `slice` gives an item's slice.
    ///
    /// ```
    /// # use std::ops::ControlFlow;
    /// // Tiles of length 1 and 2 on a strip of up to five cells.
    /// let mut builder = dlx::Problem::builder();
    /// for cell in 0..5 { builder.primary(cell)?; }
    /// for cell in 0..5 { builder.option(cell, [cell])?; }
    /// for cell in 0..4 { builder.option(cell, [cell, cell + 1])?; }
    /// let (strip, mut counts) = (builder.build(), Vec::new());
    /// let one = |_| dlx::Term { weight: 1, degree: 0 };
    /// strip.search().count_lengths(5, |of| (*strip.payload(of), 0), |of| *strip.key(of), one, |count| {
    ///     counts.extend(count);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(counts, [1, 2, 3, 5, 8]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_lengths(
        &mut self,
        length: usize,
        start: impl Fn(OptionId) -> (usize, usize),
        slice: impl Fn(ItemId) -> usize,
        term: impl Fn(OptionId) -> Term,
        mut visitor: impl FnMut(Vec<Count>) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let matrix = &self.source.matrix;
        let mut starts =
            Vec::from_iter(matrix.options().map(|of| (start(matrix.option_id(of)), of)));
        let item_slices = Vec::from_iter(matrix.items().map(|of| slice(matrix.item_id(of))));
        let is_plain = !(self.has_side_constraints() || self.up_to_symmetry);
        let fits =
            |(item, &slice)| slice < length && (slice == 0 || matrix.bounds(item).least <= 1);
        let all_fit = starts.iter().all(|of| of.0.0 < length) && (0..).zip(&item_slices).all(fits);
        if !(is_plain && all_fit && self.clues == Unit::whole()) {
            return Err(SearchError::Unsupported(
                "a strip has no clues, graphs or classes, nothing past its length, and only in its first \
                 slice an item that needs several options",
            ));
        }
        self.run.start(&self.limits, matrix)?;
        starts.sort_unstable();
        let slices =
            Lists::grouped(length, starts.iter().map(|&((slice, _), of)| (slice as u32, of)));
        let terms = matrix.options().map(|option| term(matrix.option_id(option))).collect();
        let stated = (&Instance::new(matrix.clone()).with_terms(terms), item_slices);
        let report = |count: Polynomial| visitor(count.into_coefficients()).is_continue();
        Ok(count_slices(stated, &slices, &mut self.run, report)?)
    }
}
