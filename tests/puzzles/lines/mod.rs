//! Random puzzles with links, clues, patterns, areas, seeds and sides, against a checker that was
//! written from the manual and knows only Euclidean coordinates.

mod case;
mod conditions;
mod geometry;
mod links;
mod mistakes;
mod pattern;
mod pieces;
mod rare;
mod rules;
mod scopes;
mod symmetry;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use dlx::{Count, Engine, Limits, SearchError, Stats, Uniqueness};
use dlx_puzzles::{Cell, Placed, Puzzle, Role, Run};

use crate::lattices::space::At;
use crate::lattices::{seeds, sorted};
use case::{Case, Given, Solution};

#[rustfmt::skip]
const LINKS: [&str; 15] = [
    "cells of square", "cells of hex", "cells of box", "corners of square", "corners of hex",
    "corners of triangle", "cross = true", "cross = false", "double link", "diagonal", "connected links",
    "ride", "pieces beside links", "ends", "picture of degrees",
];

#[rustfmt::skip]
const OTHERS: &[&str] = &[
    "cells of square, wrapped", "cells of hex, wrapped", "cells of triangle", "cells of triangle, wrapped",
    "corners of square, wrapped", "corners of hex, wrapped", "corners of triangle, wrapped", "acyclic",
    "several lines", "negative cell", "block", "fill", "walls", "givens", "marks", "dominate", "quota",
    "sides on square", "sides on hex", "sides on triangle", "mates", "rim", "seeds of polyominoes",
    "seeds of rectangles", "seeds of domino", "sizes of polyominoes", "sizes of rectangles",
    "symmetric on square", "symmetric on hex", "symmetric on triangle", "cells by over", "cells by areas",
    "cells by cells", "cells by corners", "cells by margins", "cells by names", "links by over",
    "links by cells", "links by corners", "links by margins", "self", "arrow", "sides", "line", "until",
    "border", "form one", "form list", "form table", "form clue", "form label", "form of clue", "key count",
    "key count is name", "key sum", "key maxima", "key consecutive", "key match", "key avoid", "key rim",
    "key runs", "key connected", "key distinct", "key increasing", "key product", "shared seeds",
];

/// A solution as the library shows it, which is without marks.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Shown {
    links: Vec<[At; 2]>,
    /// The name, the cells and the sides of each piece and of each cell on a line.
    parts: Vec<(String, Vec<At>, String)>,
}

fn at(cell: Cell) -> At {
    [cell.row(), cell.column(), cell.layer()].map(|axis| axis as i32)
}

fn limits() -> Limits {
    Limits::default().threads(1)
}

impl Case {
    fn outline(&self, solution: &Solution) -> Shown {
        let mut parts = Vec::from_iter(solution.pieces.iter().map(|piece| {
            let cells = piece.cells.iter().map(|of| of.0).collect();
            (self.kinds[piece.kind].name.to_string(), cells, String::from_iter(&piece.sides))
        }));
        for (&at, cover) in &solution.covers {
            if self.kinds.iter().all(|kind| kind.name != cover.kind) {
                parts.push((cover.name.into(), vec![at], String::new()));
            }
        }
        Shown { links: solution.links.clone(), parts: sorted(parts) }
    }

    fn expected(&self) -> Vec<Shown> {
        sorted(self.solutions.iter().map(|solution| self.outline(solution)))
    }

    fn shown(&self, puzzle: &Puzzle, found: &dlx::Solution<Option<Placed>>) -> Shown {
        let parts = Vec::from_iter(found.payloads().flatten().copied());
        let assembled = puzzle.assemble(&parts);
        let (puzzle, parts) =
            assembled.as_ref().map_or((puzzle, &parts), |whole| (&whole.0, &whole.1));
        let mut shown = Shown::default();
        for &part in parts {
            if let Some([a, b]) = puzzle.link(part).map(|link| link.ends.map(at)) {
                shown.links.push([a.min(b), a.max(b)]);
                continue;
            }
            let name = puzzle.names().nth(part.kind()).unwrap();
            let is_piece = self.kinds.iter().any(|kind| kind.name == name);
            assert_eq!(puzzle.role(part), if is_piece { Role::Piece } else { Role::Line });
            shown.parts.push((
                name.into(),
                sorted(puzzle.cells(part).map(at)),
                puzzle.sides(part).collect(),
            ));
        }
        Shown { links: sorted(shown.links), parts: sorted(shown.parts) }
    }

    fn listed(&self, puzzle: &Puzzle) -> Vec<Shown> {
        sorted(
            puzzle
                .problem()
                .unwrap()
                .solutions()
                .take(9999)
                .map(|found| self.shown(puzzle, &found)),
        )
    }

