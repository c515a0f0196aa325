//! Constraints as items and auxiliary options, beside the options that place pieces.
//!
//! The pieces of a solution decide every auxiliary option, so each solution is counted once. What
//! decides a cell's state is a *source*: a place of a piece that covers it, or its option "empty".
//! Bounds on items state counts and distinct names. The other conditions are automata, which read
//! the group's cells or the values that it uses.

mod automaton;
mod counts;
mod graphs;
mod labels;
mod links;
mod patterns;
mod run_starts;
mod runs;
mod sides;
mod sight;
mod violations;
mod words;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use dlx::plumbing::Lists;
use dlx::{Colour, Limits};
use dlx_grid::Cell;
use foldhash::HashMap;

use crate::constraint::{Constraint, Guard, Selection, State};
use crate::counts::{Bounds, Counts};
use crate::error::Error;
use crate::limit::Limit;
use crate::need::Need;
use crate::puzzle::Puzzle;
use crate::rule::Condition;
use crate::stock::{Placed, Role};
use automaton::Alphabet;
use labels::Labels;

/// One of the encoding's own items, with the colour that an option gives it.
type Entry = (u32, Option<Colour>);

/// A place that covers some cell, and the position of that cell among the points of its shape.
type Cover = (u32, u32);

/// Options and the edges between them. Those that are taken must be connected, or else each connected
/// set of them must have one of the `sizes`.
#[derive(Clone)]
pub(crate) struct Graph {
    pub options: Vec<u32>,
    pub edges: Vec<(u32, u32)>,
    pub sizes: Option<Counts>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Place(u32),
    Empty(Cell),
}

/// The items and the auxiliary options of some constraints. The items are numbered from 0, and the
/// options after the places.
#[derive(Clone)]
pub(crate) struct Encoding<'p> {
    pub puzzle: &'p Puzzle,
    pub places: &'p [Placed],
    /// The links are the last of the places, from this one on.
    first_link: u32,
    labels: Rc<Labels<'p>>,
    /// For each kind, the kind that constraints read in its place. The two differ only in a violation.
    read_as: Vec<usize>,
    /// Whether automata must reject their words, as in a violation.
    is_negated: bool,
    /// The guards of the next automaton, which accepts any word if one of them has the letter 0.
    guards: Vec<Alphabet>,
    pub limits: &'p Limits,
    /// Whether counts over shapes may have an option for each cell that does not count. Only version 1
    /// of the model has no such options.
    pub counts_gaps: bool,
    /// Whether runs are stated by [where they start](run_starts), as far as they can be.
    pub orders_runs: bool,
    /// For each cell in reading order, the places that cover it, sorted by kind. A tiling never asks.
    covers: OnceCell<Lists<Cover>>,
    /// The name of each item, with its bounds if it is primary.
    pub items: Vec<(String, Option<Bounds>)>,
    pub option_count: u32,
    /// Each entry in those items, with the number of its option.
    pub entries: Vec<(u32, Entry)>,
    /// The option "empty" of each cell that needs one. It covers the cell's own item.
    pub empties: BTreeMap<Cell, u32>,
    pub graphs: Vec<Graph>,
    /// The options that must close no loop, each with the numbers of its two points.
    pub forest: Vec<(u32, [usize; 2])>,
    /// The item that no option may cover.
    never: Option<u32>,
    /// The option that is taken exactly if a cell is in a selection, or with `false` if it is not.
    indicators: HashMap<(Cell, Arc<Selection>, bool), Option<u32>>,
    /// For a cell, a selection and whether labels are told apart: the letters that automata read.
    letters: HashMap<(Cell, Arc<Selection>, bool), Alphabet>,
    /// The steps that were tried for all the automata so far, which have a limit.
    steps: usize,
    /// The number of entries at which the free memory is next checked, which is too slow to do often.
    next_memory_check: usize,
}

impl<'p> Encoding<'p> {
    pub fn new(puzzle: &'p Puzzle, places: &'p [Placed], limits: &'p Limits) -> Self {
        Self {
            puzzle,
            places,
            first_link: places.partition_point(|&place| puzzle.role(place) != Role::Link) as u32,
            labels: Labels::of(&puzzle.stocks).into(),
            read_as: (0..puzzle.stocks.len()).collect(),
            is_negated: false,
            guards: Vec::new(),
            limits,
            counts_gaps: true,
            orders_runs: false,
            covers: OnceCell::new(),
            items: Vec::new(),
            option_count: places.len() as u32,
            entries: Vec::new(),
            empties: BTreeMap::new(),
            graphs: Vec::new(),
            forest: Vec::new(),
            never: None,
            indicators: HashMap::default(),
            letters: HashMap::default(),
            steps: 0,
            next_memory_check: 0,
        }
    }

