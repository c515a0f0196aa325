//! The learner against a search that knows only the definition.

use std::sync::atomic::Ordering::Relaxed;

use super::*;
use crate::base::Random;
use crate::engine::{Finder, Meter, NO_CUTOFF, Progress};
use crate::instance::{Bounds, Entry, Graph, Member, PLAIN, Shape};

/// A set of options, one bit each.
type Set = u128;

fn holds(literal: Literal, set: Set) -> bool {
    (set >> literal.option() & 1 == 1) == literal.is_taken()
}

fn members(set: Set) -> impl Iterator<Item = u32> {
    (0..Set::BITS).filter(move |option| set >> option & 1 == 1)
}

/// Every solution in ascending order, by taking or leaving each option; `None` if that is slow.
fn brute_force(matrix: &Matrix) -> Option<Vec<Set>> {
    let columns = matrix.columns();
    let set_of = |column: &[Member]| column.iter().map(|member| 1 << member.option).sum();
    let sets: Vec<Set> = columns.iter().map(set_of).collect();
    let all: Set = matrix.options().map(|option| 1 << option).sum();
    let (mut solutions, mut stack) = (Vec::new(), vec![(0, all)]);
    for _ in 0..6000 {
        let Some((taken, open)) = stack.pop() else {
            solutions.sort();
            return Some(solutions);
        };
        let count = |item: u32, set: Set| (sets[item as usize] & set).count_ones();
        let needy = matrix.items().filter(|&item| count(item, taken) < matrix.bounds(item).least);
        let choices = match needy.min_by_key(|&item| count(item, open)) {
            Some(item) => sets[item as usize] & open,
            None if open == 0 => {
                solutions.push(taken);
                continue;
            }
            None => open,
        };
        let Some(option) = members(choices).next() else { continue };
        let mut left = open & !(1 << option);
        stack.push((taken, left));
        let entries = matrix.entries(option);
        for entry in entries
            .iter()
            .filter(|entry| count(entry.item, taken) + 1 >= matrix.bounds(entry.item).most)
        {
            let rivals = columns
                .get(entry.item)
                .iter()
                .filter(|other| other.colour == PLAIN || other.colour != entry.colour);
            rivals.for_each(|rival| left &= !(1 << rival.option));
        }
        if entries.iter().all(|entry| matrix.bounds(entry.item).most > 0) {
            stack.push((taken | 1 << option, left));
        }
    }
    None
}

/// A tiny matrix with any oddity, or a larger one that needs search. Most have planted solutions.
fn random_matrix(random: &mut Random) -> Matrix {
    let is_tiny = random.below(4) == 0;
    let (items, options) = if is_tiny {
        (random.below(6), random.below(9))
    } else {
        (18 + random.below(12), 50 + random.below(50))
    };
    let (has_bounds, colours) = (random.below(2) == 0, random.below(5));
    let mut matrix = Matrix::new();
    for _ in 0..items {
        let least = random.below(4) as u32;
        matrix.push_item(match random.below(6) {
            0 if has_bounds || is_tiny => {
                Bounds { least, most: least + [0, 0, 1, 2, 200][random.below(5)] }
            }
            1 | 2 if colours > 0 => Bounds::AT_MOST_ONCE,
            _ => Bounds::ONCE,
        });
    }
    let is_secondary = |item| matrix.bounds(item) == Bounds::AT_MOST_ONCE;
    let (parts, mut rows) = (if is_tiny { 3 } else { 6 }, Vec::new());
    for _ in 0..random.below(3) {
        let mut planted = vec![Vec::new(); parts];
        for item in matrix.items() {
            random.shuffle(&mut planted);
            let (uses, colour) = if is_secondary(item) {
                (random.below(3), 1)
            } else {
                (matrix.bounds(item).least as usize, PLAIN)
            };
            planted.iter_mut().take(uses).for_each(|row| row.push(Entry { item, colour }));
        }
        rows.extend(planted);
    }
    while rows.len() < options {
        let chosen: Vec<_> = matrix.items().filter(|_| random.below(parts) == 0).collect();
        let entry = |item| Entry {
            item,
            colour: if is_secondary(item) {
                [1, 2, PLAIN, u32::MAX][random.below(colours.max(1))]
            } else {
                PLAIN
            },
        };
        rows.push(chosen.into_iter().map(entry).collect());
    }
    random.shuffle(&mut rows);
    rows.into_iter().for_each(|row| _ = matrix.push_option(row));
    matrix
}

