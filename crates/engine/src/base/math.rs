//! Vectors, rotations and pixel rectangles, built only from operations that give the same bits everywhere.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Range, Sub, SubAssign};

/// How many times a world steps in one simulated second.
pub const STEPS_PER_SECOND: u32 = 60;
pub(crate) const STEP_SECONDS: f32 = 1.0 / STEPS_PER_SECOND as f32;

/// A point or a direction in pixels. The origin is top left and y points down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// Toward the right.
    pub x: f32,
    /// Downward.
    pub y: f32,
}

impl Vec2 {
    /// The origin, or no motion.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// A vector from its two parts.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` lies clockwise of this on screen.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// This vector turned a quarter turn clockwise on screen.
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The same direction with length 1, or zero if there is no direction.
    #[inline]
    pub fn normalized(self) -> Self {
        let length = self.length();
        if length > 1e-12 { self / length } else { Self::ZERO }
    }

    /// This vector turned clockwise on screen, with the same bits on every platform.
    pub fn rotated(self, degrees: f32) -> Self {
        Rot::from_degrees(degrees).apply(self)
    }

    /// The direction in degrees, clockwise on screen from the x axis, with the same bits on every platform.
    pub fn angle(self) -> f32 {
        libm::atan2f(self.y, self.x).to_degrees()
    }

    /// The column and row of the cell that holds this point.
    #[inline]
    pub fn cell(self) -> (i32, i32) {
        (floor(self.x), floor(self.y))
    }

    #[inline]
    pub(crate) fn centre_of(x: i32, y: i32) -> Self {
        Self::new(x as f32 + 0.5, y as f32 + 0.5)
    }

    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

/// `f32::floor` is a library call on processors without SSE4.1, which the default target allows for.
#[inline]
pub(crate) fn floor(value: f32) -> i32 {
    // A sum of this size is whole, and its low bits are the rounded value. A cast must also test for both limits.
    const SHIFT: f32 = (3 << 22) as f32;
    if value.abs() < SHIFT / 4.0 {
        let shifted = value + SHIFT;
        return shifted.to_bits() as i32 - SHIFT.to_bits() as i32 - i32::from(shifted - SHIFT > value);
    }
    libm::floorf(value) as i32
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

/// A rotation as a unit complex number, so that stepping needs no trigonometry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rot {
    pub cos: f32,
    pub sin: f32,
}

impl Rot {
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    pub fn from_degrees(degrees: f32) -> Self {
        let (sin, cos) = libm::sincos(f64::from(degrees % 360.0).to_radians());
        Self { cos: cos as f32, sin: sin as f32 }
    }

    pub fn degrees(self) -> f32 {
        Vec2::new(self.cos, self.sin).angle()
    }

    #[inline]
    pub fn apply(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }

    #[inline]
    pub fn unapply(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x + self.sin * v.y, self.cos * v.y - self.sin * v.x)
    }
}

/// Where a body is: its centre of mass, and its rotation about that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub position: Vec2,
    pub rotation: Rot,
}

impl Pose {
    #[inline]
    pub fn to_world(self, local: Vec2) -> Vec2 {
        self.position + self.rotation.apply(local)
    }

    #[inline]
    pub fn to_local(self, world: Vec2) -> Vec2 {
        self.rotation.unapply(world - self.position)
    }
}

/// A rectangle of cells. `right` and `bottom` are the first column and row outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const EMPTY: Self = Self { left: 0, top: 0, right: 0, bottom: 0 };

    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { left: x, top: y, right: x + width, bottom: y + height }
    }

    /// Every cell that the box between two corners touches. Far corners are clamped so that sizes cannot overflow.
    pub fn covering(min: Vec2, max: Vec2) -> Self {
        let cell = |value: f32| floor(value).clamp(-(1 << 29), 1 << 29);
        Self { left: cell(min.x), top: cell(min.y), right: cell(max.x) + 1, bottom: cell(max.y) + 1 }
    }

    pub fn width(self) -> i32 {
        (self.right - self.left).max(0)
    }

    pub fn height(self) -> i32 {
        (self.bottom - self.top).max(0)
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        x >= self.left && x < self.right && y >= self.top && y < self.bottom
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn grown(self, by: i32) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    pub fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        self.rows().flat_map(move |y| self.columns().map(move |x| (x, y)))
    }
}

/// The four cells that a cell joins: pixels join side by side, never corner to corner.
pub(crate) const SIDES: [(i32, i32); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];

#[cfg(test)]
mod tests {
    #[test]
    fn floor_agrees_with_the_library_at_every_size() {
        let edges =
            (-3..32).flat_map(|power| [1.0, 1.5, 3.0].map(|factor| factor * (1_u64 << (power + 3)) as f32 / 8.0));
        let near_edges = edges.flat_map(|edge| [edge.next_down(), edge, edge.next_up()]).chain([0.0, f32::INFINITY]);
        for value in near_edges.flat_map(|size| [size, -size]).chain((0..u32::MAX).step_by(9973).map(f32::from_bits)) {
            assert_eq!(super::floor(value), libm::floorf(value) as i32, "{value}");
        }
    }
}
