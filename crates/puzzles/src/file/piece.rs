//! The `[[piece]]` tables of a puzzle file, and quotas.

use std::collections::BTreeMap;

use dlx_chessboard::Weights;

use super::PIECE_KEYS;
use super::value::{Table, Value};
use crate::kind::{ANY, Bounds};
use crate::puzzle::{Cost, Group, Quotas, Rules, Targets};
use crate::{Error, Kind, MAX_KINDS, MAX_SHAPE_CELLS, Puzzle, ReadError, Shape};

const LONGEST_NAME: usize = 16;
/// The costs of a piece's cells add up within 64 bits.
const HIGHEST_COST: u64 = 1_000_000_000_000;

impl Puzzle {
    pub(super) fn read_piece(&mut self, header: &Value) -> Result<(), ReadError> {
        let table = header.table(PIECE_KEYS)?;
        let rules = Rules {
            moves: table.get("moves").map(Value::parse).transpose()?,
            may_attack: read_targets(&table)?,
            quotas: self.read_quotas(&table)?,
            cost: table.get("cost").map(|cost| self.read_cost(cost)).transpose()?,
        };
        if let (Some(value), None) = (table.get("may_attack"), &rules.moves) {
            return Err(value.error("a piece without `moves` attacks nothing"));
        }
        let usual = if rules.quotas.is_empty() { (1, 1) } else { ANY };
        let kinds = read_shapes(&table, table.get("count").map_or(Ok(usual), Value::bounds)?)?;
        let (turns, flips) = (table.flag("turns", true)?, table.flag("flips", true)?);
        let names = read_names(&table)?;
        if let Some((_, first)) =
            names.first().filter(|_| kinds.len() > 1 && names.len() != kinds.len())
        {
            return Err(first.error(format!(
                "{} shapes need as many names, not {}",
                kinds.len(),
                names.len()
            )));
        }
        for (number, kind) in kinds.iter().cycle().take(kinds.len().max(names.len())).enumerate() {
            let (name, place) =
                names.get(number).map_or((None, header), |(name, value)| (Some(&**name), value));
            self.add_stock(kind.clone().turns(turns).flips(flips), name, rules.clone())
                .map_err(|error| place.error(error))?;
        }
        Ok(())
    }

    pub(super) fn read_quotas(&self, table: &Table) -> Result<Quotas, ReadError> {
        let [rows, columns, layers] = self.sides();
        let mut quotas = BTreeMap::new();
        let lines =
            [("per_row", rows, Group::Row as fn(_) -> _), ("per_column", columns, Group::Column)];
        for (key, count, group) in lines {
            let (Some(value), count) = (table.get(key), count * layers) else { continue };
            let bounds = match value.elements() {
                _ if count * (self.stocks.len() + 1) > 1_000_000 => {
                    return Err(value.error("there are more than the limit of 1000000 quotas"));
                }
                None => vec![value.bounds()?; count],
                Some(list) if list.len() == count => {
                    list.iter().map(Value::bounds).collect::<Result<_, _>>()?
                }
                Some(list) => {
                    return Err(value
                        .expected(&format!("one count or a list of {count}, not {}", list.len())));
                }
            };
            quotas.extend((0..).map(group).zip(bounds));
        }
        if let Some(value) = table.get("per_region") {
            if self.region_names.is_empty() {
                return Err(value.error("the puzzle has no `regions`"));
            }
            let regions = self.regions_by_name();
            for (name, bounds) in value.entries().unwrap_or_default() {
                let region = regions
                    .get(name)
                    .ok_or_else(|| bounds.error(format!("there is no region `{name}`")))?;
                quotas.insert(Group::Region(*region), bounds.bounds()?);
            }
            if value.entries().is_none() {
                let (bounds, regions) =
                    (value.bounds()?, self.board.free_cells().filter_map(|cell| self.region(cell)));
                quotas.extend(regions.map(|region| (Group::Region(region), bounds)));
            }
        }
        Ok(quotas.into())
    }

    fn read_cost(&self, value: &Value) -> Result<Cost, ReadError> {
        let out_of_range = || value.expected(&format!("from 0 to {HIGHEST_COST}"));
        let in_range =
            |cost: Option<u64>| cost.filter(|&cost| cost <= HIGHEST_COST).ok_or_else(out_of_range);
        if value.is_number() {
            return in_range(value.text()?.parse().ok()).map(Cost::Each);
        }
        let text = value
            .text()
            .map_err(|_| value.expected("a whole number, or a picture of them in quotes"))?;
        let costs = Weights::read(text, &self.board).map_err(|error| {
            value.error_inside(
                error.line(),
                error.column(),
                error.message().replace("weight", "cost"),
            )
        })?;
        self.all_cells()
            .map(|cell| in_range(Some(costs.get(cell))))
            .collect::<Result<_, _>>()
            .map(Cost::ByCell)
    }
}

/// A single cell, unless `shape` says otherwise.
fn read_shapes(table: &Table, count: Bounds) -> Result<Vec<Kind>, ReadError> {
    let Some(shapes) = table.get("shape") else {
        return Ok(vec![Kind::new(Shape::of(vec![[0; 3]])).count(count.0..=count.1)]);
    };
    let (mut kinds, mut cells) = (Vec::new(), 0);
    for value in table.list("shape") {
        let mut set = Kind::parse_set(value.text()?).map_err(|error| value.error(error))?;
        if !value.text()?.contains(':') {
            set.iter_mut().for_each(|kind| kind.count = count);
        } else if table.get("count").is_some() {
            return Err(value
                .error("this shape has a count, and so has its table")
                .with_help("leave one of them out"));
        }
        cells += set.iter().map(|kind| kind.shape.area()).sum::<usize>();
        kinds.extend(set);
        if kinds.len() > MAX_KINDS || cells > MAX_SHAPE_CELLS {
            return Err(value.error(if cells > MAX_SHAPE_CELLS {
                Error::ShapeTooLarge
            } else {
                Error::TooManyKinds
            }));
        }
    }
    if kinds.is_empty() { Err(shapes.expected("a shape or a list of shapes")) } else { Ok(kinds) }
}

/// Each with its place. `1..9` stands for nine names.
fn read_names<'t>(table: &Table<'t>) -> Result<Vec<(String, Value<'t>)>, ReadError> {
    let mut names = Vec::new();
    for value in table.list("name") {
        if value.text()?.contains("..") {
            let (first, last) = value
                .bounds()
                .map_err(|_| value.error("a range of names is two rising numbers, such as 1..9"))?;
            names.extend(
                (first..=last)
                    .take(MAX_KINDS + 1)
                    .map(|number| (number.to_string(), value.clone())),
            );
        } else {
            names.push((read_name(&value)?.to_owned(), value.clone()));
        }
        if names.len() > MAX_KINDS {
            return Err(value.error(Error::TooManyKinds));
        }
    }
    Ok(names)
}

fn read_name<'t>(value: &Value<'t>) -> Result<&'t str, ReadError> {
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

pub(super) fn read_targets(table: &Table) -> Result<Targets, ReadError> {
    let Some(value) = table.get("may_attack") else { return Ok(Targets::None) };
    if let Some(names) = value.elements() {
        return names.iter().map(Value::parse).collect::<Result<_, _>>().map(Targets::Named);
    }
    match value.text().map(str::to_lowercase).as_deref() {
        Ok("none") => Ok(Targets::None),
        Ok("all") => Ok(Targets::All),
        Ok("others") => Ok(Targets::Others),
        _ => Err(value.expected(r#""none", "all", "others", or a list of names such as ["Q"]"#)),
    }
}
