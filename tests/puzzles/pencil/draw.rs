//! Random puzzles whose clues are mostly read off a planted solution.

use fastrand::Rng;

use super::case::{Arrangement, Case, Form, Kind, Rule, Test, View};
use super::grid::{Grid, Labels, Over};

pub const KEYS: [&str; 10] = [
    "count",
    "sum",
    "product",
    "difference",
    "quotient",
    "distinct",
    "increasing",
    "runs",
    "allow",
    "connected",
];
pub const GROUPS: [&str; 9] = [
    "board",
    "rows",
    "columns",
    "regions",
    "row-segments",
    "column-segments",
    "diagonals",
    "pillars",
    "layers",
];
const MOVES: [&str; 3] = ["rook", "king", "knight"];

pub struct Draw {
    rng: Rng,
    /// Leaves out most of what tells one side of the board from another.
    is_even: bool,
}

impl Draw {
    /// A puzzle, and the arrangements that keep all but its givens.
    pub fn case(seed: u64, is_even: bool) -> (Case, Vec<Arrangement>) {
        let mut draw = Self { rng: Rng::with_seed(seed), is_even };
        let (mut case, mut lawful) = loop {
            let case = draw.frame();
            if let Some(all) = case.arrangements().filter(|all| all.len() > 2) {
                break (case, all);
            }
        };
        let views: Vec<_> = lawful.iter().map(|pieces| case.view(pieces)).collect();
        let planted = draw.rng.choice(&views).unwrap();
        for _ in 0..draw.pick([0, 1, 1, 1, 1, 2, 2, 3]) {
            let (key, is_kept) = (draw.pick(KEYS), !draw.once_in(12));
            let mut rules = (0..30).filter_map(|_| draw.rule(&case, key, planted, &views));
            let rule = rules.find(|rule| !is_kept || case.keeps(rule, planted));
            case.rules.extend(rule);
        }
        for _ in 0..if is_even { 0 } else { draw.pick([0, 0, 0, 1, 2, 3]) } {
            let view = if draw.once_in(3) { draw.rng.choice(&views).unwrap() } else { planted };
            let cell = draw.pick(Vec::from_iter(case.grid.free()));
            let given = view[cell].map_or("-", |on| draw.pick([case.kinds[on.0].name, "+"]));
            case.givens[cell] = Some(given.into());
        }
        // A file may not have keys that do nothing.
        let mut over = case.rules.iter().flat_map(|rule| &rule.over);
        if case.kinds.iter().all(|kind| kind.moves.is_none())
            && !over.any(|over| matches!(over, Over::Around(..)))
        {
            case.grid.walls = false;
        }
        lawful.retain(|pieces| case.rules.iter().all(|rule| case.keeps(rule, &case.view(pieces))));
        (case, lawful)
    }

    fn pick<T>(&mut self, from: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) -> T {
        self.rng.choice(from).unwrap()
    }

    fn once_in(&mut self, times: u8) -> bool {
        self.rng.u8(..times) == 0
    }

    /// A picture. An even one looks the same after some symmetry.
    fn labels<T: Copy>(&mut self, grid: &Grid, from: &[T], gaps: u8) -> Labels<T> {
        let label = |_| (self.rng.u8(..10) >= gaps).then(|| *self.pick(from));
        let mut labels: Vec<_> = grid.cells().map(label).collect();
        if self.is_even {
            let images = self.pick(grid.symmetries());
            for cell in grid.cells() {
                labels[images[cell]] = labels[cell];
            }
        }
        labels
    }

    fn some_cells(&mut self, grid: &Grid, gaps: u8) -> Vec<usize> {
        let labels = self.labels(grid, &[()], gaps);
        grid.cells().filter(|&cell| labels[cell].is_some()).collect()
    }

