//! Propagates the shapes that graphs must have, and explains each deduction only on demand.
//!
//! At each fixpoint of the items, a short *probe* looks around each vertex that has changed. A *pass*
//! over a whole graph runs once enough of that graph has changed, so the time stays in proportion to
//! the trail. A deduction may therefore come on a later level than its reason. Only the pass at a
//! complete trail is needed for the answers to be right.

mod deduce;
mod explain;
#[cfg(test)]
mod tests;
mod view;

use super::Literal;
use super::trail::{Reason, Trail};
use crate::base::Lists;
use crate::instance::Graph;
use deduce::Deduction;
use view::View;

/// A deduction that is on the trail.
struct Implied {
    graph: u32,
    deduction: Deduction,
    position: usize,
    reason: Option<Vec<Literal>>,
}

pub(super) struct Graphs {
    pub views: Vec<View>,
    /// For each variable, each graph that has it, and its vertex there.
    vertices: Lists<(u32, u32)>,
    /// How many literals of the trail the views show.
    head: usize,
    /// The graphs that have changed vertices.
    touched: Vec<u32>,
    implied: Vec<Implied>,
}

impl Graphs {
    pub fn new(graphs: &[Graph], variables: usize) -> Self {
        let vertices = graphs.iter().zip(0..).flat_map(|(graph, number)| {
            graph.options.iter().zip(0..).map(move |(&option, vertex)| (option, (number, vertex)))
        });
        let (views, vertices) = (graphs.iter().map(View::new), Lists::grouped(variables, vertices));
        Self { views: views.collect(), vertices, head: 0, touched: Vec::new(), implied: Vec::new() }
    }

    /// Has the views show the first `length` literals of the trail.
    fn seek(&mut self, length: usize, trail: &Trail) {
        for literal in &trail.literals[self.head.min(length)..self.head.max(length)] {
            for &(graph, vertex) in &self.vertices[literal.variable()] {
                let view = &mut self.views[graph as usize];
                if length < self.head {
                    view.reopen(vertex);
                } else {
                    self.touched.extend(view.changed.is_empty().then_some(graph));
                    view.settle(vertex, literal.is_taken());
                }
            }
        }
        self.head = length;
    }

    /// Extends the trail by what one graph implies, or returns a clause that is false.
    pub fn propagate(&mut self, trail: &mut Trail, work: &mut u64) -> Result<(), Vec<Literal>> {
        self.seek(trail.literals.len(), trail);
        self.touched.extend((0..self.views.len() as u32).take_while(|_| trail.is_complete()));
        while let Some(graph) = self.touched.pop_if(|_| self.head == trail.literals.len()) {
            let view = &mut self.views[graph as usize];
            *work += std::mem::take(&mut view.work);
            for deduction @ [vertex, witness] in view.deduce(trail.is_complete()) {
                let literal = view.literal(vertex, vertex != witness);
                if trail.is_false(literal) {
                    return Err(view.clause(deduction));
                } else if trail.is_open(literal) {
                    let position = trail.literals.len();
                    trail.assign(literal, Reason::Graph(self.implied.len() as u32));
                    self.implied.push(Implied { graph, deduction, position, reason: None });
                }
            }
        }
        Ok(())
    }

    /// Works out the reason of a literal, if a graph implied it. That takes the views back to its time,
    /// which costs little because an analysis goes back through literals that it then undoes.
    pub fn explain(&mut self, literal: Literal, trail: &Trail) {
        let Reason::Graph(number) = trail.reason_of(literal) else { return };
        let Implied { graph, deduction, position, .. } = self.implied[number as usize];
        self.seek(position, trail);
        let clause = self.views[graph as usize].clause(deduction);
        self.implied[number as usize].reason.insert(clause).retain(|&other| other != literal);
    }

    /// The false literals from which a deduction followed, if it has been explained.
    pub fn reason(&self, number: u32) -> Option<&[Literal]> {
        self.implied[number as usize].reason.as_deref()
    }

    /// Forgets all of the trail but its first `length` literals. The trail must still have the rest.
    pub fn rewind(&mut self, length: usize, trail: &Trail) {
        self.seek(length.min(self.head), trail);
        self.implied.truncate(self.implied.partition_point(|of| of.position < length));
    }
}
