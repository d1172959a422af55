//! When the prompt asks the system for text. Asking brings dead keys and input methods, and on a touch screen it also
//! raises a keyboard, so a finger has to call for that.

use crate::shell::app::Input;
use crate::shell::ui::Ui;

#[derive(Clone, Copy, Default)]
pub struct Keyboard {
    /// Whether the user has only a finger. Until they show it, the window's size is the guess.
    is_by_touch: Option<bool>,
    /// The keyboard on the screen has been called for.
    pub is_raised: bool,
}

impl Keyboard {
    pub fn follow(&mut self, input: &Input) {
        if input.pointer.is_inside {
            self.is_by_touch = Some(input.pointer.is_touch);
        } else if !input.text.is_empty() && !self.is_raised {
            self.is_by_touch = Some(false);
        }
    }

    pub fn can_be_raised(self, ui: &Ui) -> bool {
        self.is_by_touch.unwrap_or(ui.is_phone())
    }

    pub fn ask(self, ui: &mut Ui) {
        if self.is_raised || !self.can_be_raised(ui) {
            ui.ask_for_text();
        }
    }
}
