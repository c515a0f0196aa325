//! Algorithm X with Dancing Links, as in Knuth's paper of 2000: built once, and restored after use.

#[derive(Clone, Copy)]
struct Node {
    left: usize,
    right: usize,
    up: usize,
    down: usize,
    column: usize,
}

/// Node 0 is the root, and node `n + 1` heads the column of item `n`.
pub struct Textbook {
    nodes: Vec<Node>,
    sizes: Vec<u32>,
    /// The first node of each option.
    rows: Vec<usize>,
}

impl Textbook {
    pub fn new(items: usize, options: &[impl AsRef<[usize]>]) -> Self {
        let head = |at: usize| Node {
            left: (at + items) % (items + 1),
            right: (at + 1) % (items + 1),
            up: at,
            down: at,
            column: at,
        };
        let (mut nodes, mut sizes) = (Vec::from_iter((0..=items).map(head)), vec![0; items + 1]);
        let mut rows = Vec::with_capacity(options.len());
        for option in options {
            let (first, len) = (nodes.len(), option.as_ref().len());
            for (place, item) in option.as_ref().iter().enumerate() {
                let (column, at) = (item + 1, first + place);
                let up = std::mem::replace(&mut nodes[column].up, at);
                let left = if place == 0 { first + len - 1 } else { at - 1 };
                let right = if place + 1 == len { first } else { at + 1 };
                nodes[up].down = at;
                nodes.push(Node { left, right, up, down: column, column });
                sizes[column] += 1;
            }
            rows.push(first);
        }
        Self { nodes, sizes, rows }
    }

    /// How many solutions have all the `clues`, which must not clash, counting up to `most`.
    pub fn count(&mut self, clues: &[usize], most: usize) -> usize {
        for &clue in clues {
            self.cover(self.nodes[self.rows[clue]].column);
            self.cover_others(self.rows[clue]);
        }
        let solutions = self.search(most);
        for &clue in clues.iter().rev() {
            self.uncover_others(self.rows[clue]);
            self.uncover(self.nodes[self.rows[clue]].column);
        }
        solutions
    }

    fn search(&mut self, most: usize) -> usize {
        let (mut column, mut other) = (self.nodes[0].right, self.nodes[0].right);
        if column == 0 {
            return 1;
        }
        while other != 0 && self.sizes[column] > 1 {
            if self.sizes[other] < self.sizes[column] {
                column = other;
            }
            other = self.nodes[other].right;
        }
        self.cover(column);
        let (mut solutions, mut row) = (0, self.nodes[column].down);
        while row != column && solutions < most {
            self.cover_others(row);
            solutions += self.search(most - solutions);
            self.uncover_others(row);
            row = self.nodes[row].down;
        }
        self.uncover(column);
        solutions
    }

    fn cover_others(&mut self, row: usize) {
        let mut at = self.nodes[row].right;
        while at != row {
            self.cover(self.nodes[at].column);
            at = self.nodes[at].right;
        }
    }

    fn uncover_others(&mut self, row: usize) {
        let mut at = self.nodes[row].left;
        while at != row {
            self.uncover(self.nodes[at].column);
            at = self.nodes[at].left;
        }
    }

    fn cover(&mut self, column: usize) {
        let nodes = &mut self.nodes[..];
        let Node { left, right, down: mut row, .. } = nodes[column];
        (nodes[left].right, nodes[right].left) = (right, left);
        while row != column {
            let mut at = nodes[row].right;
            while at != row {
                let Node { up, down, right, column, .. } = nodes[at];
                (nodes[up].down, nodes[down].up) = (down, up);
                self.sizes[column] -= 1;
                at = right;
            }
            row = nodes[row].down;
        }
    }

    fn uncover(&mut self, column: usize) {
        let nodes = &mut self.nodes[..];
        let Node { left, right, up: mut row, .. } = nodes[column];
        while row != column {
            let mut at = nodes[row].left;
            while at != row {
                let Node { up, down, left, column, .. } = nodes[at];
                (nodes[up].down, nodes[down].up) = (at, at);
                self.sizes[column] += 1;
                at = left;
            }
            row = nodes[row].up;
        }
        (nodes[left].right, nodes[right].left) = (column, column);
    }
}