    fn assert_solved_by(&self, puzzle: &Puzzle, what: &str) {
        let (found, expected) = (self.listed(puzzle), self.expected());
        let extra = found.iter().find(|one| !expected.contains(one));
        let missing = expected.iter().find(|one| !found.contains(one));
        let counts = (found.len(), expected.len());
        assert!(found == expected, "{what}: {counts:?}\nextra: {extra:?}\nmissing: {missing:?}");
    }
}

/// Checks the cases of one series of seeds. It goes on after a failure, since the shortest of the
/// files that fail is the easiest to understand.
fn for_each_case(series: u64, usual: u64, mut check: impl FnMut(&Case, &Puzzle)) {
    let (mut checked, mut failed) = (0, Vec::new());
    for seed in seeds(usual).map(|seed| series << 32 | seed) {
        let Some(case) = Case::draw(seed) else { continue };
        let text = case.text();
        let outcome = catch_unwind(AssertUnwindSafe(|| match Puzzle::read(&text) {
            Ok(puzzle) => check(&case, &puzzle),
            Err(error) => assert!(
                case.is_seed_in_doubt && error.message().contains("no single centre"),
                "{error}"
            ),
        }));
        if outcome.is_err() {
            eprintln!("seed {seed}:\n{text}");
            failed.push((text.len(), seed));
        }
        checked += 1;
    }
    eprintln!("{checked} cases");
    assert!(failed.is_empty(), "lengths and seeds: {:?}", sorted(failed));
}

/// How many cases had each feature.
#[derive(Debug, Default)]
struct Reached(BTreeMap<String, usize>);

impl Reached {
    fn note(&mut self, case: &Case) {
        case.features.iter().for_each(|feature| *self.0.entry(feature.clone()).or_default() += 1);
    }

    fn assert_all(&self, least: usize, features: &[&str]) {
        let rare = Vec::from_iter(features.iter().filter(|&&word| self.0.get(word) < Some(&least)));
        assert!(rare.is_empty(), "{rare:?} in {self:?}");
    }
}

#[test]
fn files_have_the_solutions_that_the_manual_says() {
    let (mut reached, mut unsolvable) = (Reached::default(), 0);
    for_each_case(0, 2500, |case, puzzle| {
        case.assert_solved_by(puzzle, "file");
        assert!(case.solutions.is_empty() || puzzle.obstacle().is_none(), "obstacle");
        if case
            .network
            .as_ref()
            .is_some_and(|network| network.could_cross && !network.is_ambiguous())
        {
            let error =
                Puzzle::read(&case.text().replace("cross = ", "# ")).expect_err("no `cross`");
            assert!(error.message().contains("cross"), "{error}");
        }
        unsolvable += usize::from(case.solutions.is_empty());
        if case.solutions.len() > 1 {
            reached.note(case);
        }
    });
    reached.assert_all(2, &[&LINKS, OTHERS].concat());
    assert!(unsolvable > 50, "{unsolvable}");
}

#[test]
fn puzzles_built_in_rust_have_the_solutions_of_their_files() {
    let mut reached = Reached::default();
    for_each_case(4, 600, |case, _| {
        case.assert_solved_by(case.built.as_ref().unwrap(), "built");
        if !case.solutions.is_empty() {
            reached.note(case);
        }
    });
    let others = [
        "mates",
        "rim",
        "seeds of polyominoes",
        "cells by corners",
        "cells by margins",
        "cells by names",
    ];
    reached.assert_all(1, &[&LINKS[..], &others].concat());
}

