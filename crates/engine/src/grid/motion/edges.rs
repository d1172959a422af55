//! The sides of an open world.

use crate::base::cell::Cell;
use crate::base::settings::Edges;
use crate::grid::storage::Grid;
use crate::materials::Ledger;

/// In an open world, what comes to rest in the first or last column slides out.
pub(in crate::grid) fn spill_over_sides(grid: &mut Grid, ledger: &mut Ledger) {
    if grid.settings.edges != Edges::Open {
        return;
    }
    for (strip, x) in [(0, 0), (grid.dirty.len() - 1, grid.settings.width as i32 - 1)] {
        let rows = grid.dirty[strip].rows.clone();
        for y in rows.start as i32..rows.end as i32 {
            let material = grid.material(x, y);
            if material.falls() && !material.sinks_in(grid.material(x, y + 1)) {
                grid.put(x, y, Cell::AIR);
                ledger.remove(material, 1);
            }
        }
    }
}
