//! The file or link that a run starts from.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sandcastle_engine::{Save, Scene};

use crate::cli::{Outcome, input, output};
use crate::shell::app::DroppedFile;
use crate::shell::assets::Assets;
use crate::siege::SavedSiege;

/// More than a save's first mark.
const HEAD_BYTES: u64 = 64;

pub struct Start {
    pub save: Save,
    /// What messages call it.
    pub name: String,
    /// A save brings its own materials.
    pub is_save: bool,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
}

impl Start {
    /// A level that `is_copied` must be whole.
    pub fn open(path: &Path, assets: &Assets, is_copied: bool) -> Outcome<Self> {
        if let Some(DroppedFile { name, bytes, .. }) = input::linked(path, input::WORLDS)? {
            let is_save = Save::is_save(&bytes);
            let save = match is_save {
                true => Save::from_bytes(&name, &bytes)?,
                false => build(&input::lone_scene(&name, &bytes, &assets.materials())?, assets, is_copied)?,
            };
            return Ok(Self { save, name, is_save, inputs: Vec::new() });
        }
        let name = path.display().to_string();
        if is_save(path) {
            let bytes = read_save(path).map_err(|error| format!("{name}: cannot read it: {error}"))?;
            return Ok(Self { save: Save::from_bytes(&name, &bytes)?, name, is_save: true, inputs: vec![path.into()] });
        }
        let scene = Scene::load(path, &assets.materials())?;
        let inputs = output::scene_files(path, scene.pictures());
        Ok(Self { save: build(&scene, assets, is_copied)?, name, is_save: false, inputs })
    }
}

fn build(scene: &Scene, assets: &Assets, is_copied: bool) -> Outcome<Save> {
    let (world, siege, warnings) = SavedSiege::build(scene)?;
    assets.warn(warnings);
    if let Some(rules) = &siege.rules {
        rules.known_sky(scene.document(), assets);
        if is_copied {
            rules.check_whole()?;
        }
    }
    Ok(Save { world, game: if siege.rules.is_some() { siege.to_bytes() } else { Vec::new() } })
}

/// By its name or its first bytes. A pipe is not looked into, since that would use them up.
fn is_save(path: &Path) -> bool {
    let starts_as_one = || File::open(path).and_then(|file| head(&file)).is_ok_and(|head| Save::is_save(&head));
    output::extension(path) == "sand" || (path.is_file() && starts_as_one())
}

/// Reads no further than it takes to see that the file is no save, or too large.
fn read_save(path: &Path) -> io::Result<Vec<u8>> {
    let (file, limit) = (File::open(path)?, Save::MAX_BYTES as u64);
    if file.metadata()?.len() > limit {
        return Err(io::Error::other(format!("the file is larger than the limit of {} MiB", limit >> 20)));
    }
    let mut bytes = head(&file)?;
    if Save::is_save(&bytes) {
        file.take(limit).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn head(file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(HEAD_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
