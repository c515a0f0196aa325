//! The `[[piece]]` tables of a puzzle file.

use std::collections::BTreeMap;
use std::sync::Arc;

use dlx::text::Diagnostic;
use dlx_grid::shape::fitted;
use dlx_grid::{Board, Cell, Lattice, Shape, Weights};

use super::cells::{is_label, is_no_clue, not_a_number};
use super::value::{PIECE_KEYS, Table, Value, all_of};
use super::{quotas, sides};
use crate::constraint::UNKNOWN_CLUE;
use crate::counts::{ANY, Bounds};
use crate::kind::{ANY_SIZE, Cost, Family, Kind, Omission, Sizes, Targets, Traits};
use crate::kind::{parse_copies, read_set};
use crate::limit::Limit;
use crate::puzzle::Puzzle;
use crate::stock;

const ONE_OF_THEM: &str = "leave one of them out";

/// Gives a puzzle its own quotas, and the kinds of all the tables.
pub(super) fn read_all(puzzle: &mut Puzzle, file: &Table) -> Result<(), Diagnostic> {
    puzzle.quotas = quotas::read(puzzle, file, 1)?;
    let mut reader = Reader { puzzle, omissions: Vec::new(), kinds: 0, shape_cells: 0 };
    reader.leaving_out(file, |own| all_of(file.list("piece").into_iter().map(|of| own.read(of))))
}

struct Reader<'p> {
    puzzle: &'p mut Puzzle,
    /// The puzzle's `without`, and then that of the piece that is being read.
    omissions: Vec<Omission>,
    /// Running totals for the limits. Kinds that merge count apart, since each takes time to read.
    kinds: usize,
    shape_cells: usize,
}

