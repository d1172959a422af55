//! `[[joint]]`.

use serde::Deserialize;

use super::body::Placed;
use crate::document::closest;
use crate::document::{Table, quoted};
use crate::{BodyId, Error, Joint};

const KEYS: &[&str] = &["name", "kind", "bodies", "breaks_at"];

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Hinge,
    Weld,
    Rod,
    Rope,
}

#[derive(Clone, Copy, Deserialize)]
struct Motor {
    speed: f32,
    max_torque: f32,
}

/// A joint whose bodies do not exist yet: it knows them by their places in the scene.
#[derive(Clone)]
pub(super) struct Link {
    name: Option<String>,
    kind: Kind,
    bodies: (usize, Option<usize>),
    anchors: [[f32; 2]; 2],
    breaks_at: Option<f32>,
    limits: Option<[f32; 2]>,
    motor: Option<Motor>,
}

impl Link {
    pub fn read(table: Table<'_>, bodies: &[Placed]) -> Result<Self, Error> {
        table.allow(&[KEYS, &["at", "from", "to", "limits", "motor"]])?;
        let kind = table.need("kind")?;
        let own_keys: &[&str] = match kind {
            Kind::Hinge => &["at", "limits", "motor"],
            Kind::Weld => &["at"],
            Kind::Rod | Kind::Rope => &["from", "to"],
        };
        table.allow(&[own_keys, KEYS])?;
        let anchors = match kind {
            Kind::Hinge | Kind::Weld => [table.need("at")?; 2],
            Kind::Rod | Kind::Rope => [table.need("from")?, table.need("to")?],
        };
        let find = |name: &str| find_body(name, bodies).map_err(|cause| table.error("bodies", cause));
        let bodies = match table.need::<Vec<String>>("bodies")?.as_slice() {
            [one] => (find(one)?, None),
            [first, second] if first != second => (find(first)?, Some(find(second)?)),
            _ => return Err(table.error("bodies", "bodies: expected two different names, or one to join to the world")),
        };
        let (name, breaks_at) = (table.get("name")?, table.get("breaks_at")?);
        Ok(Self { name, kind, bodies, anchors, breaks_at, limits: table.get("limits")?, motor: table.get("motor")? })
    }

    /// `ids` holds each of the scene's bodies.
    pub fn joint(&self, ids: &[BodyId]) -> Joint {
        let (a, b) = (ids[self.bodies.0], self.bodies.1.map(|index| ids[index]));
        let [from, to] = self.anchors;
        let mut joint = match self.kind {
            Kind::Hinge => Joint::hinge(a, b, from),
            Kind::Weld => Joint::weld(a, b, from),
            Kind::Rod => Joint::rod(a, b, from, to),
            Kind::Rope => Joint::rope(a, b, from, to),
        };
        if let Some(name) = &self.name {
            joint = joint.name(name);
        }
        if let Some(force) = self.breaks_at {
            joint = joint.breaks_at(force);
        }
        if let Some([min, max]) = self.limits {
            joint = joint.limits(min, max);
        }
        if let Some(Motor { speed, max_torque }) = self.motor {
            joint = joint.motor(speed, max_torque);
        }
        joint
    }
}

fn find_body(name: &str, bodies: &[Placed]) -> Result<usize, String> {
    let mut named = bodies.iter().enumerate().filter(|(_, body)| body.name.as_deref() == Some(name));
    match (named.next(), named.next()) {
        (Some((index, _)), None) => Ok(index),
        (Some(_), Some(_)) => Err(format!("more than one body is named {}", quoted(name))),
        (None, _) => Err(no_such_body(name, bodies.iter().filter_map(|body| body.name.as_deref()))),
    }
}

pub(super) fn no_such_body<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let hint = closest(name, known).map(|known| format!("; did you mean {}?", quoted(known)));
    format!("there is no body {}{}", quoted(name), hint.unwrap_or_default())
}
