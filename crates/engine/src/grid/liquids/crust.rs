//! Powder that floats on one liquid is a crust to any liquid that is lighter than it. A slot does not count such powder,
//! so it is looked up in the cells.

use std::ops::Range;

use super::heights::{first, is_grain, material_at};
use super::slot::{Layer, Slot};
use crate::base::cell::Material;
use crate::grid::storage::Grid;
use crate::materials::Materials;

/// A liquid's layer, over the crust that bears it and under the crust that it bears. It is inlined whole, since a layer
/// that a call hands back through memory stalls the code that reads it.
#[inline(always)]
pub(super) fn layer(grid: &Grid, materials: &Materials, x: i32, slot: &Slot, liquid: Material, density: f32) -> Layer {
    // Nearly every slot holds one liquid and no powder above its bed.
    if let [only] = slot.nodes.as_slice()
        && only.liquid == liquid
        && only.cells == slot.top - slot.bed
        && slot.air == slot.top
    {
        return Layer { depth: only.depth(), ..Layer::dry_on(slot.bed) };
    }
    let mut layer = slot.layer(liquid, density);
    if is_bare(slot) {
        return layer;
    }
    let rows = shift(grid, x, slot, liquid);
    layer.base_cells += rows;
    layer.base += rows as f32;
    layer.above += (-rows).max(0) as f32;
    if rows <= 0 {
        let heights = layer.base_cells + slot.node(liquid).map_or(0, |node| node.cells)..scum_end(grid, x, slot);
        layer.load += weight(grid, materials, x, heights, liquid) / density;
    }
    layer
}

/// The weight of the crust that floats over a liquid at these heights. Without it, a grain that slid down into the lighter
/// liquid would lighten its new column, and so rise and slide back for ever. Powder that can bear no liquid has none.
fn weight(grid: &Grid, materials: &Materials, x: i32, heights: Range<i32>, liquid: Material) -> f32 {
    let lightest = materials.lightest_liquid().unwrap_or(liquid);
    let cells = heights.map(|height| material_at(grid, x, height));
    let crust = cells.filter(|&material| is_grain(material) && (lightest..liquid).contains(&material));
    crust.map(|grain| materials.get(grain).density).sum()
}

/// It has no powder above its bed.
#[inline]
fn is_bare(slot: &Slot) -> bool {
    buried_rows(slot) == 0 && slot.air == slot.top
}

/// The rows of powder between a slot's bed and its top.
#[inline]
fn buried_rows(slot: &Slot) -> i32 {
    slot.top - slot.bed - slot.nodes.iter().map(|node| node.cells).sum::<i32>()
}

/// The height above the powder that lies on a slot's top.
fn scum_end(grid: &Grid, x: i32, slot: &Slot) -> i32 {
    first(grid, x, slot.top..slot.air, |material| !is_grain(material))
}

/// The rows by which a liquid lies higher than `Slot::layer` has it, which takes all powder under the slot's top to be
/// under every liquid, and all other powder to be over them.
#[inline]
pub(super) fn shift(grid: &Grid, x: i32, slot: &Slot, liquid: Material) -> i32 {
    if is_bare(slot) {
        return 0;
    }
    match rows_bearing(grid, x, slot, liquid) {
        0 => -rows_borne(grid, x, slot, liquid),
        rows => rows,
    }
}

/// The rows over a slot's top through which a liquid could not sink, if it is lighter than all that the slot holds.
fn rows_bearing(grid: &Grid, x: i32, slot: &Slot, liquid: Material) -> i32 {
    if slot.nodes.iter().any(|node| node.liquid <= liquid && node.cells > 0) {
        return 0;
    }
    let end = scum_end(grid, x, slot);
    (slot.top..end).rfind(|&height| material_at(grid, x, height) > liquid).map_or(0, |height| height + 1 - slot.top)
}

/// How many of the rows of powder under a slot's top float over a liquid.
fn rows_borne(grid: &Grid, x: i32, slot: &Slot, liquid: Material) -> i32 {
    let downward = (slot.bed..slot.top).rev().map(|height| material_at(grid, x, height));
    let lighter = downward.take_while(|&material| material < liquid);
    lighter.filter(|&material| is_grain(material)).take(buried_rows(slot).max(0) as usize).count() as i32
}
