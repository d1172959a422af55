//! Grains in flight. They move as bodies do, pass through each other, and rejoin the grid where they land.

use super::grain_hits::GrainHits;
use super::particles::Grain;
use super::stamps::{NEAR_CELLS, RoomSearch, StampSite, Stamps};
use crate::base::math::{Rect, STEP_SECONDS, Vec2};
use crate::{Edges, Kind, Material};

/// Pixels per second. It bounds the cells that a grain crosses in a step.
const MAX_GRAIN_SPEED: f32 = 1200.0;
/// Pixels per second above which a grain glances off a wall or a ceiling instead of dropping from it.
const GLANCING_SPEED: f32 = 40.0;
const BOUNCE: f32 = 0.25;
/// A buried grain that finds air within this many cells flies on from there.
const ESCAPE_REACH: i32 = 3;

enum Escape {
    FliesOn,
    Landed,
    /// There is no room on its side of the walls round it.
    Waits,
}

pub(super) fn fly_grains(stamps: &mut Stamps, site: &mut StampSite) {
    stamps.room().remember_full(site.grid.bounds());
    let (mut kept, mut hits) = (0, GrainHits::default());
    // Stamping a body near a grain may splash more into the list.
    let mut index = 0;
    while let Some(mut grain) = site.flying.get(index).copied() {
        index += 1;
        if fly(stamps, site, &mut grain, &mut hits) {
            site.flying[kept] = grain;
            kept += 1;
        }
    }
    stamps.room().forget_full();
    site.flying.truncate(kept);
    hits.deliver(site);
}

/// Returns whether the grain is still in flight.
fn fly(stamps: &mut Stamps, site: &mut StampSite, grain: &mut Grain, hits: &mut GrainHits) -> bool {
    debug_assert!(grain.position.is_finite() && grain.velocity.is_finite(), "it would land in row or column 0");
    let (x, y) = grain.position.cell();
    if site.conditions.settings.edges == Edges::Open && !site.grid.bounds().contains(x, y) {
        site.ledger.remove(grain.cell.material, 1);
        return false;
    }
    stamps.expect_loose_matter(site, Rect::new(x, y.max(0), 1, 1));
    if site.grid.material(x, y) == Material::STAMP && stamps.stow(site, grain) {
        return false;
    }
    if is_blocked(site, x, y) {
        match escape(stamps.room(), site, grain) {
            Escape::FliesOn => {}
            Escape::Waits => return true,
            Escape::Landed => return false,
        }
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
            hits.note(stamps, site, grain, (next_x, y), Vec2::new(1.0, 0.0), if glances { BOUNCE } else { 0.0 });
            if (!glances || site.grid.material(next_x, y).is_liquid()) && joins_pool(site, grain) {
                return false;
            }
            grain.velocity.x *= -BOUNCE;
            return glances || !land(site, grain);
        }
        grain.position.x = next.x;
        if is_blocked(site, next_x, next_y) {
            let glances = grain.velocity.y < -GLANCING_SPEED;
            hits.note(stamps, site, grain, (next_x, next_y), Vec2::new(0.0, 1.0), if glances { BOUNCE } else { 0.0 });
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

/// Frees a grain whose cell something else has taken.
fn escape(search: &mut RoomSearch, site: &mut StampSite, grain: &mut Grain) -> Escape {
    let world = site.grid.bounds();
    // Nothing has changed since it last looked.
    if grain.velocity == Vec2::ZERO && site.grid.awake_chunks().is_empty() {
        return Escape::Waits;
    }
    let Some((x, y)) = way_out_of_solid(site, grain.position) else { return Escape::Waits };
    grain.position = Vec2::centre_of(x, y);
    let is_known_full = search.is_known_full(site.grid, (x, y));
    search.begin(world, NEAR_CELLS);
    search.start_from((x, y), 0);
    let Some(room) = (!is_known_full).then(|| search.next_room(site.grid)).flatten() else {
        search.note_full();
        grain.velocity = Vec2::ZERO;
        return Escape::Waits;
    };
    // Rubble that is made under water stays there, and the water makes way.
    let sinks = grain.cell.material.kind() == Kind::Powder && site.grid.material(x, y).is_liquid();
    if !sinks && (room.0 - x).abs() + (room.1 - y).abs() <= ESCAPE_REACH {
        grain.position = Vec2::centre_of(room.0, room.1);
        return Escape::FliesOn;
    }
    let last = search.shift_in(site.grid, grain.cell);
    site.put(room, last);
    Escape::Landed
}

/// The cell of a point, unless that is solid. A grain that starts in the ground, as rubble may, leaves by its nearest side.
fn way_out_of_solid(site: &StampSite, point: Vec2) -> Option<(i32, i32)> {
    let (world, (x, y)) = (site.grid.bounds(), point.cell());
    let (x, y) = (x.clamp(0, world.right - 1), y.clamp(0, world.bottom - 1));
    let is_open = |&(x, y): &(i32, i32)| site.grid.get_or_wall(x, y).material.kind() != Kind::Solid;
    let apart = |&(x, y): &(i32, i32)| (Vec2::centre_of(x, y) - point).length();
    let near = || {
        Rect::new(x, y, 1, 1).grown(ESCAPE_REACH).cells().filter(is_open).min_by(|a, b| apart(a).total_cmp(&apart(b)))
    };
    let in_column = || (0..y).rev().chain(y..world.bottom).map(|y| (x, y)).find(is_open);
    Some((x, y)).filter(is_open).or_else(near).or_else(in_column)
}
