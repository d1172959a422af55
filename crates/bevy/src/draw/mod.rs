//! Shows a world as sprites: tiles for the grid, and one for each body.

mod bodies;
mod texture;
mod tiles;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;

use crate::step::SandcastleSystems;
use crate::world::Sandcastle;

pub use tiles::{FOREGROUND_Z, TERRAIN_Z};

/// Draws the [`Sandcastle`] for every 2D camera. Disable it to draw the world yourself.
pub struct SandcastleDrawPlugin;

impl Plugin for SandcastleDrawPlugin {
    fn build(&self, app: &mut App) {
        let draw = SandcastleSystems::Draw.after(CameraUpdateSystems).before(TransformSystems::Propagate);
        app.init_resource::<tiles::Tiles>()
            .configure_sets(PostUpdate, draw.before(AssetEventSystems).run_if(resource_exists::<Sandcastle>))
            .add_systems(PostUpdate, tiles::draw.in_set(SandcastleSystems::Draw))
            .add_systems(PostUpdate, tiles::clear.run_if(resource_removed::<Sandcastle>))
            .add_systems(
                FixedPostUpdate,
                bodies::draw.after(SandcastleSystems::Read).run_if(resource_exists::<Sandcastle>),
            );
    }
}
