//! Collapse under load. `state.rs` tells the story, and `docs/collapse.md` gives the rules.

mod breaking;
mod loads;
mod mesh;
mod meshing;
mod queue;
mod ragged;
mod record;
mod solve;
mod state;
mod survey;
mod warnings;

pub(crate) use record::StressCache;
pub(crate) use state::Stress;
pub(crate) use survey::StressMap;
