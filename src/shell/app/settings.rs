//! The player's settings, and the dialog that changes them.

use serde::{Deserialize, Serialize};

use super::{Context, Key, Stored};
use crate::shell::ui::Button;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// From 0 to 1.
    pub volume: f32,
    pub full_screen: bool,
    pub shake: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { volume: 0.7, full_screen: false, shake: true }
    }
}

impl Stored for Settings {
    const NAME: &str = "settings";
    const VERSION: u32 = 1;
}

impl Context {
    /// Call it in every step until it says that the user has closed it.
    pub fn settings_dialog(&mut self) -> bool {
        let row = self.bounds.button_height(24);
        let mut inside = self.ui.dialog("Settings", 190, 4 * row + 6);
        if self.ui.slider(inside.cut_top(row), "Volume", &mut self.settings.volume) {
            self.play("click");
        }
        self.ui.toggle(inside.cut_top(row), "Full screen", &mut self.settings.full_screen);
        self.ui.toggle(inside.cut_top(row), "Screen shake", &mut self.settings.shake);
        self.ui.press(Button::new(inside.cut_bottom(row - 2).centred(90, row - 2), "Done").key(Key::Escape))
    }
}
