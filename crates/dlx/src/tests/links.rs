//! Searches written on the public `Links`, against a depth-first search that has no links.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::random_problems::Spec;
use crate::base::Random;
use crate::{ItemId, Links, OptionId, SearchError};

type SpecLinks<'p> = Links<'p, usize, ()>;
type Found = Vec<Vec<OptionId>>;

/// Branches on the item that `choose` picks, with or without covering it first.
fn algorithm_x(
    links: &mut SpecLinks<'_>,
    choose: &mut impl FnMut(&SpecLinks<'_>) -> Option<(ItemId, bool)>,
    found: &mut Found,
) {
    let Some((item, covers_first)) = choose(links) else {
        return found.push(links.solution().unwrap().options().to_vec());
    };
    assert!(links.solution().is_none());
    if covers_first {
        links.cover(item);
    }
    let mut next = links.options(item).next();
    while let Some(option) = next {
        links.select(option);
        algorithm_x(links, choose, found);
        links.unselect(option);
        next = links.option_after(item, option);
    }
    if covers_first {
        links.uncover(item);
    }
}

fn clash(spec: &Spec, first: usize, second: usize) -> bool {
    spec.options[first].iter().any(|&(item, colour)| {
        let disagrees = |&(other, own)| other == item && (colour.is_none() || own != colour);
        spec.options[second].iter().any(disagrees)
    })
}

/// Extends `chosen` by each option that has the first uncovered primary item and clashes with none.
fn plain_dfs(spec: &Spec, chosen: &mut Vec<usize>, found: &mut Found) {
    let has = |option: usize, item| spec.options[option].iter().any(|entry| entry.0 == item);
    let mut primary = (0..spec.bounds.len()).filter(|&item| spec.bounds[item].is_some());
    let Some(item) = primary.find(|&item| !chosen.iter().any(|&option| has(option, item))) else {
        let mut solution: Vec<_> = chosen.iter().copied().map(OptionId::new).collect();
        solution.sort();
        return found.push(solution);
    };
    for option in (0..spec.options.len()).filter(|&option| has(option, item)) {
        if !chosen.iter().any(|&other| clash(spec, option, other)) {
            chosen.push(option);
            plain_dfs(spec, chosen, found);
            chosen.pop();
        }
    }
}

fn specs_without_bounds() -> impl Iterator<Item = Spec> {
    let specs = (0..400).map(|seed| Spec::random(seed, 12..20, 18..36, 5 + seed as usize % 6));
    specs.filter(|spec| spec.bounds.iter().flatten().all(|&bounds| bounds == (1, 1)))
}

#[test]
fn algorithm_x_finds_what_plain_dfs_finds() {
    let (mut unsolvable, mut deep, mut sharing_a_colour) = (0, 0, 0);
    let mut random = Random::new(1);
    for spec in specs_without_bounds() {
        let (problem, mut expected) = (spec.problem(), Vec::new());
        plain_dfs(&spec, &mut Vec::new(), &mut expected);
        expected.sort();

        // The second search also shows that the first has restored the links.
        let mut links = Links::new(&problem).unwrap();
        for is_random in [false, true] {
            let mut choose = |links: &SpecLinks<'_>| {
                let rank =
                    |&item: &ItemId| if is_random { random.below(99) } else { links.count(item) };
                Some((links.open_items().min_by_key(rank)?, random.below(2) == 0))
            };
            let mut found = Vec::new();
            algorithm_x(&mut links, &mut choose, &mut found);
            found.sort();
            assert_eq!(found, expected, "{spec:?}");
        }

        let shares_a_colour = |solution: &Vec<OptionId>| {
            let mut seen = std::collections::HashSet::new();
            !solution.iter().flat_map(|&of| problem.entries(of)).all(|entry| seen.insert(entry))
        };
        unsolvable += usize::from(expected.is_empty());
        deep += usize::from(expected.len() >= 10 && expected.iter().any(|of| of.len() >= 8));
        sharing_a_colour += usize::from(expected.iter().any(shares_a_colour));
    }
    let reached = [unsolvable, deep, sharing_a_colour];
    assert!(reached.iter().all(|&problems| problems >= 8), "{reached:?}");
}

#[test]
fn the_lists_hold_the_live_options_after_any_steps() {
    let mut random = Random::new(2);
    for spec in specs_without_bounds() {
        let problem = spec.problem();
        let mut links = Links::new(&problem).unwrap();
        let (mut covered, mut hidden) = (Vec::new(), Vec::new());
        loop {
            let is_live = |option: &OptionId| {
                !hidden.contains(option)
                    && !problem.entries(*option).any(|(item, _)| covered.contains(&item))
                    && !links.selected().any(|other| clash(&spec, option.index(), other.index()))
            };
            let live: Vec<_> = problem.options().filter(is_live).collect();
            assert!(
                problem.options().all(|option| links.is_live(option) == live.contains(&option))
            );
            for item in links.open_items() {
                let has_item = |option: &_| problem.entries(*option).any(|entry| entry.0 == item);
                assert!(links.options(item).eq(live.iter().copied().filter(has_item)));
                assert_eq!(links.count(item), links.options(item).count());
            }
            if live.is_empty() {
                break;
            }
            let option = live[random.below(live.len())];
            match random.below(3) {
                0 => links.select(option),
                1 => {
                    hidden.push(option);
                    links.hide(option);
                }
                _ => {
                    covered.extend(problem.entries(option).last().map(|entry| entry.0));
                    links.cover(covered[covered.len() - 1]);
                }
            }
        }
    }
}

#[test]
fn misuse_is_refused_and_changes_nothing() {
    let options = [&[0, 1][..], &[0], &[1], &[1, 2]];
    let options = options.map(|items| items.iter().map(|&item| (item, None)).collect()).into();
    let mut spec = Spec { bounds: vec![Some((1, 1)), Some((1, 1)), None], options };
    let problem = spec.problem();
    let [a, b, secondary, no_item] = [0, 1, 2, 3].map(ItemId::new);
    let [ab, only_a, only_b, with_secondary, no_option] = [0, 1, 2, 3, 4].map(OptionId::new);

    let mut links = Links::new(&problem).unwrap();
    links.cover(a);
    links.select(only_a);
    links.cover(secondary);
    let misuses: [&dyn Fn(&mut SpecLinks<'_>); 10] = [
        &|links| links.cover(a),
        &|links| links.cover(no_item),
        &|links| links.uncover(a),
        &|links| links.select(ab),
        &|links| links.select(only_a),
        &|links| links.select(with_secondary),
        &|links| links.select(no_option),
        &|links| links.hide(ab),
        &|links| links.unhide(only_b),
        &|links| _ = links.option_after(b, ab),
    ];
    for (number, misuse) in misuses.into_iter().enumerate() {
        assert!(catch_unwind(AssertUnwindSafe(|| misuse(&mut links))).is_err(), "{number}");
    }
    assert!(links.options(b).eq([only_b]));

    // Covering the last item by hand leaves none open, but makes no solution.
    links.cover(b);
    assert!(links.open_items().len() == 0 && links.solution().is_none());

    spec.bounds[0] = Some((1, 2));
    assert!(matches!(Links::new(&spec.problem()), Err(SearchError::Unsupported(_))));
}
