//! Joints as a caller describes them.

use crate::base::error::Error;
use crate::base::math::Vec2;
use crate::physics::bodies::GROUND;
use crate::physics::checks::require;
use crate::physics::handles::BodyId;

/// An anchor farther than this from the origin, in pixels, is a mistake, and its lever would overflow.
const MAX_ANCHOR: f32 = 1e6;

/// What a joint holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JointKind {
    /// Two points together, leaving the bodies free to turn.
    Hinge,
    /// Two bodies as one.
    Weld,
    /// Two points at the distance that they started at.
    Rod,
    /// Two points no farther apart than they started.
    Rope,
}

/// A joint to add to a world, in the world's pixels and in degrees.
///
/// It joins a body to another, or with `None` to the world. Bodies that are hinged or welded together do not collide.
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
    /// The length of a rod or a rope; 0 for a hinge or a weld.
    pub length: f32,
    /// Whether it gave way or lost a body. It stays listed until it is removed.
    pub broken: bool,
    /// The force that it bore in the last step in which it was awake.
    pub force: f32,
    /// A hinge's least and greatest angle in degrees.
    pub limits: Option<(f32, f32)>,
    /// A hinge's speed in degrees per second, and the most torque that it uses to reach it.
    pub motor: Option<(f32, f32)>,
    /// The force at which it breaks.
    pub breaks_at: Option<f32>,
}

impl Joint {
    fn new(kind: JointKind, a: BodyId, b: Option<BodyId>, anchors: [Vec2; 2]) -> Self {
        let (name, limits, motor, breaks_at) = (None, None, None, None);
        let length = (anchors[0] - anchors[1]).length();
        Self(JointState {
            name,
            kind,
            bodies: (a, b),
            anchors,
            length,
            broken: false,
            force: 0.0,
            limits,
            motor,
            breaks_at,
        })
    }

    /// A pin at one point, about which the bodies turn.
    pub fn hinge(a: BodyId, b: Option<BodyId>, at: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Hinge, a, b, [at.into(); 2])
    }

    /// A rigid bond at one point.
    pub fn weld(a: BodyId, b: Option<BodyId>, at: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Weld, a, b, [at.into(); 2])
    }

    /// A weightless bar from a point of `a` to a point of `b`.
    pub fn rod(a: BodyId, b: Option<BodyId>, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Rod, a, b, [from.into(), to.into()])
    }

    /// A weightless rope from a point of `a` to a point of `b`, taut to begin with.
    pub fn rope(a: BodyId, b: Option<BodyId>, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Rope, a, b, [from.into(), to.into()])
    }

    /// Breaks the joint once it bears more than this force, in density × pixels × pixels/s².
    pub fn breaks_at(mut self, force: f32) -> Self {
        self.0.breaks_at = Some(force);
        self
    }

    /// Bounds how far a hinge's first body turns against the second from where they start, clockwise on screen.
    pub fn limits(mut self, min_degrees: f32, max_degrees: f32) -> Self {
        self.0.limits = Some((min_degrees, max_degrees));
        self
    }

    /// Drives a hinge's first body clockwise against the second. At a speed of 0 it is a brake.
    pub fn motor(mut self, degrees_per_second: f32, max_torque: f32) -> Self {
        self.0.motor = Some((degrees_per_second, max_torque));
        self
    }

    /// Gives the joint a name, for reports.
    pub fn name(mut self, name: &str) -> Self {
        self.0.name = Some(name.to_owned());
        self
    }
}

impl JointState {
    pub(in crate::physics) fn check(&self) -> Result<(), Error> {
        require(Some(self.bodies.0) != self.bodies.1, "bodies", "must be two different bodies")?;
        require(
            self.breaks_at.is_none_or(|force| force.is_finite() && force > 0.0),
            "breaks_at",
            "must be a finite force above 0",
        )?;
        if let Some((min, max)) = self.limits {
            require(self.kind == JointKind::Hinge, "limits", "are only for a hinge")?;
            require(
                min.is_finite() && max.is_finite() && min <= max,
                "limits",
                "must be finite, with the least first",
            )?;
        }
        if let Some((speed, torque)) = self.motor {
            require(self.kind == JointKind::Hinge, "motor", "is only for a hinge")?;
            let is_valid = speed.is_finite() && torque.is_finite() && torque >= 0.0;
            require(is_valid, "motor", "needs a finite speed, and a finite torque of 0 or more")?;
        }
        Ok(())
    }

    pub(in crate::physics) fn anchor_names(&self) -> [&'static str; 2] {
        if self.is_pin() { ["at", "at"] } else { ["from", "to"] }
    }

    pub(in crate::physics) fn check_anchors(&self) -> Result<(), Error> {
        self.anchor_names().into_iter().zip(self.anchors).try_for_each(|(what, anchor)| {
            let is_near = anchor.x.abs() <= MAX_ANCHOR && anchor.y.abs() <= MAX_ANCHOR;
            require(is_near, what, "must be within a million pixels of the origin")
        })
    }

    /// Whether it holds two points together.
    pub(in crate::physics) fn is_pin(&self) -> bool {
        matches!(self.kind, JointKind::Hinge | JointKind::Weld)
    }

    pub(in crate::physics) fn indices(&self) -> [u32; 2] {
        [self.bodies.0.index, self.bodies.1.map_or(GROUND, |id| id.index)]
    }
}
