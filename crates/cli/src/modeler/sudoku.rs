//! `dlx sudoku`: one puzzle, or a file of them.

use std::io::Write;

use dlx::{Count, OptionId, Problem, Search, SearchError, Uniqueness};
use dlx_chessboard::Board;
use dlx_puzzles::{Entry, Requirement, Sudoku, SudokuFile, SudokuFormat};

use super::cover::explain;
use super::{Modeler, Visitor};
use crate::args::SudokuArgs;
use crate::console::Message;
use crate::failure::Failure;
use crate::input::Input;
use crate::long::{Decoder, Lengthy};
use crate::output::{push_array, push_number};
use crate::picture::{Ground, Ink, Picture, Tile};
use crate::run::Run;

type Model = Problem<Requirement, Entry>;

pub struct Grid<'f> {
    sudoku: &'f Sudoku,
    as_grid: bool,
}

pub fn read_sudokus(args: &SudokuArgs) -> Result<SudokuFile, Message> {
    let format = match (args.size, args.boxes) {
        (Some(size), Some((rows, columns))) if usize::from(size) != rows * columns => {
            let message = format!("a box of {rows}x{columns} does not have {size} cells");
            return Err(Message::new(message).help("`--box` alone is enough"));
        }
        (_, Some((rows, columns))) => SudokuFormat::new().boxes(rows, columns),
        (Some(size), None) => SudokuFormat::new().size(size.into()),
        (None, None) => SudokuFormat::new(),
    };
    let input = Input::read_boards(&args.file)?;
    let file = input.parse(|text| format.read(text))?;
    input.warn(file.warnings());
    Ok(file)
}

fn entries(problem: &Model, options: &[OptionId]) -> Vec<Entry> {
    options.iter().map(|&option| *problem.payload(option)).collect()
}

impl<'f> Grid<'f> {
    pub fn new(sudoku: &'f Sudoku, args: &SudokuArgs) -> Self {
        Self { sudoku, as_grid: args.grid }
    }

    fn ask_core<T>(
        &self,
        run: &mut Run,
        question: impl FnOnce(&mut Search<'_, Entry>, &Model) -> Result<T, SearchError>,
    ) -> Result<T, Failure> {
        let problem = self.sudoku.problem();
        let mut search = problem.search();
        if run.up_to_symmetry {
            search = search.symmetries(self.sudoku.symmetries(&problem)).up_to_symmetry();
        }
        run.ask(search, |search| question(search, &problem))
    }

    fn by_shortcut(&self, most: usize, run: &mut Run) -> Result<Option<Vec<Vec<Entry>>>, Failure> {
        run.limits.check()?;
        let is_allowed = run.allows_shortcuts() && !run.up_to_symmetry;
        let found = is_allowed.then(|| self.sudoku.solutions_by_shortcut(most)).flatten();
        Ok(found.inspect(|_| run.record(&["bitboards"], 0)))
    }

    fn boxes(&self, entries: &[Entry]) -> Picture {
        let (solved, size) = (self.sudoku.with(entries.iter().copied()), self.sudoku.size());
        let (box_rows, box_columns) = solved.box_sides();
        let board = Board::new(size, size).expect("a sudoku is small");
        let mut picture = Picture::new(&board, "#");
        let cells = board.free_cells().zip(solved.values()).zip(self.sudoku.values());
        for ((cell, &value), &given) in cells {
            let (band, stack) = (cell.row() / box_rows, cell.column() / box_columns);
            *picture.tile(cell) = Tile {
                label: picture.add_label(solved.symbol(value)),
                ink: if given > 0 { Ink::Bold } else { Ink::Plain },
                ground: if (band + stack).is_multiple_of(2) { Ground::Light } else { Ground::Dark },
                area: (band * size + stack) as u32,
            };
        }
        picture
    }

    fn write(&self, entries: &[Entry], in_colour: bool, out: &mut Vec<u8>) {
        if self.as_grid {
            self.boxes(entries).write_text(in_colour, out);
        } else {
            writeln!(out, "{}", self.sudoku.with(entries.iter().copied())).expect("a vector grows");
        }
    }
}

impl Lengthy for Grid<'_> {
    type Payload = Entry;

