//! The pieces as the engine's characters.

use sandcastle_engine::{Character, CharacterMove, Vec2, World};

/// Rows that a piece goes up or down without a hop or a fall.
pub const STRIDE: u32 = 3;
/// With the engine's drag, a piece this dense sinks in water at about 35 pixels per second.
const DENSITY: f32 = 8.0;

/// A piece weighs nothing, pushes nothing, takes any slope in its stride, and has its own way out of rubble.
pub fn character(width: u32, height: u32) -> Character {
    let mut piece = Character::new(width, height);
    (piece.step_height, piece.max_slope, piece.density) = (STRIDE, 90.0, DENSITY);
    (piece.mass, piece.push_force, piece.climb_speed) = (0.0, 0.0, 0.0);
    piece
}

/// Moves a piece for one step. It stops as soon as it stands on something.
pub fn advance(world: &mut World, piece: &Character, feet: &mut Vec2, velocity: &mut Vec2) -> CharacterMove {
    // A save may hold any number, and a piece with one that is refused stays where it is.
    let Ok(moved) = world.move_character(piece, *feet, *velocity) else {
        *velocity = Vec2::ZERO;
        return CharacterMove::default();
    };
    (*feet, *velocity) = (moved.position, if moved.floor.is_some() { Vec2::ZERO } else { moved.velocity });
    moved
}

/// Whether a piece has fallen out of an open world, or been carried far off by a reversed gravity.
pub fn is_lost(world: &World, point: Vec2) -> bool {
    const MARGIN: f32 = 32.0;
    const SKY: f32 = 4096.0;
    let (width, height) = (world.settings().width as f32, world.settings().height as f32);
    !((-MARGIN..width + MARGIN).contains(&point.x) && (-SKY..height + MARGIN).contains(&point.y))
}
