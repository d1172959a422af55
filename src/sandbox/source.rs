//! Where the open model came from, so that it can be read again when its file is saved.

use std::path::Path;

use sandcastle_engine::{Error, Materials, Scene};

use super::rules::{Model, Opened, is_save};
use crate::platform;
use crate::shell::app::{DroppedFile, Link};
use crate::shell::assets::{Assets, WatchedFile};

/// The sandbox's name in a link.
pub const MODE: &str = "sandbox";

pub struct Source {
    /// The file's name without its folder or its extension.
    pub name: String,
    /// The model as the file gave it.
    pub start: Model,
    /// What would open it again.
    pub link: Link,
    scene: Option<Scene>,
    place: Place,
}

enum Place {
    Asset(String),
    File(WatchedFile),
    /// A save, which is not edited by hand, or a file in a browser.
    Unwatched,
}

impl Source {
    /// `path` is below `assets/`.
    pub fn asset(path: &str, assets: &Assets) -> Result<Self, String> {
        let (start, scene) = read_asset(path, assets)?;
        let link = if path.starts_with("scenes/") { Link::to_level(MODE, stem(path)) } else { Link::to(MODE) };
        Ok(Self { name: stem(path), start, link, scene, place: Place::Asset(path.to_owned()) })
    }

    /// A scene of the gallery, in any letter case.
    pub fn example(name: &str, assets: &Assets) -> Result<Self, String> {
        let paths = assets.list("scenes");
        let found = paths.iter().find(|path| stem(path).eq_ignore_ascii_case(&name.replace(['-', ' '], "_")));
        let names = || paths.iter().map(|path| stem(path)).collect::<Vec<_>>().join(", ");
        Self::asset(found.ok_or_else(|| format!("There is no scene \"{name}\". The gallery has: {}", names()))?, assets)
    }

    pub fn file(file: &DroppedFile, assets: &Assets) -> Result<Self, String> {
        let watched = file.path.clone().filter(|_| !is_save(&file.name, &file.bytes)).map(WatchedFile::new);
        let (start, scene) = read_file(&file.name, &file.bytes, file.path.as_deref(), assets)?;
        let link = if file.path.is_none() { Link::holding(MODE, &file.name, &file.bytes) } else { Link::to(MODE) };
        Ok(Self { name: stem(&file.name), start, link, scene, place: watched.map_or(Place::Unwatched, Place::File) })
    }

    pub fn is_asset(&self) -> bool {
        matches!(self.place, Place::Asset(_))
    }

    /// The assets' materials, under those that the scene carries.
    pub fn materials(&self, assets: &Assets) -> Result<Materials, Error> {
        self.scene.as_ref().map_or(Ok(assets.materials()), |scene| scene.materials_over(&assets.materials()))
    }

    /// Call it in every step. After each save of the file it renews `start`, or says what is wrong.
    pub fn poll(&mut self, assets: &Assets) -> Option<Result<(), String>> {
        let model = match &mut self.place {
            Place::Asset(path) if assets.changed(path) => read_asset(path, assets),
            Place::File(file) => {
                let bytes = file.poll()?;
                read_file(&file.path().display().to_string(), &bytes, Some(file.path()), assets)
            }
            _ => return None,
        };
        Some(model.map(|read| (self.start, self.scene) = read))
    }
}

pub fn stem(path: &str) -> String {
    Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A name as people write it: `wet_sand` is "Wet sand".
pub fn title(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn read_asset(path: &str, assets: &Assets) -> Result<(Model, Option<Scene>), String> {
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    read(path, &assets.bytes(path)?, assets, |picture| assets.bytes(&format!("{folder}/{picture}")))
}

fn read_file(name: &str, bytes: &[u8], path: Option<&Path>, assets: &Assets) -> Result<(Model, Option<Scene>), String> {
    read(name, bytes, assets, |picture| match path {
        Some(path) => platform::read_file(&path.with_file_name(picture)),
        None => Err("a link, or a file in a browser, has no folder to look in".to_owned()),
    })
}

fn read(
    name: &str,
    bytes: &[u8],
    assets: &Assets,
    read_beside: impl Fn(&str) -> Result<Vec<u8>, String>,
) -> Result<(Model, Option<Scene>), String> {
    let Opened { model, scene, warnings } = Model::open(name, bytes, &assets.materials(), read_beside)?;
    assets.warn(warnings);
    Ok((model, scene))
}
