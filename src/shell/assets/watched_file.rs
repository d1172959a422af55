//! One file that is followed as it changes: an asset, or the open scene.

use std::fs::Permissions;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::platform;

/// A fifth of a second.
const STEPS_BETWEEN_LOOKS: u32 = 12;

/// A file's bytes, none if it is absent, or why it cannot be read.
pub type Content = Result<Option<Arc<[u8]>>, String>;

/// It is looked at by name. A system's notices of changes follow a file or a folder instead, and so lose it when
/// either is replaced, or when it lies behind a link.
pub struct WatchedFile {
    path: PathBuf,
    /// Of the version that was last given out.
    stamp: Option<Stamp>,
    was_blank: bool,
    steps: u32,
}

impl WatchedFile {
    pub fn new(path: PathBuf) -> Self {
        Self { stamp: Stamp::of(&path), path, was_blank: false, steps: 0 }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Call it in every step. Gives the file's bytes once after each save.
    pub fn poll(&mut self) -> Option<Vec<u8>> {
        self.next_change()?.ok()?.filter(|bytes| !bytes.is_empty()).map(|bytes| bytes.to_vec())
    }

    /// As `poll`, but it also tells of a file that has gone, is empty or cannot be read.
    pub(super) fn next_change(&mut self) -> Option<Content> {
        self.steps = (self.steps + 1) % STEPS_BETWEEN_LOOKS;
        if self.steps != 0 {
            return None;
        }
        let stamp = Stamp::of(&self.path);
        // An editor removes or empties a file for a moment as it saves, so that counts only when it is seen twice.
        let is_blank = stamp.as_ref().is_none_or(|stamp| stamp.length == 0);
        let was_blank = std::mem::replace(&mut self.was_blank, is_blank);
        if stamp == self.stamp || (is_blank && !was_blank) {
            return None;
        }
        self.stamp = stamp;
        let content = self.read();
        // On Windows an editor may still hold the file, and nothing in the stamp shows when it lets go.
        self.stamp.take_if(|stamp| content.is_err() && platform::check_file_size(stamp.length).is_ok());
        Some(content)
    }

    pub(super) fn read(&self) -> Content {
        match self.path.metadata() {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            // Reading a pipe would wait for ever.
            Ok(entry) if !entry.is_file() => Err(format!("{}: cannot read it: it is not a file", self.path.display())),
            _ => platform::read_file(&self.path).map(|bytes| Some(bytes.into())),
        }
    }
}

/// What tells one version of a file from another without reading it.
#[derive(PartialEq)]
struct Stamp {
    /// Where its links lead.
    target: Option<PathBuf>,
    /// Of its making and its last change. A file that is moved into place keeps the second.
    times: [Option<SystemTime>; 2],
    length: u64,
    permissions: Permissions,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        let times = [file.created().ok(), file.modified().ok()];
        Some(Self { target: path.canonicalize().ok(), times, length: file.len(), permissions: file.permissions() })
    }
}
