//! Proof that nothing is lost.

use super::World;
use crate::Material;

/// The account of one material, in pixels. After every step and edit, `grid + bodies + flying = added - removed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LedgerRow {
    /// Whose account it is.
    pub material: Material,
    /// Counted in the grid.
    pub grid: u64,
    /// Counted in bodies.
    pub bodies: u64,
    /// Counted in flight, or waiting for room in a brim-full hollow body.
    pub flying: u64,
    /// Booked as it entered the world, or as something turned into it.
    pub added: u64,
    /// Booked as it left the world, or turned into something else.
    pub removed: u64,
}

impl World {
    /// The account of every material that has been in the world. It counts every cell, so it is slow in a large one.
    pub fn ledger(&self) -> Vec<LedgerRow> {
        let matter = &self.sim.matter;
        let [mut grid, mut bodies, mut flying] = [[0; 256]; 3];
        matter.grid.count_into(&mut grid);
        matter
            .bodies
            .iter()
            .flat_map(|body| body.shape.bitmap.cells())
            .for_each(|cell| bodies[cell.material.index()] += 1);
        matter.grains().for_each(|grain| flying[grain.cell.material.index()] += 1);
        let row = |material: Material| LedgerRow {
            material,
            grid: grid[material.index()],
            bodies: bodies[material.index()],
            flying: flying[material.index()],
            added: matter.ledger.added(material),
            removed: matter.ledger.removed(material),
        };
        self.materials()
            .iter()
            .map(row)
            .filter(|row| row.added + row.removed + row.grid + row.bodies + row.flying > 0)
            .collect()
    }
}