    /// Adds these constraints, and what always holds of links, tiles and the fragments of large pieces.
    pub fn with(mut self, constraints: &[Constraint]) -> Result<Self, Error> {
        self.puzzle.network()?.map_or(Ok(()), |network| self.add_links(network))?;
        constraints.iter().try_for_each(|constraint| self.add(constraint))?;
        self.join_fragments()?;
        self.match_sides();
        Ok(self)
    }

    fn add(&mut self, constraint: &Constraint) -> Result<(), Error> {
        self.limits.check()?;
        let (cells, of) = (constraint.free_cells(&self.puzzle.board), &constraint.of);
        let is_impossible = |guard: &Guard| matches!(guard, Guard::Cell(cell, of) if self.showing(&[*cell], of, true).is_empty());
        if constraint.guards.iter().any(is_impossible) {
            return Ok(());
        }
        let (conditions, is_plain) = (|| constraint.conditions.iter(), constraint.is_plain());
        // Distinct values are a set, which has fewer cases than their orders, and states both rules.
        let is_set = (conditions().any(|of| of.is_of_set())
            && is_plain
            && self.labels.has_one_for_each_name())
            && (conditions()
                .any(|of| matches!(**of, Condition::Distinct | Condition::Consecutive))
                || self.are_unique(&cells, of));
        for condition in &constraint.conditions {
            let name = constraint.item(condition);
            match &**condition {
                Condition::Count(range) if is_plain => {
                    self.count(name, &cells, of, range.clone().into_inner(), constraint.is_quota)
                }
                Condition::Count(range) => self.count_specially(name, constraint, range.clone())?,
                Condition::Runs(runs) if self.orders_runs && is_plain && !constraint.is_loop => {
                    self.order_runs(&name, constraint, runs)?
                }
                Condition::Distinct if is_set => {}
                Condition::Distinct if is_plain => self.distinct(&name, &cells, of),
                _ if condition.is_graph() => self.connect(name, &cells, of, condition),
                _ if is_set && condition.is_of_set() => {
                    self.read_set(&name, &cells, of, condition)?
                }
                _ => self.read_cells(&name, constraint, condition)?,
            }
            self.check_size()?;
        }
        Ok(())
    }

    fn check_size(&mut self) -> Result<(), Error> {
        Limit::ITEMS.check(self.items.len())?;
        Limit::OPTIONS.check(self.option_count as usize)?;
        Limit::ENTRIES.check(self.entries.len())?;
        let entries = self.entries.len();
        if entries >= self.next_memory_check {
            self.next_memory_check = entries + entries / 8;
            self.limits.check_model(self.items.len(), self.option_count as usize, entries)?;
        }
        Ok(())
    }

    /// An option that is taken exactly if the cell counts, or without `is_counted` exactly if the cell
    /// does not count. The result is `None` if no solution could have such an option.
    pub fn indicator(&mut self, cell: Cell, of: &Arc<Selection>, is_counted: bool) -> Option<u32> {
        let key = (cell, of.clone(), is_counted);
        if let Some(&known) = self.indicators.get(&key) {
            return known;
        }
        let is_of_one_cell = |source| match source {
            Source::Place(place) => self.puzzle.shape(self.places[place as usize]).area() == 1,
            Source::Empty(_) => true,
        };
        let indicator = match self.showing(&[cell], of, is_counted)[..] {
            [] => None,
            [only] if is_of_one_cell(only) => Some(self.option_of(only)),
            _ => {
                let item = self.item(format!("@counts{}({cell})", self.items.len()), Some((1, 1)));
                self.attach(self.showing(&[cell], of, !is_counted), (item, None));
                Some(self.option([(item, None)]))
            }
        };
        self.indicators.insert(key, indicator);
        indicator
    }

    /// An option that is taken exactly if a cell meets a need, unless no solution could have one.
    pub fn indicator_of(&mut self, cell: Cell, need: Need) -> Option<u32> {
        let kind = if let Need::CoveredBy(kind) = need { Some(kind) } else { None };
        self.indicator(cell, &Selection::covered_by(kind).into(), need != Need::Empty)
    }

