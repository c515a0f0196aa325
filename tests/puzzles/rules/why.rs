//! Reasons for having no solution, read as a person would and tried on every arrangement.

use dlx::{Engine, Limits, Stats};

use super::*;

impl Case {
    fn solutions(&self) -> Vec<BTreeSet<Piece>> {
        let mut found = BTreeSet::new();
        self.search(0, &mut Vec::new(), &mut found);
        found.into_iter().map(|(pieces, _)| pieces).collect()
    }

    fn without_givens(mut self) -> Self {
        self.marks.iter_mut().filter(|mark| **mark != 'X').for_each(|mark| *mark = '.');
        self
    }

    /// Only the rules on attacks are left.
    fn without_demands(mut self) -> Self {
        (self.quotas, self.dominate) = ([None; 3], false);
        self.kinds.iter_mut().for_each(|kind| (kind.count, kind.quotas) = ((0, 9), [None; 3]));
        self.without_givens()
    }

    fn holds(&self, statement: &[&str], pieces: &BTreeSet<Piece>) -> bool {
        let number = |word: &str| word.trim_end_matches(':').parse::<usize>().unwrap();
        let point = |word: &str| (number(&word[..1]) as i32 - 1, number(&word[2..]) as i32 - 1);
        let kind_at =
            |point| pieces.iter().find(|piece| piece.1.contains(&point)).map(|piece| piece.0);
        let admits = |amount: &[&str], count| match *amount {
            ["at", "most", most, ..] => count <= number(most),
            [least, "to", most, ..] => (number(least)..=number(most)).contains(&count),
            _ => count == number(amount[0]),
        };
        match *statement {
            [kind, "on", cell] => kind_at(point(cell)) == Some(number(kind)),
            ["cell", cell, "is", "empty"] => kind_at(point(cell)).is_none(),
            ["cell", cell, "is", "covered"] => kind_at(point(cell)).is_some(),
            ["cell", cell, "is", "attacked", "or", "covered"] => {
                kind_at(point(cell)).is_some()
                    || pieces.iter().any(|piece| self.attacks(piece, point(cell)))
            }
            ["piece", kind, ref amount @ ..] => {
                admits(amount, pieces.iter().filter(|piece| piece.0 == number(kind)).count())
            }
            [group, name, "has", ref amount @ ..] => {
                let is_member = |&cell: &Point| match group {
                    "row" => cell.0 as usize + 1 == number(name),
                    "column" => cell.1 as usize + 1 == number(name),
                    _ => usize::from(self.regions[index(cell)]) == number(name),
                };
                let is_counted = |&kind: &usize| match *amount {
                    [.., "of", only] => kind == number(only),
                    _ => true,
                };
                admits(
                    amount,
                    points().filter(is_member).filter_map(kind_at).filter(is_counted).count(),
                )
            }
            _ => panic!("{statement:?}"),
        }
    }
}

#[test]
fn the_statements_of_a_reason_conflict_and_none_can_go() {
    let (mut rng, mut of_givens, mut of_rules) = (Rng::with_seed(5), 0, 0);
    for round in 0..60 {
        let mut case = Case::random(&mut rng);
        for _ in 0..round % 2 * 4 {
            case.marks[rng.usize(..9)] = rng.choice(['X', '-', '+', '0', '1']).unwrap();
        }
        let (text, engine) = (case.toml(), rng.choice([Engine::Auto, Engine::Links]).unwrap());
        let reason = Puzzle::read(&text).unwrap().why(
            engine,
            &mut dlx_puzzles::Run::new(&Limits::default(), &mut Stats::default()),
            drop,
        );
        let reason = reason.unwrap();
        assert_eq!(reason.is_some(), case.solutions().is_empty(), "{text}");
        let Some(reason) = reason else { continue };
        let mut arrangements = case.clone().without_givens().solutions();
        of_givens += usize::from(!arrangements.is_empty());
        if arrangements.is_empty() {
            of_rules += 1;
            arrangements = case.clone().without_demands().solutions();
        }
        let statements: Vec<Vec<_>> = reason.iter().map(|line| line.split(' ').collect()).collect();
        // Where the reason names the rules that some givens break, it needs no other rule.
        let is_given = |statement: &Vec<&str>| statement.len() <= 4 && statement[0] != "piece";
        if !statements.iter().all(is_given) {
            arrangements = case.clone().without_demands().solutions();
        }
        for left_out in statements.iter().map(Some).chain([None]) {
            let kept = || statements.iter().filter(|&statement| Some(statement) != left_out);
            let can_hold =
                arrangements.iter().any(|pieces| kept().all(|one| case.holds(one, pieces)));
            assert_eq!(can_hold, left_out.is_some(), "{reason:?}\n{text}");
        }
    }
    assert!(of_givens > 5 && of_rules > 5, "{of_givens} {of_rules}");
}