/// Chains of primary items that pass a state along and paint cells, as the lines of a nonogram do.
fn random_chains(random: &mut Random) -> Matrix {
    let mut matrix = Matrix::new();
    let cells: Vec<_> = (0..7).map(|_| matrix.push_item(Bounds::AT_MOST_ONCE)).collect();
    for _ in 0..3 {
        let states: Vec<_> = (0..4).map(|_| matrix.push_item(Bounds::AT_MOST_ONCE)).collect();
        let (own, sparsity) = (cells[random.below(2)], 3 + random.below(4));
        for step in 0..3 {
            let item = matrix.push_item(Bounds::ONCE);
            for _ in 0..4 + random.below(6) {
                let colours = [1, 2, 1 + random.below(3) as u32, random.below(3) as u32];
                let (before, after) = (colours[random.below(2)], colours[random.below(3)]);
                let mut row = vec![Entry::plain(item)];
                row.extend(
                    [(step, before), (step + 1, after)]
                        .map(|(at, colour)| Entry { item: states[at], colour }),
                );
                for &item in &cells {
                    // Whatever the middle state is, one of two steps paints the chain's own cell.
                    let is_due = (step, after) == (0, 1) || step == 1 && before != 1;
                    if if item == own { is_due } else { random.below(sparsity) == 0 } {
                        row.push(Entry { item, colour: colours[random.below(4)] });
                    }
                }
                matrix.push_option(row);
            }
        }
    }
    matrix
}

/// Calls `check` with random matrices, their solutions, and a new learner for each.
fn for_cases(
    seed: u64,
    count: usize,
    mut check: impl FnMut(&Matrix, &[Set], Learner, &mut Random),
) {
    let random = &mut Random::new(seed);
    for case in 0..count {
        let matrix = if case % 5 == 4 { random_chains(random) } else { random_matrix(random) };
        if let Some(solutions) = brute_force(&matrix) {
            let tuning = Tuning { eager: case % 4 > 0, ..Tuning::default() };
            check(&matrix, &solutions, Learner::new(&matrix, 1 << 30, tuning), random);
        }
    }
}

fn eager_learner(matrix: &Matrix) -> Learner {
    Learner::new(matrix, 1 << 30, Tuning { eager: true, ..Tuning::default() })
}

fn meter(nodes: u64, work: u64) -> Meter {
    Meter { pause_at_nodes: nodes, pause_at_work: work, ..Meter::default() }
}

/// Whether a literal of any variable is true in a solution. The selector is.
fn values_in(
    matrix: &Matrix,
    encoding: &Encoding,
    solution: Set,
) -> impl Fn(Literal) -> bool + use<> {
    let mut values: Vec<_> =
        matrix.options().map(|option| holds(Literal::taken(option), solution)).collect();
    values.resize(encoding.variables, false);
    values.push(true);
    for [option, other] in &encoding.clashes {
        if other.variable() >= matrix.option_count() && !other.is_taken() {
            values[other.variable()] |= values[option.variable()];
        }
    }
    move |literal| values[literal.variable()] == literal.is_taken()
}

