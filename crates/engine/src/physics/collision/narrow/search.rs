//! Finding the contacts of a run of owners.
//!
//! Pairs of convex pieces wait until there are eight to test, and meanwhile keep their place among the new contacts.
//! Everything is measured from the owner's centre, so that it is as exact far from the origin as near it.

use super::manifold::{Approach, Manifold};
use super::polygons::PiecePairs;
use super::round::{circle_and_piece, piece_and_circle, two_circles};
use crate::base::bits::set_bits;
use crate::base::math::{Rot, Vec2};
use crate::base::prefetch::prefetch;
use crate::base::settings::Simd;
use crate::physics::aabb::Aabb;
use crate::physics::bodies::{BodySet, GROUND};
use crate::physics::collider::{Piece, Vertex};
use crate::physics::collision::broad::BroadPhase;
use crate::physics::collision::contact::{Contact, contacts_with, hand_on_impulses};
use crate::physics::collision::graph::{MARGIN, Proxy};
use crate::physics::collision::ground::{Ground, GroundColliders, Untraced, surface_under};
use crate::physics::collision::rescue::escape_of;
use crate::physics::collision::segment::Segment;
use crate::physics::constants::BODIES_AHEAD;
use crate::physics::joints::set::JointSet;
use crate::physics::parallel::lanes::{LANES, with_lanes};
use crate::physics::parallel::shares::Share;
use crate::shape::Circle;

/// Thousands of bodies on one spot would each touch all the others. So once a body has this many contacts, it looks for
/// only so many more dynamic bodies that are more than `TANGLED_DEPTH` pixels deep in it. Those part, and others follow.
const CROWDED_CONTACTS: usize = 8;
const MAX_TANGLES: usize = 4;
const TANGLED_DEPTH: f32 = 1.0;
/// The new contacts of this many owners stay in the nearest cache until they are handed over.
const OWNERS_AT_ONCE: usize = 32;
/// In place of the pieces of a contact that is not found, or not yet.
const MISSED: [u32; 2] = [u32::MAX; 2];

/// What a search reads.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub bodies: &'a BodySet,
    pub joints: &'a JointSet,
    pub proxies: &'a [Proxy],
    pub broad: &'a BroadPhase,
    pub colliders: &'a GroundColliders,
    pub ground: &'a dyn Ground,
    pub simd: Simd,
}

/// A pair of pieces in a lane.
#[derive(Clone, Copy, Default)]
struct Waiting {
    owner: u32,
    place: usize,
    pieces: [u32; 2],
    /// If the second piece is a segment of the ground.
    ground_normal: Vec2,
}

#[derive(Default)]
pub struct Findings {
    /// The sleepers that something has touched.
    pub disturbed: Vec<u32>,
    /// The bodies that are or were within the ground, each with its way out if it still is.
    pub burials: Vec<(u32, Option<Vec2>)>,
    /// The owners that were left as they were, because the ground near them must be traced first.
    pub put_off: Vec<(u32, Untraced)>,
}

#[derive(Default)]
pub struct Search {
    fresh: Vec<Contact>,
    /// Each owner, where its contacts end in `fresh`, and whether any was looked for anew.
    owners: Vec<(u32, usize, bool)>,
    near: Vec<u32>,
    segments: Vec<Segment>,
    pairs: PiecePairs,
    waiting: [Waiting; LANES],
    pub findings: Findings,
}

/// A search with all that it works on.
struct Searching<'a, 'b> {
    search: &'a mut Search,
    around: Surroundings<'a>,
    contacts: &'a mut Share<'b, Vec<Contact>>,
}

impl Search {
    /// It changes nothing for an owner that has no stale body within reach and has lost no neighbour.
    pub fn refresh(&mut self, owners: &[u32], around: Surroundings<'_>, mut contacts: Share<'_, Vec<Contact>>) {
        let mut searching = Searching { search: self, around, contacts: &mut contacts };
        for (place, &owner) in owners.iter().enumerate() {
            owners.get(place + BODIES_AHEAD / 2).inspect(|&&soon| searching.prefetch(soon));
            if around.proxies[owner as usize].is_dynamic {
                searching.look_round(owner);
            }
            if searching.search.owners.len() == OWNERS_AT_ONCE {
                searching.hand_over();
            }
        }
        searching.hand_over();
    }
}

/// A round body's circle, from its centre of mass in the world's frame.
#[inline]
fn circle_of(bodies: &BodySet, index: u32) -> Option<Circle> {
    let state = &bodies.states[index as usize];
    let circle = if state.is_round() { bodies.details[index as usize].collider.circle } else { None };
    circle.map(|Circle { centre, radius }| Circle { centre: state.pose.rotation.apply(centre), radius })
}

