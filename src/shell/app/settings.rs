//! The player's settings, and the dialog that changes them.

use serde::{Deserialize, Serialize};

use super::link::site_of;
use crate::platform::Key;
use crate::shell::storage::Stored;
use crate::shell::ui::{Button, Text, Ui, palette};

const MOST_SITE_CHARACTERS: usize = 200;
const NOTE_HEIGHT: i32 = 14;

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
    /// Returns whether the user has closed it. A page is its own site.
    pub(super) fn dialog(&mut self, ui: &mut Ui, asks_for_site: bool) -> bool {
        let row = ui.target_height(24);
        let (width, site_height) = if asks_for_site { (270, row + NOTE_HEIGHT) } else { (190, 0) };
        let mut inside = ui.dialog("Settings", width, 4 * row + site_height + 8);
        ui.slider(inside.cut_top(row), "Volume", &mut self.volume);
        ui.toggle(inside.cut_top(row), "Full screen", &mut self.full_screen);
        ui.toggle(inside.cut_top(row), "Screen shake", &mut self.shake);
        if asks_for_site {
            ui.text_field(inside.cut_top(row), "Site", &mut self.site, MOST_SITE_CHARACTERS);
            let (note, colour) = match site_of(&self.site) {
                Ok(_) => ("Share copies a link to this page", palette::WHITE),
                Err(_) if self.site.trim().is_empty() => ("With no site, Share saves a file", palette::WHITE),
                Err(_) => ("An address begins with https://", palette::YELLOW),
            };
            ui.label(note, inside.centre().0, inside.y + 3, Text::new(colour).centred());
        }
        ui.press(Button::new(inside.cut_bottom(row).centred(90, row), "Done").key(Key::Escape))
    }
}
