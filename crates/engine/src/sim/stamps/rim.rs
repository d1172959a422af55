//! Places on a body's outline, in its own pixels. Unlike a cell of the grid, such a place stays on its side of a wall
//! however the body moves.

use crate::base::math::{Pose, Rect, SIDES, Vec2};
use crate::shape::{Bitmap, Shape};

/// Pixels. Touching bodies overlap by less, so a pixel this far in is on the body's own side of whatever it touches.
const CORE_DEPTH: i32 = 2;

/// An open side of a pixel.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Rim {
    pub pixel: (i32, i32),
    pub outward: (i32, i32),
}

fn moved((x, y): (i32, i32), (dx, dy): (i32, i32)) -> (i32, i32) {
    (x + dx, y + dy)
}

impl Rim {
    /// Where a body met a point that was clear of it at `from`, and that it covers at `to`.
    pub fn meeting(shape: &Shape, [from, to]: [Pose; 2], point: Vec2) -> Self {
        let [before, now] = [from, to].map(|pose| pose.to_local(point) + shape.centre);
        let is_set = |(x, y): (i32, i32)| shape.bitmap.is_set(x, y);
        let apart = |point: Vec2, (x, y): (i32, i32)| (Vec2::centre_of(x, y) - point).length();
        let around = Rect::covering(before, before).grown(1).cells().filter(|&pixel| !is_set(pixel));
        let clear = around.min_by(|&a, &b| apart(before, a).total_cmp(&apart(before, b)));
        let same_side =
            clear.into_iter().flat_map(|clear| [(0, 0)].into_iter().chain(SIDES).map(move |side| moved(clear, side)));
        let rims = same_side
            .filter(|&pixel| !is_set(pixel))
            .flat_map(|empty| SIDES.map(|(dx, dy)| Self { pixel: moved(empty, (-dx, -dy)), outward: (dx, dy) }));
        let nearest =
            rims.filter(|rim| is_set(rim.pixel)).min_by(|a, b| apart(now, a.pixel).total_cmp(&apart(now, b.pixel)));
        // A cell that a body was put down on has no side.
        nearest.unwrap_or(Self { pixel: now.cell(), outward: (0, -1) })
    }

    /// The same place once pixels have come or gone, or `None` if its own has gone.
    pub fn on(mut self, bitmap: &Bitmap) -> Option<Self> {
        while bitmap.is_set(self.outside().0, self.outside().1) {
            self.pixel = self.outside();
        }
        bitmap.is_set(self.pixel.0, self.pixel.1).then_some(self)
    }

    pub fn outside(self) -> (i32, i32) {
        moved(self.pixel, self.outward)
    }

    /// The pixel a little way in from here. It is a corner or a tip that reaches into a wall, and straight in from one
    /// of its sides is still in that wall. So the way also goes along the side, toward the centre of mass.
    pub fn core(self, Shape { bitmap, centre, .. }: &Shape) -> (i32, i32) {
        let inward = (-self.outward.0, -self.outward.1);
        let along = (*centre - Vec2::centre_of(self.pixel.0, self.pixel.1)).cell();
        let along = (along.0 * inward.1.abs(), along.1 * inward.0.abs());
        let walk = |from: (i32, i32), (dx, dy): (i32, i32), depth: i32| {
            let path = (1..=depth).map(|depth| moved(from, (depth * dx, depth * dy)));
            path.take_while(|&(x, y)| bitmap.is_set(x, y)).last().unwrap_or(from)
        };
        let inside = walk(self.pixel, inward, CORE_DEPTH);
        walk(inside, (along.0.signum(), along.1.signum()), (along.0 + along.1).abs().min(CORE_DEPTH))
    }

    /// The next side along the outline. `way` is 1 or -1.
    pub fn next(self, bitmap: &Bitmap, way: i32) -> Self {
        let along = (-self.outward.1 * way, self.outward.0 * way);
        let ahead = moved(self.pixel, along);
        let corner = moved(ahead, self.outward);
        if !bitmap.is_set(ahead.0, ahead.1) {
            Self { outward: along, ..self }
        } else if !bitmap.is_set(corner.0, corner.1) {
            Self { pixel: ahead, ..self }
        } else {
            Self { pixel: corner, outward: (-along.0, -along.1) }
        }
    }
}