/// Lists the solutions, which must be those of `allowed` that meet the assumptions, and checks each
/// learned clause against all that it must keep.
fn expect(
    matrix: &Matrix,
    learner: &mut Learner,
    allowed: &[Set],
    mut advance: impl FnMut(&mut Learner) -> Progress,
) {
    let is_assumed = |&set: &Set| learner.assumptions.iter().all(|&literal| holds(literal, set));
    let mut left: Vec<_> = allowed.iter().copied().filter(is_assumed).collect();
    let encoding = Encoding::new(matrix, &mut matrix.columns());
    let models: Vec<_> =
        allowed.iter().map(|&set| (set, values_in(matrix, &encoding, set))).collect();
    loop {
        let progress = advance(learner);
        for clause in learner.log.drain(..) {
            let is_selected = clause.contains(&!learner.selector);
            for (set, is_true) in &models {
                let is_kept = clause.iter().any(|&literal| is_true(literal));
                assert!(is_kept || is_selected && left.binary_search(set).is_err(), "{clause:?}");
            }
        }
        match progress {
            Progress::Solution(options) => {
                let set: Set = options.iter().map(|option| 1 << option).sum();
                left.remove(left.binary_search(&set).expect("a wrong or repeated solution"));
            }
            Progress::Paused => {}
            Progress::Exhausted => return assert_eq!(left, []),
            Progress::GaveUp => panic!("there was enough memory"),
        }
    }
}

fn advance(learner: &mut Learner) -> Progress {
    learner.advance(&mut meter(u64::MAX, u64::MAX), NO_CUTOFF)
}

fn random_literals(matrix: &Matrix, random: &mut Random, most: usize) -> Vec<Literal> {
    let count = if matrix.option_count() == 0 { 0 } else { random.below(most + 1) };
    (0..count)
        .map(|_| Literal::new(random.below(matrix.option_count()), random.below(4) == 0))
        .collect()
}

#[test]
fn it_lists_the_solutions_and_learns_only_what_is_true() {
    let mut reached = [0; 7];
    for_cases(1, 600, |matrix, solutions, mut learner, _| {
        expect(matrix, &mut learner, solutions, advance);
        let Schedule { conflicts, restarts, switches, rephasings, deletions, .. } =
            learner.schedule;
        let timers = [restarts, switches, rephasings, deletions].map(|timer| timer.rounds > 2);
        let sizes = [conflicts > 50, solutions.is_empty() && conflicts > 10, solutions.len() > 10];
        reached
            .iter_mut()
            .zip(timers.into_iter().chain(sizes))
            .for_each(|(count, is)| *count += u32::from(is));
    });
    assert!(reached.iter().all(|&count| count >= 10), "{reached:?}");
}

#[test]
fn assumptions_change_and_the_failed_ones_have_no_solution() {
    let mut proper_subsets = 0;
    for_cases(2, 120, |matrix, solutions, mut learner, random| {
        for _ in 0..8 {
            let assumptions = random_literals(matrix, random, 8);
            learner.assume(&assumptions);
            if random.below(3) == 0 {
                // The next assumptions then meet a search that was left at any point.
                (0..random.below(9))
                    .for_each(|_| _ = learner.advance(&mut meter(2, 3000), NO_CUTOFF));
                learner.log.clear();
                continue;
            }
            expect(matrix, &mut learner, solutions, advance);
            let is_met = |literals: &[Literal]| {
                solutions.iter().any(|&set| literals.iter().all(|&literal| holds(literal, set)))
            };
            if !is_met(&assumptions) {
                let failed = &learner.failed_assumptions;
                assert!(
                    !is_met(failed) && failed.iter().all(|literal| assumptions.contains(literal))
                );
                proper_subsets += u32::from((1..assumptions.len()).contains(&failed.len()));
            }
        }
    });
    assert!(proper_subsets > 50, "{proper_subsets}");
}

#[test]
fn a_falling_cutoff_leads_to_the_optimum_and_a_fixed_one_to_all_below_it() {
    for_cases(3, 200, |matrix, solutions, learner, random| {
        let (scale, shift) = ([1, 1 << 59][random.below(2)], [0, 3, 20][random.below(3)]);
        let costs: Vec<_> =
            matrix.options().map(|_| (random.below(20) as i128 - shift) * scale).collect();
        let cost = |set: Set| members(set).map(|option| costs[option as usize]).sum::<i128>();
        let mut learner = learner.with_costs(&costs);
        if !solutions.is_empty() {
            let cutoff = cost(solutions[random.below(solutions.len())]);
            let cheap: Vec<_> =
                solutions.iter().copied().filter(|&set| cost(set) <= cutoff).collect();
            let mut learner = eager_learner(matrix).with_costs(&costs);
            for most in [4, 0] {
                learner.assume(&random_literals(matrix, random, most));
                expect(matrix, &mut learner, &cheap, |learner| {
                    learner.advance(&mut meter(9, 0), cutoff)
                });
            }
        }
        let (mut best, mut cutoff) = (None, NO_CUTOFF);
        while let Progress::Solution(options) =
            learner.advance(&mut meter(u64::MAX, u64::MAX), cutoff)
        {
            let found = options.iter().map(|&option| costs[option as usize]).sum();
            assert!(found <= cutoff);
            (best, cutoff) = (Some(found), found - 1);
        }
        assert_eq!(best, solutions.iter().map(|&set| cost(set)).min());
    });
}

