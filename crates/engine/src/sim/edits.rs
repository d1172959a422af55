//! The edits through which matter enters and leaves a world. Their arguments have been checked.

use super::bodies::{Placement, Traits, check_body_size};
use super::damage::{add_piece, is_speck, parts, split_body};
use super::hills::Hills;
use super::matter::Matter;
use super::particles::Grain;
use super::simulation::Simulation;
use super::stress::Stress;
use crate::base::area::AreaMask;
use crate::base::cell::{Cell, NO_COLOUR};
use crate::base::math::{Pose, Vec2};
use crate::physics::BodyOptions;
use crate::picture::Art;
use crate::shape::{Bitmap, Shape};
use crate::{Area, BodyId, Error, Kind, Material, Materials};

/// Past this many grains in flight, no more powder is loosened. It bounds the memory that a vast area takes.
const MAX_FLYING: usize = 1 << 20;

/// What [`World::dig`](crate::World::dig) removed, in pixels.
#[derive(Clone, PartialEq, Eq)]
pub struct Dug([u32; 256]);

impl Dug {
    /// Of all materials.
    pub fn total(&self) -> u32 {
        self.0.iter().sum()
    }

    /// Of one material.
    pub fn of(&self, material: Material) -> u32 {
        self.0[material.index()]
    }

    /// Each material of which any went, and how much.
    pub fn iter(&self) -> impl Iterator<Item = (Material, u32)> {
        (0..=u8::MAX).map(Material::from_byte).zip(self.0).filter(|&(_, pixels)| pixels > 0)
    }
}

impl Default for Dug {
    fn default() -> Self {
        Self([0; 256])
    }
}

impl std::fmt::Debug for Dug {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}

impl Simulation {
    pub fn fill(&mut self, area: &Area, material: Material) {
        let matter = &mut self.matter;
        if !matter.grid.colours().is_empty() {
            let grid = &mut matter.grid;
            area.for_each_span(grid.bounds(), |y, columns| {
                columns.for_each(|x| grid.paint(x, y, NO_COLOUR, grid.get(x, y).shade()));
            });
        }
        write_cells(matter, &mut self.stress, area, material, |_| true);
        let (stamps, mut site) = matter.stamping();
        stamps.mend(&mut site, area.bounds());
        if material.is_loose() {
            matter.expect_loose_matter(area.bounds());
        }
    }

    pub fn paint(&mut self, art: &Art) {
        let Matter { grid, conditions, .. } = &mut self.matter;
        for (x, y, colour) in art.pixels_in(grid.bounds()) {
            grid.paint(x, y, colour, conditions.materials.shade_under(grid.material(x, y), colour));
        }
    }

    pub fn raise_hills(&mut self, hills: &Hills) -> Result<(), Error> {
        let matter = &mut self.matter;
        hills.generate(&matter.conditions.settings, &matter.conditions.materials, |x, rows, material| {
            for y in rows {
                matter.ledger.convert(matter.grid.material(x, y), material);
                matter.grid.set(x, y, matter.conditions.materials.fresh(material, x, y));
            }
        })?;
        matter.ground_changed(matter.grid.bounds());
        Ok(())
    }

    pub fn pour(&mut self, area: &Area, material: Material) -> u32 {
        let matter = &mut self.matter;
        matter.expect_loose_matter(area.bounds());
        write_cells(matter, &mut self.stress, area, material, |old| old == Material::AIR)
    }

    pub fn dig(&mut self, area: &Area) -> Dug {
        let (matter, cuts) = (&mut self.matter, &mut self.damage.cuts);
        let (mut near, mut dug) = (Vec::new(), Dug::default());
        matter.physics.bodies_in(area.bounds(), &mut near);
        near.retain(|&id| !matter.bodies[id].traits.options.is_undiggable);
        let mut take = |cell: Cell| {
            let gives = !matter.conditions.materials.get(cell.material).permanent;
            if gives {
                matter.ledger.remove(cell.material, 1);
                dug.0[cell.material.index()] += 1;
            }
            gives
        };
        cuts.carve_grid(&mut matter.grid, area, |_, _, cell| if take(cell) { Cell::AIR } else { cell });
        for id in near {
            cuts.carve_body(&mut matter.bodies[id], matter.physics.pose(id), area, |_, cell| take(cell));
        }
        cuts.settle(matter);
        dug
    }

    pub fn set_anchored(&mut self, area: &Area, is_anchored: bool) {
        let matter = &mut self.matter;
        matter.anchors.set(area, matter.grid.bounds(), is_anchored);
        self.stress.note_building(matter, area.bounds());
        if !is_anchored {
            self.damage.cuts.let_go(matter, area);
        }
    }

    pub fn throw_grain(&mut self, material: Material, position: Vec2, velocity: Vec2) {
        let matter = &mut self.matter;
        let (x, y) = position.cell();
        matter.ledger.add(material, 1);
        matter.flying.push(Grain { position, velocity, cell: matter.conditions.materials.fresh(material, x, y) });
    }

    pub fn loosen(&mut self, area: &Area, velocity: Vec2) -> u32 {
        let Matter { grid, flying, .. } = &mut self.matter;
        let before = flying.len();
        area.for_each_span(grid.bounds(), |y, columns| {
            grid.fill_span(y, columns, |x, cell| {
                if cell.material.kind() != Kind::Powder || flying.len() >= MAX_FLYING {
                    return cell;
                }
                flying.push(Grain { position: Vec2::centre_of(x, y), velocity, cell });
                Cell::AIR
            });
        });
        (flying.len() - before) as u32
    }