fn bounds_of(Circle { centre, radius }: Circle) -> Aabb {
    Aabb::around([centre]).grown(radius)
}

/// The body after which an owner with these contacts takes on no more dynamic ones.
fn last_tangle(bodies: &BodySet, owner: u32, contacts: &[Contact]) -> Option<u32> {
    let (own, mut count) = (bodies.states[owner as usize].pose, 0);
    let mut tangles = contacts.chunk_by(|a, b| a.other == b.other).filter(|with_one| {
        let theirs = &bodies.states[with_one[0].other as usize];
        let mut found = with_one.iter().filter(|contact| contact.pieces != MISSED);
        let is_crowded = count >= CROWDED_CONTACTS;
        count += found.clone().count();
        is_crowded && theirs.is_dynamic() && found.any(|contact| contact.gap([own, theirs.pose]) < -TANGLED_DEPTH)
    });
    tangles.nth(MAX_TANGLES - 1).map(|with_one| with_one[0].other)
}

impl Searching<'_, '_> {
    #[inline]
    fn prefetch(&self, owner: u32) {
        prefetch(self.around.broad.neighbours(owner));
        if !self.contacts[owner].is_empty() {
            prefetch(&self.contacts[owner]);
            prefetch(&self.around.bodies.details[owner as usize].collider.vertices);
        }
    }

    fn look_round(&mut self, owner: u32) {
        let Surroundings { bodies, joints, proxies, colliders, ground, .. } = self.around;
        let (own, first) = (&bodies.states[owner as usize], self.search.fresh.len());
        if own.is_stale {
            let near = proxies[owner as usize].reach.grown(MARGIN / 2.0);
            match colliders.gather(near, &mut self.search.segments) {
                Err(untraced) => return self.search.findings.put_off.push((owner, untraced)),
                Ok(has_solids) if has_solids || own.is_buried => {
                    let escape = escape_of(owner, bodies, colliders, ground);
                    self.search.findings.burials.extend((own.is_buried || escape.is_some()).then_some((owner, escape)));
                    self.collide_with_ground(owner);
                }
                Ok(_) => {}
            }
        } else {
            self.keep(owner, GROUND);
        }
        let (mut is_renewed, mut is_tangled, mut next_count) = (own.is_stale, false, 4 * CROWDED_CONTACTS);
        for place in 0..self.list_within_reach(owner) {
            let other = self.search.near[place];
            let theirs = &bodies.states[other as usize];
            if is_tangled && theirs.is_dynamic() {
                continue;
            }
            if !own.is_stale && !theirs.is_stale {
                self.keep(owner, other);
                continue;
            }
            is_renewed = true;
            let approach = Approach::between(own, theirs);
            if approach.may_meet(own.radius + theirs.radius) && joints.allow(bodies, owner, other) {
                self.collide_bodies(owner, other, approach);
            }
            if self.search.fresh.len() - first >= next_count {
                self.test_waiting_pairs();
                is_tangled = last_tangle(bodies, owner, &self.search.fresh[first..]).is_some();
                next_count *= 2;
            }
        }
        self.search.owners.push((owner, self.search.fresh.len(), is_renewed));
    }

    /// Puts the neighbours whose contacts it would own at the start of `near`, and counts them. Most are out of reach,
    /// in no pattern that a branch could foresee.
    #[inline]
    fn list_within_reach(&mut self, owner: u32) -> usize {
        let (Surroundings { proxies, broad, .. }, near) = (self.around, &mut self.search.near);
        let (neighbours, reach, mut count) = (broad.neighbours(owner), proxies[owner as usize].reach, 0);
        if near.len() < neighbours.len() {
            near.resize(neighbours.len(), GROUND);
        }
        for &other in neighbours {
            let theirs = &proxies[other as usize];
            near[count] = other;
            count += usize::from(((other < owner) | !theirs.is_dynamic) & reach.overlaps(theirs.reach));
        }
        count
    }

    #[inline]
    fn keep(&mut self, owner: u32, other: u32) {
        self.search.fresh.extend(contacts_with(&self.contacts[owner], other).iter().copied());
    }

