//! The faces of a body's own pixels, at their true places, and the slots of liquid that they look into. The stamp's
//! faces move a whole cell at a time, and forces from them would keep a raft bobbing for ever.

use std::ops::Range;

use crate::Material;
use crate::base::math::{Pose, Vec2};
use crate::grid::{Grid, Liquids, SlotId};
use crate::sim::bodies::BodyMatter;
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
    stamp.faces.iter().map(|face| face.outside()).any(|(x, y)| grid.material(x, y).is_liquid())
}

impl PixelFaces {
    /// The grid knows the body as it lay at `stamped_at`, so that is where the slots are looked for.
    pub fn find(&mut self, body: &BodyMatter, pose: Pose, stamped_at: Pose, grid: &Grid, liquids: &Liquids) {
        self.faces.clear();
        self.outlines.clear();
        for corners in body.pixel_outlines() {
            let first = self.faces.len();
            for (&[x, y], &[to_x, to_y]) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let along = Vec2::new((to_x - x).signum() as f32, (to_y - y).signum() as f32);
                let (corner, outward) = (Vec2::new(x as f32, y as f32) - body.shape.centre, -along.perp());
                let (normal, stamped_normal) = (pose.rotation.apply(outward), stamped_at.rotation.apply(outward));
                self.faces.extend((0..(to_x - x + to_y - y).abs()).map(|pixel| {
                    let middle = corner + along * (pixel as f32 + 0.5);
                    let (arm, stamped) = (pose.rotation.apply(middle), stamped_at.to_world(middle));
                    let mut probes = PROBES.into_iter().map(|distance| (stamped + stamped_normal * distance).cell());
                    let outside = probes.find(|&(x, y)| grid.material(x, y) != Material::STAMP);
                    let slot = outside.and_then(|(x, y)| Some((liquids.slot_at(x, y)?, x)));
                    let wetting = slot.and_then(|(slot, _)| liquids.gauge(slot).wetting(pose.position.y + arm.y));
                    PixelFace { arm, normal, slot, wetting }
                }));
            }
            self.outlines.push(first..self.faces.len());
        }
    }
}
