//! Solid cells as rigid nodes that are joined by elastic bonds. Lengths are in pixels, and a pixel weighs its density.

pub(super) mod field;
pub(super) mod heap;
pub(super) mod model;
mod parts;
mod prestress;
pub(super) mod strength;
pub(super) mod window;
