//! The lift and drag of liquid on one body.

use super::site::SurveySite;
use crate::Material;
use crate::base::cell_set::CellSet;
use crate::base::math::Vec2;
use crate::physics::Load;
use crate::sim::pools::{Pool, Pools};
use crate::sim::stamps::{BOTTOM, Face, TOP};

/// Force for each face, density and pixel per second. With much less a raft never rests.
const DRAG: f32 = 16.0;
/// Lift comes in whole cells, which would keep a raft bobbing by a pixel for ever. So drag grows up to this many times
/// as a body's speed falls below `SETTLING_SPEED`, in pixels per second.
const SETTLING_DRAG: f32 = 6.0;
const SETTLING_SPEED: f32 = 4.0;
/// Rows of silt or uneven ground at a body's foot that do not seal it from the pool above.
const SILT_DEPTH: i32 = 4;
/// A body that touches no air, and liquid with this share of its faces, is under the surface wherever that may be.
const SUBMERGED_SHARE: f32 = 0.4;

#[derive(Clone, Copy, Default, PartialEq)]
enum Wetness {
    #[default]
    Dry,
    /// Only here are the pools looked for.
    Wading,
    Submerged,
}

#[derive(Default)]
pub(super) struct Buoyancy {
    wetness: Wetness,
    pools: Pools,
}

impl Buoyancy {
    /// `touching` holds the faces that lie on loose matter, each with what is outside it.
    pub fn apply(&mut self, site: &SurveySite, touching: &[(Face, Material)], riders: &CellSet, load: &mut Load) {
        let wet_cells = touching.iter().filter(|(_, outside)| outside.is_liquid()).map(|(face, _)| face.outside());
        let faces = &site.stamp.faces;
        let touches_air = || faces.iter().map(|face| face.outside()).any(|(x, y)| site.grid.material(x, y).is_airy());
        self.wetness = match wet_cells.clone().count() {
            0 => Wetness::Dry,
            wet if (wet as f32) < SUBMERGED_SHARE * faces.len() as f32 || touches_air() => Wetness::Wading,
            _ => Wetness::Submerged,
        };
        if self.wetness == Wetness::Wading {
            self.pools.find(site.grid, site.stamp.rect, riders, wet_cells);
        }
        if self.wetness != Wetness::Dry {
            self.lift_and_drag(site, touching, riders, load);
        }
    }

    /// Whether the liquid in a cell lies in the body, as in a cup, and so weighs on it instead of lifting it.
    pub fn is_carried(&self, x: i32, y: i32) -> bool {
        match self.wetness {
            Wetness::Dry => true,
            Wetness::Wading => self.pools.at(x, y).is_some_and(Pool::is_carried),
            Wetness::Submerged => false,
        }
    }

    fn lift_and_drag(&self, site: &SurveySite, touching: &[(Face, Material)], riders: &CellSet, load: &mut Load) {
        let (mut wet_faces, mut densities, mut slopes) = (0.0, 0.0, 0.0);
        for &(face, outside) in touching.iter().filter(|(_, outside)| outside.is_liquid()) {
            let (x, y) = face.outside();
            if self.wetness == Wetness::Wading {
                let Some(pool) = self.pools.at(x, y).filter(|pool| !pool.is_carried()) else { continue };
                slopes += pool.slope;
            }
            let density = site.conditions.materials.get(outside).density;
            (wet_faces, densities) = (wet_faces + 1.0, densities + density);
            if !riders.contains(x, y) {
                let (normal, lever) = (face.outward(), (face.middle() - site.pose.position).cross(face.outward()));
                load.drag += Vec2::new(normal.x.abs(), normal.y.abs()) * (DRAG * density);
                load.spin_drag += DRAG * density * lever * lever;
            }
        }
        if wet_faces > 0.0 {
            let ((push, moment), weight) = (self.pressure(site), site.gravity() * densities / wet_faces);
            // Lift acts square to the surface, so a flood carries things along.
            load.force += Vec2::new(-push * slopes / wet_faces, push) * weight;
            load.torque += moment * weight;
            let slowness = SETTLING_SPEED / (SETTLING_SPEED + site.velocity.y.abs());
            let settling = 1.0 + (SETTLING_DRAG - 1.0) * slowness * slowness;
            load.drag.y *= settling;
            load.spin_drag *= settling;
        }
    }

    /// The downward push and the moment of the depths of the top and bottom faces. They add up to the liquid displaced,
    /// in a hollow hull too.
    fn pressure(&self, site: &SurveySite) -> (f32, f32) {
        let (mut total, mut moment) = (0.0, 0.0);
        // The pool beside the run of dry faces that is being passed, for the top and for the bottom.
        let mut beside: [(i32, i32, Option<Pool>); 2] = [(i32::MIN, 0, None); 2];
        for &face in site.stamp.faces.iter().filter(|face| face.side == TOP || face.side == BOTTOM) {
            let depth = if self.wetness == Wetness::Submerged {
                face.middle().y - site.stamp.rect.top as f32
            } else {
                let ((x, y), run) = (face.outside(), &mut beside[usize::from(face.side == TOP)]);
                let own = self.pools.at(x, y).copied();
                if own.is_none() {
                    let continues_run = (run.0 + 1, run.1) == (x, y);
                    *run = (x, y, if continues_run { run.2 } else { self.pool_beside(site, face) });
                }
                let Some(pool) = own.or(run.2).filter(|pool| !pool.is_carried()) else { continue };
                (site.height_of(face) - pool.level).max(0.0)
            };
            total -= face.outward().y * depth;
            moment -= face.outward().y * depth * (face.middle().x - site.pose.position.x);
        }
        (total, moment)
    }

    /// A face pressed on something solid feels the pool at either end of its row, or wood would stay on a flooded floor.
    fn pool_beside(&self, site: &SurveySite, face: Face) -> Option<Pool> {
        let (_, outside_row) = face.outside();
        [-1, 1].into_iter().find_map(|step| {
            let mut x = face.x;
            while site.stamp.covers(x, face.y) && !site.stamp.covers(x, outside_row) {
                if let Some(pool) = self.pools.at(x, outside_row) {
                    // On top, liquid in the same row may be a puddle on the deck.
                    return (face.side == BOTTOM).then_some(*pool);
                }
                x += step;
            }
            // The row has ended at a wall. If that is one pixel thick, the next cell is already on its far side.
            if site.stamp.covers(x, outside_row) {
                return None;
            }
            let over_silt = || {
                // Never through the body, or a cavity's ceiling would feel the pool on its lid.
                let beside = (face.y - SILT_DEPTH..=face.y).rev().take_while(|&y| !site.stamp.covers(x, y));
                beside.filter(|_| face.side == BOTTOM).find_map(|y| self.pools.at(x, y))
            };
            self.pools.at(x, face.y).or(self.pools.at(x, outside_row)).or_else(over_silt).copied()
        })
    }
}
