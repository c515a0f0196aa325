//! Sparse and narrow boards, by eliminating one row or column at a time.
//!
//! A *factor* counts the placements on some squares, by which of its lines they use. To eliminate a
//! line, join the factors that mention it, keeping their lines distinct, and then forget whether it
//! is used. Lines go in order of fewest neighbours, so the cost is exponential only in about the
//! treewidth of the board: a tree of any size is cheap, where a sweep's frontier would grow.

use std::collections::BTreeSet;

use dlx::{Limits, Report, StopReason};
use foldhash::HashMap;

use super::{Band, Grid, Window};

/// A factor has an entry for each set of its lines, and a set must fit a `u32`.
const MOST_FACTOR_LINES: usize = 28;

/// This many terms hide the cost of reading the clock, and still let a stop be prompt.
const TERMS_BETWEEN_POLLS: usize = 1 << 12;

/// An order of the lines, where rows are numbered after the columns.
pub(super) struct Order {
    lines: Vec<u32>,
    /// For each line, the cost of those before it.
    cost_before: Vec<f64>,
    pub cost: f64,
}

pub(super) fn order(
    grid: &Grid,
    window: Window,
    limits: &Limits,
) -> Result<Option<Order>, StopReason> {
    let line_count = grid.columns + grid.rows.len();
    if grid.square_count() > MOST_FACTOR_LINES * line_count {
        return Ok(None);
    }
    let mut neighbours = vec![BTreeSet::new(); line_count];
    for (row, square) in grid.squares() {
        neighbours[grid.columns + row].insert(square.column);
        neighbours[square.column as usize].insert((grid.columns + row) as u32);
    }
    let mut queue: BTreeSet<(usize, u32)> = neighbours.iter().map(BTreeSet::len).zip(0..).collect();
    let terms = (window.high + 1).min(line_count / 2 + 1 - window.low) as f64;
    let bytes_per_entry = 64.0 + terms * (32.0 + window.high as f64 / 4.0);
    let mut order = Order { lines: Vec::new(), cost_before: Vec::new(), cost: 0.0 };
    while let Some((width, line)) = queue.pop_first() {
        limits.check()?;
        order.cost_before.push(order.cost);
        let entries = (width as f64 + 1.0).exp2();
        if width >= MOST_FACTOR_LINES
            || 2.0 * entries * bytes_per_entry > limits.memory_bytes() as f64
        {
            return Ok(None);
        }
        order.lines.push(line);
        order.cost += entries * (width + 1) as f64 * (50.0 + 10.0 * terms);
        let around = std::mem::take(&mut neighbours[line as usize]);
        for &other in &around {
            let theirs = &mut neighbours[other as usize];
            queue.remove(&(theirs.len(), other));
            theirs.remove(&line);
            theirs.extend(around.iter().filter(|&&third| third != other));
            queue.insert((theirs.len(), other));
        }
    }
    Ok(Some(order))
}

#[derive(Default)]
struct Factor {
    /// Lines by their turn in the order, latest first, so that the last is the next to go.
    lines: Vec<u32>,
    /// By the set of those lines that are used, as bits.
    ways: HashMap<u32, Band>,
    /// How many lines have been eliminated into this factor.
    eliminated: usize,
}

/// The board must be connected.
pub(super) fn count(
    grid: &Grid,
    order: &Order,
    window: Window,
    limits: &Limits,
) -> Result<Band, StopReason> {
    let mut turn_of = vec![0; order.lines.len()];
    order.lines.iter().zip(0..).for_each(|(&line, turn)| turn_of[line as usize] = turn);
    let mut waiting: Vec<Vec<Factor>> = order.lines.iter().map(|_| Vec::new()).collect();
    for (row, square) in grid.squares() {
        let (row, column) = (turn_of[grid.columns + row], turn_of[square.column as usize]);
        let ways = [(0, Band::one()), (0b11, Band::new(1, vec![square.weight.into()]))]
            .into_iter()
            .collect();
        let lines = vec![row.max(column), row.min(column)];
        waiting[row.min(column) as usize].push(Factor { lines, ways, eliminated: 0 });
    }

    let mut joiner =
        Joiner { window, spare_lines: order.lines.len() - 2 * window.low, limits, terms: 0 };
    let mut result = Band::default();
    for turn in 0..waiting.len() {
        limits.report(Report::Done(order.cost_before[turn] / order.cost));
        let mut factor = joiner.eliminate(std::mem::take(&mut waiting[turn]))?;
        match factor.lines.last() {
            Some(&next) => waiting[next as usize].push(factor),
            None => result = factor.ways.remove(&0).unwrap_or_default(),
        }
    }
    Ok(result)
}

struct Joiner<'a> {
    window: Window,
    /// The most lines that a wanted placement leaves empty.
    spare_lines: usize,
    limits: &'a Limits,
    terms: usize,
}

impl Joiner<'_> {
    /// Joins factors that all have the same last line, and drops that line.
    fn eliminate(&mut self, mut factors: Vec<Factor>) -> Result<Factor, StopReason> {
        let lines: BTreeSet<u32> =
            factors.iter().flat_map(|factor| &factor.lines).copied().collect();
        let mut lines: Vec<u32> = lines.into_iter().rev().collect();
        // The big polynomials come last, so that they are multiplied only once.
        factors.sort_by_key(|factor| factor.eliminated);
        let is_wide = |factor: &Factor| factor.ways.len() > lines.len() + 1;
        if let Some(widest) = (0..factors.len())
            .filter(|&at| is_wide(&factors[at]))
            .max_by_key(|&at| factors[at].ways.len())
        {
            // But a large table comes first, as adding small ones to it is cheaper than their product.
            factors[..=widest].rotate_right(1);
        }

        let mut ways: HashMap<u32, Band> = [(0, Band::one())].into_iter().collect();
        let (mut eliminated, mut left) = (0, factors.len());
        for factor in factors {
            left -= 1;
            eliminated += factor.eliminated + usize::from(left == 0);
            let kept = if left == 0 { (1 << (lines.len() - 1)) - 1 } else { u32::MAX };
            let bits: Vec<u32> = factor
                .lines
                .iter()
                .map(|line| 1 << lines.partition_point(|other| other > line))
                .collect();
            let mut joined = HashMap::<u32, Band>::default();
            for (own, right) in factor.ways {
                let used: u32 = bits
                    .iter()
                    .enumerate()
                    .filter(|(index, _)| own >> index & 1 == 1)
                    .map(|(_, bit)| bit)
                    .sum();
                self.poll(ways.len() / 16)?;
                for (&before, band) in ways.iter().filter(|&(before, _)| before & used == 0) {
                    let after = (before | used) & kept;
                    let fewest = (eliminated + after.count_ones() as usize)
                        .saturating_sub(self.spare_lines)
                        .div_ceil(2);
                    if let Some(window) =
                        band.product_window(&right, Window { low: fewest, ..self.window })
                    {
                        self.poll(band.len() * right.len())?;
                        joined.entry(after).or_default().add_product(
                            band,
                            &right,
                            window,
                            self.limits,
                        )?;
                    }
                }
            }
            ways = joined;
        }
        lines.pop();
        Ok(Factor { lines, ways, eliminated })
    }

    fn poll(&mut self, terms: usize) -> Result<(), StopReason> {
        self.terms += terms;
        if self.terms > TERMS_BETWEEN_POLLS {
            self.terms = 0;
            self.limits.check()?;
        }
        Ok(())
    }
}
