//! What every other part is built on. Nothing here knows of a world.

pub(crate) mod area;
pub(crate) mod bits;
pub(crate) mod cell;
pub(crate) mod cell_set;
pub(crate) mod chunk_map;
pub(crate) mod error;
pub(crate) mod hash;
pub(crate) mod math;
pub(crate) mod prefetch;
pub(crate) mod random;
pub(crate) mod scratch;
pub(crate) mod settings;
pub(crate) mod sharing;
pub(crate) mod workers;
