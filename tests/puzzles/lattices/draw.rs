//! Seeded random puzzles, each as the text of a file and as its solutions.

use dlx_puzzles::Board;
use fastrand::Rng;

use super::pieces::{Form, Kind, Packing, grown, orientations, packings, polyforms};
use super::rules::{Group, Test, groups, reach};
use super::space::{At, Grid, Space, block};

const ANY: (usize, usize) = (0, 99);

#[rustfmt::skip]
const BOARDS: [(Grid, &[&str]); 5] = [
    (Grid::Square, &["1x4", "2x2", "3x1", "2x3", "3x3", "2x4", "3x4", "2x2x2", "2x3x2", "1x3x3", "4x4", "3x3x2"]),
    (Grid::Hex, &["1x4", "2x2", "4x1", "2x3", "3x3", "2x4", "4x2", "hexagon:2", "triangle:3", "triangle:4", "4x4", "hexagon:3"]),
    (Grid::Triangle, &["1x1", "1x3", "3x1", "2x2", "2x3", "3x2", "hexagon:1", "triangle:2", "triangle:3", "3x3", "triangle:4", "hexagon:2"]),
    (Grid::SquareStack, &["2x3", "3x3", "2x2x2", "1x3x3", "3x1x2", "2x3x2", "pyramid:2", "pyramid:3", "3x3x2"]),
    (Grid::HexStack, &["2x3", "3x3", "2x2x2", "3x2x2", "tetrahedron:2", "tetrahedron:3", "tetrahedron:4"]),
];

pub struct Case {
    random: Rng,
    keys: String,
    tables: String,
    pub space: Space,
    pub kinds: Vec<Kind>,
    pub solutions: Vec<Packing>,
    pub conditions: Vec<(Group, Test)>,
    /// The marks and the sizes on the board.
    pub labels: Vec<(At, char)>,
}

/// A picture with a label for each of these cells, as a TOML string.
fn picture(grid: Grid, cells: &[At], label: impl Fn(At) -> char) -> String {
    let row = |cells: &[At]| {
        let [row, _, layer] = cells[0].map(|axis| axis as usize);
        let indent = if matches!(grid, Grid::Hex | Grid::HexStack) { row } else { 0 };
        let labels = String::from_iter(cells.iter().flat_map(|&at| [label(at), ' ']));
        let rule = if row == 0 && layer > 0 { "---\n" } else { "" };
        format!("{rule}{}{labels}\n", " ".repeat(indent))
    };
    format!(
        "'''\n{}'''",
        String::from_iter(cells.chunk_by(|a, b| (a[0], a[2]) == (b[0], b[2])).map(row))
    )
}

pub fn covered(packing: &Packing) -> Vec<At> {
    packing.iter().flat_map(|piece| &piece.1).map(|of| of.0).collect()
}

impl Case {
    pub fn text(&self) -> String {
        format!("version = 1\n{}{}", self.keys, self.tables)
    }

    fn pick<T: Clone>(&mut self, list: &[T]) -> T {
        list[self.random.usize(..list.len())].clone()
    }

    fn chance(&mut self, percent: u8) -> bool {
        self.random.u8(..100) < percent
    }

    /// A board without pieces. Its holes come in pairs, so that some symmetry often survives.
    fn new(seed: u64, most_cells: usize) -> Option<Self> {
        let ((grid, boards), mut random) = (BOARDS[seed as usize % 5], Rng::with_seed(seed));
        let name = boards[random.usize(..boards.len())];
        let board = Board::on(grid.name().parse().unwrap(), name).unwrap();
        let sides = [board.rows(), board.columns(), board.layers()].map(|side| side as i32);
        let cells = board.free_cells().map(|at| [at.row(), at.column(), at.layer()]);
        let cells = Vec::from_iter(cells.map(|at| at.map(|axis| axis as i32)));
        (cells.len() <= most_cells).then_some(())?;
        let is_named = name.contains(':');
        let text = match grid {
            Grid::HexStack if !is_named => picture(grid, &cells, |_| '.'),
            _ => format!("'{name}'"),
        };
        let mut keys = format!("lattice = '{}'\nboard = {text}\n", grid.name());
        let wrap = if is_named { 0 } else { random.usize(..5).saturating_sub(1) };
        if wrap > 0 {
            keys += &format!("wrap = '{}'\n", ["rows", "columns", "both"][wrap - 1]);
        }
        let (wraps, blocked) = ([wrap & 1 > 0, wrap & 2 > 0], Default::default());
        let mut space = Space { grid, sides, wraps, cells, blocked };
        for _ in 0..random.usize(..4).saturating_sub(1) * usize::from(space.cells.len() > 4) {
            let (motions, hole) = (space.motions(&space.cells), random.usize(..space.cells.len()));
            space
                .blocked
                .extend([space.cells[hole], motions[random.usize(..motions.len())].1[hole]]);
        }
        let name = |at: &At| format!("{},{},{}", at[0] + 1, at[1] + 1, at[2] + 1);
        keys += &format!("block = {:?}\n", Vec::from_iter(space.blocked.iter().map(name)));
        let (tables, kinds, solutions, conditions, labels) = Default::default();
        Some(Self { random, keys, tables, space, kinds, solutions, conditions, labels })
    }