    fn frame(&mut self) -> Case {
        #[rustfmt::skip]
        let sides = self.pick([
            [1, 1, 5], [1, 2, 2], [1, 2, 3], [1, 3, 2], [1, 2, 4], [1, 3, 3], [1, 3, 3], [1, 3, 3],
            [1, 3, 4], [2, 2, 2], [2, 1, 3], [2, 2, 3],
        ]);
        let (walls, torus) = (self.once_in(3), self.once_in(5));
        let mut grid = Grid { sides, blocked: Vec::new(), walls, torus };
        let gaps = self.pick([10, 10, 9, 7]);
        grid.blocked = self.some_cells(&grid, gaps);
        grid.blocked.truncate(grid.cells().len() - 2);
        let mut names = vec!["1", "2", "3", "4", "6", "0", "-1", "-2"];
        names.truncate(self.pick([4, 8]));
        self.rng.shuffle(&mut names);
        if self.once_in(10) {
            names[0] = "P";
        }
        let (has_large, has_sizes) = (self.rng.bool(), self.once_in(5));
        names.truncate(self.pick([1, 2, 2, 3, 3, 4]));
        let mut kinds: Vec<_> = names.into_iter().map(|name| self.kind(name, has_large)).collect();
        // With two fixed kinds, a reflection could exchange them.
        kinds[0].is_fixed = !kinds[0].is_family() && self.once_in(8);
        let mut sizes = vec![None; grid.cells().len()];
        if has_sizes {
            sizes = self.labels(&grid, &[1, 2, 2, 3, 3, 4], 7);
            grid.blocked.iter().for_each(|&cell| sizes[cell] = None);
            let sized = self.rng.usize(1..=kinds.len());
            for kind in kinds.iter_mut().take(sized).filter(|_| sizes.iter().any(Option::is_some)) {
                kind.has_sizes = true;
                if !self.once_in(4) {
                    kind.shape = self.pick(["rectangles", "polyominoes"]);
                    (kind.marks, kind.is_fixed) = (None, false);
                }
            }
        }
        let has_marks = kinds.iter().any(|kind| kind.marks.is_some()) && self.rng.bool();
        let mut marks = self.labels(&grid, &['a', 'b'], if has_marks { 7 } else { 10 });
        grid.blocked.iter().for_each(|&cell| marks[cell] = None);
        let (mut regions, fill) = (self.labels(&grid, &['A', 'A', 'B', 'C'], 1), self.rng.bool());
        regions[grid.free().next().unwrap()].get_or_insert('A');
        let gaps = if fill && self.once_in(3) { 7 } else { 10 };
        let mut optional = self.some_cells(&grid, gaps);
        optional.retain(|&cell| grid.is_free(cell));
        let dominate = kinds.iter().any(|kind| kind.moves.is_some()) && self.once_in(3);
        let (givens, rules) = (vec![None; grid.cells().len()], Vec::new());
        Case { grid, fill, optional, dominate, regions, marks, sizes, givens, kinds, rules }
    }

    fn kind(&mut self, name: &'static str, may_be_large: bool) -> Kind {
        let shape = self.pick(["o", "oo", "oo", "oo", "ooo", "oo/o.", "o.o", "oo/oo"]);
        let shape = if may_be_large { shape } else { "o" };
        let area = shape.matches('o').count();
        let mut marks: Vec<_> = (0..area).map(|_| self.pick(['a', 'b', '.'])).collect();
        marks[0] = self.pick(['a', 'b']);
        let count = self.pick([(0, 99), (0, 99), (0, 99), (0, 99), (1, 1), (0, 2), (1, 3)]);
        Kind {
            name,
            shape,
            marks: self.once_in(3).then_some(marks),
            count: (!self.once_in(20)).then_some(count),
            is_fixed: false,
            moves: self.once_in(8).then(|| self.pick(MOVES)),
            attacks_others: self.rng.bool(),
            within: self.once_in(10),
            has_sizes: false,
            cost: self.pick([0, 1, 2, 5]),
        }
    }

    fn over(&mut self, grid: &Grid) -> Over {
        let [layers, rows, columns] = grid.sides;
        match self.rng.u8(..13) {
            0 | 1 => Over::Window(grid.sides.map(|side| self.rng.i32(1..=side.min(2)))),
            2 | 3 => Over::Picture(self.labels(grid, &['A', 'B', 'C'], 2)),
            4 => {
                let mut cells = Vec::from_iter(grid.cells());
                self.rng.shuffle(&mut cells);
                cells.truncate(self.pick([2, 2, 3, 5]));
                Over::Cells(cells)
            }
            _ => match self.pick(GROUPS) {
                "diagonals" if rows != columns => Over::Word("board"),
                // The test of the lattices has the segments and runs that cross a seam.
                "row-segments" | "column-segments" if grid.torus => Over::Word("columns"),
                "pillars" | "layers" if layers == 1 => Over::Word("rows"),
                word => Over::Word(word),
            },
        }
    }

