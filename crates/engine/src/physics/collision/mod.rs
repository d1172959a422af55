//! Finding where bodies touch each other and the ground.

mod axes;
mod broad;
pub mod contact;
pub mod graph;
pub mod ground;
mod manifold;
pub mod narrow;
pub mod record;
mod rescue;
mod round;
mod segment;
pub mod squeeze;
pub mod sweep;
