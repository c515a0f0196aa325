//! The reader of DLX text.

use std::num::IntErrorKind;
use std::ops::RangeInclusive;

use super::document::{Halt, unless_stopped};
use super::item_line::{comment_of_items, explained};
use super::source::{Skipped, Source, is_content, is_invisible, quoted};
use super::{Diagnostic, Document, prescan};
use crate::base::{Interner, Lists};
use crate::{
    BuildError, Builder, Colour, ItemId, Limits, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS, Problem,
    StopReason,
};

/// Reads [DLX text](super).
///
/// Any white space separates words, and lines may end in LF, CRLF or CR. An option without a primary item is skipped
/// with a warning. A colour of one character gets that character's code as its [`Colour`].
///
/// # Errors
///
/// The first fault in the text. A text past [`MAX_ITEMS`], [`MAX_OPTIONS`] or [`MAX_ENTRIES`] is refused before
/// anything is built.
pub fn read(text: &str) -> Result<Document, Diagnostic> {
    read_within(text, &Limits::default()).expect("the default limits never stop a reader")
}

/// As [`read`], but the time limit or the cancel token can stop it.
pub fn read_within(
    text: &str,
    limits: &Limits,
) -> Result<Result<Document, Diagnostic>, StopReason> {
    unless_stopped(read_document(text, &limits.started()))
}

fn read_document(text: &str, limits: &Limits) -> Result<Document, Halt> {
    limits.check().map_err(Halt::Stop)?;
    let source = Source(text);
    let mut lines = source.lines();
    let item_line = lines.find(|line| is_content(line)).ok_or_else(|| {
        let help = "name the items on the first line that is not a comment";
        source.at_start("the input has no item line").with_help(help)
    })?;
    let items = prescan::names(item_line);
    let entries = check_limits(source, item_line, items)?;
    let most_options = prescan::line_ends(text).min(entries);
    limits.check_model(items, most_options, entries).map_err(Halt::Stop)?;

    let mut reader = Reader {
        source,
        item_line,
        builder: Problem::builder(),
        colours: Interner::default(),
        entries: Vec::new(),
        skipped: Skipped::default(),
    };
    let (mut number, mut cost_first) = (0, Skipped::default());
    let explained = |fault| explained(fault, source, item_line);
    let mut is_primary = true;
    for (step, word) in item_line.split_whitespace().enumerate() {
        limits.poll(step).map_err(Halt::Stop)?;
        reader.read_item(word, &mut is_primary).map_err(explained)?;
    }
    for line in lines {
        limits.check().map_err(Halt::Stop)?;
        if is_content(line) {
            number += 1;
            reader.read_option(number, line).map_err(explained)?;
        } else if reader.has_cost_and_item(line) {
            cost_first.add(line);
        }
    }
    let help =
        "to let an option be chosen on its own, give it a primary item with the bounds `0:1|`";
    let skipped = reader.skipped.warning(source, "an option that has no primary item", help);
    let help = "a line that starts with `|` is a comment, so put the cost after an item";
    let cost_first = cost_first.warning(source, "a comment that looks like an option", help);
    let warnings = [comment_of_items(source, item_line), skipped, cost_first];
    let problem = reader.builder.build();
    Ok(Document {
        colour_names: names_of(problem.palette.values(), reader.colours.values()),
        problem,
        skipped_options: reader.skipped.count,
        warnings: warnings.into_iter().flatten().collect(),
    })
}

/// Refuses a text with too many items, options or entries, and otherwise returns the number of entries.
fn check_limits(source: Source<'_>, item_line: &str, items: usize) -> Result<usize, Diagnostic> {
    let options = &source.between(item_line, source.0)[item_line.len()..];
    if items > MAX_ITEMS {
        return Err(source.past_limit(item_line, MAX_ITEMS, "items"));
    }
    let entries = prescan::names(options);
    if entries > MAX_ENTRIES {
        return Err(source.past_limit(item_line, MAX_ENTRIES, "entries"));
    }
    if prescan::has_more_lines(options, MAX_OPTIONS) {
        return Err(source.past_limit(item_line, MAX_OPTIONS, "options"));
    }
    Ok(entries)
}

