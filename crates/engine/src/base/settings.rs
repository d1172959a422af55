//! What is decided about a world before anything is in it.

use crate::Error;

/// Pixels per second². More would pass the top speed of a body within a few steps.
pub(crate) const MAX_ACCELERATION: f32 = 100_000.0;

/// What happens at the border of a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edges {
    /// Walls on all four sides, with stone's friction.
    #[default]
    Closed,
    /// What leaves is removed.
    Open,
    /// Closed, but what flies above the top comes down again.
    Sky,
}

/// The size of a world, and the rules that it runs by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Columns of cells.
    pub width: u32,
    /// Rows of cells.
    pub height: u32,
    /// Decides every random choice.
    pub seed: u64,
    /// Pixels per second², downward. It acts on bodies and on grains in flight.
    pub gravity: f32,
    /// What happens at the border.
    pub edges: Edges,
    /// How many rows a falling cell drops in one step.
    pub sand_passes: u32,
    /// Whether bodies at rest may sleep.
    pub sleep: bool,
    /// Whether solids feel their load, and give way under too much. It needs `gravity` to be above 0.
    pub collapse: bool,
}

impl Settings {
    /// The longest side that a world may have.
    pub const MAX_SIDE: u32 = 32_768;
    /// The most cells that a world may have.
    pub const MAX_CELLS: u64 = 1 << 27;
    /// The most passes over the grid in one step.
    pub const MAX_SAND_PASSES: u32 = 16;

    /// The default settings, for a world of this size.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            seed: 0,
            gravity: 160.0,
            edges: Edges::Closed,
            sand_passes: 3,
            sleep: true,
            collapse: false,
        }
    }

    /// The same, with another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same, with other edges.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    pub(crate) fn collapses(&self) -> bool {
        self.collapse && self.gravity > 0.0
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self { width, height, .. } = *self;
        if width.min(height) == 0
            || width.max(height) > Self::MAX_SIDE
            || u64::from(width) * u64::from(height) > Self::MAX_CELLS
        {
            let limits = format!("1 to {} a side, and at most {} cells", Self::MAX_SIDE, Self::MAX_CELLS);
            return Err(Error::invalid("size", format!("is {width}×{height}; it must be {limits}")));
        }
        Error::unless_within("gravity", self.gravity, -MAX_ACCELERATION..=MAX_ACCELERATION)?;
        Error::unless_within("sand_passes", self.sand_passes as f32, 1.0..=Self::MAX_SAND_PASSES as f32)
    }
}

/// Which instructions step a world. Both give the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// The widest vectors that the processor has.
    #[default]
    Auto,
    /// The plain reference code.
    Scalar,
}
