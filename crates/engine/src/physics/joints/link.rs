//! What a joint carries from one step to the next.

use xxhash_rust::xxh3::Xxh3;

use crate::base::math::{Pose, Vec2};
use crate::physics::numbers::{angle_between, hash_floats};

#[derive(Clone, Copy)]
pub struct Linkage {
    /// In each body's frame.
    pub anchors: [Vec2; 2],
    /// The angle between the bodies' frames when they were joined.
    pub rest_angle: f32,
    /// How far they have turned since, whole turns included.
    pub angle: f32,
    pub length: f32,
    pub impulses: Impulses,
}

/// Of one substep.
#[derive(Clone, Copy, Default)]
pub struct Impulses {
    pub pin: Vec2,
    pub tension: f32,
    /// Of a weld, or of a hinge's motor.
    pub twist: f32,
    /// Against the lower limit and the upper one.
    pub stops: [f32; 2],
}

impl Linkage {
    pub fn new(poses: [Pose; 2], anchors: [Vec2; 2]) -> Self {
        Self {
            anchors: [0, 1].map(|end| poses[end].to_local(anchors[end])),
            rest_angle: angle_between(poses[0].rotation, poses[1].rotation),
            angle: 0.0,
            length: (anchors[0] - anchors[1]).length(),
            impulses: Impulses::default(),
        }
    }

    pub fn move_end(&mut self, end: usize, old: Pose, new: Pose) {
        self.anchors[end] = new.to_local(old.to_world(self.anchors[end]));
        let turn = angle_between(new.rotation, old.rotation);
        self.rest_angle += if end == 0 { turn } else { -turn };
        self.forget_impulses();
    }

    pub fn forget_impulses(&mut self) {
        self.impulses = Impulses::default();
    }

    pub fn hash_into(&self, hasher: &mut Xxh3) {
        let ([a, b], Impulses { pin, tension, twist, stops }) = (self.anchors, self.impulses);
        hash_floats(hasher, &[a.x, a.y, b.x, b.y, self.rest_angle, self.angle, self.length]);
        hash_floats(hasher, &[pin.x, pin.y, tension, twist, stops[0], stops[1]]);
    }
}
