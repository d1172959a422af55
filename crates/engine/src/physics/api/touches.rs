//! The forces that a body felt in its last step, in the world's frame and in a fixed order.

use crate::base::math::Vec2;
use crate::physics::bodies::GROUND;
use crate::physics::collision::contact::Contact;
use crate::physics::constants::SUBSTEP_SECONDS;
use crate::physics::handles::BodyId;
use crate::physics::loads::Bearing;
use crate::physics::pipeline::Physics;

/// A contact, as one of its two bodies feels it.
pub(crate) struct Touch {
    /// `None` for the ground, powder and the walls.
    pub other: Option<BodyId>,
    pub points: [Vec2; 2],
    /// Into the body.
    pub normal: Vec2,
    /// The force along `normal` at each point, and the gap there.
    pub pressing: [f32; 2],
    pub gaps: [f32; 2],
    pub friction: Vec2,
}

/// A joint, as one of its bodies feels it.
pub(crate) struct Pull {
    pub point: Vec2,
    pub force: Vec2,
    pub torque: f32,
    /// Where its other end is, if that is on no body.
    pub ground_anchor: Option<Vec2>,
}

impl Physics {
    pub fn for_each_touch(&self, id: BodyId, mut visit: impl FnMut(Touch)) {
        for contact in &self.graph.contacts[id.index()] {
            visit(self.touch(id.index, contact, true));
        }
        for &owner in self.graph.broad.neighbours(id.index) {
            for contact in self.graph.contacts[owner as usize].iter().filter(|contact| contact.other == id.index) {
                visit(self.touch(owner, contact, false));
            }
        }
        for &(Bearing { point, normal, .. }, impulses) in self.loads.on[id.index()].iter().flat_map(|on| &on.bearings) {
            let [pressing, grip] = impulses.map(|impulse| impulse / SUBSTEP_SECONDS);
            let (points, friction) = ([point; 2], normal.perp() * grip);
            visit(Touch { other: None, points, normal, pressing: [pressing / 2.0; 2], gaps: [0.0; 2], friction });
        }
    }

    fn touch(&self, owner: u32, contact: &Contact, is_felt_by_owner: bool) -> Touch {
        let pose = |index: u32| self.bodies.states[index as usize].pose;
        let own = [0, 1].map(|point| pose(owner).to_world(contact.own_anchor(point)));
        let theirs = [0, 1].map(|point| pose(contact.other).to_world(contact.other_anchor(point)));
        let (other, points, normal) =
            if is_felt_by_owner { (contact.other, own, -contact.normal()) } else { (owner, theirs, contact.normal()) };
        Touch {
            other: (other != GROUND).then(|| self.bodies.id(other)),
            points,
            normal,
            pressing: [0, 1].map(|point| contact.impulses[point] / SUBSTEP_SECONDS),
            gaps: [0, 1].map(|point| contact.normal().dot(theirs[point] - own[point])),
            friction: normal.perp() * (contact.impulses[2] / SUBSTEP_SECONDS),
        }
    }

    pub fn for_each_pull(&self, id: BodyId, mut visit: impl FnMut(Pull)) {
        for joint in self.joints.on(id.index).iter().filter_map(|joint| self.joints.get(joint.id)) {
            let (anchors, (impulse, twist)) = (joint.world_anchors(&self.bodies), joint.reaction(&self.bodies));
            let (end, sign) = if joint.state.bodies.0 == id { (0, 1.0) } else { (1, -1.0) };
            visit(Pull {
                point: anchors[end],
                force: impulse * (sign / SUBSTEP_SECONDS),
                torque: twist * (sign / SUBSTEP_SECONDS),
                ground_anchor: joint.state.bodies.1.is_none().then_some(anchors[1]),
            });
        }
    }
}
