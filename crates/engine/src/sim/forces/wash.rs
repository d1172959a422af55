//! What bodies do to liquid: each wet face presses its own motion into the slot that it looks into.

use super::faces::{PixelFaces, touches_liquid};
use super::loads::Forces;
use super::shares::Shares;
use super::site::SurveySite;
use crate::base::math::STEP_SECONDS;
use crate::base::scratch::Scratch;
use crate::base::workers::Workers;
use crate::grid::SlotId;
use crate::sim::bodies::Placement;
use crate::sim::matter::Matter;
use crate::sim::stamps::splash;
use crate::{BodyId, Material};

/// Pixels per second. A body that only trembles lets its pool sleep.
const LEAST_PUSH: f32 = 0.02;

#[derive(Clone, Default)]
pub(crate) struct Wash {
    wet: Scratch<Vec<BodyId>>,
    wakes: Scratch<Shares<Wakes>>,
}

/// What some bodies do.
#[derive(Default)]
struct Wakes {
    faces: PixelFaces,
    /// The volume that each presses into a slot's liquid.
    pushes: Vec<(SlotId, Material, f32)>,
    splashes: Vec<(BodyId, (i32, i32))>,
}

impl Wash {
    /// For the bodies that have just moved, once their stamps have followed. A narrow one only splashes.
    pub fn push_liquid(&mut self, matter: &mut Matter, forces: &Forces, workers: &mut Workers) {
        if matter.stamps.zone.is_empty() {
            return;
        }
        self.wet.clear();
        for &id in matter.physics.moved().iter().filter(|&&id| matter.bodies.contains(id)) {
            let stamp = &matter.stamps.imprints[id].stamp;
            if !forces.has_sunk(matter, id) && touches_liquid(stamp, &matter.grid) {
                matter.liquids.refresh(&mut matter.grid, &matter.conditions.materials, stamp.rect.grown(2).columns());
                self.wet.push(id);
            }
        }
        for wakes in self.wakes.deal(workers, &self.wet, &|wakes, bodies| wakes.find(matter, bodies)) {
            let (_, mut site) = matter.stamping();
            for &(slot, liquid, volume) in &wakes.pushes {
                site.liquids.push(slot, liquid, &site.conditions.materials, volume);
            }
            for &(id, place) in &wakes.splashes {
                let placement = Placement::of(id, site.physics);
                splash(&mut site, &placement, place);
            }
        }
    }
}

impl Wakes {
    fn find(&mut self, matter: &Matter, bodies: &[BodyId]) {
        self.pushes.clear();
        self.splashes.clear();
        for &id in bodies {
            let (site, first) = (SurveySite::of(matter, id), self.pushes.len());
            self.faces.find(&site);
            for face in &self.faces.faces {
                let Some(((slot, x), (liquid, share))) = face.slot.zip(face.wetting) else { continue };
                let speed = (site.velocity + face.arm.perp() * site.spin).dot(face.normal);
                if !site.body.traits.is_narrow && speed.abs() > LEAST_PUSH {
                    match self.pushes[first..].last_mut() {
                        Some(last) if (last.0, last.1) == (slot, liquid) => last.2 += share * speed * STEP_SECONDS,
                        _ => self.pushes.push((slot, liquid, share * speed * STEP_SECONDS)),
                    }
                } else if site.body.traits.is_narrow && speed > 0.0 {
                    let top = site.liquids.gauge(slot).rows().start;
                    self.splashes.extend(site.stamp.rect.grown(2).contains(x, top).then_some((id, (x, top))));
                }
            }
        }
    }
}
