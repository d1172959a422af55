//! Adds a cell to a slot's stack of liquid, or takes one from it. The slot keeps count, so it is not read again.

use super::crust;
use super::heights::{first, flip, is_grain, material_at};
use super::slot::Slot;
use crate::base::cell::{Cell, Material};
use crate::base::chunk_map::CHUNK;
use crate::grid::storage::Grid;
use crate::materials::{Ledger, Materials};

/// Rows of floating powder that go down with the surface at once. A thicker heap falls after it.
const THIN_SCUM: i32 = 8;

/// How many cells a slot could gain, up to `most`. None while liquid is still falling into it.
#[inline]
pub(super) fn room(grid: &Grid, x: i32, slot: &Slot, most: i32) -> i32 {
    if slot.is_joining {
        return 0;
    }
    first(grid, x, slot.air..slot.ceiling.min(slot.air + most), |material| !material.is_airy()) - slot.air
}

/// Puts a cell on top of its own layer, and lifts what lies above that. The slot must have room.
pub(super) fn add(grid: &mut Grid, materials: &Materials, ledger: &mut Ledger, x: i32, slot: &mut Slot, cell: Cell) {
    let lighter: i32 = slot.nodes.iter().filter(|node| node.liquid < cell.material).map(|node| node.cells).sum();
    let place = slot.top - lighter + crust::shift(grid, x, slot, cell.material);
    lift_gas(grid, ledger, x, flip(slot.air));
    for height in (place..slot.air).rev() {
        grid.put_unnoted(x, flip(height + 1), grid.get(x, flip(height)));
    }
    grid.put_unnoted(x, flip(place), cell);
    slot.node_mut(cell.material, materials).cells += 1;
    slot.top = slot.top.max(place) + 1;
    slot.air += 1;
    if slot.air < slot.ceiling && !material_at(grid, x, slot.air).is_airy() {
        grid.changes.note_columns(x, flip(slot.air), 1 << (x % CHUNK), 0);
    }
}

/// Gas in a cell that is about to be filled rises if it can, and is smothered otherwise.
pub(super) fn lift_gas(grid: &mut Grid, ledger: &mut Ledger, x: i32, y: i32) {
    let gas = grid.get(x, y);
    if gas.material == Material::AIR {
        return;
    }
    if grid.get_or_wall(x, y - 1).material == Material::AIR {
        grid.put_unnoted(x, y - 1, gas);
    } else {
        ledger.remove(gas.material, 1);
    }
}

/// Takes the highest cell of a liquid, if the slot has any, and lowers what lies above it.
pub(super) fn take(grid: &mut Grid, x: i32, slot: &mut Slot, liquid: Material) -> Option<Cell> {
    let node = slot.nodes.iter_mut().find(|node| node.liquid == liquid && node.cells > 0)?;
    let from = (slot.bed..slot.top).rev().find(|&height| material_at(grid, x, height) == liquid)?;
    let cell = grid.get(x, flip(from));
    let has_scum = !slot.is_joining && slot.air - slot.top < THIN_SCUM && is_grain(material_at(grid, x, slot.top));
    let end = if has_scum { slot.air } else { slot.top };
    for height in from..end - 1 {
        grid.put_unnoted(x, flip(height), grid.get(x, flip(height + 1)));
    }
    grid.put_unnoted(x, flip(end - 1), Cell::AIR);
    node.cells -= 1;
    slot.top -= 1;
    slot.air = end - 1;
    if node.cells == 0 && slot.nodes.iter().any(|node| node.cells > 0) {
        // It may have left a crust bare.
        let highest = (slot.bed..slot.top).rfind(|&height| material_at(grid, x, height).is_liquid());
        slot.top = highest.map_or(slot.top, |height| height + 1);
    }
    Some(cell)
}