#[test]
fn a_filled_board_names_its_cells_unless_a_given_is_at_fault() {
    let why = |keys: &str, required: &[&str]| {
        let text = format!("version = 1\nfill = true\n{keys}\n[[piece]]\nshape = 'domino:any'");
        let mut puzzle = Puzzle::read(&text).unwrap();
        required.iter().for_each(|cell| puzzle.require(cell.parse().unwrap()).unwrap());
        puzzle
            .why(
                Engine::Auto,
                &mut dlx_puzzles::Run::new(&Limits::default(), &mut Stats::default()),
                drop,
            )
            .unwrap()
            .unwrap()
    };
    let ends = ["cell 1,1 is covered", "cell 1,3 is covered"];
    assert_eq!(why("board = '1x3'", &[]), ends);
    assert_eq!(why("board = '1x3'\noptional = ['1,3']", &["1,3"]), [ends[1], ends[0]]);
    assert_eq!(
        why("board = '1x4'\ngivens = '- . . .'", &[]),
        ["cell 1,1 is empty", "cell 1,2 is covered", "cell 1,4 is covered"]
    );
    assert_eq!(why("board = '1x3'\nblock = ['1,1']", &["1,1"]), ends[..1]);
    assert_eq!(
        why("board = '1x3'\noptional = ['1,3']\ngivens = '- . .'", &["1,1"]),
        ["cell 1,1 is empty", "cell 1,1 is covered"]
    );
}

/// The reason, or as the error what a stop has left of it.
fn reason_within(keys: &str, limits: &Limits) -> Result<Vec<String>, Vec<String>> {
    let (puzzle, mut so_far) = (Puzzle::read(&format!("version = 1\n{keys}")).unwrap(), Vec::new());
    let stats = &mut Stats::default();
    let run = &mut dlx_puzzles::Run::new(limits, stats);
    let reason = puzzle.why(Engine::Auto, run, |left| so_far = left);
    reason.map(Option::unwrap).map_err(|_| so_far)
}

#[test]
fn touching_numbers_and_a_wrong_area_are_named_as_such() {
    let nurikabe = "board = '3x4'\n[[piece]]\nshape = 'polyominoes'\nmoves = 'leap:0,1'
        sizes = '''\n11..\n....\n...2\n'''\n[[rule]]\nover = '2x2'\nof = '.'\ncount = '0..3'";
    let reason = reason_within(nurikabe, &Limits::default()).unwrap();
    assert_eq!(reason, ["the 1 on 1,1 has a piece of its size, apart from that on 1,2"]);
    let tiling = "board = '7x7'\nfill = true\n[[piece]]\nshape = 'domino:any'";
    let reason = reason_within(tiling, &Limits::default()).unwrap();
    assert!(reason.len() == 1 && reason[0].contains("multiple of 2"), "{reason:?}");
}

#[test]
fn a_stop_leaves_the_conflict_so_far() {
    // The sum is out of reach at once, but a search must fill the Latin square to see that it is to blame.
    let keys = "board = '6x6'\nfill = true\n[[piece]]\nname = '1..6'\ncount = 'any'
        [[rule]]\nover = ['rows', 'columns']\ndistinct = true\n[[rule]]\nover = ['1,1']\nsum = 7";
    let whole = reason_within(keys, &Limits::default()).unwrap();
    let so_far = reason_within(keys, &Limits::default().node_limit(2)).unwrap_err();
    assert!(
        so_far.len() > whole.len() && whole.iter().all(|line| so_far.contains(line)),
        "{so_far:?}"
    );
}
