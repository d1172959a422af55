//! The moves that take each stamp to where its body now is. A stamp moves a pixel at a time: in larger hops a thin wall
//! would jump over what it holds.

use super::catching::Catcher;
use super::imprints::{Imprint, Imprints};
use super::riders::{Cargo, top_of_column};
use super::site::StampSite;
use super::zone::has_loose_matter;
use crate::base::math::{Pose, Rot, Vec2};
use crate::shape::Shape;
use crate::{BodyId, Material, Motion};

/// Pixels that a body may stray from its stamp. Most awake bodies only tremble, and sampling them costs more than solving.
pub(super) const STAMP_SLACK: f32 = 0.2;
/// Pixels. A body that has moved less keeps its stamp as it is, or one that rests among others' riders would flicker.
const TREMBLE: f32 = 0.1;
/// Powder that has landed on such a body is noticed within this many steps.
const STEPS_BETWEEN_RIDER_LOOKS: u64 = 6;
/// A stamp that has farther than this to go in one step jumps there. No body's centre is so fast.
const MAX_HOPS: f32 = 128.0;
/// Cells round a stamp's path into which other bodies may push loose matter within the step.
const PATH_MARGIN: i32 = 4;
/// A body that is this much faster or slower than a load, in pixels per second, is not riding on it.
const PASSENGER_SLIP: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gait {
    /// There is nothing in the way.
    Jump,
    Glide,
    /// By whole cells, so that its riders can move exactly as it does.
    Carry,
}

/// One move of a stamp, when this share of the step has passed.
pub(super) struct Hop {
    share: f32,
    pub id: BodyId,
    /// The body on whose load it rides. The pose's position then counts from that body's stamp.
    pub carrier: Option<BodyId>,
    pub pose: Pose,
    pub gait: Gait,
}

#[derive(Default)]
pub(super) struct Itinerary {
    pub hops: Vec<Hop>,
    /// The moved bodies that have riders, in order.
    pub carriers: Vec<BodyId>,
    /// Each passenger with its carrier, in order. No carrier here is a passenger itself.
    passengers: Vec<(BodyId, BodyId)>,
    /// The bodies that have done more than tremble, each with the pose of its stamp and its own.
    strays: Vec<(BodyId, Pose, Pose)>,
}

impl Itinerary {
    /// Lists the hops of the bodies that have moved, in the order of time. Otherwise a box would run over the stamp of
    /// the stone in it.
    pub fn plan(&mut self, site: &StampSite, imprints: &Imprints, cargoes: &[(BodyId, Cargo)], catcher: &Catcher) {
        self.carriers.clear();
        self.passengers.clear();
        self.strays.clear();
        for &id in site.physics.moved() {
            let Imprint { pose: Some(from), ref stamp, followed_to, .. } = imprints[id] else { continue };
            let to = site.physics.pose_in_grid(id);
            let strays = followed_to.is_none_or(|last| travel(&site.bodies[id].shape, last, to) >= TREMBLE);
            if strays {
                self.strays.push((id, from, to));
            }
            let may_be_loaded = strays
                || (site.conditions.steps + id.index() as u64).is_multiple_of(STEPS_BETWEEN_RIDER_LOOKS)
                || cargoes.binary_search_by_key(&id, |cargo| cargo.0).is_ok();
            if may_be_loaded && stamp.feet(site.grid).next().is_some() {
                self.carriers.push(id);
            }
        }
        if !self.strays.is_empty() {
            self.find_passengers(site, imprints);
        }
        for &(id, mut from, mut to) in &self.strays {
            let (shape, carrier) = (&site.bodies[id].shape, self.carrier_of(id));
            let path =
                shape.bounds(to).union(imprints[id].stamp.rect).grown(PATH_MARGIN).intersection(site.grid.bounds());
            if let Some((carrier, stamped)) = carrier.and_then(|carrier| Some((carrier, imprints[carrier].pose?))) {
                from.position -= stamped.position;
                to.position -= site.physics.pose(carrier).position;
            }
            let distance = travel(shape, from, to);
            if distance < STAMP_SLACK {
                continue;
            }
            let is_clear = || !catcher.has_grains_in(path) && !has_loose_matter(site.grid, path);
            let gait = match self.carriers.binary_search(&id) {
                _ if distance >= MAX_HOPS => Gait::Jump,
                Ok(_) => Gait::Carry,
                Err(_) if distance >= 1.0 && is_clear() => Gait::Jump,
                Err(_) => Gait::Glide,
            };
            let count = if gait == Gait::Jump { 1 } else { distance as i32 + 1 };
            let shares = (1..=count).map(|hop| hop as f32 / count as f32);
            self.hops.extend(shares.map(|share| Hop { share, id, carrier, pose: between(from, to, share), gait }));
        }
        self.hops.sort_unstable_by_key(|hop| (hop.share.to_bits(), hop.id));
    }

