//! What the rest of the engine may ask of the physics. An edit tells every part that it concerns.

mod bodies;
mod joints;
mod loads;
pub(super) mod touches;
