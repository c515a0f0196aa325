//! Counters for rooks, and for any piece that rides in just two directions, as a bishop does.
//!
//! The lines of one direction are the rows of a [`Grid`] and those of the other its columns, so
//! walls, a torus and required cells only change the grid. Its connected parts are counted apart,
//! each by the cheapest method for the coefficients that are wanted of it, and multiplied.

mod complement;
mod cover;
mod ferrers;
mod grid;
mod method;
mod ryser;
mod sieve;
mod subsets;
#[cfg(test)]
mod tests;
mod usable;

use dlx::{Limits, Report, SearchError, Stats, StopReason};
use num_bigint::BigUint;

use super::parallel;
use super::window::Window;
use crate::Error;
pub(super) use grid::Grid;
use method::Method;

/// The wanted coefficients of the rook polynomial, up to its last that is not zero.
pub(super) fn coefficients(
    mut grid: Grid,
    window: Window,
    limits: &Limits,
    stats: &mut Stats,
) -> Result<Vec<BigUint>, Error> {
    if window.low > 0 {
        let matching = grid.matching(limits)?;
        if window.low == matching.size {
            grid.keep_usable(&matching);
        }
    }
    limits.check()?;
    Counter { limits, stats, depth: 0 }.product(&grid.components(), window)
}

/// The sum of all coefficients, which is the product of the parts' sums.
pub(super) fn total(grid: Grid, limits: &Limits, stats: &mut Stats) -> Result<BigUint, Error> {
    limits.check()?;
    let (parts, mut total) = (grid.components(), BigUint::from(1u8));
    for (part, limits) in with_limits(&parts, limits, stats) {
        let window = Window { low: 0, high: part.matching(&limits)?.size };
        let counts = Counter { limits: &limits, stats, depth: 0 }.connected(part, window)?;
        total *= counts.into_iter().sum::<BigUint>();
    }
    Ok(total)
}

/// Each part with limits that report its progress as a share of the whole.
fn with_limits<'a>(
    parts: &'a [Grid],
    limits: &'a Limits,
    stats: &mut Stats,
) -> impl Iterator<Item = (&'a Grid, Limits)> + use<'a> {
    if parts.len() != 1 {
        stats.note("components");
    }
    let mut squares_left: usize = parts.iter().map(Grid::square_count).sum();
    parts.iter().map(move |part| {
        squares_left -= part.square_count();
        (part, limits.start_part(part.square_count(), squares_left))
    })
}

struct Counter<'a> {
    limits: &'a Limits,
    stats: &'a mut Stats,
    /// This many complements led from the user's board to the present one.
    depth: usize,
}

impl Counter<'_> {
    /// The wanted coefficients of the product of the parts' polynomials. A part is asked only for
    /// the numbers of rooks that the room on the others can complete to a wanted one.
    fn product(&mut self, parts: &[Grid], window: Window) -> Result<Vec<BigUint>, Error> {
        let rooms = parts.iter().map(|part| Ok(part.matching(self.limits)?.size));
        let rooms: Vec<usize> = rooms.collect::<Result<_, Error>>()?;
        let Some(slack) = rooms.iter().sum::<usize>().checked_sub(window.low) else {
            return Ok(Vec::new());
        };
        let wanted =
            |room: usize| Window { low: room.saturating_sub(slack), high: window.high.min(room) };
        let (mut product, mut room_so_far) = (vec![BigUint::from(1u8)], 0);
        for ((part, limits), room) in with_limits(parts, self.limits, self.stats).zip(rooms) {
            let mut counter = Counter { limits: &limits, stats: self.stats, depth: self.depth };
            let factor = counter.connected(part, wanted(room))?;
            let factors = [(&product[..], wanted(room_so_far)), (&factor[..], wanted(room))];
            room_so_far += room;
            product = multiply(factors, wanted(room_so_far), self.limits)?;
        }
        Ok(product)
    }

    /// The wanted coefficients of a connected board, which must have room for `window.high` rooks.
    fn connected(&mut self, grid: &Grid, window: Window) -> Result<Vec<BigUint>, Error> {
        for (cost, method) in method::candidates(grid, window, self.depth, self.limits)? {
            let limits = &parallel::limits_for(cost, self.limits);
            match (Counter { limits, stats: self.stats, depth: self.depth })
                .run(&method, grid, window)
            {
                // A table can outgrow the memory as its numbers get longer.
                Err(Error::Search(SearchError::Stopped {
                    reason: StopReason::MemoryLimit,
                    ..
                })) => {}
                outcome => return outcome,
            }
        }
        cover::count(grid, window, self.limits, self.stats)
    }

    /// The wanted coefficients by one method.
    fn run(&mut self, method: &Method, grid: &Grid, window: Window) -> Result<Vec<BigUint>, Error> {
        let limits = self.limits;
        limits.report(Report::Start);
        match method {
            Method::Direct(name, count) => {
                self.stats.note(name);
                Ok(count(grid, window, limits)?)
            }
            Method::Complement(holes) => {
                self.stats.note("complement");
                let mut counter = Counter { limits, stats: self.stats, depth: self.depth + 1 };
                let on_holes = counter.product(holes, Window { low: 0, ..window })?;
                Ok(complement::count(grid, on_holes, window, limits)?)
            }
            Method::Cover => {
                self.stats.note("exact-cover");
                cover::count(grid, window, limits, self.stats)
            }
        }
    }
}

/// The wanted coefficients of the product of two polynomials, each given within its own window.
fn multiply(
    [(first, of_first), (second, of_second)]: [(&[BigUint], Window); 2],
    wanted: Window,
    limits: &Limits,
) -> Result<Vec<BigUint>, StopReason> {
    let coefficient = |degree: usize| {
        limits.check()?;
        let fewest = of_first.low.max(degree.saturating_sub(of_second.high));
        let term = |own: usize| &first[own - of_first.low] * &second[degree - own - of_second.low];
        Ok((fewest..=of_first.high.min(degree - of_second.low)).map(term).sum())
    };
    wanted.sizes().map(coefficient).collect()
}
