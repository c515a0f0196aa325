//! TOML values that know their place in the file.

use dlx::text::Diagnostic;
use dlx::text::reading::{Source, quoted};
use dlx_grid::text::read_labels;
use dlx_grid::{Board, Cell};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::constraint::UNKNOWN_CLUE;
use crate::counts::{Counts, parse_bounds};
use crate::error::Error;
use crate::fault::{Fault, suggestion};
use crate::limit::Limit;
use crate::regions::Regions;

#[rustfmt::skip]
pub(super) const PUZZLE_KEYS: &[&str] = &[
    "version", "board", "regions", "block", "optional", "givens", "fill", "dominate", "walls", "torus",
    "per_row", "per_column", "per_region", "marks", "piece", "rule", "lattice", "wrap", "without", "links", "rim",
    "mates", "title", "text",
];
#[rustfmt::skip]
pub(super) const PIECE_KEYS: &[&str] = &[
    "name", "shape", "count", "turns", "flips", "moves", "may_attack", "per_row", "per_column", "per_region", "cost",
    "marks", "within", "sizes", "without", "seeds", "symmetric", "sides",
];
#[rustfmt::skip]
pub(super) const RULE_KEYS: &[&str] = &[
    "over", "around", "moves", "of", "count", "sum", "product", "difference", "quotient", "distinct", "increasing",
    "runs", "allow", "connected", "until", "match", "avoid", "maxima", "consecutive",
];
pub(super) const LINK_KEYS: &[&str] =
    &["on", "moves", "degree", "most", "cross", "connected", "acyclic", "ends"];
/// Under any other key, as in a pattern, a `?` is no clue.
#[rustfmt::skip]
const CLUE_KEYS: &[&str] = &[
    "around", "degree", "sizes", "count", "sum", "product", "difference", "quotient", "runs", "maxima", "per_row", "per_column",
];

/// Each mistake takes a pass over the text to find its line.
const MOST_MISTAKES: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Value<'t> {
    source: Source<'t>,
    pub key: &'t str,
    /// The value as the file spells it.
    raw: &'t str,
    value: &'t DeValue<'t>,
    /// A text that takes the place of the value, as a clue's label takes that of `"clue"`.
    stand_in: Option<&'t str>,
}

/// A table whose keys are all known. They may be in either case, with `-` for `_`.
pub(super) struct Table<'t>(pub Vec<Value<'t>>);

/// The part of the file at a span that the parser reports, or the end of the file if it has no such part.
pub(super) fn part(source: Source<'_>, span: std::ops::Range<usize>) -> &str {
    source.0.get(span).unwrap_or(&source.0[source.0.len()..])
}

/// Reads independent parts of a file, and fails with the mistakes of them all.
pub(super) fn all_of(
    parts: impl Iterator<Item = Result<(), Diagnostic>>,
) -> Result<(), Diagnostic> {
    let mut mistakes = parts.filter_map(Result::err).take(MOST_MISTAKES);
    mistakes.next().map_or(Ok(()), |first| Err(first.with_others(mistakes)))
}

impl<'t> Table<'t> {
    pub fn new(
        source: Source<'t>,
        table: &'t DeTable<'t>,
        keys: &[&'static str],
    ) -> Result<Self, Diagnostic> {
        let mut read = Self(Vec::new());
        for (key, value) in table {
            let name = key.get_ref().to_lowercase().replace('-', "_");
            let error = |message| source.at(part(source, key.span()), message);
            let Some(&known) = keys.iter().find(|&&known| known == name) else {
                let help = match &*name {
                    name if PIECE_KEYS.contains(&name) => "move it below a `[[piece]]`".into(),
                    name if PUZZLE_KEYS.contains(&name) => {
                        "move it above the first `[[piece]]`, `[[rule]]` or `[links]`".into()
                    }
                    name if RULE_KEYS.contains(&name) => "move it below a `[[rule]]`".into(),
                    name if LINK_KEYS.contains(&name) => "move it below `[links]`".into(),
                    name => suggestion(name, keys),
                };
                return Err(error(format!("unknown key {}", quoted(key.get_ref()))).with_help(help));
            };
            if read.get(known).is_some() {
                return Err(error(format!("`{known}` is given twice")));
            }
            read.0.push(Value::new(source, known, value));
        }
        Ok(read)
    }

    /// The tables of a file's pieces, links and rules.
    pub fn tables(&self) -> impl Iterator<Item = Result<Self, Diagnostic>> {
        let sorts = [("piece", PIECE_KEYS), ("links", LINK_KEYS), ("rule", RULE_KEYS)].into_iter();
        sorts.flat_map(|(name, keys)| self.list(name).into_iter().map(|header| header.table(keys)))
    }

    pub fn get(&self, key: &str) -> Option<Value<'t>> {
        self.0.iter().copied().find(|value| value.key == key)
    }