    fn add_kind(&mut self, kind: Kind, keys: &str) {
        let (least, most) = kind.count;
        if self.kinds.iter().all(|known| known.forms != kind.forms) {
            self.tables += &format!("[[piece]]\ncount = '{least}..{most}'\n{keys}\n");
            self.kinds.push(kind);
        }
    }

    /// A shape of any cells of a small box, which need not touch.
    fn add_shape(&mut self, most_cells: usize, has_marks: bool, more_keys: &str) {
        let (grid, is_flat) = (self.space.grid, self.space.sides[2] == 1);
        let ways = [self.chance(80), self.chance(70)];
        let is_free_to_turn = ways == [true; 2] && grid.name() == "sphere";
        let own =
            if is_free_to_turn { self.pick(&[Grid::SquareStack, Grid::HexStack]) } else { grid };
        let cells = block([2, 2 + grid.stride(), if is_flat { 1 } else { 2 }]);
        let mut form = vec![self.pick(&cells)];
        for _ in 1..self.random.usize(2..=most_cells) {
            let mut near = Vec::from_iter(form.iter().flat_map(|&at| own.around(at, &[1.])));
            near.retain(|at| cells.contains(at) && !form.contains(at));
            let choices = if self.chance(85) && !near.is_empty() { &near } else { &cells };
            form.push(self.pick(choices));
        }
        let (drawn, mut marked) = (|at| if form.contains(&at) { 'o' } else { '.' }, Form::new());
        let mut keys = format!("shape = {}\n", picture(own, &cells, drawn));
        for &at in cells.iter().filter(|at| form.contains(at)) {
            marked.push((at, if has_marks { self.pick(&['a', 'b']) } else { '.' }));
        }
        if has_marks {
            // The marks of squares are drawn in the box around them.
            let ends = |axis: usize| form.iter().map(move |at| at[axis]);
            let is_boxed =
                |at: At| (0..3).all(|of| (ends(of).min()..=ends(of).max()).contains(&Some(at[of])));
            let is_shown =
                |at: &At| if own == Grid::Square { is_boxed(*at) } else { form.contains(at) };
            let mark = |at| marked.iter().find(|of| of.0 == at).map_or('.', |of| of.1);
            let shown = Vec::from_iter(cells.iter().copied().filter(is_shown));
            keys +=
                &format!("marks = {}\n", picture(Grid::Square, &shown, mark).replace("---\n", ""));
        }
        keys += &format!("turns = {}\nflips = {}\n{more_keys}", ways[0], ways[1]);
        let forms = orientations(own, &marked, grid, [ways[0], ways[1] || (ways[0] && !is_flat)]);
        let count = self.pick(&[ANY, ANY, ANY, (0, 1), (1, 2), (2, 2)]);
        self.add_kind(Kind::new(&self.space, forms, count), &keys);
    }

