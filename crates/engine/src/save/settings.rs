//! A world's settings, clock and materials, as a save holds them. Every later release must read this record.

use crate::materials::Palette;
use crate::{Edges, Error, Materials, Settings, World};
use serde::{Deserialize, Serialize};

/// No world runs this long, and counting on from it cannot overflow.
const MAX_STEPS: u64 = 1 << 60;

#[derive(Serialize, Deserialize)]
pub(super) struct SettingsRecord {
    size: [u32; 2],
    seed: u64,
    gravity: f32,
    edges: EdgesRecord,
    sand_passes: u32,
    sleep: bool,
    pub steps: u64,
    pub wind: f32,
    /// A whole materials file.
    materials: String,
    /// The other records give a material as its place in this list.
    names: Vec<String>,
}

#[derive(Serialize, Deserialize)]
enum EdgesRecord {
    Closed,
    Open,
    Sky,
}

impl SettingsRecord {
    pub fn of(world: &World, palette: &Palette) -> Self {
        let (materials, names) = (world.materials().to_toml(), palette.names(world.materials()));
        Self { materials, names, ..Self::without_materials(world) }
    }

    pub fn without_materials(world: &World) -> Self {
        let Settings { width, height, seed, gravity, edges, sand_passes, sleep, collapse: _ } = *world.settings();
        let edges = match edges {
            Edges::Closed => EdgesRecord::Closed,
            Edges::Open => EdgesRecord::Open,
            Edges::Sky => EdgesRecord::Sky,
        };
        let (steps, wind) = (world.steps(), world.wind());
        let (materials, names) = Default::default();
        Self { size: [width, height], seed, gravity, edges, sand_passes, sleep, steps, wind, materials, names }
    }

    pub fn restore(&self, collapse: bool) -> Result<(Settings, Materials, Palette), Error> {
        let Self { size: [width, height], seed, gravity, sand_passes, sleep, .. } = *self;
        let edges = match self.edges {
            EdgesRecord::Closed => Edges::Closed,
            EdgesRecord::Open => Edges::Open,
            EdgesRecord::Sky => Edges::Sky,
        };
        let settings = Settings { width, height, seed, gravity, edges, sand_passes, sleep, collapse };
        settings.check()?;
        if self.steps > MAX_STEPS {
            return Err(Error::invalid("the count of steps", "is too large"));
        }
        let materials = Materials::from_toml("its materials", &self.materials)?;
        let palette = Palette::from_names(&self.names, &materials)?;
        Ok((settings, materials, palette))
    }
}