struct Reader<'t> {
    source: Source<'t>,
    item_line: &'t str,
    builder: Builder<String, usize>,
    colours: Interner<&'t str>,
    /// The entries of the current option, which are kept here to reuse their allocation.
    entries: Vec<(ItemId, Option<Colour>)>,
    skipped: Skipped<'t>,
}

const BOUNDS_HELP: &str = "write bounds as `2|name` or `0:3|name`, and put a space ahead of the `|` before secondary items";

impl<'t> Reader<'t> {
    /// Reads one word of the item line. The items are primary until a word starts with `|`.
    fn read_item(&mut self, mut word: &'t str, is_primary: &mut bool) -> Result<(), Diagnostic> {
        let source = self.source;
        if let Some(rest) = word.strip_prefix('|') {
            if !std::mem::take(is_primary) {
                let help = "one `|` parts the primary items from the secondary ones; a comment needs its own line";
                return source.refuse(word, "the item line has a second `|`", help);
            } else if rest.is_empty() {
                return Ok(());
            }
            word = rest;
        }
        self.check_visible(word)?;
        let (bounds, name) = match word.split_once('|') {
            Some((bounds, name)) => (Some(self.read_bounds(word, bounds)?), name),
            None => (None, word),
        };
        if name.is_empty() {
            return source.refuse(word, "these bounds have no item name", BOUNDS_HELP);
        } else if name.contains([':', '|']) {
            let message = format!("the item name {} contains `:` or `|`", quoted(name));
            let help =
                "rename the item; colours belong in options, and a title needs a `|` in front";
            return source.refuse(word, message, help);
        } else if bounds.is_some() && !*is_primary {
            let message = format!("the secondary item {} has bounds", quoted(name));
            return source.refuse(word, message, "move it before the `|`, or remove the bounds");
        }
        let declared = match is_primary {
            true => self.builder.primary_between(name.to_owned(), bounds.unwrap_or(1..=1)),
            false => self.builder.secondary(name.to_owned()),
        };
        match declared {
            Ok(_) => Ok(()),
            Err(BuildError::DuplicateItem { .. }) => {
                let help = "name each item once; if this line is a title, start it with `|`";
                source.refuse(name, format!("the item {} is declared twice", quoted(name)), help)
            }
            Err(BuildError::ReversedBounds { .. }) => {
                let help = "write them as `low:high|name`";
                source.refuse(word, "the lower bound is above the upper bound", help)
            }
            Err(other) => Err(source.at(word, other)),
        }
    }

