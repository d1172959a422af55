//! Grains in flight that a moving body runs into. Its wall could pass right over them in one step.

use super::rim::Rim;
use super::site::StampSite;
use super::stamp::Stamp;
use super::stowing::{Plight, Stowaway, Stowaways};
use crate::BodyId;
use crate::base::cell_set::CellSet;
use crate::base::math::{Pose, Rect, Vec2};
use crate::sim::bodies::BodyMatters;
use crate::sim::particles::Grain;

struct Catch {
    cell: (i32, i32),
    /// How many grains were in flight then. Later ones came after the body had passed.
    grains: usize,
    body: BodyId,
    rim: Rim,
}

#[derive(Default)]
pub(super) struct Catcher {
    /// The cells of the first `listed` grains.
    occupied: CellSet,
    listed: usize,
    is_watching: bool,
    catches: Vec<Catch>,
}

impl Catcher {
    /// Takes note of the grains that have taken flight since it last did.
    pub fn watch(&mut self, flying: &[Grain], world: Rect) {
        self.is_watching = true;
        if self.listed == 0 && !flying.is_empty() {
            self.occupied.reset(world);
        }
        let cells = flying[self.listed..].iter().map(|grain| grain.position.cell());
        cells.filter(|&(x, y)| world.contains(x, y)).for_each(|(x, y)| _ = self.occupied.insert(x, y));
        self.listed = flying.len();
    }

    /// The cells must be in the world.
    pub fn has_grains_in(&self, cells: Rect) -> bool {
        self.listed > 0 && self.occupied.meets(cells)
    }

    /// For a body whose stamp has just moved. Stamps and poses are from before and after.
    pub fn sweep(&mut self, site: &StampSite, body: BodyId, [old, new]: [&Stamp; 2], poses: [Pose; 2]) {
        if !self.is_watching || site.flying.is_empty() {
            return;
        }
        self.watch(site.flying, site.grid.bounds());
        if !self.occupied.meets(new.rect) {
            return;
        }
        for (x, y) in new.covered().flat_map(|row| old.leaves_bare(row).places()) {
            if self.occupied.contains(x, y) {
                let rim = Rim::meeting(&site.bodies[body].shape, poses, Vec2::centre_of(x, y));
                self.catches.push(Catch { cell: (x, y), grains: self.listed, body, rim });
            }
        }
    }

    /// Takes each grain aboard the first body that met it.
    pub fn finish(&mut self, flying: &mut Vec<Grain>, bodies: &BodyMatters, stowaways: &mut Stowaways) {
        (self.listed, self.is_watching) = (0, false);
        if self.catches.is_empty() {
            return;
        }
        self.catches.sort_by_key(|catch| catch.cell);
        let mut number = 0;
        flying.retain(|grain| {
            let cell = grain.position.cell();
            number += 1;
            let first = self.catches.partition_point(|catch| (catch.cell, catch.grains) < (cell, number));
            let catch = self.catches.get(first).filter(|catch| catch.cell == cell);
            stowaways
                .0
                .extend(catch.map(|catch| Stowaway::new(&bodies[catch.body], catch.rim, grain.cell, Plight::Struck)));
            catch.is_none()
        });
        self.catches.clear();
    }
}