    pub fn flag(&self, key: &str, default: bool) -> Result<bool, Diagnostic> {
        let Some(value) = self.get(key) else { return Ok(default) };
        value.value.as_bool().ok_or_else(|| value.expected("true or false"))
    }

    /// Refuses a key, if the table has it.
    pub fn refuse(&self, key: &str, message: &str, help: &str) -> Result<(), Diagnostic> {
        self.get(key).map_or(Ok(()), |value| Err(value.error(message).with_help(help)))
    }

    /// Whether the value of any key is a table with this label.
    pub fn has_label(&self, label: &str) -> bool {
        self.0.iter().filter_map(|of| of.value.as_table()).any(|table| table.contains_key(label))
    }

    /// Points at the word that is wrong, or else at its key's value, or else at the table's header.
    pub fn locate(&self, fault: Fault, header: Value) -> Diagnostic {
        let value = self.get(fault.key).or(self.get("around")).unwrap_or(header);
        let place = fault.word.and_then(|word| value.find(&word)).unwrap_or(value);
        fault.help.into_iter().fold(place.error(fault.error), Diagnostic::with_help)
    }

    /// The elements of the list under a key. A lone value is a list of one, and a missing key an empty list.
    pub fn list(&self, key: &str) -> Vec<Value<'t>> {
        self.get(key).map(|value| value.elements().unwrap_or(vec![value])).unwrap_or_default()
    }

    /// The names under a key, each with its place. `1..9` stands for nine names.
    pub fn names(&self, key: &str) -> Result<Vec<(String, Value<'t>)>, Diagnostic> {
        let mut names = Vec::new();
        for value in self.list(key) {
            if value.text()?.contains("..") {
                let mistake =
                    |_| value.error("a range of names is two rising numbers, such as 1..9");
                let (first, last) = parse_bounds(value.text()?).map_err(mistake)?;
                let numbers = (first..=last).take(Limit::KINDS.most + 1);
                names.extend(numbers.map(|number| (number.to_string(), value)));
            } else {
                names.push((value.text()?.to_owned(), value));
            }
            value.check(Limit::KINDS.check(names.len()))?;
        }
        Ok(names)
    }
}

impl<'t> Value<'t> {
    fn new(source: Source<'t>, key: &'t str, value: &'t Spanned<DeValue<'t>>) -> Self {
        Self {
            source,
            key,
            raw: part(source, value.span()),
            value: value.get_ref(),
            stand_in: None,
        }
    }

    /// The value with its errors at a part of its string, unless escapes hide where that is.
    pub fn at(self, part: &'t str) -> Self {
        Self { raw: if self.source.span(part).is_some() { part } else { self.raw }, ..self }
    }

    pub fn with_text(self, text: &'t str) -> Self {
        Self { stand_in: Some(text), ..self }
    }

    pub fn error(self, message: impl ToString) -> Diagnostic {
        self.source.at(self.raw, message)
    }

    /// An error about a part of a string.
    pub fn error_in(self, part: &str, message: impl ToString) -> Diagnostic {
        Value::at(self, part).error(message)
    }

    /// Puts the error of something that was made from this value at the value.
    pub fn check<T>(self, outcome: Result<T, impl ToString>) -> Result<T, Diagnostic> {
        outcome.map_err(|error| self.error(error))
    }

    /// The error for a `word` of the value that should name a `what`, but is not among the `known` ones.
    pub fn unknown(self, what: &str, word: &str, known: &[&str]) -> Diagnostic {
        self.error(format!("there is no {what} {}", quoted(word)))
            .with_help(suggestion(word, known))
    }

    pub fn expected(self, what: &str) -> Diagnostic {
        self.error(format!("`{}` must be {what}", self.key))
    }

    pub fn elements(self) -> Option<Vec<Self>> {
        let elements = self.value.as_array()?.iter();
        Some(elements.map(|element| Self::new(self.source, self.key, element)).collect())
    }

