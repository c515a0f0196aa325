//! Shapes and sets by name.

use std::collections::BTreeSet;

use dlx_chessboard::Cell;
use dlx_chessboard::transform::{Transform, plus};

use super::Shape;
use crate::Error;

/// A letter that the shape looks like, and its area. Bars of any length are `I` and that length.
#[rustfmt::skip]
const PICTURES: &[(&str, &str)] = &[
    ("L3", "o./oo"), ("V3", "o./oo"),
    ("O4", "oo/oo"), ("T4", "ooo/.o."), ("L4", "o./o./oo"), ("J4", ".o/.o/oo"), ("S4", ".oo/oo."), ("Z4", "oo./.oo"),
    ("A4", "oo/o.//.o/.."), ("B4", "oo/o.//../o."), ("P4", "oo/o.//o./.."),
    ("F5", ".oo/oo./.o."), ("L5", "o./o./o./oo"), ("N5", ".o/oo/o./o."), ("P5", "oo/oo/o."),
    ("T5", "ooo/.o./.o."), ("U5", "o.o/ooo"), ("V5", "o../o../ooo"), ("W5", "o../oo./.oo"),
    ("X5", ".o./ooo/.o."), ("Y5", ".o/oo/.o/.o"), ("Z5", "oo./.o./.oo"),
];

const SETS: &[(&str, &str)] = &[
    ("MONOMINO", "I1"),
    ("DOMINO", "I2"),
    ("DOMINOES", "I2"),
    ("TROMINOES", "I3 L3"),
    ("TETROMINOES", "I4 L4 O4 S4 T4"),
    ("PENTOMINOES", "F5 I5 L5 N5 P5 T5 U5 V5 W5 X5 Y5 Z5"),
    ("SOMA", "V3 L4 T4 Z4 A4 B4 P4"),
];

/// The shapes that a name, a set, a size or a picture stands for, each with its name if it has one.
pub(crate) fn lookup(text: &str) -> Result<Vec<(Option<String>, Shape)>, Error> {
    let name = text.trim().to_uppercase().replace("MINOS", "MINOES");
    if name == "HEXOMINOES" {
        return Ok(polyominoes(6).into_iter().map(|shape| (None, shape)).collect());
    }
    if let Some((_, members)) = SETS.iter().find(|(set, _)| *set == name) {
        return members.split(' ').map(|member| Ok(lookup(member)?.remove(0))).collect();
    }
    let shape = if let Some((_, picture)) = PICTURES.iter().find(|(known, _)| *known == name) {
        Shape::from_size_or_picture(picture)?
    } else if let Some(Ok(length)) = name.strip_prefix('I').map(str::parse::<usize>) {
        Shape::new((0..length).map(|column| Cell::new(0, column)))?
    } else {
        return Ok(vec![(None, Shape::from_size_or_picture(text)?)]);
    };
    Ok(vec![(Some(name), shape)])
}

/// One of each connected flat shape, up to turns and flips.
fn polyominoes(area: usize) -> BTreeSet<Shape> {
    let mut shapes = BTreeSet::from([Shape::single()]);
    for size in 2..=area {
        let mut grown = BTreeSet::new();
        for shape in &shapes {
            for &point in shape.points() {
                for step in [[0, 1, 0], [1, 0, 0], [0, -1, 0], [-1, 0, 0]] {
                    let larger = Shape::of([shape.points(), &[plus(point, step)]].concat());
                    if larger.area() == size {
                        let in_plane = Transform::all().filter(|turn| turn.keeps_layers());
                        grown.insert(larger.images(in_plane).remove(0));
                    }
                }
            }
        }
        shapes = grown;
    }
    shapes
}
