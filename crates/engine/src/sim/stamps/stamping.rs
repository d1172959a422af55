//! Keeps each body's mark in the grid where the body is, so that loose matter piles on it and cannot pass through.

use super::displacement::Displacement;
use super::push::Push;
use super::riders::Riders;
use super::room::RoomSearch;
use super::site::StampSite;
use super::stamp::{Imprint, Stamp};
use super::stowing::Stowaways;
use super::wading::{Wading, holds_back_powder, is_open_to_liquid, open_to_liquid};
use super::zone::{MARGIN, Zone, has_loose_matter};
use crate::base::bits::columns_of;
use crate::base::cell::{Cell, FIRST_SOLID};
use crate::base::chunk_map::ChunkIndex;
use crate::base::math::{Pose, Rect, Rot, Vec2};
use crate::base::scratch::Scratch;
use crate::grid::Spray;
use crate::sim::bodies::PerBody;
use crate::sim::particles::Grain;
use crate::sim::terrain::row_bits;
use crate::{BodyId, Material, Motion};
use std::mem::{replace, swap, take};

/// A stamp that has farther than this to go in one step jumps there. It allows for 3,800 px/s.
const MAX_HOPS: f32 = 64.0;
/// Pixels that a body may stray from its stamp. Most awake bodies only tremble, and sampling them costs more than solving.
const STAMP_SLACK: f32 = 0.2;
/// A chunk that stays in the zone too long only costs some stamping, so leaving is checked seldom.
const STEPS_BETWEEN_LEAVING: u64 = 32;

/// One move of a stamp, when this share of the step has passed.
struct Hop {
    share: f32,
    id: BodyId,
    pose: Pose,
}

#[derive(Clone)]
pub(crate) struct Stamps {
    pub imprints: PerBody<Imprint>,
    pub zone: Zone,
    pub stowaways: Stowaways,
    scratch: Scratch<StampScratch>,
}

#[derive(Default)]
struct StampScratch {
    hops: Vec<Hop>,
    /// For a pass over many bodies, each of which may need `neighbours`.
    each: Vec<BodyId>,
    neighbours: Vec<BodyId>,
    stamp: Stamp,
    in_the_way: Vec<(i32, i32)>,
    riders: Riders,
    wading: Wading,
    displacement: Displacement,
    room: RoomSearch,
}

impl Stamps {
    pub fn new(world: Rect) -> Self {
        let (imprints, stowaways, scratch) = Default::default();
        Self { imprints, zone: Zone::new(world), stowaways, scratch }
    }

    /// Moves the stamps of the bodies that the physics has just moved.
    pub fn follow_bodies(&mut self, site: &mut StampSite) {
        if self.zone.is_empty() {
            return;
        }
        let mut hops = take(&mut self.scratch.hops);
        for index in 0..site.physics.moved().len() {
            let id = site.physics.moved()[index];
            if site.bodies.contains(id) {
                self.plan_hops(site, id, &mut hops);
            }
        }
        // In the order of time, or a box would run over the stamp of the stone that it carries.
        hops.sort_unstable_by_key(|hop| (hop.share.to_bits(), hop.id));
        for Hop { id, pose, .. } in hops.drain(..) {
            let came_from = self.imprints[id].pose;
            self.shift(site, id, Some(pose), came_from);
            if let Some(came_from) = came_from.filter(|_| site.is_vessel(id)) {
                self.stowaways.catch_grains(site.flying, &site.bodies[id], &self.imprints[id].stamp, came_from);
            }
        }
        self.scratch.hops = hops;
        self.stowaways.put_back(site, &self.imprints, &mut self.scratch.room);
    }

