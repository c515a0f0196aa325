//! `tile` and `puzzle`: pieces of several kinds on a board.

use std::cell::OnceCell;
use std::io::Write;

use dlx::{Count, OptionId, Problem, Search, SearchError, Uniqueness};
use dlx_puzzles::{Kind, Placed, Puzzle};

use super::board_input::read_board;
use super::cover::explain;
use super::puzzle_output::PuzzleOutput;
use super::{Modeler, Visitor};
use crate::args::{PuzzleArgs, TileArgs};
use crate::console::Message;
use crate::failure::Failure;
use crate::input::Input;
use crate::long::{Decoder, Lengthy};
use crate::picture::Picture;
use crate::run::Run;

type Model = Problem<String, Option<Placed>>;

pub struct Pieces {
    puzzle: Puzzle,
    output: PuzzleOutput,
    /// Built only if a question needs it.
    problem: OnceCell<Model>,
}

impl Pieces {
    fn new(puzzle: Puzzle) -> Self {
        Self { output: PuzzleOutput::new(&puzzle), puzzle, problem: OnceCell::new() }
    }

    pub fn read_tiling(args: &TileArgs) -> Result<Self, Failure> {
        let (board, _) = read_board(&args.board, None, args.free)?;
        let mut puzzle = Puzzle::new(board).fill(!args.allow_gaps);
        for shapes in &args.shapes {
            for kind in Kind::parse_set(shapes)? {
                puzzle.add(kind.turns(!args.no_turns).flips(!args.no_flips))?;
            }
        }
        args.forbid.iter().try_for_each(|&cell| puzzle.block(cell))?;
        args.optional.iter().try_for_each(|&cell| puzzle.allow_gap(cell))?;
        args.require.iter().try_for_each(|&cell| puzzle.require(cell))?;
        Ok(Self::new(puzzle))
    }

    pub fn read_file(args: &PuzzleArgs) -> Result<Self, Failure> {
        let mut puzzle = Input::read_puzzle(&args.file)?.parse(Puzzle::read)?;
        args.forbid.iter().try_for_each(|&cell| puzzle.block(cell))?;
        args.require.iter().try_for_each(|&cell| puzzle.require(cell))?;
        Ok(Self::new(puzzle))
    }

    fn problem(&self) -> Result<&Model, Failure> {
        if let Some(problem) = self.problem.get() {
            return Ok(problem);
        }
        let problem = self.puzzle.problem()?;
        Ok(self.problem.get_or_init(|| problem))
    }

