//! The `[[piece]]` tables of a puzzle file.

use dlx::text::Diagnostic;
use dlx_chessboard::Weights;

use super::value::{Table, Value};
use super::{PIECE_KEYS, Reader};
use crate::kind::{ANY, Copies};
use crate::limit::Limit;
use crate::puzzle::{Cost, Rules, Targets};
use crate::{Kind, Shape};

/// A name is drawn in its piece's cells and repeated in the names of items, so it must be short.
const LONGEST_NAME: usize = 16;
/// The costs of a piece's cells add up within 64 bits.
const HIGHEST_COST: u64 = 1_000_000_000_000;

impl<'t> Reader<'t> {
    pub(super) fn read_piece(&mut self, header: Value<'t>) -> Result<(), Diagnostic> {
        let table = header.table(PIECE_KEYS)?;
        let has_quota =
            ["per_row", "per_column", "per_region"].iter().any(|key| table.get(key).is_some());
        let usual = Copies::Between(if has_quota { ANY } else { (1, 1) });
        let shapes =
            self.read_shapes(&table, table.get("count").map_or(Ok(usual), Value::copies)?)?;
        let names = read_names(&table)?;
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
            may_attack: self.read_targets(&table)?,
            quotas: self.read_quotas(&table, kinds)?,
            cost: table.get("cost").map(|cost| self.read_cost(cost)).transpose()?,
        };
        if let (Some(value), None) = (table.get("may_attack"), &rules.moves) {
            return Err(value.error("a piece without `moves` attacks nothing"));
        }
        let (turns, flips) = (table.flag("turns", true)?, table.flag("flips", true)?);
        for (number, kind) in shapes.iter().cycle().take(kinds).enumerate() {
            let (name, place) =
                names.get(number).map_or((None, header), |(name, value)| (Some(&**name), *value));
            let kind = kind.clone().turns(turns).flips(flips);
            self.puzzle.add_stock(kind, name, rules.clone()).map_err(|error| place.error(error))?;
        }
        Ok(())
    }

    /// A single cell, unless `shape` says otherwise.
    fn read_shapes(&mut self, table: &Table, count: Copies) -> Result<Vec<Kind>, Diagnostic> {
        let Some(shapes) = table.get("shape") else {
            let mut kind = Kind::new(Shape::of(vec![[0; 3]]));
            kind.count = count;
            return Ok(vec![kind]);
        };
        let mut kinds = Vec::new();
        for value in table.list("shape") {
            let mut set = Kind::parse_set(value.text()?).map_err(|error| value.error(error))?;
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
            return Ok(Targets::Named(std::sync::Arc::new(names)));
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

/// Each with its place. `1..9` stands for nine names.
fn read_names<'t>(table: &Table<'t>) -> Result<Vec<(String, Value<'t>)>, Diagnostic> {
    let mut names = Vec::new();
    for value in table.list("name") {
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
            names.push((read_name(value)?.to_owned(), value));
        }
        Limit::KINDS.check(names.len()).map_err(|error| value.error(error))?;
    }
    Ok(names)
}

fn read_name<'t>(value: Value<'t>) -> Result<&'t str, Diagnostic> {
    let name = value.text()?;
    let is_reserved = |mark: char| {
        mark.is_whitespace() || mark.is_control() || ",;|\":@\u{fffe}\u{ffff}".contains(mark)
    };
    let has_length = (1..=LONGEST_NAME).contains(&name.chars().count());
    if !has_length || name.contains(is_reserved) || [".", "-", "+", "#"].contains(&name) {
        let help = "use 1 to 16 characters without spaces or , ; | \" : @ and not just . - + or #; \
                    several pieces need a list, such as [\"A\", \"B\"]";
        return Err(value.error("this cannot be the name of a piece").with_help(help));
    }
    Ok(name)
}
