//! `dlx solve`: a problem in DLX text or a 0/1 matrix.

use std::cell::OnceCell;

use dlx::text::Document;
use dlx::{OptionId, Problem};

use super::Cover;
use crate::args::{Format, SolveArgs};
use crate::console::{self, Message};
use crate::input::Input;
use crate::output::{push_array, push_number};

pub struct Solve {
    document: Document,
    is_matrix: bool,
    has_costs: bool,
    /// Each option's line, made when it is first shown: a long listing shows the same few again and again.
    lines: OnceCell<Vec<OnceCell<Box<str>>>>,
}

impl Solve {
    pub fn read(args: &SolveArgs) -> Result<Self, Message> {
        let input = Input::read(&args.file)?;
        let is_matrix = args.format == Some(Format::Matrix);
        if args.format.is_none() && looks_like_matrix(&input.text) {
            let message = Message::new("this looks like a 0/1 matrix, but it is read as DLX text");
            console::warning(
                &message.help("add `--format matrix`, or `--format dlx` if that is right"),
            );
        }
        let document = input.parse(|text| match is_matrix {
            true => dlx::text::read_matrix(text, args.secondary.unwrap_or(0)),
            false => dlx::text::read(text),
        })?;
        input.warn(document.warnings());
        let has_costs =
            document.problem().options().any(|option| document.problem().cost(option) > 0);
        Ok(Self { document, is_matrix, has_costs, lines: OnceCell::new() })
    }

    /// The option as the input has it, with a line end.
    fn line(&self, option: OptionId) -> String {
        let problem = self.problem();
        if self.is_matrix {
            let mut cells = vec!["0"; problem.items().len()];
            problem.entries(option).for_each(|(item, _)| cells[item.index()] = "1");
            return format!("row {}: {}\n", problem.payload(option), cells.join(" "));
        }
        let entry = |(item, colour): (_, Option<_>)| match colour
            .and_then(|colour| self.document.colour_name(colour))
        {
            Some(colour) => format!("{}:{colour}", problem.key(item)),
            None => problem.key(item).clone(),
        };
        let cost =
            Some(problem.cost(option)).filter(|&cost| cost > 0).map(|cost| format!("|{cost}"));
        problem.entries(option).map(entry).chain(cost).collect::<Vec<_>>().join(" ") + "\n"
    }
}

fn looks_like_matrix(text: &str) -> bool {
    let start = &text.as_bytes()[..text.len().min(1 << 20)];
    start.contains(&b'0')
        && start.iter().all(|byte| byte.is_ascii_whitespace() || b"01,;".contains(byte))
}

impl Cover for Solve {
    type Key = String;
    type Payload = usize;

    fn problem(&self) -> &Problem<String, usize> {
        self.document.problem()
    }

    fn draw_options(&self, options: &[OptionId], out: &mut Vec<u8>) {
        if options.is_empty() {
            out.extend_from_slice(b"| no options\n");
        }
        let lines =
            self.lines.get_or_init(|| vec![OnceCell::new(); self.problem().options().len()]);
        for &option in options {
            out.extend_from_slice(
                lines[option.index()].get_or_init(|| self.line(option).into()).as_bytes(),
            );
        }
    }

    fn options_as_json(&self, options: &[OptionId], out: &mut Vec<u8>) {
        let problem = self.problem();
        out.extend_from_slice(br#""options":"#);
        push_array(out, options.iter().map(|&option| *problem.payload(option)), push_number);
        if self.has_costs {
            let cost: u128 = options.iter().map(|&option| u128::from(problem.cost(option))).sum();
            out.extend_from_slice(format!(r#","cost":{cost}"#).as_bytes());
        }
    }
}
