//! Loose cells that are off the grid, and how they come back to it.

use crate::base::cell::Cell;
use crate::base::math::{SIDES, Vec2};
use crate::grid::Grid;
use crate::materials::Ledger;
use crate::{Material, Materials};

/// A loose cell in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grain {
    pub position: Vec2,
    pub velocity: Vec2,
    pub cell: Cell,
}

/// Turns a solid pixel into its rubble, of the same shade, and books that. Loose cells stay what they are.
pub(super) fn crumbled(cell: Cell, materials: &Materials, ledger: &mut Ledger) -> Cell {
    let Some(rubble) = materials.get(cell.material).rubble.filter(|_| cell.material.is_solid()) else { return cell };
    ledger.convert(cell.material, rubble);
    Cell { material: rubble, extra: cell.shade() }
}

/// Puts a cell where there is air or gas. The gas slips aside if it can, and is smothered otherwise.
pub(super) fn put_in_free_cell(grid: &mut Grid, ledger: &mut Ledger, (x, y): (i32, i32), cell: Cell) {
    let gas = grid.get(x, y);
    if gas.material != Material::AIR {
        let is_air = |&(x, y): &(i32, i32)| grid.bounds().contains(x, y) && grid.material(x, y) == Material::AIR;
        match SIDES.map(|(dx, dy)| (x + dx, y + dy)).into_iter().find(is_air) {
            Some((x, y)) => grid.set(x, y, gas),
            None => ledger.remove(gas.material, 1),
        }
    }
    grid.set(x, y, cell);
}
