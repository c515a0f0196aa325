//! The sweep's connected sets and forests, against a filter on all the solutions of the matrix.

use super::{Setup, sweep_setups};
use crate::base::Random;
use crate::engine::Tuning;
use crate::{Colour, Count, Engine, Goal, Objective, OptionId, Problem, Shard};

type Link = (OptionId, [usize; 2]);

/// Links among a few points, each with the options "present" and "absent". Most points have an option for
/// each set of their links that they allow, as in a model of lines, and some have bounds on those instead.
fn random_lines(random: &mut Random) -> (crate::Builder<String, ()>, Vec<Link>) {
    let (mut builder, points) = (Problem::builder(), 2 + random.below(6));
    let ends =
        Vec::from_iter((0..2 + random.below(8)).map(|_| [0, 1].map(|_| random.below(points))));
    let has_words = Vec::from_iter((0..points).map(|_| random.below(12) > 0));
    builder
        .primary_between("all".into(), random.below(2) as u32..=[3, 100, 100][random.below(3)])
        .unwrap();
    for (point, &has_words) in has_words.iter().enumerate() {
        let bounds = if has_words { 1..=1 } else { 0..=2 };
        builder.primary_between(format!("point{point}"), bounds).unwrap();
    }
    let mut links = Vec::new();
    for (link, &[from, to]) in ends.iter().enumerate() {
        builder.primary(format!("link{link}")).unwrap();
        builder.secondary(format!("letter{link}")).unwrap();
        let own =
            |of| vec![(format!("link{link}"), None), (format!("letter{link}"), Some(Colour(of)))];
        let counted = (0..points).filter(|&at| !has_words[at] && [from, to].contains(&at));
        let counted = counted.map(|at| format!("point{at}")).chain(["all".into()]);
        let present = own(1).into_iter().chain(counted.map(|item| (item, None)));
        links.push((builder.coloured_option((), present).unwrap(), [from, to]));
        if random.below(20) > 0 {
            builder.coloured_option((), own(0)).unwrap();
        }
    }
    for point in (0..points).filter(|&point| has_words[point]) {
        let own = Vec::from_iter((0..ends.len()).filter(|&link| ends[link].contains(&point)));
        for word in
            (0..1u32 << own.len()).filter(|word| word.count_ones() < 4 && random.below(9) > 0)
        {
            let letter = |(at, link)| (format!("letter{link}"), Some(Colour(word >> at & 1)));
            let letters = own.iter().enumerate().map(letter);
            builder.coloured_option((), letters.chain([(format!("point{point}"), None)])).unwrap();
        }
    }
    (builder, links)
}

/// The number of connected sets that the links form, and whether they close a loop.
fn shape_of(links: &[Link], taken: &[OptionId]) -> (usize, bool) {
    let (mut sets, mut has_loop) = (Vec::<Vec<usize>>::new(), false);
    for (_, ends) in links.iter().filter(|link| taken.contains(&link.0)) {
        let met = sets.extract_if(.., |set| ends.iter().any(|end| set.contains(end)));
        let met = Vec::from_iter(met);
        has_loop |=
            ends[0] == ends[1] || met.iter().any(|set| ends.iter().all(|end| set.contains(end)));
        sets.push([&met.concat()[..], ends].concat());
    }
    (sets.len(), has_loop)
}

#[test]
fn a_sweep_keeps_connected_sets_and_forests() {
    let (random, mut narrowed) = (&mut Random::new(1), 0);
    for case in 0..300 {
        let seed = random.word();
        let (mut builder, links) = random_lines(&mut Random::new(seed));
        let (is_connected, is_acyclic) = (case % 3 != 0, case % 3 != 1);
        if is_connected {
            let pairs =
                links.iter().flat_map(|first| links.iter().map(move |second| (first, second)));
            let edges = pairs.filter(|(a, b)| a.0 < b.0 && a.1.iter().any(|end| b.1.contains(end)));
            builder
                .require_connected(links.iter().map(|of| of.0), edges.map(|(a, b)| (a.0, b.0)))
                .unwrap();
        }
        if is_acyclic {
            builder.require_acyclic(links.iter().copied()).unwrap();
        }
        let (problem, plain) = (builder.build(), random_lines(&mut Random::new(seed)).0.build());
        let mut clues = || Vec::from_iter(problem.options().filter(|_| random.below(40) == 0));
        let (required, forbidden) = (clues(), clues());
        let all = Vec::from_iter(plain.solutions().map(|solution| {
            Vec::from_iter(
                solution.options().iter().map(|of| problem.options().nth(of.index()).unwrap()),
            )
        }));
        let expected = Vec::from_iter(all.iter().filter(|taken| {
            let (sets, has_loop) = shape_of(&links, taken);
            let has_shape = (!is_connected || sets <= 1) && !(is_acyclic && has_loop);
            has_shape
                && required.iter().all(|option| taken.contains(option))
                && !forbidden.iter().any(|option| taken.contains(option))
        }));
        narrowed += usize::from((2..all.len()).contains(&expected.len()));
        let count = |is_counted: &dyn Fn(&[OptionId]) -> bool| {
            Count::from(expected.iter().filter(|taken| is_counted(taken)).count() as u64)
        };
        let present = Vec::from_iter(links.iter().map(|link| link.0));
        let size = |taken: &[OptionId]| taken.iter().filter(|of| present.contains(of)).count();
        let auto = Setup { engine: Engine::Auto, threads: 1, tuning: Tuning::default() };
        for setup in sweep_setups().into_iter().chain([auto]) {
            let search =
                || setup.search(&problem).require(required.clone()).forbid(forbidden.clone());
            assert_eq!(search().count().unwrap(), count(&|_| true), "{case}");
            let mut workload = search().workload(Goal::Count, Shard::WHOLE).unwrap();
            while !workload.is_finished() {
                search().advance(&mut workload, std::time::Duration::ZERO).unwrap();
            }
            assert_eq!(workload.result(), Some(vec![count(&|_| true)]), "{case}");
            assert!(!plain.search().owns(&workload));
            let term = |of| crate::Term { weight: 1, degree: present.contains(&of).into() };
            let mut sizes = Vec::from_iter((0..=links.len()).map(|k| count(&|of| size(of) == k)));
            while sizes.pop_if(|last| last.is_zero()).is_some() {}
            assert_eq!(search().weighted_polynomial(term).unwrap(), sizes, "{case}");
            let uses = problem.options().map(|option| count(&|taken| taken.contains(&option)));
            assert_eq!(search().frequencies().unwrap().of_options, Vec::from_iter(uses), "{case}");
            for drawn in search().sample(3, seed).unwrap() {
                assert!(expected.contains(&&drawn.options().to_vec()), "{case}");
            }
            let best = search().objective(Objective::Most(present.clone())).cheapest().unwrap();
            let most = expected.iter().map(|taken| size(taken)).max();
            assert_eq!(best.map(|best| size(best.options())), most, "{case}");
        }
    }
    assert!(narrowed > 80, "the graphs have ruled out some solutions in only {narrowed} cases");
}
