//! The puzzle game's screens.

mod board;
mod camera;
mod chooser;
mod pen;
mod play;
mod stars;
mod words;

pub use chooser::Chooser;
pub use play::Play;
