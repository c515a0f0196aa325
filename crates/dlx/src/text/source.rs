//! The text under a reader. Lines and words are slices of it, so a place is worked out only when it is reported.

use super::Diagnostic;

#[derive(Clone, Copy)]
pub(super) struct Source<'t>(pub &'t str);

impl<'t> Source<'t> {
    /// The lines that are neither blank nor comments, with any kind of line end.
    pub fn lines(self) -> impl Iterator<Item = &'t str> + Clone {
        let is_content =
            |line: &&str| line.trim_start().chars().next().is_some_and(|first| first != '|');
        self.0.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(is_content)
    }

    /// A diagnostic about `part`, which is a slice of this text.
    pub fn at(self, part: &str, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        let start = self.offset(part);
        Diagnostic::new(self.0, start..start + part.len(), message.into(), help.into())
    }

    /// The text from the start of `part` on.
    pub fn rest(self, part: &str) -> &'t str {
        &self.0[self.offset(part)..]
    }

    fn offset(self, part: &str) -> usize {
        part.as_ptr().addr() - self.0.as_ptr().addr()
    }

    /// Refuses a problem that starts at `line` and has `size` of something.
    pub fn check_limit(
        self,
        line: &str,
        size: usize,
        limit: usize,
        what: &str,
    ) -> Result<(), Diagnostic> {
        if size <= limit {
            return Ok(());
        }
        let message = format!("the problem has {size} {what}, and the limit is {limit}");
        Err(self.at(&line[..0], message, "use a smaller model"))
    }
}

/// The numbers of lines and of names in a text, without comments and costs. It takes one pass over the bytes, so that
/// a huge input is refused long before it could be parsed.
pub(super) fn census(text: &str) -> (usize, usize) {
    let (mut lines, mut names) = (0, 0);
    let (mut in_line, mut in_word, mut in_comment) = (false, false, false);
    for byte in text.bytes() {
        if byte <= b' ' {
            in_word = false;
            in_line &= byte != b'\n' && byte != b'\r';
        } else if !in_word {
            if !in_line {
                in_comment = byte == b'|';
                lines += usize::from(!in_comment);
            }
            names += usize::from(!in_comment && byte != b'|');
            (in_line, in_word) = (true, true);
        }
    }
    (lines, names)
}

/// A word for a message: in quotes, of bounded length, with control characters spelled out.
pub(super) fn quoted(word: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown = String::from("`");
    for character in word.chars().take(LONGEST) {
        if is_invisible(character) {
            shown.extend(character.escape_default())
        } else {
            shown.push(character)
        }
    }
    shown + if word.chars().nth(LONGEST).is_some() { "…`" } else { "`" }
}

pub(super) fn is_invisible(character: char) -> bool {
    character.is_control() || character == '\u{feff}'
}