    /// `None` if areas or a colouring rule out a solution, which search can take exponential time to see.
    fn ask_core<T>(
        &self,
        run: &mut Run,
        with_symmetries: bool,
        question: impl FnOnce(&mut Search<'_, Option<Placed>>) -> Result<T, SearchError>,
    ) -> Result<Option<T>, Failure> {
        if self.has_no_solution(run) {
            return Ok(None);
        }
        self.ask_model(run, with_symmetries, question).map(Some)
    }

    fn ask_model<T>(
        &self,
        run: &mut Run,
        with_symmetries: bool,
        question: impl FnOnce(&mut Search<'_, Option<Placed>>) -> Result<T, SearchError>,
    ) -> Result<T, Failure> {
        let problem = self.problem()?;
        let mut search = problem.search();
        if with_symmetries || run.up_to_symmetry {
            search = search.symmetries(self.puzzle.symmetries(problem));
        }
        if run.up_to_symmetry {
            search = search.up_to_symmetry();
        }
        run.ask(search, question)
    }

    fn pieces<'s>(&'s self, options: &'s [OptionId]) -> impl Iterator<Item = Placed> + 's {
        let problem = self.problem.get().expect("options come from the model");
        options.iter().filter_map(|&option| *problem.payload(option))
    }
}

impl Lengthy for Pieces {
    type Payload = Option<Placed>;

    fn with_search<T>(
        &self,
        run: &mut Run,
        work: impl FnOnce(
            &mut Search<'_, Option<Placed>>,
            Decoder<'_, Placed>,
        ) -> Result<T, SearchError>,
    ) -> Result<T, Failure> {
        let pieces = |options: &[OptionId]| self.pieces(options).collect();
        self.ask_model(run, run.allows_shortcuts(), |search| work(search, &pieces))
    }

    fn has_no_solution(&self, run: &mut Run) -> bool {
        let is_ruled_out = run.allows_shortcuts() && self.puzzle.obstacle().is_some();
        run.record(if is_ruled_out { &["bound"] } else { &[] }, 0);
        is_ruled_out
    }
}

impl Modeler for Pieces {
    type Part = Placed;

    fn count(&self, run: &mut Run) -> Result<Count, Failure> {
        Ok(self.ask_core(run, run.allows_shortcuts(), |search| search.count())?.unwrap_or_default())
    }

    fn uniqueness(&self, run: &mut Run) -> Result<Uniqueness, Failure> {
        Ok(self.ask_core(run, false, |search| search.uniqueness())?.unwrap_or(Uniqueness::None))
    }

    fn first(&self, run: &mut Run) -> Result<Option<Vec<Placed>>, Failure> {
        if let Some(tiling) = run.allows_shortcuts().then(|| self.puzzle.construction()).flatten() {
            run.record(&["divide-and-conquer"], 0);
            return Ok(Some(tiling));
        }
        let first = |search: &mut Search<'_, _>| {
            Ok(search.first()?.map(|found| self.pieces(found.options()).collect()))
        };
        Ok(self.ask_core(run, false, first)?.flatten())
    }

    fn visit(&self, run: &mut Run, visitor: Visitor<'_, Placed>) -> Result<(), Failure> {
        let visit = |options: &[OptionId]| visitor(&self.pieces(options).collect::<Vec<_>>());
        self.ask_core(run, false, |search| search.visit(visit)).map(drop)
    }

    fn trace(&self, run: &mut Run, visitor: Visitor<'_, Placed>) -> Result<(), Failure> {
        let (problem, names) = (self.problem()?, self.puzzle.names().collect::<Vec<_>>());
        let describe = |option| match *problem.payload(option) {
            Some(piece) => {
                let cells: Vec<_> = self.puzzle.cells(piece).map(|cell| cell.to_string()).collect();
                format!("{} on {}", names[piece.kind()], cells.join(" "))
            }
            None => format!("a gap: {}", crate::trace::items(problem, option)),
        };
        crate::trace::visit(problem, run, describe, &mut |options| {
            visitor(&self.pieces(options).collect::<Vec<_>>())
        })
    }

    fn cheapest(&self, run: &mut Run) -> Result<Option<Vec<Placed>>, Failure> {
        if !self.puzzle.has_costs() {
            return Err(Message::new("`--cheapest` needs costs, but no piece has one")
                .help("add `cost` to a `[[piece]]`")
                .into());
        }
        let cheapest = |search: &mut Search<'_, _>| {
            Ok(search.cheapest()?.map(|found| self.pieces(found.options()).collect()))
        };
        Ok(self.ask_core(run, false, cheapest)?.flatten())
    }

    fn sample(&self, run: &mut Run, size: usize, seed: u64) -> Result<Vec<Vec<Placed>>, Failure> {
        let sample = |search: &mut Search<'_, _>| {
            Ok(search
                .sample(size, seed)?
                .iter()
                .map(|found| self.pieces(found.options()).collect())
                .collect())
        };
        Ok(self.ask_core(run, false, sample)?.unwrap_or_default())
    }

    fn export(&self, out: &mut dyn Write) -> Result<(), Failure> {
        dlx::text::write(self.problem()?, out).map_err(Failure::Output)
    }

    fn obstacle(&self) -> Option<String> {
        let short_proof = self.puzzle.obstacle().map(|obstacle| obstacle.to_string());
        short_proof.or_else(|| explain(self.problem.get()?))
    }

    fn draw(&self, pieces: &[Placed], out: &mut Vec<u8>) {
        self.output.draw(&self.puzzle, pieces, false, out);
    }

    fn draw_in_colour(&self, pieces: &[Placed], out: &mut Vec<u8>) {
        self.output.draw(&self.puzzle, pieces, true, out);
    }

    fn picture(&self, pieces: &[Placed]) -> Option<Picture> {
        Some(self.output.picture(&self.puzzle, pieces))
    }

    fn json_fields(&self, pieces: &[Placed], out: &mut Vec<u8>) {
        self.output.json_fields(&self.puzzle, pieces, out);
    }
}
