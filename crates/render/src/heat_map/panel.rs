//! A chart with its title and its legend, and the chart that is a list of bars.

use dlx::Count;
use dlx_grid::plane::Point;

use super::scale::Scale;
use crate::colour::{Ground, HOTTEST};
use crate::figure::{Figure, GIVEN, PLAIN, polyline, width};

/// A longer chart is shrunk to this length, so that the title and the legend stay readable beside it.
const LONGEST_SIDE: f64 = 33.0;
const FONT_SIZE: f64 = 0.33;
const LEGEND_LENGTH: f64 = 5.0;
const BAR_LENGTH: f64 = 5.0;
const BAR_HEIGHT: f64 = 0.35;
const ROW_HEIGHT: f64 = 0.45;

/// Puts a chart between its title and its legend.
pub(super) fn panel(title: &str, chart: &Figure, scale: &Scale) -> Figure {
    let zoom = (LONGEST_SIDE / chart.size().x.max(chart.size().y)).min(1.0);
    let (mut heading, mut panel) = (Figure::default(), Figure::default());
    heading.text_from(title, Point::default(), FONT_SIZE, GIVEN);
    panel.place(&heading, Point::default(), 1.0);
    panel.place(chart, Point::new(0.0, 0.45), zoom);
    let top = panel.high.y + 0.25;
    // Each step reaches the end and is painted over, which leaves no seams.
    for level in 0..=HOTTEST {
        let left = LEGEND_LENGTH * f64::from(level) / f64::from(HOTTEST + 1);
        bar(Point::new(left, top), LEGEND_LENGTH - left, &Ground::Heat(level).colour(), &mut panel);
    }
    panel.stroke(&rectangle(Point::new(0.0, top), LEGEND_LENGTH), "#888", 0.025, "");
    let (below, greatest) = (top + BAR_HEIGHT + 0.25, scale.percentage(scale.greatest));
    let last = LEGEND_LENGTH - width(&greatest, FONT_SIZE);
    for (text, left) in [("0%", 0.0), ("of the solutions", 1.0), (&greatest, last)] {
        panel.text_from(text, Point::new(left, below), FONT_SIZE, PLAIN);
    }
    panel
}

/// A panel with a numbered and labelled bar for each count.
pub(super) fn bars(title: &str, labels: &[String], counts: &[Count], solutions: &Count) -> Figure {
    let (scale, mut chart) = (Scale::new(counts.iter(), solutions), Figure::default());
    for (row, (label, count)) in labels.iter().zip(counts).enumerate() {
        let corner = Point::new(0.0, row as f64 * ROW_HEIGHT);
        bar(corner, BAR_LENGTH, "#f2f2f2", &mut chart);
        let colour = Ground::Heat(scale.level(count)).colour();
        bar(corner, scale.place(count) * BAR_LENGTH, &colour, &mut chart);
        let beside = |gap| corner + Point::new(BAR_LENGTH + gap, BAR_HEIGHT / 2.0);
        chart.text(&scale.percentage(count), beside(0.9), FONT_SIZE, PLAIN);
        chart.text_from(&format!("{}. {label}", row + 1), beside(1.8), FONT_SIZE, PLAIN);
    }
    panel(title, &chart, &scale)
}

fn bar(corner: Point, length: f64, colour: &str, figure: &mut Figure) {
    figure.path(&rectangle(corner, length), format_args!(r#"fill="{colour}""#));
}

fn rectangle(corner: Point, length: f64) -> String {
    format!("{}h{length:.2}v{BAR_HEIGHT}h-{length:.2}z", polyline([corner]))
}
