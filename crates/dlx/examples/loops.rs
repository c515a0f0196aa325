//! Single loops on a grid of points: a rule that exact cover cannot state.
//!
//! Exact cover can say that each point has two edges or none, which makes a set of loops. A rule
//! then rejects a loop as soon as it closes while other edges are taken too.
//!
//! Run it with `cargo run --release --package dlx-core --example loops`.

use dlx::{BuildError, Clue, Count, OptionId, PartialSolution, Problem, Search, SearchError};

#[derive(Hash, PartialEq, Eq)]
enum Item {
    /// A point has two edges, or its two "unused" options.
    Point(usize),
    /// Two of these for each point make sure that those options are taken together or not at all.
    Unused(usize),
}

/// An edge's two points, or nothing for an option that leaves a point unused.
type Edge = Option<[usize; 2]>;

/// Sets of loops on `side` × `side` points, which pass through all of them unless `may_skip`.
fn loop_sets(side: usize, may_skip: bool) -> Result<Problem<Item, Edge>, BuildError> {
    let mut builder = Problem::builder();
    for point in 0..side * side {
        builder.primary_between(Item::Point(point), 2..=2)?;
        if may_skip {
            builder.primary(Item::Unused(2 * point))?;
            builder.primary(Item::Unused(2 * point + 1))?;
            builder.option(None, [Item::Unused(2 * point), Item::Unused(2 * point + 1)])?;
            builder.option(None, [Item::Unused(2 * point), Item::Point(point)])?;
            builder.option(None, [Item::Unused(2 * point + 1), Item::Point(point)])?;
        }
    }
    for point in 0..side * side {
        let right = (point % side + 1 < side).then_some(point + 1);
        let below = (point / side + 1 < side).then_some(point + side);
        for other in right.into_iter().chain(below) {
            builder.option(Some([point, other]), [Item::Point(point), Item::Point(other)])?;
        }
    }
    Ok(builder.build())
}

/// Why the edges that are taken cannot become one loop: those of a closed loop, and one more.
fn second_loop(ends: &[Edge], partial: &PartialSolution<'_>) -> Option<Vec<Clue>> {
    let mut edges: Vec<(OptionId, [usize; 2])> =
        partial.taken().filter_map(|option| Some((option, ends[option.index()]?))).collect();
    if edges.is_empty() && partial.is_complete() {
        return Some(partial.taken().map(Clue::Require).collect());
    }
    let mut outside = None;
    while let Some((first, [start, mut end])) = edges.pop() {
        let mut path = vec![Clue::Require(first)];
        while let Some(next) = edges.iter().position(|(_, points)| points.contains(&end)) {
            let (option, [a, b]) = edges.swap_remove(next);
            path.push(Clue::Require(option));
            end = a + b - end;
        }
        if end == start {
            path.push(Clue::Require(outside.or(edges.first().map(|edge| edge.0))?));
            return Some(path);
        }
        outside = Some(first);
    }
    None
}

fn single_loops(problem: &Problem<Item, Edge>) -> Search<'_, Edge> {
    let ends: Vec<Edge> = problem.options().map(|option| *problem.payload(option)).collect();
    problem.search().rule(move |partial| second_loop(&ends, partial))
}

/// The number of single loops on a grid of `cells` × `cells` squares.
fn count_loops(cells: usize) -> Result<Count, SearchError> {
    single_loops(&loop_sets(cells + 1, true).expect("the model is small")).count()
}

/// The edges of one loop through all of `side` × `side` points.
fn tour(side: usize) -> Result<Option<Vec<[usize; 2]>>, SearchError> {
    let problem = loop_sets(side, false).expect("the model is small");
    let found = single_loops(&problem).first()?;
    Ok(found.map(|solution| solution.payloads().flatten().copied().collect()))
}

fn main() -> Result<(), SearchError> {
    for cells in 1..=4 {
        println!("single loops on {cells}×{cells} squares: {}", count_loops(cells)?);
    }
    let (side, edges) = (10, tour(10)?.unwrap_or_default());
    for row in (0..side * side).step_by(side) {
        let draw = |step, marks: [&str; 2]| -> String {
            (row..row + side)
                .map(|at| marks[usize::from(edges.contains(&[at, at + step]))])
                .collect()
        };
        println!("{}\n{}", draw(1, ["o  ", "o──"]), draw(side, ["   ", "│  "]));
    }
    Ok(())
}

#[test]
fn the_loops_are_those_of_oeis_a140517() {
    assert_eq!([1, 2, 3, 4].map(|cells| count_loops(cells).unwrap()), [1, 13, 213, 9349]);
}

#[test]
fn a_tour_is_one_loop_through_every_point() {
    let edges = tour(10).unwrap().unwrap();
    let (mut from, mut at, mut steps) = (edges[0][0], edges[0][1], 1);
    while at != edges[0][0] {
        let [a, b] =
            *edges.iter().find(|edge| edge.contains(&at) && !edge.contains(&from)).unwrap();
        (from, at, steps) = (at, a + b - at, steps + 1);
    }
    assert_eq!((edges.len(), steps), (100, 100));
    assert_eq!(tour(5), Ok(None));
}
