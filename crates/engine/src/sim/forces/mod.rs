//! What powder and liquid do to bodies. `loads.rs` tells the story.

mod buoyancy;
mod faces;
mod loads;
mod pressure;
mod shares;
mod site;
mod support;
mod survey;
mod wash;

pub(super) use loads::{Forces, LoadSummary};
pub(super) use wash::Wash;