    fn with_search<T>(
        &self,
        run: &mut Run,
        work: impl FnOnce(&mut Search<'_, Entry>, Decoder<'_, Entry>) -> Result<T, SearchError>,
    ) -> Result<T, Failure> {
        self.ask_core(run, |search, problem| work(search, &|options| entries(problem, options)))
    }
}

impl Modeler for Grid<'_> {
    type Part = Entry;

    fn count(&self, run: &mut Run) -> Result<Count, Failure> {
        // Nearly every sudoku has one solution, and then a count's preparations cost more than its search.
        match run.allows_shortcuts().then(|| self.uniqueness(run)).transpose()? {
            Some(Uniqueness::None) => Ok(0u64.into()),
            Some(Uniqueness::Unique) => Ok(1u64.into()),
            _ => self.ask_core(run, |search, _| search.count()),
        }
    }

    fn uniqueness(&self, run: &mut Run) -> Result<Uniqueness, Failure> {
        match self.by_shortcut(2, run)? {
            Some(found) => {
                Ok([Uniqueness::None, Uniqueness::Unique, Uniqueness::Multiple][found.len()])
            }
            None => self.ask_core(run, |search, _| search.uniqueness()),
        }
    }

    fn first(&self, run: &mut Run) -> Result<Option<Vec<Entry>>, Failure> {
        if let Some(mut found) = self.by_shortcut(1, run)? {
            return Ok(found.pop());
        }
        self.ask_core(run, |search, problem| {
            Ok(search.first()?.map(|found| entries(problem, found.options())))
        })
    }

    fn visit(&self, run: &mut Run, visitor: Visitor<'_, Entry>) -> Result<(), Failure> {
        self.ask_core(run, |search, problem| {
            search.visit(|options| visitor(&entries(problem, options)))
        })
    }

    fn trace(&self, run: &mut Run, visitor: Visitor<'_, Entry>) -> Result<(), Failure> {
        let problem = self.sudoku.problem();
        let describe = |option| {
            let entry = problem.payload(option);
            format!("{} on {}", self.sudoku.symbol(entry.value()), entry.cell())
        };
        crate::trace::visit(&problem, run, describe, &mut |options| {
            visitor(&entries(&problem, options))
        })
    }

    fn sample(&self, run: &mut Run, size: usize, seed: u64) -> Result<Vec<Vec<Entry>>, Failure> {
        self.ask_core(run, |search, problem| {
            Ok(search
                .sample(size, seed)?
                .iter()
                .map(|found| entries(problem, found.options()))
                .collect())
        })
    }

    fn export(&self, out: &mut dyn Write) -> Result<(), Failure> {
        dlx::text::write(&self.sudoku.problem(), out).map_err(Failure::Output)
    }

    fn obstacle(&self) -> Option<String> {
        self.sudoku
            .obstacle()
            .map(|clash| clash.to_string())
            .or_else(|| explain(&self.sudoku.problem()))
    }

    fn draw(&self, entries: &[Entry], out: &mut Vec<u8>) {
        self.write(entries, false, out);
    }

    fn draw_in_colour(&self, entries: &[Entry], out: &mut Vec<u8>) {
        self.write(entries, true, out);
    }

    fn picture(&self, entries: &[Entry]) -> Option<Picture> {
        Some(self.boxes(entries))
    }

    fn json_fields(&self, entries: &[Entry], out: &mut Vec<u8>) {
        let solved = self.sudoku.with(entries.iter().copied());
        out.extend_from_slice(br#""grid":"#);
        push_array(out, solved.values().chunks(solved.size()), |out, row| {
            push_array(out, row.iter().map(|&value| value.into()), push_number);
        });
    }
}
