//! The number of maps of a small connected pattern into a board.
//!
//! Each vertex of the pattern keeps a count for every line that it could map to. A leaf folds into
//! its neighbour, and a vertex with two neighbours into a link between them. A bipartite graph
//! needs eight edges to have neither kind of vertex.

use dlx::{Limits, StopReason};

use crate::count::parallel;
use crate::count::rooks::grid::Grid;

/// The pattern's rows are vertices from 0, and its columns from here.
const FIRST_COLUMN: usize = 8;

/// The ways to join each line of one vertex to each line of another.
type Matrix = Vec<Vec<u64>>;

struct Link {
    ends: [usize; 2],
    /// This is `None` for an edge of the pattern, whose matrix is the board itself.
    ways: Option<Matrix>,
}

impl Link {
    fn other_end(&self, vertex: usize) -> usize {
        self.ends[usize::from(self.ends[0] == vertex)]
    }

    /// Calls `visit` with a line of `vertex`, a line of the other end, and the ways to join them.
    fn for_each(&self, vertex: usize, grid: &Grid, mut visit: impl FnMut(usize, usize, u64)) {
        let mut visit =
            |a, b, ways| if self.ends[0] == vertex { visit(a, b, ways) } else { visit(b, a, ways) };
        match &self.ways {
            None => grid.squares().for_each(|(row, square)| visit(row, square.column as usize, 1)),
            Some(matrix) => matrix.iter().enumerate().for_each(|(a, line)| {
                line.iter().enumerate().for_each(|(b, &ways)| visit(a, b, ways))
            }),
        }
    }

    fn matrix_from(&self, vertex: usize, grid: &Grid) -> Matrix {
        let [height, width] = [vertex, self.other_end(vertex)].map(|end| line_count(end, grid));
        let mut matrix = vec![vec![0; width]; height];
        self.for_each(vertex, grid, |a, b, ways| matrix[a][b] = ways);
        matrix
    }
}

fn line_count(vertex: usize, grid: &Grid) -> usize {
    if vertex < FIRST_COLUMN { grid.rows.len() } else { grid.columns }
}

pub(super) fn count(pattern: &[u8], grid: &Grid, limits: &Limits) -> Result<u128, StopReason> {
    let mut links = Vec::new();
    for (row, columns) in pattern.iter().enumerate() {
        let columns = (0..8).filter(|column| columns >> column & 1 == 1);
        links.extend(columns.map(|column| Link { ends: [row, FIRST_COLUMN + column], ways: None }));
    }
    let mut counts: Vec<Vec<u128>> =
        (0..2 * FIRST_COLUMN).map(|vertex| vec![1; line_count(vertex, grid)]).collect();
    let mut last = 0;
    // Rows are removed before columns, because a board has more rows, and the matrix that is left
    // is then the smaller.
    while let Some(vertex) = links.iter().flat_map(|link| link.ends).min_by_key(|vertex| {
        (links.iter().filter(|link| link.ends.contains(vertex)).count(), *vertex)
    }) {
        limits.check()?;
        let own: Vec<Link> = links.extract_if(.., |link| link.ends.contains(&vertex)).collect();
        last = own[0].other_end(vertex);
        if let [first, second] = &own[..] {
            let ends = [last, second.other_end(vertex)];
            let (left, right) = (first.matrix_from(last, grid), second.matrix_from(vertex, grid));
            let mut ways = product(&left, &counts[vertex], &right, limits)?;
            for twin in links.extract_if(.., |link| ends.iter().all(|end| link.ends.contains(end)))
            {
                let factors = twin.matrix_from(last, grid).into_iter().flatten();
                ways.iter_mut().flatten().zip(factors).for_each(|(ways, factor)| *ways *= factor);
            }
            links.push(Link { ends, ways: Some(ways) });
        } else {
            assert_eq!(own.len(), 1, "seven edges leave a vertex with at most two neighbours");
            let mut sums = vec![0; line_count(last, grid)];
            own[0].for_each(vertex, grid, |a, b, of| sums[b] += counts[vertex][a] * u128::from(of));
            counts[last].iter_mut().zip(sums).for_each(|(count, sum)| *count *= sum);
        }
    }
    Ok(counts[last].iter().sum())
}

/// `left` × diagonal(`middle`) × `right`.
fn product(
    left: &Matrix,
    middle: &[u128],
    right: &Matrix,
    limits: &Limits,
) -> Result<Matrix, StopReason> {
    let mut result = vec![vec![0; right[0].len()]; left.len()];
    let add_line = |(): &mut (), (sums, left): (&mut Vec<u64>, &Vec<u64>)| {
        for ((&left, &middle), right) in left.iter().zip(middle).zip(right) {
            let pairs = sums.iter_mut().zip(right);
            match left * middle as u64 {
                0 => {}
                1 => pairs.for_each(|(sum, right)| *sum += right),
                factor => pairs.for_each(|(sum, right)| *sum += factor * right),
            }
        }
        Ok(())
    };
    parallel::run(result.iter_mut().zip(left), limits, || (), add_line)?;
    Ok(result)
}
