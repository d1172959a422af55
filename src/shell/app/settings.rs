//! The player's settings, and the dialog that changes them.

use serde::{Deserialize, Serialize};

use crate::platform::Key;
use crate::shell::storage::Stored;
use crate::shell::ui::{Button, Rect, Ui};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// From 0 to 1.
    pub volume: f32,
    pub full_screen: bool,
    pub shake: bool,
    /// On a desktop, the page that Share's links lead to. Empty if there is none.
    pub site: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self { volume: 0.7, full_screen: false, shake: true, site: String::new() }
    }
}

impl Stored for Settings {
    const NAME: &str = "settings";
    const VERSION: u32 = 1;
    const IS_PRECIOUS: bool = false;
}

impl Settings {
    /// Returns whether the user has closed it.
    pub(super) fn dialog(&mut self, ui: &mut Ui, canvas: Rect) -> bool {
        let row = canvas.button_height(24);
        let mut inside = ui.dialog("Settings", 190, 4 * row + 6);
        ui.slider(inside.cut_top(row), "Volume", &mut self.volume);
        ui.toggle(inside.cut_top(row), "Full screen", &mut self.full_screen);
        ui.toggle(inside.cut_top(row), "Screen shake", &mut self.shake);
        ui.press(Button::new(inside.cut_bottom(row - 2).centred(90, row - 2), "Done").key(Key::Escape))
    }
}
