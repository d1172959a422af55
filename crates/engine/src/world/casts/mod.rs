//! Moving a shape through the world's pixels.

mod obstacles;
mod shape;

pub(super) use obstacles::{NearBody, Obstacles};
pub use shape::ShapeHit;
