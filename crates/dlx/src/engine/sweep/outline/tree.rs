//! A binary tree over the choices, which says in what order tables are joined.
//!
//! A node stands for the table of the choices below it. Bucket elimination gives the first tree,
//! and simulated annealing on rotations improves it, as Kalachev, Panteleev and Yung do for tensor
//! networks. Costs use only the four basic operations, so every platform finds the same tree.

#[cfg(test)]
pub(super) mod tests;

use std::cmp::Ordering;
use std::ops::Range;

use super::cost::{Arithmetic, likely_states};
use super::elimination::vertices_of;
use super::path::choices;
use super::{Effort, Instruction, Outline, WORK_PER_MOVE};
use crate::base::{DisjointSets, Lists, Random};
use crate::engine::sweep::fields::IndexedMatrix;

/// Beyond this many bits, merging the lists of open fields would itself be slow.
const MOST_BITS: u32 = 256;
/// Setting up a join costs about as much as this many moves.
const JOIN_OVERHEAD: f64 = 100.0;
/// A node that costs less than this share of the tree is not worth rotating.
const LEAST_SHARE: f64 = 1e-5;
/// A rotation that multiplies its nodes' cost by `r` is taken with the chance `r^-coldness`.
const COLDNESS: Range<u32> = 2..14;

#[derive(Clone, Default)]
struct Node {
    children: Option<[u32; 2]>,
    /// The fields that are used both below and elsewhere, ascending, with their uses below.
    open: Vec<(u32, u32)>,
    bits: u32,
    options: u32,
    /// The moves that it takes to make this table from the children's.
    cost: f64,
}

#[derive(Clone)]
pub(super) struct Tree {
    most_rivals: usize,
    order: Vec<u32>,
    /// Choice `n` is the leaf `nodes[n]`. The last node is the root.
    choices: Vec<Range<usize>>,
    nodes: Vec<Node>,
    /// For each field, its bits and its number of uses.
    fields: Vec<(u32, u32)>,
    arithmetic: Arithmetic,
}

impl Tree {
    /// Each field in turn, in the order of `eliminated`, unites the tables that use it.
    pub fn new(
        indexed: &IndexedMatrix,
        most_rivals: usize,
        eliminated: &[u32],
        arithmetic: Arithmetic,
    ) -> Option<Self> {
        let mut ranks = vec![0; indexed.field_count()];
        (0..).zip(eliminated).for_each(|(rank, &field)| ranks[field as usize] = rank);
        let bucket = |option| vertices_of(indexed, option).map(|field| ranks[field as usize]).min();
        let buckets: Vec<u32> = indexed.matrix.options().map(|o| bucket(o).unwrap_or(0)).collect();
        let mut order: Vec<u32> = indexed.matrix.options().collect();
        order.sort_by_key(|&option| buckets[option as usize]);

        let choices = choices(indexed, &order, |option| buckets[option as usize]);
        let used = indexed.fields_along(&order);
        let counts = (0..).zip(indexed.use_counts(&used));
        let fields = counts.map(|(field, uses)| (indexed.kind(field).bits(), uses)).collect();
        let mut tree = Self { most_rivals, order, choices, nodes: Vec::new(), fields, arithmetic };
        tree.nodes = tree.choices.iter().map(|choice| tree.leaf(choice, &used)).collect();

        let uses = (0..)
            .zip(&tree.nodes)
            .flat_map(|(leaf, node)| node.open.iter().map(move |&(field, _)| (field, leaf)));
        let leaves_of = Lists::grouped(indexed.field_count(), uses);
        let all_leaves: Vec<u32> = (0..tree.nodes.len() as u32).collect();
        // For each set of united leaves, by its leader, the node above them all.
        let (mut united, mut tops) = (DisjointSets::new(all_leaves.len()), all_leaves.clone());
        for leaves in eliminated.iter().map(|&field| leaves_of.get(field)).chain([&all_leaves[..]])
        {
            let mut parts: Vec<u32> =
                leaves.iter().map(|&leaf| tops[united.leader(leaf) as usize]).collect();
            // Small tables are joined first, and the bare choices then extend the result.
            parts.sort_unstable_by_key(|&part| {
                let node = &tree.nodes[part as usize];
                (node.children.is_none(), node.bits, node.options, part)
            });
            parts.dedup();
            let Some((&first, rest)) = parts.split_first() else { continue };
            let top = rest.iter().try_fold(first, |top, &part| tree.push_parent([top, part]))?;
            leaves.iter().for_each(|&leaf| united.join(leaves[0], leaf));
            tops[united.leader(leaves[0]) as usize] = top;
        }
        (!tree.nodes.is_empty()).then_some(tree)
    }

