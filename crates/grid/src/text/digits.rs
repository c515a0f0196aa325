//! The doubt about a board of 0s and 1s that a piece is to move on.

use dlx::text::Diagnostic;
use dlx::text::reading::Source;

use super::BoardFormat;

impl BoardFormat {
    /// Refuses a picture with digits for cells, unless the free mark is named: where routes are
    /// sought, `1` marks an obstacle as often as `0` does.
    ///
    /// # Errors
    ///
    /// The doubt, at the last digit of the text.
    pub fn check_for_routes(&self, text: &str) -> Result<(), Diagnostic> {
        let is_a_cell = |digit| {
            let picture = self.clone().free(digit).read(text);
            picture.is_ok_and(|picture| picture.board().free_count() > picture.placed().len())
        };
        // The first digits may be those of a size line.
        match text.rmatches(['0', '1']).next() {
            Some(last) if self.free.is_none() && (is_a_cell('0') || is_a_cell('1')) => {
                Err(Source(text)
                    .at(last, "in a board of 0s and 1s, either may mark the obstacles")
                    .with_help("say which mark is free")
                    .suggesting("free", &[0, 1]))
            }
            _ => Ok(()),
        }
    }
}
