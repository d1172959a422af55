//! What the game's screens have in common.

use super::{Context, Input};
use crate::shell::ui::Canvas;

/// One mode of the game. It knows nothing of windows, so it also runs in tests and recordings.
pub trait Screen {
    /// One sixtieth of a second. Widgets are asked for here, and drawn over the screen for it.
    fn update(&mut self, input: &Input, cx: &mut Context);

    /// Covers the whole canvas. It is called any number of times a step, and never before the first.
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context);

    /// Draws on top of the widgets.
    fn draw_over(&mut self, _canvas: &mut Canvas, _cx: &Context) {}

    fn layout(&self) -> Layout {
        Layout::Wide
    }

    /// If so, the user is asked before the window closes.
    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// Saves that work, and returns whether it could.
    fn save(&mut self, _cx: &mut Context) -> bool {
        false
    }

    /// An object that names the screen and tells its state, for tests that drive a window or a page.
    fn status(&self) -> serde_json::Value;
}

/// The canvas that a screen would like. The canvas fills the window, so it is seldom just that size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// About 640×360, but anything from 320×200 up, so that pixels stay large enough to see and touch.
    Wide,
    /// At least the CPC's 320×200.
    Cpc,
    /// At least this width and height, if the window has that many pixels.
    Fit(u32, u32),
}

/// What is left of the old screen while the new one starts.
pub trait Transition {
    /// Returns whether it goes on.
    fn step(&mut self) -> bool;

    /// Draws over the new screen.
    fn draw(&self, canvas: &mut Canvas);
}

/// A way into one of the game's modes, as in `?mode=siege&level=3`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub mode: String,
    pub level: Option<String>,
    pub text: Option<String>,
}
