//! What bodies do to liquid: each wet face presses its own motion into the slot that it looks into.

use super::faces::{PixelFaces, touches_liquid};
use crate::base::math::STEP_SECONDS;
use crate::base::scratch::Scratch;
use crate::sim::bodies::Placement;
use crate::sim::matter::Matter;
use crate::sim::stamps::splash;

/// Pixels per second. A body that only trembles lets its pool sleep.
const LEAST_PUSH: f32 = 0.02;

#[derive(Clone, Default)]
pub(crate) struct Wash {
    faces: Scratch<PixelFaces>,
}

/// Has every awake body in liquid surveyed in this step, in columns that are up to date: a lag would keep it bobbing.
pub(crate) fn read_liquid_round_bodies(Matter { conditions, grid, liquids, physics, stamps, .. }: &mut Matter) {
    if stamps.zone.is_empty() {
        return;
    }
    for &id in physics.awake() {
        let imprint = &mut stamps.imprints[id];
        if touches_liquid(&imprint.stamp, grid) {
            imprint.is_unsurveyed = true;
            liquids.refresh(grid, &conditions.materials, imprint.stamp.rect.grown(2).columns());
        }
    }
}

impl Wash {
    /// For the bodies that have just moved, once their stamps have followed. A narrow one only splashes.
    pub fn push_liquid(&mut self, matter: &mut Matter) {
        let (stamps, mut site) = matter.stamping();
        if stamps.zone.is_empty() {
            return;
        }
        for index in 0..site.physics.moved().len() {
            let id = site.physics.moved()[index];
            let (Some(body), imprint) = (site.bodies.get(id), &stamps.imprints[id]) else { continue };
            let Some(stamped_at) = imprint.pose.filter(|_| touches_liquid(&imprint.stamp, site.grid)) else { continue };
            let (placement, materials) = (Placement::of(id, site.physics), &site.conditions.materials);
            site.liquids.refresh(site.grid, materials, imprint.stamp.rect.grown(2).columns());
            self.faces.find(body, site.physics.pose_in_grid(id), stamped_at, site.grid, site.liquids);
            for face in &self.faces.faces {
                let Some(((slot, x), (liquid, share))) = face.slot.zip(face.wetting) else { continue };
                let speed = placement.velocity_at(placement.pose.position + face.arm).dot(face.normal);
                if !body.traits.is_narrow && speed.abs() > LEAST_PUSH {
                    site.liquids.push(slot, liquid, materials, share * speed * STEP_SECONDS);
                } else if body.traits.is_narrow && speed > 0.0 {
                    let top = site.liquids.gauge(slot).rows().start;
                    if imprint.stamp.rect.grown(2).contains(x, top) {
                        splash(&mut site, &placement, (x, top));
                    }
                }
            }
        }
    }
}
