//! `--svg`: the solutions that were shown, side by side in one file.

use std::path::PathBuf;

use svg::Document;
use svg::node::element::Rectangle;

use super::Picture;
use crate::console::{self, Message};

const MOST_PICTURES: usize = 1000;
/// One picture may be larger, but then it is alone.
const MOST_CELLS: usize = 1_000_000;
const PIXELS_PER_CELL: usize = 32;
const MOST_PIXELS: usize = 4096;

pub struct Sheet {
    path: PathBuf,
    pictures: Vec<Picture>,
    cells: usize,
    left_out: u64,
}

impl Sheet {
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
        Ok(Self { path, pictures: Vec::new(), cells: 0, left_out: 0 })
    }

    pub fn add(&mut self, picture: impl FnOnce() -> Option<Picture>) {
        if self.pictures.len() == MOST_PICTURES || self.cells >= MOST_CELLS {
            self.left_out += 1;
        } else if let Some(picture) = picture() {
            self.cells += picture.tiles.len();
            self.pictures.push(picture);
        }
    }

    /// Without a solution, the file is left as it was.
    pub fn save(self) -> Result<(), Message> {
        let extents = self.pictures.iter().map(Picture::extent);
        let Some((width, height)) = extents.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))) else {
            return Ok(());
        };
        // Layers stand one cell apart, so solutions with layers need more.
        let gap = if self.pictures[0].sides[2] > 1 { 3 } else { 1 };
        let (step_x, step_y, count) = (width + gap, height + 1, self.pictures.len());
        let across = (2 * count * step_y / step_x).isqrt().clamp(1, count);
        let across = count.div_ceil(count.div_ceil(across));
        let (width, height) = (across * step_x + 1 - gap, count.div_ceil(across) * step_y);
        let pixels = |side: usize| {
            (side * PIXELS_PER_CELL).min(side * MOST_PIXELS / width.max(height)).max(1)
        };
        let mut document = Document::new()
            .set("viewBox", format!("-0.5 -0.5 {width} {height}"))
            .set("width", pixels(width))
            .set("height", pixels(height))
            .set("font-family", "sans-serif")
            .set("text-anchor", "middle")
            .add(
                Rectangle::new()
                    .set("x", -0.5)
                    .set("y", -0.5)
                    .set("width", width)
                    .set("height", height)
                    .set("fill", "#fff"),
            );
        for (number, picture) in self.pictures.iter().enumerate() {
            let shift =
                format!("translate({} {})", number % across * step_x, number / across * step_y);
            document = document.add(picture.to_svg().set("transform", shift));
        }
        if self.left_out > 0 {
            console::note(format_args!(
                "{} shows only the first {count} solutions",
                self.path.display()
            ));
        }
        std::fs::write(&self.path, format!("{document}\n"))
            .map_err(|error| Message::new(format!("cannot write {}: {error}", self.path.display())))
    }
}
