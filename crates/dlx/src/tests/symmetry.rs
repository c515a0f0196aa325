//! Declared and detected symmetries, on problems that are made symmetric.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::counting::polynomial_of;
use super::examples::queens;
use super::random_problems::Spec;
use super::searching::listed;
use super::{counting_setups, search_setups, seeded};
use crate::base::Random;
use crate::engine::Run;
use crate::instance::{Bounds, Entry, Instance, Matrix, Unit};
use crate::plan;
use crate::symmetry::{Orbits, count_by_twins, fixed_by};
use crate::{OptionId, SearchError, Symmetry, Term};

type Images = Vec<OptionId>;

/// Closes a random problem under two permutations of its items; the second also swaps two colours.
fn symmetric(seed: u64) -> (Spec, Vec<Images>) {
    let mut spec = Spec::random(seed, 3..9, 2..6, 3);
    let random = &mut Random::new(!seed);
    let mut shuffle_equals = |size: usize| {
        let mut items: Vec<usize> = (0..spec.bounds.len()).collect();
        random.shuffle(&mut items);
        items.sort_by_key(|&item| spec.bounds[item]);
        let mut images = vec![0; items.len()];
        for cycle in items
            .chunk_by(|&a, &b| spec.bounds[a] == spec.bounds[b])
            .flat_map(|run| run.chunks(size))
        {
            (0..cycle.len()).for_each(|at| images[cycle[at]] = cycle[(at + 1) % cycle.len()]);
        }
        images
    };
    let maps = [
        (shuffle_equals(2 + seed as usize % 3), 0),
        (shuffle_equals(1 + (seed >> 8) as usize % 2), 7),
    ];
    let mut images = vec![Vec::new(); maps.len()];
    spec.options = BTreeSet::from_iter(spec.options).into_iter().collect();
    let mut next = 0;
    while let Some(option) = spec.options.get(next).cloned() {
        for ((items, swap), images) in maps.iter().zip(&mut images) {
            let recolour = |colour: u32| if colour < 8 { colour ^ swap } else { colour };
            let mut image: Vec<_> =
                option.iter().map(|&(item, c)| (items[item], c.map(recolour))).collect();
            image.sort_unstable();
            if !spec.options.contains(&image) {
                spec.options.push(image.clone());
            }
            images.extend(spec.options.iter().position(|other| *other == image).map(OptionId::new));
        }
        next += 1;
    }
    (spec, images)
}

fn symmetric_cases() -> impl Strategy<Value = (Spec, Vec<Images>, Vec<Vec<OptionId>>)> {
    any::<u64>().no_shrink().prop_filter_map("too large", |seed| {
        let (spec, generators) = symmetric(seed);
        let solutions =
            spec.brute_force().filter(|all| all.len() < 2000 && spec.options.len() < 40)?;
        Some((spec, generators, solutions))
    })
}

fn image(solution: &[OptionId], images: &Images) -> Vec<OptionId> {
    BTreeSet::from_iter(solution.iter().map(|option| images[option.index()])).into_iter().collect()
}

/// The least solution of each class, by following the generators.
fn representatives(solutions: &[Vec<OptionId>], generators: &[Images]) -> Vec<Vec<OptionId>> {
    let mut unseen: BTreeSet<_> = solutions.iter().cloned().collect();
    let mut least = Vec::new();
    while let Some(first) = unseen.pop_first() {
        least.push(first.clone());
        let mut stack = vec![first];
        while let Some(solution) = stack.pop() {
            stack.extend(
                generators.iter().filter_map(|images| unseen.take(&image(&solution, images))),
            );
        }
    }
    least
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn classes_are_counted_and_listed_once((spec, generators, solutions) in symmetric_cases()) {
        let problem = spec.problem();
        let declared: Vec<_> = generators.iter().cloned().map(Symmetry::new).collect();
        let classes = representatives(&solutions, &generators);
        let by_size = polynomial_of(&classes, |_| Term { weight: 1, degree: 1 });
        let fixed = solutions.iter().filter(|&solution| image(solution, &generators[0]) == *solution).count();
        let whole = Instance::new(problem.options.matrix.clone());
        let of_fixed = fixed_by(&whole, declared[0].images()).unwrap().restrict(&Unit::whole());
        for setup in counting_setups() {
            let search = || setup.search(&problem).symmetries(declared.clone());
            prop_assert_eq!(search().count().unwrap(), solutions.len() as u64, "{:?}", setup);
            let count = of_fixed.clone().map(|instance| plan::count(instance, &mut search().run).0.total());
            prop_assert_eq!(count.unwrap_or_default(), fixed as u64, "{:?}", setup);
            prop_assert_eq!(search().up_to_symmetry().count().unwrap(), classes.len() as u64, "{:?}", setup);
            prop_assert_eq!(&search().up_to_symmetry().polynomial().unwrap(), &by_size, "{:?}", setup);
        }
        for setup in search_setups() {
            prop_assert_eq!(&listed(setup.search(&problem).symmetries(declared.clone()).up_to_symmetry()), &classes);
        }
    }

    #[test]
    fn weighted_orbit_units_add_up((spec, _, solutions) in symmetric_cases()) {
        let problem = spec.problem();
        let Ok(residual) = problem.options.matrix.restrict(&Unit::whole()) else { return Ok(()) };
        let ids = |options: &[u32]| -> Vec<_> { options.iter().map(|&o| OptionId::new(residual.origin[o as usize] as usize)).collect() };
        let instance = Instance::new(residual.matrix.clone()).into();
        let mut total = 0;
        for unit in Orbits::new(&instance, u64::MAX, &Run::default()).into_units(&mut Run::default()).unwrap() {
            let (required, forbidden) = (ids(&unit.required), ids(&unit.forbidden));
            let has = |s: &&Vec<OptionId>| required.iter().all(|o| s.contains(o)) && !forbidden.iter().any(|o| s.contains(o));
            total += unit.weight * solutions.iter().filter(has).count() as u64;
        }
        prop_assert_eq!(total, solutions.len() as u64);
    }
}

