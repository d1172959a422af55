//! The puzzle game: with a little ink, get the sand into the cups. Only `view` knows of screens.

pub mod level;
mod progress;
pub mod sketch;
#[cfg(test)]
mod tests;
pub mod trial;
mod view;

use std::rc::Rc;

use level::Level;
pub use view::{Chooser, Play};

use crate::shell::app::{Context, Link, Screen};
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
fn campaign(assets: &Assets) -> Vec<String> {
    assets.list("puzzles").into_iter().filter(|path| path.ends_with(".toml")).collect()
}

/// The level that a link names, or else the list of levels.
pub fn open(link: &Link, cx: &mut Context) -> Result<Box<dyn Screen>, String> {
    let Some(level) = &link.level else { return Ok(Box::new(Chooser::new(cx))) };
    let number = level.parse().map_err(|_| format!("A puzzle is chosen by its number, and \"{level}\" is none."))?;
    Ok(Box::new(Play::resumed(Puzzle::numbered(number, &cx.assets)?, cx)))
}
