//! Small arithmetic that gives the same bits on every platform.

use crate::base::math::{Rot, Vec2};

/// Unlike `f32::max`, this gives the same zero on every platform.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// `value`, cut off at `limit` either side of zero.
#[inline(always)]
pub fn within(value: f32, limit: f32) -> f32 {
    smaller(larger(value, -limit), limit)
}

/// `rotation` turned further by an angle of less than a radian, from the series for sine and cosine.
#[inline]
pub fn turned(rotation: Rot, angle: f32) -> Rot {
    let square = angle * angle;
    let cos = 1.0 - square * (0.5 - square * (1.0 / 24.0));
    let sin = angle * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0)));
    let turned = rotation.apply(Vec2::new(cos, sin));
    let unit = turned / turned.length();
    Rot { cos: unit.x, sin: unit.y }
}

pub fn angle_between(a: Rot, b: Rot) -> f32 {
    let turn = b.unapply(Vec2::new(a.cos, a.sin));
    libm::atan2f(turn.y, turn.x)
}
