//! The part of a save that only this solver needs to go on bit for bit. A release that cannot use it skips it.

use serde::{Deserialize, Serialize};

use super::aabb::Aabb;
use super::bearing::{Bearing, Load, LooseMatter};
use super::body::GROUND;
use super::contacts::Contact;
use super::joint_solver::Impulses;
use super::record::{MAX_SAVED_COORDINATE, MAX_SAVED_NUMBER, checked_pose, pose_record, require, require_bounded};
use super::solver::MAX_SPEED;
use super::{BodyId, Physics};
use crate::Error;
use crate::base::math::{STEP_SECONDS, Vec2};

/// Goes up whenever the fields below change, or what they mean, or how a bitmap is cut into convex pieces.
const VERSION: u32 = 1;

/// In the order of the handles.
#[derive(Serialize, Deserialize)]
struct Cache {
    bodies: Vec<BodyCache>,
    joint_impulses: Vec<[f32; 6]>,
}

#[derive(Serialize, Deserialize)]
struct BodyCache {
    place_among_awake: u32,
    is_stirred: bool,
    stirred_at: [f32; 4],
    reach: [[f32; 2]; 2],
    resting_at: [f32; 4],
    resting_steps: u8,
    island: u32,
    is_buried: bool,
    escape: [f32; 2],
    is_loaded: bool,
    loose: Option<LooseCache>,
    contacts: Vec<Contact>,
}

#[derive(Serialize, Deserialize)]
struct LooseCache {
    load: [f32; 8],
    /// This step's, and those of the step before.
    bearings: [Vec<[f32; 8]>; 2],
    is_new: bool,
}

impl Physics {
    pub(super) fn save_cache(&self) -> (u32, Vec<u8>) {
        let joint_impulses = self.joints.slots.iter().flatten().map(|joint| {
            let Impulses { pin, tension, twist, stops } = joint.link.impulses;
            [pin.x, pin.y, tension, twist, stops[0], stops[1]]
        });
        let bodies = self.bodies.ids().map(|id| self.body_cache(id)).collect();
        let cache = Cache { bodies, joint_impulses: joint_impulses.collect() };
        (VERSION, postcard::to_allocvec(&cache).expect("numbers and lists can always be encoded"))
    }

    pub(super) fn restore_cache(&mut self, version: u32, bytes: &[u8]) -> Result<(), Error> {
        let ids: Vec<BodyId> = self.bodies.ids().collect();
        if version != VERSION {
            // Sleepers wake too: without their contacts, nothing would tell them when their support goes.
            ids.iter().for_each(|id| self.stir(id.index));
            ids.iter().for_each(|&id| self.wake(id));
            return Ok(());
        }
        let cache: Cache = postcard::from_bytes(bytes).map_err(|_| Error::invalid("the contacts", "cannot be read"))?;
        let is_complete = cache.bodies.len() == ids.len() && cache.joint_impulses.len() == self.joints().count();
        require(is_complete, "the contacts", "are of other bodies or joints")?;

        for (joint, impulses) in self.joints.slots.iter_mut().flatten().zip(cache.joint_impulses) {
            require_bounded("a joint's impulse", &impulses, MAX_SAVED_NUMBER)?;
            let [x, y, tension, twist, lower, upper] = impulses;
            joint.link.impulses = Impulses { pin: Vec2::new(x, y), tension, twist, stops: [lower, upper] };
        }
        for (&id, body) in ids.iter().zip(cache.bodies) {
            self.restore_body_cache(id, body)?;
        }
        self.awake.sort_by_key(|id| self.bodies.states[id.index()].slot);
        self.number_awake();
        self.rebuild_broad_phase();
        Ok(())
    }

    fn body_cache(&self, id: BodyId) -> BodyCache {
        let bodies = &self.bodies;
        let (state, watch, details) =
            (&bodies.states[id.index()], &bodies.watches[id.index()], &bodies.details[id.index()]);
        BodyCache {
            place_among_awake: state.slot,
            is_stirred: state.is_stirred,
            stirred_at: pose_record(watch.stirred_at),
            reach: [watch.reach.min.into(), watch.reach.max.into()],
            resting_at: pose_record(watch.resting_at),
            resting_steps: watch.resting_steps as u8,
            island: watch.island,
            is_buried: state.is_buried,
            escape: details.escape.into(),
            is_loaded: state.is_loaded,
            loose: details.loose.as_deref().map(LooseCache::new),
            contacts: self.contacts[id.index()].clone(),
        }
    }

