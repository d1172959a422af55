//! Rectangles on the canvas, and the few ways of cutting them that layouts need.

use sandcastle_engine::Vec2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    pub const fn centre(self) -> (i32, i32) {
        (self.x + self.w / 2, self.y + self.h / 2)
    }

    pub fn contains(self, point: Vec2) -> bool {
        let (x, y) = point.cell();
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// Smaller by `by` on every side; larger if `by` is negative.
    pub const fn inset(self, by: i32) -> Self {
        Self::new(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)
    }

    pub const fn moved(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.w, self.h)
    }

    /// A rectangle of this size in the middle.
    pub const fn centred(self, w: i32, h: i32) -> Self {
        Self::new(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)
    }

    /// What lies in both. Its sides are never negative.
    pub fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, right.saturating_sub(x).max(0), bottom.saturating_sub(y).max(0))
    }

    /// Takes a strip off the top and returns it.
    pub fn cut_top(&mut self, h: i32) -> Self {
        self.y += h;
        self.h -= h;
        Self::new(self.x, self.y - h, self.w, h)
    }

    pub fn cut_bottom(&mut self, h: i32) -> Self {
        self.h -= h;
        Self::new(self.x, self.bottom(), self.w, h)
    }

    pub fn cut_left(&mut self, w: i32) -> Self {
        self.x += w;
        self.w -= w;
        Self::new(self.x - w, self.y, w, self.h)
    }

    pub fn cut_right(&mut self, w: i32) -> Self {
        self.w -= w;
        Self::new(self.right(), self.y, w, self.h)
    }

    /// `count` cells in as many rows as they need, from the top, centred across.
    pub fn grid(self, count: usize, cell_w: i32, cell_h: i32, gap: i32) -> Vec<Self> {
        let count = count as i32;
        let across = ((self.w + gap) / (cell_w + gap).max(1)).min(count).max(1);
        let left = self.x + (self.w + gap - across * (cell_w + gap)) / 2;
        let first = Self::new(left, self.y, cell_w, cell_h);
        (0..count).map(|i| first.moved(i % across * (cell_w + gap), i / across * (cell_h + gap))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_wraps_and_is_centred() {
        let corners: Vec<_> = Rect::new(0, 5, 50, 99).grid(3, 20, 10, 2).iter().map(|r| (r.x, r.y)).collect();
        assert_eq!(corners, [(4, 5), (26, 5), (4, 17)]);
    }
}
