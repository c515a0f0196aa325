//! The `[[piece]]` tables of a puzzle file.

use std::sync::Arc;

use dlx::text::Diagnostic;
use dlx_chessboard::{Lattice, Weights};

use super::cells::MARK_HELP;
use super::value::{Table, Value};
use super::{PIECE_KEYS, Reader};
use crate::kind::{
    ANY, Copies, Cost, Family, HIGHEST_COST, Omission, Rules, Sizes, check_name, read_set,
};
use crate::limit::Limit;
use crate::{Kind, Shape, Targets};

impl<'t> Reader<'t> {
    pub(super) fn read_piece(&mut self, header: Value<'t>) -> Result<(), Diagnostic> {
        let table = header.table(PIECE_KEYS)?;
        let is_counted = ["per_row", "per_column", "per_region", "sizes"]
            .iter()
            .any(|key| table.get(key).is_some());
        let usual = Copies::Between(if is_counted { ANY } else { (1, 1) });
        let count = table.get("count").map_or(Ok(usual), Value::copies)?;
        let shapes = self.leaving_out(&table, |reader| reader.read_shapes(&table, count))?;
        let (shapes, names) = (read_marks(&table, shapes)?, read_names(&table, "name")?);
        names.iter().try_for_each(|(name, value)| check_piece_name(name, *value))?;
        if let (Some((_, first)), 2..) = (names.first(), shapes.len())
            && names.len() != shapes.len()
        {
            let message =
                format!("{} shapes need as many names, not {}", shapes.len(), names.len());
            return Err(first.error(message));
        }
        let kinds = shapes.len().max(names.len());
        self.kinds += kinds;
        Limit::KINDS.check(self.kinds).map_err(|error| header.error(error))?;
        let rules = Rules {
            moves: table.get("moves").map(Value::parse).transpose()?,
            may_attack: self.read_targets(&table)?.into(),
            quotas: self.read_quotas(&table, kinds)?,
            cost: table.get("cost").map(|cost| self.read_cost(cost)).transpose()?,
            within_region: table.get("within").map_or(Ok(false), |of| self.read_within(of))?,
            sizes: table.get("sizes").map(|sizes| self.read_sizes(sizes)).transpose()?,
        };
        if let (Some(value), None) = (table.get("may_attack"), &rules.moves) {
            return Err(value.error("a piece without `moves` attacks nothing"));
        }
        let (turns, flips) = (table.flag("turns", true)?, table.flag("flips", true)?);
        if let Some(value) = table.get("flips").filter(|_| flips && shapes[0].is_one_sided) {
            return Err(value.error("the pieces of a one-sided set are never turned over"));
        }
        for (number, kind) in shapes.iter().cycle().take(kinds).enumerate() {
            let (name, place) = names.get(number).cloned().unzip();
            let mut kind = kind.clone().turns(turns).flips(flips);
            (kind.name, kind.rules) = (name, rules.clone());
            self.puzzle
                .add_unchecked(kind)
                .map_err(|error| place.unwrap_or(header).error(error))?;
        }
        Ok(())
    }

    /// Has `read` leave the shapes of the table's `without` out of the sets.
    pub(super) fn leaving_out<T>(
        &mut self,
        table: &Table,
        read: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let (values, outer) = (table.list("without"), self.omissions.len());
        for value in &values {
            let omission = Omission::read(value.text()?, self.puzzle.board.lattice());
            self.omissions.push(omission.map_err(|error| value.error(error))?);
            Limit::KINDS.check(self.omissions.len()).map_err(|error| value.error(error))?;
        }
        let result = read(self)?;
        for (omission, value) in self.omissions.drain(outer..).zip(values) {
            omission.check().map_err(|error| value.error(error))?;
        }
        Ok(result)
    }

    /// A single cell, unless `shape` says otherwise.
    fn read_shapes(&mut self, table: &Table, count: Copies) -> Result<Vec<Kind>, Diagnostic> {
        let Some(shapes) = table.get("shape") else {
            let mut kind = Kind::new(Shape::single());
            kind.count = count;
            return Ok(vec![kind]);
        };
        let mut kinds = Vec::new();
        for value in table.list("shape") {
            let mut set = match read_family(table, value)? {
                Some(family) => vec![Kind::of_family(family)],
                None => read_set(value.text()?, self.puzzle.board.lattice(), &mut self.omissions)
                    .map_err(|error| value.error(error))?,
            };
            if !value.text()?.contains(':') {
                set.iter_mut().for_each(|kind| kind.count = count);
            } else if table.get("count").is_some() {
                let error = value.error("this shape has a count, and so has its table");
                return Err(error.with_help("leave one of them out"));
            }
            self.shape_cells += set.iter().map(|kind| kind.shape.area()).sum::<usize>();
            kinds.extend(set);
            let sizes =
                Limit::SHAPE_CELLS.check(self.shape_cells).and(Limit::KINDS.check(kinds.len()));
            sizes.map_err(|error| value.error(error))?;
        }
        if kinds.is_empty() {
            Err(shapes.expected("a shape or a list of shapes"))
        } else {
            Ok(kinds)
        }
    }

