//! Maximum bipartite matching.
//!
//! Each phase grows a breadth-first tree of alternating paths from every unmatched row at once, and
//! each tree that reaches an unmatched column augments along its path. The trees are disjoint, so
//! one pass over the graph finds many paths.

use dlx::plumbing::Lists;
use dlx::{Limits, StopReason};

use crate::model::attacks::NONE;

pub(crate) struct Matching {
    /// For each row its column, or `NONE`.
    pub column_of: Vec<u32>,
    /// For each column its row, or `NONE`.
    pub row_of: Vec<u32>,
    /// For each row, the unmatched row whose tree reached it in the last phase, or `NONE`.
    root_of: Vec<u32>,
    pub size: usize,
}

impl Matching {
    /// A largest matching between the rows and the columns that they list.
    pub fn maximum(rows: &Lists, columns: usize, limits: &Limits) -> Result<Self, StopReason> {
        let none = |count| vec![NONE; count];
        let mut matching = Self {
            column_of: none(rows.len()),
            row_of: none(columns),
            root_of: none(rows.len()),
            size: 0,
        };
        loop {
            let before = matching.size;
            matching.phase(rows, limits)?;
            if matching.size == before {
                return Ok(matching);
            }
        }
    }

    /// Whether some largest matching leaves the row out.
    pub fn can_spare(&self, row: usize) -> bool {
        self.root_of[row] != NONE
    }

    fn phase(&mut self, rows: &Lists, limits: &Limits) -> Result<(), StopReason> {
        let mut queue: Vec<u32> =
            (0..rows.len() as u32).filter(|&row| self.column_of[row as usize] == NONE).collect();
        let mut parent_of = vec![NONE; rows.len()];
        self.root_of.fill(NONE);
        queue.iter().for_each(|&root| self.root_of[root as usize] = root);
        let mut done = 0;
        while let Some(&row) = queue.get(done) {
            limits.poll(done)?;
            done += 1;
            let root = self.root_of[row as usize];
            if self.column_of[root as usize] != NONE {
                continue;
            }
            for &column in &rows[row as usize] {
                let owner = self.row_of[column as usize];
                if owner == NONE {
                    self.augment(row, column, &parent_of);
                    break;
                }
                if self.root_of[owner as usize] == NONE {
                    (self.root_of[owner as usize], parent_of[owner as usize]) = (root, row);
                    queue.push(owner);
                }
            }
        }
        Ok(())
    }

    /// Gives `row` the unmatched `column`. Each row on the way to the root then takes the column that
    /// its child has given up.
    fn augment(&mut self, mut row: u32, mut column: u32, parent_of: &[u32]) {
        while row != NONE {
            self.row_of[column as usize] = row;
            column = std::mem::replace(&mut self.column_of[row as usize], column);
            row = parent_of[row as usize];
        }
        self.size += 1;
    }
}
