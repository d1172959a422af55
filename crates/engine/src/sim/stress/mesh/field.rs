//! The solid cells that a mesh is made of: the ground's, or a body's.

use super::model::TILE;
use crate::base::bits::set_bits;
use crate::grid::Grid;
use crate::shape::Bitmap;
use crate::sim::anchors::Anchors;
use crate::{Material, Materials};

/// The byte of a cell that is not solid.
pub(super) const EMPTY: u8 = 0;
/// The byte of a cell that holds whatever it touches. A solid's own byte has its high bit set.
pub(super) const HELD: u8 = 1;

pub(super) type Row = [u8; TILE as usize];

pub(crate) trait Field {
    /// The bytes of the cells from column `left` on, which is a multiple of 64.
    fn row(&self, left: i32, y: i32) -> Row;
}

/// Permanent solids, anchored ones and all that lies outside the world are held.
pub(crate) struct GroundField<'a> {
    grid: &'a Grid,
    anchors: &'a Anchors,
    bytes: [u8; 256],
}

impl<'a> GroundField<'a> {
    pub fn new(grid: &'a Grid, anchors: &'a Anchors, materials: &Materials) -> Self {
        let mut bytes = [EMPTY; 256];
        for material in materials.iter().filter(|material| material.is_solid()) {
            bytes[material.index()] = if materials.get(material).permanent { HELD } else { material.byte() };
        }
        Self { grid, anchors, bytes }
    }
}

impl Field for GroundField<'_> {
    fn row(&self, left: i32, y: i32) -> Row {
        let mut row = [HELD; TILE as usize];
        if self.grid.bounds().contains(left, y) {
            for (byte, &material) in row.iter_mut().zip(&self.grid.row(y)[left as usize..]) {
                *byte = self.bytes[usize::from(material)];
            }
            set_bits(self.anchors.word(left, y)).for_each(|column| row[column] = row[column].min(HELD));
        }
        row
    }
}

impl Field for Bitmap {
    fn row(&self, left: i32, y: i32) -> Row {
        let mut row = [Material::AIR.byte(); TILE as usize];
        if self.bounds().contains(left, y) {
            for (byte, x) in row.iter_mut().zip(left..self.width()) {
                *byte = self.get(x, y).material.byte();
            }
        }
        row
    }
}
