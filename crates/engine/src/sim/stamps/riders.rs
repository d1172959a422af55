//! Takes the powder that stands on a body along with it, a column at a time.

use super::stamp::{Face, Stamp, TOP};
use super::stowing::Stowaways;
use crate::base::cell::Cell;
use crate::base::math::{Pose, floor};
use crate::grid::Grid;
use crate::sim::bodies::BodyMatter;
use crate::{Kind, Material};

#[derive(Default)]
pub(super) struct Riders {
    /// The cells of a stamp that have powder on them.
    feet: Vec<(i32, i32)>,
}

impl Riders {
    /// For a body that has left its old stamp's cells, but not yet covered its new ones.
    pub fn carry(
        &mut self,
        grid: &mut Grid,
        body: &BodyMatter,
        [old, new]: [&Stamp; 2],
        [from, to]: [Pose; 2],
        stowaways: &mut Stowaways,
    ) {
        let column = |pose: Pose| floor(pose.position.x - body.shape.centre.x + 0.5);
        let shift = (column(to) - column(from)).signum();
        if shift == 0 {
            return;
        }
        let is_loaded = |&&Face { x, y, side }: &&Face| {
            side == TOP && grid.material(x, y - 1).kind() == Kind::Powder && grid.bounds().contains(x + shift, y)
        };
        self.feet.extend(old.faces.iter().filter(is_loaded).map(|face| (face.x, face.y)));
        // The foremost first, to make way for the rest.
        self.feet.sort_unstable_by_key(|&(x, y)| (-shift * x, y));
        for (x, foot) in self.feet.drain(..) {
            let to = x + shift;
            for y in (0..foot).rev() {
                let rider = grid.get(x, y);
                let would_cross_wall = new.covers(to, y) || new.covers(x, y) && old.covers(to, y);
                if rider.material.kind() != Kind::Powder {
                    break;
                } else if grid.material(to, y) == Material::AIR && !would_cross_wall {
                    grid.set(to, y, rider);
                } else if would_cross_wall && !old.covers(x, y) {
                    // The steps of a tilted floor move early or late. Left behind one, a grain would hold back its whole row.
                    stowaways.stow(body, from, (x, y), rider);
                } else if new.covers(x, y) {
                    continue;
                } else {
                    break;
                }
                grid.set(x, y, Cell::AIR);
            }
        }
    }
}
