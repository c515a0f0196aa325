//! A numbered and labelled bar for each count.

use dlx::Count;
use svg::node::element::Group;
use unicode_width::UnicodeWidthStr;

use super::panel::{LETTER_WIDTH, Panel, rectangle, text};
use super::scale::{Scale, colour};
use crate::figure::label;

const ROW_HEIGHT: usize = 18;
const BAR_LENGTH: usize = 200;
/// The percentages end here, between the bars and the labels.
const PERCENTAGES_END: usize = BAR_LENGTH + 60;
const LABELS_START: usize = PERCENTAGES_END + 16;

pub(super) fn panel(title: &str, labels: &[String], counts: &[Count], solutions: &Count) -> Panel {
    let (scale, mut chart, mut widest) = (Scale::new(counts.iter(), solutions), Group::new(), 0);
    for (row, (description, count)) in labels.iter().zip(counts).enumerate() {
        let (top, label) = (row * ROW_HEIGHT, label(&format!("{}. {description}", row + 1)));
        let length = (scale.place(count) * BAR_LENGTH as f64).ceil() as usize;
        let bar = |length| rectangle(0, top + 2, length, ROW_HEIGHT - 4);
        let baseline = top + ROW_HEIGHT - 4;
        widest = widest.max(label.width());
        chart = chart
            .add(bar(BAR_LENGTH).set("fill", "#f2f2f2"))
            .add(bar(length).set("fill", colour(scale.level(count))))
            .add(
                text(&scale.percentage(count), PERCENTAGES_END, baseline).set("text-anchor", "end"),
            )
            .add(text(&label, LABELS_START, baseline));
    }
    let extent = (LABELS_START + widest * LETTER_WIDTH, counts.len() * ROW_HEIGHT);
    Panel::new(title, chart, extent, &scale)
}
