//! The pixels round something that moves, for asking about many cells with few searches of the BVH.

use crate::base::math::{Rect, Vec2};
use crate::shape::Shape;
use crate::sim::Placement;
use crate::world::World;
use crate::world::queries::QueryFilter;
use crate::{BodyId, Material};

/// Bodies are gathered this many cells beyond what is asked for, since the next question is about the cells beside.
const MARGIN: i32 = 8;

#[derive(Clone, Copy)]
pub(in crate::world) struct NearBody<'a> {
    pub id: BodyId,
    pub shape: &'a Shape,
    pub placement: Placement,
    bounds: Rect,
}

impl NearBody<'_> {
    /// Its pixel under a point of the world.
    pub fn material_under(&self, point: Vec2) -> Option<Material> {
        let (x, y) = self.shape.pixel_under(self.placement.pose, point);
        self.shape.bitmap.is_set(x, y).then(|| self.shape.bitmap.get(x, y).material)
    }

    /// Its pixel on a cell of the world.
    #[inline]
    pub fn material_at(&self, x: i32, y: i32) -> Option<Material> {
        self.bounds.contains(x, y).then(|| self.material_under(Vec2::centre_of(x, y)))?
    }
}

pub(in crate::world) struct Obstacles<'a> {
    pub world: &'a World,
    filter: QueryFilter,
    covered: Rect,
    bodies: Vec<NearBody<'a>>,
}

impl<'a> Obstacles<'a> {
    pub fn new(world: &'a World, filter: QueryFilter) -> Self {
        Self { world, filter, covered: Rect::EMPTY, bodies: Vec::new() }
    }

    /// Makes sure that `bodies` has all that lie on these cells.
    pub fn cover(&mut self, cells: Rect) {
        if self.covered.union(cells) == self.covered {
            return;
        }
        let (world, filter) = (self.world, self.filter);
        self.covered = cells.grown(MARGIN);
        let admitted = world.sprites_in(self.covered).into_iter().filter(|&(id, ..)| filter.admits(world, id));
        self.bodies.clear();
        self.bodies.extend(admitted.map(|(id, pose, shape)| NearBody {
            id,
            shape,
            placement: world.matter().placement(id),
            bounds: shape.bounds(pose),
        }));
    }

    /// Those that the filter admits, in the order of their handles.
    pub fn bodies(&self) -> &[NearBody<'a>] {
        &self.bodies
    }

    /// The grid's own material at a cell, if the filter stops at it.
    #[inline]
    pub fn in_grid(&self, x: i32, y: i32) -> Option<Material> {
        Some(self.world.cell(x, y)).filter(|&material| self.filter.stops_at(material))
    }
}
