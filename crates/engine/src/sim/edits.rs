//! The edits through which matter enters and leaves a world. Their arguments have been checked.

use super::bodies::check_body_size;
use super::cuts::CellSet;
use super::splitting::parts;
use super::{Grain, Matter, Placement, Traits};
use crate::base::cell::Cell;
use crate::base::math::Vec2;
use crate::shape::{Bitmap, Shape};
use crate::{Area, BodyId, Error, Hills, Material};

impl Matter {
    /// Writes a material over the cells of an area that `may_replace` allows. Returns how many it wrote.
    /// This is building, not digging: what it leaves in mid-air stays there.
    fn paint(&mut self, area: &Area, material: Material, may_replace: impl Fn(Material) -> bool) -> u32 {
        let (mut painted, mut ground_changed) = (0, false);
        let bounds = area.bounds().intersection(self.grid.bounds());
        area.for_each_span(bounds, |y, columns| {
            self.grid.fill_span(y, columns, |x, old| {
                if !may_replace(old.material) || material == Material::AIR && old.material == Material::STAMP {
                    return old;
                }
                painted += 1;
                ground_changed |= material.is_solid() || old.material.is_solid();
                self.ledger.convert(old.material, material);
                if material == Material::AIR { Cell::AIR } else { self.materials.poured(material, x, y, self.steps) }
            });
        });
        if ground_changed {
            self.physics.ground_changed(bounds);
        }
        painted
    }

    pub fn fill(&mut self, area: &Area, material: Material) {
        self.paint(area, material, |_| true);
        self.mend_stamps(area.bounds());
        if material.is_loose() {
            self.expect_loose_matter(area.bounds());
        }
    }

    pub fn raise_hills(&mut self, hills: &Hills) -> Result<(), Error> {
        hills.generate(&self.settings, &self.materials, |x, rows, material| {
            for y in rows {
                self.ledger.convert(self.grid.material(x, y), material);
                self.grid.set(x, y, self.materials.fresh(material, x, y));
            }
        })?;
        self.physics.ground_changed(self.grid.bounds());
        self.mend_stamps(self.grid.bounds());
        Ok(())
    }

    pub fn pour(&mut self, area: &Area, material: Material) -> u32 {
        self.expect_loose_matter(area.bounds());
        self.paint(area, material, |old| old == Material::AIR)
    }

    pub fn dig(&mut self, area: &Area) -> u32 {
        let near = &mut self.scratch.near;
        self.physics.bodies_in(area.bounds(), near);
        let mut dug = 0;
        let mut take = |cell: Cell| {
            let gives = !self.materials.get(cell.material).permanent;
            if gives {
                self.ledger.remove(cell.material, 1);
                dug += 1;
            }
            gives
        };
        self.cuts.carve_grid(&mut self.grid, area, |_, _, cell| if take(cell) { Cell::AIR } else { cell });
        for &id in near.iter() {
            self.cuts.carve_body(&mut self.bodies[id], self.physics.pose(id), area, |_, cell| take(cell));
        }
        self.settle_cuts();
        dug
    }

    pub fn throw_grain(&mut self, material: Material, position: Vec2, velocity: Vec2) {
        let (x, y) = position.cell();
        self.ledger.add(material, 1);
        self.flying.push(Grain { position, velocity, cell: self.materials.fresh(material, x, y) });
    }

    /// Adds a body for each island of a shape, if that makes no more than `max_bodies`. Returns the largest.
    pub fn spawn(
        &mut self,
        whole: &Shape,
        traits: &Traits,
        placement: Placement,
        max_bodies: usize,
    ) -> Result<BodyId, Error> {
        let mut parts = parts(&whole.bitmap, whole.centre, |_, _| 0).into_iter();
        let others = parts.as_slice().iter().skip(1).filter(|(bitmap, _)| !self.is_speck(bitmap)).count();
        let Some((bitmap, corner)) = parts.next().filter(|_| self.bodies.count() + others < max_bodies) else {
            return Err(Error::invalid("body", format!("is one too many: a world holds at most {max_bodies}")));
        };
        whole.bitmap.pixels().for_each(|(_, _, cell)| self.ledger.add(cell.material, 1));
        // Even a speck gets a handle, and crumbles in the next step.
        let shape = traits.shape(bitmap, &self.materials);
        let largest_placement = placement.for_part_at(corner + shape.centre);
        let largest = self.add_body(shape, traits.clone(), largest_placement);
        self.crumble_soon_if_speck(largest);
        for (bitmap, corner) in parts {
            self.add_piece(bitmap, corner, Traits { name: None, ..traits.clone() }, placement);
        }
        Ok(largest)
    }

    pub fn crumble_soon_if_speck(&mut self, id: BodyId) {
        if self.is_speck(&self.bodies[id].shape.bitmap) {
            self.cuts.change_body(id);
        }
    }

    /// Adds the pixels of an area where neither the body nor the terrain is.
    pub fn attach(&mut self, id: BodyId, area: &Area, material: Material) -> Result<(), Error> {
        let (old, pose) = (&self.bodies[id].shape, self.physics.pose(id));
        let within = area.bounds().intersection(self.grid.bounds());
        if within.is_empty() {
            return Ok(());
        }
        let places = old.places_under(pose, within).union(old.bitmap.bounds());
        check_body_size(places)?;
        let cells = CellSet::of(area, within);
        let mut bitmap = Bitmap::new(places.width(), places.height());
        for (x, y) in places.cells() {
            let (place, mut cell) = (old.place_of(pose, x, y), old.bitmap.get(x, y));
            let (column, row) = place.cell();
            if cell.material == Material::AIR && cells.contains(place) && !self.grid.material(column, row).is_solid() {
                cell = self.materials.fresh(material, column, row);
                self.ledger.add(material, 1);
            }
            bitmap.set(x - places.left, y - places.top, cell);
        }
        let shape = &mut self.bodies[id].shape;
        shape.bitmap = bitmap;
        shape.centre -= Vec2::new(places.left as f32, places.top as f32);
        self.split_body(id, |_, _| 0, 0.0);
        Ok(())
    }
}
