//! One line of text that the user edits.

use super::Rect;
use crate::platform::Key;
use crate::shell::input::Input;

/// A field, as it is drawn.
pub struct Field {
    pub rect: Rect,
    pub label: String,
    pub text: String,
    /// How many characters stand before the caret, while the field is being edited.
    pub caret: Option<usize>,
    pub is_selected: bool,
}

/// The field that has the keyboard. It is known by its label, because a phone's keyboard may move it.
pub struct Editing {
    pub label: String,
    pub caret: usize,
    /// All of the text is, so that what is typed next replaces it.
    pub is_selected: bool,
}

impl Editing {
    /// Returns whether the text changed.
    pub fn apply(&mut self, input: &Input, text: &mut String, most_characters: usize) -> bool {
        let mut characters: Vec<char> = text.chars().collect();
        let typed = input.text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
        let edits = typed.clone().next().is_some() || input.repeated(Key::Backspace) || input.repeated(Key::Delete);
        if edits && std::mem::take(&mut self.is_selected) {
            characters.clear();
        }
        let caret = self.caret.min(characters.len());
        let typed: Vec<char> = typed.take(most_characters.saturating_sub(characters.len())).collect();
        self.caret = caret + typed.len();
        characters.splice(caret..caret, typed);

        if input.repeated(Key::Backspace) && self.caret > 0 {
            self.caret -= 1;
            characters.remove(self.caret);
        } else if input.repeated(Key::Delete) && self.caret < characters.len() {
            characters.remove(self.caret);
        }
        let moves = [
            (Key::Left, if self.is_selected { 0 } else { self.caret.saturating_sub(1) }),
            (Key::Right, characters.len().min(self.caret + 1)),
            (Key::Home, 0),
            (Key::End, characters.len()),
        ];
        if let Some((_, caret)) = moves.into_iter().find(|&(key, _)| input.repeated(key)) {
            (self.caret, self.is_selected) = (caret, false);
        } else if input.ctrl && input.pressed(Key::Char('a')) {
            (self.caret, self.is_selected) = (characters.len(), true);
        }
        let before = std::mem::replace(text, characters.into_iter().collect());
        *text != before
    }
}
