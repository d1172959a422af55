//! The built-in levels in their order, and a player's own.

use std::rc::Rc;

use super::level::Level;
use crate::shell::app::{Context, Link};
use crate::shell::assets::Assets;

/// A level, and where it stands in the campaign.
#[derive(Clone)]
pub struct Puzzle {
    pub level: Rc<Level>,
    /// From 1. A player's own file has none.
    pub number: Option<usize>,
    /// Its file's name, with no folder, and what that holds.
    file: Rc<(String, Vec<u8>)>,
}

impl Puzzle {
    pub fn numbered(number: usize, assets: &Assets) -> Result<Self, String> {
        let paths = campaign(assets);
        let path = paths.get(number.wrapping_sub(1));
        let path = path.ok_or_else(|| format!("there is no puzzle {number}; they go from 1 to {}", paths.len()))?;
        let level = assets.parsed(path, |file, bytes| Level::parse(file, bytes).map_err(|error| error.to_string()))?;
        Ok(Self { level, number: Some(number), file: file(path, assets.bytes(path)?) })
    }

    pub fn from_file(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let level = Rc::new(Level::parse(name, bytes).map_err(|error| error.to_string())?);
        Ok(Self { level, number: None, file: file(name, bytes.to_vec()) })
    }

    /// What opens it again in this game.
    pub fn link(&self) -> Link {
        let (name, bytes) = &*self.file;
        self.number.map_or_else(|| Link::holding("puzzle", name, bytes), |number| Link::to_level("puzzle", number))
    }

    /// Always as its file, since a number may mean another level in another copy of the game.
    pub fn share(&self, cx: &mut Context) {
        let (name, bytes) = &*self.file;
        cx.share("puzzle", name, bytes);
    }
}

fn file(path: &str, bytes: Vec<u8>) -> Rc<(String, Vec<u8>)> {
    Rc::new((path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned(), bytes))
}

/// The paths of the levels among the assets, in order.
pub fn campaign(assets: &Assets) -> Vec<String> {
    assets.list("puzzles").into_iter().filter(|path| path.ends_with(".toml")).collect()
}
