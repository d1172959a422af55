//! The grid by heights, which count upward as depths and heads do. The height of a point is its `-y`, so the cell in
//! row `y` lies between the heights `-1 - y` and `-y`, and goes by the lower one.

use std::ops::Range;

use crate::base::cell::{Kind, Material};
use crate::grid::plane::WORD;
use crate::grid::storage::Grid;

/// The height of the cell in a row, or the row of the cell at a height.
#[inline]
pub(super) const fn flip(row_or_height: i32) -> i32 {
    -1 - row_or_height
}

pub(super) fn heights_of(rows: Range<i32>) -> Range<i32> {
    -rows.end..-rows.start
}

/// A wall outside the world.
#[inline]
pub(super) fn material_at(grid: &Grid, x: i32, height: i32) -> Material {
    if grid.contains(x, flip(height)) { grid.material(x, flip(height)) } else { Material::STAMP }
}

/// The materials of a column that is in the world, by height.
#[inline]
pub(super) fn column(grid: &Grid, x: i32) -> impl Fn(i32) -> Material {
    let (bytes, stride) = (&grid.materials.words().as_flattened()[x as usize..], grid.materials.stride() * WORD);
    move |height| Material::from_byte(bytes[flip(height) as usize * stride])
}

/// The lowest of these heights whose cell is wanted, or else their end. They must be in the world.
#[inline]
pub(super) fn first(grid: &Grid, x: i32, heights: Range<i32>, is_wanted: impl Fn(Material) -> bool) -> i32 {
    let material_at = column(grid, x);
    for height in heights.clone() {
        if is_wanted(material_at(height)) {
            return height;
        }
    }
    heights.end
}

/// A powder that does not cling.
#[inline]
pub(super) fn is_grain(material: Material) -> bool {
    material.falls() && material.kind() == Kind::Powder
}

/// Air, gas or liquid.
#[inline]
pub(super) fn is_fluid(material: Material) -> bool {
    material.is_airy() || material.is_liquid()
}
