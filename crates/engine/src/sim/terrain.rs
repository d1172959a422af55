//! The grid's solids: what bodies collide with, and what falls once it is cut off.

use super::bits::row_bits;
use super::bodies::MAX_BODY_CELLS;
use super::{Event, Matter, Placement, Traits};
use crate::base::cell::Cell;
use crate::base::math::{Pose, Rect, Rot, Vec2};
use crate::grid::Grid;
use crate::physics::{Ground, Surface};
use crate::shape::Bitmap;
use crate::{Material, Materials};

pub(super) struct Terrain<'a> {
    pub grid: &'a Grid,
    pub materials: &'a Materials,
}

impl Ground for Terrain<'_> {
    fn is_solid(&self, x: i32, y: i32) -> bool {
        self.grid.material(x, y).is_solid()
    }

    fn solid_bits(&self, x: i32, y: i32) -> u64 {
        row_bits(self.grid, x, y, Material::is_solid)
    }

    fn surface(&self, x: i32, y: i32) -> Surface {
        let properties = self.materials.get(self.grid.material(x, y));
        Surface { friction: properties.friction, restitution: properties.restitution }
    }
}

impl Matter {
    /// Floods from the rim of what was cut, and turns each piece that nothing holds into a body.
    pub(super) fn detach_loose_terrain(&mut self) {
        if self.cuts.lost_ground.is_empty() && self.cuts.gained_ground.is_empty() {
            return;
        }
        let mut flood = std::mem::take(&mut self.scratch.flood);
        let world = self.grid.bounds();
        self.cuts.gained_ground.drain(..).for_each(|(x, y)| flood.suspect(world, y, x..x + 1));
        for (y, run) in self.cuts.lost_ground.drain(..) {
            flood.suspect(world, y - 1, run.clone());
            flood.suspect(world, y, run.start - 1..run.end + 1);
            flood.suspect(world, y + 1, run);
        }
        flood.begin(world);
        while let Some(island) = flood.next_loose_island(&Terrain { grid: &self.grid, materials: &self.materials }) {
            self.detach(&island);
        }
        self.scratch.flood = flood;
    }

    fn detach(&mut self, island: &[(i32, i32)]) {
        let bounds = island.iter().fold(Rect::EMPTY, |bounds, &(x, y)| bounds.union(Rect::new(x, y, 1, 1)));
        if bounds.width() as u64 * bounds.height() as u64 > MAX_BODY_CELLS {
            return;
        }
        let (bitmap, (left, top)) = Bitmap::around(island, |x, y| self.grid.get(x, y));
        island.iter().for_each(|&(x, y)| self.grid.set(x, y, Cell::AIR));
        self.physics.ground_changed(bounds);
        self.mend_stamps(bounds);
        let corner =
            Placement::loose_at(Pose { position: Vec2::new(left as f32, top as f32), rotation: Rot::IDENTITY });
        if let Some(body) = self.add_piece(bitmap, Vec2::ZERO, Traits { is_debris: true, ..Traits::default() }, corner)
        {
            self.events.push(Event::Detached { body });
        }
    }
}
