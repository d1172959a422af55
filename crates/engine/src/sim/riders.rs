//! Takes the powder that stands on a body along with it, a column at a time.

use super::Matter;
use super::stamp::{Face, Stamp, TOP};
use crate::base::cell::Cell;
use crate::base::math::{Pose, floor};
use crate::{BodyId, Kind, Material};

impl Matter {
    /// For a body whose stamp was `old` at `from`, and has left those cells but not yet covered its new ones.
    pub(super) fn carry_riders(&mut self, id: BodyId, old: &Stamp, from: Pose, to: Pose) {
        let column = |pose: Pose| floor(pose.position.x - self.bodies[id].shape.centre.x + 0.5);
        let shift = (column(to) - column(from)).signum();
        if shift == 0 {
            return;
        }
        let is_loaded = |&&Face { x, y, side }: &&Face| {
            side == TOP
                && self.grid.material(x, y - 1).kind() == Kind::Powder
                && self.grid.bounds().contains(x + shift, y)
        };
        let mut feet = std::mem::take(&mut self.scratch.feet);
        feet.extend(old.faces.iter().filter(is_loaded).map(|face| (face.x, face.y)));
        // The foremost first, to make way for the rest.
        feet.sort_unstable_by_key(|&(x, y)| (-shift * x, y));
        feet.drain(..).for_each(|foot| self.carry_column(id, old, from, foot, shift));
        self.scratch.feet = feet;
    }

    fn carry_column(&mut self, id: BodyId, old: &Stamp, from: Pose, (x, foot): (i32, i32), shift: i32) {
        let to = x + shift;
        for y in (0..foot).rev() {
            let (rider, new) = (self.grid.get(x, y), &self.bodies[id].stamp);
            let would_cross_wall = new.covers(to, y) || new.covers(x, y) && old.covers(to, y);
            if rider.material.kind() != Kind::Powder {
                return;
            } else if self.grid.material(to, y) == Material::AIR && !would_cross_wall {
                self.grid.set(to, y, rider);
            } else if would_cross_wall && !old.covers(x, y) {
                // The steps of a tilted floor move early or late. Left behind one, a grain would hold back its whole row.
                self.stow(id, from, (x, y), rider);
            } else if new.covers(x, y) {
                continue;
            } else {
                return;
            }
            self.grid.set(x, y, Cell::AIR);
        }
    }
}
