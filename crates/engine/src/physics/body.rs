//! Bodies, as parallel arrays behind generational handles.

use xxhash_rust::xxh3::Xxh3;

use super::aabb::Aabb;
use super::bearing::LooseMatter;
use super::collider::Collider;
use super::{JointId, hash_floats, hash_integers};
use crate::base::math::{Pose, Rot, Vec2};
use crate::shape::Hull;

/// The first body stands for the ground and the walls: it is fixed, and its frame is the world's.
pub(super) const GROUND: u32 = 0;
/// The solver's slot for everything that is not awake.
pub(super) const STILL: u32 = 0;
/// A body goes no farther from the origin than this, in pixels. Beyond it a position is too coarse to simulate.
pub(super) const MAX_COORDINATE: f32 = 2e6;

/// A handle to a body. Once the body is gone, the handle never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    pub(super) index: u32,
    generation: u32,
}

impl BodyId {
    /// The handle as a number, to keep in a game's own part of a save. It stays valid in the restored world.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// The handle that gave this number. Any other number gives a handle that is safe to use, and most likely stale.
    pub fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }

    /// A small number that no other living body has.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.index as usize
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motion {
    /// Gravity, contacts and joints.
    #[default]
    Dynamic,
    /// Nothing.
    Fixed,
    /// Only the velocity that it is given. It pushes dynamic bodies, and passes through everything else.
    Kinematic,
}

/// Which bodies collide: two do when each is a member of a layer in the other's mask. The ground ignores layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers {
    /// One bit for each layer that the body is in.
    pub member: u32,
    /// One bit for each layer that the body collides with.
    pub mask: u32,
}

impl Default for Layers {
    fn default() -> Self {
        Self { member: u32::MAX, mask: u32::MAX }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surface {
    pub friction: f32,
    pub restitution: f32,
}

impl Surface {
    /// The world's walls, which are like stone.
    pub(super) const WALL: Self = Self { friction: 0.6, restitution: 0.0 };
}

/// What follows from a body's pixels.
#[derive(Clone)]
pub(crate) struct Solid {
    pub hull: Hull,
    pub mass: f32,
    pub inertia: f32,
    pub surface: Surface,
}

pub(crate) struct BodyDef {
    pub solid: Solid,
    pub pose: Pose,
    pub velocity: Vec2,
    pub spin: f32,
    pub motion: Motion,
    pub layers: Layers,
}

/// What every step reads of an awake body and of those that it touches.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct State {
    pub pose: Pose,
    pub velocity: Vec2,
    pub spin: f32,
    pub force: Vec2,
    pub torque: f32,
    pub mass: f32,
    pub inertia: f32,
    /// From the centre of mass to the farthest corner.
    pub radius: f32,
    /// One more than its place in the list of awake bodies, or `STILL`.
    pub slot: u32,
    pub motion: Motion,
    /// Its contacts must be found again.
    pub is_stirred: bool,
    /// It lies within the ground, where contacts cannot tell which way is out.
    pub is_buried: bool,
    /// Loose matter acts on it.
    pub is_loaded: bool,
}

impl State {
    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.motion == Motion::Dynamic
    }

    #[inline]
    pub fn is_awake(&self) -> bool {
        self.slot != STILL
    }

    /// A bound on how far any point of the body is from where it was at `then`.
    #[inline]
    pub fn distance_from(&self, then: Pose) -> f32 {
        let now = self.pose;
        let turn = Vec2::new(now.rotation.cos - then.rotation.cos, now.rotation.sin - then.rotation.sin);
        (now.position - then.position).length() + turn.length() * self.radius
    }
}

/// What tells whether a body has moved enough to matter.
#[derive(Clone, Copy)]
pub(super) struct Watch {
    /// Where it was when it was last stirred.
    pub stirred_at: Pose,
    /// All that it can touch until it is stirred again.
    pub reach: Aabb,
    /// Where it has stayed for `resting_steps`.
    pub resting_at: Pose,
    pub resting_steps: u32,
    /// The radius of the collider's core. A body that moves less in a step cannot pass through anything.
    pub core_radius: f32,
    /// A body of the same island; see `sleep.rs`.
    pub island: u32,
}

/// The rest of a body.
#[derive(Clone)]
pub(super) struct Details {
    pub collider: Collider,
    pub surface: Surface,
    pub layers: Layers,
    /// In order.
    pub joints: Vec<JointId>,
    pub loose: Option<Box<LooseMatter>>,
    /// The velocity at which a buried body leaves the ground.
    pub escape: Vec2,
}

impl Details {
    pub fn list_joint(&mut self, id: JointId) {
        self.joints.insert(self.joints.partition_point(|&listed| listed < id), id);
    }
}

