//! Options as the input has them.

use std::cell::OnceCell;

use dlx::OptionId;
use dlx::text::Document;
use dlx_query::option_line;

use crate::templates::Templates;

pub(super) fn write_text(
    (document, is_matrix): (&Document, bool),
    options: &[OptionId],
    templates: &Templates,
    out: &mut Vec<u8>,
) {
    if options.is_empty() {
        out.extend_from_slice(b"| no options\n");
    }
    let unmade = || vec![OnceCell::new(); document.problem().options().len()];
    let lines = templates.option_lines.get_or_init(unmade);
    for &option in options {
        let make = || (option_line(document, is_matrix, option) + "\n").into();
        out.extend_from_slice(lines[option.index()].get_or_init(make).as_bytes());
    }
}
