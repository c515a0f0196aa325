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
        let start = part.as_ptr().addr() - self.0.as_ptr().addr();
        Diagnostic::new(self.0, start..start + part.len(), message.into(), help.into())
    }

    /// Refuses a text that has more than `limit` of the given parts, without storing any.
    pub fn check_limit(
        self,
        what: &str,
        limit: usize,
        mut parts: impl Iterator<Item = &'t str>,
    ) -> Result<(), Diagnostic> {
        // Each part takes a byte, so a shorter text needs no scan.
        match (self.0.len() > limit).then(|| parts.nth(limit)).flatten() {
            Some(excess) => Err(self.too_large(excess, what, limit)),
            None => Ok(()),
        }
    }

    pub fn too_large(self, excess: &str, what: &str, limit: usize) -> Diagnostic {
        self.at(
            excess,
            format!("the problem has more than {limit} {what}"),
            "that is the limit: use a smaller model",
        )
    }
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
