//! Counts and listings up to symmetry against orbits that are found by trying every motion.

use super::*;

type Motion = Vec<usize>;

fn moved(pieces: &Arrangement, motion: &Motion) -> Arrangement {
    let cells = |cells: &[(usize, char)]| sorted(cells.iter().map(|at| (motion[at.0], at.1)));
    sorted(pieces.iter().map(|piece| (piece.0, cells(&piece.1))))
}

fn unmarked(pieces: &[Outline]) -> Arrangement {
    let piece = |(kind, cells): &Outline| (*kind, cells.iter().map(|&at| (at, '.')).collect());
    pieces.iter().map(piece).collect()
}

#[test]
fn classes_are_the_orbits_of_every_motion_that_keeps_the_solutions() {
    let (mut reduced, mut searched) = (0, 0);
    for seed in (3 << 32..).take(cases(600) as usize) {
        let (case, lawful) = Draw::case(seed, seed % 3 > 0);
        let (text, solutions) = (case.text(), sorted(case.solutions(&lawful, &case.givens)));
        let mut group = case.grid.free_symmetries();
        group.retain(|by| {
            solutions.iter().all(|one| solutions.binary_search(&moved(one, by)).is_ok())
        });

        let puzzle = resolved(&read(&text));
        let (problem, mut stats) = (puzzle.problem().unwrap(), Stats::default());
        let found = puzzle.symmetry_group(
            &problem,
            true,
            &mut dlx_puzzles::Run::new(&Limits::default().threads(1), &mut stats),
        );
        let found = found.expect(&text);
        assert_eq!(found.order, group.len() as u64, "{text}");
        let count = problem.search().threads(1).symmetries(found.generators.clone()).count();
        assert_eq!(count, Ok((solutions.len() as u64).into()), "{text}");

        let search = || problem.search().threads(1).symmetries(found.generators.clone());
        let listing = search().up_to_symmetry().solutions();
        let listed = listing.map(|one| unmarked(&case.shown(&puzzle, &one.expect(&text))));
        let listed = Vec::from_iter(listed);
        let least = |one| group.iter().map(|motion| outlines(&moved(one, motion))).min();
        let is_first = |one: &&Arrangement| group.iter().all(|by| moved(one, by) >= **one);
        let classes = sorted(solutions.iter().filter(is_first).map(least));
        assert_eq!(sorted(listed.iter().map(least)), classes, "{text}");
        assert_eq!(search().up_to_symmetry().count(), Ok((classes.len() as u64).into()), "{text}");

        let is_reduced = !case.rules.is_empty() && classes.len() < solutions.len();
        reduced += u32::from(is_reduced);
        searched += u32::from(is_reduced && !stats.methods().is_empty());
    }
    assert!(reduced > 60 && searched > 30, "{reduced} {searched}");
}
