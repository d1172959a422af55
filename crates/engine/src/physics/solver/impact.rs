//! Collisions fast enough to be reported.

use super::batch::{Batch, ContactLane, Members};
use super::movers::Movers;
use crate::base::math::Vec2;
use crate::physics::bodies::{BodySet, GROUND};
use crate::physics::collision::contact::Contact;
use crate::physics::constants::MAX_BODY_COORDINATE;
use crate::physics::handles::BodyId;
use crate::physics::numbers::larger;

/// Anything slower, in pixels per second, is a resting contact.
const IMPACT_SPEED: f32 = 20.0;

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

/// Replaces `impacts` with one for each pair, in order.
pub fn report_impacts(
    batches: &[Batch],
    members: &[Members],
    contacts: &[Vec<Contact>],
    bodies: &BodySet,
    movers: &Movers,
    impacts: &mut Vec<Impact>,
) {
    impacts.clear();
    for ContactLane { batch, lane } in ContactLane::struck(members, IMPACT_SPEED, |_| true) {
        let impact = impact_in(&batches[batch], &members[batch], lane, contacts, bodies, movers);
        // A body whose numbers have run away reports nothing.
        if impact.impulse.is_finite() && impact.point.length() < 2.0 * MAX_BODY_COORDINATE {
            impacts.push(impact);
        }
    }
    // The rest of the key settles ties, which an unstable sort would settle differently on another platform.
    let key = |impact: &Impact| [impact.speed, impact.impulse, impact.point.x, impact.point.y].map(|v| !v.to_bits());
    impacts.sort_unstable_by_key(|impact| (impact.body, impact.other, key(impact)));
    impacts.dedup_by(|slower, fastest| {
        let is_same_pair = (slower.body, slower.other) == (fastest.body, fastest.other);
        if is_same_pair {
            fastest.impulse += slower.impulse;
        }
        is_same_pair
    });
}

fn impact_in(
    batch: &Batch,
    members: &Members,
    lane: usize,
    contacts: &[Vec<Contact>],
    bodies: &BodySet,
    movers: &Movers,
) -> Impact {
    let (contact, impulses) = (members.contact(lane, contacts), members.totals.map(|total| total.0[lane]));
    let speeds = [0, 1].map(|point| if impulses[point] > 0.0 { members.approach[point].0[lane] } else { 0.0 });
    let (own, other) = (&bodies.states[members.owners[lane] as usize], &bodies.states[contact.other as usize]);
    let second_share = impulses[1] / (impulses[0] + impulses[1]);
    let anchor = contact.other_anchor(0) + (contact.other_anchor(1) - contact.other_anchor(0)) * second_share;
    Impact {
        body: bodies.id(members.owners[lane]),
        other: (contact.other != GROUND).then(|| bodies.id(contact.other)),
        point: other.pose.to_world(anchor) + movers.offset(batch.b[lane]).0,
        normal: contact.normal(),
        speed: larger(speeds[0], speeds[1]),
        impulse: impulses[0] + impulses[1],
        velocities_before: [own.velocity, other.velocity],
    }
}
