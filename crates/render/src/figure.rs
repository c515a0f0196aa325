//! A part of an SVG picture that knows how far it reaches. The unit is the side of a cell.

use std::fmt::{self, Write};

use dlx_grid::plane::Point;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::colour::LINE;

const LONGEST_LABEL: usize = 60;
/// The width of a letter as a share of the font's size, with room to spare because the viewer picks the font.
const LETTER_WIDTH: f64 = 0.66;

/// The fonts are colours and weights of text, as attributes.
pub(super) const GIVEN: &str = r#" font-weight="bold""#;
pub(super) const ANSWER: &str = r##" fill="#1a3fa0""##;
pub(super) const REVERSED: &str = r##" font-weight="bold" fill="#fff""##;
pub(super) const PLAIN: &str = "";

/// The width of a bold line, and the attributes of lines with round ends and with dashes.
pub(super) const BOLD: f64 = 0.07;
pub(super) const DASHED: &str = r#" stroke-dasharray=".09 .07""#;
pub(super) const ROUND: &str = r#" stroke-linecap="round" stroke-linejoin="round""#;

/// Paths lie in the order in which they are drawn, and all text lies above them.
#[derive(Clone, Debug, Default)]
pub(super) struct Figure {
    paths: String,
    /// The texts, placed in hundredths of a cell because renderers round very small fonts badly.
    texts: String,
    /// The corners of a box around the origin, the texts and all that was included.
    pub low: Point,
    pub high: Point,
}

impl Figure {
    pub fn size(&self) -> Point {
        self.high - self.low
    }

    pub fn bytes(&self) -> usize {
        self.paths.len() + self.texts.len()
    }

    pub fn include(&mut self, point: Point) {
        (self.low, self.high) = (self.low.min(point), self.high.max(point));
    }

    /// Draws a path. `attributes` are not escaped, so they must never hold a user's text.
    pub fn path(&mut self, data: &str, attributes: impl fmt::Display) {
        if !data.is_empty() {
            let _ = writeln!(self.paths, r#"<path d="{data}" {attributes}/>"#);
        }
    }

    pub fn stroke(&mut self, data: &str, colour: &str, width: f64, more: &str) {
        self.path(
            data,
            format_args!(r#"fill="none" stroke="{colour}" stroke-width="{width}"{more}"#),
        );
    }

    pub fn disc(&mut self, Point { x, y, .. }: Point, radius: f64, attributes: &str) {
        let _ =
            writeln!(self.paths, r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius}" {attributes}/>"#);
    }

    /// Draws a disc with a thin outline.
    pub fn ring(&mut self, centre: Point, radius: f64, fill: &str) {
        self.disc(centre, radius, &format!(r#"fill="{fill}" stroke="{LINE}" stroke-width=".04""#));
    }

    /// Centres a text on a point.
    pub fn text(&mut self, text: &str, centre: Point, size: f64, font: &str) {
        self.anchored_text(text, centre, 0.5, size, font);
    }

    /// Starts a text at a point.
    pub fn text_from(&mut self, text: &str, start: Point, size: f64, font: &str) {
        self.anchored_text(text, start, 0.0, size, &format!(r#"{font} text-anchor="start""#));
    }

    /// The share `before` of the text lies to the left of the point, as its font's anchor says.
    fn anchored_text(&mut self, text: &str, at: Point, before: f64, size: f64, font: &str) {
        let Some(text) = Some(label(text)).filter(|text| !text.is_empty()) else { return };
        self.include(at - Point::new(width(&text, size) * before, size / 2.0));
        self.include(at + Point::new(width(&text, size) * (1.0 - before), size / 2.0));
        let [x, y, size] = [at.x, at.y + 0.35 * size, size].map(|of| (100.0 * of).round() as i64);
        let (size, escaped) = (size.max(1), svg::node::Text::new(text));
        let _ = writeln!(
            self.texts,
            r#"<text x="{x}" y="{y}" font-size="{size}"{font}>{escaped}</text>"#
        );
    }

    /// Draws another figure with its origin at a point.
    pub fn place(&mut self, other: &Self, origin: Point, scale: f64) {
        self.paths +=
            &format!("<g transform=\"translate({}) scale({scale})\">\n", coordinates(origin));
        self.paths += &(other.to_svg() + "</g>\n");
        self.include(origin + other.low * scale);
        self.include(origin + other.high * scale);
    }

    /// Figures from left to right, with their origins level.
    pub fn row(figures: impl IntoIterator<Item = Self>, gap: f64) -> Self {
        let mut figures = figures.into_iter();
        let mut row = figures.next().unwrap_or_default();
        for figure in figures {
            row.place(&figure, Point::new(row.high.x + gap - figure.low.x, 0.0), 1.0);
        }
        row
    }

    /// Figures from top to bottom, with their left edges level. Those without a height are left out.
    pub fn column(figures: impl IntoIterator<Item = Self>, gap: f64) -> Self {
        let mut figures = figures.into_iter().filter(|figure| figure.size().y > 0.0);
        let mut column = figures.next().unwrap_or_default();
        for figure in figures {
            column.place(&figure, Point::new(column.low.x, column.high.y + gap) - figure.low, 1.0);
        }
        column
    }

    /// Texts one under another, in lines of about this width.
    pub fn paragraphs(
        texts: impl IntoIterator<Item: AsRef<str>>,
        width: f64,
        size: f64,
        font: &str,
    ) -> Self {
        let (letters, mut figure) = ((width / (LETTER_WIDTH * size)) as usize, Self::default());
        for text in texts.into_iter().filter(|text| !text.as_ref().is_empty()) {
            let lines = textwrap::wrap(text.as_ref(), letters.min(LONGEST_LABEL));
            let mut start = Point::new(0.0, figure.high.y + size);
            for line in lines {
                figure.text_from(&line, start, size, font);
                start.y += 1.25 * size;
            }
        }
        figure
    }

    pub fn to_svg(&self) -> String {
        format!("{}<g transform=\"scale(.01)\">\n{}</g>\n", self.paths, self.texts)
    }
}

/// Both coordinates to a hundredth, as the data of a path has them.
pub(super) fn coordinates(point: Point) -> String {
    // Adding zero drops the sign of a negative zero.
    let [x, y] = [point.x, point.y].map(|of| (of * 100.0).round() / 100.0 + 0.0);
    format!("{x} {y}")
}

/// The data of a path through some points.
pub(super) fn polyline(points: impl IntoIterator<Item = Point>) -> String {
    let command =
        |(number, at)| format!("{}{}", if number == 0 { 'M' } else { 'L' }, coordinates(at));
    points.into_iter().enumerate().map(command).collect()
}

pub(super) fn width(text: &str, size: f64) -> f64 {
    text.width().min(LONGEST_LABEL + 1) as f64 * LETTER_WIDTH * size
}

/// The largest size of font, up to `size`, at which a text is no wider than `room`.
pub(super) fn fit(text: &str, size: f64, room: f64) -> f64 {
    size.min(room / width(text, 1.0))
}

/// A user's text, cut to a bounded width, without the characters that XML forbids.
fn label(text: &str) -> String {
    let (mut label, mut width) = (String::new(), 0);
    for letter in text.chars() {
        width += letter.width().unwrap_or(1).max(1);
        if width > LONGEST_LABEL {
            return label + "…";
        }
        let is_forbidden = letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
        label.push(if is_forbidden { char::REPLACEMENT_CHARACTER } else { letter });
    }
    label
}
