//! The description of a puzzle: a board, kinds of pieces and rules. A tiling is the case with no rules.
//!
//! This module builds a description and looks things up in it. Each later module adds the methods for
//! what it works out from one.

mod links;
mod sides;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use dlx::text::Diagnostic;
use dlx::text::reading::quoted;
use dlx_grid::transform::{cell, plus};
use dlx_grid::{Board, Cell, Lattice, Shape};
use itertools::Itertools;

use crate::constraint::Constraint;
use crate::counts::ANY;
use crate::error::Error;
use crate::fault::Fault;
use crate::kind::{Cost, Kind, Sizes, Targets, check_mark};
use crate::links::{Link, LinkRules, Network};
use crate::need::Need;
use crate::regions::{Quotas, Regions};
use crate::rule::{Groups, Rule};
use crate::stock::{self, Placed, Role, Stock};
pub(crate) use links::LINE_NAMES;

/// Pieces to be placed on the free cells of a board, no two on the same cell.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) board: Board,
    pub(crate) stocks: Vec<Stock>,
    /// How many copies the kinds with the count `max` have in all, once that is known.
    pub(crate) most_copies: Option<u32>,
    pub(crate) fill: bool,
    /// The needs of the cells for which a given or an exemption overrides `fill`.
    pub(crate) needs: BTreeMap<Cell, Need>,
    /// The cells that are exempt from `fill`, which `needs` no longer shows once they have a given.
    pub(crate) optional: BTreeSet<Cell>,
    pub(crate) regions: Regions,
    /// The mark of each cell in reading order, or nothing while the board has no marks.
    pub(crate) marks: Vec<Option<Arc<str>>>,
    /// The quotas on the pieces of all kinds together.
    pub(crate) quotas: Quotas,
    pub(crate) rules: Vec<Rule>,
    /// How many cells the groups of the rules have in all, which has a limit.
    pub(crate) group_cells: usize,
    pub(crate) links: Option<LinkRules>,
    /// The links that the board allows. They are listed on first use, and again once the board changes.
    pub(crate) network: OnceLock<Result<Arc<Network>, Fault>>,
    /// The label that tiles meet outside the board.
    pub(crate) rim: Option<String>,
    /// For each label of a side that does not fit itself, the one that it fits.
    pub(crate) mates: BTreeMap<String, String>,
    pub(crate) dominate: bool,
    pub(crate) walls: bool,
    pub(crate) relaxation: Relaxation,
    /// Whether the edges changed after a kind had listed its shapes, which leaves that list wrong.
    pub(crate) has_stale_shapes: bool,
    pub(crate) warnings: Vec<Diagnostic>,
    /// What a picture has above the board, and under it.
    pub(crate) title: String,
    pub(crate) text: String,
}

/// The demands that [`Puzzle::why`] has dropped from a puzzle, where no other field can say so.
#[derive(Clone, Debug, Default)]
pub(crate) struct Relaxation {
    /// The constraints that replace those of the rules and the quotas.
    pub constraints: Option<Vec<Constraint>>,
    /// The cells with a size that need not be covered.
    pub unclaimed: BTreeSet<Cell>,
    /// The cells that are exempt from `dominate`.
    pub undominated: BTreeSet<Cell>,
}

