//! Liquids with speed and pressure: shallow water in layers, over the grid's own cells. `docs/liquids.md` explains it.
//!
//! The cells stay the truth. Beside them are a speed for each link and a fraction of a cell for each node, so the cost
//! follows the length of the surface and not the volume. In here heights count upward: see `heights.rs`.

mod columns;
mod crust;
mod frozen;
mod gauge;
mod heights;
mod landing;
mod making_way;
mod pool;
mod reading;
mod record;
mod slot;
mod stacking;
mod state;
mod strata;
mod throats;

pub(crate) use columns::SlotId;
pub(crate) use frozen::FrozenLiquids;
pub(crate) use gauge::Gauge;
pub(crate) use making_way::WallMove;
pub(crate) use pool::thickness_of;
#[cfg(test)]
pub(crate) use record::LiquidsRecord;
pub(crate) use state::Liquids;
