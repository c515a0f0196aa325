//! Counters for rooks, and for any piece that rides in just two directions, as a bishop does.
//!
//! The lines of one direction are the rows of a [`Grid`] and those of the other its columns, so
//! walls, a torus and required cells only change the grid. Its connected parts are counted apart,
//! each by the cheapest method for the coefficients that are wanted of it, and multiplied.

mod band;
mod complement;
mod cover;
mod ferrers;
mod grid;
mod method;
mod patterns;
mod ryser;
mod sieve;
mod subsets;
#[cfg(test)]
mod tests;
mod usable;

use dlx::Report;
use dlx::{Limits, Stats};
use num_bigint::BigUint;

use crate::Error;
use crate::count::parallel;
pub(crate) use band::Band;
pub(crate) use grid::Grid;
use method::Method;

/// The numbers of rooks that are wanted, both ends included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub low: usize,
    pub high: usize,
}

pub(crate) struct Counter<'a> {
    pub limits: &'a Limits,
    pub stats: &'a mut Stats,
}

impl Counter<'_> {
    /// The wanted coefficients of the rook polynomial, up to its last that is not zero.
    pub fn coefficients(&mut self, mut grid: Grid, window: Window) -> Result<Band, Error> {
        if window.low > 0 {
            let matching = grid.matching(self.limits)?;
            if window.low == matching.size {
                grid.keep_usable(&matching);
            }
        }
        self.limits.check()?;
        self.product(&grid.components(), window, 0)
    }

    /// The sum of all coefficients.
    pub fn total(&mut self, grid: Grid) -> Result<BigUint, Error> {
        self.limits.check()?;
        let parts = grid.components();
        self.note_split(&parts);
        let mut total = BigUint::from(1u8);
        let mut squares_left = parts.iter().map(Grid::square_count).sum();
        for part in parts {
            let (high, limits) = (part.columns, &self.start_part(&part, &mut squares_left));
            total *= Counter { limits, stats: self.stats }
                .product(&[part], Window { low: 0, high }, 0)?
                .terms()
                .map(|(_, ways)| ways)
                .sum::<BigUint>();
        }
        Ok(total)
    }

    /// The limits for `part`, whose squares it takes from those that are left to count.
    fn start_part(&self, part: &Grid, squares_left: &mut usize) -> Limits {
        let squares = part.square_count();
        *squares_left -= squares;
        self.limits.start_part(squares, *squares_left)
    }

    fn note_split(&mut self, parts: &[Grid]) {
        if parts.len() != 1 {
            self.stats.note("components");
        }
    }

    fn product(&mut self, parts: &[Grid], window: Window, depth: usize) -> Result<Band, Error> {
        self.note_split(parts);
        let rooms = parts.iter().map(|part| Ok(part.matching(self.limits)?.size));
        let rooms: Vec<usize> = rooms.collect::<Result<_, Error>>()?;
        let all_room: usize = rooms.iter().sum();
        if window.low > all_room {
            return Ok(Band::default());
        }
        let (mut product, mut room_left) = (Band::one(), all_room);
        let mut squares_left = parts.iter().map(Grid::square_count).sum();
        for (part, room) in parts.iter().zip(rooms) {
            let own = Window {
                low: window.low.saturating_sub(all_room - room),
                high: window.high.min(room),
            };
            let limits = &self.start_part(part, &mut squares_left);
            let factor = Counter { limits, stats: self.stats }.connected(part, own, depth)?;
            room_left -= room;
            let wanted = Window { low: window.low.saturating_sub(room_left), ..window };
            product = product.times(&factor, wanted, self.limits)?;
        }
        Ok(product)
    }

    fn connected(&mut self, grid: &Grid, window: Window, depth: usize) -> Result<Band, Error> {
        for (cost, method) in method::candidates(grid, window, depth, self.limits)? {
            self.stats.note(method.name());
            self.limits.report(Report::Start);
            let limits = &parallel::limits_for(cost, self.limits);
            if let Some(band) =
                (Counter { limits, stats: self.stats }).run(&method, grid, window, depth)?
            {
                return Ok(band);
            }
        }
        cover::count(grid, window, self.limits, self.stats)
    }

    /// The wanted coefficients by one method, or `None` if that ran out of memory.
    fn run(
        &mut self,
        method: &Method,
        grid: &Grid,
        window: Window,
        depth: usize,
    ) -> Result<Option<Band>, Error> {
        let limits = self.limits;
        Ok(Some(match method {
            Method::Ferrers => ferrers::count(grid, window, limits)?,
            Method::Complement(holes) => {
                let on_holes = self.product(holes, Window { low: 0, ..window }, depth + 1)?;
                limits.report(Report::Start);
                complement::count(grid, &on_holes, window, limits)?
            }
            Method::Subsets => return Ok(subsets::count(grid, window, limits)?),
            Method::Ryser => ryser::count(grid, window, limits)?,
            Method::Sieve => sieve::count(grid, window, limits)?,
            Method::Patterns => patterns::count(grid, window, limits)?,
            Method::Cover => cover::count(grid, window, limits, self.stats)?,
        }))
    }
}
