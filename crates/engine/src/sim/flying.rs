//! Grains in flight. They move as bodies do, pass through each other, and rejoin the grid where they land.

use super::Matter;
use super::displacement::{has_weight, put_in_free_cell};
use super::room::ROUND_A_BODY;
use super::stamp::Stamp;
use crate::base::cell::Cell;
use crate::base::math::{Rect, STEP_SECONDS, Vec2};
use crate::grid::Spray;
use crate::materials::Ledger;
use crate::{BodyId, Edges, Kind, Material, Materials, Motion};

/// Pixels per second. It bounds the cells that a grain crosses in a step.
const MAX_SPEED: f32 = 1200.0;
/// Pixels per second above which a grain glances off a wall or a ceiling instead of dropping from it.
const GLANCING_SPEED: f32 = 40.0;
const BOUNCE: f32 = 0.25;
/// How far around itself a buried grain looks for room before it looks straight up.
const ESCAPE_REACH: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grain {
    pub position: Vec2,
    pub velocity: Vec2,
    pub cell: Cell,
}

/// Turns a solid pixel into its rubble, and books that. Loose cells stay what they are.
pub(super) fn crumbled(cell: Cell, place: Vec2, materials: &Materials, ledger: &mut Ledger) -> Cell {
    let Some(rubble) = materials.get(cell.material).rubble.filter(|_| cell.material.is_solid()) else { return cell };
    ledger.convert(cell.material, rubble);
    let (x, y) = place.cell();
    materials.fresh(rubble, x, y)
}

impl Matter {
    /// Puts a drop in flight, except inside a moving vessel, whose wall could pass over it between two steps.
    pub(super) fn launch(&mut self, Spray { cell, from, at: (x, y), velocity }: Spray) {
        let surrounds = |id: BodyId| {
            let is_moving = self.physics.motion(id) != Motion::Fixed && !self.physics.is_asleep(id);
            is_moving && self.bodies[id].stamp.rect.contains(x, y)
        };
        let vessel = self.physics.unordered_bodies_in(Rect::new(x, y, 1, 1)).filter(|&id| surrounds(id)).min();
        let Some((vessel, pose)) = vessel.and_then(|id| Some((id, self.bodies[id].stamped_at?))) else {
            return self.flying.push(Grain { position: Vec2::centre_of(x, y), velocity, cell });
        };
        // The pool may have flowed into either place since.
        let mut places = [(x, y), from].into_iter().filter_map(|place| self.surface_above(place));
        match places.find(|&(x, y)| self.grid.material(x, y).is_airy()) {
            Some(room) => put_in_free_cell(&mut self.grid, &mut self.ledger, room, cell),
            None => self.stow(vessel, pose, (x, y), cell),
        }
    }

    /// The first cell from here up that is neither liquid nor powder.
    fn surface_above(&self, (x, y): (i32, i32)) -> Option<(i32, i32)> {
        (0..=y).rev().map(|y| (x, y)).find(|&(x, y)| !has_weight(self.grid.material(x, y)))
    }

    pub fn fly_grains(&mut self) {
        let mut kept = 0;
        // Stamping a body near a grain may splash more into the list.
        let mut index = 0;
        while let Some(mut grain) = self.flying.get(index).copied() {
            index += 1;
            if self.fly(&mut grain) {
                self.flying[kept] = grain;
                kept += 1;
            }
        }
        self.flying.truncate(kept);
    }

    /// Returns whether the grain is still in flight.
    fn fly(&mut self, grain: &mut Grain) -> bool {
        let (x, y) = grain.position.cell();
        if self.settings.edges == Edges::Open && !self.grid.bounds().contains(x, y) {
            self.ledger.remove(grain.cell.material, 1);
            return false;
        }
        self.expect_loose_matter(Rect::new(x, y.max(0), 1, 1));
        if self.is_blocked(x, y) && !self.escape(grain) {
            return true;
        }
        grain.velocity += Vec2::new(self.wind, self.settings.gravity) * STEP_SECONDS;
        let speed = grain.velocity.length();
        if speed > MAX_SPEED {
            grain.velocity = grain.velocity * (MAX_SPEED / speed);
        }
        let travel = grain.velocity * STEP_SECONDS;
        let hops = travel.x.abs().max(travel.y.abs()) as i32 + 1;
        for _ in 0..hops {
            let next = grain.position + travel / hops as f32;
            let ((_, y), (next_x, next_y)) = (grain.position.cell(), next.cell());
            // One axis at a time, so that a diagonal wall holds.
            if self.is_blocked(next_x, y) {
                let glances = grain.velocity.x.abs() > GLANCING_SPEED;
                grain.velocity.x *= -BOUNCE;
                return glances || !self.land(grain);
            }
            grain.position.x = next.x;
            if self.is_blocked(next_x, next_y) {
                let glances = grain.velocity.y < -GLANCING_SPEED;
                grain.velocity.y *= -BOUNCE;
                return glances || !self.land(grain);
            }
            grain.position.y = next.y;
        }
        // Without gravity, nothing else would ever bring a still grain down.
        speed > 0.0 || !self.land(grain)
    }

