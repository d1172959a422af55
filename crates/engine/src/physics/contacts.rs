//! Keeping the contacts of stirred bodies up to date.
//!
//! One body of each pair owns its contacts: the dynamic one, or the later one if both are.

use std::mem;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::aabb::Aabb;
use super::body::{Bodies, GROUND, State};
use super::collider::Turned;
use super::ground::Segment;
use super::manifold::{Approach, Manifold, collide};
use super::solver::{BODIES_AHEAD, MAX_SPEED, MAX_SPIN};
use super::{Ground, Physics, Surface, hash_floats, hash_integers, larger, smaller, within};
use crate::base::math::{STEP_SECONDS, Vec2};
use crate::base::prefetch::prefetch;

/// A body keeps its contacts until some point of it has moved this far, in pixels.
const STIR_DISTANCE: f32 = 0.2;
/// Pieces this near, in pixels, have a contact. Two bodies can close four times `STIR_DISTANCE` unstirred.
const MARGIN: f32 = 1.0;
/// A new contact takes over an old one's impulses if the cosine of the angle between their normals is above this.
const SAME_NORMAL: f32 = 0.9;

/// Where a piece of its owner touches a piece of another body, or a segment of the ground.
///
/// The numbers are in rows of four, which the solver loads whole. A save's cache holds them as they are.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Contact {
    pub other: u32,
    /// The owner's piece, and the other's piece or segment.
    pub pieces: [u32; 2],
    /// The normal from the owner toward the other in the world's frame, the friction and the restitution.
    pub plane: [f32; 4],
    /// For each of two points, its place in the owner's frame and its place in the other's.
    pub anchors: [[f32; 4]; 2],
    /// Of the last substep: along the normal at each point, along the tangent, and nothing.
    pub impulses: [f32; 4],
}

impl Contact {
    /// Fills the lanes that have nothing to solve.
    pub const NONE: Self =
        Self { other: GROUND, pieces: [0; 2], plane: [0.0; 4], anchors: [[0.0; 4]; 2], impulses: [0.0; 4] };

