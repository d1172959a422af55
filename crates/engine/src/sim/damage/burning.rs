//! Bodies' pixels follow the same reactions as the grid's cells: they burn, melt and dissolve.

use super::cuts::Cuts;
use super::fuses::Fuse;
use crate::base::cell::Cell;
use crate::base::math::{Pose, SIDES, Vec2};
use crate::base::random::Random;
use crate::shape::Mask;
use crate::sim::matter::Matter;
use crate::sim::particles::{Grain, put_in_free_cell};
use crate::{BodyId, Material};

/// A body takes this many steps' reactions at once, so that its collider is rebuilt less often.
const STEPS_AT_ONCE: u64 = 4;

#[derive(Default)]
pub(super) struct ReactionScratch {
    due: Vec<BodyId>,
    /// The pixels that may change.
    pixels: Vec<(i32, i32)>,
    /// Loose matter that they turned into, with where they were.
    shed: Vec<(Vec2, Cell)>,
}

/// Where the neighbour of a pixel is kept.
#[derive(Clone, Copy)]
enum Neighbour {
    Pixel(i32, i32),
    Grid(i32, i32),
}

struct Burning<'a> {
    matter: &'a mut Matter,
    cuts: &'a mut Cuts,
    fuses: &'a mut Vec<Fuse>,
    id: BodyId,
    pose: Pose,
    shed: &'a mut Vec<(Vec2, Cell)>,
}

impl ReactionScratch {
    pub fn react_in_bodies(&mut self, matter: &mut Matter, cuts: &mut Cuts, fuses: &mut Vec<Fuse>) {
        let turn = (matter.conditions.steps % STEPS_AT_ONCE) as usize;
        self.due.extend(matter.bodies.reacting.extract_if(.., |id| id.index() % STEPS_AT_ONCE as usize == turn));
        for id in self.due.drain(..) {
            if matter.bodies.contains(id) {
                let pose = matter.physics.pose(id);
                Burning { matter, cuts, fuses, id, pose, shed: &mut self.shed }.react_all(&mut self.pixels);
            }
        }
        cuts.settle(matter);
        for (position, cell) in self.shed.drain(..) {
            let (x, y) = position.cell();
            if matter.grid.bounds().contains(x, y) && matter.grid.material(x, y).is_airy() {
                put_in_free_cell(&mut matter.grid, &mut matter.ledger, (x, y), cell);
            } else if cell.material.is_airy() {
                matter.ledger.remove(cell.material, 1);
            } else {
                matter.flying.push(Grain { position, velocity: Vec2::ZERO, cell });
            }
        }
    }
}

