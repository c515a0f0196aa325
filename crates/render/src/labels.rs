//! The texts that a drawing's tiles show, measured once for all the drawings that share them.

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    texts: Vec<String>,
    widths: Vec<usize>,
    widest: usize,
    /// The labels that are one letter of ASCII.
    letters: Vec<u8>,
}

impl Labels {
    /// Returns the label's number.
    pub fn add(&mut self, text: String) -> u32 {
        let width = text.width();
        if let (&[letter], 1) = (text.as_bytes(), width) {
            self.letters.push(letter);
        }
        self.widest = self.widest.max(width);
        self.widths.push(width);
        self.texts.push(text);
        self.count() - 1
    }

    pub fn count(&self) -> u32 {
        self.texts.len() as u32
    }

    pub fn text(&self, label: u32) -> &str {
        &self.texts[label as usize]
    }

    /// How many spaces make the label as wide as the widest.
    pub fn padding(&self, label: u32) -> usize {
        self.widest - self.widths[label as usize]
    }

    /// A byte for each label, if none needs more.
    pub fn letters(&self) -> Option<&[u8]> {
        (self.letters.len() == self.texts.len()).then_some(&self.letters)
    }
}
