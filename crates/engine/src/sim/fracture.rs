//! Damage from impacts: a crater where the blow lands, and cracks right through a body that takes enough of it.

use super::flying::crumbled;
use super::{Event, Grain, Matter};
use crate::base::cell::Cell;
use crate::base::math::{Rect, Vec2};
use crate::base::random::Random;
use crate::physics::Impact;
use crate::shape::Shape;
use crate::{Area, BodyId, Material, Motion};
use std::f32::consts::PI;

/// Crushing a pixel takes this × its density × its strength of twice the blow's energy. In pixels per second.
const TOUGHNESS: f32 = 1500.0;
/// A blow that would crush fewer pixels leaves no mark, or every bounce would.
const MIN_CRATER_PIXELS: f32 = 6.0;
const MAX_CRATER_RADIUS: f32 = 48.0;
/// A body of this many pixels has its material's strength. Larger ones have more flaws, and smaller ones fewer.
const PIXELS_AT_FULL_STRENGTH: f32 = 256.0;
const MIN_SHARD_PIXELS: u32 = 24;
const MAX_SHARDS: u32 = 12;
/// The share of the blow's speed at which shards fly apart.
const SCATTER: f32 = 0.12;
/// A body slower than this, in pixels per second, stands on something. Struck from above it cannot get away, so this
/// share of the striker's mass bears on it, however light it is itself.
const RESTING_SPEED: f32 = 15.0;
const CRUSHING_SHARE: f32 = 0.3;

/// One of the two things in an impact.
#[derive(Clone, Copy)]
struct Party {
    /// `None` for the ground.
    body: Option<BodyId>,
    /// At the point of impact.
    material: Material,
    strength: f32,
    inverse_mass: f32,
    /// The direction from the point of impact into it.
    inward: Vec2,
    velocity_before: Vec2,
}

impl Matter {
    pub fn break_on_impacts(&mut self) {
        for index in 0..self.physics.impacts().len() {
            let impact = self.physics.impacts()[index];
            if self.bodies.contains(impact.body) && impact.other.is_none_or(|other| self.bodies.contains(other)) {
                self.suffer(impact);
                self.settle_cuts();
            }
        }
    }

    fn suffer(&mut self, impact: Impact) {
        let Impact { body, other, point, normal, speed, impulse, velocities_before } = impact;
        let first = self.party(Some(body), point, -normal, velocities_before[0]);
        let second = self.party(other, point, normal, velocities_before[1]);
        let materials = [first.material, second.material];
        self.events.push(Event::Contact { body, other, point, normal, speed, impulse, materials });
        if first.inverse_mass + second.inverse_mass == 0.0 {
            return;
        }
        // A glancing or off-centre blow moves less than the whole mass, which its impulse shows.
        let free_mass = (1.0 / (first.inverse_mass + second.inverse_mass)).min(2.0 * impulse / speed);
        for (victim, striker) in [(second, first), (first, second)] {
            let is_pinned = victim.velocity_before.length() < RESTING_SPEED && victim.inward.y > 0.5;
            let is_crushed = is_pinned && striker.inverse_mass > 0.0 && victim.inverse_mass > 0.0;
            let mass = if is_crushed { free_mass.max(CRUSHING_SHARE / striker.inverse_mass) } else { free_mass };
            // What is softer gives way first, and cushions the blow.
            let cushion =
                if striker.strength < victim.strength { (striker.strength / victim.strength).sqrt() } else { 1.0 };
            if victim.strength.is_finite() {
                let unspent = self.damage(victim, point, mass, speed * cushion);
                self.carry_on(striker, unspent);
            }
        }
    }

    fn party(&self, body: Option<BodyId>, point: Vec2, inward: Vec2, velocity_before: Vec2) -> Party {
        let inside = point + inward * 0.5;
        let (material, inverse_mass) = match body {
            Some(id) => {
                let (body, is_dynamic) = (&self.bodies[id], self.physics.motion(id) == Motion::Dynamic);
                let place = body.shape.pixel_under(self.physics.pose(id), inside);
                let material =
                    nearest_solid(place, |x, y| body.shape.bitmap.get(x, y).material).unwrap_or(body.material);
                (material, if is_dynamic { 1.0 / body.shape.mass } else { 0.0 })
            }
            None => (nearest_solid(inside.cell(), |x, y| self.grid.material(x, y)).unwrap_or(Material::AIR), 0.0),
        };
        let strength = if material == Material::AIR { f32::INFINITY } else { self.materials.get(material).strength };
        Party { body, material, strength, inverse_mass, inward, velocity_before }
    }

