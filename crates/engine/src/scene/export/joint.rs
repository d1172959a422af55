//! A joint written out as `[[joint]]`.

use super::Writer;
use crate::{JointMotor, JointSpring, JointState};

impl Writer<'_> {
    pub(super) fn joint(&mut self, joint: &JointState) {
        self.line("\n[[joint]]");
        if let Some(name) = &joint.name {
            self.words("name", name);
        }
        let kind = joint.kind;
        self.words("kind", kind.name());
        let bodies = [Some(joint.bodies.0), joint.bodies.1].into_iter().flatten();
        let bodies = toml::Value::from(bodies.map(|id| self.names[&id].as_str()).collect::<Vec<_>>());
        self.line(format_args!("bodies = {bodies}"));
        let anchors: &[&str] = if kind.has_length() { &["from", "to"] } else { &["at"] };
        anchors.iter().zip(joint.anchors).for_each(|(key, anchor)| self.key(key, <[f32; 2]>::from(anchor)));
        self.optional("axis", joint.axis.map(<[f32; 2]>::from));
        self.optional("length", kind.has_length().then_some(joint.length));
        self.optional("angle", kind.turns().then_some(joint.angle));
        self.optional("travel", kind.has_axis().then_some(joint.travel));
        self.optional("breaks_at", joint.breaks_at);
        self.optional("limits", joint.limits.map(|limits| [limits.min, limits.max]));
        if let Some(JointMotor { speed, max_force }) = joint.motor {
            let most = if kind.turns() { "max_torque" } else { "max_force" };
            self.line(format_args!("motor = {{ speed = {speed:?}, {most} = {max_force:?} }}"));
        }
        if let Some(JointSpring { hertz, damping, target }) = joint.spring {
            self.line(format_args!("spring = {{ hertz = {hertz:?}, damping = {damping:?}, target = {target:?} }}"));
        }
    }
}
