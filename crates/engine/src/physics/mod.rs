//! Rigid bodies: contacts, joints, sleep and sweeps. Units are pixels, seconds and radians.
//!
//! `pipeline.rs` has the step, and `docs/solver.md` describes it. Only `api/` and the step touch several parts at once.

mod aabb;
mod api;
mod bodies;
mod checks;
mod collider;
mod collision;
mod constants;
mod handles;
mod joints;
mod loads;
mod numbers;
mod options;
mod parallel;
mod pipeline;
mod record;
mod sleep;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use api::touches::Touch;
pub(crate) use bodies::{BodyDef, Solid, Surface, check_surface_speed};
pub use bodies::{Layers, Motion};
pub(crate) use collision::ground::Ground;
pub(crate) use collision::squeeze::Crush;
pub use handles::{BodyId, JointId};
pub use joints::definition::{Joint, JointKind, JointLimits, JointMotor, JointSpring, JointState};
pub(crate) use loads::{Bearing, Load};
pub(crate) use options::{BodyOptions, BodyOptionsRecord};
pub(crate) use pipeline::Physics;
pub(crate) use record::PhysicsRecord;
pub(crate) use solver::impact::Impact;
