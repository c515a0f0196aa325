//! What the relaxation minimises: the costs, or failing those, the number of a cover's pieces.

use super::program::Program;

pub(super) struct Objective {
    /// For each option, its cost.
    pub costs: Vec<i128>,
    /// Whether `costs` are the true costs. If there are none, they only guide the search.
    pub is_priced: bool,
    /// The row whose uses are the costs. The simplex ignores its bounds, or all optima would tie.
    pub counted_row: Option<u32>,
    /// What no solution's `costs` exceed, whatever the cutoff.
    ceiling: i128,
}

impl Objective {
    pub fn new(program: &Program, costs: &[i128]) -> Self {
        if costs.iter().any(|&cost| cost != 0) {
            let ceiling = costs.iter().map(|&cost| cost.max(0)).sum();
            return Self { costs: costs.to_vec(), is_priced: true, counted_row: None, ceiling };
        }
        let Program { matrix, rows, .. } = program;
        let mut costs = vec![0; matrix.option_count()];
        // Where only the number of pieces limits a cover, the fewest pieces are a good guide. Under other
        // limits the pieces may be too many as well, so the simplex must keep both of their bounds.
        let mut limiting =
            matrix.items().filter(|&row| (matrix.bounds(row).most as usize) < rows.get(row).len());
        let counted_row = limiting.next().filter(|&row| {
            limiting.next().is_none()
                && matrix.bounds(row).most > 1
                && 2 * rows.get(row).len() > costs.len()
        });
        for &option in counted_row.map_or(&[][..], |row| rows.get(row)) {
            costs[option as usize] = 1;
        }
        let ceiling = counted_row.map_or(0, |row| matrix.bounds(row).most.into());
        Self { costs, is_priced: false, counted_row, ceiling }
    }

    /// Whether all solutions tie, so that the relaxation can only refute.
    pub fn is_flat(&self) -> bool {
        !self.is_priced && self.counted_row.is_none()
    }

    /// The most that `costs` add up to in a solution within `cutoff`.
    pub fn limit(&self, cutoff: i128) -> i128 {
        if self.is_priced || cutoff < 0 { cutoff.min(self.ceiling) } else { self.ceiling }
    }
}