    fn read_targets(&mut self, table: &Table<'t>) -> Result<Targets, Diagnostic> {
        let Some(value) = table.get("may_attack") else { return Ok(Targets::None) };
        if let Some(list) = value.elements() {
            self.targets.extend(&list);
            let names = list.into_iter().map(Value::parse).collect::<Result<_, _>>()?;
            return Ok(Targets::Named(names));
        }
        match value.text().map(str::to_lowercase).as_deref() {
            Ok("none") => Ok(Targets::None),
            Ok("all") => Ok(Targets::All),
            Ok("others") => Ok(Targets::Others),
            _ => {
                Err(value.expected(r#""none", "all", "others", or a list of names such as ["Q"]"#))
            }
        }
    }

    fn read_within(&self, value: Value) -> Result<bool, Diagnostic> {
        match value.text().map(str::to_lowercase).as_deref() {
            Ok("region" | "regions") if self.regions.is_empty() => {
                let error = value.error("the puzzle has no `regions`");
                Err(error.with_help("add their picture above the first `[[piece]]`"))
            }
            Ok("region" | "regions") => Ok(true),
            _ => Err(value.expected(r#""region""#)),
        }
    }

    fn read_sizes(&self, picture: Value<'t>) -> Result<Sizes, Diagnostic> {
        let sizes = self.read_numbers(picture, |text| text.parse().ok())?;
        match sizes.iter().find(|&&(cell, size)| size == 0 || !self.puzzle.board.is_free(cell)) {
            Some((cell, size)) => {
                let error = picture.error(format!("no piece can cover the {size} on {cell}"));
                Err(error.with_help("a size is 1 or more, on a free cell; `.` is none"))
            }
            None => Ok(Arc::new(sizes.into_iter().collect())),
        }
    }

    fn read_cost(&self, value: Value) -> Result<Cost, Diagnostic> {
        let out_of_range = || value.expected(&format!("from 0 to {HIGHEST_COST}"));
        let in_range =
            |cost: Option<u64>| cost.filter(|&cost| cost <= HIGHEST_COST).ok_or_else(out_of_range);
        let text = value
            .text()
            .map_err(|_| value.expected("a whole number, or a picture of them in quotes"))?;
        if value.is_number() {
            return in_range(text.parse().ok()).map(Cost::Each);
        }
        let picture = value.read(|text| Weights::read(text, &self.puzzle.board))?;
        let costs = self.puzzle.all_cells().map(|cell| in_range(Some(picture.get(cell))));
        costs.collect::<Result<_, _>>().map(Cost::ByCell)
    }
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
    if table.get("sizes").is_none() {
        let error = shape.error("these shapes need `sizes`");
        return Err(
            error.with_help("add a picture with the area of each piece on one of its cells")
        );
    }
    match ["turns", "flips", "marks"].into_iter().find_map(|key| table.get(key)) {
        Some(value) => Err(value.error("this is for a fixed shape").with_help("leave it out")),
        None => Ok(Some(family)),
    }
}

/// One shape takes each picture in turn, one picture goes on each shape, and longer lists pair up.
fn read_marks(table: &Table, shapes: Vec<Kind>) -> Result<Vec<Kind>, Diagnostic> {
    let Some(list) = table.get("marks") else { return Ok(shapes) };
    let pictures = table.list("marks");
    let kinds = shapes.len().max(pictures.len());
    if [shapes.len(), pictures.len()].iter().any(|&length| length != 1 && length != kinds) {
        let (shapes, pictures) = (shapes.len(), pictures.len());
        let error = list.error(format!("{shapes} shapes need as many pictures, not {pictures}"));
        return Err(error.with_help("or give one picture for all, or one shape"));
    }
    Limit::KINDS.check(kinds).map_err(|error| list.error(error))?;
    let pairs = shapes.iter().cycle().zip(pictures.iter().cycle()).take(kinds);
    pairs.map(|(kind, &picture)| Ok(kind.clone().marks(marks_of(&kind.shape, picture)?))).collect()
}

/// The marks of a shape's cells in reading order.
fn marks_of(shape: &Shape, picture: Value) -> Result<Vec<String>, Diagnostic> {
    let help = "draw the shape with its marks, and `.` in its gaps";
    let marks = shape.read_marks(picture.text()?);
    let marks = marks.map_err(|error| picture.error(error.message()).with_help(help))?;
    for mark in marks.iter().filter(|&mark| mark != ".") {
        check_name(mark, "a mark").map_err(|error| picture.error(error).with_help(MARK_HELP))?;
    }
    Ok(marks)
}

/// The names under a key, each with its place. `1..9` stands for nine names.
pub(super) fn read_names<'t>(
    table: &Table<'t>,
    key: &str,
) -> Result<Vec<(String, Value<'t>)>, Diagnostic> {
    let mut names = Vec::new();
    for value in table.list(key) {
        if value.text()?.contains("..") {
            let (first, last) = value
                .bounds()
                .map_err(|_| value.error("a range of names is two rising numbers, such as 1..9"))?;
            names.extend(
                (first..=last)
                    .take(Limit::KINDS.most + 1)
                    .map(|number| (number.to_string(), value)),
            );
        } else {
            names.push((value.text()?.to_owned(), value));
        }
        Limit::KINDS.check(names.len()).map_err(|error| value.error(error))?;
    }
    Ok(names)
}

fn check_piece_name(name: &str, place: Value) -> Result<(), Diagnostic> {
    let help = "use 1 to 16 characters without spaces or , ; | \" : @ and not just . - + or #; \
                several pieces need a list, such as [\"A\", \"B\"]";
    check_name(name, "the name of a piece").map_err(|error| place.error(error).with_help(help))
}
