//! A body among the grid's cells.

use crate::base::math::{Pose, Vec2};
use crate::grid::{Grid, Liquids};
use crate::physics::Physics;
use crate::shape::Shape;
use crate::sim::bodies::BodyMatter;
use crate::sim::conditions::Conditions;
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

impl SurveySite<'_> {
    pub fn gravity(&self) -> f32 {
        self.conditions.settings.gravity
    }
}
