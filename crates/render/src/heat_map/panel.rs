//! A chart with its title and legend, and the picture that holds several. The unit is a pixel.

use svg::Document;
use svg::node::element::{Group, Rectangle, Text};
use unicode_width::UnicodeWidthStr;

use super::scale::{Scale, TOP_LEVEL, colour};
use crate::figure::label;

const MARGIN: usize = 20;
const TITLE_HEIGHT: usize = 24;
const LEGEND_HEIGHT: usize = 40;
const LEVEL_WIDTH: usize = 5;
const FONT_SIZE: usize = 13;
/// The width of a letter, with room to spare because the viewer picks the font.
pub(super) const LETTER_WIDTH: usize = 8;
const MOST_PIXELS: usize = 4096;

pub(super) struct Panel {
    content: Group,
    width: usize,
    height: usize,
}

impl Panel {
    pub fn new(title: &str, chart: Group, (width, height): (usize, usize), scale: &Scale) -> Self {
        let title = label(title);
        let content = Group::new()
            .add(text(&title, 0, FONT_SIZE).set("font-weight", "bold"))
            .add(moved(chart, 0, TITLE_HEIGHT))
            .add(moved(legend(scale), 0, TITLE_HEIGHT + height));
        let width = width.max((TOP_LEVEL + 1) * LEVEL_WIDTH).max(title.width() * LETTER_WIDTH);
        Self { content, width, height: TITLE_HEIGHT + height + LEGEND_HEIGHT }
    }
}

fn legend(scale: &Scale) -> Group {
    let width = (TOP_LEVEL + 1) * LEVEL_WIDTH;
    // Each step reaches the end and is painted over, which leaves no seams.
    let step = |level| {
        let x = level * LEVEL_WIDTH;
        rectangle(x, 10, width - x, 12).set("fill", colour(level))
    };
    (0..=TOP_LEVEL)
        .map(step)
        .fold(Group::new(), Group::add)
        .add(rectangle(0, 10, width, 12).set("fill", "none").set("stroke", "#888"))
        .add(text("0%", 0, 37))
        .add(text("of the solutions", width / 2 - 12, 37).set("text-anchor", "middle"))
        .add(text(&scale.percentage(scale.greatest), width, 37).set("text-anchor", "end"))
}

/// Lays the panels out in rows, about as wide as high.
pub(super) fn arrange(panels: Vec<Panel>) -> String {
    let step_x = MARGIN + panels.iter().map(|panel| panel.width).max().unwrap_or(0);
    let step_y = MARGIN + panels.iter().map(|panel| panel.height).max().unwrap_or(0);
    let count = panels.len();
    let across = (3 * count * step_y / step_x / 2).isqrt().max(count.min(2)).clamp(1, count);
    let (width, height) = (MARGIN + across * step_x, MARGIN + count.div_ceil(across) * step_y);
    let pixels = |side: usize| side * MOST_PIXELS / width.max(height).max(MOST_PIXELS);
    let mut document = Document::new()
        .set("viewBox", format!("0 0 {width} {height}"))
        .set("width", pixels(width))
        .set("height", pixels(height))
        .set("font-family", "sans-serif")
        .set("font-size", FONT_SIZE)
        .add(rectangle(0, 0, width, height).set("fill", "#fff"));
    for (number, panel) in panels.into_iter().enumerate() {
        let (x, y) = (MARGIN + number % across * step_x, MARGIN + number / across * step_y);
        document = document.add(moved(panel.content, x, y));
    }
    format!("{document}\n")
}

pub(super) fn text(content: &str, x: usize, y: usize) -> Text {
    Text::new(content).set("x", x).set("y", y)
}

pub(super) fn rectangle(x: usize, y: usize, width: usize, height: usize) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height)
}

fn moved(group: Group, x: usize, y: usize) -> Group {
    Group::new().set("transform", format!("translate({x} {y})")).add(group)
}
