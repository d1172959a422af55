//! The narrow phase: finding the contacts that are stale again.

use std::mem;

use super::contact::{Contact, hand_on_impulses};
use super::graph::{ContactGraph, MARGIN, travel_and_swing};
use super::ground::{Ground, GroundColliders, surface_under};
use super::manifold::{Approach, Manifold, collide};
use super::rescue::check_burial;
use super::round::{circle_and_piece, piece_and_circle, two_circles};
use super::segment::Segment;
use crate::base::math::Vec2;
use crate::base::prefetch::prefetch;
use crate::physics::aabb::Aabb;
use crate::physics::bodies::{BodySet, BodyState, GROUND};
use crate::physics::constants::BODIES_AHEAD;
use crate::physics::joints::set::JointSet;
use crate::physics::numbers::{larger, smaller};
use crate::physics::turned::Turned;
use crate::shape::Circle;

/// Thousands of bodies on one spot would each touch all the others. So once a body has this many contacts, it looks for
/// only so many more dynamic bodies that are more than `TANGLED_DEPTH` pixels deep in it. Those part, and others follow.
const CROWDED_CONTACTS: usize = 8;
const MAX_TANGLES: u32 = 4;
const TANGLED_DEPTH: f32 = 1.0;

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
                check_burial(index, bodies, colliders, ground);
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
        let mut tangles = 0;
        for &other in graph.broad.neighbours(owner).iter().filter(|&&other| bodies.owner(owner, other) == owner) {
            let (theirs, count) = (&bodies.states[other as usize], self.fresh.len());
            if tangles == MAX_TANGLES && theirs.is_dynamic() {
                continue;
            }
            if !own.is_stale && !theirs.is_stale {
                self.fresh.extend_from_slice(old_with(other));
            } else if (may_meet(own, theirs) & reach.overlaps(graph.proxies[other as usize].reach))
                && joints.allow(bodies, owner, other)
            {
                self.collide_bodies(bodies, owner, other, old_with(other));
                // Two sleepers may find that they touch, and sleep on. Anything else wakes both.
                let is_intruder = theirs.is_awake() || (theirs.is_stale && !theirs.is_dynamic());
                if self.fresh.len() > count && (own.is_awake() || is_intruder) {
                    let is_sleeper = |&index: &u32| bodies.is_sleeper(index);
                    self.disturbed.extend([owner, other].into_iter().filter(is_sleeper));
                }
            }
            if count >= CROWDED_CONTACTS && theirs.is_dynamic() {
                tangles += u32::from(
                    self.fresh[count..].iter().any(|contact| contact.gap([own.pose, theirs.pose]) < -TANGLED_DEPTH),
                );
            }
        }
        graph.contacts[owner as usize].clone_from(&self.fresh);
    }
}

/// A round body's circle, from its centre of mass in the world's frame.
#[inline]
fn circle_of(bodies: &BodySet, index: u32) -> Option<Circle> {
    let state = &bodies.states[index as usize];
    let circle = if state.is_round() { bodies.details[index as usize].collider.circle } else { None };
    circle.map(|Circle { centre, radius }| Circle { centre: state.pose.rotation.apply(centre), radius })
}

/// The room in which a shape with these bounds may meet the other in the coming step, from the other's origin.
#[inline]
fn near(bounds: Aabb, approach: Approach) -> Aabb {
    bounds.swept(-approach.travel).grown(approach.margin).shifted(-approach.offset)
}

fn bounds_of(Circle { centre, radius }: Circle) -> Aabb {
    Aabb::around([centre]).grown(radius)
}

