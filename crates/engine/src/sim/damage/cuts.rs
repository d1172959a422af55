//! Takes pixels out of terrain and bodies, and remembers which, so that only what they touched is looked at again.

use super::connectivity::Connectivity;
use super::splitting::{add_piece, is_speck, split_body};
use crate::base::area::AreaMask;
use crate::base::cell::Cell;
use crate::base::math::{Pose, Rect, Rot, Vec2};
use crate::base::scratch::Scratch;
use crate::grid::Grid;
use crate::shape::Bitmap;
use crate::sim::bodies::{BodyMatter, MAX_BODY_CELLS, Placement, Traits};
use crate::sim::event::Event;
use crate::sim::matter::Matter;
use crate::sim::terrain::Terrain;
use crate::{Area, BodyId, Material};
use std::ops::Range;

/// The pixels that have gone or come since the world was last settled.
#[derive(Clone, Default)]
pub(crate) struct Cuts {
    /// Runs of cells that stopped being solid.
    lost_ground: Vec<(i32, Range<i32>)>,
    /// Cells that a reaction made solid, perhaps in mid-air.
    gained_ground: Vec<(i32, i32)>,
    /// Where the grid was edited.
    edited: Vec<Rect>,
    bodies: Vec<BodyId>,
    connectivity: Scratch<Connectivity>,
}

impl Cuts {
    pub fn lose_ground(&mut self, x: i32, y: i32) {
        self.lost_ground.push((y, x..x + 1));
        self.edited.push(Rect::new(x, y, 1, 1));
    }

    pub fn gain_ground(&mut self, x: i32, y: i32) {
        self.gained_ground.push((x, y));
        self.edited.push(Rect::new(x, y, 1, 1));
    }

    pub fn change_body(&mut self, id: BodyId) {
        self.bodies.push(id);
    }

    /// Offers each of the grid's own cells in an area to `replace`, which books what it does. It may not make a solid.
    pub fn carve_grid(&mut self, grid: &mut Grid, area: &Area, mut replace: impl FnMut(i32, i32, Cell) -> Cell) {
        let (world, mut edited) = (grid.bounds(), Rect::EMPTY);
        area.for_each_span(world, |y, columns| {
            let mut is_changed = false;
            grid.fill_span(y, columns.clone(), |x, old| {
                if old.material == Material::AIR || old.material == Material::STAMP {
                    return old;
                }
                let new = replace(x, y, old);
                is_changed |= new != old;
                if old.material.is_solid() && !new.material.is_solid() {
                    match self.lost_ground.last_mut() {
                        Some((row, run)) if (*row, run.end) == (y, x) => run.end += 1,
                        _ => self.lost_ground.push((y, x..x + 1)),
                    }
                }
                new
            });
            if is_changed {
                edited = edited.union(Rect::new(columns.start, y, columns.len() as i32, 1));
            }
        });
        if !edited.is_empty() {
            self.edited.push(edited);
        }
    }

    /// Offers each of a body's pixels in an area to `take`, which books those that it says it took.
    pub fn carve_body(
        &mut self,
        body: &mut BodyMatter,
        pose: Pose,
        area: &Area,
        mut take: impl FnMut(Vec2, Cell) -> bool,
    ) {
        let cells = AreaMask::of(area, body.shape.bounds(pose));
        let before = body.shape.bitmap.pixel_count();
        for (x, y) in body.shape.places_under(pose, cells.rect).intersection(body.shape.bitmap.bounds()).cells() {
            let (place, cell) = (body.shape.place_of(pose, x, y), body.shape.bitmap.get(x, y));
            if cell.material != Material::AIR && cells.contains(place) && take(place, cell) {
                body.shape.bitmap.set(x, y, Cell::AIR);
            }
        }
        if body.shape.bitmap.pixel_count() != before {
            self.change_body(body.id);
        }
    }

    /// A body of a few pixels crumbles when the cuts are next settled.
    pub fn note_if_speck(&mut self, matter: &Matter, id: BodyId) {
        if is_speck(&matter.conditions.materials, &matter.bodies[id].shape.bitmap) {
            self.change_body(id);
        }
    }

    /// Lets whatever the cuts have parted fall apart.
    pub fn settle(&mut self, matter: &mut Matter) {
        self.bodies.sort_unstable();
        self.bodies.dedup();
        for id in self.bodies.drain(..) {
            if matter.bodies.contains(id) {
                split_body(matter, id, |_, _| 0, 0.0);
            }
        }
        self.detach_loose_terrain(matter);
        self.edited.drain(..).rev().for_each(|edited| matter.ground_changed(edited));
    }

    /// Searches from the rim of what was cut, and turns each piece that nothing holds into a body.
    fn detach_loose_terrain(&mut self, matter: &mut Matter) {
        if self.lost_ground.is_empty() && self.gained_ground.is_empty() {
            return;
        }
        let (search, world) = (&mut *self.connectivity, matter.grid.bounds());
        self.gained_ground.drain(..).for_each(|(x, y)| search.suspect(world, y, x..x + 1));
        for (y, run) in self.lost_ground.drain(..) {
            search.suspect(world, y - 1, run.clone());
            search.suspect(world, y, run.start - 1..run.end + 1);
            search.suspect(world, y + 1, run);
        }
        search.begin(world);
        while let Some(island) =
            search.next_loose_island(&Terrain { grid: &matter.grid, materials: &matter.conditions.materials })
        {
            detach(matter, &island);
        }
    }
}

fn detach(matter: &mut Matter, island: &[(i32, i32)]) {
    let bounds = island.iter().fold(Rect::EMPTY, |bounds, &(x, y)| bounds.union(Rect::new(x, y, 1, 1)));
    if bounds.width() as u64 * bounds.height() as u64 > MAX_BODY_CELLS {
        return;
    }
    let (bitmap, (left, top)) = Bitmap::around(island, |x, y| matter.grid.get(x, y));
    island.iter().for_each(|&(x, y)| matter.grid.set(x, y, Cell::AIR));
    matter.ground_changed(bounds);
    let corner = Placement::loose_at(Pose { position: Vec2::new(left as f32, top as f32), rotation: Rot::IDENTITY });
    if let Some(body) = add_piece(matter, bitmap, Vec2::ZERO, Traits { is_debris: true, ..Traits::default() }, corner) {
        matter.events.push(Event::Detached { body });
    }
}