impl Burning<'_> {
    fn react_all(&mut self, pixels: &mut Vec<(i32, i32)>) {
        self.matter.expect_loose_matter(self.matter.bodies[self.id].shape.bounds(self.pose));
        let mut random = self.matter.conditions.random_at((self.id.index() as i32, i32::MIN));
        self.list_pixels_that_may_change(pixels);
        for _ in 0..STEPS_AT_ONCE {
            pixels.iter().for_each(|&(x, y)| self.react(x, y, &mut random));
        }
        if !pixels.is_empty() {
            self.matter.bodies.watch(self.id);
        }
    }

    /// Nothing happens amid a material that neither ages nor reacts with itself, which is most of a large body.
    fn list_pixels_that_may_change(&self, pixels: &mut Vec<(i32, i32)>) {
        let (body, materials) = (&self.matter.bodies[self.id], &self.matter.conditions.materials);
        let (bitmap, plain) = (&body.shape.bitmap, Some(body.material).filter(|&own| !materials.ages(own)));
        let quiet = match bitmap.materials() {
            [only] if Some(only.material) == plain => bitmap.mask(),
            _ => &Mask::of(bitmap.width(), bitmap.height(), |x, y| Some(bitmap.get(x, y).material) == plain),
        };
        pixels.clear();
        bitmap.mask().for_each_not_within(quiet, |x, y| {
            pixels.extend(self.may_change(x, y, bitmap.get(x, y).material).then_some((x, y)));
        });
    }

    fn may_change(&self, x: i32, y: i32, material: Material) -> bool {
        let materials = &self.matter.conditions.materials;
        let reacts_with = |&place: &Neighbour| materials.could_react(material, self.get(place).material);
        materials.is_reactive(material) && (materials.ages(material) || self.neighbours(x, y).iter().any(reacts_with))
    }

    fn react(&mut self, x: i32, y: i32, random: &mut Random) {
        let (pixel, places) = (Neighbour::Pixel(x, y), self.neighbours(x, y));
        let neighbours = places.map(|place| self.get(place));
        if self.get(pixel).material == Material::AIR {
            return;
        }
        if let Some(change) = self.matter.conditions.materials.react(self.get(pixel), neighbours, random) {
            self.set(pixel, change.cell);
            change.neighbour.into_iter().for_each(|(side, cell)| self.set(places[side], cell));
            if change.blast_radius > 0.0 {
                let (x, y) = self.matter.bodies[self.id].shape.place_of(self.pose, x, y).cell();
                Fuse::light(self.fuses, x, y, change.blast_radius);
            }
        }
        for place in places.into_iter().filter(|place| matches!(place, Neighbour::Grid(..))) {
            self.react_from_outside(place, pixel, random);
        }
    }

    /// The grid sees a body only as a stamp, so a reaction that one of its cells starts with a pixel is run here.
    fn react_from_outside(&mut self, place: Neighbour, pixel: Neighbour, random: &mut Random) {
        let (materials, outside, own) = (&self.matter.conditions.materials, self.get(place), self.get(pixel));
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

    fn neighbours(&self, x: i32, y: i32) -> [Neighbour; 4] {
        let shape = &self.matter.bodies[self.id].shape;
        SIDES.map(|(dx, dy)| {
            if shape.bitmap.is_set(x + dx, y + dy) {
                return Neighbour::Pixel(x + dx, y + dy);
            }
            // At an angle, the cell under the next pixel may still be part of the stamp.
            let [near, far] = [1, 2].map(|reach| shape.place_of(self.pose, x + reach * dx, y + reach * dy).cell());
            let (x, y) = if self.matter.stamps.imprints[self.id].stamp.covers(near.0, near.1) { far } else { near };
            Neighbour::Grid(x, y)
        })
    }

    fn get(&self, place: Neighbour) -> Cell {
        match place {
            Neighbour::Pixel(x, y) => self.matter.bodies[self.id].shape.bitmap.get(x, y),
            Neighbour::Grid(x, y) if self.matter.grid.bounds().contains(x, y) => self.matter.grid.get(x, y),
            Neighbour::Grid(..) => Cell::STAMP,
        }
    }

    fn set(&mut self, place: Neighbour, new: Cell) {
        let old = self.get(place);
        let matter = &mut *self.matter;
        let at = match place {
            Neighbour::Pixel(x, y) => matter.bodies[self.id].shape.place_of(self.pose, x, y).cell(),
            Neighbour::Grid(x, y) => (x, y),
        };
        matter.ledger.react(old.material, new.material, at);
        match place {
            Neighbour::Pixel(x, y) => {
                let shape = &mut matter.bodies[self.id].shape;
                shape.bitmap.set(x, y, if new.material.is_solid() { new } else { Cell::AIR });
                if new.material.is_loose() {
                    self.shed.push((shape.place_of(self.pose, x, y), new));
                }
                if new.material != old.material {
                    self.cuts.change_body(self.id);
                }
            }
            Neighbour::Grid(x, y) => {
                matter.grid.set(x, y, new);
                match (old.material.is_solid(), new.material.is_solid()) {
                    (true, false) => self.cuts.lose_ground(x, y),
                    (false, true) => self.cuts.gain_ground(x, y),
                    _ => {}
                }
            }
        }
    }
}
