//! What a turned bitmap puts on each cell of the world. Asking for every cell leaves no holes at any angle.

use super::bitmap::Bitmap;
use super::mask::TILE;
use crate::base::bits::span_bits;
use crate::base::cell::Cell;
use crate::base::math::{Pose, Vec2};
use std::ops::Range;

const FRACTION_BITS: u32 = 32;

#[derive(Clone, Copy)]
pub(crate) struct Sampler<'a> {
    bitmap: &'a Bitmap,
    /// Every place counts from this cell, so that rounding does not depend on which cells are asked for.
    corner: (i32, i32),
    /// The place in the bitmap that lies on it, and how far that moves with each column and each row.
    start: [i64; 2],
    rightward: [i64; 2],
    downward: [i64; 2],
}

impl<'a> Sampler<'a> {
    pub(super) fn new(bitmap: &'a Bitmap, centre: Vec2, pose: Pose, corner: (i32, i32)) -> Self {
        let start = fixed(pose.to_local(Vec2::centre_of(corner.0, corner.1)) + centre);
        let [cos, sin] = fixed(Vec2::new(pose.rotation.cos, pose.rotation.sin));
        Self { bitmap, corner, start, rightward: [cos, -sin], downward: [sin, cos] }
    }

    /// The pixel on each of these cells, or air.
    #[inline]
    pub fn row(self, y: i32, columns: Range<i32>) -> impl Iterator<Item = Cell> {
        self.places(y, columns).map(move |(x, y)| self.bitmap.get(x, y))
    }

    /// The place in the bitmap, or beside it, that lies on each of these cells.
    #[inline]
    pub fn places(self, y: i32, columns: Range<i32>) -> impl Iterator<Item = (i32, i32)> {
        let [mut u, mut v] = self.place(columns.start, y);
        columns.map(move |_| {
            let pixel = ((u >> FRACTION_BITS) as i32, (v >> FRACTION_BITS) as i32);
            (u, v) = (u + self.rightward[0], v + self.rightward[1]);
            pixel
        })
    }

    #[inline]
    fn place(&self, x: i32, y: i32) -> [i64; 2] {
        let (x, y) = (i64::from(x - self.corner.0), i64::from(y - self.corner.1));
        let along = |axis: usize| self.start[axis] + self.rightward[axis] * x + self.downward[axis] * y;
        [along(0), along(1)]
    }

    /// Those of these cells that lie on the bitmap's rectangle.
    #[inline]
    pub fn clip(&self, y: i32, columns: Range<i32>) -> Range<i32> {
        let [u, v] = self.place(columns.start, y);
        let across = steps_within(u, self.rightward[0], self.bitmap.width());
        let down = steps_within(v, self.rightward[1], self.bitmap.height());
        let column = |steps: i64| columns.start + steps.clamp(0, columns.len() as i64) as i32;
        column(across.start.max(down.start))..column(across.end.min(down.end))
    }

    /// Which of the 64 cells from column `left` on have a pixel on them, among these, which come from `clip`.
    #[inline]
    pub fn bits(&self, y: i32, left: i32, columns: &Range<i32>) -> u64 {
        if self.bitmap.pixel_count() as usize == self.bitmap.cells().len() {
            return span_bits(left, columns.clone());
        }
        let (mut bits, mut first, end) = (0, columns.start.max(left), columns.end.min(left + 64));
        while first < end {
            let stretch = first..end.min(first + TILE);
            let pixel = |x: i32| self.place(x, y).map(|part| (part >> FRACTION_BITS) as i32).into();
            bits |= match self.bitmap.mask().fill_between(pixel(first), pixel(stretch.end - 1)) {
                Some(true) => span_bits(left, stretch),
                Some(false) => 0,
                None => {
                    let pixels = (first - left..).zip(self.places(y, stretch));
                    pixels.fold(0, |bits, (lane, (x, y))| bits | u64::from(self.bitmap.is_set(x, y)) << lane)
                }
            };
            first += TILE;
        }
        bits
    }
}

/// After which numbers of steps a place lies between 0 and `pixels`.
#[inline]
fn steps_within(place: i64, step: i64, pixels: i32) -> Range<i64> {
    let last = (i64::from(pixels) << FRACTION_BITS) - 1;
    // Going backward is going forward from the other end.
    let (place, step) = if step < 0 { (last - place, -step) } else { (place, step) };
    let steps_to_pass = |mark: i64| match mark - place {
        ..0 => 0,
        way => (way as u64).checked_div(step as u64).map_or(i64::MAX, |steps| steps as i64 + 1),
    };
    steps_to_pass(-1)..steps_to_pass(last)
}

/// In fixed point a step along a row is two additions, and finding the pixel two shifts.
fn fixed(vector: Vec2) -> [i64; 2] {
    [vector.x, vector.y].map(|part| (part * (1_u64 << FRACTION_BITS) as f32) as i64)
}
