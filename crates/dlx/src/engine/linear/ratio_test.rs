//! Chooses the entering variable, by Harris's ratio test with bound flipping.

use super::vertex::{TOLERANCE, Vertex};

/// Entries are ratios of small determinants, so smaller pivots are likely to be rounding errors.
pub(super) const SMALLEST_PIVOT: f64 = 1e-6;
/// Each round of flips is a pass over the candidates, so a pivot must not make too many.
const MOST_ROUNDS: usize = 16;

/// A variable that can move the leaving one towards its bound.
#[derive(Clone, Copy)]
struct Candidate {
    variable: u32,
    rate: f64,
    /// The dual step at which its reduced cost changes sign, and the longest that is tolerated.
    ratio: f64,
    reach: f64,
    /// How far a flip moves the leaving variable.
    relief: f64,
}

#[derive(Default)]
pub(super) struct RatioTest {
    /// A reduced cost may have the wrong sign by this much, for the sake of a larger pivot.
    pub tolerance: f64,
    candidates: Vec<Candidate>,
}

impl RatioTest {
    /// The leaving variable moves with the others at `rates`, and must move by `shortfall`. Adds to
    /// `flips` the variables that go to their other bound first. `None` if all flips are too few.
    pub fn entering(
        &mut self,
        vertex: &Vertex,
        (rates, shortfall): (&[f64], f64),
        flips: &mut Vec<(u32, f64)>,
        work: &mut u64,
    ) -> Option<usize> {
        self.gather(vertex, rates, shortfall);
        *work += (2 * rates.len() + 40 * self.candidates.len()) as u64;
        let mut excess = shortfall.abs();
        for round in 0.. {
            *work += 4 * self.candidates.len() as u64;
            let reach = self.candidates.iter().map(|it| it.reach).fold(f64::INFINITY, f64::min);
            let near = self.candidates.iter().filter(|it| it.ratio <= reach);
            let Some(steadiest) = near.clone().max_by(|a, b| a.rate.total_cmp(&b.rate)) else {
                break;
            };
            excess -= near.clone().map(|it| it.relief).sum::<f64>();
            if excess <= TOLERANCE || round == MOST_ROUNDS {
                return Some(steadiest.variable as usize);
            }
            flips.extend(
                near.map(|it| (it.variable, vertex.variables[it.variable as usize].flip())),
            );
            self.candidates.retain(|it| it.ratio > reach);
        }
        flips.clear();
        None
    }

    /// Lists the candidates, but for most of those that the step cannot reach: it ends within any
    /// group whose flips make up the shortfall.
    fn gather(&mut self, vertex: &Vertex, rates: &[f64], shortfall: f64) {
        self.candidates.clear();
        let (direction, excess) = (shortfall.signum(), shortfall.abs());
        let (mut longest, mut group_relief, mut group_reach) = (f64::INFINITY, 0.0, 0.0f64);
        let variables = rates.iter().zip(&vertex.sides).zip(&vertex.reduced_costs);
        for (variable, ((rate, side), reduced_cost)) in variables.enumerate() {
            let (rate, reduced_cost) = (rate * side * direction, reduced_cost * side);
            if reduced_cost < longest * rate && rate > SMALLEST_PIVOT {
                let ratio = reduced_cost.max(0.0) / rate;
                let reach = ratio + self.tolerance / rate;
                let relief = rate * vertex.variables[variable].flip().abs();
                self.candidates.push(Candidate {
                    variable: variable as u32,
                    rate,
                    ratio,
                    reach,
                    relief,
                });
                (group_relief, group_reach) = (group_relief + relief, group_reach.max(reach));
                if group_relief >= excess {
                    longest = longest.min(if relief >= excess { reach } else { group_reach });
                    (group_relief, group_reach) = (0.0, 0.0);
                }
            }
        }
    }
}
