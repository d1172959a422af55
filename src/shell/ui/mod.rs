//! Drawing in whole pixels: a canvas, text, sprites and widgets.

mod button;
mod canvas;
mod field;
mod focus;
mod font;
mod item;
mod look;
pub mod palette;
mod pointing;
mod reach;
mod rect;
mod sprite;
#[cfg(test)]
mod tests;
mod text;
mod widgets;

pub use button::Button;
pub use canvas::Canvas;
pub use palette::Colour;
pub use reach::least_target;
pub use rect::Rect;
pub use sprite::{Sprite, Stance, Team};
pub use text::Text;
pub use widgets::Ui;
