//! A file or standard input as text, and messages that point into it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use bytesize::ByteSize;
use dlx::text::Diagnostic;
use dlx::text::reading::Source;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::console::{self, Excerpt, Message};
use crate::out_of_memory;

/// The largest exact-cover problem or checkpoint.
const LARGEST_PROBLEM: ByteSize = ByteSize::mib(512);
/// The largest file of boards, weights or sudokus.
const LARGEST_BOARDS: ByteSize = ByteSize::mib(128);
const LARGEST_PUZZLE: ByteSize = ByteSize::mib(4);
/// How many characters of a line a message shows on each side of its place.
const CONTEXT: usize = 40;

pub struct Input {
    name: String,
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

impl Input {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn read(path: &Path) -> Result<Self, Message> {
        Self::read_up_to(path, LARGEST_PROBLEM)
    }

    /// As [`read`](Self::read), with the lower limit of boards, weights and sudokus.
    pub fn read_boards(path: &Path) -> Result<Self, Message> {
        Self::read_up_to(path, LARGEST_BOARDS)
    }

    /// As [`read`](Self::read), with the lower limit of a puzzle file.
    pub fn read_puzzle(path: &Path) -> Result<Self, Message> {
        Self::read_up_to(path, LARGEST_PUZZLE)
    }

    fn read_up_to(path: &Path, limit: ByteSize) -> Result<Self, Message> {
        let name = name_of(path);
        let bytes = out_of_memory::fallibly(|| read_bytes(path, limit))
            .map_err(|error| Message::new(format!("cannot read {name}: {error}")))?;
        let (fault, text) = match String::from_utf8(bytes) {
            // UTF-16 without a byte-order mark, for one, is valid UTF-8 with NULs.
            Ok(text) => (text.find('\0'), text),
            Err(error) => {
                let valid = error.utf8_error().valid_up_to();
                (Some(valid), String::from_utf8_lossy(&error.as_bytes()[..=valid]).into_owned())
            }
        };
        let input = Self { name, text };
        let Some(fault) = fault else { return Ok(input) };
        let error = Source(&input.text).at(&input.text[fault..][..0], "this is not UTF-8 text");
        Err(input.locate(&error.with_help("save the file as plain text in UTF-8")))
    }

    /// Puts the text to a reader.
    pub fn parse<T>(&self, read: impl FnOnce(&str) -> Result<T, Diagnostic>) -> Result<T, Message> {
        read(&self.text).map_err(|error| self.locate(&error))
    }

    /// Prints a reader's warnings.
    pub fn warn(&self, warnings: &[Diagnostic]) {
        warnings.iter().for_each(|warning| console::warning(&self.locate(warning)));
    }

    /// The diagnostic, with the part of its line that lies around it.
    pub fn locate(&self, diagnostic: &Diagnostic) -> Message {
        let (span, column) = (diagnostic.span(), diagnostic.column());
        let earlier: Vec<_> =
            self.text[..span.start].chars().rev().take(CONTEXT.min(column - 1)).collect();
        let mut later = self.text[span.start..].chars().take_while(|mark| !"\r\n".contains(*mark));
        let mut take = |count| later.by_ref().take(count).collect::<String>();
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        let excerpt = Excerpt {
            file: self.name.clone(),
            line: diagnostic.line(),
            column,
            before: ellipsis(column - 1 > CONTEXT)
                .chars()
                .chain(earlier.into_iter().rev())
                .collect(),
            marked: take(self.text[span].chars().take(CONTEXT).count().max(1)),
            after: take(CONTEXT) + ellipsis(!take(1).is_empty()),
        };
        Message {
            text: diagnostic.message().into(),
            help: help(diagnostic),
            excerpt: Some(Box::new(excerpt)),
        }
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
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let mut bounded = decoded.take(limit.as_u64());
    bounded.read_to_end(&mut bytes)?;
    if bounded.into_inner().read(&mut [0; 4])? > 0 { Err(too_large()) } else { Ok(bytes) }
}
