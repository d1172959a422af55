//! What powder and liquid do to one body: they weigh on it, bear it, lift it and slow it.

use super::buoyancy::Buoyancy;
use super::faces::touches_liquid;
use super::site::SurveySite;
use super::support::PowderSupport;
use crate::base::cell_set::CellSet;
use crate::base::math::Vec2;
use crate::grid::Eight;
use crate::physics::Load;
use crate::sim::stamps::{Face, TOP, top_of_column};
use crate::{BodyId, Material};

#[derive(Default)]
pub(super) struct Survey {
    pub load: Load,
    /// Liquid is moving it, too slowly for the physics to keep it awake.
    pub is_under_way: bool,
    pub support: PowderSupport,
    /// The bodies that lie on its riders.
    pub passengers: Vec<BodyId>,
    on_powder: Vec<Face>,
    /// They never bear it, or a cup would stick on its own contents.
    riders: CellSet,
    buoyancy: Buoyancy,
}

impl Survey {
    pub fn take(&mut self, site: &SurveySite) {
        self.load = Load::default();
        self.passengers.clear();
        self.on_powder.clear();
        let mut is_wet = false;
        if site.stamp.touches(site.grid, Eight::heavy) {
            site.stamp.for_each_face_on(site.grid, Eight::powder, |face| self.on_powder.push(face));
            is_wet = touches_liquid(site.stamp, site.grid);
        }
        self.weigh_riders(site);
        self.is_under_way = is_wet && self.buoyancy.apply(site, &mut self.load);
        let is_no_rider = |face: &Face| !self.riders.contains(face.outside().0, face.outside().1);
        self.support.find(site, self.on_powder.iter().copied().filter(is_no_rider));
    }

    /// Riders add mass as well as weight: with weight alone a loaded cup falls too fast.
    fn weigh_riders(&mut self, site: &SurveySite) {
        let density = |material: Material| site.conditions.materials.get(material).density;
        self.riders.reset(site.grid.bounds());
        for &Face { x, y: foot, .. } in self.on_powder.iter().filter(|face| face.side == TOP) {
            let top = top_of_column(site.grid, (x, foot));
            let lift = Some(site.grid.material(x, top - 1)).filter(|above| above.is_liquid()).map_or(0.0, density);
            for y in top..foot {
                let (mass, arm) = (density(site.grid.material(x, y)), Vec2::centre_of(x, y) - site.pose.position);
                self.riders.insert(x, y);
                self.load.mass += mass;
                self.load.inertia += mass * arm.dot(arm);
                self.load.force.y -= lift * site.gravity();
                self.load.torque += arm.x * (mass - lift) * site.gravity();
            }
            note_passenger(site, (x, top - 1), &mut self.passengers);
        }
    }
}

fn note_passenger(site: &SurveySite, (x, y): (i32, i32), passengers: &mut Vec<BodyId>) {
    let imprints = &site.stamps.imprints;
    let is_known = site.stamp.covers(x, y) || passengers.last().is_some_and(|&last| imprints[last].stamp.covers(x, y));
    if site.grid.material(x, y) == Material::STAMP && !is_known {
        passengers.extend(imprints.body_at((x, y)));
    }
}
