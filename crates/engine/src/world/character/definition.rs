//! What a game says of a character, and what it is told of a move.

use crate::base::math::{Rect, Vec2, floor};
use crate::world::queries::QueryFilter;
use crate::{Area, BodyId, Error, Material};

/// Pixels a side. It bounds the work of a move.
const MAX_SIDE: f32 = 256.0;
/// Pixels per second² that the default push would give its own mass. That shifts a wooden crate of twice its height.
const PUSH_ACCELERATION: f32 = 600.0;

/// An upright box for [`World::move_character`](crate::World::move_character). It is no part of the world: the game keeps
/// its position, which is the middle of its soles, and its velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// From 1 to 256 pixels.
    pub width: u32,
    /// From 1 to 256 pixels.
    pub height: u32,
    /// How many rows it walks up or down at once, up to its height. The default is a quarter of that.
    pub step_height: u32,
    /// The steepest ground that it walks up, in degrees. It slides down what is steeper. The default is 50.
    pub max_slope: f32,
    /// The share of the world's gravity that acts on it. The default is 1.
    pub gravity_scale: f32,
    /// Relative to water. At the default of 0.8 it floats with its head out.
    pub density: f32,
    /// How fast water slows it, per second. The default is 4. With 0, no liquid slows it or carries it along.
    pub drag: f32,
    /// Pixels per second at which it works its way up out of powder. The default is 30.
    pub climb_speed: f32,
    /// What weighs on a body that it stands on. The default is its width times its height.
    pub mass: f32,
    /// The most force that it puts on a body that it walks into. The default is 600 times the default mass.
    pub push_force: f32,
    /// What blocks it.
    pub filter: QueryFilter,
}

impl Character {
    /// A character of this size, with the defaults.
    pub fn new(width: u32, height: u32) -> Self {
        let mass = width as f32 * height as f32;
        Self {
            width,
            height,
            step_height: (height / 4).max(1),
            max_slope: 50.0,
            gravity_scale: 1.0,
            density: 0.8,
            drag: 4.0,
            climb_speed: 30.0,
            mass,
            push_force: PUSH_ACCELERATION * mass,
            filter: QueryFilter::default(),
        }
    }

    /// The cells that it covers at a position.
    pub fn area(&self, position: impl Into<Vec2>) -> Area {
        let (position, width, height) = (position.into(), f64::from(self.width), f64::from(self.height));
        Area::rect(self.left_at(position).floor(), f64::from(position.y.ceil()) - height, width, height)
    }

    /// The same, for a character that has been checked.
    pub(super) fn cells_at(&self, position: Vec2) -> Rect {
        let (width, height) = (self.width as i32, self.height as i32);
        Rect::new(floor(self.left_at(position)), -floor(-position.y) - height, width, height)
    }

    fn left_at(&self, position: Vec2) -> f32 {
        position.x - (self.width as f32 - 1.0) / 2.0
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        Error::unless_within("width", self.width as f32, 1.0..=MAX_SIDE)?;
        Error::unless_within("height", self.height as f32, 1.0..=MAX_SIDE)?;
        Error::unless_within("step_height", self.step_height as f32, 0.0..=self.height as f32)?;
        Error::unless_within("max_slope", self.max_slope, 0.0..=90.0)?;
        Error::unless_within("gravity_scale", self.gravity_scale, -1000.0..=1000.0)?;
        Error::unless_within("density", self.density, 0.001..=1e6)?;
        Error::unless_within("drag", self.drag, 0.0..=1e6)?;
        Error::unless_within("climb_speed", self.climb_speed, 0.0..=3000.0)?;
        Error::unless_within("mass", self.mass, 0.0..=1e12)?;
        Error::unless_within("push_force", self.push_force, 0.0..=1e18)
    }
}

/// Where a character has got to, and what it met.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CharacterMove {
    /// The middle of its soles.
    pub position: Vec2,
    /// In pixels per second, relative to the floor that carries it. Pass it to the next move.
    pub velocity: Vec2,
    /// What it stands on.
    pub floor: Option<CharacterHit>,
    /// What it walked into.
    pub wall: Option<CharacterHit>,
    /// What it struck with its head.
    pub ceiling: Option<CharacterHit>,
    /// The share of its box that is in liquid, from 0 to 1.
    pub submerged: f32,
    /// The lowest liquid in its box.
    pub liquid: Option<Material>,
    /// The share of its box that is in powder or solids, from 0 to 1.
    pub buried: f32,
    /// Something solid is in its box, and there is no way out: it is pinched or walled in.
    pub is_stuck: bool,
    /// The sensors in its box, of those on the layers of its filter.
    pub sensors: Vec<BodyId>,
}

/// A pixel that a character touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterHit {
    /// Its middle.
    pub point: Vec2,
    /// What it is made of. A wall of the world is air.
    pub material: Material,
    /// The body that it belongs to, or `None` for the grid and the world's walls.
    pub body: Option<BodyId>,
    /// How that body moves there.
    pub velocity: Vec2,
}