impl Puzzle {
    /// A puzzle without pieces, in which cells may stay empty.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            stocks: Vec::new(),
            most_copies: None,
            fill: false,
            needs: BTreeMap::new(),
            optional: BTreeSet::new(),
            regions: Regions::default(),
            marks: Vec::new(),
            quotas: Quotas::default(),
            rules: Vec::new(),
            group_cells: 0,
            links: None,
            network: OnceLock::new(),
            rim: None,
            mates: BTreeMap::new(),
            dominate: false,
            walls: false,
            relaxation: Relaxation::default(),
            has_stale_shapes: false,
            warnings: Vec::new(),
            title: String::new(),
            text: String::new(),
        }
    }

    /// Whether every free cell must be covered, as in a tiling.
    pub fn fill(self, fill: bool) -> Self {
        Self { fill, ..self }
    }

    /// Whether every free cell must be covered or [attacked](Kind::moves).
    pub fn dominate(self, dominate: bool) -> Self {
        Self { dominate, ..self }
    }

    /// Whether blocked cells stop rides.
    pub fn walls(self, walls: bool) -> Self {
        Self { walls, network: OnceLock::new(), ..self }
    }

    /// Whether the board is a [torus](Board::torus). Set it before adding rectangles or polyominoes,
    /// whose shapes follow from the board; otherwise the [`problem`](Self::problem) is refused.
    pub fn torus(mut self, torus: bool) -> Self {
        let wraps = self.board.wraps();
        (self.board, self.network) = (self.board.torus(torus), OnceLock::new());
        self.has_stale_shapes |=
            wraps != self.board.wraps() && self.stocks.iter().any(|stock| stock.places.is_some());
        self
    }

    /// Takes a cell off the board.
    ///
    /// # Errors
    ///
    /// If the cell is outside the board.
    pub fn block(&mut self, cell: Cell) -> Result<(), Error> {
        self.network.take();
        Ok(self.board.block(cell)?)
    }

    /// Puts cells in the region with this name, and so takes them out of any other.
    ///
    /// # Errors
    ///
    /// If a cell is outside the board.
    pub fn add_region(
        &mut self,
        name: impl ToString,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<(), Error> {
        let cells = Vec::from_iter(cells);
        cells.iter().try_for_each(|&cell| self.board.check(cell))?;
        self.regions.insert(&self.board, &name.to_string(), &cells);
        Ok(())
    }

    /// Lets a cell take only a piece's cell with this [mark](Kind::marks).
    ///
    /// # Errors
    ///
    /// If the cell is outside the board, or the mark would not do as the name of a piece.
    pub fn set_mark(&mut self, cell: Cell, mark: impl ToString) -> Result<(), Error> {
        let mark = mark.to_string();
        self.board.check(cell)?;
        check_mark(&mark)?;
        self.marks.resize(self.board.cell_count(), None);
        self.marks[self.board.index(cell)] = Some(mark.into());
        Ok(())
    }

    /// Adds a kind of piece. If it has no name, and there is such a kind with the same orientations
    /// and rules, their counts are added.
    ///
    /// # Errors
    ///
    /// If its count is an empty range, if its name is taken or not valid, if its marks, sizes or costs
    /// do not fit its shape or the board, or past 1,000 kinds or 100,000 cells in all the shapes.
    pub fn add(&mut self, kind: Kind) -> Result<(), Error> {
        let most_copies = self.most_copies.filter(|_| kind.count.is_some());
        Ok(stock::add(&mut self.stocks, kind, &self.board)
            .map(|()| self.most_copies = most_copies)?)
    }

    /// Has a cell covered, whatever [`fill`](Self::fill) says of the others. A piece that is given
    /// there stays. A cell that is blocked or given as empty leaves no solution.
    ///
    /// # Errors
    ///
    /// If the cell is outside the board.
    pub fn require(&mut self, cell: Cell) -> Result<(), Error> {
        self.set_need(cell, self.need(cell).and(Need::Covered))
    }

    /// Lets a cell stay empty, whatever [`fill`](Self::fill) says of the others. A given stays.
    ///
    /// # Errors
    ///
    /// If the cell is outside the board.
    pub fn allow_gap(&mut self, cell: Cell) -> Result<(), Error> {
        let need = self.need(cell);
        self.set_need(cell, if need == Need::Covered { Need::Optional } else { need })?;
        self.optional.insert(cell);
        Ok(())
    }

    /// Has a piece of the kind with this name cover a cell, or with `None` has the cell stay empty,
    /// whatever was said of the cell before.
    ///
    /// # Errors
    ///
    /// If the cell is outside the board, or no kind has that name yet.
    pub fn give(&mut self, cell: Cell, name: Option<&str>) -> Result<(), Error> {
        let kind = name.map(|name| self.kind_named(name)).transpose()?;
        self.set_need(cell, kind.map_or(Need::Empty, Need::CoveredBy))
    }

    fn set_need(&mut self, cell: Cell, need: Need) -> Result<(), Error> {
        self.board.check(cell)?;
        self.needs.insert(cell, need);
        Ok(())
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What the puzzle's file says that may not do what its author meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The number of the cell's region, if it is in one. Regions count from 0 in the order in which
    /// they were added, which for a file is reading order.
    pub fn region(&self, cell: Cell) -> Option<usize> {
        self.board.contains(cell).then(|| self.regions.of(&self.board, cell))?
    }

    /// The mark of a cell of the board.
    pub(crate) fn mark(&self, cell: Cell) -> Option<&str> {
        self.marks.get(self.board.index(cell))?.as_deref()
    }

    fn usual_need(&self) -> Need {
        if self.fill { Need::Covered } else { Need::Optional }
    }

    pub(crate) fn need(&self, cell: Cell) -> Need {
        self.needs.get(&cell).copied().unwrap_or(self.usual_need())
    }

    /// How many free cells have a need that `is_counted` accepts. This takes no pass over the board.
    pub(crate) fn count_cells(&self, is_counted: fn(Need) -> bool) -> u64 {
        let special = self.needs.iter().filter(|&(&cell, _)| self.board.is_free(cell));
        let usual = self.board.free_count() - special.clone().count();
        let counted = special.filter(|&(_, &need)| is_counted(need)).count();
        (counted + if is_counted(self.usual_need()) { usual } else { 0 }) as u64
    }

    /// The number of *open* cells, which are those that a piece may cover.
    pub(crate) fn open_count(&self) -> u64 {
        self.count_cells(|need| need != Need::Empty)
    }

    /// The area of the fewest pieces that may be used.
    pub(crate) fn least_area(&self) -> u64 {
        self.stocks.iter().map(|stock| stock.area as u64 * u64::from(stock.count.0)).sum()
    }

    /// Whether this puzzle, which is `other` on a larger board, has the same pieces, and asks only that they
    /// keep apart, keep their counts and perhaps fill the board. No item of its model then rests on the size.
    pub fn extends(&self, other: &Self) -> bool {
        let counts = |of: &Self| Vec::from_iter(of.stocks.iter().map(|stock| stock.count));
        // The model leaves out what the area implies, which on a smaller board it would not.
        let rests_on_area =
            self.is_exact() && (!self.fill || counts(self).len() == 1 && counts(self) != [ANY]);
        let is_simple = |of: &Stock| !of.is_max && of.halos.is_empty() && of.traits.sizes.is_none();
        (self.links.is_none() && self.needs.is_empty() && !self.dominate && !rests_on_area)
            && (self.stocks.iter().all(is_simple) && counts(self) == counts(other))
            && self.constraints().is_ok_and(|constraints| constraints.is_empty())
    }

    /// Whether every solution covers all the open cells, by rule or for lack of room.
    pub(crate) fn is_exact(&self) -> bool {
        self.count_cells(|need| need == Need::Optional) == 0
            || self.least_area() == self.open_count()
    }

    /// A cell that must be covered, but is blocked.
    pub(crate) fn blocked_need(&self) -> Option<Cell> {
        let mut blocked = self.needs.keys().copied().filter(|&cell| !self.board.is_free(cell));
        blocked.find(|&cell| self.need(cell).is_cover())
    }

    /// The name of each kind: the one it was given, or else the marks of a single cell or a domino,
    /// its shape's name, its chess piece's letter, or `#` and its number from 1.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.stocks.iter().map(|stock| stock.name.as_str())
    }

    pub(crate) fn kind_named(&self, name: &str) -> Result<usize, Error> {
        let unknown = || Error::Invalid(format!("there is no piece {}", quoted(name)));
        self.names().position(|known| known == name).ok_or_else(unknown)
    }

    /// Whether a letter may draw a piece that has another name. A tiling beyond the square lattice can
    /// be read back as its board, in which `X` is a blocked cell.
    pub fn is_spare(&self, letter: char) -> bool {
        self.board.lattice() == Lattice::Square || !letter.eq_ignore_ascii_case(&'x')
    }

    /// For each kind, a short text of its own that draws it: a given name, or one character.
    pub fn letters(&self) -> Vec<String> {
        let spares = ('A'..='Z').chain('1'..='9').filter(|&letter| self.is_spare(letter));
        stock::letters(&self.stocks, &Vec::from_iter(spares))
    }

    /// Whether any kind has a cost.
    pub fn has_costs(&self) -> bool {
        self.stocks.iter().any(|stock| stock.traits.cost.is_some())
    }

    /// Whether a kind has the count `max`, and that is not yet a number.
    pub fn has_max(&self) -> bool {
        self.most_copies.is_none() && self.stocks.iter().any(|stock| stock.is_max)
    }

    /// Whether a rule gives the runs of some groups, as in a nonogram.
    pub fn has_runs(&self) -> bool {
        self.rules.iter().flat_map(|rule| &rule.conditions).any(|(key, _)| *key == "runs")
    }

    /// Whether the puzzle has rules, links or marks, or kinds that are confined.
    pub(crate) fn is_pencil_puzzle(&self) -> bool {
        !(self.rules.is_empty() && self.marks.is_empty() && self.links.is_none())
            || self.stocks.iter().any(Stock::is_confined)
    }

    /// The groups of all the rules.
    pub(crate) fn groups(&self) -> impl Iterator<Item = &Groups> {
        self.rules.iter().flat_map(|rule| &rule.over)
    }

    /// Whether a rule or the place of a kind depends on the regions.
    pub(crate) fn reads_regions(&self) -> bool {
        self.rules.iter().any(Rule::reads_regions)
            || self.stocks.iter().any(|of| of.traits.within_region)
    }

    /// Whether the kind `attacker` has moves, and may not attack the kind `victim`.
    pub(crate) fn spares(&self, attacker: usize, victim: usize) -> bool {
        let traits = &self.stocks[attacker].traits;
        (traits.moves.is_some() && self.stocks[victim].role == Role::Piece)
            && match &*traits.may_attack {
                Targets::None => true,
                Targets::All => false,
                Targets::Others => attacker == victim,
                Targets::Named(names) => !names.contains(&self.stocks[victim].name),
            }
    }

    /// Refuses a name in `may_attack` that no kind has.
    pub(crate) fn check_targets(&self) -> Result<(), Error> {
        let mut lists = Vec::from_iter(self.stocks.iter().map(|stock| &stock.traits.may_attack));
        lists.dedup();
        lists.into_iter().try_for_each(|targets| match &**targets {
            Targets::Named(names) => names.iter().try_for_each(|of| self.kind_named(of).map(drop)),
            _ => Ok(()),
        })
    }

    /// The cell and the number of each size that any kind has, in reading order.
    pub(crate) fn sizes(&self) -> BTreeSet<(Cell, u32)> {
        let mut pictures: Vec<&Sizes> =
            self.stocks.iter().flat_map(|of| &of.traits.sizes).collect();
        pictures.dedup_by(|a, b| Arc::ptr_eq(a, b));
        pictures.into_iter().flat_map(|sizes| sizes.iter().map(|(&at, &size)| (at, size))).collect()
    }

    pub(crate) fn sized_cells(&self) -> BTreeSet<Cell> {
        self.sizes().into_iter().map(|(cell, _)| cell).collect()
    }

    pub(crate) fn shape(&self, piece: Placed) -> &Shape {
        &self.stocks[piece.kind()].orientations[piece.orientation as usize]
    }

    /// The cells that a piece of this puzzle covers. A link covers none.
    ///
    /// # Panics
    ///
    /// This may panic if the piece is from another puzzle.
    pub fn cells(&self, piece: Placed) -> impl ExactSizeIterator<Item = Cell> + Clone {
        let at = move |&point| cell(self.board.wrapped(plus(point, piece.corner)));
        let shape = self.stocks[piece.kind()].orientations.get(piece.orientation as usize);
        shape.map_or(&[][..], Shape::points).iter().map(at)
    }

    /// The name of a kind, or for one that has only a number, the letter that pictures show on it.
    pub(crate) fn called(&self, kind: usize) -> String {
        let name = &self.stocks[kind].name;
        if name.starts_with('#') { self.letters().swap_remove(kind) } else { name.clone() }
    }

    /// A piece or a link of this puzzle in words.
    pub fn describe(&self, part: Placed) -> String {
        let name = self.called(part.kind());
        match self.link(part) {
            Some(Link { ends: [from, to], .. }) => format!("a link from {from} to {to}"),
            None => format!("{name} on {}", self.cells(part).sorted().join(" ")),
        }
    }

    /// What a piece of this puzzle costs where it stands.
    ///
    /// # Panics
    ///
    /// This may panic if the piece is from another puzzle.
    pub fn cost(&self, piece: Placed) -> u64 {
        match &self.stocks[piece.kind()].traits.cost {
            None => 0,
            Some(Cost::Each(cost)) => *cost * u64::from(self.is_copy(piece)),
            Some(Cost::ByCell(costs)) => {
                self.cells(piece).map(|at| costs[self.board.index(at)]).sum()
            }
        }
    }

    /// For a fragment, the cell and the size of the number that it belongs to.
    pub(crate) fn owner(&self, piece: Placed) -> Option<(Cell, u32)> {
        Some(self.stocks[piece.kind()].large[usize::from(piece.part_of).checked_sub(1)?])
    }

    /// Whether a piece counts as a copy of its kind: it is whole, or it is the fragment on the number.
    pub fn is_copy(&self, piece: Placed) -> bool {
        self.owner(piece).is_none_or(|(number, _)| self.cells(piece).eq([number]))
    }

    /// How many of these pieces are of kinds with the count `max`.
    pub fn copies_with_max(&self, pieces: &[Placed]) -> usize {
        pieces.iter().filter(|&&of| self.stocks[of.kind()].is_max && self.is_copy(of)).count()
    }

    /// A [polyomino](Kind::polyominoes) with too many shapes to list is placed a cell at a time.
    /// If a solution has such cells, this joins them into whole pieces, and gives a copy of the
    /// puzzle that knows their [`cells`](Self::cells).
    pub fn assemble(&self, pieces: &[Placed]) -> Option<(Self, Vec<Placed>)> {
        let mut large = BTreeMap::<_, Vec<_>>::new();
        for &piece in pieces.iter().filter(|piece| piece.part_of > 0) {
            large.entry((piece.kind, piece.part_of)).or_default().extend(self.cells(piece));
        }
        let mut puzzle = (!large.is_empty()).then(|| self.clone())?;
        let mut whole = Vec::from_iter(pieces.iter().copied().filter(|piece| piece.part_of == 0));
        let mut shapes = Vec::from_iter(self.stocks.iter().map(|of| of.orientations.to_vec()));
        for ((kind, _), cells) in large {
            let (shape, corner) = Shape::with_corner(self.board.layout(), cells);
            let own = &mut shapes[usize::from(kind)];
            whole.push(Placed::whole(kind, own.len() as u32, corner));
            own.push(shape);
        }
        puzzle
            .stocks
            .iter_mut()
            .zip(shapes)
            .for_each(|(stock, own)| stock.orientations = own.into());
        Some((puzzle, whole))
    }
}
