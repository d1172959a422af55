//! Which part of a world a frame shows, and which layers.

use crate::World;
use crate::base::math::Rect;

/// The part of a world that a frame shows, at one pixel to a cell. It may reach outside the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// The world's column at the frame's left edge.
    pub x: i32,
    /// The world's row at the frame's top edge.
    pub y: i32,
    /// The frame's width in pixels.
    pub width: u32,
    /// The frame's height in pixels.
    pub height: u32,
}

impl View {
    /// All of a world.
    pub fn of(world: &World) -> Self {
        Self { x: 0, y: 0, width: world.settings().width, height: world.settings().height }
    }

    pub(super) fn around(cells: Rect) -> Self {
        Self { x: cells.left, y: cells.top, width: cells.width() as u32, height: cells.height() as u32 }
    }
}

/// What [`World::draw_layers`] draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawLayers {
    /// The grid's solids and powders.
    pub terrain: bool,
    /// With their currents and foam.
    pub liquids: bool,
    /// Every body.
    pub bodies: bool,
    /// Ropes, rods, springs and pins.
    pub joints: bool,
    /// Flames, smoke and steam.
    pub gases: bool,
    /// Grains and drops in flight.
    pub grains: bool,
    /// The light round what is hot.
    pub glow: bool,
}

impl DrawLayers {
    /// What [`World::draw`] draws.
    pub const ALL: Self =
        Self { terrain: true, liquids: true, bodies: true, joints: true, gases: true, grains: true, glow: true };
    /// To pick from, as in `DrawLayers { terrain: true, ..DrawLayers::NONE }`.
    pub const NONE: Self =
        Self { terrain: false, liquids: false, bodies: false, joints: false, gases: false, grains: false, glow: false };
}
