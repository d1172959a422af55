//! Grains in flight. They move as bodies do, pass through each other, and rejoin the grid where they land.

use super::bodies::Placement;
use super::particles::Grain;
use super::stamps::{ROUND_A_BODY, Stamp, StampSite, Stamps};
use crate::base::math::{Rect, STEP_SECONDS, Vec2};
use crate::{Edges, Kind, Material};

/// Pixels per second. It bounds the cells that a grain crosses in a step.
const MAX_GRAIN_SPEED: f32 = 1200.0;
/// Pixels per second above which a grain glances off a wall or a ceiling instead of dropping from it.
const GLANCING_SPEED: f32 = 40.0;
const BOUNCE: f32 = 0.25;
/// How far around itself a buried grain looks for room before it looks straight up.
const ESCAPE_REACH: i32 = 3;

pub(super) fn fly_grains(stamps: &mut Stamps, site: &mut StampSite) {
    let mut kept = 0;
    // Stamping a body near a grain may splash more into the list.
    let mut index = 0;
    while let Some(mut grain) = site.flying.get(index).copied() {
        index += 1;
        if fly(stamps, site, &mut grain) {
            site.flying[kept] = grain;
            kept += 1;
        }
    }
    site.flying.truncate(kept);
}

/// Returns whether the grain is still in flight.
fn fly(stamps: &mut Stamps, site: &mut StampSite, grain: &mut Grain) -> bool {
    let (x, y) = grain.position.cell();
    if site.conditions.settings.edges == Edges::Open && !site.grid.bounds().contains(x, y) {
        site.ledger.remove(grain.cell.material, 1);
        return false;
    }
    stamps.expect_loose_matter(site, Rect::new(x, y.max(0), 1, 1));
    if is_blocked(site, x, y) && !escape(stamps, site, grain) {
        return true;
    }
    grain.velocity += Vec2::new(site.conditions.wind, site.conditions.settings.gravity) * STEP_SECONDS;
    let speed = grain.velocity.length();
    if speed > MAX_GRAIN_SPEED {
        grain.velocity = grain.velocity * (MAX_GRAIN_SPEED / speed);
    }
    let travel = grain.velocity * STEP_SECONDS;
    let hops = travel.x.abs().max(travel.y.abs()) as i32 + 1;
    for _ in 0..hops {
        let next = grain.position + travel / hops as f32;
        let ((_, y), (next_x, next_y)) = (grain.position.cell(), next.cell());
        // One axis at a time, so that a diagonal wall holds.
        if is_blocked(site, next_x, y) {
            let glances = grain.velocity.x.abs() > GLANCING_SPEED;
            if (!glances || site.grid.material(next_x, y).is_liquid()) && joins_pool(site, grain) {
                return false;
            }
            grain.velocity.x *= -BOUNCE;
            return glances || !land(site, grain);
        }
        grain.position.x = next.x;
        if is_blocked(site, next_x, next_y) {
            let glances = grain.velocity.y < -GLANCING_SPEED;
            if !glances && joins_pool(site, grain) {
                return false;
            }
            grain.velocity.y *= -BOUNCE;
            return glances || !land(site, grain);
        }
        grain.position.y = next.y;
    }
    // Without gravity, nothing else would ever bring a still grain down.
    speed > 0.0 || !land(site, grain)
}

fn is_blocked(site: &StampSite, x: i32, y: i32) -> bool {
    let world = site.grid.bounds();
    if world.contains(x, y) {
        return !site.grid.material(x, y).is_airy();
    }
    match site.conditions.settings.edges {
        Edges::Open => false,
        Edges::Sky => y >= 0 || !world.columns().contains(&x),
        Edges::Closed => true,
    }
}

/// A drop brings its speed to the pool that it lands in.
fn joins_pool(site: &mut StampSite, &Grain { position, velocity, cell }: &Grain) -> bool {
    let materials = &site.conditions.materials;
    cell.material.is_liquid() && site.liquids.catch(site.grid, materials, site.ledger, position.cell(), cell, velocity)
}

fn land(site: &mut StampSite, grain: &mut Grain) -> bool {
    let (x, y) = grain.position.cell();
    let is_inside = site.grid.bounds().contains(x, y);
    if is_inside {
        site.put((x, y), grain.cell);
    } else if site.conditions.settings.edges == Edges::Sky {
        // It lies on a column that reaches the top, and must find room elsewhere.
        grain.position.y = 0.5;
    }
    is_inside
}

/// A body that has run into a grain pushes it ahead. The nearest room may be on the far side of a thin wall.
fn sweep_along(stamps: &Stamps, site: &StampSite, grain: &mut Grain, x: i32, y: i32) -> bool {
    let near = site.physics.unordered_bodies_in(Rect::new(x, y, 1, 1));
    let Some(id) = near.filter(|&id| stamps.imprints[id].stamp.covers(x, y)).min() else { return false };
    let velocity = Placement::of(id, site.physics).velocity_at(grain.position);
    let reach = (velocity.length() * STEP_SECONDS).min(MAX_GRAIN_SPEED * STEP_SECONDS) as i32 + 2;
    let mut ahead = (1..=reach).map(|distance| grain.position + velocity.normalized() * distance as f32);
    let Some(room) = ahead.find(|place| !is_blocked(site, place.cell().0, place.cell().1)) else { return false };
    (grain.position, grain.velocity) = (room, velocity);
    true
}

/// Moves a buried grain to free space. Returns whether there is any.
fn escape(stamps: &mut Stamps, site: &mut StampSite, grain: &mut Grain) -> bool {
    let world = site.grid.bounds();
    let (x, y) = grain.position.cell();
    let (x, y) = (x.clamp(0, world.right - 1), y.clamp(0, world.bottom - 1));
    if site.grid.material(x, y) == Material::STAMP && sweep_along(stamps, site, grain, x, y) {
        return true;
    }
    // Rubble made under water stays there, and the water makes way.
    if site.grid.material(x, y).kind() == Kind::Liquid && grain.cell.material.kind() == Kind::Powder {
        let liquid = site.grid.get(x, y);
        site.grid.set(x, y, std::mem::replace(&mut grain.cell, liquid));
    }
    let around = (0..=ESCAPE_REACH).flat_map(|reach| Rect::new(x, y, 1, 1).grown(reach).cells());
    let above = (0..y).rev().map(|y| (x, y));
    let mut random = site.conditions.random_at((x, y));
    let anywhere = (0..16).map(|_| (random.below(world.right as u32) as i32, random.below(world.bottom as u32) as i32));
    // Up through what buried it comes first, because a cell nearby may lie behind a thin wall.
    let surface = site.surface_above((x, y));
    let is_under_a_body = surface.is_some_and(|(x, row)| row < y && site.grid.material(x, row) == Material::STAMP);
    let round_it = || stamps.room().find(site.grid, &Stamp::default(), [(x, y)].into_iter(), 4 * ROUND_A_BODY);
    let room = (is_under_a_body.then(round_it).flatten().or(surface).into_iter())
        .chain(around)
        .chain(above)
        .chain(anywhere)
        .find(|&(x, y)| world.contains(x, y) && site.grid.material(x, y).is_airy());
    let Some((room_x, room_y)) = room else { return false };
    if (room_y - y).abs() > ESCAPE_REACH {
        grain.velocity = Vec2::ZERO;
    }
    grain.position = Vec2::centre_of(room_x, room_y);
    true
}
