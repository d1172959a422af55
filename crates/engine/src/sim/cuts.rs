//! Takes pixels out of terrain and bodies, and remembers which, so that only what they touched is looked at again.

use super::Matter;
use crate::base::cell::Cell;
use crate::base::math::{Pose, Rect, Vec2};
use crate::grid::Grid;
use crate::{Area, BodyId, Material};
use std::ops::Range;

/// The pixels that have gone or come since the world was last settled.
#[derive(Clone, Default)]
pub(super) struct Cuts {
    /// Runs of cells that stopped being solid.
    pub lost_ground: Vec<(i32, Range<i32>)>,
    /// Cells that a reaction made solid, perhaps in mid-air.
    pub gained_ground: Vec<(i32, i32)>,
    /// Where the grid was edited.
    edited: Vec<Rect>,
    bodies: Vec<BodyId>,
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
        body: &mut super::BodyMatter,
        pose: Pose,
        area: &Area,
        mut take: impl FnMut(Vec2, Cell) -> bool,
    ) {
        let cells = CellSet::of(area, body.shape.bounds(pose));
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
}

/// The part of an area within a rectangle, for asking about many points.
pub(crate) struct CellSet {
    pub rect: Rect,
    cells: Vec<bool>,
}

impl CellSet {
    pub fn of(area: &Area, within: Rect) -> Self {
        let rect = area.bounds().intersection(within);
        let mut cells = vec![false; rect.width() as usize * rect.height() as usize];
        area.for_each_span(rect, |y, columns| {
            let start = ((y - rect.top) * rect.width() + columns.start - rect.left) as usize;
            cells[start..start + columns.len()].fill(true);
        });
        Self { rect, cells }
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let ((x, y), rect) = (point.cell(), self.rect);
        rect.contains(x, y) && self.cells[((y - rect.top) * rect.width() + x - rect.left) as usize]
    }
}

impl Matter {
    pub fn rebuild_soon(&mut self, id: BodyId) {
        self.cuts.change_body(id);
    }

    /// Lets whatever the cuts have parted fall apart.
    pub fn settle_cuts(&mut self) {
        self.for_bodies(
            |matter, changed| {
                changed.append(&mut matter.cuts.bodies);
                changed.sort_unstable();
                changed.dedup();
            },
            |matter, id| matter.split_body(id, |_, _| 0, 0.0),
        );
        self.detach_loose_terrain();
        while let Some(edited) = self.cuts.edited.pop() {
            self.physics.ground_changed(edited);
            self.mend_stamps(edited);
        }
    }
}
