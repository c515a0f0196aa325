//! Cheapest solutions.

use proptest::prelude::*;

use super::examples::dominoes;
use super::random_problems::{Spec, cases};
use super::{search_setups, seeded};
use crate::base::scramble;
use crate::{OptionId, Problem};

fn priced(spec: &Spec, cost: impl Fn(usize) -> u64) -> Problem<usize, ()> {
    let mut builder = spec.problem().into_builder();
    for option in 0..spec.options.len() {
        builder.set_cost(OptionId::new(option), cost(option)).unwrap();
    }
    builder.build()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_cheapest_solution_is_found(
        (spec, solutions) in cases(),
        seed: u64,
        dearest in prop::sample::select(vec![1, 2, 10, 1000, 1 << 40, u64::MAX]),
        clue: prop::sample::Index,
    ) {
        let cost = |option: usize| scramble(seed ^ option as u64) % dearest;
        let total = |options: &Vec<OptionId>| options.iter().map(|o| u128::from(cost(o.index()))).sum::<u128>();
        let problem = priced(&spec, cost);
        let clues: Vec<_> = solutions.get(clue.index(2 * solutions.len() + 1)).and_then(|s| s.first().copied()).into_iter().collect();
        let least = solutions.iter().filter(|s| clues.iter().all(|clue| s.contains(clue))).map(total).min();
        for setup in search_setups() {
            let found = setup.search(&problem).require(clues.clone()).cheapest().unwrap();
            prop_assert_eq!(found.as_ref().map(|solution| solution.cost()), least, "{:?}", setup);
            prop_assert!(found.is_none_or(|solution| problem.verify(solution.options()).is_ok()));
        }
    }
}

#[test]
fn the_bound_settles_what_no_enumeration_could() {
    // The planted tiling is dearer than others at many cells, but the cells' charges add up to the
    // same in every tiling, and it alone pays no surcharge.
    let spec = dominoes(20, 20);
    let charge = |cell: usize| scramble(cell as u64) % 1000;
    let problem = priced(&spec, |option| {
        let (a, b) = (spec.options[option][0].0, spec.options[option][1].0);
        let is_planted = a % 2 == 0 && b == a + 1;
        charge(a) + charge(b) + if is_planted { 0 } else { 1 + scramble(!(option as u64)) % 50 }
    });
    let cheapest = problem.search().node_limit(1_000_000).cheapest().unwrap().unwrap();
    assert_eq!(cheapest.cost(), (0..400).map(|cell| u128::from(charge(cell))).sum());
}
