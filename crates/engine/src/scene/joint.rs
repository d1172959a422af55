//! `[[joint]]`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::body::Placed;
use crate::document::closest;
use crate::document::{Table, quoted};
use crate::{BodyId, Error, Joint, JointKind, JointMotor, JointSpring, Vec2};

const KEYS: &[&str] = &["name", "kind", "bodies", "breaks_at"];
const KEYS_OF_SOME: &[&str] = &["at", "from", "to", "axis", "length", "angle", "travel", "limits", "motor", "spring"];

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum JointWord {
    Hinge,
    Weld,
    Rod,
    Rope,
    Slider,
    Wheel,
}

impl JointWord {
    fn kind_and_keys(self) -> (JointKind, &'static [&'static str]) {
        match self {
            Self::Hinge => (JointKind::Hinge, &["at", "angle", "limits", "motor", "spring"]),
            Self::Weld => (JointKind::Weld, &["at"]),
            Self::Rod => (JointKind::Rod, &["from", "to", "length", "limits", "motor", "spring"]),
            Self::Rope => (JointKind::Rope, &["from", "to", "length", "limits", "motor"]),
            Self::Slider => (JointKind::Slider, &["at", "axis", "travel", "limits", "motor", "spring"]),
            Self::Wheel => (JointKind::Wheel, &["at", "axis", "angle", "travel", "limits", "motor", "spring"]),
        }
    }
}

#[derive(Deserialize)]
struct TurningMotor {
    speed: f32,
    max_torque: f32,
}

#[derive(Deserialize)]
struct PushingMotor {
    speed: f32,
    max_force: f32,
}

#[derive(Deserialize)]
struct SpringKeys {
    hertz: f32,
    damping: f32,
    #[serde(default)]
    target: f32,
}

/// A joint whose bodies do not exist yet: it knows them by their places in the scene.
#[derive(Clone)]
pub(super) struct PlannedJoint {
    name: Option<String>,
    kind: JointKind,
    bodies: (usize, Option<usize>),
    anchors: [[f32; 2]; 2],
    axis: Option<[f32; 2]>,
    length: Option<f32>,
    angle: Option<f32>,
    travel: Option<f32>,
    breaks_at: Option<f32>,
    limits: Option<[f32; 2]>,
    motor: Option<JointMotor>,
    spring: Option<JointSpring>,
}

impl PlannedJoint {
    /// Its name, if it has a motor too.
    pub fn motor_name(&self) -> Option<&str> {
        self.motor.and(self.name.as_deref())
    }

    pub fn read(table: Table<'_>, bodies: &BodyNames<'_>) -> Result<Self, Error> {
        table.allow(&[KEYS, KEYS_OF_SOME])?;
        let (kind, own_keys) = table.need::<JointWord>("kind")?.kind_and_keys();
        table.allow(&[own_keys, KEYS])?;
        let anchors = if kind.has_length() { [table.need("from")?, table.need("to")?] } else { [table.need("at")?; 2] };
        let find = |name: &str| bodies.find(name).map_err(|cause| table.error("bodies", cause));
        let bodies = match table.need::<Vec<String>>("bodies")?.as_slice() {
            [one] => (find(one)?, None),
            [first, second] if first != second => (find(first)?, Some(find(second)?)),
            _ => return Err(table.error("bodies", "bodies: expected two different names, or one to join to the world")),
        };
        let motor = if kind.turns() {
            table.get("motor")?.map(|TurningMotor { speed, max_torque }| JointMotor { speed, max_force: max_torque })
        } else {
            table.get("motor")?.map(|PushingMotor { speed, max_force }| JointMotor { speed, max_force })
        };
        Ok(Self {
            name: table.get("name")?,
            kind,
            bodies,
            anchors,
            axis: kind.has_axis().then(|| table.need("axis")).transpose()?,
            length: table.get("length")?,
            angle: table.get("angle")?,
            travel: table.get("travel")?,
            breaks_at: table.get("breaks_at")?,
            limits: table.get("limits")?,
            motor,
            spring: table.get("spring")?.map(|SpringKeys { hertz, damping, target }| JointSpring {
                hertz,
                damping,
                target,
            }),
        })
    }

    /// `ids` holds each of the scene's bodies.
    pub fn joint(&self, ids: &[BodyId]) -> Joint {
        let (a, b) = (ids[self.bodies.0], self.bodies.1.map(|index| ids[index]));
        let mut joint = Joint::new(self.kind, a, b, self.anchors.map(Vec2::from), self.axis.map(Vec2::from));
        joint = self.name.as_deref().into_iter().fold(joint, Joint::name);
        joint = self.length.into_iter().fold(joint, Joint::length);
        joint = self.angle.into_iter().fold(joint, Joint::angle);
        joint = self.travel.into_iter().fold(joint, Joint::travel);
        joint = self.breaks_at.into_iter().fold(joint, Joint::breaks_at);
        joint = self.spring.into_iter().fold(joint, Joint::spring);
        joint = self.limits.into_iter().fold(joint, |joint, [min, max]| joint.limits(min, max));
        self.motor.into_iter().fold(joint, |joint, motor| joint.motor(motor.speed, motor.max_force))
    }
}

/// The place of the body that has each name, or `None` if several have it.
pub(super) struct BodyNames<'a>(BTreeMap<&'a str, Option<usize>>);

impl<'a> BodyNames<'a> {
    pub fn of(bodies: &'a [Placed]) -> Self {
        let mut places = BTreeMap::new();
        for (place, name) in bodies.iter().enumerate().filter_map(|(place, body)| Some((place, body.name.as_deref()?)))
        {
            places.entry(name).and_modify(|known| *known = None).or_insert(Some(place));
        }
        Self(places)
    }

    fn find(&self, name: &str) -> Result<usize, String> {
        let place = self.0.get(name).ok_or_else(|| no_such_body(name, self.0.keys().copied()))?;
        place.ok_or_else(|| format!("more than one body is named {}", quoted(name)))
    }
}

pub(super) fn no_such_body<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let hint = closest(name, known).map(|known| format!("; did you mean {}?", quoted(known)));
    format!("there is no body {}{}", quoted(name), hint.unwrap_or_default())
}
