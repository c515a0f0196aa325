//! Writes a case as a puzzle file.

use super::case::{Case, Form, Kind, Rule, Test};
use super::grid::{Labels, Over, Point};

fn list(elements: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(elements).join(", "))
}

fn names(names: &[&str]) -> String {
    list(names.iter().map(|name| format!("'{name}'")))
}

pub fn size([layers, rows, columns]: Point) -> String {
    if layers == 1 { format!("{rows}x{columns}") } else { format!("{rows}x{columns}x{layers}") }
}

fn value(test: &Option<Test>) -> String {
    match test {
        None => "'any'".into(),
        Some(Test::Between(_, least, most)) if least == most => least.to_string(),
        Some(Test::Between(_, least, i64::MAX)) => format!("'{least}..'"),
        Some(Test::Between(_, least, most)) => format!("'{least}..{most}'"),
        Some(Test::Quotient(times)) => times.to_string(),
        Some(Test::Runs(runs)) => format!("{runs:?}"),
        Some(Test::Allow(words)) => list(words.iter().map(|word| names(word))),
        Some(Test::Flag(_)) => "true".into(),
    }
}

impl Case {
    pub fn cell_name(&self, cell: usize) -> String {
        let [layer, row, column] = self.grid.point(cell).map(|at| at + 1);
        let flat = format!("{row},{column}");
        if self.grid.sides[0] == 1 { flat } else { format!("{flat},{layer}") }
    }

    fn cell_list(&self, cells: &[usize]) -> String {
        list(cells.iter().map(|&cell| format!("'{}'", self.cell_name(cell))))
    }

    fn picture<T: ToString>(&self, labels: &Labels<T>) -> String {
        let [_, rows, columns] = self.grid.sides.map(|side| side as usize);
        let words: Vec<_> =
            labels.iter().map(|label| label.as_ref().map_or(".".into(), T::to_string)).collect();
        let lines: Vec<_> = words.chunks(columns).map(|row| row.join(" ") + "\n").collect();
        let layers: Vec<_> = lines.chunks(rows).map(<[_]>::concat).collect();
        format!("\"\"\"\n{}\"\"\"", layers.join("---\n"))
    }

    fn picture_line<T: ToString>(&self, key: &str, labels: &Labels<T>) -> Option<String> {
        labels.iter().any(Option::is_some).then(|| format!("{key} = {}", self.picture(labels)))
    }

    pub fn text(&self) -> String {
        let grid = &self.grid;
        let board = grid.cells().map(|cell| (!grid.is_free(cell)).then_some('X')).collect();
        let mut lines = vec![
            "version = 1".into(),
            format!("board = {}", self.picture(&board)),
            format!("fill = {}\ndominate = {}", self.fill, self.dominate),
            format!("walls = {}\ntorus = {}", grid.walls, grid.torus),
        ];
        if !self.optional.is_empty() {
            lines.push(format!("optional = {}", self.cell_list(&self.optional)));
        }
        lines.extend(self.picture_line("regions", &self.regions));
        lines.extend(self.picture_line("givens", &self.givens));
        lines.extend(self.picture_line("marks", &self.marks));
        lines.extend(self.quota_line(None));
        for (number, kind) in self.kinds.iter().enumerate() {
            lines.extend(self.piece_lines(kind));
            lines.extend(self.quota_line(Some(number)));
        }
        let rules = self.rules.iter().filter(|rule| rule.quota.is_none());
        lines.extend(rules.flat_map(|rule| self.rule_lines(rule)));
        lines.join("\n") + "\n"
    }

    fn quota_line(&self, kind: Option<usize>) -> Option<String> {
        let rule = self.rules.first()?;
        let (key, _) = rule.quota.filter(|quota| quota.1 == kind)?;
        Some(format!("{key} = {}", self.values(rule, &rule.conditions[0])))
    }

    fn piece_lines(&self, kind: &Kind) -> Vec<String> {
        let count = kind.count.map_or("max".into(), |(least, most)| format!("{least}..{most}"));
        let mut lines = vec![
            format!("[[piece]]\nname = '{}'\nshape = '{}'", kind.name, kind.shape),
            format!("count = '{count}'\ncost = {}", kind.cost),
        ];
        lines.extend(kind.is_fixed.then(|| "turns = false\nflips = false".into()));
        lines.extend(kind.within.then(|| "within = 'region'".into()));
        lines.extend(self.picture_line("sizes", &self.sizes).filter(|_| kind.has_sizes));
        if let Some(marks) = &kind.marks {
            let mark = |picture: String, mark: &char| picture.replacen('o', &mark.to_string(), 1);
            lines.push(format!("marks = '{}'", marks.iter().fold(kind.shape.into(), mark)));
        }
        if let Some(moves) = kind.moves {
            let targets = if kind.attacks_others { "others" } else { "none" };
            lines.push(format!("moves = '{moves}'\nmay_attack = '{targets}'"));
        }
        lines
    }

    fn values(&self, rule: &Rule, (form, tests): &(Form, Vec<Option<Test>>)) -> String {
        let labels = if let Over::Picture(labels) = &rule.over[0] { labels } else { &self.regions };
        let entry = |(test, group): (_, &Vec<usize>)| {
            format!("{} = {}", labels[group[0]].unwrap(), value(test))
        };
        match form {
            Form::One => value(&tests[0]),
            Form::List => list(tests.iter().map(value)),
            Form::Table => {
                let entries = tests.iter().zip(&rule.groups).filter(|(test, _)| test.is_some());
                format!("{{ {} }}", Vec::from_iter(entries.rev().map(entry)).join(", "))
            }
        }
    }

    fn rule_lines(&self, rule: &Rule) -> Vec<String> {
        let over = |over: &Over| match over {
            Over::Word(word) => format!("'{word}'"),
            Over::Window(sides) => format!("'{}'", size(*sides)),
            Over::Picture(labels) => self.picture(labels),
            Over::Cells(cells) => self.cell_list(cells),
            Over::Around(..) => unreachable!(),
        };
        let mut conditions = rule.conditions.iter();
        let groups = match &rule.over[..] {
            [Over::Around(moves, cells)] => {
                let mut numbers = vec![None; self.grid.cells().len()];
                for (&cell, test) in cells.iter().zip(&conditions.next().unwrap().1) {
                    numbers[cell] = Some(value(test));
                }
                format!("moves = '{moves}'\naround = {}", self.picture(&numbers))
            }
            [one] => format!("over = {}", over(one)),
            several => format!("over = {}", list(several.iter().map(over))),
        };
        let mut lines = vec!["[[rule]]".into(), groups];
        lines.extend(rule.of.as_ref().map(|of| format!("of = {}", names(of))));
        for condition in conditions {
            let key = condition.1.iter().flatten().next().unwrap().key();
            lines.push(format!("{key} = {}", self.values(rule, condition)));
        }
        lines
    }
}