    fn leaf(&self, choice: &Range<usize>, used: &Lists<u32>) -> Node {
        let mut fields: Vec<u32> =
            choice.clone().flat_map(|position| &used[position]).copied().collect();
        fields.sort_unstable();
        let runs = fields.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32));
        let open: Vec<_> = runs.filter(|&(f, uses)| uses < self.fields[f as usize].1).collect();
        let bits = open.iter().map(|&(field, _)| self.fields[field as usize].0).sum();
        Node { children: None, open, bits, options: choice.len() as u32, cost: 0.0 }
    }

    fn push_parent(&mut self, children: [u32; 2]) -> Option<u32> {
        let mut parent = Node { children: Some(children), ..Node::default() };
        self.combine(children.map(|child| &self.nodes[child as usize]), &mut parent);
        (parent.bits <= MOST_BITS).then_some(())?;
        self.nodes.push(parent);
        Some(self.nodes.len() as u32 - 1)
    }

    /// Fills in all of `parent` but its children.
    fn combine(&self, [a, b]: [&Node; 2], parent: &mut Node) {
        parent.open.clear();
        let (mut left, mut right) = (&a.open[..], &b.open[..]);
        let (mut closed_bits, mut shared_bits) = (0, 0);
        while let ([one, left_rest @ ..], [other, right_rest @ ..]) = (left, right) {
            let ((bits, all_uses), uses) = (self.fields[one.0 as usize], one.1 + other.1);
            let order = one.0.cmp(&other.0);
            match order {
                Ordering::Less => parent.open.push(*one),
                Ordering::Greater => parent.open.push(*other),
                Ordering::Equal if uses == all_uses => closed_bits += bits,
                Ordering::Equal => {
                    shared_bits += bits;
                    parent.open.push((one.0, uses));
                }
            }
            left = if order.is_le() { left_rest } else { left };
            right = if order.is_ge() { right_rest } else { right };
        }
        parent.open.extend(left.iter().chain(right));
        parent.bits = a.bits + b.bits - 2 * closed_bits - shared_bits;
        parent.options = a.options + b.options;
        let moves = |leaf: &Node| 0.5 + f64::from(leaf.options) / 2.0;
        let extend = |table: &Node, leaf| {
            let addition = self.arithmetic.addition(table.options);
            likely_states(table.bits.max(parent.bits)) * moves(leaf) * addition
        };
        parent.cost = match (a.children, b.children) {
            (None, None) => moves(a) * moves(b),
            (_, None) => extend(a, b),
            (None, _) => extend(b, a),
            // The two sides must agree on a field that closes, but each is free in one that stays.
            _ => {
                let product = self.arithmetic.product(a.options, b.options);
                JOIN_OVERHEAD + likely_states(a.bits + b.bits - closed_bits) * product
            }
        };
    }

    fn cost(&self) -> f64 {
        self.nodes.iter().map(|node| node.cost).sum()
    }

    pub fn difficulty(&self) -> f64 {
        self.cost().log2()
    }

    /// Rotates each costly node `passes` times at each coldness. `None` if the effort is spent.
    pub fn anneal(&mut self, passes: u32, random: &mut Random, effort: &mut Effort) -> Option<()> {
        let mut spare = [Node::default(), Node::default()];
        for coldness in COLDNESS {
            for _ in 0..passes {
                let (least, mut work) = (self.cost() * LEAST_SHARE, 3 * self.nodes.len() as u64);
                for top in self.choices.len()..self.nodes.len() {
                    if self.nodes[top].cost > least.max(2.0 * JOIN_OVERHEAD) {
                        self.try_rotation(top, coldness, random, &mut spare);
                        work += 60 + 10 * u64::from(self.nodes[top].bits);
                    }
                }
                effort.charge(work)?;
            }
        }
        Some(())
    }

    /// Swaps one of the node's children with a grandchild by the other child.
    fn try_rotation(
        &mut self,
        top: usize,
        coldness: u32,
        random: &mut Random,
        spare: &mut [Node; 2],
    ) {
        let draw = random.word();
        let node = |number: u32| &self.nodes[number as usize];
        let children = |node: &Node, swap: u64| {
            node.children.map(|[a, b]| if swap & 1 == 0 { [a, b] } else { [b, a] })
        };
        let Some([middle, sinking]) = children(&self.nodes[top], draw) else { return };
        let [middle, sinking] =
            if node(middle).children.is_some() { [middle, sinking] } else { [sinking, middle] };
        let Some([staying, rising]) = children(node(middle), draw >> 1) else { return };
        let [new_middle, new_top] = spare;
        (new_middle.children, new_top.children) =
            (Some([staying, sinking]), Some([middle, rising]));
        self.combine([node(staying), node(sinking)], new_middle);
        self.combine([new_middle, node(rising)], new_top);
        let gain = (node(middle).cost + self.nodes[top].cost) / (new_middle.cost + new_top.cost);
        let chance = (0..coldness).fold(1.0, |chance, _| chance * gain.min(1.0));
        if chance > f64::from((draw >> 32) as u32) / 4_294_967_296.0 {
            std::mem::swap(&mut self.nodes[middle as usize], new_middle);
            std::mem::swap(&mut self.nodes[top], new_top);
        }
    }

    /// The tree in post-order. The wider child goes first, so that the narrower is the side table.
    pub fn into_outline(self) -> Outline {
        let (mut reversed, mut pending) = (Vec::new(), vec![self.nodes.len() as u32 - 1]);
        let take = |leaf: u32| Instruction::Take(self.choices[leaf as usize].clone());
        while let Some(top) = pending.pop() {
            let Some(mut children) = self.nodes[top as usize].children else {
                reversed.extend([take(top), Instruction::Start]);
                continue;
            };
            children.sort_by_key(|&child| {
                let node = &self.nodes[child as usize];
                (node.children.is_some(), node.bits, node.options)
            });
            let [side, spine] = children;
            pending.push(spine);
            if self.nodes[side as usize].children.is_some() {
                reversed.push(Instruction::Join);
                pending.push(side);
            } else {
                reversed.push(take(side));
            }
        }
        reversed.reverse();
        let has_joins = reversed.iter().any(|instruction| matches!(instruction, Instruction::Join));
        let (most_rivals, tree_work) =
            (self.most_rivals, has_joins.then(|| (WORK_PER_MOVE * self.cost()) as u64));
        let difficulty = self.difficulty();
        Outline {
            most_rivals,
            order: self.order,
            instructions: reversed,
            tree_work,
            difficulty,
            item_slices: Vec::new(),
        }
    }
}
