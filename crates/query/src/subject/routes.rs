//! The paths and the fewest moves of one piece, which are questions about a board but not about exact cover.

use dlx_chessboard::Placement;

use crate::context::Context;
use crate::error::Result;
use crate::{Answer, Ask, Error};

/// Answers [`Ask::Paths`] or [`Ask::Route`], and refuses a rule that the answer would ignore.
pub(super) fn answer(placement: &Placement, context: &mut Context) -> Result<Answer> {
    if let Some(rule) = placement.rule_of_many_pieces() {
        let message = format!("{rule} makes no sense for paths and routes");
        return Err(Error::with_help(message, "leave it out"));
    }
    let board = placement.board();
    let Ask::Route { from, to } = context.question.ask else {
        return Ok(Answer::Count(board.count_paths(&context.limits)?));
    };
    if let Some(route) = placement.route(from, to, &context.limits)? {
        return Ok(Answer::Route(route, board.layers()));
    }
    context.obstacle = Some(match [from, to].into_iter().find(|&cell| !board.is_free(cell)) {
        Some(cell) => format!("cell {cell} is blocked"),
        None => format!("no moves lead from {from} to {to}"),
    });
    Ok(Answer::Solutions(0))
}
