//! TOML values that know their place in the file.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use crate::ReadError;
use crate::kind::{Bounds, parse_bounds};

pub(super) fn error_at(source: &str, offset: usize, message: impl ToString) -> ReadError {
    let before = source.get(..offset).unwrap_or(source);
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    ReadError::new(
        before.matches('\n').count() + 1,
        before[line_start..].chars().count() + 1,
        message,
    )
}

#[derive(Clone)]
pub(super) struct Value<'t> {
    source: &'t str,
    key: &'t str,
    span: Range<usize>,
    value: &'t DeValue<'t>,
}

/// A table whose keys are all known. They may be in either case, with `-` for `_`.
pub(super) struct Table<'t>(Vec<(&'static str, Value<'t>)>);

impl<'t> Table<'t> {
    pub fn new(
        source: &'t str,
        table: &'t DeTable<'t>,
        keys: &[&'static str],
    ) -> Result<Self, ReadError> {
        let mut entries: Vec<(&str, Value)> = Vec::new();
        for (key, value) in table {
            let (name, at) = (key.get_ref().to_lowercase().replace('-', "_"), key.span().start);
            let Some(&known) = keys.iter().find(|&&known| known == name) else {
                let error = error_at(source, at, format!("unknown key `{}`", key.get_ref()));
                let hint = match super::PUZZLE_KEYS.contains(&&*name) {
                    true => "move it above the first `[[piece]]`".into(),
                    false => format!("the keys here are {}", keys.join(", ")),
                };
                let is_piece_key = super::PIECE_KEYS.contains(&&*name);
                return Err(error.with_help(if is_piece_key {
                    "move it below a `[[piece]]`".into()
                } else {
                    hint
                }));
            };
            if entries.iter().any(|(seen, _)| *seen == known) {
                return Err(error_at(source, at, format!("`{known}` is given twice")));
            }
            entries.push((
                known,
                Value { source, key: known, span: value.span(), value: value.get_ref() },
            ));
        }
        Ok(Self(entries))
    }

    pub fn get(&self, key: &str) -> Option<&Value<'t>> {
        self.0.iter().find(|(known, _)| *known == key).map(|(_, value)| value)
    }

    pub fn flag(&self, key: &str, default: bool) -> Result<bool, ReadError> {
        let Some(value) = self.get(key) else { return Ok(default) };
        value.value.as_bool().ok_or_else(|| value.expected("true or false"))
    }

    /// The elements of a list, a lone value, or none.
    pub fn list(&self, key: &str) -> Vec<Value<'t>> {
        let elements = |value: &Value<'t>| value.elements().unwrap_or_else(|| vec![value.clone()]);
        self.get(key).map(elements).unwrap_or_default()
    }
}

impl<'t> Value<'t> {
    pub fn error(&self, message: impl ToString) -> ReadError {
        error_at(self.source, self.span.start, message)
    }

    pub fn expected(&self, what: &str) -> ReadError {
        self.error(format!("`{}` must be {what}", self.key))
    }

    /// An error at a line and column of this string's own text.
    pub fn error_inside(&self, line: usize, column: usize, message: impl ToString) -> ReadError {
        let (start, raw) = (self.error(message), &self.source[self.span.clone()]);
        let quotes = if raw.starts_with("\"\"\"") || raw.starts_with("'''") { 3 } else { 1 };
        // Escapes part the text from its spelling.
        if raw.starts_with('"') && raw.contains('\\') {
            return start;
        }
        // TOML drops a line end that follows the opening quotes.
        let line = line
            + usize::from(raw.get(quotes..).is_some_and(|rest| rest.starts_with(['\n', '\r'])));
        let column = if line == 1 { start.column() + quotes + column - 1 } else { column };
        ReadError::new(start.line() + line - 1, column, start.message())
    }

    fn child(&self, value: &'t toml::Spanned<DeValue<'t>>) -> Self {
        Self { span: value.span(), value: value.get_ref(), ..*self }
    }

    pub fn elements(&self) -> Option<Vec<Self>> {
        Some(self.value.as_array()?.iter().map(|element| self.child(element)).collect())
    }

    pub fn entries(&self) -> Option<Vec<(&'t str, Self)>> {
        let table = self.value.as_table()?.iter();
        Some(table.map(|(key, value)| (&**key.get_ref(), self.child(value))).collect())
    }

    pub fn table(&self, keys: &[&'static str]) -> Result<Table<'t>, ReadError> {
        let table =
            self.value.as_table().ok_or_else(|| self.expected("a table: write [[piece]]"))?;
        Table::new(self.source, table, keys)
    }

    pub fn is_number(&self) -> bool {
        self.value.is_integer()
    }

    /// A string, or the digits of a number.
    pub fn text(&self) -> Result<&'t str, ReadError> {
        match self.value {
            DeValue::String(text) => Ok(text),
            DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str()),
            _ => Err(self.expected("text in quotes, or a whole number")),
        }
    }

    pub fn parse<T: std::str::FromStr<Err: ToString>>(&self) -> Result<T, ReadError> {
        self.text()?.parse().map_err(|error| self.error(error))
    }

    pub fn bounds(&self) -> Result<Bounds, ReadError> {
        let text = self
            .text()
            .map_err(|_| self.expected(r#"a whole number, a range such as "0..2", or "any""#))?;
        parse_bounds(text).map_err(|error| self.error(error))
    }
}
