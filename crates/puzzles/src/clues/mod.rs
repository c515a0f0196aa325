//! What a printed puzzle tells its solver, as plain data for a program that draws it.

mod groups;
mod rules;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use dlx_chessboard::Move;
use dlx_grid::layout::Direction;
use dlx_grid::{Cell, Shape};

use crate::counts::Counts;
use crate::kind::{ANY_SIZE, Cost};
use crate::links::LinkRules;
pub use crate::need::Need;
use crate::puzzle::Puzzle;
pub use crate::rule::Form;
use crate::rule::{Condition, Groups, Reach, Site};
use crate::stock::{Placed, Role, Stock};

/// All that a picture may show of a puzzle, besides its board and its regions.
#[derive(Clone, Debug, Default)]
pub struct Clues {
    /// The conditions of the rules and the quotas that are printed at their groups.
    pub groups: Vec<GroupClue>,
    /// The conditions of those groups in words, for a sheet that is only text.
    pub groups_in_words: Vec<String>,
    /// The diagonals that have a condition.
    pub diagonals: Vec<Vec<Cell>>,
    /// What goes above the board.
    pub title: String,
    /// The author's text, which goes under the board.
    pub text: String,
    /// The conditions that are not printed at their groups, and what the printed ones mean, in words.
    pub rules: Vec<String>,
    /// The givens that say more than `fill` does.
    pub givens: BTreeMap<Cell, Need>,
    /// The cells of the board that have marks.
    pub marked: BTreeSet<Cell>,
    /// What is printed on single cells: sizes, seeds, marks, costs and names.
    pub notes: BTreeMap<Cell, String>,
    /// The labels that stand for clues in the rules, with their arrows and pearls drawn. None is on a piece.
    pub labels: Vec<(Site, String)>,
    /// The points whose degrees are clues, other than the ends. They are cells or corners, as the links say.
    pub degrees: BTreeMap<Cell, Counts>,
    /// The points at which lines end, each with its line's label.
    pub ends: BTreeMap<Cell, String>,
    /// The first and the last cell of each seed that a piece is symmetric about.
    pub centres: BTreeSet<[Cell; 2]>,
    /// Whether any kind has a picture of sizes.
    pub has_sizes: bool,
    /// Whether a copy of any kind may have several cells.
    pub has_shapes: bool,
    /// Whether the only kind is a bare cell, which reads better as ink than as a letter.
    pub is_inked: bool,
    /// Whether any rule, quota or kind reads the regions. If not, they only name cells.
    pub uses_regions: bool,
    /// Whether a rule is about the areas of cells with one name.
    pub has_areas: bool,
    /// Whether the puzzle has rules or marks, or kinds that regions or sizes confine, as a pencil puzzle does.
    pub has_rules: bool,
    /// The kinds, in the order of [`Placed::kind`].
    pub kinds: Vec<KindClue>,
}

impl Clues {
    /// The labels that the sides of the tiles have, ascending.
    pub fn side_labels(&self) -> Vec<&str> {
        let labels = self.kinds.iter().flat_map(|kind| &kind.sides).map(String::as_str);
        Vec::from_iter(BTreeSet::from_iter(labels))
    }
}

/// One condition on one group.
#[derive(Clone, Debug)]
pub struct GroupClue {
    /// The sort of the group.
    pub form: Form,
    /// The group's cells in order. There is at least one, unless the group lies around a cell.
    pub cells: Vec<Cell>,
    /// The names and marks that count, or nothing if those are all the covered cells.
    pub of: Arc<str>,
    /// What holds.
    pub condition: Arc<Condition>,
}

/// A kind of piece.
#[derive(Clone, Debug)]
pub struct KindClue {
    /// For a tile, the labels of its sides in one orientation, clockwise.
    pub sides: Vec<String>,
    /// Whether the author chose its name.
    pub is_named: bool,
    /// The least and the most copies. `u32::MAX` is no limit.
    pub copies: (u32, u32),
    /// Its flattest orientation, unless its shapes follow from sizes.
    pub shape: Option<Shape>,
}

/// The marks of a piece in the order of [`Puzzle::cells`], unless it has none.
pub fn marks(puzzle: &Puzzle, piece: Placed) -> Option<impl Iterator<Item = Option<&str>>> {
    let shape = puzzle.stocks[piece.kind()].orientations.get(piece.orientation as usize)?;
    shape.marks().next().map(|_| (0..shape.area()).map(|position| shape.mark(position)))
}

/// Whether a puzzle has links, tiles or [labels](Clues::labels), which a picture of the cells alone lacks.
pub fn needs_more_than_cells(puzzle: &Puzzle) -> bool {
    (puzzle.links.is_some() || puzzle.stocks.iter().any(|stock| !stock.halos.is_empty()))
        || puzzle.groups().any(|of| matches!(of, Groups::Clues(..)) && of.is_drawn())
}

