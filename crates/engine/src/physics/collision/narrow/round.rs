//! Where a circle touches a convex piece or another circle, or will touch it within the step.

use super::manifold::{Approach, LEAST_SWEEP, Manifold};
use crate::base::math::Vec2;
use crate::physics::collider::Vertex;
use crate::physics::numbers::{larger, smaller};
use crate::shape::Circle;

/// Each round closes most of the gap that is left to a corner or a curve, and all of it to a face.
const ADVANCES: u32 = 6;

/// A circle that would pass no deeper over a corner than this, in pixels, passes over it as over a face. So a wheel that
/// has sunk a little into one box rolls on to the next without a jolt.
const GRAZE: f32 = 0.15;
/// In pixels per step. Anything slower has no clear heading, and no jolt to speak of.
const SLOWEST_GRAZE: f32 = 0.1;

/// The place on a shape's outline that is nearest to a point.
#[derive(Clone, Copy)]
struct Nearest {
    point: Vec2,
    /// Outward.
    normal: Vec2,
    /// Negative inside.
    distance: f32,
    /// False at a seam, where the next piece is nearer or as near.
    can_press: bool,
    is_corner: bool,
}

fn nearest_on_piece(corners: &[Vertex], point: Vec2) -> Nearest {
    let height = |face: &Vertex| face.normal.dot(point - face.point);
    let highest = |outer_only: bool| {
        let faces = (0..corners.len()).filter(|&face| !(outer_only && corners[face].is_seam));
        faces.reduce(|best, face| if height(&corners[face]) > height(&corners[best]) { face } else { best })
    };
    let mut face = highest(false).unwrap_or(0);
    let is_inside = height(&corners[face]) < 0.0;
    if is_inside {
        face = highest(true).unwrap_or(face);
    }
    let (from, to) = (&corners[face], &corners[(face + 1) % corners.len()]);
    let past = [(from, to), (to, from)]
        .into_iter()
        .find(|(end, other)| (point - end.point).dot(other.point - end.point) < 0.0);
    match past {
        Some((end, _)) if !is_inside => {
            let normal = (point - end.point).normalized();
            Nearest {
                point: end.point,
                normal,
                distance: (point - end.point).length(),
                can_press: end.can_press(normal),
                is_corner: true,
            }
        }
        _ => {
            let (normal, distance) = (from.normal, height(from));
            Nearest { point: point - normal * distance, normal, distance, can_press: !from.is_seam, is_corner: false }
        }
    }
}

/// Negative inside.
pub fn distance_to_piece(corners: &[Vertex], point: Vec2) -> f32 {
    nearest_on_piece(corners, point).distance
}

fn nearest_on_circle(Circle { centre, radius }: Circle, point: Vec2) -> Nearest {
    let apart = (point - centre).length();
    let normal = if apart > 1e-6 { (point - centre) / apart } else { Vec2::new(0.0, -1.0) };
    Nearest { point: centre + normal * radius, normal, distance: apart - radius, can_press: true, is_corner: false }
}

/// The circle is the first of the two. It is moved up to the other until they touch, so one that just misses flies on.
#[inline]
fn collide(circle: Circle, approach: Approach, nearest: impl Fn(Vec2) -> Nearest) -> Option<Manifold> {
    let start = circle.centre - approach.offset;
    let now = nearest(start);
    let (mut found, mut time) = (now, 0.0);
    for _ in 0..ADVANCES {
        let (gap, closing) = (found.distance - circle.radius, found.normal.dot(approach.travel));
        if gap <= LEAST_SWEEP + approach.swing {
            break;
        }
        if closing <= 0.0 || time >= 1.0 {
            found = if closing > 0.0 { found } else { now };
            break;
        }
        time = smaller(time + gap / closing, 1.0);
        found = nearest(start - approach.travel * time);
    }
    if !found.can_press {
        found = now;
    }
    if found.is_corner && found.normal.dot(approach.travel) > 0.0 && approach.travel.length() > SLOWEST_GRAZE {
        let aside = approach.travel.normalized().perp();
        let clearance = aside.dot(start - found.point);
        if clearance.abs() > circle.radius - GRAZE {
            found.normal = aside * clearance.signum();
        }
    }
    let touches = found.can_press && larger(found.distance - circle.radius, 0.0) <= approach.margin();
    touches.then_some(Manifold {
        normal: -found.normal,
        points: [circle.centre - found.normal * circle.radius, found.point],
    })
}

pub fn circle_and_piece(circle: Circle, corners: &[Vertex], approach: Approach) -> Option<Manifold> {
    collide(circle, approach, |point| nearest_on_piece(corners, point))
}

pub fn piece_and_circle(corners: &[Vertex], circle: Circle, approach: Approach) -> Option<Manifold> {
    let Manifold { normal, points: [on_circle, on_piece] } = circle_and_piece(circle, corners, approach.reversed())?;
    Some(Manifold { normal: -normal, points: [on_piece, on_circle] })
}

pub fn two_circles(first: Circle, second: Circle, approach: Approach) -> Option<Manifold> {
    collide(first, approach, |point| nearest_on_circle(second, point))
}
