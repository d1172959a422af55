//! A level, and where it came from, so that it can be read again when it is saved.

use std::path::PathBuf;

use super::rules::Level;
use crate::platform;
use crate::shell::app::{Context, DroppedFile, Link};
use crate::shell::assets::{Assets, MATERIALS, WatchedFile};

const SHOW: &str = "title.toml";
/// The key under which a mistake in the open level is listed.
const PROBLEM: &str = "the open level";
/// The characters of a title and of a hint that are shown. A stranger's level must not cover the screen with them.
const LONGEST_TITLE: usize = 48;
const LONGEST_HINT: usize = 320;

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
    /// In a link, the level that is a skirmish between friends.
    pub const DUEL: &str = "duel";

    pub fn read(&self, assets: &Assets) -> Result<Level, String> {
        match self {
            Self::Campaign(number) => Level::campaign(*number, assets),
            Self::Skirmish { seed } => Level::skirmish(*seed, assets),
            Self::Show => Level::parse(SHOW, &assets.bytes(SHOW)?, assets),
            Self::File(path) => Level::load(path, assets),
            Self::Upload { name, bytes } => Level::parse_alone(name, bytes, assets),
        }
    }

    /// What a link names: `None` for the campaign's map.
    pub fn of_link(link: &Link, cx: &Context) -> Result<Option<Self>, String> {
        let is_generated = |name: &str| ["skirmish", Self::DUEL].iter().any(|known| name.eq_ignore_ascii_case(known));
        Ok(match (&link.file, link.level.as_deref()) {
            (Some(file), _) => Some(file.into()),
            (None, Some(name)) if is_generated(name) => Some(Self::Skirmish { seed: fresh_seed(cx) }),
            (None, Some(name)) => {
                Some(Self::Campaign(name.parse().map_err(|_| format!("There is no level \"{name}\"."))?))
            }
            (None, None) => None,
        })
    }

    /// What opens it again. A skirmish's hills are new each time.
    pub fn link(&self, is_duel: bool) -> Link {
        match self {
            Self::Campaign(number) => Link::to_level("siege", number),
            Self::Skirmish { .. } => Link::to_level("siege", if is_duel { Self::DUEL } else { "skirmish" }),
            Self::Upload { name, bytes } => Link::holding("siege", name, bytes),
            Self::File(_) | Self::Show => Link::to("siege"),
        }
    }
}

/// From the clock for a player, and always the same for a test or a recording.
pub fn fresh_seed(cx: &Context) -> u64 {
    let now = web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH);
    now.ok().filter(|_| cx.is_live()).map_or(0, |time| time.as_millis() as u64)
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

    /// The title, after a campaign level's number.
    pub fn heading(&self) -> String {
        let number = self.campaign_number().map_or(String::new(), |number| format!("{number}. "));
        number + &one_line(&self.level.title, LONGEST_TITLE)
    }

    pub fn hint(&self) -> String {
        one_line(&self.level.hint, LONGEST_HINT)
    }

    /// Whether it is somebody's own level, which others do not have.
    pub fn is_shareable(&self) -> bool {
        matches!(self.origin, Origin::File(_) | Origin::Upload { .. })
    }

    pub fn share(&self, cx: &mut Context) {
        match &self.origin {
            _ if !self.level.pictures.is_empty() => cx.toast("A link cannot hold the pictures that this level reads."),
            Origin::Upload { name, bytes } => _ = cx.share("siege", name, bytes),
            Origin::File(path) => match platform::read_file(path) {
                Ok(bytes) => _ = cx.share("siege", &path.file_name().unwrap_or_default().to_string_lossy(), &bytes),
                Err(problem) => cx.toast(problem),
            },
            Origin::Campaign(_) | Origin::Skirmish { .. } | Origin::Show => {}
        }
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

fn one_line(text: &str, most_characters: usize) -> String {
    let mut characters = text.trim().chars().map(|character| if character.is_whitespace() { ' ' } else { character });
    let line: String = characters.by_ref().take(most_characters).collect();
    line + if characters.next().is_some() { "…" } else { "" }
}

impl Drop for Source {
    fn drop(&mut self) {
        self.assets.report(PROBLEM, None);
    }
}