/// The clues of a puzzle. If a rule no longer fits the puzzle, the rules give no clues.
pub fn clues(puzzle: &Puzzle) -> Clues {
    let is_given = |&(cell, need): &(Cell, Need)| match need {
        _ if !puzzle.board.is_free(cell) => false,
        Need::CoveredBy(kind) => kind < puzzle.stocks.len(),
        _ => need == Need::Empty || (need == Need::Covered && !puzzle.fill),
    };
    let mark = |cell| Some((cell, puzzle.mark(cell)?.to_owned()));
    let marks = BTreeMap::from_iter(puzzle.board.free_cells().filter_map(mark));
    let of_groups = groups::clues(puzzle);
    let mut labels = Vec::new();
    for groups in puzzle.groups() {
        if let Groups::Clues(clues, reach) = groups {
            let placed = clues.iter().filter(|(site, _)| *site != Site::Piece);
            labels.extend(placed.map(|(site, label)| (*site, printed(label, reach))));
        }
    }
    let lines = puzzle.links.iter().flat_map(|rules| &rules.ends);
    let ends =
        BTreeMap::from_iter(lines.flat_map(|(label, ends)| ends.map(|end| (end, label.clone()))));
    let degrees = puzzle.links.iter().flat_map(LinkRules::own_degrees);
    let (mut sizes, mut seeds, mut centres) = (puzzle.sizes(), BTreeMap::new(), BTreeSet::new());
    for Stock { traits, .. } in &puzzle.stocks {
        for (label, cells) in traits.seeds.iter().flat_map(|of| &of.cells) {
            cells.iter().for_each(|&cell| _ = sizes.remove(&(cell, ANY_SIZE)));
            match traits.is_symmetric {
                true => _ = centres.insert([cells[0], cells[cells.len() - 1]]),
                false => seeds.extend(cells.iter().map(|&cell| (cell, label.clone()))),
            }
        }
    }
    let size = |(cell, size)| (cell, if size == ANY_SIZE { "?".into() } else { format!("{size}") });
    let uses_regions = of_groups.uses_regions || puzzle.reads_regions();
    let (has_sizes, mut notes) = (!sizes.is_empty(), BTreeMap::<_, String>::new());
    let texts = sizes.into_iter().map(size).chain(seeds);
    // In a pencil puzzle, the name of a cell would look like a clue.
    let names =
        if uses_regions || puzzle.is_pencil_puzzle() { Vec::new() } else { named_cells(puzzle) };
    for (cell, text) in texts.chain(marks.clone()).chain(costs(puzzle)).chain(names) {
        notes.entry(cell).and_modify(|note| *note += &format!(" {text}")).or_insert(text);
    }
    Clues {
        title: puzzle.title.clone(),
        text: puzzle.text.clone(),
        givens: puzzle.needs.clone().into_iter().filter(is_given).collect(),
        marked: marks.into_keys().collect(),
        notes,
        is_inked: is_inked(puzzle, puzzle.links.is_none() && labels.is_empty()),
        labels,
        degrees: degrees.filter(|(point, _)| !ends.contains_key(point)).collect(),
        ends,
        centres,
        has_sizes,
        has_shapes: puzzle.stocks.iter().any(|stock| stock.largest_area > 1),
        uses_regions,
        has_areas: puzzle.rules.iter().any(|rule| rule.over.contains(&Groups::Areas)),
        has_rules: puzzle.is_pencil_puzzle(),
        kinds: puzzle.stocks.iter().map(kind_clue).collect(),
        ..of_groups
    }
}

fn kind_clue(stock: &Stock) -> KindClue {
    let fixed = stock.orientations.iter().filter(|_| stock.places.is_none());
    let shape = fixed.min_by_key(|shape| (shape.sides()[2], shape.sides()[0])).cloned();
    let sides = stock.sides(0).map(|(_, label)| label.into()).collect();
    KindClue { sides, is_named: stock.is_named, copies: stock.count, shape }
}

/// Links and sight need a name for the cells that are shaded, which is not one to print.
fn is_inked(puzzle: &Puzzle, shows_names: bool) -> bool {
    let pieces = Vec::from_iter(puzzle.stocks.iter().filter(|stock| stock.role == Role::Piece));
    let [only] = pieces[..] else { return false };
    let is_bare = only.largest_area <= 1 && only.halos.is_empty() && only.marks().next().is_none();
    let stays_near = only.traits.moves.as_ref().is_none_or(|of| of.moves() == [Move::leap(0, 1)]);
    is_bare && stays_near && !(only.is_named && shows_names)
}

/// A label with its arrow drawn. A clue about a line is a pearl if its label is a pearl's colour.
fn printed(label: &str, reach: &Reach) -> String {
    match (reach.split(label), &*label.to_lowercase()) {
        (_, "w" | "white") if reach.is_line => "○".into(),
        (_, "b" | "black") if reach.is_line => "●".into(),
        ((value, Some((direction, is_forwards))), _) => {
            let arrows = if direction == Direction::Row { ["←", "→"] } else { ["↑", "↓"] };
            [value, arrows[usize::from(is_forwards)]].concat()
        }
        _ => label.into(),
    }
}

fn costs(puzzle: &Puzzle) -> Vec<(Cell, String)> {
    let (board, mut all) = (&puzzle.board, puzzle.stocks.iter().map(|stock| &stock.traits.cost));
    match all.next() {
        Some(first @ Some(Cost::ByCell(costs))) if all.all(|other| other == first) => {
            board.free_cells().map(|cell| (cell, costs[board.index(cell)].to_string())).collect()
        }
        _ => Vec::new(),
    }
}

/// The regions of one cell, free or blocked.
fn named_cells(puzzle: &Puzzle) -> Vec<(Cell, String)> {
    let members = puzzle.regions.members(&puzzle.board, puzzle.board.cells()).into_iter();
    let named = members.zip(&puzzle.regions.names).filter(|(cells, _)| cells.len() == 1);
    named.map(|(cells, name)| (cells[0], name.clone())).collect()
}
