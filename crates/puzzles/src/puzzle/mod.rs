//! A board, kinds of pieces and rules. A tiling is the case with no rules but counts.

mod attacks;
mod colouring;
mod model;
mod obstacle;
mod quotas;
mod symmetry;
mod trominoes;

use std::collections::BTreeMap;

use dlx_chessboard::{Board, Cell, Piece};

use crate::kind::Bounds;
use crate::transform::{Point, cell, plus};
use crate::{Error, Kind, MAX_SHAPE_CELLS, Shape};
pub use obstacle::Obstacle;
pub(crate) use quotas::{Group, Quotas};

/// The most kinds of pieces that a puzzle may have.
pub const MAX_KINDS: usize = 1000;

/// Pieces to be placed on the free cells of a board, no two on the same cell.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) board: Board,
    pub(crate) stocks: Vec<Stock>,
    pub(crate) fill: bool,
    /// The cells that do not just follow `fill`.
    pub(crate) needs: BTreeMap<Cell, Need>,
    /// For each cell in reading order, its region; empty if there are no regions.
    pub(crate) region_of: Vec<Option<u32>>,
    pub(crate) region_names: Vec<String>,
    /// On the pieces of all kinds together.
    pub(crate) quotas: Quotas,
    pub(crate) dominate: bool,
    pub(crate) walls: bool,
    pub(crate) torus: bool,
}

/// What must become of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Optional,
    Covered,
    CoveredBy(usize),
    Empty,
}

impl Need {
    fn is_cover(self) -> bool {
        matches!(self, Self::Covered | Self::CoveredBy(_))
    }
}

