//! Options as the input has them.

use std::cell::OnceCell;

use dlx::OptionId;
use dlx::text::Document;

use crate::solution::Templates;

pub(crate) fn option_line(document: &Document, is_matrix: bool, option: OptionId) -> String {
    let problem = document.problem();
    if is_matrix {
        let mut cells = vec!["0"; problem.items().len()];
        problem.entries(option).for_each(|(item, _)| cells[item.index()] = "1");
        return format!("row {}: {}", problem.payload(option), cells.join(" "));
    }
    let entry =
        |(item, colour): (_, Option<_>)| match colour.and_then(|of| document.colour_name(of)) {
            Some(colour) => format!("{}:{colour}", problem.key(item)),
            None => problem.key(item).clone(),
        };
    let cost = Some(problem.cost(option)).filter(|&cost| cost > 0).map(|cost| format!("|{cost}"));
    problem.entries(option).map(entry).chain(cost).collect::<Vec<_>>().join(" ")
}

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
