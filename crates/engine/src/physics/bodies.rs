//! BodySet, as parallel arrays behind generational handles, and the list of those that are awake.

use serde::{Deserialize, Serialize};

use super::checks::{
    MAX_SAVED_NUMBER, checked_pose, code_of, decoded, generations, pose_record, require, require_bounded,
};
use super::collider::Collider;
use super::constants::MAX_BODY_SPEED;
use super::handles::BodyId;
use super::options::{BodyOptions, OptionSet};
use crate::base::error::Error;
use crate::base::math::{Pose, Rot, STEP_SECONDS, Vec2};
use crate::shape::Hull;

/// The first body stands for the ground and the walls: it is fixed, and its frame is the world's.
pub const GROUND: u32 = 0;
/// The solver's slot for everything that is not awake.
pub const STILL: u32 = 0;
/// While it is solved, a body that must not turn has this much inertia for each unit of mass. The joints' solver needs a
/// finite one.
const LOCKED_INERTIA: f32 = 1e10;
/// A saved motion is its place in this list, which only ever grows at the end.
const MOTIONS: [Motion; 3] = [Motion::Dynamic, Motion::Fixed, Motion::Kinematic];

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
    pub const WALL: Self = Self { friction: 0.6, restitution: 0.0 };
}

/// What follows from a body's pixels.
#[derive(Clone)]
pub(crate) struct Solid {
    pub hull: Hull,
    pub mass: f32,
    pub inertia: f32,
    pub surface: Surface,
}

pub(crate) fn check_surface_speed(speed: f32) -> Result<(), Error> {
    Error::unless_within("surface_speed", speed, -MAX_BODY_SPEED..=MAX_BODY_SPEED)
}

pub(crate) struct BodyDef {
    pub solid: Solid,
    pub pose: Pose,
    pub velocity: Vec2,
    pub spin: f32,
    pub motion: Motion,
    pub layers: Layers,
    pub surface_speed: f32,
}

/// What every step reads of an awake body and of those that it touches.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct BodyState {
    pub pose: Pose,
    pub velocity: Vec2,
    pub spin: f32,
    pub force: Vec2,
    pub torque: f32,
    pub mass: f32,
    pub inertia: f32,
    /// From the centre of mass to the farthest corner.
    pub radius: f32,
    /// How far a radian of turning can move its outline. That is less than `radius` only for a circle.
    pub swing: f32,
    /// One more than its place in the list of awake bodies, or `STILL`.
    pub slot: u32,
    pub motion: Motion,
    /// Its contacts are out of date, and are found again in the next step.
    pub is_stale: bool,
    /// It lies within the ground, where contacts cannot tell which way is out.
    pub is_buried: bool,
    /// Loose matter acts on it.
    pub is_loaded: bool,
}

impl BodyState {
    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.motion == Motion::Dynamic
    }

    #[inline]
    pub fn is_awake(&self) -> bool {
        self.slot != STILL
    }

    #[inline]
    pub fn is_round(&self) -> bool {
        self.swing < self.radius
    }

    /// A bound on how far any point of the body is from where it was at `then`.
    #[inline]
    pub fn distance_from(&self, then: Pose) -> f32 {
        let now = self.pose;
        let turn = Vec2::new(now.rotation.cos - then.rotation.cos, now.rotation.sin - then.rotation.sin);
        (now.position - then.position).length() + turn.length() * self.radius
    }
}

/// The rest of a body.
#[derive(Clone)]
pub struct BodyDetails {
    pub collider: Collider,
    pub surface: Surface,
    pub layers: Layers,
    /// It collides with no other body.
    pub is_sensor: bool,
    /// In pixels per second, clockwise round its outline.
    pub surface_speed: f32,
    /// The velocity at which a buried body leaves the ground.
    pub escape: Vec2,
}

#[derive(Clone)]
pub struct BodySet {
    pub states: Vec<BodyState>,
    pub details: Vec<BodyDetails>,
    /// The bodies that the next step will move. Each knows its place here by its `slot`.
    pub awake: Vec<BodyId>,
    /// The bodies that have a surface speed, in order.
    pub belts: Vec<BodyId>,
    pub options: OptionSet,
    /// Goes up when a body is removed.
    pub generations: Vec<u32>,
    pub free: Vec<u32>,
}

impl BodySet {
    pub fn new() -> Self {
        let pose = Pose { position: Vec2::ZERO, rotation: Rot::IDENTITY };
        let state = BodyState {
            pose,
            velocity: Vec2::ZERO,
            spin: 0.0,
            force: Vec2::ZERO,
            torque: 0.0,
            mass: 0.0,
            inertia: 0.0,
            radius: 0.0,
            swing: 0.0,
            slot: STILL,
            motion: Motion::Fixed,
            is_stale: false,
            is_buried: false,
            is_loaded: false,
        };
        let details = BodyDetails {
            collider: Collider::new(Hull::default()),
            surface: Surface::WALL,
            layers: Layers::default(),
            is_sensor: false,
            surface_speed: 0.0,
            escape: Vec2::ZERO,
        };
        Self {
            states: vec![state],
            details: vec![details],
            awake: Vec::new(),
            belts: Vec::new(),
            options: OptionSet::default(),
            generations: vec![0],
            free: Vec::new(),
        }
    }