    fn rule(
        &mut self,
        case: &Case,
        key: &'static str,
        planted: &View,
        views: &[View],
    ) -> Option<Rule> {
        let mut over = vec![self.over(&case.grid)];
        let mut keys = vec![key];
        keys.extend(Some(self.pick(KEYS)).filter(|&other| other != key && self.once_in(3)));
        if matches!(key, "sum" | "product") && keys.len() == 1 && self.once_in(3) {
            keys.push("distinct");
        }
        if key == "count" && self.once_in(3) {
            over = vec![Over::Around(self.pick(MOVES), self.some_cells(&case.grid, 7))];
        } else if self.once_in(if self.is_even { 3 } else { 6 }) {
            over = vec![Over::Word("rows"), Over::Word("columns")];
        } else if self.once_in(5) {
            over.push(self.over(&case.grid));
        }
        let groups: Vec<_> = over.iter().map(|of| case.grid.groups(of, &case.regions)).collect();
        let has_mark =
            |mark| case.kinds.iter().flat_map(|kind| &kind.marks).any(|m| m.contains(&mark));
        let mut of: Vec<_> = case.kinds.iter().map(|kind| kind.name).chain(["."]).collect();
        of.extend(
            [("a", 'a'), ("b", 'b')].iter().filter(|mark| has_mark(mark.1)).map(|mark| mark.0),
        );
        of.retain(|_| self.rng.bool());
        let of = Some(of).filter(|of| !of.is_empty() && self.rng.bool());
        let has_values = of.as_ref().is_none_or(|of| !of.contains(&"."))
            && case.kinds.iter().all(|kind| kind.name != "P");
        let needs_values = |key| KEYS[1..5].contains(key) || *key == "increasing";
        if groups.iter().any(Vec::is_empty)
            || (!has_values && keys.iter().any(needs_values))
            || (case.grid.torus && keys.contains(&"runs"))
        {
            return None;
        }
        let mut rule = Rule { over, groups: groups.concat(), of, conditions: vec![], quota: None };
        for key in keys {
            let condition = self.condition(case, &rule, key, planted, views)?;
            rule.conditions.push(condition);
        }
        if key == "count" && rule.conditions.len() == 1 && case.rules.is_empty() {
            let key = match rule.over[..] {
                [Over::Word("rows")] => Some("per_row"),
                [Over::Word("columns")] => Some("per_column"),
                _ => None,
            };
            let is_all = |kind: &Kind| rule.of == Some(vec![kind.name]);
            let kind = case.kinds.iter().position(is_all);
            rule.quota = key.filter(|_| rule.of.is_none() || kind.is_some()).map(|key| (key, kind));
        }
        Some(rule)
    }

    fn condition(
        &mut self,
        case: &Case,
        rule: &Rule,
        key: &'static str,
        planted: &View,
        views: &[View],
    ) -> Option<(Form, Vec<Option<Test>>)> {
        let measure = |view: &View| -> Vec<_> {
            let measure = |group: &Vec<_>| case.measure(key, group, &case.names(rule, group, view));
            rule.groups.iter().map(measure).collect()
        };
        let for_all = |test| Some((Form::One, vec![Some(test); rule.groups.len()]));
        let mut tests = measure(planted);
        match (key, &rule.over[..]) {
            ("distinct" | "increasing" | "connected", _) => return for_all(Test::Flag(key)),
            ("count", [Over::Around(..)]) => return Some((Form::List, tests)),
            ("allow", _) => {
                for _ in 0..self.pick([0, 1, 4, 40]) {
                    tests.extend(measure(self.pick(views)));
                }
                let words = tests.into_iter().flatten().flat_map(|test| match test {
                    Test::Allow(words) => words,
                    _ => unreachable!(),
                });
                return for_all(Test::Allow(words.collect()));
            }
            _ => {}
        }
        for test in tests.iter_mut().flatten() {
            if let Test::Between(_, least, most) = test {
                let floor = if matches!(key, "sum" | "product") { i64::MIN } else { 0 };
                *least = floor.max(*least - self.pick([0, 0, 0, 1, 3]));
                *most = self.pick([*most, *most, *most, *most + 1, *most + 4, i64::MAX]);
            }
        }
        let some = tests.iter().flatten().next()?.clone();
        let is_pairwise = matches!(key, "difference" | "quotient");
        let is_one = (!is_pairwise || tests.iter().all(Option::is_some)) && !self.once_in(4);
        if is_one && (self.is_even || self.once_in(3)) {
            let form = if key == "runs" { Form::List } else { Form::One };
            return Some((form, vec![Some(some); tests.len()]));
        }
        let spared = self.rng.usize(..tests.len());
        if tests.iter().flatten().count() > 1 && self.rng.bool() {
            tests[spared] = None;
        }
        let has_labels = matches!(rule.over[..], [Over::Picture(_) | Over::Word("regions")]);
        Some((if has_labels && !self.once_in(4) { Form::Table } else { Form::List }, tests))
    }
}
