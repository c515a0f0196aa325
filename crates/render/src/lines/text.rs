//! Links, tiles and signs as text, on a sheet of characters that has room between the cells.

use std::collections::BTreeMap;

use dlx_grid::Cell;
use dlx_grid::layout::Layout;
use dlx_grid::plane::{Point, Side};
use dlx_grid::transform::{plus, point};
use dlx_puzzles::Link;
use unicode_width::UnicodeWidthStr;

use super::{CORNER_RING, Lines};
use crate::drawing::{Drawing, EMPTY, UNDECIDED};
use crate::sheet::{Sheet, Spot};

/// The joints of lines, by the sum of their arms: 1 to the right, 2 down, 4 to the left and 8 up.
const JOINTS: [&str; 16] =
    ["·", "╶", "╷", "┌", "╴", "─", "┐", "┬", "╵", "└", "│", "├", "┘", "┴", "┤", "┼"];

/// Draws a straight line, and adds its arms to the joints at its ends.
fn draw(
    [from, to]: [Spot; 2],
    copies: usize,
    arms: &mut BTreeMap<Spot, usize>,
    sheet: &mut Sheet<'_>,
) {
    let [down, right] = [1, 2].map(|axis| to[axis] as isize - from[axis] as isize);
    let glyphs = match (down * right).signum() {
        _ if down == 0 => [UNDECIDED, "─", "═", "┼"],
        0 => [UNDECIDED, "│", "║", "┼"],
        1 => [UNDECIDED, "╲", "⑊", "╳"],
        _ => [UNDECIDED, "╱", "⫽", "╳"],
    };
    let steps = if down == 0 { right.abs() } else { down.abs() };
    for step in (1..steps).filter(|&step| copies > 0 || step == steps / 2) {
        let along = |axis: usize, by: isize| from[axis].wrapping_add_signed(by * step / steps);
        let spot = [from[0], along(1, down), along(2, right)];
        let crosses = copies > 0 && sheet.get(spot).starts_with(['─', '═', '│', '║', '╲', '╱']);
        sheet.put(spot, glyphs[if crosses { 3 } else { copies }]);
    }
    for (end, sense) in [(from, 1), (to, -1)].into_iter().filter(|_| copies > 0 && steps > 0) {
        let way = (down.signum() * sense, right.signum() * sense);
        let arm = [(0, 1), (1, 0), (0, -1), (-1, 0)].iter().position(|&of| of == way);
        *arms.entry(end).or_default() |= 1 << arm.unwrap_or(4);
    }
}

