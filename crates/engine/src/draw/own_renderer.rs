//! What a game's own renderer reads: the chunks that changed, plain cells, and each body's bitmap.

use super::frame::bounds_of;
use super::view::View;
use crate::base::cell::{Cell, NO_COLOUR};
use crate::base::math::Rect;
use crate::{BodyRef, Material, Revision, Vec2, World};

/// One cell of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pixel {
    /// Air where a body lies.
    pub material: Material,
    /// From 0 to 7: which of its material's [`colours`](crate::Properties::colours) it has. It moves with the cell.
    pub shade: u8,
    /// RGBA: its own colour if it is painted, and otherwise that shade, with no rim or light. Air has zeros.
    pub colour: [u8; 4],
}

impl World {
    /// This moment, to ask [`changed_since`](Self::changed_since) about later.
    pub fn revision(&self) -> Revision {
        self.grid().revision()
    }

    /// The 64×64 chunks whose cells may have changed since a revision, or the rims that are drawn on them. Those at
    /// the world's right and bottom may be smaller. A [`rewind`](Self::rewind) counts as a change, and since a
    /// revision of any other world, even a clone, every chunk has changed.
    pub fn changed_since<'a>(&'a self, revision: &Revision) -> impl Iterator<Item = View> + use<'a> {
        self.grid().changed_since(revision).map(View::around)
    }

    /// The grid's cells in a view, row by row. Those outside the world are air.
    pub fn read_cells(&self, view: View) -> impl Iterator<Item = Pixel> {
        bounds_of(view).unwrap_or(Rect::EMPTY).cells().map(|(x, y)| {
            let (cell, own) = self.grid().painted(x, y);
            let cell = if cell.material == Material::STAMP { Cell::AIR } else { cell };
            let shade = || self.materials().get(cell.material).colours.get(usize::from(cell.shade())).copied();
            let colour = if own != NO_COLOUR || cell == Cell::AIR { own } else { shade().unwrap_or(NO_COLOUR) };
            Pixel { material: cell.material, shade: cell.shade(), colour }
        })
    }
}

impl BodyRef<'_> {
    /// Its centre of mass, from the top left corner of its bitmap.
    pub fn origin(&self) -> Vec2 {
        self.matter.shape.centre
    }

    /// A number that differs whenever its bitmap does, also after a rewind. It has no order: compare it with `!=`.
    pub fn revision(&self) -> u64 {
        self.world.matter().bodies.digest_of(self.id()) ^ self.world.materials().digest()
    }

    /// The cells that it may cover now.
    pub fn bounds(&self) -> View {
        View::around(self.matter.shape.bounds(self.world.physics().pose(self.id())))
    }
}
