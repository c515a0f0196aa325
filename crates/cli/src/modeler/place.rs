//! `place`, `queens`, `poly` and `judge`: pieces on a board.
//!
//! Each question goes to plain DFS if that was named, to the chessboard crate's own choice of method under `auto`, and
//! otherwise to the core's search on the placement's exact-cover model.

use std::io::Write;
use std::path::Path;

use dlx::{Count, Problem, Search, SearchError, Term, Uniqueness};
use dlx_chessboard::{Amount, Cell, Item, Piece, Placement, Weights, labelled};

use super::board_input::{read_judge, read_placement};
use super::board_output::BoardOutput;
use super::{Modeler, Visitor, first_visited, uniqueness_by_visit};
use crate::args::Rules;
use crate::failure::Failure;
use crate::picture::{Ink, Picture};
use crate::run::Run;

pub struct Place {
    pub(super) placement: Placement,
    pub(super) distinct: bool,
    pub(super) is_polynomial: bool,
    weights: Option<Weights>,
    output: BoardOutput,
}

impl Place {
    fn new(placement: Placement) -> Self {
        Self {
            placement,
            distinct: false,
            is_polynomial: false,
            weights: None,
            output: BoardOutput::default(),
        }
    }

    pub fn read(piece: Piece, board: &Path, rules: &Rules) -> Result<Self, Failure> {
        let (placement, weights) = read_placement(piece, board, rules)?;
        Ok(Self { distinct: rules.distinct, weights, ..Self::new(placement) })
    }

    pub fn read_judge(file: &Path) -> Result<impl Iterator<Item = Self> + use<>, Failure> {
        Ok(read_judge(file)?.into_iter().map(Self::new))
    }

    /// The problem of `poly`.
    pub fn for_polynomial(self) -> Self {
        Self { placement: self.placement.amount(Amount::Any), is_polynomial: true, ..self }
    }

    /// The counts for 0, 1, 2, … pieces, at least up to the shortest side.
    pub fn polynomial(&self, run: &mut Run) -> Result<Vec<Count>, Failure> {
        let mut counts = self.counts_by_size(run).map_err(|failure| failure.having_found(0))?;
        counts
            .resize(counts.len().max(self.placement.board().shortest_side() + 1), Count::default());
        Ok(counts)
    }

    fn counts_by_size(&self, run: &mut Run) -> Result<Vec<Count>, Failure> {
        let (placement, limits) = (&self.placement, &run.limits.clone());
        let is_direct = run.allows_shortcuts() && !run.up_to_symmetry;
        let counts = match self.weights.as_ref().map(|weights| |cell| weights.get(cell)) {
            None if run.plain_dfs => run.take(placement.dfs(limits).polynomial()?),
            None if is_direct => run.take(placement.polynomial(limits)?),
            None => self.ask_core(run, |search, _| search.polynomial())?,
            Some(weight) if run.plain_dfs => {
                run.take(placement.dfs(limits).weighted_polynomial(weight)?)
            }
            Some(weight) if is_direct => run.take(placement.weighted_polynomial(weight, limits)?),
            Some(weight) => self.ask_core(run, |search, problem| {
                search.weighted_polynomial(|option| Term {
                    weight: weight(*problem.payload(option)),
                    degree: 1,
                })
            })?,
        };
        Ok(counts
            .into_iter()
            .enumerate()
            .map(|(pieces, count)| self.label(count, pieces))
            .collect())
    }

    fn label(&self, count: Count, pieces: usize) -> Count {
        if self.distinct { labelled(count, pieces) } else { count }
    }

    fn ask_core<T>(
        &self,
        run: &mut Run,
        question: impl FnOnce(&mut Search<'_, Cell>, &Problem<Item, Cell>) -> Result<T, SearchError>,
    ) -> Result<T, Failure> {
        let problem = self.placement.problem()?;
        let mut search = problem.search();
        if run.up_to_symmetry {
            search = search.symmetries(self.placement.symmetries()).up_to_symmetry();
        }
        run.ask(search, |search| question(search, &problem))
    }

    /// Whether a shortcut proves that there is no solution, which search can take exponential time to see.
    pub(super) fn is_ruled_out(&self, run: &mut Run) -> bool {
        let is_ruled_out = run.allows_shortcuts() && self.placement.obstacle().is_some();
        run.record(if is_ruled_out { &["bound"] } else { &[] }, 0);
        is_ruled_out
    }
}

impl Modeler for Place {
    type Part = Cell;

