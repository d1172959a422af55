//! The way along a body's outline, among the things that it touches, by which a pinched cell is squeezed out.

use super::imprints::Imprints;
use super::rim::Rim;
use super::room::RoomSearch;
use super::stamp::Stamp;
use crate::base::math::Pose;
use crate::grid::Grid;
use crate::shape::Shape;
use crate::sim::bodies::BodyMatter;
use crate::{BodyId, Material};

/// A pocket of up to this many cells is squeezed out along the seam between a body and what it presses on. A larger
/// one holds the body off, as it would a piston.
pub(super) const SMALL_POCKET: usize = 100;
/// Pixels along the outline, either way.
const LONGEST_SEAM: usize = 256;

/// What is known of one body's seams.
#[derive(Default)]
pub(super) struct Seam {
    /// The others whose stamps may overlap its own.
    neighbours: Vec<BodyId>,
    /// The whole of the seam that the last search went along, if it found no room. From anywhere on it, the next search
    /// would find the same.
    dead_end: Vec<Rim>,
}

/// A body's outline, where its stamp is.
pub(super) struct Contour<'a> {
    seam: &'a mut Seam,
    grid: &'a Grid,
    imprints: &'a Imprints,
    shape: &'a Shape,
    pose: Pose,
    stamp: &'a Stamp,
}

impl Seam {
    pub fn begin(&mut self, body: BodyId, imprints: &Imprints) {
        self.dead_end.clear();
        self.neighbours.clear();
        imprints
            .for_each_over(imprints[body].stamp.rect, |other| self.neighbours.extend((other != body).then_some(other)));
    }

    pub fn on<'a>(
        &'a mut self,
        grid: &'a Grid,
        imprints: &'a Imprints,
        body: &'a BodyMatter,
        pose: Pose,
    ) -> Contour<'a> {
        Contour { seam: self, grid, imprints, shape: &body.shape, pose, stamp: &imprints[body.id].stamp }
    }
}

impl Contour<'_> {
    pub fn find_room(&mut self, rim: Rim, search: &mut RoomSearch) -> Option<(i32, i32)> {
        if self.seam.dead_end.contains(&rim) {
            return None;
        }
        self.seam.dead_end.clear();
        search.begin(self.grid.bounds(), SMALL_POCKET);
        let (mut ends, mut room) = ([1, -1].map(|way| Some((rim, self.core_of(rim), way))), None);
        for turn in 0..2 * LONGEST_SEAM {
            let Some((here, core, way)) = ends[turn % 2] else { continue };
            if let Some(exit) = self.exit_from(here, core) {
                search.start_from(exit, 0);
                room = search.next_room(self.grid);
                if room.is_some() || search.cells_seen() > SMALL_POCKET {
                    break;
                }
            }
            self.seam.dead_end.push(here);
            let next = here.next(&self.shape.bitmap, way);
            let next_core = self.core_of(next);
            // Where something else reaches right into the body, the seam would lead through that.
            ends[turn % 2] = (next != rim && self.is_clear(core, next_core)).then_some((next, next_core, way));
            if ends == [None; 2] {
                return None;
            }
        }
        self.seam.dead_end.clear();
        room
    }

    /// The cell outside a place on the outline, if nothing else lies between it and the body's core.
    pub fn exit(&self, rim: Rim) -> Option<(i32, i32)> {
        self.exit_from(rim, self.core_of(rim))
    }

    fn exit_from(&self, rim: Rim, core: (i32, i32)) -> Option<(i32, i32)> {
        Some(self.cell_of(rim.outside())).filter(|&(x, y)| !self.stamp.covers(x, y) && self.is_clear((x, y), core))
    }

    /// Whether nothing else lies in the box between two cells. Looking at those two alone could step over a thin wall.
    fn is_clear(&self, (x, y): (i32, i32), (other_x, other_y): (i32, i32)) -> bool {
        let columns = x.min(other_x)..x.max(other_x) + 1;
        (y.min(other_y)..y.max(other_y) + 1).all(|y| !columns.clone().any(|x| self.is_other_solid(x, y)))
    }

    fn core_of(&self, rim: Rim) -> (i32, i32) {
        self.cell_of(rim.core(self.shape))
    }

    fn cell_of(&self, (x, y): (i32, i32)) -> (i32, i32) {
        self.shape.place_of(self.pose, x, y).cell()
    }

    #[inline]
    fn is_other_solid(&self, x: i32, y: i32) -> bool {
        let covers = |&other: &BodyId| self.imprints[other].stamp.covers(x, y);
        match self.grid.get_or_wall(x, y).material {
            Material::STAMP => !self.stamp.covers(x, y) || self.seam.neighbours.iter().any(covers),
            material => material.is_solid(),
        }
    }
}