#[test]
fn a_rule_rejects_solutions_early_or_late() {
    let rejections = Arc::new(std::sync::atomic::AtomicU32::new(0));
    for_cases(4, 200, |matrix, solutions, mut learner, random| {
        let mut banned: Vec<_> = (0..30).map(|_| random_literals(matrix, random, 6)).collect();
        banned.retain(|literals| {
            literals.iter().any(|literal| literal.is_taken()) || random.below(40) == 0
        });
        let is_allowed = |&set: &Set| {
            !banned.iter().any(|literals| literals.iter().all(|&literal| holds(literal, set)))
        };
        let allowed: Vec<_> = solutions.iter().copied().filter(is_allowed).collect();
        let is_late = random.below(2) == 0;
        let rejections = Arc::clone(&rejections);
        learner.rule = Some(Arc::new(move |assignment: &Assignment<'_>| {
            let holds = |literal: &Literal| assignment.holds(*literal);
            let broken = banned.iter().find(|literals| literals.iter().all(holds));
            broken
                .filter(|_| !is_late || assignment.is_complete())
                .inspect(|_| _ = rejections.fetch_add(1, Relaxed))
                .cloned()
        }));
        for most in [4, 0] {
            learner.assume(&random_literals(matrix, random, most));
            expect(matrix, &mut learner, &allowed, |learner| {
                learner.advance(&mut meter(5, u64::MAX), NO_CUTOFF)
            });
        }
    });
    assert!(rejections.load(Relaxed) > 300, "{rejections:?}");
}

/// A graph on about half of the options, dense enough to keep some solutions.
fn random_graph(matrix: &Matrix, random: &mut Random) -> Graph {
    let options = Vec::from_iter(matrix.options().filter(|_| random.below(2) == 0));
    let (shape, sparsity) = (random.below(3), 3 + random.below(10));
    if shape == 0 {
        let link = |option| (option, [0, 1].map(|_| random.below(sparsity)));
        return Graph::acyclic(options.into_iter().map(link).collect());
    }
    let pairs = options.iter().flat_map(|&from| options.iter().map(move |&to| (from, to)));
    let graph = Graph::new(options.clone(), pairs.filter(|_| random.below(sparsity) == 0)).unwrap();
    let sizes = (1..6).filter(|_| random.below(2) == 0).collect();
    if shape == 1 { graph } else { Graph { shape: Shape::Areas, sizes, ..graph } }
}

#[test]
fn graphs_teach_only_what_is_true_under_any_assumptions() {
    let mut reached = [0; 3];
    for_cases(8, 400, |matrix, solutions, mut learner, random| {
        let graphs = Vec::from_iter((0..=random.below(2)).map(|_| random_graph(matrix, random)));
        let fits = |set: &Set| graphs.iter().all(|of| of.flaw(|bit| set >> bit & 1 == 1).is_none());
        let allowed = Vec::from_iter(solutions.iter().copied().filter(fits));
        let variables = learner.selector.variable() + 1;
        learner.propagator.graphs = Some(Graphs::new(&graphs, variables).into());
        for most in [6, 0, 3, 0] {
            let assumptions = random_literals(matrix, random, most);
            learner.assume(&assumptions);
            expect(matrix, &mut learner, &allowed, advance);
            let is_met = |literals: &[Literal]| {
                allowed.iter().any(|&set| literals.iter().all(|&literal| holds(literal, set)))
            };
            assert!(is_met(&assumptions) || !is_met(&learner.failed_assumptions));
        }
        // The lookahead begins after 50 conflicts.
        let is_long = learner.schedule.conflicts > 60;
        let cases = [allowed.len() < solutions.len(), !allowed.is_empty(), is_long];
        reached.iter_mut().zip(cases).for_each(|(count, is)| *count += u32::from(is));
    });
    assert!(reached.iter().all(|&count| count >= 20), "{reached:?}");
}

