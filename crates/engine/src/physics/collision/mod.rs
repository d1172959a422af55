//! Finding where bodies touch each other and the ground.

mod broad;
pub mod contact;
pub mod graph;
pub mod ground;
pub mod narrow;
pub mod record;
mod rescue;
mod segment;
pub mod squeeze;
pub mod sweep;