    fn add_set(&mut self) {
        let (grid, is_flat) = (self.space.grid, self.space.sides[2] == 1);
        let (name, area) = self.pick(match grid {
            Grid::Square => &[("trominoes", 3), ("tetrominoes", 4), ("tetracubes", 4)][..],
            Grid::Hex => &[("trihexes", 3), ("tetrahexes", 4)],
            Grid::Triangle => &[("triamonds", 3), ("tetriamonds", 4), ("pentiamonds", 5)],
            _ => &[("dispheres", 2), ("trispheres", 3)],
        });
        let are_flat = !name.ends_with("cubes") && !name.ends_with("spheres");
        let (is_one_sided, count) =
            (are_flat && is_flat && self.chance(40), self.pick(&[ANY, (0, 1)]));
        let prefix = if is_one_sided { "one-sided-" } else { "" };
        self.tables += &format!("[[piece]]\nshape = '{prefix}{name}:0..{}'\n", count.1);
        let all = polyforms(grid, area, are_flat, !is_one_sided).into_iter();
        self.kinds.extend(all.map(|forms| Kind::new(&self.space, forms, count)));
    }

    fn add_single(&mut self, count: (usize, usize), keys: &str) {
        let single =
            orientations(self.space.grid, &vec![([0; 3], '.')], self.space.grid, [true; 2]);
        self.add_kind(Kind::new(&self.space, single, count), keys);
    }

    pub fn tiling(seed: u64) -> Option<Self> {
        let mut case = Self::new(seed, 24)?;
        if case.chance(25) {
            case.add_set();
        } else {
            (0..case.random.usize(1..=2)).for_each(|_| case.add_shape(5, false, ""));
        }
        if case.chance(40) && case.kinds.iter().flat_map(|of| &of.forms).all(|of| of.len() > 1) {
            case.add_single((0, 2), "");
        }
        let fill = case.chance(65);
        case.keys += &format!("fill = {fill}\n");
        case.solutions = packings(&case.space, &case.kinds, fill)?;
        Some(case)
    }

