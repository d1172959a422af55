//! Where two convex pieces touch, or will touch within the step: separating axes, then clipping.
//!
//! A stretch of ground is a piece with two corners, whose back is a seam.

use super::axes::{Axis, Facing, choose_axis};
use crate::base::math::Vec2;
use crate::physics::collider::Vertex;
use crate::physics::numbers::{larger, smaller};

/// Faces that share less length than this, in pixels, do not touch: a box slides over a row of boxes without tripping.
const LEAST_SHARED_LENGTH: f32 = 0.1;
/// When the best face is a seam, an outer face stands in for it unless it is this many pixels deeper. A deeper one is
/// on the far side of the body, and would pull the other through.
const STAND_IN_DEPTH: f32 = 1.0;
/// Pieces that move less than this in a step, in pixels, are tested where they are.
pub const LEAST_SWEEP: f32 = 0.25;

/// Two pairs of points that must not pass each other.
#[derive(Clone, Copy, Debug)]
pub struct Manifold {
    /// From the first piece toward the second.
    pub normal: Vec2,
    /// For each pair, the point on the first piece and the point on the second, each from its own piece's origin.
    pub points: [[Vec2; 2]; 2],
}

/// How two pieces move in the coming step.
#[derive(Clone, Copy)]
pub struct Approach {
    /// Where the second's origin is and how far it moves, as seen from the first.
    pub offset: Vec2,
    pub travel: Vec2,
    /// How much nearer spinning may bring them.
    pub swing: f32,
    /// The widest gap that counts as touching.
    pub margin: f32,
}

pub fn collide(a: &[Vertex], b: &[Vertex], approach: Approach, b_is_ground: bool) -> Option<Manifold> {
    let widest_at = |shift: Vec2| {
        let [side_a, side_b] = Facing::both(a, b, shift);
        let gaps = [side_a.widest_gap(approach.margin)?, side_b.widest_gap(approach.margin)?];
        Some((larger(gaps[0].width, gaps[1].width), gaps))
    };
    let now = widest_at(approach.offset);
    let is_touching = now.is_some_and(|(widest, _)| widest <= LEAST_SWEEP + approach.swing);
    let time = if is_touching { 0.0 } else { time_of_impact(a, b, approach) };
    let shift = approach.offset + approach.travel * time;
    let (widest, gaps) = if time > 0.0 { widest_at(shift) } else { now }?;

    let sides = Facing::both(a, b, shift);
    let (better, axis) = choose_axis(sides, gaps)?;
    let (points, gap) = clip(sides[better], axis)?;
    // Bodies that are deep in each other must part somehow. One that is deep in the ground is rescued instead.
    let is_tangled = !b_is_ground && widest < -STAND_IN_DEPTH;
    if gap > approach.margin || (gap < smaller(widest, 0.0) - STAND_IN_DEPTH && !is_tangled) {
        return None;
    }
    let normal = sides[better].faces[axis.gap.face].normal;
    let [[face_0, corner_0], [face_1, corner_1]] = points;
    Some(if better == 0 {
        Manifold { normal, points }
    } else {
        Manifold { normal: -normal, points: [[corner_1, face_1], [corner_0, face_0]] }
    })
}

/// The share of the step after which the last gap between the pieces closes; 0 if one of them never does.
#[inline]
fn time_of_impact(a: &[Vertex], b: &[Vertex], approach: Approach) -> f32 {
    if approach.travel.dot(approach.travel) < LEAST_SWEEP * LEAST_SWEEP {
        return 0.0;
    }
    let (mut time, mut stays_open) = (0.0, false);
    for (side, travel) in Facing::both(a, b, approach.offset).into_iter().zip([approach.travel, -approach.travel]) {
        side.for_each_gap(|gap| {
            if gap.width > LEAST_SWEEP + approach.swing {
                let closing = -side.faces[gap.face].normal.dot(travel);
                stays_open |= closing <= 0.0;
                time = larger(time, gap.width / closing);
            }
        });
    }
    if stays_open { 0.0 } else { smaller(time, 1.0) }
}

/// Cuts the side of `corners` that faces the axis down to the face's length. Gives its ends, each after the point of
/// the face opposite it, and the smaller gap.
#[inline]
fn clip(Facing { faces, corners, shift }: Facing<'_>, axis: Axis) -> Option<([[Vec2; 2]; 2], f32)> {
    let after = |index: usize, count: usize| if index + 1 == count { 0 } else { index + 1 };
    let Vertex { point: origin, normal, .. } = faces[axis.gap.face];
    let tangent = normal.perp();
    let length = tangent.dot(faces[after(axis.gap.face, faces.len())].point - origin);

    let before = axis.corner.checked_sub(1).unwrap_or(corners.len() - 1);
    let side =
        if corners[before].normal.dot(normal) < corners[axis.corner].normal.dot(normal) { before } else { axis.corner };
    // The side runs against the face's direction.
    let (low, high) = (corners[after(side, corners.len())].point, corners[side].point);
    let (start, end) = (tangent.dot(low + shift - origin), tangent.dot(high + shift - origin));
    if end < LEAST_SHARED_LENGTH || start > length - LEAST_SHARED_LENGTH {
        return None;
    }
    let slope = (high - low) / larger(end - start, 1e-6);
    let (first, last) = (larger(start, 0.0), smaller(end, length));
    let (near, far) = (low + slope * (first - start), high + slope * (last - end));
    let gap = smaller(normal.dot(near), normal.dot(far)) + normal.dot(shift - origin);
    Some(([[origin + tangent * first, near], [origin + tangent * last, far]], gap))
}
