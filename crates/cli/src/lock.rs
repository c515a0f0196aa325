//! One run's claim on a file. Each save replaces that file, so the lock is on an empty file beside it.
//! The system releases the lock when the process ends, so a lock file that a kill leaves behind blocks nobody.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::output_file;

pub struct Lock {
    path: PathBuf,
    file: File,
}

impl Lock {
    /// Takes the lock of a file. All paths that lead to one file meet at the same lock.
    pub fn take(guarded: &Path) -> Result<Self, TryLockError> {
        let guarded = output_file::target(guarded).map_err(TryLockError::Error)?;
        let name = [".dlx-".as_ref(), guarded.file_name().unwrap_or_default(), ".lock".as_ref()];
        let path = guarded.with_file_name(OsString::from_iter(name));
        // NFS locks only files that are open for writing.
        let opened = File::options().write(true).create(true).truncate(false).open(&path);
        let file = opened.map_err(TryLockError::Error)?;
        let locked = file.try_lock();
        if let Err(TryLockError::Error(_)) = locked {
            let _ = fs::remove_file(&path);
        }
        locked?;
        // A run that was just ending may have removed the file between the opening and the locking.
        #[cfg(unix)]
        if file.metadata().is_ok_and(|of| std::os::unix::fs::MetadataExt::nlink(&of) == 0) {
            return Self::take(&guarded);
        }
        Ok(Self { path, file })
    }
}

impl Drop for Lock {
    /// Removes the lock file before unlocking it. Otherwise this could remove a file that the next
    /// run has just locked.
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        let _ = self.file.unlock();
    }
}
