//! One end of a link, while a pool is gathered.

use crate::grid::liquids::columns::SlotId;
use crate::grid::liquids::slot::{Layer, Opening};

/// One liquid in one slot as a link sees it, whether or not it has a node yet.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub id: SlotId,
    pub span: Opening,
    pub bed: i32,
    pub top: i32,
    pub is_joining: bool,
    pub layer: Layer,
    pub head: f32,
    pub is_full: bool,
    pub is_awake: bool,
    pub flux: f32,
    pub inflow: [f32; 2],
    pub gathered: Gathered,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gathered {
    No,
    As(usize),
    /// By another pool of this pass, which had no room for what lies on this side.
    Elsewhere,
}

impl Site {
    /// It has room to rise.
    pub fn is_free(&self) -> bool {
        !self.is_full && self.span.ceiling as f32 > self.layer.free_surface() + 1.0
    }

    /// The speed of what enters it going this way.
    pub fn inflow_toward(&self, direction: i32) -> f32 {
        self.inflow[usize::from(direction < 0)]
    }
}

impl Gathered {
    /// Then its links have been gathered already.
    pub fn is_before(self, index: usize) -> bool {
        matches!(self, Self::As(place) if place < index)
    }
}
