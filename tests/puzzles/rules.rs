//! Random puzzle files against a search that tries every set of pieces and then checks the rules.

mod why;

use std::collections::BTreeSet;
use std::fmt::Write;

use dlx_puzzles::Puzzle;
use fastrand::Rng;

const SIDE: i32 = 3;
type Point = (i32, i32);
/// A kind's number, and the cells.
type Piece = (usize, Vec<Point>);
/// Bounds for every row, column and region.
type Quotas = [Option<(usize, usize)>; 3];

#[derive(Clone, Debug)]
struct Kind {
    is_domino: bool,
    count: (usize, usize),
    moves: Option<&'static str>,
    may_attack: Vec<usize>,
    quotas: Quotas,
}

#[derive(Clone, Debug)]
struct Case {
    kinds: Vec<Kind>,
    /// For each cell: `X`, or what is given there.
    marks: Vec<char>,
    regions: Vec<u8>,
    costs: Vec<u64>,
    quotas: Quotas,
    dominate: bool,
    walls: bool,
}

fn points() -> impl Iterator<Item = Point> + Clone {
    (0..SIDE * SIDE).map(|n| (n / SIDE, n % SIDE))
}

fn index((row, column): Point) -> usize {
    (row * SIDE + column) as usize
}

fn quotas(rng: &mut Rng) -> Quotas {
    [(); 3]
        .map(|()| (rng.u8(..6) == 0).then(|| rng.choice([(0, 1), (1, 1), (1, 2), (0, 2)]).unwrap()))
}

fn picture<T: ToString>(cells: impl IntoIterator<Item = T>) -> String {
    let cells: Vec<_> = cells.into_iter().map(|cell| cell.to_string()).collect();
    format!(
        "'''\n{}'''",
        cells.chunks(SIDE as usize).map(|row| row.join(" ") + "\n").collect::<String>()
    )
}

fn quota_lines(quotas: &Quotas) -> String {
    let line = |(key, bounds): (&str, &Option<_>)| {
        bounds.map(|(least, most): (usize, usize)| format!("per_{key} = '{least}..{most}'\n"))
    };
    ["row", "column", "region"].into_iter().zip(quotas).filter_map(line).collect()
}

impl Case {
    fn random(rng: &mut Rng) -> Self {
        let kind = |rng: &mut Rng| Kind {
            is_domino: rng.u8(..3) == 0,
            count: rng.choice([(1, 1), (0, 2), (1, 3), (0, 9)]).unwrap(),
            moves: rng
                .choice([None, Some("rook"), Some("bishop"), Some("king"), Some("knight")])
                .unwrap(),
            may_attack: (0..2).filter(|_| rng.u8(..3) == 0).collect(),
            quotas: quotas(rng),
        };
        let (kinds, is_plain) = (vec![kind(rng), kind(rng)], rng.bool());
        let has_moves = kinds.iter().any(|kind| kind.moves.is_some());
        let mark = |rng: &mut Rng| {
            if is_plain || rng.u8(..5) > 0 {
                '.'
            } else {
                rng.choice(['X', 'X', '-', '+', '0', '1']).unwrap()
            }
        };
        Self {
            kinds,
            marks: points().map(|_| mark(rng)).collect(),
            regions: points()
                .map(|(row, column)| if is_plain { u8::from(row == column) } else { rng.u8(..2) })
                .collect(),
            costs: points().map(|_| if is_plain { 1 } else { rng.u64(..9) }).collect(),
            quotas: quotas(rng),
            dominate: has_moves && rng.u8(..4) == 0,
            walls: has_moves && rng.bool(),
        }
    }

    fn toml(&self) -> String {
        let board = picture(self.marks.iter().map(|&mark| if mark == 'X' { 'X' } else { '.' }));
        let (regions, givens) = (picture(&self.regions), picture(&self.marks));
        let mut text =
            format!("version = 1\nboard = {board}\nregions = {regions}\ngivens = {givens}\n");
        write!(
            text,
            "dominate = {}\nwalls = {}\n{}",
            self.dominate,
            self.walls,
            quota_lines(&self.quotas)
        )
        .unwrap();
        for (name, Kind { is_domino, count: (least, most), moves, may_attack, quotas }) in
            self.kinds.iter().enumerate()
        {
            let shape = if *is_domino { "domino" } else { "o" };
            writeln!(
                text,
                "[[piece]]\nname = {name}\nshape = '{shape}'\ncount = '{least}..{most}'"
            )
            .unwrap();
            write!(text, "cost = {}\n{}", picture(&self.costs), quota_lines(quotas)).unwrap();
            text.extend(
                moves.map(|moves| format!("moves = '{moves}'\nmay_attack = {may_attack:?}\n")),
            );
        }
        text
    }

    fn is_free(&self, point: Point) -> bool {
        self.marks[index(point)] != 'X'
    }

    fn attacks(&self, (kind, cells): &Piece, to: Point) -> bool {
        cells.iter().any(|&from| {
            let (rows, columns) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
            let is_clear = || {
                !self.walls
                    || rows.max(columns) < 2
                    || self.is_free(((from.0 + to.0) / 2, (from.1 + to.1) / 2))
            };
            match self.kinds[*kind].moves {
                Some("rook") => rows * columns == 0 && is_clear(),
                Some("bishop") => rows == columns && is_clear(),
                Some("king") => rows.max(columns) == 1,
                Some(_) => rows * columns == 2,
                None => false,
            }
        })
    }

