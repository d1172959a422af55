//! Simplifying traced outlines.

/// A traced loop in half pixels, with each one-pixel stair cut through its middle. Slopes and curves become
/// smooth, and a rectangle stays one.
pub(super) fn smooth_stairs(corners: &[[i32; 2]]) -> Vec<[i32; 2]> {
    let count = corners.len();
    let at = |index: usize| corners[index % count];
    let is_stair = |edge: usize| {
        let [before, from, to, after] = [at(edge + count - 1), at(edge), at(edge + 1), at(edge + 2)];
        let length = (to[0] - from[0]).abs() + (to[1] - from[1]).abs();
        length == 1 && (turn(before, from, to) > 0) != (turn(from, to, after) > 0)
    };
    let mut points = Vec::with_capacity(count);
    for edge in 0..count {
        let (from, to) = (at(edge), at(edge + 1));
        if is_stair(edge) {
            points.push([from[0] + to[0], from[1] + to[1]]);
        } else if !is_stair(edge + count - 1) {
            points.push([2 * from[0], 2 * from[1]]);
        }
    }
    points
}

/// Ramer-Douglas-Peucker: drops the points that lie within `tolerance` of what remains. Both ends are kept.
pub(crate) fn simplify_chain(points: &[[i32; 2]], tolerance: f32) -> Vec<[i32; 2]> {
    let mut kept: Vec<[i32; 2]> = points.first().copied().into_iter().collect();
    let mut stretches = if points.len() > 1 { vec![(0, points.len() - 1)] } else { Vec::new() };
    while let Some((first, last)) = stretches.pop() {
        let distances = (first + 1..last).map(|i| (distance_squared(points[i], points[first], points[last]), i));
        match distances.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((distance, farthest)) if distance > f64::from(tolerance * tolerance) => {
                stretches.extend([(farthest, last), (first, farthest)]);
            }
            _ => kept.push(points[last]),
        }
    }
    kept
}

/// Simplifies a closed loop, starting from an extreme point, which is sure to be a real corner.
pub(super) fn simplify_loop(points: &[[i32; 2]], tolerance: f32) -> Vec<[i32; 2]> {
    let start = (0..points.len()).min_by_key(|&i| (points[i][0] + points[i][1], points[i][0])).unwrap_or(0);
    let chain: Vec<[i32; 2]> = points.iter().cycle().skip(start).take(points.len() + 1).copied().collect();
    let mut kept = simplify_chain(&chain, tolerance);
    kept.pop();
    kept
}

/// Twice the area of a triangle, positive when it runs clockwise on screen.
pub(super) fn turn(a: [i32; 2], b: [i32; 2], c: [i32; 2]) -> i64 {
    i64::from(b[0] - a[0]) * i64::from(c[1] - a[1]) - i64::from(b[1] - a[1]) * i64::from(c[0] - a[0])
}

/// Twice the area of a loop, negative for a hole.
pub(super) fn double_area(points: &[[i32; 2]]) -> i64 {
    points.windows(2).map(|edge| turn(points[0], edge[0], edge[1])).sum()
}

/// From a point to the segment between two others.
pub(super) fn distance_squared(point: [i32; 2], from: [i32; 2], to: [i32; 2]) -> f64 {
    let dot = |origin: [i32; 2], a: [i32; 2], b: [i32; 2]| {
        f64::from(a[0] - origin[0]) * f64::from(b[0] - origin[0])
            + f64::from(a[1] - origin[1]) * f64::from(b[1] - origin[1])
    };
    if dot(from, to, point) <= 0.0 {
        dot(from, point, point)
    } else if dot(to, from, point) <= 0.0 {
        dot(to, point, point)
    } else {
        let across = turn(from, to, point) as f64;
        across * across / dot(from, to, to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shape::mask::Mask;
    use crate::shape::tracer::trace;

    #[test]
    fn a_frame_has_a_clockwise_outline_and_an_anticlockwise_hole() {
        let loops = trace(&Mask::of(5, 4, |x, y| x == 0 || x == 4 || y == 0 || y == 3));
        assert_eq!(loops[0], [[5, 0], [5, 4], [0, 4], [0, 0]]);
        assert_eq!(loops.iter().map(|corners| double_area(corners) / 2).collect::<Vec<_>>(), [20, -6]);
    }

    #[test]
    fn pixels_that_meet_at_a_corner_are_traced_apart() {
        assert_eq!(trace(&Mask::of(2, 2, |x, y| x == y)).len(), 2);
    }

    #[test]
    fn a_staircase_becomes_one_slope() {
        let stairs = &trace(&Mask::of(20, 20, |x, y| x <= y))[0];
        assert!(simplify_loop(&smooth_stairs(stairs), 1.0).len() <= 5);
    }
}
