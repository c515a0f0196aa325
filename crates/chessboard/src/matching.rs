//! Maximum bipartite matching, by Hopcroft and Karp's phases of disjoint augmenting paths.

use dlx::{Limits, StopReason};

use crate::attacks::NONE;
use crate::lists::Lists;

pub(crate) struct Matching {
    /// For each row its column, or `NONE`.
    pub column_of: Vec<u32>,
    /// For each column its row, or `NONE`.
    pub row_of: Vec<u32>,
    /// For each row, its distance by alternating paths from an unmatched row, or `NONE`.
    depth: Vec<u32>,
    pub size: usize,
}

impl Matching {
    /// A largest matching between the rows and the columns that they list.
    pub fn maximum(rows: &Lists, columns: usize, limits: &Limits) -> Result<Self, StopReason> {
        let unmatched = |count| vec![NONE; count];
        let mut matching = Self {
            column_of: unmatched(rows.len()),
            row_of: unmatched(columns),
            depth: unmatched(rows.len()),
            size: 0,
        };
        loop {
            limits.check()?;
            let roots = matching.measure_depths(rows);
            let mut tried = vec![0; rows.len()];
            let before = matching.size;
            roots.into_iter().for_each(|root| matching.augment(rows, root, &mut tried));
            if matching.size == before {
                return Ok(matching);
            }
        }
    }

    /// Whether some largest matching leaves the row out.
    pub fn can_spare(&self, row: usize) -> bool {
        self.depth[row] != NONE
    }

    /// Returns the unmatched rows.
    fn measure_depths(&mut self, rows: &Lists) -> Vec<u32> {
        let mut queue: Vec<u32> =
            (0..rows.len() as u32).filter(|&row| self.column_of[row as usize] == NONE).collect();
        let roots = queue.len();
        self.depth.fill(NONE);
        queue.iter().for_each(|&root| self.depth[root as usize] = 0);
        let mut done = 0;
        while let Some(&row) = queue.get(done) {
            for &column in &rows[row as usize] {
                let owner = self.row_of[column as usize];
                if owner != NONE && self.depth[owner as usize] == NONE {
                    self.depth[owner as usize] = self.depth[row as usize] + 1;
                    queue.push(owner);
                }
            }
            done += 1;
        }
        queue.truncate(roots);
        queue
    }

    /// `tried` counts the columns of each row that this phase has used up.
    fn augment(&mut self, rows: &Lists, root: u32, tried: &mut [usize]) {
        let mut path = vec![root as usize];
        while let Some(&row) = path.last() {
            let Some(&column) = rows[row].get(tried[row]) else {
                path.pop();
                continue;
            };
            tried[row] += 1;
            match self.row_of[column as usize] {
                NONE => {
                    for row in path {
                        self.column_of[row] = rows[row][tried[row] - 1];
                        self.row_of[self.column_of[row] as usize] = row as u32;
                    }
                    self.size += 1;
                    return;
                }
                owner if self.depth[owner as usize] == self.depth[row] + 1 => {
                    path.push(owner as usize)
                }
                _ => {}
            }
        }
    }
}
