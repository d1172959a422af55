//! The engine's y points down and its angles are degrees clockwise. Bevy's y points up, and its angles are radians
//! anticlockwise. The two share an origin, at the world's top left corner, and a unit, which is one cell.

use bevy::math::{EulerRot, Quat, Vec2};
use sandcastle_engine as engine;

/// A point or a direction of the engine's, in Bevy's axes.
pub fn to_bevy(vector: impl Into<engine::Vec2>) -> Vec2 {
    let vector = vector.into();
    Vec2::new(vector.x, -vector.y)
}

/// A point or a direction of Bevy's, in the engine's axes.
pub fn to_engine(vector: Vec2) -> engine::Vec2 {
    engine::Vec2::new(vector.x, -vector.y)
}

pub(crate) fn to_rotation(degrees: f32) -> Quat {
    Quat::from_rotation_z(-degrees.to_radians())
}

pub(crate) fn to_degrees(rotation: Quat) -> f32 {
    -rotation.to_euler(EulerRot::ZYX).0.to_degrees()
}