#[test]
fn every_question_agrees_with_the_solutions() {
    let (mut exported, mut priced, mut too_large) = (0, 0, 0);
    for_each_case(1, 500, |case, puzzle| {
        let (problem, expected) = (puzzle.problem().unwrap(), case.expected());
        let (search, total) = (|| problem.search().threads(1), Count::from(expected.len() as u64));
        let mut export = Vec::new();
        let is_plain = dlx::text::write(&problem, &mut export).is_ok();
        if is_plain {
            let copy = dlx::text::read(str::from_utf8(&export).unwrap()).unwrap();
            assert_eq!(copy.problem().count(), total, "export");
            exported += 1;
        }
        for engine in [Engine::Auto, Engine::Links, Engine::Bitset, Engine::Sweep] {
            let limits =
                if engine == Engine::Sweep { limits().node_limit(200_000) } else { limits() };
            match search().limits(limits).engine(engine).count() {
                // A few models are too wide for the sweep to count soon, or too large for bit sets.
                Err(SearchError::Stopped { .. }) if engine == Engine::Sweep => too_large += 1,
                Err(SearchError::Unsupported(_))
                    if engine == Engine::Bitset && problem.options().len() > 10_000 =>
                {
                    too_large += 1
                }
                Err(SearchError::Unsupported(_)) if engine != Engine::Auto && !is_plain => {}
                count => assert_eq!(count, Ok(total.clone()), "{engine:?}"),
            }
        }
        let cost = |of: &Solution| of.pieces.iter().map(|piece| case.kinds[piece.kind].cost).sum();
        let least: Option<u64> = case.solutions.iter().map(cost).min();
        priced += usize::from(least > Some(0));
        for engine in [Engine::Auto, Engine::Learn] {
            assert_eq!(search().engine(engine).uniqueness(), Ok(Uniqueness::of(expected.len())));
            let cheapest = search().engine(engine).cheapest().unwrap();
            assert_eq!(cheapest.map(|best| best.cost() as u64), least, "cheapest");
        }
        let drawn = [search().random(3, 1).unwrap(), search().sample(3, 1).unwrap()].concat();
        assert_eq!(drawn.len(), expected.len().min(3) + 3 * expected.len().min(1), "drawn");
        assert!(drawn.iter().all(|one| expected.contains(&case.shown(puzzle, one))), "drawn");

        let (frequencies, forced) = (search().frequencies().unwrap(), search().forced().unwrap());
        assert_eq!(forced.is_some(), !expected.is_empty(), "forced");
        let mut links = Vec::new();
        for (option, times) in problem.options().zip(&frequencies.of_options) {
            assert!(
                forced.iter().all(|of| of.always.contains(&option) == (*times == total)),
                "always"
            );
            assert!(forced.iter().all(|of| of.never.contains(&option) == (*times == 0)), "never");
            if let Some(link) = problem.payload(option).and_then(|part| puzzle.link(part)) {
                links.extend(vec![sorted(link.ends.map(at)); times.to_string().parse().unwrap()]);
            }
        }
        assert!(
            sorted(links) == sorted(expected.iter().flat_map(|of| &of.links).map(Vec::from)),
            "frequencies"
        );
    });
    assert!(exported > 100 + 10 * too_large && priced > 20, "{exported} {priced} {too_large}");
}

#[test]
fn there_is_a_reason_exactly_if_there_is_no_solution() {
    let (mut of_givens, mut of_rules) = (0, 0);
    for_each_case(5, 700, |case, puzzle| {
        let reason = puzzle
            .why(Engine::Auto, &mut Run::new(&limits(), &mut Stats::default()), drop)
            .unwrap();
        assert_eq!(reason.is_some(), case.solutions.is_empty(), "{reason:?}");
        let Some(reason) = reason else { return };
        if case.lawful.is_empty() {
            of_rules += 1;
            return;
        }
        let is_named = |&&(at, given): &&Given| {
            reason.contains(&match (given, case::cell(at)) {
                ("+", cell) => format!("cell {cell} is covered"),
                ("-", cell) => format!("cell {cell} is empty"),
                (name, cell) => format!("{name} on {cell}"),
            })
        };
        let named = Vec::from_iter(case.givens.iter().filter(is_named));
        assert!(!named.is_empty(), "{reason:?}");
        for left_out in named.iter().map(Some).chain([None]) {
            let kept = || named.iter().filter(|&given| Some(given) != left_out);
            let can_hold = case.lawful.iter().any(|one| kept().all(|&&given| one.fits(given)));
            assert_eq!(can_hold, left_out.is_some(), "{reason:?}");
        }
        of_givens += 1;
    });
    assert!(of_givens > 3 && of_rules > 20, "{of_givens} {of_rules}");
}

#[test]
fn generated_givens_leave_one_of_the_solutions() {
    let mut with_links = 0;
    for_each_case(3, 400, |case, puzzle| {
        let generated = match puzzle.generate(1, &limits()) {
            Ok(generated) => generated,
            Err(error) => {
                let kinds =
                    |of: &Solution| Vec::from_iter(of.covers.iter().map(|(&at, on)| (at, on.kind)));
                let different = BTreeSet::from_iter(case.solutions.iter().map(kinds)).len();
                return assert!(different < case.solutions.len(), "{error}");
            }
        };
        assert_eq!(generated.is_some(), !case.solutions.is_empty(), "generated");
        let Some(generated) = generated else { return };
        let (left, written) = (case.listed(&generated), generated.write_givens(&case.text()));
        assert!(
            left.len() == 1 && case.expected().contains(&left[0]),
            "{} left\n{written}",
            left.len()
        );
        assert_eq!(case.listed(&Puzzle::read(&written).unwrap()), left, "{written}");
        with_links += usize::from(case.network.is_some() && case.solutions.len() > 1);
    });
    assert!(with_links > 10, "{with_links}");
}

#[test]
fn until_does_not_stop_a_leap_that_a_ride_makes_too() {
    let file = "version = 1\nboard = '1x2'\n[[piece]]\nname = 'S'\ncount = 'any'\n\
                [[rule]]\naround = '1 .'\nuntil = 'S'\n";
    for (moves, solutions) in [("rook", 0), ("king", 1), ("rook+king", 1)] {
        let puzzle = Puzzle::read(&format!("{file}moves = '{moves}'")).unwrap();
        assert_eq!(puzzle.problem().unwrap().search().count().unwrap(), solutions, "{moves}");
    }
}
