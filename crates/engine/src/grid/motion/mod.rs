//! Falling and sliding.

mod caving;
mod clinging;
pub(super) mod kernel;
pub(super) mod lanes;
pub(super) mod reference;
pub(super) mod strip;
#[cfg(feature = "threads")]
pub(super) mod threads;
