//! Adds up the results of shards, or joins their listings.

use std::io::{self, BufRead, Read, Write};

use dlx::plumbing::outvoted;
use dlx::{Count, Goal, MergeError, StopReason, Workload};

use crate::{Answer, Error, Event, Record, Sink};

/// The most mebibytes in a line. Only an unfinished record, which holds a sweep's tables, can be longer.
const LONGEST_LINE: u64 = 512;
/// A message names at most this many files or shards, so that it still fits a screen.
const MOST_NAMED: usize = 100;
const ONE_RUN: &str = "all shards need the same problem, settings, engine and number of shards, and one release of dlx";

/// Gathers the shards of a run, each a [`Record`] in JSON after any solutions of its listing.
#[derive(Debug, Default)]
pub struct Merger {
    /// Each record, with the name of its source.
    records: Vec<(String, Record)>,
    faults: Vec<String>,
}

impl Merger {
    /// Takes in the records of one source, and copies the solutions among them to `listing`. Those
    /// count only once [`finish`](Self::finish) has succeeded, which also reports any fault.
    pub fn read(&mut self, name: &str, source: io::Result<impl BufRead>, listing: &mut impl Write) {
        match source.and_then(|source| read_records(source, listing)) {
            Ok(records) => self.records.extend(records.into_iter().map(|of| (name.into(), of))),
            Err(error) => self.faults.push(format!("{name}: {error}")),
        }
    }

    /// The answer of the whole run. For a listing it is the number of solutions that were copied.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] names the shards that are damaged, foreign, repeated, unfinished or missing.
    pub fn finish(self, sink: &mut Sink<'_>) -> Result<Answer, Error> {
        if !self.faults.is_empty() {
            let message = format!("cannot merge {}", name_all(self.faults.into_iter(), "\n"));
            let help = "a shard's file is its output in JSON, or its checkpoint";
            return Err(Error::with_help(message, help));
        }
        let total = self.add_up()?;
        let Record { form, workload, .. } = &self.records[0].1;
        if form
            .found
            .iter()
            .any(|(name, value)| sink(Event::Found(name, *value as u128)).is_break())
        {
            return Err(StopReason::Cancelled.into());
        }
        Ok(match workload.goal() {
            Goal::Listing => Answer::Solutions(total[0].to_u64().unwrap_or(u64::MAX)),
            _ => form.answer(total),
        })
    }

    fn add_up(&self) -> Result<Vec<Count>, Error> {
        let records = || self.records.iter().map(|(_, record)| record);
        let name = |at: usize| {
            let (source, record) = &self.records[at];
            format!("{source} ({})", record.workload.shard())
        };
        let names = |positions: Vec<usize>| name_all(positions.into_iter().map(name), ", ");
        let foreign = outvoted(&records().map(Record::fingerprint).collect::<Vec<_>>());
        let merged = match foreign.is_empty() {
            true => Workload::merge(&records().map(|of| of.workload.clone()).collect::<Vec<_>>()),
            false => Err(MergeError::Foreign(foreign)),
        };
        let (fault, names, help) = match merged {
            Ok(total) => return Ok(total),
            Err(MergeError::Foreign(at)) => ("foreign shards", names(at), ONE_RUN),
            Err(MergeError::Repeated(at)) => ("repeated shard", names(at), "give each shard once"),
            Err(MergeError::Unfinished(at)) => {
                ("unfinished shards", names(at), "run them again to resume them")
            }
            Err(MergeError::Missing(shards)) => {
                let shards = name_all(shards.iter().map(ToString::to_string), ", ");
                ("missing shards", shards, "run them, and add their files")
            }
            Err(other) => return Err(Error::refused(other)),
        };
        Err(Error::with_help(format!("{fault}: {names}"), help))
    }
}

fn read_records(mut source: impl BufRead, listing: &mut impl Write) -> io::Result<Vec<Record>> {
    let (mut records, mut line, mut solutions) = (Vec::new(), String::new(), None);
    while source.by_ref().take(LONGEST_LINE << 20).read_line(&mut line)? > 0 {
        if line.len() as u64 >= LONGEST_LINE << 20 {
            return Err(io::Error::other(match line.contains(r#""finished":false"#) {
                true => "it is unfinished; run its shard again to resume it".into(),
                false => format!("a line is longer than the limit of {LONGEST_LINE} MiB"),
            }));
        }
        // Files that were joined each bring their own byte-order mark.
        let text = line.trim_start_matches('\u{feff}').trim();
        let parsed = (!text.is_empty()).then(|| Record::parse(text).map_err(io::Error::other));
        match parsed.transpose()? {
            None => {}
            Some(None) => {
                let checksum = solutions.get_or_insert_with(crc32fast::Hasher::new);
                for bytes in [text.as_bytes(), b"\n"] {
                    checksum.update(bytes);
                    listing.write_all(bytes)?;
                }
            }
            Some(Some(record)) => {
                let checksum = solutions.take().unwrap_or_default().finalize();
                if record.lines_crc32.unwrap_or_default() != checksum {
                    let message = "it is damaged: lines are missing, added or changed";
                    return Err(io::Error::other(message));
                }
                records.push(record);
            }
        }
        line.clear();
    }
    if records.is_empty() || solutions.is_some() {
        return Err(io::Error::other("it is unfinished, or not the result of a shard"));
    }
    Ok(records)
}

fn name_all(names: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    let unnamed = names.len().saturating_sub(MOST_NAMED);
    let rest = (unnamed > 0).then(|| format!("and {unnamed} more"));
    names.take(MOST_NAMED).chain(rest).collect::<Vec<_>>().join(separator)
}
