//! Reads the files that a command names, and makes its subject of them.

use std::path::{Path, PathBuf};

use annotate_snippets::Level;
use dlx::Limits;
use dlx_grid::Board;
use dlx_query::{Error, Input, Request, Subject};

use crate::args::Invocation;
use crate::console;
use crate::failure::Failure;
use crate::input::{LARGEST_BOARDS, LARGEST_PROBLEM, LARGEST_PUZZLE, TextFile, is_stdin};

/// `input` is the command's FILE or BOARD, or one size of its range.
pub fn read(invocation: &Invocation, input: &Path, limits: &Limits) -> Result<Subject, Failure> {
    let (request, weights) = (&invocation.request, invocation.setting::<PathBuf>("weights"));
    if is_stdin(input) && weights.as_deref().is_some_and(is_stdin) {
        let message = "the board and the weights cannot both come from standard input";
        return Err(Error::with_help(message, "put one of them in a file").into());
    }
    let argument = input.to_string_lossy();
    let read = |file: TextFile| of_file(request, &file, limits);
    let subject = match request.command() {
        "solve" => read(TextFile::read(input, LARGEST_PROBLEM)?)?,
        "puzzle" => read(puzzle_file(input)?)?,
        "judge" | "sudoku" => read(TextFile::read(input, LARGEST_BOARDS)?)?,
        _ => match Board::on(request.lattice()?, &argument).err() {
            Some(dlx_grid::Error::Syntax { .. }) => read(read_board(input)?)?,
            Some(dlx_grid::Error::Unfit(_)) if input.exists() => read(read_board(input)?)?,
            _ => request.subject(Input::Size(&argument), limits)?,
        },
    };
    let Some(weights) = weights else { return Ok(subject) };
    let file = TextFile::read(&weights, LARGEST_BOARDS)?;
    subject.with_weights(&file.text).map_err(|error| file.locate(error))
}

/// The FILE of `puzzle` may be an address, which is then its own text.
pub fn puzzle_file(input: &Path) -> Result<TextFile, Failure> {
    let text = input.to_string_lossy();
    match ["://", "/p?", "/p.html?"].iter().any(|part| text.contains(part)) && !input.exists() {
        true => Ok(TextFile { name: "<address>".into(), text: text.into() }),
        false => TextFile::read(input, LARGEST_PUZZLE),
    }
}

pub fn of_file(request: &Request, file: &TextFile, limits: &Limits) -> Result<Subject, Failure> {
    let subject = request.subject(Input::Text(&file.text), limits).map_err(|of| file.locate(of))?;
    subject.warnings().iter().for_each(|of| console::note(file.describe(Level::WARNING, of)));
    Ok(subject)
}

/// The name of a missing file may be a mistyped size.
fn read_board(path: &Path) -> Result<TextFile, Failure> {
    match path.metadata() {
        Err(error) if !is_stdin(path) => Err(Failure::from(Error::with_help(
            format!("cannot read {}: {error}", path.display()),
            "a board is a size such as 8, 6x10 or 3x4x5, a name such as hexagon:3, a file, or `-` for standard input",
        ))),
        _ => TextFile::read(path, LARGEST_BOARDS),
    }
}
