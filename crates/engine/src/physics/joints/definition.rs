//! Joints as a caller describes them.

use crate::base::error::Error;
use crate::base::math::Vec2;
use crate::physics::bodies::GROUND;
use crate::physics::checks::{MAX_SAVED_COORDINATE, MAX_SAVED_NUMBER, require};
use crate::physics::handles::BodyId;

/// An anchor farther than this from the origin, in pixels, is a mistake, and its lever would overflow.
const MAX_ANCHOR: f32 = 1e6;
/// Substeps cannot follow a spring of more hertz than this, so it would only be a rigid joint.
const MAX_HERTZ: f32 = 120.0;
const MIN_HERTZ: f32 = 0.001;
const MAX_DAMPING: f32 = 1000.0;

/// What a joint holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JointKind {
    /// Two points together, leaving the bodies free to turn.
    Hinge,
    /// Two bodies as one.
    Weld,
    /// Two points at a distance.
    Rod,
    /// Two points no farther apart than a distance.
    Rope,
    /// A point on a line, and the bodies at one angle: a piston or a lift.
    Slider,
    /// A point on a line, leaving the bodies free to turn: a wheel with its suspension.
    Wheel,
}

impl JointKind {
    /// The word for it in a scene.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hinge => "hinge",
            Self::Weld => "weld",
            Self::Rod => "rod",
            Self::Rope => "rope",
            Self::Slider => "slider",
            Self::Wheel => "wheel",
        }
    }

    /// Whether it spans the gap between two points, and so has a length and lets its bodies collide.
    pub(crate) fn has_length(self) -> bool {
        matches!(self, Self::Rod | Self::Rope)
    }

    pub(crate) fn has_axis(self) -> bool {
        matches!(self, Self::Slider | Self::Wheel)
    }

    /// Whether it has an axle, which is what its motor drives.
    pub(crate) fn turns(self) -> bool {
        matches!(self, Self::Hinge | Self::Wheel)
    }
}

/// The stops of a joint: a hinge's angle in degrees, or any other joint's travel in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointLimits {
    /// The least.
    pub min: f32,
    /// The greatest.
    pub max: f32,
}

/// What drives a joint's first body against its second. At a speed of 0 it is a brake.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointMotor {
    /// Degrees per second clockwise on a hinge or a wheel, and pixels per second on any other joint.
    pub speed: f32,
    /// The most that it uses to reach that speed. On a hinge or a wheel this is a torque.
    pub max_force: f32,
}

/// What pulls a hinge toward an angle, a slider or a wheel toward a travel, or a rod toward its length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointSpring {
    /// How often the joint's two bodies would swing in a second if nothing else held them.
    pub hertz: f32,
    /// A ratio: 0 swings on, and 1 just comes to rest without overshooting.
    pub damping: f32,
    /// Where it is at rest: degrees on a hinge, and pixels on a slider or a wheel. On a rod it is 0.
    pub target: f32,
}

impl JointSpring {
    /// A spring that is at rest where the joint's angle or travel is 0.
    pub fn new(hertz: f32, damping: f32) -> Self {
        Self { hertz, damping, target: 0.0 }
    }

    /// The same, at rest somewhere else.
    #[must_use]
    pub fn target(self, target: f32) -> Self {
        Self { target, ..self }
    }
}

/// A joint to add to a world, in the world's pixels and in degrees.
///
/// It joins a body to another, or with `None` to the world. The two collide only if it is a rod or a rope.
///
/// ```
/// use sandcastle_engine::{Area, Body, Joint, World};
///
/// let mut world = World::new(100, 100)?;
/// let deck = world.spawn(Body::new(Area::rect(30, 80, 40, 4), world.material("steel")?))?;
/// let ram = world.add_joint(Joint::slider(deck, None, [50.0, 82.0], [0.0, -1.0]).limits(0.0, 30.0).motor(20.0, 1e6))?;
/// (0..120).for_each(|_| world.step());
/// assert_eq!(world.joint(ram).unwrap().travel.round(), 30.0);
/// # Ok::<(), sandcastle_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Joint(pub(in crate::physics) JointState);

