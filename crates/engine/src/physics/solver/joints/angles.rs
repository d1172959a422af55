//! Trigonometry in lanes.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2, TAU};

use crate::physics::parallel::lanes::FloatLanes;

/// The series for the cosine and sine of an angle of at most a radian.
#[inline(always)]
pub fn rotation<L: FloatLanes>(lanes: L, angle: L::Wide) -> [L::Wide; 2] {
    let angle = lanes.within(angle, lanes.splat(1.0));
    let (square, one) = (angle * angle, lanes.splat(1.0));
    let cos = lanes.splat(1.0 / 24.0) - square * lanes.splat(1.0 / 720.0);
    let sin = lanes.splat(1.0 / 6.0) - square * lanes.splat(1.0 / 120.0);
    [one - square * (lanes.splat(0.5) - square * cos), angle * (one - square * sin)]
}

/// Of a direction, from -π to π.
#[inline(always)]
pub fn angle_of<L: FloatLanes>(lanes: L, x: L::Wide, y: L::Wide) -> L::Wide {
    let (zero, across, up) = (lanes.splat(0.0), lanes.larger(x, -x), lanes.larger(y, -y));
    let (short, long) = (lanes.smaller(across, up), lanes.larger(across, up));
    // From the nearest multiple of 45° the tangent is so small that eight terms of the series leave no error in an f32.
    let halfway = long * lanes.splat(SQRT_2 - 1.0);
    let tangent =
        lanes.if_above(short, halfway, short - long, short) / lanes.if_above(short, halfway, short + long, long);
    // A square that small would make denormal numbers, on which processors are slow.
    let (square, mut series) = (lanes.larger(tangent * tangent, lanes.splat(1e-12)), zero);
    for odd in [15.0, 13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0] {
        series = lanes.splat(1.0 / odd) - square * series;
    }
    let angle = tangent * series + lanes.if_above(short, halfway, lanes.splat(FRAC_PI_4), zero);
    let angle = lanes.if_above(up, across, lanes.splat(FRAC_PI_2) - angle, angle);
    let angle = lanes.if_above(zero, x, lanes.splat(PI) - angle, angle);
    lanes.if_above(zero, y, -angle, angle)
}

/// From -π to π.
#[inline(always)]
pub fn without_whole_turns<L: FloatLanes>(lanes: L, angle: L::Wide) -> L::Wide {
    // A sum with this has no bits left for a fraction.
    let whole = lanes.splat(1.5 * (1 << 23) as f32);
    angle - lanes.splat(TAU) * (angle * lanes.splat(1.0 / TAU) + whole - whole)
}

#[test]
fn an_angle_is_found_again_from_its_direction_and_after_whole_turns() {
    use crate::physics::parallel::lanes::ScalarLanes as L;
    for angle in (-3141..=3141).map(|thousandths| thousandths as f32 / 1000.0) {
        assert!((angle_of(L, L.splat(libm::cosf(angle)), L.splat(libm::sinf(angle))).0[0] - angle).abs() < 5e-7);
        assert!((without_whole_turns(L, L.splat(angle - 3.0 * TAU)).0[0] - angle).abs() < 4e-6);
    }
}
