//! Bodies that are squeezed harder than a contact can bear. The ground never gives way to one, and nor does a kinematic body.

use super::contact::Contact;
use super::graph::ContactGraph;
use crate::base::math::Pose;
use crate::physics::bodies::{BodySet, GROUND, Motion};
use crate::physics::handles::BodyId;
use crate::physics::numbers::smaller;

/// No load presses a body deeper into the ground than this, in pixels.
pub const MAX_SINKING: f32 = 0.5;
/// A kinematic body crushes what it has pressed this far into, in pixels, and goes on pressing into.
const CRUSHING_DEPTH: f32 = 1.0;
/// A heap that is free to move has got up to speed within so many steps.
const STEPS_TO_GIVE_WAY: f32 = 2.0;
/// In a row of pinned bodies, the first contact takes only its share of the advance.
const LEAST_SHARE_OF_ADVANCE: f32 = 0.03;

/// A dynamic body that could not get out of a kinematic body's way in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crush {
    pub body: BodyId,
    pub by: BodyId,
}

/// The bodies that were solved in this step, and where each was before it.
#[derive(Clone, Copy)]
pub struct BodyMoves<'a> {
    pub bodies: &'a [BodyId],
    pub start_poses: &'a [Pose],
}

impl BodyMoves<'_> {
    pub fn start_of(self, bodies: &BodySet, index: u32) -> Pose {
        let place = self.bodies.binary_search_by_key(&index, |id| id.index);
        place.map_or(bodies.states[index as usize].pose, |place| self.start_poses[place])
    }
}

/// The pose at which a body's contact points are now. Those of a circle do not turn with it.
fn contact_pose(bodies: &BodySet, index: u32, start: Pose) -> Pose {
    let state = &bodies.states[index as usize];
    if state.is_round() { Pose { rotation: start.rotation, ..state.pose } } else { state.pose }
}

/// Puts each body back out of the ground by as much as it sank too deep in this step.
pub fn keep_out_of_ground(moves: BodyMoves<'_>, bodies: &mut BodySet, graph: &ContactGraph) {
    let ground = bodies.states[GROUND as usize].pose;
    for (id, &start) in moves.bodies.iter().zip(moves.start_poses) {
        for contact in graph.contacts[id.index()].iter().take_while(|contact| contact.other == GROUND) {
            let allowed = smaller(contact.gap([start, ground]), -MAX_SINKING);
            let excess = allowed - contact.gap([contact_pose(bodies, id.index, start), ground]);
            if excess > 0.0 && !bodies.states[id.index()].is_buried {
                bodies.states[id.index()].pose.position -= contact.normal() * excess;
            }
        }
    }
}

/// Replaces `crushes` with one for each pair, in order.
pub fn find_crushes(moves: BodyMoves<'_>, bodies: &BodySet, graph: &ContactGraph, crushes: &mut Vec<Crush>) {
    crushes.clear();
    for (&by, &start) in moves.bodies.iter().zip(moves.start_poses) {
        if bodies.states[by.index()].motion != Motion::Kinematic {
            continue;
        }
        for &owner in graph.broad.neighbours(by.index) {
            let is_crushing = |contact: &Contact| {
                let before = [moves.start_of(bodies, owner), start];
                let after = [contact_pose(bodies, owner, before[0]), contact_pose(bodies, by.index, start)];
                let (depth, advance) = (-contact.gap(after), contact.gap(before) - contact.gap([before[0], after[1]]));
                let slack = smaller(STEPS_TO_GIVE_WAY * advance, graph.proxies[owner as usize].core_radius);
                advance > 0.0
                    && depth > CRUSHING_DEPTH + slack
                    && depth + contact.gap(before) > LEAST_SHARE_OF_ADVANCE * advance
            };
            if graph.contacts[owner as usize].iter().filter(|contact| contact.other == by.index).any(is_crushing) {
                crushes.push(Crush { body: bodies.id(owner), by });
            }
        }
    }
}
