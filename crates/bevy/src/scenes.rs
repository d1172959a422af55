//! Scene files as assets.

use std::collections::HashMap;
use std::io;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use sandcastle_engine::{Materials, Scene};

use crate::world::Sandcastle;

/// A scene, with the pictures that it names. The asset server loads one from a TOML file.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct SceneFile(pub Scene);

/// Builds the [`Sandcastle`] from a scene once that has loaded, and again whenever it or this resource changes.
#[derive(Resource, Clone, Debug)]
pub struct ActiveScene(pub Handle<SceneFile>);

/// The [`ActiveScene`] has become a new world. This is the time to spawn a game's own bodies.
#[derive(Message, Clone, Copy, Debug)]
pub struct SceneBuilt;

/// Loads [`SceneFile`]s, and builds the [`ActiveScene`].
pub struct SandcastleScenePlugin;

impl Plugin for SandcastleScenePlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<SceneFile>()
            .register_asset_loader(SceneLoader)
            .add_message::<SceneBuilt>()
            .add_systems(First, build.run_if(resource_exists::<ActiveScene>));
    }
}

fn build(
    mut commands: Commands,
    active: Res<ActiveScene>,
    scenes: Res<Assets<SceneFile>>,
    mut changes: MessageReader<AssetEvent<SceneFile>>,
    mut built: MessageWriter<SceneBuilt>,
) {
    let changes = changes.read().filter(|change| change.is_added(&active.0) || change.is_modified(&active.0)).count();
    let Some(scene) = scenes.get(&active.0).filter(|_| changes > 0 || active.is_changed()) else { return };
    match scene.build() {
        Ok(world) => {
            commands.insert_resource(Sandcastle::new(world));
            built.write(SceneBuilt);
        }
        Err(error) => error!("{error}"),
    }
}

#[derive(TypePath)]
struct SceneLoader;

impl AssetLoader for SceneLoader {
    type Asset = SceneFile;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<SceneFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let (file, materials) = (context.path().to_string(), Materials::builtin());
        // The parser cannot wait for a file, so it starts again for each picture that it turns out to need.
        let mut pictures: HashMap<String, Result<Vec<u8>, String>> = HashMap::new();
        loop {
            let mut wanted = None;
            let parsed = Scene::parse(&file, &bytes, &materials, |name| {
                let Some(picture) = pictures.get(name) else {
                    wanted = Some(name.to_owned());
                    return Err(io::ErrorKind::WouldBlock.into());
                };
                picture.clone().map_err(io::Error::other)
            });
            let Some(name) = wanted else {
                let scene = parsed?;
                scene.warnings().iter().for_each(|warning| warn!("{warning}"));
                return Ok(SceneFile(scene));
            };
            let picture = read_beside(context, &name).await;
            pictures.insert(name, picture);
        }
    }

    fn extensions(&self) -> &[&str] {
        &["scene.toml"]
    }
}

/// Reading through the context also reloads the scene when the picture changes.
async fn read_beside(context: &mut LoadContext<'_>, name: &str) -> Result<Vec<u8>, String> {
    let scene = context.path();
    let path = scene.resolve_embed(&std::path::PathBuf::from(name).into());
    if path.is_unapproved() {
        return Err("it lies outside the assets' folder".into());
    }
    context.read_asset_bytes(path).await.map_err(|error| error.to_string())
}