    fn is_blocked(&self, x: i32, y: i32) -> bool {
        let world = self.grid.bounds();
        if world.contains(x, y) {
            return !self.grid.material(x, y).is_airy();
        }
        match self.settings.edges {
            Edges::Open => false,
            Edges::Sky => y >= 0 || !world.columns().contains(&x),
            Edges::Closed => true,
        }
    }

    fn land(&mut self, grain: &mut Grain) -> bool {
        let (x, y) = grain.position.cell();
        let is_inside = self.grid.bounds().contains(x, y);
        if is_inside {
            put_in_free_cell(&mut self.grid, &mut self.ledger, (x, y), grain.cell);
        } else if self.settings.edges == Edges::Sky {
            // It lies on a column that reaches the top, and must find room elsewhere.
            grain.position.y = 0.5;
        }
        is_inside
    }

    /// A body that has run into a grain pushes it ahead. The nearest room may be on the far side of a thin wall.
    fn sweep_along(&self, grain: &mut Grain, x: i32, y: i32) -> bool {
        let near = self.physics.unordered_bodies_in(Rect::new(x, y, 1, 1));
        let Some(id) = near.filter(|&id| self.bodies[id].stamp.covers(x, y)).min() else { return false };
        let velocity = self.placement(id).velocity_at(grain.position);
        let reach = (velocity.length() * STEP_SECONDS).min(MAX_SPEED * STEP_SECONDS) as i32 + 2;
        let mut ahead = (1..=reach).map(|distance| grain.position + velocity.normalized() * distance as f32);
        let Some(room) = ahead.find(|place| !self.is_blocked(place.cell().0, place.cell().1)) else { return false };
        (grain.position, grain.velocity) = (room, velocity);
        true
    }

    /// Moves a buried grain to free space. Returns whether there is any.
    fn escape(&mut self, grain: &mut Grain) -> bool {
        let world = self.grid.bounds();
        let (x, y) = grain.position.cell();
        let (x, y) = (x.clamp(0, world.right - 1), y.clamp(0, world.bottom - 1));
        if self.grid.material(x, y) == Material::STAMP && self.sweep_along(grain, x, y) {
            return true;
        }
        // Rubble made under water stays there, and the water makes way.
        if self.grid.material(x, y).kind() == Kind::Liquid && grain.cell.material.kind() == Kind::Powder {
            let liquid = self.grid.get(x, y);
            self.grid.set(x, y, std::mem::replace(&mut grain.cell, liquid));
        }
        let around = (0..=ESCAPE_REACH).flat_map(|reach| Rect::new(x, y, 1, 1).grown(reach).cells());
        let above = (0..y).rev().map(|y| (x, y));
        let mut random = self.random_at((x, y));
        let anywhere =
            (0..16).map(|_| (random.below(world.right as u32) as i32, random.below(world.bottom as u32) as i32));
        // Up through what buried it comes first, because a cell nearby may lie behind a thin wall.
        let surface = self.surface_above((x, y));
        let is_under_a_body = surface.is_some_and(|(x, row)| row < y && self.grid.material(x, row) == Material::STAMP);
        let round_it = || self.scratch.room.find(&self.grid, &Stamp::default(), [(x, y)].into_iter(), 4 * ROUND_A_BODY);
        let room = (is_under_a_body.then(round_it).flatten().or(surface).into_iter())
            .chain(around)
            .chain(above)
            .chain(anywhere)
            .find(|&(x, y)| world.contains(x, y) && self.grid.material(x, y).is_airy());
        let Some((room_x, room_y)) = room else { return false };
        if (room_y - y).abs() > ESCAPE_REACH {
            grain.velocity = Vec2::ZERO;
        }
        grain.position = Vec2::centre_of(room_x, room_y);
        true
    }
}
