//! The pieces in a box as they look in space, after each layer has been laid.

use dlx_grid::plane::{Geometry, Point};
use dlx_grid::{Cell, Lattice};

use super::drawing::Drawing;
use crate::colour::{Ground, LINE};
use crate::figure::{Figure, GIVEN, fit, polyline};

/// A box with more cells times layers than this gets no views, because the file would be too large.
const MOST_CELLS: usize = 40_000;
const SCALE: f64 = 0.8;
/// The viewer stands this far to the right of the front, and this far above it, in radians.
const YAW: f64 = 0.42;
const PITCH: f64 = 0.6;

/// The corners of the top, the front and the right face of a cube, and how much each is shaded.
const FACES: [([[f64; 3]; 4], f64); 3] = [
    ([[-0.5, -0.5, 0.5], [0.5, -0.5, 0.5], [0.5, 0.5, 0.5], [-0.5, 0.5, 0.5]], 0.0),
    ([[-0.5, 0.5, 0.5], [0.5, 0.5, 0.5], [0.5, 0.5, -0.5], [-0.5, 0.5, -0.5]], 0.12),
    ([[0.5, 0.5, 0.5], [0.5, -0.5, 0.5], [0.5, -0.5, -0.5], [0.5, 0.5, -0.5]], 0.26),
];

/// Where a point of right, front and up is seen, and how near it is.
fn view([x, y, z]: [f64; 3]) -> (Point, f64) {
    let (across, front) = (x * YAW.cos() - y * YAW.sin(), x * YAW.sin() + y * YAW.cos());
    let (down, near) =
        (front * PITCH.sin() - z * PITCH.cos(), front * PITCH.cos() + z * PITCH.sin());
    (Point::new(across, down) * SCALE, near)
}

impl Drawing {
    /// A view for each layer, all with the same frame. A flat or a large board has none.
    pub(super) fn solids(&self) -> Vec<Figure> {
        let (layers, geometry) = (self.board.layers(), Geometry::new(&self.board));
        if !self.has_shapes || layers == 1 || self.tiles.len() * layers > MOST_CELLS {
            return Vec::new();
        }
        let seen = |cell| {
            let Point { x, y, .. } = geometry.centre(cell);
            (cell, view([x, y, geometry.height(cell)]))
        };
        let covered =
            self.board.cells().filter(|&cell| matches!(self[cell].ground, Ground::Hue(_)));
        let mut cells = Vec::from_iter(covered.map(seen));
        cells.sort_by(|a, b| a.1.1.total_cmp(&b.1.1));
        let draw = |top: usize| {
            let mut figure = Figure::default();
            for &(cell, (centre, _)) in &cells {
                [-0.7, 0.7].iter().for_each(|&by| figure.include(centre + Point::new(by, by)));
                if cell.layer() <= top {
                    self.draw_solid(cell, centre, cell.layer() == top, &mut figure);
                }
            }
            figure
        };
        (0..layers).map(draw).collect()
    }

    fn draw_solid(&self, cell: Cell, centre: Point, is_on_top: bool, figure: &mut Figure) {
        let fill = self[cell].ground.colour();
        let paint =
            format!(r#"fill="{fill}" stroke="{LINE}" stroke-width=".025" stroke-linejoin="round""#);
        let is_ball = self.board.lattice() == Lattice::Sphere;
        if is_ball {
            figure.disc(centre, 0.5 * SCALE, &paint);
        }
        for (corners, shade) in FACES.into_iter().filter(|_| !is_ball) {
            let face = polyline(corners.map(|corner| centre + view(corner).0)) + "z";
            figure.path(&face, &paint);
            if shade > 0.0 {
                figure.path(&face, format_args!(r#"opacity="{shade}""#));
            }
        }
        if is_on_top {
            let (text, top) = (self.label(cell), if is_ball { 0.25 } else { 0.5 });
            figure.text(text, centre + view([0.0, 0.0, top]).0, fit(text, 0.3, 0.5), GIVEN);
        }
    }
}