impl Lines<'_> {
    /// The notes on cells show wherever the drawing has no piece.
    pub fn write_text(&self, drawing: &Drawing, out: &mut Vec<u8>) {
        let (board, points) = (self.puzzle.board(), self.points);
        let (mut drawn, mut listed): (Vec<_>, Vec<_>) =
            self.links.values().copied().partition(|&of| self.is_drawable(of));
        // Links hide the texts under them, and are hidden by those over them.
        let (mut under, mut over) = (Vec::new(), Vec::new());
        for cell in board.cells() {
            let (layer, centre) = (cell.layer(), self.cells.centre(cell));
            let is_empty = drawing[cell].label == EMPTY;
            match self.clues.notes.get(&cell).filter(|_| is_empty || !board.is_free(cell)) {
                Some(note) => over.push((layer, centre, note.clone())),
                None if is_empty && points.are_corners => {}
                None => under.push((layer, centre, drawing.label(cell))),
            }
            if points.are_corners && board.is_free(cell) {
                under.extend(self.cells.corners_at(point(cell)).map(|at| (0, at, JOINTS[0])));
            }
        }
        for (cell, sides) in &self.tiles {
            let centre = self.cells.centre(*cell);
            over.push((0, centre, "+".into()));
            for (Side { ends: [from, to], .. }, &label) in self.cells.sides(*cell).zip(sides) {
                over.push((0, centre + ((from + to) * 0.5 - centre) * 0.55, label.into()));
            }
        }
        over.extend(self.signs.iter().map(|sign| (sign.layer, sign.at, sign.text.clone())));
        let order = self.visiting_order().filter(|_| !listed.is_empty());
        if let Some(order) = &order {
            (drawn, listed) = Default::default();
            for (number, &at) in (1_usize..).zip(order) {
                over.push((at.layer(), points.at(point(at)), number.to_string()));
            }
        }

        let over = over.iter().map(|(layer, at, text)| (*layer, *at, text.as_str()));
        let widest = under.iter().copied().chain(over.clone()).map(|of| of.2.width()).max();
        let spot = self.spots(widest.unwrap_or(1), order.is_none());
        let centred = |(layer, at, text)| (spot(layer, at, str::width(text)), text);
        let (mut sheet, mut arms) = (Sheet::default(), BTreeMap::new());
        under.into_iter().map(centred).for_each(|(spot, text)| _ = sheet.put(spot, text));
        for (link, copies) in drawn {
            for (layer, ends) in points.segments(link) {
                draw(ends.map(|end| spot(layer, end, 1)), copies, &mut arms, &mut sheet);
            }
        }
        let joints = arms.into_iter().map(|(spot, arms)| (spot, *JOINTS.get(arms).unwrap_or(&"•")));
        joints.chain(over.map(centred)).for_each(|(spot, text)| _ = sheet.put(spot, text));
        sheet.write(out);
        for (Link { ends: [from, to], .. }, copies) in listed {
            let sign = if copies == 0 { UNDECIDED } else { "-" };
            out.extend(format!("{from} {sign} {to}\n").repeat(copies.max(1)).bytes());
        }
    }

    /// Where a text of some width starts, to be centred on a point of a layer. The points leave room for
    /// the `widest` text, and with `has_lines` for links between them.
    fn spots(&self, widest: usize, has_lines: bool) -> impl Fn(usize, Point, usize) -> Spot {
        let has_corners =
            self.points.are_corners || self.signs.iter().any(|sign| sign.ring == Some(CORNER_RING));
        let (layout, height) = (self.points.geometry.board.layout(), 0.75_f64.sqrt());
        let is_spaced = has_corners
            || (has_lines && self.puzzle.points().is_some())
            || layout != Layout::Square;
        let across = (widest + 1).next_multiple_of(2) as f64 * if has_corners { 2.0 } else { 1.0 };
        let scale = match layout {
            _ if !is_spaced && self.tiles.is_empty() => Point::new(widest as f64 + 1.0, 1.0),
            Layout::Square | Layout::SquareStack => Point::new(across.max(4.0), 2.0),
            Layout::Hex | Layout::HexStack => Point::new(across.max(4.0), 2.0 / height),
            Layout::Triangle => Point::new(across.max(4.0) / height, 4.0),
        };
        let room = if self.tiles.is_empty() { 1.0 } else { 1.0 + (widest as f64).min(2.0) };
        let (scale, first) = (scale * (room / self.points.spacing), self.points.at([0; 3]));
        // The first point falls on a character, and a margin keeps those beside the board on the sheet.
        // The small term decides halves the same way, whatever the rounding errors are.
        let along = move |at: f64, first: f64, scale: f64| {
            (((at - first) * scale + 0.01).round() + ((first + 2.0) * scale).ceil()) as usize
        };
        move |layer, Point { x, y, .. }, width| {
            [layer, along(y, first.y, scale.y), along(x, first.x, scale.x) + widest - width / 2]
        }
    }

    /// Whether a link runs along a line of characters, and over no point that it could seem to end on.
    fn is_drawable(&self, (link, copies): (Link, usize)) -> bool {
        let (layout, length) =
            (self.points.geometry.board.layout(), link.step[0].abs().max(link.step[1].abs()));
        let (from, unit) = (point(link.ends[0]), link.step.map(|along| along / length.max(1)));
        let is_beside = layout.beside(from).any(|next| next == plus(from, unit));
        let is_straight = unit.map(|along| along * length) == link.step
            && (is_beside || layout == Layout::Square);
        let is_clear =
            length == 1 || (!self.clues.degrees.is_empty() && layout != Layout::Triangle);
        is_straight && is_clear && link.step[2] == 0 && copies <= 2
    }

    /// The points in the order in which the links visit them, if those are one path or one loop.
    fn visiting_order(&self) -> Option<Vec<Cell>> {
        let mut joined = BTreeMap::<Cell, Vec<Cell>>::new();
        for (&[from, to], &(_, copies)) in &self.links {
            (copies == 1).then_some(())?;
            [(from, to), (to, from)]
                .into_iter()
                .for_each(|(at, other)| joined.entry(at).or_default().push(other));
        }
        joined.values().all(|others| others.len() <= 2).then_some(())?;
        let mut order = vec![*joined.iter().min_by_key(|(_, others)| others.len())?.0];
        let is_loop = joined[&order[0]].len() == 2;
        while let Some(&next) =
            joined.remove(order.last()?)?.iter().find(|of| joined.contains_key(of))
        {
            order.push(next);
        }
        // Numbers do not show that a line closes, so that must be plain from the rules.
        (joined.is_empty() && (is_loop == self.clues.ends.is_empty())).then_some(order)
    }
}
