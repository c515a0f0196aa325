//! A file or standard input as text, and messages that point into it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Snippet};
use bytesize::ByteSize;
use dlx::text::Diagnostic;
use dlx::text::reading::Source;
use dlx_query::Error;
use encoding_rs::UTF_8;

use crate::failure::Failure;
use crate::{console, out_of_memory};

/// The largest exact-cover problem.
pub const LARGEST_PROBLEM: ByteSize = ByteSize::mib(512);
/// The largest file of boards, weights or sudokus.
pub const LARGEST_BOARDS: ByteSize = ByteSize::mib(128);
pub const LARGEST_PUZZLE: ByteSize = ByteSize::mib(4);
/// How many characters of a line a message shows on each side of its place.
const CONTEXT: usize = 40;

pub struct TextFile {
    pub name: String,
    pub text: String,
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn name_of(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { path.display().to_string() }
}

/// The help, with the flags that its suggestions stand for.
fn help(diagnostic: &Diagnostic) -> Option<String> {
    let flag = |(name, value): &(_, String)| format!("--{name} {}", shell_word(value));
    let flags: Vec<_> = diagnostic.suggestions().iter().map(flag).collect();
    let separator = if flags.is_empty() { "" } else { ": " };
    Some(format!("{}{separator}{}", diagnostic.help()?, flags.join(" or ")))
}

/// The text as a POSIX shell reads it. A single quote cannot stand between single quotes.
fn shell_word(text: &str) -> String {
    let quote = |part: &str| match part.chars().all(char::is_alphanumeric) {
        true => part.into(),
        false => format!("'{part}'"),
    };
    text.split('\'').map(quote).collect::<Vec<String>>().join(r"\'")
}

impl TextFile {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn read(path: &Path, limit: ByteSize) -> Result<Self, Failure> {
        let name = name_of(path);
        let bytes = out_of_memory::fallibly(|| read_bytes(path, limit))
            .map_err(|error| Error::refused(format!("cannot read {name}: {error}")))?;
        let (text, encoding, is_broken) = UTF_8.decode(&bytes);
        // UTF-16 without a byte-order mark, for one, is valid UTF-8 with NULs.
        let fault = text.find(if is_broken { char::REPLACEMENT_CHARACTER } else { '\0' });
        let file = Self { name, text: text.into() };
        let Some(fault) = fault else { return Ok(file) };
        let message = format!("this is not {} text", encoding.name());
        let error = Source(&file.text).at(&file.text[fault..][..0], message);
        Err(file.locate(error.with_help("save the file as plain text in UTF-8").into()))
    }

    /// Gives a mistake in this file its place.
    pub fn locate(&self, error: Error) -> Failure {
        match error {
            Error::Text(mistake) => Failure::refused(self.describe(Level::ERROR, &mistake)),
            other => other.into(),
        }
    }

    /// The diagnostic, with the part of its line that lies around it.
    pub fn describe(&self, level: Level<'_>, diagnostic: &Diagnostic) -> String {
        let (span, line, column) = (diagnostic.span(), diagnostic.line(), diagnostic.column());
        let earlier = self.text[..span.start].char_indices().rev().take(CONTEXT.min(column - 1));
        let start = earlier.last().map_or(span.start, |(start, _)| start);
        let mut later = self.text[span.start..].chars().take_while(|mark| !"\r\n".contains(*mark));
        let mut take = |count| later.by_ref().take(count).collect::<String>();
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        let before = ellipsis(column - 1 > CONTEXT).to_owned() + &self.text[start..span.start];
        let marked = take(self.text[span].chars().take(CONTEXT).count().max(1));
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let excerpt = before + &marked + &take(CONTEXT) + ellipsis(!take(1).is_empty());
        let snippet = Snippet::source(excerpt).line_start(line).annotation(mark);
        let title = Group::with_title(level.primary_title(diagnostic.message()));
        // The library counts the column itself, which is right only if the line's start was not cut.
        let message = match column - 1 > CONTEXT {
            true => title
                .element(Origin::path(&self.name).line(line).char_column(column))
                .element(snippet),
            false => title.element(snippet.path(&self.name)),
        };
        console::render(message, help(diagnostic).as_deref())
    }
}

fn read_bytes(path: &Path, limit: ByteSize) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("it is larger than the limit of {limit}"));
    let mut bytes = Vec::new();
    let source: Box<dyn Read> = if is_stdin(path) {
        if io::stdin().is_terminal() {
            console::note("reading standard input; end it with Ctrl-D");
        }
        Box::new(io::stdin().lock())
    } else {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        if length > limit.as_u64() {
            return Err(too_large());
        }
        bytes.try_reserve_exact(length as usize)?;
        Box::new(file)
    };
    source.take(limit.as_u64() + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit.as_u64() { Err(too_large()) } else { Ok(bytes) }
}
