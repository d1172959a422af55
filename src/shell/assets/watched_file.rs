//! One file outside the assets, such as the open scene.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::platform;

/// A fifth of a second.
const STEPS_BETWEEN_LOOKS: u32 = 12;

/// It is looked at by name, which survives an editor that saves by renaming and needs no watch on its whole folder.
pub struct WatchedFile {
    path: PathBuf,
    stamp: Option<(SystemTime, u64)>,
    steps: u32,
}

impl WatchedFile {
    pub fn new(path: PathBuf) -> Self {
        Self { stamp: stamp(&path), path, steps: 0 }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Call it in every step. Gives the file's bytes once after each save.
    pub fn poll(&mut self) -> Option<Vec<u8>> {
        self.steps = (self.steps + 1) % STEPS_BETWEEN_LOOKS;
        let now = if self.steps == 0 { stamp(&self.path) } else { None };
        // An empty file is one that an editor is about to fill.
        if now.is_none_or(|(_, length)| length == 0) || now == self.stamp {
            return None;
        }
        let bytes = platform::read_file(&self.path).ok()?;
        self.stamp = now;
        Some(bytes)
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}