    /// Returns the share of the blow's energy that is left because the victim gave way.
    fn damage(&mut self, victim: Party, point: Vec2, mass: f32, speed: f32) -> f32 {
        let density = self.materials.get(victim.material).density;
        let crushable =
            mass * (speed * speed - victim.strength * victim.strength) / (TOUGHNESS * density * victim.strength);
        let Some(id) = victim.body else {
            return self.dig_crater(victim, point, crushable, speed);
        };
        let pixels = self.bodies[id].shape.bitmap.pixel_count() as f32;
        let strength =
            victim.strength * soundness(&self.bodies[id].shape, self.materials.get(victim.material).splinters);
        let overload = speed * (mass * victim.inverse_mass).sqrt() / strength;
        if overload < 1.0 {
            let unspent = self.dig_crater(victim, point, crushable.min(pixels / 4.0), speed);
            return if crushable < pixels / 4.0 { unspent.min(1.0 - mass * victim.inverse_mass) } else { 0.0 };
        }
        self.dig_crater(victim, point, crushable.min(pixels / 12.0), speed);
        self.shatter(id, point, overload, speed * SCATTER);
        // A shot that hits the floor has stopped, however it shatters.
        if mass * victim.inverse_mass > 1.0 { 1.0 - 4.0 / (overload * overload) } else { 0.0 }
    }

    /// Crushes about so many pixels around a point. Returns the share of them that were not there to crush.
    fn dig_crater(&mut self, victim: Party, point: Vec2, pixels: f32, speed: f32) -> f32 {
        if pixels < MIN_CRATER_PIXELS {
            return 0.0;
        }
        let radius = (2.0 * pixels / PI).sqrt().min(MAX_CRATER_RADIUS);
        let area = Area::disc(point.x, point.y, radius);
        let toughness =
            |material: Material| self.materials.get(material).density * self.materials.get(material).strength;
        let mut random = self.random_at(point.cell());
        let (mut crushed, mut withstood) = (0.0, 0.0);
        let mut crush = |position: Vec2, cell: Cell| {
            // The crater is sized for what was struck, and reaches less far into anything tougher.
            let is_reached =
                (position - point).length() <= 1.0 + radius * toughness(victim.material) / toughness(cell.material);
            let gives = cell.material.is_solid() && is_reached && self.materials.get(cell.material).strength < speed;
            if gives {
                let spray =
                    ((position - point).normalized() * 0.7 - victim.inward) * (speed * random.between(0.05, 0.3));
                let cell = crumbled(cell, position, &self.materials, &mut self.ledger);
                self.flying.push(Grain { position, velocity: spray, cell });
                crushed += 1.0;
            } else {
                withstood += 1.0;
            }
            gives
        };
        match victim.body {
            Some(id) => self.cuts.carve_body(&mut self.bodies[id], self.physics.pose(id), &area, crush),
            None => self.cuts.carve_grid(&mut self.grid, &area, |x, y, cell| {
                if crush(Vec2::centre_of(x, y), cell) { Cell::AIR } else { cell }
            }),
        }
        let half_disc = pixels.min(PI * MAX_CRATER_RADIUS * MAX_CRATER_RADIUS / 2.0);
        if crushed > 0.0 { (1.0 - (crushed + withstood) / half_disc).max(0.0) } else { 0.0 }
    }

    /// The solver stopped the striker as if its victim had held. If that was breached, it goes on with what is left.
    fn carry_on(&mut self, striker: Party, unspent: f32) {
        let is_free = |id: &BodyId| self.bodies.contains(*id) && self.physics.motion(*id) == Motion::Dynamic;
        if let Some(id) = striker.body.filter(is_free).filter(|_| unspent > 0.2) {
            let change = (striker.velocity_before - self.physics.velocity(id)) * unspent.sqrt();
            self.physics.nudge(id, change, 0.0);
        }
    }