    /// Gives the owners their new contacts.
    fn hand_over(&mut self) {
        self.test_waiting_pairs();
        let (Search { fresh, owners, findings, .. }, bodies, mut first) = (&mut *self.search, self.around.bodies, 0);
        for (owner, end, is_renewed) in owners.drain(..) {
            let (own, contacts) = (&bodies.states[owner as usize], &mut self.contacts[owner]);
            let found = &fresh[std::mem::replace(&mut first, end)..end];
            let may_be_tangled = is_renewed && found.len() > CROWDED_CONTACTS + MAX_TANGLES;
            let last = if may_be_tangled { last_tangle(bodies, owner, found) } else { None }.unwrap_or(u32::MAX);
            contacts.clear();
            for contact in found {
                let theirs = &bodies.states[contact.other as usize];
                if contact.pieces == MISSED || (contact.other > last && theirs.is_dynamic()) {
                    continue;
                }
                contacts.push(*contact);
                if !(own.is_awake() & theirs.is_awake()) && contact.other != GROUND {
                    // Two sleepers may find that they touch, and sleep on. Anything else wakes both.
                    let is_intruder = theirs.is_awake() || (theirs.is_stale && !theirs.is_dynamic());
                    if (own.is_stale || theirs.is_stale) && (own.is_awake() || is_intruder) {
                        findings.disturbed.extend([owner, contact.other].into_iter().filter(|&i| bodies.is_sleeper(i)));
                    }
                }
            }
        }
        fresh.clear();
    }

    fn collide_with_ground(&mut self, owner: u32) {
        let (bodies, segments) = (self.around.bodies, std::mem::take(&mut self.search.segments));
        let (own, collider) = (&bodies.states[owner as usize], &bodies.details[owner as usize].collider);
        let approach = Approach { offset: Vec2::ZERO, ..Approach::between(own, &bodies.states[GROUND as usize]) };
        let (origin, first) = (own.pose.position, self.search.fresh.len());
        let near_segments = |bounds: Aabb| {
            let near = approach.near(bounds).shifted(origin);
            segments.iter().filter(move |segment| segment.bounds().overlaps(near))
        };
        if let Some(circle) = circle_of(bodies, owner) {
            for segment in near_segments(bounds_of(circle)) {
                let manifold = circle_and_piece(circle, &segment.corners(origin), approach);
                self.add_round([owner, GROUND], [0, segment.key], manifold, segment.normal);
            }
            hand_on_impulses(contacts_with(&self.contacts[owner], GROUND), &mut self.search.fresh[first..]);
        } else if !segments.is_empty() {
            for piece in collider.pieces.iter() {
                for segment in near_segments(piece.bounds.turned(own.pose.rotation)) {
                    let corners = [collider.corners(piece), &segment.corners(origin)];
                    self.queue([owner, GROUND], [piece.number, segment.key], corners, approach, segment.normal);
                }
            }
        }
        self.search.segments = segments;
    }

    /// Pieces are sifted in their own body's frame, where their bounds are known.
    #[inline]
    fn collide_bodies(&mut self, owner: u32, other: u32, approach: Approach) {
        let (bodies, pair, first) = (self.around.bodies, [owner, other], self.search.fresh.len());
        let (own, theirs) = (&bodies.details[owner as usize].collider, &bodies.details[other as usize].collider);
        let rotation = |index: u32| bodies.states[index as usize].pose.rotation;
        let in_frame = |circle: Circle, frame: Rot| Circle { centre: frame.unapply(circle.centre), ..circle };
        match [circle_of(bodies, owner), circle_of(bodies, other)] {
            [None, None] if own.pieces.len() == 1 && theirs.pieces.len() == 1 => {
                return self.queue(pair, [0, 0], [&own.vertices, &theirs.vertices], approach, Vec2::ZERO);
            }
            [None, None] => {
                let (seen, turn) = (approach.in_frame(rotation(other)), between(rotation(owner), rotation(other)));
                // Most small bodies in the bounds of a large one are near none of its pieces.
                let near_all = seen.near(own.bounds.turned(turn));
                if theirs.pieces_in(near_all).next().is_none() {
                    return;
                }
                for piece in own.pieces.iter() {
                    let near = seen.near(piece.bounds.turned(turn));
                    let pieces: &[Piece] = if near.overlaps(theirs.bounds) { &theirs.pieces } else { &[] };
                    for met in pieces.iter().filter(|met| met.bounds.overlaps(near)) {
                        let corners = [own.corners(piece), theirs.corners(met)];
                        self.queue(pair, [piece.number, met.number], corners, approach, Vec2::ZERO);
                    }
                }
                return;
            }
            [Some(own), Some(theirs)] => self.add_round(pair, [0, 0], two_circles(own, theirs, approach), Vec2::ZERO),
            [Some(circle), None] => {
                let frame = rotation(other);
                let (circle, seen) = (in_frame(circle, frame), approach.in_frame(frame));
                for piece in theirs.pieces_in(seen.near(bounds_of(circle))) {
                    let manifold = circle_and_piece(circle, theirs.corners(piece), seen);
                    self.add_round(pair, [0, piece.number], manifold.map(|found| found.turned(frame)), Vec2::ZERO);
                }
            }
            [None, Some(circle)] => {
                let frame = rotation(owner);
                let (circle, seen) = (in_frame(circle, frame), approach.in_frame(frame));
                for piece in own.pieces_in(seen.reversed().near(bounds_of(circle))) {
                    let manifold = piece_and_circle(own.corners(piece), circle, seen);
                    self.add_round(pair, [piece.number, 0], manifold.map(|found| found.turned(frame)), Vec2::ZERO);
                }
            }
        }
        hand_on_impulses(contacts_with(&self.contacts[owner], other), &mut self.search.fresh[first..]);
    }