    /// A stamp moves a pixel at a time: in larger hops a thin wall would jump over what it holds.
    fn plan_hops(&mut self, site: &mut StampSite, id: BodyId, hops: &mut Vec<Hop>) {
        let (shape, to) = (&site.bodies[id].shape, site.physics.pose(id));
        let Some(from) = self.imprints[id].pose else { return self.place(site, id) };
        let turn = Vec2::new(to.rotation.cos - from.rotation.cos, to.rotation.sin - from.rotation.sin);
        let travel = (to.position - from.position).length() + turn.length() * shape.reach();
        if travel < STAMP_SLACK {
            return;
        }
        let swept = shape.bounds(to).union(self.imprints[id].stamp.rect);
        if !self.zone.is_near(swept) {
            return self.lift(site, id);
        }
        let must_hop = travel > 1.0 && travel < MAX_HOPS && (site.is_vessel(id) || has_loose_matter(site.grid, swept));
        let count = if must_hop { travel as i32 + 1 } else { 1 };
        let shares = (1..count).map(|hop| hop as f32 / count as f32);
        hops.extend(shares.map(|share| Hop { share, id, pose: between(from, to, share) }));
        hops.push(Hop { share: 1.0, id, pose: to });
    }

    /// Stamps a body that is new, has changed shape or was put somewhere else.
    pub fn place(&mut self, site: &mut StampSite, id: BodyId) {
        let pose = site.physics.pose(id);
        let is_needed = self.zone.is_near(site.bodies[id].shape.bounds(pose));
        self.shift(site, id, is_needed.then_some(pose), None);
    }

    pub fn lift(&mut self, site: &mut StampSite, id: BodyId) {
        self.shift(site, id, None, None);
    }

    /// Mends the stamps that an edit of the grid has cut into.
    pub fn mend(&mut self, site: &mut StampSite, edited: Rect) {
        if self.zone.is_near(edited) {
            self.for_bodies_in(site, edited, |stamps, site, id| stamps.cover(site, id, &Stamp::default(), None));
        }
    }

    /// Stamps the bodies around cells that are about to get loose matter.
    pub fn expect_loose_matter(&mut self, site: &mut StampSite, cells: Rect) {
        self.zone.has_loose.chunks().over(cells).for_each(|chunk| self.enter_zone(site, chunk));
    }

    /// Comes just before the grid's step, when the awake chunks are all those that the last step or an edit changed.
    pub fn follow_loose_matter(&mut self, site: &mut StampSite) {
        // A narrow body opens as liquid comes near, and closes again when it has gone.
        for &id in site.bodies.narrow() {
            let mut near = site.grid.chunks().over(self.imprints[id].stamp.rect.grown(MARGIN));
            if near.any(|chunk| site.grid.awake_chunks().binary_search(&chunk).is_ok()) {
                self.cover(site, id, &Stamp::default(), None);
            }
        }
        let may_leave = site.conditions.steps.is_multiple_of(STEPS_BETWEEN_LEAVING);
        let first_new = self.zone.active.len();
        self.zone.active.extend_from_slice(site.grid.awake_chunks());
        for index in first_new..self.zone.active.len() {
            let chunk = self.zone.active[index];
            if may_leave || !self.zone.has_loose[chunk] {
                if has_loose_matter(site.grid, self.zone.cells_of(chunk)) {
                    self.enter_zone(site, chunk);
                } else {
                    self.zone.has_loose[chunk] = false;
                }
            }
        }
    }

    fn enter_zone(&mut self, site: &mut StampSite, chunk: ChunkIndex) {
        if replace(&mut self.zone.has_loose[chunk], true) {
            return;
        }
        self.zone.is_used = true;
        self.for_bodies_in(site, self.zone.cells_of(chunk).grown(MARGIN), |stamps, site, id| {
            if stamps.imprints[id].pose.is_none() {
                stamps.place(site, id);
            }
        });
    }

    /// Puts a drop in flight, except inside a moving vessel, whose wall could pass over it between two steps.
    pub fn launch(&mut self, site: &mut StampSite, Spray { cell, from, at: (x, y), velocity }: Spray) {
        let surrounds = |id: BodyId| {
            let is_moving = site.physics.motion(id) != Motion::Fixed && !site.physics.is_asleep(id);
            is_moving && self.imprints[id].stamp.rect.contains(x, y)
        };
        let vessel = site.physics.unordered_bodies_in(Rect::new(x, y, 1, 1)).filter(|&id| surrounds(id)).min();
        let Some((vessel, pose)) = vessel.and_then(|id| Some((id, self.imprints[id].pose?))) else {
            return site.flying.push(Grain { position: Vec2::centre_of(x, y), velocity, cell });
        };
        // The pool may have flowed into either place since.
        let mut places = [(x, y), from].into_iter().filter_map(|place| site.surface_above(place));
        match places.find(|&(x, y)| site.grid.material(x, y).is_airy()) {
            Some(room) => site.put(room, cell),
            None => self.stowaways.stow(&site.bodies[vessel], pose, (x, y), cell),
        }
    }