    pub fn passengers_of(&self, carrier: BodyId) -> impl Iterator<Item = BodyId> {
        self.passengers.iter().filter(move |pair| pair.1 == carrier).map(|pair| pair.0)
    }

    fn carrier_of(&self, id: BodyId) -> Option<BodyId> {
        self.passengers.binary_search_by_key(&id, |pair| pair.0).ok().map(|index| self.passengers[index].1)
    }

    /// A body that lies on or in a load hops with it. Hopping by itself, it would dig itself in.
    fn find_passengers(&mut self, site: &StampSite, imprints: &Imprints) {
        for &carrier in &self.carriers {
            let (imprint, first) = (&imprints[carrier], self.passengers.len());
            let stray = imprint.pose.map_or(0.0, |pose| (pose.position - site.physics.pose(carrier).position).length());
            if stray < STAMP_SLACK {
                continue;
            }
            for (x, foot) in imprint.stamp.feet(site.grid) {
                for y in top_of_column(site.grid, (x, foot))..foot {
                    for (x, y) in [(x, y - 1), (x - 1, y), (x + 1, y)] {
                        let covers = |&(id, _): &(BodyId, BodyId)| imprints[id].stamp.covers(x, y);
                        if site.grid.material(x, y) == Material::STAMP
                            && !imprint.stamp.covers(x, y)
                            && !self.passengers[first..].iter().any(covers)
                        {
                            self.passengers.extend(imprints.body_at((x, y)).map(|id| (id, carrier)));
                        }
                    }
                }
            }
        }
        let physics = &site.physics;
        self.passengers.retain(|&(id, carrier)| {
            let keeps_pace = (physics.velocity(id) - physics.velocity(carrier)).length() < PASSENGER_SLIP;
            // The heavier of two that lie on each other's riders leads.
            let is_lighter = physics.motion(carrier) != Motion::Dynamic
                || self.carriers.binary_search(&id).is_err()
                || site.bodies[id].shape.mass < site.bodies[carrier].shape.mass;
            physics.motion(id) == Motion::Dynamic && !physics.is_asleep(id) && keeps_pace && is_lighter
        });
        self.passengers.sort_unstable();
        self.passengers.dedup_by_key(|pair| pair.0);
        for index in 0..self.passengers.len() {
            while let Some(leader) = self.carrier_of(self.passengers[index].1) {
                self.passengers[index].1 = leader;
            }
        }
    }
}

/// A bound on how far any pixel goes from one pose to another.
pub(super) fn travel(shape: &Shape, from: Pose, to: Pose) -> f32 {
    let turn = Vec2::new(to.rotation.cos - from.rotation.cos, to.rotation.sin - from.rotation.sin);
    (to.position - from.position).length() + turn.length() * shape.reach()
}

pub(super) fn between(from: Pose, to: Pose, share: f32) -> Pose {
    if share == 1.0 {
        return to;
    }
    let mix = |a: Vec2, b: Vec2| a + (b - a) * share;
    let axis = |pose: Pose| Vec2::new(pose.rotation.cos, pose.rotation.sin);
    let turned = mix(axis(from), axis(to)).normalized();
    Pose { position: mix(from.position, to.position), rotation: Rot { cos: turned.x, sin: turned.y } }
}

/// The nearest place at which the pixels of an unturned body lie on the grid's cells. It is a little off, so that a
/// quarter turn does not put their edges on the cells' middles, and coarse, so that adding whole cells rounds nothing.
pub(super) fn on_lattice(shape: &Shape, position: Vec2) -> Vec2 {
    let snap = |value: f32, centre: f32| {
        let phase = libm::floorf(centre * 64.0) / 64.0 + 1.0 / 16.0;
        libm::floorf(value - phase + 0.5) + phase
    };
    Vec2::new(snap(position.x, shape.centre.x), snap(position.y, shape.centre.y))
}
