//! The writer of DLX text.

use std::cell::LazyCell;
use std::fmt::Display;
use std::io::{self, Write};

use foldhash::{HashMap, HashSet};

use super::source::is_invisible;
use crate::{Colour, ItemId, Problem};

/// The longest item name that Knuth's programs read, in bytes.
const LONGEST_NAME: usize = 8;
/// The largest bound that Knuth's programs read.
const LARGEST_BOUND: u32 = 9_999_999;
const SYMBOLS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!\"#$%&'()*+,-./;<=>?@[\\]^_`{}~";

/// Writes a problem as [DLX text](super), with its options in order.
///
/// The text reads back to the same solutions, and keeps to the 8-byte names, 7-digit bounds and one-character colours of
/// Knuth's programs where it can. A key that is longer, repeated or not a valid name is replaced, and a comment records it. Colours are
/// renamed item by item, unless each is the code of a printable ASCII character. A problem without primary items gains
/// one, and a last option that covers it.
///
/// A longer bound is lowered to what the item's options can reach. An item with an upper bound of 0 becomes secondary, and
/// its options are written with no primary item, so that readers skip them and the others keep their numbers.
///
/// ```
/// let mut builder = dlx::Problem::builder();
/// builder.primary_between("tea", 0..=2)?;
/// builder.secondary("milk jug")?;
/// builder.option((), ["tea", "milk jug"])?;
/// let mut text = Vec::new();
/// dlx::text::write(&builder.build(), &mut text)?;
/// assert_eq!(text, b"| _0 is \"milk jug\"\n0:2|tea | _0\ntea _0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of `out`, which need not be buffered. The format cannot state that options
/// [must be connected](crate::Builder::require_connected), so that is [`io::ErrorKind::Unsupported`].
pub fn write<K: Display, P>(problem: &Problem<K, P>, out: impl Write) -> io::Result<()> {
    if !problem.options.graphs.is_empty() {
        let reason = "DLX text cannot state that a solution is connected";
        return Err(io::Error::new(io::ErrorKind::Unsupported, reason));
    }
    let mut out = io::BufWriter::new(out);
    let names = name_items(problem, &mut out)?;
    for item in problem.items().filter(|&item| is_barred(problem, item)) {
        writeln!(out, "| {} must not be covered, so its options are skipped", names[item.index()])?;
    }
    let (primary, secondary): (Vec<_>, Vec<_>) = problem
        .items()
        .partition(|&item| problem.bounds(item).is_some() && !is_barred(problem, item));
    let sizes = LazyCell::new(|| {
        let mut sizes = vec![0; names.len()];
        let entries = problem.options().flat_map(|option| problem.entries(option));
        entries.for_each(|(item, _)| sizes[item.index()] += 1);
        sizes
    });
    // An item line cannot be empty or start with `|`.
    let stand_in = primary
        .is_empty()
        .then(|| unused_names(&names.iter().map(String::as_str).collect()).next())
        .flatten();

    write!(out, "{}", stand_in.as_deref().unwrap_or_default())?;
    for (index, &item) in primary.iter().enumerate() {
        out.write_all(if index > 0 { b" " } else { b"" })?;
        let shortened = |(low, high): (u32, u32)| {
            if high <= LARGEST_BOUND {
                return (low, high);
            }
            let options = sizes[item.index()];
            let low = low.min(options + 1);
            (low, high.min(options).max(low).max(1))
        };
        match problem.bounds(item).map(|bounds| shortened(bounds.into_inner())) {
            Some((1, 1)) | None => {}
            Some((low, high)) if low == high => write!(out, "{high}|")?,
            Some((low, high)) => write!(out, "{low}:{high}|")?,
        }
        out.write_all(names[item.index()].as_bytes())?;
    }
    for (index, item) in secondary.iter().enumerate() {
        write!(out, "{} {}", if index == 0 { " |" } else { "" }, names[item.index()])?;
    }
    writeln!(out)?;
    write_options(problem, &names, &mut out)?;
    if let Some(name) = stand_in {
        writeln!(out, "{name}")?;
    }
    out.flush()
}

/// Whether no solution may cover the item. Knuth's programs refuse such a bound.
fn is_barred<K, P>(problem: &Problem<K, P>, item: ItemId) -> bool {
    problem.bounds(item) == Some(0..=0)
}

/// Gives each item a distinct valid name, and writes a comment for each that is not its key.
fn name_items<K: Display, P>(
    problem: &Problem<K, P>,
    out: &mut impl Write,
) -> io::Result<Vec<String>> {
    let mut names: Vec<String> =
        problem.items().map(|item| problem.key(item).to_string()).collect();
    let mut kept = HashSet::default();
    let awkward: Vec<usize> = (0..names.len())
        .filter(|&item| !(is_portable_name(&names[item]) && kept.insert(names[item].as_str())))
        .collect();
    let replacements: Vec<String> = unused_names(&kept).take(awkward.len()).collect();
    for (item, name) in awkward.into_iter().zip(replacements) {
        writeln!(out, "| {name} is {:?}", names[item])?;
        names[item] = name;
    }
    Ok(names)
}

fn is_portable_name(name: &str) -> bool {
    let is_special = |character: char| {
        character.is_whitespace() || is_invisible(character) || ":|".contains(character)
    };
    (1..=LONGEST_NAME).contains(&name.len()) && !name.contains(is_special)
}

fn unused_names(used: &HashSet<&str>) -> impl Iterator<Item = String> {
    (0_u32..).map(|number| format!("_{number:x}")).filter(|name| !used.contains(name.as_str()))
}

fn write_options<K, P>(
    problem: &Problem<K, P>,
    names: &[String],
    out: &mut impl Write,
) -> io::Result<()> {
    let is_symbol = |Colour(code)| {
        u8::try_from(code).is_ok_and(|byte| byte.is_ascii_graphic() && !b":|".contains(&byte))
    };
    let mut entries = problem.options().flat_map(|option| problem.entries(option));
    let keep_colours = entries.all(|(_, colour)| colour.is_none_or(is_symbol));
    // Colours are only ever compared within one item, so each item can start again from the first symbol.
    let mut palettes: HashMap<ItemId, HashMap<Colour, usize>> = HashMap::default();
    let has_barred = problem.items().any(|item| is_barred(problem, item));
    for option in problem.options() {
        let mut items = problem.entries(option).map(|(item, _)| item);
        if has_barred && let Some(item) = items.find(|&item| is_barred(problem, item)) {
            writeln!(out, "{}", names[item.index()])?;
            continue;
        }
        for (index, (item, colour)) in problem.entries(option).enumerate() {
            out.write_all(if index > 0 { b" " } else { b"" })?;
            out.write_all(names[item.index()].as_bytes())?;
            match colour {
                None => {}
                Some(Colour(code)) if keep_colours => out.write_all(&[b':', code as u8])?,
                Some(colour) => {
                    let palette = palettes.entry(item).or_default();
                    let unused = palette.len();
                    let rank = *palette.entry(colour).or_insert(unused);
                    match SYMBOLS.get(rank) {
                        Some(&symbol) => out.write_all(&[b':', symbol])?,
                        None => write!(out, ":{rank}")?,
                    }
                }
            }
        }
        match problem.cost(option) {
            0 => writeln!(out)?,
            cost => writeln!(out, " |{cost}")?,
        }
    }
    Ok(())
}
