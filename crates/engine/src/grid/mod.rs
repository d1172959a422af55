//! The grid of cells, and how its loose cells move and react. `automaton.rs` tells the story.

mod automaton;
mod changes;
mod colours;
mod dirty;
mod liquids;
mod motion;
mod plane;
mod reacting;
mod record;
mod row_bits;
mod step;
mod storage;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use automaton::Automaton;
#[cfg(test)]
pub(crate) use liquids::LiquidsRecord;
pub(crate) use liquids::{FrozenLiquids, Gauge, Liquids, SlotId, WallMove, thickness_of};
pub(crate) use motion::dispatch::simd_name;
pub(crate) use record::GridCache;
pub(crate) use row_bits::{Eight, RowBits, any_cell_in};
pub(crate) use step::{GridEvents, GridStep, Spray};
pub(crate) use storage::Grid;
pub(crate) use tiles::FrozenGrid;
