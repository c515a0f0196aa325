//! The count `max`, against the naive tiler's tilings with any number of copies.

use dlx::{Engine, Limits, Stats};
use dlx_puzzles::{Error, Run};

use super::*;

#[test]
fn the_most_copies_are_those_of_the_fullest_tilings() {
    let (mut runner, mut solvable, mut sums) = (TestRunner::new(seeded(0)), 0, 0);
    for round in 0..300 {
        let mut case = cases().new_tree(&mut runner).unwrap().current();
        let maximised = case.shapes.len().min(1 + round % 2);
        case.shapes[..maximised].iter_mut().for_each(|shape| (shape.1, shape.2) = (0, u32::MAX));
        let stocks = Case { shapes: case.shapes[..maximised].to_vec(), ..case.clone() }.stocks();
        let is_counted =
            |cells: &&Cells| stocks.iter().any(|stock| stock.0.contains(&at_origin(cells)));
        let copies = |tiling: &Tiling| tiling.iter().filter(is_counted).count();
        let all = case.naive();
        let most = all.iter().map(copies).max();
        let fullest: BTreeSet<_> =
            all.iter().filter(|&one| Some(copies(one)) == most).cloned().collect();

        let (puzzle, mut reports) = (case.puzzle_with_max(maximised), Vec::new());
        assert_eq!(puzzle.problem().err(), Some(Error::Unresolved));
        let report = |pieces: &[Placed], bound| {
            reports.push((tiling(&puzzle, pieces.iter().copied()), bound))
        };
        let (fixed, best) = puzzle
            .resolve(Engine::Auto, &mut Run::new(&Limits::default(), &mut Stats::default()), report)
            .unwrap();
        assert!(puzzle.has_max() && !fixed.has_max());
        assert_eq!(best.as_ref().map(|best| best.0), most, "{case:?}");
        assert!(best.is_none_or(|best| fullest.contains(&tiling(&fixed, best.1.into_iter()))));
        assert!(
            reports.iter().all(|(one, bound)| all.contains(one) && Some(*bound) >= most),
            "{case:?}"
        );
        assert_eq!(reports.last().map(|(one, bound)| (copies(one), *bound)), most.zip(most));

        let problem = fixed.problem().unwrap();
        let found =
            problem.solutions().map(|found| tiling(&fixed, found.payloads().flatten().copied()));
        assert_eq!(found.collect::<BTreeSet<_>>(), fullest, "{case:?}");
        let count = problem.search().symmetries(fixed.symmetries(&problem)).count();
        assert_eq!(count.unwrap(), fullest.len() as u64, "{case:?}");
        assert!(fixed.obstacle().is_none() || most.is_none(), "{case:?}");
        solvable += usize::from(most > Some(0));
        sums += usize::from(most > Some(0) && stocks.len() > 1);
    }
    assert!(solvable > 80 && sums > 20, "{solvable} {sums}");
}

#[test]
fn max_is_read_from_files_and_reached_in_blocks() {
    let most = |board: &str, piece: &str| {
        let puzzle = Puzzle::read(&format!("version = 1\nboard = '{board}'\n[[piece]]\n{piece}"));
        let resolved = puzzle.unwrap().resolve(
            Engine::Auto,
            &mut Run::new(&Limits::default(), &mut Stats::default()),
            |_, _| {},
        );
        resolved.unwrap().1.unwrap().0
    };
    assert_eq!(most("6", "shape = 'T4:max'"), 8);
    assert_eq!(most("5", "moves = 'king'\ncount = 'MAX'"), 9);
    assert_eq!(most("40", "shape = 'L3'\ncount = 'max'"), 533);
    assert_eq!(most("25", "shape = ['L3', 'domino']\ncount = 'max'"), 312);
}
