//! Explosives that have been set off.

use crate::base::math::Vec2;

/// Explosives within a square of this side go off as one.
const FUSE_SQUARE: i32 = 16;
const MAX_FUSE_RADIUS: f32 = 36.0;

/// A blast that goes off in the next step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fuse {
    pub x: i32,
    pub y: i32,
    pub radius: f32,
}

impl Fuse {
    /// Blasts that are near each other add their areas.
    pub(super) fn light(fuses: &mut Vec<Self>, x: i32, y: i32, radius: f32) {
        let square = |x: i32, y: i32| (x / FUSE_SQUARE, y / FUSE_SQUARE);
        match fuses.iter_mut().rev().take(64).find(|fuse| square(fuse.x, fuse.y) == square(x, y)) {
            Some(fuse) => {
                fuse.radius = Vec2::new(fuse.radius, radius).length().min(MAX_FUSE_RADIUS).max(fuse.radius).max(radius)
            }
            None => fuses.push(Self { x, y, radius }),
        }
    }
}
