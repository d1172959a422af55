//! Takes pixels out of terrain and bodies, and remembers which, so that only what they touched is looked at again.

use super::connectivity::Connectivity;
use super::splitting::{add_piece, is_speck, parts, split_body};
use crate::base::area::AreaMask;
use crate::base::cell::Cell;
use crate::base::math::{Pose, Rect, Rot, Vec2};
use crate::base::scratch::Scratch;
use crate::grid::Grid;
use crate::shape::Bitmap;
use crate::sim::bodies::{BodyMatter, Placement, Traits, check_body_size};
use crate::sim::event::Event;
use crate::sim::matter::Matter;
use crate::sim::terrain::Terrain;
use crate::{Area, BodyId, Material};
use std::ops::Range;

/// The pixels that have gone or come since the world was last settled.
#[derive(Clone, Default)]
pub(crate) struct Cuts {
    /// Runs of cells that stopped being solid, or anchored.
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

    /// Notes that these cells have all stopped being solid.
    pub fn lose_cells(&mut self, cells: &[(i32, i32)]) {
        self.suspect_around(cells);
        self.edited.extend(Some(bounds_of(cells)).filter(|bounds| !bounds.is_empty()));
    }

    fn suspect_around(&mut self, cells: &[(i32, i32)]) {
        let runs = cells.chunk_by(|&(x, y), &next| next == (x + 1, y));
        self.lost_ground.extend(runs.map(|run| (run[0].1, run[0].0..run[0].0 + run.len() as i32)));
    }

    /// Makes bodies of solid cells, whatever they are joined to.
    pub fn break_off(&mut self, matter: &mut Matter, cells: &[(i32, i32)]) {
        if !cells.is_empty() {
            self.suspect_around(cells);
            detach_islands(matter, cells);
        }
    }

    /// Lets fall what only an anchor in this area held.
    pub fn let_go(&mut self, matter: &mut Matter, area: &Area) {
        area.for_each_span(matter.grid.bounds(), |y, columns| self.lost_ground.push((y, columns)));
        self.settle(matter);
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
        if body.traits.options.is_sensor {
            return;
        }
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
                split_body(matter, id, None, 0.0);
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
        while let Some(island) = search.next_loose_island(
            &Terrain { grid: &matter.grid, materials: &matter.conditions.materials },
            &matter.anchors,
        ) {
            detach(matter, &island);
        }
    }
}

fn bounds_of(cells: &[(i32, i32)]) -> Rect {
    cells.iter().fold(Rect::EMPTY, |bounds, &(x, y)| bounds.union(Rect::new(x, y, 1, 1)))
}

fn detach(matter: &mut Matter, island: &[(i32, i32)]) {
    if check_body_size(bounds_of(island)).is_err() {
        return detach_islands(matter, island);
    }
    let (bitmap, corner) = lift(matter, island);
    drop_at(matter, bitmap, corner);
}

/// What is too large for one body falls in slabs.
fn detach_islands(matter: &mut Matter, cells: &[(i32, i32)]) {
    let bounds = bounds_of(cells);
    if check_body_size(bounds).is_err() {
        let is_wide = bounds.width() > bounds.height();
        let is_first = |&&(x, y): &&(i32, i32)| match is_wide {
            true => x < bounds.left.midpoint(bounds.right),
            false => y < bounds.top.midpoint(bounds.bottom),
        };
        let halves: (Vec<_>, Vec<_>) = cells.iter().partition(is_first);
        return [halves.0, halves.1].iter().for_each(|half| detach_islands(matter, half));
    }
    let (bitmap, corner) = lift(matter, cells);
    for (island, offset) in parts(&bitmap, Vec2::ZERO) {
        drop_at(matter, island, corner + offset);
    }
}

/// Takes cells out of the grid. Returns them, and where their top left corner was.
fn lift(matter: &mut Matter, cells: &[(i32, i32)]) -> (Bitmap, Vec2) {
    let (bitmap, (left, top)) = Bitmap::around(cells, |x, y| matter.grid.painted(x, y));
    cells.iter().for_each(|&(x, y)| matter.grid.set(x, y, Cell::AIR));
    matter.ground_changed(Rect::new(left, top, bitmap.width(), bitmap.height()));
    (bitmap, Vec2::new(left as f32, top as f32))
}

fn drop_at(matter: &mut Matter, island: Bitmap, corner: Vec2) {
    let placement = Placement::loose_at(Pose { position: corner, rotation: Rot::IDENTITY });
    let traits = Traits { is_debris: true, ..Traits::default() };
    if let Some(body) = add_piece(matter, island, Vec2::ZERO, traits, placement) {
        matter.events.push(Event::Detached { body });
    }
}
