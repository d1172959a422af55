//! What the siege adds to the engine's picture of a world.

mod backdrop;
mod effects;
pub mod noise;
mod particles;
mod pieces;
mod strain;

pub use backdrop::Backdrop;
pub use effects::{Effects, colour_of};
pub use pieces::{Load, Painter, draw_bar, draw_pieces, team};
pub use strain::draw_strain;
