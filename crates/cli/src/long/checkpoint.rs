//! The checkpoint file. It is only ever replaced whole.

use std::io::{self, Write};
use std::path::Path;

use super::record::Record;
use crate::console::Message;
use crate::input::Input;

/// `None` if there is no such file yet.
pub fn load(path: &Path) -> Result<Option<Record>, Message> {
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Ok(None);
    }
    let record = Record::from_json(&Input::read(path)?.text)
        .and_then(|record| record.ok_or("it is not a checkpoint".into()));
    record.map(Some).map_err(|reason| refusal(path, &reason))
}

pub fn refusal(path: &Path, reason: &str) -> Message {
    Message::new(format!("cannot resume from {}: {reason}", path.display()))
        .help("the file is left as it is; resume with the flags that made it, or name another file")
}

pub fn save(path: &Path, record: &Record) -> Result<(), Message> {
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
