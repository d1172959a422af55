//! The puzzle game: with a little ink, get the sand into the cups. Only `view` knows of screens.

mod autosave;
mod campaign;
pub mod level;
mod progress;
pub mod sketch;
#[cfg(test)]
mod tests;
pub mod trial;
mod view;

pub use campaign::Puzzle;
pub use view::{Chooser, Play};

use crate::shell::app::{Context, Link, Screen};

/// The level that a link holds or names, or else the list of levels.
pub fn open(link: &Link, cx: &mut Context) -> Result<Box<dyn Screen>, String> {
    if let Some(file) = &link.file {
        return Ok(Box::new(Play::resumed(Puzzle::from_file(&file.name, &file.bytes)?, cx)));
    }
    let Some(level) = &link.level else { return Ok(Box::new(Chooser::new(cx).at(link.selected))) };
    let number = level.parse().map_err(|_| format!("A puzzle is chosen by its number, and \"{level}\" is none."))?;
    Ok(Box::new(Play::resumed(Puzzle::numbered(number, &cx.assets)?, cx)))
}
