//! What every part of the grid's step is handed, and what it hands back.

use crate::base::cell::Cell;
use crate::base::math::Vec2;
use crate::materials::{Ledger, Materials};

pub(crate) struct GridStep<'a> {
    pub number: u64,
    pub materials: &'a Materials,
    pub ledger: &'a mut Ledger,
    pub events: &'a mut GridEvents,
}

/// What a step did that the rest of the world must hear of. A step appends; the caller clears.
#[derive(Clone, Debug, Default)]
pub(crate) struct GridEvents {
    pub solids_lost: Vec<(i32, i32)>,
    pub solids_gained: Vec<(i32, i32)>,
    /// Column, row and radius.
    pub blasts: Vec<(i32, i32, f32)>,
    pub sprays: Vec<Spray>,
}

/// A drop that has left the grid. The caller must put it in flight, or it is lost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spray {
    pub cell: Cell,
    pub at: (i32, i32),
    /// Pixels per second.
    pub velocity: Vec2,
}
