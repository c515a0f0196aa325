//! Matching against brute force.

use super::Matching;
use crate::base::Random;
use crate::engine::linear::oracle::{Case, Goal};
use crate::instance::{Bounds, Entry, Matrix};

fn random_graph(random: &mut Random) -> Matrix {
    let (side, is_perfect) = (1 + random.below(7), random.below(2) == 0);
    let mut matrix = Matrix::new();
    for _ in 0..2 * side {
        let (least, extra) = (random.below(3) as u32, random.below(3) as u32);
        let bounds = Bounds { least, most: (least + extra).max(1) };
        matrix.push_item(if is_perfect || random.below(2) == 0 { Bounds::ONCE } else { bounds });
    }
    let mut items: Vec<u32> = matrix.items().collect();
    random.shuffle(&mut items);
    for _ in 0..2 * side + random.below(2 * side) {
        let ends = [items[random.below(side)], items[side + random.below(side)]];
        let kept = ends.into_iter().filter(|_| is_perfect || random.below(6) > 0);
        matrix.push_option(kept.map(Entry::plain));
    }
    matrix
}

#[test]
fn agrees_with_brute_force() {
    let (mut unsolvable, mut many) = (0, 0);
    for seed in 0..4000 {
        let random = &mut Random::new(seed);
        let Some(case) = Case::new(&random_graph(random), random) else { continue };
        unsolvable += u32::from(case.solutions.is_empty());
        many += u32::from(case.solutions.len() > 10);
        for goal in [Goal::All, Goal::Cheapest] {
            case.check(&mut Matching::new(&case.matrix, &case.costs).unwrap(), goal, random);
        }
    }
    assert!(unsolvable > 100 && many > 100, "{unsolvable} {many}");
}

#[test]
fn refuses_what_is_no_bipartite_graph() {
    let accepts = |options: &[&[u32]], colour| {
        let mut matrix = Matrix::new();
        (0..4).for_each(|_| _ = matrix.push_item(Bounds::AT_MOST_ONCE));
        for items in options {
            matrix.push_option(items.iter().map(|&item| Entry { item, colour }));
        }
        Matching::new(&matrix, &[]).is_some()
    };
    assert!(accepts(&[&[0, 1], &[1, 2], &[2, 3], &[3, 0]], 0));
    assert!(!accepts(&[&[0, 1], &[1, 2], &[2, 0]], 0));
    assert!(!accepts(&[&[0, 1, 2]], 0));
    assert!(!accepts(&[&[0, 1]], 1));
}
