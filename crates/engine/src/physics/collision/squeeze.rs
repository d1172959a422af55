//! Bodies that are squeezed harder than a contact can bear. The ground never gives way to one, and nor does a kinematic body.

use super::contact::Contact;
use super::graph::ContactGraph;
use crate::base::math::{Pose, Rot, Vec2};
use crate::physics::bodies::{BodySet, BodyState, GROUND, Motion};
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

/// Where each awake body was before the step, in the order of their slots.
#[derive(Clone, Copy)]
pub struct StartPoses<'a>(pub &'a [Pose]);

impl StartPoses<'_> {
    #[inline]
    pub fn of(self, state: &BodyState) -> Pose {
        *self.0.get((state.slot as usize).wrapping_sub(1)).unwrap_or(&state.pose)
    }
}

/// The pose at which a body's contact points are now. Those of a circle do not turn with it.
fn contact_pose(state: &BodyState, start: Pose) -> Pose {
    if state.is_round() { Pose { rotation: start.rotation, ..state.pose } } else { state.pose }
}

/// Puts a body back out of the ground by as much as it sank too deep in this step.
#[inline]
pub fn keep_out_of_ground(state: &mut BodyState, start: Pose, contacts: &[Contact]) {
    let ground = Pose { position: Vec2::ZERO, rotation: Rot::IDENTITY };
    for contact in contacts.iter().take_while(|contact| contact.other == GROUND) {
        let allowed = smaller(contact.gap([start, ground]), -MAX_SINKING);
        let excess = allowed - contact.gap([contact_pose(state, start), ground]);
        if excess > 0.0 && !state.is_buried {
            state.pose.position -= contact.normal() * excess;
        }
    }
}

/// Replaces `crushes` with one for each pair, in order. `suspects` are in order, and include the kinematic bodies.
pub fn find_crushes(
    suspects: &[u32],
    starts: StartPoses<'_>,
    bodies: &BodySet,
    graph: &ContactGraph,
    crushes: &mut Vec<Crush>,
) {
    crushes.clear();
    for &index in suspects {
        let (by, crusher) = (bodies.id(index), &bodies.states[index as usize]);
        if crusher.motion != Motion::Kinematic {
            continue;
        }
        for &owner in graph.broad.neighbours(by.index) {
            let is_crushing = |contact: &Contact| {
                let own = &bodies.states[owner as usize];
                let before = [starts.of(own), starts.of(crusher)];
                let after = [contact_pose(own, before[0]), contact_pose(crusher, before[1])];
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
