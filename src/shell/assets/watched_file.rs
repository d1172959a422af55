//! One file that is followed as it changes: an asset, or the open scene.

use std::fs::Permissions;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use crate::platform;

/// A fifth of a second.
const STEPS_BETWEEN_LOOKS: u32 = 12;
/// The coarsest file systems give one time to all saves within this span.
const CLOCK_TICK: Duration = Duration::from_secs(2);

/// A file's bytes, none if it is absent, or why it cannot be read.
pub type Content = Result<Option<Arc<[u8]>>, String>;

/// It is looked at by name. A system's notices of changes follow a file or a folder instead, and so lose it when
/// either is replaced, or when it lies behind a link.
pub struct WatchedFile {
    path: PathBuf,
    /// Of the version that was last given out.
    stamp: Option<Stamp>,
    /// That version, while it is so young that the next may get the same stamp.
    young: Option<Content>,
    was_blank: bool,
    steps: u32,
}

impl WatchedFile {
    pub fn new(path: PathBuf) -> Self {
        let file = Self { stamp: Stamp::of(&path), young: None, path, was_blank: false, steps: 0 };
        Self { young: file.stamp.as_ref().is_some_and(Stamp::is_young).then(|| file.read()), ..file }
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
        if (stamp == self.stamp && self.young.is_none()) || (is_blank && !was_blank) {
            return None;
        }
        let is_young = stamp.as_ref().is_some_and(Stamp::is_young);
        let content = self.read();
        let has_changed = stamp != self.stamp || self.young.as_ref() != Some(&content);
        (self.stamp, self.young) = (stamp, is_young.then(|| content.clone()));
        // On Windows an editor may still hold the file, and nothing in the stamp shows when it lets go.
        self.stamp.take_if(|stamp| content.is_err() && platform::check_file_size(stamp.length).is_ok());
        has_changed.then_some(content)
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

    fn is_young(&self) -> bool {
        self.times.iter().flatten().any(|time| time.elapsed().is_ok_and(|age| age < CLOCK_TICK))
    }
}
