//! One move of some stamps: they leave their old cells, take their riders along and cover their new ones.

use super::catching::Catcher;
use super::displacement::{Covered, Displacement, Push};
use super::imprints::{Imprint, Imprints};
use super::riders::carry;
use super::room::RoomSearch;
use super::site::StampSite;
use super::stamp::Stamp;
use super::stowing::Stowaways;
use super::wading::{Wading, holds_back_powder, is_open_to_liquid, open_to_liquid};
use crate::base::cell::Cell;
use crate::base::math::{Pose, Rect, SIDES, Vec2};
use crate::grid::{Eight, RowBits};
use crate::{BodyId, Material};

/// Where stamps go.
#[derive(Clone, Copy)]
pub(super) enum Move {
    /// Off the grid.
    Lift,
    /// To a pose that is less than a pixel away, or that nothing lies on the way to.
    To(Pose),
    /// By one cell along an axis, with their riders.
    By(i32, i32),
}

#[derive(Default)]
pub(super) struct Marker {
    pub catcher: Catcher,
    pub search: RoomSearch,
    pub columns: Vec<(i32, i32)>,
    /// Of the load that the bodies lie in.
    pub load_velocity: Vec2,
    /// For each body that moves: its old stamp and pose, and where its part of `covered` ends.
    old_stamps: Vec<Stamp>,
    old_poses: Vec<Option<Pose>>,
    ends: Vec<usize>,
    covered: Vec<Covered>,
    /// The marks that they leave.
    vacated: Vec<RowBits>,
    wading: Wading,
    displacement: Displacement,
}

impl Marker {
    pub fn restamp(
        &mut self,
        site: &mut StampSite,
        imprints: &mut Imprints,
        stowaways: &mut Stowaways,
        bodies: &[BodyId],
        to: Move,
    ) {
        if !self.resample(site, imprints, bodies, to) {
            return;
        }
        self.vacated.clear();
        let mut has_travelled = false;
        for (index, &id) in bodies.iter().enumerate() {
            let first = self.vacated.len();
            self.find_vacated(site, imprints, id, index);
            let (stamps, travel) =
                ([&self.old_stamps[index], &imprints[id].stamp], self.old_poses[index].zip(imprints[id].pose));
            if let Some((from, to)) = travel {
                self.catcher.sweep(site, id, stamps, [from, to]);
                has_travelled = true;
            }
            self.wading.add(site, id, stamps, travel.map(|_| &self.vacated[first..]));
        }
        self.wading.make_way(site, imprints, has_travelled);
        // Liquid has taken some of them.
        self.vacated.iter().for_each(|row| row.that(site.grid, Eight::stamp).restamp(site.grid, Material::AIR));
        if let Move::By(dx, dy) = to {
            carry(site.grid, &self.old_stamps[..bodies.len()], (dx, dy), &mut self.columns);
        }
        self.cover(site, imprints, stowaways, bodies);
    }

    /// Marks a stamp's cells again, after an edit of the grid has cut into it.
    pub fn mend(&mut self, site: &mut StampSite, imprints: &Imprints, stowaways: &mut Stowaways, id: BodyId) {
        self.make_room(1);
        self.old_stamps[0].clear();
        self.old_poses.push(None);
        self.cover(site, imprints, stowaways, &[id]);
    }

    fn make_room(&mut self, bodies: usize) {
        self.old_stamps.resize_with(self.old_stamps.len().max(bodies), Stamp::default);
        self.old_poses.clear();
    }

    /// Gives each body its new stamp, and keeps the old. Returns whether any differs.
    fn resample(&mut self, site: &StampSite, imprints: &mut Imprints, bodies: &[BodyId], to: Move) -> bool {
        self.make_room(bodies.len());
        let mut differs = matches!(to, Move::By(..));
        for (&id, other) in bodies.iter().zip(&mut self.old_stamps) {
            let imprint = &mut imprints[id];
            self.old_poses.push(imprint.pose);
            imprint.pose = match to {
                Move::Lift => None,
                _ if site.bodies[id].traits.options.is_sensor => None,
                Move::To(pose) => Some(pose),
                Move::By(dx, dy) => {
                    imprint.pose.map(|pose| Pose { position: pose.position + Vec2::new(dx as f32, dy as f32), ..pose })
                }
            };
            match imprint.pose {
                Some(pose) => other.sample(&site.bodies[id].shape, pose, site.grid.bounds()),
                None => other.clear(),
            }
            differs |= !other.covers_the_same(&imprint.stamp);
            if differs {
                imprint.is_unsurveyed = true;
                imprints.swap_stamp(id, other, site.grid.bounds());
            }
        }
        differs
    }