    pub fn room(&mut self) -> &mut RoomSearch {
        &mut self.scratch.room
    }

    fn for_bodies_in(&mut self, site: &mut StampSite, cells: Rect, visit: impl Fn(&mut Self, &mut StampSite, BodyId)) {
        let mut each = take(&mut self.scratch.each);
        site.physics.bodies_in(cells, &mut each);
        each.iter().for_each(|&id| visit(self, site, id));
        self.scratch.each = each;
    }

    /// `came_from` is the old stamp's pose, if the body has moved from there and is still the same shape.
    fn shift(&mut self, site: &mut StampSite, id: BodyId, pose: Option<Pose>, came_from: Option<Pose>) {
        if self.imprints[id].pose.is_none() && pose.is_none() {
            return;
        }
        let (body, imprint) = (&site.bodies[id], &mut self.imprints[id]);
        imprint.pose = pose;
        let mut other = take(&mut self.scratch.stamp);
        match pose {
            Some(pose) => other.sample(&body.shape, pose, site.grid.bounds()),
            None => other.clear(),
        }
        if !other.covers_the_same(&imprint.stamp) {
            other.find_faces();
            imprint.is_unsurveyed = true;
            swap(&mut other, &mut imprint.stamp);
            self.scratch.wading.make_way(site, id, &self.imprints, &other, came_from.is_some());
            self.vacate(site, id, &other);
            if let Some((from, to)) = came_from.zip(pose) {
                let stamps = [&other, &self.imprints[id].stamp];
                self.scratch.riders.carry(site.grid, body, stamps, [from, to], &mut self.stowaways);
            }
            self.cover(site, id, &other, came_from);
        }
        self.scratch.stamp = other;
    }

    /// Touching bodies overlap a little, and a cell stays marked while any of them covers it.
    fn vacate(&mut self, site: &mut StampSite, id: BodyId, old: &Stamp) {
        let neighbours = &mut self.scratch.neighbours;
        neighbours.clear();
        neighbours.extend(site.physics.unordered_bodies_in(old.rect.grown(2)).filter(|&other| other != id));
        old.for_each_cell_not_in(&self.imprints[id].stamp, |x, y| {
            if site.grid.material(x, y) == Material::STAMP
                && !neighbours.iter().any(|&other| self.imprints[other].stamp.covers(x, y))
            {
                site.grid.set(x, y, Cell::AIR);
            }
        });
    }

    fn cover(&mut self, site: &mut StampSite, id: BodyId, old: &Stamp, came_from: Option<Pose>) {
        let StampScratch { in_the_way, displacement, .. } = &mut *self.scratch;
        in_the_way.clear();
        let is_open = is_open_to_liquid(site, id, &self.imprints[id].stamp);
        for (left, y, covered) in self.imprints[id].stamp.words() {
            let unmarked = row_bits(site.grid, left, y, |material| material.byte() < FIRST_SOLID);
            for x in columns_of(left, covered & unmarked) {
                match site.grid.material(x, y) {
                    _ if is_open && !holds_back_powder(site.grid, &self.imprints[id].stamp, x, y) => {}
                    Material::AIR => site.grid.set(x, y, Cell::STAMP),
                    _ => in_the_way.push((x, y)),
                }
            }
        }
        if !in_the_way.is_empty() {
            let mut push = Push::begin(site, id, &self.imprints, old);
            displacement.clear(site, in_the_way, &mut push, came_from, &mut self.stowaways);
            push.finish(site);
        }
        if is_open {
            open_to_liquid(site, id, &self.imprints);
        }
    }
}

fn between(from: Pose, to: Pose, share: f32) -> Pose {
    let mix = |a: Vec2, b: Vec2| a + (b - a) * share;
    let axis = |pose: Pose| Vec2::new(pose.rotation.cos, pose.rotation.sin);
    let turned = mix(axis(from), axis(to)).normalized();
    Pose { position: mix(from.position, to.position), rotation: Rot { cos: turned.x, sin: turned.y } }
}
