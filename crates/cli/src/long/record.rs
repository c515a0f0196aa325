//! The line of JSON that is a checkpoint or a shard's result. Every release must read every
//! earlier format, so tests/cli/stored keeps samples.

use dlx::{Count, Goal, Workload};
use dlx_chessboard::labelled;
use serde::{Deserialize, Serialize};

use crate::printer::Printer;
use crate::run::Run;
use crate::task::print_polynomial;

const FORMAT: u32 = 1;

/// How a workload's counts become the command's answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// Present if the answer is a polynomial: it is padded to this many terms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terms: Option<u32>,
    /// Present if the pieces are labelled: how many there are beyond the degree of a coefficient.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labelled: Option<u32>,
    /// The numbers that the command found, such as the k of `-k max`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub found: Vec<(String, usize)>,
    /// In a listing, a checksum of the exported model: problems with the same matrix may name
    /// their solutions differently.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model_crc32: Option<u32>,
    /// Whether the workload counts each number of pieces apart.
    #[serde(skip)]
    pub is_by_size: bool,
}

impl Question {
    pub fn count() -> Self {
        Self {
            terms: None,
            labelled: None,
            found: Vec::new(),
            model_crc32: None,
            is_by_size: false,
        }
    }

    pub fn goal(&self) -> Goal {
        if self.is_by_size { Goal::Polynomial } else { Goal::Count }
    }

    /// The coefficients, or the one count, from a workload's result.
    fn answer(&self, counts: Vec<Count>) -> Vec<Count> {
        let label = |(degree, count)| match self.labelled {
            Some(pieces) => labelled(count, pieces as usize + degree),
            None => count,
        };
        let counts = counts.into_iter().enumerate().map(label);
        let Some(terms) = self.terms else { return vec![counts.sum()] };
        let mut counts: Vec<_> = counts.collect();
        counts.resize(counts.len().max(terms as usize), Count::default());
        counts
    }

    /// Prints a workload's result just as the plain command would.
    pub fn print(&self, counts: Vec<Count>, run: &mut Run) {
        let answer = self.answer(counts);
        if self.terms.is_some() {
            print_polynomial(&answer, run);
        } else {
            let found: Vec<_> = self.found.iter().map(|(name, value)| (&**name, *value)).collect();
            Printer::new(run, &found).value("count", &answer[0].to_string());
        }
    }

    /// A checksum of the fields, each in a fixed spelling.
    fn digest(&self) -> u32 {
        let number = |field: Option<u32>| field.map_or("-".into(), |value| value.to_string());
        let found = self.found.iter().map(|(name, value)| format!(" {name}={value}"));
        let text = [number(self.terms), number(self.labelled)].join(" ")
            + &found
                .chain(self.model_crc32.map(|checksum| format!(" model={checksum}")))
                .collect::<String>();
        crc32fast::hash(text.as_bytes())
    }
}

pub struct Record {
    pub question: Question,
    pub workload: Workload,
    /// In a listing, the checksum of the lines before the record.
    pub lines_crc32: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    dlx_run: u32,
    /// These three repeat what follows, for people and their scripts.
    shard: String,
    fingerprint: String,
    finished: bool,
    question: Question,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines_crc32: Option<u32>,
    workload: Workload,
}

#[derive(Deserialize)]
struct Version {
    dlx_run: Option<u32>,
}

impl Record {
    /// Names the problem, the question and the split. All shards of a run have it in common.
    pub fn fingerprint(&self) -> String {
        format!("{}{:08x}", self.workload.fingerprint(), self.question.digest())
    }

    pub fn to_json(&self) -> String {
        let stored = Stored {
            dlx_run: FORMAT,
            shard: self.workload.shard().to_string(),
            fingerprint: self.fingerprint(),
            finished: self.workload.is_finished(),
            question: self.question.clone(),
            lines_crc32: self.lines_crc32,
            workload: self.workload.clone(),
        };
        serde_json::to_string(&stored).expect("every key is a string")
    }

    /// `None` for a JSON object of another kind. An error completes "the file is refused: …".
    pub fn from_json(text: &str) -> Result<Option<Self>, String> {
        let damaged = |error| format!("it is damaged, or was not written by dlx ({error})");
        match serde_json::from_str::<Version>(text).map_err(damaged)?.dlx_run {
            None => return Ok(None),
            Some(FORMAT) => {}
            Some(other) => {
                return Err(format!(
                    "it has format version {other}, and this release reads version {FORMAT}"
                ));
            }
        }
        let Stored { shard, fingerprint, finished, mut question, lines_crc32, workload, .. } =
            serde_json::from_str(text).map_err(|error| {
                format!(
                    "it is damaged ({})",
                    error.to_string().trim_start_matches("it is damaged: ")
                )
            })?;
        question.is_by_size = workload.goal() == Goal::Polynomial;
        let record = Self { question, workload, lines_crc32 };
        let is_whole = record.fingerprint() == fingerprint
            && record.workload.shard().to_string() == shard
            && record.workload.is_finished() == finished;
        if is_whole { Ok(Some(record)) } else { Err("it is damaged: its fields disagree".into()) }
    }
}
