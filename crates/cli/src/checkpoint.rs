//! The checkpoint file. It is only ever replaced whole.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use dlx_query::{Error, Record, Stage};

use crate::console::{self, Message};
use crate::input::Input;
use crate::stop;

pub struct Checkpoint {
    path: PathBuf,
    /// A failed save that ends the run, once the answer, if there is one, has been shown.
    failure: Option<Message>,
}

impl Checkpoint {
    pub fn new(path: PathBuf) -> Self {
        Self { path, failure: None }
    }

    /// Saves a record, unless it came from the file.
    pub fn keep(&mut self, record: &Record, stage: Stage) -> ControlFlow<()> {
        let (workload, path) = (record.workload(), self.path.display());
        let done = 100.0 * workload.fraction_done();
        if workload.is_divisible() {
            stop::allow_time_to_save();
        }
        match (stage, (stage != Stage::Resumed).then(|| save(&self.path, record))) {
            (_, None) if workload.is_divisible() && !workload.is_finished() => {
                console::note(format_args!("resuming from {path} at {done:.1}%"));
            }
            (Stage::Stopped, Some(Ok(()))) => {
                console::note(format_args!("saved to {path} at {done:.1}%"))
            }
            // There may be room next time, and ending now would lose the work for certain.
            (Stage::Advanced, Some(Err(message))) if !workload.is_finished() => {
                console::error(&message)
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
    pub fn finish(self, error: Option<&Error>) -> Result<(), Message> {
        match error {
            Some(error @ Error::Record(_)) => Err(refusal(&self.path, error)),
            _ => self.failure.map_or(Ok(()), Err),
        }
    }
}

/// The result is `None` if there is no such file yet.
pub fn load(path: &Path) -> Result<Option<Record>, Message> {
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Ok(None);
    }
    Record::from_json(&Input::read(path)?.text).map(Some).map_err(|error| refusal(path, &error))
}

pub fn warn_if_indivisible(record: &Record, stage: Stage, is_saved: bool) {
    let workload = record.workload();
    let consequence = match workload.shard().count() {
        _ if workload.is_divisible() || stage == Stage::Advanced => return,
        2.. => "cannot be split or paused: shard 1 does all the work",
        _ if is_saved && !workload.is_finished() => "cannot be paused: only its answer is saved",
        _ => return,
    };
    let message = Message::new(format!("the method for this problem {consequence}"));
    console::warning(&message.help("`--engine links` can be divided, but may be far slower"));
}

fn refusal(path: &Path, reason: &Error) -> Message {
    Message::new(format!("cannot resume from {}: {reason}", path.display()))
        .help("the file is left as it is; resume with the flags that made it, or name another file")
}

fn save(path: &Path, record: &Record) -> Result<(), Message> {
    replace(path, &(record.to_json() + "\n")).map_err(|error| {
        let message =
            Message::new(format!("cannot write the checkpoint {}: {error}", path.display()));
        if path.exists() { message.help("the previous checkpoint is kept") } else { message }
    })
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A link stays a link.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let mut builder = tempfile::Builder::new();
    // As for any new file; temporary ones are private by default.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.prefix(".dlx-").tempfile_in(path.parent().unwrap_or(&path))?;
    file.as_file_mut().write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
