//! The `dlx` command. [`args`] says what was asked, a [`modeler`] knows the problem, and [`task`] puts the one to the
//! other.

mod args;
mod cases;
mod console;
mod failure;
mod input;
mod long;
mod machine;
mod manual;
mod modeler;
mod out_of_memory;
mod output;
mod picture;
mod printer;
mod progress;
mod routes;
mod run;
mod stop;
mod task;
mod trace;

use args::{Command, Request, Shared};
use failure::Failure;
use modeler::{Grid, Pieces, Place, Solve};
use run::Run;

fn main() {
    failure::exit(match args::parse() {
        Request::Problem(command, shared) => execute(command, &shared),
        Request::Manual(manual) => manual::write(manual),
    })
}

fn execute(command: Command, shared: &Shared) -> Result<(), Failure> {
    console::set_quiet(shared.quiet);
    let mut run = Run::start(shared)?;
    let task = shared.task();
    let outcome = match command {
        Command::Solve(args) => task::perform(Solve::read(&args)?, task, &mut run),
        Command::Place(args) => {
            task::perform(Place::read(args.piece, &args.board, &args.rules)?, task, &mut run)
        }
        Command::Queens(args) => task::perform(
            Place::read(dlx_chessboard::Piece::queen(), &args.board, &args.rules)?,
            task,
            &mut run,
        ),
        Command::Poly(args) => {
            let place = Place::read(args.piece, &args.board, &args.rules)?.for_polynomial();
            if shared.long.estimate || run.division.is_some() {
                task::perform(place, task, &mut run)
            } else {
                place.polynomial(&mut run).map(|terms| task::print_polynomial(&terms, &run))
            }
        }
        Command::Judge(args) => {
            Place::read_judge(&args.file)?.try_for_each(|case| task::count_case(case, &mut run))
        }
        Command::Tile(args) => task::perform(Pieces::read_tiling(&args)?, task, &mut run),
        Command::Puzzle(args) => task::perform(Pieces::read_file(&args)?, task, &mut run),
        Command::Sudoku(args) => {
            let file = modeler::read_sudokus(&args)?;
            let mut grids: Vec<_> =
                file.puzzles().iter().map(|sudoku| Grid::new(sudoku, &args)).collect();
            match grids.len() {
                1 => task::perform(grids.remove(0), task, &mut run),
                _ => cases::perform(&grids, file.lines(), task, args.grid, &mut run),
            }
        }
        Command::Paths(args) => routes::paths(&args, &mut run),
        Command::Distance(args) => routes::distance(&args, &mut run),
        Command::Merge(args) => long::merge::perform(&args.files, &mut run),
    };
    if shared.stats {
        run.report_stats();
    }
    outcome
}
