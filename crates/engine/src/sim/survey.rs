//! What powder and liquid do to one body: they weigh on it, bear it, lift it and slow it.
//!
//! A loose cell stands on whatever is at the foot of its unbroken column. Those that stand on a body are its riders:
//! they never bear or slow it, or a cup would stick on its own contents.

use super::BodyMatter;
use super::displacement::has_weight;
use super::marks::Marks;
use super::pools::{Pool, Pools};
use super::stamp::{BOTTOM, Face, Stamp, TOP};
use crate::base::math::{Pose, Vec2};
use crate::grid::Grid;
use crate::physics::{Bearing, Load};
use crate::{Kind, Material, Materials};

/// The force that powder bears on one face, for each row below the body's highest face on it. With no cap a shot
/// would stop at the surface, and with a constant one a large block would sink.
const BEARING_FORCE: f32 = 16_000.0;
const BEARING_FRICTION: f32 = 0.6;
/// Loose matter that has no way out bears as a solid does.
const TRAPPED_FORCE: f32 = 1e9;
/// The solver gets this many bearings for each side of a body, however many faces it has.
const BEARINGS_BY_SIDE: [usize; 4] = [0, 3, 3, 6];
/// Powder with a gap this near below it is falling, and bears nothing.
const FOOTING_DEPTH: i32 = 4;
/// Nor does powder that floats on a liquid, in a layer of up to this many rows.
const SCUM_DEPTH: i32 = 24;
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

#[derive(Default)]
pub(super) struct Survey {
    pub load: Load,
    /// The faces that lie on powder or liquid, or have some trapped under them, with what is outside.
    touching: Vec<(Face, Material)>,
    /// Each with the force that it can bear, or 0 for as much as powder at its depth does.
    bearing: Vec<(Face, f32)>,
    riders: Marks,
    pools: Pools,
}

/// A body among the grid's cells.
pub(super) struct Site<'a> {
    pub grid: &'a Grid,
    pub materials: &'a Materials,
    pub body: &'a BodyMatter,
    pub pose: Pose,
    pub velocity: Vec2,
    pub gravity: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Wetness {
    Dry,
    /// Only here are the pools looked for.
    Wading,
    Submerged,
}

impl Site<'_> {
    fn stamp(&self) -> &Stamp {
        &self.body.stamp
    }

    /// The loose cells of the column on a top face, with their rows. Liquid is followed no higher than the body.
    fn column_on(&self, face: Face) -> impl Iterator<Item = (i32, Material)> {
        let column = (0..face.y).rev().map(move |y| (y, self.grid.material(face.x, y)));
        column.take_while(|&(y, material)| {
            has_weight(material) && (!material.is_liquid() || y >= self.stamp().rect.top - 2)
        })
    }

    /// Whether the powder in a cell can bear: it is neither falling nor afloat.
    fn is_firm(&self, x: i32, y: i32) -> bool {
        let density = |material: Material| self.materials.get(material).density;
        let rows = y + 1..(y + 1 + SCUM_DEPTH).min(self.grid.bounds().bottom);
        let foot = rows.map(|row| (row, self.grid.material(x, row))).find(|(_, below)| below.kind() != Kind::Powder);
        foot.is_none_or(|(row, below)| {
            let is_afloat = below.is_liquid() && density(self.grid.material(x, row - 1)) < density(below);
            below.kind() == Kind::Solid || (row - y > FOOTING_DEPTH && !is_afloat)
        })
    }

    /// The row at which a top or bottom face lies, to a fraction of a pixel.
    fn height_of(&self, face: Face) -> f32 {
        let shape = &self.body.shape;
        let (x, y) = shape.pixel_under(self.body.stamped_at.unwrap_or(self.pose), Vec2::centre_of(face.x, face.y));
        shape.place_of(self.pose, x, y).y + 0.5 * face.outward().y
    }
}

impl Survey {
    pub fn take(&mut self, site: &Site) {
        self.load = Load::default();
        self.bearing.clear();
        let wetness = self.find_touching_faces(site);
        if self.touching.is_empty() {
            return;
        }
        self.mark_riders(site);
        if wetness == Wetness::Wading {
            let wet_cells =
                self.touching.iter().filter(|(_, outside)| outside.is_liquid()).map(|(face, _)| face.outside());
            self.pools.find(site.grid, site.stamp().rect, &self.riders, wet_cells);
        }
        if wetness != Wetness::Dry {
            self.lift_and_drag(site, wetness);
        }
        self.weigh_riders(site, wetness);
        self.find_bearing_faces(site);
    }

    /// Those at the sides count too, because friction there may be all that holds a body up.
    pub fn bearing_faces(&self) -> u32 {
        self.bearing.len() as u32
    }

    fn find_touching_faces(&mut self, site: &Site) -> Wetness {
        self.touching.clear();
        let (faces, mut wet_faces, mut touches_air) = (&site.stamp().faces, 0, false);
        for &face in faces {
            let (x, y) = face.outside();
            let outside = site.grid.material(x, y);
            wet_faces += u32::from(outside.is_liquid());
            touches_air |= outside.is_airy();
            if has_weight(outside) || !outside.is_airy() && has_weight(site.grid.material(face.x, face.y)) {
                self.touching.push((face, outside));
            }
        }
        match wet_faces {
            0 => Wetness::Dry,
            _ if touches_air || (wet_faces as f32) < SUBMERGED_SHARE * faces.len() as f32 => Wetness::Wading,
            _ => Wetness::Submerged,
        }
    }

