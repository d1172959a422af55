//! The faces of a body's own pixels, at their true places, and the slots of liquid that they look into. The stamp's
//! faces move a whole cell at a time, and forces from them would keep a raft bobbing for ever.

use std::ops::Range;

use super::site::SurveySite;
use crate::Material;
use crate::base::math::Vec2;
use crate::grid::{Eight, Grid, SlotId};
use crate::sim::stamps::Stamp;

/// Pixels out from a face at which its slot is looked for. A turned stamp may cover the nearer places.
const PROBES: [f32; 3] = [0.5, 1.0, 1.5];

#[derive(Clone, Copy)]
pub(super) struct PixelFace {
    /// From the centre of mass to its middle.
    pub arm: Vec2,
    pub normal: Vec2,
    /// With its column. `None` if it is pressed on a wall.
    pub slot: Option<(SlotId, i32)>,
    /// The liquid on it, and the share of it that is wet.
    pub wetting: Option<(Material, f32)>,
}

#[derive(Default)]
pub(super) struct PixelFaces {
    /// In order round each outline.
    pub faces: Vec<PixelFace>,
    pub outlines: Vec<Range<usize>>,
}

pub(super) fn touches_liquid(stamp: &Stamp, grid: &Grid) -> bool {
    stamp.touches(grid, Eight::liquid)
}

impl PixelFaces {
    /// The grid knows the body as it lay at `stamped_at`, so that is where the slots are looked for.
    pub fn find(&mut self, &SurveySite { body, pose, stamped_at, grid, liquids, .. }: &SurveySite) {
        self.faces.clear();
        self.outlines.clear();
        let mut last = SlotId::default();
        for corners in body.pixel_outlines() {
            let (first, mut from) = (self.faces.len(), corners[0]);
            for &to in corners[1..].iter().chain(&corners[..1]) {
                let ([x, y], [to_x, to_y]) = (std::mem::replace(&mut from, to), to);
                let along = Vec2::new((to_x - x).signum() as f32, (to_y - y).signum() as f32);
                let (corner, outward) = (Vec2::new(x as f32, y as f32) - body.shape.centre, -along.perp());
                let (normal, stamped_normal) = (pose.rotation.apply(outward), stamped_at.rotation.apply(outward));
                for pixel in 0..(to_x - x + to_y - y).abs() {
                    let middle = corner + along * (pixel as f32 + 0.5);
                    let (arm, stamped) = (pose.rotation.apply(middle), stamped_at.to_world(middle));
                    let slot = cell_outside(grid, stamped, stamped_normal)
                        .and_then(|(x, y)| Some((liquids.slot_at(x, y, last)?, x)));
                    let wetting = slot.and_then(|(slot, _)| liquids.gauge(slot).wetting(pose.position.y + arm.y));
                    last = slot.map_or(last, |(slot, _)| slot);
                    self.faces.push(PixelFace { arm, normal, slot, wetting });
                }
            }
            self.outlines.push(first..self.faces.len());
        }
    }
}

#[inline]
fn cell_outside(grid: &Grid, face: Vec2, normal: Vec2) -> Option<(i32, i32)> {
    for distance in PROBES {
        let (x, y) = (face + normal * distance).cell();
        if grid.material(x, y) != Material::STAMP {
            return Some((x, y));
        }
    }
    None
}
