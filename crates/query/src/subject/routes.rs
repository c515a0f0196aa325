//! The fewest moves of one piece, which is a question about a board but not about exact cover.

use dlx_chessboard::{Cell, Placement};

use crate::context::Context;
use crate::error::Error;
use crate::outcome::Answer;

pub(super) fn shortest(
    placement: &Placement,
    from: Cell,
    to: Cell,
    context: &mut Context,
) -> Result<Answer, Error> {
    let board = placement.board();
    if let Some(route) = placement.route(from, to, &context.limits)? {
        return Ok(Answer::Route(route, board.layers()));
    }
    context.obstacle = Some(match [from, to].into_iter().find(|&cell| !board.is_free(cell)) {
        Some(cell) => format!("cell {cell} is blocked"),
        None => format!("no moves lead from {from} to {to}"),
    });
    Ok(Answer::Solutions(0))
}
