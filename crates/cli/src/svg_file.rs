//! `--svg`: the solutions that were shown, side by side in one file, or a heat map. The picture is
//! global, so that whichever thread ends the run can save it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use dlx_query::{Frequencies, Solution};
use dlx_render::Gallery;

use crate::console::{self, Message};
use crate::output_file;

static PATH: OnceLock<PathBuf> = OnceLock::new();
static PICTURE: Mutex<Option<Picture>> = Mutex::new(None);
static SAVED: OnceLock<Result<(), String>> = OnceLock::new();

#[derive(Default)]
struct Picture {
    gallery: Gallery,
    drawn: usize,
    is_full: bool,
    heat_map: Option<String>,
}

/// Refuses a path that is plainly wrong now, rather than after a long search.
pub fn start(path: &Path) -> Result<(), Message> {
    let name = path.display();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if path.is_dir() || path.as_os_str() == "-" || folder.is_some_and(|folder| !folder.is_dir()) {
        let message = Message::new(format!("cannot write {name}"));
        return Err(message.help("`--svg` needs the name of a file in a folder that exists"));
    }
    if path.is_file() {
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            let message = Message::new(format!("will not overwrite {name}"));
            return Err(message.help("`--svg` replaces only files whose names end in .svg"));
        }
        // Replacing a file would get round its write protection.
        let writable = File::options().write(true).open(path);
        writable.map_err(|error| Message::new(format!("cannot write {name}: {error}")))?;
    }
    PATH.get_or_init(|| path.into());
    Ok(())
}

fn picture() -> MutexGuard<'static, Option<Picture>> {
    PICTURE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn add(solution: Solution<'_>) {
    if PATH.get().is_none() || picture().as_ref().is_some_and(|picture| picture.is_full) {
        return;
    }
    // A large board takes seconds to draw, and a stop must not wait for that behind the lock.
    let mut drawn = Gallery::default();
    let is_drawn = drawn.add(solution);
    let mut picture = picture();
    let picture = picture.get_or_insert_default();
    picture.is_full = !(is_drawn && picture.gallery.append(drawn));
    picture.drawn += usize::from(!picture.is_full);
}

pub fn set_heat_map(frequencies: &Frequencies<'_>) {
    if PATH.get().is_some() {
        let heat_map = dlx_render::heat_map(frequencies);
        *picture() = Some(Picture { heat_map, ..Picture::default() });
    }
}

/// Whether a save might wait for ever, as for a pipe that nobody reads.
pub fn may_block() -> bool {
    PATH.get().is_some_and(|path| output_file::is_special(path))
}

/// Saves the picture. Only the first call writes, and any other waits for it and has the same result.
pub fn save() -> Result<(), Message> {
    PATH.get()
        .map_or(Ok(()), |path| SAVED.get_or_init(|| write(path)).clone())
        .map_err(Message::new)
}

/// Writes the picture, unless there is no solution to show.
fn write(path: &Path) -> Result<(), String> {
    let picture = picture().take();
    let Picture { gallery, drawn, is_full, heat_map } = picture.unwrap_or_default();
    let (Some(svg), name) = (heat_map.or_else(|| gallery.to_svg()), path.display()) else {
        return Ok(());
    };
    output_file::write(path, svg.as_bytes())
        .map_err(|error| format!("cannot write {name}: {error}"))?;
    if is_full {
        console::note(format_args!("{name} shows only the first {drawn} solutions"));
    }
    Ok(())
}
