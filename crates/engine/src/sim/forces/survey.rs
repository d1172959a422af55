//! What powder and liquid do to one body: they weigh on it, bear it, lift it and slow it.
//!
//! A loose cell stands on whatever is at the foot of its unbroken column. Those that stand on a body are its riders:
//! they never bear or slow it, or a cup would stick on its own contents.

use super::buoyancy::Buoyancy;
use super::site::SurveySite;
use crate::base::cell_set::CellSet;
use crate::base::math::Vec2;
use crate::physics::{Bearing, Load};
use crate::sim::stamps::{BOTTOM, Face, TOP};
use crate::{Kind, Material};

/// The force that powder bears on one face, for each row below the body's highest face on it. With no cap a shot
/// would stop at the surface, and with a constant one a large block would sink.
const BEARING_FORCE: f32 = 16_000.0;
const BEARING_FRICTION: f32 = 0.6;
/// Loose matter that has no way out bears as a solid does.
const TRAPPED_FORCE: f32 = 1e9;
/// The solver gets this many bearings for each side of a body, however many faces it has.
const BEARINGS_BY_SIDE: [usize; 4] = [0, 3, 3, 6];

#[derive(Default)]
pub(super) struct Survey {
    pub load: Load,
    /// Liquid is moving it, too slowly for the physics to keep it awake.
    pub is_under_way: bool,
    /// The faces that lie on powder or liquid, or have some trapped under them, with what is outside.
    touching: Vec<(Face, Material)>,
    /// Each with the force that it can bear, or 0 for as much as powder at its depth does.
    bearing: Vec<(Face, f32)>,
    riders: CellSet,
    buoyancy: Buoyancy,
}

impl Survey {
    pub fn take(&mut self, site: &SurveySite) {
        self.load = Load::default();
        self.is_under_way = false;
        self.bearing.clear();
        self.find_touching_faces(site);
        if self.touching.is_empty() {
            return;
        }
        self.mark_riders(site);
        self.weigh_riders(site);
        if self.touching.iter().any(|(_, outside)| outside.is_liquid()) {
            self.is_under_way = self.buoyancy.apply(site, &mut self.load);
        }
        self.find_bearing_faces(site);
    }

    /// Those at the sides count too, because friction there may be all that holds a body up.
    pub fn bearing_faces(&self) -> u32 {
        self.bearing.len() as u32
    }

    fn find_touching_faces(&mut self, site: &SurveySite) {
        self.touching.clear();
        for &face in &site.stamp.faces {
            let (x, y) = face.outside();
            let outside = site.grid.material(x, y);
            if outside.has_weight() || !outside.is_airy() && site.grid.material(face.x, face.y).has_weight() {
                self.touching.push((face, outside));
            }
        }
    }

    fn mark_riders(&mut self, site: &SurveySite) {
        self.riders.reset(site.grid.bounds());
        for &(face, _) in self.touching.iter().filter(|(face, _)| face.side == TOP) {
            // Higher ones touch no face.
            for (y, _) in site.column_on(face).take_while(|&(y, _)| y >= site.stamp.rect.top - 2) {
                self.riders.insert(face.x, y);
            }
        }
    }

    fn is_rider(&self, site: &SurveySite, (x, y): (i32, i32)) -> bool {
        site.grid.bounds().contains(x, y) && self.riders.contains(x, y)
    }

    /// Riders add mass as well as weight: with weight alone a loaded cup falls too fast.
    fn weigh_riders(&mut self, site: &SurveySite) {
        for &(face, _) in self.touching.iter().filter(|(face, _)| face.side == TOP) {
            for (y, material) in site.column_on(face) {
                if !material.is_liquid() {
                    let mass = site.conditions.materials.get(material).density;
                    let arm = Vec2::centre_of(face.x, y) - site.pose.position;
                    self.load.mass += mass;
                    self.load.inertia += mass * arm.dot(arm);
                    self.load.torque += arm.x * mass * site.gravity();
                }
            }
        }
    }

    fn find_bearing_faces(&mut self, site: &SurveySite) {
        for &(face, outside) in self.touching.iter().filter(|(face, _)| face.side != TOP) {
            let (x, y) = face.outside();
            if self.is_rider(site, (x, y)) {
                continue;
            }
            if site.grid.material(face.x, face.y).has_weight() && !site.body.traits.is_narrow {
                self.bearing.push((face, TRAPPED_FORCE));
            } else if outside.kind() == Kind::Powder && site.is_firm(x, y) {
                self.bearing.push((face, 0.0));
            }
        }
    }

    /// Gathers the bearing faces of each side into a few evenly spaced contacts.
    pub fn for_each_bearing(&self, mut visit: impl FnMut(Bearing)) {
        let Some(&(Face { y: highest, .. }, _)) = self.bearing.first() else { return };
        for (side, &count) in BEARINGS_BY_SIDE.iter().enumerate() {
            let faces = self.bearing.iter().filter(|(face, _)| face.side == side);
            let along = |face: &Face| if side == BOTTOM { face.x } else { face.y };
            let (first, last) =
                faces.clone().fold((i32::MAX, i32::MIN), |(a, b), (face, _)| (a.min(along(face)), b.max(along(face))));
            let mut groups = [(0.0, Vec2::ZERO, 0.0, Vec2::ZERO); 6];
            for (face, trapped_force) in faces {
                let (faces, middles, force, normal) =
                    &mut groups[(along(face) - first) as usize * count / (last - first + 1) as usize];
                *faces += 1.0;
                *middles += face.middle();
                *force += trapped_force + BEARING_FORCE * (1 + face.y - highest) as f32;
                *normal = -face.outward();
            }
            for (faces, middles, max_force, normal) in groups.into_iter().filter(|group| group.0 > 0.0) {
                visit(Bearing { point: middles / faces, normal, max_force, friction: BEARING_FRICTION });
            }
        }
    }
}
