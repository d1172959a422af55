//! Keeps each body's mark in the grid where the body is, so that loose matter piles on it and cannot pass through.

use super::hops::{Gait, Hop, Itinerary, STAMP_SLACK, between, on_lattice, travel};
use super::imprints::{Imprint, Imprints};
use super::marking::{Marker, Move};
use super::riders::{Cargo, Deck};
use super::rim::Rim;
use super::room::RoomSearch;
use super::seam::Seam;
use super::site::StampSite;
use super::stowing::{Plight, Stowaway, Stowaways};
use super::zone::{MARGIN, Zone, has_loose_matter};
use crate::BodyId;
use crate::base::chunk_map::ChunkIndex;
use crate::base::math::{Pose, Rect, STEP_SECONDS, Vec2};
use crate::base::scratch::Scratch;
use crate::sim::bodies::Placement;
use crate::sim::particles::Grain;
use std::mem::{replace, take};

/// A chunk that stays in the zone too long only costs some stamping, so leaving is checked seldom.
const STEPS_BETWEEN_LEAVING: u64 = 32;
/// Pixels that a loaded body strays before its stamp moves a whole cell. It is over a half, or trembling would do.
const CARRY_SLACK: f32 = 0.625;

#[derive(Clone)]
pub(crate) struct Stamps {
    pub imprints: Imprints,
    pub zone: Zone,
    pub stowaways: Stowaways,
    /// Of the moving bodies and belts that had riders in the last step, in order.
    pub cargoes: Vec<(BodyId, Cargo)>,
    marker: Scratch<Marker>,
    itinerary: Scratch<Itinerary>,
    seam: Scratch<Seam>,
    each: Scratch<Vec<BodyId>>,
    old_cargoes: Scratch<Vec<(BodyId, Cargo)>>,
}

impl Stamps {
    pub fn new(world: Rect) -> Self {
        let (imprints, stowaways, cargoes, marker, itinerary, seam, each, old_cargoes) = Default::default();
        Self { imprints, zone: Zone::new(world), stowaways, cargoes, marker, itinerary, seam, each, old_cargoes }
    }

    /// Moves the stamps of the bodies that the physics has just moved, and the loose matter that they carry or meet.
    pub fn follow_bodies(&mut self, site: &mut StampSite) {
        if self.zone.is_empty() {
            return;
        }
        self.enter_and_leave_zone(site);
        if !site.physics.moved().is_empty() {
            self.marker.catcher.watch(site.flying, site.grid.bounds());
        }
        let mut itinerary = take(&mut *self.itinerary);
        itinerary.plan(site, &self.imprints, &self.cargoes, &self.marker.catcher);
        self.marker.search.remember_full(site.grid.bounds());
        itinerary.hops.iter().for_each(|hop| self.hop(site, hop, &itinerary));
        itinerary.hops.clear();
        self.marker.load_velocity = Vec2::ZERO;
        self.marker.catcher.finish(site.flying, site.bodies, &mut self.stowaways);
        self.move_riders(site, &mut itinerary.carriers);
        *self.itinerary = itinerary;
        for &id in site.physics.moved().iter().filter(|&&id| site.bodies.contains(id)) {
            self.imprints[id].moving_until = site.conditions.steps + 1;
        }
        self.stowaways.put_back(site, &mut self.imprints, &mut self.marker.search, &mut self.seam);
    }

    /// A body that has come near loose matter is stamped where it came from, and hops from there.
    fn enter_and_leave_zone(&mut self, site: &mut StampSite) {
        for index in 0..site.physics.moved().len() {
            let id = site.physics.moved()[index];
            let Some(body) = site.bodies.get(id) else { continue };
            let (imprint, pose) = (&self.imprints[id], site.physics.pose_in_grid(id));
            let distance = imprint.pose.map(|from| travel(&body.shape, from, pose));
            if distance.is_some_and(|distance| distance < STAMP_SLACK) {
                continue;
            }
            match (imprint.pose, self.zone.is_near(body.shape.bounds(pose).union(imprint.stamp.rect))) {
                (None, true) => {
                    let way = site.physics.velocity(id) * STEP_SECONDS;
                    self.restamp(site, &[id], Move::To(Pose { position: pose.position - way, ..pose }));
                }
                (Some(_), false) => self.lift(site, id),
                _ => {}
            }
        }
    }

    fn hop(&mut self, site: &mut StampSite, &Hop { id, carrier, mut pose, gait, .. }: &Hop, itinerary: &Itinerary) {
        self.marker.load_velocity = carrier.map_or(Vec2::ZERO, |carrier| site.physics.velocity(carrier));
        if let Some(origin) = carrier.and_then(|carrier| self.imprints[carrier].pose) {
            pose.position += origin.position;
        }
        self.imprints[id].followed_to = Some(site.physics.pose_in_grid(id));
        match gait {
            Gait::Jump => self.restamp(site, &[id], Move::To(pose)),
            Gait::Glide => self.glide(site, id, pose),
            Gait::Carry => {
                let mut train = take(&mut *self.each);
                train.clear();
                train.extend([id].into_iter().chain(itinerary.passengers_of(id)));
                self.carry(site, &train, pose, carrier.is_none());
                *self.each = train;
            }
        }
    }

    fn glide(&mut self, site: &mut StampSite, id: BodyId, to: Pose) {
        let from = self.imprints[id].pose.unwrap_or(to);
        let count = travel(&site.bodies[id].shape, from, to) as i32 + 1;
        (1..=count).for_each(|hop| self.restamp(site, &[id], Move::To(between(from, to, hop as f32 / count as f32))));
    }