    /// Cracks a body into shards, more of them the further `overload` is above 1, and smaller near the blow.
    pub(super) fn shatter(&mut self, id: BodyId, blow: Vec2, overload: f32, scatter: f32) {
        let body = &self.bodies[id];
        let count =
            ((1.0 + 2.0 * overload) as u32).min(MAX_SHARDS).min(body.shape.bitmap.pixel_count() / MIN_SHARD_PIXELS);
        let blow_in_bitmap = self.physics.pose(id).to_local(blow) + body.shape.centre;
        let splinters = self.materials.get(body.material).splinters;
        let cracks = Cracks::new(&body.shape, blow_in_bitmap, count.max(2), splinters, self.random_at(blow.cell()));
        let (bitmap, materials) = (body.shape.bitmap.clone(), self.materials.clone());
        let holds = |x: i32, y: i32| materials.get(bitmap.get(x, y).material).strength.is_infinite();
        self.split_body(id, |x, y| if holds(x, y) { u8::MAX } else { cracks.shard_at(x, y) }, scatter);
    }
}

/// The share of its material's strength that a body has. A large one has more flaws, and a long or hollow one snaps
/// unless it is of something that bends.
fn soundness(shape: &Shape, bends: bool) -> f32 {
    let pixels = shape.bitmap.pixel_count() as f32;
    let compactness = if bends { 1.0 } else { (pixels.sqrt() / shape.reach()).clamp(0.65, 1.0) };
    (PIXELS_AT_FULL_STRENGTH / pixels).sqrt().sqrt().clamp(0.45, 1.5) * compactness
}

fn nearest_solid((x, y): (i32, i32), material_at: impl Fn(i32, i32) -> Material) -> Option<Material> {
    let around = (0..=3).flat_map(|reach| Rect::new(x, y, 1, 1).grown(reach).cells());
    around.map(|(x, y)| material_at(x, y)).find(|material| material.is_solid())
}

/// A Voronoi pattern: each pixel goes with the nearest seed.
struct Cracks {
    seeds: Vec<Vec2>,
    /// How much distance counts along each axis. Along the grain of wood it counts for little, so shards are long.
    weights: Vec2,
    /// For wood, the axis along which fibres end raggedly.
    grain: Vec2,
}

impl Cracks {
    fn new(shape: &Shape, blow: Vec2, count: u32, splinters: bool, mut random: Random) -> Self {
        let pixels: Vec<Vec2> = shape.bitmap.pixels().map(|(x, y, _)| Vec2::centre_of(x, y)).collect();
        let mut any = || pixels.get(random.below(pixels.len() as u32) as usize).copied().unwrap_or(blow);
        let mut seeds: Vec<Vec2> = Vec::new();
        for _ in 0..count {
            // The best of a few tries: clear of the other seeds, but less so near the blow.
            let room = |seed: &Vec2| {
                let clearance = seeds.iter().map(|&other| (other - *seed).length()).fold(shape.reach(), f32::min);
                clearance / ((*seed - blow).length() + shape.reach())
            };
            seeds.extend([any(), any(), any(), any()].into_iter().max_by(|a, b| room(a).total_cmp(&room(b))));
        }
        let is_lying = shape.bitmap.width() >= shape.bitmap.height();
        let grain = if !splinters {
            Vec2::ZERO
        } else if is_lying {
            Vec2::new(1.0, 0.0)
        } else {
            Vec2::new(0.0, 1.0)
        };
        Self { seeds, weights: Vec2::new(1.0, 1.0) - grain * 0.9, grain }
    }

    fn shard_at(&self, x: i32, y: i32) -> u8 {
        let fibre = if self.grain.x > 0.0 { y / 2 } else { x / 2 };
        let place = Vec2::centre_of(x, y) + self.grain * (fibre * fibre * 3 % 5 - 2) as f32;
        let distance = |seed: &Vec2| {
            let apart = *seed - place;
            self.weights.x * apart.x * apart.x + self.weights.y * apart.y * apart.y
        };
        self.seeds
            .iter()
            .map(distance)
            .enumerate()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(0, |(shard, _)| shard as u8)
    }
}
