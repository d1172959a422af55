//! Finds how a mesh bends under its loads, and which of its bonds crack and give way.

mod bond;
mod cholesky;
pub(super) mod job;