#[test]
fn the_symmetries_of_a_bare_matrix_are_found() {
    let problem = queens(8).problem();
    let instance =
        Instance::new(problem.options.matrix.restrict(&Unit::whole()).unwrap().matrix).into();
    let units =
        Orbits::new(&instance, u64::MAX, &Run::default()).into_units(&mut Run::default()).unwrap();
    assert!(units.iter().any(|unit| unit.weight == 8));
}

#[test]
fn false_symmetries_are_refused() {
    let problem = queens(5).problem();
    let permutation =
        |map: fn(usize) -> usize| Symmetry::new((0..25).map(map).map(OptionId::new).collect());
    let mirror = permutation(|cell| cell / 5 * 5 + 4 - cell % 5);
    for wrong in
        [permutation(|cell| (cell + 5) % 25), permutation(|_| 0), Symmetry::new(Vec::new())]
    {
        assert_eq!(problem.search().symmetries([wrong]).count(), Err(SearchError::NotASymmetry));
    }
    let lopsided = || problem.search().symmetries([mirror.clone()]).require([OptionId::new(0)]);
    assert_eq!(lopsided().count().unwrap(), 2);
    assert_eq!(lopsided().up_to_symmetry().count(), Err(SearchError::NotASymmetry));
}

/// A graph whose vertices are of three kinds, with a few stray edges and some items that come twice.
fn nearly_regular_graph(random: &mut Random) -> Instance {
    let kinds = Vec::from_iter((0..random.below(9)).map(|_| random.below(3)));
    let bounds = [0; 3].map(|_| Bounds { least: random.below(3) as u32 / 2, most: 1 });
    let (edges, mut matrix) = ([0; 5].map(|_| random.below(3)), Matrix::new());
    let mut items = |&kind: &usize| {
        let copies = (0..random.below(3) / 2).map(|_| Bounds::AT_MOST_ONCE).chain([bounds[kind]]);
        Vec::from_iter(copies.map(|bounds| Entry::plain(matrix.push_item(bounds))))
    };
    let (items, mut terms) = (Vec::from_iter(kinds.iter().map(&mut items)), Vec::new());
    for (a, b) in (0..kinds.len()).flat_map(|a| (0..=a).map(move |b| (a, b))) {
        let kind = kinds[a] + kinds[b];
        for _ in 0..edges[kind] + usize::from(random.below(30) == 0) {
            matrix.push_option(items[a].iter().chain(items[b].iter().filter(|_| a != b)).copied());
            terms.push(Term { weight: 1 + kind as u64 % 3, degree: u32::from(a != b) + 1 });
        }
    }
    Instance::new(matrix).with_terms(terms)
}

#[test]
fn twins_count_what_a_search_visits() {
    let (random, mut reached) = (&mut Random::new(24), 0);
    for _ in 0..400 {
        let Some(instance) = nearly_regular_graph(random).restrict(&Unit::whole()) else {
            continue;
        };
        let run = &mut Run { enumerates: true, ..Run::default() };
        if let Some(sum) = count_by_twins(&instance, &run.limits).unwrap() {
            reached += u32::from(sum.total() > 100);
            assert_eq!(sum.into_coefficients(), plan::count(instance, run).0.into_coefficients());
        }
    }
    assert!(reached > 100, "{reached}");
}
