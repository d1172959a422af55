//! A level, and where it came from, so that it can be read again when it is saved.

use std::path::PathBuf;

use super::rules::Level;
use crate::shell::app::DroppedFile;
use crate::shell::assets::{Assets, MATERIALS, WatchedFile};

const SHOW: &str = "title.toml";
/// The key under which a mistake in the open level is listed.
const PROBLEM: &str = "the open level";

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Campaign(u32),
    Skirmish {
        seed: u64,
    },
    File(PathBuf),
    /// The battle behind the title, which gives away no level of the campaign.
    Show,
    /// A browser gives a file's bytes, and no path.
    Upload {
        name: String,
        bytes: Vec<u8>,
    },
}

impl Origin {
    pub fn read(&self, assets: &Assets) -> Result<Level, String> {
        match self {
            Self::Campaign(number) => Level::campaign(*number, assets),
            Self::Skirmish { seed } => Level::skirmish(*seed, assets),
            Self::Show => Level::parse(SHOW, &assets.bytes(SHOW)?, assets),
            Self::File(path) => Level::load(path, assets),
            Self::Upload { name, bytes } => Level::parse_alone(name, bytes, assets),
        }
    }
}

impl From<&DroppedFile> for Origin {
    fn from(file: &DroppedFile) -> Self {
        let upload = || Self::Upload { name: file.name.clone(), bytes: file.bytes.clone() };
        file.path.clone().map_or_else(upload, Self::File)
    }
}

pub struct Source {
    pub origin: Origin,
    pub level: Level,
    watched: Option<WatchedFile>,
    assets: Assets,
}

impl Source {
    pub fn open(origin: Origin, assets: &Assets) -> Result<Self, String> {
        let watched = if let Origin::File(path) = &origin { Some(WatchedFile::new(path.clone())) } else { None };
        Ok(Self { level: origin.read(assets)?, origin, watched, assets: assets.clone() })
    }

    pub fn campaign_number(&self) -> Option<u32> {
        if let Origin::Campaign(number) = self.origin { Some(number) } else { None }
    }

    /// Call it in every step. Returns whether a saved level has taken the place of the old one.
    pub fn follow_saves(&mut self) -> bool {
        let is_saved = self.watched.as_mut().and_then(WatchedFile::poll).is_some()
            || self.campaign_number().is_some_and(|number| self.assets.changed(&Level::path(number)));
        // A level holds its materials, and a restart should bring the new ones.
        if !is_saved && !self.assets.changed(MATERIALS) {
            return false;
        }
        let level = self.origin.read(&self.assets);
        self.assets.report(PROBLEM, level.as_ref().err().cloned());
        level.map(|level| self.level = level).is_ok() && is_saved
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        self.assets.report(PROBLEM, None);
    }
}
