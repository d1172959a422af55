//! Bodies and the grid acting on each other. `simulation.rs` tells the story.

mod anchors;
mod bodies;
mod conditions;
mod damage;
mod edits;
mod event;
mod flight;
mod forces;
mod grain_hits;
mod hills;
mod matter;
mod particles;
mod record;
mod simulation;
mod stamps;
mod stress;
mod terrain;

pub(crate) use anchors::{Anchors, AnchorsRecord};
pub(crate) use bodies::{BodyMatter, Placement, Traits, TraitsRecord, check_body_size};
pub(crate) use conditions::Conditions;
pub use edits::Dug;
pub use event::Event;
pub use hills::Hills;
pub(crate) use matter::Matter;
pub(crate) use particles::Grain;
pub(crate) use record::SimulationCache;
pub use simulation::Phase;
pub(crate) use simulation::Simulation;
pub(crate) use stress::{StressCache, StressMap};
