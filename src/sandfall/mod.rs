//! Sand Fall: an effect in which the screen crumbles, a puzzle game on its rule, and a version for the Amstrad CPC.

pub mod cpc;
mod crumble;
mod display;
pub mod effect;
pub mod export;
pub mod font;
mod look;
mod prompt;
pub mod puzzle;
pub mod source;
mod stroke;
#[cfg(test)]
mod tests;

pub use crumble::Crumble;
use display::{HEIGHT, SAND, WIDTH};
pub use prompt::Prompt;
