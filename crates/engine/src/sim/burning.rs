//! Bodies' pixels follow the same reactions as the grid's cells: they burn, melt and dissolve.

use super::displacement::put_in_free_cell;
use super::{Fuse, Grain, Matter};
use crate::base::cell::Cell;
use crate::base::math::{Pose, SIDES, Vec2};
use crate::base::random::Random;
use crate::{BodyId, Material};

/// A body takes this many steps' reactions at once, so that its collider is rebuilt less often.
const STEPS_AT_ONCE: u64 = 4;

#[derive(Default)]
pub(super) struct Blaze {
    /// The pixels that may change.
    pixels: Vec<(i32, i32)>,
    /// Loose matter that they turned into, with where they were.
    shed: Vec<(Vec2, Cell)>,
}

/// Where the neighbour of a pixel is kept.
#[derive(Clone, Copy)]
enum Place {
    Pixel(i32, i32),
    Grid(i32, i32),
}

struct Burning<'a> {
    matter: &'a mut Matter,
    id: BodyId,
    pose: Pose,
    shed: &'a mut Vec<(Vec2, Cell)>,
}

impl Matter {
    pub(super) fn watch_if_burning(&mut self, id: BodyId) {
        if self.bodies[id].shape.bitmap.cells().iter().any(|cell| self.materials.ages(cell.material)) {
            self.watch(id);
        }
    }

    pub(super) fn watch_if_exposed(&mut self, id: BodyId) {
        let body = &self.bodies[id];
        let Some(pose) = body.stamped_at else { return };
        let is_exposed = body.stamp.faces.iter().any(|face| {
            let outside = self.grid.material(face.outside().0, face.outside().1);
            self.materials.is_reactive(outside) && {
                let (x, y) = body.shape.pixel_under(pose, Vec2::centre_of(face.x, face.y));
                self.materials.could_react(body.shape.bitmap.get(x, y).material, outside)
            }
        });
        if is_exposed {
            self.watch(id);
        }
    }

    fn watch(&mut self, id: BodyId) {
        if let Err(place) = self.reacting.binary_search(&id) {
            self.reacting.insert(place, id);
        }
    }

    pub fn react_in_bodies(&mut self) {
        let turn = (self.steps % STEPS_AT_ONCE) as usize;
        let mut blaze = std::mem::take(&mut self.scratch.blaze);
        self.for_bodies(
            |matter, due| due.extend(matter.reacting.extract_if(.., |id| id.index() % STEPS_AT_ONCE as usize == turn)),
            |matter, id| matter.react_in_body(id, &mut blaze),
        );
        self.settle_cuts();
        for (position, cell) in blaze.shed.drain(..) {
            let (x, y) = position.cell();
            if self.grid.bounds().contains(x, y) && self.grid.material(x, y).is_airy() {
                put_in_free_cell(&mut self.grid, &mut self.ledger, (x, y), cell);
            } else if cell.material.is_airy() {
                self.ledger.remove(cell.material, 1);
            } else {
                self.flying.push(Grain { position, velocity: Vec2::ZERO, cell });
            }
        }
        self.scratch.blaze = blaze;
    }

    fn react_in_body(&mut self, id: BodyId, blaze: &mut Blaze) {
        let pose = self.physics.pose(id);
        self.expect_loose_matter(self.bodies[id].shape.bounds(pose));
        let mut random = self.random_at((id.index() as i32, i32::MIN));
        let mut body = Burning { matter: self, id, pose, shed: &mut blaze.shed };
        blaze.pixels.clear();
        let pixels = body.matter.bodies[id].shape.bitmap.pixels();
        blaze
            .pixels
            .extend(pixels.filter(|&(x, y, cell)| body.may_change(x, y, cell.material)).map(|(x, y, _)| (x, y)));
        for _ in 0..STEPS_AT_ONCE {
            blaze.pixels.iter().for_each(|&(x, y)| body.react(x, y, &mut random));
        }
        if !blaze.pixels.is_empty() {
            self.watch(id);
        }
    }
}

