//! The grid of cells, and how its loose cells move and react. `step.rs` tells the story.

mod liquids;
mod motion;
mod plane;
mod reacting;
mod record;
mod step;
mod storage;
#[cfg(test)]
mod tests;

pub(crate) use motion::kernel::simd_name;
pub(crate) use record::GridCache;
pub(crate) use storage::{CHUNK, Grid, GridEvents, Spray};