    pub fn entries(self) -> Option<impl Iterator<Item = (&'t str, Self)>> {
        let table = self.value.as_table()?.iter();
        Some(table.map(move |(key, of)| (&**key.get_ref(), Self::new(self.source, self.key, of))))
    }

    pub fn table(self, keys: &[&'static str]) -> Result<Table<'t>, Diagnostic> {
        let header = if keys == LINK_KEYS { self.key.into() } else { format!("[{}]", self.key) };
        let expected = || self.expected(&format!("a table: write [{header}]"));
        let table = self.value.as_table().ok_or_else(expected)?;
        Table::new(self.source, table, keys)
    }

    /// The first part of the value that is this word, or that a table has under it.
    pub fn find(self, word: &str) -> Option<Self> {
        match (self.elements(), self.entries()) {
            (Some(elements), _) => elements.into_iter().find_map(|element| element.find(word)),
            (_, Some(mut entries)) => entries.find(|(key, _)| *key == word).map(|(_, value)| value),
            _ => (self.text().ok() == Some(word)).then_some(self),
        }
    }

    /// Whether the value is `?`, which says nothing until a generator has chosen it.
    pub fn is_blank(self) -> bool {
        CLUE_KEYS.contains(&self.key) && self.text().is_ok_and(|text| text.trim() == UNKNOWN_CLUE)
    }

    pub fn span(self) -> std::ops::Range<usize> {
        self.source.span(self.raw).unwrap_or_default()
    }

    pub fn is_number(self) -> bool {
        self.value.is_integer()
    }

    /// A string, or the digits of a number.
    pub fn text(self) -> Result<&'t str, Diagnostic> {
        match (self.stand_in, self.value) {
            (Some(text), _) => Ok(text),
            (_, DeValue::String(text)) => Ok(text),
            (_, DeValue::Integer(number)) if number.radix() == 10 => Ok(number.as_str()),
            _ => Err(self.expected("text in quotes, or a whole number")),
        }
    }

    /// Reads a string with a reader of its own, whose errors then point into the file.
    pub fn read<T>(
        self,
        read: impl FnOnce(&'t str) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let text = self.spelled_text().map_or_else(|| self.text(), Ok)?;
        read(text).map_err(|inner| {
            let error = self.error_in(&text[inner.span()], inner.message());
            inner.help().into_iter().fold(error, Diagnostic::with_help)
        })
    }

    /// The cells that have a label other than `.` in a picture of the board, in reading order.
    pub fn labels(self, board: &Board) -> Result<Vec<(Cell, &'t str)>, Diagnostic> {
        let labels = self.read(|text| read_labels(text, board))?;
        Ok(board.cells().zip(labels).filter(|&(_, label)| label != ".").collect())
    }

    /// The cells with each label of a picture of the board.
    pub fn regions(self, board: &Board) -> Result<Regions, Diagnostic> {
        let mut regions = Regions::default();
        self.labels(board)?.into_iter().for_each(|(at, name)| regions.insert(board, name, &[at]));
        Ok(regions)
    }

    /// A string as a slice of the file, unless escapes make the text differ from its spelling.
    fn spelled_text(self) -> Option<&'t str> {
        let has_escapes = self.raw.starts_with('"') && self.raw.contains('\\');
        let between = |quotes| self.raw.strip_prefix(quotes)?.strip_suffix(quotes);
        ["\"\"\"", "'''", "\"", "'"].into_iter().find_map(between).filter(|_| !has_escapes)
    }

    pub fn parse<T: std::str::FromStr<Err: ToString>>(self) -> Result<T, Diagnostic> {
        self.check(self.text()?.parse())
    }

    /// Reads a count with `parse`. `expected` says what it may be, for a value that is not even text.
    pub fn count<T>(
        self,
        parse: fn(&str) -> Result<T, Error>,
        expected: &str,
    ) -> Result<T, Diagnostic> {
        self.check(parse(self.text().map_err(|_| self.expected(expected))?))
    }

    /// A count, which may have alternatives.
    pub fn counts(self) -> Result<Counts, Diagnostic> {
        let known = if self.is_blank() { self.with_text("any") } else { self };
        known.count(str::parse, r#"a whole number, a range such as "0..2", or "any""#)
    }

    pub fn cell(self, board: &Board) -> Result<Cell, Diagnostic> {
        self.check(board.cell_named(self.text()?))
    }

    /// A string in lower case, for a keyword. Any other value gives an empty string.
    pub fn keyword(self) -> String {
        self.text().unwrap_or_default().to_lowercase()
    }
}
