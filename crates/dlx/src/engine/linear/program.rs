//! A matrix as an integer program: a 0/1 variable for each option, and a row for each item.

use crate::base::Lists;
use crate::instance::{Entry, Matrix, Member, PLAIN};

pub(super) struct Program {
    pub matrix: Matrix,
    /// For each option, the rows that count it. The row of an item with colours counts its plain
    /// options and one of each colour, which exclude each other; propagation enforces the rest.
    pub columns: Lists,
    /// For each row, the options that it counts.
    pub rows: Lists,
    /// For each item with colours, all its options. Empty for the other items.
    pub coloured: Lists<Member>,
}

impl Program {
    pub fn new(matrix: &Matrix) -> Self {
        let (mut rows, mut coloured) = (Lists::new(), Lists::new());
        for members in matrix.columns().iter() {
            let mut members = members.to_vec();
            let has_colours = members.iter().any(|member| member.colour != PLAIN);
            coloured.push(members.iter().copied().filter(|_| has_colours));
            members.sort_unstable();
            members.dedup_by(|a, b| a.colour != PLAIN && a.colour == b.colour);
            rows.push(members.iter().map(|member| member.option));
        }
        let columns = rows.transposed(matrix.option_count());
        Self { matrix: matrix.clone(), columns, rows, coloured }
    }

    /// Adds `amount` to the sum of each row that counts `option`.
    pub fn spread(&self, option: u32, amount: f64, sums: &mut [f64], work: &mut u64) {
        let column = self.columns.get(option);
        column.iter().for_each(|&row| sums[row as usize] += amount);
        *work += 16 + 2 * column.len() as u64;
    }

    /// The options that share an item with `option`, and disagree with it on the colour.
    pub fn colour_clashes(&self, option: u32) -> impl Iterator<Item = u32> {
        self.matrix.entries(option).iter().flat_map(move |&Entry { item, colour }| {
            let others = self.coloured.get(item).iter().filter(move |other| other.option != option);
            others
                .filter(move |other| colour == PLAIN || other.colour != colour)
                .map(|other| other.option)
        })
    }
}
