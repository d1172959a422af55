//! A body among the grid's cells.

use crate::BodyId;
use crate::base::math::{Pose, Vec2};
use crate::grid::{Grid, Liquids};
use crate::physics::Physics;
use crate::shape::Shape;
use crate::sim::bodies::BodyMatter;
use crate::sim::conditions::Conditions;
use crate::sim::matter::Matter;
use crate::sim::stamps::{Stamp, Stamps};

pub(super) struct SurveySite<'a> {
    pub conditions: &'a Conditions,
    pub grid: &'a Grid,
    pub liquids: &'a Liquids,
    pub physics: &'a Physics,
    pub stamps: &'a Stamps,
    pub body: &'a BodyMatter,
    pub shape: &'a Shape,
    pub stamp: &'a Stamp,
    pub stamped_at: Pose,
    pub pose: Pose,
    pub velocity: Vec2,
    /// Radians per second.
    pub spin: f32,
}

impl<'a> SurveySite<'a> {
    pub fn of(Matter { conditions, grid, liquids, bodies, physics, stamps, .. }: &'a Matter, id: BodyId) -> Self {
        let (body, imprint, pose) = (&bodies[id], &stamps.imprints[id], physics.pose_in_grid(id));
        let (shape, stamp, stamped_at) = (&body.shape, &imprint.stamp, imprint.pose.unwrap_or(pose));
        let (velocity, spin) = (physics.velocity(id), physics.spin(id));
        Self { conditions, grid, liquids, physics, stamps, body, shape, stamp, stamped_at, pose, velocity, spin }
    }

    pub fn gravity(&self) -> f32 {
        self.conditions.settings.gravity
    }
}
