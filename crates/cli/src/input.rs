//! A file or standard input as text, and messages that point into it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use bytesize::ByteSize;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::console::{self, Excerpt, Message};

const LARGEST_INPUT: ByteSize = ByteSize::gib(1);
/// How many characters of a line a message shows on each side of its place.
const CONTEXT: usize = 40;

pub struct Input {
    name: String,
    pub text: String,
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Input {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn read(path: &Path) -> Result<Self, Message> {
        let name = if is_stdin(path) { "<stdin>".into() } else { path.display().to_string() };
        let bytes = read_bytes(path)
            .map_err(|error| Message::new(format!("cannot read {name}: {error}")))?;
        match String::from_utf8(bytes) {
            Ok(text) => Ok(Self { name, text }),
            Err(error) => {
                let valid =
                    String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
                let input = Self { name, text: format!("{valid}{}", char::REPLACEMENT_CHARACTER) };
                let (line, last) = input.lines().enumerate().last().unwrap_or_default();
                let message = Message::new("this is not UTF-8 text")
                    .help("save the file as plain text in UTF-8");
                Err(input.point(message, line + 1, last.chars().count(), 1))
            }
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.lines().flat_map(|line| line.split('\r'))
    }

    /// Ties a message to `width` characters at a line and a column, both counted from 1.
    pub fn point(&self, message: Message, line: usize, column: usize, width: usize) -> Message {
        let hidden = column.saturating_sub(1 + CONTEXT);
        let mut characters =
            self.lines().nth(line.saturating_sub(1)).unwrap_or_default().chars().skip(hidden);
        let mut take = |count| characters.by_ref().take(count).collect::<String>();
        let ellipsis = |needed| if needed { "…" } else { "" };
        let before = ellipsis(hidden > 0).to_owned() + &take(column.saturating_sub(1 + hidden));
        let marked = take(width.min(CONTEXT));
        let after = take(CONTEXT) + ellipsis(!take(1).is_empty());
        let excerpt = Excerpt { file: self.name.clone(), line, column, before, marked, after };
        Message { excerpt: Some(Box::new(excerpt)), ..message }
    }
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let limit = LARGEST_INPUT.as_u64();
    let too_large = || io::Error::other(format!("it is larger than the limit of {LARGEST_INPUT}"));
    let mut bytes = Vec::new();
    let source: Box<dyn Read> = if is_stdin(path) {
        if io::stdin().is_terminal() {
            console::note("reading standard input; end it with Ctrl-D");
        }
        Box::new(io::stdin().lock())
    } else {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        if length > limit {
            return Err(too_large());
        }
        bytes.try_reserve_exact(length as usize)?;
        Box::new(file)
    };
    DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(source)
        .take(limit + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}