    #[inline]
    fn new(states: [&State; 2], other: u32, pieces: [u32; 2], manifold: Manifold, surfaces: [Surface; 2]) -> Self {
        let (own, theirs) = (states[0].pose, states[1].pose);
        let anchors = manifold.points.map(|[on_own, on_theirs]| {
            let a = own.rotation.unapply(on_own);
            let b = theirs.rotation.unapply(on_theirs);
            [a.x, a.y, b.x, b.y]
        });
        let friction = (surfaces[0].friction * surfaces[1].friction).sqrt();
        let restitution = larger(surfaces[0].restitution, surfaces[1].restitution);
        let plane = [manifold.normal.x, manifold.normal.y, friction, restitution];
        Self { other, pieces, plane, anchors, impulses: [0.0; 4] }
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

    /// Starts from the impulses of the same pieces' last contact: each old point hands its own to the nearer new one.
    #[inline]
    fn inherit(mut self, old: &[Contact]) -> Self {
        let Ok(found) = old.binary_search_by_key(&self.pieces, |contact| contact.pieces) else { return self };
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

    pub fn hash_into(&self, hasher: &mut Xxh3) {
        hash_integers(hasher, &[self.other, self.pieces[0], self.pieces[1]]);
        hash_floats(hasher, [self.plane, self.anchors[0], self.anchors[1], self.impulses].as_flattened());
    }
}

/// Scratch space for finding contacts.
#[derive(Clone, Default)]
pub(super) struct NarrowPhase {
    /// The owners whose contacts must be looked at, and for each body whether it is among them.
    due: Vec<u32>,
    is_due: Vec<bool>,
    fresh: Vec<Contact>,
    turned: Turned,
    pub segments: Vec<Segment>,
    /// The sleepers that something has touched.
    disturbed: Vec<u32>,
}

/// How far a body's centre moves in the coming step, and how far spinning moves its rim.
#[inline]
fn travel_and_swing(state: &State) -> (Vec2, f32) {
    let velocity = Vec2::new(within(state.velocity.x, MAX_SPEED), within(state.velocity.y, MAX_SPEED));
    (velocity * STEP_SECONDS, smaller(state.spin.abs(), MAX_SPIN) * state.radius * STEP_SECONDS)
}

#[inline]
fn approach(own: &State, other: &State) -> Approach {
    let ((own_travel, own_swing), (other_travel, other_swing)) = (travel_and_swing(own), travel_and_swing(other));
    let swing = own_swing + other_swing;
    Approach {
        offset: other.pose.position - own.pose.position,
        travel: other_travel - own_travel,
        swing,
        margin: MARGIN + swing,
    }
}

/// Whether the circles around two bodies come within the margin in the coming step. Spinning does not move those.
#[inline]
fn may_meet(own: &State, other: &State) -> bool {
    let Approach { offset, travel, .. } = approach(own, other);
    let time = smaller(larger(-offset.dot(travel) / (travel.dot(travel) + 1e-12), 0.0), 1.0);
    let (nearest, range) = (offset + travel * time, own.radius + other.radius + MARGIN);
    nearest.dot(nearest) <= range * range
}

/// The contacts with one other body, which stand together.
#[inline]
fn contacts_with(contacts: &[Contact], other: u32) -> &[Contact] {
    let rest = &contacts[contacts.partition_point(|contact| contact.other < other)..];
    &rest[..rest.iter().take_while(|contact| contact.other == other).count()]
}

impl Bodies {
    #[inline]
    pub fn owner(&self, a: u32, b: u32) -> u32 {
        let (earlier, later) = (a.min(b), a.max(b));
        if self.states[later as usize].is_dynamic() { later } else { earlier }
    }
}

impl Physics {
    /// Has a body's contacts found again in the next step.
    pub(super) fn stir(&mut self, index: u32) {
        let state = &mut self.bodies.states[index as usize];
        if !mem::replace(&mut state.is_stirred, true) {
            self.stirred.push(index);
        }
        let (travel, swing) = travel_and_swing(state);
        let bounds = self.bodies.details[index as usize].collider.rough_bounds_at(state.pose);
        let watch = &mut self.bodies.watches[index as usize];
        watch.stirred_at = state.pose;
        watch.reach = bounds.swept(travel).grown(MARGIN / 2.0 + swing);
        self.broad.cover(index, watch.reach, travel);
    }

    /// Stirs a body that has moved too far for its contacts, or is about to.
    #[inline]
    pub(super) fn stir_if_astray(&mut self, index: u32) {
        let state = &self.bodies.states[index as usize];
        let (travel, swing) = travel_and_swing(state);
        let moved = state.distance_from(self.bodies.watches[index as usize].stirred_at);
        if moved + travel.x.abs() + travel.y.abs() + swing > STIR_DISTANCE {
            self.stir(index);
        }
    }

    pub(super) fn find_contacts(&mut self, ground: &impl Ground) {
        self.list_due_owners();
        self.narrow.turned.reset(self.bodies.states.len());
        for place in 0..self.narrow.due.len() {
            if let Some(&soon) = self.narrow.due.get(place + BODIES_AHEAD / 2) {
                let (contacts, collider) =
                    (&self.contacts[soon as usize], &self.bodies.details[soon as usize].collider);
                prefetch(self.broad.neighbours(soon));
                if !contacts.is_empty() {
                    prefetch(contacts);
                    prefetch(&collider.vertices);
                    prefetch(&collider.pieces);
                }
            }
            let owner = self.narrow.due[place];
            self.narrow.is_due[owner as usize] = false;
            self.refresh_contacts_of(owner, ground);
        }
        self.narrow.due.clear();
        for place in 0..self.stirred.len() {
            let index = self.stirred[place];
            if mem::take(&mut self.bodies.states[index as usize].is_stirred) {
                self.check_burial(index, ground);
            }
        }
        self.stirred.clear();
        while let Some(sleeper) = self.narrow.disturbed.pop() {
            self.wake_island(sleeper);
        }
    }

    fn list_due_owners(&mut self) {
        let Self { bodies, narrow, broad, .. } = self;
        narrow.is_due.resize(bodies.states.len(), false);
        let mut mark = |a: u32, b: u32| {
            // A body that is due is dynamic, and so owns all that it shares with earlier ones.
            if narrow.is_due[a.max(b) as usize] {
                return;
            }
            let owner = bodies.owner(a, b);
            if bodies.states[owner as usize].is_dynamic() && !mem::replace(&mut narrow.is_due[owner as usize], true) {
                narrow.due.push(owner);
            }
        };
        // These come first, so that when most bodies move, they are visited in order and the rest finds them due.
        self.stirred.iter().for_each(|&index| mark(index, GROUND));
        broad.update_neighbours(&mut mark);
        for &index in &self.stirred {
            broad.neighbours(index).iter().for_each(|&other| mark(index, other));
        }
    }

    fn refresh_contacts_of(&mut self, owner: u32, ground: &impl Ground) {
        let Self { bodies, narrow, .. } = self;
        let (own, reach) = (&bodies.states[owner as usize], bodies.watches[owner as usize].reach);
        let mut rest = &self.contacts[owner as usize][..];
        // Neighbours and contacts are in the same order.
        let mut old_with = |other: u32| {
            rest = &rest[rest.iter().take_while(|contact| contact.other < other).count()..];
            &rest[..rest.iter().take_while(|contact| contact.other == other).count()]
        };
        narrow.fresh.clear();
        if own.is_stirred {
            self.ground.gather(ground, reach.grown(MARGIN / 2.0), &mut narrow.segments);
            narrow.collide_with_ground(bodies, owner, ground, old_with(GROUND));
        } else {
            narrow.fresh.extend_from_slice(old_with(GROUND));
        }
        for &other in self.broad.neighbours(owner).iter().filter(|&&other| bodies.owner(owner, other) == owner) {
            let theirs = &bodies.states[other as usize];
            if !own.is_stirred && !theirs.is_stirred {
                narrow.fresh.extend_from_slice(old_with(other));
            } else if (may_meet(own, theirs) & reach.overlaps(bodies.watches[other as usize].reach))
                && self.joints.allow(bodies, owner, other)
            {
                let count = narrow.fresh.len();
                narrow.collide_bodies(bodies, owner, other, old_with(other));
                // Two sleepers may find that they touch, and sleep on. Anything else wakes both.
                let is_intruder = theirs.is_awake() || (theirs.is_stirred && !theirs.is_dynamic());
                if narrow.fresh.len() > count && (own.is_awake() || is_intruder) {
                    let is_sleeper = |&index: &u32| !bodies.states[index as usize].is_awake();
                    narrow.disturbed.extend([owner, other].into_iter().filter(is_sleeper));
                }
            }
        }
        self.contacts[owner as usize].clone_from(&narrow.fresh);
    }

    pub(super) fn are_touching(&self, a: u32, b: u32) -> bool {
        let owner = self.bodies.owner(a, b);
        !contacts_with(&self.contacts[owner as usize], if owner == a { b } else { a }).is_empty()
    }

    pub(super) fn drop_contacts(&mut self, index: u32) {
        self.contacts[index as usize].clear();
        for &other in self.broad.neighbours(index) {
            self.contacts[other as usize].retain(|contact| contact.other != index);
        }
    }

    /// Each point that touches or bears a load, with its normal.
    pub fn contacts(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.contacts.iter().zip(&self.bodies.states).flat_map(|(contacts, state)| {
            contacts.iter().flat_map(|contact| {
                (0..2).filter_map(|point| {
                    let own = state.pose.to_world(contact.own_anchor(point));
                    let theirs = self.bodies.states[contact.other as usize].pose.to_world(contact.other_anchor(point));
                    let touches = contact.impulses[point] > 0.0 || contact.normal().dot(theirs - own) <= 0.0;
                    touches.then_some((own, contact.normal()))
                })
            })
        })
    }
}

/// Everything here is measured from the owner's centre, so that it is as exact far from the origin as near it.
impl NarrowPhase {
    fn collide_with_ground(&mut self, bodies: &Bodies, owner: u32, ground: &impl Ground, old: &[Contact]) {
        if self.segments.is_empty() {
            return;
        }
        let own = self.turned.pieces_of(bodies, owner);
        let states = [&bodies.states[owner as usize], &bodies.states[GROUND as usize]];
        let (origin, approach) =
            (states[0].pose.position, Approach { offset: Vec2::ZERO, ..approach(states[0], states[1]) });
        for piece in &self.turned.pieces[own] {
            let near = piece.bounds.swept(-approach.travel).grown(approach.margin).shifted(origin);
            for segment in self.segments.iter().filter(|segment| segment.bounds().overlaps(near)) {
                if let Some(mut manifold) =
                    collide(self.turned.corners(piece), &segment.corners(origin), approach, true)
                {
                    manifold.points.iter_mut().for_each(|[_, on_ground]| *on_ground += origin);
                    let middle = (manifold.points[0][1] + manifold.points[1][1]) * 0.5;
                    let surfaces = [bodies.details[owner as usize].surface, segment.surface(ground, middle)];
                    self.fresh.push(
                        Contact::new(states, GROUND, [piece.number, segment.key], manifold, surfaces).inherit(old),
                    );
                }
            }
        }
    }

    fn collide_bodies(&mut self, bodies: &Bodies, owner: u32, other: u32, old: &[Contact]) {
        let [own, others] = [owner, other].map(|index| self.turned.pieces_of(bodies, index));
        let states = [owner, other].map(|index| &bodies.states[index as usize]);
        let surfaces = [owner, other].map(|index| bodies.details[index as usize].surface);
        let (approach, turned) = (approach(states[0], states[1]), &self.turned);
        let all_theirs = Aabb::around([Vec2::ZERO]).grown(states[1].radius);
        for piece in &turned.pieces[own] {
            let near = piece.bounds.swept(-approach.travel).grown(approach.margin).shifted(-approach.offset);
            if !near.overlaps(all_theirs) {
                continue;
            }
            for theirs in turned.pieces[others.clone()].iter().filter(|theirs| theirs.bounds.overlaps(near)) {
                if let Some(manifold) = collide(turned.corners(piece), turned.corners(theirs), approach, false) {
                    let pieces = [piece.number, theirs.number];
                    self.fresh.push(Contact::new(states, other, pieces, manifold, surfaces).inherit(old));
                }
            }
        }
    }
}
