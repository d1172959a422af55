//! Which bodies touch: every contact, and what tells when a body's contacts are out of date.
//!
//! A body's contacts are looked for again only once they are *stale*: it has moved by a fraction of a pixel, or was
//! edited. The idea of reusing contacts comes from Box2D.

use std::mem;

use super::broad::BroadPhase;
use super::contact::{Contact, contacts_with};
use crate::base::math::{Pose, Rot, STEP_SECONDS, Vec2};
use crate::base::workers::Crew;
use crate::physics::aabb::Aabb;
use crate::physics::bodies::{BodySet, BodyState};
use crate::physics::collider::Collider;
use crate::physics::constants::{MAX_BODY_SPEED, MAX_SPIN};
use crate::physics::numbers::{smaller, within};
use crate::physics::parallel::shares::{PerTask, Share, runs};

/// A body keeps its contacts until some point of it has moved this far, in pixels.
const REUSE_DISTANCE: f32 = 0.2;
/// Pieces this near, in pixels, have a contact. Two bodies can close four times `REUSE_DISTANCE` unseen.
pub const MARGIN: f32 = 1.0;

/// A body as it was when its contacts last went stale.
#[derive(Clone, Copy)]
pub struct Proxy {
    pub found_at: Pose,
    /// All that it can touch until they go stale again.
    pub reach: Aabb,
    /// The radius of the collider's core. A body that moves less in a step cannot pass through anything.
    pub core_radius: f32,
    pub is_dynamic: bool,
}

impl Proxy {
    pub const NONE: Self = Self {
        found_at: Pose { position: Vec2::ZERO, rotation: Rot::IDENTITY },
        reach: Aabb::EMPTY,
        core_radius: 0.0,
        is_dynamic: false,
    };

    #[inline]
    pub fn new(state: &BodyState, collider: &Collider) -> Self {
        let (travel, swing) = travel_and_swing(state);
        let reach = collider.rough_bounds_at(state.pose).swept(travel).grown(MARGIN / 2.0 + swing);
        Self { found_at: state.pose, reach, core_radius: collider.core_radius, is_dynamic: state.is_dynamic() }
    }
}

#[derive(Clone, Default)]
pub struct ContactGraph {
    /// For each body, the contacts that it owns, in the order of their keys.
    pub contacts: Vec<Vec<Contact>>,
    pub proxies: Vec<Proxy>,
    /// The bodies whose `is_stale` is set.
    pub stale: Vec<u32>,
    pub broad: BroadPhase,
}

/// How far a body's centre moves in the coming step, and how far spinning moves its rim.
#[inline]
pub fn travel_and_swing(state: &BodyState) -> (Vec2, f32) {
    let velocity = Vec2::new(within(state.velocity.x, MAX_BODY_SPEED), within(state.velocity.y, MAX_BODY_SPEED));
    (velocity * STEP_SECONDS, smaller(state.spin.abs(), MAX_SPIN) * state.swing * STEP_SECONDS)
}

/// Whether a body has moved too far for its contacts, or is about to. A circle's contacts slide round it as it turns,
/// so they are never reused.
#[inline]
fn has_strayed(state: &BodyState, proxy: &Proxy) -> bool {
    let (travel, swing) = travel_and_swing(state);
    let moved = state.distance_from(proxy.found_at);
    moved + travel.x.abs() + travel.y.abs() + swing > if state.is_round() { 0.0 } else { REUSE_DISTANCE }
}

/// The bodies of a run that have gone stale, and those that need a new box.
#[derive(Default)]
pub struct Strays {
    stale: Vec<u32>,
    boxes: Vec<(u32, Aabb)>,
}

impl ContactGraph {
    pub fn make_room(&mut self, bodies: usize) {
        self.contacts.resize_with(bodies, Vec::new);
        self.proxies.resize(bodies, Proxy::NONE);
    }

    pub fn remove(&mut self, index: u32) {
        self.drop_contacts(index);
        self.broad.remove(index);
        self.proxies[index as usize] = Proxy::NONE;
    }

    /// Has a body's contacts found again in the next step.
    pub fn mark_stale(&mut self, bodies: &mut BodySet, index: u32) {
        let (state, collider) = (&mut bodies.states[index as usize], &bodies.details[index as usize].collider);
        if !mem::replace(&mut state.is_stale, true) {
            self.stale.push(index);
        }
        self.proxies[index as usize] = Proxy::new(state, collider);
        self.broad.cover(index, self.proxies[index as usize].reach, travel_and_swing(state).0);
    }

    /// Does so if the body has strayed from where they were found.
    #[inline]
    pub fn follow(&mut self, bodies: &mut BodySet, index: u32) {
        if has_strayed(&bodies.states[index as usize], &self.proxies[index as usize]) {
            self.mark_stale(bodies, index);
        }
    }

    /// The same for every awake body. They must be in order.
    pub fn follow_awake(&mut self, bodies: &mut BodySet, strays: &mut PerTask<Strays>, crew: &Crew) {
        let (BodySet { states, details, awake, .. }, broad) = (bodies, &self.broad);
        let runs = runs(awake, crew);
        let states = Share::for_runs(states, runs.clone(), |id| id.index);
        let proxies = Share::for_runs(&mut self.proxies, runs.clone(), |id| id.index);
        let tasks = strays.hand_out(runs.len()).zip(runs).zip(states.zip(proxies));
        crew.each(tasks, |((strays, run), (mut states, mut proxies))| {
            for index in run.iter().map(|id| id.index) {
                let (state, proxy) = (&mut states[index], &mut proxies[index]);
                if has_strayed(state, proxy) {
                    if !mem::replace(&mut state.is_stale, true) {
                        strays.stale.push(index);
                    }
                    *proxy = Proxy::new(state, &details[index as usize].collider);
                    if let Some(roomy) = broad.new_box(index, proxy.reach, travel_and_swing(state).0) {
                        strays.boxes.push((index, roomy));
                    }
                }
            }
        });
        for strays in strays.iter_mut() {
            self.stale.append(&mut strays.stale);
            strays.boxes.drain(..).for_each(|(index, roomy)| self.broad.set_box(index, roomy));
        }
    }

    pub fn are_touching(&self, bodies: &BodySet, a: u32, b: u32) -> bool {
        let owner = bodies.owner(a, b);
        !contacts_with(&self.contacts[owner as usize], if owner == a { b } else { a }).is_empty()
    }

    pub fn drop_contacts(&mut self, index: u32) {
        self.contacts[index as usize].clear();
        for &other in self.broad.neighbours(index) {
            self.contacts[other as usize].retain(|contact| contact.other != index);
        }
    }

    /// Each point that touches or bears a load, with its normal.
    pub fn points(&self, bodies: &BodySet) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.contacts.iter().zip(&bodies.states).flat_map(|(contacts, state)| {
            contacts.iter().flat_map(|contact| {
                (0..2).filter_map(|point| {
                    let own = state.pose.to_world(contact.own_anchor(point));
                    let theirs = bodies.states[contact.other as usize].pose.to_world(contact.other_anchor(point));
                    let touches = contact.impulses[point] > 0.0 || contact.normal().dot(theirs - own) <= 0.0;
                    touches.then_some((own, contact.normal()))
                })
            })
        })
    }
}