/// A joint as it is now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointState {
    /// The name that it was given.
    pub name: Option<String>,
    /// What it holds.
    pub kind: JointKind,
    /// Its bodies; `None` is the world. Those of a broken joint may be gone.
    pub bodies: (BodyId, Option<BodyId>),
    /// Its point on each body, in the world. A broken joint's stay where it broke.
    pub anchors: [Vec2; 2],
    /// The direction in which a slider or a wheel travels, in the world. It turns with the second body.
    pub axis: Option<Vec2>,
    /// The length of a rod or a rope, and 0 for the others.
    pub length: f32,
    /// How far the first body has turned clockwise against the second, in degrees, whole turns included.
    pub angle: f32,
    /// How far a slider or a wheel has moved along its axis, or how far apart the ends of a rod or a rope are.
    pub travel: f32,
    /// Whether it gave way or lost a body. It stays listed until it is removed.
    pub broken: bool,
    /// The force that it bore in the last step in which it was awake.
    pub force: f32,
    /// Its stops.
    pub limits: Option<JointLimits>,
    /// What drives it.
    pub motor: Option<JointMotor>,
    /// What pulls it back.
    pub spring: Option<JointSpring>,
    /// The force at which it breaks.
    pub breaks_at: Option<f32>,
}

impl Joint {
    pub(crate) fn new(kind: JointKind, a: BodyId, b: Option<BodyId>, anchors: [Vec2; 2], axis: Option<Vec2>) -> Self {
        Self(JointState {
            name: None,
            kind,
            bodies: (a, b),
            anchors,
            axis,
            length: (anchors[0] - anchors[1]).length(),
            angle: 0.0,
            travel: 0.0,
            broken: false,
            force: 0.0,
            limits: None,
            motor: None,
            spring: None,
            breaks_at: None,
        })
    }

    /// A pin at one point, about which the bodies turn.
    pub fn hinge(a: BodyId, b: Option<BodyId>, at: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Hinge, a, b, [at.into(); 2], None)
    }

    /// A rigid bond at one point.
    pub fn weld(a: BodyId, b: Option<BodyId>, at: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Weld, a, b, [at.into(); 2], None)
    }

    /// A weightless bar from a point of `a` to a point of `b`.
    pub fn rod(a: BodyId, b: Option<BodyId>, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Rod, a, b, [from.into(), to.into()], None)
    }

    /// A weightless rope from a point of `a` to a point of `b`, taut unless it is given a [`length`](Self::length).
    pub fn rope(a: BodyId, b: Option<BodyId>, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Rope, a, b, [from.into(), to.into()], None)
    }

    /// Lets `a` move along an axis that is fixed to `b`, without turning.
    pub fn slider(a: BodyId, b: Option<BodyId>, at: impl Into<Vec2>, axis: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Slider, a, b, [at.into(); 2], Some(axis.into()))
    }

    /// Lets `a` turn about a point that moves along an axis fixed to `b`. Its limits and spring act on that travel, and
    /// its motor turns `a`.
    pub fn wheel(a: BodyId, b: Option<BodyId>, at: impl Into<Vec2>, axis: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Wheel, a, b, [at.into(); 2], Some(axis.into()))
    }

    /// Breaks the joint once it bears more than this force, in density × pixels × pixels/s².
    pub fn breaks_at(mut self, force: f32) -> Self {
        self.0.breaks_at = Some(force);
        self
    }

    /// Bounds a hinge's angle in degrees, or any other joint's travel in pixels.
    pub fn limits(mut self, min: f32, max: f32) -> Self {
        self.0.limits = Some(JointLimits { min, max });
        self
    }

    /// Turns a hinge or a wheel clockwise in degrees per second, with at most a torque. Moves a slider along its axis,
    /// or lengthens a rod or a rope, in pixels per second with at most a force. At a speed of 0 it is a brake.
    pub fn motor(mut self, speed: f32, max_force: f32) -> Self {
        self.0.motor = Some(JointMotor { speed, max_force });
        self
    }

    /// Makes a hinge, a slider, a wheel or a rod springy.
    pub fn spring(mut self, spring: JointSpring) -> Self {
        self.0.spring = Some(spring);
        self
    }

    /// The length of a rod or a rope, in place of the distance between its ends.
    pub fn length(mut self, pixels: f32) -> Self {
        self.0.length = pixels;
        self
    }

    /// What the joint's angle reads to begin with, in place of 0.
    pub fn angle(mut self, degrees: f32) -> Self {
        self.0.angle = degrees;
        self
    }

    /// What a slider's or a wheel's travel reads to begin with, in place of 0.
    pub fn travel(mut self, pixels: f32) -> Self {
        self.0.travel = pixels;
        self
    }

    /// Gives the joint a name, for reports.
    pub fn name(mut self, name: &str) -> Self {
        self.0.name = Some(name.to_owned());
        self
    }
}

