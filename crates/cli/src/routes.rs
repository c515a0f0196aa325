//! `paths` and `distance`: questions about a board that are not exact cover.

use dlx_chessboard::Placement;

use crate::args::{DistanceArgs, PathsArgs};
use crate::failure::Failure;
use crate::modeler::{BoardOutput, read_terrain};
use crate::output;
use crate::printer::Printer;
use crate::run::Run;

pub fn paths(args: &PathsArgs, run: &mut Run) -> Result<(), Failure> {
    let count = read_terrain(&args.board, &args.terrain)?.count_paths(&run.limits)?;
    Printer::new(run, &[]).value("count", &count.to_string());
    Ok(())
}

pub fn distance(args: &DistanceArgs, run: &mut Run) -> Result<(), Failure> {
    let DistanceArgs { piece, from, to, .. } = args;
    let board = read_terrain(&args.board, &args.terrain)?;
    let placement = Placement::new(board, piece.clone()).walls(args.walls).torus(args.torus);
    let Some(route) = placement.route(*from, *to, &run.limits)? else {
        return Err(Failure::NoSolution(Some(
            match [from, to].into_iter().find(|&&cell| !placement.board().is_free(cell)) {
                Some(cell) => format!("cell {cell} is blocked"),
                None => format!("no moves lead from {from} to {to}"),
            },
        )));
    };
    let moves = route.len() - 1;
    if run.json {
        output::record(|out| {
            out.extend_from_slice(format!(r#"{{"distance":{moves},"#).as_bytes());
            BoardOutput::json_fields(placement.board(), &route, out);
            out.extend_from_slice(b"}\n");
        });
    } else {
        output::line(&moves.to_string());
    }
    Ok(())
}
