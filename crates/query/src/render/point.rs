//! A point or a step in a picture. `y` grows downwards.

use std::fmt;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn unit(self) -> Self {
        self * self.dot(self).sqrt().recip()
    }

    /// The step of length 1 that points to the right of this one.
    pub fn normal(self) -> Self {
        Self::new(-self.y, self.x).unit()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// As in the data of a path, to a hundredth.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero drops the sign of a negative zero.
        let [x, y] = [self.x, self.y].map(|of| (of * 100.0).round() / 100.0 + 0.0);
        write!(f, "{x} {y}")
    }
}

/// The data of a path through some points.
pub(super) fn polyline(points: impl IntoIterator<Item = Point>) -> String {
    let command = |(number, point)| format!("{}{point}", if number == 0 { 'M' } else { 'L' });
    points.into_iter().enumerate().map(command).collect()
}
