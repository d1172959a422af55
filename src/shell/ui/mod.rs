//! Drawing in whole pixels: a canvas, text, sprites and widgets.

mod button;
mod canvas;
mod font;
mod look;
pub mod palette;
mod rect;
mod sprite;
mod text;
mod widgets;

pub use button::Button;
pub use canvas::Canvas;
pub use palette::Colour;
pub use rect::Rect;
pub use sprite::{Sprite, Stance, Team};
pub use text::Text;
pub use widgets::Ui;
