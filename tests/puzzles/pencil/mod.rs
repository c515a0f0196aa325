//! Random files with rules, marks and sizes against a checker that was written from the manual.

mod builder;
mod case;
mod draw;
mod file;
mod generating;
mod grid;
mod symmetry;

use std::collections::{BTreeMap, BTreeSet};

use dlx::{Count, Engine, Limits, SearchError, Solution, Stats, Uniqueness};
use dlx_puzzles::{Placed, Puzzle, Run};

use case::{Arrangement, Case};
use draw::Draw;
use grid::Over;

/// A piece as the library shows it: a kind and cells, without marks.
type Outline = (usize, Vec<usize>);

fn read(text: &str) -> Puzzle {
    Puzzle::read(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The puzzle with a number in place of each `max`.
fn resolved(puzzle: &Puzzle) -> Puzzle {
    puzzle.with_most_copies(&Limits::default().threads(1)).unwrap()
}

fn sorted<T: Ord>(elements: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut elements = Vec::from_iter(elements);
    elements.sort();
    elements
}

fn outlines(pieces: &Arrangement) -> Vec<Outline> {
    sorted(pieces.iter().map(|(kind, cells)| (*kind, cells.iter().map(|at| at.0).collect())))
}

impl Case {
    fn outline(&self, puzzle: &Puzzle, piece: Placed) -> Outline {
        let points = puzzle.cells(piece).map(|at| [at.layer(), at.row(), at.column()]);
        (piece.kind(), sorted(points.map(|at| self.grid.cell(at.map(|n| n as i32)).unwrap())))
    }

    fn shown(&self, puzzle: &Puzzle, solution: &Solution<Option<Placed>>) -> Vec<Outline> {
        sorted(solution.payloads().flatten().map(|&piece| self.outline(puzzle, piece)))
    }

    fn listed(&self, puzzle: &Puzzle) -> Vec<Vec<Outline>> {
        let puzzle = resolved(puzzle);
        sorted(puzzle.problem().unwrap().solutions().map(|found| self.shown(&puzzle, &found)))
    }

    fn has_key(&self, key: &str) -> bool {
        let conditions = self.rules.iter().flat_map(|rule| &rule.conditions);
        conditions.flat_map(|condition| condition.1.iter().flatten()).any(|test| test.key() == key)
    }

    fn features(&self) -> BTreeSet<String> {
        let mut features = BTreeSet::new();
        for rule in &self.rules {
            features.extend(rule.over.iter().map(|over| match over {
                Over::Word(word) => word.to_string(),
                other => format!("{other:?}").split('(').next().unwrap().into(),
            }));
            features.extend(rule.of.iter().flatten().map(|word| format!("of {word}")));
            features.extend(rule.quota.map(|_| "quota".into()));
            for (form, tests) in &rule.conditions {
                features.insert(format!("{form:?}"));
                features.extend(tests.iter().flatten().map(|test| test.key().into()));
            }
        }
        let text = self.text();
        features.extend(WORDS.into_iter().filter(|word| text.contains(word)).map(String::from));
        features
    }
}

#[rustfmt::skip]
const WORDS: [&str; 12] = [
    "rectangles", "polyominoes", "within", "'max'", "givens", "optional", "dominate = true",
    "marks = '", "marks = \"", "sizes", "may_attack", "turns",
];

#[test]
fn files_have_the_solutions_that_the_manual_says() {
    let (mut reached, mut unsolvable) = (BTreeMap::<_, u32>::new(), 0);
    for seed in 0..cases(1000) {
        let (case, lawful) = Draw::case(seed, false);
        let (text, solutions) = (case.text(), case.solutions(&lawful, &case.givens));
        let (puzzle, expected) = (read(&text), sorted(solutions.iter().map(outlines)));
        let found = case.listed(&puzzle);
        assert!(found == expected, "{} for {}\n{text}", found.len(), expected.len());
        if puzzle.has_runs() {
            let whole = resolved(&puzzle);
            let ordered = whole.problem_to_solve(&Limits::default()).unwrap();
            assert!(
                sorted(ordered.solutions().map(|of| case.shown(&whole, &of))) == expected,
                "{text}"
            );
        }
        assert!(puzzle.obstacle().is_none() || expected.is_empty(), "{text}");
        unsolvable += u32::from(expected.is_empty());
        for feature in case.features().into_iter().filter(|_| !expected.is_empty()) {
            *reached.entry(feature).or_default() += 1;
        }
    }
    #[rustfmt::skip]
    let others = [
        "Window", "Picture", "Cells", "Around", "One", "List", "Table", "quota", "of .", "of a", "of 0",
    ];
    for feature in [&draw::KEYS[..], &draw::GROUPS, &WORDS, &others].concat() {
        assert!(reached.get(feature) >= Some(&3), "{feature}: {reached:?}");
    }
    assert!(unsolvable > 20, "{unsolvable}");
}

/// `DLX_TEST_ROUNDS` multiplies the number of cases, for a longer hunt.
fn cases(usual: u64) -> u64 {
    usual * std::env::var("DLX_TEST_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

#[test]
fn every_question_agrees_with_the_solutions() {
    for seed in (1 << 32..).take(cases(250) as usize) {
        let (case, lawful) = Draw::case(seed, false);
        let (text, solutions) = (case.text(), case.solutions(&lawful, &case.givens));
        let (puzzle, expected) = (resolved(&read(&text)), sorted(solutions.iter().map(outlines)));
        let (problem, total) = (puzzle.problem().unwrap(), Count::from(expected.len() as u64));
        let search = || problem.search().threads(1);
        for engine in [Engine::Auto, Engine::Links, Engine::Bitset, Engine::Sweep] {
            match search().engine(engine).count() {
                Err(SearchError::Unsupported(_)) if engine != Engine::Auto => {
                    assert!(case.has_key("connected"), "{text}");
                }
                count => assert_eq!(count, Ok(total.clone()), "{engine:?}\n{text}"),
            }
        }
        let mut export = Vec::new();
        if dlx::text::write(&problem, &mut export).is_ok() {
            let copy = dlx::text::read(str::from_utf8(&export).unwrap()).expect(&text);
            assert_eq!(copy.problem().count(), total, "{text}");
        } else {
            assert!(case.has_key("connected"), "{text}");
        }
        let cost = |pieces: &Vec<Outline>| pieces.iter().map(|at| case.kinds[at.0].cost).sum();
        let costs: Vec<u64> = expected.iter().map(cost).collect();
        for engine in [Engine::Auto, Engine::Learn] {
            let uniqueness = search().engine(engine).uniqueness();
            assert_eq!(uniqueness, Ok(Uniqueness::of(expected.len())), "{text}");
            let cheapest = search().engine(engine).cheapest().unwrap();
            assert_eq!(
                cheapest.map(|best| best.cost() as u64).as_ref(),
                costs.iter().min(),
                "{text}"
            );
        }
        let (random, samples) = (search().random(3, seed), search().sample(3, seed));
        let drawn = [random.unwrap(), samples.unwrap()].concat();
        assert_eq!(drawn.len(), expected.len().min(3) + 3 * expected.len().min(1), "{text}");
        assert!(drawn.iter().all(|one| expected.contains(&case.shown(&puzzle, one))), "{text}");

        let (frequencies, forced) = (search().frequencies().unwrap(), search().forced().unwrap());
        assert_eq!(forced.is_some(), !expected.is_empty(), "{text}");
        let mut uses = BTreeMap::<_, u64>::new();
        for (option, times) in problem.options().zip(&frequencies.of_options) {
            if let Some(forced) = &forced {
                assert_eq!(forced.always.contains(&option), *times == total, "{text}");
                assert_eq!(forced.never.contains(&option), *times == 0, "{text}");
            }
            if let Some(piece) = problem.payload(option).filter(|_| *times != 0) {
                let times: u64 = times.to_string().parse().unwrap();
                *uses.entry(case.outline(&puzzle, piece)).or_default() += times;
            }
        }
        let mut expected_uses = BTreeMap::new();
        expected.concat().into_iter().for_each(|one| *expected_uses.entry(one).or_default() += 1);
        assert_eq!(uses, expected_uses, "{text}");
    }
}

#[test]
fn a_reason_names_givens_that_conflict_and_none_can_go() {
    let (mut of_givens, mut of_rules) = (0, 0);
    for seed in (2 << 32..).take(cases(500) as usize) {
        let (case, lawful) = Draw::case(seed, false);
        let (text, limits) = (case.text(), Limits::default().threads(1));
        let reason = resolved(&read(&text)).why(
            Engine::Auto,
            &mut Run::new(&limits, &mut Stats::default()),
            drop,
        );
        let reason = reason.expect(&text);
        assert_eq!(reason.is_some(), case.solutions(&lawful, &case.givens).is_empty(), "{text}");
        let Some(reason) = reason else { continue };
        if lawful.is_empty() {
            assert!(!reason.is_empty(), "{text}");
            of_rules += 1;
            continue;
        }
        let is_named = |&cell: &usize| {
            let (at, given) = (case.at(cell), case.givens[cell].as_deref());
            reason.contains(&match given.unwrap_or(".") {
                "+" => format!("cell {at} is covered"),
                "-" => format!("cell {at} is empty"),
                name => format!("{name} on {at}"),
            }) && given.is_some()
        };
        let named: Vec<_> = case.grid.cells().filter(is_named).collect();
        assert!(!named.is_empty(), "{reason:?}\n{text}");
        for left_out in named.iter().map(Some).chain([None]) {
            let is_kept = |cell| named.contains(&cell) && Some(&cell) != left_out;
            let given = |cell: usize| case.givens[cell].clone().filter(|_| is_kept(cell));
            let rest = case.solutions(&lawful, &case.grid.cells().map(given).collect());
            assert_eq!(rest.is_empty(), left_out.is_none(), "{reason:?}\n{text}");
        }
        of_givens += 1;
    }
    assert!(of_givens > 5 && of_rules > 5, "{of_givens} {of_rules}");
}
