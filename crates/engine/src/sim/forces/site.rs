//! A body among the grid's cells.

use crate::base::math::{Pose, Vec2};
use crate::grid::{Grid, Liquids};
use crate::shape::Shape;
use crate::sim::bodies::BodyMatter;
use crate::sim::conditions::Conditions;
use crate::sim::stamps::{Face, Stamp};
use crate::{Kind, Material};

/// Powder with a gap this near below it is falling, and bears nothing.
const FOOTING_DEPTH: i32 = 4;
/// Nor does powder that floats on a liquid, in a layer of up to this many rows.
const SCUM_DEPTH: i32 = 24;

pub(super) struct SurveySite<'a> {
    pub conditions: &'a Conditions,
    pub grid: &'a Grid,
    pub liquids: &'a Liquids,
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

    /// The loose cells of the column on a top face, with their rows. Liquid is followed no higher than the body.
    pub fn column_on(&self, face: Face) -> impl Iterator<Item = (i32, Material)> {
        let column = (0..face.y).rev().map(move |y| (y, self.grid.material(face.x, y)));
        column.take_while(|&(y, material)| {
            material.has_weight() && (!material.is_liquid() || y >= self.stamp.rect.top - 2)
        })
    }

    /// Whether the powder in a cell can bear: it is neither falling nor afloat.
    pub fn is_firm(&self, x: i32, y: i32) -> bool {
        let density = |material: Material| self.conditions.materials.get(material).density;
        let rows = y + 1..(y + 1 + SCUM_DEPTH).min(self.grid.bounds().bottom);
        let foot = rows.map(|row| (row, self.grid.material(x, row))).find(|(_, below)| below.kind() != Kind::Powder);
        foot.is_none_or(|(row, below)| {
            let is_afloat = below.is_liquid() && density(self.grid.material(x, row - 1)) < density(below);
            below.kind() == Kind::Solid || (row - y > FOOTING_DEPTH && !is_afloat)
        })
    }
}
