//! Writes a file whole or not at all. Every file that the program makes goes through here.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The most symbolic links that are followed, which is as many as Linux follows.
const MOST_LINKS: usize = 40;

/// Whether the path leads to a pipe, a device or anything else that cannot be replaced like a file.
pub fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// Where the path leads once its links are followed. No file need be there yet.
pub fn target(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MOST_LINKS {
        let Ok(next) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Replaces the file, so that a failure or a crash leaves it as it was. Links to it and its permissions stay.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_special(path) {
        return fs::write(path, bytes);
    }
    let path = target(path)?;
    let (folder, earlier) = (path.parent().unwrap_or(&path), path.metadata().ok());
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    if earlier.is_none() {
        // A temporary file is private by default, so it is given the mode of any new file.
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut file = builder.prefix(".dlx-").tempfile_in(folder)?;
    if let Some(earlier) = earlier {
        copy_access(&earlier, file.as_file());
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    // This makes the new name outlast a power cut. Not every system can do it, and the file is in place by now.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Copies as much as the system allows: only root can give a file away, and some disks have no modes.
fn copy_access(from: &Metadata, to: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(to, None, Some(from.gid()));
        let _ = fchown(to, Some(from.uid()), None);
    }
    let _ = to.set_permissions(from.permissions());
}
