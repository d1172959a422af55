//! Keeps each body's mark in the grid where the body is, so that loose matter piles on it and cannot pass through.

use super::Matter;
use super::bits::{columns_of, row_bits};
use super::stamp::Stamp;
use crate::base::cell::{Cell, FIRST_SOLID};
use crate::base::math::{Pose, Rect, Rot, Vec2};
use crate::{BodyId, Material};

/// A stamp that has farther than this to go in one step jumps there. It allows for 3,800 px/s.
const MAX_HOPS: f32 = 64.0;
/// Pixels that a body may stray from its stamp. Most awake bodies only tremble, and sampling them costs more than solving.
const STAMP_SLACK: f32 = 0.2;
/// Empty cells in the rectangle round an open vessel. Shards have fewer, and are too many to test every grain against.
const LEAST_HOLLOW: u32 = 200;

/// One move of a stamp, when this share of the step has passed.
pub(super) struct Hop {
    share: f32,
    id: BodyId,
    pose: Pose,
}

impl Matter {
    pub fn stamp_moved_bodies(&mut self) {
        if self.zone.is_empty() {
            return;
        }
        let mut hops = std::mem::take(&mut self.scratch.hops);
        self.for_bodies(
            |matter, moved| moved.extend_from_slice(matter.physics.moved()),
            |matter, id| matter.plan_hops(id, &mut hops),
        );
        // In the order of time, or a box would run over the stamp of the stone that it carries.
        hops.sort_unstable_by_key(|hop| (hop.share.to_bits(), hop.id));
        for Hop { id, pose, .. } in hops.drain(..) {
            let came_from = self.bodies[id].stamped_at;
            self.shift_stamp(id, Some(pose), came_from);
            if let Some(came_from) = came_from.filter(|_| self.is_vessel(id)) {
                self.catch_grains(id, came_from);
            }
        }
        self.scratch.hops = hops;
        self.put_back_stowaways();
    }

    /// A stamp moves a pixel at a time: in larger hops a thin wall would jump over what it holds.
    fn plan_hops(&mut self, id: BodyId, hops: &mut Vec<Hop>) {
        let (body, to) = (&self.bodies[id], self.physics.pose(id));
        let Some(from) = body.stamped_at else { return self.stamp_in_place(id) };
        let turn = Vec2::new(to.rotation.cos - from.rotation.cos, to.rotation.sin - from.rotation.sin);
        let travel = (to.position - from.position).length() + turn.length() * body.shape.reach();
        if travel < STAMP_SLACK {
            return;
        }
        let swept = body.shape.bounds(to).union(body.stamp.rect);
        if !self.zone.is_near(swept) {
            return self.lift_stamp(id);
        }
        let must_hop = travel > 1.0 && travel < MAX_HOPS && (self.is_vessel(id) || self.has_loose_matter(swept));
        let count = if must_hop { travel as i32 + 1 } else { 1 };
        let shares = (1..count).map(|hop| hop as f32 / count as f32);
        hops.extend(shares.map(|share| Hop { share, id, pose: between(from, to, share) }));
        hops.push(Hop { share: 1.0, id, pose: to });
    }

    pub(super) fn has_closed_hollow(&self, id: BodyId) -> bool {
        self.physics.hull(id).outlines.len() > 1
    }

    pub(super) fn is_vessel(&self, id: BodyId) -> bool {
        let bitmap = &self.bodies[id].shape.bitmap;
        let empty = bitmap.cells().len() as u32 - bitmap.pixel_count();
        self.has_closed_hollow(id) || empty > LEAST_HOLLOW.max(2 * bitmap.pixel_count())
    }

    /// Stamps a body that is new, has changed shape or was put somewhere else.
    pub fn stamp_in_place(&mut self, id: BodyId) {
        let pose = self.physics.pose(id);
        let is_needed = self.zone.is_near(self.bodies[id].shape.bounds(pose));
        self.shift_stamp(id, is_needed.then_some(pose), None);
    }

    pub fn lift_stamp(&mut self, id: BodyId) {
        self.shift_stamp(id, None, None);
    }

    /// Mends the stamps that an edit of the grid has cut into.
    pub(super) fn mend_stamps(&mut self, edited: Rect) {
        if self.zone.is_near(edited) {
            self.for_bodies(
                |matter, near| matter.physics.bodies_in(edited, near),
                |matter, id| matter.cover(id, &Stamp::default(), None),
            );
        }
    }

    /// `came_from` is the old stamp's pose, if the body has moved from there and is still the same shape.
    fn shift_stamp(&mut self, id: BodyId, pose: Option<Pose>, came_from: Option<Pose>) {
        let body = &mut self.bodies[id];
        if body.stamped_at.is_none() && pose.is_none() {
            return;
        }
        body.stamped_at = pose;
        let mut other = std::mem::take(&mut self.scratch.stamp);
        match pose {
            Some(pose) => other.sample(&body.shape, pose, self.grid.bounds()),
            None => other.clear(),
        }
        if !other.covers_the_same(&body.stamp) {
            other.find_faces();
            body.burden.is_stale = true;
            std::mem::swap(&mut other, &mut body.stamp);
            self.vacate(id, &other);
            if let Some((from, to)) = came_from.zip(pose) {
                self.carry_riders(id, &other, from, to);
            }
            self.cover(id, &other, came_from);
        }
        self.scratch.stamp = other;
    }

    /// Touching bodies overlap a little, and a cell stays marked while any of them covers it.
    fn vacate(&mut self, id: BodyId, old: &Stamp) {
        let near = &mut self.scratch.near;
        near.clear();
        near.extend(self.physics.unordered_bodies_in(old.rect.grown(2)).filter(|&other| other != id));
        old.for_each_cell_not_in(&self.bodies[id].stamp, |x, y| {
            if self.grid.material(x, y) == Material::STAMP
                && !near.iter().any(|&other| self.bodies[other].stamp.covers(x, y))
            {
                self.grid.set(x, y, Cell::AIR);
            }
        });
    }

    fn cover(&mut self, id: BodyId, old: &Stamp, came_from: Option<Pose>) {
        let in_the_way = &mut self.scratch.search.in_the_way;
        in_the_way.clear();
        for (left, y, covered) in self.bodies[id].stamp.words() {
            let unmarked = row_bits(&self.grid, left, y, |material| material.byte() < FIRST_SOLID);
            for x in columns_of(left, covered & unmarked) {
                match self.grid.material(x, y) {
                    Material::AIR => self.grid.set(x, y, Cell::STAMP),
                    _ => in_the_way.push((x, y)),
                }
            }
        }
        if !in_the_way.is_empty() {
            self.displace(id, old, came_from);
        }
    }
}

fn between(from: Pose, to: Pose, share: f32) -> Pose {
    let mix = |a: Vec2, b: Vec2| a + (b - a) * share;
    let axis = |pose: Pose| Vec2::new(pose.rotation.cos, pose.rotation.sin);
    let turned = mix(axis(from), axis(to)).normalized();
    Pose { position: mix(from.position, to.position), rotation: Rot { cos: turned.x, sin: turned.y } }
}