impl Burning<'_> {
    fn may_change(&self, x: i32, y: i32, material: Material) -> bool {
        let materials = &self.matter.materials;
        let reacts_with = |&place: &Place| materials.could_react(material, self.get(place).material);
        materials.is_reactive(material) && (materials.ages(material) || self.neighbours(x, y).iter().any(reacts_with))
    }

    fn react(&mut self, x: i32, y: i32, random: &mut Random) {
        let (pixel, places) = (Place::Pixel(x, y), self.neighbours(x, y));
        let neighbours = places.map(|place| self.get(place));
        if self.get(pixel).material == Material::AIR {
            return;
        }
        if let Some(change) = self.matter.materials.react(self.get(pixel), neighbours, random) {
            self.set(pixel, change.cell);
            change.neighbour.into_iter().for_each(|(side, cell)| self.set(places[side], cell));
            if change.blast_radius > 0.0 {
                let (x, y) = self.matter.bodies[self.id].shape.place_of(self.pose, x, y).cell();
                Fuse::light(&mut self.matter.fuses, x, y, change.blast_radius);
            }
        }
        for place in places.into_iter().filter(|place| matches!(place, Place::Grid(..))) {
            self.react_from_outside(place, pixel, random);
        }
    }

    /// The grid sees a body only as a stamp, so a reaction that one of its cells starts with a pixel is run here.
    fn react_from_outside(&mut self, place: Place, pixel: Place, random: &mut Random) {
        let (materials, outside, own) = (&self.matter.materials, self.get(place), self.get(pixel));
        if own.material == Material::AIR || !materials.could_react(outside.material, own.material) {
            return;
        }
        let Some(change) = materials.react(outside, [own, Cell::AIR, Cell::AIR, Cell::AIR], random) else { return };
        match change.neighbour {
            Some((0, cell)) => self.set(pixel, cell),
            // The grid ages its own cells.
            _ if materials.ages(outside.material) => return,
            _ => {}
        }
        self.set(place, change.cell);
    }

    fn neighbours(&self, x: i32, y: i32) -> [Place; 4] {
        let shape = &self.matter.bodies[self.id].shape;
        SIDES.map(|(dx, dy)| {
            if shape.bitmap.is_set(x + dx, y + dy) {
                return Place::Pixel(x + dx, y + dy);
            }
            // At an angle, the cell under the next pixel may still be part of the stamp.
            let [near, far] = [1, 2].map(|reach| shape.place_of(self.pose, x + reach * dx, y + reach * dy).cell());
            let (x, y) = if self.matter.bodies[self.id].stamp.covers(near.0, near.1) { far } else { near };
            Place::Grid(x, y)
        })
    }

    fn get(&self, place: Place) -> Cell {
        match place {
            Place::Pixel(x, y) => self.matter.bodies[self.id].shape.bitmap.get(x, y),
            Place::Grid(x, y) if self.matter.grid.bounds().contains(x, y) => self.matter.grid.get(x, y),
            Place::Grid(..) => Cell::STAMP,
        }
    }

    fn set(&mut self, place: Place, new: Cell) {
        let old = self.get(place);
        let matter = &mut *self.matter;
        matter.ledger.convert(old.material, new.material);
        match place {
            Place::Pixel(x, y) => {
                let shape = &mut matter.bodies[self.id].shape;
                shape.bitmap.set(x, y, if new.material.is_solid() { new } else { Cell::AIR });
                if new.material.is_loose() {
                    self.shed.push((shape.place_of(self.pose, x, y), new));
                }
                if new.material != old.material {
                    matter.cuts.change_body(self.id);
                }
            }
            Place::Grid(x, y) => {
                matter.grid.set(x, y, new);
                match (old.material.is_solid(), new.material.is_solid()) {
                    (true, false) => matter.cuts.lose_ground(x, y),
                    (false, true) => matter.cuts.gain_ground(x, y),
                    _ => {}
                }
            }
        }
    }
}
