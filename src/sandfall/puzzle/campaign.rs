//! The built-in levels in their order, and a player's own.

use std::rc::Rc;

use super::level::Level;
use crate::shell::assets::Assets;

/// A level, and where it stands in the campaign.
#[derive(Clone)]
pub struct Puzzle {
    pub level: Rc<Level>,
    /// From 1. A player's own file has none.
    pub number: Option<usize>,
}

impl Puzzle {
    pub fn numbered(number: usize, assets: &Assets) -> Result<Self, String> {
        let paths = campaign(assets);
        let path = paths.get(number.wrapping_sub(1));
        let path = path.ok_or_else(|| format!("there is no puzzle {number}; they go from 1 to {}", paths.len()))?;
        let level = assets.parsed(path, |file, bytes| Level::parse(file, bytes).map_err(|error| error.to_string()))?;
        Ok(Self { level, number: Some(number) })
    }

    pub fn from_file(name: &str, bytes: &[u8]) -> Result<Self, String> {
        Ok(Self { level: Rc::new(Level::parse(name, bytes).map_err(|error| error.to_string())?), number: None })
    }
}

/// The paths of the levels among the assets, in order.
pub fn campaign(assets: &Assets) -> Vec<String> {
    assets.list("puzzles").into_iter().filter(|path| path.ends_with(".toml")).collect()
}
