//! What a command is given to read: a file, or a link that holds one.

use std::io;
use std::path::Path;

use sandcastle_engine::{Error, Materials, Scene};

use crate::platform;
use crate::shell::app::{DroppedFile, Link};

/// What a link holds has no path, so nothing is read from beside it.
pub fn read(argument: &Path) -> Result<DroppedFile, String> {
    let Some(file) = linked(argument)? else {
        let bytes = platform::read_file(argument)?;
        return Ok(DroppedFile { name: argument.display().to_string(), bytes, path: Some(argument.to_owned()) });
    };
    Ok(file)
}

/// The creation in an argument that is a link. None for anything else.
pub fn linked(argument: &Path) -> Result<Option<DroppedFile>, String> {
    Ok(link(argument)?.and_then(|link| link.file))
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