#[test]
fn pausing_at_every_point_changes_nothing() {
    for_cases(5, 60, |matrix, _, _, _| {
        let run = |nodes, work| {
            let (mut learner, mut meter, mut found) =
                (eager_learner(matrix), Meter::default(), Vec::new());
            loop {
                meter.allow(nodes, work);
                match learner.advance(&mut meter, NO_CUTOFF) {
                    Progress::Solution(options) => found.push(options),
                    Progress::Paused => {}
                    end => return (found, end, meter.nodes, meter.work),
                }
            }
        };
        assert_eq!(run(u64::MAX, 0), run(u64::MAX, u64::MAX));
        assert_eq!(run(1, u64::MAX), run(u64::MAX, u64::MAX));
    });
}

#[test]
fn chains_get_supports() {
    let (random, mut added) = (&mut Random::new(7), 0);
    for _ in 0..20 {
        let matrix = random_chains(random);
        let clauses = Learner::new(&matrix, 1 << 30, Tuning::default()).propagator.clauses;
        let bare = Propagator::new(Encoding::new(&matrix, &mut matrix.columns())).clauses;
        added += u32::from(clauses.end() > bare.end());
    }
    assert!(added > 10, "{added}");
}

/// Each pigeon takes a hole of its own.
fn pigeons(pigeons: u32, holes: u32) -> Matrix {
    let mut matrix = Matrix::new();
    (0..pigeons).for_each(|_| _ = matrix.push_item(Bounds::ONCE));
    for _ in 0..holes {
        let hole = matrix.push_item(Bounds::AT_MOST_ONCE);
        (0..pigeons).for_each(|pigeon| _ = matrix.push_option([pigeon, hole].map(Entry::plain)));
    }
    matrix
}

#[test]
fn learned_clauses_keep_within_memory_and_only_permanent_ones_end_the_search() {
    for (matrix, end) in [(pigeons(8, 7), Progress::Exhausted), (pigeons(9, 9), Progress::GaveUp)] {
        let mut learner = Learner::new(&matrix, Learner::bytes_for(&matrix), Tuning::default());
        let (start, mut was_full) = (allocated_bytes(&learner.propagator.clauses), false);
        loop {
            let progress = learner.advance(&mut meter(1, u64::MAX), NO_CUTOFF);
            assert!(allocated_bytes(&learner.propagator.clauses) <= start + learner.room);
            was_full |= learner.is_full();
            if matches!(progress, Progress::Exhausted | Progress::GaveUp) {
                assert!(progress == end && (was_full || end == Progress::GaveUp));
                break;
            }
        }
    }
}

#[test]
fn a_long_listing_is_quick_and_many_short_ones_leave_nothing_behind() {
    let mut learner = Learner::new(&pigeons(6, 8), 1 << 30, Tuning::default());
    let (mut budget, mut count) = (meter(u64::MAX, 1_000_000_000), 0);
    while let Progress::Solution(_) = learner.advance(&mut budget, NO_CUTOFF) {
        count += 1;
    }
    assert_eq!(count, 8 * 7 * 6 * 5 * 4 * 3);
    for round in 0..2000 {
        learner.assume(&[Literal::taken(round % 48)]);
        (0..3).for_each(|_| assert!(matches!(advance(&mut learner), Progress::Solution(_))));
        assert!(learner.propagator.clauses.permanent_bytes(learner.first_added) < 2000);
    }
}

fn allocated_bytes(clauses: &clauses::Clauses) -> u64 {
    let watches: usize = clauses.watches.iter().map(Vec::capacity).sum();
    (size_of::<Literal>() * clauses.arena.capacity() + size_of::<clauses::Watch>() * watches) as u64
}
