//! The same cases, built in Rust.

use dlx_puzzles::{Cell, Condition, Error, Groups, Kind, Rule, Shape, Targets};

use super::case::Test;
use super::*;

fn condition(test: &Test) -> Condition {
    let word = |word: &Vec<&str>| word.iter().map(ToString::to_string).collect();
    match *test {
        Test::Between("count", least, most) => {
            Condition::Count(least as u32..=most.try_into().unwrap_or(u32::MAX))
        }
        Test::Between("sum", least, most) => Condition::Sum(least..=most),
        Test::Between("product", least, most) => Condition::Product(least..=most),
        Test::Between(_, least, most) => Condition::Difference(least..=most),
        Test::Quotient(times) => Condition::Quotient(times),
        Test::Runs(ref runs) => Condition::Runs(runs.clone()),
        Test::Allow(ref words) => Condition::Allow(words.iter().map(word).collect()),
        Test::Flag("distinct") => Condition::Distinct,
        Test::Flag("increasing") => Condition::Increasing,
        Test::Flag(_) => Condition::Connected,
    }
}

impl Case {
    pub fn at(&self, cell: usize) -> Cell {
        self.cell_name(cell).parse().unwrap()
    }

    fn all_at(&self, cells: &[usize]) -> Vec<Cell> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    fn by_label(&self, labels: &grid::Labels<char>) -> Vec<(String, Vec<Cell>)> {
        let named = |cells: Vec<usize>| (labels[cells[0]].unwrap().into(), self.all_at(&cells));
        self.grid.labelled(labels).into_iter().map(named).collect()
    }

    fn built_groups(&self, over: &Over) -> Groups {
        match over {
            Over::Word("board") => Groups::Board,
            Over::Word("rows") => Groups::Rows,
            Over::Word("columns") => Groups::Columns,
            Over::Word("pillars") => Groups::Pillars,
            Over::Word("layers") => Groups::Layers,
            Over::Word("regions") => Groups::Regions,
            Over::Word("row-segments") => Groups::RowSegments,
            Over::Word("column-segments") => Groups::ColumnSegments,
            Over::Word(_) => Groups::Diagonals,
            Over::Window(sides) => Groups::Windows([1, 2, 0].map(|axis| sides[axis] as usize)),
            Over::Picture(labels) => Groups::Labelled(self.by_label(labels)),
            Over::Cells(cells) => Groups::Cells(self.all_at(cells)),
            Over::Around(piece, cells) => {
                Groups::Around(piece.parse().unwrap(), self.all_at(cells))
            }
        }
    }

    fn built_kind(&self, kind: &case::Kind) -> Result<Kind, Error> {
        let sizes = self.grid.cells().filter_map(|cell| Some((self.at(cell), self.sizes[cell]?)));
        let cells = kind.points().into_iter().map(|at| Cell::new(at[1] as _, at[2] as _));
        let mut built = match kind.shape {
            "rectangles" => Kind::rectangles(sizes),
            "polyominoes" => Kind::polyominoes(sizes),
            _ if kind.has_sizes => Kind::new(Shape::new(cells)?).sizes(sizes),
            _ => Kind::new(Shape::new(cells)?),
        };
        built = built.name(kind.name).cost(kind.cost).within_region(kind.within);
        built = built.turns(!kind.is_fixed).flips(!kind.is_fixed);
        if let Some(marks) = &kind.marks {
            built = built.marks(marks);
        }
        if let Some(moves) = kind.moves {
            let targets = if kind.attacks_others { Targets::Others } else { Targets::None };
            built = built.moves(moves.parse().unwrap()).may_attack(targets);
        }
        Ok(match kind.count {
            Some((least, most)) => built.count(least..=most),
            None => built.max_count(),
        })
    }

