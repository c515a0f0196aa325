//! `--svg`: the solutions that were shown, side by side in one file.

use std::path::PathBuf;

use dlx_query::{Gallery, Solution};

use crate::console::{self, Message};

pub struct SvgFile {
    path: PathBuf,
    gallery: Gallery,
    drawn: usize,
    is_full: bool,
}

impl SvgFile {
    /// Refuses a path that is plainly wrong now, rather than after a long search.
    pub fn new(path: PathBuf) -> Result<Self, Message> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        if path.is_dir() || path.as_os_str() == "-" || folder.is_some_and(|folder| !folder.is_dir())
        {
            let message = Message::new(format!("cannot write {}", path.display()));
            return Err(message.help("`--svg` needs the name of a file in a folder that exists"));
        }
        if path.is_file()
            && !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))
        {
            let message = Message::new(format!("will not overwrite {}", path.display()));
            return Err(message.help("`--svg` replaces only files whose names end in .svg"));
        }
        Ok(Self { path, gallery: Gallery::default(), drawn: 0, is_full: false })
    }

    pub fn add(&mut self, solution: Solution<'_>) {
        self.is_full = !self.gallery.add(solution);
        self.drawn += usize::from(!self.is_full);
    }

    /// Without a solution, the file is left as it was.
    pub fn save(self) -> Result<(), Message> {
        let (Some(picture), name) = (self.gallery.to_svg(), self.path.display()) else {
            return Ok(());
        };
        if self.is_full {
            console::note(format_args!("{name} shows only the first {} solutions", self.drawn));
        }
        std::fs::write(&self.path, picture)
            .map_err(|error| Message::new(format!("cannot write {name}: {error}")))
    }
}