    /// Adds a body for each island of a shape, if that makes no more than `max_bodies`. Returns the largest.
    pub fn spawn(
        &mut self,
        whole: &Shape,
        traits: &Traits,
        placement: Placement,
        max_bodies: usize,
    ) -> Result<BodyId, Error> {
        let matter = &mut self.matter;
        let mut parts = parts(&whole.bitmap, whole.centre).into_iter();
        let others = parts
            .as_slice()
            .iter()
            .skip(1)
            .filter(|(bitmap, _)| !is_speck(&matter.conditions.materials, bitmap))
            .count();
        let Some((bitmap, corner)) = parts.next().filter(|_| matter.bodies.count() + others < max_bodies) else {
            return Err(Error::invalid("body", format!("is one too many: a world holds at most {max_bodies}")));
        };
        whole.bitmap.pixels().for_each(|(_, _, cell)| matter.ledger.add(cell.material, 1));
        // Even a speck gets a handle, and crumbles in the next step.
        let shape = traits.shape(bitmap, &matter.conditions.materials);
        let largest_placement = placement.for_part_at(corner + shape.centre);
        let largest = matter.add_body(shape, traits.clone(), largest_placement);
        self.damage.cuts.note_if_speck(matter, largest);
        for (bitmap, corner) in parts {
            add_piece(matter, bitmap, corner, Traits { name: None, ..traits.clone() }, placement);
        }
        Ok(largest)
    }

    /// Adds the pixels of an area where neither the body nor the terrain is.
    pub fn attach(&mut self, id: BodyId, area: &Area, material: Material) -> Result<(), Error> {
        let matter = &mut self.matter;
        let (old, pose) = (&matter.bodies[id].shape, matter.physics.pose(id));
        let within = area.bounds().intersection(matter.grid.bounds());
        if within.is_empty() {
            return Ok(());
        }
        let places = old.places_under(pose, within).union(old.bitmap.bounds());
        check_body_size(places)?;
        let cells = AreaMask::of(area, within);
        let mut bitmap = Bitmap::new(places.width(), places.height());
        for (x, y) in places.cells() {
            let (place, mut cell) = (old.place_of(pose, x, y), old.bitmap.get(x, y));
            let (column, row) = place.cell();
            if cell.material == Material::AIR && cells.contains(place) && !matter.grid.material(column, row).is_solid()
            {
                cell = matter.conditions.materials.fresh(material, column, row);
                matter.ledger.add(material, 1);
            }
            bitmap.set_painted(x - places.left, y - places.top, (cell, old.bitmap.colour(x, y)));
        }
        let shape = &mut matter.bodies[id].shape;
        shape.bitmap = bitmap;
        shape.centre -= Vec2::new(places.left as f32, places.top as f32);
        split_body(matter, id, None, 0.0);
        Ok(())
    }

    /// Puts a body somewhere else, without passing through what lies between.
    pub fn set_pose(&mut self, id: BodyId, pose: Pose) {
        let (stamps, mut site) = self.matter.stamping();
        stamps.lift(&mut site, id);
        site.physics.set_pose(id, pose);
        stamps.place(&mut site, id);
    }

    pub fn set_options(&mut self, id: BodyId, options: BodyOptions) {
        let old = std::mem::replace(&mut self.matter.bodies[id].traits.options, options);
        self.matter.physics.set_options(id, options);
        if old.is_sensor != options.is_sensor {
            self.set_pose(id, self.matter.physics.pose(id));
        }
    }

    /// Takes a new table of materials, in which `renamed` gives each old one's byte.
    pub fn set_materials(&mut self, materials: Materials, renamed: &[Material; 256]) {
        let (matter, cuts) = (&mut self.matter, &mut self.damage.cuts);
        let rename = |cell: Cell| Cell { material: renamed[cell.material.index()], ..cell };
        matter.conditions.materials = materials;
        matter.ledger.remap(renamed);
        matter.grid.remap(renamed);
        matter.liquids = Default::default();
        matter.flying.iter_mut().for_each(|grain| grain.cell = rename(grain.cell));
        matter.stamps.stowaways.0.iter_mut().for_each(|stowaway| stowaway.cell = rename(stowaway.cell));
        let ids: Vec<BodyId> = matter.bodies.iter().map(|body| body.id).collect();
        for id in ids {
            let bitmap = &mut matter.bodies[id].shape.bitmap;
            for (x, y) in bitmap.bounds().cells() {
                bitmap.set_painted(x, y, (rename(bitmap.get(x, y)), bitmap.colour(x, y)));
            }
            cuts.change_body(id);
        }
        matter.physics.ground_changed(matter.grid.bounds());
        cuts.settle(matter);
        self.stress.reconsider_all(matter);
    }
}

/// Writes a material over the cells of an area that `may_replace` allows. Returns how many it wrote.
/// This is building, not digging: without collapse, what it leaves in mid-air stays there.
fn write_cells(
    matter: &mut Matter,
    stress: &mut Stress,
    area: &Area,
    material: Material,
    may_replace: impl Fn(Material) -> bool,
) -> u32 {
    let (mut painted, mut ground_changed) = (0, false);
    let bounds = area.bounds().intersection(matter.grid.bounds());
    area.for_each_span(bounds, |y, columns| {
        matter.grid.fill_span(y, columns, |x, old| {
            if !may_replace(old.material) || material == Material::AIR && old.material == Material::STAMP {
                return old;
            }
            painted += 1;
            ground_changed |= material.is_solid() || old.material.is_solid();
            matter.ledger.convert(old.material, material);
            if material == Material::AIR {
                Cell::AIR
            } else {
                matter.conditions.materials.poured(material, x, y, matter.conditions.steps)
            }
        });
    });
    if ground_changed {
        matter.physics.ground_changed(bounds);
        stress.note_building(matter, bounds);
    }
    painted
}