    /// The body is asleep to begin with.
    pub fn add(&mut self, def: BodyDef) -> BodyId {
        let index = self.free.pop().unwrap_or_else(|| {
            self.generations.push(0);
            self.fill_places();
            self.states.len() as u32 - 1
        });
        let id = self.id(index);
        self.set_solid(id, def.solid);
        self.details[id.index()].layers = def.layers;
        self.set_surface_speed(id, def.surface_speed);
        let state = &mut self.states[id.index()];
        (state.pose, state.motion) = (def.pose, def.motion);
        if def.motion != Motion::Fixed {
            (state.velocity, state.spin) = (def.velocity, def.spin);
        }
        id
    }

    /// A place without a body is as empty and still as the ground's stand-in.
    fn fill_places(&mut self) {
        self.states.resize(self.generations.len(), self.states[GROUND as usize]);
        self.details.resize(self.generations.len(), self.details[GROUND as usize].clone());
    }

    pub fn remove(&mut self, id: BodyId) {
        self.leave_awake(id.index);
        self.set_surface_speed(id, 0.0);
        self.options.set(id, BodyOptions::default());
        let index = id.index();
        self.states[index] = self.states[GROUND as usize];
        self.details[index] = self.details[GROUND as usize].clone();
        self.generations[index] = self.generations[index].wrapping_add(1);
        self.free.push(id.index);
    }

    pub fn set_surface_speed(&mut self, id: BodyId, speed: f32) {
        self.details[id.index()].surface_speed = speed;
        match self.belts.binary_search(&id) {
            Ok(place) if speed == 0.0 => _ = self.belts.remove(place),
            Err(place) if speed != 0.0 => self.belts.insert(place, id),
            _ => {}
        }
    }

    /// Damps the awake bodies and scales their weight, just before they are solved. Returns the rotation and inertia of
    /// those that must not turn, for `release`.
    pub fn apply_options(&mut self, gravity: f32) -> Vec<(BodyId, Rot, f32)> {
        let mut locked = Vec::new();
        for (id, options) in self.options.all() {
            let state = &mut self.states[id.index()];
            if state.is_dynamic() && state.is_awake() {
                state.force.y += state.mass * gravity * (options.gravity_scale - 1.0);
                state.velocity = state.velocity / (1.0 + options.linear_damping * STEP_SECONDS);
                state.spin /= 1.0 + options.angular_damping * STEP_SECONDS;
                if options.is_rotation_locked {
                    locked.push((*id, state.pose.rotation, state.inertia));
                    state.inertia = state.mass * LOCKED_INERTIA;
                }
            }
        }
        locked
    }

    pub fn release(&mut self, locked: Vec<(BodyId, Rot, f32)>) {
        for (id, rotation, inertia) in locked {
            let state = &mut self.states[id.index()];
            (state.pose.rotation, state.inertia, state.spin) = (rotation, inertia, 0.0);
        }
    }

    pub fn set_solid(&mut self, id: BodyId, solid: Solid) {
        let collider = Collider::new(solid.hull);
        let state = &mut self.states[id.index()];
        (state.mass, state.inertia, state.radius) = (solid.mass, solid.inertia, collider.radius);
        state.swing = collider.circle.map_or(collider.radius, |circle| circle.centre.length());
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

    /// Which of two bodies keeps their contacts: the dynamic one, or the later one if both are.
    #[inline]
    pub fn owner(&self, a: u32, b: u32) -> u32 {
        let (earlier, later) = (a.min(b), a.max(b));
        if self.states[later as usize].is_dynamic() { later } else { earlier }
    }

    #[inline]
    pub fn is_sleeper(&self, index: u32) -> bool {
        let state = &self.states[index as usize];
        state.is_dynamic() && !state.is_awake()
    }

    pub fn enter_awake(&mut self, index: u32) {
        self.awake.push(self.id(index));
        self.states[index as usize].slot = self.awake.len() as u32;
    }

    pub fn leave_awake(&mut self, index: u32) {
        let slot = std::mem::replace(&mut self.states[index as usize].slot, STILL);
        if slot != STILL {
            self.awake.swap_remove(slot as usize - 1);
            if let Some(id) = self.awake.get(slot as usize - 1) {
                self.states[id.index()].slot = slot;
            }
        }
    }

    /// The solver takes bodies in the order of their handles, whatever order they woke in.
    pub fn sort_awake(&mut self) {
        if !self.awake.is_sorted_by_key(|id| id.index) {
            self.awake.sort_unstable_by_key(|id| id.index);
            self.number_awake();
        }
    }

    pub fn number_awake(&mut self) {
        for (slot, id) in (1..).zip(&self.awake) {
            self.states[id.index()].slot = slot;
        }
    }
}

/// A body in a save. Every later release must read it, so its fields never change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RigidBodyRecord {
    handle: u64,
    motion: u8,
    is_asleep: bool,
    /// The centre of mass, and the cosine and sine of the angle.
    pose: [f32; 4],
    /// Along x and y, and the spin.
    velocity: [f32; 3],
    /// For the next step: along x and y, and the torque.
    force: [f32; 3],
    member_of: u32,
    collides_with: u32,
}