    fn prepare(&mut self, run: &mut Run) -> Result<Vec<(&'static str, usize)>, Failure> {
        let was_open = self.placement.piece_count().is_none();
        let resolved = match run.plain_dfs {
            true => self.placement.dfs(&run.limits).resolve(),
            false => self.placement.resolve(&run.limits),
        };
        self.placement = run.take(resolved?);
        Ok(self
            .placement
            .piece_count()
            .filter(|_| was_open)
            .map(|pieces| ("k", pieces))
            .into_iter()
            .collect())
    }

    fn count(&self, run: &mut Run) -> Result<Count, Failure> {
        let (placement, limits) = (&self.placement, &run.limits.clone());
        if self.distinct && placement.piece_count().is_none() {
            return Ok(self.counts_by_size(run)?.into_iter().sum());
        }
        let count = match run.allows_shortcuts() {
            _ if run.plain_dfs => run.take(placement.dfs(limits).count()?),
            true if run.up_to_symmetry => run.take(placement.count_up_to_symmetry(limits)?),
            true => run.take(placement.count(limits)?),
            false => self.ask_core(run, |search, _| search.count())?,
        };
        Ok(self.label(count, placement.piece_count().unwrap_or(0)))
    }

    fn uniqueness(&self, run: &mut Run) -> Result<Uniqueness, Failure> {
        if run.plain_dfs || run.allows_shortcuts() && !run.up_to_symmetry {
            uniqueness_by_visit(self, run)
        } else if self.is_ruled_out(run) {
            Ok(Uniqueness::None)
        } else {
            self.ask_core(run, |search, _| search.uniqueness())
        }
    }

    fn first(&self, run: &mut Run) -> Result<Option<Vec<Cell>>, Failure> {
        if run.plain_dfs {
            first_visited(self, run)
        } else if run.allows_shortcuts() {
            Ok(run.take(self.placement.first(&run.limits)?))
        } else {
            self.ask_core(run, |search, _| {
                Ok(search.first()?.map(|solution| solution.payloads().copied().collect()))
            })
        }
    }

    fn visit(&self, run: &mut Run, visitor: Visitor<'_, Cell>) -> Result<(), Failure> {
        if run.plain_dfs {
            run.take(self.placement.dfs(&run.limits).visit(visitor)?);
        } else if run.allows_shortcuts() && !run.up_to_symmetry {
            run.take(self.placement.visit(&run.limits, visitor)?);
        } else if !self.is_ruled_out(run) {
            let mut cells = Vec::new();
            self.ask_core(run, |search, problem| {
                search.visit(|options| {
                    cells.clear();
                    cells.extend(options.iter().map(|&option| problem.payload(option)));
                    visitor(&cells)
                })
            })?;
        }
        Ok(())
    }

    fn trace(&self, run: &mut Run, visitor: Visitor<'_, Cell>) -> Result<(), Failure> {
        let problem = self.placement.problem()?;
        let describe = |option| {
            format!("{}: {}", problem.payload(option), crate::trace::items(&problem, option))
        };
        crate::trace::visit(&problem, run, describe, &mut |options| {
            visitor(&options.iter().map(|&option| *problem.payload(option)).collect::<Vec<_>>())
        })
    }

    fn sample(&self, run: &mut Run, size: usize, seed: u64) -> Result<Vec<Vec<Cell>>, Failure> {
        if run.allows_shortcuts() {
            return Ok(run.take(self.placement.sample(size, seed, &run.limits)?));
        }
        self.ask_core(run, |search, _| {
            Ok(search
                .sample(size, seed)?
                .into_iter()
                .map(|solution| solution.payloads().copied().collect())
                .collect())
        })
    }

    fn export(&self, out: &mut dyn Write) -> Result<(), Failure> {
        dlx::text::write(&self.placement.problem()?, out).map_err(Failure::Output)
    }

    fn obstacle(&self) -> Option<String> {
        self.placement.obstacle().map(|obstacle| obstacle.to_string())
    }

    fn draw(&self, cells: &[Cell], out: &mut Vec<u8>) {
        self.output.draw(&self.placement, cells, out);
    }

    fn draw_in_colour(&self, cells: &[Cell], out: &mut Vec<u8>) {
        self.picture(cells).inspect(|picture| picture.write_text(true, out));
    }

    fn picture(&self, cells: &[Cell]) -> Option<Picture> {
        let mut picture = Picture::new(self.placement.board(), "X");
        let label = picture.add_label(self.placement.piece().letter());
        for &cell in cells {
            let tile = picture.tile(cell);
            (tile.label, tile.ink) = (label, Ink::Bold);
        }
        Some(picture)
    }

    fn json_fields(&self, cells: &[Cell], out: &mut Vec<u8>) {
        BoardOutput::json_fields(self.placement.board(), cells, out);
    }
}
