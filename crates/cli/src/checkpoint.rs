//! The checkpoint file. It is only ever replaced whole, and by one run at a time.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use dlx_query::{Error, Record, Stage};

use crate::console;
use crate::failure::Failure;
use crate::input::{LARGEST_PROBLEM, TextFile};
use crate::lock::Lock;
use crate::output_file;

const ENDING_BYTES: u64 = 1 << 16;

pub struct Checkpoint {
    path: PathBuf,
    _lock: Option<Lock>,
    /// Why there is no lock. That is worth a warning only once a save has worked.
    lock_error: Option<io::Error>,
    /// The end of the file, when this run last read or wrote it.
    ending: Option<Vec<u8>>,
    /// A failed save that ends the run, once the answer, if there is one, has been shown.
    failure: Option<Error>,
}

impl Checkpoint {
    /// Refuses a file that another run is using. Many clusters' disks have no locks, so a run goes on without one.
    pub fn claim(path: PathBuf) -> Result<Self, Error> {
        let (_lock, lock_error) =
            match (!output_file::is_special(&path)).then(|| Lock::take(&path)).transpose() {
                Ok(lock) => (lock, None),
                Err(TryLockError::Error(error)) => (None, Some(error)),
                Err(TryLockError::WouldBlock) => return Err(in_use(&path)),
            };
        Ok(Self { path, _lock, lock_error, ending: None, failure: None })
    }

    /// Reads the record, unless there is no such file yet.
    pub fn load(&mut self) -> Result<Option<Record>, Failure> {
        if self.path.try_exists().is_ok_and(|exists| !exists) {
            return Ok(None);
        }
        self.ending = self.present_ending();
        // The tables of a sweep make a file as large as they need.
        let length = self.path.metadata().map_or(0, |file| file.len());
        let text = TextFile::read(&self.path, LARGEST_PROBLEM.max(ByteSize(length)))?.text;
        Record::from_json(&text).map(Some).map_err(|error| refusal(&self.path, &error).into())
    }

    /// Saves a record, unless it came from the file.
    pub fn keep(&mut self, record: &Record, stage: Stage) -> ControlFlow<()> {
        let workload = record.workload();
        let done = 100.0 * workload.fraction_done();
        if self.was_changed_by_another() {
            self.failure = Some(in_use(&self.path));
            let has_answer = workload.is_finished();
            return if has_answer { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        }
        let saved = (stage != Stage::Resumed).then(|| self.save(record));
        let path = self.path.display();
        match (stage, saved) {
            (_, None) if workload.is_divisible() && !workload.is_finished() => {
                console::note(format_args!("resuming from {path} at {done:.1}%"));
            }
            (Stage::Stopped, Some(Ok(()))) => {
                console::note(format_args!("saved to {path} at {done:.1}%"))
            }
            // The disk may have room at the next save, and ending the run now would lose its work for certain.
            (Stage::Advanced, Some(Err(message))) if !workload.is_finished() => {
                console::say(console::describe(&message))
            }
            (_, saved) => self.failure = saved.and_then(Result::err),
        }
        // A place that cannot be written should show at the start, and not after hours.
        match stage == Stage::Planned && self.failure.is_some() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    /// Fails if the file is why the run ended with `error`, or if its last save failed.
    pub fn finish(self, error: Option<&Error>) -> Result<(), Error> {
        match error {
            Some(error @ Error::Record(_)) => Err(refusal(&self.path, error)),
            _ => self.failure.map_or(Ok(()), Err),
        }
    }

    /// Detects a run that the lock could not keep out, as where each node of a cluster has its own locks.
    fn was_changed_by_another(&self) -> bool {
        self.present_ending().is_some_and(|now| Some(now) != self.ending)
    }

    /// A record ends in its checksum, so this tells two apart without reading all of a large one.
    fn present_ending(&self) -> Option<Vec<u8>> {
        let mut file =
            (!output_file::is_special(&self.path)).then(|| File::open(&self.path).ok())??;
        let (length, mut ending) = (file.metadata().ok()?.len(), Vec::new());
        file.seek(SeekFrom::Start(length.saturating_sub(ENDING_BYTES))).ok()?;
        file.read_to_end(&mut ending).ok().map(|_| ending)
    }

    fn save(&mut self, record: &Record) -> Result<(), Error> {
        let (text, name) = (record.to_json() + "\n", self.path.display());
        output_file::write(&self.path, text.as_bytes()).map_err(|error| {
            let message = format!("cannot write the checkpoint {name}: {error}");
            match self.path.exists() {
                true => Error::with_help(message, "the previous checkpoint is kept"),
                false => Error::refused(message),
            }
        })?;
        self.ending = text.as_bytes().rchunks(ENDING_BYTES as usize).next().map(Vec::from);
        if let Some(error) = self.lock_error.take() {
            let message = format!("cannot lock the checkpoint {name}: {error}");
            console::warning(&message, "another run that uses it is noticed only at a save");
        }
        Ok(())
    }
}

pub fn warn_if_indivisible(record: &Record, stage: Stage, is_saved: bool) {
    let workload = record.workload();
    let consequence = match workload.shard().count() {
        _ if workload.is_divisible() || stage == Stage::Advanced => return,
        2.. => "cannot be split or paused: shard 1 does all the work",
        _ if is_saved && !workload.is_finished() => "cannot be paused: only its answer is saved",
        _ => return,
    };
    let message = format!("the method for this problem {consequence}");
    console::warning(&message, "`--engine links` can be divided, but may be far slower");
}

fn refusal(path: &Path, reason: &Error) -> Error {
    Error::with_help(
        format!("cannot resume from {}: {reason}", path.display()),
        "the file is left as it is; resume with the flags that made it, or name another file",
    )
}

fn in_use(path: &Path) -> Error {
    Error::with_help(
        format!("another run is using the checkpoint {}", path.display()),
        "the file is left as it is; wait for that run to end, or name another file",
    )
}
