//! Small arithmetic that gives the same bits on every platform.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2};
use std::hint::select_unpredictable;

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

/// From -π to π. Every awake joint asks for it in every step, so it has no branch.
#[inline]
pub fn angle_between(a: Rot, b: Rot) -> f32 {
    let turn = b.unapply(Vec2::new(a.cos, a.sin));
    let (across, up) = (turn.x.abs(), turn.y.abs());
    let (short, long) = (smaller(across, up), larger(across, up));
    // From the nearest multiple of 45° the tangent is so small that eight terms of the series leave no error in an f32.
    let is_diagonal = short > (SQRT_2 - 1.0) * long;
    let tangent = select_unpredictable(is_diagonal, (short - long) / (short + long), short / long);
    let square = tangent * tangent;
    let pair = |odd: f32| 1.0 / odd - square * (1.0 / (odd + 2.0));
    let fourth = square * square;
    let series = (pair(1.0) + fourth * pair(5.0)) + (fourth * fourth) * (pair(9.0) + fourth * pair(13.0));
    let angle = tangent * series + select_unpredictable(is_diagonal, FRAC_PI_4, 0.0);
    let angle = select_unpredictable(up > across, FRAC_PI_2 - angle, angle);
    select_unpredictable(turn.x < 0.0, PI - angle, angle).copysign(turn.y)
}

#[test]
fn the_angle_between_two_rotations_is_as_exact_as_they_are() {
    for tenths in -1799..1800 {
        let (a, b) = (Rot::from_degrees(tenths as f32 / 10.0 + 33.0), Rot::from_degrees(33.0));
        let turn = b.unapply(Vec2::new(a.cos, a.sin));
        assert!((angle_between(a, b) - libm::atan2f(turn.y, turn.x)).abs() < 5e-7, "{tenths}");
    }
}
