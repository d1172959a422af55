//! Moments to go back to, which cost what has changed between them.

use std::mem::{replace, swap, take};
use std::sync::Arc;

use crate::grid::{FrozenGrid, FrozenLiquids, Grid};
use crate::materials::Palette;
use crate::{Settings, World};

/// A world as it was, to [`rewind`](World::rewind) to. It shares with the world's other checkpoints whatever did not
/// change between them, and a clone of it is free.
///
/// ```
/// use sandcastle_engine::{Area, World};
///
/// let mut world = World::new(200, 100)?;
/// world.fill(Area::rect(0, 60, 200, 40), world.material("earth")?)?;
/// let (before, hash) = (world.checkpoint(), world.hash());
/// world.blast([100.0, 60.0], 20.0)?;
/// world.step();
/// world.rewind(&before);
/// assert_eq!(world.hash(), hash);
/// # Ok::<(), sandcastle_engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Checkpoint(Arc<Parts>);

struct Parts {
    grid: FrozenGrid,
    liquids: FrozenLiquids,
    /// All else, round a grid of one cell.
    rest: World,
}

impl World {
    /// The world as it is now. The first one copies every chunk that is not empty, and each later one only those that
    /// have changed since.
    pub fn checkpoint(&mut self) -> Checkpoint {
        let matter = &mut self.sim.matter;
        let (frozen_grid, frozen_liquids) =
            (matter.grid.freeze(), matter.liquids.freeze(&Palette::of(&matter.conditions.materials)));
        let (grid, liquids) = (replace(&mut matter.grid, Grid::new(&Settings::new(1, 1))), take(&mut matter.liquids));
        let rest = self.clone();
        (self.sim.matter.grid, self.sim.matter.liquids) = (grid, liquids);
        Checkpoint(Arc::new(Parts { grid: frozen_grid, liquids: frozen_liquids, rest }))
    }

    /// Makes the world what it was at a checkpoint, with that step's events, so that it goes on bit for bit as it did.
    /// The checkpoint may be an earlier or a later one, or another world's. Threads and [`Simd`](crate::Simd) stay.
    pub fn rewind(&mut self, checkpoint: &Checkpoint) {
        let Parts { grid, liquids, rest } = &*checkpoint.0;
        let mut later = replace(self, rest.clone());
        self.run_as(&later);
        let is_alike = later.settings() == self.settings() && later.materials().is_shared_with(self.materials());
        let (own, later) = (&mut self.sim.matter, &mut later.sim.matter);
        if is_alike {
            swap(&mut own.grid, &mut later.grid);
            swap(&mut own.liquids, &mut later.liquids);
        } else {
            own.grid = Grid::new(&grid.settings);
        }
        own.grid.thaw(grid);
        own.liquids.thaw(liquids, &own.conditions.materials);
    }
}

impl Checkpoint {
    /// How many steps its world had taken.
    pub fn steps(&self) -> u64 {
        self.0.rest.steps()
    }
}

/// A second world, which goes on from the checkpoint as the first did.
impl From<&Checkpoint> for World {
    fn from(checkpoint: &Checkpoint) -> Self {
        let mut world = checkpoint.0.rest.clone();
        world.sim.matter.grid = Grid::new(&checkpoint.0.grid.settings);
        world.rewind(checkpoint);
        world
    }
}

impl std::fmt::Debug for Checkpoint {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Checkpoint").field("steps", &self.steps()).finish_non_exhaustive()
    }
}
