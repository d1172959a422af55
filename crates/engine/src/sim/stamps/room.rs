//! The search for a free place for one loose cell, which never leads through a wall.

use super::stamp::{Imprint, Stamp};
use crate::base::cell_set::CellSet;
use crate::base::math::{Rect, SIDES, Vec2};
use crate::grid::Grid;
use crate::shape::Shape;

/// How many cells from a place beside a body the search may start.
const REACH: i32 = 2;
/// How many cells a search may look at: enough to go round a body, and to cross a large hollow.
pub(crate) const ROUND_A_BODY: usize = 500;
pub(super) const ACROSS_A_HOLLOW: usize = 50_000;

#[derive(Default)]
pub(crate) struct RoomSearch {
    seen: CellSet,
    queue: Vec<(i32, i32)>,
}

impl RoomSearch {
    /// The free cell nearest to `starts` through loose matter, and along the seam between `stamp` and what it touches.
    pub fn find(
        &mut self,
        grid: &Grid,
        stamp: &Stamp,
        starts: impl Iterator<Item = (i32, i32)>,
        most_cells: usize,
    ) -> Option<(i32, i32)> {
        let (Self { seen, queue }, world) = (self, grid.bounds());
        let material = |x: i32, y: i32| grid.get_or_wall(x, y).material;
        // Shifted by one, because a seam may run just outside the world.
        seen.reset(Rect::new(0, 0, world.right + 2, world.bottom + 2));
        let mut is_new = |&(x, y): &(i32, i32)| seen.insert(x + 1, y + 1);
        let is_open = |(x, y): (i32, i32), is_from_solid: bool| {
            let must_keep_to_seam = is_from_solid || material(x, y).is_solid();
            world.grown(1).contains(x, y) && !stamp.covers(x, y) && (!must_keep_to_seam || is_beside(stamp, (x, y)))
        };
        queue.clear();
        queue.extend(starts.filter(|&start| is_open(start, false)).filter(&mut is_new));
        for done in 0..most_cells {
            let &(x, y) = queue.get(done)?;
            if material(x, y).is_airy() {
                return Some((x, y));
            }
            let beside = SIDES.map(|(dx, dy)| (x + dx, y + dy)).into_iter();
            queue.extend(beside.filter(|&next| is_open(next, !material(x, y).has_weight())).filter(&mut is_new));
        }
        None
    }

    /// A free cell on the same side of a body's walls as `place`, which is in the body's frame and beside it.
    pub fn beside(
        &mut self,
        grid: &Grid,
        shape: &Shape,
        imprint: &Imprint,
        place: Vec2,
        most_cells: usize,
    ) -> Option<(i32, i32)> {
        let pose = imprint.pose?;
        let is_in_sight = |&(x, y): &(i32, i32)| {
            let [from, to] = [(place + shape.centre).cell(), shape.pixel_under(pose, Vec2::centre_of(x, y))];
            let between = Rect::new(from.0, from.1, 1, 1).union(Rect::new(to.0, to.1, 1, 1));
            between.cells().all(|(x, y)| !shape.bitmap.is_set(x, y))
        };
        let near = around(pose.to_world(place).cell(), REACH);
        let starts = near.filter(is_in_sight).filter(|&cell| is_beside(&imprint.stamp, cell));
        self.find(grid, &imprint.stamp, starts, most_cells)
    }
}

fn around((x, y): (i32, i32), reach: i32) -> impl Iterator<Item = (i32, i32)> {
    Rect::new(x, y, 1, 1).grown(reach).cells()
}

fn is_beside(stamp: &Stamp, cell: (i32, i32)) -> bool {
    around(cell, 1).any(|(x, y)| stamp.covers(x, y))
}
