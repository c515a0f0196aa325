//! `dlx merge`: adds up the results of shards, or joins their listings.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use dlx::{Goal, MergeError, Workload};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::SpooledTempFile;

use super::record::Record;
use crate::console::{self, Message};
use crate::failure::Failure;
use crate::input::{LARGEST_PROBLEM, is_stdin};
use crate::run::Run;

/// Listings longer than this wait in a temporary file until all shards are known to be good.
const LISTING_IN_MEMORY: usize = 1 << 26;
/// A message names this many files or shards.
const MOST_NAMED: usize = 100;

struct Part {
    file: String,
    record: Record,
}

pub fn perform(files: &[PathBuf], run: &mut Run) -> Result<(), Failure> {
    let mut listing = BufWriter::new(SpooledTempFile::new(LISTING_IN_MEMORY));
    let (mut parts, mut faults) = (Vec::new(), Vec::new());
    for path in files {
        let file = if is_stdin(path) { "<stdin>".into() } else { path.display().to_string() };
        match read(path, &mut listing) {
            Ok(records) => {
                parts.extend(records.into_iter().map(|record| Part { file: file.clone(), record }));
            }
            Err(error) => faults.push(format!("{file}: {error}")),
        }
    }
    if !faults.is_empty() {
        let message = Message::new(format!("cannot merge {}", name_all(faults.into_iter(), "\n")));
        return Err(message.help("a shard's file is its `--json` output or its checkpoint").into());
    }
    let total = add_up(&parts)?;
    let Record { question, workload, .. } = &parts[0].record;
    question.found.iter().for_each(|(name, value)| console::note(format_args!("{name} = {value}")));
    if workload.goal() != Goal::Listing {
        question.print(total, run);
        return Ok(());
    }
    if total[0].is_zero() {
        return Err(Failure::NoSolution(None));
    }
    let copied =
        listing.rewind().and_then(|()| io::copy(listing.get_mut(), &mut io::stdout().lock()));
    copied.map(drop).map_err(Failure::Output)
}

/// The records in a file. The solutions among them go to `listing`.
fn read(path: &Path, listing: &mut impl Write) -> io::Result<Vec<Record>> {
    let source: Box<dyn Read> =
        if is_stdin(path) { Box::new(io::stdin().lock()) } else { Box::new(File::open(path)?) };
    let mut reader = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(source));
    let (mut records, mut line, mut solutions) = (Vec::new(), String::new(), None);
    while reader.by_ref().take(LARGEST_PROBLEM.as_u64()).read_line(&mut line)? > 0 {
        if line.len() as u64 >= LARGEST_PROBLEM.as_u64() {
            return Err(io::Error::other(format!(
                "a line is longer than the limit of {LARGEST_PROBLEM}"
            )));
        }
        // Files that were joined each bring their own byte-order mark.
        let text = line.trim_start_matches('\u{feff}').trim();
        match (!text.is_empty())
            .then(|| Record::from_json(text).map_err(io::Error::other))
            .transpose()?
        {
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
                    return Err(io::Error::other(
                        "it is damaged: lines are missing, added or changed",
                    ));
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

fn add_up(parts: &[Part]) -> Result<Vec<dlx::Count>, Message> {
    let name = |at: usize| format!("{} ({})", parts[at].file, parts[at].record.workload.shard());
    let names = |positions: Vec<usize>| name_all(positions.into_iter().map(name), ", ");
    let foreign = foreigners(parts);
    let workloads: Vec<_> = parts.iter().map(|part| part.record.workload.clone()).collect();
    let merged = if foreign.is_empty() {
        Workload::merge(&workloads)
    } else {
        Err(MergeError::Foreign(foreign))
    };
    merged.map_err(|error| match error {
        MergeError::Foreign(at) => Message::new(format!("foreign shards: {}", names(at))).help(
            "all shards need the same problem, flags, engine and number of shards, and one release of dlx",
        ),
        MergeError::Repeated(at) => {
            Message::new(format!("repeated shard: {}", names(at))).help("give each shard once")
        }
        MergeError::Unfinished(at) => Message::new(format!("unfinished shards: {}", names(at)))
            .help("run their commands again to resume them"),
        MergeError::Missing(shards) => {
            let shards = name_all(shards.iter().map(ToString::to_string), ", ");
            Message::new(format!("missing shards: {shards}")).help("run them, and add their files")
        }
        other => Message::new(other),
    })
}

/// The positions of the parts whose fingerprint is not the commonest; the first wins a tie.
fn foreigners(parts: &[Part]) -> Vec<usize> {
    let fingerprints: Vec<_> = parts.iter().map(|part| part.record.fingerprint()).collect();
    let mut votes = std::collections::HashMap::<_, usize>::new();
    fingerprints.iter().for_each(|fingerprint| *votes.entry(fingerprint).or_default() += 1);
    let ours = fingerprints.iter().rev().max_by_key(|fingerprint| votes[fingerprint]);
    (0..parts.len()).filter(|&at| Some(&fingerprints[at]) != ours).collect()
}

fn name_all(names: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    let unnamed = names.len().saturating_sub(MOST_NAMED);
    let rest = (unnamed > 0).then(|| format!("and {unnamed} more"));
    names.take(MOST_NAMED).chain(rest).collect::<Vec<_>>().join(separator)
}