    fn read_bounds(&self, word: &str, bounds: &str) -> Result<RangeInclusive<u32>, Diagnostic> {
        let (low, high) = bounds.split_once(':').unwrap_or((bounds, bounds));
        let number = |digits: &str| match digits.parse::<u32>() {
            Ok(number) => Ok(number),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
                let help = format!("bounds go up to {}", u32::MAX);
                self.source.refuse(digits, "this bound is too large", &help)
            }
            Err(_) => {
                let message = format!("the bounds of {} are not whole numbers", quoted(word));
                self.source.refuse(word, message, BOUNDS_HELP)
            }
        };
        Ok(number(low)?..=number(high)?)
    }

    /// Whether a comment starts as an option with its cost in front would: `|5 a b`.
    fn has_cost_and_item(&self, comment: &str) -> bool {
        let is_cost =
            |word: &&str| word.strip_prefix('|').is_some_and(|n| n.parse::<u64>().is_ok());
        let after_costs = comment.split_whitespace().find(|word| !is_cost(word));
        after_costs.is_some_and(|word| self.builder.item(split_entry(word).0).is_some())
    }

    fn read_option(&mut self, number: usize, line: &'t str) -> Result<(), Diagnostic> {
        self.entries.clear();
        let mut cost = 0_u64;
        for word in line.split_whitespace() {
            if let Some(digits) = word.strip_prefix('|') {
                cost = digits.parse().ok().and_then(|more| cost.checked_add(more)).ok_or_else(|| {
                    let help = "a cost is a whole number below 2^64, written like `|5`; a comment needs its own line";
                    self.source.at(word, format!("{} is not a cost", quoted(word))).with_help(help)
                })?;
            } else {
                let entry = self.read_entry(word)?;
                self.entries.push(entry);
            }
        }
        let refuse = |position, fault, help| {
            let mut entries = line.split_whitespace().filter(|word| !word.starts_with('|'));
            let entry = entries.nth(position).unwrap_or(line);
            self.source.refuse(entry, format!("{} {fault}", quoted(entry)), help)
        };
        match self.builder.option_by_ids(number, self.entries.iter().copied()) {
            Ok(_) if cost == 0 => {}
            Ok(option) => self.builder.set_cost(option, cost).expect("it was just added"),
            Err(BuildError::NoPrimaryItem) => self.skipped.add(line),
            Err(BuildError::RepeatedItem { position, .. }) => {
                let help = "an option names each item at most once";
                return refuse(position, "repeats an item of this option", help);
            }
            Err(BuildError::ColourOnPrimary { position, .. }) => {
                let help = "only the items after the `|` of the item line take colours";
                return refuse(position, "colours a primary item", help);
            }
            Err(other) => return Err(self.source.at(line, other)),
        }
        Ok(())
    }

    fn read_entry(&mut self, word: &'t str) -> Result<(ItemId, Option<Colour>), Diagnostic> {
        let (name, colour) = split_entry(word);
        let Some(item) = self.builder.item(name) else {
            self.check_visible(word)?;
            let item_line = self.source.at(self.item_line, "").line();
            let help = format!(
                "line {item_line} names the items, and letter case matters; if that line is a title, start it with `|`"
            );
            return self.source.refuse(word, format!("unknown item {}", quoted(name)), &help);
        };
        Ok((item, colour.map(|colour| self.read_colour(word, colour)).transpose()?))
    }

    fn read_colour(&mut self, word: &str, name: &'t str) -> Result<Colour, Diagnostic> {
        let inserted = self.colours.insert(name);
        // Knuth's programs take any one character as a colour.
        if inserted.is_ok() && name.parse::<char>().is_err() {
            self.check_visible(name)?;
            if name.is_empty() || name.contains([':', '|']) {
                let message = format!("{} has no valid colour", quoted(word));
                let help = "write `item:colour` with no space; a longer colour has no `:` or `|`";
                return self.source.refuse(word, message, help);
            }
        }
        let number = inserted.unwrap_or_else(|known| known);
        Ok(Colour(name.parse::<char>().map_or(PAST_CHARACTERS + number, u32::from)))
    }

    fn check_visible(&self, name: &str) -> Result<(), Diagnostic> {
        if name.contains(is_invisible) {
            let message = format!("{} contains a control character", quoted(name));
            return self.source.refuse(name, message, "save the file as plain text in UTF-8");
        }
        Ok(())
    }
}

/// Names of several characters get the colours above every character's code. `MAX_ENTRIES` keeps
/// those within 32 bits.
const PAST_CHARACTERS: u32 = char::MAX as u32 + 1;

/// The name of each of `colours`, where `distinct` has the text's names in order of first use.
fn names_of(colours: &[Colour], distinct: &[&str]) -> Lists<u8> {
    let mut names = Lists::new();
    for &Colour(code) in colours {
        match char::from_u32(code) {
            Some(only) => names.push(only.to_string().bytes()),
            None => names.push(distinct[(code - PAST_CHARACTERS) as usize].bytes()),
        };
    }
    names
}

/// The item's name, and its colour.
fn split_entry(word: &str) -> (&str, Option<&str>) {
    match word.bytes().position(|byte| byte == b':') {
        Some(colon) => (&word[..colon], Some(&word[colon + 1..])),
        None => (word, None),
    }
}