    /// Moves the first body of a train toward a pose by whole cells, and its passengers with it. Then it turns.
    fn carry(&mut self, site: &mut StampSite, train: &[BodyId], to: Pose, keeps_to_lattice: bool) {
        let (id, shape) = (train[0], &site.bodies[train[0]].shape);
        let Some(mut at) = self.imprints[id].pose else { return };
        if keeps_to_lattice && on_lattice(shape, at.position) != at.position {
            at.position = on_lattice(shape, at.position);
            self.glide(site, id, at);
        }
        for (dx, dy) in [(0, -1), (1, 0), (-1, 0), (0, 1)] {
            let way = Vec2::new(dx as f32, dy as f32);
            while (to.position - at.position).dot(way) > CARRY_SLACK {
                self.restamp(site, train, Move::By(dx, dy));
                at.position += way;
            }
        }
        let turned = Pose { rotation: to.rotation, ..at };
        if travel(shape, at, turned) >= STAMP_SLACK {
            self.glide(site, id, turned);
        }
    }

    /// Moves riders over the bodies that they stand on.
    fn move_riders(&mut self, site: &mut StampSite, carriers: &mut Vec<BodyId>) {
        carriers.extend(site.physics.belts());
        // One that has just stopped still has to shed its speed.
        carriers.extend(
            self.cargoes.iter().filter(|(id, cargo)| cargo.is_moving() && site.bodies.contains(*id)).map(|&(id, _)| id),
        );
        carriers.sort_unstable();
        carriers.dedup();
        std::mem::swap(&mut self.cargoes, &mut self.old_cargoes);
        self.cargoes.clear();
        for &id in carriers.iter() {
            let (Imprint { pose, stamp, moving_until, .. }, materials) =
                (&self.imprints[id], &site.conditions.materials);
            let Some((pose, (x, foot))) = pose.zip(stamp.feet(site.grid).next()) else { continue };
            let deck = Deck {
                stamp,
                placement: Placement::of(id, site.physics),
                axle: pose.position.y,
                surface_speed: site.physics.surface_speed(id),
                friction: site.bodies[id].friction_on(site.grid.material(x, foot - 1), materials),
                gravity: site.conditions.settings.gravity,
            };
            // Powder that is found on a body has that body's speed, unless it lay there while the body was at rest.
            let first_speed = if *moving_until < site.conditions.steps { 0.0 } else { deck.placement.velocity.x };
            let old = self.old_cargoes.binary_search_by_key(&id, |&(id, _)| id);
            let mut cargo = old.map_or_else(|_| Cargo::new(first_speed), |index| self.old_cargoes[index].1);
            cargo.advance(site.grid, &deck, &mut self.marker.columns);
            self.cargoes.push((id, cargo));
        }
    }

    /// Stamps a body that is new, has changed shape or was put somewhere else.
    pub fn place(&mut self, site: &mut StampSite, id: BodyId) {
        let pose = site.physics.pose_in_grid(id);
        let imprint = &mut self.imprints[id];
        (imprint.followed_to, imprint.moving_until) = (None, site.conditions.steps + 1);
        if self.zone.is_near(site.bodies[id].shape.bounds(pose)) {
            self.restamp(site, &[id], Move::To(pose));
            self.stowaways.sort();
        } else {
            self.lift(site, id);
        }
    }

    pub fn lift(&mut self, site: &mut StampSite, id: BodyId) {
        if self.imprints[id].pose.is_some() {
            self.restamp(site, &[id], Move::Lift);
        }
    }

    /// For a body whose centre of mass moves to `centre` in its old frame.
    pub fn recentre(&mut self, id: BodyId, centre: Vec2) {
        self.stowaways.recentre(id, centre);
        if let Some(pose) = &mut self.imprints[id].pose {
            pose.position = pose.to_world(centre);
        }
    }

    /// Mends the stamps that an edit of the grid has cut into.
    pub fn mend(&mut self, site: &mut StampSite, edited: Rect) {
        if self.zone.is_near(edited) {
            self.for_bodies_in(site, edited.grown(1), |stamps, site, id| {
                stamps.marker.mend(site, &stamps.imprints, &mut stamps.stowaways, id);
            });
            self.stowaways.sort();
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
                self.marker.mend(site, &self.imprints, &mut self.stowaways, id);
                self.stowaways.sort();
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

    /// Takes a grain that lies under a stamp aboard that body, which knows the way out. Returns whether there is one.
    pub fn stow(&mut self, site: &StampSite, grain: &Grain) -> bool {
        // Of two that overlap there, the larger may be the wall round the smaller.
        let host = self.imprints.least_at(grain.position.cell(), |id| site.bodies[id].shape.bitmap.cells().len());
        let Some((body, pose)) = host.and_then(|id| Some((&site.bodies[id], self.imprints[id].pose?))) else {
            return false;
        };
        let rim = Rim::meeting(&body.shape, [pose; 2], grain.position);
        let place = self.stowaways.0.partition_point(|other| other.body <= body.id);
        self.stowaways.0.insert(place, Stowaway::new(body, rim, grain.cell, Plight::Struck));
        true
    }

    pub fn room(&mut self) -> &mut RoomSearch {
        &mut self.marker.search
    }

    fn for_bodies_in(&mut self, site: &mut StampSite, cells: Rect, visit: impl Fn(&mut Self, &mut StampSite, BodyId)) {
        let mut each = take(&mut *self.each);
        site.physics.bodies_in(cells, &mut each);
        each.iter().for_each(|&id| visit(self, site, id));
        *self.each = each;
    }

    fn restamp(&mut self, site: &mut StampSite, bodies: &[BodyId], to: Move) {
        self.marker.restamp(site, &mut self.imprints, &mut self.stowaways, bodies, to);
    }
}