#[derive(Clone)]
pub(super) struct Bodies {
    pub states: Vec<State>,
    pub watches: Vec<Watch>,
    pub details: Vec<Details>,
    /// Goes up when a body is removed.
    generations: Vec<u32>,
    pub free: Vec<u32>,
}

impl Bodies {
    pub fn new() -> Self {
        let pose = Pose { position: Vec2::ZERO, rotation: Rot::IDENTITY };
        let state = State {
            pose,
            velocity: Vec2::ZERO,
            spin: 0.0,
            force: Vec2::ZERO,
            torque: 0.0,
            mass: 0.0,
            inertia: 0.0,
            radius: 0.0,
            slot: STILL,
            motion: Motion::Fixed,
            is_stirred: false,
            is_buried: false,
            is_loaded: false,
        };
        let watch = Watch {
            stirred_at: pose,
            reach: Aabb::EMPTY,
            resting_at: pose,
            resting_steps: 0,
            core_radius: 0.0,
            island: GROUND,
        };
        let details = Details {
            collider: Collider::new(Hull { outlines: Vec::new(), pieces: Vec::new() }),
            surface: Surface::WALL,
            layers: Layers::default(),
            joints: Vec::new(),
            loose: None,
            escape: Vec2::ZERO,
        };
        Self {
            states: vec![state],
            watches: vec![watch],
            details: vec![details],
            generations: vec![0],
            free: Vec::new(),
        }
    }

    /// Makes room for a body. Until it is filled in, it is as empty and still as the ground's stand-in.
    pub fn allocate(&mut self) -> BodyId {
        let index = self.free.pop().unwrap_or_else(|| {
            self.states.push(self.states[GROUND as usize]);
            self.watches.push(self.watches[GROUND as usize]);
            self.details.push(self.details[GROUND as usize].clone());
            self.generations.push(0);
            self.states.len() as u32 - 1
        });
        self.id(index)
    }

    /// Makes an empty place for each of these generations, the first of which is the ground's.
    pub fn reserve(&mut self, generations: Vec<u32>) {
        self.states.resize(generations.len(), self.states[GROUND as usize]);
        self.watches.resize(generations.len(), self.watches[GROUND as usize]);
        self.details.resize(generations.len(), self.details[GROUND as usize].clone());
        self.generations = generations;
    }

    pub fn release(&mut self, id: BodyId) {
        let index = id.index();
        self.states[index] = self.states[GROUND as usize];
        self.watches[index] = self.watches[GROUND as usize];
        self.details[index] = self.details[GROUND as usize].clone();
        self.generations[index] = self.generations[index].wrapping_add(1);
        self.free.push(id.index);
    }

    pub fn set_solid(&mut self, id: BodyId, solid: Solid) {
        let collider = Collider::new(solid.hull);
        let state = &mut self.states[id.index()];
        (state.mass, state.inertia, state.radius) = (solid.mass, solid.inertia, collider.radius);
        self.watches[id.index()].core_radius = collider.core_radius;
        let details = &mut self.details[id.index()];
        (details.collider, details.surface) = (collider, solid.surface);
    }

    #[inline]
    pub fn id(&self, index: u32) -> BodyId {
        BodyId { index, generation: self.generations[index as usize] }
    }

    pub fn ids(&self) -> impl Iterator<Item = BodyId> {
        (0..self.states.len() as u32).map(|index| self.id(index)).filter(|&id| self.contains(id))
    }

    pub fn contains(&self, id: BodyId) -> bool {
        // A handle from another world may name a free place, which has no pieces.
        self.generations.get(id.index()) == Some(&id.generation) && !self.details[id.index()].collider.pieces.is_empty()
    }

    pub fn hash_into(&self, hasher: &mut Xxh3) {
        hash_integers(hasher, &self.generations);
        hash_integers(hasher, &self.free);
        for ((state, watch), details) in self.states.iter().zip(&self.watches).zip(&self.details) {
            for Pose { position, rotation } in [state.pose, watch.stirred_at, watch.resting_at] {
                hash_floats(hasher, &[position.x, position.y, rotation.cos, rotation.sin]);
            }
            let (velocity, force, surface) = (state.velocity, state.force, details.surface);
            hash_floats(hasher, &[velocity.x, velocity.y, state.spin, force.x, force.y, state.torque]);
            hash_floats(hasher, &[state.mass, state.inertia, surface.friction, surface.restitution]);
            hasher.update(&[
                state.motion as u8,
                state.is_awake().into(),
                state.is_stirred.into(),
                state.is_buried.into(),
            ]);
            hash_integers(hasher, &[watch.resting_steps, details.layers.member, details.layers.mask]);
            if let Some(loose) = &details.loose {
                loose.hash_into(hasher);
            }
        }
    }
}
