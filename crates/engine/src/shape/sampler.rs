//! What a turned bitmap puts on each cell of the world. Asking for every cell leaves no holes at any angle.

use super::bitmap::Bitmap;
use crate::base::cell::Cell;
use crate::base::math::{Pose, Vec2};
use std::ops::Range;

const FRACTION_BITS: u32 = 32;

#[derive(Clone, Copy)]
pub(crate) struct Sampler<'a> {
    bitmap: &'a Bitmap,
    centre: Vec2,
    pose: Pose,
    /// Each row counts from this column, so that rounding does not depend on which cells are asked for.
    left: i32,
    rightward: [i64; 2],
}

impl<'a> Sampler<'a> {
    pub(super) fn new(bitmap: &'a Bitmap, centre: Vec2, pose: Pose, left: i32) -> Self {
        Self { bitmap, centre, pose, left, rightward: fixed(pose.rotation.unapply(Vec2::new(1.0, 0.0))) }
    }

    /// The pixel on each of these cells, or air.
    #[inline]
    pub fn row(self, y: i32, columns: Range<i32>) -> impl Iterator<Item = Cell> {
        self.places(y, columns).map(move |(x, y)| self.bitmap.get(x, y))
    }

    /// The place in the bitmap, or beside it, that lies on each of these cells.
    #[inline]
    pub fn places(self, y: i32, columns: Range<i32>) -> impl Iterator<Item = (i32, i32)> {
        let start = fixed(self.pose.to_local(Vec2::centre_of(self.left, y)) + self.centre);
        let skipped = i64::from(columns.start - self.left);
        let [mut u, mut v] = [0, 1].map(|axis| start[axis] + self.rightward[axis] * skipped);
        columns.map(move |_| {
            let place = ((u >> FRACTION_BITS) as i32, (v >> FRACTION_BITS) as i32);
            (u, v) = (u + self.rightward[0], v + self.rightward[1]);
            place
        })
    }
}

/// In fixed point a step along a row is two additions, and finding the pixel two shifts.
fn fixed(vector: Vec2) -> [i64; 2] {
    [vector.x, vector.y].map(|part| (part * (1_u64 << FRACTION_BITS) as f32) as i64)
}