impl Reader<'_> {
    fn read(&mut self, header: Value) -> Result<(), Diagnostic> {
        let table = header.table(PIECE_KEYS)?;
        let counting_keys = ["per_row", "per_column", "per_region", "sizes", "seeds"];
        let is_counted = counting_keys.iter().any(|key| table.get(key).is_some());
        let usual = Some(if is_counted { ANY } else { (1, 1) });
        let expected = r#"a whole number, a range such as "0..2", "any" or "max""#;
        let count = table.get("count").map_or(Ok(usual), |of| of.count(parse_copies, expected))?;
        let shapes = self.leaving_out(&table, |reader| reader.read_shapes(&table, count))?;
        let shapes = with_each(&table, "marks", "picture", shapes, with_marks)?;
        let shapes = with_each(&table, "sides", "tile", shapes, with_sides)?;
        let names = table.names("name")?;
        if !names.is_empty() && shapes.len() > 1 && names.len() != shapes.len() {
            let message =
                format!("{} shapes need as many names, not {}", shapes.len(), names.len());
            return Err(names[0].1.error(message));
        }
        let kinds = shapes.len().max(names.len());
        self.kinds += kinds;
        header.check(Limit::KINDS.check(self.kinds))?;
        let traits = self.read_traits(&table, kinds)?;
        let (turns, flips) = (table.flag("turns", true)?, table.flag("flips", true)?);
        if let Some(value) = table.get("flips").filter(|_| flips && shapes[0].is_one_sided) {
            return Err(value.error("the pieces of a one-sided set are never turned over"));
        }
        for (number, kind) in shapes.iter().cycle().take(kinds).enumerate() {
            let (name, place) = names.get(number).cloned().unzip();
            let kind = Kind { name, turns, flips, traits: traits.clone(), ..kind.clone() };
            let added = stock::add(&mut self.puzzle.stocks, kind, &self.puzzle.board);
            added.map_err(|fault| table.locate(fault, place.unwrap_or(header)))?;
        }
        Ok(())
    }

    /// Has `read` leave the shapes of the table's `without` out of the sets.
    fn leaving_out<T>(
        &mut self,
        table: &Table,
        read: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let (values, outer) = (table.list("without"), self.omissions.len());
        for value in &values {
            let omission = Omission::read(value.text()?, self.puzzle.board.lattice());
            self.omissions.push(value.check(omission)?);
            value.check(Limit::KINDS.check(self.omissions.len()))?;
        }
        let result = read(self)?;
        let mut own = self.omissions.drain(outer..).zip(values);
        own.try_for_each(|(omission, value)| value.check(omission.check())).map(|()| result)
    }

    /// A kind for each of the table's shapes, or else for a single cell.
    fn read_shapes(
        &mut self,
        table: &Table,
        count: Option<Bounds>,
    ) -> Result<Vec<Kind>, Diagnostic> {
        let Some(shapes) = table.get("shape") else {
            return Ok(vec![Kind { count, ..Kind::new(Shape::single()) }]);
        };
        let (lattice, mut kinds) = (self.puzzle.board.lattice(), Vec::new());
        for value in table.list("shape") {
            let usual = if table.get("count").is_some() { "" } else { ":any" };
            let text = fitted(value.text()?, &self.puzzle.board, usual);
            let mut set = match read_family(table, value)? {
                Some(family) => vec![Kind::of_family(family)],
                None => value.check(read_set(&text, lattice, &mut self.omissions))?,
            };
            if !text.contains(':') {
                set.iter_mut().for_each(|kind| kind.count = count);
            } else {
                table.refuse("count", "a shape of this piece has a count too", ONE_OF_THEM)?;
            }
            self.shape_cells += set.iter().map(|kind| kind.shape.area()).sum::<usize>();
            kinds.extend(set);
            value.check(Limit::SHAPE_CELLS.check(self.shape_cells))?;
            value.check(Limit::KINDS.check(kinds.len()))?;
        }
        let no_shape = || shapes.expected("a shape or a list of shapes");
        (!kinds.is_empty()).then_some(kinds).ok_or_else(no_shape)
    }

    /// The traits that all the `kinds` of a table have.
    fn read_traits(&self, table: &Table, kinds: usize) -> Result<Traits, Diagnostic> {
        let (puzzle, may_attack) = (&*self.puzzle, table.get("may_attack"));
        let mut traits = Traits {
            moves: table.get("moves").map(Value::parse).transpose()?,
            may_attack: may_attack.map_or(Ok(Targets::None), read_targets)?.into(),
            quotas: quotas::read(puzzle, table, kinds)?,
            cost: table.get("cost").map(|cost| read_cost(&puzzle.board, cost)).transpose()?,
            within_region: table.get("within").map_or(Ok(false), |of| read_within(puzzle, of))?,
            sizes: table.get("sizes").map(|sizes| read_sizes(&puzzle.board, sizes)).transpose()?,
            seeds: None,
            is_symmetric: table.flag("symmetric", false)?,
        };
        if traits.sizes.is_some() {
            table.refuse("seeds", "a piece has `sizes` or `seeds`, but not both", ONE_OF_THEM)?;
        } else if let Some(seeds) = table.get("seeds") {
            traits.set_seeds(read_seeds(&puzzle.board, seeds)?);
        }
        match may_attack.filter(|_| traits.moves.is_none()) {
            Some(value) => Err(value.error("a piece without `moves` attacks nothing")),
            None => Ok(traits),
        }
    }
}