    fn restore_body_cache(&mut self, id: BodyId, body: BodyCache) -> Result<(), Error> {
        require(body.contacts.is_sorted_by_key(|contact| contact.other), "a body's contacts", "are out of order")?;
        body.contacts.iter().try_for_each(|contact| self.check_contact(id.index, contact))?;
        self.contacts[id.index()] = body.contacts;

        let state = &mut self.bodies.states[id.index()];
        if state.is_awake() {
            state.slot = body.place_among_awake;
        }
        (state.is_stirred, state.is_buried, state.is_loaded) = (body.is_stirred, body.is_buried, body.is_loaded);
        self.stirred.extend(body.is_stirred.then_some(id.index));

        let watch = &mut self.bodies.watches[id.index()];
        (watch.stirred_at, watch.resting_at) = (checked_pose(body.stirred_at)?, checked_pose(body.resting_at)?);
        (watch.resting_steps, watch.island) = (body.resting_steps.into(), body.island);
        watch.reach = Aabb { min: body.reach[0].into(), max: body.reach[1].into() };
        let widest = Aabb::around([state.pose.position]).grown(2.0 * (state.radius + MAX_SPEED * STEP_SECONDS));
        let is_box = watch.reach.overlaps(watch.reach);
        require(is_box && widest.contains(watch.reach), "a body's bounds", "are not around it")?;

        require_bounded("a buried body's speed", &body.escape, MAX_SPEED)?;
        let details = &mut self.bodies.details[id.index()];
        details.escape = body.escape.into();
        details.loose = body.loose.map(LooseCache::checked).transpose()?;
        Ok(())
    }

    fn check_contact(&self, owner: u32, contact: &Contact) -> Result<(), Error> {
        let (bodies, other) = (&self.bodies, contact.other);
        let exists = other == GROUND || ((other as usize) < bodies.states.len() && bodies.contains(bodies.id(other)));
        let is_owned = exists
            && other != owner
            && bodies.owner(owner, other) == owner
            && bodies.states[owner as usize].is_dynamic();
        require(is_owned, "a contact", "is between bodies that cannot have one")?;
        require((contact.normal().length() - 1.0).abs() < 0.01, "a contact's normal", "is not a direction")?;
        require_bounded("a contact's friction or bounce", &contact.plane[2..], MAX_SAVED_COORDINATE)?;
        require_bounded("a contact's point", contact.anchors.as_flattened(), MAX_SAVED_COORDINATE)?;
        require_bounded("a contact's impulse", &contact.impulses, MAX_SAVED_NUMBER)
    }
}

impl LooseCache {
    fn new(loose: &LooseMatter) -> Self {
        let Load { force, torque, mass, inertia, drag, spin_drag } = loose.load;
        let numbers = |&(Bearing { point, normal, max_force, friction }, [pressure, grip]): &(Bearing, [f32; 2])| {
            [point.x, point.y, normal.x, normal.y, max_force, friction, pressure, grip]
        };
        Self {
            load: [force.x, force.y, torque, mass, inertia, drag.x, drag.y, spin_drag],
            bearings: [&loose.bearings, &loose.earlier].map(|list| list.iter().map(numbers).collect()),
            is_new: loose.is_new,
        }
    }

    fn checked(self) -> Result<Box<LooseMatter>, Error> {
        let has_nan = self.bearings.iter().flatten().chain([&self.load]).flatten().any(|number| number.is_nan());
        require(!has_nan, "the load on a body", "is not a number")?;
        let [x, y, torque, mass, inertia, drag_x, drag_y, spin_drag] = self.load;
        let load = Load { force: Vec2::new(x, y), torque, mass, inertia, drag: Vec2::new(drag_x, drag_y), spin_drag };
        let bearing = |[x, y, normal_x, normal_y, max_force, friction, pressure, grip]: [f32; 8]| {
            let (point, normal) = (Vec2::new(x, y), Vec2::new(normal_x, normal_y));
            (Bearing { point, normal, max_force, friction }, [pressure, grip])
        };
        let [bearings, earlier] = self.bearings.map(|list| list.into_iter().map(bearing).collect());
        Ok(Box::new(LooseMatter { load, bearings, earlier, is_new: self.is_new }))
    }
}
