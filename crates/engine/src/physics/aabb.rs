//! Upright bounding boxes.

use super::numbers::{larger, smaller};
use crate::base::math::{Rect, Rot, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl Aabb {
    /// Overlaps nothing, and grows to be the first point that is put in it.
    pub const EMPTY: Self = Self { min: Vec2::new(f32::MAX, f32::MAX), max: Vec2::new(f32::MIN, f32::MIN) };

    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    pub fn of_cells(rect: Rect) -> Self {
        Self {
            min: Vec2::new(rect.left as f32, rect.top as f32),
            max: Vec2::new(rect.right as f32, rect.bottom as f32),
        }
    }

    pub fn cells(self) -> Rect {
        Rect::covering(self.min, self.max)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Vec2::new(smaller(self.min.x, other.min.x), smaller(self.min.y, other.min.y)),
            max: Vec2::new(larger(self.max.x, other.max.x), larger(self.max.y, other.max.y)),
        }
    }

    #[inline]
    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - Vec2::new(by, by), max: self.max + Vec2::new(by, by) }
    }

    #[inline]
    pub fn shifted(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The box round this one once it is turned about the origin.
    #[inline]
    pub fn turned(self, rotation: Rot) -> Self {
        let (middle, half) = (rotation.apply((self.min + self.max) * 0.5), (self.max - self.min) * 0.5);
        let (cos, sin) = (rotation.cos.abs(), rotation.sin.abs());
        let half = Vec2::new(cos * half.x + sin * half.y, sin * half.x + cos * half.y);
        Self { min: middle - half, max: middle + half }
    }

    /// The room that this box passes through on its way along `travel`.
    #[inline]
    pub fn swept(self, travel: Vec2) -> Self {
        self.union(self.shifted(travel))
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (other.max.x <= self.max.x)
            & (self.min.y <= other.min.y)
            & (other.max.y <= self.max.y)
    }
}