fn read_targets(value: Value) -> Result<Targets, Diagnostic> {
    match (value.elements(), &*value.keyword()) {
        (Some(names), _) => {
            names.into_iter().map(Value::parse).collect::<Result<_, _>>().map(Targets::Named)
        }
        (_, "none") => Ok(Targets::None),
        (_, "all") => Ok(Targets::All),
        (_, "others") => Ok(Targets::Others),
        _ => Err(value.expected(r#""none", "all", "others", or a list of names such as ["Q"]"#)),
    }
}

fn read_within(puzzle: &Puzzle, value: Value) -> Result<bool, Diagnostic> {
    match &*value.keyword() {
        "region" | "regions" if puzzle.regions.names.is_empty() => {
            let error = value.error("the puzzle has no `regions`");
            Err(error.with_help("add their picture above the first `[[piece]]`"))
        }
        "region" | "regions" => Ok(true),
        _ => Err(value.expected(r#""region""#)),
    }
}

fn read_sizes(board: &Board, picture: Value) -> Result<Sizes, Diagnostic> {
    if picture.is_blank() {
        return Ok(Arc::new(board.free_cells().map(|cell| (cell, ANY_SIZE)).collect()));
    }
    let read = |(cell, label): (Cell, &str)| match label.parse() {
        _ if !board.is_free(cell) => {
            Err(picture.error_in(label, format!("cell {cell} is blocked")))
        }
        _ if label == UNKNOWN_CLUE => Ok((cell, ANY_SIZE)),
        Ok(size) if size < ANY_SIZE => Ok((cell, size)),
        _ => Err(not_a_number(picture, label)),
    };
    let labels = picture.labels(board)?.into_iter().filter(|(_, label)| !is_no_clue(label));
    labels.map(read).collect::<Result<_, _>>().map(Arc::new)
}

fn read_seeds(board: &Board, picture: Value) -> Result<BTreeMap<Cell, String>, Diagnostic> {
    let read = |(cell, label): (Cell, &str)| match board.is_free(cell) {
        true => Ok((cell, label.to_owned())),
        false => Err(picture.error_in(label, format!("cell {cell} is blocked"))),
    };
    picture.labels(board)?.into_iter().filter(|of| is_label(board, of)).map(read).collect()
}

fn read_cost(board: &Board, value: Value) -> Result<Cost, Diagnostic> {
    if value.is_number() || value.text().is_err() {
        let expected = "a whole number from 0, or a picture of them in quotes";
        return value.parse().map(Cost::Each).map_err(|_| value.expected(expected));
    }
    let costs = value.read(|text| Weights::read(text, board))?;
    Ok(Cost::ByCell((0..board.cell_count()).map(|at| costs.get(board.cell(at))).collect()))
}

/// The lattice of the shapes that the tables name. Their faults are reported when they are read.
pub(super) fn lattice_of(pieces: &[Value]) -> Lattice {
    let tables = pieces.iter().filter_map(|piece| piece.table(PIECE_KEYS).ok());
    let shapes = tables.flat_map(|table| table.list("shape")).filter_map(|of| of.text().ok());
    Kind::lattice_of(&Vec::from_iter(shapes))
}

fn read_family(table: &Table, shape: Value) -> Result<Option<Family>, Diagnostic> {
    let family = match &*shape.text()?.trim().to_lowercase() {
        "rectangles" => Family::Rectangles,
        "polyominoes" | "polyominos" => Family::Polyominoes,
        _ => return Ok(None),
    };
    if table.get("sizes").or(table.get("seeds")).is_none() {
        let help = "add a picture with the area of each piece on one of its cells";
        return Err(shape.error("these shapes need `sizes` or `seeds`").with_help(help));
    }
    for key in ["turns", "flips", "marks", "sides"] {
        table.refuse(key, "this is for a fixed shape", "leave it out")?;
    }
    Ok(Some(family))
}

/// Has `give` put the values under a key, each of which is a `what`, on the kinds. One kind takes each
/// value in turn, one value goes on each kind, and longer lists pair up.
fn with_each(
    table: &Table,
    key: &str,
    what: &str,
    kinds: Vec<Kind>,
    give: fn(Kind, Value) -> Result<Kind, Diagnostic>,
) -> Result<Vec<Kind>, Diagnostic> {
    let (Some(list), values) = (table.get(key), table.list(key)) else { return Ok(kinds) };
    let (shapes, count) = (kinds.len(), kinds.len().max(values.len()));
    if [shapes, values.len()].iter().any(|&length| length != 1 && length != count) {
        let expected = format!("one {what}, or a list with one for each of {shapes} shapes");
        return Err(list.expected(&expected));
    }
    list.check(Limit::KINDS.check(count))?;
    let pairs = kinds.into_iter().cycle().zip(values.into_iter().cycle()).take(count);
    pairs.map(|(kind, value)| give(kind, value)).collect()
}

fn with_marks(kind: Kind, picture: Value) -> Result<Kind, Diagnostic> {
    let help = "draw the shape with its marks, and `.` in its gaps";
    let marks = kind.shape.read_marks(picture.text()?);
    Ok(kind.marks(marks.map_err(|error| picture.error(error.message()).with_help(help))?))
}

fn with_sides(kind: Kind, tile: Value) -> Result<Kind, Diagnostic> {
    let labels = Some(sides::labels(tile)?).filter(|labels| !labels.is_empty());
    Ok(kind.sides(labels.ok_or_else(|| tile.expected("a label for each side"))?))
}
