//! Options of which those in a solution must hang together, which no item can state.

use crate::base::{DisjointSets, Lists};

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    /// The option of each vertex, ascending.
    pub options: Vec<u32>,
    /// The vertices next to each, ascending.
    pub neighbours: Lists,
}

impl Graph {
    /// `None` if an edge has an end that is not among the options.
    pub fn new(mut options: Vec<u32>, edges: impl Iterator<Item = (u32, u32)>) -> Option<Self> {
        options.sort_unstable();
        options.dedup();
        let vertex = |option| options.binary_search(&option).ok().map(|vertex| vertex as u32);
        let mut arcs = Vec::new();
        for (from, to) in edges {
            let (from, to) = (vertex(from)?, vertex(to)?);
            arcs.extend([(from, to), (to, from)]);
        }
        arcs.sort_unstable();
        arcs.dedup();
        Some(Self { neighbours: Lists::grouped(options.len(), arcs.into_iter()), options })
    }

    /// Two taken options that no path of taken ones joins, if there are any.
    pub fn separated_pair(&self, is_taken: impl Fn(u32) -> bool) -> Option<(u32, u32)> {
        let option = |vertex: u32| self.options[vertex as usize];
        let is_taken = |&vertex: &u32| is_taken(option(vertex));
        let mut parts = DisjointSets::new(self.options.len());
        let edges = self.neighbours.pairs().filter(|(from, to)| is_taken(from) && is_taken(to));
        edges.for_each(|(from, to)| parts.join(from, to));
        let vertices = (0..self.options.len() as u32).filter(is_taken);
        let mut leaders = vertices.filter(|&vertex| parts.leader(vertex) == vertex).map(option);
        leaders.next().zip(leaders.next())
    }

    /// Its options and its edges once each option is replaced by its image, in a form that compares
    /// equal for equal graphs.
    pub fn mapped(&self, image: impl Fn(u32) -> u32) -> (Vec<u32>, Vec<(u32, u32)>) {
        let mut options: Vec<_> = self.options.iter().map(|&option| image(option)).collect();
        let ends = |(from, to): (u32, u32)| (options[from as usize], options[to as usize]);
        let mut arcs: Vec<_> = self.neighbours.pairs().map(ends).collect();
        options.sort_unstable();
        arcs.sort_unstable();
        (options, arcs)
    }
}