    fn meets(&self, quotas: &Quotas, covered: impl Iterator<Item = Point> + Clone) -> bool {
        let group = |point: Point| [point.0, point.1, self.regions[index(point)].into()];
        points().all(|point| {
            (0..3).filter(|&axis| axis < 2 || self.is_free(point)).all(|axis| {
                let count = covered
                    .clone()
                    .filter(|&other| group(other)[axis] == group(point)[axis])
                    .count();
                quotas[axis].is_none_or(|(least, most)| (least..=most).contains(&count))
            })
        })
    }

    fn is_solution(&self, pieces: &[Piece]) -> bool {
        let kind_at =
            |point| pieces.iter().find(|piece| piece.1.contains(&point)).map(|piece| piece.0);
        let suits = |point| match self.marks[index(point)] {
            '-' => kind_at(point).is_none(),
            '+' => kind_at(point).is_some(),
            given => given.to_digit(10).is_none_or(|kind| kind_at(point) == Some(kind as usize)),
        };
        let is_seen = |point| {
            !self.is_free(point)
                || kind_at(point).is_some()
                || pieces.iter().any(|piece| self.attacks(piece, point))
        };
        let is_peaceful = |a: &Piece, b: &Piece| {
            a == b
                || self.kinds[a.0].may_attack.contains(&b.0)
                || !b.1.iter().any(|&to| self.attacks(a, to))
        };
        let kind_is_right = |(number, kind): (usize, &Kind)| {
            let own = pieces.iter().filter(|piece| piece.0 == number);
            (kind.count.0..=kind.count.1).contains(&own.clone().count())
                && self.meets(&kind.quotas, own.flat_map(|piece| piece.1.iter().copied()))
        };
        points().all(|point| suits(point) && (!self.dominate || is_seen(point)))
            && pieces.iter().all(|a| pieces.iter().all(|b| is_peaceful(a, b)))
            && self.kinds.iter().enumerate().all(kind_is_right)
            && self.meets(&self.quotas, pieces.iter().flat_map(|piece| piece.1.iter().copied()))
    }

    fn search(
        &self,
        next: usize,
        pieces: &mut Vec<Piece>,
        found: &mut BTreeSet<(BTreeSet<Piece>, u128)>,
    ) {
        let Some(point) = points().nth(next) else {
            if self.is_solution(pieces) {
                let cost = pieces
                    .iter()
                    .flat_map(|piece| &piece.1)
                    .map(|&cell| u128::from(self.costs[index(cell)]))
                    .sum();
                found.insert((pieces.iter().cloned().collect(), cost));
            }
            return;
        };
        self.search(next + 1, pieces, found);
        for (number, kind) in self.kinds.iter().enumerate() {
            let dominoes =
                vec![vec![point, (point.0, point.1 + 1)], vec![point, (point.0 + 1, point.1)]];
            for cells in if kind.is_domino { dominoes } else { vec![vec![point]] } {
                let is_open = |cell: &Point| {
                    cell.0.max(cell.1) < SIDE
                        && self.is_free(*cell)
                        && pieces.iter().all(|piece| !piece.1.contains(cell))
                };
                if cells.iter().all(is_open)
                    && pieces.iter().filter(|piece| piece.0 == number).count() < kind.count.1
                {
                    pieces.push((number, cells));
                    self.search(next + 1, pieces, found);
                    pieces.pop();
                }
            }
        }
    }
}

#[test]
fn puzzle_files_agree_with_their_rules() {
    let (mut rng, mut solvable, mut symmetric) = (Rng::with_seed(5), 0, 0);
    for _ in 0..400 {
        let (case, mut expected) = (Case::random(&mut rng), BTreeSet::new());
        case.search(0, &mut Vec::new(), &mut expected);
        let text = case.toml();
        let puzzle = Puzzle::read(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let problem = puzzle.problem().unwrap();
        let piece = |&piece: &dlx_puzzles::Placed| {
            (
                piece.kind(),
                puzzle.cells(piece).map(|cell| (cell.row() as i32, cell.column() as i32)).collect(),
            )
        };
        let found: Vec<_> = problem
            .solutions()
            .map(|found| (found.payloads().flatten().map(piece).collect(), found.cost()))
            .collect();
        assert_eq!(found.len(), expected.len(), "{text}");
        assert_eq!(found.into_iter().collect::<BTreeSet<_>>(), expected, "{text}");
        assert!(puzzle.obstacle().is_none() || expected.is_empty(), "{text}");
        // The core checks each symmetry against the model, and refuses a false one.
        let symmetries = puzzle.symmetries(&problem);
        symmetric += usize::from(!symmetries.is_empty() && !expected.is_empty());
        assert_eq!(
            problem.search().symmetries(symmetries).count(),
            Ok((expected.len() as u64).into()),
            "{text}"
        );
        solvable += usize::from(!expected.is_empty());
    }
    assert!(solvable > 150 && symmetric > 50, "{solvable} {symmetric}");
}
