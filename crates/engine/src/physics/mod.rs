//! Rigid bodies: contacts, joints, sleep and sweeps. Units are pixels, seconds and radians.
//!
//! A body's contacts are looked for again only once it has been *stirred*: moved by a fraction of a pixel, or edited.
//! The idea of reusing contacts comes from Box2D. `docs/solver.md` describes the whole step.

mod aabb;
mod access;
mod axes;
mod batch;
mod bearing;
mod body;
mod broad;
mod collider;
mod contacts;
mod ground;
mod impact;
mod joint;
mod joint_solver;
mod lanes;
mod manifold;
mod outline;
mod record;
mod record_cache;
mod rescue;
mod sleep;
mod solver;
mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use bearing::{Bearing, Load};
pub(crate) use body::{BodyDef, Solid, Surface};
pub use body::{BodyId, Layers, Motion};
pub(crate) use ground::Ground;
pub(crate) use impact::Impact;
pub use joint::{Joint, JointId, JointKind, JointState};
pub(crate) use record::PhysicsRecord;

use xxhash_rust::xxh3::Xxh3;

use crate::base::math::Pose;
use crate::base::settings::{Settings, Simd};
use body::Bodies;
use broad::BroadPhase;
use contacts::{Contact, NarrowPhase};
use ground::GroundColliders;
use joint::Joints;
use solver::Solver;

/// Every rigid body and joint of a world.
#[derive(Clone)]
pub(crate) struct Physics {
    gravity: f32,
    may_sleep: bool,
    steps: u64,
    bodies: Bodies,
    /// For each body, the contacts that it owns, in the order of their keys.
    contacts: Vec<Vec<Contact>>,
    joints: Joints,
    awake: Vec<BodyId>,

    // What the last step did.
    moved: Vec<BodyId>,
    impacts: Vec<Impact>,

    // Caches and scratch space. Nothing that they hold changes a result.
    broad: BroadPhase,
    ground: GroundColliders,
    narrow: NarrowPhase,
    solver: Solver,
    /// The bodies whose `is_stirred` is set.
    stirred: Vec<u32>,
    /// Where each moved body was before the last step.
    start_poses: Vec<Pose>,
    found: Vec<u32>,
    flood: Vec<u32>,
}

impl Physics {
    pub fn new(settings: &Settings) -> Self {
        Self {
            gravity: settings.gravity,
            may_sleep: settings.sleep,
            steps: 0,
            bodies: Bodies::new(),
            contacts: vec![Vec::new()],
            joints: Joints::default(),
            awake: Vec::new(),
            moved: Vec::new(),
            impacts: Vec::new(),
            broad: BroadPhase::default(),
            ground: GroundColliders::new(settings),
            narrow: NarrowPhase::default(),
            solver: Solver::default(),
            stirred: Vec::new(),
            start_poses: Vec::new(),
            found: Vec::new(),
            flood: Vec::new(),
        }
    }

    /// Advances every awake body by one step.
    pub fn step(&mut self, ground: &impl Ground, simd: Simd) {
        self.drop_old_loads();
        self.find_contacts(ground);
        self.sort_awake();
        self.solve(simd);
        self.sweep_fast_bodies(ground);
        self.watch_moved_bodies();
        self.break_strained_joints();
        self.put_islands_to_sleep();
        self.steps = self.steps.wrapping_add(1);
    }

    pub fn hash_into(&self, hasher: &mut Xxh3) {
        hasher.update(&self.steps.to_le_bytes());
        self.bodies.hash_into(hasher);
        for contact in self.contacts.iter().flatten() {
            contact.hash_into(hasher);
        }
        self.joints.hash_into(hasher);
    }
}

fn hash_floats(hasher: &mut Xxh3, values: &[f32]) {
    for value in values {
        hasher.update(&value.to_le_bytes());
    }
}

fn hash_integers(hasher: &mut Xxh3, values: &[u32]) {
    for value in values {
        hasher.update(&value.to_le_bytes());
    }
}

/// Unlike `f32::max`, this gives the same zero on every platform.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// `value`, cut off at `limit` either side of zero.
#[inline(always)]
fn within(value: f32, limit: f32) -> f32 {
    smaller(larger(value, -limit), limit)
}
