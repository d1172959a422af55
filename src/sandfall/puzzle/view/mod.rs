//! The puzzle game's screens.

mod board;
mod camera;
mod captions;
mod chooser;
mod controls;
mod pen;
mod play;
mod stars;

pub use chooser::Chooser;
pub use play::Play;
