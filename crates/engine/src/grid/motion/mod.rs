//! Falling, sliding and rising.

pub(super) mod caving;
pub(super) mod clinging;
pub(super) mod dice;
pub(super) mod dispatch;
pub(super) mod edges;
pub(super) mod kernel;
pub(super) mod lanes;
pub(super) mod passes;
pub(super) mod reference;
pub(super) mod rising;
mod rows;
mod strip;
#[cfg(feature = "threads")]
mod threads;