    fn covers(&self, cell: Cell) -> &[Cover] {
        let (puzzle, places) = (self.puzzle, self.places);
        let covers = self.covers.get_or_init(|| {
            let mut by_kind = Vec::from_iter(0..places.len() as u32);
            by_kind.sort_by_key(|&place| places[place as usize].kind);
            let covers = by_kind.iter().flat_map(|&place| {
                let cells = (0..).zip(puzzle.cells(places[place as usize]));
                cells.map(move |(position, cell)| {
                    (puzzle.board.index(cell) as u32, (place, position))
                })
            });
            Lists::grouped(puzzle.board.cell_count(), covers)
        });
        &covers[puzzle.board.index(cell)]
    }

    /// The sources of a cell, of which a solution has exactly one. A blocked cell has none.
    fn sources(&self, cell: Cell) -> impl Iterator<Item = (Source, State<'p>)> + Clone {
        self.sources_among(cell, self.covers(cell))
    }

    /// The sources that make these cells count, or without `is_counted` the others. A quota for each of
    /// many kinds would take quadratic time if each looked at the places of all the kinds.
    fn showing(&self, cells: &[Cell], of: &Selection, is_counted: bool) -> Vec<Source> {
        let sole_kind = of.sole_kind().filter(|&kind| is_counted && self.read_as[kind] == kind);
        let sources = cells.iter().flat_map(|&cell| {
            let all = self.covers(cell);
            let start = |kind| all.partition_point(|of| self.places[of.0 as usize].kind() < kind);
            self.sources_among(cell, sole_kind.map_or(all, |of| &all[start(of)..start(of + 1)]))
        });
        sources.filter(|&(_, state)| of.has(state) == is_counted).map(|of| of.0).collect()
    }

    fn sources_among(
        &self,
        cell: Cell,
        covers: &[Cover],
    ) -> impl Iterator<Item = (Source, State<'p>)> + Clone {
        let (puzzle, places, read_as) = (self.puzzle, self.places, &self.read_as);
        let covers = covers.iter().map(move |&(place, position)| {
            let piece = places[place as usize];
            let mark = puzzle.shape(piece).mark(position as usize);
            (Source::Place(place), Some((read_as[piece.kind()], mark)))
        });
        let may_be_empty = matches!(puzzle.need(cell), Need::Optional | Need::Empty);
        covers.chain(
            (may_be_empty && puzzle.board.is_free(cell)).then_some((Source::Empty(cell), None)),
        )
    }

    /// Adds an item, which is primary if it has bounds.
    fn item(&mut self, name: String, bounds: Option<Bounds>) -> u32 {
        self.items.push((name, bounds));
        self.items.len() as u32 - 1
    }

    fn option(&mut self, entries: impl IntoIterator<Item = Entry>) -> u32 {
        let option = self.option_count;
        self.entries.extend(entries.into_iter().map(|entry| (option, entry)));
        self.option_count += 1;
        option
    }

    /// The option of a source. A cell gets its option "empty" only when something needs it.
    fn option_of(&mut self, source: Source) -> u32 {
        match source {
            Source::Place(place) => place,
            Source::Empty(cell) => *self.empties.entry(cell).or_insert_with(|| {
                self.option_count += 1;
                self.option_count - 1
            }),
        }
    }

    /// Gives the options of these sources an entry.
    fn attach(&mut self, sources: impl IntoIterator<Item = Source>, entry: Entry) {
        for source in sources {
            let option = self.option_of(source);
            self.entries.push((option, entry));
        }
    }

    /// Has a solution take at most one of these options.
    fn exclude(&mut self, name: String, options: [u32; 2]) {
        let item = self.item(name, None);
        self.entries.extend(options.map(|option| (option, (item, None))));
    }

    fn rule_out(&mut self, source: Source) {
        let never = self.never.unwrap_or_else(|| self.item("@never".into(), Some((0, 0))));
        self.never = Some(never);
        self.attach([source], (never, None));
    }
}

/// Whether no item has two colours among these entries.
fn agree<'e>(entries: impl Iterator<Item = &'e Entry>) -> bool {
    let mut entries = Vec::from_iter(entries);
    entries.sort_unstable_by_key(|entry| entry.0);
    entries.windows(2).all(|pair| pair[0].0 != pair[1].0 || pair[0] == pair[1])
}
