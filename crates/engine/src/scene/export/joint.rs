//! A joint written out as `[[joint]]`.

use super::Writer;
use crate::{JointKind, JointState};

impl Writer<'_> {
    pub(super) fn joint(&mut self, joint: &JointState) {
        self.line("\n[[joint]]");
        if let Some(name) = &joint.name {
            self.words("name", name);
        }
        let (kind, anchors): (&str, &[&str]) = match joint.kind {
            JointKind::Hinge => ("hinge", &["at"]),
            JointKind::Weld => ("weld", &["at"]),
            JointKind::Rod => ("rod", &["from", "to"]),
            JointKind::Rope => ("rope", &["from", "to"]),
        };
        self.words("kind", kind);
        let bodies = [Some(joint.bodies.0), joint.bodies.1].into_iter().flatten();
        let bodies = toml::Value::from(bodies.map(|id| self.names[&id].as_str()).collect::<Vec<_>>());
        self.line(format_args!("bodies = {bodies}"));
        anchors.iter().zip(joint.anchors).for_each(|(key, anchor)| self.key(key, <[f32; 2]>::from(anchor)));
        self.optional("breaks_at", joint.breaks_at);
        self.optional("limits", joint.limits.map(<[f32; 2]>::from));
        if let Some((speed, max_torque)) = joint.motor {
            self.line(format_args!("motor = {{ speed = {speed:?}, max_torque = {max_torque:?} }}"));
        }
    }
}