    fn moves(&mut self) -> &'static str {
        self.pick(match self.space.grid {
            Grid::Hex => &["leap:0,1", "king", "rook", "knight", "bishop", "queen"][..],
            Grid::Triangle => &["leap:0,1", "king"],
            _ => &["leap:0,1", "king", "rook"],
        })
    }

    fn labels(&self) -> String {
        let label = |at| self.labels.iter().find(|of| of.0 == at).map_or('.', |of| of.1);
        picture(Grid::Square, &self.space.cells, label)
    }

    fn add_sized(&mut self, keys: &str) {
        let mut places = Vec::new();
        for at in super::sorted([0, 1].map(|_| self.pick(&self.space.free()))) {
            let size = self.pick(&['2', '3', '4']);
            self.labels.retain(|of| of.0 != at);
            self.labels.push((at, size));
        }
        for &(at, size) in &self.labels {
            places
                .extend(grown(at, size as usize - '0' as usize, |at| self.space.around(at, &[1.])));
        }
        places.retain(|form| {
            self.labels.iter().filter(|of| form.contains(&(of.0, '.'))).count() == 1
        });
        let (forms, count) = (Default::default(), (self.labels.len(), 99));
        let keys = format!("shape = 'polyominoes'\nsizes = {}\n{keys}", self.labels());
        self.add_kind(Kind { forms, places: places.into_iter().collect(), count }, &keys);
    }

    fn forbid_attacks(&mut self, moves: &str, walls: bool) {
        self.keys += &format!("walls = {walls}\n");
        let reaches = Vec::from_iter(
            self.space.free().into_iter().map(|at| (at, reach(&self.space, at, moves, walls))),
        );
        let targets = |at| &reaches.iter().find(|of| of.0 == at).unwrap().1;
        let attacks = |a: &Form, b: &Form| {
            a.iter().any(|from| b.iter().any(|to| targets(from.0).contains(&to.0)))
        };
        self.solutions
            .retain(|all| all.iter().all(|a| all.iter().all(|b| a == b || !attacks(&a.1, &b.1))));
    }

    /// Any number of chess pieces, with their moves and whether there are walls.
    pub fn placement(seed: u64) -> Option<(Self, &'static str, bool)> {
        let mut case = Self::new(seed, 12)?;
        matches!(case.space.grid, Grid::Square | Grid::Hex).then_some(())?;
        let (moves, walls) = (case.moves(), case.chance(50));
        case.add_single(ANY, &format!("moves = '{moves}'"));
        case.solutions = packings(&case.space, &case.kinds, false)?;
        case.forbid_attacks(moves, walls);
        Some((case, moves, walls))
    }

    pub fn with_rules(seed: u64) -> Option<Self> {
        let mut case = Self::new(seed, 12)?;
        let (moves, walls) = (Some(case.moves()).filter(|_| case.chance(35)), case.chance(50));
        let keys = moves.map_or(String::new(), |moves| format!("moves = '{moves}'"));
        let style = case.random.u8(..6);
        match style {
            0 => case.add_sized(&keys),
            1 => case.add_shape(3, true, &keys),
            2 => case.add_shape(3, false, &keys),
            _ => case.add_single(ANY, &keys),
        }
        if style == 2 && case.chance(50) {
            case.add_single((0, 2), &keys);
        }
        case.solutions = packings(&case.space, &case.kinds, false)?;
        if style == 1 && case.chance(50) {
            case.labels = vec![(case.pick(&case.space.free()), 'a')];
            case.keys += &format!("marks = {}\n", case.labels());
            let is_wrong = |piece: &(usize, Form)| piece.1.contains(&(case.labels[0].0, 'b'));
            case.solutions.retain(|packing| !packing.iter().any(is_wrong));
        }
        let walls = walls && moves.is_some();
        if let Some(moves) = moves {
            case.forbid_attacks(moves, walls);
        }
        for number in 0..case.random.usize(usize::from(style > 2 && moves.is_none())..=2) {
            case.add_rule(number == 0, walls);
        }
        Some(case)
    }

    /// A rule that one of the solutions so far may be planted in.
    fn add_rule(&mut self, may_be_quota: bool, walls: bool) {
        let Space { grid, sides, .. } = self.space;
        let planted = self.random.choice(&self.solutions).map_or(Vec::new(), covered);
        let mut overs =
            vec!["board", "rows", "columns", "row-segments", "column-segments", "around"];
        overs.extend((grid.is_flat() || grid == Grid::HexStack).then_some("diagonals"));
        overs.extend((sides[2] > 1).then_some("pillars"));
        overs.extend((sides[0] > 1 && sides[1] >= 2 * grid.stride()).then_some("2x2"));
        let (over, first) = (self.pick(&overs), self.conditions.len());
        if over == "around" {
            let (centre, moves) = (self.pick(&self.space.cells.clone()), self.moves());
            let group = Group { cells: reach(&self.space, centre, moves, walls), is_loop: false };
            let count = group.count(&planted).min(9);
            let label = |at| if at == centre { (b'0' + count as u8) as char } else { '.' };
            let numbers = picture(Grid::Square, &self.space.cells, label);
            self.tables += &format!("[[rule]]\naround = {numbers}\nmoves = '{moves}'\n");
            self.conditions.push((group, Test::Count(count, count)));
        } else {
            let (groups, is_line) = (groups(&self.space, over), over != "board" && over != "2x2");
            let (choice, least) =
                (self.random.u8(..if is_line { 6 } else { 2 }), self.random.usize(..2));
            let test = |group: &Group| match choice {
                0 => Test::Connected,
                1 => Test::Count(least, 2),
                2 => Test::Count(group.count(&planted), group.count(&planted)),
                3 => Test::Runs(groups[0].runs(&planted)),
                _ => Test::Runs(group.runs(&planted)),
            };
            let value = |group| match test(group) {
                Test::Runs(runs) => format!("{runs:?}"),
                _ => group.count(&planted).to_string(),
            };
            let list = || format!("[{}]", Vec::from_iter(groups.iter().map(value)).join(", "));
            let (key, value) = match choice {
                0 => ("connected", "true".into()),
                1 => ("count", format!("'{least}..2'")),
                _ => (if choice == 2 { "count" } else { "runs" }, list()),
            };
            if key == "count"
                && may_be_quota
                && ["rows", "columns"].contains(&over)
                && self.chance(60)
            {
                self.keys += &format!("per_{} = {value}\n", over.trim_end_matches('s'));
            } else {
                self.tables += &format!("[[rule]]\nover = '{over}'\n{key} = {value}\n");
            }
            self.conditions.extend(groups.iter().map(|group| (group.clone(), test(group))));
        }
        self.solutions.retain(|packing| {
            let counted = covered(packing);
            self.conditions[first..]
                .iter()
                .all(|(group, test)| group.passes(test, &self.space, &counted))
        });
    }
}
