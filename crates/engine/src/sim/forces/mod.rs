//! What powder and liquid do to bodies. `loads.rs` tells the story.

mod buoyancy;
mod loads;
mod site;
mod survey;

pub(super) use loads::{Forces, LoadSummary};