/// Everything here is measured from the owner's centre, so that it is as exact far from the origin as near it.
impl NarrowPhase {
    fn collide_with_ground(&mut self, bodies: &BodySet, owner: u32, ground: &impl Ground, old: &[Contact]) {
        if self.segments.is_empty() {
            return;
        }
        let (states, details) =
            ([&bodies.states[owner as usize], &bodies.states[GROUND as usize]], &bodies.details[owner as usize]);
        let (origin, approach) =
            (states[0].pose.position, Approach { offset: Vec2::ZERO, ..approach(states[0], states[1]) });
        let Self { fresh, turned, segments, .. } = self;
        let near_segments = |bounds: Aabb| {
            let near = near(bounds, approach).shifted(origin);
            segments.iter().filter(move |segment| segment.bounds().overlaps(near))
        };
        let mut add = |piece: u32, segment: &Segment, manifold: Option<Manifold>| {
            let Some(mut manifold) = manifold else { return };
            manifold.points.iter_mut().for_each(|[_, on_ground]| *on_ground += origin);
            let middle = (manifold.points[0][1] + manifold.points[1][1]) * 0.5;
            let surfaces = [details.surface, surface_under(ground, segment, middle)];
            fresh.push(
                Contact::new(states, GROUND, [piece, segment.key], manifold, surfaces, details.surface_speed)
                    .inherit(old),
            );
        };
        if let Some(circle) = circle_of(bodies, owner) {
            for segment in near_segments(bounds_of(circle)) {
                add(0, segment, circle_and_piece(circle, &segment.corners(origin), approach));
            }
            return hand_on_impulses(old, fresh);
        }
        let own = turned.pieces_of(bodies, owner);
        for piece in &turned.pieces[own] {
            for segment in near_segments(piece.bounds) {
                add(piece.number, segment, collide(turned.corners(piece), &segment.corners(origin), approach, true));
            }
        }
    }

    fn collide_bodies(&mut self, bodies: &BodySet, owner: u32, other: u32, old: &[Contact]) {
        let states = [owner, other].map(|index| &bodies.states[index as usize]);
        let details = [owner, other].map(|index| &bodies.details[index as usize]);
        let Self { fresh, turned, .. } = self;
        let (approach, first) = (approach(states[0], states[1]), fresh.len());
        let mut add = |pieces: [u32; 2], manifold: Option<Manifold>| {
            if let Some(manifold) = manifold {
                let (surfaces, belts) =
                    (details.map(|body| body.surface), details[0].surface_speed + details[1].surface_speed);
                fresh.push(Contact::new(states, other, pieces, manifold, surfaces, belts).inherit(old));
            }
        };
        let all_theirs = Aabb::around([Vec2::ZERO]).grown(states[1].radius);
        match [owner, other].map(|index| circle_of(bodies, index)) {
            [Some(own), Some(theirs)] => add([0, 0], two_circles(own, theirs, approach)),
            [Some(own), None] => {
                let (others, near) = (turned.pieces_of(bodies, other), near(bounds_of(own), approach));
                for theirs in turned.pieces[others].iter().filter(|theirs| theirs.bounds.overlaps(near)) {
                    add([0, theirs.number], circle_and_piece(own, turned.corners(theirs), approach));
                }
            }
            [None, Some(theirs)] => {
                let own = turned.pieces_of(bodies, owner);
                for piece in turned.pieces[own].iter().filter(|piece| near(piece.bounds, approach).overlaps(all_theirs))
                {
                    add([piece.number, 0], piece_and_circle(turned.corners(piece), theirs, approach));
                }
            }
            [None, None] => {
                let [own, others] = [owner, other].map(|index| turned.pieces_of(bodies, index));
                for piece in &turned.pieces[own] {
                    let near = near(piece.bounds, approach);
                    if !near.overlaps(all_theirs) {
                        continue;
                    }
                    for theirs in turned.pieces[others.clone()].iter().filter(|theirs| theirs.bounds.overlaps(near)) {
                        add(
                            [piece.number, theirs.number],
                            collide(turned.corners(piece), turned.corners(theirs), approach, false),
                        );
                    }
                }
                return;
            }
        }
        hand_on_impulses(old, &mut fresh[first..]);
    }
}