/// What else of a body this solver needs to go on bit for bit.
#[derive(Serialize, Deserialize)]
pub struct BodyCache {
    slot: u32,
    is_buried: bool,
    escape: [f32; 2],
}

impl BodySet {
    /// The bodies, and the handles that new ones will get.
    pub fn to_record(&self) -> (Vec<RigidBodyRecord>, Vec<u64>) {
        let spare = self.free.iter().map(|&index| self.id(index).to_bits());
        (self.ids().map(|id| self.body_record(id)).collect(), spare.collect())
    }

    pub fn from_record(bodies: &[RigidBodyRecord], spare: &[u64], solids: Vec<(BodyId, Solid)>) -> Result<Self, Error> {
        let handles = bodies.iter().map(|body| body.handle);
        let is_in_order = handles.clone().is_sorted_by_key(|handle| handle as u32);
        let have_pixels = handles.clone().eq(solids.iter().map(|(id, _)| id.to_bits()));
        require(is_in_order && have_pixels, "the bodies", "do not match their pixels")?;
        let free = spare.iter().map(|&handle| BodyId::from_bits(handle).index).collect();
        let mut set = Self { generations: generations(GROUND + 1, handles, spare)?, free, ..Self::new() };
        set.fill_places();
        bodies.iter().zip(solids).try_for_each(|(body, (id, solid))| set.restore_body(id, body, solid))?;
        Ok(set)
    }

    fn body_record(&self, id: BodyId) -> RigidBodyRecord {
        let (state, layers) = (&self.states[id.index()], self.details[id.index()].layers);
        RigidBodyRecord {
            handle: id.to_bits(),
            motion: code_of(state.motion, &MOTIONS),
            is_asleep: !state.is_awake(),
            pose: pose_record(state.pose),
            velocity: [state.velocity.x, state.velocity.y, state.spin],
            force: [state.force.x, state.force.y, state.torque],
            member_of: layers.member,
            collides_with: layers.mask,
        }
    }

    fn restore_body(&mut self, id: BodyId, body: &RigidBodyRecord, solid: Solid) -> Result<(), Error> {
        require(!solid.hull.pieces.is_empty(), "a body", "has no pixels")?;
        require_bounded("a body's velocity", &body.velocity, MAX_SAVED_NUMBER)?;
        require_bounded("the force on a body", &body.force, MAX_SAVED_NUMBER)?;
        let motion = decoded("a body's motion", body.motion, &MOTIONS)?;
        require(motion != Motion::Fixed || (body.is_asleep && body.velocity == [0.0; 3]), "a fixed body", "moves")?;

        self.set_solid(id, solid);
        self.details[id.index()].layers = Layers { member: body.member_of, mask: body.collides_with };
        let (state, [x, y, spin], [force_x, force_y, torque]) =
            (&mut self.states[id.index()], body.velocity, body.force);
        (state.motion, state.pose) = (motion, checked_pose(body.pose)?);
        (state.velocity, state.spin) = (Vec2::new(x, y), spin);
        (state.force, state.torque) = (Vec2::new(force_x, force_y), torque);
        if !body.is_asleep {
            self.enter_awake(id.index);
        }
        Ok(())
    }

    /// The handle and surface speed of each body that has one.
    pub fn to_belt_record(&self) -> Vec<(u64, f32)> {
        self.belts.iter().map(|id| (id.to_bits(), self.details[id.index()].surface_speed)).collect()
    }

    pub fn restore_belts(&mut self, belts: &[(u64, f32)]) -> Result<(), Error> {
        for &(handle, speed) in belts {
            let id = BodyId::from_bits(handle);
            require(self.contains(id), "a surface speed", "belongs to no body")?;
            check_surface_speed(speed)?;
            self.set_surface_speed(id, speed);
        }
        Ok(())
    }

    pub fn to_cache(&self, id: BodyId) -> BodyCache {
        let BodyState { slot, is_buried, .. } = self.states[id.index()];
        BodyCache { slot, is_buried, escape: self.details[id.index()].escape.into() }
    }

    /// Once every body has had its turn, `order_awake_by_slot` must follow.
    pub fn restore_cache(&mut self, id: BodyId, cache: &BodyCache) -> Result<(), Error> {
        require_bounded("a buried body's speed", &cache.escape, MAX_BODY_SPEED)?;
        let state = &mut self.states[id.index()];
        if state.is_awake() {
            state.slot = cache.slot;
        }
        state.is_buried = cache.is_buried;
        self.details[id.index()].escape = cache.escape.into();
        Ok(())
    }

    pub fn order_awake_by_slot(&mut self) {
        self.awake.sort_by_key(|id| self.states[id.index()].slot);
        self.number_awake();
    }
}
