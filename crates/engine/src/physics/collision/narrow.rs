//! The narrow phase: finding the contacts that are stale again.

use std::mem;

use super::contact::Contact;
use super::graph::{ContactGraph, MARGIN, travel_and_swing};
use super::ground::{Ground, GroundColliders, surface_under};
use super::manifold::{Approach, collide};
use super::rescue::check_burial;
use super::segment::Segment;
use super::turned::Turned;
use crate::base::math::Vec2;
use crate::base::prefetch::prefetch;
use crate::physics::aabb::Aabb;
use crate::physics::bodies::{BodySet, BodyState, GROUND};
use crate::physics::constants::BODIES_AHEAD;
use crate::physics::joints::set::JointSet;
use crate::physics::numbers::{larger, smaller};

/// Scratch space for finding contacts.
#[derive(Default)]
pub struct NarrowPhase {
    /// The owners whose contacts must be looked at, and for each body whether it is among them.
    due: Vec<u32>,
    is_due: Vec<bool>,
    fresh: Vec<Contact>,
    turned: Turned,
    segments: Vec<Segment>,
    /// The sleepers that something has touched.
    pub disturbed: Vec<u32>,
}

#[inline]
fn approach(own: &BodyState, other: &BodyState) -> Approach {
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
fn may_meet(own: &BodyState, other: &BodyState) -> bool {
    let Approach { offset, travel, .. } = approach(own, other);
    let time = smaller(larger(-offset.dot(travel) / (travel.dot(travel) + 1e-12), 0.0), 1.0);
    let (nearest, range) = (offset + travel * time, own.radius + other.radius + MARGIN);
    nearest.dot(nearest) <= range * range
}

impl NarrowPhase {
    pub fn find_contacts(
        &mut self,
        graph: &mut ContactGraph,
        bodies: &mut BodySet,
        joints: &JointSet,
        colliders: &mut GroundColliders,
        ground: &impl Ground,
    ) {
        self.list_due_owners(graph, bodies);
        self.turned.reset(bodies.states.len());
        for place in 0..self.due.len() {
            if let Some(&soon) = self.due.get(place + BODIES_AHEAD / 2) {
                let (contacts, collider) = (&graph.contacts[soon as usize], &bodies.details[soon as usize].collider);
                prefetch(graph.broad.neighbours(soon));
                if !contacts.is_empty() {
                    prefetch(contacts);
                    prefetch(&collider.vertices);
                    prefetch(&collider.pieces);
                }
            }
            let owner = self.due[place];
            self.is_due[owner as usize] = false;
            self.refresh_contacts_of(owner, graph, bodies, joints, colliders, ground);
        }
        self.due.clear();
        for &index in &graph.stale {
            if mem::take(&mut bodies.states[index as usize].is_stale) {
                check_burial(index, bodies, graph, colliders, ground);
            }
        }
        graph.stale.clear();
    }

    fn list_due_owners(&mut self, graph: &mut ContactGraph, bodies: &BodySet) {
        self.is_due.resize(bodies.states.len(), false);
        let mut mark = |a: u32, b: u32| {
            // A body that is due is dynamic, and so owns all that it shares with earlier ones.
            if self.is_due[a.max(b) as usize] {
                return;
            }
            let owner = bodies.owner(a, b);
            if bodies.states[owner as usize].is_dynamic() && !mem::replace(&mut self.is_due[owner as usize], true) {
                self.due.push(owner);
            }
        };
        // These come first, so that when most bodies move, they are visited in order and the rest finds them due.
        graph.stale.iter().for_each(|&index| mark(index, GROUND));
        graph.broad.update_neighbours(&mut mark);
        for &index in &graph.stale {
            graph.broad.neighbours(index).iter().for_each(|&other| mark(index, other));
        }
    }

    fn refresh_contacts_of(
        &mut self,
        owner: u32,
        graph: &mut ContactGraph,
        bodies: &BodySet,
        joints: &JointSet,
        colliders: &mut GroundColliders,
        ground: &impl Ground,
    ) {
        let (own, reach) = (&bodies.states[owner as usize], graph.proxies[owner as usize].reach);
        let mut rest = &graph.contacts[owner as usize][..];
        // Neighbours and contacts are in the same order.
        let mut old_with = |other: u32| {
            rest = &rest[rest.iter().take_while(|contact| contact.other < other).count()..];
            &rest[..rest.iter().take_while(|contact| contact.other == other).count()]
        };
        self.fresh.clear();
        if own.is_stale {
            colliders.gather(ground, reach.grown(MARGIN / 2.0), &mut self.segments);
            self.collide_with_ground(bodies, owner, ground, old_with(GROUND));
        } else {
            self.fresh.extend_from_slice(old_with(GROUND));
        }
        for &other in graph.broad.neighbours(owner).iter().filter(|&&other| bodies.owner(owner, other) == owner) {
            let theirs = &bodies.states[other as usize];
            if !own.is_stale && !theirs.is_stale {
                self.fresh.extend_from_slice(old_with(other));
            } else if (may_meet(own, theirs) & reach.overlaps(graph.proxies[other as usize].reach))
                && joints.allow(bodies, owner, other)
            {
                let count = self.fresh.len();
                self.collide_bodies(bodies, owner, other, old_with(other));
                // Two sleepers may find that they touch, and sleep on. Anything else wakes both.
                let is_intruder = theirs.is_awake() || (theirs.is_stale && !theirs.is_dynamic());
                if self.fresh.len() > count && (own.is_awake() || is_intruder) {
                    let is_sleeper = |&index: &u32| bodies.is_sleeper(index);
                    self.disturbed.extend([owner, other].into_iter().filter(is_sleeper));
                }
            }
        }
        graph.contacts[owner as usize].clone_from(&self.fresh);
    }
}

/// Everything here is measured from the owner's centre, so that it is as exact far from the origin as near it.
impl NarrowPhase {
    fn collide_with_ground(&mut self, bodies: &BodySet, owner: u32, ground: &impl Ground, old: &[Contact]) {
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
                    let surfaces = [bodies.details[owner as usize].surface, surface_under(ground, segment, middle)];
                    self.fresh.push(
                        Contact::new(states, GROUND, [piece.number, segment.key], manifold, surfaces).inherit(old),
                    );
                }
            }
        }
    }

    fn collide_bodies(&mut self, bodies: &BodySet, owner: u32, other: u32, old: &[Contact]) {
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
