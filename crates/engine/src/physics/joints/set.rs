//! Every joint of a world.

use xxhash_rust::xxh3::Xxh3;

use super::definition::JointState;
use super::link::Linkage;
use crate::base::error::Error;
use crate::base::math::Vec2;
use crate::physics::bodies::{BodySet, BodyState, GROUND};
use crate::physics::checks::require;
use crate::physics::constants::SUBSTEP_SECONDS;
use crate::physics::handles::{BodyId, JointId};
use crate::physics::numbers::{hash_floats, hash_integers, larger, smaller};

/// How far outside a dynamic body its anchor may lie, in pixels. On a longer lever, rounding throws the body about.
const MAX_LEVER: f32 = 4096.0;

/// A link is steady with this many times the mass at which it would swing a radian in a substep, or with this share of
/// the heaviest load's.
const STEADINESS: f32 = 64.0;
const STEADY_MASS_RATIO: f32 = 30.0;

#[derive(Clone)]
pub struct LiveJoint {
    /// Its anchors are brought up to date only when it is read, or breaks.
    pub state: JointState,
    pub link: Linkage,
}

impl LiveJoint {
    pub fn anchors(&self, bodies: &BodySet) -> [Vec2; 2] {
        if self.state.broken {
            return self.state.anchors;
        }
        [0, 1].map(|end| bodies.states[self.state.indices()[end] as usize].pose.to_world(self.link.anchors[end]))
    }
}

#[derive(Clone, Default)]
pub struct JointSet {
    pub slots: Vec<Option<LiveJoint>>,
    pub generations: Vec<u32>,
    pub free: Vec<u32>,
    /// For each body, its unbroken joints in order. The ground's list is empty.
    by_body: Vec<Vec<JointId>>,
    /// Those that have broken, and have not been reported.
    pub broken: Vec<JointId>,
}

impl JointSet {
    pub fn make_room(&mut self, bodies: usize) {
        self.by_body.resize_with(bodies, Vec::new);
    }