impl JointState {
    /// Checks what may be set at any time.
    pub(in crate::physics) fn check_settings(&self) -> Result<(), Error> {
        let kind = self.kind;
        require(Some(self.bodies.0) != self.bodies.1, "bodies", "must be two different bodies")?;
        let can_break = self.breaks_at.is_none_or(|force| force.is_finite() && force > 0.0);
        require(can_break, "breaks_at", "must be a finite force above 0")?;
        require(kind.has_length() || self.length == 0.0, "length", "is only for a rod or a rope")?;
        Error::unless_within("length", self.length, 0.0..=MAX_SAVED_COORDINATE)?;
        require(self.axis.is_some() == kind.has_axis(), "axis", "is for a slider or a wheel, and for no other joint")?;
        if let Some(axis) = self.axis {
            let is_direction = (axis.normalized().length() - 1.0).abs() < 0.01;
            require(is_direction, "axis", "must be a direction, such as [0, -1]")?;
        }
        if let Some(JointLimits { min, max }) = self.limits {
            require(kind != JointKind::Weld, "limits", "are not for a weld")?;
            require(
                min.is_finite() && max.is_finite() && min <= max,
                "limits",
                "must be finite, with the least first",
            )?;
            require(!kind.has_length() || min >= 0.0, "limits", "of a rod or a rope are lengths, so 0 or more")?;
        }
        if let Some(JointMotor { speed, max_force }) = self.motor {
            require(kind != JointKind::Weld, "motor", "is not for a weld")?;
            let is_valid = speed.is_finite() && max_force.is_finite() && max_force >= 0.0;
            require(is_valid, "motor", "needs a finite speed, and a finite force or torque of 0 or more")?;
        }
        if let Some(JointSpring { hertz, damping, target }) = self.spring {
            require(!matches!(kind, JointKind::Weld | JointKind::Rope), "spring", "is not for a weld or a rope")?;
            Error::unless_within("hertz", hertz, MIN_HERTZ..=MAX_HERTZ)?;
            Error::unless_within("damping", damping, 0.0..=MAX_DAMPING)?;
            Error::unless_within("target", target, -MAX_ANCHOR..=MAX_ANCHOR)?;
            require(kind != JointKind::Rod || target == 0.0, "target", "is not for a rod, which rests at its length")?;
        }
        Ok(())
    }

    pub(in crate::physics) fn anchor_names(&self) -> [&'static str; 2] {
        if self.kind.has_length() { ["from", "to"] } else { ["at", "at"] }
    }

    /// Checks what is only given when the joint is made.
    pub(in crate::physics) fn check_start(&self) -> Result<(), Error> {
        self.anchor_names().into_iter().zip(self.anchors).try_for_each(|(what, anchor)| {
            let is_near = anchor.x.abs() <= MAX_ANCHOR && anchor.y.abs() <= MAX_ANCHOR;
            require(is_near, what, "must be within a million pixels of the origin")
        })?;
        require(self.kind.turns() || self.angle == 0.0, "angle", "is only for a hinge or a wheel")?;
        require(self.kind.has_axis() || self.travel == 0.0, "travel", "is only for a slider or a wheel")?;
        Error::unless_within("angle", self.angle, -MAX_SAVED_NUMBER..=MAX_SAVED_NUMBER)?;
        Error::unless_within("travel", self.travel, -MAX_ANCHOR..=MAX_ANCHOR)
    }

    pub(in crate::physics) fn indices(&self) -> [u32; 2] {
        [self.bodies.0.index, self.bodies.1.map_or(GROUND, |id| id.index)]
    }
}
