//! How answers are shown: as text, in colour or as JSON, and on the sheet of `--svg`.

use anstream::{AutoStream, ColorChoice};

use crate::failure::Failure;
use crate::modeler::Modeler;
use crate::output;
use crate::picture::Sheet;
use crate::run::Run;

pub struct Printer {
    style: Style,
    sheet: Option<Sheet>,
    /// Whether a blank line parts two solutions in text.
    pub is_spaced: bool,
    pub shown: u64,
    /// Takes in the solutions as they are written, for a shard.
    pub checksum: Option<crc32fast::Hasher>,
}

enum Style {
    Text,
    Colour,
    /// `ending` closes every object, after the fields that all of them carry.
    Json {
        ending: String,
    },
}

impl Printer {
    pub fn new(run: &mut Run, found: &[(&str, usize)]) -> Self {
        let fields = found.iter().map(|(name, value)| format!(r#","{name}":{value}"#));
        let style = match AutoStream::choice(&std::io::stdout()) {
            _ if run.json => Style::Json { ending: fields.collect::<String>() + "}" },
            ColorChoice::Never => Style::Text,
            _ => Style::Colour,
        };
        Self { style, sheet: run.sheet.take(), is_spaced: true, shown: 0, checksum: None }
    }

    /// `value` is a word or a number, so it needs no escapes.
    pub fn value(&self, name: &str, value: &str) {
        match &self.style {
            Style::Json { ending } => output::line(&format!(r#"{{"{name}":"{value}"{ending}"#)),
            _ => output::line(value),
        }
    }

    /// Holds the place of a case that has no solution, among others that have.
    pub fn none(&mut self) {
        output::record(|out| self.start_solution(out));
        self.value("solution", "none");
    }

    fn start_solution(&mut self, out: &mut Vec<u8>) {
        if self.is_spaced && self.shown > 0 && !matches!(self.style, Style::Json { .. }) {
            out.push(b'\n');
        }
        self.shown += 1;
    }

    pub fn solution<M: Modeler>(&mut self, modeler: &M, solution: &[M::Part]) {
        output::record(|out| {
            self.start_solution(out);
            let start = out.len();
            match &self.style {
                Style::Text => modeler.draw(solution, out),
                Style::Colour => modeler.draw_in_colour(solution, out),
                Style::Json { ending } => {
                    out.push(b'{');
                    modeler.json_fields(solution, out);
                    out.extend_from_slice(ending.as_bytes());
                    out.push(b'\n');
                }
            }
            if let Some(checksum) = &mut self.checksum {
                checksum.update(&out[start..]);
            }
        });
        if let Some(sheet) = &mut self.sheet {
            sheet.add(|| modeler.picture(solution));
        }
    }

    /// Saves the sheet, also if the run was stopped.
    pub fn finish(self, outcome: Result<(), Failure>) -> Result<(), Failure> {
        self.sheet.map(Sheet::save).transpose()?;
        outcome
    }
}
