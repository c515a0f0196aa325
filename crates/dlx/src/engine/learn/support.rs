//! Implied clauses that let a colour fail as soon as one of the parties to it cannot give it.
//!
//! If one of some options must be taken, and all of them use a secondary item, then each colour of
//! that item needs one of those options that has it. The options of a primary item may be such a
//! set. So may those of a chain: primary items that pass a state along through colours.

use super::Literal;
use super::propagate::Propagator;
use crate::base::{DisjointSets, Lists};
use crate::instance::{Matrix, Member, PLAIN};

const NO_CHAIN: u32 = u32::MAX;

/// Probes may take this much work for each entry of the matrix, which keeps the set-up linear.
const PROBE_WORK: u64 = 2000;

/// `colours` has for each item its colours in ascending order, each with its literal.
pub(super) fn add_supports(
    matrix: &Matrix,
    columns: &Lists<Member>,
    colours: &Lists<(u32, Literal)>,
    propagator: &mut Propagator,
) {
    if colours.values().is_empty() {
        return;
    }
    let mut chains = DisjointSets::new(matrix.item_count());
    let mut chain_of = vec![NO_CHAIN; matrix.option_count()];
    let mut is_link = vec![false; matrix.item_count()];
    // Options and colours are counted against this, which keeps the clauses linear in size.
    let mut allowance = 2 * matrix.entry_count();
    let mut afford =
        |size: usize| allowance.checked_sub(size).inspect(|&left| allowance = left).is_some();
    for item in matrix.items().filter(|&item| matrix.bounds(item).least > 0) {
        let options = || columns.get(item).iter().map(|member| member.option);
        let Some(first) = options().next() else { continue };
        for shared in matrix.entries(first).iter().filter(|entry| entry.colour != PLAIN) {
            let member = |option| {
                let entry =
                    matrix.entries(option).iter().find(|entry| entry.item == shared.item)?;
                (entry.colour != PLAIN && afford(1))
                    .then_some(Member { colour: entry.colour, option })
            };
            if let Some(mut members) = options().map(member).collect::<Option<Vec<_>>>()
                && afford(colours.get(shared.item).len())
            {
                members.sort_unstable();
                add(&members, colours.get(shared.item), propagator);
                if !colours.get(shared.item).is_empty() {
                    chains.join(item, shared.item);
                }
                is_link[shared.item as usize] = true;
                options().for_each(|option| chain_of[option as usize] = item);
            }
        }
    }
    // That a chain always uses an item is only a guess, until propagation proves it.
    chain_of
        .iter_mut()
        .filter(|chain| **chain != NO_CHAIN)
        .for_each(|chain| *chain = chains.leader(*chain));
    for item in
        matrix.items().filter(|&item| !is_link[item as usize] && !colours.get(item).is_empty())
    {
        let chain = |member: &Member| chain_of[member.option as usize];
        let mut members = columns.get(item).to_vec();
        members.retain(|member| member.colour != PLAIN && chain(member) != NO_CHAIN);
        members.sort_unstable_by_key(|member| (chain(member), member.colour));
        for members in members.chunk_by(|a, b| chain(a) == chain(b)) {
            let left = members.iter().map(|member| !Literal::taken(member.option));
            if propagator.work < PROBE_WORK * matrix.entry_count() as u64
                && propagator.refutes(left)
                && afford(members.len() + colours.get(item).len())
            {
                add(members, colours.get(item), propagator);
            }
        }
    }
}

/// Adds the clauses for `members` of one item, which are sorted by colour and of which one is
/// taken.
fn add(members: &[Member], colours: &[(u32, Literal)], propagator: &mut Propagator) {
    for &(colour, literal) in colours {
        let start = members.partition_point(|member| member.colour < colour);
        let givers = members[start..].iter().take_while(|member| member.colour == colour);
        propagator.require(givers.map(|member| Literal::taken(member.option)).chain([!literal]));
    }
}
