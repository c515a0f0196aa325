//! Counts and listings up to symmetry against orbits that are found by trying every motion.

use super::case::Test;
use super::grid::Labels;
use super::*;

type Motion = Vec<usize>;

fn moved(pieces: &Arrangement, motion: &Motion) -> Arrangement {
    let cells = |cells: &[(usize, char)]| sorted(cells.iter().map(|at| (motion[at.0], at.1)));
    sorted(pieces.iter().map(|piece| (piece.0, cells(&piece.1))))
}

fn keeps<T: PartialEq>(labels: &Labels<T>, motion: &Motion) -> bool {
    labels.iter().zip(motion).all(|(label, &image)| *label == labels[image])
}

/// Whether the manual promises this symmetry. Ordered groups count only if they keep their order.
fn is_stated(case: &Case, motion: &Motion) -> bool {
    let keeps_sets = |sets: &[Vec<usize>]| {
        sets.iter().all(|set| sets.contains(&sorted(set.iter().map(|&cell| motion[cell]))))
    };
    let statements = |image: &dyn Fn(usize) -> usize| {
        let mut statements = BTreeSet::new();
        for rule in &case.rules {
            for (test, group) in rule.conditions.iter().flat_map(|of| of.1.iter().zip(&rule.groups))
            {
                let mut cells: Vec<_> = group.iter().map(|&cell| image(cell)).collect();
                if !matches!(test, Some(Test::Runs(_) | Test::Allow(_) | Test::Flag("increasing")))
                {
                    cells.sort_unstable();
                }
                statements.insert((&rule.of, test, cells, rule.quota));
            }
        }
        statements
    };
    keeps_sets(std::slice::from_ref(&case.grid.blocked))
        && keeps_sets(std::slice::from_ref(&case.optional))
        && (case.kinds.iter().all(|kind| !kind.within)
            || keeps_sets(&case.grid.labelled(&case.regions)))
        && (keeps(&case.marks, motion) && keeps(&case.sizes, motion))
        && (!case.kinds[0].is_fixed || motion.is_sorted())
        && statements(&|cell| motion[cell]) == statements(&|cell| cell)
}

fn generated(mut group: BTreeSet<Motion>) -> BTreeSet<Motion> {
    loop {
        let products: BTreeSet<Motion> = (group.iter())
            .flat_map(|a| group.iter().map(move |b| a.iter().map(|&cell| b[cell]).collect()))
            .collect();
        if products == group {
            return group;
        }
        group = products;
    }
}

#[test]
fn classes_are_the_orbits_of_the_stated_symmetries() {
    let mut reduced = 0;
    for seed in (3 << 32..).take(cases(400) as usize) {
        let (case, lawful) = Draw::case(seed, true);
        let (text, solutions) = (case.text(), sorted(case.solutions(&lawful, &case.givens)));
        let puzzle = resolved(&read(&text));
        let problem = puzzle.problem().unwrap();
        let search = || problem.search().threads(1).symmetries(puzzle.symmetries(&problem));
        assert_eq!(search().count(), Ok((solutions.len() as u64).into()), "{text}");
        let listing = search().up_to_symmetry().solutions();
        let listed: Vec<_> = listing.map(|one| case.shown(&puzzle, &one.expect(&text))).collect();
        assert_eq!(search().up_to_symmetry().count(), Ok((listed.len() as u64).into()), "{text}");

        let is_listing_under = |group: &BTreeSet<Motion>| {
            let least = |one| group.iter().map(|motion| outlines(&moved(one, motion))).min();
            let is_first = |one: &&Arrangement| group.iter().all(|by| moved(one, by) >= **one);
            let unmarked =
                |(kind, cells): &Outline| (*kind, cells.iter().map(|&at| (at, '.')).collect());
            let listed: Vec<Arrangement> =
                listed.iter().map(|one| one.iter().map(unmarked).collect()).collect();
            sorted(solutions.iter().filter(is_first).map(least)) == sorted(listed.iter().map(least))
        };
        // The library may see that more motions keep the rules, if they do keep the solutions.
        let (motions, mut stated) = (case.grid.free_symmetries(), case.grid.symmetries());
        stated.retain(|motion| is_stated(&case, motion));
        for motion in &mut stated {
            case.grid.blocked.iter().for_each(|&cell| motion[cell] = cell);
        }
        let stated = BTreeSet::from_iter(stated);
        let (mut groups, mut tried) = (vec![stated], 0);
        while !is_listing_under(groups.get(tried).expect(&text)) {
            for motion in &motions {
                if solutions.iter().all(|one| solutions.binary_search(&moved(one, motion)).is_ok())
                {
                    let larger = generated(groups[tried].iter().chain([motion]).cloned().collect());
                    groups.extend(Some(larger).filter(|larger| !groups.contains(larger)));
                }
            }
            tried += 1;
        }
        reduced += u32::from(!case.rules.is_empty() && listed.len() < solutions.len());
    }
    assert!(reduced > 60, "{reduced}");
}