/// A kind of piece as part of a puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Stock {
    pub name: String,
    /// Whether the author chose the name, which then tells the kind from others of its shape.
    pub is_named: bool,
    /// Ascending.
    pub orientations: Vec<Shape>,
    pub area: usize,
    pub count: Bounds,
    pub rules: Rules,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    pub moves: Option<Piece>,
    pub may_attack: Targets,
    pub quotas: Quotas,
    pub cost: Option<Cost>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Targets {
    #[default]
    None,
    All,
    Others,
    Named(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cost {
    Each(u64),
    /// For each cell in reading order; shared by the kinds of a set.
    ByCell(std::sync::Arc<[u64]>),
}

/// One piece in one place. Its [`Puzzle`] knows its name and its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placed {
    kind: u16,
    orientation: u8,
    corner: Point,
}

impl Placed {
    /// The number of its kind, from 0 in the order in which they were added.
    pub fn kind(self) -> usize {
        self.kind.into()
    }
}

impl Puzzle {
    /// A puzzle without pieces, in which cells may stay empty.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            stocks: Vec::new(),
            fill: false,
            needs: BTreeMap::new(),
            region_of: Vec::new(),
            region_names: Vec::new(),
            quotas: Quotas::default(),
            dominate: false,
            walls: false,
            torus: false,
        }
    }

    /// Whether every free cell must be covered, as in a tiling.
    pub fn fill(self, fill: bool) -> Self {
        Self { fill, ..self }
    }

    /// Adds a kind of piece. If there is one with the same orientations, their counts are added.
    pub fn add(&mut self, kind: Kind) -> Result<(), Error> {
        self.add_stock(kind, None, Rules::default())
    }

    pub(crate) fn add_stock(
        &mut self,
        kind: Kind,
        name: Option<&str>,
        rules: Rules,
    ) -> Result<(), Error> {
        let (area, count) = (kind.shape.area(), kind.count);
        if count.0 > count.1 {
            return Err(dlx::BuildError::ReversedBounds.into());
        }
        // A kind that is never placed must not break a symmetry.
        let orientations =
            if count.1 == 0 { Vec::new() } else { kind.orientations(self.board.layers() == 1) };
        let is_same = |stock: &&mut Stock| {
            (!stock.is_named && stock.area == area)
                && (stock.orientations == orientations && stock.rules == rules)
        };
        if let (None, Some(same)) = (name, self.stocks.iter_mut().find(is_same)) {
            // Quotas and attacks tell the two kinds apart, but a solution could not.
            if !rules.quotas.is_empty() || !matches!(rules.may_attack, Targets::None | Targets::All)
            {
                return Err(Error::UnnamedTwins);
            }
            same.count =
                (same.count.0.saturating_add(count.0), same.count.1.saturating_add(count.1));
            return Ok(());
        }
        if self.stocks.len() == MAX_KINDS {
            return Err(Error::TooManyKinds);
        }
        if self.stocks.iter().map(|stock| stock.area).sum::<usize>() + area > MAX_SHAPE_CELLS {
            return Err(Error::ShapeTooLarge);
        }
        let is_free = |name: &String| self.stocks.iter().all(|stock| stock.name != *name);
        let chosen = match name.map(str::to_owned) {
            Some(name) if is_free(&name) => name,
            Some(name) => return Err(Error::DuplicateName(name)),
            None => {
                let letter = rules.moves.as_ref().map(|piece| piece.letter().to_string());
                let numbered = (self.stocks.len() + 1..).map(|number| format!("#{number}"));
                let mut names = kind.shape_name.into_iter().chain(letter).chain(numbered);
                names.find(is_free).expect("the numbers do not end")
            }
        };
        let is_named = name.is_some();
        self.stocks.push(Stock { name: chosen, is_named, orientations, area, count, rules });
        Ok(())
    }

    /// Takes a cell off the board.
    pub fn block(&mut self, cell: Cell) -> Result<(), Error> {
        Ok(self.board.block(cell)?)
    }

    /// Says whether one cell must be covered, whatever [`fill`](Self::fill) says of the others.
    /// A given piece stays. Requiring a cell that is blocked or given as empty leaves no solution.
    pub fn require(&mut self, cell: Cell, is_required: bool) -> Result<(), Error> {
        if !self.board.contains(cell) {
            return Err(dlx_chessboard::Error::OutsideBoard(cell).into());
        }
        let need = match (self.need(cell), is_required) {
            // No kind has this number.
            (Need::Empty, true) => Need::CoveredBy(MAX_KINDS),
            (given @ (Need::CoveredBy(_) | Need::Empty), _) => given,
            (_, true) => Need::Covered,
            (_, false) => Need::Optional,
        };
        self.needs.insert(cell, need);
        Ok(())
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of the cell's region, from 0 in reading order, if it is in one.
    pub fn region(&self, cell: Cell) -> Option<usize> {
        let index = self.board.contains(cell).then(|| self.index(cell))?;
        Some((*self.region_of.get(index)?)? as usize)
    }

    /// The name of each kind: the one it was given, or its shape's, or `#` and its number from 1.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.stocks.iter().map(|stock| stock.name.as_str())
    }

    /// For each kind, a short text of its own that draws it: a given name, or one character.
    pub fn marks(&self) -> Vec<String> {
        let mut marks: Vec<_> = self
            .stocks
            .iter()
            .map(|stock| (stock.is_named || stock.name.len() == 1).then(|| stock.name.clone()))
            .collect();
        for use_spares in [false, true] {
            for (number, stock) in self.stocks.iter().enumerate() {
                let initial = stock.name.chars().take(1).filter(char::is_ascii_uppercase);
                let spares = ('A'..='Z').chain('1'..='9').filter(|_| use_spares);
                let mut candidates = initial.chain(spares).map(|mark| Some(mark.to_string()));
                if marks[number].is_none() {
                    marks[number] = candidates.find(|mark| !marks.contains(mark)).flatten();
                }
            }
        }
        marks
            .into_iter()
            .zip(self.names())
            .map(|(mark, name)| mark.unwrap_or(name.into()))
            .collect()
    }

    /// The cells that a piece of this puzzle covers.
    pub fn cells(&self, piece: Placed) -> impl ExactSizeIterator<Item = Cell> + Clone {
        let shape = &self.stocks[piece.kind()].orientations[usize::from(piece.orientation)];
        shape.points().iter().map(move |&point| cell(plus(point, piece.corner)))
    }

    /// Whether any kind has a cost.
    pub fn has_costs(&self) -> bool {
        self.stocks.iter().any(|stock| stock.rules.cost.is_some())
    }

    /// What a piece of this puzzle costs where it stands.
    pub fn cost(&self, piece: Placed) -> u64 {
        match &self.stocks[piece.kind()].rules.cost {
            None => 0,
            Some(Cost::Each(cost)) => *cost,
            Some(Cost::ByCell(costs)) => {
                self.cells(piece).map(|cell| costs[self.index(cell)]).sum()
            }
        }
    }

    fn usual_need(&self) -> Need {
        if self.fill { Need::Covered } else { Need::Optional }
    }

    fn need(&self, cell: Cell) -> Need {
        self.needs.get(&cell).copied().unwrap_or(self.usual_need())
    }

    /// The cells that a piece may cover.
    fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.board.free_cells().filter(|&cell| self.need(cell) != Need::Empty)
    }

    /// The area of the fewest pieces that may be used.
    fn least_area(&self) -> u64 {
        self.stocks.iter().map(|stock| stock.area as u64 * u64::from(stock.count.0)).sum()
    }

    /// How many free cells have a need of this sort. It takes no pass over the board.
    fn count_cells(&self, is_counted: fn(Need) -> bool) -> u64 {
        let special = self.needs.iter().filter(|&(&cell, _)| self.board.is_free(cell));
        let usual = self.board.free_count() - special.clone().count();
        let counted = special.filter(|&(_, &need)| is_counted(need)).count();
        (counted + if is_counted(self.usual_need()) { usual } else { 0 }) as u64
    }

    fn open_count(&self) -> u64 {
        self.count_cells(|need| need != Need::Empty)
    }

    /// Whether every solution covers all the open cells, by rule or for lack of room.
    fn is_exact(&self) -> bool {
        self.count_cells(|need| need == Need::Optional) == 0
            || self.least_area() == self.open_count()
    }

    pub(crate) fn sides(&self) -> [usize; 3] {
        [self.board.rows(), self.board.columns(), self.board.layers()]
    }

    /// The place of a cell of the board in reading order.
    pub(crate) fn index(&self, cell: Cell) -> usize {
        (cell.layer() * self.board.rows() + cell.row()) * self.board.columns() + cell.column()
    }

    /// Every cell, free or blocked, in reading order.
    pub(crate) fn all_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [rows, columns, layers] = self.sides();
        (0..rows * columns * layers).map(move |index| {
            Cell::new(index / columns % rows, index % columns).on_layer(index / columns / rows)
        })
    }
}
