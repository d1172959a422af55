//! A caller's pixels, addressed by the world's coordinates.

use std::ops::Range;

use super::colour::{Colour, blend};
use super::view::View;
use crate::base::math::{Rect, Vec2};

/// No world reaches this far, and a view's edges stay clear of overflow.
const FARTHEST: i32 = 1 << 28;

pub(super) struct Frame<'a> {
    pixels: &'a mut [Colour],
    bounds: Rect,
}

/// The world's cells in a view. `None` if there can be nothing to see.
pub(super) fn bounds_of(view: View) -> Option<Rect> {
    let side = |pixels: u32| pixels.min(FARTHEST as u32) as i32;
    let is_near = view.x.unsigned_abs().max(view.y.unsigned_abs()).max(view.width) <= FARTHEST as u32;
    is_near.then(|| Rect::new(view.x, view.y, side(view.width), side(view.height))).filter(|bounds| !bounds.is_empty())
}

impl<'a> Frame<'a> {
    pub fn new(bytes: &'a mut [u8], view: View) -> Option<Self> {
        let pixels = bytes.as_chunks_mut().0;
        let rows = pixels.len().checked_div(view.width as usize)?.min(view.height as usize);
        Some(Self { pixels, bounds: bounds_of(View { height: rows as u32, ..view })? })
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The pixels must lie in the frame.
    #[inline]
    pub fn span(&mut self, y: i32, columns: Range<i32>) -> &mut [Colour] {
        let row = (y - self.bounds.top) as usize * self.bounds.width() as usize;
        &mut self.pixels[row + (columns.start - self.bounds.left) as usize..][..columns.len()]
    }

    #[inline]
    pub fn plot(&mut self, x: i32, y: i32, colour: Colour) {
        if self.bounds.contains(x, y) {
            let pixel = &mut self.span(y, x..x + 1)[0];
            *pixel = blend(*pixel, colour);
        }
    }

    /// `colour` is asked for each pixel by how far along the line it is. The cost follows the frame's size,
    /// however long the line.
    pub fn line(&mut self, from: Vec2, to: Vec2, colour: impl Fn(i32) -> Colour) {
        let change = to - from;
        let is_wide = change.x.abs() >= change.y.abs();
        let along = |point: Vec2| if is_wide { point } else { Vec2::new(point.y, point.x) };
        let (from, to, change) = (along(from), along(to), along(change));
        let slope = if change.x == 0.0 { 0.0 } else { change.y / change.x };
        let visible = if is_wide { self.bounds.columns() } else { self.bounds.rows() };
        let (start, end) = (from.cell().0, to.cell().0);
        for main in start.min(end).max(visible.start)..=start.max(end).min(visible.end - 1) {
            let cross = crate::base::math::floor(from.y + (main as f32 + 0.5 - from.x) * slope);
            let (x, y) = if is_wide { (main, cross) } else { (cross, main) };
            self.plot(x, y, colour(main.wrapping_sub(start).wrapping_abs()));
        }
    }
}
