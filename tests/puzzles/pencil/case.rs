//! A puzzle, and its solutions by trying every arrangement. This follows the manual alone.

use std::collections::BTreeSet;

use super::grid::{Grid, Labels, Over, Point, in_corner, motions, plus, points};

/// A kind's number, and its cells in reading order with their marks, where `.` is none.
pub type Piece = (usize, Vec<(usize, char)>);
/// Pieces in ascending order.
pub type Arrangement = Vec<Piece>;
/// The kind and the mark on each cell.
pub type View = Labels<(usize, char)>;

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: &'static str,
    /// A flat picture, `rectangles` or `polyominoes`.
    pub shape: &'static str,
    /// One for each cell of the picture.
    pub marks: Option<Vec<char>>,
    /// Without a range, the most that fit.
    pub count: Option<(u32, u32)>,
    pub is_fixed: bool,
    pub moves: Option<&'static str>,
    pub attacks_others: bool,
    pub within: bool,
    pub has_sizes: bool,
    pub cost: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Test {
    /// A key that takes a range, and its ends.
    Between(&'static str, i64, i64),
    Quotient(i64),
    Runs(Vec<u32>),
    Allow(Vec<Vec<&'static str>>),
    Flag(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    One,
    List,
    Table,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub over: Vec<Over>,
    pub groups: Vec<Vec<usize>>,
    pub of: Option<Vec<&'static str>>,
    /// How each key is written, and what it asks of each group.
    pub conditions: Vec<(Form, Vec<Option<Test>>)>,
    /// The key that states this rule as a quota, and the kind whose table has it.
    pub quota: Option<(&'static str, Option<usize>)>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub grid: Grid,
    pub fill: bool,
    pub optional: Vec<usize>,
    pub dominate: bool,
    pub regions: Labels<char>,
    pub marks: Labels<char>,
    pub sizes: Labels<u32>,
    pub givens: Labels<String>,
    pub kinds: Vec<Kind>,
    pub rules: Vec<Rule>,
}

impl Kind {
    pub fn is_family(&self) -> bool {
        matches!(self.shape, "rectangles" | "polyominoes")
    }

    pub fn points(&self) -> Vec<Point> {
        let rows = (0..).zip(self.shape.split('/'));
        let cells = rows.flat_map(|(row, line)| (0..).zip(line.chars()).map(move |at| (row, at)));
        cells.filter(|(_, at)| at.1 == 'o').map(|(row, at)| [0, row, at.0]).collect()
    }
}

impl Case {
    fn shapes(&self, kind: &Kind) -> BTreeSet<Vec<(usize, char)>> {
        let grid = &self.grid;
        let lay = |shape: Vec<Point>| {
            points(grid.sides).filter_map(move |corner| {
                let marks = kind.marks.iter().flatten().copied().chain(std::iter::repeat('.'));
                let cell = |(&point, mark)| Some((grid.free_cell(plus(corner, point))?, mark));
                let mut cells = shape.iter().zip(marks).map(cell).collect::<Option<Vec<_>>>()?;
                cells.sort_unstable();
                cells.is_sorted_by(|a, b| a.0 < b.0).then_some(cells)
            })
        };
        match kind.shape {
            "rectangles" => points(grid.sides)
                .flat_map(|far| lay(points(plus(far, [1; 3])).collect()))
                .collect(),
            "polyominoes" => (1..1usize << grid.cells().len())
                .map(|set| grid.free().filter(|cell| set >> cell & 1 == 1).collect::<Vec<_>>())
                .filter(|cells| grid.hang_together(cells))
                .map(|cells| cells.into_iter().map(|cell| (cell, '.')).collect())
                .collect(),
            // A flat shape's mirror image is also one of its rotations in space.
            _ => motions()
                .take(if kind.is_fixed { 1 } else { 48 })
                .flat_map(|motion| lay(in_corner(kind.points().into_iter().map(motion).collect())))
                .collect(),
        }
    }

    pub fn places(&self) -> Vec<Piece> {
        let fits = |kind: &Kind, cells: &[(usize, char)]| {
            let sizes: Vec<_> = cells.iter().filter_map(|&(cell, _)| self.sizes[cell]).collect();
            let region = || self.regions[cells[0].0];
            (!kind.has_sizes || sizes == [cells.len() as u32])
                && cells.iter().all(|&(cell, mark)| {
                    self.marks[cell].is_none_or(|wanted| wanted == mark)
                        && (!kind.within || region().is_some() && self.regions[cell] == region())
                })
        };
        let mut places = Vec::new();
        for (number, kind) in self.kinds.iter().enumerate() {
            let shapes = self.shapes(kind).into_iter().filter(|cells| fits(kind, cells));
            places.extend(shapes.map(|cells| (number, cells)));
        }
        places
    }

    /// Every arrangement that keeps all but the givens and the rules, unless there are too many.
    pub fn arrangements(&self) -> Option<Vec<Arrangement>> {
        let (places, mut partial) = (self.places(), vec![(0u32, Arrangement::new())]);
        for cell in self.grid.free() {
            let mut next = Vec::new();
            for (covered, pieces) in partial {
                for place in places.iter().filter(|place| place.1[0].0 == cell) {
                    let mask: u32 = place.1.iter().map(|&(cell, _)| 1 << cell).sum();
                    if covered & mask == 0 {
                        let more = pieces.iter().chain([place]).cloned().collect();
                        next.push((covered | mask, more));
                    }
                }
                if covered >> cell & 1 == 1 || !self.fill || self.optional.contains(&cell) {
                    next.push((covered, pieces));
                }
            }
            partial = Some(next).filter(|next| next.len() <= 1100)?;
        }
        let attacks = |(kind, cells): &Piece| -> Vec<usize> {
            let from = |piece| cells.iter().flat_map(move |at| self.grid.reach(piece, at.0));
            let attacked = self.kinds[*kind].moves.into_iter().flat_map(from);
            attacked.filter(|&cell| cells.iter().all(|own| own.0 != cell)).collect()
        };
        let attacks = places.iter().map(|place| (place, attacks(place))).collect();
        let mut found: Vec<_> = partial.into_iter().map(|(_, pieces)| pieces).collect();
        found.retain(|pieces| self.keeps_kinds(pieces, &attacks));
        found.iter_mut().for_each(|pieces| pieces.sort());
        Some(found)
    }

    fn keeps_kinds(
        &self,
        pieces: &Arrangement,
        attacks: &std::collections::BTreeMap<&Piece, Vec<usize>>,
    ) -> bool {
        let view = self.view(pieces);
        let is_peaceful = |piece: &Piece| {
            let may_attack = |other| self.kinds[piece.0].attacks_others && other != piece.0;
            attacks[piece].iter().filter_map(|&cell| view[cell]).all(|on| may_attack(on.0))
        };
        let has_its_count = |(number, kind): (usize, &Kind)| {
            let copies = pieces.iter().filter(|piece| piece.0 == number).count() as u32;
            kind.count.is_none_or(|(least, most)| (least..=most).contains(&copies))
        };
        let is_served = |cell: usize| {
            let is_attacked = || pieces.iter().any(|piece| attacks[piece].contains(&cell));
            (!self.dominate || view[cell].is_some() || is_attacked())
                && (self.sizes[cell].is_none()
                    || view[cell].is_some_and(|on| self.kinds[on.0].has_sizes))
        };
        pieces.iter().all(is_peaceful)
            && self.kinds.iter().enumerate().all(has_its_count)
            && self.grid.free().all(is_served)
    }

    pub fn view(&self, pieces: &Arrangement) -> View {
        let mut view = vec![None; self.grid.cells().len()];
        for (kind, cells) in pieces {
            cells.iter().for_each(|&(cell, mark)| view[cell] = Some((*kind, mark)));
        }
        view
    }

    /// The name on each cell of a group that counts.
    pub fn names(&self, rule: &Rule, group: &[usize], view: &View) -> Labels<&'static str> {
        let name = |&cell: &usize| {
            let name = view[cell].map_or(".", |on| self.kinds[on.0].name);
            let has_mark =
                |word: &str| view[cell].is_some_and(|on| on.1 != '.' && word == on.1.to_string());
            let counts = match &rule.of {
                None => view[cell].is_some(),
                Some(of) => of.iter().any(|word| *word == name || has_mark(word)),
            };
            (counts && self.grid.is_free(cell)).then_some(name)
        };
        group.iter().map(name).collect()
    }

    /// The strictest test under `key` that these names pass, if they pass any.
    pub fn measure(
        &self,
        key: &'static str,
        group: &[usize],
        names: &Labels<&'static str>,
    ) -> Option<Test> {
        let counted: Vec<_> = names.iter().flatten().collect();
        let values = || counted.iter().map(|name| name.parse::<i64>().unwrap());
        let cells = || group.iter().zip(names).filter(|at| self.grid.is_free(*at.0));
        let pair =
            || <[i64; 2]>::try_from(Vec::from_iter(values())).ok().filter(|_| cells().count() == 2);
        let exactly = |value| Some(Test::Between(key, value, value));
        let flag = |holds: bool| holds.then_some(Test::Flag(key));
        match key {
            "count" => exactly(counted.len() as i64),
            "sum" => exactly(values().sum()),
            "product" => exactly(values().product()),
            "difference" => pair().and_then(|[a, b]| exactly((a - b).abs())),
            "quotient" => {
                let [a, b] = pair()?;
                (1..9).find(|times| a == times * b || b == times * a).map(Test::Quotient)
            }
            "runs" => {
                let runs = names.split(Option::is_none).map(|run| run.len() as u32);
                Some(Test::Runs(runs.filter(|&length| length > 0).collect()))
            }
            "allow" => Some(Test::Allow(vec![cells().map(|at| at.1.unwrap_or(".")).collect()])),
            "distinct" => flag(BTreeSet::from_iter(&counted).len() == counted.len()),
            "increasing" => flag(values().is_sorted_by(|a, b| a < b)),
            _ => {
                let cells = cells().filter(|at| at.1.is_some()).map(|at| *at.0);
                flag(self.grid.hang_together(&Vec::from_iter(cells)))
            }
        }
    }

    pub fn keeps(&self, rule: &Rule, view: &View) -> bool {
        let passes = |test: &Test, group: &[usize]| {
            let names = self.names(rule, group, view);
            match (test, self.measure(test.key(), group, &names)) {
                (Test::Between(_, least, most), Some(Test::Between(_, value, _))) => {
                    (*least..=*most).contains(&value)
                }
                (Test::Allow(words), Some(Test::Allow(word))) => words.contains(&word[0]),
                // Zero is any number of times zero.
                (Test::Quotient(_), Some(_)) if names.iter().flatten().all(|&n| n == "0") => true,
                (_, measured) => measured.as_ref() == Some(test),
            }
        };
        let mut tests =
            rule.conditions.iter().flat_map(|(_, tests)| tests.iter().zip(&rule.groups));
        tests.all(|(test, group)| test.as_ref().is_none_or(|test| passes(test, group)))
    }

    pub fn keeps_givens(&self, givens: &Labels<String>, view: &View) -> bool {
        givens.iter().zip(view).all(|(given, on)| match given.as_deref() {
            None => true,
            Some("+") => on.is_some(),
            Some("-") => on.is_none(),
            Some(name) => on.is_some_and(|on| self.kinds[on.0].name == name),
        })
    }

    /// Those of `lawful` that keep `givens`, and then have the most copies where that is asked.
    pub fn solutions(&self, lawful: &[Arrangement], givens: &Labels<String>) -> Vec<Arrangement> {
        let copies = |pieces: &&Arrangement| {
            pieces.iter().filter(|piece| self.kinds[piece.0].count.is_none()).count()
        };
        let kept = lawful.iter().filter(|pieces| self.keeps_givens(givens, &self.view(pieces)));
        let most = kept.clone().map(|pieces| copies(&pieces)).max();
        kept.filter(|pieces| Some(copies(pieces)) == most).cloned().collect()
    }
}

impl Test {
    pub fn key(&self) -> &'static str {
        match self {
            Self::Between(key, ..) | Self::Flag(key) => key,
            Self::Quotient(_) => "quotient",
            Self::Runs(_) => "runs",
            Self::Allow(_) => "allow",
        }
    }
}