    fn built(&self) -> Result<Puzzle, Error> {
        let grid = &self.grid;
        let puzzle = Puzzle::new(file::size(grid.sides).parse().unwrap()).fill(self.fill);
        let mut puzzle = puzzle.dominate(self.dominate).walls(grid.walls).torus(grid.torus);
        grid.blocked.iter().try_for_each(|&cell| puzzle.block(self.at(cell)))?;
        self.optional.iter().try_for_each(|&cell| puzzle.allow_gap(self.at(cell)))?;
        for (name, cells) in self.by_label(&self.regions) {
            puzzle.add_region(name, cells)?;
        }
        self.kinds.iter().try_for_each(|kind| puzzle.add(self.built_kind(kind)?))?;
        for cell in grid.cells() {
            self.marks[cell].map(|mark| puzzle.set_mark(self.at(cell), mark)).transpose()?;
            match self.givens[cell].as_deref() {
                None => {}
                Some("+") => puzzle.require(self.at(cell))?,
                name => puzzle.give(self.at(cell), name.filter(|&name| name != "-"))?,
            }
        }
        for rule in &self.rules {
            let mut built = Rule::over(rule.over.iter().map(|over| self.built_groups(over)));
            built = rule.of.iter().fold(built, Rule::of);
            for (form, tests) in &rule.conditions {
                let mut each = tests.iter().map(|test| test.as_ref().map(condition));
                built = match form {
                    case::Form::One => built.require(each.next().flatten().unwrap()),
                    _ => built.require_each(each),
                };
            }
            puzzle.add_rule(built)?;
        }
        Ok(puzzle)
    }
}

#[test]
fn built_puzzles_have_the_solutions_of_their_files() {
    for seed in (5 << 32..).take(cases(300) as usize) {
        let (case, _) = Draw::case(seed, false);
        let text = case.text();
        assert!(case.listed(&case.built().expect(&text)) == case.listed(&read(&text)), "{text}");
    }
}

#[test]
fn misuse_is_an_error() {
    type Use = fn(&mut Puzzle) -> Result<(), Error>;
    const INSIDE: Cell = Cell::new(0, 0);
    const OUTSIDE: Cell = Cell::new(7, 7);
    fn over(puzzle: &mut Puzzle, groups: Groups) -> Result<(), Error> {
        puzzle.add_rule(Rule::over([groups]).require(Condition::Distinct))
    }
    fn rows() -> Rule {
        Rule::over([Groups::Rows])
    }
    fn domino() -> Kind {
        Kind::parse_set("domino").unwrap().remove(0).name("2")
    }
    let misuses: &[Use] = &[
        |puzzle| puzzle.block(OUTSIDE),
        |puzzle| puzzle.set_mark(OUTSIDE, "a"),
        |puzzle| puzzle.add_region("A", [OUTSIDE]),
        |puzzle| puzzle.give(OUTSIDE, None),
        |puzzle| puzzle.give(INSIDE, Some("9")),
        |puzzle| puzzle.add(domino().marks(["a"])),
        |puzzle| puzzle.add(domino().marks(["a", "b", "c"])),
        |puzzle| puzzle.add(domino().cell_costs([1, 2])),
        |puzzle| puzzle.add(domino().within_region(true)),
        |puzzle| puzzle.add(domino().sizes([(OUTSIDE, 2)])),
        |puzzle| puzzle.add(Kind::polyominoes([(INSIDE, 0)])),
        |puzzle| puzzle.add(Kind::rectangles([(INSIDE, 2)]).marks(["a", "b"])),
        |puzzle| over(puzzle, Groups::Diagonals),
        |puzzle| over(puzzle, Groups::Regions),
        |puzzle| over(puzzle, Groups::Windows([0, 1, 1])),
        |puzzle| over(puzzle, Groups::Windows([usize::MAX; 3])),
        |puzzle| over(puzzle, Groups::Cells(vec![OUTSIDE])),
        |puzzle| over(puzzle, Groups::Cells(vec![INSIDE, INSIDE])),
        |puzzle| over(puzzle, Groups::Labelled(vec![("A".into(), vec![OUTSIDE])])),
        |puzzle| over(puzzle, Groups::Around("king".parse().unwrap(), vec![OUTSIDE])),
        |puzzle| puzzle.add_rule(rows().of(["9"]).require(Condition::Distinct)),
        |puzzle| puzzle.add_rule(rows().of(["."]).require(Condition::Sum(1..=1))),
        |puzzle| puzzle.add_rule(rows().require_each([Condition::Distinct])),
        |puzzle| puzzle.add_rule(rows().require(Condition::Quotient(2))),
        |puzzle| puzzle.add_rule(rows().require(Condition::Allow(vec![vec!["9".into(); 3]]))),
    ];
    let is_accepted = |&number: &usize| {
        let mut puzzle = read("version = 1\nboard = '2x3'\n[[piece]]\nname = '1'");
        misuses[number](&mut puzzle).and_then(|()| puzzle.problem()).is_ok()
    };
    assert_eq!(Vec::from_iter((0..misuses.len()).filter(is_accepted)), [0usize; 0]);
}
