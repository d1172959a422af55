//! What the tests of two shapes take and give.

use crate::base::math::{Rot, Vec2};
use crate::physics::aabb::Aabb;
use crate::physics::bodies::BodyState;
use crate::physics::collision::graph::{MARGIN, travel_and_swing};
use crate::physics::numbers::{larger, smaller};

/// Pieces that move less than this in a step, in pixels, are tested where they are.
pub const LEAST_SWEEP: f32 = 0.25;

/// Two points that must not pass each other.
#[derive(Clone, Copy, Debug)]
pub struct Manifold {
    /// From the first shape toward the second.
    pub normal: Vec2,
    /// The point on the first shape and the point on the second, each from its own body's centre.
    pub points: [Vec2; 2],
}

impl Manifold {
    #[inline]
    pub fn turned(self, rotation: Rot) -> Self {
        Self { normal: rotation.apply(self.normal), points: self.points.map(|point| rotation.apply(point)) }
    }
}

/// How two bodies move in the coming step.
#[derive(Clone, Copy)]
pub struct Approach {
    /// Where the second's centre is and how far it moves, as seen from the first.
    pub offset: Vec2,
    pub travel: Vec2,
    /// How much nearer spinning may bring them.
    pub swing: f32,
}

impl Approach {
    #[inline]
    pub fn between(own: &BodyState, other: &BodyState) -> Self {
        let ((own_travel, own_swing), (other_travel, other_swing)) = (travel_and_swing(own), travel_and_swing(other));
        let offset = other.pose.position - own.pose.position;
        Self { offset, travel: other_travel - own_travel, swing: own_swing + other_swing }
    }

    /// The widest gap that counts as touching.
    #[inline]
    pub fn margin(self) -> f32 {
        MARGIN + self.swing
    }

    #[inline]
    pub fn reversed(self) -> Self {
        Self { offset: -self.offset, travel: -self.travel, ..self }
    }

    #[inline]
    pub fn in_frame(self, rotation: Rot) -> Self {
        Self { offset: rotation.unapply(self.offset), travel: rotation.unapply(self.travel), ..self }
    }

    /// Whether circles round the two centres, with this sum of radii, come within the margin. Spin does not move those.
    #[inline]
    pub fn may_meet(self, radii: f32) -> bool {
        let Self { offset, travel, .. } = self;
        let time = smaller(larger(-offset.dot(travel) / (travel.dot(travel) + 1e-12), 0.0), 1.0);
        let (nearest, range) = (offset + travel * time, radii + MARGIN);
        nearest.dot(nearest) <= range * range
    }

    /// The room in which a shape of the first with these bounds may meet the second, from the second's centre.
    #[inline]
    pub fn near(self, bounds: Aabb) -> Aabb {
        bounds.swept(-self.travel).grown(self.margin()).shifted(-self.offset)
    }
}
