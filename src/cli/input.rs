//! What a command is given to read: a file, or a link that holds one.

use std::io;
use std::path::Path;

use sandcastle_engine::{Error, Materials, Scene};

use crate::platform;
use crate::shell::app::{DroppedFile, Link};

/// The modes whose links hold a scene or a save.
pub const WORLDS: &[&str] = &["sandbox", "siege"];

/// What a link holds has no path, so nothing is read from beside it.
pub fn read(argument: &Path, modes: &[&str]) -> Result<DroppedFile, String> {
    linked(argument, modes)?.map_or_else(|| file(argument), Ok)
}

pub fn file(path: &Path) -> Result<DroppedFile, String> {
    let bytes = platform::read_file(path)?;
    Ok(DroppedFile { name: path.display().to_string(), bytes, path: Some(path.to_owned()) })
}

/// The creation in an argument that is a link to one of these modes. None for what is no link.
pub fn linked(argument: &Path, modes: &[&str]) -> Result<Option<DroppedFile>, String> {
    match link(argument)? {
        // Whoever was sent a link cannot see into it, so a mistake on one of its lines would tell them nothing.
        Some(Link { mode, .. }) if !modes.contains(&mode.as_str()) => {
            Err(format!("This link is for another command: give it to `sandcastle {mode}`."))
        }
        link => Ok(link.and_then(|link| link.file)),
    }
}

/// A link that it gives has a file. A file whose name only looks like one is still a file.
pub fn link(argument: &Path) -> Result<Option<Link>, String> {
    let text = argument.to_string_lossy();
    if !Link::is_address(&text) || argument.exists() {
        return Ok(None);
    }
    match Link::from_address(&text)? {
        Link { file: None, .. } => Err("This link holds no creation after a #. It may be cut short.".to_owned()),
        link => Ok(Some(link)),
    }
}

/// A scene as a link holds it, with no files beside it.
pub fn lone_scene(name: &str, bytes: &[u8], materials: &Materials) -> Result<Scene, Error> {
    Scene::parse(name, bytes, materials, |_| Err(io::Error::other("a link has no files beside it")))
}
