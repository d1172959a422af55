//! Collisions fast enough to bounce, and to be reported.

use super::batch::{Batch, Members};
use super::movers::Movers;
use crate::base::math::Vec2;
use crate::physics::bodies::{BodySet, GROUND};
use crate::physics::collision::contact::Contact;
use crate::physics::constants::MAX_BODY_COORDINATE;
use crate::physics::handles::BodyId;
use crate::physics::numbers::larger;

/// Anything slower, in pixels per second, is a resting contact: it neither bounces nor counts as an impact.
const IMPACT_SPEED: f32 = 20.0;
/// A flat face that lands on two points needs a few rounds to leave without a spin.
const BOUNCE_ROUNDS: u32 = 4;

/// Two things that struck each other in the last step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub body: BodyId,
    /// `None` for the ground or a wall.
    pub other: Option<BodyId>,
    /// On the other's surface.
    pub point: Vec2,
    /// From `body` toward the other.
    pub normal: Vec2,
    /// Of approach, before the step.
    pub speed: f32,
    pub impulse: f32,
    pub velocities_before: [Vec2; 2],
}

#[derive(Default)]
pub struct Bounces {
    /// The batch and lane of each contact that may be an impact.
    hits: Vec<(u32, u32)>,
}

impl Bounces {
    /// Replaces `impacts` with one for each pair, in order.
    pub fn apply(
        &mut self,
        batches: &[Batch],
        members: &[Members],
        contacts: &[Vec<Contact>],
        bodies: &BodySet,
        movers: &mut Movers,
        impacts: &mut Vec<Impact>,
    ) {
        let hits = &mut self.hits;
        hits.clear();
        for (batch, members) in (0..).zip(members.iter()) {
            let is_hit = |point: usize, lane: usize| {
                (members.approach[point].0[lane] > IMPACT_SPEED) & (members.totals[point].0[lane] > 0.0)
            };
            let lanes: [bool; 8] = std::array::from_fn(|lane| is_hit(0, lane) | is_hit(1, lane));
            if lanes != [false; 8] {
                hits.extend((0..).zip(lanes).filter(|&(_, is_hit)| is_hit).map(|(lane, _)| (batch, lane)));
            }
        }
        impacts.clear();
        for &(batch, lane) in &self.hits {
            let impact =
                bounce(&batches[batch as usize], &members[batch as usize], lane as usize, contacts, bodies, movers);
            // A body whose numbers have run away reports nothing.
            if impact.impulse.is_finite() && impact.point.length() < 2.0 * MAX_BODY_COORDINATE {
                impacts.push(impact);
            }
        }
        // The rest of the key settles ties, which an unstable sort would settle differently on another platform.
        let key =
            |impact: &Impact| [impact.speed, impact.impulse, impact.point.x, impact.point.y].map(|v| !v.to_bits());
        impacts.sort_unstable_by_key(|impact| (impact.body, impact.other, key(impact)));
        impacts.dedup_by(|slower, fastest| {
            let is_same_pair = (slower.body, slower.other) == (fastest.body, fastest.other);
            if is_same_pair {
                fastest.impulse += slower.impulse;
            }
            is_same_pair
        });
    }
}

fn bounce(
    batch: &Batch,
    members: &Members,
    lane: usize,
    contacts: &[Vec<Contact>],
    bodies: &BodySet,
    movers: &mut Movers,
) -> Impact {
    let contact = &contacts[members.owners[lane] as usize][members.places[lane] as usize];
    let (normal, restitution, a, b) = (contact.normal(), contact.plane[3], batch.a[lane], batch.b[lane]);
    let mut impulses = members.totals.map(|total| total.0[lane]);
    let speeds = [0, 1].map(|point| if impulses[point] > 0.0 { members.approach[point].0[lane] } else { 0.0 });

    let rounds = if restitution > 0.0 { BOUNCE_ROUNDS } else { 0 };
    for point in (0..rounds).flat_map(|_| 0..2).filter(|&point| speeds[point] > IMPACT_SPEED) {
        let axis = &batch.points[point];
        let (arm_a, arm_b) = (axis.arm_a.0[lane], axis.arm_b.0[lane]);
        let ((velocity_a, spin_a), (velocity_b, spin_b)) = (movers.velocity(a), movers.velocity(b));
        let parting = (velocity_b - velocity_a).dot(normal) + spin_b * arm_b - spin_a * arm_a;
        let change = larger(axis.mass.0[lane] * (restitution * speeds[point] - parting), -impulses[point]);
        impulses[point] += change;
        movers.apply(a, normal * -change, arm_a * -change);
        movers.apply(b, normal * change, arm_b * change);
    }

    let (own, other) = (&bodies.states[members.owners[lane] as usize], &bodies.states[contact.other as usize]);
    let totals = members.totals.map(|total| total.0[lane]);
    let second_share = totals[1] / (totals[0] + totals[1]);
    let anchor = contact.other_anchor(0) + (contact.other_anchor(1) - contact.other_anchor(0)) * second_share;
    Impact {
        body: bodies.id(members.owners[lane]),
        other: (contact.other != GROUND).then(|| bodies.id(contact.other)),
        point: other.pose.to_world(anchor) + movers.offset(b).0,
        normal,
        speed: larger(speeds[0], speeds[1]),
        impulse: impulses[0] + impulses[1],
        velocities_before: [own.velocity, other.velocity],
    }
}
