//! Where two pieces touch.

use serde::{Deserialize, Serialize};

use crate::base::math::{Pose, Vec2};
use crate::physics::bodies::{GROUND, Surface};
use crate::physics::numbers::{larger, smaller};

/// A new contact takes over an old one's impulses if the cosine of the angle between their normals is above this.
const SAME_NORMAL: f32 = 0.9;

/// Where a piece of its owner touches a piece of another body, or a segment of the ground.
///
/// The numbers are in rows of four, which the solver loads whole. A save's cache holds them as they are.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Contact {
    pub other: u32,
    /// The owner's piece, and the other's piece or segment.
    pub pieces: [u32; 2],
    /// The normal from the owner toward the other in the world's frame, the friction and the restitution.
    pub plane: [f32; 4],
    /// For each of two points, its place in the owner's frame and its place in the other's.
    pub anchors: [[f32; 4]; 2],
    /// Of the last substep: along the normal at each point, and along the tangent. Last comes no impulse, but
    /// the sum of the two surface speeds.
    pub impulses: [f32; 4],
}

impl Contact {
    /// Fills the lanes that have nothing to solve.
    pub const NONE: Self =
        Self { other: GROUND, pieces: [0; 2], plane: [0.0; 4], anchors: [[0.0; 4]; 2], impulses: [0.0; 4] };

    #[inline]
    pub fn new(
        other: u32,
        pieces: [u32; 2],
        normal: Vec2,
        anchors: [[f32; 4]; 2],
        surfaces: [Surface; 2],
        belts: f32,
    ) -> Self {
        let friction = (surfaces[0].friction * surfaces[1].friction).sqrt();
        let restitution = larger(surfaces[0].restitution, surfaces[1].restitution);
        let plane = [normal.x, normal.y, friction, restitution];
        Self { other, pieces, plane, anchors, impulses: [0.0, 0.0, 0.0, belts] }
    }

    #[inline]
    pub fn normal(&self) -> Vec2 {
        Vec2::new(self.plane[0], self.plane[1])
    }

    #[inline]
    pub fn own_anchor(&self, point: usize) -> Vec2 {
        Vec2::new(self.anchors[point][0], self.anchors[point][1])
    }

    #[inline]
    pub fn other_anchor(&self, point: usize) -> Vec2 {
        Vec2::new(self.anchors[point][2], self.anchors[point][3])
    }

    /// At the nearer of its points, with its owner and the other at these poses.
    #[inline]
    pub fn gap(&self, [own, other]: [Pose; 2]) -> f32 {
        let between = other.position - own.position;
        let gap = |point: usize| {
            self.normal().dot(
                between + other.rotation.apply(self.other_anchor(point)) - own.rotation.apply(self.own_anchor(point)),
            )
        };
        smaller(gap(0), gap(1))
    }

    /// Whether a running surface rubs on the other.
    #[inline]
    pub fn is_driven(&self) -> bool {
        self.impulses[3] != 0.0 && self.impulses[2] != 0.0
    }

    /// An owner's contacts are in the order of this.
    #[inline]
    fn key(&self) -> u128 {
        u128::from(self.other) << 64 | u128::from(self.pieces[0]) << 32 | u128::from(self.pieces[1])
    }

    /// Starts from the impulses of the same pieces' last contact: each old point hands its own to the nearer new one.
    #[inline]
    pub fn inherit(mut self, old: &[Contact]) -> Self {
        let Ok(found) = old.binary_search_by_key(&self.key(), Self::key) else { return self };
        let old = &old[found];
        if old.normal().dot(self.normal()) > SAME_NORMAL {
            for point in 0..2 {
                let [same, opposite] = [point, 1 - point].map(|new| self.own_anchor(new) - old.own_anchor(point));
                let heir = if same.dot(same) <= opposite.dot(opposite) { point } else { 1 - point };
                self.impulses[heir] += old.impulses[point];
            }
            self.impulses[2] = old.impulses[2];
        }
        self
    }
}

/// Those of an owner's contacts that are with one other body.
#[inline]
pub fn contacts_with(contacts: &[Contact], other: u32) -> &[Contact] {
    let rest = &contacts[contacts.partition_point(|contact| contact.other < other)..];
    &rest[..rest.iter().take_while(|contact| contact.other == other).count()]
}

/// A circle rolls from piece to piece without a jolt, because the contacts that it has left hand their impulses to the
/// ones that face the same way.
pub fn hand_on_impulses(old: &[Contact], new: &mut [Contact]) {
    for left in old {
        if new.iter().all(|contact| contact.pieces != left.pieces) {
            let likeness = |contact: &Contact| contact.normal().dot(left.normal());
            let heir = new
                .iter_mut()
                .filter(|new| likeness(new) > SAME_NORMAL)
                .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            heir.into_iter().for_each(|heir| (0..3).for_each(|part| heir.impulses[part] += left.impulses[part]));
        }
    }
}