    pub fn add(&mut self, state: &JointState, bodies: &BodySet) -> Result<JointId, Error> {
        state.check_anchors()?;
        state.check()?;
        if !bodies.contains(state.bodies.0) || state.bodies.1.is_some_and(|id| !bodies.contains(id)) {
            return Err(Error::Gone);
        }
        for ((what, anchor), index) in state.anchor_names().into_iter().zip(state.anchors).zip(state.indices()) {
            let body = &bodies.states[index as usize];
            let is_near = !body.is_dynamic() || (anchor - body.pose.position).length() <= body.radius + MAX_LEVER;
            require(is_near, what, "must be within 4096 pixels of its body")?;
        }
        let link = Linkage::new(state.indices().map(|index| bodies.states[index as usize].pose), state.anchors);
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.generations.push(0);
            self.slots.len() as u32 - 1
        });
        self.slots[index as usize] = Some(LiveJoint { state: state.clone(), link });
        let id = self.id(index);
        self.set_listed(id, true);
        Ok(id)
    }

    /// Enters a joint in its bodies' lists, or takes it out.
    pub fn set_listed(&mut self, id: JointId, is_listed: bool) {
        for index in self.held_bodies(id) {
            let list = &mut self.by_body[index as usize];
            list.retain(|&listed| listed != id);
            if is_listed {
                list.insert(list.partition_point(|&listed| listed < id), id);
            }
        }
    }

    /// The bodies of an unbroken joint, without the ground.
    pub fn held_bodies(&self, id: JointId) -> impl Iterator<Item = u32> + use<> {
        let ends = self.get(id).filter(|joint| !joint.state.broken).map(|joint| joint.state.indices());
        ends.into_iter().flatten().filter(|&index| index != GROUND)
    }

    pub fn remove(&mut self, id: JointId) -> bool {
        if self.get(id).is_none() {
            return false;
        }
        self.set_listed(id, false);
        self.slots[id.index as usize] = None;
        self.generations[id.index as usize] = id.generation.wrapping_add(1);
        self.free.push(id.index);
        true
    }

    pub fn set_broken(&mut self, id: JointId, bodies: &BodySet) {
        self.set_listed(id, false);
        if let Some(joint) = self.get_mut(id) {
            (joint.state.anchors, joint.state.broken) = (joint.anchors(bodies), true);
            self.broken.push(id);
        }
    }

    /// Hands one end of a joint to another body, at the same place in the world.
    pub fn move_end(&mut self, id: JointId, end: usize, to: BodyId, bodies: &BodySet) {
        self.set_listed(id, false);
        if let Some(LiveJoint { state, link }) = self.get_mut(id) {
            link.move_end(end, bodies.states[state.indices()[end] as usize].pose, bodies.states[to.index()].pose);
            state.bodies = if end == 0 { (to, state.bodies.1) } else { (state.bodies.0, Some(to)) };
        }
        self.set_listed(id, true);
    }

    /// Keeps a body's anchors in place when its centre of mass moves.
    pub fn shift_anchors_on(&mut self, body: BodyId, new_centre: Vec2) {
        for id in &self.by_body[body.index()] {
            if let Some(LiveJoint { state, link }) = &mut self.slots[id.index as usize] {
                link.anchors[usize::from(state.bodies.0 != body)] -= new_centre;
                link.forget_impulses();
            }
        }
    }

    pub fn is_overloaded(&self, id: JointId) -> bool {
        self.get(id).is_some_and(|joint| joint.state.breaks_at.is_some_and(|limit| joint.state.force > limit))
    }

    pub fn ids(&self) -> impl Iterator<Item = JointId> {
        (0..self.slots.len() as u32).map(|index| self.id(index)).filter(|&id| self.get(id).is_some())
    }

    /// A body's unbroken joints, in order.
    #[inline]
    pub fn on(&self, body: u32) -> &[JointId] {
        &self.by_body[body as usize]
    }

    /// The bodies at the other ends of those.
    #[inline]
    pub fn partners(&self, body: u32) -> impl Iterator<Item = u32> {
        self.on(body).iter().map(move |&id| self.partner(id, body))
    }

    /// The mass of the heaviest dynamic body that is awake and has a joint.
    pub fn heaviest_mass(&self, bodies: &BodySet) -> f32 {
        let ends = self.slots.iter().flatten().filter(|joint| !joint.state.broken);
        let states = ends.flat_map(|joint| joint.state.indices()).map(|index| &bodies.states[index as usize]);
        states.filter(|state| state.is_dynamic() && state.is_awake()).map(|state| state.mass).fold(0.0, larger)
    }

    /// How many times as sluggish the solver makes a body. A light link under a heavy load would otherwise whip from
    /// side to side faster than substeps can follow, and its chain would fly apart. Its weight stays true.
    pub fn sluggishness(&self, index: u32, state: &BodyState, heaviest: f32) -> f32 {
        let most = heaviest / STEADY_MASS_RATIO;
        if most <= state.mass {
            return 1.0;
        }
        let links = self.on(index).iter().filter_map(|&id| self.get(id));
        let pull = links.map(|joint| joint.link.impulses).map(|pull| pull.pin.length() + pull.tension.abs());
        let steady_mass = STEADINESS * SUBSTEP_SECONDS * pull.fold(0.0, larger) / state.radius;
        larger(smaller(steady_mass, most) / state.mass, 1.0)
    }

    pub fn id(&self, index: u32) -> JointId {
        JointId { index, generation: self.generations[index as usize] }
    }

    pub fn get(&self, id: JointId) -> Option<&LiveJoint> {
        self.slots.get(id.index as usize)?.as_ref().filter(|_| self.generations[id.index as usize] == id.generation)
    }

    pub fn get_mut(&mut self, id: JointId) -> Option<&mut LiveJoint> {
        self.slots.get_mut(id.index as usize)?.as_mut().filter(|_| self.generations[id.index as usize] == id.generation)
    }

    /// The body at the other end.
    fn partner(&self, id: JointId, body: u32) -> u32 {
        self.get(id).map(|joint| joint.state.indices()).map_or(GROUND, |[a, b]| if a == body { b } else { a })
    }

    /// Whether neither their layers nor a joint keep two bodies from colliding.
    #[inline]
    pub fn allow(&self, bodies: &BodySet, a: u32, b: u32) -> bool {
        let (own, theirs) = (&bodies.details[a as usize], &bodies.details[b as usize]);
        let pins = |&id: &JointId| self.partner(id, a) == b && self.get(id).is_some_and(|joint| joint.state.is_pin());
        own.layers.member & theirs.layers.mask != 0
            && theirs.layers.member & own.layers.mask != 0
            && (self.slots.is_empty() || !self.on(a).iter().any(pins))
    }

    pub fn hash_into(&self, hasher: &mut Xxh3) {
        hash_integers(hasher, &self.generations);
        hash_integers(hasher, &self.free);
        for LiveJoint { state, link } in self.slots.iter().flatten() {
            let ((min, max), (speed, torque)) = (state.limits.unwrap_or_default(), state.motor.unwrap_or_default());
            hasher.update(&[state.kind as u8, state.broken.into()]);
            hash_integers(hasher, &state.indices());
            hash_floats(hasher, &[min, max, speed, torque, state.breaks_at.unwrap_or_default()]);
            link.hash_into(hasher);
        }
    }
}
