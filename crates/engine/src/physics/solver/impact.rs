//! Collisions fast enough to be reported.

use super::batch::Members;
use super::movers::{Movers, start_velocity};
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

/// Tells `note` of each lane in which there was one.
#[inline]
pub fn note_impacts(
    members: &Members,
    contacts: &[Vec<Contact>],
    bodies: &BodySet,
    movers: &Movers<'_>,
    mut note: impl FnMut(usize, Impact),
) {
    for lane in members.struck(IMPACT_SPEED) {
        let impact = impact_in(members, lane, contacts, bodies, movers);
        // A body whose numbers have run away reports nothing.
        if impact.impulse.is_finite() && impact.point.length() < 2.0 * MAX_BODY_COORDINATE {
            note(lane, impact);
        }
    }
}

/// A pair has one impact: the fastest, with the impulses of all. Pairs must come in order.
#[inline]
pub fn add_impact(impacts: &mut Vec<Impact>, new: Impact) {
    match impacts.last_mut() {
        Some(last) if (last.body, last.other) == (new.body, new.other) => {
            let is_faster = (new.speed, new.impulse) > (last.speed, last.impulse);
            *last = Impact { impulse: last.impulse + new.impulse, ..if is_faster { new } else { *last } };
        }
        _ => impacts.push(new),
    }
}

#[inline]
fn impact_in(
    members: &Members,
    lane: usize,
    contacts: &[Vec<Contact>],
    bodies: &BodySet,
    movers: &Movers<'_>,
) -> Impact {
    let (contact, impulses) = (members.contact(lane, contacts), members.totals.map(|total| total.0[lane]));
    let speeds = [0, 1].map(|point| if impulses[point] > 0.0 { members.approach[point].0[lane] } else { 0.0 });
    let (own, other) = (&bodies.states[members.owners[lane] as usize], &bodies.states[contact.other as usize]);
    let second_share = impulses[1] / (impulses[0] + impulses[1]);
    let anchor = contact.other_anchor(0) + (contact.other_anchor(1) - contact.other_anchor(0)) * second_share;
    Impact {
        body: bodies.id(members.owners[lane]),
        other: (contact.other != GROUND).then(|| bodies.id(contact.other)),
        point: other.pose.to_world(anchor) + movers.offset(movers.slot_of(contact.other)).0,
        normal: contact.normal(),
        speed: larger(speeds[0], speeds[1]),
        impulse: impulses[0] + impulses[1],
        velocities_before: [start_velocity(own).0, start_velocity(other).0],
    }
}