    /// Touching bodies overlap a little, and a cell stays marked while any of them covers it.
    fn find_vacated(&mut self, site: &StampSite, imprints: &Imprints, id: BodyId, index: usize) {
        let (old, new, start) = (&self.old_stamps[index], &imprints[id].stamp, self.vacated.len());
        for row in old.covered() {
            let row = new.leaves_bare(row).that(site.grid, Eight::stamp);
            if row.cells != 0 {
                self.vacated.push(row);
            }
        }
        let vacated = &mut self.vacated[start..];
        let (Some(&first), Some(&last)) = (vacated.first(), vacated.last()) else { return };
        imprints.for_each_over(Rect { top: first.y, bottom: last.y + 1, ..old.rect }, |other| {
            if other != id {
                let stamp = &imprints[other].stamp;
                vacated.iter_mut().for_each(|row| *row = stamp.leaves_bare(*row));
            }
        });
    }

    /// Marks all the new cells before it looks for any room, so that the search sees every wall where it now is.
    fn cover(&mut self, site: &mut StampSite, imprints: &Imprints, stowaways: &mut Stowaways, bodies: &[BodyId]) {
        self.covered.clear();
        self.ends.clear();
        for &id in bodies {
            self.mark(site, &imprints[id], id, bodies.len());
            self.ends.push(self.covered.len());
        }
        let (left_behind, mut start) = (&self.old_stamps[..bodies.len()], 0);
        for (index, (&id, &end)) in bodies.iter().zip(&self.ends).enumerate() {
            if let Some(pose) = imprints[id].pose.filter(|_| start < end) {
                let (poses, old, new) =
                    ([self.old_poses[index].unwrap_or(pose), pose], &left_behind[index], &imprints[id].stamp);
                let push = Push { id, poses, old, new, left_behind, load_velocity: self.load_velocity };
                self.displacement.clear(site, &self.covered[start..end], &push, &mut self.search, stowaways);
            }
            start = end;
            if is_open_to_liquid(site, id, &imprints[id].stamp) {
                open_to_liquid(site, id, imprints);
            }
        }
    }

    /// Takes what lies under a stamp out of the grid.
    fn mark(&mut self, site: &mut StampSite, imprint: &Imprint, id: BodyId, moved: usize) {
        let is_open = is_open_to_liquid(site, id, &imprint.stamp);
        for row in imprint.stamp.covered() {
            let unmarked = row.that(site.grid, Eight::open);
            if !is_open && unmarked.that(site.grid, Eight::loose).cells == 0 {
                unmarked.restamp(site.grid, Material::STAMP);
                continue;
            }
            for (x, y) in unmarked.places() {
                if is_open && !holds_back_powder(site.grid, &imprint.stamp, x, y) {
                    continue;
                }
                let cell = site.grid.get(x, y);
                site.grid.set(x, y, Cell::STAMP);
                if cell.material.has_weight() {
                    self.covered.push(Covered { x, y, cell });
                } else if cell.material != Material::AIR {
                    let walls = self.old_stamps[..moved].iter().chain([&imprint.stamp]);
                    waft(site, (x, y), cell, |x, y| walls.clone().any(|wall| wall.covers(x, y)));
                }
            }
        }
    }
}

/// Gas slips aside if it can, and is smothered otherwise.
fn waft(site: &mut StampSite, (x, y): (i32, i32), gas: Cell, is_wall: impl Fn(i32, i32) -> bool) {
    let is_free = |&(x, y): &(i32, i32)| site.grid.get_or_wall(x, y).material == Material::AIR && !is_wall(x, y);
    match SIDES.map(|(dx, dy)| (x + dx, y + dy)).into_iter().find(is_free) {
        Some((x, y)) => site.grid.set(x, y, gas),
        None => site.ledger.remove(gas.material, 1),
    }
}