    fn add_round(&mut self, [owner, other]: [u32; 2], pieces: [u32; 2], found: Option<Manifold>, ground_normal: Vec2) {
        let Some(Manifold { normal, points }) = found else { return };
        let local = |index: u32, point: Vec2| self.around.bodies.states[index as usize].pose.rotation.unapply(point);
        let (a, b) = (local(owner, points[0]), local(other, points[1]));
        let at = Waiting { owner, place: self.search.fresh.len(), pieces, ground_normal };
        self.search.fresh.push(Contact { other, ..Contact::NONE });
        self.fill_in(at, normal, [[a.x, a.y, b.x, b.y]; 2]);
    }

    #[inline(always)]
    fn queue(
        &mut self,
        [owner, other]: [u32; 2],
        pieces: [u32; 2],
        corners: [&[Vertex]; 2],
        approach: Approach,
        ground_normal: Vec2,
    ) {
        let (Search { fresh, pairs, waiting, .. }, states) = (&mut *self.search, &self.around.bodies.states);
        waiting[pairs.count()] = Waiting { owner, place: fresh.len(), pieces, ground_normal };
        fresh.push(Contact { other, pieces: MISSED, ..Contact::NONE });
        let rotations = [states[owner as usize].pose.rotation, states[other as usize].pose.rotation];
        pairs.push(corners, rotations, approach, other == GROUND);
        if pairs.count() == LANES {
            self.test_waiting_pairs();
        }
    }

    #[inline(never)]
    fn test_waiting_pairs(&mut self) {
        let pairs = &mut self.search.pairs;
        if pairs.count() == 0 {
            return;
        }
        let touches = with_lanes!(self.around.simd, lanes => pairs.collide(lanes));
        for lane in set_bits(touches.lanes) {
            let normal = Vec2::new(touches.normals[0].0[lane], touches.normals[1].0[lane]);
            self.fill_in(self.search.waiting[lane], normal, [touches.anchors[0][lane], touches.anchors[1][lane]]);
        }
    }

    /// Makes a contact of the place that was kept for it.
    #[inline(always)]
    fn fill_in(
        &mut self,
        Waiting { owner, place, pieces, ground_normal }: Waiting,
        normal: Vec2,
        mut anchors: [[f32; 4]; 2],
    ) {
        let (bodies, contact) = (self.around.bodies, &mut self.search.fresh[place]);
        let (own, theirs) = (&bodies.details[owner as usize], &bodies.details[contact.other as usize]);
        let mut surfaces = [own.surface, theirs.surface];
        if contact.other == GROUND {
            let origin = bodies.states[owner as usize].pose.position;
            anchors.iter_mut().for_each(|[_, _, x, y]| (*x, *y) = (*x + origin.x, *y + origin.y));
            let middle = Vec2::new(anchors[0][2] + anchors[1][2], anchors[0][3] + anchors[1][3]) * 0.5;
            surfaces[1] = surface_under(self.around.ground, pieces[1], ground_normal, middle);
        }
        let belts = own.surface_speed + theirs.surface_speed;
        *contact = Contact::new(contact.other, pieces, normal, anchors, surfaces, belts).inherit(&self.contacts[owner]);
    }
}

/// The turn from one body's frame into another's.
#[inline]
fn between(from: Rot, to: Rot) -> Rot {
    let Vec2 { x: cos, y: sin } = to.unapply(Vec2::new(from.cos, from.sin));
    Rot { cos, sin }
}
