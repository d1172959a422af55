//! Damage from impacts: a crater where the blow lands, and cracks right through a body that takes enough of it.

use super::cracks::shatter;
use super::cuts::Cuts;
use crate::base::cell::Cell;
use crate::base::math::{Rect, Vec2};
use crate::physics::Impact;
use crate::shape::Shape;
use crate::sim::event::Event;
use crate::sim::matter::Matter;
use crate::sim::particles::{Grain, crumbled};
use crate::{Area, BodyId, Material, Motion};
use std::f32::consts::PI;

/// Crushing a pixel takes this × its density × its strength of twice the blow's energy. In pixels per second.
const TOUGHNESS: f32 = 1500.0;
/// A blow that would crush fewer pixels leaves no mark, or every bounce would.
const MIN_CRATER_PIXELS: f32 = 6.0;
const MAX_CRATER_RADIUS: f32 = 48.0;
/// A body of this many pixels has its material's strength. Larger ones have more flaws, and smaller ones fewer.
const PIXELS_AT_FULL_STRENGTH: f32 = 256.0;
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

pub(super) fn break_on_impacts(matter: &mut Matter, cuts: &mut Cuts) {
    for index in 0..matter.physics.impacts().len() {
        let impact = matter.physics.impacts()[index];
        if matter.bodies.contains(impact.body) && impact.other.is_none_or(|other| matter.bodies.contains(other)) {
            suffer(matter, cuts, impact);
            cuts.settle(matter);
        }
    }
}

fn suffer(matter: &mut Matter, cuts: &mut Cuts, impact: Impact) {
    let Impact { body, other, point, normal, speed, impulse, velocities_before } = impact;
    let first = party(matter, Some(body), point, -normal, velocities_before[0]);
    let second = party(matter, other, point, normal, velocities_before[1]);
    let materials = [first.material, second.material];
    matter.events.push(Event::Contact { body, other, point, normal, speed, impulse, materials });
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
            let unspent = damage(matter, cuts, victim, point, mass, speed * cushion);
            carry_on(matter, striker, unspent);
        }
    }
}

fn party(matter: &Matter, body: Option<BodyId>, point: Vec2, inward: Vec2, velocity_before: Vec2) -> Party {
    let inside = point + inward * 0.5;
    let (material, inverse_mass) = match body {
        Some(id) => {
            let (body, is_dynamic) = (&matter.bodies[id], matter.physics.motion(id) == Motion::Dynamic);
            let place = body.shape.pixel_under(matter.physics.pose(id), inside);
            let material = nearest_solid(place, |x, y| body.shape.bitmap.get(x, y).material).unwrap_or(body.material);
            (material, if is_dynamic { 1.0 / body.shape.mass } else { 0.0 })
        }
        None => (nearest_solid(inside.cell(), |x, y| matter.grid.material(x, y)).unwrap_or(Material::AIR), 0.0),
    };
    let strength =
        if material == Material::AIR { f32::INFINITY } else { matter.conditions.materials.get(material).strength };
    Party { body, material, strength, inverse_mass, inward, velocity_before }
}

/// Returns the share of the blow's energy that is left because the victim gave way.
fn damage(matter: &mut Matter, cuts: &mut Cuts, victim: Party, point: Vec2, mass: f32, speed: f32) -> f32 {
    let density = matter.conditions.materials.get(victim.material).density;
    let crushable =
        mass * (speed * speed - victim.strength * victim.strength) / (TOUGHNESS * density * victim.strength);
    let Some(id) = victim.body else {
        return dig_crater(matter, cuts, victim, point, crushable, speed);
    };
    let pixels = matter.bodies[id].shape.bitmap.pixel_count() as f32;
    let strength = victim.strength
        * soundness(&matter.bodies[id].shape, matter.conditions.materials.get(victim.material).splinters);
    let overload = speed * (mass * victim.inverse_mass).sqrt() / strength;
    if overload < 1.0 {
        let unspent = dig_crater(matter, cuts, victim, point, crushable.min(pixels / 4.0), speed);
        return if crushable < pixels / 4.0 { unspent.min(1.0 - mass * victim.inverse_mass) } else { 0.0 };
    }
    dig_crater(matter, cuts, victim, point, crushable.min(pixels / 12.0), speed);
    shatter(matter, id, point, overload, speed * SCATTER);
    // A shot that hits the floor has stopped, however it shatters.
    if mass * victim.inverse_mass > 1.0 { 1.0 - 4.0 / (overload * overload) } else { 0.0 }
}

/// Crushes about so many pixels around a point. Returns the share of them that were not there to crush.
fn dig_crater(matter: &mut Matter, cuts: &mut Cuts, victim: Party, point: Vec2, pixels: f32, speed: f32) -> f32 {
    if pixels < MIN_CRATER_PIXELS {
        return 0.0;
    }
    let radius = (2.0 * pixels / PI).sqrt().min(MAX_CRATER_RADIUS);
    let area = Area::disc(point.x, point.y, radius);
    let toughness = |material: Material| {
        matter.conditions.materials.get(material).density * matter.conditions.materials.get(material).strength
    };
    let mut random = matter.conditions.random_at(point.cell());
    let (mut crushed, mut withstood) = (0.0, 0.0);
    let mut crush = |position: Vec2, cell: Cell| {
        // The crater is sized for what was struck, and reaches less far into anything tougher.
        let is_reached =
            (position - point).length() <= 1.0 + radius * toughness(victim.material) / toughness(cell.material);
        let gives =
            cell.material.is_solid() && is_reached && matter.conditions.materials.get(cell.material).strength < speed;
        if gives {
            let spray = ((position - point).normalized() * 0.7 - victim.inward) * (speed * random.between(0.05, 0.3));
            let cell = crumbled(cell, &matter.conditions.materials, &mut matter.ledger);
            matter.flying.push(Grain { position, velocity: spray, cell });
            crushed += 1.0;
        } else {
            withstood += 1.0;
        }
        gives
    };
    match victim.body {
        Some(id) => cuts.carve_body(&mut matter.bodies[id], matter.physics.pose(id), &area, crush),
        None => {
            cuts.carve_grid(
                &mut matter.grid,
                &area,
                |x, y, cell| {
                    if crush(Vec2::centre_of(x, y), cell) { Cell::AIR } else { cell }
                },
            )
        }
    }
    let half_disc = pixels.min(PI * MAX_CRATER_RADIUS * MAX_CRATER_RADIUS / 2.0);
    if crushed > 0.0 { (1.0 - (crushed + withstood) / half_disc).max(0.0) } else { 0.0 }
}

/// The solver stopped the striker as if its victim had held. If that was breached, it goes on with what is left.
fn carry_on(matter: &mut Matter, striker: Party, unspent: f32) {
    let is_free = |id: &BodyId| matter.bodies.contains(*id) && matter.physics.motion(*id) == Motion::Dynamic;
    if let Some(id) = striker.body.filter(is_free).filter(|_| unspent > 0.2) {
        let change = (striker.velocity_before - matter.physics.velocity(id)) * unspent.sqrt();
        matter.physics.nudge(id, change, 0.0);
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