    fn mark_riders(&mut self, site: &Site) {
        self.riders.reset(site.grid.bounds());
        for &(face, _) in self.touching.iter().filter(|(face, _)| face.side == TOP) {
            // Higher ones touch no face.
            for (y, _) in site.column_on(face).take_while(|&(y, _)| y >= site.stamp().rect.top - 2) {
                self.riders.insert(face.x, y);
            }
        }
    }

    fn is_rider(&self, site: &Site, (x, y): (i32, i32)) -> bool {
        site.grid.bounds().contains(x, y) && self.riders.contains(x, y)
    }

    /// Riders add mass as well as weight: with weight alone a loaded cup falls too fast.
    fn weigh_riders(&mut self, site: &Site, wetness: Wetness) {
        for &(face, _) in self.touching.iter().filter(|(face, _)| face.side == TOP) {
            for (y, material) in site.column_on(face) {
                let is_carried = || match wetness {
                    Wetness::Dry => true,
                    Wetness::Wading => self.pools.at(face.x, y).is_some_and(Pool::is_carried),
                    Wetness::Submerged => false,
                };
                if !material.is_liquid() || is_carried() {
                    let mass = site.materials.get(material).density;
                    let arm = Vec2::centre_of(face.x, y) - site.pose.position;
                    self.load.mass += mass;
                    self.load.inertia += mass * arm.dot(arm);
                    self.load.torque += arm.x * mass * site.gravity;
                }
            }
        }
    }

    fn lift_and_drag(&mut self, site: &Site, wetness: Wetness) {
        let (mut wet_faces, mut densities, mut slopes) = (0.0, 0.0, 0.0);
        for &(face, outside) in self.touching.iter().filter(|(_, outside)| outside.is_liquid()) {
            let (x, y) = face.outside();
            if wetness == Wetness::Wading {
                let Some(pool) = self.pools.at(x, y).filter(|pool| !pool.is_carried()) else { continue };
                slopes += pool.slope;
            }
            let density = site.materials.get(outside).density;
            (wet_faces, densities) = (wet_faces + 1.0, densities + density);
            if !self.is_rider(site, (x, y)) {
                let (normal, lever) = (face.outward(), (face.middle() - site.pose.position).cross(face.outward()));
                self.load.drag += Vec2::new(normal.x.abs(), normal.y.abs()) * (DRAG * density);
                self.load.spin_drag += DRAG * density * lever * lever;
            }
        }
        if wet_faces > 0.0 {
            let ((push, moment), weight) = (self.pressure(site, wetness), site.gravity * densities / wet_faces);
            // Lift acts square to the surface, so a flood carries things along.
            self.load.force += Vec2::new(-push * slopes / wet_faces, push) * weight;
            self.load.torque += moment * weight;
            let slowness = SETTLING_SPEED / (SETTLING_SPEED + site.velocity.y.abs());
            let settling = 1.0 + (SETTLING_DRAG - 1.0) * slowness * slowness;
            self.load.drag.y *= settling;
            self.load.spin_drag *= settling;
        }
    }

    /// The downward push and the moment of the depths of the top and bottom faces. They add up to the liquid displaced,
    /// in a hollow hull too.
    fn pressure(&self, site: &Site, wetness: Wetness) -> (f32, f32) {
        let (mut total, mut moment) = (0.0, 0.0);
        // The pool beside the run of dry faces that is being passed, for the top and for the bottom.
        let mut beside: [(i32, i32, Option<Pool>); 2] = [(i32::MIN, 0, None); 2];
        for &face in site.stamp().faces.iter().filter(|face| face.side == TOP || face.side == BOTTOM) {
            let depth = if wetness == Wetness::Submerged {
                face.middle().y - site.stamp().rect.top as f32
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
    fn pool_beside(&self, site: &Site, face: Face) -> Option<Pool> {
        let (_, outside_row) = face.outside();
        [-1, 1].into_iter().find_map(|step| {
            let mut x = face.x;
            while site.stamp().covers(x, face.y) && !site.stamp().covers(x, outside_row) {
                if let Some(pool) = self.pools.at(x, outside_row) {
                    // On top, liquid in the same row may be a puddle on the deck.
                    return (face.side == BOTTOM).then_some(*pool);
                }
                x += step;
            }
            // The row has ended at a wall. If that is one pixel thick, the next cell is already on its far side.
            if site.stamp().covers(x, outside_row) {
                return None;
            }
            let over_silt = || {
                // Never through the body, or a cavity's ceiling would feel the pool on its lid.
                let beside = (face.y - SILT_DEPTH..=face.y).rev().take_while(|&y| !site.stamp().covers(x, y));
                beside.filter(|_| face.side == BOTTOM).find_map(|y| self.pools.at(x, y))
            };
            self.pools.at(x, face.y).or(self.pools.at(x, outside_row)).or_else(over_silt).copied()
        })
    }

    fn find_bearing_faces(&mut self, site: &Site) {
        for &(face, outside) in self.touching.iter().filter(|(face, _)| face.side != TOP) {
            let (x, y) = face.outside();
            if self.is_rider(site, (x, y)) {
                continue;
            }
            if has_weight(site.grid.material(face.x, face.y)) {
                self.bearing.push((face, TRAPPED_FORCE));
            } else if !outside.is_liquid() && site.is_firm(x, y) {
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
