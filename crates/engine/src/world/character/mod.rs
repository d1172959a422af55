//! The character mover: an upright box that walks on pixels. It keeps nothing from one step to the next.

mod definition;
mod immersion;
mod mover;
mod probe;

pub use definition::{Character, CharacterHit, CharacterMove};
