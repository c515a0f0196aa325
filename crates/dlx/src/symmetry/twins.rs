//! Counts the solutions of a dense and regular matrix whose options have two items at most.
//!
//! The items are the vertices of a graph, and a solution is a matching. The vertices are matched one by one.
//! Those with the same edges to all that are left are *twins*, and a state says only how many of each set of
//! twins are matched. So the placements of rooks or bishops that a motion fixes take polynomial time.

use std::collections::BTreeMap;
use std::mem::take;

use crate::base::{
    Count, DisjointSets, Interner, Limits, Polynomial, StopReason, Term, two_colours,
};
use crate::instance::{Instance, PLAIN};

/// With fewer options than one for this many pairs of vertices, a sweep is the better method.
const PAIRS_PER_OPTION: usize = 16;

/// A regular graph has about one state for each vertex. One with this many is left to the other methods.
const STATES_PER_VERTEX: usize = 8;

struct Graph {
    /// The terms of the options between two vertices, or of those that have only one.
    edges: Vec<Vec<Vec<Term>>>,
    is_needed: Vec<bool>,
    order: Vec<usize>,
}

/// The sum of the solutions' terms, if the instance suits this method. It must be in normal form.
pub(crate) fn count_by_twins(
    instance: &Instance,
    limits: &Limits,
) -> Result<Option<Polynomial>, StopReason> {
    let Some(Graph { edges, is_needed, order }) = Graph::of(instance) else { return Ok(None) };
    // Each set of twins has its last vertex and its size. The set that is the next to run out comes last.
    let mut sets = Vec::from_iter(order.iter().rev().map(|&vertex| (vertex, 1)));
    let mut table = BTreeMap::from([(vec![0; sets.len()], Polynomial::constant(1u64.into()))]);
    for (at, &vertex) in order.iter().enumerate() {
        let are_twins = |a: usize, b: usize| {
            let is_alike = |&of: &usize| of == a || of == b || edges[a][of] == edges[b][of];
            is_needed[a] == is_needed[b]
                && edges[a][a] == edges[b][b]
                && order[at..].iter().all(is_alike)
        };
        let mut merged_into = Vec::new();
        for (last, size) in take(&mut sets) {
            let set = sets.iter().position(|of| are_twins(of.0, last)).unwrap_or(sets.len());
            sets.resize(sets.len().max(set + 1), (last, 0));
            sets[set].1 += size;
            merged_into.push(set);
        }
        let own = sets.iter().position(|of| are_twins(of.0, vertex)).expect("it is in a set");
        sets[own].1 -= 1;
        for (before, ways) in take(&mut table) {
            limits.check()?;
            let mut matched = vec![0; sets.len()];
            merged_into.iter().zip(before).for_each(|(&set, count)| matched[set] += count);
            // Twins are interchangeable, so the vertex is taken to be the last of its set to be matched.
            let is_matched = matched[own] > sets[own].1;
            matched[own] -= u64::from(is_matched);
            if is_matched || !is_needed[vertex] {
                table.entry(matched.clone()).or_default().add(&ways);
            }
            let others = sets.iter().enumerate().filter(|&(set, of)| matched[set] < of.1);
            let others = others.map(|(set, &(last, size))| (Some(set), last, size - matched[set]));
            for (set, other, choices) in others.chain([(None, vertex, 1)]).filter(|_| !is_matched) {
                for &Term { weight, degree } in &edges[vertex][other] {
                    let (mut next, weight) =
                        (matched.clone(), Count::from(u128::from(weight) * u128::from(choices)));
                    set.into_iter().for_each(|set| next[set] += 1);
                    table
                        .entry(next)
                        .or_default()
                        .add(&ways.clone().scaled(&(weight, degree as usize)));
                }
            }
            if table.len() > STATES_PER_VERTEX * order.len() {
                return Ok(None);
            }
        }
        sets.pop_if(|of| of.1 == 0);
    }
    Ok(Some(table.into_values().next().unwrap_or_default()))
}

impl Graph {
    /// Items with the same options are one vertex. An option without items gets a vertex of its own.
    fn of(instance @ Instance { matrix, .. }: &Instance) -> Option<Self> {
        let (columns, mut vertices, mut is_needed) =
            (matrix.columns(), Interner::default(), Vec::new());
        let mut ends = vec![Vec::new(); matrix.option_count()];
        for (item, members) in matrix.items().zip(columns.iter()) {
            (matrix.bounds(item).most == 1 && members.iter().all(|of| of.colour == PLAIN))
                .then_some(())?;
            if vertices.insert(members).is_ok() {
                members.iter().for_each(|of| ends[of.option as usize].push(is_needed.len()));
                is_needed.push(false);
            }
            is_needed[vertices.intern(members) as usize] |= matrix.bounds(item).least > 0;
        }
        for ends in ends.iter_mut().filter(|ends| ends.is_empty()) {
            ends.push(is_needed.len());
            is_needed.push(false);
        }
        let count = is_needed.len();
        (ends.iter().all(|of| of.len() <= 2)
            && count.saturating_mul(count) / PAIRS_PER_OPTION <= ends.len())
        .then_some(())?;
        let (mut edges, mut parts) =
            (vec![vec![Vec::new(); count]; count], DisjointSets::new(count));
        for (option, ends) in (0..).zip(&ends) {
            let (a, b) = (ends[0], ends[ends.len() - 1]);
            edges[a][b].push(instance.term(option));
            edges[b][a].extend((a != b).then(|| instance.term(option)));
            parts.join(a as u32, b as u32);
        }
        // On a staircase, the columns that the shorter rows reach are twins for all the longer ones.
        let pairs = ends.iter().filter(|of| of.len() == 2).map(|of| (of[0] as u32, of[1] as u32));
        let sides = two_colours(count, pairs).unwrap_or(vec![true; count]);
        let degree = |vertex: usize| edges[vertex].iter().map(Vec::len).sum::<usize>();
        let mut order = Vec::from_iter(0..count);
        order.sort_by_cached_key(|&of| (parts.leader(of as u32), sides[of], degree(of)));
        Some(Self { edges, is_needed, order })
    }
}
